#include "resources/core/files.h"
#include "runtime/level/letter-colours.h"
#include "runtime/text/font-private.h"
#include "runtime/text/layout.h"
#include "tests/support/support.h"

#include <ft2build.h>
#include <math.h>
#include FT_FREETYPE_H

#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define CANTARELL "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf"
#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-4)

static const GessoLayoutOptions plain = {0};

static GessoFont *read_or_skip(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return gesso_font_read(path, NULL);
    g_test_skip("Debian's fonts are not installed");
    return NULL;
}

static float measure(GessoFont *font, const char *text)
{
    g_autoptr(GessoTextLayout) layout = gesso_text_layout_new(font, text, &plain);
    return layout->size[0];
}

static bool is_same_glyph(const GessoLetter *a, const GessoLetter *b)
{
    return a->texels[0] == b->texels[0] && a->texels[1] == b->texels[1];
}

/* Its texels within an edge, and that none of those is at the border of its picture. */
static int count_ink(const GessoImage *sheet, const GessoLetter *letter)
{
    int ink = 0;
    for (int y = 0; y < letter->texels[3]; y++)
        for (int x = 0; x < letter->texels[2]; x++) {
            const uint8_t red =
                sheet->pixels[4 * ((size_t)(letter->texels[1] + y) * sheet->width + letter->texels[0] + x)];
            ink += red > 127;
            if (x == 0 || y == 0 || x == letter->texels[2] - 1 || y == letter->texels[3] - 1)
                g_assert_cmpint(red, <, 12);
        }
    return ink;
}

static void test_the_default_font_has_latin_1(void)
{
    g_autoptr(GessoFont) font = gesso_font_new_default();
    g_autoptr(GString) text = g_string_new("世");
    for (gunichar letter = '!'; letter <= 0xff; letter++)
        if (g_unichar_isgraph(letter) && !g_unichar_isspace(letter) && letter != 0xad)
            g_string_append_unichar(text, letter);
    g_autoptr(GessoTextLayout) layout = gesso_text_layout_new(font, text->str, &plain);
    g_autoptr(GessoImage) sheet = gesso_letter_sheet_take_image(layout->sheet);
    g_assert_cmpuint(layout->count, ==, 1 + 94 + 94);
    for (size_t i = 0; i < layout->count; i++) {
        g_assert_cmpint(count_ink(sheet, &layout->letters[i]), >, 30);
        g_assert_true(i == 0 || !is_same_glyph(&layout->letters[0], &layout->letters[i]));
    }
    assert_near(measure(font, "1111"), measure(font, "8470"));
    g_assert_cmpfloat(measure(font, "AV"), <, measure(font, "A") + measure(font, "V") - 0.03);
}

static void test_advances_and_kerning_are_freetypes(void)
{
    static const char text[] = "AVATAR To, Wavy jig. 1742";
    g_autoptr(GessoFont) font = read_or_skip(DEJAVU);
    if (!font)
        return;
    FT_Library library = NULL;
    FT_Face face = NULL;
    g_assert_cmpint(FT_Init_FreeType(&library), ==, 0);
    g_assert_cmpint(FT_New_Face(library, DEJAVU, 0, &face), ==, 0);
    g_autoptr(GessoTextLayout) layout = gesso_text_layout_new(font, text, &plain);
    const GessoLetter *letter = layout->letters;
    FT_Pos pen = 0;
    for (size_t i = 0; text[i]; i++) {
        const FT_UInt glyph = FT_Get_Char_Index(face, (FT_ULong)text[i]);
        FT_Vector kerning = {0};
        if (i > 0)
            FT_Get_Kerning(face, FT_Get_Char_Index(face, (FT_ULong)text[i - 1]), glyph, FT_KERNING_UNSCALED, &kerning);
        pen += kerning.x;
        if (text[i] != ' ')
            assert_near(letter++->pen[0], (double)pen / face->units_per_EM);
        FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE);
        pen += face->glyph->advance.x;
    }
    assert_near(layout->size[0], (double)pen / face->units_per_EM);
    assert_near(layout->size[1], (double)(face->ascender - face->descender) / face->units_per_EM);
    FT_Done_FreeType(library);
}

