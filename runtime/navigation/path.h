/* The cheapest way over a nav-mesh, of any length. For any thread. */
#pragma once

#include "runtime/navigation/mesh.h"

typedef enum {
    GESSO_NAV_REACHED,
    GESSO_NAV_CUT_OFF, /* The path leads as near as it can. */
    GESSO_NAV_START_IS_OFF,
    GESSO_NAV_END_IS_OFF,
} GessoNavOutcome;

typedef struct {
    vec3s point;
    bool jumps; /* A link leads from here to the next. */
} GessoNavCorner;

typedef struct {
    GessoNavOutcome outcome;
    GArray *corners;          /* Of GessoNavCorner: its ends, and where it turns. Empty if an end is off the mesh. */
    GArray *polygons;         /* Of uint32_t: those that it crosses, links among them. */
    GArray *trail;            /* Of GessoNavCorner: its corners, and between them each point where the ground bends. */
    double length;            /* Metres, along the trail. */
    double corner_length;     /* From corner to corner, through hills, as Detour's users measure it. */
    GessoNavSpot start, goal; /* Where both are on the mesh. */
} GessoNavPath;

/* Each end snaps to the mesh within GESSO_NAV_SNAP. */
GessoNavPath *gesso_nav_path_find(const GessoNavMesh *mesh, vec3s from, vec3s to);
/* An end that is NULL is off the mesh. */
GessoNavPath *gesso_nav_path_join(const GessoNavMesh *mesh, const GessoNavSpot *from, const GessoNavSpot *to);
void gesso_nav_path_free(GessoNavPath *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoNavPath, gesso_nav_path_free)
