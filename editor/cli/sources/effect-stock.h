/* The variants of stock effects that a command draws with, each compiled once. */
#pragma once

#include "materials/effect.h"

typedef struct GessoEffectStock GessoEffectStock;

GessoEffectStock *gesso_effect_stock_new(GessoDiagnostics *problems); /* Borrows them. */
void gesso_effect_stock_free(GessoEffectStock *stock);

/* Borrowed. NULL with an error. */
GessoEffect *gesso_effect_stock_find(GessoEffectStock *stock, const char *path, const char *const *defines,
                                     GessoVertexFormat format);
