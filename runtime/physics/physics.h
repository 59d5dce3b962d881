/* The bodies of a running level, on ODE. The same calls give the same bits, and nothing passes through anything at any
 * speed. Use each on one thread at a time; ODE itself is behind one lock. */
#pragma once

#include "runtime/level/ocean.h"

#define GESSO_STEPS_A_SECOND 60
#define GESSO_STEP (1.0 / GESSO_STEPS_A_SECOND)
#define GESSO_GRAVITY 9.81
#define GESSO_MOST_BODIES 10000
#define GESSO_MOST_BALLS 64 /* One more takes the place of the oldest. */
#define GESSO_BALL_RADIUS 0.12F
#define GESSO_PUSH_FORCE 800 /* Newtons, of the player or an actor, which shift about 130 kg. */

typedef struct GessoPhysics GessoPhysics;
typedef struct GessoBody GessoBody;

/* Refs `geometry`. Each shape with mass becomes a body; one that cannot is reported and stays where it is. */
GessoPhysics *gesso_physics_new(GessoGeometry *geometry, GessoFindings *findings);
void gesso_physics_free(GessoPhysics *physics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoPhysics, gesso_physics_free)

void gesso_physics_step(GessoPhysics *physics); /* By GESSO_STEP. */

/* Bodies float in `ocean`, which it refs and which may be NULL. The next step begins at `time`. */
void gesso_physics_set_ocean(GessoPhysics *physics, GessoOcean *ocean, double time);

/* Goes on in an edited level, or on a changed terrain. A body whose place, shape or mass has changed begins again as it
 * is written, and so does one whose id's text is in the set `put_back`, which may be NULL. */
void gesso_physics_follow(GessoPhysics *physics, GessoGeometry *geometry, GHashTable *put_back,
                          GessoFindings *findings);

/* It passes through `thrower`, which may be NULL, until it is clear. Numbers that are not finite throw nothing. */
void gesso_physics_throw(GessoPhysics *physics, vec3s from, vec3s velocity, const GessoBody *thrower);

/* A figure is an upright capsule that moves only as it is told. Bodies bounce off it, and it pushes those that it walks
 * into. */
GessoBody *gesso_physics_add_figure(GessoPhysics *physics, vec3s feet, float radius, float height);
void gesso_physics_remove_figure(GessoPhysics *physics, GessoBody *figure);
void gesso_body_move_figure(GessoBody *figure, vec3s feet, vec3s velocity);

/* The body that a figure was deepest in, in the last step. All is 0 if there was none. */
typedef struct {
    vec3s out;    /* A level unit vector. */
    vec3s middle; /* Of the body. */
    float depth;
    float yielding; /* Metres a second, at which the body gives way. */
} GessoHindrance;

GessoHindrance gesso_body_get_hindrance(const GessoBody *figure);

typedef struct {
    const GessoEntity *entity; /* NULL for a thrown ball. */
    float world[16];           /* In place of the entity's. */
    vec3s velocity;
    vec3s centre, spin; /* Of its mass; and radians a second about that. */
    bool is_asleep;
} GessoBodyState;

/* Appends a GessoBodyState for each shape in the level's order, and then for each ball and each shape that an
 * edit has added. */
void gesso_physics_list_bodies(const GessoPhysics *physics, GArray *states);
