/* The types of expressions, as far as outlines tell them. `outlines` holds the edited file's, then its includes'. */
#pragma once

#include "panels/shader/source/language/outline.h"

/* The type of the expression that ends at `index` of the edited file's code: "" for an array, NULL if unknown. */
const char *gesso_types_find(const GPtrArray *outlines, int index);

/* How many components a scalar or vector type has; 0 for any other. */
int gesso_types_count_components(const char *type);

bool gesso_types_is_field_of(const GessoSymbol *symbol, const char *type);
