/* A font bitmap: a picture with a letter in each cell. Its sheet has the same cells, and beneath them the box. */
#include "resources/formats/texels.h"
#include "runtime/text/font-private.h"

#include <math.h>
#include <string.h>

#define BASELINE 0.8f   /* Down a cell. Only the lines of its own font stand on it, so any will do. */
#define SPACE 0.5f      /* Of a cell's width. */
#define FAINTEST_INK 32 /* Of 255. */
#define WHOLE_CODE_PAGE 256

typedef struct {
    GessoImage *image;
    GessoLetterSheet *sheet;
    int width, height; /* Of a cell. */
} Cells;

static uint8_t *get_texel(const GessoImage *image, int x, int y)
{
    return image->pixels + 4 * ((size_t)y * image->width + x);
}

/* A picture with no alpha has light letters on black, or, if its corner is light, dark ones on white. */
static void cut_out(GessoImage *image, int height)
{
    const bool is_inverted = MIN(image->pixels[0], MIN(image->pixels[1], image->pixels[2])) > 127;
    for (uint8_t *texel = image->pixels; texel < get_texel(image, 0, height); texel += 4) {
        for (int channel = 0; is_inverted && channel < 3; channel++)
            texel[channel] = 255 - texel[channel];
        texel[3] = MAX(texel[0], MAX(texel[1], texel[2]));
    }
}

static void copy_premultiplied(GessoImage *image, const GessoImage *picture)
{
    g_autofree float *row = g_new(float, (size_t)4 * picture->width);
    bool has_alpha = false;
    for (int y = 0; y < picture->height; y++) {
        gesso_image_read_texels(picture, (GessoImageArea){.y = y, .width = picture->width, .height = 1}, row);
        for (float *texel = row; texel < row + (size_t)4 * picture->width; texel += 4) {
            has_alpha |= texel[3] < 0.9f;
            for (int channel = 0; channel < 3; channel++)
                texel[channel] *= texel[3];
        }
        gesso_image_write_texels(image, (GessoImageArea){.y = y, .width = picture->width, .height = 1}, row);
    }
    if (!has_alpha)
        cut_out(image, picture->height);
}

static void draw_box(const Cells *cells, int top)
{
    const int line = MAX(cells->height / 14, 1);
    const int margin[] = {cells->width / 6, cells->height / 8};
    const int end[] = {cells->width - margin[0], cells->height - margin[1]};
    for (int y = margin[1]; y < end[1]; y++)
        for (int x = margin[0]; x < end[0]; x++)
            if (MIN(MIN(x - margin[0], end[0] - 1 - x), MIN(y - margin[1], end[1] - 1 - y)) < line)
                memset(get_texel(cells->image, x, top + y), 255, 4);
}

/* Outside cells of fixed pitch, a letter is as wide as its ink and a little more. */
static void add_letter(const Cells *cells, gunichar letter, int left, int top)
{
    int first = cells->width;
    int end = 0;
    for (int y = 0; y < cells->height; y++)
        for (int x = 0; x < cells->width; x++)
            if (get_texel(cells->image, left + x, top + y)[3] >= FAINTEST_INK) {
                first = MIN(first, x);
                end = MAX(end, x + 1);
            }
    const float em = (float)cells->height;
    GessoDrawnLetter drawn = {.glyph.advance = roundf(SPACE * (float)cells->width) / em};
    if (end > 0)
        drawn.glyph = (GessoGlyph){.advance = (float)(end - first + MAX(cells->height / 12, 1)) / em,
                                   .left = (float)-first / em,
                                   .top = -BASELINE,
                                   .texels = {left, top, cells->width, cells->height},
                                   .ink_left = (float)-first / em,
                                   .ink = (float)cells->width / em};
    if (!gesso_letter_sheet_find(cells->sheet, letter))
        gesso_letter_sheet_add(cells->sheet, letter, &drawn);
}

static void add_letters(const Cells *cells, const GessoFontGrid *grid)
{
    const int count = grid->columns * grid->rows;
    g_autofree char *letters = grid->letters && *grid->letters ? g_utf8_make_valid(grid->letters, -1) : NULL;
    const char *next = letters;
    for (int cell = 0; cell < count && (!next || *next); cell++) {
        const gunichar letter = next ? g_utf8_get_char(next) : (gunichar)(count == WHOLE_CODE_PAGE ? cell : ' ' + cell);
        next = next ? g_utf8_next_char(next) : NULL;
        add_letter(cells, letter, cell % grid->columns * cells->width, cell / grid->columns * cells->height);
    }
    const GessoDrawnLetter space = {.glyph.advance = roundf(SPACE * (float)cells->width) / (float)cells->height};
    if (!gesso_letter_sheet_find(cells->sheet, ' '))
        gesso_letter_sheet_add(cells->sheet, ' ', &space);
}

static bool check(const GessoImage *picture, const GessoFontGrid *grid, GessoPlace place, GessoDiagnostics *problems)
{
    if (MAX(picture->width, picture->height) > GESSO_LARGEST_FONT_PICTURE)
        gesso_diagnostics_error(problems, place, "a font bitmap has at most %d pixels a side; scale it down",
                                GESSO_LARGEST_FONT_PICTURE);
    else if (MIN(grid->columns, grid->rows) < 1 || picture->width / grid->columns < 3 ||
             picture->height / grid->rows < 3 || picture->width % grid->columns || picture->height % grid->rows)
        gesso_diagnostics_error(problems, place,
                                "its %d x %d pixels do not divide into %d x %d cells; give the font's columns and rows",
                                picture->width, picture->height, grid->columns, grid->rows);
    else
        return true;
    return false;
}

GessoFont *gesso_font_new_of_grid(const GessoImage *picture, const GessoFontGrid *grid, const char *path,
                                  GessoDiagnostics *problems)
{
    static const GessoFontKind kind = {0};
    if (!check(picture, grid, GESSO_IN_FILE(path), problems))
        return NULL;
    Cells cells = {.width = picture->width / grid->columns, .height = picture->height / grid->rows};
    cells.image = gesso_letter_sheet_new_image(picture->width, picture->height + cells.height);
    cells.sheet = gesso_letter_sheet_new_bitmap(cells.image, cells.height);
    copy_premultiplied(cells.image, picture);
    draw_box(&cells, picture->height);
    add_letter(&cells, GESSO_MISSING_LETTER, 0, picture->height);
    add_letters(&cells, grid);

    GessoFont *font = gesso_font_new(&kind, NULL, cells.sheet);
    font->ascent = BASELINE;
    font->descent = 1 - BASELINE;
    font->line = 1;
    font->cell = (float)cells.width / (float)cells.height;
    return font;
}
