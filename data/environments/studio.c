/* A photographer's studio. */
#include "data/environments/surroundings.h"

/* A glowing panel that faces the middle of the room from 1 m away. */
typedef struct {
    float turn, rise; /* As gesso_direction takes them. */
    float half_width, half_height;
    float corner; /* Radius. */
    int panes;    /* Side by side. */
    vec3s light;
} Lamp;

static const Lamp lamps[] = {
    {-21, 37, 0.38f, 0.24f, 0.02f, 3, {{4.4f, 4.2f, 3.9f}}},   /* Key, behind the default light. */
    {104, 12, 0.13f, 0.55f, 0.04f, 1, {{2.2f, 2.6f, 3.3f}}},   /* Fill. */
    {168, 24, 0.1f, 0.55f, 0.04f, 1, {{5.0f, 5.8f, 7.0f}}},    /* Cool rim. */
    {-98, 8, 0.08f, 0.55f, 0.04f, 1, {{4.6f, 3.5f, 2.5f}}},    /* Warm rim. */
    {130, 68, 0.26f, 0.26f, 0.26f, 1, {{2.0f, 2.0f, 2.0f}}},   /* Overhead. */
    {52, 16, 0.06f, 0.2f, 0.03f, 1, {{1.6f, 1.55f, 1.5f}}},    /* Beside the camera. */
    {-25, -32, 0.6f, 0.15f, 0.05f, 1, {{0.5f, 0.45f, 0.38f}}}, /* Cards on the floor. */
    {115, -42, 0.4f, 0.12f, 0.05f, 1, {{0.4f, 0.45f, 0.52f}}},
};

static vec3s paint_lamp(const Lamp *lamp, const GessoAxes *axes, vec3s direction)
{
    const float blur = 0.008f;
    const float depth = glms_vec3_dot(direction, axes->z);
    if (depth < 0.2f)
        return glms_vec3_zero();
    const float x = glms_vec3_dot(direction, axes->x) / depth;
    const float y = glms_vec3_dot(direction, axes->y) / depth;
    const float pane = 2 * lamp->half_width / lamp->panes;
    const float from_left = x + lamp->half_width;
    const float in_pane = from_left - (glm_clamp(floorf(from_left / pane), 0, lamp->panes - 1) + 0.5f) * pane;
    const float outside = hypotf(fmaxf(fabsf(in_pane) - pane / 2 + 0.012f + lamp->corner, 0),
                                 fmaxf(fabsf(y) - lamp->half_height + lamp->corner, 0)) -
                          lamp->corner;
    const float off_centre = glm_pow2(x / lamp->half_width) + glm_pow2(y / lamp->half_height);
    const float cloth = (1 - glm_smoothstep(-blur, blur, outside)) * (0.55f + 0.45f * expf(-off_centre));
    const float spill = 0.04f * expf(-6 * fmaxf(outside, 0)) * glm_smoothstep(0.2f, 0.5f, depth);
    return glms_vec3_scale(lamp->light, cloth + spill);
}

/* Dark walls over a floor that pales with distance, so that a mirror shows a horizon. */
static vec3s paint_room(vec3s direction)
{
    const float lit_side = 1 + 0.6f * glms_vec3_dot(direction, gesso_direction(lamps[0].turn, 0));
    /* A pool of light on the back wall, which is what level surfaces mirror in the default view. */
    const float pool = 0.55f * expf(16 * (glms_vec3_dot(direction, gesso_direction(-142, 24)) - 1));
    const float wall = 0.035f + 0.1f * glm_smoothstep(0, 0.9f, direction.y) + pool;
    const float ground = 0.07f + 0.24f * expf(5 * fminf(direction.y, 0));
    const vec3s colour =
        glms_vec3_lerp(glms_vec3_scale(gesso_vec3(1.05f, 1, 0.93f), ground),
                       glms_vec3_scale(gesso_vec3(0.92f, 1, 1.14f), wall), glm_smoothstep(-0.04f, 0.02f, direction.y));
    return glms_vec3_scale(colour, lit_side);
}

vec3s gesso_studio_paint(vec3s direction)
{
    static GessoAxes axes[G_N_ELEMENTS(lamps)];
    static bool has_axes;
    for (size_t i = 0; !has_axes && i < G_N_ELEMENTS(lamps); i++)
        axes[i] = gesso_axes_facing(gesso_direction(lamps[i].turn, lamps[i].rise));
    has_axes = true;
    vec3s light = paint_room(direction);
    for (size_t i = 0; i < G_N_ELEMENTS(lamps); i++)
        light = glms_vec3_add(light, paint_lamp(&lamps[i], &axes[i], direction));
    return light;
}
