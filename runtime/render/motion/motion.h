/* Where the camera and the items of a scene were a moment ago. */
#pragma once

#include "runtime/render/scene.h"

#define GESSO_MOTION_SECONDS (1.0 / 60) /* How long ago that is, whatever the frame rate. */

/* Both are reference counted boxes, and do not change. */
typedef struct GessoItemMotion {
    float world[16];
    GBytes *bones; /* As many as the item has; NULL if it has none. */
} GessoItemMotion;

typedef struct GessoCameraMotion {
    float shift[16]; /* Of the world, so that the camera sees it as it did then. */
} GessoCameraMotion;

void gesso_item_motion_unref(GessoItemMotion *motion);

/* Some effect asks for it. If none does, nobody need work out where anything was. */
bool gesso_scene_reads_motion(const GessoScene *scene);
bool gesso_scene_moves(const GessoScene *scene);
GessoScene *gesso_scene_copy_at_rest(const GessoScene *scene);

/* The items from `first` on were those of `earlier`, one for one. Nothing is done if their numbers differ. */
void gesso_scene_set_earlier_items(GessoScene *scene, guint first, const GessoScene *earlier);
/* Or they were as they are, but for their world matrix. */
void gesso_scene_set_earlier_world(GessoScene *scene, guint first, const float world[16]);

/* Its camera had the view matrix `earlier`, where it now has `view`. */
void gesso_scene_set_earlier_view(GessoScene *scene, const float view[16], const float earlier[16]);
