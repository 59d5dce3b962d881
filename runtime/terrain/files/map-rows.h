/* Reading a height map from top to bottom, with memory for one row. Safe on any bytes. */
#pragma once

#include "runtime/terrain/files/height-map.h"

#include <stdio.h>

typedef enum { GESSO_MAP_PLAUSIBLE, GESSO_MAP_SWAPPED, GESSO_MAP_OUT_OF_RANGE } GessoMapDoubt;

typedef struct {
    int width, depth;
    int bits; /* Of a sample in the file. */
    bool is_interlaced;
    GessoMapDoubt doubt; /* By a few rows of a RAW file, where only the facts are read. */
} GessoMapFacts;

/* Samples of row `z`, scaled to 16 bits. Unless the file is interlaced, rows come whole and in order. */
typedef struct {
    int z, first_x, step_x, count;
    const uint16_t *samples;
} GessoMapRow;

typedef struct {
    FILE *file; /* At its start. */
    uint64_t size;
    const GessoHeightMap *map;
    bool (*take)(const GessoMapRow *row, void *data); /* False stops it. NULL to read only the facts. */
    void *data;
    GessoMapFacts facts; /* Set before the first row. */
} GessoMapReading;

/* False if it was stopped; or with an error, which reads on from the file's name: "is cut off". */
bool gesso_map_read_rows(GessoMapReading *reading, GessoDiagnostics *problems);

/* The parts of the above. */
bool gesso_map_read_png_rows(GessoMapReading *reading, GessoDiagnostics *problems);
bool gesso_map_read_raw_rows(GessoMapReading *reading, GessoDiagnostics *problems);
bool gesso_map_check_size(uint64_t width, uint64_t depth, GessoDiagnostics *problems);

bool gesso_path_is_raw_map(const char *path);
bool gesso_file_is_height_map(const char *path); /* And hardly a texture: it is RAW, or a 16-bit grey PNG. */
int gesso_raw_map_get_bits(const GessoHeightMap *map);
bool gesso_raw_map_could_fit(const GessoHeightMap *map); /* Its size suits some raw-width or raw-bits. */
