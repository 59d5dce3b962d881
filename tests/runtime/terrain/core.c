/* A terrain against plain arrays and formulas. */
#include "runtime/terrain/landscape.h"
#include "runtime/terrain/page-cache.h"
#include "runtime/terrain/surface.h"
#include "tests/support/support.h"

enum { WIDTH = 600, DEPTH = 301, SAMPLES = WIDTH * DEPTH };

static const GessoSampleArea whole = {0, 0, WIDTH, DEPTH};
static const uint32_t keys[] = {900, 7};

static GessoTerrain *make_terrain(const uint16_t *heights)
{
    g_autoptr(GessoRelief) relief = gesso_relief_new_of_samples(WIDTH, DEPTH, heights);
    return gesso_terrain_new(relief, (vec3s){{3000, -20, -70}}, 2 * (WIDTH - 1), 65.535F);
}

static uint16_t *make_rough(GRand *random, size_t count)
{
    uint16_t *heights = g_new(uint16_t, count);
    for (size_t i = 0; i < count; i++)
        heights[i] = (uint16_t)g_rand_int(random);
    return heights;
}

static GessoSampleArea choose_area(GRand *random, int level)
{
    return (GessoSampleArea){g_rand_int_range(random, -20, (WIDTH >> level) + 3),
                             g_rand_int_range(random, -20, (DEPTH >> level) + 3), g_rand_int_range(random, 1, 120),
                             g_rand_int_range(random, 1, 120)};
}

static int find_index(GessoSampleArea area, int level, int place)
{
    const int x = (area.x + place % area.width) * (1 << level);
    const int z = (area.z + place / area.width) * (1 << level);
    return CLAMP(z, 0, DEPTH - 1) * WIDTH + CLAMP(x, 0, WIDTH - 1);
}

static void assert_reads_as(const GessoTerrain *terrain, GRand *random, const uint16_t *heights, const uint16_t *paints)
{
    for (int level = 0; level < 11; level++) {
        const GessoSampleArea area = choose_area(random, level);
        const int count = area.width * area.depth;
        g_autofree uint16_t *read = g_new(uint16_t, count);
        g_autofree uint16_t *weights = g_new(uint16_t, count);
        gesso_terrain_read_heights(terrain, level, area, read);
        gesso_terrain_read_paint(terrain, level, area, keys, 2, (uint8_t *)weights);
        for (int i = 0; i < count; i++) {
            g_assert_cmpuint(read[i], ==, heights[find_index(area, level, i)]);
            g_assert_cmpuint(weights[i], ==, paints[find_index(area, level, i)]);
        }
    }
}

static void write_array(uint16_t *array, GessoSampleArea area, const uint16_t *values)
{
    const GessoSampleArea within = gesso_sample_area_intersect(area, whole);
    for (int z = within.z; z < within.z + within.depth; z++)
        for (int x = within.x; x < within.x + within.width; x++)
            array[z * WIDTH + x] = values[(z - area.z) * area.width + x - area.x];
}

static void test_edits_read_back_at_every_level(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree uint16_t *first = make_rough(random, SAMPLES);
    g_autofree uint16_t *heights = g_memdup2(first, sizeof *first * SAMPLES);
    g_autofree uint16_t *paints = g_new0(uint16_t, SAMPLES); /* Two weights to each. */
    g_autofree uint16_t *unpainted = g_new0(uint16_t, SAMPLES);
    g_autoptr(GessoTerrain) original = make_terrain(first);
    g_autoptr(GessoTerrain) terrain = gesso_terrain_ref(original);
    for (int edit = 0; edit < 40; edit++) {
        const GessoSampleArea area = choose_area(random, 0);
        g_autofree uint16_t *values = make_rough(random, gesso_sample_area_count(area));
        g_autoptr(GessoTerrain) before = terrain;
        terrain = edit % 2 ? gesso_terrain_with_heights(before, area, values)
                           : gesso_terrain_with_paint(before, area, keys, 2, (uint8_t *)values);
        write_array(edit % 2 ? heights : paints, area, values);
        assert_reads_as(terrain, random, heights, paints);
    }
    assert_reads_as(original, random, first, unpainted);

    g_autoptr(GessoTerrain) level = gesso_terrain_with_heights(terrain, whole, first);
    g_autoptr(GessoTerrain) bare = gesso_terrain_with_paint(level, whole, NULL, 0, NULL);
    g_autoptr(GArray) left = gesso_terrain_list_changes(bare, NULL);
    g_assert_cmpuint(left->len, ==, 0);
}

