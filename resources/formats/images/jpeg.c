#include "resources/formats/images/reader.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* A block of 64 texels takes at least a bit; and each scan of a progressive file goes over the whole image. */
enum { MOST_TEXELS_PER_BYTE = 1024, MOST_SCANS = 200 };

typedef struct {
    struct jpeg_decompress_struct jpeg; /* First, since it is all that callbacks get. */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    GessoImage *image;
} Decoder;

static void escape(j_common_ptr common)
{
    longjmp(((Decoder *)common)->escape, 1);
}

/* Where texels are missing, the library only warns and paints grey. */
static void hear_message(j_common_ptr common, int level)
{
    const int code = common->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
        escape(common);
}

static void watch_scans(j_common_ptr common)
{
    if (((Decoder *)common)->jpeg.input_scan_number > MOST_SCANS)
        escape(common);
}

/* Adobe's files hold what each ink lets through. */
static void convert_inks(GessoImage *image, bool is_inverted)
{
    const int flip = is_inverted ? 0 : 255;
    for (uint8_t *texel = image->pixels; texel < image->pixels + image->size; texel += 4) {
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = (uint8_t)(((texel[channel] ^ flip) * (texel[3] ^ flip) + 127) / 255);
        texel[3] = 255;
    }
}

static void decode(const GessoImageFile *file, Decoder *decoder)
{
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, file->data, file->size);
    jpeg_read_header(jpeg, TRUE);
    GessoImage shape = {0};
    if (!gesso_image_file_set_sides(file, &shape, jpeg->image_width, jpeg->image_height))
        return;
    if ((size_t)shape.width * shape.height > MOST_TEXELS_PER_BYTE * file->size) {
        gesso_image_file_is_cut_off(file);
        return;
    }
    const bool has_inks = jpeg->num_components == 4;
    gesso_image_shape_name_channels(&shape, jpeg->num_components == 1 ? 1 : 3, 8);
    if (has_inks)
        g_strlcpy(shape.stored_as, "CMYK8", sizeof shape.stored_as);
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    decoder->image = gesso_image_file_allocate(file, &shape);
    if (!decoder->image)
        return;
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = decoder->image->pixels + (size_t)4 * shape.width * jpeg->output_scanline;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_decompress(jpeg);
    if (has_inks)
        convert_inks(decoder->image, jpeg->saw_Adobe_marker);
}

static bool try_to_decode(const GessoImageFile *file, Decoder *decoder)
{
    if (setjmp(decoder->escape))
        return false;
    decode(file, decoder);
    return true;
}

GessoImage *gesso_read_jpeg(const GessoImageFile *file)
{
    Decoder decoder = {.progress.progress_monitor = watch_scans};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = escape;
    decoder.errors.emit_message = hear_message;
    const bool has_ended = try_to_decode(file, &decoder);
    jpeg_destroy_decompress(&decoder.jpeg);
    if (has_ended)
        return decoder.image;
    gesso_image_unref(decoder.image);
    const bool is_cut_off = decoder.errors.msg_code == JWRN_JPEG_EOF;
    return is_cut_off ? gesso_image_file_is_cut_off(file) : gesso_image_file_is_damaged(file);
}
