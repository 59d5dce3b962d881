/* Holds a level to its tests, and finds what is off its nav-meshes. Dead links are the level's own findings. */
#pragma once

#include "runtime/navigation/bake.h"

/* Bakes; with no agent, no cover and nothing that walks or is tested, it only asks whether it could. `options` may be
 * NULL. */
void gesso_nav_check_level(GessoGeometry *geometry, const GessoNavOptions *options, GessoFindings *findings);

/* With the faults of the bake itself. Where nothing walks or is tested, an empty mesh is only a warning. */
void gesso_nav_check(const GessoNavMeshes *meshes, GessoFindings *findings);
