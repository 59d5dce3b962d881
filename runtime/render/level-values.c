#include "runtime/render/level-values.h"

#include "materials/features.h"
#include "runtime/render/lighting/cells.h"

#include <cglm/mat4.h>
#include <string.h>

#define PREFIX "gessoLevel"
#define SEAM 0.15     /* The last part of a cascade's reach, over which the next takes over. */
#define FAR_AWAY 1e15 /* Its square is still a float. */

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
    values->features = GESSO_FEATURE_PARTICLE_LIGHTS;
    if (outdoors->lamps->len + view->scene->particles->len > GESSO_FEW_LAMPS)
        values->features |= GESSO_FEATURE_MANY_LIGHTS;
    return values;
}

void gesso_level_values_free(GessoLevelValues *values)
{
    g_clear_pointer(&values->lamps, g_array_unref);
    g_free(values);
}

static void set_lamp(GessoLevelNumbers *numbers, size_t index, const GessoSeenLamp *seen)
{
    for (size_t i = 0; i < 4; i++) {
        numbers->places[4 * index + i] = seen->rows[0][i];
        numbers->colours[4 * index + i] = seen->rows[1][i];
        numbers->cones[4 * index + i] = seen->rows[2][i];
    }
}

size_t gesso_level_values_choose_lamps(const GessoLevelValues *values, const GessoBounds *bounds,
                                       GessoLevelNumbers *numbers)
{
    size_t count = 0;
    for (guint i = 0; i < values->lamps->len && count < GESSO_MOST_LAMPS; i++) {
        const GessoSeenLamp *seen = &g_array_index(values->lamps, GessoSeenLamp, i);
        if (gesso_bounds_measure_gap(bounds, seen->lamp.position) < seen->lamp.range)
            set_lamp(numbers, count++, seen);
    }
    return count;
}
