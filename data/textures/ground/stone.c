/* Bare rock: tilted facets of several sizes, summed. */
#include "data/textures/ground/plot.h"

typedef struct {
    vec2s middle, tilt; /* In cells. */
    float height, tone; /* From -1 to 1. */
} Facet;

typedef struct {
    int columns, rows; /* Powers of two. */
    Facet *facets;
} Fracture;

typedef struct {
    float height, tone;
    float border; /* Cells from the next facet. */
} Face;

static Fracture make_fracture(Plot *plot, int columns, int rows)
{
    const Fracture fracture = {columns, rows, g_new(Facet, (size_t)columns * rows)};
    for (int i = 0; i < columns * rows; i++) {
        Facet *facet = &fracture.facets[i];
        for (int axis = 0; axis < 2; axis++) {
            facet->middle.raw[axis] = draw(plot, 0, 1);
            facet->tilt.raw[axis] = draw(plot, -1, 1);
        }
        facet->height = draw(plot, -1, 1);
        facet->tone = draw(plot, -1, 1);
    }
    return fracture;
}

/* The two nearest facets are blended across a `bevel`, in cells. */
static Face find_face(const Fracture *fracture, float x, float y, float bevel)
{
    const vec2s place = {{(x / PLOT_SIDE + 8) * (float)fracture->columns, (y / PLOT_SIDE + 8) * (float)fracture->rows}};
    Face faces[2] = {{.border = 9}, {.border = 9}};
    for (int i = 0; i < 9; i++) {
        const int column = (int)place.x + i % 3 - 1;
        const int row = (int)place.y + i / 3 - 1;
        const Facet *facet =
            &fracture->facets[(row & (fracture->rows - 1)) * fracture->columns + (column & (fracture->columns - 1))];
        const vec2s offset = {{place.x - (float)column - facet->middle.x, place.y - (float)row - facet->middle.y}};
        const float squared = glms_vec2_norm2(offset);
        if (squared >= faces[1].border)
            continue;
        const Face face = {0.3F * facet->height + glms_vec2_dot(offset, facet->tilt), facet->tone, squared};
        faces[1] = squared < faces[0].border ? faces[0] : face;
        faces[0] = squared < faces[0].border ? face : faces[0];
    }
    const float border = faces[1].border - faces[0].border;
    const float share = glm_min(0.5F + border / bevel, 1);
    return (Face){glm_lerp(faces[1].height, faces[0].height, share), glm_lerp(faces[1].tone, faces[0].tone, share),
                  border};
}

static void lay_lichen(Plot *plot, unsigned hex, float rarity)
{
    g_autofree float *patches = make_noise(plot, 8, 256, 0.95F);
    const vec3s colour = hex_colour(hex);
    for (int i = 0; i < PLOT_SPOTS; i++)
        plot->spots[i].colour =
            glms_vec3_lerp(plot->spots[i].colour, colour, 0.55F * glm_smoothstep(rarity, rarity + 0.5F, patches[i]));
}

void make_rock(Plot *plot)
{
    g_autofree float *across = make_noise(plot, 8, 256, 0.52F);
    g_autofree float *down = make_noise(plot, 8, 256, 0.52F);
    g_autofree float *wear = make_noise(plot, 8, 512, 0.62F);
    g_autofree float *stains = make_noise(plot, 8, 512, 0.95F);
    Fracture sizes[] = {make_fracture(plot, 4, 4), make_fracture(plot, 8, 16), make_fracture(plot, 32, 32)};
    const vec3s cool = hex_colour(0x6c6c6a);
    const vec3s warm = hex_colour(0x80786c);
    for (int i = 0; i < PLOT_SPOTS; i++) {
        const int row = i / PLOT_SIDE;
        const float x = (float)(i % PLOT_SIDE) + 7 * across[i];
        const float y = (float)row + 7 * down[i];
        const Face slab = find_face(&sizes[0], x, y, 0.2F);
        const Face block = find_face(&sizes[1], x, y, 0.3F);
        const Face chip = find_face(&sizes[2], x, y, 0.4F);
        const float crack = (1 - glm_smoothstep(0, 0.03F, slab.border)) * glm_smoothstep(-0.6F, 0.8F, across[i]) +
                            (1 - glm_smoothstep(0, 0.06F, block.border)) * glm_smoothstep(0.4F, 1.6F, down[i]);
        const float streak = stains[i];
        const float tone = 1 + 0.08F * slab.tone + 0.1F * block.tone + 0.07F * chip.tone + 0.11F * streak;
        plot->spots[i] = (Spot){glms_vec3_scale(glms_vec3_lerpc(cool, warm, 0.45F + 0.2F * wear[i] + 0.2F * block.tone),
                                                tone / (1 + crack)),
                                38 * slab.height + 17 * block.height + 5 * chip.height + 4 * wear[i] - 4 * crack};
    }
    lay_lichen(plot, 0xa3a294, 1.2F);
    lay_lichen(plot, 0x595e3a, 1.3F);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        g_free(sizes[i].facets);
    plot->shade = 0.03F;
}

