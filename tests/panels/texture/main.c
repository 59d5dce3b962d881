#include "tests/panels/texture/images.h"

#include "resources/formats/texels.h"

GessoImage *test_new_noise(int width, int height)
{
    GessoImage *image = gesso_image_new(width, height, 1, 1, GESSO_PIXELS_RGBA8);
    for (size_t i = 0; i < image->size; i++)
        image->pixels[i] = i % 4 == 3 ? 255 : (uint8_t)g_test_rand_int();
    return image;
}

void test_put_texel(GessoImage *image, int x, int y, const float texel[4])
{
    gesso_image_write_texels(image, (GessoImageArea){0, 0, x, y, 1, 1}, texel);
}

GessoImage *test_new_flat(int width, int height, GessoPixelFormat format, const float texel[4])
{
    GessoImage *image = gesso_image_new(width, height, 1, 1, format);
    for (int i = 0; i < width * height; i++)
        test_put_texel(image, i % width, i / width, texel);
    return image;
}

GessoTextureSpread *test_spread(GessoImage *image)
{
    return gesso_texture_spread_new(image, (GessoTexturePart){.face = -1}, NULL);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    test_add_analysis();
    test_add_edits();
    test_add_picture();
    return test_run();
}
