/* Bakes the nodes and skins of a model into one mesh. */
#pragma once

#include "resources/formats/model.h"

/* It has tangents if it has UVs. NULL with an error if there are no triangles, or too many. */
GessoMesh *gesso_model_flatten(const GessoModel *model, const char *path, GessoDiagnostics *problems);
