/* Loose ground. */
#include "data/textures/ground/plot.h"

void make_dirt(Plot *plot)
{
    static const unsigned clods[] = {0x655039, 0x78624a, 0x836e54, 0x6c5840};
    static const unsigned stones[] = {0x6b6358, 0x8a7d6a, 0x9c8e78, 0x75624c};
    lay_soil(plot, 0x5a4b35, 0x84745a, 2.4F);
    lay_stones(plot, 9000, 2, 9, clods, 0.3F);
    lay_stones(plot, 1100, 3, 20, stones, 0.35F);
    plot->shade = 0.07F;
}

void make_gravel(Plot *plot)
{
    static const unsigned stones[] = {0x666562, 0x858179, 0xa09a8e, 0x8a7a66};
    lay_soil(plot, 0x4e473d, 0x746b5c, 1.5F);
    lay_stones(plot, 16000, 3, 9, stones, 0.1F);
    lay_stones(plot, 2600, 7, 26, stones, 0.3F);
    plot->shade = 0.09F;
}

void make_mud(Plot *plot)
{
    static const unsigned clods[] = {0x453626, 0x55442f, 0x5f5040, 0x4a3c2c};
    g_autofree float *churn = make_noise(plot, 16, 64, 0.55F);
    g_autofree float *pools = make_noise(plot, 8, 64, 0.6F);
    lay_soil(plot, 0x43331f, 0x64513a, 1.6F);
    for (int i = 0; i < PLOT_SPOTS; i++)
        plot->spots[i].height += 3.5F * pools[i] - 3.5F * sqrtf(churn[i] * churn[i] + 0.05F);
    lay_stones(plot, 1500, 2.5F, 12, clods, 0.4F);
    const Spot water = {hex_colour(0x443828), -5.5F};
    for (int i = 0; i < PLOT_SPOTS; i++) {
        Spot *spot = &plot->spots[i];
        const float above = spot->height - water.height;
        spot->colour = glms_vec3_scale(spot->colour, 0.6F + 0.4F * glm_smoothstep(0, 5, above));
        spot->colour = glms_vec3_lerp(water.colour, spot->colour, glm_smoothstep(-1.5F, 0.3F, above));
        spot->height = -smooth_min(-spot->height, -water.height, 1.5F);
    }
    plot->shade = 0.04F;
}

/* From 0 to 1, and steeper in the lee. */
static float find_ripple(float phase)
{
    const float along = phase - floorf(phase);
    return along < 0.68F ? glm_smooth(along / 0.68F) : glm_smooth((1 - along) / 0.32F);
}

/* Two trains of ripples take over from each other, and so fork. */
void make_sand(Plot *plot)
{
    static const unsigned shells[] = {0x8f8068, 0xb5a488, 0xe0d6c2, 0xa89478};
    g_autofree float *sway = make_noise(plot, 8, 32, 0.4F);
    g_autofree float *trains = make_noise(plot, 8, 16, 0.6F);
    g_autofree float *calm = make_noise(plot, 4, 32, 0.7F);
    g_autofree float *grains = make_noise(plot, 256, 512, 2);
    lay_soil(plot, 0xbba680, 0xcdba96, 0.55F);
    for (int i = 0; i < PLOT_SPOTS; i++) {
        const int row = i / PLOT_SIDE;
        const float u = (float)(i % PLOT_SIDE) / PLOT_SIDE;
        const float v = (float)row / PLOT_SIDE;
        const float ripple =
            glm_lerp(find_ripple(23 * v + 7 * u + 0.4F * sway[i]), find_ripple(25 * v + 6 * u + 0.45F * sway[i]),
                     glm_smoothstep(-0.7F, 0.7F, trains[i])) -
            0.5F;
        const float strength = 0.2F + 0.8F * glm_smoothstep(-1.3F, 1, calm[i]);
        Spot *spot = &plot->spots[i];
        spot->height += 2.8F * strength * ripple + 0.1F * grains[i];
        spot->colour = glms_vec3_scale(spot->colour, 1 + 0.07F * strength * ripple + 0.055F * grains[i]);
    }
    lay_stones(plot, 380, 1.4F, 6, shells, 0.2F);
    plot->shade = 0.02F;
}

void make_snow(Plot *plot)
{
    g_autofree float *drifts = make_noise(plot, 8, 64, 0.42F);
    g_autofree float *scour = make_noise(plot, 8, 128, 0.5F);
    g_autofree float *crystals = make_noise(plot, 128, 512, 1.1F);
    const vec3s packed = hex_colour(0xd9e0ea);
    const vec3s fresh = hex_colour(0xeceef2);
    for (int i = 0; i < PLOT_SPOTS; i++) {
        const float carved = scour[locate(i % PLOT_SIDE, 2 * (i / PLOT_SIDE) + i % PLOT_SIDE)];
        const float ledge = find_ripple(0.7F * carved + 0.5F * drifts[i]);
        plot->spots[i] =
            (Spot){glms_vec3_lerpc(packed, fresh, 0.5F + 0.2F * ledge + 0.1F * drifts[i] + 0.13F * crystals[i]),
                   5 * drifts[i] + 1.2F * carved + 1.1F * ledge + 0.16F * crystals[i]};
    }
    plot->shade = 0.01F;
}
