/* Brushes against the formulas of brush.h. */
#include "runtime/level/editing/riders.h"
#include "runtime/level/editing/sculpting.h"
#include "runtime/terrain/editing/brush.h"
#include "tests/support/support.h"

/* Sample (x, z) is at (x, z) in the world, and a value is a millimetre. Four tiles meet at 256, 256. */
enum { WIDTH = 300, DEPTH = 280, SAMPLES = WIDTH * DEPTH, MIDDLE = 30000, SAND = 5, ROCK = 9 };

static const GessoSampleArea whole = {0, 0, WIDTH, DEPTH};
static const uint32_t keys[] = {SAND, ROCK};

static GessoTerrain *make_terrain(int across, int along, int roughness)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree uint16_t *heights = g_new(uint16_t, SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
        const int bump = roughness ? g_rand_int_range(random, -roughness, roughness + 1) : 0;
        heights[i] = (uint16_t)(MIDDLE + across * (i % WIDTH) + along * (i / WIDTH) + bump);
    }
    g_autoptr(GessoRelief) relief = gesso_relief_new_of_samples(WIDTH, DEPTH, heights);
    return gesso_terrain_new(relief, (vec3s){{(WIDTH - 1) / 2.0F, 0, (DEPTH - 1) / 2.0F}}, WIDTH - 1, 65.535F);
}

static uint16_t *read_heights(const GessoTerrain *terrain)
{
    uint16_t *heights = g_new(uint16_t, SAMPLES);
    gesso_terrain_read_heights(terrain, 0, whole, heights);
    return heights;
}

static int get_height(const GessoTerrain *terrain, int x, int z)
{
    uint16_t height = 0;
    gesso_terrain_read_heights(terrain, 0, (GessoSampleArea){x, z, 1, 1}, &height);
    return height;
}

static int get_paint(const GessoTerrain *terrain, uint32_t key, int x, int z)
{
    uint8_t weight = 0;
    gesso_terrain_read_paint(terrain, 0, (GessoSampleArea){x, z, 1, 1}, &key, 1, &weight);
    return weight;
}

/* Replaces `terrain` with what that many dabs in one place make of it. */
static unsigned press(GessoTerrain **terrain, GessoBrush brush, float x, float z, int dabs)
{
    memcpy(brush.keys, keys, sizeof keys);
    g_autoptr(GessoBrushStroke) stroke = gesso_brush_stroke_new(*terrain, &brush, x, z);
    gesso_brush_stroke_move(stroke, x, z, (dabs - 0.5) / GESSO_DABS_PER_SECOND);
    gesso_terrain_unref(*terrain);
    *terrain = gesso_terrain_ref(gesso_brush_stroke_get_terrain(stroke));
    return gesso_brush_stroke_get_obstacles(stroke);
}

static double find_dose(const GessoBrush *brush, int index, double x, double z)
{
    const int row = index / WIDTH;
    const double within = (1 - hypot(index % WIDTH - x, row - z) / brush->radius) / brush->falloff;
    const double share = CLAMP(within, 0, 1);
    return brush->strength * share * share * (3 - 2 * share);
}

static void test_dabs_follow_their_formulas_over_borders_and_edges(void)
{
    static const GessoBrushKind kinds[] = {GESSO_BRUSH_RAISE, GESSO_BRUSH_LOWER, GESSO_BRUSH_FLATTEN};
    static const float places[][2] = {{255.5F, 256.2F}, {-3, 2}, {WIDTH + 2, DEPTH - 4}};
    g_autoptr(GessoTerrain) start = make_terrain(20, -30, 500);
    g_autofree uint16_t *before = read_heights(start);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 9; round++) {
        const GessoBrush brush = {kinds[round % 3],
                                  (float)g_rand_double_range(random, 8, 40),
                                  (float)g_rand_double(random),
                                  (float)g_rand_double_range(random, 0.1, 1),
                                  .has_height = true,
                                  .height = 41};
        const float *place = places[round / 3];
        const int dabs = g_rand_int_range(random, 1, 9);
        g_autoptr(GessoTerrain) terrain = gesso_terrain_ref(start);
        g_assert_cmpuint(press(&terrain, brush, place[0], place[1], dabs), ==, 0);
        g_autofree uint16_t *after = read_heights(terrain);
        for (int i = 0; i < SAMPLES; i++) {
            const double dose = dabs * find_dose(&brush, i, place[0], place[1]);
            const double rise = 1000 * brush.radius / 60 * dose;
            const double wanted[] = {before[i] + rise, before[i] - rise, 41000 + (before[i] - 41000) * exp(-dose)};
            g_assert_cmpfloat_with_epsilon(after[i], wanted[round % 3], 0.55);
        }
    }
}

