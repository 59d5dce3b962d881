#include "panels/texture/session/wording.h"
#include "resources/formats/mips.h"
#include "resources/formats/texels.h"
#include "resources/import/textures/packing.h"
#include "tests/panels/texture/images.h"

#include <math.h>

static int probe_red(GessoImage *image, GessoTexturePart part, double across, double down)
{
    g_autoptr(GessoTextureSpread) spread = gesso_texture_spread_new(image, part, NULL);
    GessoTexel texel;
    return gesso_texture_spread_probe(spread, across, down, &texel) ? (int)lroundf(255 * texel.values[0]) : -1;
}

/* Each plane holds 100 times its mip, plus its own number. */
static GessoImage *new_numbered(GessoImage shape)
{
    GessoImage *image = gesso_image_new_shaped(&shape);
    for (int mip = 0; mip < image->mips; mip++)
        for (int plane = 0; plane < gesso_image_count_planes(image, mip); plane++)
            memset(gesso_image_get_pixels(image, mip, plane), 100 * mip + plane,
                   gesso_image_get_plane_size(image, mip));
    return image;
}

static void test_mips_faces_layers_and_slices(void)
{
    g_autoptr(GessoImage) cubes =
        new_numbered((GessoImage){.width = 4, .height = 4, .faces = 6, .mips = 2, .layers = 2});
    const int cross[3][4] = {{-1, 2, -1, -1}, {1, 4, 0, 5}, {-1, 3, -1, -1}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            g_assert_cmpint(probe_red(cubes, (GessoTexturePart){.face = -1}, column + 0.5, row + 0.5), ==,
                            cross[row][column]);
    g_assert_cmpint(probe_red(cubes, (GessoTexturePart){.mip = 9, .layer = 1, .face = 3}, 0.5, 0.5), ==, 109);
    g_autoptr(GessoImage) volume = new_numbered((GessoImage){.width = 4, .height = 4, .mips = 2, .depth = 8});
    g_assert_cmpint(probe_red(volume, (GessoTexturePart){.slice = 5}, 0.5, 0.5), ==, 5);
    g_assert_cmpint(probe_red(volume, (GessoTexturePart){.mip = 1, .slice = 5}, 0.5, 0.5), ==, 102);
}

static void test_figures_leave_out_faults_and_the_sun(void)
{
    g_autoptr(GessoImage) image = test_new_flat(32, 32, GESSO_PIXELS_RGBA32F, (float[]){2, 0.5F, 0.25F, 1});
    test_put_texel(image, 1, 0, (float[]){NAN, 0.5F, 0.25F, 1});
    test_put_texel(image, 2, 0, (float[]){INFINITY, 0.5F, 0.25F, 1});
    test_put_texel(image, 3, 0, (float[]){1024, 0.5F, 0.25F, 1});
    g_autoptr(GessoTextureSpread) spread = test_spread(image);
    g_autofree GessoTextureStatistics *statistics = gesso_texture_measure(spread, NULL);
    g_autofree char *faults = gesso_texture_describe_faults(statistics);
    g_assert_cmpstr(faults, ==, "1 texel holds NaN and 1 infinity");
    g_assert_cmpfloat(statistics->most[0], ==, 1024);
    g_assert_cmpfloat_with_epsilon(statistics->mean[0], 3, 1e-9);
    g_assert_cmpuint(statistics->bins[1][(int)(gesso_texture_histogram_place(statistics, 0.5) * 256)], ==, 1024);
    double range[2];
    gesso_texture_choose_range(statistics, 0, 3, range);
    g_assert_cmpfloat(range[0], ==, 0.25);
    g_assert_cmpfloat_with_epsilon(range[1], 2.05, 0.06);
}

static void test_psnr_and_difference(void)
{
    g_autoptr(GessoImage) first = test_new_noise(33, 17);
    g_autoptr(GessoImage) second = gesso_image_extract(first, 0, 0);
    for (size_t i = 1; i < second->size; i += 4)
        second->pixels[i] ^= 8;
    g_autoptr(GessoTextureSpread) a = test_spread(first);
    g_autoptr(GessoTextureSpread) b = test_spread(second);
    g_autofree GessoTextureLikeness *likeness = gesso_texture_compare(a, b, NULL);
    g_assert_cmpfloat_with_epsilon(likeness->colour, 10 * log10(255.0 * 255 / (64 / 3.0)), 1e-3);
    const GessoTextureFindings findings = {.first = first, .second = second, .spreads = {a, b}, .likeness = likeness};
    g_autofree char *verdict = gesso_texture_describe_comparison(&findings);
    g_assert_true(g_str_has_prefix(verdict, "PSNR 34.84 dB · worst 8 · "));
    g_autoptr(GessoTextureSpread) difference = gesso_texture_spread_new_difference(a, b);
    for (size_t i = 0; i < first->size; i++)
        g_assert_cmpint(difference->image->pixels[i], ==, i % 4 == 1 ? 8 : 0);
    const GessoImage blocks = {.width = 8, .height = 8, .mips = 1, .format = GESSO_PIXELS_BC1};
    g_assert_cmpuint(gesso_image_measure_with_mips(&blocks), ==, (4 + 1 + 1 + 1) * 8);
}

static void test_packing(void)
{
    g_autoptr(GessoImage) base = test_new_noise(9, 7);
    g_autoptr(GessoImage) other = test_new_noise(9, 7);
    g_autoptr(GessoImage) mask = test_new_flat(20, 3, GESSO_PIXELS_RGBA8, (float[]){0.2F, 0.2F, 0.2F, 1});
    g_autoptr(GessoImage) packed = gesso_texture_pack(
        base, (GessoChannelSource[]){
                  {other, GESSO_TAKE_BLUE, false}, {.inverts = true}, {.take = GESSO_TAKE_WHITE}, {.image = mask}});
    for (size_t i = 0; i < base->size; i += 4) {
        const uint8_t wanted[] = {other->pixels[i + 2], 255 - base->pixels[i + 1], 255, 51};
        g_assert_cmpmem(packed->pixels + i, 4, wanted, 4);
    }
    g_autoptr(GessoImage) heights = test_new_flat(9, 7, GESSO_PIXELS_RGBA16, (float[]){12345 / 65535.0F, 0, 0, 1});
    g_autoptr(GessoImage) deep = gesso_texture_pack(base, (GessoChannelSource[4]){{.image = heights}});
    g_assert_cmpint(((uint16_t *)deep->pixels)[0], ==, 12345);
    g_assert_cmpint(((uint16_t *)deep->pixels)[1], ==, base->pixels[1] * 257);
}

static void test_a_float_mask_leaves_colours_encoded(void)
{
    g_autoptr(GessoImage) base = test_new_noise(2, 2);
    g_autoptr(GessoImage) mask = test_new_flat(2, 2, GESSO_PIXELS_RGBA32F, (float[]){0.2F, 0.2F, 0.2F, 1});
    g_autoptr(GessoImage) packed = gesso_texture_pack(base, (GessoChannelSource[4]){[3] = {.image = mask}});
    g_assert_cmpint(packed->format, ==, GESSO_PIXELS_RGBA16);
    g_assert_cmpint(((uint16_t *)packed->pixels)[3], ==, 65535 / 5);
}

static void test_a_flipped_bc5_normal_map_is_whole(void)
{
    g_autoptr(GessoImage) image = gesso_image_new(4, 4, 1, 1, GESSO_PIXELS_BC5);
    image->pixels[0] = 128;
    image->pixels[8] = 204; /* 0.6, which leaves 0.8 for z. */
    g_autoptr(GessoImage) flipped = gesso_texture_pack(image, (GessoChannelSource[4]){[1] = {.inverts = true}});
    g_assert_cmpint(flipped->pixels[1], ==, 51);
    g_assert_cmpfloat_with_epsilon(flipped->pixels[2], 229.5, 1);
}

void test_add_analysis(void)
{
    g_test_add_func("/analysis/mips-faces-layers-and-slices", test_mips_faces_layers_and_slices);
    g_test_add_func("/analysis/figures-leave-out-faults-and-the-sun", test_figures_leave_out_faults_and_the_sun);
    g_test_add_func("/analysis/psnr-and-difference", test_psnr_and_difference);
    g_test_add_func("/analysis/packing", test_packing);
    g_test_add_func("/analysis/a-float-mask-leaves-colours-encoded", test_a_float_mask_leaves_colours_encoded);
    g_test_add_func("/analysis/a-flipped-bc5-normal-map-is-whole", test_a_flipped_bc5_normal_map_is_whole);
}
