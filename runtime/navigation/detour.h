/* How the crowd reaches Detour's own mesh. Private to runtime/navigation; C++ may include it. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GESSO_NAV_AREAS 64

struct GessoNavMesh;
struct dtNavMesh;

/* Borrowed, and shared between threads: never change it. Links of any length are joined at both ends. Every polygon
 * has a flag set, so a default dtQueryFilter passes all. */
struct dtNavMesh *gesso_nav_mesh_get_detour(const struct GessoNavMesh *mesh);
const float *gesso_nav_mesh_get_costs(const struct GessoNavMesh *mesh); /* Of each area, for setAreaCost. */
/* The dtPolyRef of a polygon of a GessoNavSpot or a GessoNavPath. */
uint32_t gesso_nav_mesh_get_reference(const struct GessoNavMesh *mesh, uint32_t polygon);

#ifdef __cplusplus
}
#endif
