/* Tries a place as an agent would, on a level's own triangles. Private to runtime/navigation. */
#pragma once

#include "runtime/navigation/recipe.h"

typedef enum {
    GESSO_HINDRANCE_NONE,
    GESSO_HINDRANCE_WALL,    /* The measure is its height; 0 if that is unknown. */
    GESSO_HINDRANCE_DROP,    /* Its depth; infinite with nothing below. */
    GESSO_HINDRANCE_STEEP,   /* Its degrees; above 90 where it faces down. */
    GESSO_HINDRANCE_CEILING, /* The headroom. */
    GESSO_HINDRANCE_BLOCKER,
    GESSO_HINDRANCE_BOUNDS,
    GESSO_HINDRANCE_WATER, /* Its depth. */
} GessoHindranceKind;

typedef struct {
    GessoHindranceKind kind;
    const GessoEntity *entity; /* With no hindrance, and at a drop, what is stood on. May be NULL. */
    float measure;
    vec3s point;    /* On the ground, where there is any within reach. */
    float distance; /* Of a walk. */
} GessoHindrance;

typedef struct {
    const GessoGeometry *geometry;
    GessoNavRecipe recipe;
    const GArray *zones;      /* Of GessoNavZone; or NULL. */
    const GessoEntity *wader; /* The agent whom the ocean hinders; or NULL. */
} GessoNavProbe;

/* On the highest ground that is at most `up` above `feet`, and at most `down` below. */
GessoHindrance gesso_nav_probe_stand(const GessoNavProbe *probe, vec3s feet, float up, float down);

/* The first that is met within `reach`, along the level unit `direction`. */
GessoHindrance gesso_nav_probe_walk(const GessoNavProbe *probe, const GessoHindrance *start, vec3s direction,
                                    float reach);
