/* The ground of terrain entities.
 *
 *   <terrain name="Island" shape="island" seed="7" size="4096" resolution="2049">
 *     <terrain-layer name="Sand" paint="1"/>
 *     <tile at="3 4" content="32 hex digits"/>
 *   </terrain>
 */
#pragma once

#include "runtime/level/geometry.h"
#include "runtime/terrain/surface.h"

#define GESSO_MOST_TERRAINS 8 /* Of a level. */

/* As the level states it. Borrowed; NULL for an entity of another kind. */
GessoTerrain *gesso_entity_get_terrain(const GessoEntity *entity);

/* Its first GESSO_TERRAIN_MOST_LAYERS, each of which lies over those before it. Returns how many. */
size_t gesso_level_list_terrain_layers(const GessoLevel *level, const GessoEntity *terrain,
                                       const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS]);

/* As it is now, with a stroke that is under way or the craters of a run. Draw it and collide with it by this. */
GessoTerrain *gesso_geometry_get_terrain(const GessoGeometry *geometry, const GessoEntity *entity);
/* A new geometry of the same level, in which that entity has `terrain`. One that is made from it has the level's. */
GessoGeometry *gesso_geometry_with_terrain(const GessoGeometry *geometry, const GessoEntity *entity,
                                           GessoTerrain *terrain);
