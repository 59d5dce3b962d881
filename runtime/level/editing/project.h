/* Keeps a level's own types when it is saved outside its project. */
#pragma once

#include "resources/core/node.h"

/* If `level`, now at `new_path`, uses a type of the project that it had at `old_path` and has no project where it is,
 * a copy of that project is written beside it. Returns the copy's path, or NULL. */
char *gesso_project_follow_level(const GessoNode *level, const char *old_path, const char *new_path,
                                 GessoDiagnostics *problems);
