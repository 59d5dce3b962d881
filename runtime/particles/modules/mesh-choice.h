/* A mesh that a module names: a built-in shape, or a model file in its place. */
#pragma once

#include "resources/formats/model-kinds.h"
#include "runtime/particles/modules/shared-properties.h"
#include "runtime/particles/solids.h"

#define GESSO_SHAPE_PROPERTY(word)                                                                                     \
    GESSO_CHOICE_PROPERTY("shape", "Shape", gesso_solid_names, word, "A built-in mesh, 1 m across")

#define GESSO_MODEL_PROPERTY                                                                                           \
    {                                                                                                                  \
        .name = "file", .type = GESSO_VALUE_PATH, .widget = GESSO_WIDGET_FILE, .suffixes = gesso_model_extensions,     \
        .label = "Model", .tip = "A model file to use in place of the shape"                                           \
    }

/* A new reference. The shape stands in for a file that is missing or still loading. */
static inline GessoMesh *gesso_module_choose_mesh(const GessoModule *module, GessoModuleLoad *load, int shape, int file)
{
    GessoMesh *mesh = *gesso_module_get_text(module, file) ? gesso_module_find_mesh(load, file) : NULL;
    return mesh ? mesh : gesso_solid_new(gesso_module_get_choice(module, shape));
}
