#include "runtime/render/scene.h"

#include "runtime/render/atmosphere/atmosphere.h"
#include "runtime/render/inspection.h"
#include "runtime/render/land/patches.h"
#include "runtime/render/lettering/lettering.h"
#include "runtime/render/motion/motion.h"
#include "runtime/render/particles.h"
#include "runtime/render/post/stack.h"
#include "runtime/render/ripples/ripples.h"
#include "runtime/render/sea/sea.h"

#include <cglm/box.h>
#include <cglm/mat4.h>
#include <string.h>

#define DEFAULT_FIELD_OF_VIEW 32.0f
#define DEFAULT_TURN 30.0f     /* Degrees from +Z towards +X. */
#define DEFAULT_HEIGHT 20.0f   /* Degrees above the horizon. */
#define FRAMING_MARGIN 1.22f   /* Leaves room for outlines, displacement and the light's handle. */
#define PARTICLES_HEIGHT 14.0f /* Degrees above the horizon: most effects rise, and are seen from the side. */
#define FLAT_MARGIN 1.1f
#define ROUND_MARGIN 1.04f
#define RIM_POINTS 24

static const GessoBounds unit_bounds = {.min = {-1, -1, -1}, .max = {1, 1, 1}, .radius = 1};

const GessoLight gesso_default_light = {.to_light = {-2.0f / 7, 3.0f / 5, 0.74724f}, .colour = {1, 1, 1}};

const GessoOverdrawStep gesso_overdraw_scale[GESSO_OVERDRAW_STEPS] = {
    {1, {0.13f, 0.17f, 0.42f}},
    {2, {0.13f, 0.38f, 0.70f}},
    {4, {0.10f, 0.63f, 0.60f}},
    {8, {0.50f, 0.78f, 0.25f}},
    {16, {0.98f, 0.80f, 0.18f}},
    {32, {0.93f, 0.26f, 0.14f}},
    {64, {1, 1, 1}},
};

static void clear_item(gpointer data)
{
    GessoDrawItem *item = data;
    gesso_mesh_unref(item->mesh);
    gesso_material_unref(item->material);
    g_bytes_unref(item->bones);
    g_clear_pointer(&item->motion, gesso_item_motion_unref);
}

static void clear_particles(gpointer data)
{
    GessoSceneParticles *particles = data;
    for (size_t i = 0; i < particles->look_count; i++) {
        g_clear_pointer(&particles->looks[i].material, gesso_material_unref);
        g_clear_pointer(&particles->looks[i].texture, gesso_image_unref);
    }
    g_free(particles->looks);
    gesso_particle_frame_unref(particles->frame);
}

static const GessoSceneParticles *get_particles(const GessoScene *scene, guint index)
{
    return &g_array_index(scene->particles, GessoSceneParticles, index);
}

GessoScene *gesso_scene_new(void)
{
    GessoScene *scene = g_atomic_rc_box_new0(GessoScene);
    scene->items = g_array_new(FALSE, FALSE, sizeof(GessoDrawItem));
    g_array_set_clear_func(scene->items, clear_item);
    scene->particles = g_array_new(FALSE, FALSE, sizeof(GessoSceneParticles));
    g_array_set_clear_func(scene->particles, clear_particles);
    scene->camera = gesso_camera_framing(&unit_bounds);
    scene->light = gesso_default_light;
    return scene;
}

void gesso_scene_add_item(GessoScene *scene, const GessoDrawItem *item)
{
    gesso_mesh_ref(item->mesh);
    gesso_material_ref(item->material);
    if (item->bones)
        g_bytes_ref(item->bones);
    if (item->motion)
        g_atomic_rc_box_acquire(item->motion);
    g_array_append_vals(scene->items, item, 1);
}

GessoOutdoors *gesso_scene_go_outdoors(GessoScene *scene)
{
    if (!scene->outdoors) {
        scene->outdoors = g_new0(GessoOutdoors, 1);
        scene->outdoors->lamps = g_array_new(FALSE, FALSE, sizeof(GessoLamp));
    }
    return scene->outdoors;
}

