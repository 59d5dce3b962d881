/* Unless its import settings say otherwise, a texture goes into blocks only where a shader then reads much the same. */
#include "editor/build/cooks.h"

#include "resources/formats/environment-file.h"
#include "resources/formats/image-file.h"
#include "resources/formats/mips.h"
#include "resources/formats/texels.h"
#include "resources/formats/txb.h"
#include "resources/import/settings.h"
#include "resources/import/textures/plan.h"
#include "resources/xml/xml.h"
#include "runtime/project/kinds.h"

#include <math.h>

#define MOST_ERROR (6.0 / 255) /* The root of the mean square, in the worst channel. */

enum { BLOCK_SIDE = 4, FEWEST_TEXELS = 64 * 64, MEASURED_BANDS = 128 };

static GessoImageUse choose_use(const GessoImage *image, uint32_t readings, const char *name)
{
    const bool is_float = gesso_pixel_format_get_info(image->format)->is_float;
    if (readings == 0)
        return is_float ? GESSO_USE_DATA : gesso_texture_suggest_recipe(image, name, GESSO_USE_UNKNOWN).use;
    if (readings == GESSO_READ_AS_COLOUR)
        return GESSO_USE_COLOUR;
    const bool holds_normals = !is_float && gesso_image_count_channels(image) > 2 && !gesso_image_looks_grey(image);
    return readings == GESSO_READ_AS_NORMAL && holds_normals ? GESSO_USE_NORMAL : GESSO_USE_DATA;
}

static double measure_error(const GessoImage *source, const GessoImage *texture)
{
    const int stride = MAX(source->height / BLOCK_SIDE / MEASURED_BANDS, 1) * BLOCK_SIDE;
    const size_t count = (size_t)source->width * BLOCK_SIDE;
    g_autofree float *before = g_new(float, 4 * count);
    g_autofree float *after = g_new(float, 4 * count);
    double squares[4] = {0};
    double texels = 0;
    for (int y = 0; y < source->height; y += stride) {
        const GessoImageArea band = {0,         y / stride % gesso_image_count_planes(source, 0), 0, y, source->width,
                                     BLOCK_SIDE};
        gesso_image_read_texels(source, band, before);
        gesso_image_read_texels(texture, band, after);
        for (size_t i = 0; texture->format == GESSO_PIXELS_BC5 && i < count; i++)
            gesso_texel_complete_normal(after + 4 * i);
        for (size_t i = 0; i < 4 * count; i++)
            squares[i % 4] += (double)(after[i] - before[i]) * (after[i] - before[i]);
        texels += (double)count;
    }
    return sqrt(MAX(MAX(squares[0], squares[1]), MAX(squares[2], squares[3])) / texels);
}

/* NULL if it is better left as it is, and then `reason` may tell why. */
static GessoImage *try_blocks(GessoImage *image, GessoImageUse use, GessoPlainReason *reason)
{
    const GessoPixelFormatInfo *info = gesso_pixel_format_get_info(image->format);
    if (info->is_float || info->block_side > 1 || image->depth > 1 || image->width * image->height < FEWEST_TEXELS)
        return NULL;
    const bool has_alpha = gesso_texture_has_alpha(image);
    if (use == GESSO_USE_DATA || (use == GESSO_USE_NORMAL && has_alpha))
        *reason = GESSO_PLAIN_FOR_DATA;
    else if (image->width % BLOCK_SIDE != 0 || image->height % BLOCK_SIDE != 0)
        *reason = GESSO_PLAIN_FOR_SIZE;
    if (*reason != GESSO_PLAIN_NO_REASON)
        return NULL;
    GessoTextureRecipe recipe = {.use = use, .format = has_alpha ? GESSO_PIXELS_BC3 : GESSO_PIXELS_BC1};
    if (use == GESSO_USE_NORMAL)
        recipe.format = GESSO_PIXELS_BC5;
    g_autoptr(GessoImage) texture = gesso_texture_build(image, recipe, NULL, NULL);
    if (texture && measure_error(image, texture) <= MOST_ERROR)
        return g_steal_pointer(&texture);
    *reason = GESSO_PLAIN_FOR_QUALITY;
    return NULL;
}

static bool emit_texture(GessoTask *task, const GessoImage *texture, const char *variant, GessoPlainReason reason)
{
    GessoStepFacts *facts = &task->outcome->facts;
    g_autoptr(GBytes) bytes = gesso_txb_encode(texture);
    if (gesso_checksum_is_zero(gesso_task_emit(task, GESSO_ENTRY_TEXTURE, variant, bytes)))
        return false;
    const size_t size = gesso_image_measure_with_mips(texture);
    facts->texture_bytes += size;
    facts->memory_bytes += size - texture->size;
    if ((uint64_t)MAX(texture->width, texture->height) > MAX(facts->width, facts->height)) {
        facts->width = (uint64_t)texture->width;
        facts->height = (uint64_t)texture->height;
        facts->pixel_format = texture->format;
        facts->plain_reason = reason;
    }
    return true;
}

