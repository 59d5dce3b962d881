/* A level as JSON, for other engines. docs/level-format.md describes it. */
#pragma once

#include "runtime/level/level.h"

#define GESSO_LEVEL_JSON_VERSION 1

char *gesso_level_to_json(const GessoLevel *level, const char *path); /* Files are named from `path`. */
