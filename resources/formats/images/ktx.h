/* What the two versions of KTX share. */
#pragma once

#include "resources/formats/images/layout.h"
#include "resources/formats/images/reader.h"

typedef struct {
    uint32_t number, srgb; /* OpenGL's or Vulkan's; `srgb` may be 0. */
    const char *layout;
} GessoKtxFormat;

/* Fills in `layout`, and all of `shape` but its size. False, with no error, if `formats` lack that number. */
bool gesso_ktx_find_format(const GessoKtxFormat *formats, size_t count, uint32_t number, GessoLayout *layout,
                           GessoImage *shape);

/* Takes `image`, and gives it with its top row first. `notes` are the file's keys and values. */
GessoImage *gesso_ktx_orient(const GessoImageFile *file, GessoImage *image, const uint8_t *notes, size_t size);
