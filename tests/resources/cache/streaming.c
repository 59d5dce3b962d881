#include "resources/cache/streaming.h"
#include "resources/formats/txb.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>
#include <string.h>

/* A whole chain of RGBA8 mips of a square whose side is a power of two. */
#define CHAIN_BYTES(side) ((size_t)4 * (4 * (side) * (side)-1) / 3)

/* Every byte of a mip is its width in eights. */
static const char *write_texture(const char *name, int width, int height)
{
    g_autoptr(GessoImage) image =
        gesso_image_new(width, height, 1, (int)g_bit_storage(MAX(width, height)), GESSO_PIXELS_RGBA8);
    for (int mip = 0; mip < image->mips; mip++)
        memset(gesso_image_get_pixels(image, mip, 0), (width >> mip) / 8, gesso_image_get_plane_size(image, mip));
    g_autoptr(GBytes) bytes = gesso_txb_encode(image);
    const char *path = test_path(name);
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), NULL));
    return path;
}

static int get_width(GessoStreamedTexture *texture)
{
    const GessoImage *image = gesso_streamed_texture_get_image(texture);
    for (int mip = 0; mip < image->mips; mip++)
        g_assert_cmpint(*gesso_image_get_pixels(image, mip, 0), ==, (image->width >> mip) / 8);
    return image->width;
}

/* Two frames with these in view. */
static void look_at(GessoStreamer *streamer, GessoStreamedTexture *first, GessoStreamedTexture *second, int side)
{
    for (int frame = 0; frame < 2; frame++) {
        gesso_streamed_texture_want(first, side);
        if (second)
            gesso_streamed_texture_want(second, side);
        gesso_streamer_update(streamer, NULL);
        gesso_streamer_wait(streamer);
    }
}

static void test_small_mips_come_first(void)
{
    g_autoptr(GessoStreamer) streamer = gesso_streamer_new(SIZE_MAX, NULL, NULL);
    g_autoptr(GessoStreamedTexture) texture = gesso_streamer_open(streamer, write_texture("a.txb", 512, 512), NULL);
    g_autoptr(GessoStreamedTexture) again = gesso_streamer_open(streamer, test_path("a.txb"), NULL);
    g_assert_true(again == texture);
    g_assert_cmpint(get_width(texture), ==, 64);
    g_assert_cmpuint(gesso_streamer_measure(streamer), ==, CHAIN_BYTES(64));
    look_at(streamer, texture, NULL, 129);
    g_assert_cmpint(get_width(texture), ==, 256);
    look_at(streamer, texture, NULL, 9999);
    g_assert_cmpint(get_width(texture), ==, 512);
    g_assert_false(gesso_streamer_is_busy(streamer));
    g_assert_false(gesso_streamer_update(streamer, NULL));
}

static void test_the_longest_unseen_is_evicted(void)
{
    g_autoptr(GessoStreamer) streamer = gesso_streamer_new(2 * CHAIN_BYTES(256), NULL, NULL);
    g_autoptr(GessoStreamedTexture) a = gesso_streamer_open(streamer, write_texture("a.txb", 256, 256), NULL);
    g_autoptr(GessoStreamedTexture) b = gesso_streamer_open(streamer, write_texture("b.txb", 256, 256), NULL);
    g_autoptr(GessoStreamedTexture) c = gesso_streamer_open(streamer, write_texture("c.txb", 256, 256), NULL);
    look_at(streamer, b, NULL, 256);
    look_at(streamer, a, NULL, 256);
    g_assert_cmpint(get_width(b), ==, 256);
    look_at(streamer, c, NULL, 256);
    g_assert_cmpint(get_width(a), ==, 256);
    g_assert_cmpint(get_width(b), ==, 64);
    g_assert_cmpint(get_width(c), ==, 256);
}

