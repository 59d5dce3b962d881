/* Makes nav-meshes of a level's fixed solids, in tiles and on threads. The same level gives the same bytes, with any
 * number of threads and with or without an earlier mesh. */
#pragma once

#include "runtime/level/geometry.h"
#include "runtime/navigation/mesh.h"

/* Called from any of the bake's threads, with 0 to 1. Returns false to give the bake up. */
typedef bool (*GessoNavProgress)(float done, void *data);

typedef struct {
    int threads;               /* 0: one for each processor. */
    GessoNavProgress progress; /* May be NULL. */
    void *data;
} GessoNavOptions;

/* `agent` is as gesso_level_find_agent gives it. Tiles that are as they were in `earlier` are taken from there; that
 * and `options` may be NULL. If nothing has changed, it gives `earlier` itself. NULL if it is given up; or with an
 * error if the level is refused or has no ground. */
GessoNavMesh *gesso_nav_bake(const GessoGeometry *geometry, const GessoEntity *agent, const GessoNavMesh *earlier,
                             const GessoNavOptions *options, GessoFindings *findings);

/* False with an error where a bake would be refused at once. */
bool gesso_nav_can_bake(const GessoGeometry *geometry, const GessoEntity *agent, GessoFindings *findings);

/* A mesh for each of a level's agents, or for the default one. It does not change, so any thread may read it. */
typedef struct GessoNavMeshes GessoNavMeshes;

/* Refs `geometry`. `earlier` and `options` may be NULL. NULL only if it is given up. */
GessoNavMeshes *gesso_nav_meshes_bake(GessoGeometry *geometry, const GessoNavMeshes *earlier,
                                      const GessoNavOptions *options);
/* The same, but at no cost if `earlier` is of that very geometry. */
GessoNavMeshes *gesso_nav_meshes_update(const GessoNavMeshes *earlier, GessoGeometry *geometry,
                                        const GessoNavOptions *options);
uint32_t
gesso_nav_meshes_count_baked(const GessoNavMeshes *meshes); /* The tiles that their bake could not take over. */
GessoNavMeshes *gesso_nav_meshes_ref(const GessoNavMeshes *meshes);
void gesso_nav_meshes_unref(GessoNavMeshes *meshes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoNavMeshes, gesso_nav_meshes_unref)

GessoGeometry *gesso_nav_meshes_get_geometry(const GessoNavMeshes *meshes);
/* By the agent's id. NULL if it has none, and then the findings say why, unless the level is only scenery. */
const GessoNavMesh *gesso_nav_meshes_find(const GessoNavMeshes *meshes, const GessoEntity *agent);
const GessoFindings *gesso_nav_meshes_get_findings(const GessoNavMeshes *meshes);
