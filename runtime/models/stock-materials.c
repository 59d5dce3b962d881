#include "resources/core/paths.h"
#include "runtime/models/staging-private.h"

GessoMaterial *gesso_stock_material_new(GessoStagingJob *job, const GessoStockEffect *stock)
{
    const GessoModelSupplier *supplier = &job->staging->supplier;
    g_autofree char *file = g_strdup_printf("effects/model/%s.fx", stock->name);
    g_autofree char *path = gesso_path_in_stock(file);
    GessoEffect *effect = supplier->find_effect(path, stock->defines, stock->format, supplier->data);
    const int technique = effect ? gesso_effect_find_technique(effect, stock->technique) : -1;
    if (technique < 0) {
        job->is_complete = false;
        return NULL;
    }
    GessoMaterial *material = gesso_material_new(effect, NULL, NULL);
    material->technique = (size_t)technique;
    return material;
}

void gesso_stock_material_set(GessoMaterial *material, const char *name, const float *numbers, size_t count)
{
    const int index = gesso_effect_find_variable(material->effect, name);
    if (index < 0 || !material->bindings[index].numbers)
        return;
    const size_t room = (size_t)gesso_property_get_count(&material->effect->variables[index].property);
    for (size_t i = 0; i < MIN(count, room); i++)
        material->bindings[index].numbers[i] = numbers[i];
}

void gesso_stock_material_set_one(GessoMaterial *material, const char *name, float number)
{
    gesso_stock_material_set(material, name, &number, 1);
}

void gesso_stock_material_set_image(GessoMaterial *material, const char *name, GessoImage *image)
{
    const int index = gesso_effect_find_variable(material->effect, name);
    if (index < 0 || !image)
        return;
    g_clear_pointer(&material->bindings[index].image, gesso_image_unref);
    material->bindings[index].image = gesso_image_ref(image);
}

void gesso_stock_material_set_sampling(GessoMaterial *material, const char *name, const GessoModelMap *map)
{
    static const GessoAddress addresses[] = {
        [GESSO_MAP_WRAP] = GESSO_ADDRESS_WRAP,
        [GESSO_MAP_CLAMP] = GESSO_ADDRESS_CLAMP,
        [GESSO_MAP_MIRROR] = GESSO_ADDRESS_MIRROR,
    };
    const int index = gesso_effect_find_variable(material->effect, name);
    if (index < 0)
        return;
    GessoSamplerState *sampler = &material->bindings[index].sampler;
    sampler->address[0] = addresses[map->address[0]];
    sampler->address[1] = addresses[map->address[1]];
    if (map->is_pixelated) {
        sampler->mag = GESSO_FILTER_POINT;
        sampler->anisotropic = false;
    }
}