static void test_what_is_in_view_shares_the_budget(void)
{
    g_autoptr(GessoStreamer) streamer = gesso_streamer_new(CHAIN_BYTES(512), NULL, NULL);
    g_autoptr(GessoStreamedTexture) a = gesso_streamer_open(streamer, write_texture("a.txb", 512, 512), NULL);
    g_autoptr(GessoStreamedTexture) b = gesso_streamer_open(streamer, write_texture("b.txb", 512, 512), NULL);
    look_at(streamer, a, NULL, 512);
    g_assert_cmpint(get_width(a), ==, 512);
    look_at(streamer, a, b, 512);
    g_assert_cmpint(get_width(a), ==, 256);
    g_assert_cmpint(get_width(b), ==, 256);
}

static void test_a_lost_file_is_reported_once(void)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoStreamer) streamer = gesso_streamer_new(SIZE_MAX, NULL, NULL);
    g_assert_null(gesso_streamer_open(streamer, test_write("bad.txb", "nonsense"), NULL));
    g_autoptr(GessoStreamedTexture) texture = gesso_streamer_open(streamer, write_texture("a.txb", 256, 256), NULL);
    g_unlink(test_path("a.txb"));
    for (int frame = 0; frame < 5; frame++) {
        gesso_streamed_texture_want(texture, 256);
        gesso_streamer_update(streamer, problems);
        gesso_streamer_wait(streamer);
    }
    g_assert_cmpuint(gesso_diagnostics_count(problems), ==, 1);
    g_assert_false(gesso_streamed_texture_reload(texture, NULL));
    g_assert_cmpint(get_width(texture), ==, 64);
    write_texture("a.txb", 128, 128);
    g_assert_true(gesso_streamed_texture_reload(texture, NULL));
    look_at(streamer, texture, NULL, 256);
    g_assert_cmpint(get_width(texture), ==, 128);
}

static void test_random_use_keeps_the_budget_and_leaks_nothing(void)
{
    enum { COUNT = 8, BUDGET = 1 << 20 };
    g_autoptr(GRand) dice = g_rand_new_with_seed(4);
    const int images_before = gesso_image_count_alive();
    GessoStreamer *streamer = gesso_streamer_new(BUDGET, NULL, NULL);
    GessoStreamedTexture *textures[COUNT] = {0};
    const char *paths[COUNT];
    for (int i = 0; i < COUNT; i++)
        paths[i] =
            write_texture((char[]){(char)('a' + i), 0}, g_rand_int_range(dice, 1, 600), g_rand_int_range(dice, 1, 600));
    for (int frame = 0; frame < 2000; frame++) {
        const int changed = g_rand_int_range(dice, 0, 4 * COUNT);
        if (changed < COUNT && textures[changed])
            g_clear_pointer(&textures[changed], gesso_streamed_texture_unref);
        else if (changed < COUNT)
            textures[changed] = gesso_streamer_open(streamer, paths[changed], NULL);
        for (int i = 0; i < COUNT; i++)
            if (textures[i] && get_width(textures[i]) > 0 && g_rand_int_range(dice, 0, 3) == 0)
                gesso_streamed_texture_want(textures[i], g_rand_int_range(dice, 1, 700));
        gesso_streamer_update(streamer, NULL);
        g_assert_cmpuint(gesso_streamer_measure(streamer), <=, BUDGET + COUNT * CHAIN_BYTES(64));
        if (g_rand_boolean(dice))
            gesso_streamer_wait(streamer);
    }
    for (int i = 0; i < COUNT; i++)
        gesso_streamed_texture_unref(textures[i]);
    g_assert_cmpuint(gesso_streamer_count_textures(streamer), ==, 0);
    gesso_streamer_free(streamer);
    g_assert_cmpint(gesso_image_count_alive(), ==, images_before);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/streaming/small-mips-first", test_small_mips_come_first);
    g_test_add_func("/streaming/eviction", test_the_longest_unseen_is_evicted);
    g_test_add_func("/streaming/shared-budget", test_what_is_in_view_shares_the_budget);
    g_test_add_func("/streaming/lost-file", test_a_lost_file_is_reported_once);
    g_test_add_func("/streaming/random-use", test_random_use_keeps_the_budget_and_leaks_nothing);
    return test_run();
}