/* Newer fonts have their kerning in GPOS alone. DejaVu has it twice, and is made one of those. */
static void test_opentype_is_kerned_too(void)
{
    g_autoptr(GessoFont) whole = read_or_skip(DEJAVU);
    if (!whole)
        return;
    size_t size = 0;
    char *bytes = g_bytes_unref_to_data(gesso_file_read(DEJAVU, 1 << 24, (GessoPlace){0}, NULL), &size);
    for (size_t entry = 12; entry < 12 + 16 * (size_t)bytes[5]; entry += 16)
        if (memcmp(bytes + entry, "kern", 4) == 0)
            bytes[entry + 3] = 'm';
    g_autoptr(GBytes) changed = g_bytes_new_take(bytes, size);
    g_autoptr(GessoFont) font = gesso_font_decode(changed, "a.otf", NULL);
    g_assert_cmpfloat(measure(font, "To"), <, measure(font, "T") + measure(font, "o") - 0.1);
    assert_near(measure(font, "To"), measure(whole, "To"));
}

static void test_lines_align(void)
{
    g_autoptr(GessoFont) font = gesso_font_new_default();
    const float spare = measure(font, "A long line") - measure(font, "A");
    for (GessoLineAlignment side = GESSO_LINES_LEFT; side <= GESSO_LINES_RIGHT; side++) {
        g_autoptr(GessoTextLayout) layout =
            gesso_text_layout_new(font, "A\nA long line", &(GessoLayoutOptions){side, .line_spacing = 0.3f});
        assert_near(layout->letters[0].pen[0], spare * (float)side / 2);
        assert_near(layout->letters[1].pen[0], 0);
        assert_near(layout->letters[1].pen[1] - layout->letters[0].pen[1], 1.5);
    }
}

static void test_cells_have_one_pitch(void)
{
    g_autoptr(GessoFont) font = gesso_font_new_default();
    g_autoptr(GessoTextLayout) layout =
        gesso_text_layout_new(font, "iW AV\tx\nab", &(GessoLayoutOptions){GESSO_LINES_CENTRE, .is_in_cells = true});
    const int cells[] = {0, 1, 3, 4, 8, 3, 4};
    g_assert_cmpuint(layout->count, ==, G_N_ELEMENTS(cells));
    for (size_t i = 0; i < layout->count; i++) {
        const GessoLetter *letter = &layout->letters[i];
        const float margin = letter->size[0] * GESSO_SHEET_REACH / (float)letter->texels[2];
        assert_near(letter->pen[0], (float)cells[i] * layout->pitch[0]);
        g_assert_cmpfloat(letter->corner[0] + margin, >=, 0);
        g_assert_cmpfloat(letter->corner[0] + letter->size[0] - margin, <=, layout->pitch[0]);
    }
}

/* No line is too long, no letter is lost, and a word that fits is whole. */
static void test_wrapping(void)
{
    g_autoptr(GessoFont) font = gesso_font_new_default();
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    for (int round = 0; round < 300; round++) {
        char text[80] = {0};
        size_t shown = 0;
        for (size_t i = 0; i + 1 < sizeof text; i++) {
            text[i] = i % 7 == 6 ? ' ' : "imWo.  \n"[g_rand_int_range(random, 0, round % 2 ? 8 : 5)];
            shown += !g_ascii_isspace(text[i]);
        }
        const float wrap = (float)g_rand_double_range(random, 1.1, 12);
        g_autoptr(GessoTextLayout) layout = gesso_text_layout_new(font, text, &(GessoLayoutOptions){.wrap = wrap});
        g_assert_cmpuint(layout->count, ==, shown);
        g_assert_cmpfloat(layout->size[0], <=, wrap + 1e-3);
        for (const GessoLetter *each = layout->letters + 1; wrap > 7 && each < layout->letters + shown; each++)
            g_assert_true(each->pen[1] == each[-1].pen[1] || each->character > each[-1].character + 1);
    }
}

static void test_text_stays_text(void)
{
    g_autoptr(GessoFont) font = gesso_font_new_default();
    g_autoptr(GessoTextLayout) clean = gesso_text_layout_new(font, "é\nb\nc", &plain);
    g_autoptr(GessoTextLayout) saved = gesso_text_layout_new(font,
                                                             "\xef\xbb\xbf"
                                                             "e\xcc\x81\r\nb\rc",
                                                             &plain);
    g_assert_cmpuint(saved->count, ==, 3);
    for (size_t i = 0; i < 3; i++) {
        g_assert_true(is_same_glyph(&clean->letters[i], &saved->letters[i]));
        assert_near(clean->letters[i].pen[1], saved->letters[i].pen[1]);
    }
    g_autoptr(GessoTextLayout) marked = gesso_text_layout_new(font, "<b>%s\\n&lt;", &plain);
    g_assert_cmpuint(marked->count, ==, 11);
    g_autoptr(GessoTextLayout) broken = gesso_text_layout_new(font, "世\xff\x01\xe4\xb8", &plain);
    g_assert_cmpuint(broken->count, ==, 5);
    for (size_t i = 1; i < broken->count; i++)
        g_assert_true(is_same_glyph(&broken->letters[0], &broken->letters[i]));
    g_autofree char *endless = g_strnfill(1 << 20, 'x');
    g_autoptr(GessoTextLayout) cut = gesso_text_layout_new(font, endless, &plain);
    g_assert_cmpuint(cut->count, ==, GESSO_MOST_LETTERS);
}

