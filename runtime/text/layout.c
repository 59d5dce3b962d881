#include "runtime/text/layout.h"

#include "runtime/text/font-private.h"

#include <math.h>
#include <string.h>

#define TAB_SPACES 4
#define CELL_FILLING 0.92f /* The most of a cell's width that ink may take. */
#define WEIGHT_ROOM 1.4f   /* Less than the 2 that the strokes take: bold letters stand closer. */
#define SLACK 1e-4f        /* So that a text wraps at its own measured width without a break. */
#define NO_BREAK_SPACE 0xa0
#define SOFT_HYPHEN 0xad

typedef struct {
    gunichar letter;
    uint32_t index;
    const GessoGlyph *glyph;
    float x; /* In its line. */
} Character;

typedef struct {
    size_t first, end; /* Characters. */
    size_t next;       /* The first of the line after it. */
    float width;
} Line;

typedef struct {
    GessoFont *font;
    const GessoLayoutOptions *options;
    Character *characters;
    size_t count, read_count;
    float cell;
} Setting;

static gunichar read_letter(const char **text)
{
    const gunichar letter = g_utf8_get_char_validated(*text, -1);
    const bool is_valid = letter <= 0x10ffff;
    *text = is_valid ? g_utf8_next_char(*text) : *text + 1;
    if (letter == '\r')
        return **text == '\n' ? SOFT_HYPHEN : '\n';
    return is_valid ? letter : GESSO_MISSING_LETTER;
}

/* An accent that follows its letter is joined to that. Marks that only steer, such as a BOM, are left out. */
static void read_characters(Setting *setting, const char *text)
{
    setting->characters = g_new(Character, MIN(strlen(text), GESSO_MOST_LETTERS) + 1);
    for (; *text && setting->read_count < GESSO_MOST_LETTERS; setting->read_count++) {
        const gunichar letter = read_letter(&text);
        gunichar joined = 0;
        Character *next = &setting->characters[setting->count];
        if (letter >= 0x300 && setting->count > 0 && g_unichar_compose(next[-1].letter, letter, &joined))
            next[-1].letter = joined;
        else if (letter < SOFT_HYPHEN || (g_unichar_type(letter) != G_UNICODE_FORMAT && (letter & ~0xfU) != 0xfe00))
            setting->characters[setting->count++] = (Character){letter, .index = (uint32_t)setting->read_count};
    }
}

static bool is_blank(gunichar letter)
{
    return letter == ' ' || letter == '\t' || letter == '\n';
}

/* False if some did not fit on the sheet. They are boxes. */
static bool find_glyphs(Setting *setting)
{
    bool all_fit = true;
    for (Character *each = setting->characters; each < setting->characters + setting->count; each++) {
        const gunichar letter = is_blank(each->letter) || each->letter == NO_BREAK_SPACE ? ' ' : each->letter;
        each->glyph = all_fit || letter == ' ' ? gesso_font_find_glyph(setting->font, letter)
                                               : gesso_letter_sheet_find(setting->font->sheet, letter);
        all_fit &= each->glyph != NULL;
        if (!each->glyph)
            each->glyph = gesso_letter_sheet_find(setting->font->sheet, GESSO_MISSING_LETTER);
    }
    return all_fit;
}

static float find_end(const Setting *setting, const Character *character)
{
    const GessoLayoutOptions *options = setting->options;
    const float step = options->is_in_cells ? setting->cell : character->glyph->advance + options->spacing;
    if (character->letter != '\t')
        return character->x + step;
    const float stop = TAB_SPACES * fmaxf(setting->cell, 0.01f);
    return (floorf(character->x / stop + SLACK) + 1) * stop;
}

/* Chinese and Japanese have no spaces, and break anywhere. */
static bool breaks_after(const Character *character)
{
    return is_blank(character->letter) || character->letter == '-' ||
           (character->letter > 0x2e7f && g_unichar_iswide(character->letter));
}

static Line set_line(const Setting *setting, size_t first)
{
    const GessoLayoutOptions *options = setting->options;
    const float trailing = options->is_in_cells ? 0 : options->spacing;
    const float room = options->wrap > 0 ? options->wrap : INFINITY;
    Line line = {.first = first, .end = first};
    Line broken = line;
    float x = 0;
    for (size_t i = first; i < setting->count; i++) {
        Character *each = &setting->characters[i];
        if (each->letter == '\n')
            return (Line){first, i, i + 1, fmaxf(line.width, fminf(x - trailing, room))};
        const bool kerns = i > first && !options->is_in_cells;
        each->x = x + (kerns ? gesso_font_kern(setting->font, each[-1].letter, each->letter) : 0);
        x = find_end(setting, each);
        if (!is_blank(each->letter)) {
            if (x - trailing > room + SLACK && i > first)
                return broken.end > first ? broken : (Line){first, i, i, line.width};
            line.end = i + 1;
            line.width = fmaxf(x - trailing, 0);
        }
        if (breaks_after(each))
            broken = (Line){first, line.end, i + 1, line.width};
    }
    return (Line){first, setting->count, setting->count + 1, fmaxf(line.width, fminf(x - trailing, room))};
}