static void test_an_edit_changes_only_its_tiles(void)
{
    g_autoptr(GessoRelief) relief = gesso_relief_new_flat(16384, 16384, 100);
    g_autoptr(GessoTerrain) flat = gesso_terrain_new(relief, (vec3s){0}, 16383, 100);
    const GessoSampleArea area = {511, 9000, 2, 1};
    g_autoptr(GessoTerrain) raised = gesso_terrain_with_heights(flat, area, (uint16_t[]){100, 101});
    g_autoptr(GArray) changes = gesso_terrain_list_changes(raised, flat);
    g_assert_cmpuint(changes->len, ==, 1);
    g_assert_cmpint(g_array_index(changes, GessoPlacedTile, 0).column, ==, 2);
    g_assert_cmpint(g_array_index(changes, GessoPlacedTile, 0).row, ==, 35);
    g_assert_cmpuint(gesso_terrain_get_key(raised, area), !=, gesso_terrain_get_key(flat, area));
    const GessoSampleArea beside = {0, 0, 512, 16384};
    g_assert_cmpuint(gesso_terrain_get_key(raised, beside), ==, gesso_terrain_get_key(flat, beside));
}

static GessoTileContent *fetch_tile(GessoChecksum name, void *data)
{
    ++*(int *)data;
    if (name.low == 0)
        return NULL;
    int32_t *lifts = g_new(int32_t, GESSO_TILE_SAMPLES);
    for (size_t i = 0; i < GESSO_TILE_SAMPLES; i++)
        lifts[i] = (int32_t)name.low;
    GessoTileContent *content = gesso_tile_content_new();
    content->lifts = g_bytes_new_take(lifts, sizeof *lifts * GESSO_TILE_SAMPLES);
    return content;
}

static void test_stored_tiles_stream_within_the_budget(void)
{
    enum { BUDGET = 1 << 20, COUNT = 16 };
    int fetches = 0;
    g_autoptr(GessoTileShelf) shelf = gesso_tile_shelf_new(fetch_tile, &fetches, NULL);
    GessoPlacedTile tiles[COUNT];
    for (int i = 0; i < COUNT; i++)
        tiles[i] = (GessoPlacedTile){i, 0, gesso_tile_new_stored((GessoChecksum){(uint64_t)i, 1}, shelf)};
    g_autoptr(GessoRelief) relief = gesso_relief_new_flat(4097, 4097, 100);
    g_autoptr(GessoTerrain) flat = gesso_terrain_new(relief, (vec3s){0}, 4096, 100);
    g_autoptr(GessoTerrain) terrain = gesso_terrain_with_tiles(flat, tiles, COUNT);
    g_assert_cmpint(fetches, ==, 0);
    gesso_page_cache_set_budget(BUDGET);
    for (int i = 0; i < COUNT; i++) {
        uint16_t height = 0;
        gesso_terrain_read_heights(terrain, 0, (GessoSampleArea){i * GESSO_TILE_SIDE + 5, 5, 1, 1}, &height);
        g_assert_cmpuint(height, ==, 100 + i);
        g_assert_cmpuint(gesso_page_cache_measure(), <=, BUDGET);
        gesso_tile_unref(tiles[i].tile);
    }
    gesso_page_cache_set_budget(GESSO_PAGE_CACHE_BUDGET);

    g_autoptr(GessoTerrain) over_lost =
        gesso_terrain_with_heights(terrain, (GessoSampleArea){5, 5, 1, 1}, &(uint16_t){7});
    g_assert_true(gesso_terrain_get_tile(over_lost, 0, 0) == gesso_terrain_get_tile(terrain, 0, 0));
}

typedef struct {
    vec3s from, direction;
    double nearest;
} Search;

