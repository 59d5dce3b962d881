#include "runtime/render/view.h"

#include "runtime/render/land/lands.h"
#include "runtime/render/sea/sea.h"

#include <cglm/mat4.h>
#include <string.h>

#define PARTICLES_DEPTH 1e5f  /* The far plane over the near one. */
#define LEVEL_NEAR 0.08f      /* Metres: less than any walker keeps from a wall. */
#define CLEARANCE_IN_NEARS 60 /* So that a sign or a spark in the air is seldom cut. */
#define LEVEL_MARGIN 50.0f    /* Metres beyond a level, for what falls or flies out of it. */
#define FLAT_DISTANCE 8.0f    /* From an orthographic eye to what it sees, in radii of that. */

/* A matrix for row vectors, stored row by row, has the same bytes as cglm's for column vectors. So cglm serves, with
 * its products written right to left. */

void gesso_view_matrix_set(float matrix[16], const float eye[3], const GessoCameraAxes *axes)
{
    const float *columns[3] = {axes->right, axes->up, axes->back};
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++)
            matrix[4 * row + column] = columns[column][row];
        matrix[4 * column + 3] = 0;
        matrix[12 + column] = -glm_vec3_dot((float *)eye, (float *)columns[column]);
    }
    matrix[15] = 1;
}

static void look_flat(GessoView *view)
{
    const float distance = 3 * fmaxf(glm_vec3_norm(view->bounds.centre) + view->bounds.radius, 1);
    const GessoCamera camera = {.eye = {0, 0, distance}};
    view->eye[2] = distance;
    view->axes = gesso_camera_get_axes(&camera);
    view->spread[0] = view->spread[1] = 1 / distance;
    view->projection[0] = view->projection[5] = view->projection[15] = 1;
    view->projection[10] = -1 / (2 * distance);
}

typedef struct {
    float near, far;
} Planes;

/* Far wider than the bounds, because shaders move vertices. */
static Planes get_planes(GessoView *view)
{
    GessoCamera camera = view->scene->camera;
    const float radius = view->bounds.radius;
    const float distance = glm_vec3_distance(view->eye, view->bounds.centre);
    const float closeness = glm_clamp(glm_vec3_distance(camera.eye, camera.target), radius / 100, distance + radius);
    GessoBounds all = view->scene->has_focus ? gesso_scene_measure(view->scene) : view->bounds;
    const float furthest = glm_vec3_distance(view->eye, all.centre) + all.radius;
    return (Planes){closeness / 50, fmaxf(2 * distance + 20 * radius, 2 * furthest)};
}

/* By the camera alone, as particles come, go and fly far. */
static Planes get_planes_for_particles(const GessoView *view)
{
    GessoCamera camera = view->scene->camera;
    const float near = fmaxf(glm_vec3_distance(camera.eye, camera.target), 0.01f) / 50;
    return (Planes){near, near * PARTICLES_DEPTH};
}

float gesso_bounds_measure_gap(const GessoBounds *bounds, const float point[3])
{
    vec3 gap;
    for (int axis = 0; axis < 3; axis++)
        gap[axis] = MAX(MAX(bounds->min[axis] - point[axis], point[axis] - bounds->max[axis]), 0);
    return glm_vec3_norm(gap);
}

/* From the eye to the nearest ground or item. */
static float measure_clearance(const GessoView *view)
{
    const GessoLands *lands = view->scene->lands;
    float clearance = gesso_scene_measure_gap_to_items(view->scene, view->eye);
    for (size_t i = 0; i < lands->count; i++)
        clearance = fminf(clearance, gesso_land_measure_clearance(&lands->each[i], view->eye));
    return clearance;
}

/* From outside a level or high over a terrain, the near plane moves out for the sake of precision. */
static Planes get_planes_for_level(GessoView *view)
{
    GessoBounds bounds = view->scene->outdoors->bounds;
    const float near =
        view->scene->lands ? fmaxf(LEVEL_NEAR, measure_clearance(view) / CLEARANCE_IN_NEARS) : LEVEL_NEAR;
    const GessoSea *sea = view->scene->sea;
    const float most = sea ? fmaxf(LEVEL_NEAR, gesso_sea_measure_gap(sea, view->eye) / 20) : INFINITY;
    return (Planes){fminf(fmaxf(near, gesso_bounds_measure_gap(&bounds, view->eye) / 20), most),
                    2 * (glm_vec3_distance(view->eye, bounds.centre) + bounds.radius + LEVEL_MARGIN)};
}

static void aim(GessoView *view)
{
    GessoCamera camera = view->scene->camera;
    glm_vec3_copy(camera.eye, view->eye);
    view->axes = gesso_camera_get_axes(&camera);

    const float spread = tanf(glm_rad(glm_clamp(camera.field_of_view, 1, 170)) / 2);
    const float shorter = (float)MIN(view->width, view->height);
    view->spread[0] = spread * (float)view->width / shorter;
    view->spread[1] = spread * (float)view->height / shorter;
}

