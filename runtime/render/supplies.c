/* The values that a view gives to effects. */
#include "materials/fillings.h"
#include "materials/name-words.h"
#include "materials/supply-names.h"
#include "runtime/render/ambient.h"
#include "runtime/render/bones.h"
#include "runtime/render/view.h"

#include <cglm/mat4.h>
#include <string.h>

#define FRAMES_A_SECOND 60
/* These are in radii of the subject. */
#define LIGHT_DISTANCE 4.0f
#define NEAREST_LIGHT 2.4f
#define LIGHT_REACH 2.2f /* To each side of the subject's centre. */
#define LIGHT_NEAR 1.0f
#define LIGHT_FAR 12.0f

static const float ambient[3] = {0.2f, 0.21f, 0.24f};

typedef struct {
    float at[4];
} Vector;

static Vector extend(const float xyz[3], float scale, float w)
{
    return (Vector){{scale * xyz[0], scale * xyz[1], scale * xyz[2], w}};
}

static Vector repeat(float value)
{
    return (Vector){{value, value, value, value}};
}

/* ---- Lights */

static GessoLight get_light(const GessoView *view, GessoLightRole role)
{
    static const struct {
        float turn, height; /* Degrees round from the key light, and above the horizon. */
        float tint[3];
    } rig[] = {
        [GESSO_LIGHT_FILL] = {110, 5, {0.22f, 0.25f, 0.3f}},
        [GESSO_LIGHT_BACK] = {215, 35, {0.4f, 0.37f, 0.33f}},
        [GESSO_LIGHT_DARK] = {0, 60, {0, 0, 0}},
    };
    const GessoLight *key = &view->scene->light;
    if (role == GESSO_LIGHT_KEY)
        return *key;
    const float turn = atan2f(key->to_light[0], key->to_light[2]) + glm_rad(rig[role].turn);
    const float height = glm_rad(rig[role].height);
    GessoLight light = {.to_light = {cosf(height) * sinf(turn), sinf(height), cosf(height) * cosf(turn)}};
    for (int i = 0; i < 3; i++)
        light.colour[i] = key->colour[i] * rig[role].tint[i];
    return light;
}

static Vector get_light_position(const GessoView *view, GessoLightRole role, float distance)
{
    const GessoLight light = get_light(view, role);
    Vector position = extend(light.to_light, distance * view->bounds.radius, 1);
    for (int axis = 0; axis < 3; axis++)
        position.at[axis] += view->bounds.centre[axis];
    return position;
}

/* An author who placed a light also chose how bright it is there, so it stays about as far away. */
static float choose_distance(const GessoVariable *leaf)
{
    if (!leaf->is_parameter || !leaf->has_default || !leaf->defaults || leaf->property.count < 3)
        return LIGHT_DISTANCE;
    const GessoWords words = gesso_words_of(leaf->property.name);
    if (gesso_words_match(&words, "spot")) /* It is where its matrices look from. */
        return LIGHT_DISTANCE;
    const double written = hypot(hypot(leaf->defaults[0], leaf->defaults[1]), leaf->defaults[2]);
    return written > 0 ? (float)CLAMP(written, NEAREST_LIGHT, LIGHT_DISTANCE) : LIGHT_DISTANCE;
}

static GessoView look_from_light(const GessoView *view, GessoLightRole role)
{
    GessoView seen = *view;
    GessoCamera camera = {0};
    const Vector position = get_light_position(view, role, LIGHT_DISTANCE);
    memcpy(camera.eye, position.at, sizeof camera.eye);
    memcpy(camera.target, view->bounds.centre, sizeof camera.target);
    memcpy(seen.eye, camera.eye, sizeof seen.eye);
    seen.axes = gesso_camera_get_axes(&camera);
    seen.spread[0] = seen.spread[1] = LIGHT_REACH / LIGHT_DISTANCE;
    seen.half_size[0] = seen.half_size[1] = 0;
    seen.is_mirrored = false;
    gesso_view_matrix_set(seen.view, seen.eye, &seen.axes);
    memset(seen.projection, 0, sizeof seen.projection);
    seen.projection[0] = seen.projection[5] = 1 / seen.spread[0];
    seen.projection[10] = LIGHT_FAR / (LIGHT_NEAR - LIGHT_FAR);
    seen.projection[11] = -1;
    seen.projection[14] = LIGHT_NEAR * view->bounds.radius * seen.projection[10];
    return seen;
}

