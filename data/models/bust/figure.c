/* A calm head with closed eyes. Large masses are blended solids, and the features of the face are a relief on them. */
#include "data/models/bust/bust.h"

static float join(float a, float b, float width)
{
    const float overlap = fmaxf(width - fabsf(a - b), 0) / width;
    return fminf(a, b) - overlap * overlap * overlap * width / 6;
}

static float meet(float a, float b, float width)
{
    return -join(-a, -b, width);
}

static float bell(float offset, float width)
{
    return expf(-glm_pow2(offset / width));
}

static float ramp(float from, float to, float value)
{
    return glm_smoothstep(0, 1, (value - from) / (to - from));
}

static float egg(vec3s p, vec3s centre, vec3s radii)
{
    const vec3s scaled = glms_vec3_div(glms_vec3_sub(p, centre), radii);
    const float reach = glms_vec3_norm(scaled);
    return reach * (reach - 1) / fmaxf(glms_vec3_norm(glms_vec3_div(scaled, radii)), 1e-6f);
}

static float limb(vec3s p, vec3s from, float first_radius, vec3s to, float last_radius)
{
    const vec3s along = glms_vec3_sub(to, from);
    const float share = glm_clamp_zo(glms_vec3_dot(glms_vec3_sub(p, from), along) / glms_vec3_norm2(along));
    return glms_vec3_distance(p, gesso_vec3_add_scaled(from, along, share)) -
           glm_lerp(first_radius, last_radius, share);
}

#define V gesso_vec3

/* ---- The lines of the face, as heights at a distance from its middle. */

#define EYE_X 3.15f
#define MOUTH_X 2.35f

static float lash_line(float x)
{
    return -0.72f + 0.17f * glm_pow2(x - EYE_X + 0.05f) + 0.05f * (x - EYE_X);
}

static float brow_line(float x)
{
    return 2.05f - (x < 3.8f ? 0.075f : 0.16f) * glm_pow2(x - 3.8f);
}

static float mouth_line(float x)
{
    return -6.3f + 0.3f * glm_pow2(fminf(x, 3) / MOUTH_X) - 0.07f * bell(x, 0.45f) + 0.04f * bell(x - 0.8f, 0.5f);
}

/* 0 where the lips meet, and 1 at their outer edge. */
static float across_lips(vec3s p)
{
    const float above = p.y - mouth_line(p.x);
    const float full = fmaxf(1 - glm_pow2(p.x / MOUTH_X), 0.02f);
    if (above > 0)
        return above / (full * (0.84f - 0.14f * bell(p.x, 0.36f)));
    return -above / (1.08f * powf(full, 0.75f));
}

static float mouth_relief(vec3s p)
{
    const float above = p.y - mouth_line(p.x);
    const float full = bell(p.x * p.x, 3.9f);
    const float upper = 0.38f * bell(above - 0.5f * full, above > 0.5f * full ? 0.85f : 0.7f);
    const float lower = 0.48f * bell(above + 0.55f * full, 0.62f);
    const float parted = 1 - bell(above, 0.17f) * 0.62f;
    const float lips = full * glm_lerp(lower, upper, ramp(-0.15f, 0.15f, above)) * parted;
    const float corner = bell(p.x - MOUTH_X, 0.5f) * bell(above, 0.42f);
    const float philtrum = (bell(p.x - 0.5f, 0.28f) * 0.5f - bell(p.x, 0.3f)) * bell(p.y + 5.2f, 0.5f);
    const float beneath = bell(p.x, 1.7f) * bell(p.y + 7.85f, 0.6f);
    return lips - 0.15f * corner + 0.07f * philtrum - 0.16f * beneath;
}

static float eye_relief(vec3s p)
{
    const float above = p.y - lash_line(p.x);
    const float within = bell(glm_pow2(p.x - EYE_X), 2.3f);
    const float lid = ramp(-0.12f, 0.1f, above) * bell(above, 1.0f);
    return within * (0.17f * lid - 0.05f * bell(above + 0.15f, 0.2f));
}

