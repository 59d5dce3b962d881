#include "resources/formats/txb.h"

#include "resources/core/files.h"
#include "resources/formats/images/bytes.h"
#include "resources/formats/images/dxgi.h"
#include "resources/formats/mips.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#define CUT_OFF "this texture is cut off; copy or build it again"

/* The header's words. */
enum { MAGIC, VERSION, WIDTH, HEIGHT, DEPTH, LAYERS, FACES, MIPS, FORMAT, USE, CHANNELS, RESERVED, WORDS };
enum { HEADER_SIZE = 4 * WORDS };

static size_t get_mip_size(const GessoImage *image, int mip)
{
    return gesso_image_get_plane_size(image, mip) * gesso_image_count_planes(image, mip);
}

GBytes *gesso_txb_encode(const GessoImage *image)
{
    const int words[WORDS] = {
        [VERSION] = GESSO_TXB_VERSION,
        [WIDTH] = image->width,
        [HEIGHT] = image->height,
        [DEPTH] = image->depth,
        [LAYERS] = image->layers,
        [FACES] = image->faces,
        [MIPS] = image->mips,
        [FORMAT] = (int)gesso_pixel_format_to_dxgi(image->format),
        [USE] = image->use,
        [CHANNELS] = image->channels,
    };
    uint8_t *file = g_malloc(HEADER_SIZE + image->size);
    for (size_t i = 0; i < WORDS; i++)
        gesso_put_le32(file + 4 * i,
                       i == MAGIC ? gesso_get_le32((const uint8_t *)GESSO_TXB_MAGIC) : (uint32_t)words[i]);
    uint8_t *out = file + HEADER_SIZE;
    for (int mip = image->mips - 1; mip >= 0; mip--) {
        memcpy(out, gesso_image_get_pixels(image, mip, 0), get_mip_size(image, mip));
        out += get_mip_size(image, mip);
    }
    return g_bytes_new_take(file, HEADER_SIZE + image->size);
}

static bool refuse(const char *path, const char *reason, GessoDiagnostics *problems)
{
    gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s", reason);
    return false;
}

/* `header` holds as much of the header as the file does. */
static bool read_header(const uint8_t *header, size_t file_size, GessoImage *shape, const char *path,
                        GessoDiagnostics *problems)
{
    if (file_size < 4 || memcmp(header, GESSO_TXB_MAGIC, 4) != 0)
        return refuse(path, "this is not a .txb texture; build it with 'gesso-cli convert'", problems);
    int words[WORDS] = {0};
    for (size_t i = 0; i < MIN(WORDS, file_size / 4); i++)
        words[i] = (int)MIN(gesso_get_le32(header + 4 * i), G_MAXINT);
    if (words[VERSION] > GESSO_TXB_VERSION) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this texture is version %d, and this Gesso reads up to version %d; update Gesso",
                                words[VERSION], GESSO_TXB_VERSION);
        return false;
    }
    if (file_size < HEADER_SIZE)
        return refuse(path, CUT_OFF, problems);
    *shape = (GessoImage){
        .width = words[WIDTH],
        .height = words[HEIGHT],
        .faces = words[FACES],
        .mips = words[MIPS],
        .format = gesso_pixel_format_from_dxgi((uint32_t)words[FORMAT]),
        .layers = words[LAYERS],
        .depth = words[DEPTH],
        .use = (GessoImageUse)words[USE],
        .channels = words[CHANNELS],
    };
    shape->size = gesso_image_shape_measure(shape);
    const bool has_counts = words[VERSION] && shape->faces && shape->mips && shape->layers && shape->depth;
    if (shape->size == 0 || !has_counts || shape->mips > gesso_image_count_whole_chain(shape) ||
        (shape->faces > 1 && shape->width != shape->height) || shape->use > GESSO_USE_CUTOUT || shape->channels > 4)
        return refuse(path, "this texture's header is damaged; build it again", problems);
    return shape->size <= file_size - HEADER_SIZE || refuse(path, CUT_OFF, problems);
}

static GessoImage *allocate(const GessoImage *shape, const char *path, GessoDiagnostics *problems)
{
    GessoImage *image = gesso_image_new_shaped(shape);
    if (!image)
        refuse(path, "there is not enough memory for this texture", problems);
    return image;
}

GessoImage *gesso_txb_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    size_t size = 0;
    const uint8_t *file = g_bytes_get_data(bytes, &size);
    GessoImage shape;
    GessoImage *image = read_header(file, size, &shape, path, problems) ? allocate(&shape, path, problems) : NULL;
    if (!image)
        return NULL;
    const uint8_t *in = file + HEADER_SIZE;
    for (int mip = image->mips - 1; mip >= 0; mip--) {
        memcpy(gesso_image_get_pixels(image, mip, 0), in, get_mip_size(image, mip));
        in += get_mip_size(image, mip);
    }
    return image;
}

static GessoImage *read_tail(FILE *file, GessoImage shape, int side, const char *path, GessoDiagnostics *problems)
{
    while (shape.mips > 1 && MAX(shape.width, shape.height) > side) {
        shape.width = MAX(shape.width / 2, 1);
        shape.height = MAX(shape.height / 2, 1);
        shape.depth = MAX(shape.depth / 2, 1);
        shape.mips--;
    }
    g_autoptr(GessoImage) image = allocate(&shape, path, problems);
    for (int mip = shape.mips - 1; image && mip >= 0; mip--) {
        if (fread(gesso_image_get_pixels(image, mip, 0), get_mip_size(image, mip), 1, file) != 1) {
            refuse(path, CUT_OFF, problems);
            return NULL;
        }
    }
    return g_steal_pointer(&image);
}

GessoImage *gesso_txb_load_tail(const char *path, int side, GessoImage *whole, GessoDiagnostics *problems)
{
    GStatBuf status;
    FILE *file = g_stat(path, &status) == 0 && S_ISREG(status.st_mode) ? g_fopen(path, "rbe") : NULL;
    if (!file) {
        g_autoptr(GBytes) explained = gesso_file_read(path, G_MAXSIZE, (GessoPlace){0}, problems);
        return NULL;
    }
    uint8_t header[HEADER_SIZE] = {0};
    const size_t found = fread(header, 1, sizeof header, file);
    GessoImage shape;
    GessoImage *image = NULL;
    if (read_header(header, found < sizeof header ? found : (size_t)status.st_size, &shape, path, problems))
        image = read_tail(file, shape, side, path, problems);
    fclose(file);
    if (image && whole)
        *whole = shape;
    return image;
}
