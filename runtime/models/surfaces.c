/* A model's own materials, as materials of the stock effects. */
#include "runtime/models/staging-private.h"

#include "resources/formats/texels.h"

#include <string.h>

enum { MISSING_SIDE = 128, MISSING_SQUARE = 16 };

#define CLAY_GREY 0.4f /* White would hide the shape of a chunk with no material. */
#define CLAY_ROUGHNESS 0.55f
#define TEXTURED_FORMAT (GESSO_HAS_UV | GESSO_HAS_UV2 | GESSO_HAS_COLOUR)

static const struct {
    const char *texture, *sampler;
} map_names[GESSO_MAP_COUNT] = {
    [GESSO_MAP_COLOUR] = {"ColourMap", "ColourSampling"},
    [GESSO_MAP_METAL_ROUGH] = {"MetalRoughMap", "MetalRoughSampling"},
    [GESSO_MAP_NORMAL] = {"NormalMap", "NormalSampling"},
    [GESSO_MAP_OCCLUSION] = {"OcclusionMap", "OcclusionSampling"},
    [GESSO_MAP_EMISSIVE] = {"EmissiveMap", "EmissiveSampling"},
    [GESSO_MAP_ROUGHNESS] = {"RoughnessMap", "RoughnessSampling"},
    [GESSO_MAP_METAL] = {"MetalMap", "MetalSampling"},
    [GESSO_MAP_OPACITY] = {"OpacityMap", "OpacitySampling"},
};

GessoModelMaterial gesso_chunk_get_surface(const GessoModel *model, int chunk)
{
    const GessoChunk *own = gesso_model_get_chunk(model, chunk);
    if (own->material >= 0)
        return *gesso_model_get_material(model, own->material);
    GessoModelMaterial clay = gesso_model_material_get_plain();
    clay.roughness = CLAY_ROUGHNESS;
    if (!(own->mesh->format & GESSO_HAS_COLOUR))
        clay.colour[0] = clay.colour[1] = clay.colour[2] = CLAY_GREY;
    return clay;
}

GessoMaterial *gesso_staging_job_find_material(GessoStagingJob *job, int chunk)
{
    const GessoModelSupplier *supplier = &job->staging->supplier;
    const GessoVertexFormat format = gesso_model_get_chunk(job->staging->model, chunk)->mesh->format;
    return supplier->find_material ? supplier->find_material(chunk, format, supplier->data) : NULL;
}

