/* Counts and times the draws of a device. */
#pragma once

#include "runtime/gpu/device.h"
#include "runtime/gpu/statistics.h"

typedef struct GessoTally GessoTally;

/* A GPU is timed by its own clock. A software driver gathers draws and paints them together, tile by tile, so there
 * the tally `waits` for each. */
GessoTally *gesso_tally_begin(bool waits);
GessoStatistics *gesso_tally_end(GessoTally *tally); /* Waits for the drawing, and frees the tally. */

void gesso_tally_name_pass(GessoTally *tally, const char *name); /* Those of one name count as one. */

void gesso_tally_begin_draw(GessoTally *tally);
void gesso_tally_add_texture(GessoTally *tally, const GessoDraw *draw, int variable);
void gesso_tally_end_draw(GessoTally *tally, const GessoDraw *draw);