GessoScene *gesso_scene_copy(const GessoScene *scene)
{
    GessoScene *copy = gesso_scene_new();
    GArray *items = copy->items;
    GArray *particles = copy->particles;
    *copy = *scene;
    copy->items = items;
    copy->particles = particles;
    for (guint i = 0; i < scene->items->len; i++)
        gesso_scene_add_item(copy, &g_array_index(scene->items, GessoDrawItem, i));
    for (guint i = 0; i < scene->particles->len; i++) {
        const GessoSceneParticles *each = get_particles(scene, i);
        gesso_scene_add_particles(copy, each->frame, each->looks, each->look_count);
    }
    if (copy->script_input.material)
        gesso_material_ref(copy->script_input.material);
    if (copy->script_input.picture)
        gesso_image_ref(copy->script_input.picture);
    gesso_post_stack_ref(copy->post);
    if (copy->inspection)
        gesso_inspection_ref(copy->inspection);
    if (copy->motion)
        g_atomic_rc_box_acquire(copy->motion);
    copy->lettering = gesso_lettering_copy(scene->lettering);
    copy->lands = gesso_lands_copy(scene->lands);
    if (copy->ripples)
        gesso_ripples_ref(copy->ripples);
    if (copy->sea)
        gesso_sea_ref(copy->sea);
    if (copy->atmosphere)
        gesso_atmosphere_ref(copy->atmosphere);
    if (copy->environment)
        gesso_environment_ref(copy->environment);
    if (scene->outdoors) {
        copy->outdoors = g_memdup2(scene->outdoors, sizeof *scene->outdoors);
        copy->outdoors->lamps = g_array_copy(scene->outdoors->lamps);
    }
    return copy;
}

GessoScene *gesso_scene_ref(GessoScene *scene)
{
    return g_atomic_rc_box_acquire(scene);
}

static void clear_scene(gpointer data)
{
    GessoScene *scene = data;
    g_array_unref(scene->items);
    g_array_unref(scene->particles);
    g_clear_pointer(&scene->script_input.material, gesso_material_unref);
    g_clear_pointer(&scene->script_input.picture, gesso_image_unref);
    gesso_post_stack_unref(scene->post);
    g_clear_pointer(&scene->inspection, gesso_inspection_unref);
    g_clear_pointer(&scene->motion, g_atomic_rc_box_release);
    gesso_lettering_free(scene->lettering);
    gesso_lands_free(scene->lands);
    g_clear_pointer(&scene->ripples, gesso_ripples_unref);
    g_clear_pointer(&scene->sea, gesso_sea_unref);
    g_clear_pointer(&scene->atmosphere, gesso_atmosphere_unref);
    g_clear_pointer(&scene->environment, gesso_environment_unref);
    if (scene->outdoors)
        g_array_unref(scene->outdoors->lamps);
    g_free(scene->outdoors);
}

void gesso_scene_unref(GessoScene *scene)
{
    g_atomic_rc_box_release_full(scene, clear_scene);
}

