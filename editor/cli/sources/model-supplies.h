/* The stock effects and the images that staging a model asks for, loaded for a command. */
#pragma once

#include "runtime/models/staging.h"

typedef struct GessoModelSupplies GessoModelSupplies;

/* `materials` has an entry for each chunk, which is NULL where it keeps its own. All is borrowed. */
GessoModelSupplies *gesso_model_supplies_new(const GessoModel *model, const char *file, GessoMaterial **materials,
                                             GessoDiagnostics *problems);
void gesso_model_supplies_free(GessoModelSupplies *supplies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoModelSupplies, gesso_model_supplies_free)

/* It compiles an effect at once, but only notes that an image is wanted. */
GessoModelSupplier gesso_model_supplies_get_supplier(GessoModelSupplies *supplies);

/* Reads the wanted images on all cores. One that cannot be read is a warning, and shows as missing. */
void gesso_model_supplies_load_images(GessoModelSupplies *supplies);
