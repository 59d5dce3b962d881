/* Flipbooks of smoke and fire. A puff is a ball with billows on it, seen through from the front and lit from above. */
#include "data/textures/particles/sprite.h"

enum { SIDE = 64, DEPTH_STEPS = 28 };

/* From 1 at a scattered point of a grid that repeats, to about 0 midway to the next. */
static float find_bump(vec3s place, int cells)
{
    const vec3s scaled = glms_vec3_scale(place, (float)cells);
    float nearest = 1;
    for (int i = 0; i < 27; i++) {
        const int cell[] = {(int)scaled.x + i % 3 - 1, (int)scaled.y + i / 3 % 3 - 1, (int)scaled.z + i / 9 - 1};
        const int layer = (cell[2] + cells) % cells;
        vec3s point;
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = cell[axis] + cell_random(cell[0], cell[1], cells, cells, 3 * layer + axis);
        nearest = fminf(nearest, glms_vec3_distance2(point, scaled));
    }
    return 1 - nearest * 1.4f;
}

static const float *get_bumps(void)
{
    static float bumps[SIDE * SIDE * SIDE];
    static bool made;
    for (int i = 0; !made && i < SIDE * SIDE * SIDE; i++) {
        const int index[] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        bumps[i] = find_bump(glms_vec3_divs(gesso_vec3(index[0], index[1], index[2]), SIDE), 6);
    }
    made = true;
    return bumps;
}

/* About -0.5 to 0.5, with one bump for each unit of length. */
static float read_bumps(vec3s place, float frequency)
{
    const float *bumps = get_bumps();
    int whole[3];
    float part[3];
    for (int axis = 0; axis < 3; axis++) {
        const float texel = (place.raw[axis] * frequency / 6 + 16) * SIDE;
        whole[axis] = (int)texel;
        part[axis] = texel - whole[axis];
    }
    float sum = -0.55f;
    for (int corner = 0; corner < 8; corner++) {
        int index = 0;
        float weight = 1;
        for (int axis = 2; axis >= 0; axis--) {
            index = index * SIDE + (whole[axis] + (corner >> axis & 1)) % SIDE;
            weight *= corner >> axis & 1 ? part[axis] : 1 - part[axis];
        }
        sum += weight * bumps[index];
    }
    return sum;
}

/* How far inside the puff a place is. The billows roll outwards and up as it ages. */
static float find_depth(vec3s place, float age)
{
    const float ball = 0.56f + 0.05f * age - glms_vec3_norm(place);
    if (ball < -0.38f)
        return ball;
    const vec3s rolled =
        glms_vec3_sub(glms_vec3_scale(place, 1.15f - 0.3f * age), gesso_vec3(0, 0.3f * age, 0.15f * age));
    const float billows =
        0.27f * read_bumps(rolled, 2.3f) + 0.13f * read_bumps(rolled, 5.1f) + 0.06f * read_bumps(rolled, 11.3f);
    return ball + billows * (1 + 0.4f * age);
}

typedef struct {
    float light;  /* That it reflects, from 0 to 1. */
    float hollow; /* How deep among the billows the eye sees, from 0 to 1. */
    float opacity;
} Puff;

static Puff look_through_puff(vec2s point, float age, float density, float softness)
{
    const vec3s to_light = gesso_vec3(-0.35f, 0.8f, 0.5f);
    const float step = 1.6f / DEPTH_STEPS;
    Puff puff = {0};
    for (int i = 0; i < DEPTH_STEPS && puff.opacity < 0.995f; i++) {
        const vec3s place = gesso_vec3(point.x, point.y, 0.85f - step * i);
        const float depth = find_depth(place, age);
        const float thickness = glm_smoothstep(-softness, softness, depth);
        if (thickness <= 0)
            continue;
        const float seen = (1 - puff.opacity) * (1 - expf(-thickness * density * step));
        const float slope = (depth - find_depth(gesso_vec3_add_scaled(place, to_light, 0.09f), age)) / 0.09f;
        puff.light += seen * glm_clamp_zo(0.45f + 0.42f * slope);
        puff.hollow += seen * glm_clamp_zo((0.72f - glms_vec3_norm(place)) / 0.3f);
        puff.opacity += seen;
    }
    puff.light = (puff.light + 0.0005f) / (puff.opacity + 0.001f);
    puff.hollow /= puff.opacity + 0.001f;
    puff.opacity *= 1 - glm_smoothstep(0.8f, 0.98f, glms_vec2_norm(point));
    return puff;
}

static float find_age(int cell)
{
    return (float)cell / (FLIPBOOK_CELLS - 1);
}

Dab paint_smoke(vec2s point, int cell)
{
    const float age = find_age(cell);
    const Puff puff = look_through_puff(point, age, glm_lerp(7, 1.6f, sqrtf(age)), 0.07f + 0.1f * age);
    const float grey = 0.14f + 0.95f * powf(puff.light, 1.5f);
    return (Dab){gesso_vec3(grey, grey, grey), puff.opacity};
}

/* As a glowing body's, from black through red and orange to a pale yellow. */
static vec3s find_fire_colour(float heat)
{
    const float level = glm_clamp_zo(heat);
    return gesso_vec3(powf(level, 1.6f), 0.72f * powf(level, 3.6f), 0.3f * powf(level, 8));
}

/* Its colours are those of fire four times as bright, so that the soot looks right under a colour of 4 4 4. */
Dab paint_fireball(vec2s point, int cell)
{
    const float age = find_age(cell);
    const Puff puff = look_through_puff(point, age, glm_lerp(22, 5, age), 0.045f + 0.06f * age);
    const float heat = 0.62f + 0.62f * puff.hollow - 1.25f * age + 0.18f * (0.5f - puff.light);
    const float soot = 0.002f + 0.022f * puff.light * puff.light;
    return (Dab){glms_vec3_adds(find_fire_colour(heat), soot), puff.opacity};
}

/* A tongue that wavers more towards its tip, and burns away from its edges. */
Dab paint_flame(vec2s point, int cell)
{
    const float age = find_age(cell);
    const float height = (point.y + 1) / 2;
    const vec2s risen = {{point.x * 0.36f, point.y * 0.2f - 0.22f * age}};
    const float sway = cloud_noise(risen.x, risen.y, 4, 3, 1) * (0.25f + 0.75f * height);
    const float width = 0.62f * (1.08f - height * 0.85f);
    const float below = point.y + 0.35f + 0.5f * cloud_noise(risen.x * 1.5f, risen.y, 4, 3, 2);
    const float body = 1 - hypotf((point.x + sway) / width, below / (below < 0 ? 0.55f : 1.2f));
    const float fuel =
        body + (0.3f + 0.6f * age) * cloud_noise(risen.x + sway / 3, risen.y, 8, 3, 3) - 0.5f * age * age;
    const float heat = 0.3f + 0.85f * sqrtf(fmaxf(fuel, 0)) * (0.85f - 0.35f * height);
    const float margin = 1 - glm_smoothstep(0.8f, 0.98f, fmaxf(fabsf(point.x), fabsf(point.y)));
    return (Dab){find_fire_colour(heat), glm_smoothstep(0.04f, 0.5f, fuel) * margin * glm_smoothstep(0, 0.3f, height)};
}
