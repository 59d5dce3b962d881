/* A wearer is an element of another kind of source, such as an actor's <chunk>, that holds an instance of its own: its
 * attribute `material` names a material or an effect, and it has a material's `technique` and children. */
#pragma once

#include "materials/recipe.h"

/* The <material> that it stands for in `path`. NULL with an error if its file does not exist; `files`, unless NULL,
 * then gains a copy of that file's path. */
GessoNode *gesso_wearer_to_material(const GessoNode *wearer, const char *path, const GessoOverlay *overlay,
                                    GPtrArray *files, GessoDiagnostics *problems);
