#include "resources/import/gltf/file.h"
#include "resources/import/model.h"
#include "resources/import/readers.h"

#include <math.h>
#include <string.h>

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static int add_image(GessoGltf *gltf, int index)
{
    if (index < 0 || gltf->images[index] >= 0)
        return index < 0 ? -1 : gltf->images[index];
    JsonObject *source = gesso_gltf_get_item(gltf, "images", index);
    const char *uri = gesso_gltf_get_text(source, "uri");
    const int view = gesso_gltf_get_index(gltf, source, "bufferView", "bufferViews");
    GBytes *content = view >= 0 ? gesso_gltf_get_view(gltf, view) : NULL;
    GessoModelImage image = {0};
    if (content && gesso_gltf_spend(gltf, g_bytes_get_size(content))) /* A copy, so that the file's bytes can go. */
        image.embedded = g_bytes_new(g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    else if (uri)
        image.embedded = gesso_gltf_decode_data_uri(gltf, uri);
    image.name = uri && !image.embedded ? gesso_gltf_decode_file_uri(gltf, uri)
                                        : gesso_gltf_copy_name(gesso_gltf_get_text(source, "name"));
    g_array_append_val(gltf->model->images, image);
    gesso_gltf_check_count(gltf, gltf->model->images->len, GESSO_MAX_MODEL_IMAGES, "textures");
    gltf->images[index] = (int)gltf->model->images->len - 1;
    return gltf->images[index];
}

static GessoMapAddress read_address(GessoGltf *gltf, JsonObject *sampler, const char *key)
{
    const uint32_t mode = gesso_gltf_get_size(gltf, sampler, key);
    if (mode == MIRRORED_REPEAT)
        return GESSO_MAP_MIRROR;
    return mode == CLAMP_TO_EDGE ? GESSO_MAP_CLAMP : GESSO_MAP_WRAP;
}

/* The turn is anticlockwise as the picture is seen, where V runs down. */
static void read_transform(JsonObject *transform, float out[6])
{
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    gesso_gltf_get_floats(transform, "offset", offset, 2);
    gesso_gltf_get_floats(transform, "scale", scale, 2);
    const float angle = gesso_gltf_get_float(transform, "rotation", 0);
    const float rows[6] = {cosf(angle) * scale[0],  sinf(angle) * scale[1], offset[0],
                           -sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]};
    memcpy(out, rows, sizeof rows);
}

static JsonObject *read_map(GessoGltf *gltf, JsonObject *owner, const char *key, GessoModelMap *map)
{
    JsonObject *use = gesso_gltf_get_object(owner, key);
    JsonObject *texture = gesso_gltf_get_item(gltf, "textures", gesso_gltf_get_index(gltf, use, "index", "textures"));
    if (!texture)
        return NULL;
    JsonObject *dds = gesso_gltf_get_extension(texture, "MSFT_texture_dds");
    map->image = add_image(gltf, gesso_gltf_get_index(gltf, dds ? dds : texture, "source", "images"));
    JsonObject *sampler =
        gesso_gltf_get_item(gltf, "samplers", gesso_gltf_get_index(gltf, texture, "sampler", "samplers"));
    map->address[0] = read_address(gltf, sampler, "wrapS");
    map->address[1] = read_address(gltf, sampler, "wrapT");
    map->is_pixelated = gesso_gltf_get_size(gltf, sampler, "magFilter") == NEAREST;
    JsonObject *transform = gesso_gltf_get_extension(use, "KHR_texture_transform");
    if (transform)
        read_transform(transform, map->transform);
    const bool overrides = transform && json_object_has_member(transform, "texCoord");
    const uint32_t set = gesso_gltf_get_size(gltf, overrides ? transform : use, "texCoord");
    map->uv_set = set == 1;
    if (set > 1)
        gesso_diagnostics_warning(gltf->problems, GESSO_IN_FILE(gltf->path),
                                  "a texture of this model uses UV set %u; Gesso keeps two, and uses the first instead",
                                  set + 1);
    return use;
}

static void read_metal_rough(GessoGltf *gltf, JsonObject *source, GessoModelMaterial *material)
{
    gesso_gltf_get_floats(source, "baseColorFactor", material->colour, 4);
    material->metallic = gesso_gltf_get_float(source, "metallicFactor", 1);
    material->roughness = gesso_gltf_get_float(source, "roughnessFactor", 1);
    read_map(gltf, source, "baseColorTexture", &material->maps[GESSO_MAP_COLOUR]);
    read_map(gltf, source, "metallicRoughnessTexture", &material->maps[GESSO_MAP_METAL_ROUGH]);
}

static float get_largest(const float colour[3])
{
    return fmaxf(colour[0], fmaxf(colour[1], colour[2]));
}

/* What is reflected beyond a dielectric's 4% is taken to be metal. */
static void read_specular_gloss(GessoGltf *gltf, JsonObject *source, GessoModelMaterial *material)
{
    const float dielectric = 0.04f;
    float specular[3] = {1, 1, 1};
    gesso_gltf_get_floats(source, "diffuseFactor", material->colour, 4);
    gesso_gltf_get_floats(source, "specularFactor", specular, 3);
    read_map(gltf, source, "diffuseTexture", &material->maps[GESSO_MAP_COLOUR]);
    material->roughness = 1 - gesso_gltf_get_float(source, "glossinessFactor", 1);
    if (gesso_gltf_get_object(source, "specularGlossinessTexture")) {
        material->roughness = (1 + material->roughness) / 2;
        gesso_diagnostics_warning(gltf->problems, GESSO_IN_FILE(gltf->path),
                                  "this model's specular-glossiness maps are left out; export it as metal-rough");
        return;
    }
    const float metal = fmaxf(get_largest(specular) - dielectric, 0);
    if (metal == 0 || material->maps[GESSO_MAP_COLOUR].image >= 0)
        return;
    material->metallic = metal / (metal + get_largest(material->colour) * (1 - get_largest(specular)));
    for (int i = 0; i < 3; i++)
        material->colour[i] += (specular[i] - material->colour[i]) * material->metallic;
}

