#include "runtime/render/cascades.h"

#include "resources/formats/vector.h"
#include "runtime/render/land/lands.h"

#include <string.h>

#define FIRST_REACH 7.0f /* Metres. */
#define REACH_RATIO 3.0f
#define FURTHEST_REACH 1e6f
#define SIZES_IN_OCTAVE 4
/* A map moves by this part of its side at a time, which is a whole number of texels; in between it can be reused. */
#define STEPS_IN_SIDE 8
#define SLACK 1.17f   /* For half a step, and for the filter. */
#define HEADROOM 2.5f /* Metres round the level, for those who stand on it. */
#define DEPTH_STEP 32.0f
#define USUAL_ASPECT 2.0f /* Pictures up to this wide share their cascades. */

G_STATIC_ASSERT(GESSO_CASCADE_SIDE % STEPS_IN_SIDE == 0);

static float along(vec3s point, const float axis[3])
{
    return glms_vec3_dot(point, gesso_vec3_load(axis));
}

float gesso_bounds_reach_along(const GessoBounds *bounds, const float axis[3])
{
    float reach = 0;
    for (int i = 0; i < 3; i++)
        reach += fabsf(axis[i]) * (bounds->max[i] - bounds->min[i]) / 2;
    return reach;
}

static GessoCascade place(GessoCascade cascade, vec3s centre, float radius)
{
    cascade.half = exp2f(ceilf(SIZES_IN_OCTAVE * log2f(SLACK * fmaxf(radius, 1))) / SIZES_IN_OCTAVE);
    const float step = 2 * cascade.half / STEPS_IN_SIDE;
    cascade.centre[0] = step * floorf(along(centre, cascade.axes.right) / step + 0.5f);
    cascade.centre[1] = step * floorf(along(centre, cascade.axes.up) / step + 0.5f);
    return cascade;
}

static GessoCascade cover_all(const GessoScene *scene)
{
    const GessoBounds *bounds = &scene->outdoors->bounds;
    const vec3s centre = gesso_vec3_load(bounds->centre);
    GessoCamera sun = {0};
    memcpy(sun.eye, scene->light.to_light, sizeof sun.eye);
    GessoCascade cascade = {.axes = gesso_camera_get_axes(&sun)};
    const float middle = along(centre, cascade.axes.back);
    const float reach = gesso_bounds_reach_along(bounds, cascade.axes.back) + HEADROOM;
    cascade.top = DEPTH_STEP * ceilf((middle + reach) / DEPTH_STEP);
    cascade.depth = cascade.top - DEPTH_STEP * floorf((middle - reach) / DEPTH_STEP);
    const float across = gesso_bounds_reach_along(bounds, cascade.axes.right);
    return place(cascade, centre, fmaxf(across, gesso_bounds_reach_along(bounds, cascade.axes.up)) + HEADROOM);
}

/* The sphere round a sector of the view does not change its size as the camera turns. */
static GessoCascade cover_sector(const GessoView *view, GessoCascade whole, float reach)
{
    const float narrow = tanf(glm_rad(glm_clamp(view->scene->camera.field_of_view, 1, 170)) / 2);
    const float wide = fmaxf(fmaxf(view->spread[0], view->spread[1]), USUAL_ASPECT * narrow);
    const float angle = atanf(hypotf(narrow, wide));
    const bool is_wide = angle > GLM_PI_4f;
    const float ahead = is_wide ? reach * cosf(angle) : reach / (2 * cosf(angle));
    const vec3s centre = gesso_vec3_add_scaled(gesso_vec3_load(view->eye), gesso_vec3_load(view->axes.back), -ahead);
    return place(whole, centre, is_wide ? reach * sinf(angle) : ahead);
}

/* What an orthographic camera sees, as deep as the level is. */
static GessoCascade cover_column(const GessoView *view, GessoCascade whole)
{
    const GessoBounds *bounds = &view->scene->outdoors->bounds;
    const vec3s target = gesso_vec3_load(view->scene->camera.target);
    const float nearer = along(glms_vec3_sub(gesso_vec3_load(bounds->centre), target), view->axes.back);
    const float deep = gesso_bounds_reach_along(bounds, view->axes.back) + HEADROOM;
    return place(whole, gesso_vec3_add_scaled(target, gesso_vec3_load(view->axes.back), nearer),
                 hypotf(hypotf(view->half_size[0], view->half_size[1]), deep));
}

static void add_cascade(GessoCascades *cascades, GessoCascade cascade, float reach)
{
    cascades->reach[cascades->count] = reach;
    cascades->each[cascades->count++] = cascade;
}

GessoCascades gesso_cascades_of(const GessoView *view)
{
    const GessoOutdoors *outdoors = view->scene->outdoors;
    GessoCascades cascades = {0};
    if (!outdoors || !outdoors->has_shadows)
        return cascades;
    /* Terrains have shadows of their own, and what stands on one may be far away. */
    const float gap = view->scene->lands ? gesso_scene_measure_gap_to_items(view->scene, view->eye)
                                         : gesso_bounds_measure_gap(&outdoors->bounds, view->eye);
    if (view->scene->lands && isinf(gap))
        return cascades;
    const GessoCascade whole = cover_all(view->scene);
    if (view->scene->camera.is_orthographic) {
        const GessoCascade column = cover_column(view, whole);
        add_cascade(&cascades, column.half < whole.half ? column : whole, INFINITY);
        return cascades;
    }

    const float nearest = gap - HEADROOM;
    float reach = FIRST_REACH;
    while (reach < fminf(nearest, FURTHEST_REACH))
        reach *= REACH_RATIO;
    while (cascades.count < GESSO_MOST_CASCADES) {
        const GessoCascade sector = cover_sector(view, whole, reach);
        if (sector.half >= whole.half) {
            add_cascade(&cascades, whole, INFINITY);
            break;
        }
        add_cascade(&cascades, sector, reach);
        reach *= REACH_RATIO;
    }
    return cascades;
}

GessoView gesso_cascade_get_view(const GessoCascade *cascade, const GessoView *view)
{
    GessoView sun = {
        .scene = view->scene,
        .environment = view->environment,
        .width = GESSO_CASCADE_SIDE,
        .height = GESSO_CASCADE_SIDE,
        .bounds = view->bounds,
        .axes = cascade->axes,
        .projection = {[0] = 1 / cascade->half, [5] = 1 / cascade->half, [10] = -1 / cascade->depth, [15] = 1},
        .view = {[12] = -cascade->centre[0], [13] = -cascade->centre[1], [14] = -cascade->top, [15] = 1},
    };
    const float *axes[] = {sun.axes.right, sun.axes.up, sun.axes.back};
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++) {
            sun.view[4 * row + column] = axes[column][row];
            sun.eye[row] -= sun.view[12 + column] * axes[column][row];
        }
    }
    return sun;
}
