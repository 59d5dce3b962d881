#include "resources/formats/images/bmp-runs.h"

#include "resources/formats/images/bytes.h"

#include <string.h>

/* Places in the header. */
enum { START = 10, INFO = 14, WIDTH = 18, HEIGHT = 22, BITS = 28, COMPRESSION = 30, HEADER_SIZE = 54 };
enum { RUNS_OF_BYTES = 1, RUNS_OF_NIBBLES = 2, MOST_TEXELS_PER_BYTE = 1024 };
enum { END_OF_ROW, END_OF_PICTURE, JUMP }; /* After a count of 0. Any other is a count of texels that follow. */

typedef struct {
    GessoImage *image;
    uint8_t palette[256][4];
    size_t bits;
    size_t x, y; /* From the bottom left. */
} Pen;

bool gesso_bmp_has_runs(const GessoImageFile *file)
{
    if (file->size < HEADER_SIZE || gesso_get_le32(file->data + INFO) < HEADER_SIZE - INFO)
        return false;
    const uint32_t compression = gesso_get_le32(file->data + COMPRESSION);
    const uint32_t bits = gesso_get_le16(file->data + BITS);
    return (compression == RUNS_OF_BYTES && bits == 8) || (compression == RUNS_OF_NIBBLES && bits == 4);
}

static void read_palette(const GessoImageFile *file, Pen *pen)
{
    const size_t first = (size_t)INFO + gesso_get_le32(file->data + INFO);
    for (size_t i = 0; i < 256; i++) {
        const uint8_t *entry = gesso_image_file_holds(file, first + 4 * i, 4) ? file->data + first + 4 * i : NULL;
        for (size_t channel = 0; entry && channel < 3; channel++)
            pen->palette[i][channel] = entry[2 - channel];
        pen->palette[i][3] = 255;
    }
}

static void draw(Pen *pen, const uint8_t *bytes, size_t count, bool repeats)
{
    const size_t width = (size_t)pen->image->width;
    const size_t height = (size_t)pen->image->height;
    for (size_t i = 0; i < count && pen->x < width && pen->y < height; i++, pen->x++) {
        const uint8_t byte = bytes[repeats ? 0 : i * pen->bits / 8];
        const int index = pen->bits == 8 ? byte : byte >> (i % 2 ? 0 : 4) & 15;
        memcpy(pen->image->pixels + 4 * ((height - 1 - pen->y) * width + pen->x), pen->palette[index], 4);
    }
}

/* False if the file ends first. */
static bool draw_runs(const GessoImageFile *file, Pen *pen)
{
    for (size_t at = gesso_get_le32(file->data + START); gesso_image_file_holds(file, at, 2);) {
        const uint8_t *code = file->data + at;
        const size_t listed = code[1] == JUMP ? 2 : (code[1] * pen->bits + 15) / 16 * 2;
        at += 2 + (code[0] == 0 && code[1] >= JUMP ? listed : 0);
        if (at > file->size)
            return false;
        if (code[0] > 0) {
            draw(pen, code + 1, code[0], true);
        } else if (code[1] == END_OF_ROW) {
            pen->x = 0;
            pen->y++;
        } else if (code[1] == END_OF_PICTURE) {
            return true;
        } else if (code[1] == JUMP) {
            pen->x += code[2];
            pen->y += code[3];
        } else {
            draw(pen, code + 2, code[1], false);
        }
    }
    return pen->y >= (size_t)pen->image->height;
}

GessoImage *gesso_read_bmp_runs(const GessoImageFile *file)
{
    GessoImage shape = {.channels = 3};
    if (!gesso_image_file_set_sides(file, &shape, (int32_t)gesso_get_le32(file->data + WIDTH),
                                    (int32_t)gesso_get_le32(file->data + HEIGHT)))
        return NULL;
    if ((size_t)shape.width * shape.height > MOST_TEXELS_PER_BYTE * file->size)
        return gesso_image_file_is_cut_off(file);
    Pen pen = {.bits = gesso_get_le16(file->data + BITS)};
    g_snprintf(shape.stored_as, sizeof shape.stored_as, "Palette%zu", pen.bits);
    g_autoptr(GessoImage) image = gesso_image_file_allocate(file, &shape);
    if (!image)
        return NULL;
    pen.image = image;
    read_palette(file, &pen);
    for (size_t at = 0; at < image->size; at += 4) /* What the runs pass over has the first colour. */
        memcpy(image->pixels + at, pen.palette[0], 4);
    return draw_runs(file, &pen) ? g_steal_pointer(&image) : gesso_image_file_is_cut_off(file);
}
