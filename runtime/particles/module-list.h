/* The types that modules/meson.build lists, in each build of the kernels. Both end with NULL. */
#pragma once

#include "runtime/particles/module.h"

extern const GessoModuleType *const gesso_module_types_portable[];
extern const GessoModuleType *const gesso_module_types_avx2[];

#define GESSO_MAX_MODULE_TYPES 128
