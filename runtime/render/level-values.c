#include "runtime/render/level-values.h"

#include "materials/features.h"
#include "resources/formats/vector.h"

#include <cglm/mat4.h>
#include <string.h>

#define PREFIX "gessoLevel"
#define SEAM 0.15      /* The last part of a cascade's reach, over which the next takes over. */
#define FAR_AWAY 1e15  /* Its square is still a float. */
#define SOFT_CONE 0.7f /* A spot is at full strength within this part of its angle. */

#define ROW(name, member)                                                                                              \
    {                                                                                                                  \
        name, offsetof(GessoLevelNumbers, member), G_SIZEOF_MEMBER(GessoLevelNumbers, member) / sizeof(double)         \
    }

static const struct {
    const char *name;
    size_t offset, count;
} names[] = {
    ROW("Unproject", unproject), ROW("Zenith", zenith),   ROW("Horizon", horizon), ROW("Ground", ground),
    ROW("IsFlat", is_flat),      ROW("ToSun", to_sun),    ROW("Reaches", reaches), ROW("Scales", scales),
    ROW("Lefts", lefts),         ROW("Tops", tops),       ROW("Texel", texel),     ROW("Fade", fade),
    ROW("Places", places),       ROW("Colours", colours), ROW("Cones", cones),
};

const double *gesso_level_numbers_find(const GessoLevelNumbers *numbers, const GessoVariable *variable)
{
    const char *name = variable->property.name;
    for (size_t i = 0; g_str_has_prefix(name, PREFIX) && i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(name + strlen(PREFIX), names[i].name) &&
            (size_t)gesso_property_get_count(&variable->property) == names[i].count)
            return G_STRUCT_MEMBER_P(numbers, names[i].offset);
    return NULL;
}

/* To places from the eye, which keep their precision far from the origin. */
static void set_unproject(GessoLevelNumbers *numbers, const GessoView *view)
{
    mat4 turn;
    mat4 matrix;
    memcpy(turn, view->view, sizeof turn);
    memcpy(matrix, view->projection, sizeof matrix);
    glm_vec3_zero(turn[3]);
    glm_mat4_transpose(turn);
    glm_mat4_inv(matrix, matrix);
    glm_mat4_mul(turn, matrix, matrix);
    for (int i = 0; i < 16; i++)
        numbers->unproject[i] = matrix[i / 4][i % 4];
}

/* To the widths and heights of the texture that a place would be at with a texel to a metre, and to its depth. */
static void set_to_sun(GessoLevelNumbers *numbers, const GessoCascade *cascade, const GessoTarget *maps)
{
    for (size_t row = 0; row < 3; row++) {
        numbers->to_sun[3 * row] = (double)cascade->axes.right[row] / maps->stored_width;
        numbers->to_sun[3 * row + 1] = (double)-cascade->axes.up[row] / maps->stored_height;
        numbers->to_sun[3 * row + 2] = -cascade->axes.back[row] / cascade->depth;
    }
    numbers->to_sun[11] = cascade->top / cascade->depth;
}

static void set_shadows(GessoLevelNumbers *numbers, const GessoShadows *shadows, const GessoTarget *maps, float share)
{
    const GessoCascades *cascades = &shadows->cascades;
    set_to_sun(numbers, &cascades->each[0], maps);
    for (int i = 0; i < GESSO_MOST_CASCADES; i++) {
        const int at = MIN(i, cascades->count - 1);
        const GessoCascade *cascade = &cascades->each[at];
        const double texels = GESSO_CASCADE_SIDE / (2.0 * cascade->half);
        numbers->reaches[i] = fmin(cascades->reach[at] * (1 - SEAM * share), FAR_AWAY);
        numbers->scales[i] = texels;
        numbers->lefts[i] = (shadows->areas[at].x + (cascade->half - cascade->centre[0]) * texels) / maps->stored_width;
        numbers->tops[i] = (shadows->areas[at].y + (cascade->half + cascade->centre[1]) * texels) / maps->stored_height;
    }
    numbers->texel[0] = 0.5 / maps->stored_width;
    numbers->texel[1] = 0.5 / maps->stored_height;
    numbers->texel[2] = 1.0 / cascades->each[0].depth;
    numbers->fade = 1 / fmin(cascades->reach[cascades->count - 1], FAR_AWAY);
}

