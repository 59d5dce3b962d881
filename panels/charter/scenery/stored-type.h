/* The fonts and pictures that a level's texts use. Each is loaded on first use, and again when its file changes. */
#pragma once

#include "panels/widgets/page.h"
#include "runtime/text/font.h"

typedef struct GessoStoredType GessoStoredType;

/* `changed` is called with `owner` when something has come. */
GessoStoredType *gesso_stored_type_new(const GessoServices *services, void (*changed)(gpointer), gpointer owner);
void gesso_stored_type_free(GessoStoredType *stored);

/* Borrowed until the next change. NULL while it is on its way, or if it cannot be read. */
GessoFont *gesso_stored_type_find_font(GessoStoredType *stored, const char *path);
GessoImage *gesso_stored_type_find_image(GessoStoredType *stored, const char *path);

void gesso_stored_type_follow_file(GessoStoredType *stored, const char *path);
void gesso_stored_type_follow_asset(GessoStoredType *stored, const char *path);

bool gesso_stored_type_is_busy(GessoStoredType *stored);
/* Why that file could not be read; NULL if it could, or is missing. */
const char *gesso_stored_type_get_failure(GessoStoredType *stored, const char *path);
