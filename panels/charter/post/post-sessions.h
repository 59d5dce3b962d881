/* Keeps the material of each of a level's post effects compiled, and knows which ones are being tried.
 *
 * Signals:
 *   changed ()  a session did, or what is tried
 */
#pragma once

#include "panels/charter/session/session.h"
#include "panels/widgets/session/session.h"
#include "runtime/level/post.h"

#define GESSO_TYPE_POST_SESSIONS (gesso_post_sessions_get_type())
G_DECLARE_FINAL_TYPE(GessoPostSessions, gesso_post_sessions, GESSO, POST_SESSIONS, GObject)

GessoPostSessions *gesso_post_sessions_of(GessoLevelSession *session); /* Made at first need; the session owns it. */

/* Both are borrowed. NULL if it names no effect; the second also while that is on its way, or has an error. */
GessoSession *gesso_post_sessions_find(GessoPostSessions *posts, const GessoEntity *entity);
GessoMaterial *gesso_post_sessions_find_material(GessoPostSessions *posts, const GessoEntity *post);

bool gesso_post_sessions_are_busy(GessoPostSessions *posts);
void gesso_post_sessions_add_findings(GessoPostSessions *posts, GessoFindings *findings);

/* One that is tried fades in while the level is edited, though it is off or its region is elsewhere. It is no edit. */
void gesso_post_sessions_set_tried(GessoPostSessions *posts, GessoNodeId id, bool is_tried);
bool gesso_post_sessions_is_tried(GessoPostSessions *posts, GessoNodeId id);
GArray *gesso_post_sessions_list_trials(GessoPostSessions *posts, bool *are_fading); /* GessoFade, as they now are. */