void gesso_scene_add(GessoScene *scene, GessoMesh *mesh, GessoMaterial *material)
{
    const GessoDrawItem item = {.mesh = mesh, .material = material, .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    gesso_scene_add_item(scene, &item);
}

void gesso_scene_add_particles(GessoScene *scene, GessoParticleFrame *frame, const GessoEmitterLook *looks,
                               size_t count)
{
    const GessoSceneParticles particles = {gesso_particle_frame_ref(frame), g_memdup2(looks, count * sizeof *looks),
                                           count};
    for (size_t i = 0; i < count; i++) {
        if (looks[i].material)
            gesso_material_ref(looks[i].material);
        if (looks[i].texture)
            gesso_image_ref(looks[i].texture);
    }
    g_array_append_val(scene->particles, particles);
}

const GessoMaterial *gesso_particles_find_material(const GessoSceneParticles *particles,
                                                   const GessoParticleBatch *batch)
{
    return batch->emitter < particles->look_count ? particles->looks[batch->emitter].material : NULL;
}

/* Of every emitter, whether it has particles at the moment or not. */
static GPtrArray *list_emitter_materials(const GessoScene *scene)
{
    GPtrArray *materials = g_ptr_array_new();
    for (guint i = 0; i < scene->particles->len; i++) {
        const GessoSceneParticles *particles = get_particles(scene, i);
        for (size_t j = 0; j < particles->look_count; j++)
            if (particles->looks[j].material)
                g_ptr_array_add(materials, particles->looks[j].material);
    }
    return materials;
}

bool gesso_scene_is_linear(const GessoScene *scene)
{
    if (scene->lands || scene->sea)
        return true;
    for (guint i = 0; i < scene->items->len; i++)
        if (g_array_index(scene->items, GessoDrawItem, i).material->effect->linear)
            return true;
    g_autoptr(GPtrArray) materials = list_emitter_materials(scene);
    for (guint i = 0; i < materials->len; i++)
        if (((const GessoMaterial *)materials->pdata[i])->effect->linear)
            return true;
    return false;
}

static uint64_t mix_in(uint64_t hash, uint64_t part)
{
    return hash * 1000003 + part;
}

static uint64_t mix_in_material(uint64_t hash, const GessoMaterial *material)
{
    return mix_in(mix_in(hash, material->effect->serial), material->technique);
}

/* A level's meshes come and go with each edit, and its cost changes little by that. */
static uint64_t identify_level(const GessoScene *scene)
{
    uint64_t newest = scene->sea ? scene->sea->material->effect->serial : 0;
    for (guint i = 0; i < scene->items->len; i++)
        newest = MAX(newest, g_array_index(scene->items, GessoDrawItem, i).material->effect->serial);
    g_autoptr(GPtrArray) materials = list_emitter_materials(scene);
    for (guint i = 0; i < materials->len; i++)
        newest = MAX(newest, ((const GessoMaterial *)materials->pdata[i])->effect->serial);
    for (size_t i = 0; scene->lands && i < scene->lands->count; i++)
        newest = MAX(newest, scene->lands->each[i].material->effect->serial);
    for (guint i = 0; scene->post && i < scene->post->effects->len; i++)
        newest = MAX(newest, g_array_index(scene->post->effects, GessoPostEffect, i).material->effect->serial);
    return mix_in(2, newest);
}

uint64_t gesso_scene_identify_subject(const GessoScene *scene)
{
    if (scene->outdoors)
        return identify_level(scene);
    uint64_t hash = scene->inspection && scene->inspection->watch ? mix_in(1, scene->inspection->watch->serial) : 1;
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        hash = mix_in_material(mix_in(hash, item->origin ? item->origin : item->mesh->serial), item->material);
    }
    g_autoptr(GPtrArray) materials = list_emitter_materials(scene);
    for (guint i = 0; i < materials->len; i++)
        hash = mix_in_material(hash, materials->pdata[i]);
    return hash;
}

GessoBounds gesso_item_get_bounds(const GessoDrawItem *item)
{
    if (item->patches)
        return item->patches->bounds;
    GessoBounds bounds = item->bones ? item->posed : item->mesh->bounds;
    mat4 world;
    vec3 box[2];
    memcpy(world, item->world, sizeof world);
    glm_vec3_copy(bounds.min, box[0]);
    glm_vec3_copy(bounds.max, box[1]);
    glm_aabb_transform(box, world, box);
    glm_vec3_copy(box[0], bounds.min);
    glm_vec3_copy(box[1], bounds.max);
    glm_mat4_mulv3(world, bounds.centre, 1, bounds.centre);
    bounds.radius *= fmaxf(glm_vec3_norm(world[0]), fmaxf(glm_vec3_norm(world[1]), glm_vec3_norm(world[2])));
    return bounds;
}

static GArray *list_bounds(const GessoScene *scene)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(GessoBounds));
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        const GessoBounds one = gesso_item_get_bounds(item);
        if (item->layer == GESSO_LAYER_SUBJECT)
            g_array_append_val(list, one);
    }
    for (guint i = 0; i < scene->particles->len; i++) {
        GessoBounds one;
        if (gesso_particle_frame_measure(get_particles(scene, i)->frame, &one))
            g_array_append_val(list, one);
    }
    return list;
}

GessoBounds gesso_scene_get_bounds(const GessoScene *scene)
{
    if (scene->has_focus)
        return isnormal(scene->focus.radius) ? scene->focus : unit_bounds;
    return gesso_scene_measure(scene);
}

