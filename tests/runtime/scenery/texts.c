#include "runtime/render/lettering/records.h"
#include "runtime/render/picture-statistics.h"
#include "tests/runtime/scenery/set.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

/* A picture of this side has a fifth of a pixel for each of a level's. */
#define SIDE 144

/* Its last letter, DEL, is a block of 5 x 7 in a cell of 6 x 10, one below the top. */
#define PIXEL_FONT "font='stock:textures/lettering/pixel-font.png' "
#define BLOCK "&#127;"

static const GessoCamera front = {{0, 0, 2}, {0, 0, 0}, 90, false}; /* A metre at the origin is 36 pixels. */

typedef struct {
    double ink, middle[2]; /* Of green, in whole pixels. */
    int least[2], most[2];
} Ink;

static Ink find_ink(const GessoImage *image)
{
    Ink ink = {.least = {SIDE, SIDE}, .most = {-1, -1}};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int at[] = {i % SIDE, i / SIDE};
        const double green = pixel_at(image, at[0], at[1])[1] / 255.0;
        ink.ink += green;
        for (int axis = 0; axis < 2; axis++) {
            ink.middle[axis] += green * (at[axis] + 0.5);
            ink.least[axis] = green > 0.5 ? MIN(ink.least[axis], at[axis]) : ink.least[axis];
            ink.most[axis] = green > 0.5 ? MAX(ink.most[axis], at[axis] + 1) : ink.most[axis];
        }
    }
    for (int axis = 0; axis < 2; axis++)
        ink.middle[axis] /= ink.ink;
    return ink;
}

static GessoImage *draw_entities(const char *entities, int samples)
{
    g_autoptr(Set) set = set_new(entities);
    g_autoptr(GessoScene) scene = set_stage(set, front);
    return draw(scene, SIDE, SIDE, samples);
}

static G_GNUC_PRINTF(1, 2) Ink draw_ink(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *entities = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GessoImage) image = draw_entities(entities, 1);
    return find_ink(image);
}

static void compare_with_freetype(FT_Face face, char letter, int pixels, double most_error)
{
    g_autofree char *entities =
        g_strdup_printf("<text text='%c' font='" DEJAVU "' place='screen' snap='pixels' offset='50 0' pixels='%d'/>",
                        letter, 5 * pixels);
    g_autoptr(GessoImage) image = draw_entities(entities, 1);
    FT_Set_Pixel_Sizes(face, 0, (FT_UInt)pixels);
    g_assert_cmpint(FT_Load_Char(face, (FT_ULong)letter, FT_LOAD_RENDER | FT_LOAD_NO_HINTING), ==, 0);
    const FT_Bitmap *theirs = &face->glyph->bitmap;
    const int left = 10 + face->glyph->bitmap_left;
    const int top = (int)lround((double)pixels * face->ascender / face->units_per_EM) - face->glyph->bitmap_top;
    double error = 0;
    double ink = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE - left;
        const int y = i / SIDE - top;
        const bool is_within = x >= 0 && y >= 0 && x < (int)theirs->width && y < (int)theirs->rows;
        const int wanted = is_within ? theirs->buffer[y * theirs->pitch + x] : 0;
        error += abs(pixel_at(image, i % SIDE, i / SIDE)[1] - wanted);
        ink += wanted;
    }
    g_test_message("%c at %d: %.3f", letter, pixels, error / ink);
    g_assert_cmpfloat(error / ink, <, most_error);
}

static void test_letters_are_freetypes(void)
{
    FT_Library library = NULL;
    FT_Face face = NULL;
    g_assert_cmpint(FT_Init_FreeType(&library), ==, 0);
    if (FT_New_Face(library, DEJAVU, 0, &face) != 0)
        g_test_skip("DejaVu is not installed");
    for (const char *letter = "Rg@"; face && *letter; letter++) {
        compare_with_freetype(face, *letter, 120, 0.03);
        compare_with_freetype(face, *letter, 14, 0.12);
    }
    FT_Done_FreeType(library);
}

/* Eight shifted samples, an exposure and a tone map leave it as it is. */
static void test_screen_colours_are_exact(void)
{
    g_autoptr(Set) set = set_new(
        "<box size='20 20 1' colour='0 0 0'/>"
        "<text text='" BLOCK BLOCK " " BLOCK BLOCK "' " PIXEL_FONT
        "place='screen' snap='cells' offset='0 0' pixels='100' "
        "colour='#ff0000' gradient='true' end-colour='#0000ff' letter-colours='4 #ffffff80' background='#204060' "
        "padding='0' rounding='0'/>");
    g_autoptr(GessoScene) scene = set_stage(set, front);
    scene->exposure = 2;
    g_autoptr(GessoImage) image = draw(scene, SIDE, SIDE, GESSO_FULL_SAMPLES);
    for (int x = 0; x < 10; x += 9) {
        assert_pixel(image, x, 2, 255, 0, 0);
        assert_pixel(image, 12 + x, 15, 170, 0, 85);
        assert_pixel(image, 24 + x, 8, 0x20, 0x40, 0x60);
        assert_pixel(image, 36 + x, 8, 144, 160, 176);
        assert_pixel(image, 48 + x, 8, 0, 0, 255);
        assert_pixel(image, 10 + x / 9, 8, 0x20, 0x40, 0x60);
        assert_pixel(image, x, 1 + x / 9 * 15, 0x20, 0x40, 0x60);
    }
}