/* By the triangle's plane and the sides of its edges, in doubles. */
static void search_triangle(const vec3s corners[3], void *data)
{
    Search *search = data;
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
    g_assert_cmpfloat(normal.y, >, 0);
    double gap = 0;
    double closing = 0;
    for (int axis = 0; axis < 3; axis++) {
        gap += ((double)corners[0].raw[axis] - search->from.raw[axis]) * normal.raw[axis];
        closing += (double)search->direction.raw[axis] * normal.raw[axis];
    }
    const double distance = gap / closing;
    const double x = search->from.x + search->direction.x * distance;
    const double z = search->from.z + search->direction.z * distance;
    for (int i = 0; i < 3; i++) {
        const vec3s a = corners[i];
        const vec3s b = corners[(i + 1) % 3];
        if ((b.z - a.z) * (x - a.x) - (b.x - a.x) * (z - a.z) < -1e-9)
            return;
    }
    if (distance >= 0)
        search->nearest = MIN(search->nearest, distance);
}

/* Often along an axis or a diagonal, and from a sample, where cells meet. */
static Search choose_ray(GRand *random, bool is_aligned)
{
    Search ray = {.from = {{3000, 10, -70}}, .nearest = INFINITY};
    const int reaches[3] = {620, 60, 320};
    for (int axis = 0; axis < 3; axis++) {
        const float offset = (float)g_rand_double_range(random, -reaches[axis], reaches[axis]);
        const float way = (float)g_rand_double_range(random, -1.5, 1.5);
        ray.from.raw[axis] += is_aligned && axis != 1 ? roundf(offset) : offset;
        ray.direction.raw[axis] = is_aligned ? roundf(way) : way;
    }
    ray.direction = glms_vec3_normalize(ray.direction);
    return ray;
}

static void test_rays_meet_the_nearest_triangle(void)
{
    const float reach = 90;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree uint16_t *heights = make_rough(random, SAMPLES);
    g_autoptr(GessoTerrain) terrain = make_terrain(heights);
    int hits = 0;
    for (int i = 0; i < 600; i++) {
        Search ray = choose_ray(random, i % 2);
        const vec3s end = glms_vec3_add(ray.from, glms_vec3_scale(ray.direction, reach));
        gesso_terrain_visit_triangles(terrain, glms_vec3_minv(ray.from, end).raw, glms_vec3_maxv(ray.from, end).raw,
                                      search_triangle, &ray);
        GessoTerrainHit hit;
        g_assert_cmpint(gesso_terrain_cast_ray(terrain, ray.from, ray.direction, reach, &hit), ==,
                        ray.nearest <= reach);
        if (ray.nearest > reach)
            continue;
        hits++;
        g_assert_cmpfloat_with_epsilon(hit.distance, ray.nearest, 2e-3);
        g_assert_cmpfloat(glms_vec3_dot(hit.normal, ray.direction), <=, 0);
        float height = 0;
        g_assert_true(gesso_terrain_find_height(terrain, hit.point.x, hit.point.z, &height, NULL));
        g_assert_cmpfloat_with_epsilon(height, hit.point.y, 0.01);
    }
    g_assert_cmpint(hits, >, 200);
}

static void test_a_ramp_has_its_height_and_normal_at_any_resolution(void)
{
    g_autoptr(GessoRelief) corners = gesso_relief_new_of_samples(2, 2, (uint16_t[]){0, 30000, 10000, 40000});
    g_autoptr(GessoRelief) relief = gesso_relief_new_resampled(corners, 200, 200);
    g_autoptr(GessoTerrain) terrain = gesso_terrain_new(relief, (vec3s){{50, 5, 50}}, 100, 65.535F);
    const vec3s slope = glms_vec3_normalize((vec3s){{-0.3F, 1, -0.1F}});
    float height = 0;
    vec3s normal;
    for (int i = 0; i <= 100; i++) {
        const float x = (float)i;
        const float z = (float)(i * 37 % 101);
        g_assert_true(gesso_terrain_find_height(terrain, x, z, &height, &normal));
        g_assert_cmpfloat_with_epsilon(height, 5 + 0.3 * x + 0.1 * z, 1e-3);
        g_assert_cmpfloat(glms_vec3_distance(normal, slope), <, 3e-3);
    }
    g_assert_false(gesso_terrain_find_height(terrain, 100.1F, 50, &height, NULL));
    g_assert_false(gesso_terrain_find_height(terrain, NAN, 50, &height, NULL));
    g_assert_cmpfloat_with_epsilon(gesso_terrain_estimate_bounds(terrain).max[1], 45, 1e-3);
}

