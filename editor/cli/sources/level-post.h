/* What the commands do with a level's post effects. */
#pragma once

#include "editor/cli/sources/source.h"
#include "editor/cli/trial.h"
#include "resources/documents/property-document.h"
#include "runtime/level/post.h"

/* With its textures; and unless `graphics` is NULL, linked and tried. NULL with an error, or if its file is missing. */
GessoMaterial *gesso_cli_load_post(const GessoRun *run, const GessoEntity *post, GessoGraphics *graphics,
                                   GessoDiagnostics *problems);
void gesso_cli_check_post(const GessoRun *run, const GessoLevel *level, GessoFindings *findings);

/* `node` is the entity's, in `document`. */
bool gesso_cli_set_post_value(GessoPropertyDocument *document, const GessoNode *node, const GessoEntity *post,
                              const char *parameter, const char *text, GessoDiagnostics *problems);
