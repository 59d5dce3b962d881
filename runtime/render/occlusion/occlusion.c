/* It has a small depth map of its own, so it is the same under every way of lighting, and a picture may still be drawn
 * in bands. It is kept for all the samples of a picture, and for later ones while nothing solid moves. */
#include "runtime/render/occlusion/occlusion.h"

#include "runtime/render/items.h"
#include "runtime/render/sample.h"
#include "runtime/render/shadows/casters.h"

#include <cglm/mat4.h>
#include <string.h>

#define SAME_SURFACE 1.5 /* How far a neighbour may lie from a texel's plane, in widths of a texel. */

/* Compiled from effects/occlusion.fx by tools/embed-effect. */
extern const unsigned char gesso_occlusion_effect[];
extern const size_t gesso_occlusion_effect_size;

typedef struct {
    GessoEffect *effect;
    GessoTarget depth, found, spare;
    uint64_t hash; /* Of what `found` was made from, but for `projection`; 0 for nothing. */
    float projection[16];
} Kept;

static const struct {
    int shrink;
    const char *technique;
    int blurs; /* Each goes across and then down. */
} efforts[GESSO_QUALITY_COUNT] = {
    [GESSO_QUALITY_HIGH] = {2, "Search", 2},
    [GESSO_QUALITY_MEDIUM] = {3, "SearchQuickly", 2},
    [GESSO_QUALITY_LOW] = {4, "SearchQuickly", 1},
};

static void clear_kept(gpointer data)
{
    Kept *kept = data;
    g_clear_pointer(&kept->effect, gesso_effect_unref);
    gesso_target_release(&kept->depth);
    gesso_target_release(&kept->found);
    gesso_target_release(&kept->spare);
}

static uint64_t hash_view(const GessoView *view)
{
    const GessoScene *scene = view->scene;
    const double settings[] = {view->width, view->height, scene->quality, scene->outdoors->occlusion,
                               scene->outdoors->occlusion_reach};
    uint64_t hash = gesso_hash_words(gesso_hash_words(1, settings, sizeof settings), view->view, sizeof view->view);
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        if (gesso_item_find_casting_pass(item))
            hash += gesso_item_hash_shape(item, scene->time);
    }
    return hash | 1;
}

/* By less than a pixel, as a game's own antialiasing or rounding may, and in nothing else. */
static bool differs_by_shift(const GessoView *view, const float projection[16])
{
    const float pixel[] = {2.0f / (float)view->width, 2.0f / (float)view->height, 0, 0};
    for (int i = 0; i < 16; i++)
        if (fabsf(view->projection[i] - projection[i]) > pixel[i % 4] * fabsf(projection[i | 3]))
            return false;
    return true;
}

static bool draw_depth(const GessoDrawing *drawing, const GessoQueue *queue, GessoTarget *depth)
{
    GessoView view = *drawing->view;
    view.width = depth->width;
    view.height = depth->height;
    const GessoDrawing into = {.renderer = drawing->renderer,
                               .view = &view,
                               .where = {.target = depth, .least_alpha = 0.5f},
                               .problems = drawing->problems};
    gesso_target_clear_depth_in(depth, (GessoArea){0, 0, depth->width, depth->height});
    for (const GessoQueued *entry = queue->entries; entry < queue->entries + queue->count; entry++) {
        const GessoPass *casting = gesso_item_find_casting_pass(entry->item);
        if (!casting || entry->turn != GESSO_TURN_OPAQUE)
            continue;
        const GessoPass pass = gesso_pass_for_depth(casting, 0);
        if (!gesso_drawing_add_queued_passes(&into, entry, &pass, 1))
            return false;
    }
    return true;
}

/* What SAME_SURFACE comes to in depth: the first number, plus the second times the depth. */
static void measure_tolerance(const GessoView *view, const GessoTarget *depth, double tolerance[2])
{
    const float *projection = view->projection;
    const double width = SAME_SURFACE * 2 / (hypotf(projection[1], projection[5]) * (double)depth->height);
    tolerance[0] = width * -projection[10];
    tolerance[1] = width * projection[11];
}

