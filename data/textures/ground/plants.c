/* Ground that plants cover, laid blade by blade and leaf by leaf. */
#include "data/textures/ground/plot.h"

typedef struct {
    int tufts, blades; /* The second in each tuft. */
    float length, width;
    float bareness; /* No tuft grows where the noise is below this. */
    unsigned palette[4], pale;
} Sward;

static void lay_tuft(Plot *plot, const Sward *sward, Piece tuft, float vigour, float paleness)
{
    const vec3s colour =
        glms_vec3_lerpc(draw_colour(plot, sward->palette, 4, 0.15F), hex_colour(sward->pale), paleness);
    for (int i = 0; i < sward->blades; i++) {
        Piece blade = {.heading = tuft.heading + draw(plot, -1.5F, 1.5F), .taper = 0.7F, .bulge = 0.5F};
        blade.length = sward->length * vigour * draw(plot, 0.5F, 1.3F);
        blade.width = sward->width * draw(plot, 0.7F, 1.3F);
        blade.middle.x = tuft.middle.x + blade.length * cosf(blade.heading) + draw(plot, -3, 3);
        blade.middle.y = tuft.middle.y + blade.length * sinf(blade.heading) + draw(plot, -3, 3);
        blade.bend = blade.length * draw(plot, -0.3F, 0.3F);
        blade.rise = 2.2F * vigour * draw(plot, 0.3F, 1);
        blade.height = 1 + 3 * vigour + blade.rise;
        const bool is_dead = draw(plot, 0, 1) < 0.04F;
        blade.tip = glms_vec3_scale(is_dead ? hex_colour(sward->pale) : colour, draw(plot, 0.9F, 1.5F));
        blade.root = glms_vec3_scale(colour, 0.55F);
        lay_piece(plot, &blade);
    }
}

static void lay_sward(Plot *plot, const Sward *sward)
{
    g_autofree float *growth = make_noise(plot, 16, 64, 0.9F);
    g_autofree float *drought = make_noise(plot, 8, 64, 1);
    g_autofree float *wind = make_noise(plot, 8, 32, 0.7F);
    for (int i = 0; i < sward->tufts; i++) {
        Piece tuft = draw_place(plot);
        const int index = locate((int)tuft.middle.x, (int)tuft.middle.y);
        tuft.heading = 1.6F * wind[index] + draw(plot, -1, 1);
        if (growth[index] + draw(plot, -1, 1) > sward->bareness)
            lay_tuft(plot, sward, tuft, glm_clamp(1 + 0.2F * growth[index], 0.5F, 1.6F),
                     0.06F + 0.08F * drought[index]);
    }
}

/* Clover, or the petals of flowers, in clusters. */
static void lay_rosettes(Plot *plot, int clusters, int leaves, float size, unsigned colour)
{
    for (int i = 0; i < clusters; i++) {
        const vec2s middle = draw_place(plot).middle;
        for (int plant = g_rand_int_range(plot->lots, 1, 9); plant > 0; plant--) {
            Piece leaf = draw_place(plot);
            const vec2s stalk = glms_vec2_muladds(leaf.middle, 0.05F, middle);
            leaf.length = size * draw(plot, 0.7F, 1.2F);
            leaf.width = 0.8F * leaf.length;
            leaf.height = draw(plot, 7, 9);
            leaf.bulge = 0.4F;
            leaf.tip = glms_vec3_scale(hex_colour(colour), draw(plot, 0.75F, 1.1F));
            leaf.root = glms_vec3_scale(leaf.tip, 0.8F);
            for (int k = 0; k < leaves; k++) {
                leaf.heading += 2 * GLM_PIf / (float)leaves;
                leaf.middle = glms_vec2_muladds((vec2s){{cosf(leaf.heading), sinf(leaf.heading)}}, leaf.length, stalk);
                lay_piece(plot, &leaf);
            }
        }
    }
}