static void test_a_lent_sheet_does_not_change(void)
{
    g_autoptr(GessoFont) font = gesso_font_new_default();
    g_autoptr(GessoTextLayout) first = gesso_text_layout_new(font, "a", &plain);
    g_autoptr(GessoImage) lent = gesso_letter_sheet_take_image(first->sheet);
    g_autofree uint8_t *pixels = g_memdup2(lent->pixels, lent->size);
    measure(font, "aaa");
    g_autoptr(GessoImage) same = gesso_letter_sheet_take_image(first->sheet);
    g_assert_true(same == lent);
    g_autoptr(GessoTextLayout) second = gesso_text_layout_new(font, "b", &plain);
    g_autoptr(GessoImage) grown = gesso_letter_sheet_take_image(first->sheet);
    g_assert_cmpmem(lent->pixels, lent->size, pixels, lent->size);
    g_assert_cmpint(count_ink(grown, first->letters), ==, count_ink(lent, first->letters));
    g_assert_cmpint(count_ink(grown, second->letters), >, 0);
}

/* A row of a sheet holds one of these, and so the sheet 20. */
static bool draw_giant(void *source, gunichar letter, GessoDrawnLetter *drawn)
{
    *drawn = (GessoDrawnLetter){{.advance = 1, .texels = {0, 0, 520, 400}}, g_new0(float, (size_t)520 * 400)};
    return true;
}

static void test_a_full_sheet_is_turned(void)
{
    static const GessoFontKind kind = {.draw = draw_giant};
    g_autoptr(GessoFont) font = gesso_font_new(&kind, NULL, gesso_letter_sheet_new());
    g_autoptr(GessoTextLayout) first = gesso_text_layout_new(font, "ABCDEFGHIJKLMNOP", &plain);
    g_autoptr(GessoTextLayout) second = gesso_text_layout_new(font, "Aabcdefghijklmnopqrstuvwxyz", &plain);
    g_autoptr(GessoImage) full = gesso_letter_sheet_take_image(first->sheet);
    g_assert_cmpuint(gesso_image_get_plane_size(full, 0), ==, 32 << 20);
    g_assert_true(first->sheet != second->sheet);
    for (size_t i = 0; i < second->count; i++)
        g_assert_true((second->letters[i].texels[2] == 520) == (i < 20));
}

/* Each cell of 4 x 6 has as many columns of ink as its number. */
static GessoImage *new_bitmap(const uint8_t ground[4], const uint8_t ink[4])
{
    GessoImage *image = gesso_image_new(8, 12, 1, 1, GESSO_PIXELS_RGBA8);
    for (size_t i = 0; i < 96; i++)
        memcpy(image->pixels + 4 * i, i % 4 < i / 48 * 2 + i % 8 / 4 ? ink : ground, 4);
    return image;
}

static void test_font_bitmaps(void)
{
    static const uint8_t kinds[][2][4] = {{{9, 9, 9, 0}, {255, 255, 255, 255}},
                                          {{0, 0, 0, 255}, {255, 255, 255, 255}},
                                          {{255, 255, 255, 255}, {0, 0, 0, 255}}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(GessoImage) picture = new_bitmap(kinds[i][0], kinds[i][1]);
        g_autoptr(GessoFont) font = gesso_font_new_of_grid(picture, &(GessoFontGrid){2, 2, " aéc"}, "f.png", NULL);
        g_autoptr(GessoTextLayout) layout = gesso_text_layout_new(font, "céa?", &plain);
        g_autoptr(GessoImage) sheet = gesso_letter_sheet_take_image(layout->sheet);
        const uint16_t cells[][4] = {{4, 6, 4, 6}, {0, 6, 4, 6}, {4, 0, 4, 6}, {0, 12, 4, 6}};
        const float pens[] = {0, 4, 7, 9};
        for (size_t k = 0; k < 4; k++) {
            g_assert_cmpmem(layout->letters[k].texels, 8, cells[k], 8);
            assert_near(layout->letters[k].pen[0], pens[k] / 6);
        }
        g_assert_cmpmem(sheet->pixels + 12, 8, "\0\0\0\0\xff\xff\xff\xff", 8);
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_assert_null(gesso_font_new_of_grid(picture, &(GessoFontGrid){16, 6, NULL}, "f.png", problems));
        test_assert_problem(problems, "f.png: error: its 8 x 12 pixels do not divide into 16 x 6 cells");
    }
}

