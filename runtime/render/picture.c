#include "runtime/render/canvas.h"
#include "runtime/render/land/lands.h"
#include "runtime/render/land/streaming.h"
#include "runtime/render/lettering/lettering.h"
#include "runtime/render/particle-states.h"
#include "runtime/render/pass-view.h"
#include "runtime/render/picture-statistics.h"
#include "runtime/render/quality.h"
#include "runtime/render/queue.h"
#include "runtime/render/sample.h"
#include "runtime/render/shown-target.h"
#include "runtime/render/smoothing.h"
#include "runtime/render/tap.h"
#include "runtime/terrain/page-cache.h"

#include <string.h>

#define SOFT_SAMPLES 3 /* For particles whose textures smooth their edges already. */

#define AFFORDABLE_TRIANGLES 1500000 /* In all the samples of a picture. */
#define TRIANGLES_OF_DRAW 80         /* An item costs as much as these beside its own. */

/* Samples are summed here and not on the GPU, where it would take two more shaders for llvmpipe to compile. */
struct GessoPicture {
    GessoRenderer *renderer;
    GessoCanvas canvas;
    GessoWorkspace *workspace;
    GessoScriptRun *script;
    GessoTap tap;
    GessoReadout *readout;
    GessoStatistics *statistics;
    GessoScene *scene;
    int width, height;
    int samples, next_row;
    size_t size;     /* Four for each pixel. */
    uint8_t *latest; /* The last sample. Premultiplied where alpha is coverage. */
    uint16_t *sums;  /* Of all samples, once there are two. */
};

static bool has_hard_edges(const GessoSceneParticles *particles)
{
    for (size_t i = 0; i < particles->frame->batch_count; i++) {
        const GessoParticleBatch *batch = &particles->frame->batches[i];
        const GessoMaterial *material = gesso_particles_find_material(particles, batch);
        if (!material || material->technique >= material->effect->technique_count)
            continue;
        const GessoTechnique *technique = &material->effect->techniques[material->technique];
        if (batch->drawn_as == GESSO_DRAWN_MESHES || gesso_batch_is_opaque(batch, technique))
            return true;
    }
    return false;
}

int gesso_scene_count_samples(const GessoScene *scene)
{
    if (gesso_inspection_paints(scene->inspection) || scene->raw || scene->fill_picture || scene->overdraw ||
        gesso_scene_is_flat_script(scene) || gesso_scene_get_shown_target(scene))
        return 1;
    bool soft = scene->items->len == 0 && !scene->sea && scene->particles->len > 0;
    for (guint i = 0; soft && i < scene->particles->len; i++)
        soft = !has_hard_edges(&g_array_index(scene->particles, GessoSceneParticles, i));
    return soft ? SOFT_SAMPLES : GESSO_FULL_SAMPLES;
}

int gesso_scene_count_affordable_samples(const GessoScene *scene)
{
    uint64_t triangles = 1;
    for (guint i = 0; i < scene->items->len; i++)
        triangles += TRIANGLES_OF_DRAW + g_array_index(scene->items, GessoDrawItem, i).mesh->index_count / 3;
    const int samples = (int)(AFFORDABLE_TRIANGLES / triangles);
    return samples < SOFT_SAMPLES ? 1 : MIN(samples, gesso_scene_count_samples(scene));
}

GessoPicture *gesso_picture_new(GessoRenderer *renderer)
{
    GessoPicture *picture = g_new0(GessoPicture, 1);
    picture->renderer = renderer;
    picture->workspace = gesso_workspace_new();
    picture->script = gesso_script_run_new();
    return picture;
}

void gesso_picture_free(GessoPicture *picture)
{
    if (!picture)
        return;
    gesso_canvas_release(&picture->canvas);
    gesso_workspace_free(picture->workspace);
    gesso_tap_release(&picture->tap);
    g_clear_pointer(&picture->readout, gesso_readout_unref);
    g_clear_pointer(&picture->statistics, gesso_statistics_unref);
    gesso_script_run_free(picture->script);
    g_clear_pointer(&picture->scene, gesso_scene_unref);
    g_free(picture->latest);
    g_free(picture->sums);
    g_free(picture);
}

