/* A height map in a pack: a list, and the sheets that it names. docs/pack-format.md gives the layout. */
#pragma once

#include "resources/core/checksum.h"
#include "resources/core/diagnostics.h"
#include "runtime/terrain/samples.h"

#define GESSO_SHEET_SIDE 256 /* Samples. */
#define GESSO_SHEET_LIST_VERSION 1

typedef struct {
    uint64_t key; /* Of its relief. */
    int width, depth;
    GArray *names; /* GessoChecksum, in the order of gesso_sheet_list_locate. */
} GessoSheetList;

void gesso_sheet_list_clear(GessoSheetList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoSheetList, gesso_sheet_list_clear)

/* The samples that sheets hold of a level: up to the first that lies on the far edges. */
GessoSampleArea gesso_sheet_list_get_level(const GessoSheetList *list, int level);
/* Empty past the level's edges. */
GessoSampleArea gesso_sheet_list_get_sheet(const GessoSheetList *list, int level, int column, int row);
size_t gesso_sheet_list_locate(const GessoSheetList *list, int level, int column, int row); /* Among its names. */

GBytes *gesso_sheet_list_encode(const GessoSheetList *list);
bool gesso_sheet_list_decode(GBytes *bytes, GessoSheetList *list, GessoDiagnostics *problems); /* Takes any bytes. */

/* What is compressed for a sheet of that size. It has two bytes for each sample. */
GBytes *gesso_sheet_predict(const uint16_t *samples, GessoSampleArea area);
GBytes *gesso_sheet_unpack(GBytes *entry, GessoSampleArea area); /* To its samples; NULL if it is no such sheet. */
