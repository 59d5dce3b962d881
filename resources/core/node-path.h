/* Nodes and properties as a command line names them: "Sparks/velocity[2]/value". Each step is a child's name, id or
 * type; [N] counts from 1 among those that match. */
#pragma once

#include "resources/core/node.h"

/* The root for "" or ".". NULL with an error if a step is unknown or ambiguous. */
const GessoNode *gesso_node_path_find(const GessoNode *root, const char *path, const char *file,
                                      GessoDiagnostics *problems);

/* The same for a path whose last step is a property, which it finds in `schemas`. */
const GessoNode *gesso_node_path_find_property(const GessoNode *root, const char *path,
                                               const GessoSchema *const *schemas, const GessoProperty **property,
                                               const char *file, GessoDiagnostics *problems);

/* The shortest readable path that finds `node`, or "" for a root. */
char *gesso_node_path_of(const GessoNode *node);
