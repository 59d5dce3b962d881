#include "runtime/render/scene.h"

#include <cglm/box.h>
#include <cglm/mat4.h>
#include <string.h>

#define DEFAULT_FIELD_OF_VIEW 32.0f
#define DEFAULT_TURN 30.0f   /* Degrees from +Z towards +X. */
#define DEFAULT_HEIGHT 20.0f /* Degrees above the horizon. */
#define FRAMING_MARGIN 1.22f /* Leaves room for outlines, displacement and the light's handle. */

static const GessoBounds unit_bounds = {.min = {-1, -1, -1}, .max = {1, 1, 1}, .radius = 1};

const GessoLight gesso_default_light = {.to_light = {-2.0f / 7, 3.0f / 5, 0.74724f}, .colour = {1, 1, 1}};

static void clear_item(gpointer data)
{
    GessoDrawItem *item = data;
    gesso_mesh_unref(item->mesh);
    gesso_material_unref(item->material);
}

GessoScene *gesso_scene_new(void)
{
    GessoScene *scene = g_atomic_rc_box_new0(GessoScene);
    scene->items = g_array_new(FALSE, FALSE, sizeof(GessoDrawItem));
    g_array_set_clear_func(scene->items, clear_item);
    scene->camera = gesso_camera_framing(&unit_bounds);
    scene->light = gesso_default_light;
    return scene;
}

static void add_item(GessoScene *scene, const GessoDrawItem *item)
{
    gesso_mesh_ref(item->mesh);
    gesso_material_ref(item->material);
    g_array_append_vals(scene->items, item, 1);
}

GessoScene *gesso_scene_copy(const GessoScene *scene)
{
    GessoScene *copy = gesso_scene_new();
    GArray *items = copy->items;
    *copy = *scene;
    copy->items = items;
    for (guint i = 0; i < scene->items->len; i++)
        add_item(copy, &g_array_index(scene->items, GessoDrawItem, i));
    if (copy->environment)
        gesso_environment_ref(copy->environment);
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
    g_clear_pointer(&scene->environment, gesso_environment_unref);
}

void gesso_scene_unref(GessoScene *scene)
{
    g_atomic_rc_box_release_full(scene, clear_scene);
}

void gesso_scene_add(GessoScene *scene, GessoMesh *mesh, GessoMaterial *material)
{
    const GessoDrawItem item = {.mesh = mesh, .material = material, .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    add_item(scene, &item);
}

bool gesso_scene_is_linear(const GessoScene *scene)
{
    for (guint i = 0; i < scene->items->len; i++)
        if (g_array_index(scene->items, GessoDrawItem, i).material->effect->linear)
            return true;
    return false;
}

uint64_t gesso_scene_identify_subject(const GessoScene *scene)
{
    uint64_t hash = 1;
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        const uint64_t parts[] = {item->mesh->serial, item->material->effect->serial, item->material->technique};
        for (size_t j = 0; j < G_N_ELEMENTS(parts); j++)
            hash = hash * 1000003 + parts[j];
    }
    return hash;
}

static GessoBounds place_bounds(const GessoDrawItem *item)
{
    GessoBounds bounds = item->mesh->bounds;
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

GessoBounds gesso_scene_get_bounds(const GessoScene *scene)
{
    if (scene->items->len == 0)
        return unit_bounds;

    GessoBounds all = place_bounds(&g_array_index(scene->items, GessoDrawItem, 0));
    for (guint i = 1; i < scene->items->len; i++) {
        GessoBounds one = place_bounds(&g_array_index(scene->items, GessoDrawItem, i));
        glm_vec3_minv(all.min, one.min, all.min);
        glm_vec3_maxv(all.max, one.max, all.max);
    }
    glm_vec3_center(all.min, all.max, all.centre);
    all.radius = 0;
    for (guint i = 0; i < scene->items->len; i++) {
        GessoBounds one = place_bounds(&g_array_index(scene->items, GessoDrawItem, i));
        all.radius = fmaxf(all.radius, glm_vec3_distance(all.centre, one.centre) + one.radius);
    }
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

GessoCamera gesso_camera_framing(const GessoBounds *bounds)
{
    const float turn = glm_rad(DEFAULT_TURN);
    const float height = glm_rad(DEFAULT_HEIGHT);
    const float back[3] = {cosf(height) * sinf(turn), sinf(height), cosf(height) * cosf(turn)};
    const float radius = isnormal(bounds->radius) ? bounds->radius : 1;
    const float distance = FRAMING_MARGIN * radius / sinf(glm_rad(DEFAULT_FIELD_OF_VIEW) / 2);

    GessoCamera camera = {.field_of_view = DEFAULT_FIELD_OF_VIEW};
    for (int axis = 0; axis < 3; axis++) {
        camera.target[axis] = bounds->centre[axis];
        camera.eye[axis] = bounds->centre[axis] + distance * back[axis];
    }
    return camera;
}
