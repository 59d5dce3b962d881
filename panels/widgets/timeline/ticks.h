/* Where a ruler of seconds has its ticks. */
#pragma once

#include <glib.h>

typedef struct {
    double step;  /* Seconds from one tick to the next. */
    int labelled; /* Every so many ticks have a label. */
} GessoTicks;

/* Labels fall on 1, 2 or 5 times a power of ten, as close as `label_width` allows. Widths are in pixels. */
GessoTicks gesso_ticks_choose(double length, double width, double label_width);
