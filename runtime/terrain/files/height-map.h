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

/* All but the path as a short text, which is "" where nothing is stated. */
char *gesso_height_map_format_options(const GessoHeightMap *map);
GessoHeightMap gesso_height_map_parse_options(const char *path, const char *options); /* Borrows `path`. */

/* Reads only the file's head. The rest is converted when a page is first read, or on a thread of its own once the
 * relief is asked whether it is ready. NULL with an error, which has no place. */
GessoRelief *gesso_height_map_open(const GessoHeightMap *map, GessoDiagnostics *problems);

/* These take any relief, and one that the function above did not give is finished and sound. */
bool gesso_height_map_wait(const GessoRelief *relief, GessoDiagnostics *problems);  /* False if it is unsound. */
bool gesso_height_map_check(const GessoRelief *relief, GessoDiagnostics *problems); /* By what is known so far. */
float gesso_height_map_get_progress(const GessoRelief *relief);                     /* 1 once it is finished. */