GessoView gesso_view_from_light(const GessoView *view)
{
    return look_from_light(view, GESSO_LIGHT_KEY);
}

/* ---- Matrices. As in view.c, products are written right to left. */

enum { WORLD = 1, VIEW = 2, PROJECTION = 4, TEXTURE = 8 };

static void multiply_factors(const GessoView *view, const float world[16], GessoSupply supply, mat4 product)
{
    static const int kinds[] = {
        [GESSO_SUPPLY_WORLD] = WORLD,
        [GESSO_SUPPLY_VIEW] = VIEW,
        [GESSO_SUPPLY_PROJECTION] = PROJECTION,
        [GESSO_SUPPLY_WORLD_VIEW] = WORLD | VIEW,
        [GESSO_SUPPLY_VIEW_PROJECTION] = VIEW | PROJECTION,
        [GESSO_SUPPLY_WORLD_VIEW_PROJECTION] = WORLD | VIEW | PROJECTION,
        [GESSO_SUPPLY_BONES] = 0, /* The bind pose. */
    };
    static const float to_texture[16] = {0.5f, 0, 0, 0, 0, -0.5f, 0, 0, 0, 0, 1, 0, 0.5f, 0.5f, 0, 1};
    const float *factors[] = {world, view->view, view->projection, to_texture};
    const int wanted = kinds[supply.kind] | (supply.to_texture ? TEXTURE : 0);
    glm_mat4_identity(product);
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        if (!(wanted & 1 << i))
            continue;
        mat4 factor;
        memcpy(factor, factors[i], sizeof factor);
        glm_mat4_mul(factor, product, product);
    }
}

static void get_matrix(const GessoView *view, const float world[16], GessoSupply supply, mat4 product)
{
    if (supply.from_light) {
        const GessoView seen = look_from_light(view, supply.light);
        multiply_factors(&seen, world, supply, product);
        if (supply.space == GESSO_SPACE_VIEW) {
            mat4 to_world;
            multiply_factors(view, world, (GessoSupply){.kind = GESSO_SUPPLY_VIEW}, to_world);
            glm_mat4_inv(to_world, to_world);
            glm_mat4_mul(product, to_world, product);
        }
    } else {
        multiply_factors(view, world, supply, product);
    }
    if (supply.inverse)
        glm_mat4_inv(product, product);
    if (supply.transpose)
        glm_mat4_transpose(product);
}

/* ---- Vectors and scalars */

/* Every place with its radius, and then every colour. */
static Vector get_particle_light(const GessoView *view, int element)
{
    const GessoParticleLight *light = &view->lights[element % GESSO_MAX_PARTICLE_LIGHTS];
    return element < GESSO_MAX_PARTICLE_LIGHTS ? extend(light->position, 1, light->radius)
                                               : extend(light->colour, 1, 0);
}

static Vector get_irradiance(const GessoView *view, int element)
{
    Vector term = extend(view->environment->irradiance[element], 1, 0);
    if (view->scene->outdoors)
        gesso_level_get_irradiance(view->scene, element, term.at);
    return term;
}

static int count_elements(GessoSupplyKind kind)
{
    if (kind == GESSO_SUPPLY_PARTICLE_LIGHTS)
        return 2 * GESSO_MAX_PARTICLE_LIGHTS;
    return kind == GESSO_SUPPLY_ENVIRONMENT_IRRADIANCE ? 9 : 1;
}

/* How far from the eye a depth is. */
static float get_distance(const GessoView *view, float depth)
{
    const float *projection = view->projection;
    return (projection[14] - depth * projection[15]) / (projection[10] - depth * projection[11]);
}

