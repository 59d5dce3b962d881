/* Finding commands by a few typed letters. */
#pragma once

#include "editor/app/commands.h"

/* The commands that every word of `query` fits, by label or by menu, the best first. Letter case and accents do not
 * matter, and letters may be left out. An empty query gives all, in their order. The entries are borrowed. */
GPtrArray *gesso_rank_commands(const GPtrArray *commands, const char *query);
