/* Single actors and materials. */
#include "tests/runtime/hosts/host.h"

#include <math.h>
#include <string.h>

#define MIDDLE (SIDE / 2)

static const FrameKind without_depth = {GL_RGBA8, 0, 0};

static Picture *redraw(Host *host)
{
    glClear(GL_COLOR_BUFFER_BIT);
    host_draw(host);
    return host_read(host);
}

static void assert_error(const Host *host, GessoErrorCode code)
{
    g_assert_cmpint(gesso_world_get_error(host->world, NULL), ==, code);
}

static void test_instances(void)
{
    g_autoptr(Host) host = host_new(without_depth);
    const GessoActorId left = host_add_quad(host, "flat.fx", -2, 0);
    const GessoActorId right = host_add_quad(host, "flat.fx", 2, 0);
    g_assert_true(gesso_actor_set_parameter(host->world, left, "Colour", (float[]){0, 0.5f, 0}, 3));
    g_autofree Picture *first = redraw(host);
    assert_colour(first->colour[MIDDLE][MIDDLE - 8], 0, encode(0.5f), 0);
    assert_colour(first->colour[MIDDLE][MIDDLE + 8], encode(0.5f), encode(0.25f), encode(0.1f));

    g_assert_true(gesso_actor_set_parameter(host->world, left, "Colour", (float[]){0, 0, 0.5f}, 3));
    g_assert_true(gesso_actor_move(host->world, left, (GessoPose){.position = {0, 2, 0}}));
    gesso_actor_destroy(host->world, right);
    g_autofree Picture *second = redraw(host);
    assert_colour(second->colour[MIDDLE + 8][MIDDLE], 0, 0, encode(0.5f));
    assert_colour(second->colour[MIDDLE][MIDDLE + 8], 0, 0, 0);

    const GessoActorId heir = host_add_quad(host, "flat.fx", 0, 0);
    g_assert_cmpuint(heir.index, ==, right.index);
    g_assert_false(gesso_actor_move(host->world, right, (GessoPose){0}));
    assert_error(host, GESSO_ERROR_STALE_ID);
    g_assert_false(gesso_actor_set_parameter(host->world, left, "Colour", (float[]){0, 0}, 2));
    assert_error(host, GESSO_ERROR_ARGUMENT);
    g_assert_false(gesso_actor_set_parameter(host->world, left, "Colour", (float[]){0, NAN, 0}, 3));
    assert_error(host, GESSO_ERROR_ARGUMENT);
    g_assert_false(gesso_actor_set_parameter(host->world, left, "gessoTime", (float[]){0}, 1));
    assert_error(host, GESSO_ERROR_NOT_FOUND);
}

static void test_triangles(void)
{
    g_autoptr(Host) host = host_new(without_depth);
    uint32_t indices[] = {0, 1, 2};
    GessoMaterialOptions options = {
        .size = sizeof options,
        .path = "plain.fx",
        .scale = 4,
        .triangles = {.positions = (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0},
                      .vertex_count = 3,
                      .indices = indices,
                      .index_count = 3},
        .uvs = (float[]){0, 0, 1, 0, 0, 1},
    };
    g_assert_cmpuint(gesso_actor_create_from_material(host->world, &options).generation, >, 0);
    g_autofree Picture *picture = redraw(host);
    assert_colour(picture->colour[MIDDLE + 2][MIDDLE + 9], 9.5f / 16, 2.5f / 16, 0.5f);
    assert_colour(picture->colour[MIDDLE + 9][MIDDLE + 9], 0, 0, 0);

    indices[2] = 3;
    g_assert_cmpuint(gesso_actor_create_from_material(host->world, &options).generation, ==, 0);
    assert_error(host, GESSO_ERROR_ARGUMENT);
    options = (GessoMaterialOptions){.size = sizeof options, .path = "gone.fx"};
    g_assert_cmpuint(gesso_actor_create_from_material(host->world, &options).generation, ==, 0);
    assert_error(host, GESSO_ERROR_NOT_FOUND);
    options.path = "yard.level.xml";
    g_assert_cmpuint(gesso_actor_create_from_material(host->world, &options).generation, ==, 0);
    assert_error(host, GESSO_ERROR_BAD_FILE);
    g_assert_cmpuint(
        gesso_actor_create(host->world, &(GessoActorOptions){sizeof(GessoActorOptions), .path = "flat.fx"}).generation,
        ==, 0);
    g_assert_cmpuint(gesso_actor_create(host->world, NULL).generation, ==, 0);
    g_assert_cmpuint(gesso_actor_create(NULL, NULL).generation, ==, 0);
}

