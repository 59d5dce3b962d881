/* The materials that an actor puts on its model, kept compiled. Chunks that wear the same values share a session.
 *
 * Signals:
 *   changed ()  a session did, other than during an update
 */
#pragma once

#include "panels/widgets/session/session.h"
#include "runtime/models/actor.h"

#define GESSO_TYPE_COSTUME (gesso_costume_get_type())
G_DECLARE_FINAL_TYPE(GessoCostume, gesso_costume, GESSO, COSTUME, GObject)

/* `more` joins the vertex format of each chunk: 0, or GESSO_IN_LEVEL. */
GessoCostume *gesso_costume_new(const GessoServices *services, GessoVertexFormat more);

/* `actor` is what `document` says. Chunk `leader`, unless -1, keeps its session if others part from it, so that an
 * inspector outlives its first edit. */
void gesso_costume_update(GessoCostume *costume, GessoPropertyDocument *document, const GessoActor *actor,
                          const GessoModel *model, int leader);

/* By a chunk's name. Each is NULL where the chunk has the model's own; the last also until something can be drawn. */
GessoSession *gesso_costume_get_session(GessoCostume *costume, const char *chunk);
const char *gesso_costume_get_file(GessoCostume *costume, const char *chunk);
const char *gesso_costume_get_label(GessoCostume *costume, const char *chunk);
GessoMaterial *gesso_costume_get_material(GessoCostume *costume, const char *chunk);

void gesso_costume_add_problems(GessoCostume *costume, GessoDiagnostics *problems);
bool gesso_costume_is_busy(GessoCostume *costume);
