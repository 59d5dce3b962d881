/* PNG files of every kind. The height is the grey or the red, as it is stored, whatever gamma the file states. */
#include "runtime/terrain/files/map-rows.h"

#include <png.h>

typedef struct {
    GessoMapReading *reading;
    GessoDiagnostics *problems;
    png_structp png;
    png_infop info;
    uint8_t *bytes;
    uint16_t *samples;
    int z; /* The row that is being read, or -1. */
} Decoder;

static void fail(png_structp png, const char *reason)
{
    const Decoder *decoder = png_get_error_ptr(png);
    const GessoMapFacts *facts = &decoder->reading->facts;
    char place[64] = "";
    if (decoder->z >= 0 && !facts->is_interlaced)
        g_snprintf(place, sizeof place, " near row %d of %d", decoder->z + 1, facts->depth);
    if (feof(decoder->reading->file))
        gesso_diagnostics_error(decoder->problems, (GessoPlace){0}, "is cut off%s; export or copy it again", place);
    else
        gesso_diagnostics_error(decoder->problems, (GessoPlace){0}, "is damaged%s (%s)", place, reason);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *reason)
{
}

static bool read_row(Decoder *decoder, GessoMapRow row)
{
    const size_t stride = png_get_channels(decoder->png, decoder->info);
    const bool is_wide = decoder->reading->facts.bits == 16;
    const uint8_t *bytes = decoder->bytes;
    decoder->z = row.z;
    png_read_row(decoder->png, decoder->bytes, NULL);
    for (size_t i = 0; i < (size_t)row.count; i++)
        decoder->samples[i] =
            (uint16_t)(is_wide ? bytes[2 * stride * i] << 8 | bytes[2 * stride * i + 1] : bytes[stride * i] * 257);
    row.samples = decoder->samples;
    return decoder->reading->take(&row, decoder->reading->data);
}

static bool read_interlaced(Decoder *decoder)
{
    const GessoMapFacts facts = decoder->reading->facts;
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        GessoMapRow row = {PNG_PASS_START_ROW(pass), PNG_PASS_START_COL(pass), PNG_PASS_COL_OFFSET(pass),
                           PNG_PASS_COLS(facts.width, pass), NULL};
        for (; row.count > 0 && row.z < facts.depth; row.z += PNG_PASS_ROW_OFFSET(pass))
            if (!read_row(decoder, row))
                return false;
    }
    return true;
}

static bool read_image(Decoder *decoder)
{
    png_structp png = decoder->png;
    GessoMapReading *reading = decoder->reading;
    png_init_io(png, reading->file);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, decoder->info);
    const uint32_t width = png_get_image_width(png, decoder->info);
    const uint32_t depth = png_get_image_height(png, decoder->info);
    if (!gesso_map_check_size(width, depth, decoder->problems))
        return false;
    reading->facts =
        (GessoMapFacts){(int)width, (int)depth, png_get_bit_depth(png, decoder->info),
                        png_get_interlace_type(png, decoder->info) != PNG_INTERLACE_NONE, GESSO_MAP_PLAUSIBLE};
    if (!reading->take)
        return true;
    png_set_expand(png);
    png_read_update_info(png, decoder->info);
    decoder->bytes = g_malloc(png_get_rowbytes(png, decoder->info));
    decoder->samples = g_new(uint16_t, width);
    if (reading->facts.is_interlaced)
        return read_interlaced(decoder);
    for (int z = 0; z < (int)depth; z++)
        if (!read_row(decoder, (GessoMapRow){z, 0, 1, (int)width, NULL}))
            return false;
    return true;
}

/* libpng leaves by a long jump, so all that must be freed belongs to the decoder. */
static bool try_reading(Decoder *decoder)
{
    if (setjmp(png_jmpbuf(decoder->png)) != 0)
        return false;
    return read_image(decoder);
}

bool gesso_map_read_png_rows(GessoMapReading *reading, GessoDiagnostics *problems)
{
    Decoder decoder = {.reading = reading, .problems = problems, .z = -1};
    decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, fail, ignore_warning);
    decoder.info = png_create_info_struct(decoder.png);
    const bool good = decoder.info && try_reading(&decoder);
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    g_free(decoder.samples);
    g_free(decoder.bytes);
    return good;
}
