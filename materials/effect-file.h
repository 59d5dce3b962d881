/* A compiled effect as a pack stores it: all that drawing needs, with no SPIR-V and nothing of the machine that built
 * it. Its files are stored as asset names; `root` is as gesso_asset_name_of takes it. */
#pragma once

#include "materials/effect.h"

#define GESSO_EFFECT_FILE_VERSION 3

/* For an entry's key. `defines` may be NULL, and is as gesso_recipe_list_defines or a stock material gives it. */
char *gesso_effect_name_variant(const char *const *defines, GessoVertexFormat format);

GBytes *gesso_effect_encode(const GessoEffect *effect, const char *root);

GessoEffect *gesso_effect_read_version(GessoReader *in, uint32_t version); /* As gesso_effect_read. */

/* `path` is the effect's. NULL with an error. Safe on any bytes. */
GessoEffect *gesso_effect_decode(GBytes *bytes, const char *path, const char *root, GessoDiagnostics *problems);