bool gesso_cook_image(GessoTask *task, GessoImage *image, uint32_t readings, const char *name, const char *variant)
{
    const GessoImageUse use = choose_use(image, readings, name);
    GessoPlainReason reason = GESSO_PLAIN_NO_REASON;
    g_autoptr(GessoImage) texture = try_blocks(image, use, &reason);
    /* Where users differ on how mips are made, the renderer makes them for each, as it does in the editor. */
    const bool is_disputed = readings & GESSO_READ_AS_COLOUR && readings != GESSO_READ_AS_COLOUR;
    const bool is_final = image->mips > 1 || gesso_pixel_format_get_info(image->format)->block_side > 1;
    if (!texture && (is_disputed || is_final))
        texture = gesso_image_ref(image);
    if (!texture)
        texture = gesso_texture_build(image, (GessoTextureRecipe){use, image->format, false, false}, task->path,
                                      task->problems);
    return texture && emit_texture(task, texture, variant, reason);
}

static bool leaves_it_to_us(const GessoImportSettings *settings)
{
    return !settings || (settings->use == GESSO_USE_UNKNOWN && settings->format == GESSO_PIXEL_FORMAT_COUNT);
}

static GessoTextureRecipe follow_settings(const GessoImportSettings *settings, GessoImage *image, uint32_t readings,
                                          const char *name)
{
    return gesso_import_choose_recipe(settings, image, name,
                                      readings ? choose_use(image, readings, name) : GESSO_USE_UNKNOWN);
}

uint64_t gesso_cook_measure_image(GessoImage *image, const GessoImportSettings *settings, uint32_t readings,
                                  const char *name)
{
    if (leaves_it_to_us(settings)) {
        GessoPlainReason reason = GESSO_PLAIN_NO_REASON;
        g_autoptr(GessoImage) blocks = try_blocks(image, choose_use(image, readings, name), &reason);
        return gesso_image_measure_with_mips(blocks ? blocks : image);
    }
    GessoImage shape = *image;
    shape.format = follow_settings(settings, image, readings, name).format;
    shape.mips = gesso_image_count_whole_chain(image);
    return gesso_image_shape_measure(&shape);
}

static GessoImage *load_image(GessoTask *task, const char *path)
{
    gesso_task_watch_begin(task->workshop->watch, &gesso_activity_load_image);
    GessoImage *image = gesso_image_load(path, task->problems);
    gesso_task_watch_begin(task->workshop->watch, NULL);
    return image;
}

static GessoImage *load_ingredient(GessoTask *task, const char *path, const GessoNode *root)
{
    if (!path || !gesso_task_follow(task, path, (GessoPlace){task->path, root->line, 0}))
        return NULL;
    gesso_task_depend_on(task, path);
    return load_image(task, path);
}

static GessoImage *follow_plan(GessoTask *task)
{
    g_autoptr(GessoNode) root = gesso_xml_read(task->workshop->overlay, task->path, (GessoPlace){0}, task->problems);
    if (!root)
        return NULL;
    g_auto(GessoTexturePlan) plan = gesso_texture_plan_read(root, task->path, task->problems);
    g_autoptr(GessoImage) base = load_ingredient(task, plan.source, root);
    for (int channel = 0; channel < 4; channel++)
        plan.channels[channel].image = load_ingredient(task, plan.files[channel], root);
    GessoImage *packed = NULL;
    if (base && !gesso_outcome_has_failed(task->outcome)) {
        packed = gesso_packing_changes_nothing(plan.channels) ? gesso_image_ref(base)
                                                              : gesso_texture_pack(base, plan.channels);
        if (!packed)
            gesso_diagnostics_error(task->problems, GESSO_IN_FILE(task->path),
                                    "there is not enough memory to pack this texture");
    }
    for (int channel = 0; channel < 4; channel++)
        g_clear_pointer(&plan.channels[channel].image, gesso_image_unref);
    return packed;
}

void gesso_cook_texture(GessoTask *task)
{
    g_autofree char *settings_path = gesso_import_path_of(task->path);
    gesso_task_depend_on(task, settings_path);
    GessoImportSettings settings;
    if (!gesso_import_settings_read(NULL, task->path, &settings, task->problems))
        return;
    const bool is_plan = gesso_file_find_kind(task->workshop->overlay, task->path) == GESSO_KIND_TEXTURE_EDITS;
    g_autoptr(GessoImage) image = is_plan ? follow_plan(task) : load_image(task, task->path);
    if (!image)
        return;
    const uint32_t readings = task->outcome->readings;
    if (leaves_it_to_us(&settings)) {
        gesso_cook_image(task, image, readings, task->path, "");
        return;
    }
    const GessoTextureRecipe recipe = follow_settings(&settings, image, readings, task->path);
    g_autoptr(GessoImage) texture = gesso_texture_build(image, recipe, task->path, task->problems);
    if (texture)
        emit_texture(task, texture, "", GESSO_PLAIN_NO_REASON);
}

void gesso_cook_environment(GessoTask *task)
{
    gesso_task_watch_begin(task->workshop->watch, &gesso_activity_load_image);
    g_autoptr(GessoEnvironment) environment = gesso_environment_load(task->path, gesso_image_load, task->problems);
    gesso_task_watch_begin(task->workshop->watch, NULL);
    g_autoptr(GBytes) bytes = environment ? gesso_environment_encode(environment) : NULL;
    if (bytes)
        gesso_task_emit(task, GESSO_ENTRY_ENVIRONMENT, "", bytes);
}
