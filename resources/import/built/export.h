/* Makes .bin files. */
#pragma once

#include "resources/formats/model.h"

#define GESSO_NORMAL_TOLERANCE_DEGREES 2

typedef struct {
    bool keeps_normals;   /* Even where they could be rebuilt. */
    bool builds_textures; /* As .txb files beside it. Decoders can crash, so this is for a guarded process. */
} GessoBinOptions;

typedef struct {
    uint32_t vertices, triangles;
    bool has_normals;
    double normal_error; /* Degrees by which the worst rebuilt normal is out, or would be. */
} GessoBinChunkReport;

typedef struct {
    size_t bytes, bytes_with_normals, bytes_without_normals; /* As written; with those of all chunks; and of none. */
    GessoBinChunkReport *chunks;                             /* One for each of the model's. */
    GPtrArray *textures;                                     /* The paths of those that were built. */
} GessoBinReport;

/* Writes a finished model to `path`, with every triangle. It replaces no file but a built model, since a glTF's buffer
 * has the same ending. NULL with an error. Any thread. */
GessoBinReport *gesso_bin_export(const GessoModel *model, const char *path, GessoBinOptions options,
                                 GessoDiagnostics *problems);
void gesso_bin_report_free(GessoBinReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoBinReport, gesso_bin_report_free)