static GessoTerrain *draw_in_steps(GessoTerrain *start, const GessoBrush *brush, GRand *random)
{
    g_autoptr(GessoBrushStroke) stroke = gesso_brush_stroke_new(start, brush, 230, 240);
    for (double done = 0; done < 1;) {
        const double next = random ? fmin(done + g_rand_double_range(random, 0, 0.2), 1) : 1;
        gesso_brush_stroke_move(stroke, (float)(230 + 60 * next), (float)(240 + 25 * next), 0.41 * (next - done));
        gesso_brush_stroke_get_terrain(stroke);
        done = next;
    }
    return gesso_terrain_ref(gesso_brush_stroke_get_terrain(stroke));
}

static void test_a_stroke_is_the_same_at_any_rate(void)
{
    g_autoptr(GessoTerrain) start = make_terrain(0, 0, 900);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    press(&start, (GessoBrush){GESSO_BRUSH_RAISE, 20, 1, .falloff = 0.5F}, 256, 250, 5);
    press(&start, (GessoBrush){GESSO_BRUSH_PAINT, 9, 1, 0, .paint = ROCK}, 256, 250, 20);
    for (GessoBrushKind kind = 0; kind < GESSO_BRUSH_KIND_COUNT; kind++) {
        const GessoBrush brush = {
            kind, 14, 0.3F, 0.6F, .bump_size = 9, .keys = {SAND, ROCK}, .paint = kind == GESSO_BRUSH_PAINT ? SAND : 0};
        g_autoptr(GessoTerrain) once = draw_in_steps(start, &brush, NULL);
        g_autoptr(GessoTerrain) often = draw_in_steps(start, &brush, random);
        int changes = 0;
        for (int z = 220; z < DEPTH; z += 3)
            for (int x = 210; x < WIDTH; x += 3) {
                g_assert_cmpint(abs(get_height(once, x, z) - get_height(often, x, z)), <=, 1);
                g_assert_cmpint(abs(get_paint(once, ROCK, x, z) - get_paint(often, ROCK, x, z)), <=, 1);
                changes += get_height(once, x, z) != get_height(start, x, z) ||
                           get_paint(once, ROCK, x, z) != get_paint(start, ROCK, x, z);
            }
        g_assert_cmpint(changes, >, 10);
    }
}

static void test_a_swift_stroke_leaves_an_even_ridge(void)
{
    g_autoptr(GessoTerrain) start = make_terrain(0, 0, 0);
    g_autoptr(GessoBrushStroke) stroke =
        gesso_brush_stroke_new(start, &(GessoBrush){GESSO_BRUSH_RAISE, 18, 1, .falloff = 1}, -50, 100);
    gesso_brush_stroke_move(stroke, WIDTH + 50, 100, 0);
    gesso_brush_stroke_jump(stroke, -50, 200);
    const GessoTerrain *terrain = gesso_brush_stroke_get_terrain(stroke);
    /* The weights along a diameter sum to one radius. */
    for (int x = 0; x < WIDTH; x++) {
        g_assert_cmpfloat_with_epsilon(get_height(terrain, x, 100) - MIDDLE, 18000.0 / 60 * GESSO_DABS_PER_RADIUS, 9);
        g_assert_cmpint(get_height(terrain, x, 150), ==, MIDDLE);
    }
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(terrain, start);
    g_assert_cmpuint(tiles->len, ==, 2);
}

