/* What a level's post effects are made from, and where they show. */
#pragma once

#include "runtime/level/level.h"

#define GESSO_MOST_POST_EFFECTS 32 /* Of a level. */

typedef struct {
    GessoNode *wearer; /* As materials/wearer.h has it; NULL if the entity names no effect. */
    char *file;        /* That holds the entity, and where its paths start. */
    char *text;        /* The wearer as XML, which is the same for the same material. */
} GessoPostLook;

const GessoPostLook *gesso_post_get_look(const GessoEntity *post);

bool gesso_post_is_waiting(const GessoEntity *post); /* For a script, or for someone to enter its region. */

char *gesso_post_make_label(const GessoEntity *post); /* Its name, or else its effect's: "Colour Grade". */
char *gesso_post_label_of_file(const char *path);

/* How far a run has brought a post effect in. */
typedef struct {
    GessoNodeId id;
    float share;        /* From 0 to 1; in place of `enabled`. */
    bool counts_region; /* It has the player's nearness to the region in it, so the camera's does not matter. */
} GessoFade;

GessoFade gesso_post_find_fade(const GessoEntity *post, const GessoFade *fades,
                               size_t count); /* Or as it is written. */

/* 1 in the region, and falling smoothly to 0 at the effect's blend distance from it. */
float gesso_post_weigh_at(const GessoEntity *post, const GessoEntity *region, vec3s point);