static void read_emission(GessoGltf *gltf, JsonObject *source, GessoModelMaterial *material)
{
    JsonObject *strength = gesso_gltf_get_extension(source, "KHR_materials_emissive_strength");
    gesso_gltf_get_floats(source, "emissiveFactor", material->emissive, 3);
    for (int i = 0; i < 3; i++)
        material->emissive[i] *= gesso_gltf_get_float(strength, "emissiveStrength", 1);
    read_map(gltf, source, "emissiveTexture", &material->maps[GESSO_MAP_EMISSIVE]);
}

/* Only its factors are drawn. Without the map that says where it lies, it would cover everything, so it is left out. */
static JsonObject *get_layer(GessoGltf *gltf, JsonObject *source, const char *extension, const char *map)
{
    JsonObject *layer = gesso_gltf_get_extension(source, extension);
    if (!gesso_gltf_get_object(layer, map))
        return layer;
    gesso_diagnostics_warning(gltf->problems, GESSO_IN_FILE(gltf->path),
                              "a material's %s is left out, as Gesso does not read its %s", extension, map);
    return NULL;
}

static void read_volume(JsonObject *volume, GessoModelLayers *layers)
{
    float colour[] = {1, 1, 1};
    gesso_gltf_get_floats(volume, "attenuationColor", colour, 3);
    const float distance = gesso_gltf_get_float(volume, "attenuationDistance", 0);
    layers->thickness = fmaxf(gesso_gltf_get_float(volume, "thicknessFactor", 0), 0);
    for (int i = 0; distance > 0 && i < 3; i++)
        layers->absorption[i] = -logf(CLAMP(colour[i], 1e-4F, 1)) / fmaxf(distance, 1e-6F);
}

static void read_layers(GessoGltf *gltf, JsonObject *source, GessoModelLayers *layers)
{
    JsonObject *coat = get_layer(gltf, source, "KHR_materials_clearcoat", "clearcoatTexture");
    layers->coat = gesso_gltf_get_float(coat, "clearcoatFactor", 0);
    layers->coat_roughness = gesso_gltf_get_float(coat, "clearcoatRoughnessFactor", 0);
    JsonObject *sheen = get_layer(gltf, source, "KHR_materials_sheen", "sheenColorTexture");
    gesso_gltf_get_floats(sheen, "sheenColorFactor", layers->sheen_colour, 3);
    layers->sheen_roughness = gesso_gltf_get_float(sheen, "sheenRoughnessFactor", 0);
    JsonObject *transmission = get_layer(gltf, source, "KHR_materials_transmission", "transmissionTexture");
    layers->transmission = gesso_gltf_get_float(transmission, "transmissionFactor", 0);
    if (layers->transmission <= 0)
        return;
    layers->index = gesso_gltf_get_float(gesso_gltf_get_extension(source, "KHR_materials_ior"), "ior", 1.5F);
    read_volume(gesso_gltf_get_extension(source, "KHR_materials_volume"), layers);
}

int gesso_gltf_add_material(GessoGltf *gltf, int index)
{
    if (index < 0 || gltf->materials[index] >= 0)
        return index < 0 ? -1 : gltf->materials[index];
    JsonObject *source = gesso_gltf_visit(gltf, "materials", index);
    GessoModelMaterial material = gesso_model_material_get_plain();
    material.name = gesso_gltf_copy_name(gesso_gltf_get_text(source, "name"));
    JsonObject *metal_rough = gesso_gltf_get_object(source, "pbrMetallicRoughness");
    JsonObject *specular_gloss = gesso_gltf_get_extension(source, "KHR_materials_pbrSpecularGlossiness");
    if (specular_gloss && !gesso_gltf_get_object(metal_rough, "baseColorTexture"))
        read_specular_gloss(gltf, specular_gloss, &material);
    else
        read_metal_rough(gltf, metal_rough, &material);
    read_emission(gltf, source, &material);
    JsonObject *normal = read_map(gltf, source, "normalTexture", &material.maps[GESSO_MAP_NORMAL]);
    material.normal_scale = gesso_gltf_get_float(normal, "scale", 1);
    JsonObject *occlusion = read_map(gltf, source, "occlusionTexture", &material.maps[GESSO_MAP_OCCLUSION]);
    material.occlusion_strength = gesso_gltf_get_float(occlusion, "strength", 1);
    material.alpha_mode = gesso_alpha_mode_from_gltf(gesso_gltf_get_text(source, "alphaMode"));
    material.alpha_cutoff = gesso_gltf_get_float(source, "alphaCutoff", material.alpha_cutoff);
    material.is_two_sided = gesso_gltf_get_flag(source, "doubleSided");
    material.is_unlit = gesso_gltf_get_extension(source, "KHR_materials_unlit") != NULL;
    if (!material.is_unlit)
        read_layers(gltf, source, &material.layers);
    g_array_append_val(gltf->model->materials, material);
    gltf->materials[index] = (int)gltf->model->materials->len - 1;
    return gltf->materials[index];
}
