/* Turns a material document into something to draw, and keeps it so: it compiles the effect, loads the textures, and
 * has the worker try each new effect before the editor draws it.
 *
 * Signals:
 *   changed ()           anything below did
 *   problems-changed ()
 */
#pragma once

#include "materials/material.h"
#include "panels/widgets/session/effect-build.h"

#define GESSO_TYPE_SESSION (gesso_session_get_type())
G_DECLARE_FINAL_TYPE(GessoSession, gesso_session, GESSO, SESSION, GObject)

GessoSession *gesso_session_new(const GessoServices *services);

/* A material, or an effect's tuning. With none, the session does nothing. */
void gesso_session_set_document(GessoSession *session, GessoPropertyDocument *document);
/* In place of a document: a material or an effect, as it is on disk or in the tab that has it open. */
void gesso_session_set_file(GessoSession *session, const char *path);
/* For one of Gesso's own effects with its own values, which cannot hang. Call it before the file is set. */
void gesso_session_skip_trial(GessoSession *session);
/* In place of both: a wearer (materials/wearer.h) in `document`. The session keeps a copy, so call this again when it
 * changes. Edits go to the root's children of its type that have one of the `names`. */
void gesso_session_set_wearer(GessoSession *session, GessoPropertyDocument *document, const GessoNode *wearer);
void gesso_session_choose_wearers(GessoSession *session, const char *const *names);
/* In place of names, for a wearer that may be anywhere in the document. `find` may give NULL. */
void gesso_session_set_holder_finder(GessoSession *session, const GessoNode *(*find)(gpointer data), gpointer data);
/* The nodes that hold its values, which is the root unless it is of a wearer. */
GPtrArray *gesso_session_list_holders(GessoSession *session);
GessoPropertyDocument *gesso_session_get_document(GessoSession *session);
bool gesso_session_is_tuning(GessoSession *session);

void gesso_session_set_vertex_format(GessoSession *session, GessoVertexFormat format);
GessoEffectBuild *gesso_session_get_build(GessoSession *session);

/* Each is the last good one, or NULL, and is borrowed until the next "changed". */
const GessoRecipe *gesso_session_get_recipe(GessoSession *session);
GessoMaterial *gesso_session_get_material(GessoSession *session); /* Of the last effect that compiled. */
GessoMaterial *gesso_session_get_drawable(GessoSession *session); /* Of the last that also passed its trial. */

/* Whether `path` is the material itself, one of its parents or its effect. */
bool gesso_session_is_made_from(GessoSession *session, const char *path);

const GessoDiagnostics *gesso_session_get_problems(GessoSession *session);

/* A compile, a texture or a trial is under way, or about to be. */
bool gesso_session_is_busy(GessoSession *session);
/* An error keeps the drawable from being what the documents now say. */
bool gesso_session_is_broken(GessoSession *session);

bool gesso_material_reads_time(const GessoMaterial *material); /* So its preview needs a clock. */
