/* From a session to a material file that draws the same anywhere. */
#pragma once

#include "panels/widgets/session/session.h"

/* A file to offer in a dialog: named after the effect or the material, and beside it if it is the user's. */
char *gesso_suggest_path(GessoSession *session, const char *suffix);

/* The file names its effect, so this first saves the effect and its includes where they are modified; an untitled
 * effect is saved beside `path`. Returns a sentence on what was written, or NULL with an error. */
char *gesso_export_material(GessoSession *session, GessoStore *store, const char *path, GessoDiagnostics *problems);