static float measure_stride(GessoWorld *world, GessoActorId id)
{
    float least[3];
    float most[3];
    g_assert_true(gesso_actor_get_bounds(world, id, least, most));
    return most[2] - least[2];
}

static void test_clips(void)
{
    g_autoptr(Host) host = host_new(without_depth);
    GessoWorld *world = host->world;
    const GessoActorOptions options = {
        .size = sizeof options, .path = "guard.actor.xml", .pose.position = {0, -2, 0}, .scale = 2};
    const GessoActorId guard = gesso_actor_create(world, &options);
    const GessoActorId twin = gesso_actor_create(world, &options);
    float least[3];
    float most[3];
    g_assert_true(gesso_actor_get_bounds(world, guard, least, most));
    g_assert_cmpfloat_with_epsilon(most[1], -2 + 2 * 1.8, 0.02);
    const float at_rest = measure_stride(world, guard);
    g_autofree Picture *standing = redraw(host);
    g_assert_cmpfloat(standing->colour[MIDDLE][MIDDLE][3], ==, 1);

    g_assert_false(gesso_actor_play(world, guard, "Fly", 0));
    g_assert_true(gesso_actor_play(world, guard, "Run", 0));
    g_assert_true(gesso_actor_play(world, twin, "Run", 0.5f));
    g_assert_cmpfloat_with_epsilon(measure_stride(world, twin), at_rest, 1e-5);
    gesso_world_advance(world, 0.175);
    const float running = measure_stride(world, guard);
    g_assert_cmpfloat(running, >, measure_stride(world, twin) + 0.1);
    g_assert_true(gesso_actor_stop(world, guard));
    for (int i = 0; i < 4; i++) /* One round of the clip. */
        gesso_world_advance(world, 0.175);
    g_assert_cmpfloat(measure_stride(world, guard), ==, running);
    g_assert_cmpfloat_with_epsilon(measure_stride(world, twin), running, 1e-3);
    g_assert_false(gesso_actor_is_playing(world, guard));

    g_assert_true(gesso_actor_play(world, guard, "Once", 0));
    for (int i = 0; i < 5; i++) { /* It takes 1.2 s. */
        g_assert_true(gesso_actor_is_playing(world, guard));
        gesso_world_advance(world, 0.25);
    }
    g_assert_false(gesso_actor_is_playing(world, guard));
    g_assert_true(gesso_actor_is_playing(world, twin));
}

static void test_listing_clips(void)
{
    g_autoptr(Host) host = host_new(without_depth);
    const GessoActorOptions options = {.size = sizeof options, .path = "guard.actor.xml"};
    const GessoActorId guard = gesso_actor_create(host->world, &options);
    GessoClipFacts clip = {.size = sizeof clip};
    int single = 0;
    for (size_t i = 0; gesso_actor_get_clip(host->world, guard, i, &clip); i++) {
        g_assert_true(clip.seconds > 0 && gesso_actor_play(host->world, guard, clip.name, 0));
        single += g_str_equal(clip.name, "Once") && !clip.loops;
    }
    g_assert_cmpint(single, ==, 1);
}

typedef struct {
    int reads;
    bool fails;
    GString *log;
} Disk;

static void *open_file(const char *path, void *data)
{
    return g_mapped_file_new(path, FALSE, NULL);
}

static uint64_t size_file(void *file, void *data)
{
    return g_mapped_file_get_length(file);
}

static bool read_file(void *file, uint64_t offset, void *buffer, size_t bytes, void *data)
{
    Disk *disk = data;
    disk->reads++;
    memcpy(buffer, g_mapped_file_get_contents(file) + offset, bytes);
    return !disk->fails;
}

static void close_file(void *file, void *data)
{
    g_mapped_file_unref(file);
}

static void note_file(const GessoMessage *message, void *data)
{
    g_string_append_printf(((Disk *)data)->log, "%s\n", message->file);
}

