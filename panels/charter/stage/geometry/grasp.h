/* The entities that a gizmo or a command moves, as they were when it began. */
#pragma once

#include "panels/charter/stage/geometry/gizmo.h"
#include "runtime/level/editing/edits.h"
#include "runtime/level/geometry.h"

typedef struct {
    GessoGeometry *geometry;
    GArray *indices; /* guint, in the level: those with a place that are not locked, hidden or held by another. */
    guint *owners;   /* For each entity of the level: 1 more than the rank among `indices` of what moves it, or 0. */
    int active;      /* The index of the one whose axes count, or -1. */
} GessoGrasp;

GessoGrasp *gesso_grasp_new(GessoGeometry *geometry, const GessoIds *ids); /* The last is the active one. */
void gesso_grasp_free(GessoGrasp *grasp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoGrasp, gesso_grasp_free)

const GessoEntity *gesso_grasp_get(const GessoGrasp *grasp, guint rank);
GessoIds *gesso_grasp_list_ids(const GessoGrasp *grasp);

/* At the middle of their places. Scaling is always along the active one's own axes. Of no kind if it holds nothing. */
GessoGizmo gesso_grasp_make_gizmo(const GessoGrasp *grasp, GessoGizmoKind kind, bool is_local);

/* From where they were. A type with no `scale` changes its size, radius, height or points instead. */
void gesso_grasp_apply(const GessoGrasp *grasp, const GessoChange *change, GessoLevelDraft *draft);
void gesso_grasp_shift_each(const GessoGrasp *grasp, const vec3s *shifts, GessoLevelDraft *draft);

vec3s gesso_entity_get_axis(const GessoEntity *entity, int axis); /* In the world, and as long as it is scaled. */
bool gesso_entity_uses(const GessoEntity *entity, const char *property); /* It has that, and its shape heeds it. */
