/* Loads the models that are likely to be shown next, and their images, while nothing else is loading. It asks for one
 * at a time, so that a file which is wanted now waits for no queue.
 *
 * Signals:
 *   model-loaded (GessoModel *model)
 */
#pragma once

#include "resources/worker/assets.h"

#define GESSO_TYPE_LOOKAHEAD (gesso_lookahead_get_type())
G_DECLARE_FINAL_TYPE(GessoLookahead, gesso_lookahead, GESSO, LOOKAHEAD, GObject)

/* What it holds stays within `budget_bytes`. */
GessoLookahead *gesso_lookahead_new(GessoAssets *assets, size_t budget_bytes);

/* Models, the likeliest first. It lets go of all others, so open the one to show before this. */
void gesso_lookahead_set_paths(GessoLookahead *lookahead, const char *const *paths);
void gesso_lookahead_set_paused(GessoLookahead *lookahead, bool paused); /* It is at first. */

bool gesso_lookahead_is_busy(GessoLookahead *lookahead);
size_t gesso_lookahead_measure(GessoLookahead *lookahead);
