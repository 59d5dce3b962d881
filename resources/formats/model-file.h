/* Built models, ready to upload. */
#pragma once

#include "resources/formats/model.h"
#include "resources/formats/vertices.h"

#define GESSO_BIN_SUFFIX ".bin"
#define GESSO_BIN_VERSION 2
#define GESSO_BIN_SIGNATURE "\x89GESSOMD"
#define GESSO_BIN_SIGNATURE_SIZE 8

bool gesso_bin_is_model(GBytes *start); /* A glTF's buffer has the same ending. The first 16 bytes tell. */

/* `path` is for errors, and for finding its images. Safe on any bytes. */
GessoModel *gesso_bin_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems);

/* For a file at `path`. `rules` has one for each chunk, or is NULL to store all normals. */
GBytes *gesso_bin_encode(const GessoModel *model, const char *path, const GessoNormalRule *rules);

/* Between the programs of one build, with nothing left out or changed. */
void gesso_model_write(const GessoModel *model, GByteArray *out);
GessoModel *gesso_model_read(GessoReader *in); /* NULL on failure. */
