/* A particle document, and which of its nodes are selected and soloed. Neither is saved in it, or undone.
 *
 * Signals:
 *   changed ()       the selection did, also because a selected node is gone
 *   solo-changed ()
 *   refused (const char *reason)  one of its sheets was given a value that the document does not take
 */
#pragma once

#include "panels/widgets/sheet.h"
#include "runtime/particles/editing/edits.h"

#define GESSO_TYPE_PARTICLE_SELECTION (gesso_particle_selection_get_type())
G_DECLARE_FINAL_TYPE(GessoParticleSelection, gesso_particle_selection, GESSO, PARTICLE_SELECTION, GObject)

GessoParticleSelection *gesso_particle_selection_new(GessoPropertyDocument *document); /* Refs it. */
GessoPropertyDocument *gesso_particle_selection_get_document(GessoParticleSelection *selection);

const GessoNode *gesso_particle_selection_find(GessoParticleSelection *selection, GessoNodeId id); /* Or NULL. */

/* The node whose properties show: the last one selected, or the root if there is none. */
const GessoNode *gesso_particle_selection_get_active(GessoParticleSelection *selection);
GPtrArray *gesso_particle_selection_list(GessoParticleSelection *selection); /* GessoNode, in the file's order. */
bool gesso_particle_selection_has(GessoParticleSelection *selection, GessoNodeId id);
void gesso_particle_selection_set(GessoParticleSelection *selection, const GessoNodeId *ids, size_t count);
void gesso_particle_selection_toggle(GessoParticleSelection *selection, GessoNodeId id);

/* While any emitter is soloed, the others still run but are not drawn. */
bool gesso_particle_selection_is_solo(GessoParticleSelection *selection, GessoNodeId emitter);
bool gesso_particle_selection_is_shown(GessoParticleSelection *selection, GessoNodeId emitter);
void gesso_particle_selection_set_solo(GessoParticleSelection *selection, GessoNodeId emitter, bool solo);

/* The sheet of one node's properties: borrowed, and always the same one for an id. It has no schema while the node is
 * gone. */
GessoSheet *gesso_particle_selection_get_sheet(GessoParticleSelection *selection, GessoNodeId id);
GessoNodeId gesso_particle_sheet_get_id(GessoSheet *sheet);
