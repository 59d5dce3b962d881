/* Paints stock particle textures. A file's name says which. */
#include "data/textures/particles/sprite.h"
#include "resources/formats/image-file.h"

typedef struct {
    const char *file;
    Sprite paint;
    int width, height; /* Of one cell. */
    int cells_across;  /* And down. */
} Sheet;

static const Sheet sheets[] = {
    {"bolt.png", paint_bolt, 16, 128, 1},
    {"drop.png", paint_drop, 64, 64, 1},
    {"fireball-4x4.png", paint_fireball, 192, 192, 4},
    {"flame-4x4.png", paint_flame, 128, 128, 4},
    {"flash.png", paint_flash, 256, 256, 1},
    {"glow.png", paint_glow, 128, 128, 1},
    {"ring.png", paint_ring, 256, 256, 1},
    {"sigil.png", paint_sigil, 512, 512, 1},
    {"smoke-4x4.png", paint_smoke, 192, 192, 4},
    {"snowflake-2x2.png", paint_snowflake, 128, 128, 2},
    {"spark.png", paint_spark, 64, 64, 1},
    {"splash-2x2.png", paint_splash, 128, 128, 2},
    {"star.png", paint_star, 128, 128, 1},
    {"stream.png", paint_stream, 256, 128, 1},
    {"wisp.png", paint_wisp, 256, 128, 1},
};

static void paint_pixel(const Sheet *sheet, int x, int y, uint8_t *pixel)
{
    const vec2s point = {
        {(x % sheet->width + 0.5f) * 2 / sheet->width - 1, 1 - (y % sheet->height + 0.5f) * 2 / sheet->height}};
    const Dab dab = sheet->paint(point, y / sheet->height * sheet->cells_across + x / sheet->width);
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)lrintf(255 * gesso_srgb_encode(glm_clamp_zo(dab.colour.raw[channel])));
    pixel[3] = (uint8_t)lrintf(255 * glm_clamp_zo(dab.alpha));
}

static bool write_sheet(const Sheet *sheet, const char *path, GessoDiagnostics *problems)
{
    const int width = sheet->width * sheet->cells_across;
    const int height = sheet->height * sheet->cells_across;
    g_autoptr(GessoImage) image = gesso_image_new(width, height, 1, 1, GESSO_PIXELS_RGBA8);
    for (int i = 0; i < width * height; i++)
        paint_pixel(sheet, i % width, i / width, &image->pixels[i * 4]);
    return gesso_image_save_png(image, path, problems);
}

static bool write_file(const char *path, GessoDiagnostics *problems)
{
    g_autofree char *name = g_path_get_basename(path);
    for (size_t i = 0; i < G_N_ELEMENTS(sheets); i++)
        if (g_str_equal(name, sheets[i].file))
            return write_sheet(&sheets[i], path, problems);
    gesso_diagnostics_error(problems, (GessoPlace){0}, "there is no sprite called %s", name);
    return false;
}

int main(int argc, char **argv)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    bool written = true;
    for (int i = 1; written && i < argc; i++)
        written = write_file(argv[i], problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return written ? 0 : 1;
}
