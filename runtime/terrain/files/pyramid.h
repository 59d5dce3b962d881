/* A height map as a file of relief pages: the finest level first, and in each the pages row by row; then a checksum
 * for each page. It has no header, and the machine's own byte order. */
#pragma once

#include "runtime/terrain/files/map-rows.h"

uint64_t gesso_pyramid_measure(int width, int depth); /* In bytes. */
/* False if there is no such page, or it is damaged. */
bool gesso_pyramid_read_page(int descriptor, int width, int depth, int level, int column, int row, uint16_t *samples);

typedef struct GessoPyramidWriter GessoPyramidWriter; /* It holds one row of pages of each level. */

GessoPyramidWriter *gesso_pyramid_writer_new(int descriptor, GessoMapFacts facts);
void gesso_pyramid_writer_free(GessoPyramidWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoPyramidWriter, gesso_pyramid_writer_free)

/* Both give false, and leave errno, if the disk refuses. */
bool gesso_pyramid_writer_add(GessoPyramidWriter *writer, const GessoMapRow *row);
bool gesso_pyramid_writer_finish(GessoPyramidWriter *writer);
