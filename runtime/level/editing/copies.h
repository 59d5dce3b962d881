/* Entities taken out of their level. Private to this folder. */
#pragma once

#include "runtime/level/editing/draft-private.h"

/* A <level> of copies of `outermost`, with their ids written, placed in `frame` (NULL for the world), and with paths
 * as the draft's file holds them. The agents and layers that they need come first, and have the attribute `mark`
 * unless that is NULL. Links to anything else stay only if `keeps_outer_links`. */
GessoNode *gesso_level_extract(GessoLevelDraft *draft, const GessoIds *outermost, const float *frame, const char *mark,
                               bool keeps_outer_links);