static Vector get_of_picture(const GessoView *view, GessoSupplyKind kind)
{
    const float width = (float)view->width;
    const float height = (float)view->height;
    switch (kind) {
    case GESSO_SUPPLY_TIME:
        return repeat((float)view->scene->time);
    case GESSO_SUPPLY_ELAPSED_TIME:
        return repeat(1.0f / FRAMES_A_SECOND);
    case GESSO_SUPPLY_FRAME_NUMBER:
        return repeat((float)round(view->scene->time * FRAMES_A_SECOND));
    case GESSO_SUPPLY_VIEWPORT_SIZE:
        return (Vector){{width, height, 1 / width, 1 / height}};
    case GESSO_SUPPLY_VIEWPORT_WIDTH:
        return repeat(width);
    case GESSO_SUPPLY_VIEWPORT_HEIGHT:
        return repeat(height);
    case GESSO_SUPPLY_TEXEL_SIZE:
        return (Vector){{1 / width, 1 / height, width, height}};
    case GESSO_SUPPLY_TEXEL_WIDTH:
        return repeat(1 / width);
    case GESSO_SUPPLY_TEXEL_HEIGHT:
        return repeat(1 / height);
    case GESSO_SUPPLY_ASPECT_RATIO:
        return repeat(width / height);
    case GESSO_SUPPLY_NEAR_PLANE:
        return repeat(get_distance(view, 0));
    case GESSO_SUPPLY_FAR_PLANE:
        return repeat(get_distance(view, 1));
    default:
        return repeat(0);
    }
}

static Vector get_of_scene(const GessoView *view, GessoSupplyKind kind, int element)
{
    const GessoBounds *bounds = &view->bounds;
    const GessoShadeParts parts = view->scene->shade_parts;
    switch (kind) {
    case GESSO_SUPPLY_BOUNDS_CENTRE:
        return extend(bounds->centre, 1, 1);
    case GESSO_SUPPLY_BOUNDS_MIN:
        return extend(bounds->min, 1, 1);
    case GESSO_SUPPLY_BOUNDS_MAX:
        return extend(bounds->max, 1, 1);
    case GESSO_SUPPLY_BOUNDS_SIZE:
        return (Vector){
            {bounds->max[0] - bounds->min[0], bounds->max[1] - bounds->min[1], bounds->max[2] - bounds->min[2], 0}};
    case GESSO_SUPPLY_BOUNDS_RADIUS:
        return repeat(bounds->radius);
    case GESSO_SUPPLY_AMBIENT_COLOUR:
        return extend(ambient, 1, 1);
    case GESSO_SUPPLY_ENVIRONMENT_MIPS:
        return repeat(view->environment ? (float)view->environment->reflections->mips : 0);
    case GESSO_SUPPLY_ENVIRONMENT_IRRADIANCE:
        return view->environment ? get_irradiance(view, element) : repeat(0);
    case GESSO_SUPPLY_PARTICLE_LIGHTS:
        return get_particle_light(view, element);
    case GESSO_SUPPLY_SHADE_PARTS:
        return (Vector){{parts != GESSO_SHADE_SPECULAR, parts != GESSO_SHADE_DIFFUSE, 0, 0}};
    default:
        return get_of_picture(view, kind);
    }
}

static Vector get_in_world(const GessoView *view, const GessoVariable *leaf, GessoSupply supply, int element)
{
    const GessoLight light = get_light(view, supply.light);
    switch (supply.kind) {
    case GESSO_SUPPLY_CAMERA_POSITION:
        return extend(view->eye, 1, 1);
    case GESSO_SUPPLY_CAMERA_DIRECTION:
        return extend(view->axes.back, -1, 0);
    case GESSO_SUPPLY_CAMERA_UP:
        return extend(view->axes.up, 1, 0);
    case GESSO_SUPPLY_CAMERA_RIGHT:
        return extend(view->axes.right, 1, 0);
    case GESSO_SUPPLY_LIGHT_DIRECTION:
        return extend(light.to_light, -1, 0);
    case GESSO_SUPPLY_TO_LIGHT:
        return extend(light.to_light, 1, 0);
    case GESSO_SUPPLY_LIGHT_POSITION:
        return get_light_position(view, supply.light, choose_distance(leaf));
    case GESSO_SUPPLY_LIGHT_COLOUR:
        return extend(light.colour, 1, 1);
    default:
        return get_of_scene(view, supply.kind, element);
    }
}

