/* What all parts of one Charter tab share: the level, its geometry, the selection and the findings. Main thread only.
 *
 * Getters always give the present state. The first four signals come once for a burst of changes, in this order, just
 * before the next frame; compare pointers with those that you kept to learn what changed.
 *
 * Signals:
 *   level-changed ()
 *   geometry-changed ()   after each level-changed, and when a model has loaded
 *   selection-changed ()
 *   findings-changed ()
 *   playing-changed ()    at once
 *   file-changed (const char *path)    a file that the level names, such as a script, was written or edited
 *   entity-added (const GessoNodeId *id)  the last undo step placed, pasted or imported it; whoever did so emits this
 *   view-saving (GVariantDict *view)   add what is to be kept between runs
 *   view-restored (GVariantDict *view)
 *   place-sought (const GessoPlace *place)  return TRUE after showing that line of a file, such as a script
 */
#pragma once

#include "panels/widgets/page.h"
#include "runtime/level/editing/edits.h"
#include "runtime/level/geometry.h"

#define GESSO_TYPE_LEVEL_SESSION (gesso_level_session_get_type())
G_DECLARE_FINAL_TYPE(GessoLevelSession, gesso_level_session, GESSO, LEVEL_SESSION, GObject)

/* `page` owns it. NULL with an error if the document is no level. */
GessoLevelSession *gesso_level_session_new(const GessoServices *services, GessoPage *page,
                                           GessoPropertyDocument *document, GessoDiagnostics *problems);

const GessoServices *gesso_level_session_get_services(GessoLevelSession *session);
GessoPage *gesso_level_session_get_page(GessoLevelSession *session); /* NULL once the tab has closed. */
GActionMap *gesso_level_session_get_actions(GessoLevelSession *session);
GessoLevelDraft *gesso_level_session_get_draft(GessoLevelSession *session);
GessoDocument *gesso_level_session_get_document(GessoLevelSession *session);

/* Both are borrowed until the next edit. Ref one to keep it, or to give it to a thread. */
GessoLevel *gesso_level_session_get_level(GessoLevelSession *session);
GessoGeometry *gesso_level_session_get_geometry(GessoLevelSession *session);

/* Starts to load it if it is new; geometry-changed tells when it has. Borrowed for as long as the session lives. */
const GessoAsset *gesso_level_session_open_model(GessoLevelSession *session, const char *path);
/* The same as a GessoModelFinder, whose data is the session. */
GessoModel *gesso_level_session_find_model(const char *path, const GessoEntity *asker, void *session);
bool gesso_level_session_is_loading(GessoLevelSession *session); /* A model is on its way. */

void gesso_level_session_flush(GessoLevelSession *session); /* Emits the signals that are due now. */

void gesso_level_session_announce(GessoLevelSession *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
void gesso_level_session_announce_error(GessoLevelSession *session, const GessoDiagnostics *problems); /* If any. */

/* ---- The selection. An entity that is removed leaves it, and returns with an undo unless another was chosen since. */

typedef enum { GESSO_SELECT_ONLY, GESSO_SELECT_ADD, GESSO_SELECT_REMOVE, GESSO_SELECT_TOGGLE } GessoSelectMode;

/* Entities that exist, in the order in which they were chosen. Borrowed until the next edit or choice. */
const GessoIds *gesso_level_session_get_selection(GessoLevelSession *session);
const GessoEntity *gesso_level_session_get_active(GessoLevelSession *session); /* The last of them, or NULL. */
bool gesso_level_session_is_selected(GessoLevelSession *session, GessoNodeId id);
void gesso_level_session_select(GessoLevelSession *session, const GessoIds *ids, GessoSelectMode mode); /* Or NULL. */
void gesso_level_session_select_one(GessoLevelSession *session, GessoNodeId id, GessoSelectMode mode);

/* ---- Findings, for the problems panel and the outliner's marks. Those of the level and its files are there already.
 */

/* Replaces those of `part`, a static word such as "navigation". They are copied, and may be NULL. */
void gesso_level_session_set_findings(GessoLevelSession *session, const char *part, const GessoFindings *findings);
const GessoFindings *gesso_level_session_get_findings(GessoLevelSession *session); /* Of all parts. */

/* The tests of `level` have been run, and the failures are among the findings; the others get a tick. */
void gesso_level_session_note_tested(GessoLevelSession *session, GessoLevel *level);
bool gesso_level_session_was_tested(GessoLevelSession *session, const GessoEntity *entity);

/* ---- Sculpting. While a stroke is under way, the geometry has its terrain in place of that entity's. */

void gesso_level_session_show_terrain(GessoLevelSession *session, GessoNodeId id, struct GessoTerrain *terrain);
void gesso_level_session_end_sculpting(GessoLevelSession *session);
bool gesso_level_session_is_sculpting(GessoLevelSession *session);

/* ---- Playing. Any change of the level's document, an undo too, ends it. */

bool gesso_level_session_is_playing(GessoLevelSession *session);
void gesso_level_session_set_playing(GessoLevelSession *session, bool playing);

/* ---- What parts hand to the page */

/* The content of a docked panel that the tool names. The session sinks it, and drops it when the tab closes. */
void gesso_level_session_offer_panel(GessoLevelSession *session, const char *id, GtkWidget *content);
GtkWidget *gesso_level_session_get_panel(GessoLevelSession *session, const char *id); /* Or NULL. */

/* Another document that the tab saves, undoes and asks about, such as a script. The session refs it. */
void gesso_level_session_add_document(GessoLevelSession *session, GessoDocument *document);
GPtrArray *gesso_level_session_list_documents(GessoLevelSession *session); /* References; the level's is first. */

/* Screenshots and tests wait while any part, named by a static word, is busy. */
void gesso_level_session_set_busy(GessoLevelSession *session, const char *part, bool busy);
bool gesso_level_session_is_busy(GessoLevelSession *session);
