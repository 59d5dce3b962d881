/* Cuts polygons into triangles. */
#pragma once

#include "resources/core/diagnostics.h"

/* For the polygons of one file. Starts all zero. */
typedef struct {
    struct GessoOutlinePoint *points;
    uint32_t *corners;
    size_t room;
    uint64_t work; /* Concave polygons take time by the square of their size, so this is capped. */
} GessoPolygonCutter;

/* Returns 3 x (count - 2) places in `vertices`, good until the next call. `count` is at least 3. */
const uint32_t *gesso_polygon_cut(GessoPolygonCutter *cutter, const float *positions, const uint32_t *vertices,
                                  uint32_t count);

/* Frees what it holds, and warns if it had to cut some polygons as though they were convex. */
void gesso_polygon_cutter_finish(GessoPolygonCutter *cutter, const char *path, GessoDiagnostics *problems);
