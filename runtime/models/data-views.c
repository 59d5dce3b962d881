/* The materials of the views that data/effects/model/data.fx draws. */
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "runtime/models/staging-private.h"

#include <math.h>

enum { ASSUMED_MAP_SIDE = 1024, BONES_IN_EFFECT = 256 };

#define EVERY_STREAM (GESSO_HAS_TANGENT | GESSO_HAS_UV | GESSO_HAS_UV2 | GESSO_HAS_COLOUR)
#define GOLDEN_RATIO 0.618034 /* As a step in hue, it keeps any few neighbours far apart. */

static const float dark_clay[4] = {0.3f, 0.31f, 0.33f, 1};

static GessoMaterial *new_material(GessoStagingJob *job, GessoShown shown, GessoVertexFormat format,
                                   const GessoModelMaterial *surface)
{
    const bool is_two_sided = (surface && surface->is_two_sided) || shown == GESSO_SHOWN_BACK_FACES;
    const GessoStockEffect stock = {.name = "data",
                                    .technique = is_two_sided ? "TwoSided" : "OneSided",
                                    .format = EVERY_STREAM | (format & (GESSO_HAS_NORMAL | GESSO_HAS_SKIN)),
                                    .defines = {surface && gesso_surface_has_grey_maps(surface) ? "MAPS=3" : NULL}};
    GessoMaterial *material = gesso_stock_material_new(job, &stock);
    if (material)
        gesso_stock_material_set_one(material, "Show", (float)shown);
    return material;
}

GessoMaterial *gesso_data_view_new_clay(GessoStagingJob *job, const float colour[4])
{
    GessoMaterial *material = new_material(job, GESSO_SHOWN_CLAY, GESSO_HAS_NORMAL, NULL);
    if (material)
        gesso_stock_material_set(material, "BaseColour", colour, 4);
    return material;
}

static GessoVertexFormat get_needs(const GessoModelView *view)
{
    switch (view->shown) {
    case GESSO_SHOWN_CHECKER:
        return view->uv_set == 1 ? GESSO_HAS_UV2 : GESSO_HAS_UV;
    case GESSO_SHOWN_DENSITY:
        return GESSO_HAS_UV;
    case GESSO_SHOWN_VERTEX_COLOURS:
        return GESSO_HAS_COLOUR;
    case GESSO_SHOWN_ALL_BONES:
        return GESSO_HAS_SKIN;
    default:
        return 0;
    }
}

static GessoShown choose_shown(GessoStagingJob *job, int chunk, GessoVertexFormat format)
{
    const GessoShown shown = job->view->shown;
    if (get_needs(job->view) & ~format || (job->view->is_channel && gesso_staging_job_find_material(job, chunk)))
        return GESSO_SHOWN_UNKNOWN;
    if (shown == GESSO_SHOWN_TANGENTS && !(format & GESSO_HAS_TANGENT))
        return format & GESSO_HAS_UV ? GESSO_SHOWN_U_DIRECTION : GESSO_SHOWN_UNKNOWN;
    if (shown == GESSO_SHOWN_ALL_BONES && job->options->bone >= 0)
        return GESSO_SHOWN_ONE_BONE;
    return shown == GESSO_SHOWN_EDGES || shown == GESSO_SHOWN_VECTORS ? GESSO_SHOWN_CLAY : shown;
}

static void lay_checker(GessoStagingJob *job, GessoMaterial *material, GessoVertexFormat format)
{
    if (!job->staging->checker) {
        g_autofree char *path = gesso_path_in_stock("textures/uv-grid.png");
        job->staging->checker = gesso_image_load(path, NULL);
    }
    GessoModelMap map = gesso_model_material_get_plain().maps[GESSO_MAP_COLOUR];
    map.uv_set = job->view->uv_set;
    gesso_surface_place_maps(material, &map, 1, format);
    gesso_stock_material_set_image(material, "ColourMap", job->staging->checker);
}

static void measure_map(GessoStagingJob *job, GessoMaterial *material, int chunk, GessoVertexFormat format)
{
    GessoModelMap map;
    const GessoImage *image = gesso_staging_job_find_main_image(job, chunk, &map);
    const float size[] = {image ? (float)image->width : ASSUMED_MAP_SIDE,
                          image ? (float)image->height : ASSUMED_MAP_SIDE};
    gesso_surface_place_maps(material, &map, 1, format);
    gesso_stock_material_set(material, "MapSize", size, 2);
}

GessoMaterial *gesso_data_view_new_material(GessoStagingJob *job, int chunk)
{
    const GessoVertexFormat format = gesso_model_get_chunk(job->staging->model, chunk)->mesh->format;
    const GessoShown shown = choose_shown(job, chunk, format);
    GessoModelMaterial surface = gesso_chunk_get_surface(job->staging->model, chunk);
    GessoMaterial *material = new_material(job, shown, format, &surface);
    if (!material)
        return NULL;
    if (shown == GESSO_SHOWN_OPACITY)
        surface.alpha_mode = GESSO_ALPHA_OPAQUE;
    if (shown == GESSO_SHOWN_CLAY)
        gesso_stock_material_set(material, "BaseColour", dark_clay, 4);
    else if (shown == GESSO_SHOWN_CHECKER)
        lay_checker(job, material, format);
    else if (shown == GESSO_SHOWN_DENSITY)
        measure_map(job, material, chunk, format);
    else if (job->view->is_channel && shown != GESSO_SHOWN_UNKNOWN)
        gesso_surface_apply(job, material, surface, GESSO_MAP_COUNT, format);
    return material;
}

static void colour_bone(int node, int chosen, float colour[3])
{
    const double hue = node * GOLDEN_RATIO;
    for (int channel = 0; channel < 3; channel++) {
        const double wave = cos(2 * G_PI * (hue - channel / 3.0));
        colour[channel] = chosen >= 0 ? (float)(node == chosen) : (float)CLAMP(0.55 + 0.6 * wave, 0.1, 1);
    }
}

/* Each item of a part numbers the bones in its own way, so each gets its own material. */
void gesso_data_view_add_weights(GessoStagingJob *job, int part)
{
    const int chunk = gesso_model_get_part(job->staging->model, part)->chunk;
    const guint first = job->scene->items->len;
    g_autoptr(GessoMaterial) any = gesso_data_view_new_material(job, chunk);
    gesso_staging_job_add_part(job, part, any, GESSO_LAYER_SUBJECT);
    for (guint piece = 0; first + piece < job->scene->items->len; piece++) {
        float colours[BONES_IN_EFFECT * 3] = {0};
        for (uint32_t joint = 0; joint < BONES_IN_EFFECT; joint++) {
            const int node = gesso_part_cache_find_node(job->staging->parts, part, any, piece, joint);
            if (node < 0)
                break;
            colour_bone(node, job->options->bone, &colours[(size_t)3 * joint]);
        }
        GessoMaterial *material = gesso_data_view_new_material(job, chunk);
        if (!material)
            return;
        gesso_stock_material_set(material, "BoneColours", colours, G_N_ELEMENTS(colours));
        GessoDrawItem *item = &g_array_index(job->scene->items, GessoDrawItem, first + piece);
        gesso_material_unref(item->material);
        item->material = material;
    }
}