static void test_damaged_fonts(void)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_null(gesso_font_read(test_write("empty.ttf", ""), problems));
    g_assert_null(gesso_font_read(test_write("page.ttf", "<html>Not found</html>"), problems));
    test_assert_problem(problems, "page.ttf: error: the font cannot be read");
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 60; round++) {
        g_autoptr(GBytes) whole = gesso_file_read(round % 2 ? DEJAVU : CANTARELL, 1 << 24, (GessoPlace){0}, NULL);
        if (!whole)
            return;
        size_t size = g_bytes_get_size(whole);
        uint8_t *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
        for (int i = 0; i < 40 * round; i++)
            bytes[g_rand_int_range(random, 0, i % 200 == 199 ? 400 : (int)size)] = (uint8_t)g_rand_int(random);
        g_autoptr(GBytes) damaged = g_bytes_new_take(bytes, round % 5 == 4 ? size * round / 60 : size);
        g_autoptr(GessoDiagnostics) said = gesso_diagnostics_new();
        g_autoptr(GessoFont) font = gesso_font_decode(damaged, "a.ttf", said);
        g_assert_cmpuint(gesso_diagnostics_count_errors(said), ==, !font);
        g_assert_true(!font || isfinite(measure(font, "To é")));
    }
}

static void assert_text(char *found, const char *wanted)
{
    g_assert_cmpstr(found, ==, wanted);
    g_free(found);
}

static void test_letter_colours(void)
{
    const char *const faulty[] = {"red", "0 #ffffff",           "3-2 #ffffff", "1 #fff",
                                  "1",   "1 #ffffff 2 #000000", "-2 #ffffff"};
    for (size_t i = 0; i < G_N_ELEMENTS(faulty); i++)
        g_assert_null(gesso_letter_colours_parse(faulty[i]));
    const GessoLetterColour half_red = {2, 2, {1, 0, 0, 0.5f}};
    assert_text(gesso_letter_colours_add(" #00FF00 ;5 - #0000ff;", &half_red, 6),
                "1-2 #00ff00; 3-4 #ff000080; 5-6 #0000ff");
    assert_text(gesso_letter_colours_add("1-4 #00ff00", &(GessoLetterColour){1, 2, {[3] = -1}}, 6),
                "1 #00ff00; 4 #00ff00");
    assert_text(gesso_letter_colours_splice("3-4 #00ff00", 6, 0, 0, 2), "5-6 #00ff00");
    assert_text(gesso_letter_colours_splice("3-4 #00ff00", 6, 3, 0, 1), "3-5 #00ff00");
    assert_text(gesso_letter_colours_splice("3-4 #00ff00", 4, 4, 0, 1), "3-4 #00ff00");
    assert_text(gesso_letter_colours_splice("3-4 #00ff00", 6, 1, 2, 0), "2 #00ff00");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/text/default-font", test_the_default_font_has_latin_1);
    g_test_add_func("/text/advances", test_advances_and_kerning_are_freetypes);
    g_test_add_func("/text/opentype", test_opentype_is_kerned_too);
    g_test_add_func("/text/alignment", test_lines_align);
    g_test_add_func("/text/cells", test_cells_have_one_pitch);
    g_test_add_func("/text/wrapping", test_wrapping);
    g_test_add_func("/text/stays-text", test_text_stays_text);
    g_test_add_func("/text/sheets", test_a_lent_sheet_does_not_change);
    g_test_add_func("/text/full-sheet", test_a_full_sheet_is_turned);
    g_test_add_func("/text/bitmaps", test_font_bitmaps);
    g_test_add_func("/text/damaged", test_damaged_fonts);
    g_test_add_func("/text/letter-colours", test_letter_colours);
    return test_run();
}
