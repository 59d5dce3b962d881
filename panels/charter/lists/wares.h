/* What the palette offers. */
#pragma once

#include "runtime/level/types.h"

typedef struct {
    const GessoEntityType *type;
    const char *family; /* Its heading. */
    char *label, *tip;
    char **recipe; /* As the stage takes one. */
} GessoWare;

/* Those of one family stand together. They borrow from `types`. `files` ends with NULL. */
GPtrArray *gesso_wares_list(const GessoEntityTypes *types, const char *const *files);

/* The property for which a file must be chosen before the recipe is of any use; or NULL. */
const GessoProperty *gesso_recipe_find_missing_file(const GessoEntityTypes *types, const char *const *recipe);
