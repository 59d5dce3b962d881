/* Reliefs from height map files. Any thread. */
#pragma once

#include "resources/core/diagnostics.h"
#include "runtime/terrain/relief.h"

/* A file, and what a RAW file cannot tell of itself. */
typedef struct {
    const char *path;
    int raw_width; /* 0 for a square. */
    int raw_bits;  /* 8, 16, or 32 for floats from 0 to 1; 0 to go by the extension. */
    bool is_big_endian;
} GessoHeightMap;