static GessoLetter place_letter(const Setting *setting, const Character *character, float x, float y)
{
    const GessoGlyph *glyph = character->glyph;
    const int bitmap_em = gesso_letter_sheet_get_bitmap_em(setting->font->sheet);
    const float em = bitmap_em > 0 ? (float)bitmap_em : GESSO_SHEET_EM;
    GessoLetter letter = {.pen = {x + character->x, y},
                          .corner = {glyph->left, glyph->top},
                          .size = {(float)glyph->texels[2] / em, (float)glyph->texels[3] / em},
                          .character = character->index,
                          .colour = {1, 1, 1, 1}};
    memcpy(letter.texels, glyph->texels, sizeof letter.texels);
    if (!setting->options->is_in_cells)
        return letter;
    if (bitmap_em > 0) {
        letter.corner[0] = 0;
    } else if (fabsf(glyph->advance - setting->cell) > SLACK) {
        const float narrowing = CLAMP(CELL_FILLING * setting->cell / fmaxf(glyph->ink, 0.01f), 0.1f, 1);
        letter.corner[0] = setting->cell / 2 + narrowing * (glyph->left - glyph->ink_left - glyph->ink / 2);
        letter.size[0] *= narrowing;
    }
    return letter;
}

static void place_line(const Setting *setting, const Line *line, float y, GessoTextLayout *layout)
{
    float indent = (layout->size[0] - line->width) * (float)setting->options->alignment / 2;
    if (setting->options->is_in_cells)
        indent = floorf(indent / setting->cell + 0.01f) * setting->cell;
    for (const Character *each = setting->characters + line->first; each < setting->characters + line->end; each++)
        if (each->glyph->texels[2] > 0)
            layout->letters[layout->count++] = place_letter(setting, each, indent, y);
}

static GessoTextLayout *set_text(const Setting *setting)
{
    const GessoFont *font = setting->font;
    GessoTextLayout *layout = g_atomic_rc_box_alloc0(sizeof *layout + setting->count * sizeof *layout->letters);
    layout->sheet = gesso_letter_sheet_ref(font->sheet);
    layout->character_count = setting->read_count;
    layout->pitch[0] = setting->cell;
    layout->pitch[1] = fmaxf(font->line + setting->options->line_spacing, 0.01f);
    layout->ascent = font->ascent;
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (size_t next = 0; next <= setting->count;) {
        const Line line = set_line(setting, next);
        g_array_append_val(lines, line);
        layout->size[0] = fmaxf(layout->size[0], line.width);
        next = line.next;
    }
    layout->line_count = (int)lines->len;
    layout->size[1] = font->ascent + font->descent + (float)(lines->len - 1) * layout->pitch[1];
    for (guint i = 0; i < lines->len; i++)
        place_line(setting, &g_array_index(lines, Line, i), font->ascent + (float)i * layout->pitch[1], layout);
    return layout;
}

GessoTextLayout *gesso_text_layout_new(GessoFont *font, const char *text, const GessoLayoutOptions *options)
{
    g_mutex_lock(&font->lock);
    GessoLayoutOptions spaced = *options;
    spaced.spacing += gesso_letter_sheet_get_bitmap_em(font->sheet) > 0 ? 0 : WEIGHT_ROOM * options->weight;
    Setting setting = {font, &spaced, .cell = fmaxf(font->cell + spaced.spacing, 0.01f)};
    read_characters(&setting, text);
    if (!find_glyphs(&setting)) {
        gesso_font_turn_sheet(font);
        find_glyphs(&setting);
    }
    GessoTextLayout *layout = set_text(&setting);
    g_mutex_unlock(&font->lock);
    g_free(setting.characters);
    return layout;
}

GessoTextLayout *gesso_text_layout_ref(GessoTextLayout *layout)
{
    return g_atomic_rc_box_acquire(layout);
}

static void clear_layout(gpointer layout)
{
    gesso_letter_sheet_unref(((GessoTextLayout *)layout)->sheet);
}

void gesso_text_layout_unref(GessoTextLayout *layout)
{
    if (layout)
        g_atomic_rc_box_release_full(layout, clear_layout);
}

void gesso_text_layout_blend(GessoTextLayout *layout, const float first[4], const float last[4])
{
    for (size_t i = 0; i < layout->count; i++) {
        const float along = (float)i / (float)MAX(layout->count - 1, 1);
        for (int channel = 0; channel < 4; channel++)
            layout->letters[i].colour[channel] = first[channel] + along * (last[channel] - first[channel]);
    }
}

void gesso_text_layout_paint(GessoTextLayout *layout, size_t character, size_t count, const float colour[4])
{
    size_t first = 0;
    for (size_t end = layout->count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (layout->letters[middle].character < character)
            first = middle + 1;
        else
            end = middle;
    }
    for (size_t i = first; i < layout->count && layout->letters[i].character - character < count; i++)
        memcpy(layout->letters[i].colour, colour, sizeof layout->letters[i].colour);
}
