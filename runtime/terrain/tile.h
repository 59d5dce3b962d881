/* What has been sculpted and painted on one square of a terrain. A tile does not change: an edit makes another. */
#pragma once

#include "resources/core/checksum.h"
#include "runtime/terrain/samples.h"

#define GESSO_TILE_SIDE 256 /* Samples. Neighbours share none. */
#define GESSO_TILE_SAMPLES ((size_t)GESSO_TILE_SIDE * GESSO_TILE_SIDE)
#define GESSO_TILE_MOST_PAINTS 64 /* With those of layers that have been removed. */

typedef struct {
    uint32_t key;    /* The `paint` of a terrain layer. Never 0. */
    GBytes *weights; /* A byte for each sample. Those of all paints sum to at most 255; the rules have the rest. */
} GessoTilePaint;

typedef struct {
    GBytes *lifts; /* An int32_t for each sample, from -65535 to 65535, that is added to the relief; NULL for zeros. */
    size_t paint_count;
    GessoTilePaint paints[GESSO_TILE_MOST_PAINTS]; /* By rising key. */
} GessoTileContent;

GessoTileContent *gesso_tile_content_new(void); /* Empty, to be filled before it is shared. It owns its bytes. */
GessoTileContent *gesso_tile_content_ref(GessoTileContent *content);
void gesso_tile_content_unref(GessoTileContent *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoTileContent, gesso_tile_content_unref)

/* Where stored tiles come from. Each is named by the checksum of its content, so any copy of it will do. */
typedef struct GessoTileShelf GessoTileShelf;
typedef GessoTileContent *(*GessoTileFetcher)(GessoChecksum name, void *data); /* On any thread. NULL if it is lost. */

GessoTileShelf *gesso_tile_shelf_new(GessoTileFetcher fetch, void *data, GDestroyNotify free_data);
void gesso_tile_shelf_unref(GessoTileShelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoTileShelf, gesso_tile_shelf_unref)

typedef struct GessoTile GessoTile;

GessoTile *gesso_tile_new(GessoTileContent *content); /* Refs it, and holds it in memory. */
/* Fetched as it is needed, and kept in the page cache. With no `shelf`, it is known to be lost. */
GessoTile *gesso_tile_new_stored(GessoChecksum name, GessoTileShelf *shelf);
GessoTile *gesso_tile_ref(GessoTile *tile);
void gesso_tile_unref(GessoTile *tile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoTile, gesso_tile_unref)

bool gesso_tile_get_name(const GessoTile *tile, GessoChecksum *name); /* False unless it is stored. */
uint64_t gesso_tile_get_key(const GessoTile *tile);                   /* Of a stored one, the same in every process. */
GessoTileContent *gesso_tile_load(const GessoTile *tile);             /* A reference; NULL if it is lost. */
bool gesso_tile_is_lost(const GessoTile *tile);                       /* As far as is known. It reads nothing. */
/* Fetches a new tile whose name was lost before, and gives it a key that nothing was made under meanwhile. */
void gesso_tile_try_again(GessoTile *tile);
