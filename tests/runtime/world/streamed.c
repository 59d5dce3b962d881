/* The terrain of a sample pack, which tools/make-sample-pack has made. */
#include "tests/runtime/world/games.h"

#include <string.h>

typedef struct {
    char *bytes;
    gsize size;
    GThread *thread;
    int reads;
} Disk;

static void *open_file(const char *path, void *disk)
{
    return disk;
}

static uint64_t size_file(void *file, void *data)
{
    return ((const Disk *)file)->size;
}

static bool read_file(void *file, uint64_t offset, void *buffer, size_t bytes, void *data)
{
    Disk *disk = file;
    g_assert_true(!disk->thread || disk->thread == g_thread_self());
    disk->reads++;
    memcpy(buffer, disk->bytes + offset, bytes);
    return true;
}

static void close_file(void *file, void *data)
{
    g_free(((Disk *)file)->bytes);
}

static GessoWorld *load_sample(Disk *disk, bool reads_on_any_thread)
{
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "pack-v4/game.pak", NULL);
    *disk = (Disk){.thread = reads_on_any_thread ? NULL : g_thread_self()};
    g_assert_true(g_file_get_contents(path, &disk->bytes, &disk->size, NULL));
    const GessoWorldOptions options = {.size = sizeof options,
                                       .data = disk,
                                       .open_file = open_file,
                                       .size_file = size_file,
                                       .read_file = read_file,
                                       .close_file = close_file,
                                       .reads_on_any_thread = reads_on_any_thread};
    GessoWorld *world = gesso_world_new(&options);
    g_assert_true(gesso_world_open_pack(world, "game.pak"));
    const GessoLevelOptions level = {.size = sizeof level, .path = "slope.level.xml", .is_stopped = true};
    g_assert_true(gesso_level_load(world, &level));
    return world;
}

static void assert_heights(GessoWorld *world)
{
    enum { COLUMNS = 321, ROWS = 301 };
    g_autofree float *heights = g_new(float, (size_t)COLUMNS *ROWS);
    const GessoEntityId slope = gesso_level_find_entity(world, "Slope");
    g_assert_true(gesso_level_read_heights(world, slope, (GessoTerrainArea){0, 0, COLUMNS, ROWS}, heights));
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const int lift = column >= 256 && row < 256 ? 5000 : 0;
            const int sample = 10000 + 40 * column + 25 * row + (column / 16) * (row / 16) * 20 + lift;
            g_assert_cmpfloat_with_epsilon(heights[row * COLUMNS + column], sample / 1000.0, 1e-4);
        }
    }
    GessoLevelGround ground = {.size = sizeof ground};
    g_assert_true(gesso_level_get_ground(world, 130, -140, &ground));
    g_assert_cmpstr(ground.layer_name, ==, "Clay");
    g_assert_cmpint(gesso_world_get_error(world, NULL), ==, GESSO_ERROR_NONE);
}

/* The library's cache is its own, so more than its budget is read from another terrain. */
static void forget_pages(void)
{
    enum { SIDE = 2100 };
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, "<terrain name='T' shape='flat' resolution='2100'/>");
    g_autofree float *heights = g_new(float, (size_t)SIDE *SIDE);
    g_assert_true(gesso_world_set_terrain_budget(game->world, 8 << 20));
    g_assert_true(
        gesso_level_read_heights(game->world, find(game, "T"), (GessoTerrainArea){0, 0, SIDE, SIDE}, heights));
    g_assert_true(gesso_world_set_terrain_budget(game->world, 0));
}

static void test_heights_are_read_as_they_are_needed(void)
{
    for (int reads_on_any_thread = 0; reads_on_any_thread < 2; reads_on_any_thread++) {
        Disk disk;
        GessoWorld *world = load_sample(&disk, reads_on_any_thread);
        forget_pages();
        disk.reads = 0;
        assert_heights(world);
        g_assert_cmpint(disk.reads, ==, reads_on_any_thread ? 4 + 1 : 0);
        gesso_world_free(world);
    }
}

static void test_damage_is_a_fault_until_it_passes(void)
{
    Disk disk;
    GessoWorld *world = load_sample(&disk, true);
    forget_pages();
    g_autofree char *sound = g_memdup2(disk.bytes, disk.size);
    memset(disk.bytes, 0xAA, disk.size);
    float height = 0;
    g_assert_true(gesso_level_get_ground_height(world, -100, 0, &height));
    assert_error(world, GESSO_ERROR_BAD_FILE, "slope.png: game.pak: this pack is damaged");
    g_assert_true(gesso_level_get_ground_height(world, 130, -140, &height));
    assert_error(world, GESSO_ERROR_BAD_FILE, "this pack is damaged");

    memcpy(disk.bytes, sound, disk.size);
    const GessoLevelOptions level = {.size = sizeof level, .path = "slope.level.xml", .is_stopped = true};
    g_assert_true(gesso_level_load(world, &level));
    gesso_world_clear_error(world);
    assert_heights(world);
    g_assert_true(gesso_level_get_ground_height(world, -100, 0, &height));
    g_assert_cmpfloat_with_epsilon(height, 10 + 2.4 + 3.75 + 0.54, 1e-4);
    gesso_world_free(world);
}

static void test_a_pack_reaches_no_file(void)
{
    g_autofree char *map = g_build_filename(g_getenv("GESSO_SAMPLES"), "pack-v4/sources/slope.png", NULL);
    g_autoptr(Game) game = new_game();
    put_level(game, "<terrain file='%s'><tile at='0 0' content='%032d'/></terrain>", map, 5);
    const GessoLevelOptions level = {.size = sizeof level, .path = "a.level.xml"};
    g_assert_true(gesso_level_load(game->world, &level));
    g_assert_cmpint(count_text(game->log, "this file is not in the build"), ==, 1);
    float height = 1;
    g_assert_true(gesso_level_get_ground_height(game->world, -500, -500, &height));
    g_assert_cmpfloat_with_epsilon(height, 0, 0.01);
    assert_error(game->world, GESSO_ERROR_BAD_FILE, "00005 is not in the build");
}

void add_streaming_tests(void)
{
    g_test_add_func("/streamed/heights-are-read-as-they-are-needed", test_heights_are_read_as_they_are_needed);
    g_test_add_func("/streamed/damage-is-a-fault-until-it-passes", test_damage_is_a_fault_until_it_passes);
    g_test_add_func("/streamed/a-pack-reaches-no-file", test_a_pack_reaches_no_file);
}
