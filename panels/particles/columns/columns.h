/* The emitters of a system side by side, each a header over its stack of modules. It adds the actions that edit them
 * to `page`.
 *
 * Signals:
 *   curves-requested (GessoSheet *sheet)  the user wants all the curves of that node in the curve editor
 */
#pragma once

#include "panels/particles/session/player.h"

#define GESSO_TYPE_EMITTER_COLUMNS (gesso_emitter_columns_get_type())
G_DECLARE_FINAL_TYPE(GessoEmitterColumns, gesso_emitter_columns, GESSO, EMITTER_COLUMNS, AdwBin)

/* With no `player` it shows no counts, portraits or problems. */
GtkWidget *gesso_emitter_columns_new(GessoPage *page, const GessoServices *services, GessoParticleSelection *selection,
                                     GessoParticlePlayer *player);
