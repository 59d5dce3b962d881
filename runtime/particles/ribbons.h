/* Joins particles into smooth strips: one strand for each source, in order of birth. */
#pragma once

#include "runtime/particles/strands.h"

/* What a ribbon keeps in each particle. */
enum {
    GESSO_RIBBON_OFFSET,   /* Three numbers: where it was born from its source, along the system's axes. */
    GESSO_RIBBON_MARK = 3, /* Its place on the texture, in repeats. It wraps. */
    GESSO_RIBBON_STATE_COUNT,
};

typedef struct {
    float tile;    /* Metres for a repeat; 0 stretches. */
    int smoothing; /* The most points that are added between two particles. */
    bool attached; /* It reaches up to its source. */
} GessoRibbonStyle;

/* Marks each newborn by its distance from the one before it in its strand. */
void gesso_ribbons_mark(const GessoLineUp *line, float tile);

void gesso_ribbons_write(GessoDrawing *drawing, GessoRibbonStyle style);
