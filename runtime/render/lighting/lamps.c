#include "runtime/render/lighting/lamps.h"

#include "resources/formats/vector.h"
#include "runtime/render/shadows/lamp-shadows.h"

#define SOFT_CONE 0.7f /* A spot is at full strength within this part of its angle. */

/* One lamp for all the lights of a system, as they lie close together. */
static GessoLamp merge_lights(const GessoParticleFrame *frame)
{
    GessoLamp lamp = {0};
    vec3s sum = {0};
    float weights = 0;
    for (const GessoParticleLight *light = frame->lights; light < frame->lights + frame->light_count; light++) {
        const float weight = light->colour[0] + light->colour[1] + light->colour[2] + 1e-6f;
        sum = gesso_vec3_add_scaled(sum, gesso_vec3_load(light->position), weight);
        weights += weight;
        lamp.range = fmaxf(lamp.range, light->radius);
        for (int channel = 0; channel < 3; channel++)
            lamp.colour[channel] += light->colour[channel];
    }
    gesso_vec3_store(glms_vec3_divs(sum, weights), lamp.position);
    return lamp;
}

static float measure_distance(const GessoLamp *lamp, const GessoView *view)
{
    const GessoCamera *camera = &view->scene->camera;
    const vec3s viewer = gesso_vec3_load(camera->is_orthographic ? camera->target : camera->eye);
    return glms_vec3_distance(gesso_vec3_load(lamp->position), viewer);
}

static int compare_gaps(const void *first, const void *second, void *view)
{
    const GessoLamp *one = &((const GessoSeenLamp *)first)->lamp;
    const GessoLamp *other = &((const GessoSeenLamp *)second)->lamp;
    const float a = measure_distance(one, view) - one->range;
    const float b = measure_distance(other, view) - other->range;
    return (a > b) - (a < b);
}

/* How bright it is, times about how much of the picture it may light. */
static float measure_importance(const GessoLamp *lamp, const GessoView *view)
{
    const float ranges = measure_distance(lamp, view) / lamp->range;
    return (lamp->colour[0] + lamp->colour[1] + lamp->colour[2]) / (1 + ranges * ranges);
}

static int compare_importance(const void *first, const void *second, void *view)
{
    const GessoSeenLamp *one = first;
    const GessoSeenLamp *other = second;
    if (one->has_slot != other->has_slot)
        return one->has_slot ? -1 : 1;
    const float a = measure_importance(&one->lamp, view);
    const float b = measure_importance(&other->lamp, view);
    return (a < b) - (a > b);
}

/* The cone is a ramp in the cosine, which for a point light is 1 everywhere. */
static void add_if_in_view(GArray *lamps, GessoLamp lamp, const GessoDrawing *drawing)
{
    if (!(lamp.range > 0) || gesso_view_misses(drawing->view, lamp.position, lamp.range))
        return;
    const int slot = gesso_drawing_get_shadow_slot(drawing, &lamp);
    GessoSeenLamp seen = {.lamp = lamp, .has_slot = slot > 0};
    const float edge = cosf(glm_rad(lamp.angle) / 2);
    const float slope = lamp.angle > 0 ? 1 / fmaxf(cosf(SOFT_CONE * glm_rad(lamp.angle) / 2) - edge, 1e-6f) : 0;
    for (int axis = 0; axis < 3; axis++) {
        seen.rows[0][axis] = lamp.position[axis];
        seen.rows[1][axis] = lamp.colour[axis];
        seen.rows[2][axis] = -slope * lamp.direction[axis];
    }
    seen.rows[0][3] = 1 / (lamp.range * lamp.range);
    seen.rows[1][3] = (float)slot;
    seen.rows[2][3] = lamp.angle > 0 ? -slope * edge : 1;
    g_array_append_val(lamps, seen);
}

static GArray *list_lamps(const GessoDrawing *drawing)
{
    const GessoScene *scene = drawing->view->scene;
    GArray *lamps = g_array_new(FALSE, FALSE, sizeof(GessoSeenLamp));
    for (guint i = 0; i < scene->outdoors->lamps->len; i++)
        add_if_in_view(lamps, g_array_index(scene->outdoors->lamps, GessoLamp, i), drawing);
    for (guint i = 0; i < scene->particles->len; i++) {
        const GessoParticleFrame *frame = g_array_index(scene->particles, GessoSceneParticles, i).frame;
        if (frame->light_count > 0)
            add_if_in_view(lamps, merge_lights(frame), drawing);
    }
    return lamps;
}

/* Seen or not, so that shaders stay the same as the camera turns. */
static bool has_spots(const GArray *lamps)
{
    for (guint i = 0; i < lamps->len; i++)
        if (g_array_index(lamps, GessoLamp, i).angle > 0)
            return true;
    return false;
}

static void offer_cells(GessoDrawing *drawing, GArray *lamps)
{
    g_autoptr(GessoLampCells) cells = gesso_lamp_cells_new(drawing->view, lamps);
    if (cells->crowded_out > 0)
        gesso_diagnostics_warning(drawing->problems, (GessoPlace){0},
                                  "more than %d lights reach one part of the picture, so the least important are left "
                                  "out; shorten their ranges, or use fewer",
                                  GESSO_MOST_LAMPS_IN_CELL);
    gesso_workspace_offer_table(drawing->workspace, "gessoLampLists", cells->rows[0], cells->row_count);
    gesso_workspace_offer_numbers(drawing->workspace, "gessoLampCells", cells->cells, G_N_ELEMENTS(cells->cells));
    gesso_workspace_offer_numbers(drawing->workspace, "gessoLampDepth", cells->depth, G_N_ELEMENTS(cells->depth));
    gesso_workspace_offer_numbers(drawing->workspace, "gessoLampShadowed", &cells->last_shadowed, 1);
    drawing->where.features |= GESSO_FEATURE_LAMPS;
    if (has_spots(drawing->view->scene->outdoors->lamps))
        drawing->where.features |= GESSO_FEATURE_SPOTS;
}

GArray *gesso_drawing_offer_lamps(GessoDrawing *drawing)
{
    GArray *lamps = list_lamps(drawing);
    g_array_sort_with_data(lamps, compare_importance, (void *)drawing->view);
    if (lamps->len > GESSO_MOST_LAMPS_IN_VIEW) {
        gesso_diagnostics_warning(drawing->problems, (GessoPlace){0},
                                  "more than %d lights are in view, so the least important are left out; use fewer, "
                                  "or switch the distant ones off",
                                  GESSO_MOST_LAMPS_IN_VIEW);
        g_array_set_size(lamps, GESSO_MOST_LAMPS_IN_VIEW);
    }
    if (lamps->len > 0 && drawing->workspace)
        offer_cells(drawing, lamps);
    g_array_sort_with_data(lamps, compare_gaps, (void *)drawing->view);
    return lamps;
}
