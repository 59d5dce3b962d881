/* What the files of runtime/physics share. */
#pragma once

#include "runtime/physics/obstacles.h"
#include "runtime/physics/physics.h"

#include <ode/ode.h>

#define GESSO_WORLDS_END 1e6 /* Metres from the origin. A body that gets there stays there. */
#define GESSO_FASTEST 2e6    /* Metres a second. */

typedef struct {
    GessoVector position; /* Of its centre of mass. */
    GessoTurn turn;       /* Since the start. */
} GessoBodyPose;

struct GessoBody {
    dBodyID id;
    const GessoEntity *entity;
    GessoConvex form;   /* About its centre of mass, as it stood at the start. */
    GessoConvex shape;  /* In the world, at `from`. */
    GessoExtent extent; /* Of its shape or, after ODE has stepped, of its move. */
    GessoVector origin; /* Where its centre of mass was at the start. */
    GessoBodyPose from, to;
    GessoVector velocity;
    double mass;         /* 0 for a figure. */
    double solved_mass;  /* What ODE takes it for, which under a heavy load is more. */
    double inner, outer; /* The radii of the spheres about its centre that it holds, and that hold it. */
    bool collides, is_lost;
    bool is_touched;           /* By something awake, in this step. */
    bool is_supported;         /* By the level, through any others, in this step. */
    const GessoBody *heaviest; /* Of itself and all that lies on it, in this step. */
    const GessoBody *ignored;  /* Its thrower, until it is clear. */
    guint order;

    /* Of a figure. ODE takes it to stand still, since it would push with any force. */
    GessoVector wish;
    bool has_moved;
    GessoHindrance hindrance;
};

typedef struct {
    GessoBody *a, *b; /* `a` is no figure. */
} GessoBodyPair;

struct GessoPhysics {
    GessoGeometry *geometry;
    dWorldID world;
    dJointGroupID contacts;
    unsigned long seed; /* ODE has one for the whole process. */
    GPtrArray *bodies;  /* With the figures, in the order in which they were made. */
    GPtrArray *sorted;  /* Those that collide, by the least X of their extents. */
    GArray *pairs;
    GArray *piled; /* Pairs in which `a` lies on `b`. */
    GessoBody *balls[GESSO_MOST_BALLS];
    guint thrown;
    GessoOcean *ocean; /* May be NULL. */
    double time;       /* Of its waves. */
};

/* ODE's worlds share state, so whatever makes, steps or destroys anything in one holds this lock. */
void gesso_ode_lock(void);
void gesso_ode_unlock(void);

/* NULL with an error if ODE could not take it. Both need the lock. */
GessoBody *gesso_body_new_of_solid(dWorldID world, const GessoSolid *solid, GessoFindings *findings);
GessoBody *gesso_body_new(dWorldID world, const GessoConvex *shape, double mass);

void gesso_body_read(GessoBody *body);   /* `to` and `velocity`, from ODE. */
void gesso_body_settle(GessoBody *body); /* It is now at `to`, with `velocity`; ODE is told so. */
void gesso_body_push(GessoBody *body, GessoVector change_of_velocity);
/* As someone does who walks into it for so long. `away` is a level unit vector. */
void gesso_body_shove(GessoBody *body, GessoVector away, GessoVector wish, double seconds);
void gesso_body_set_solved_mass(GessoBody *body, double mass);
GessoVector gesso_body_get_spin(const GessoBody *body);

void gesso_physics_add_body(GessoPhysics *physics, GessoBody *body);
/* A body for each shape with mass but those in the set of entities `present`, which may be NULL. */
void gesso_physics_add_shapes(GessoPhysics *physics, GHashTable *present, GessoFindings *findings);

/* Fills `pairs` with those whose extents meet, and of which one at least is awake. */
void gesso_physics_find_pairs(GessoPhysics *physics);

void gesso_physics_float_bodies(GessoPhysics *physics, double seconds); /* Before ODE steps by so long. */

/* Sets each body's `solved_mass`, from `piled`. */
void gesso_physics_share_loads(GessoPhysics *physics);

/* Shortens each body's move, from `from` to `to`, so that it passes through nothing. */
void gesso_physics_limit_moves(GessoPhysics *physics);

double gesso_physics_measure_burial(const GessoPhysics *physics, GessoVector place); /* Metres under a terrain. */
void gesso_physics_unearth(const GessoPhysics *physics, GessoBody *body);
/* Wakes the bodies under which the terrains of `next` differ from those that it has. */
void gesso_physics_follow_grounds(GessoPhysics *physics, const GessoGeometry *next);
