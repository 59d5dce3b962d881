/* Paints a stock environment as a panorama and writes it, prefiltered. */
#include "data/environments/surroundings.h"
#include "resources/core/files.h"
#include "resources/formats/environment.h"

enum { WIDTH = 1024, HEIGHT = 512 };

typedef vec3s (*Painter)(vec3s direction);

static Painter find_painter(const char *name)
{
    static const struct {
        const char *name;
        Painter paint;
    } painters[] = {{"studio", gesso_studio_paint},
                    {"daylight", gesso_daylight_paint},
                    {"sunset", gesso_sunset_paint},
                    {"night", gesso_night_paint}};
    for (size_t i = 0; i < G_N_ELEMENTS(painters); i++)
        if (g_str_equal(painters[i].name, name))
            return painters[i].paint;
    return NULL;
}

static GessoImage *paint_panorama(Painter paint)
{
    GessoImage *panorama = gesso_image_new(WIDTH, HEIGHT, 1, 1, GESSO_PIXELS_RGBA16F);
    uint16_t *out = (uint16_t *)panorama->pixels;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const vec3s light = paint(gesso_direction(-360 * (x + 0.5f) / WIDTH, 90 - 180 * (y + 0.5f) / HEIGHT));
            for (int channel = 0; channel < 4; channel++)
                *out++ = gesso_half_from_float(channel < 3 ? light.raw[channel] : 1);
        }
    }
    return panorama;
}

int main(int argc, char **argv)
{
    const Painter paint = argc == 3 ? find_painter(argv[1]) : NULL;
    if (!paint) {
        g_printerr("usage: make-environment studio|daylight|sunset|night OUT.env\n");
        return 2;
    }
    g_autoptr(GessoImage) panorama = paint_panorama(paint);
    g_autoptr(GessoEnvironment) environment = gesso_environment_new_from_panorama(panorama);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    gesso_environment_write(environment, bytes);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const bool written = gesso_file_write(argv[2], bytes->data, bytes->len, problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return written ? 0 : 1;
}
