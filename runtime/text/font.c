#include "runtime/text/font-private.h"

#define MOST_KEPT_PAIRS 16384

typedef struct {
    gint64 letters; /* Its key. */
    float kerning;
} Pair;

GessoFont *gesso_font_new(const GessoFontKind *kind, void *source, GessoLetterSheet *sheet)
{
    GessoFont *font = g_atomic_rc_box_new0(GessoFont);
    font->kind = kind;
    font->source = source;
    font->sheet = sheet;
    font->kerning = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_mutex_init(&font->lock);
    return font;
}

static void clear_font(gpointer data)
{
    GessoFont *font = data;
    if (font->kind->free)
        font->kind->free(font->source);
    gesso_letter_sheet_unref(font->sheet);
    g_hash_table_unref(font->kerning);
    g_mutex_clear(&font->lock);
}

void gesso_font_unref(GessoFont *font)
{
    if (font)
        g_atomic_rc_box_release_full(font, clear_font);
}

static const GessoGlyph *find_box(GessoFont *font)
{
    const GessoGlyph *glyph = gesso_letter_sheet_find(font->sheet, GESSO_MISSING_LETTER);
    if (glyph)
        return glyph;
    GessoDrawnLetter drawn = {0};
    gesso_default_font_draw(NULL, GESSO_MISSING_LETTER, &drawn);
    glyph = gesso_letter_sheet_add(font->sheet, GESSO_MISSING_LETTER, &drawn);
    g_free(drawn.distances);
    return glyph;
}

const GessoGlyph *gesso_font_find_glyph(GessoFont *font, gunichar letter)
{
    const GessoGlyph *glyph = gesso_letter_sheet_find(font->sheet, letter);
    if (glyph)
        return glyph;
    GessoDrawnLetter drawn = {0};
    if (letter == GESSO_MISSING_LETTER || !font->kind->draw || !font->kind->draw(font->source, letter, &drawn))
        return find_box(font);
    glyph = gesso_letter_sheet_add(font->sheet, letter, &drawn);
    g_free(drawn.distances);
    return glyph;
}

void gesso_font_turn_sheet(GessoFont *font)
{
    gesso_letter_sheet_unref(font->sheet);
    font->sheet = gesso_letter_sheet_new();
    find_box(font);
}

float gesso_font_kern(GessoFont *font, gunichar first, gunichar second)
{
    if (!font->kind->kern)
        return 0;
    const gint64 letters = (gint64)first * 0x110003 + second;
    Pair *pair = g_hash_table_lookup(font->kerning, &letters);
    if (pair)
        return pair->kerning;
    if (g_hash_table_size(font->kerning) >= MOST_KEPT_PAIRS)
        g_hash_table_remove_all(font->kerning);
    pair = g_new(Pair, 1);
    *pair = (Pair){letters, font->kind->kern(font->source, first, second)};
    g_hash_table_add(font->kerning, pair);
    return pair->kerning;
}