static float nose(vec3s p)
{
    const float bridge = limb(p, V(0, 0.4f, 7.55f), 0.6f, V(0, -2.9f, 9.25f), 0.68f);
    const float tip = egg(p, V(0, -3.3f, 9.4f), V(0.85f, 0.8f, 0.92f));
    const float wing = egg(p, V(0.92f, -3.66f, 8.6f), V(0.62f, 0.56f, 0.85f));
    const float side = limb(p, V(0, -1, 7.2f), 0.7f, V(0.3f, -3.2f, 8.1f), 1.1f);
    const float whole = join(join(join(bridge, tip, 0.7f), side, 0.9f), wing, 0.8f);
    return meet(whole, -egg(p, V(0.68f, -4.42f, 9.15f), V(0.3f, 0.26f, 0.46f)), 0.4f);
}

static float head(vec3s p)
{
    const vec3s soft = V(hypotf(p.x, 0.6f), p.y, p.z); /* What is mirrored leaves no crease down the middle. */
    float d = egg(p, V(0, 2.7f, -0.9f), V(7.2f, 8.2f, 9.2f));
    d = join(d, egg(p, V(0, -1.9f, 1.9f), V(6.05f, 7.3f, 6.3f)), 2.0f);
    d = join(d, limb(soft, V(3.2f, -6.1f, 2.2f), 1.6f, V(0.9f, -8.1f, 5.6f), 1.5f), 4.0f);
    d = join(d, egg(p, V(0, -8.65f, 7.0f), V(1.5f, 1.05f, 1.15f)), 1.5f);
    d = join(d, egg(p, V(0, -6.0f, 6.0f), V(2.8f, 2.7f, 2.75f)), 1.5f);
    d = join(d, egg(soft, V(3.2f, -3.3f, 5.0f), V(2.3f, 2.7f, 2.3f)), 2.0f);
    d = join(d, egg(soft, V(2.6f, -5.4f, 3.9f), V(2.2f, 2.4f, 2.6f)), 1.8f);
    d = join(d, egg(p, V(0, 3.2f, 3.6f), V(5.4f, 3.8f, 4.6f)), 1.5f);

    const float front = ramp(2, 5, p.z);
    d += front * 0.95f * bell(p.x - 2.75f, 2.0f) * bell(p.y - 0.1f, 1.45f) * ramp(-0.6f, 1.9f, soft.x);
    d = join(d, egg(p, V(EYE_X - 0.2f, -0.05f, 5.6f), V(1.85f, 1.35f, 1.6f)), 0.8f);
    d = join(d, nose(p), 0.75f);
    return d - front * (mouth_relief(p) + eye_relief(p));
}

/* In the ear's own space: X runs back along it, Y up, and Z out of its hollow. */
static vec3s to_ear(vec3s p)
{
    const vec3s offset = glms_vec3_scale(glms_vec3_sub(p, V(6.6f, -1.5f, 0.1f)), 1.08f);
    const vec3s back = gesso_direction(143, 0);
    const vec3s out = gesso_direction(53, 0);
    const vec3s flat = V(glms_vec3_dot(offset, back), offset.y, glms_vec3_dot(offset, out));
    return V(0.97f * flat.x - 0.22f * flat.y, 0.22f * flat.x + 0.97f * flat.y, flat.z - 0.12f * flat.y);
}

/* A thin, folded sheet with a rolled rim. */
static float ear(vec3s place)
{
    const vec3s p = to_ear(place);
    const vec3s flat = V(p.x, p.y, 0);
    const float outline = join(hypotf(p.x - 1.35f, (p.y - 1.25f) * 0.92f) - 1.7f,
                               limb(flat, V(1.2f, 0, 0), 1.5f, V(0.95f, -1.85f, 0), 0.85f), 0.8f);
    const float from_bowl = hypotf((p.x - 0.85f) / 0.95f, (p.y + 0.05f) / 1.15f);
    const float lobe = ramp(-0.9f, -1.9f, p.y);
    const float fold = bell(outline + 1.0f, 0.32f) * ramp(0.3f, 1.4f, p.x) * (1 - lobe);
    const float height = 0.25f + 0.26f * fold - 0.7f * ramp(1.2f, 0.2f, from_bowl);
    const float sheet = meet(0.75f * fabsf(p.z - height) - 0.14f - 0.1f * lobe, outline + 0.1f, 0.3f);
    const float sunk =
        0.8f * ramp(0.9f, -0.4f, p.x) * ramp(-1.6f, 0.2f, p.y); /* In front, the rim dives into the head. */
    const float rim = hypotf(outline + 0.26f, (p.z - 0.5f + 0.22f * lobe + sunk) * 0.8f) - 0.27f;
    const float tragus = egg(p, V(0.05f, -0.35f, 0.25f), V(0.42f, 0.55f, 0.35f));
    return join(join(sheet, rim, 0.4f), tragus, 0.5f);
}