void gesso_picture_begin(GessoPicture *picture, GessoScene *scene, int width, int height)
{
    gesso_scene_ref(scene);
    g_clear_pointer(&picture->scene, gesso_scene_unref);
    picture->scene = scene;
    g_clear_pointer(&picture->readout, gesso_readout_unref);
    g_clear_pointer(&picture->statistics, gesso_statistics_unref);
    if (!scene->inspection && picture->tap.values.width > 0)
        gesso_tap_release(&picture->tap);
    if (width != picture->width || height != picture->height) {
        g_clear_pointer(&picture->latest, g_free);
        g_clear_pointer(&picture->sums, g_free);
    }
    picture->width = width;
    picture->height = height;
    picture->size = (size_t)4 * width * height;
    picture->samples = 0;
    picture->next_row = 0;
    gesso_script_run_begin(picture->script);
    gesso_renderer_trim(picture->renderer);
}

int gesso_picture_count_samples(const GessoPicture *picture)
{
    return picture->samples;
}

static bool make_room(GessoPicture *picture, GessoDiagnostics *problems)
{
    if (MIN(picture->width, picture->height) < 1 || MAX(picture->width, picture->height) > GESSO_MAX_PICTURE_SIDE) {
        gesso_diagnostics_error(problems, (GessoPlace){0}, "a picture has from 1 to %d pixels a side, not %d x %d",
                                GESSO_MAX_PICTURE_SIDE, picture->width, picture->height);
        return false;
    }
    if (!picture->latest)
        picture->latest = g_try_malloc(picture->size);
    if (!picture->sums && picture->samples > 0)
        picture->sums = g_try_new(uint16_t, picture->size);
    if (picture->latest && (picture->sums || picture->samples == 0))
        return true;
    gesso_diagnostics_error(problems, (GessoPlace){0},
                            "there is not enough memory for %d x %d pixels; ask for a smaller picture", picture->width,
                            picture->height);
    return false;
}

static bool alpha_is_coverage(const GessoScene *scene)
{
    return scene->backdrop == GESSO_BACKDROP_TRANSPARENT && gesso_scene_is_layered(scene);
}

/* A layer's alpha is how much shows through. Light that was only added covers as much as it is bright. */
static void turn_alpha_to_coverage(uint8_t *pixels, size_t size)
{
    for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += 4)
        pixel[3] = MAX(MAX(255 - pixel[3], pixel[0]), MAX(pixel[1], pixel[2]));
}

static void add_to_sums(uint16_t *restrict sums, const uint8_t *restrict sample, size_t size)
{
    for (size_t i = 0; i < size; i += 4)
        for (size_t channel = 0; channel < 4; channel++)
            sums[i + channel] += sample[i + channel];
}

/* A pass that is picked gives its output as any other does, and a target what it holds. */
static bool take_readout(GessoPicture *picture, const GessoImage *texels, GessoDiagnostics *problems)
{
    GessoInspection *inspection = picture->scene->inspection;
    const bool is_stored = texels && !inspection->watch && (picture->scene->pass_view.target || !picture->tap.source);
    picture->readout =
        is_stored ? gesso_readout_new_of_texels(inspection, texels) : gesso_tap_read(&picture->tap, problems);
    if (picture->readout)
        gesso_readout_paint(picture->readout, picture->latest, picture->width, picture->height);
    return picture->readout;
}

GessoReadout *gesso_picture_get_readout(const GessoPicture *picture)
{
    return picture->readout;
}

static bool show_target_and_readout(GessoPicture *picture, const GessoDrawing *drawing)
{
    g_autoptr(GessoImage) texels = gesso_drawing_read_shown_target(drawing, picture->script);
    if (texels)
        gesso_shown_target_paint(texels, &picture->scene->pass_view, picture->latest, picture->width, picture->height);
    return !drawing->tap || take_readout(picture, texels, drawing->problems);
}