static void test_damage_while_drawing(void)
{
    g_autoptr(Host) host = host_new(without_depth);
    g_autoptr(GString) log = g_string_new(NULL);
    Disk disk = {.log = log};
    const GessoWorldOptions hooks = {.size = sizeof hooks,
                                     .log = note_file,
                                     .data = &disk,
                                     .open_file = open_file,
                                     .size_file = size_file,
                                     .read_file = read_file,
                                     .close_file = close_file};
    const GessoLevelOptions level = {.size = sizeof level, .path = "yard.level.xml"};
    const GessoActorOptions guard = {.size = sizeof guard, .path = "guard.actor.xml"};
    gesso_world_free(host->world);
    host->world = gesso_world_new(&hooks);
    g_assert_true(gesso_world_open_pack(host->world, host_get_pack()) && gesso_level_load(host->world, &level));
    disk.fails = true;
    host_draw(host);
    assert_error(host, GESSO_ERROR_BAD_FILE);
    g_assert_nonnull(strstr(log->str, "stock:"));
    const int reads = disk.reads;
    gesso_world_clear_error(host->world);
    host_draw(host);
    assert_error(host, GESSO_ERROR_NONE);
    g_assert_cmpint(disk.reads, ==, reads);
    g_assert_cmpuint(gesso_actor_create(host->world, &guard).generation, ==, 0);
    assert_error(host, GESSO_ERROR_BAD_FILE);
    disk.fails = false;
    const GessoActorId id = gesso_actor_create(host->world, &guard);
    g_assert_cmpuint(id.generation, >, 0);
    gesso_actor_destroy(host->world, id);
    g_autofree Picture *healed = redraw(host);
    g_autoptr(Host) sound = host_new(without_depth);
    g_assert_true(gesso_level_load(sound->world, &level));
    g_autofree Picture *wanted = redraw(sound);
    g_assert_cmpmem(healed->colour, sizeof healed->colour, wanted->colour, sizeof wanted->colour);
    g_clear_pointer(&host->world, gesso_world_free);
}

/* Unloading a level lets go of all the art that the world has read. */
static void test_outlasting_a_level(void)
{
    g_autoptr(Host) host = host_new(without_depth);
    GessoWorld *world = host->world;
    const GessoActorOptions guard = {.size = sizeof guard, .path = "guard.actor.xml", .pose.position = {-1, -1, 2}};
    g_assert_true(gesso_actor_play(world, gesso_actor_create(world, &guard), "Run", 0));
    gesso_actor_set_parameter(world, host_add_quad(host, "flat.fx", 2, 0), "Colour", (float[]){0, 0.5f, 0}, 3);
    g_autofree Picture *before = redraw(host);
    const GessoLevelOptions level = {.size = sizeof level, .path = "yard.level.xml"};
    g_assert_true(gesso_level_load(world, &level));
    host_draw(host);
    gesso_level_unload(world);
    g_autofree Picture *after = redraw(host);
    g_assert_cmpmem(after, sizeof *after, before, sizeof *before);
}

/* The picture is 8 m wide at the actor, so 4 m/s is half of it a second. The level's effect shows a quarter of that. */
static void test_motion(void)
{
    g_autoptr(Host) host = host_new(without_depth);
    const GessoLevelOptions level = {.size = sizeof level, .path = "speed.level.xml"};
    g_assert_true(gesso_level_load(host->world, &level));
    const GessoActorId quad = host_add_quad(host, "flat.fx", -0.2f, 0);
    host_draw(host);
    gesso_world_advance(host->world, 0.05);
    g_assert_true(gesso_actor_move(host->world, quad, (GessoPose){0}));
    g_autofree Picture *moving = redraw(host);
    assert_colour(moving->colour[MIDDLE][MIDDLE], 0.625f, 0.5f, 0);
    assert_colour(moving->colour[1][1], 0.5f, 0.5f, 0);
    gesso_world_advance(host->world, 0.05);
    g_autofree Picture *still = redraw(host);
    assert_colour(still->colour[MIDDLE][MIDDLE], 0.5f, 0.5f, 0);
}

void add_actor_tests(void)
{
    g_test_add_func("/hosts/actors/motion", test_motion);
    g_test_add_func("/hosts/actors/instances", test_instances);
    g_test_add_func("/hosts/actors/triangles", test_triangles);
    g_test_add_func("/hosts/actors/clips", test_clips);
    g_test_add_func("/hosts/actors/listing-clips", test_listing_clips);
    g_test_add_func("/hosts/actors/damage-while-drawing", test_damage_while_drawing);
    g_test_add_func("/hosts/actors/outlast-a-level", test_outlasting_a_level);
}
