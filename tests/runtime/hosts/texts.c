#include "tests/runtime/hosts/host.h"

#include <math.h>

static const float teal[] = {0.1f, 0.5f, 0.6f, 1};

/* A plate of 12 x 12 pixels, whose letters are clear. */
static GessoTextOptions get_plate(uint32_t colour)
{
    return (GessoTextOptions){
        .size = sizeof(GessoTextOptions), .text = "00", .em = 10, .colour = 0xffffff00, .background = colour};
}

static Picture *redraw(Host *host)
{
    host_paint(0, SIDE, teal, 1);
    host_draw(host);
    return host_read(host);
}

static void test_a_display_lies_over_the_game(void)
{
    const FrameKind kinds[] = {{GL_RGBA8, 0, 0}, {GL_RGBA8, GL_DEPTH24_STENCIL8, 4}, {GL_RGBA16F, 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(Host) host = host_new(kinds[i]);
        host->options.is_linear = kinds[i].colour == GL_RGBA16F;
        const float grey = host->options.is_linear ? decode(128.0f / 255) : 128.0f / 255;
        GessoTextOptions options = get_plate(0xff8000ff);
        options.offset[0] = 2;
        const GessoTextId id = gesso_text_create(host->world, &options);
        g_autofree Picture *first = redraw(host);
        assert_colour(first->colour[SIDE - 1][2], 1, grey, 0);
        assert_colour(first->colour[SIDE - 12][13], 1, grey, 0);
        assert_colour(first->colour[SIDE - 13][13], teal[0], teal[1], teal[2]);
        assert_colour(first->colour[SIDE - 1][1], teal[0], teal[1], teal[2]);

        options.anchor = GESSO_ANCHOR_BOTTOM_RIGHT;
        options.fade = 0.5f;
        g_assert_true(gesso_text_change(host->world, id, &options));
        g_autofree Picture *second = redraw(host);
        assert_colour(second->colour[SIDE - 1][2], teal[0], teal[1], teal[2]);
        assert_colour(second->colour[0][SIDE - 3], (1 + teal[0]) / 2, (grey + teal[1]) / 2, teal[2] / 2);
    }
}

static void test_the_games_depth_hides_a_sign(void)
{
    g_autoptr(Host) host = host_new((FrameKind){GL_RGBA8, GL_DEPTH24_STENCIL8, 0});
    GessoTextOptions options = get_plate(0xff0000ff);
    options.place = GESSO_TEXT_IN_WORLD;
    options.anchor = GESSO_ANCHOR_CENTRE;
    options.em = 2.5f;
    const GessoTextId id = gesso_text_create(host->world, &options);
    for (int round = 0; round < 2; round++) {
        host_paint(0, SIDE, teal, 1);
        host_paint(0, SIDE / 2, teal, host_get_depth(host, 1));
        host_draw(host);
        g_autofree Picture *picture = host_read(host);
        assert_colour(picture->colour[16][19], 1, 0, 0);
        assert_colour(picture->colour[16][24], teal[0], teal[1], teal[2]);
        g_assert_cmpfloat_with_epsilon(picture->colour[16][13][0], options.is_on_top ? 1 : teal[0], 0.01);
        g_assert_cmpfloat_with_epsilon(picture->depth[16][19], options.is_on_top ? 1 : host_get_depth(host, EYE), 1e-3);
        options.is_on_top = true;
        gesso_text_change(host->world, id, &options);
    }
}

static void test_letters_have_their_own_colours(void)
{
    g_autoptr(Host) host = host_new((FrameKind){GL_RGBA8, 0, 0});
    uint32_t colours[] = {0xff0000ff, 0, 0x00ff0080};
    gesso_text_create(host->world, &(GessoTextOptions){.size = sizeof(GessoTextOptions),
                                                       .text = "\x7f \x7f\x7f",
                                                       .letter_colours = colours,
                                                       .letter_colour_count = 3,
                                                       .colour = 0x0000ffff,
                                                       .font = "stock:textures/lettering/pixel-font.png",
                                                       .em = 10,
                                                       .snap = GESSO_TEXT_IN_CELLS});
    colours[0] = 0;
    g_autofree Picture *picture = redraw(host);
    assert_colour(picture->colour[SIDE - 4][2], 1, 0, 0);
    assert_colour(picture->colour[SIDE - 4][14], teal[0] / 2, (1 + teal[1]) / 2, teal[2] / 2);
    assert_colour(picture->colour[SIDE - 4][20], 0, 0, 1);
}

static void count_message(const GessoMessage *message, void *count)
{
    g_assert_nonnull(strstr(message->file ? message->file : message->text, "gone.ttf"));
    ++*(int *)count;
}

static void test_measures_and_mistakes(void)
{
    int messages = 0;
    GessoWorld *world = gesso_world_new(
        &(GessoWorldOptions){.size = sizeof(GessoWorldOptions), .log = count_message, .data = &messages});
    GessoTextOptions options = {
        .size = sizeof options, .text = "123 45", .wrap = 2, .background = 0xff, .padding = 0.5f};
    options.font = "gone.ttf";
    GessoTextMeasures measures = {.size = sizeof measures};
    for (int round = 0; round < 2; round++)
        g_assert_true(gesso_text_measure(world, &options, &measures));
    g_assert_cmpint(messages, ==, 1);
    g_assert_cmpint(measures.line_count, ==, 2);
    g_assert_cmpfloat_with_epsilon(measures.width, 20 * (3 * 0.6 + 1), 1e-3);
    g_assert_cmpfloat_with_epsilon(measures.height, 20 * (2 * 1.2 + 0.5), 1e-3);
    g_assert_cmpfloat_with_epsilon(measures.baseline, 20 * (0.95 + 0.25), 1e-3);

    const GessoTextId id = gesso_text_create(world, NULL);
    g_assert_cmpuint(id.generation, >, 0);
    options.em = NAN;
    g_assert_false(gesso_text_change(world, id, &options));
    g_assert_cmpint(gesso_world_get_error(world, NULL), ==, GESSO_ERROR_ARGUMENT);
    g_assert_cmpuint(gesso_text_create(world, &options).generation, ==, 0);
    gesso_text_destroy(world, id);
    g_assert_false(gesso_text_change(world, id, NULL));
    g_assert_cmpint(gesso_world_get_error(world, NULL), ==, GESSO_ERROR_STALE_ID);
    g_assert_false(gesso_text_measure(NULL, NULL, &measures));
    gesso_text_destroy(NULL, gesso_text_create(NULL, NULL));
    gesso_world_free(world);
}

void add_text_tests(void)
{
    g_test_add_func("/texts/display", test_a_display_lies_over_the_game);
    g_test_add_func("/texts/signs", test_the_games_depth_hides_a_sign);
    g_test_add_func("/texts/letter-colours", test_letters_have_their_own_colours);
    g_test_add_func("/texts/measures", test_measures_and_mistakes);
}
