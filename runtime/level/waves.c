#include "runtime/level/waves.h"

#include <glib.h>
#include <math.h>

#define GRAVITY 9.81
#define BANDS (GESSO_WAVE_COUNT / 2)
#define BAND_RATIO 1.38   /* From one wavelength to the next. */
#define LONGEST 2.0       /* In peak wavelengths. Longer waves have under 1% of the energy. */
#define WAYS 6            /* Round the compass, in each band. */
#define LEAST_SPEED 0.05  /* Metres a second. */
#define MOST_SQUEEZE 0.27 /* Of the surface, as a root mean square. With more, crests would often fold over. */
#define BEND_SHEAR 0.15

/* From 0 to 1, by SplitMix64. */
static double draw_lot(uint32_t seed, int band, int which)
{
    uint64_t bits = ((uint64_t)seed << 32 | (uint32_t)(band * 16 + which)) * 0x9E3779B97F4A7C15U + 0x632BE59BD9B4E019U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (double)((bits ^ bits >> 31) >> 11) / 0x1p53;
}

static GessoWave make_wave(double length, double heading, double lot, double amplitude)
{
    const double number = 2 * G_PI / length;
    return (GessoWave){{sin(heading), cos(heading)}, number, sqrt(GRAVITY * number), 2 * G_PI * lot, amplitude};
}

/* The share of Pierson and Moskowitz's spectrum in waves longer than so many peak wavelengths. */
static double share_beyond(double length)
{
    return exp(-1.25 * length * length);
}

/* A band has waves that run in fixed ways. The two on either side of the wind share its energy. */
static void fill_band(GessoWave pair[2], const GessoWind *wind, int band, double amplitude)
{
    const double first = fmod(band * 0.618034, 1) + draw_lot(wind->seed, 0, 15);
    const double place = wind->heading / 360 * WAYS - first;
    const double share = place - floor(place);
    for (int side = 0; side < 2; side++) {
        const int way = (((int)floor(place) + side) % WAYS + WAYS) % WAYS;
        const double length = pow(BAND_RATIO, band + 0.8 * (draw_lot(wind->seed, band, WAYS + way) - 0.5));
        pair[side] = make_wave(length, 2 * G_PI * (way + first) / WAYS, draw_lot(wind->seed, band, way),
                               amplitude * sin(G_PI / 2 * (side ? share : 1 - share)));
    }
}

/* The wind chooses among bands of fixed wavelengths. The first and last fade, so that none comes or goes at once. */
static void fill_bands(GessoWaves *waves, const GessoWind *wind)
{
    const double top = log(LONGEST * waves->length) / log(BAND_RATIO);
    const int first = (int)floor(top);
    double energies[BANDS];
    double sum = 0;
    for (int i = 0; i < BANDS; i++) {
        const double length = pow(BAND_RATIO, first - i) / waves->length;
        const double fade = i == 0 ? top - first : i == BANDS - 1 ? 1 - (top - first) : 1;
        energies[i] = fade * fade * (share_beyond(length / sqrt(BAND_RATIO)) - share_beyond(length * sqrt(BAND_RATIO)));
        sum += energies[i];
    }
    for (size_t i = 0; i < BANDS; i++)
        fill_band(&waves->each[2 * i], wind, first - (int)i, waves->height / 4 * sqrt(2 * energies[i] / sum));
}

static double measure_slope(const GessoWaves *waves)
{
    double sum = 1e-12;
    for (const GessoWave *wave = waves->each; wave < waves->each + GESSO_WAVE_COUNT; wave++)
        sum += pow(wave->amplitude * wave->number, 2) / 2;
    return sqrt(sum);
}

/* Height and period grow with the fetch by the laws of JONSWAP, until the sea is fully developed. */
GessoWaves gesso_waves_of_wind(const GessoWind *wind)
{
    static const double bend_lengths[GESSO_BEND_COUNT] = {890, 410, 170, 71};
    const double speed = fmax(wind->speed, LEAST_SPEED);
    const double fetch = GRAVITY * wind->fetch / (speed * speed);
    const double period = fmin(0.286 * cbrt(fetch), 7.16) * speed / GRAVITY;
    GessoWaves waves = {
        .height = fmin(0.0016 * sqrt(fetch), 0.21) * wind->speed * wind->speed / GRAVITY,
        .length = GRAVITY * period * period / (2 * G_PI),
    };
    fill_bands(&waves, wind);
    waves.sway = wind->choppiness * fmin(MOST_SQUEEZE / measure_slope(&waves), 3);
    waves.surf = 0.25 * waves.height / (1 + waves.height);
    waves.shoal = 0.5 + 2.5 * waves.height;
    for (int i = 0; i < GESSO_BEND_COUNT; i++) {
        waves.bends[i] = make_wave(bend_lengths[i], 2.1 * i + draw_lot(wind->seed, i, 13), draw_lot(wind->seed, i, 14),
                                   BEND_SHEAR * bend_lengths[i] / (2 * G_PI));
        waves.bends[i].frequency = 0;
    }
    return waves;
}

double gesso_wave_get_phase(const GessoWave *wave, double x, double z, double time)
{
    const double phase = wave->number * (wave->way[0] * x + wave->way[1] * z) - wave->frequency * time + wave->phase;
    return phase - 2 * G_PI * floor(phase / (2 * G_PI));
}

void gesso_waves_displace(const GessoWaves *waves, double x, double z, double depth, double time, double moved[3])
{
    double bent[2] = {x, z};
    double delay = 0; /* Of the surf, so that it does not reach all of a beach at once. */
    for (const GessoWave *bend = waves->bends; bend < waves->bends + GESSO_BEND_COUNT; bend++) {
        const double sine = sin(gesso_wave_get_phase(bend, x, z, 0));
        bent[0] += bend->amplitude * bend->way[1] * sine;
        bent[1] -= bend->amplitude * bend->way[0] * sine;
        delay += sine;
    }
    const double deep = CLAMP(depth / waves->shoal, 0, 1);
    const double strength = deep * (2 - deep);
    moved[0] = moved[2] = 0;
    moved[1] = (1 - strength) * waves->surf * cos(2 * G_PI * time / GESSO_SURF_PERIOD + 12 * deep + delay);
    for (const GessoWave *wave = waves->each; wave < waves->each + GESSO_WAVE_COUNT; wave++) {
        const double phase = gesso_wave_get_phase(wave, bent[0], bent[1], time);
        const double aside = strength * waves->sway * wave->amplitude * sin(phase);
        moved[0] -= aside * wave->way[0];
        moved[1] += strength * wave->amplitude * cos(phase);
        moved[2] -= aside * wave->way[1];
    }
}
