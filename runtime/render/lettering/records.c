#include "runtime/render/lettering/records.h"

#include <math.h>

#define TEXEL_RANGE 4096 /* A width and a height share a float. */

typedef float Row[4];

static bool has_background(const GessoTextLabel *label)
{
    return label->look.background[3] > 0;
}

size_t gesso_label_count_records(const GessoTextLabel *label)
{
    return label->layout->count + has_background(label);
}

static void write_row(Row row, float x, float y, float z, float w)
{
    row[0] = x;
    row[1] = y;
    row[2] = z;
    row[3] = w;
}

static void write_colour(Row row, const float colour[4], bool is_linear)
{
    for (int channel = 0; channel < 3; channel++)
        row[channel] = is_linear ? gesso_srgb_decode(colour[channel]) : colour[channel];
    row[3] = colour[3];
}

static float snap(const GessoLabelFrame *frame, float ems)
{
    return frame->pixels > 0 ? roundf(ems * frame->pixels) / frame->pixels : ems;
}

static void write_letter(Row *record, const GessoShownLabel *shown, const GessoLetter *letter, size_t style)
{
    const GessoLabelFrame *frame = &shown->frame;
    const float ascent = shown->label->layout->ascent;
    const bool is_bitmap = gesso_letter_sheet_get_bitmap_em(shown->label->layout->sheet) > 0;
    const float baseline = ascent + (letter->pen[1] - ascent) * frame->stretch[1];
    const float top = is_bitmap ? snap(frame, baseline + letter->corner[1]) : snap(frame, baseline) + letter->corner[1];
    write_row(record[0], snap(frame, letter->pen[0] * frame->stretch[0]) + letter->corner[0], top, letter->size[0],
              letter->size[1]);
    write_row(record[1], letter->texels[0], letter->texels[1],
              (float)(letter->texels[2] * TEXEL_RANGE + letter->texels[3]), (float)style);
}

static void write_style(Row *style, const GessoShownLabel *shown, size_t first, bool is_linear)
{
    const GessoLabelFrame *frame = &shown->frame;
    const GessoLabelLook *look = &shown->label->look;
    const float weight = CLAMP(look->weight, -GESSO_WIDEST_RIM, GESSO_WIDEST_RIM);
    const float shadow[] = {snap(frame, look->shadow[0]), snap(frame, look->shadow[1])};
    write_row(style[0], frame->origin[0], frame->origin[1], frame->origin[2], (float)first);
    write_row(style[1], frame->right[0], frame->right[1], frame->right[2],
              (float)gesso_label_count_records(shown->label));
    write_row(style[2], frame->down[0], frame->down[1], frame->down[2], shown->label->place == GESSO_LABEL_SCREEN);
    write_colour(style[3], look->outline_colour, is_linear);
    write_colour(style[4], look->shadow_colour, is_linear);
    style[3][3] *= look->outline > 0;
    write_row(style[5], shadow[0], shadow[1], weight, CLAMP(look->outline, 0, GESSO_WIDEST_RIM - weight));
    write_row(style[6], look->opacity, gesso_label_is_over_picture(shown->label) ? 1 : look->brightness, look->rounding,
              shown->label->texture != NULL);
}

static void write_records(Row *record, const GessoShownLabel *shown, size_t style, bool is_linear)
{
    const GessoTextLabel *label = shown->label;
    if (has_background(label)) {
        const float *box = shown->frame.box;
        write_row(record[0], box[0], box[1], box[2] - box[0], box[3] - box[1]);
        write_row(record[1], 0, 0, 0, (float)style);
        write_colour(record[2], label->look.background, is_linear);
        record += GESSO_LETTER_RECORD_ROWS;
    }
    for (size_t i = 0; i < label->layout->count; i++, record += GESSO_LETTER_RECORD_ROWS) {
        write_letter(record, shown, &label->layout->letters[i], style);
        write_colour(record[2], label->layout->letters[i].colour, is_linear);
    }
}

float *gesso_labels_write_table(const GessoShownLabel *labels, size_t count, bool is_linear, size_t *rows)
{
    size_t style = 0;
    for (size_t i = 0; i < count; i++)
        style += GESSO_LETTER_RECORD_ROWS * gesso_label_count_records(labels[i].label);
    *rows = style + GESSO_LABEL_STYLE_ROWS * count;
    Row *table = g_new(Row, *rows);
    for (size_t i = 0, first = 0; i < count; i++, style += GESSO_LABEL_STYLE_ROWS) {
        write_records(table + GESSO_LETTER_RECORD_ROWS * first, &labels[i], style, is_linear);
        write_style(table + style, &labels[i], first, is_linear);
        first += gesso_label_count_records(labels[i].label);
    }
    return (float *)table;
}