static Vector get_vector(const GessoView *view, const float world[16], const GessoVariable *leaf, GessoSupply supply,
                         int element)
{
    const Vector in_world = get_in_world(view, leaf, supply, element);
    if (supply.space == GESSO_SPACE_WORLD)
        return in_world;
    const GessoSupply to_object = {.kind = GESSO_SUPPLY_WORLD, .inverse = true};
    const GessoSupply to_view = {.kind = GESSO_SUPPLY_VIEW};
    mat4 matrix;
    get_matrix(view, world, supply.space == GESSO_SPACE_OBJECT ? to_object : to_view, matrix);
    vec4 moved;
    memcpy(moved, in_world.at, sizeof moved);
    glm_mat4_mulv(matrix, moved, moved);
    if (in_world.at[3] == 0)
        glm_vec3_normalize(moved);
    return extend(moved, 1, in_world.at[3]);
}

/* These come from elsewhere. */
static bool is_unknown_to_view(GessoSupplyKind kind)
{
    return kind == GESSO_SUPPLY_NOTHING || kind == GESSO_SUPPLY_PARTICLE_BATCH || kind == GESSO_SUPPLY_LEVEL ||
           kind == GESSO_SUPPLY_MOUSE_POSITION || kind == GESSO_SUPPLY_LEFT_MOUSE_DOWN ||
           kind == GESSO_SUPPLY_RESET_PULSE || kind == GESSO_SUPPLY_FRAME;
}

void gesso_view_supply(const GessoView *view, const float world[16], const GessoVariable *leaf, GessoSupply supply,
                       double *numbers)
{
    if (is_unknown_to_view(supply.kind))
        return;
    const int count = gesso_property_get_count(&leaf->property);
    const int rows = leaf->rows == 1 && supply.kind == GESSO_SUPPLY_BONES ? GESSO_BONE_ROWS : CLAMP(leaf->rows, 1, 4);
    const int columns = CLAMP(leaf->columns, 1, 4);
    if (gesso_supply_is_matrix(supply.kind)) {
        mat4 matrix;
        get_matrix(view, world, supply, matrix);
        for (int i = 0; i < count; i++)
            numbers[i] = matrix[i / columns % rows][i % columns];
        return;
    }
    for (int element = 0; element < count_elements(supply.kind); element++) {
        const Vector vector = get_vector(view, world, leaf, supply, element);
        for (int i = 0; i < columns && element * columns + i < count; i++)
            numbers[element * columns + i] = vector.at[i];
    }
}

double *gesso_view_new_numbers(const GessoView *view, const GessoDrawItem *item, size_t variable)
{
    const GessoVariable *whole = &item->material->effect->variables[variable];
    const double *held = item->material->bindings[variable].numbers;
    const size_t size = sizeof(double) * gesso_property_get_count(&whole->property);
    double *numbers = held ? g_memdup2(held, size) : g_malloc0(size);
    for (size_t i = 0; i < gesso_variable_count_leaves(whole); i++) {
        const GessoVariable *leaf = gesso_variable_get_leaf(whole, i);
        const GessoSupply supply = gesso_material_get_filling(item->material, variable, i).supply;
        gesso_view_supply(view, item->world, leaf, supply, numbers + leaf->first);
        if (supply.kind == GESSO_SUPPLY_BONES && item->bones)
            gesso_bones_supply(item->bones, leaf, supply, numbers + leaf->first);
    }
    return numbers;
}
