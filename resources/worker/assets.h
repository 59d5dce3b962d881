/* Images, meshes and environments, loaded in a worker process, shared, and loaded again when their files change.
 * Main thread only.
 *
 * Signals:
 *   changed (const char *path)  an asset of that path finished loading, well or badly
 */
#pragma once

#include "resources/documents/store.h"
#include "resources/formats/environment.h"
#include "resources/formats/mesh.h"

/* The worker's jobs that load them. Each takes a path. */
#define GESSO_JOB_IMAGE "image"
#define GESSO_JOB_MESH "mesh"
#define GESSO_JOB_ENVIRONMENT "environment"

typedef enum { GESSO_ASSET_IMAGE, GESSO_ASSET_MESH, GESSO_ASSET_ENVIRONMENT, GESSO_ASSET_KIND_COUNT } GessoAssetKind;

/* After a failed reload, the last good content stays beside the `failure`. */
typedef struct {
    GessoAssetKind kind;
    char *path;
    bool loading;
    char *failure; /* Why the last load failed, or NULL. */
    GessoImage *image;
    GessoImage *thumbnail; /* RGBA8, at most 256 pixels a side. */
    GessoMesh *mesh;
    GessoEnvironment *environment;
} GessoAsset;

#define GESSO_TYPE_ASSETS (gesso_assets_get_type())
G_DECLARE_FINAL_TYPE(GessoAssets, gesso_assets, GESSO, ASSETS, GObject)

GessoAssets *gesso_assets_new(GessoStore *store);
void gesso_assets_warm_up(GessoAssets *assets); /* Starts the worker ahead of the first load. */

/* A reference to the asset, which starts to load if it is new. */
GessoAsset *gesso_assets_open(GessoAssets *assets, GessoAssetKind kind, const char *path);
void gesso_asset_unref(GessoAsset *asset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoAsset, gesso_asset_unref)