/* The eye goes far back, so that shaders find nearly the same way to it from everywhere. */
static void look_orthographically(GessoView *view)
{
    GessoCamera camera = view->scene->camera;
    GessoBounds all = view->scene->outdoors ? view->scene->outdoors->bounds : gesso_scene_measure(view->scene);
    aim(view);
    const float zoom = fmaxf(glm_vec3_distance(camera.eye, camera.target), 1e-6f);
    const float radius = all.radius + (view->scene->outdoors ? LEVEL_MARGIN : all.radius);
    const float distance = FLAT_DISTANCE * radius;
    vec3 to_middle;
    glm_vec3_sub(all.centre, camera.target, to_middle);
    glm_vec3_copy(camera.target, view->eye);
    glm_vec3_muladds(view->axes.back, glm_vec3_dot(to_middle, view->axes.back) + distance, view->eye);
    view->half_size[0] = zoom * view->spread[0];
    view->half_size[1] = zoom * view->spread[1];
    view->projection[0] = 1 / view->half_size[0];
    view->projection[5] = 1 / view->half_size[1];
    view->projection[10] = -1 / (2 * radius);
    view->projection[14] = (radius - distance) / (2 * radius);
    view->projection[15] = 1;
}

static Planes choose_planes(GessoView *view)
{
    if (view->scene->outdoors)
        return get_planes_for_level(view);
    return view->scene->particles->len > 0 ? get_planes_for_particles(view) : get_planes(view);
}

static void look_in_perspective(GessoView *view)
{
    aim(view);
    const Planes planes = choose_planes(view);
    const float near = planes.near;
    const float far = planes.far;
    view->projection[0] = 1 / view->spread[0];
    view->projection[5] = 1 / view->spread[1];
    view->projection[10] = far / (near - far);
    view->projection[11] = -1;
    view->projection[14] = near * view->projection[10];
}

static void gather_lights(GessoView *view)
{
    const GArray *all = view->scene->particles;
    for (guint i = 0; i < all->len; i++) {
        const GessoParticleFrame *frame = g_array_index(all, GessoSceneParticles, i).frame;
        for (size_t j = 0; j < frame->light_count && view->light_count < GESSO_MAX_PARTICLE_LIGHTS; j++)
            view->lights[view->light_count++] = frame->lights[j];
    }
}

GessoView gesso_view_begin(const GessoScene *scene, const GessoEnvironment *environment, int width, int height)
{
    GessoView view = {
        .scene = scene,
        .environment = environment,
        .width = width,
        .height = height,
        .bounds = gesso_scene_get_bounds(scene),
    };
    gather_lights(&view);
    return view;
}

void gesso_view_shift(GessoView *view, const float shift[2])
{
    for (float *row = view->projection; row < view->projection + 16; row += 4) {
        row[0] += row[3] * 2 * shift[0] / (float)view->width;
        row[1] -= row[3] * 2 * shift[1] / (float)view->height;
    }
}

GessoView gesso_view_of(const GessoScene *scene, const GessoEnvironment *environment, int width, int height,
                        const float shift[2])
{
    GessoView view = gesso_view_begin(scene, environment, width, height);
    if (scene->fill_picture)
        look_flat(&view);
    else if (scene->camera.is_orthographic)
        look_orthographically(&view);
    else
        look_in_perspective(&view);
    gesso_view_matrix_set(view.view, view.eye, &view.axes);
    gesso_view_shift(&view, shift);
    return view;
}

/* The view is taken two pixels wider, for its shifts. */
bool gesso_view_misses(const GessoView *view, const float centre[3], float radius)
{
    GessoCameraAxes axes = view->axes;
    vec3 offset = {centre[0] - view->eye[0], centre[1] - view->eye[1], centre[2] - view->eye[2]};
    const float ahead = -glm_vec3_dot(offset, axes.back);
    const float aside[] = {glm_vec3_dot(offset, axes.right), glm_vec3_dot(offset, axes.up)};
    const int pixels[] = {view->width, view->height};
    for (int axis = 0; axis < 2 && !view->scene->fill_picture; axis++) {
        const float wider = 1 + 2.0f / (float)pixels[axis];
        const float spread = view->scene->camera.is_orthographic ? 0 : view->spread[axis] * wider;
        if (fabsf(aside[axis]) - spread * ahead - view->half_size[axis] * wider > radius * hypotf(1, spread))
            return true;
    }
    return false;
}

/* `outward` is the normal of a side of the view, which passes `aside` from the eye. */
static bool lies_beyond(const GessoView *view, const GessoBounds *bounds, const vec3 outward, float aside)
{
    float nearest = 0;
    for (int axis = 0; axis < 3; axis++)
        nearest += outward[axis] * ((outward[axis] > 0 ? bounds->min : bounds->max)[axis] - view->eye[axis]);
    return nearest > aside;
}

bool gesso_view_misses_box(const GessoView *view, const GessoBounds *bounds)
{
    const float *across[] = {view->axes.right, view->axes.up};
    const int pixels[] = {view->width, view->height};
    for (int side = 0; side < 4 && !view->scene->fill_picture; side++) {
        const int axis = side / 2;
        const float wider = 1 + 2.0f / (float)pixels[axis];
        const float spread = view->scene->camera.is_orthographic ? 0 : view->spread[axis] * wider;
        vec3 outward;
        for (int i = 0; i < 3; i++)
            outward[i] = (side % 2 ? -1.0f : 1.0f) * across[axis][i] + spread * view->axes.back[i];
        if (lies_beyond(view, bounds, outward, view->half_size[axis] * wider))
            return true;
    }
    return false;
}