static void test_weak_strokes_add_up(void)
{
    enum { TIMES = 200 };
    g_autoptr(GessoTerrain) held = make_terrain(0, 0, 0);
    g_autoptr(GessoTerrain) tapped = gesso_terrain_ref(held);
    GessoBrush raising = {GESSO_BRUSH_RAISE, 3, 0.002F, .falloff = 0.5F}; /* A tenth of a value for each dab. */
    GessoBrush painting = {GESSO_BRUSH_PAINT, 3, 0.001F, 0.5F, .paint = SAND};
    press(&held, raising, 9, 9, TIMES);
    press(&held, painting, 9, 9, TIMES);
    for (uint32_t i = 0; i < TIMES; i++) {
        raising.serial = painting.serial = i;
        press(&tapped, raising, 9, 9, 1);
        press(&tapped, painting, 9, 9, 1);
    }
    g_assert_cmpint(get_height(held, 9, 9), ==, MIDDLE + TIMES / 10);
    g_assert_cmpfloat_with_epsilon(get_height(tapped, 9, 9), MIDDLE + TIMES / 10.0, 2.5);
    g_assert_cmpfloat_with_epsilon(get_paint(held, SAND, 9, 9), 255 * (1 - exp(-0.0005 * TIMES)), 0.55);
    g_assert_cmpfloat_with_epsilon(get_paint(tapped, SAND, 9, 9), 255 * (1 - exp(-0.0005 * TIMES)), 2.5);
}

static void test_smoothing_takes_the_mean_and_keeps_a_slope(void)
{
    const GessoBrush brush = {GESSO_BRUSH_SMOOTH, 30, 1, .falloff = 0.5F};
    g_autoptr(GessoTerrain) rough = make_terrain(0, 0, 2000);
    g_autofree uint16_t *before = read_heights(rough);
    press(&rough, brush, 256, 256, 1);
    for (int i = 0; i < SAMPLES; i++) {
        const double dose = find_dose(&brush, i, 256, 256);
        const int reach = MIN(3, DEPTH - 1 - i / WIDTH);
        double mean = 0;
        for (int z = -reach; dose > 0 && z <= reach; z++)
            for (int x = -3; x <= 3; x++)
                mean += before[i + z * WIDTH + x] / (7.0 * (2 * reach + 1));
        if (dose > 0)
            g_assert_cmpfloat_with_epsilon(get_height(rough, i % WIDTH, i / WIDTH),
                                           before[i] + dose * (mean - before[i]), 0.55);
    }
    g_autoptr(GessoTerrain) slope = make_terrain(70, -40, 0);
    press(&slope, brush, 0, 0, 10);
    press(&slope, brush, WIDTH - 9, DEPTH - 9, 10);
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(slope, NULL);
    g_assert_cmpuint(tiles->len, ==, 0);
}

static void test_each_change_can_be_brushed_away(void)
{
    g_autoptr(GessoTerrain) terrain = make_terrain(10, 10, 300);
    const uint64_t key = gesso_terrain_get_key(terrain, whole);
    GessoBrush noise = {GESSO_BRUSH_NOISE, 30, 1, 0.5F, .bump_size = 6};
    g_autofree uint16_t *before = read_heights(terrain);
    press(&terrain, noise, 256, 256, 10);
    g_autofree uint16_t *bumpy = read_heights(terrain);
    noise.is_negative = true;
    press(&terrain, noise, 256, 256, 10);
    g_autofree uint16_t *after = read_heights(terrain);
    int least = 0;
    int most = 0;
    for (int i = 0; i < SAMPLES; i++) {
        least = MIN(least, bumpy[i] - before[i]);
        most = MAX(most, bumpy[i] - before[i]);
        g_assert_cmpint(abs(after[i] - before[i]), <=, 1);
    }
    g_assert_true(least < -300 && least > -1300 && most > 300 && most < 1300);

    press(&terrain, (GessoBrush){GESSO_BRUSH_RAISE, 30, 1, .falloff = 1}, 256, 256, 20);
    press(&terrain, (GessoBrush){GESSO_BRUSH_PAINT, 30, 1, 1, .paint = SAND}, 256, 256, 20);
    press(&terrain, (GessoBrush){GESSO_BRUSH_RESTORE, 35, 1, 0, .serial = 4}, 256, 256, 15);
    press(&terrain, (GessoBrush){GESSO_BRUSH_ERASE, 35, 1, 0, .serial = 4}, 256, 256, 15);
    g_assert_cmpuint(gesso_terrain_get_key(terrain, whole), ==, key);
}

