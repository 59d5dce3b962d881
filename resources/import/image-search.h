/* Finding a model's textures on a machine that is not the artist's. */
#pragma once

#include "resources/formats/model.h"

/* Gives a `path` to each image that has neither one nor content, if its file is near the model at `path`. */
void gesso_model_find_images(GessoModel *model, const char *path);
