/* The types that a game declares in project.xml. Private to runtime/level. */
#pragma once

#include "runtime/level/types.h"

#define GESSO_MOST_DECLARED_PROPERTIES 200 /* Of one type. A file's element holds little more. */

/* `node` is an <entity-type> in the file `path`. All that the type is made of is added to `memory`, to be freed with
 * g_free. NULL with an error if it has no usable name; a faulty property is reported and left out. */
const GessoEntityType *gesso_entity_type_declare(const GessoNode *node, const char *path, GPtrArray *memory,
                                                 GessoDiagnostics *problems);
