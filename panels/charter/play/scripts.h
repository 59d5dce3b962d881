/* The scripts of one level as documents of its tab. They are checked on a thread, soon after each edit.
 *
 * Signals:
 *   checked (const char *path, const char *text)  that file has changed; the text is NULL if it has an error now
 */
#pragma once

#include "panels/charter/session/session.h"

#define GESSO_TYPE_LEVEL_SCRIPTS (gesso_level_scripts_get_type())
G_DECLARE_FINAL_TYPE(GessoLevelScripts, gesso_level_scripts, GESSO, LEVEL_SCRIPTS, GObject)

GessoLevelScripts *gesso_level_scripts_of(GessoLevelSession *session); /* The session owns it. */

/* The tab holds it from then on. Borrowed; NULL with an error. */
GessoTextDocument *gesso_level_scripts_open(GessoLevelScripts *scripts, const char *path, GessoDiagnostics *problems);

/* Gives the region a new script: beside the level or, until that has a place of its own, untitled. */
bool gesso_level_scripts_create(GessoLevelScripts *scripts, const GessoEntity *region, GessoDiagnostics *problems);

GessoOverlay *gesso_level_scripts_new_overlay(GessoLevelScripts *scripts); /* The text of those that are open. */

/* An error of a run is among the level's problems until its file is edited. NULL forgets them all. */
void gesso_level_scripts_note_failure(GessoLevelScripts *scripts, const GessoFinding *finding);
