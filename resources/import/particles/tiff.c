#include "resources/import/particles/parts.h"

#include <string.h>
#include <tiffio.h>

enum { LARGEST_SIDE = 4096, LARGEST_ALLOCATION = 256 << 20 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFFOpenOptions, TIFFOpenOptionsFree)

typedef struct {
    const uint8_t *data;
    size_t size;
    uint64_t position;
} Memory;

bool gesso_bytes_are_tiff(GBytes *bytes)
{
    const char *data = g_bytes_get_data(bytes, NULL);
    return g_bytes_get_size(bytes) >= 4 && (memcmp(data, "II*\0", 4) == 0 || memcmp(data, "MM\0*", 4) == 0);
}

static tmsize_t read_memory(thandle_t handle, void *out, tmsize_t wanted)
{
    Memory *memory = handle;
    if (memory->position >= memory->size)
        return 0;
    const size_t count = MIN((size_t)wanted, memory->size - memory->position);
    memcpy(out, memory->data + memory->position, count);
    memory->position += count;
    return (tmsize_t)count;
}

static toff_t seek_memory(thandle_t handle, toff_t offset, int origin)
{
    Memory *memory = handle;
    if (origin != SEEK_SET)
        offset += origin == SEEK_END ? memory->size : memory->position;
    memory->position = offset;
    return offset;
}

static toff_t measure_memory(thandle_t handle)
{
    return ((Memory *)handle)->size;
}

static tmsize_t write_nothing(thandle_t handle, void *data, tmsize_t size)
{
    return -1;
}

static int close_nothing(thandle_t handle)
{
    return 0;
}

static int say_nothing(TIFF *tiff, void *data, const char *module, const char *format, va_list arguments)
{
    return 1;
}

static TIFF *open_memory(Memory *memory)
{
    g_autoptr(TIFFOpenOptions) options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, LARGEST_ALLOCATION);
    TIFFOpenOptionsSetErrorHandlerExtR(options, say_nothing, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, say_nothing, NULL);
    return TIFFClientOpenExt("texture", "rm", memory, read_memory, write_nothing, seek_memory, close_nothing,
                             measure_memory, NULL, NULL, options);
}

/* libtiff premultiplies straight alpha, which loses the colour of faint pixels, unless it is told that this has been
 * done. Returns whether it truly has. */
static bool keep_alpha_as_stored(TIFF *tiff)
{
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count == 0)
        return false;
    const bool premultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    g_autofree uint16_t *claimed = g_memdup2(kinds, count * sizeof *kinds);
    claimed[0] = EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, claimed);
    return premultiplied;
}

/* Clear pixels take the picture's mean colour, as black ones would darken its edges when it is filtered. */
static void undo_premultiplying(GessoImage *image)
{
    uint64_t sums[4] = {0};
    for (size_t i = 0; i < image->size; i++)
        sums[i % 4] += image->pixels[i];
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + image->size; pixel += 4) {
        const uint64_t alpha = pixel[3] > 0 ? pixel[3] : MAX(sums[3], 1);
        for (int channel = 0; channel < 3; channel++) {
            const uint64_t light = pixel[3] > 0 ? pixel[channel] : sums[channel];
            pixel[channel] = (uint8_t)MIN((light * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX);
        }
    }
}

static GessoImage *read_pixels(TIFF *tiff, uint32_t width, uint32_t height)
{
    const bool premultiplied = keep_alpha_as_stored(tiff);
    g_autoptr(GessoImage) image = gesso_image_new((int)width, (int)height, 1, 1, GESSO_PIXELS_RGBA8);
    uint32_t *words = (uint32_t *)image->pixels;
    if (!TIFFReadRGBAImageOriented(tiff, width, height, words, ORIENTATION_TOPLEFT, 1))
        return NULL;
    for (size_t i = 0; i < (size_t)width * height; i++)
        words[i] = GUINT32_TO_LE(words[i]);
    if (premultiplied)
        undo_premultiplying(image);
    return g_steal_pointer(&image);
}

GessoImage *gesso_tiff_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    Memory memory = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0};
    g_autoptr(TIFF) tiff = open_memory(&memory);
    uint32_t width = 0;
    uint32_t height = 0;
    if (tiff) {
        TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
        TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    }
    if (MAX(width, height) > LARGEST_SIDE) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this TIFF image is %u by %u pixels, past the limit of %d a side; scale it down", width,
                                height, LARGEST_SIDE);
        return NULL;
    }
    GessoImage *image = width > 0 && height > 0 ? read_pixels(tiff, width, height) : NULL;
    if (!image)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this TIFF image is cut off or damaged; export it again");
    return image;
}