static void test_smoothing_spares_the_screen(void)
{
    g_autoptr(Set) set = set_new("<text text='Sharp' place='screen' pixels='100' " PIXEL_FONT "/>");
    g_autoptr(GessoScene) scene = set_stage(set, front);
    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    gesso_picture_begin(picture, scene, SIDE, SIDE);
    g_assert_true(gesso_picture_add_sample(picture, NULL));
    g_autoptr(GessoImage) before = gesso_picture_read(picture);
    gesso_picture_smooth_edges(picture);
    g_autoptr(GessoImage) after = gesso_picture_read(picture);
    g_assert_cmpfloat(find_ink(before).ink, >, 100);
    g_assert_cmpint(find_greatest_difference(before, after), ==, 0);
}

static void test_anchors(void)
{
    static const char *const anchors[] = {"top-left", "top",         "top-right", "left",        "centre",
                                          "right",    "bottom-left", "bottom",    "bottom-right"};
    for (int i = 0; i < 9; i++) {
        const Ink ink = draw_ink("<text text='00' place='screen' anchor='%s' offset='20 40' pixels='100' padding='0' "
                                 "rounding='0' background='#ffffff'/>",
                                 anchors[i]);
        const int lefts[] = {4, SIDE / 2 - 12 + 4, SIDE - 24 - 4};
        const int tops[] = {8, SIDE / 2 - 12 + 8, SIDE - 24 - 8};
        g_assert_cmpint(ink.least[0], ==, lefts[i % 3]);
        g_assert_cmpint(ink.least[1], ==, tops[i / 3]);
        g_assert_cmpfloat_with_epsilon(ink.ink, 24 * 24, 1);
    }
}

/* The middle of its ink goes round the point that is placed. */
static void test_rotation(void)
{
    static const char *const formats[] = {"place='screen' anchor='centre' offset='0 0' pixels='120' angle='",
                                          "place='facing' size='0.66667' angle='", "size='0.66667' rotation='0 0 "};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const Ink level = draw_ink("<text text='        W' %s0'/>", formats[i]);
        const Ink turned = draw_ink("<text text='        W' %s50'/>", formats[i]);
        const double way[] = {level.middle[0] - SIDE / 2.0, level.middle[1] - SIDE / 2.0};
        const double angle = 50 * G_PI / 180;
        g_assert_cmpfloat_with_epsilon(way[0], 24 * 8 * 0.27 / 2, 0.2);
        g_assert_cmpfloat_with_epsilon(turned.middle[0] - SIDE / 2.0, way[0] * cos(angle) + way[1] * sin(angle), 0.15);
        g_assert_cmpfloat_with_epsilon(turned.middle[1] - SIDE / 2.0, way[1] * cos(angle) - way[0] * sin(angle), 0.15);
        g_assert_cmpfloat_with_epsilon(turned.ink / level.ink, 1, 0.03);
    }
}

static void test_signs_stand_in_the_world(void)
{
    static const char *const sides[] = {"left", "centre", "right"};
    for (int i = 0; i < 3; i++) {
        const Ink ink = draw_ink("<text text='00' size='1.111111' align='%s' vertical='top' padding='0' rounding='0' "
                                 "background='#ffffff'/>",
                                 sides[i]);
        g_assert_cmpint(ink.least[0], ==, SIDE / 2 - 24 * i);
        g_assert_cmpint(ink.most[0], ==, SIDE / 2 - 24 * i + 48);
        g_assert_cmpint(ink.least[1], ==, SIDE / 2);
    }
    const Ink ahead = draw_ink("<text text='L    '/>");
    g_assert_cmpfloat_with_epsilon(draw_ink("<text text='L    ' rotation='0 180 0'/>").middle[0], ahead.middle[0],
                                   0.05);
    g_assert_cmpfloat(draw_ink("<text text='L' rotation='0 90 0'/>").ink, <, 1);
    g_assert_cmpfloat_with_epsilon(draw_ink("<text text='L    ' rotation='0 90 0' place='facing'/>").ink, ahead.ink,
                                   0.5);
}

static void test_what_is_in_front_hides_a_sign(void)
{
    g_autoptr(GessoImage) image =
        draw_entities("<box size='20 20 1' position='0 0 -0.5' colour='0 0 0'/>"
                      "<text text='00' position='-1 0 -0.1' colour='#ff0000' background='#ff0000'/>"
                      "<text text='00' position='0 0 0' colour='#c08040' background='#c08040'/>"
                      "<text text='00' position='1 0 -0.1' colour='#00ff00' background='#00ff00' on-top='true'/>"
                      "<text text='00' position='0 1 1' background='#ffffff' enabled='false'/>",
                      1);
    g_assert_cmpint(pixel_at(image, 36, 72)[0], <, 90);
    assert_pixel(image, 72, 72, 0xc0, 0x80, 0x40);
    assert_pixel(image, 106, 72, 0, 255, 0);
    g_assert_cmpint(pixel_at(image, 72, 2)[0], <, 90);
}

