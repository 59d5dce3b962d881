#include "runtime/render/shadows/casters.h"

#include "materials/fillings.h"
#include "materials/script.h"
#include "runtime/render/land/patches.h"
#include "runtime/render/refraction/refraction.h"

#include <string.h>

uint64_t gesso_hash_words(uint64_t hash, const void *data, size_t size)
{
    for (size_t at = 0; at + sizeof hash <= size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t *)data + at, sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

const GessoPass *gesso_item_find_casting_pass(const GessoDrawItem *item)
{
    const GessoEffect *effect = item->material->effect;
    if (item->layer != GESSO_LAYER_SUBJECT || item->material->technique >= effect->technique_count ||
        gesso_effect_refracts(effect))
        return NULL;
    const GessoTechnique *technique = gesso_technique_get_surface(&effect->techniques[item->material->technique]);
    for (const GessoPass *pass = technique->passes; pass < technique->passes + technique->pass_count; pass++)
        if (gesso_pass_draws(pass) && pass->states.depth.write &&
            (!pass->states.blend.enabled || pass->states.blend.write_mask == 0))
            return pass;
    return NULL;
}

static bool cuts_holes(const GessoPass *pass)
{
    const GessoStage *pixel = &pass->stages[GESSO_STAGE_PIXEL];
    return pixel->entry && (pass->states.blend.alpha_to_coverage || strstr(pixel->glsl, "discard"));
}

bool gesso_item_changes_with_time(const GessoDrawItem *item)
{
    return gesso_material_reads_supply(item->material, GESSO_SUPPLY_TIME) &&
           (!gesso_material_keeps_shape(item->material) || cuts_holes(gesso_item_find_casting_pass(item)));
}

uint64_t gesso_item_hash_shape(const GessoDrawItem *item, double time)
{
    const uint64_t names[] = {item->mesh->serial, item->material->effect->serial, (uintptr_t)item->material};
    uint64_t hash = gesso_hash_words(gesso_hash_words(1, names, sizeof names), item->world, sizeof item->world);
    if (item->patches)
        hash = gesso_hash_words(hash, &item->patches->hash, sizeof item->patches->hash);
    if (item->bones)
        hash = gesso_hash_words(hash, g_bytes_get_data(item->bones, NULL), g_bytes_get_size(item->bones));
    return gesso_item_changes_with_time(item) ? gesso_hash_words(hash, &time, sizeof time) : hash;
}

GessoPass gesso_pass_for_depth(const GessoPass *casting, float slope_bias)
{
    GessoPass pass = *casting;
    if (!cuts_holes(casting))
        pass.stages[GESSO_STAGE_PIXEL] = (GessoStage){0};
    pass.states = gesso_default_pass_states;
    pass.states.blend.alpha_to_coverage = casting->states.blend.alpha_to_coverage;
    pass.states.raster.cull = casting->states.raster.cull;
    pass.states.raster.front_anticlockwise = casting->states.raster.front_anticlockwise;
    pass.states.raster.slope_scaled_depth_bias = slope_bias;
    return pass;
}