/* One lamp for all the lights of a system: they lie close together, and an item has room for few. */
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
    return glms_vec3_distance(gesso_vec3_load(lamp->position), viewer) - lamp->range;
}

static int compare_lamps(const void *first, const void *second, void *view)
{
    const float a = measure_distance(first, view);
    const float b = measure_distance(second, view);
    return (a > b) - (a < b);
}

static void add_if_in_view(GArray *lamps, GessoLamp lamp, const GessoView *view)
{
    if (lamp.range > 0 && !gesso_view_misses(view, lamp.position, lamp.range))
        g_array_append_val(lamps, lamp);
}

static GArray *list_lamps(const GessoView *view)
{
    const GessoScene *scene = view->scene;
    GArray *lamps = g_array_new(FALSE, FALSE, sizeof(GessoLamp));
    for (guint i = 0; i < scene->outdoors->lamps->len; i++)
        add_if_in_view(lamps, g_array_index(scene->outdoors->lamps, GessoLamp, i), view);
    for (guint i = 0; i < scene->particles->len; i++) {
        const GessoParticleFrame *frame = g_array_index(scene->particles, GessoSceneParticles, i).frame;
        if (frame->light_count > 0)
            add_if_in_view(lamps, merge_lights(frame), view);
    }
    g_array_sort_with_data(lamps, compare_lamps, (void *)view);
    return lamps;
}

GessoLevelValues *gesso_level_values_new(const GessoView *view, const GessoShadows *shadows, const GessoTarget *maps,
                                         float share)
{
    const GessoOutdoors *outdoors = view->scene->outdoors;
    GessoLevelValues *values = g_new0(GessoLevelValues, 1);
    GessoLevelNumbers *numbers = &values->numbers;
    set_unproject(numbers, view);
    numbers->is_flat = view->scene->camera.is_orthographic;
    for (int channel = 0; channel < 3; channel++) {
        numbers->zenith[channel] = outdoors->zenith[channel];
        numbers->horizon[channel] = outdoors->horizon[channel];
        numbers->ground[channel] = outdoors->ground[channel];
    }
    if (shadows->cascades.count > 0) {
        set_shadows(numbers, shadows, maps, share);
        values->shadow_map = maps;
    }
    values->lamps = list_lamps(view);
    values->features = GESSO_FEATURE_PARTICLE_LIGHTS;
    if (outdoors->lamps->len + view->scene->particles->len > GESSO_FEW_LAMPS)
        values->features |= GESSO_FEATURE_MANY_LIGHTS;
    return values;
}

void gesso_level_values_free(GessoLevelValues *values)
{
    g_array_unref(values->lamps);
    g_free(values);
}

/* The cone is a ramp in the cosine, which for a point light is 1 everywhere. */
static void set_lamp(GessoLevelNumbers *numbers, size_t index, const GessoLamp *lamp)
{
    const float edge = cosf(glm_rad(lamp->angle) / 2);
    const float slope = lamp->angle > 0 ? 1 / fmaxf(cosf(SOFT_CONE * glm_rad(lamp->angle) / 2) - edge, 1e-6f) : 0;
    for (size_t axis = 0; axis < 3; axis++) {
        numbers->places[4 * index + axis] = lamp->position[axis];
        numbers->colours[4 * index + axis] = lamp->colour[axis];
        numbers->cones[4 * index + axis] = -slope * lamp->direction[axis];
    }
    numbers->places[4 * index + 3] = 1 / (lamp->range * lamp->range);
    numbers->cones[4 * index + 3] = lamp->angle > 0 ? -slope * edge : 1;
}

uint32_t gesso_level_values_choose_lamps(const GessoLevelValues *values, const GessoBounds *bounds,
                                         GessoLevelNumbers *numbers)
{
    size_t count = 0;
    for (guint i = 0; i < values->lamps->len && count < GESSO_MOST_LAMPS; i++) {
        const GessoLamp *lamp = &g_array_index(values->lamps, GessoLamp, i);
        if (gesso_bounds_measure_gap(bounds, lamp->position) < lamp->range)
            set_lamp(numbers, count++, lamp);
    }
    return count > 0 ? values->features : 0;
}
