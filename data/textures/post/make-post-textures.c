/* Writes one texture of the stock post effects. */
#include "data/textures/post/growth.h"
#include "resources/formats/image-file.h"

enum { LOOK_UP_SIDE = 32 };

static const Species frost = {
    .stems = 54,
    .ticks = 560,
    .is_paired = true,
    .tilt = 0.25f,
    .ranks =
        {
            {{300, 520},
             .radius = 1.9f,
             .speed = 1,
             .curl = 0.003f,
             .coil = 0.7f,
             .wander = 0.0004f,
             .spacing = 9,
             .angle = 0.85f,
             .splits = 0.012f,
             .gap = 2},
            {{55, 85},
             .radius = 1.2f,
             .speed = 0.55f,
             .curl = 0.005f,
             .wander = 0.0006f,
             .spacing = 4.5f,
             .angle = 0.9f,
             .gap = 1},
            {{4, 10}, .radius = 0.6f, .speed = 0.25f, .gap = 0.4f},
        },
};

static const Species veins = {
    .stems = 44,
    .ticks = 520,
    .ranks =
        {
            {{260, 430},
             .radius = 7,
             .speed = 1,
             .curl = 0.001f,
             .wander = 0.008f,
             .spacing = 34,
             .angle = 0.7f,
             .splits = 0.3f},
            {{70, 170},
             .radius = 2.4f,
             .speed = 0.8f,
             .curl = 0.002f,
             .wander = 0.02f,
             .spacing = 17,
             .angle = 0.8f,
             .splits = 0.15f,
             .gap = 2},
            {{20, 60}, .radius = 0.9f, .speed = 0.6f, .wander = 0.035f, .gap = 1},
        },
};

static const Species tendrils = {
    .stems = 34,
    .ticks = 620,
    .ranks =
        {
            {{330, 500},
             .radius = 17,
             .speed = 1,
             .curl = 0.002f,
             .coil = 8,
             .wander = 0.005f,
             .spacing = 62,
             .angle = 0.75f,
             .splits = 0.15f},
            {{110, 210},
             .radius = 6,
             .speed = 0.8f,
             .curl = 0.006f,
             .coil = 8,
             .wander = 0.007f,
             .spacing = 30,
             .angle = 0.9f},
            {{22, 60}, .radius = 1.8f, .speed = 0.5f, .curl = 0.02f, .coil = 3, .wander = 0.015f},
        },
};

/* Red grows across each square, green down it, and blue from one square to the next. */
static GessoImage *new_look_up(void)
{
    const int width = LOOK_UP_SIDE * LOOK_UP_SIDE;
    GessoImage *image = gesso_image_new(width, LOOK_UP_SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    for (int i = 0; i < width * LOOK_UP_SIDE; i++) {
        const int steps[] = {i % LOOK_UP_SIDE, i / width, i % width / LOOK_UP_SIDE, LOOK_UP_SIDE - 1};
        for (int channel = 0; channel < 4; channel++)
            image->pixels[4 * i + channel] = (uint8_t)((255 * steps[channel] + LOOK_UP_SIDE / 2) / (LOOK_UP_SIDE - 1));
    }
    return image;
}

static GessoImage *new_texture(const char *name)
{
    if (g_str_equal(name, "frost"))
        return grow(&frost);
    if (g_str_equal(name, "veins"))
        return grow(&veins);
    if (g_str_equal(name, "tendrils"))
        return grow(&tendrils);
    return g_str_equal(name, "look-up") ? new_look_up() : NULL;
}

int main(int argc, char **argv)
{
    g_autoptr(GessoImage) image = argc == 3 ? new_texture(argv[1]) : NULL;
    if (!image) {
        g_printerr("usage: make-post-textures frost|veins|tendrils|look-up OUT.png\n");
        return 2;
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const bool written = gesso_image_save_png(image, argv[2], problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return written ? 0 : 1;
}
