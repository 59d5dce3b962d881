#include "resources/formats/images/reader.h"

#include "resources/formats/image-file.h"
#include "resources/formats/mips.h"

void *gesso_image_file_refuse(const GessoImageFile *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gesso_diagnostics_error(file->problems, GESSO_IN_FILE(file->path), "this %s image %s", file->kind, fault);
    return NULL;
}

void *gesso_image_file_is_cut_off(const GessoImageFile *file)
{
    return gesso_image_file_refuse(file, "is cut off; copy or export it again");
}

void *gesso_image_file_is_damaged(const GessoImageFile *file)
{
    return gesso_image_file_refuse(file, "is damaged or of an unsupported kind; %s", file->advice);
}

void *gesso_image_file_is_too_much(const GessoImageFile *file)
{
    return gesso_image_file_refuse(file, "needs more memory than there is; scale it down");
}

bool gesso_image_file_set_sides(const GessoImageFile *file, GessoImage *shape, int64_t width, int64_t height)
{
    if (width < 1 || height < 1)
        return gesso_image_file_is_damaged(file);
    if (MAX(width, height) > GESSO_MAX_IMAGE_SIDE)
        return gesso_image_file_refuse(
            file, "is %" G_GINT64_FORMAT " by %" G_GINT64_FORMAT " pixels, past the limit of %d a side; scale it down",
            width, height, GESSO_MAX_IMAGE_SIDE);
    shape->width = (int)width;
    shape->height = (int)height;
    return true;
}

bool gesso_image_file_set_counts(const GessoImageFile *file, GessoImage *shape, uint32_t depth, uint32_t layers,
                                 uint32_t mips)
{
    const uint32_t most_mips = 32;
    if (MAX(depth, layers) > GESSO_MAX_IMAGE_PLANES)
        return gesso_image_file_refuse(file, "has %u %s, past the limit of %d", MAX(depth, layers),
                                       depth > layers ? "slices" : "layers", GESSO_MAX_IMAGE_PLANES);
    shape->faces = MAX(shape->faces, 1);
    shape->depth = (int)MAX(depth, 1);
    shape->layers = (int)MAX(layers, 1);
    shape->mips = (int)CLAMP(mips, 1, (uint32_t)gesso_image_count_whole_chain(shape));
    if (mips > most_mips || gesso_image_shape_measure(shape) == 0 ||
        (shape->faces > 1 && shape->width != shape->height))
        return gesso_image_file_is_damaged(file);
    return true;
}

GessoImage *gesso_image_file_allocate(const GessoImageFile *file, const GessoImage *shape)
{
    const size_t size = gesso_image_shape_measure(shape);
    if (size > GESSO_MAX_IMAGE_BYTES)
        return gesso_image_file_refuse(file, "takes %zu MiB in memory, past the limit of %zu; scale it down",
                                       size >> 20, GESSO_MAX_IMAGE_BYTES >> 20);
    GessoImage *image = gesso_image_new_shaped(shape);
    return image ? image : gesso_image_file_is_too_much(file);
}

void gesso_image_shape_name_channels(GessoImage *shape, int channels, int bits)
{
    static const char *const names[] = {"Grey", "GreyAlpha", "RGB", "RGBA"};
    shape->channels = channels;
    g_snprintf(shape->stored_as, sizeof shape->stored_as, "%s%d%s", names[channels - 1], bits,
               gesso_pixel_format_get_info(shape->format)->is_float ? "F" : "");
}
