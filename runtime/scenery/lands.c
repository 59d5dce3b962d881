#include "runtime/scenery/lands.h"

#include "resources/core/hash.h"
#include "runtime/level/terrain-layers.h"
#include "runtime/render/land/lands.h"

G_STATIC_ASSERT(GESSO_MOST_LANDS == GESSO_MOST_TERRAINS);

void gesso_scene_add_terrain(GessoScene *scene, GessoOutfitter *outfitter, const GessoGeometry *geometry,
                             const GessoEntity *entity, GessoMaterial *stock)
{
    GessoMaterial *own = gesso_outfitter_find_own_material(outfitter, entity);
    GessoLand land = {
        .terrain = gesso_geometry_get_terrain(geometry, entity),
        .material = own && gesso_material_draws_land(own) ? own : stock,
        .name = gesso_hash_text(0, entity->id.text),
        .detail = gesso_entity_get_number(entity, "detail"),
        .memory = (size_t)gesso_entity_get_number(entity, "memory") << 20,
    };
    const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS];
    const size_t count = gesso_level_list_terrain_layers(gesso_geometry_get_level(geometry), entity, layers);
    land.layer_count = count > 0 ? (int)count : GESSO_MOST_STOCK_LAYERS;
    for (size_t i = 0; i < count; i++)
        land.paints[i] = (uint32_t)gesso_entity_get_value(layers[i], "paint")->numbers[0];
    if (land.terrain && land.material)
        gesso_scene_add_land(scene, &land);
}

void gesso_outfitter_check_terrains(GessoOutfitter *outfitter, const GessoLevel *level, GessoFindings *findings)
{
    for (const GessoEntity *const *terrain = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *terrain; terrain++) {
        const GessoMaterial *own = gesso_outfitter_find_own_material(outfitter, *terrain);
        if (own && !gesso_material_draws_land(own))
            gesso_findings_warning(findings, *terrain,
                                   "its material is not used: the effect must include level/land.fxh and draw with "
                                   "GessoLandVS");
    }
}
