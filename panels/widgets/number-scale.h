/* How a number moves under the pointer and the keys, and how it reads. Every result is within the limits, and is the
 * shortest decimal of a float. */
#pragma once

#include "resources/core/schema.h"

typedef struct {
    bool whole;
    GessoRange limits; /* Always finite. */
    GessoRange slider; /* Finite, or not set. */
    GessoRange reach;  /* Where drags and keys stop: the limits, or an end that the slider gives. */
    double step;       /* 0: none given. */
    double open;       /* A default that is a limit beyond the slider, and so stands for "no limit". Else 0. */
} GessoNumberScale;

typedef enum {
    GESSO_PACE_FINE = 1 << 0,   /* A tenth of the usual. */
    GESSO_PACE_COARSE = 1 << 1, /* In round steps, ten of the usual. */
} GessoPace;

/* A drag. `position` follows the pointer exactly; the values that come out are rounded. */
typedef struct {
    double start, position;
} GessoScrub;

GessoNumberScale gesso_number_scale_for(const GessoProperty *property);

double gesso_number_scale_fit(const GessoNumberScale *scale, double value);

/* Neither passes an end of the slider, unless the value started beyond it. `width` is the slider's, in pixels.
 * Where `open` is set, it takes the place of the slider's nearer end. */
double gesso_number_scale_scrub(const GessoNumberScale *scale, GessoScrub *scrub, double pixels, double width,
                                guint pace);
double gesso_number_scale_step(const GessoNumberScale *scale, double value, int direction, guint pace);

/* For display, with `dropped` fewer digits than usual where space is short. */
char *gesso_number_scale_show(const GessoNumberScale *scale, double value, int dropped);
