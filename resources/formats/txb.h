/* Built textures: every mip ready to upload, the smallest first, so that any tail of the chain is one read. */
#pragma once

#include "resources/formats/image.h"

#define GESSO_TXB_SUFFIX ".txb"
#define GESSO_TXB_MAGIC "GTXB"
#define GESSO_TXB_VERSION 1

GBytes *gesso_txb_encode(const GessoImage *image);
GessoImage *gesso_txb_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems); /* `path` is for errors. */

/* Reads only the mips of at most `side` texels a side, and at least the smallest; the largest of them is the image's
 * mip 0. `whole`, which may be NULL, gets the shape of all that the file holds. Safe on any file and any thread. */
GessoImage *gesso_txb_load_tail(const char *path, int side, GessoImage *whole, GessoDiagnostics *problems);
