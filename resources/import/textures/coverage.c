#include "resources/import/textures/coverage.h"

#include "resources/formats/texels.h"

#include <math.h>

enum { LEVELS = 256, LEAST_SOLID = 128 };

static int get_level(float alpha)
{
    return alpha > 0 ? (int)(MIN(alpha, 1) * 510 + 1) / 2 : 0;
}

/* For each level of alpha, the share of the texels that reach it. */
static void find_shares(const GessoImage *image, int plane, double shares[LEVELS + 1])
{
    size_t counts[LEVELS] = {0};
    g_autofree float *row = g_new(float, (size_t)4 * image->width);
    for (int y = 0; y < image->height; y++) {
        gesso_image_read_texels(image, (GessoImageArea){0, plane, 0, y, image->width, 1}, row);
        for (int x = 0; x < image->width; x++)
            counts[get_level(row[4 * x + 3])]++;
    }
    shares[LEVELS] = 0;
    for (int level = LEVELS - 1; level >= 0; level--)
        shares[level] = shares[level + 1] + (double)counts[level] / image->width / image->height;
}

double gesso_cutout_measure(const GessoImage *image, int plane)
{
    double shares[LEVELS + 1];
    find_shares(image, plane, shares);
    return shares[LEAST_SOLID];
}

/* Of equally good ones, the nearest to the test's own. */
static int choose_threshold(const double shares[LEVELS + 1], double coverage)
{
    int best = LEAST_SOLID;
    for (int distance = 1; distance < LEAST_SOLID; distance++) {
        for (int level = LEAST_SOLID - distance; level <= LEAST_SOLID + distance; level += 2 * distance) {
            if (fabs(shares[level] - coverage) < fabs(shares[best] - coverage))
                best = level;
        }
    }
    return best;
}

/* Where so many texels have one level that no threshold comes near, as with thin blades, only some of them pass. */
typedef struct {
    int level; /* -1 where there is no need. */
    double share;
    size_t seen;
} Tie;

static Tie find_tie(const double shares[LEVELS + 1], double coverage, int threshold)
{
    const double tolerance = 0.02;
    if (fabs(shares[threshold] - coverage) <= tolerance * coverage)
        return (Tie){.level = -1};
    int level = 1;
    while (level < LEVELS - 1 && shares[level + 1] > coverage)
        level++;
    const double tied = shares[level] - shares[level + 1];
    return tied > 0 ? (Tie){level, (coverage - shares[level + 1]) / tied, 0} : (Tie){.level = -1};
}

/* Steps of the golden ratio spread them evenly. Either result is clear of one half, so that compression keeps it. */
static float break_tie(Tie *tie)
{
    const double golden_ratio = 1.618033988749895;
    return fmod(0.5 + golden_ratio * (double)tie->seen++, 1) < tie->share ? 0.625f : 0.375f;
}

/* `edge` moves to one half. Lowering it stretches what lies above, so that solid stays solid. */
static float move_edge(float alpha, float edge)
{
    return edge > 0.5f && alpha > edge ? 1 - (1 - alpha) / (2 - 2 * edge) : MIN(alpha / (2 * edge), 1);
}

void gesso_cutout_restore(GessoImage *image, int plane, double coverage)
{
    double shares[LEVELS + 1];
    find_shares(image, plane, shares);
    const int threshold = choose_threshold(shares, coverage);
    Tie tie = find_tie(shares, coverage, threshold);
    if (threshold == LEAST_SOLID && tie.level < 0)
        return;
    const float edge = ((tie.level < 0 ? threshold : tie.level) - 0.5f) / 255;
    g_autofree float *row = g_new(float, (size_t)4 * image->width);
    for (int y = 0; y < image->height; y++) {
        const GessoImageArea area = {0, plane, 0, y, image->width, 1};
        gesso_image_read_texels(image, area, row);
        for (float *alpha = row + 3; alpha < row + 4 * (size_t)image->width; alpha += 4)
            *alpha = get_level(*alpha) == tie.level ? break_tie(&tie) : move_edge(*alpha, edge);
        gesso_image_write_texels(image, area, row);
    }
}
