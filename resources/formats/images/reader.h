/* The readers of image files, and what they share. Each returns NULL with an error. */
#pragma once

#include "resources/formats/image.h"

typedef struct {
    const char *path;
    const uint8_t *data;
    size_t size;
    const char *kind;   /* "PNG" */
    const char *advice; /* For a file that its reader does not take. */
    GessoDiagnostics *problems;
} GessoImageFile;

GessoImage *gesso_read_bmp(const GessoImageFile *file);
GessoImage *gesso_read_dds(const GessoImageFile *file);
GessoImage *gesso_read_exr(const GessoImageFile *file);
GessoImage *gesso_read_hdr(const GessoImageFile *file);
GessoImage *gesso_read_jpeg(const GessoImageFile *file);
GessoImage *gesso_read_ktx(const GessoImageFile *file);
GessoImage *gesso_read_ktx2(const GessoImageFile *file);
GessoImage *gesso_read_png(const GessoImageFile *file);
GessoImage *gesso_read_psd(const GessoImageFile *file);
GessoImage *gesso_read_tga(const GessoImageFile *file);

/* Each adds an error and returns NULL. The last one's text goes on from "this PNG image ". */
void *gesso_image_file_is_cut_off(const GessoImageFile *file);
void *gesso_image_file_is_damaged(const GessoImageFile *file);
void *gesso_image_file_is_too_much(const GessoImageFile *file); /* For the memory that there is. */
void *gesso_image_file_refuse(const GessoImageFile *file, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline bool gesso_image_file_holds(const GessoImageFile *file, uint64_t offset, uint64_t size)
{
    return offset <= file->size && size <= file->size - offset;
}

/* Gives `shape` these sides if they are within the limits. */
bool gesso_image_file_set_sides(const GessoImageFile *file, GessoImage *shape, int64_t width, int64_t height);

/* The same for its counts, after its sides; 0 means 1. Mips past the one of a single texel are left out. */
bool gesso_image_file_set_counts(const GessoImageFile *file, GessoImage *shape, uint32_t depth, uint32_t layers,
                                 uint32_t mips);

/* Call it once the file is known to be long enough for that shape. */
GessoImage *gesso_image_file_allocate(const GessoImageFile *file, const GessoImage *shape);

/* Sets `channels`, and `stored_as` to a name such as "Grey8", "RGB16" or "RGBA32F". */
void gesso_image_shape_name_channels(GessoImage *shape, int channels, int bits);
