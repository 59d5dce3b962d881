/* Built models, ready to upload. */
#pragma once

#include "resources/formats/model.h"

#define GESSO_BIN_SUFFIX ".bin"
#define GESSO_BIN_VERSION 1
#define GESSO_BIN_SIGNATURE "\x89GESSOMD"
#define GESSO_BIN_SIGNATURE_SIZE 8

bool gesso_bin_is_model(GBytes *start); /* A glTF's buffer has the same ending. The first 16 bytes tell. */

/* `path` is for errors, and for finding its images. Safe on any bytes. */
GessoModel *gesso_bin_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems);

/* Between the programs of one build, with nothing left out or changed. */
void gesso_model_write(const GessoModel *model, GByteArray *out);
GessoModel *gesso_model_read(GessoReader *in); /* NULL on failure. */