static bool finish_sample(GessoPicture *picture, const GessoDrawing *drawing)
{
    const GessoView *view = drawing->view;
    GessoDiagnostics *problems = drawing->problems;
    if (picture->samples == 1) {
        memset(picture->sums, 0, sizeof(uint16_t) * picture->size);
        add_to_sums(picture->sums, picture->latest, picture->size);
    }
    gesso_device_name_pass(picture->renderer->device, "Finish");
    if (!gesso_canvas_finish(&picture->canvas, picture->renderer, view, picture->samples == 0, picture->latest,
                             problems))
        return false;
    if (alpha_is_coverage(picture->scene))
        turn_alpha_to_coverage(picture->latest, picture->size);
    if (!show_target_and_readout(picture, drawing))
        return false;
    if (picture->samples > 0)
        add_to_sums(picture->sums, picture->latest, picture->size);
    picture->samples++;
    return true;
}

static bool draw_rows(GessoPicture *picture, const GessoView *view, int rows, GessoDiagnostics *problems)
{
    GessoRenderer *renderer = picture->renderer;
    const GessoScene *scene = picture->scene;
    const GessoSample sample = gesso_sample_get(picture->samples);
    const GessoDraw where = {
        .target = &picture->canvas.drawn,
        .cut = {0, picture->next_row, picture->width, CLAMP(rows, 1, picture->height - picture->next_row)},
        .least_alpha = sample.least_alpha,
    };
    picture->next_row = 0;
    if (where.cut.y == 0 && !gesso_canvas_begin(&picture->canvas, renderer, view, problems))
        return false;
    GessoDrawing drawing = {renderer, view, where, gesso_scene_is_layered(scene), .problems = problems};
    drawing.workspace = picture->workspace;
    drawing.shown = drawing.as_layer ? NULL : &picture->canvas.resolved;
    gesso_workspace_begin(picture->workspace);
    drawing.gain = gesso_scene_is_tone_mapped(scene) ? gesso_scene_get_gain(scene) : 0;
    drawing.tap = scene->inspection && picture->samples == 0 ? &picture->tap : NULL;
    if (drawing.tap && where.cut.y == 0)
        gesso_tap_begin(drawing.tap, scene->inspection, gesso_scene_get_shown_target(scene) ? NULL : where.target);
    if (!(gesso_scene_find_scripted(scene) ? gesso_script_run_draw(picture->script, &drawing)
                                           : gesso_drawing_add_scene(drawing, &picture->canvas.opaque)))
        return false;
    if (where.cut.y + where.cut.height == picture->height)
        return finish_sample(picture, &drawing);

    picture->next_row = where.cut.y + where.cut.height;
    gesso_device_wait(renderer->device);
    return true;
}

static bool draw_with_statistics(GessoPicture *picture, const GessoView *view, GessoDiagnostics *problems)
{
    gesso_device_begin_statistics(picture->renderer->device);
    const bool is_drawn = draw_rows(picture, view, picture->height, problems);
    g_clear_pointer(&picture->statistics, gesso_statistics_unref);
    GessoStatistics *statistics = picture->statistics = gesso_device_end_statistics(picture->renderer->device);
    statistics->width = picture->width;
    statistics->height = picture->height;
    statistics->quality = gesso_quality_names[picture->scene->quality];
    statistics->items = picture->scene->items->len;
    statistics->items_unseen = gesso_view_count_unseen(view);
    const GessoLands *lands = picture->scene->lands;
    statistics->terrain_bytes = lands ? gesso_renderer_measure_land(picture->renderer) + gesso_page_cache_measure() : 0;
    for (size_t i = 0; lands && i < lands->count; i++)
        statistics->terrain_budget += lands->each[i].memory;
    return is_drawn;
}

GessoStatistics *gesso_picture_get_statistics(const GessoPicture *picture)
{
    return picture->statistics;
}

