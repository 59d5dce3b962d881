/* The texture of a design: a file beside it, or else one that it embeds. */
#include "resources/core/files.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/formats/texels.h"
#include "resources/import/particles/parts.h"

#include <gio/gio.h>
#include <string.h>

#define NAME_KEY "textureFileName"
#define DATA_KEY "textureImageData"

enum { MOST_MEGABYTES = 80 }; /* Room for a TIFF of 4096 by 4096. */

static bool begins_with(GBytes *bytes, const char *signature)
{
    return g_bytes_get_size(bytes) >= strlen(signature) &&
           memcmp(g_bytes_get_data(bytes, NULL), signature, strlen(signature)) == 0;
}

static bool is_zlib(GBytes *bytes)
{
    enum { METHOD = 0x0f, DEFLATE = 8, CHECK_DIVISOR = 31 };
    const uint8_t *data = g_bytes_get_data(bytes, NULL);
    return g_bytes_get_size(bytes) >= 2 && (data[0] & METHOD) == DEFLATE &&
           (data[0] << 8 | data[1]) % CHECK_DIVISOR == 0;
}

static GBytes *unpack(GessoDesign *design, GBytes *packed, GZlibCompressorFormat format)
{
    g_autoptr(GZlibDecompressor) decompressor = g_zlib_decompressor_new(format);
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(packed);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(source, G_CONVERTER(decompressor));
    g_autoptr(GByteArray) whole = g_byte_array_new();
    gssize count = 0;
    uint8_t piece[1 << 16];
    while (whole->len <= MOST_MEGABYTES << 20 &&
           (count = g_input_stream_read(stream, piece, sizeof piece, NULL, NULL)) > 0)
        g_byte_array_append(whole, piece, (guint)count);
    if (count == 0)
        return g_byte_array_free_to_bytes(g_steal_pointer(&whole));
    if (count < 0)
        gesso_design_report(design, GESSO_SEVERITY_ERROR, DATA_KEY, "this is cut off or damaged; export it again");
    else
        gesso_design_report(design, GESSO_SEVERITY_ERROR, DATA_KEY,
                            "this unpacks to more than the limit of %d MB; scale the texture down", MOST_MEGABYTES);
    return NULL;
}

static GBytes *read_embedded(GessoDesign *design, const char *base64)
{
    gsize size = 0;
    guchar *data = g_base64_decode(base64, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    if (begins_with(bytes, "\x1f\x8b"))
        return unpack(design, bytes, G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    return is_zlib(bytes) ? unpack(design, bytes, G_ZLIB_COMPRESSOR_FORMAT_ZLIB) : g_steal_pointer(&bytes);
}

/* The name may hold a folder of the author's machine, or of the game's resources. */
static char *find_file(const GessoDesign *design, const char *name)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *last_part = g_path_get_basename(slashed);
    const char *const tries[] = {name, last_part};
    for (size_t i = 0; i < G_N_ELEMENTS(tries); i++) {
        g_autofree char *path = gesso_path_resolve(tries[i], design->path);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static void decode(GessoDesign *design, const char *key, GBytes *bytes, GessoImportedTexture *texture)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    g_autoptr(GessoImage) image = gesso_bytes_are_tiff(bytes) ? gesso_tiff_decode(bytes, design->path, found)
                                                              : gesso_image_decode(bytes, design->path, found);
    if (!image) {
        gesso_design_report(design, GESSO_SEVERITY_ERROR, key, "%s", gesso_diagnostics_get_first_error(found)->message);
        return;
    }
    if (gesso_pixel_format_get_info(image->format)->is_float) {
        gesso_design_report(design, GESSO_SEVERITY_ERROR, key, "an HDR image cannot be imported; save it as a PNG");
        return;
    }
    g_autoptr(GessoImage) first = gesso_image_extract(image, 0, 0);
    texture->image = first ? gesso_image_convert(first, GESSO_PIXELS_RGBA8) : NULL;
    if (begins_with(bytes, "\x89PNG") && image->format == GESSO_PIXELS_RGBA8)
        texture->png = g_bytes_ref(bytes);
}

void gesso_import_texture(GessoDesign *design, GessoImportedTexture *texture)
{
    const char *name = gesso_design_get_text(design, NAME_KEY);
    const char *base64 = gesso_design_get_text(design, DATA_KEY);
    g_autofree char *file = name ? find_file(design, name) : NULL;
    if (!file && !base64) {
        g_autofree char *fault = name ? g_strdup_printf("there is no file '%s'", name) : g_strdup("none is named");
        gesso_design_report(design, GESSO_SEVERITY_WARNING, NAME_KEY, "%s, so a soft dot is drawn", fault);
        return;
    }
    g_autoptr(GBytes) bytes =
        file ? gesso_file_read(file, (size_t)MOST_MEGABYTES << 20, (GessoPlace){0}, design->problems)
             : read_embedded(design, base64);
    if (bytes)
        decode(design, file ? NAME_KEY : DATA_KEY, bytes, texture);
    texture->stem = gesso_import_find_stem(name ? name : design->path);
}
