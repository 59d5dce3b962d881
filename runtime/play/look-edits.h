/* Edits that change only how a level looks, and so need not disturb a run. */
#pragma once

#include "runtime/level/level.h"

/* All but suns, lighting, lights, post effects, texts, skies, oceans and terrain layers are the very same entities, in
 * the same order. */
bool gesso_levels_differ_only_in_look(const GessoLevel *before, const GessoLevel *after);