bool gesso_picture_add_rows(GessoPicture *picture, int rows, GessoDiagnostics *problems)
{
    g_return_val_if_fail(picture->scene, false);
    const GessoScene *scene = picture->scene;
    if (picture->samples >= gesso_scene_count_samples(scene))
        return true;
    if (!make_room(picture, problems))
        return false;

    const GessoEnvironment *environment = scene->environment ? scene->environment : &picture->renderer->stand_ins.grey;
    const GessoView view =
        gesso_view_of(scene, environment, picture->width, picture->height, gesso_sample_get(picture->samples).shift);
    if (scene->keeps_statistics && picture->samples == 0)
        return draw_with_statistics(picture, &view, problems);
    return draw_rows(picture, &view, gesso_scene_is_drawn_whole(scene) ? picture->height : rows, problems);
}

bool gesso_picture_add_sample(GessoPicture *picture, GessoDiagnostics *problems)
{
    return gesso_picture_add_rows(picture, picture->height, problems);
}

void gesso_picture_smooth_edges(GessoPicture *picture)
{
    if (picture->samples != 1 || gesso_scene_count_samples(picture->scene) == 1)
        return;
    const GessoLettering *lettering = picture->scene->lettering;
    g_autofree uint8_t *sharp = lettering ? g_memdup2(picture->latest, picture->size) : NULL;
    gesso_smooth_edges(picture->latest, picture->width, picture->height);
    if (sharp)
        gesso_lettering_copy_screen_boxes(lettering, sharp, picture->latest, picture->width, picture->height);
}

static void write_mean(const GessoPicture *picture, uint8_t *rgba)
{
    if (picture->samples == 1) {
        memcpy(rgba, picture->latest, picture->size);
        return;
    }
    uint8_t means[255 * GESSO_FULL_SAMPLES + 1];
    for (int sum = 0; sum <= 255 * picture->samples; sum++)
        means[sum] = (uint8_t)((sum + picture->samples / 2) / picture->samples);
    for (size_t i = 0; i < picture->size; i++)
        rgba[i] = means[picture->sums[i]];
}

/* From the sums, which keep the colour of a pixel that is barely covered. */
static void divide_by_coverage(const GessoPicture *picture, uint8_t *rgba)
{
    for (size_t i = 0; i < picture->size; i += 4) {
        const int coverage = picture->samples == 1 ? picture->latest[i + 3] : picture->sums[i + 3];
        for (size_t at = i; at < i + 3 && coverage > 0; at++) {
            const int colour = picture->samples == 1 ? picture->latest[at] : picture->sums[at];
            rgba[at] = (uint8_t)((255 * colour + coverage / 2) / coverage);
        }
    }
}

GessoImage *gesso_picture_read(GessoPicture *picture)
{
    g_return_val_if_fail(picture->samples > 0, NULL);
    GessoImage *image = gesso_image_new(picture->width, picture->height, 1, 1, GESSO_PIXELS_RGBA8);
    write_mean(picture, image->pixels);
    if (alpha_is_coverage(picture->scene))
        divide_by_coverage(picture, image->pixels);
    else if (!picture->scene->raw)
        for (size_t i = 3; i < picture->size; i += 4)
            image->pixels[i] = 255;
    return image;
}

GBytes *gesso_picture_read_for_screen(GessoPicture *picture)
{
    g_return_val_if_fail(picture->samples > 0, NULL);
    const size_t size = picture->size;
    const uint32_t opaque = alpha_is_coverage(picture->scene) ? 0 : 0xff000000;
    uint32_t *words = g_malloc(size);
    write_mean(picture, (uint8_t *)words);
    for (size_t i = 0; i < size / 4; i++) {
        const uint32_t abgr = GUINT32_FROM_LE(words[i]);
        words[i] = opaque | (abgr & 0xff00ff00) | (abgr & 0xff) << 16 | (abgr >> 16 & 0xff);
    }
    return g_bytes_new_take(words, size);
}
