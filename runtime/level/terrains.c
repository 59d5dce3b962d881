/* From a terrain's node to its ground. */
#include "runtime/level/terrains.h"

#include "runtime/level/level-private.h"
#include "runtime/terrain/landscape.h"

#define LEAST_RISE 0.01F /* Metres. */

static GessoLandscape read_landscape(const GessoEntity *entity, GessoDiagnostics *problems)
{
    GessoLandscape landscape = {
        .shape = (GessoLandscapeShape)gesso_entity_get_number(entity, "shape"),
        .seed = (uint32_t)gesso_entity_get_value(entity, "seed")->numbers[0],
        .resolution = (int)gesso_entity_get_number(entity, "resolution"),
        .size = gesso_entity_get_number(entity, "size"),
        .lowest = gesso_entity_get_number(entity, "lowest"),
        .highest = gesso_entity_get_number(entity, "highest"),
        .feature_size = gesso_entity_get_number(entity, "feature-size"),
        .roughness = gesso_entity_get_number(entity, "roughness"),
    };
    if (landscape.highest < landscape.lowest + LEAST_RISE) {
        gesso_diagnostics_error(problems, (GessoPlace){0}, "highest must be above lowest");
        landscape.highest = landscape.lowest + 1;
    }
    return landscape;
}

GessoTerrain *gesso_terrain_of_origin(const GessoEntity *entity, const GessoEntityOrigin *origin,
                                      GessoDiagnostics *problems)
{
    const GessoLandscape landscape = read_landscape(entity, problems);
    g_autoptr(GessoRelief) relief = gesso_relief_new_landscape(&landscape);
    const vec3s middle = glms_vec3_add(entity->position, (vec3s){{0, landscape.lowest, 0}});
    return gesso_terrain_new(relief, middle, landscape.size, landscape.highest - landscape.lowest);
}

GessoTerrain *gesso_entity_get_terrain(const GessoEntity *entity)
{
    return gesso_entity_get_full(entity)->terrain;
}

size_t gesso_level_list_terrain_layers(const GessoLevel *level, const GessoEntity *terrain,
                                       const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS])
{
    size_t count = 0;
    for (const GessoEntity *const *layer = gesso_level_list(level, GESSO_ENTITY_TERRAIN_LAYER); *layer; layer++)
        if (count < GESSO_TERRAIN_MOST_LAYERS && gesso_node_id_equal((*layer)->parent, terrain->id))
            layers[count++] = *layer;
    return count;
}
