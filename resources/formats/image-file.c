#include "resources/formats/image-file.h"

#include "resources/core/files.h"
#include "resources/formats/extensions.h"
#include "resources/formats/images/png.h"
#include "resources/formats/images/reader.h"
#include "resources/formats/signatures.h"
#include "resources/formats/txb.h"

#include <string.h>

#define OFFERED "PNG, JPEG, TGA, BMP, PSD, HDR, EXR, DDS or KTX"
#define GPU_FORMATS "export it as BC1 to BC7, or without compression"

typedef struct {
    const char *name;
    const char *signature;
    GessoImage *(*read)(const GessoImageFile *file); /* NULL where it is only known by name. */
    const char *advice;
} Kind;

static GessoImage *read_txb(const GessoImageFile *file)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->data, file->size);
    return gesso_txb_decode(bytes, file->path, file->problems);
}

static const Kind kinds[] = {
    {"PNG", "\x89PNG", gesso_read_png, "export it again"},
    {"JPEG", "\xff\xd8", gesso_read_jpeg, "export it again, with 8 bits a channel"},
    {"BMP", "BM", gesso_read_bmp, "export it again, without compression"},
    {"PSD", "8BPS", gesso_read_psd, "save it again in RGB or greyscale mode"},
    {"Radiance HDR", "#?R", gesso_read_hdr, "export it again as RGBE, with its top row first"},
    {"OpenEXR", "v/1\x01", gesso_read_exr, "export it again"},
    {"DDS", "DDS ", gesso_read_dds, GPU_FORMATS},
    {"KTX", "\xabKTX 2", gesso_read_ktx2, GPU_FORMATS},
    {"KTX", "\xabKTX", gesso_read_ktx, GPU_FORMATS},
    {"TXB", GESSO_TXB_MAGIC, read_txb, NULL},
    {.name = "GIF", .signature = "GIF8"},
    {.name = "TIFF", .signature = "II*"},
    {.name = "TIFF", .signature = "MM"},
    {.name = "WebP", .signature = "RIFF"},
    {.name = "PNM", .signature = "P5"},
    {.name = "PNM", .signature = "P6"},
};

static const Kind tga = {"TGA", "", gesso_read_tga, "export it again"}; /* It has no signature. */

const char *const *gesso_image_get_extensions(void)
{
    static const char *const extensions[] = {GESSO_IMAGE_EXTENSIONS, NULL};
    return extensions;
}

bool gesso_path_is_image(const char *path)
{
    return gesso_path_has_any_extension(path, gesso_image_get_extensions());
}

static bool begins_with(const GessoImageFile *file, const char *signature)
{
    return file->size >= strlen(signature) && memcmp(file->data, signature, strlen(signature)) == 0;
}

static bool could_be_tga(const GessoImageFile *file)
{
    const uint8_t compressed = 8;
    if (file->size < 3 || file->data[1] > 1)
        return false;
    const int type = file->data[2] & ~compressed;
    return type >= 1 && type <= 3;
}

static const Kind *identify(const GessoImageFile *file)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (begins_with(file, kinds[i].signature))
            return &kinds[i];
    }
    return could_be_tga(file) ? &tga : NULL;
}

bool gesso_file_begins_as_image(const char *path)
{
    const size_t longest_signature = 8;
    g_autoptr(GBytes) start = gesso_file_read_start(path, longest_signature);
    const GessoImageFile file = {.data = g_bytes_get_data(start, NULL), .size = g_bytes_get_size(start)};
    const Kind *kind = identify(&file);
    return kind && kind->read && kind != &tga && kind->read != gesso_read_bmp; /* A text could begin as those do. */
}

GessoImage *gesso_image_load(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = gesso_file_read(path, GESSO_MAX_IMAGE_FILE_BYTES, (GessoPlace){0}, problems);
    return bytes ? gesso_image_decode(bytes, path, problems) : NULL;
}

GessoImage *gesso_image_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    GessoImageFile file = {.path = path, .problems = problems};
    file.data = g_bytes_get_data(bytes, &file.size);
    const Kind *kind = identify(&file);
    if (kind && kind->read) {
        file.kind = kind->name;
        file.advice = kind->advice;
        return kind->read(&file);
    }
    const GessoPlace place = GESSO_IN_FILE(path);
    if (kind)
        gesso_diagnostics_error(problems, place, "%s images are not supported; save it as " OFFERED, kind->name);
    else if (file.size == 0)
        gesso_diagnostics_error(problems, place, "this image file is empty; export it again");
    else if (begins_with(&file, "version https://git-lfs"))
        gesso_diagnostics_error(problems, place, "this is a Git LFS pointer, not the image; run 'git lfs pull'");
    else
        gesso_diagnostics_error(problems, place, "this is not a " OFFERED " image");
    return NULL;
}

bool gesso_image_save_png(const GessoImage *image, const char *path, GessoDiagnostics *problems)
{
    g_return_val_if_fail(image->format == GESSO_PIXELS_RGBA8, false);
    g_autoptr(GBytes) png = gesso_png_encode(image, 4);
    if (!png) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "there is not enough memory to write this picture");
        return false;
    }
    return gesso_file_write(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), problems);
}