GessoBounds gesso_scene_measure(const GessoScene *scene)
{
    g_autoptr(GArray) list = list_bounds(scene);
    if (list->len == 0)
        return unit_bounds;

    GessoBounds *parts = &g_array_index(list, GessoBounds, 0);
    GessoBounds all = parts[0];
    for (guint i = 1; i < list->len; i++) {
        glm_vec3_minv(all.min, parts[i].min, all.min);
        glm_vec3_maxv(all.max, parts[i].max, all.max);
    }
    glm_vec3_center(all.min, all.max, all.centre);
    all.radius = 0;
    for (guint i = 0; i < list->len; i++)
        all.radius = fmaxf(all.radius, glm_vec3_distance(all.centre, parts[i].centre) + parts[i].radius);
    if (!isnormal(all.radius))
        all.radius = 1;
    return all;
}

GessoCameraAxes gesso_camera_get_axes(const GessoCamera *camera)
{
    const double x = (double)camera->eye[0] - camera->target[0];
    const double y = (double)camera->eye[1] - camera->target[1];
    const double z = (double)camera->eye[2] - camera->target[2];
    /* By angles, which are 0 where they are undefined: straight above the target, or on it. */
    const float turn = (float)atan2(x, z == 0 ? 0 : z);
    const float height = (float)atan2(y, hypot(x, z));
    return (GessoCameraAxes){
        .right = {cosf(turn), 0, -sinf(turn)},
        .up = {-sinf(height) * sinf(turn), cosf(height), -sinf(height) * cosf(turn)},
        .back = {cosf(height) * sinf(turn), sinf(height), cosf(height) * cosf(turn)},
    };
}

static GessoCamera look_at(const float target[3], float turn_degrees, float height_degrees, float distance)
{
    const float turn = glm_rad(turn_degrees);
    const float height = glm_rad(height_degrees);
    const float back[3] = {cosf(height) * sinf(turn), sinf(height), cosf(height) * cosf(turn)};
    GessoCamera camera = {.field_of_view = DEFAULT_FIELD_OF_VIEW};
    for (int axis = 0; axis < 3; axis++) {
        camera.target[axis] = target[axis];
        camera.eye[axis] = target[axis] + distance * back[axis];
    }
    return camera;
}

GessoCamera gesso_camera_framing(const GessoBounds *bounds)
{
    const float radius = isnormal(bounds->radius) ? bounds->radius : 1;
    const float distance = FRAMING_MARGIN * radius / sinf(glm_rad(DEFAULT_FIELD_OF_VIEW) / 2);
    return look_at(bounds->centre, DEFAULT_TURN, DEFAULT_HEIGHT, distance);
}

/* Effects seldom reach the corners of their box, so this fits the upright cylinder inside it to a square picture. */
static float find_distance_to_fit(const float half[3], float spread)
{
    const GessoCamera camera = look_at(unit_bounds.centre, DEFAULT_TURN, PARTICLES_HEIGHT, 1);
    GessoCameraAxes axes = gesso_camera_get_axes(&camera);
    float distance = 0;
    for (int i = 0; i < RIM_POINTS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / RIM_POINTS;
        for (int end = -1; end <= 1; end += 2) {
            vec3 point = {half[0] * cosf(angle), half[1] * (float)end, half[2] * sinf(angle)};
            const float aside = fmaxf(fabsf(glm_vec3_dot(point, axes.right)), fabsf(glm_vec3_dot(point, axes.up)));
            distance = fmaxf(distance, glm_vec3_dot(point, axes.back) + aside / spread);
        }
    }
    return ROUND_MARGIN * distance;
}

GessoCamera gesso_camera_framing_particles(const GessoBounds *bounds, bool flat)
{
    const float spread = tanf(glm_rad(DEFAULT_FIELD_OF_VIEW) / 2);
    float half[3];
    for (int axis = 0; axis < 3; axis++)
        half[axis] = bounds->max[axis] / 2 - bounds->min[axis] / 2;
    const float fitted = flat ? FLAT_MARGIN * fmaxf(half[0], half[1]) / spread : find_distance_to_fit(half, spread);
    const float distance = isnormal(fitted) ? fitted : 1 / spread;
    return look_at(bounds->centre, flat ? 0 : DEFAULT_TURN, flat ? 0 : PARTICLES_HEIGHT, distance);
}
