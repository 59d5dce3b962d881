/* Writes the random numbers that GessoQuickNoise reads: one slice of a lattice in red, and the next in green. */
#include "data/textures/pattern.h"
#include "resources/formats/image-file.h"

/* As in lib/noise.fxh. A slice is the one before it, shifted. */
enum { SIDE = 256, SHIFT_X = 37, SHIFT_Y = 17 };

static uint8_t choose_byte(int x, int y)
{
    return (uint8_t)(256 * cell_random(x, y, SIDE, SIDE, 90));
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        g_printerr("usage: make-noise OUT.png\n");
        return 2;
    }
    g_autoptr(GessoImage) image = gesso_image_new(SIDE, SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    for (int i = 0; i < SIDE * SIDE; i++) {
        image->pixels[i * 4] = choose_byte(i % SIDE, i / SIDE);
        image->pixels[i * 4 + 1] = choose_byte(i % SIDE + SHIFT_X, i / SIDE + SHIFT_Y);
        image->pixels[i * 4 + 3] = 255;
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const bool written = gesso_image_save_png(image, argv[1], problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return written ? 0 : 1;
}