/* An I is a stroke 0.094 em wide. */
static void test_outline_shadow_and_opacity(void)
{
    g_autoptr(GessoImage) image = draw_entities(
        "<text text='I' place='screen' anchor='centre' offset='0 0' pixels='500' colour='#00ff00' outline='0.1' "
        "outline-colour='#ff0000' shadow='0.4 0' shadow-colour='#0000ff' opacity='0.5'/>",
        1);
    assert_pixel(image, 72 + 3, 72, 0, 127.5, 0);
    assert_pixel(image, 72 + 6, 72, 127.5, 0, 0);
    assert_pixel(image, 72 - 14, 72, 127.5, 0, 0);
    assert_pixel(image, 72 - 17, 72, 0, 0, 0);
    assert_pixel(image, 72 + 40, 72, 0, 0, 127.5);
}

static void test_one_record_a_letter_and_one_draw_a_font(void)
{
    g_autoptr(Set) set = set_new("<text text='one two' place='screen' outline='0.1' shadow='0.1 0.1'/>"
                                 "<text text='three' place='screen' texture='stock:textures/lettering/board.png'/>"
                                 "<text text='four' place='screen' " PIXEL_FONT "/>");
    g_autoptr(GessoScene) scene = set_stage(set, front);
    const GessoShownLabel shown = {.label = &g_array_index(scene->lettering->labels, GessoTextLabel, 0)};
    size_t rows = 0;
    g_free(gesso_labels_write_table(&shown, 1, false, &rows));
    g_assert_cmpuint(rows, ==, 6 * GESSO_LETTER_RECORD_ROWS + GESSO_LABEL_STYLE_ROWS);

    scene->keeps_statistics = true;
    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    gesso_picture_begin(picture, scene, SIDE, SIDE);
    g_assert_true(gesso_picture_add_sample(picture, NULL));
    const GessoStatistics *statistics = gesso_picture_get_statistics(picture);
    const GessoPassFacts *last = gesso_statistics_get_pass(statistics, statistics->passes->len - 1);
    g_assert_cmpstr(last->name, ==, "Screen text");
    g_assert_cmpuint(last->work.draws, ==, 2);
    g_assert_cmpuint(last->work.triangles, ==, (uint64_t)4 * (6 + 5 + 1 + 4)); /* Two quads for a letter or a plate. */

    g_autoptr(GessoScene) again = set_stage(set, front);
    g_assert_true(g_array_index(again->lettering->labels, GessoTextLabel, 0).layout == shown.label->layout);
}

/* They need more than one table. */
static void test_many_letters(void)
{
    g_autofree char *dots = g_strnfill(GESSO_MOST_LETTERS - 2, '.');
    const Ink one = draw_ink("<text text='W' place='screen' pixels='200'/>");
    const Ink all = draw_ink("<text text='%s' place='screen' offset='0 900'/><text text='%s' place='screen' "
                             "offset='0 900'/><text text='W' place='screen' pixels='200'/>",
                             dots, dots);
    g_assert_cmpfloat(one.ink, >, 100);
    g_assert_cmpfloat(all.ink, ==, one.ink);
}

static void test_a_script_writes(void)
{
    g_autoptr(Set) set = set_new("<text name='T' text='old' place='screen' pixels='200'/>");
    const GessoWritten written = {set_find(set, "T")->id, "Now", "2 #ff0000"};
    set->moment = (GessoLevelMoment){.written = &written, .written_count = 1};
    g_autoptr(GessoImage) found = set_draw(set, front, SIDE);
    g_autoptr(GessoImage) wanted =
        draw_entities("<text text='Now' letter-colours='2 #ff0000' place='screen' pixels='200'/>", 1);
    g_assert_cmpint(find_greatest_difference(found, wanted), ==, 0);
}

void add_text_tests(void)
{
    g_test_add_func("/texts/are-freetypes", test_letters_are_freetypes);
    g_test_add_func("/texts/exact-colours", test_screen_colours_are_exact);
    g_test_add_func("/texts/smoothing", test_smoothing_spares_the_screen);
    g_test_add_func("/texts/anchors", test_anchors);
    g_test_add_func("/texts/rotation", test_rotation);
    g_test_add_func("/texts/signs", test_signs_stand_in_the_world);
    g_test_add_func("/texts/hidden", test_what_is_in_front_hides_a_sign);
    g_test_add_func("/texts/rims", test_outline_shadow_and_opacity);
    g_test_add_func("/texts/records", test_one_record_a_letter_and_one_draw_a_font);
    g_test_add_func("/texts/many", test_many_letters);
    g_test_add_func("/texts/written", test_a_script_writes);
}
