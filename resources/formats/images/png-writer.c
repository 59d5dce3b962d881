#include "resources/formats/images/png.h"

#include "resources/core/parallel.h"
#include "resources/formats/images/bytes.h"

#include <libdeflate.h>
#include <string.h>

enum { COMPRESSION_LEVEL = 4, BYTES_PER_TASK = 1 << 18, CHUNK_FRAME = 12 };

typedef struct {
    const GessoImage *image;
    size_t channels, sample_size;
    size_t row_size;
    uint8_t *filtered; /* Each row follows the number of its filter. */
} Encoding;

static void pack_row(const Encoding *encoding, size_t y, uint8_t *out)
{
    const size_t width = (size_t)encoding->image->width;
    const uint8_t *bytes = encoding->image->pixels + 4 * encoding->sample_size * width * y;
    const uint16_t *words = (const void *)bytes;
    if (encoding->channels == 4 && encoding->sample_size == 1) {
        memcpy(out, bytes, encoding->row_size);
        return;
    }
    for (size_t x = 0; x < width; x++) {
        for (size_t i = 4 * x; i < 4 * x + encoding->channels; i++) {
            if (encoding->sample_size == 2)
                *out++ = (uint8_t)(words[i] >> 8);
            *out++ = encoding->sample_size == 2 ? (uint8_t)words[i] : bytes[i];
        }
    }
}

static void filter_rows(size_t first, size_t end, void *data)
{
    const Encoding *encoding = data;
    const size_t step = encoding->channels * encoding->sample_size;
    g_autofree uint8_t *room = g_malloc0(2 * (step + encoding->row_size));
    uint8_t *rows[2] = {room + step, room + 2 * step + encoding->row_size}; /* Each after a texel of zeros. */
    if (first > 0)
        pack_row(encoding, first - 1, rows[(first - 1) % 2]);
    for (size_t y = first; y < end; y++) {
        pack_row(encoding, y, rows[y % 2]);
        const uint8_t *restrict left = rows[y % 2] - step;
        const uint8_t *restrict corner = rows[(y + 1) % 2] - step;
        uint8_t *restrict out = encoding->filtered + y * (1 + encoding->row_size);
        *out++ = GESSO_PNG_PAETH;
        for (size_t i = 0, count = encoding->row_size; i < count; i++)
            out[i] = (uint8_t)(left[i + step] - gesso_png_predict(left[i], corner[i + step], corner[i]));
    }
}

/* Frames the `size` bytes that are already in their place, and returns where the next chunk begins. */
static uint8_t *close_chunk(uint8_t *chunk, const char *name, size_t size)
{
    gesso_put_be32(chunk, (uint32_t)size);
    gesso_put_be32(chunk + 4, gesso_get_be32((const uint8_t *)name));
    gesso_put_be32(chunk + 8 + size, libdeflate_crc32(0, chunk + 4, size + 4));
    return chunk + CHUNK_FRAME + size;
}

static uint8_t *write_header(const Encoding *encoding, uint8_t *chunk)
{
    static const uint8_t colour_types[] = {[1] = 0, [3] = 2, [4] = 6};
    uint8_t header[13] = {[8] = (uint8_t)(8 * encoding->sample_size), [9] = colour_types[encoding->channels]};
    gesso_put_be32(header, (uint32_t)encoding->image->width);
    gesso_put_be32(header + 4, (uint32_t)encoding->image->height);
    memcpy(chunk + 8, header, sizeof header);
    return close_chunk(chunk, "IHDR", sizeof header);
}

GBytes *gesso_png_encode(const GessoImage *image, int channels)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    const size_t framing = 64;
    Encoding encoding = {image, (size_t)channels, image->format == GESSO_PIXELS_RGBA16 ? 2 : 1, 0, NULL};
    encoding.row_size = encoding.channels * encoding.sample_size * image->width;
    const size_t size = (1 + encoding.row_size) * image->height;
    const size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    g_autofree uint8_t *filtered = encoding.filtered = g_try_malloc(size);
    g_autofree uint8_t *file = g_try_malloc(bound + framing);
    struct libdeflate_compressor *compressor = filtered && file ? libdeflate_alloc_compressor(COMPRESSION_LEVEL) : NULL;
    if (!compressor)
        return NULL;
    gesso_run_in_parallel((size_t)image->height, BYTES_PER_TASK / encoding.row_size, filter_rows, &encoding);
    memcpy(file, signature, sizeof signature);
    uint8_t *chunk = write_header(&encoding, file + sizeof signature);
    chunk = close_chunk(chunk, "IDAT", libdeflate_zlib_compress(compressor, filtered, size, chunk + 8, bound));
    libdeflate_free_compressor(compressor);
    const size_t file_size = (size_t)(close_chunk(chunk, "IEND", 0) - file);
    return g_bytes_new_take(g_steal_pointer(&file), file_size);
}