static bool search_and_blur(const GessoDrawing *drawing, Kept *kept)
{
    const GessoView *view = drawing->view;
    const GessoOutdoors *outdoors = view->scene->outdoors;
    const GessoTarget *depth = &kept->depth;
    mat4 from_texels = {{2.0f / (float)depth->width}, {0, -2.0f / (float)depth->height}, {0, 0, 1}, {-1, 1, 0, 1}};
    mat4 matrix;
    memcpy(matrix, view->projection, sizeof matrix);
    glm_mat4_inv(matrix, matrix);
    glm_mat4_mul(matrix, from_texels, matrix);
    double unproject[16];
    for (int i = 0; i < 16; i++)
        unproject[i] = matrix[i / 4][i % 4];
    double tolerance[2];
    measure_tolerance(view, depth, tolerance);

    const GessoScreenEffects effects = {kept->effect, drawing->renderer->screen_effects.triangle};
    const GessoQuality quality = view->scene->quality;
    const int last = 2 * efforts[quality].blurs;
    for (int step = 0; step <= last; step++) {
        const bool is_across = step % 2 == 1;
        const char *technique = step == 0 ? efforts[quality].technique : "Blur";
        const GessoNamedArgument arguments[] = {
            {"Depth", {.depth_of = depth}},
            {"Found", {.target = is_across ? &kept->found : &kept->spare}},
            {"Unproject", {.numbers = unproject}},
            {"Size", {.numbers = (const double[]){depth->width, depth->height}}},
            {"Reach", {.numbers = (const double[]){outdoors->occlusion_reach}}},
            {"Tolerance", {.numbers = tolerance}},
            {"Along", {.numbers = (const double[]){is_across, !is_across}}},
            {"Power", {.numbers = (const double[]){step == last ? outdoors->occlusion : 1}}},
            {0},
        };
        if (!gesso_screen_effects_draw(&effects, drawing->renderer->device, technique, arguments,
                                       is_across ? &kept->spare : &kept->found, drawing->problems))
            return false;
    }
    return true;
}

/* So the result is the same whichever sample is drawn first. */
static GessoView get_unshifted_view(const GessoDrawing *drawing)
{
    GessoView view = *drawing->view;
    for (int i = 0; i < GESSO_FULL_SAMPLES; i++) {
        const GessoSample sample = gesso_sample_get(i);
        if (sample.least_alpha == drawing->where.least_alpha)
            gesso_view_shift(&view, (const float[]){-sample.shift[0], -sample.shift[1]});
    }
    return view;
}

static bool update(const GessoDrawing *drawing, const GessoQueue *queue, Kept *kept)
{
    const GessoView *view = drawing->view;
    const uint64_t hash = hash_view(view);
    if (hash == kept->hash && differs_by_shift(view, kept->projection))
        return true;
    kept->hash = 0;
    if (!kept->effect)
        kept->effect =
            gesso_effect_read(&(GessoReader){.data = gesso_occlusion_effect, .left = gesso_occlusion_effect_size});
    const int shrink = efforts[view->scene->quality].shrink;
    const int width = (view->width + shrink - 1) / shrink;
    const int height = (view->height + shrink - 1) / shrink;
    gesso_device_name_pass(drawing->renderer->device, "Occlusion");
    if (!gesso_target_prepare_depth(&kept->depth, width, height, drawing->problems) ||
        !gesso_target_prepare(&kept->found, width, height, GESSO_PIXELS_RGBA32F, false, drawing->problems) ||
        !gesso_target_prepare(&kept->spare, width, height, GESSO_PIXELS_RGBA32F, false, drawing->problems) ||
        !draw_depth(drawing, queue, &kept->depth) || !search_and_blur(drawing, kept))
        return false;
    kept->hash = hash;
    memcpy(kept->projection, view->projection, sizeof kept->projection);
    return true;
}

bool gesso_drawing_add_occlusion(GessoDrawing *drawing, const GessoQueue *queue)
{
    const GessoView *view = drawing->view;
    const GessoOutdoors *outdoors = view->scene->outdoors;
    if (!drawing->workspace || !outdoors || outdoors->occlusion <= 0 || outdoors->occlusion_reach <= 0)
        return true;
    Kept *kept = gesso_workspace_keep(drawing->workspace, "occlusion", sizeof *kept, clear_kept);
    const GessoView unshifted = get_unshifted_view(drawing);
    GessoDrawing centred = *drawing;
    centred.view = &unshifted;
    if (!update(&centred, queue, kept))
        return false;

    const GessoTarget *found = &kept->found;
    double layout[8] = {(double)found->width / view->width, (double)found->height / view->height, found->width - 1,
                        found->height - 1};
    /* From this sample's pixels to the centres of the texels, which do not share its shift. */
    const int row = view->projection[11] != 0 ? 8 : 12;
    const double shift[] = {kept->projection[row] - view->projection[row],
                            view->projection[row + 1] - kept->projection[row + 1]};
    layout[4] = shift[0] / view->projection[row + 3] * found->width / 2 - 0.5;
    layout[5] = shift[1] / view->projection[row + 3] * found->height / 2 - 0.5;
    measure_tolerance(view, found, layout + 6);
    gesso_workspace_offer_numbers(drawing->workspace, "gessoOcclusionLayout", layout, G_N_ELEMENTS(layout));
    gesso_workspace_offer_texture(drawing->workspace, "gessoOcclusion", (GessoDrawArgument){.target = found});
    drawing->where.features |= GESSO_FEATURE_OCCLUSION;
    return true;
}
