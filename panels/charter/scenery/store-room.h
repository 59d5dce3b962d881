/* The models, actors, materials and particle systems that a level names, loaded at first need and kept up to date.
 *
 * Signals:
 *   changed ()  something has come or changed, so what the supplier lent is void
 */
#pragma once

#include "panels/charter/post/post-sessions.h"
#include "panels/charter/session/session.h"
#include "runtime/scenery/supplier.h"

#define GESSO_TYPE_STORE_ROOM (gesso_store_room_get_type())
G_DECLARE_FINAL_TYPE(GessoStoreRoom, gesso_store_room, GESSO, STORE_ROOM, GObject)

GessoStoreRoom *gesso_store_room_new(const GessoServices *services, GessoPostSessions *posts); /* Borrows both. */
GessoScenerySupplier gesso_store_room_get_supplier(GessoStoreRoom *room);

bool gesso_store_room_is_busy(GessoStoreRoom *room);
/* What is wrong inside the actors, materials and particle systems of `level`. Each is laid on its first user. */
void gesso_store_room_add_findings(GessoStoreRoom *room, const GessoLevel *level, GessoFindings *findings);
