/* Keeps a tab's nav-meshes, and the results of its level's tests, in step with its edits. Main thread only.
 *
 * Signals:
 *   baked ()       there are new meshes, and the session has their findings
 *   progressed ()  several times a second during a long bake, and at its end
 */
#pragma once

#include "panels/charter/session/session.h"
#include "runtime/navigation/bake.h"

#define GESSO_TYPE_NAV_BAKERY (gesso_nav_bakery_get_type())
G_DECLARE_FINAL_TYPE(GessoNavBakery, gesso_nav_bakery, GESSO, NAV_BAKERY, GObject)

GessoNavBakery *gesso_nav_bakery_of(GessoLevelSession *session); /* Made at first need; the session owns it. */

/* Borrowed: the last to be finished, which may be of an earlier geometry; or NULL. */
GessoNavMeshes *gesso_nav_bakery_get_meshes(GessoNavBakery *bakery);
bool gesso_nav_bakery_is_current(GessoNavBakery *bakery);

float gesso_nav_bakery_get_progress(GessoNavBakery *bakery); /* Of a long bake, from 0 to 1; else negative. */
