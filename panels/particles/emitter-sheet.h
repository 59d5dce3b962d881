/* An emitter's properties, with the parameters of its material among them. The first edit of a stock material, or of a
 * bare effect, gives the emitter a material of its own. */
#pragma once

#include "panels/particles/session/selection.h"
#include "panels/widgets/page.h"

/* Each material that it edits is added to `edited` (references to GessoDocument), for `page` to save and undo. */
GessoSheet *gesso_emitter_sheet_new(GessoPage *page, const GessoServices *services, GessoParticleSelection *selection,
                                    GessoNodeId emitter, GPtrArray *edited);
