/* A world's single actors. They hold their art by name, so they follow its changes with no more ado. */
#pragma once

#include "runtime/include/gesso/actors.h"
#include "runtime/render/motion/trail.h"
#include "runtime/world/wardrobe.h"

typedef struct {
    const char *clip; /* Good as long as the world is. NULL is the rest pose. */
    double seconds;   /* Since it began. */
} GessoPlayhead;

typedef struct {
    uint32_t generation;
    const char *path; /* In the library; good as long as the world is. NULL while the slot is free. */
    GessoMesh *mesh;  /* Of a material; else NULL. */
    GessoLocalTransform place;
    GessoTrail trail; /* Of that, while an effect reads motion. */
    GessoPlayhead playing, fading;
    float fade; /* Seconds that the one takes to replace the other. */
    bool is_stopped;
    GHashTable *values;    /* From a parameter's name to a GArray of its doubles. May be NULL. */
    GHashTable *materials; /* From each that it has been drawn with, to its own copy with those values. Likewise. */
} GessoSingleActor;

GessoActorId gesso_troupe_add(GessoWorld *world, const GessoSingleActor *actor); /* Takes its mesh. */
void gesso_troupe_remove(GessoWorld *world, GessoActorId id);
GessoSingleActor *gesso_troupe_find(GessoWorld *world, GessoActorId id);       /* NULL with a failure if it is stale. */
void gesso_troupe_rename(GessoWorld *world, const char *from, const char *to); /* `to` lasts as long as the world. */
void gesso_troupe_stage(GessoWorld *world, GessoScene *scene);

/* These are borrowed, and NULL if it has none or they cannot be had. */
const GessoFigure *gesso_single_actor_get_figure(GessoWorld *world, const GessoSingleActor *actor);
GessoMaterial *gesso_single_actor_get_material(GessoWorld *world, const GessoSingleActor *actor);
const GessoActorClip *gesso_figure_find_clip(const GessoFigure *figure, const char *name);

bool gesso_single_actor_measure(GessoWorld *world, const GessoSingleActor *actor, GessoBounds *bounds); /* If it can. */

/* In any of its materials. A `count` of 0 is any. */
bool gesso_single_actor_has_parameter(GessoWorld *world, const GessoSingleActor *actor, const char *name, int count);
void gesso_single_actor_set_value(GessoSingleActor *actor, const char *name, const float *numbers, int count);
