/* Writes skin.fx's table of scattered light. Across it, the cosine of the light's angle runs from -1 to 1. Down it,
 * the square root of the curvature runs from 0, for a plane, to 1, for a ball whose radius is 2 mm. The first and the
 * last texels lie on those ends. A texel holds 128, plus 510 times what scattering adds to Lambert's law. */
#include "resources/formats/image-file.h"

#include <math.h>

enum { WIDTH = 129, HEIGHT = 33, RINGS = 256 };

/* How light spreads in skin, as a sum of Gaussians: d'Eon and Luebke, GPU Gems 3, chapter 14. */
static const struct {
    double variance; /* mm² */
    double weights[3];
} profile[] = {
    {0.0064, {0.233, 0.455, 0.649}}, {0.0484, {0.100, 0.336, 0.344}}, {0.187, {0.118, 0.198, 0}},
    {0.567, {0.113, 0.007, 0.007}},  {1.99, {0.358, 0.004, 0}},       {7.41, {0.078, 0, 0}},
};

/* The mean of Lambert's law round a ring of the ball, whose angle from the shaded point has the cosine `ring`. */
static double light_ring(double cosine, double ring)
{
    const double middle = cosine * ring;
    const double swing = sqrt(fmax((1 - cosine * cosine) * (1 - ring * ring), 0));
    if (swing <= fabs(middle))
        return fmax(middle, 0);
    const double lit = acos(-middle / swing);
    return (middle * lit + swing * sin(lit)) / G_PI;
}

/* One Gaussian of the straight distance is an exponential of a ring's cosine, so rings of equal weight are known. */
static double blur(double cosine, double curvature, double variance)
{
    const double spread = fmax(variance * curvature * curvature, 1e-12);
    const double on_ball = -expm1(-2 / spread);
    double sum = 0;
    for (int i = 0; i < RINGS; i++)
        sum += light_ring(cosine, 1 + spread * log1p(-on_ball * (i + 0.5) / RINGS));
    return sum / RINGS;
}

static void paint(uint8_t *texel, double cosine, double curvature)
{
    double light[3] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(profile); i++) {
        const double blurred = blur(cosine, curvature, profile[i].variance);
        for (int channel = 0; channel < 3; channel++)
            light[channel] += profile[i].weights[channel] * blurred;
    }
    for (int channel = 0; channel < 3; channel++)
        texel[channel] = (uint8_t)lrint(CLAMP(128 + 510 * (light[channel] - fmax(cosine, 0)), 0, 255));
    texel[3] = 255;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        g_printerr("usage: make-skin-table OUT.png\n");
        return 2;
    }
    g_autoptr(GessoImage) image = gesso_image_new(WIDTH, HEIGHT, 1, 1, GESSO_PIXELS_RGBA8);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            paint(&image->pixels[(y * WIDTH + x) * 4], 2.0 * x / (WIDTH - 1) - 1, pow((double)y / (HEIGHT - 1), 2) / 2);
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const bool written = gesso_image_save_png(image, argv[1], problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return written ? 0 : 1;
}