static void test_flattening_keeps_the_height_first_touched(void)
{
    g_autoptr(GessoTerrain) start = make_terrain(100, 0, 0);
    g_autoptr(GessoBrushStroke) stroke =
        gesso_brush_stroke_new(start, &(GessoBrush){GESSO_BRUSH_FLATTEN, 10, 1, 0.2F, .serial = 7}, 50, 50);
    gesso_brush_stroke_move(stroke, 110, 50, 2);
    for (int x = 55; x < 105; x++)
        g_assert_cmpint(get_height(gesso_brush_stroke_get_terrain(stroke), x, 50), ==, MIDDLE + 5000);
}

static void test_paints_share_a_sample(void)
{
    enum { GONE = 77, COUNT = 40 * 40 };
    g_autoptr(GessoTerrain) terrain = make_terrain(0, 0, 0);
    press(&terrain, (GessoBrush){GESSO_BRUSH_PAINT, 20, 1, 0, .paint = GONE}, 256, 256, 20);
    press(&terrain, (GessoBrush){GESSO_BRUSH_PAINT, 5, 1, 0, .paint = SAND}, 256, 256, 1);
    g_assert_cmpint(get_paint(terrain, SAND, 256, 256), ==, lround(255 * (1 - exp(-0.5))));
    g_assert_cmpint(get_paint(terrain, GONE, 256, 256), ==, lround(255 * exp(-0.5)));
    g_assert_cmpint(get_paint(terrain, GONE, 260, 260), ==, 255);
    press(&terrain, (GessoBrush){GESSO_BRUSH_ERASE, 5, 1, 0, .paint = SAND}, 256, 256, 20);
    g_assert_cmpint(get_paint(terrain, SAND, 256, 256), ==, 0);
    g_assert_cmpint(get_paint(terrain, GONE, 256, 256), ==, lround(255 * exp(-0.5)));

    static const uint32_t all[] = {SAND, ROCK, GONE};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (uint32_t round = 0; round < 40; round++) {
        const GessoBrush brush = {round % 4 == 3 ? GESSO_BRUSH_BLEND : GESSO_BRUSH_PAINT,
                                  12,
                                  (float)g_rand_double(random),
                                  0.7F,
                                  round,
                                  .paint = keys[g_rand_boolean(random)]};
        press(&terrain, brush, (float)g_rand_int_range(random, 245, 267), (float)g_rand_int_range(random, 245, 267), 4);
        uint8_t weights[COUNT][3];
        gesso_terrain_read_paint(terrain, 0, (GessoSampleArea){236, 236, 40, 40}, all, 3, (uint8_t *)weights);
        for (int i = 0; i < COUNT; i++)
            g_assert_cmpint(weights[i][0] + weights[i][1] + weights[i][2], <=, 255);
    }
}

