#include "data/textures/ground/plot.h"

enum { FACETS = 7 };

float draw(Plot *plot, float from, float to)
{
    return from + (to - from) * (float)(g_rand_int(plot->lots) >> 8) * 0x1p-24F;
}

vec3s blend_hex(unsigned from, unsigned to, float share)
{
    return glms_vec3_lerpc(hex_colour(from), hex_colour(to), share);
}

vec3s draw_colour(Plot *plot, const unsigned *palette, int count, float spread)
{
    const int first = g_rand_int_range(plot->lots, 0, count - 1);
    const vec3s colour = blend_hex(palette[first], palette[first + 1], draw(plot, 0, 1));
    return glms_vec3_scale(colour, draw(plot, 1 - spread, 1 + spread));
}

/* ---- Noise */

/* By a quadratic B-spline, across and then down. */
static void double_side(float *values, int side, float *room)
{
    for (int y = 0; y < side; y++)
        for (int x = 0; x < 2 * side; x++)
            room[2 * side * y + x] =
                0.75F * values[side * y + x / 2] + 0.25F * values[side * y + ((x / 2 + 2 * (x & 1) - 1) & (side - 1))];
    for (int y = 0; y < 2 * side; y++) {
        const int other = (y / 2 + 2 * (y & 1) - 1) & (side - 1);
        for (int x = 0; x < 2 * side; x++)
            values[2 * side * y + x] = 0.75F * room[2 * side * (y / 2) + x] + 0.25F * room[2 * side * other + x];
    }
}

float *make_noise(Plot *plot, int fewest, int most, float gain)
{
    float *noise = g_new0(float, PLOT_SPOTS);
    g_autofree float *room = g_new0(float, PLOT_SPOTS / 2);
    float strength = 1;
    for (int side = fewest; side < PLOT_SIDE; side *= 2) {
        for (int i = 0; side <= most && i < side * side; i++)
            noise[i] += draw(plot, -strength, strength);
        double_side(noise, side, room);
        strength *= gain;
    }
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < PLOT_SPOTS; i++) {
        sum += noise[i];
        squares += noise[i] * noise[i];
    }
    const float mean = (float)(sum / PLOT_SPOTS);
    const float scale = 1 / sqrtf((float)(squares / PLOT_SPOTS) - mean * mean);
    for (int i = 0; i < PLOT_SPOTS; i++)
        noise[i] = (noise[i] - mean) * scale;
    return noise;
}

float read_noise(const float *noise, float x, float y)
{
    return noise[locate((int)(x + 8 * PLOT_SIDE), (int)(y + 8 * PLOT_SIDE))];
}

/* ---- Pieces */

Piece draw_place(Plot *plot)
{
    Piece piece = {0};
    piece.middle.x = draw(plot, 0, PLOT_SIDE);
    piece.middle.y = draw(plot, 0, PLOT_SIDE);
    piece.heading = draw(plot, 0, 2 * GLM_PIf);
    return piece;
}

/* 0 in its middle, and 1 on its outline. */
static float find_reach(const Piece *piece, const vec2s facets[FACETS], vec2s at)
{
    const float round = glm_lerp(glms_vec2_norm2(at), at.x * at.x + fabsf(at.y), piece->taper);
    float flat = 0;
    for (int i = 0; piece->corners > 0 && i < FACETS; i++)
        flat = glm_max(flat, glms_vec2_dot(at, facets[i]));
    return glm_max(round, piece->corners * flat);
}

void lay_piece(Plot *plot, const Piece *piece)
{
    vec2s facets[FACETS] = {0};
    for (int i = 0; piece->corners > 0 && i < FACETS; i++) {
        const float angle = ((float)i + draw(plot, -0.4F, 0.4F)) * 2 * GLM_PIf / FACETS;
        facets[i] = glms_vec2_scale((vec2s){{cosf(angle), sinf(angle)}}, draw(plot, 1, 1.6F));
    }
    const vec2s way = {{cosf(piece->heading), sinf(piece->heading)}};
    const float side = piece->width + fabsf(piece->bend);
    const int across = (int)(fabsf(way.x) * piece->length + fabsf(way.y) * side) + 1;
    const int down = (int)(fabsf(way.y) * piece->length + fabsf(way.x) * side) + 1;
    for (int y = -down; y <= down; y++) {
        for (int x = -across; x <= across; x++) {
            const float along = (way.x * (float)x + way.y * (float)y) / piece->length;
            const float aside = (way.x * (float)y - way.y * (float)x - piece->bend * along * along) / piece->width;
            const float reach = fabsf(aside) < 1 ? find_reach(piece, facets, (vec2s){{along, aside}}) : 1;
            if (reach >= 1)
                continue;
            const int index = locate((int)piece->middle.x + x, (int)piece->middle.y + y);
            const float grain = piece->grain ? piece->grain[index] : 0;
            const float height =
                piece->height + piece->rise * along + piece->bulge * sqrtf(1 - reach * reach) + 0.15F * grain;
            const vec3s colour = glms_vec3_lerp(piece->root, piece->tip, 0.5F + 0.5F * along);
            if (height > plot->spots[index].height)
                plot->spots[index] = (Spot){glms_vec3_scale(colour, 1 + 0.12F * grain), height};
        }
    }
}

/* Most are small. `sunk` is the share of each that is beneath the ground. */
void lay_stones(Plot *plot, int count, float smallest, float largest, const unsigned palette[4], float sunk)
{
    g_autofree float *grain = make_noise(plot, 64, 512, 0.9F);
    g_autofree Spot *ground = g_memdup2(plot->spots, PLOT_SPOTS * sizeof(Spot));
    for (int i = 0; i < count; i++) {
        Piece stone = draw_place(plot);
        stone.length = smallest / sqrtf(draw(plot, glm_pow2(smallest / largest), 1));
        stone.width = stone.length * draw(plot, 0.6F, 0.95F);
        stone.corners = 1;
        stone.bulge = 0.7F * stone.width;
        stone.rise = draw(plot, 0, 0.3F) * stone.length;
        stone.height = ground[locate((int)stone.middle.x, (int)stone.middle.y)].height - sunk * stone.bulge;
        stone.root = draw_colour(plot, palette, 4, 0.25F);
        stone.tip = glms_vec3_scale(stone.root, 1.15F);
        stone.grain = grain;
        lay_piece(plot, &stone);
    }
}

void lay_soil(Plot *plot, unsigned dark, unsigned light, float relief)
{
    g_autofree float *clods = make_noise(plot, 16, 512, 0.62F);
    g_autofree float *stains = make_noise(plot, 8, 512, 1.05F);
    const vec3s from = hex_colour(dark);
    const vec3s to = hex_colour(light);
    for (int i = 0; i < PLOT_SPOTS; i++)
        plot->spots[i] =
            (Spot){glms_vec3_lerpc(from, to, 0.5F + 0.09F * clods[i] + 0.2F * stains[i]), relief * clods[i]};
}
