#include "viewport/pacing.h"

#include <glib.h>
#include <math.h>

#define FRAME_BUDGET 0.024 /* Leaves the window time to paint within a thirtieth of a second. */
#define HEADROOM 0.6       /* The resolution rises only if the frame would then take this much of its budget. */
#define PATIENCE 0.2       /* A longer wait for a picture is worth a draft. */
#define DRAFT_BUDGET 0.08
#define PART_BUDGET 0.05
#define SMOOTHING 0.5
#define PLAYING_BUDGET 0.036
#define PLAYING_SMOOTHING 0.15
#define PEAK_STRETCH 5.0 /* A peak counts for one or two of these. */
#define LAST_PLAYING_STEP 4

static const double scales[] = {1, 0.85, 0.7, 0.6, 0.5, 0.42, 0.35, 0.3, 0.25};

void gesso_pacing_restart(GessoPacing *pacing, double fixed, double per_pixel, bool is_known)
{
    pacing->fixed = fixed;
    if (is_known || per_pixel < pacing->per_pixel)
        pacing->per_pixel = pacing->latest = per_pixel;
}

void gesso_pacing_measure(GessoPacing *pacing, double pixels, int draws, double seconds)
{
    const double measured = fmax(seconds - draws * pacing->fixed, seconds / 10) / pixels;
    const double believed = fmin(measured, pacing->latest);
    if (seconds >= GESSO_STALL_SECONDS || pacing->latest == 0)
        pacing->per_pixel = measured;
    else if (believed < pacing->per_pixel / 4)
        pacing->per_pixel = believed;
    else
        pacing->per_pixel += SMOOTHING * (believed - pacing->per_pixel);
    pacing->latest = measured;
}

double gesso_pacing_expect(const GessoPacing *pacing, double pixels)
{
    return pacing->fixed + pacing->per_pixel * pixels;
}

/* Fewer pixels do not help where the time goes on vertices. */
static double allow(const GessoPacing *pacing, double budget)
{
    return fmax(budget, 1.5 * pacing->fixed);
}

static double expect_at(const GessoPacing *pacing, double pixels, double scale)
{
    return gesso_pacing_expect(pacing, pixels * scale * scale);
}

static int choose_step(const GessoPacing *pacing, double pixels, double budget, int step, int last)
{
    const double allowed = allow(pacing, budget);
    while (step > 0 && expect_at(pacing, pixels, scales[step - 1]) < HEADROOM * allowed)
        step--;
    while (step < last && expect_at(pacing, pixels, scales[step]) > allowed)
        step++;
    return step;
}

static double draft_if_slow(const GessoPacing *pacing, double pixels, double scale)
{
    if (expect_at(pacing, pixels, scale) <= allow(pacing, PATIENCE))
        return scale;
    return sqrt((allow(pacing, DRAFT_BUDGET) - pacing->fixed) / (pacing->per_pixel * pixels));
}

double gesso_pacing_choose_scale(GessoPacing *pacing, double pixels, bool moving)
{
    pacing->step = moving ? choose_step(pacing, pixels, FRAME_BUDGET, pacing->step, G_N_ELEMENTS(scales) - 1) : 0;
    return draft_if_slow(pacing, pixels, scales[pacing->step]);
}

double gesso_pacing_choose_playing_scale(GessoPacing *pacing, double pixels, double now)
{
    if (now >= pacing->stretch_end) {
        pacing->peaks[1] = now < pacing->stretch_end + PEAK_STRETCH ? pacing->peaks[0] : 0;
        pacing->peaks[0] = 0;
        pacing->stretch_end = now + PEAK_STRETCH;
    }
    pacing->lasting += PLAYING_SMOOTHING * (pacing->per_pixel - pacing->lasting);
    pacing->peaks[0] = fmax(pacing->peaks[0], pacing->lasting);
    const GessoPacing at_peak = {.fixed = pacing->fixed, .per_pixel = fmax(pacing->peaks[0], pacing->peaks[1])};
    pacing->playing_step = choose_step(&at_peak, pixels, PLAYING_BUDGET, pacing->playing_step, LAST_PLAYING_STEP);
    return draft_if_slow(pacing, pixels, scales[pacing->playing_step]);
}

int gesso_pacing_choose_rows(const GessoPacing *pacing, int width, int height)
{
    const double budget = fmax(PART_BUDGET, 4 * pacing->fixed);
    const double parts = ceil(pacing->per_pixel * width * height / budget);
    return (int)ceil(height / fmax(parts, 1));
}