static void test_paint_keeps_within_its_limits(void)
{
    GessoBrush brush = {GESSO_BRUSH_PAINT, 200, 1, 0, .paint = SAND, .limits_height = true, .heights = {33, 38}};
    g_autoptr(GessoTerrain) slope = make_terrain(100, 0, 0); /* 5.7 degrees. */
    g_autoptr(GessoTerrain) terrain = gesso_terrain_ref(slope);
    press(&terrain, brush, 50, 0, 14);
    for (int x = 0; x < 120; x++)
        if (x <= 30 || x >= 80 || (x >= 40 && x <= 70))
            g_assert_cmpint(get_paint(terrain, SAND, x, 0), ==, x > 30 && x < 80 ? 255 : 0);
    static const float cases[][3] = {{0, 5, 0}, {0, 9, 255}, {2.5F, 90, 255}, {6, 90, 0}, {9, 2, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        brush = (GessoBrush){
            GESSO_BRUSH_PAINT, 9, 1, 0, .paint = SAND, .limits_slope = true, .slopes = {cases[i][0], cases[i][1]}};
        g_autoptr(GessoTerrain) painted = gesso_terrain_ref(slope);
        press(&painted, brush, 0, 0, 14);
        g_assert_cmpint(get_paint(painted, SAND, 0, 0), ==, (int)cases[i][2]);
        g_assert_cmpint(get_paint(painted, SAND, 3, 3), ==, (int)cases[i][2]);
    }
}

static void test_it_tells_what_stops_it(void)
{
    g_autoptr(GessoTerrain) terrain = make_terrain(0, 0, 0);
    g_assert_cmpuint(press(&terrain, (GessoBrush){GESSO_BRUSH_RAISE, 30, 1, .falloff = 1}, 50, 50, 80), ==,
                     GESSO_BRUSH_MET_TOP);
    g_assert_cmpint(get_height(terrain, 50, 50), ==, UINT16_MAX);
    g_assert_cmpuint(press(&terrain, (GessoBrush){GESSO_BRUSH_LOWER, 30, 1, .falloff = 1}, 150, 50, 80), ==,
                     GESSO_BRUSH_MET_BOTTOM);
    g_assert_cmpint(get_height(terrain, 150, 50), ==, 0);

    g_autoptr(GessoTile) lost = gesso_tile_new_stored((GessoChecksum){0}, NULL);
    g_autoptr(GessoTerrain) damaged = gesso_terrain_with_tiles(terrain, &(GessoPlacedTile){1, 1, lost}, 1);
    g_assert_cmpuint(press(&damaged, (GessoBrush){GESSO_BRUSH_RAISE, 6, 1, .falloff = 0}, 256, 256, 1), ==,
                     GESSO_BRUSH_MET_LOST_TILE);
    g_assert_true(gesso_terrain_get_tile(damaged, 1, 1) == lost);
    g_assert_cmpint(get_height(damaged, 255, 255), ==, MIDDLE + 100);

    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    g_assert_cmpfloat(gesso_brush_fit_radius(1e9F, grid), ==, GESSO_BRUSH_MOST_RADIUS);
    g_assert_cmpfloat(gesso_brush_fit_radius(NAN, grid), ==, 1);
    const uint64_t key = gesso_terrain_get_key(terrain, whole);
    press(&terrain, (GessoBrush){GESSO_BRUSH_FLATTEN, 5, 1, .falloff = 1}, 1e30F, NAN, 3);
    g_assert_cmpuint(gesso_terrain_get_key(terrain, whole), ==, key);
}

static const GessoEntity *find(GessoLevelDraft *draft, const char *name)
{
    return gesso_level_resolve(gesso_level_draft_get_level(draft), NULL, name);
}

static const char camp[] = "<level version='1'>"
                           "<terrain name='Ground' shape='flat' size='256' resolution='257' lowest='-20' highest='40'/>"
                           "<group position='1 0 0' rotation='0 90 0'><box name='Crate' position='0 0.5 0'/></group>"
                           "<box name='Upper' position='1 1.5 0'/>"
                           "<spawner name='Wave' position='4 0 4'/>"
                           "<light name='Lamp' position='-4 3 0'/>"
                           "<box name='Pier' position='-8 0.1 0' size='2 0.2 2' locked='true'/>"
                           "<marker name='On Pier' position='-8 0.2 0'/>"
                           "<nav-blocker name='Blocker' position='0 0 8'/>"
                           "<marker name='Far' position='90 0 0'/>"
                           "<route name='Patrol' points='0 0 -5; 90 0 -5'/>"
                           "<nav-link name='Jump' position='0 0 -9' end='60 0 0'/>"
                           "</level>";

static void test_what_stands_on_the_ground_follows_it(void)
{
    static const struct {
        const char *name;
        float y;
    } wanted[] = {{"Crate", 2.5F},   {"Upper", 3.5F}, {"Wave", 2}, {"Lamp", 3}, {"Pier", 0.1F},
                  {"On Pier", 0.2F}, {"Blocker", 0},  {"Far", 0},  {"Jump", 2}};
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_open(test_write("camp.level.xml", camp), gesso_level_get_stock_schemas(), NULL);
    g_autoptr(GessoLevelDraft) draft = gesso_level_draft_new(document, NULL);
    g_autoptr(GessoGeometry) before = gesso_geometry_new(gesso_level_draft_get_level(draft), NULL, NULL, NULL);
    g_autofree char *text = gesso_document_to_text(GESSO_DOCUMENT(document));
    const GessoNodeId id = find(draft, "Ground")->id;
    g_autoptr(GessoTerrain) terrain = gesso_terrain_ref(gesso_entity_get_terrain(find(draft, "Ground")));
    gesso_document_begin(GESSO_DOCUMENT(document), "Raise Ground");
    for (int round = 0; round < 2; round++) {
        press(&terrain, (GessoBrush){GESSO_BRUSH_RAISE, 30, 1, .falloff = 0.2F}, 0, 0, 2);
        g_assert_true(gesso_level_edit_sculpt(draft, id, terrain, "Sculpt", NULL));
        gesso_level_edit_follow_ground(draft, before, id, terrain);
    }
    gesso_document_commit(GESSO_DOCUMENT(document));
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        g_assert_cmpfloat_with_epsilon(find(draft, wanted[i].name)->position.y, wanted[i].y, 0.002);
    g_assert_cmpfloat_with_epsilon(find(draft, "Crate")->position.x, 1, 1e-4);
    g_assert_cmpfloat_with_epsilon(find(draft, "Patrol")->points[0].y, 2, 0.002);
    g_assert_cmpfloat(find(draft, "Patrol")->points[1].y, ==, 0);
    g_assert_cmpfloat_with_epsilon(gesso_entity_get_vector(find(draft, "Jump"), "end").y, -2, 0.002);
    gesso_document_undo(GESSO_DOCUMENT(document));
    g_autofree char *undone = gesso_document_to_text(GESSO_DOCUMENT(document));
    g_assert_cmpstr(undone, ==, text);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/brushes/formulas", test_dabs_follow_their_formulas_over_borders_and_edges);
    g_test_add_func("/brushes/same-at-any-rate", test_a_stroke_is_the_same_at_any_rate);
    g_test_add_func("/brushes/even-ridge", test_a_swift_stroke_leaves_an_even_ridge);
    g_test_add_func("/brushes/weak-strokes-add-up", test_weak_strokes_add_up);
    g_test_add_func("/brushes/smoothing", test_smoothing_takes_the_mean_and_keeps_a_slope);
    g_test_add_func("/brushes/brushed-away", test_each_change_can_be_brushed_away);
    g_test_add_func("/brushes/flattening", test_flattening_keeps_the_height_first_touched);
    g_test_add_func("/brushes/paints-share-a-sample", test_paints_share_a_sample);
    g_test_add_func("/brushes/limits", test_paint_keeps_within_its_limits);
    g_test_add_func("/brushes/obstacles", test_it_tells_what_stops_it);
    g_test_add_func("/brushes/riders", test_what_stands_on_the_ground_follows_it);
    return test_run();
}
