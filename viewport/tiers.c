#include "viewport/tiers.h"

#define TELLING_PICTURES 4

/* Seconds for a picture at full size, beyond which the next quality is tried. The lowest changes the look, so it comes
 * only where half the resolution would still be too slow. */
static const double limits[GESSO_QUALITY_LOW] = {0.036, 0.14};

GessoQuality gesso_tiers_choose(GessoTiers *tiers, double pixels)
{
    while (tiers->chosen < GESSO_QUALITY_LOW && tiers->pictures[tiers->chosen] >= TELLING_PICTURES &&
           gesso_pacing_expect(&tiers->pacing[tiers->chosen], pixels) > limits[tiers->chosen]) {
        tiers->chosen++;
        if (tiers->pictures[tiers->chosen] == 0)
            tiers->pacing[tiers->chosen] = tiers->pacing[tiers->chosen - 1];
    }
    tiers->pictures[tiers->chosen] = MIN(tiers->pictures[tiers->chosen] + 1, TELLING_PICTURES);
    return tiers->chosen;
}

/* The picture at rest tells what the highest costs. */
void gesso_tiers_end_movement(GessoTiers *tiers)
{
    tiers->chosen = GESSO_QUALITY_HIGH;
    tiers->pictures[GESSO_QUALITY_HIGH] = TELLING_PICTURES;
}

void gesso_tiers_forget(GessoTiers *tiers)
{
    tiers->chosen = GESSO_QUALITY_HIGH;
    for (GessoQuality quality = 0; quality < GESSO_QUALITY_COUNT; quality++)
        tiers->pictures[quality] = 0;
}