static float body(vec3s p)
{
    const vec3s soft = V(hypotf(p.x, 0.8f), p.y, p.z);
    float d = limb(p, V(0, -4, -0.9f), 4.3f, V(0, -16, -2.6f), 4.35f);
    d = join(d, limb(soft, V(3.4f, -5, -1.4f), 1.0f, V(1.2f, -16.6f, 1.7f), 0.6f), 1.6f);
    d = join(d, egg(p, V(0, -25, -2.0f), V(14, 8.6f, 7.2f)), 5);
    d = join(d, limb(soft, V(1.5f, -16.4f, -3.6f), 2.2f, V(13, -21.6f, -2.6f), 2.6f), 5);
    return join(d, limb(soft, V(2.2f, -17.9f, 2.1f), 0.55f, V(9, -18.6f, -0.3f), 0.3f), 1.9f);
}

float figure_distance(vec3s place)
{
    const vec3s p = V(fabsf(place.x), place.y, place.z);
    float d = join(head(p), body(p), 1.5f);
    if (p.x > 4 && fabsf(p.y + 1) < 6)
        d = join(d, ear(p), 0.8f);
    const float cut_side = 0.9f * (p.x - 11) - 0.44f * (p.y + 19);
    return meet(meet(d, cut_side, 2.2f), FIGURE_BOTTOM - p.y, 1.0f);
}

static vec3s stain(vec3s tint, vec3s colour, float share)
{
    return glms_vec3_mul(tint, glms_vec3_lerp(V(1, 1, 1), colour, share));
}

vec3s figure_tint(vec3s place)
{
    const vec3s p = V(fabsf(place.x), place.y, place.z);
    const vec3s blood = V(0.95f, 0.62f, 0.62f);
    const vec3s hair = V(0.1f, 0.09f, 0.09f);
    const float front = ramp(3, 5, p.z);
    const float cheek = bell(p.x - 3.9f, 1.9f) * bell(p.y + 3.2f, 1.7f);
    const float nose_tip = bell(p.x, 1.3f) * bell(p.y + 3.4f, 1.0f);
    const float lid = bell(p.x - EYE_X, 1.7f) * bell(p.y - 0.1f, 0.9f);
    const float ear_tip = ramp(6.9f, 8.2f, p.x) * ramp(-7, -5, p.y);
    vec3s tint = stain(V(1, 1, 1), blood, front * (0.45f * cheek + 0.3f * nose_tip) + 0.4f * ear_tip);
    tint = stain(tint, V(0.72f, 0.58f, 0.6f), 0.6f * front * lid);

    const float lips = ramp(1.12f, 0.82f, across_lips(p)) * ramp(MOUTH_X + 0.1f, MOUTH_X - 0.3f, p.x);
    const float parting = bell(p.y - mouth_line(p.x), 0.09f) * ramp(MOUTH_X + 0.25f, MOUTH_X - 0.2f, p.x);
    tint = stain(tint, V(0.8f, 0.42f, 0.48f), front * lips);
    tint = stain(tint, V(0.4f, 0.25f, 0.25f), front * parting);

    const float lash_width = 0.07f + 0.08f * bell(p.x - 3.7f, 1.1f);
    const float lashes = bell(p.y - lash_line(p.x) + 0.03f, lash_width) * ramp(1.55f, 1.9f, p.x) * ramp(5, 4.5f, p.x);
    const float brow_width = 0.13f + 0.17f * ramp(5.6f, 2.2f, p.x);
    const float brow =
        ramp(1.5f, 0.3f, fabsf(p.y - brow_line(p.x)) / brow_width) * ramp(0.9f, 2, p.x) * ramp(5.8f, 4.7f, p.x);
    return stain(tint, hair, front * fmaxf(lashes, 0.8f * brow));
}