static GessoImage *get_missing_image(GessoStaging *staging)
{
    static const uint8_t colours[2][4] = {{255, 0, 220, 255}, {120, 110, 120, 255}};
    if (staging->missing)
        return staging->missing;
    staging->missing = gesso_image_new(MISSING_SIDE, MISSING_SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    for (size_t i = 0; i < (size_t)MISSING_SIDE * MISSING_SIDE; i++) {
        const size_t square = i % MISSING_SIDE / MISSING_SQUARE + i / MISSING_SIDE / MISSING_SQUARE;
        memcpy(staging->missing->pixels + 4 * i, colours[square % 2], 4);
    }
    return staging->missing;
}

static bool is_absent(const GessoStaging *staging, int image)
{
    const GessoModelImage *source = gesso_model_get_image(staging->model, image);
    return !source->path && !source->embedded;
}

static bool is_missing(const GessoStaging *staging, int image)
{
    const GessoModelSupplier *supplier = &staging->supplier;
    return is_absent(staging, image) || (supplier->is_unreadable && supplier->is_unreadable(image, supplier->data));
}

static GessoImage *find_image(const GessoStaging *staging, int image)
{
    return image < 0 || is_absent(staging, image) ? NULL : staging->supplier.find_image(image, staging->supplier.data);
}

/* Changes the factors that a white stand-in would make wrong, and returns what to draw in the map's place. */
static GessoImage *do_without(GessoStaging *staging, GessoModelMaterial *surface, GessoMapKind kind)
{
    if (kind == GESSO_MAP_METAL_ROUGH || kind == GESSO_MAP_METAL)
        surface->metallic = 0;
    if (kind == GESSO_MAP_EMISSIVE)
        memset(surface->emissive, 0, sizeof surface->emissive);
    if (kind != GESSO_MAP_COLOUR || !is_missing(staging, surface->maps[kind].image))
        return NULL;
    surface->colour[0] = surface->colour[1] = surface->colour[2] = 1;
    return get_missing_image(staging);
}

void gesso_surface_place_maps(GessoMaterial *material, const GessoModelMap *maps, int count, GessoVertexFormat format)
{
    float factors[2][GESSO_MAP_COUNT * 4] = {0};
    float shifts[GESSO_MAP_COUNT * 2] = {0};
    for (size_t i = 0; i < (size_t)count; i++) {
        const size_t first = 4 * i + (maps[i].uv_set == 1 && format & GESSO_HAS_UV2 ? 2 : 0);
        for (size_t axis = 0; axis < 2; axis++) {
            factors[axis][first] = maps[i].transform[3 * axis];
            factors[axis][first + 1] = maps[i].transform[3 * axis + 1];
            shifts[2 * i + axis] = maps[i].transform[3 * axis + 2];
        }
    }
    gesso_stock_material_set(material, "MapU", factors[0], G_N_ELEMENTS(factors[0]));
    gesso_stock_material_set(material, "MapV", factors[1], G_N_ELEMENTS(factors[1]));
    gesso_stock_material_set(material, "MapShift", shifts, G_N_ELEMENTS(shifts));
}

void gesso_surface_apply(GessoStagingJob *job, GessoMaterial *material, GessoModelMaterial surface, int map_count,
                         GessoVertexFormat format)
{
    for (GessoMapKind kind = 0; kind < (GessoMapKind)map_count; kind++) {
        const GessoModelMap *map = &surface.maps[kind];
        GessoImage *image = find_image(job->staging, map->image);
        if (kind == GESSO_MAP_NORMAL && image && format & GESSO_HAS_UV && !gesso_image_looks_grey(image))
            gesso_stock_material_set_one(material, "Bumpiness", surface.normal_scale);
        if (kind == GESSO_MAP_METAL_ROUGH && image)
            gesso_stock_material_set_one(material, "MetalRoughIsRed", gesso_image_count_channels(image) == 1);
        if (image)
            gesso_stock_material_set_sampling(material, map_names[kind].sampler, map);
        else if (map->image >= 0)
            image = do_without(job->staging, &surface, kind);
        gesso_stock_material_set_image(material, map_names[kind].texture, image);
    }
    gesso_surface_place_maps(material, surface.maps, map_count, format);
    gesso_stock_material_set(material, "BaseColour", surface.colour, 4);
    gesso_stock_material_set(material, "Emission", surface.emissive, 3);
    gesso_stock_material_set_one(material, "Metallic", surface.metallic);
    gesso_stock_material_set_one(material, "Roughness", surface.roughness);
    gesso_stock_material_set_one(material, "OcclusionStrength", surface.occlusion_strength);
    gesso_stock_material_set_one(material, "Cutoff", surface.alpha_mode == GESSO_ALPHA_MASK ? surface.alpha_cutoff : 0);
    gesso_stock_material_set_one(material, "Unlit", surface.is_unlit);
}

bool gesso_surface_has_grey_maps(const GessoModelMaterial *surface)
{
    for (GessoMapKind kind = GESSO_GLTF_MAP_COUNT; kind < GESSO_MAP_COUNT; kind++)
        if (surface->maps[kind].image >= 0)
            return true;
    return false;
}

/* The driver compiles each variant for up to a second, so there are few: a stream that a mesh lacks reads a constant,
 * and a map that a material lacks reads a stand-in. */
static int count_maps(const GessoModelMaterial *surface, GessoVertexFormat format)
{
    if (gesso_surface_has_grey_maps(surface))
        return GESSO_MAP_COUNT;
    for (GessoMapKind kind = GESSO_MAP_COLOUR + 1; kind < GESSO_GLTF_MAP_COUNT; kind++)
        if (surface->maps[kind].image >= 0)
            return GESSO_GLTF_MAP_COUNT;
    return surface->maps[GESSO_MAP_COLOUR].image >= 0 || format & GESSO_HAS_COLOUR ||
           surface->alpha_mode != GESSO_ALPHA_OPAQUE;
}

static void keep_shade_parts(GessoModelMaterial *surface, GessoShadeParts parts)
{
    if (parts != GESSO_SHADE_ALL)
        memset(surface->emissive, 0, sizeof surface->emissive);
    if (parts == GESSO_SHADE_SPECULAR && surface->is_unlit)
        surface->colour[0] = surface->colour[1] = surface->colour[2] = 0;
}

static void apply_layers(GessoMaterial *material, const GessoModelLayers *layers)
{
    gesso_stock_material_set_one(material, "Coat", layers->coat);
    gesso_stock_material_set_one(material, "CoatRoughness", layers->coat_roughness);
    gesso_stock_material_set(material, "SheenColour", layers->sheen_colour, 3);
    gesso_stock_material_set_one(material, "SheenRoughness", layers->sheen_roughness);
    gesso_stock_material_set_one(material, "Transmission", layers->transmission);
    gesso_stock_material_set_one(material, "Index", layers->index);
    gesso_stock_material_set_one(material, "Thickness", layers->thickness);
    gesso_stock_material_set(material, "Absorption", layers->absorption, 3);
}

/* NULL for none. One variant serves both a coat and a sheen. */
static const char *define_layers(unsigned layers)
{
    if (layers & GESSO_LAYER_TRANSMISSION)
        return "LAYERS=2";
    return layers ? "LAYERS=1" : NULL;
}

GessoMaterial *gesso_surface_new_lit(GessoStagingJob *job, GessoModelMaterial surface, GessoVertexFormat format)
{
    static const char *const alpha_modes[] = {
        [GESSO_ALPHA_OPAQUE] = "ALPHA=0", [GESSO_ALPHA_MASK] = "ALPHA=1", [GESSO_ALPHA_BLEND] = "ALPHA=2"};
    static const char *const map_counts[] = {"MAPS=0",
                                             "MAPS=1", [GESSO_GLTF_MAP_COUNT] = "MAPS=2", [GESSO_MAP_COUNT] = "MAPS=3"};
    const int map_count = count_maps(&surface, format);
    const unsigned layers = gesso_model_layers_list(&surface.layers);
    GessoStockEffect stock = {"lit",
                              surface.is_two_sided ? "TwoSided" : "OneSided",
                              format & (GESSO_HAS_NORMAL | GESSO_HAS_SKIN),
                              {map_counts[map_count], alpha_modes[surface.alpha_mode], define_layers(layers)}};
    if (map_count > 0)
        stock.format |= TEXTURED_FORMAT;
    if (map_count > 1 && (format & GESSO_HAS_TANGENT || surface.maps[GESSO_MAP_NORMAL].image < 0))
        stock.format |= GESSO_HAS_TANGENT;
    GessoMaterial *material = gesso_stock_material_new(job, &stock);
    keep_shade_parts(&surface, job->scene->shade_parts);
    if (material)
        gesso_surface_apply(job, material, surface, map_count, format);
    if (material && layers)
        apply_layers(material, &surface.layers);
    return material;
}

GessoImage *gesso_staging_job_find_main_image(GessoStagingJob *job, int chunk, GessoModelMap *map)
{
    *map = gesso_model_material_get_plain().maps[GESSO_MAP_COLOUR];
    const GessoMaterial *material = gesso_staging_job_find_material(job, chunk);
    for (size_t i = 0; material && i < material->effect->variable_count; i++)
        if (material->bindings[i].image && material->bindings[i].image->faces == 1 && gesso_material_uses(material, i))
            return material->bindings[i].image;

    const GessoModelMaterial surface = gesso_chunk_get_surface(job->staging->model, chunk);
    for (GessoMapKind kind = 0; !material && kind < GESSO_MAP_COUNT; kind++) {
        if (surface.maps[kind].image >= 0 && !is_missing(job->staging, surface.maps[kind].image)) {
            *map = surface.maps[kind];
            return find_image(job->staging, map->image);
        }
    }
    return NULL;
}