/* ---- Strata */

typedef struct {
    vec3s colour;
    float height;
    float shift; /* Of its joints. */
} Stratum;

/* One for each row. A thick bed is hard, and stands out. */
static void make_strata(Plot *plot, Stratum strata[PLOT_SIDE])
{
    static const unsigned palette[] = {0x94593c, 0xa86a44, 0xb57d54, 0xa5704e, 0xc29c76};
    for (int top = 0; top < PLOT_SIDE;) {
        const int wanted = (int)(12 + 130 * powf(draw(plot, 0, 1), 2.5F));
        const int thickness = MIN(wanted, PLOT_SIDE - top);
        const vec3s colour = draw_colour(plot, palette, G_N_ELEMENTS(palette), 0.1F);
        const float height = 0.06F * (float)thickness + draw(plot, 2, 9);
        const float shift = draw(plot, 0, PLOT_SIDE);
        for (int y = 0; y < thickness; y++)
            strata[top + y] = (Stratum){colour, height * rounded_edge((float)MIN(y, thickness - 1 - y), 10), shift};
        top += thickness;
    }
}

void make_cliff(Plot *plot)
{
    Stratum strata[PLOT_SIDE];
    make_strata(plot, strata);
    g_autofree float *sag = make_noise(plot, 4, 256, 0.55F);
    g_autofree float *wear = make_noise(plot, 8, 512, 0.6F);
    g_autofree float *stains = make_noise(plot, 4, 128, 0.9F);
    Fracture sizes[] = {make_fracture(plot, 8, 2), make_fracture(plot, 16, 4), make_fracture(plot, 32, 64)};
    for (int i = 0; i < PLOT_SPOTS; i++) {
        const int row = i / PLOT_SIDE;
        const float x = (float)(i % PLOT_SIDE) + 4 * wear[i];
        const float y = (float)row + 6 * sag[i];
        const int level = (int)(y + PLOT_SIDE);
        const Stratum *bed = &strata[level % PLOT_SIDE];
        const float ledge = glm_lerp(bed->height, strata[(level + 1) % PLOT_SIDE].height, y - floorf(y));
        const Face pillar = find_face(&sizes[0], x, y, 0.2F);
        const Face block = find_face(&sizes[1], x + bed->shift, y, 0.25F);
        const Face chip = find_face(&sizes[2], x, y, 0.5F);
        const float joint = (1 - glm_smoothstep(0, 0.07F, block.border)) * glm_smoothstep(-0.5F, 1, sag[i]);
        const float bedding = read_noise(stains, x, 12 * y);
        const float varnish = glm_smoothstep(0.2F, 2, read_noise(stains, 6 * x, y));
        const float tone = 1 + 0.08F * block.tone + 0.04F * chip.tone + 0.07F * bedding - 0.25F * varnish;
        plot->spots[i] = (Spot){glms_vec3_scale(bed->colour, tone / (1 + 0.6F * joint)),
                                ledge * (1 + 0.25F * wear[i]) + 22 * pillar.height + 9 * block.height +
                                    2.2F * chip.height + 0.5F * bedding + 2.5F * wear[i] - 3 * joint};
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        g_free(sizes[i].facets);
    plot->shade = 0.035F;
}
