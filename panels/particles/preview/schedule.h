/* When the emitters of a system are at work, as bars for a ruler. A value that varies counts as its middle. */
#pragma once

#include "panels/widgets/timeline/ruler.h"
#include "resources/core/node.h"

/* Adds GessoBar to `bars`, up to `length` seconds: a span for each loop in which `emitter` spawns steadily, a moment
 * for each burst, and a faint bar while its particles may live. */
void gesso_schedule_add_bars(GArray *bars, const GessoNode *emitter, double length, guint row, bool selected);

/* A row for each working emitter of the system that `active` is in; of many, only for its own. */
void gesso_schedule_show(GessoRuler *ruler, const GessoNode *active, double length);