void make_grass(Plot *plot)
{
    lay_soil(plot, 0x2b3016, 0x4a4a26, 0.6F);
    lay_sward(plot, &(Sward){9000, 8, 11, 1.25F, -2.2F, {0x4c652c, 0x597034, 0x667a3e, 0x576b2f}, 0x9c9a55});
    lay_rosettes(plot, 70, 3, 3, 0x547a3c);
    lay_rosettes(plot, 5, 5, 1.5F, 0xe0dcc4);
    lay_rosettes(plot, 4, 5, 1.3F, 0xd8c040);
    plot->shade = 0.09F;
}

void make_dry_grass(Plot *plot)
{
    lay_soil(plot, 0x4f422b, 0x76654a, 0.6F);
    lay_sward(plot, &(Sward){2500, 7, 9, 1.15F, -0.5F, {0x5d6c31, 0x6c773a, 0x777c40, 0x667034}, 0x9c9a55});
    lay_sward(plot, &(Sward){4600, 8, 15, 1.05F, -1.1F, {0x7f7c42, 0x948952, 0x9f9160, 0x85784a}, 0xb5a878});
    plot->shade = 0.08F;
}

/* ---- The floor of a forest */

static void lay_moss(Plot *plot)
{
    g_autofree float *patches = make_noise(plot, 8, 256, 0.7F);
    g_autofree float *fuzz = make_noise(plot, 128, 512, 1.2F);
    const vec3s dark = hex_colour(0x333f1a);
    const vec3s light = hex_colour(0x63702e);
    for (int i = 0; i < PLOT_SPOTS; i++) {
        const float share = glm_smoothstep(0.2F, 1.1F, patches[i] + 0.2F * fuzz[i]);
        plot->spots[i].colour =
            glms_vec3_lerp(plot->spots[i].colour, glms_vec3_lerpc(dark, light, 0.45F + 0.22F * fuzz[i]), share);
        plot->spots[i].height += share * (5.5F + 0.5F * fuzz[i]);
    }
}

static void lay_litter(Plot *plot, int count, Piece kind, const unsigned palette[4])
{
    for (int i = 0; i < count; i++) {
        const Piece place = draw_place(plot);
        const float size = draw(plot, 0.55F, 1.25F);
        Piece piece = kind;
        piece.middle = place.middle;
        piece.heading = place.heading;
        piece.length *= size;
        piece.width *= size;
        piece.bend *= draw(plot, -1, 1);
        piece.rise *= draw(plot, -1, 1);
        piece.height *= draw(plot, 0.2F, 1);
        piece.root = draw_colour(plot, palette, 4, 0.25F);
        piece.tip = glms_vec3_scale(piece.root, draw(plot, 0.8F, 1.4F));
        lay_piece(plot, &piece);
    }
}

void make_forest_floor(Plot *plot)
{
    static const unsigned needles[] = {0x54391f, 0x6e4d2b, 0x7d6038, 0x4a3a24};
    static const unsigned leaves[] = {0x4e3820, 0x74502a, 0x86693a, 0x5c5a2c};
    static const unsigned twigs[] = {0x3a2e22, 0x574838, 0x6d6150, 0x443626};
    g_autofree float *grain = make_noise(plot, 128, 512, 0.9F);
    lay_soil(plot, 0x251c12, 0x43331f, 0.8F);
    lay_moss(plot);
    lay_litter(plot, 16000, (Piece){.length = 13, .width = 0.9F, .bend = 2, .height = 3.5F, .rise = 1}, needles);
    lay_litter(plot, 3600,
               (Piece){.length = 16,
                       .width = 8,
                       .bend = 3,
                       .taper = 0.85F,
                       .height = 5.5F,
                       .rise = 2.5F,
                       .bulge = 1.3F,
                       .grain = grain},
               leaves);
    lay_litter(plot, 70,
               (Piece){.length = 55, .width = 2.2F, .bend = 12, .height = 8, .rise = 2, .bulge = 2, .grain = grain},
               twigs);
    plot->shade = 0.12F;
}
