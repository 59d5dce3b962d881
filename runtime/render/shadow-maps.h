/* The sun's shadow maps, as tiles of one texture that all pictures share. A tile is drawn again only when its cascade
 * or what stands in it has changed; what moves is drawn over a kept copy of what does not. */
#pragma once

#include "runtime/gpu/target.h"
#include "runtime/render/cascades.h"
#include "runtime/render/shadows/lamp-maps.h"

#define GESSO_SHADOW_COLUMNS 3
#define GESSO_SHADOW_ROWS 2
#define GESSO_MOST_TOUCHED_AREAS 16

typedef struct {
    GessoCascade cascade;
    uint64_t still, moving; /* Hashes of the items that are drawn in it. */
    uint64_t last_use;
    bool is_kept;
    GessoArea touched[GESSO_MOST_TOUCHED_AREAS]; /* By what moves. */
    int touched_count;
} GessoShadowTile;

typedef struct {
    GessoTarget shown, kept;
    GessoShadowTile tiles[GESSO_SHADOW_COLUMNS * GESSO_SHADOW_ROWS];
    uint64_t uses;
    gint64 used_at;                     /* By the monotonic clock. */
    uint64_t still_draws, moving_draws; /* How often a tile's items were drawn. */
    GessoLampMaps lamps;
} GessoShadowMaps; /* Starts as all zero. */

/* The maps that serve one view. */
typedef struct {
    GessoCascades cascades;
    GessoArea areas[GESSO_MOST_CASCADES];
} GessoShadows;

typedef struct GessoRenderer GessoRenderer;

/* Brings the renderer's maps up to date for `view`. `shadows` is good until the next call. */
bool gesso_shadow_maps_update(GessoRenderer *renderer, const GessoView *view, GessoShadows *shadows,
                              GessoDiagnostics *problems);
void gesso_shadow_maps_release(GessoShadowMaps *maps);
