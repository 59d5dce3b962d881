/* Stages' texts to their code: from the cache, or else compiled, several at a time. */
#pragma once

#include "materials/compiler/code.h"

typedef struct {
    GessoStageKind stage;
    bool only_check; /* Only its log is wanted. */
    const char *text;
    GessoCode *code; /* The result, which the caller owns. */
} GessoOrder;

typedef struct GessoBuilder GessoBuilder;

GessoBuilder *gesso_builder_new(const char *cache_folder);
void gesso_builder_free(GessoBuilder *builder);

/* Gives `code` to each GessoOrder that lacks it. Returns how many stages it had to compile. */
size_t gesso_builder_fill(GessoBuilder *builder, const GPtrArray *orders);
