/* Where a loader gets the files of terrains, if not from the disk. */
#pragma once

#include "runtime/level/level.h"
#include "runtime/terrain/files/height-map.h"
#include "runtime/terrain/tile.h"

/* Both are called on the loader's thread, and give a new reference, or NULL for what cannot be had. They are asked
 * again once the loader has been told to forget any file. */
typedef struct {
    GessoTileShelf *(*open_shelf)(const char *level_file, void *data); /* That of the level, or of a prefab. */
    GessoRelief *(*open_map)(const GessoHeightMap *map, GessoDiagnostics *problems, void *data);
    void *data;
} GessoGroundSource;

/* Before its first level. With none, a loader whose overlay is sealed finds no tile and no height map. */
void gesso_level_loader_set_ground(GessoLevelLoader *loader, GessoGroundSource source);

/* The height map that a terrain entity names, borrowed from it. False if its relief is generated. */
bool gesso_entity_get_height_map(const GessoEntity *entity, GessoHeightMap *map);
/* That map's relief at its own size, which the terrain may have resampled. Borrowed; NULL if it cannot be read. */
GessoRelief *gesso_entity_get_map_relief(const GessoEntity *entity);
const char *gesso_entity_get_tile_owner(const GessoEntity *entity); /* The level file that names its tiles. */
