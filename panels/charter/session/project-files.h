/* The files of a level's project that its entities can use. They are sought on a thread.
 *
 * Signals:
 *   changed ()
 */
#pragma once

#include "panels/charter/session/session.h"

#define GESSO_TYPE_PROJECT_FILES (gesso_project_files_get_type())
G_DECLARE_FINAL_TYPE(GessoProjectFiles, gesso_project_files, GESSO, PROJECT_FILES, GObject)

GessoProjectFiles *gesso_project_files_of(GessoLevelSession *session); /* The session owns it. */
void gesso_project_files_refresh(GessoProjectFiles *files);

/* Under the folder of project.xml, or else of the level: models, actors, particle systems, other levels, materials and
 * scripts, by name; then the stock particle systems. Ends with NULL. */
const char *const *gesso_project_files_list(GessoProjectFiles *files);

bool gesso_path_fits(const char *path, const char *const *suffixes); /* Those have no dots. */
