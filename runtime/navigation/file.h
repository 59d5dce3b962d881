/* Nav-meshes as files: Detour tile sets, as RecastDemo saves and loads them. */
#pragma once

#include "runtime/navigation/mesh.h"

#define GESSO_NAV_SUFFIX ".nav"
#define GESSO_NAV_MOST_BYTES ((size_t)512 << 20)

GBytes *gesso_nav_mesh_encode(const GessoNavMesh *mesh); /* With 32-bit references. */

/* With 32- or 64-bit references. NULL with an error that names `path` if it is cut off or damaged. */
GessoNavMesh *gesso_nav_mesh_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems);

GessoNavMesh *gesso_nav_mesh_load(const char *path, GessoDiagnostics *problems);
bool gesso_nav_mesh_save(const GessoNavMesh *mesh, const char *path, GessoDiagnostics *problems); /* Atomic. */
