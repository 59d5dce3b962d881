/* Image files: PNG, JPEG, TGA, BMP, PSD, Radiance HDR, OpenEXR, DDS, KTX and .txb in, told by their content; PNG out.
 */
#pragma once

#include "resources/formats/image.h"

#define GESSO_MAX_IMAGE_FILE_BYTES ((size_t)1 << 30)
#define GESSO_MAX_IMAGE_BYTES ((size_t)2 << 30) /* In memory. */
#define GESSO_MAX_HDR_PIXELS (8192 * 8192)

/* The image as it is stored, so in any pixel format. Refuses a cut-off file.
 * Decoders can crash on bad input, so tools call this in a guarded process. */
GessoImage *gesso_image_load(const char *path, GessoDiagnostics *problems);
GessoImage *gesso_image_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems); /* `path` is for errors. */
bool gesso_image_save_png(const GessoImage *image, const char *path, GessoDiagnostics *problems); /* RGBA8 only. */

/* By extension, for file filters and drops. The list is in lower case, without dots, and ends with NULL. */
#define GESSO_IMAGE_EXTENSIONS "png", "jpg", "jpeg", "tga", "bmp", "psd", "hdr", "exr", "dds", "ktx", "ktx2", "txb"
const char *const *gesso_image_get_extensions(void);
bool gesso_path_is_image(const char *path);

bool gesso_file_begins_as_image(const char *path); /* With a signature that leaves no doubt. */