static void test_a_coarse_landscape_is_part_of_the_fine_one(void)
{
    for (GessoLandscapeShape shape = 0; shape <= GESSO_LANDSCAPE_FLAT; shape++) {
        g_autoptr(GessoRelief) relief =
            gesso_relief_new_landscape(&(GessoLandscape){shape, 5, 1000, 2000, -30, 300, 600, 0.5F});
        uint16_t coarse[20];
        uint16_t fine[160];
        gesso_relief_read(relief, 3, (GessoSampleArea){55, 70, 20, 1}, coarse);
        gesso_relief_read(relief, 0, (GessoSampleArea){440, 560, 160, 1}, fine);
        for (size_t i = 0; i < 20; i++)
            g_assert_cmpuint(coarse[i], ==, fine[8 * i]);
    }
}

/* Stored levels hold only the recipe, and their sculpting and entities lie on what it gave. */
static void test_landscapes_stay_as_they_were_released(void)
{
    static const uint64_t sums[] = {0x3eae71e891b1443d, 0x7e39fab149bfb28c, 0x7f3a3bfd94d78a35, 0xce8cde54024a7337,
                                    0x3a89b12289179061};
    for (GessoLandscapeShape shape = 0; shape <= GESSO_LANDSCAPE_FLAT; shape++) {
        g_autoptr(GessoRelief) relief =
            gesso_relief_new_landscape(&(GessoLandscape){shape, 7, 4097, 5600, -60, 700, 1400, 0.5F});
        uint16_t heights[64 * 64];
        gesso_relief_read(relief, 6, (GessoSampleArea){0, 0, 64, 64}, heights);
        g_assert_cmphex(gesso_checksum_of(heights, sizeof heights).low, ==, sums[shape]);
    }
}

static void test_an_island_has_sea_all_round(void)
{
    enum { SIDE = 64, SEA = UINT16_MAX / 11 };
    for (uint32_t seed = 0; seed < 20; seed++) {
        g_autoptr(GessoRelief) relief =
            gesso_relief_new_landscape(&(GessoLandscape){GESSO_LANDSCAPE_ISLAND, seed, SIDE, 5600, -70, 700, 1400, 1});
        uint16_t heights[SIDE][SIDE];
        gesso_relief_read(relief, 0, (GessoSampleArea){0, 0, SIDE, SIDE}, (uint16_t *)heights);
        for (int i = 0; i < SIDE; i++) {
            g_assert_cmpuint(MAX(heights[0][i], heights[SIDE - 1][i]), <, SEA / 2);
            g_assert_cmpuint(MAX(heights[i][0], heights[i][SIDE - 1]), <, SEA / 2);
        }
        g_assert_cmpuint(heights[SIDE / 2][SIDE / 2], >, SEA);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/terrain/edits-read-back-at-every-level", test_edits_read_back_at_every_level);
    g_test_add_func("/terrain/an-edit-changes-only-its-tiles", test_an_edit_changes_only_its_tiles);
    g_test_add_func("/terrain/stored-tiles-stream-within-the-budget", test_stored_tiles_stream_within_the_budget);
    g_test_add_func("/terrain/rays-meet-the-nearest-triangle", test_rays_meet_the_nearest_triangle);
    g_test_add_func("/terrain/a-ramp-at-any-resolution", test_a_ramp_has_its_height_and_normal_at_any_resolution);
    g_test_add_func("/terrain/coarse-is-part-of-fine", test_a_coarse_landscape_is_part_of_the_fine_one);
    g_test_add_func("/terrain/landscapes-stay", test_landscapes_stay_as_they_were_released);
    g_test_add_func("/terrain/an-island-has-sea-all-round", test_an_island_has_sea_all_round);
    return test_run();
}
