/* The body of a .bin file, which docs/bin-format.md describes. Programs send each other models in the same layout. */
#pragma once

#include "resources/formats/model.h"
#include "resources/formats/vertices.h"

/* With an `owner`, the paths of images are relative to that file. NULL if it is cut off. Meshes are whole, but what
 * the rest refers to is not checked. */
GessoModel *gesso_model_read_body(GessoReader *in, const char *owner, uint32_t version);
