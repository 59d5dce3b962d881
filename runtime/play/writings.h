/* What scripts have written in a level's texts. */
#pragma once

#include "runtime/level/level.h"

/* Each is a GRefString, or NULL where the entity's own stays. */
typedef struct {
    GessoNodeId id;
    char *text, *colours;
} GessoWriting;

GArray *gesso_writings_new(void); /* Of GessoWriting. */
GArray *gesso_writings_copy(const GArray *writings);

/* With no `text`, the words stay as they are. With no `colours`, the entity's own count again. */
void gesso_writings_add(GArray *writings, GessoNodeId id, const char *text, const char *colours);

/* What a script has written holds until the entity's own is edited. */
void gesso_writings_follow(GArray *writings, const GessoLevel *before, const GessoLevel *after);
