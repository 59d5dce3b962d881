/* The public interface, through the shared library. */
#include "tests/support/support.h"

#include <gesso/particles.h>
#include <math.h>

static void note_message(const GessoMessage *message, void *data)
{
    g_string_append_printf(data, "%d: %s\n", message->line, message->text);
}

static void trace_wall(const float *const from[3], const float *const to[3], size_t count, GessoParticleHit *hits,
                       void *data)
{
    for (size_t i = 0; i < count; i++)
        if (from[0][i] <= 5 && to[0][i] > 5)
            hits[i] = (GessoParticleHit){(5 - from[0][i]) / (to[0][i] - from[0][i]), {-1, 0, 0}};
}

static bool load_triangle(const char *path, GessoTriangles *triangles, void *data)
{
    static const float positions[] = {0, 7, 0, 0, 7, 1, 1, 7, 0};
    static const float normals[] = {0, 1, 0, 0, 1, 0, 0, 1, 0};
    static const uint32_t indices[] = {0, 1, 2, 0, 1, 3};
    *triangles = (GessoTriangles){positions, normals, 3, indices, g_str_has_suffix(path, "broken.obj") ? 6 : 3};
    return true;
}

static GessoWorld *new_world(GString *log)
{
    const GessoWorldOptions options = {
        .size = sizeof options, .log = note_message, .trace = trace_wall, .load_model = load_triangle, .data = log};
    return gesso_world_new(&options);
}

static GessoParticlesId start(GessoWorld *world, const char *name, const char *modules, float x)
{
    g_autofree char *text = g_strconcat("<particles version='1'><parameter name='Speed' value='0 0 0'/>\n"
                                        "<emitter name='E' loop='false'><lifetime seconds='1'/>",
                                        modules, "</emitter></particles>", NULL);
    const GessoParticlesOptions options = {.size = sizeof options, .path = test_write(name, text), .pose = {{x, 0, 0}}};
    return gesso_particles_create(world, &options);
}

static void test_a_game_hears_a_particle_hit_its_wall(void)
{
    g_autoptr(GString) log = g_string_new(NULL);
    GessoWorld *world = new_world(log);
    const GessoParticlesId id = start(world, "a.xml",
                                      "<burst count='1'/><velocity value='$Speed'/><collide-world bounce='0.5'/>"
                                      "<event on='collision' name='hit'/>",
                                      3);
    g_assert_true(gesso_particles_set_parameter(world, id, "Speed", (const float[]){16, 0, 0}, 3));
    g_assert_false(gesso_particles_set_parameter(world, id, "Speed", (const float[]){NAN, 0, 0}, 3));
    gesso_world_advance(world, 3600);

    GessoParticlesEvent event = {.size = sizeof event};
    g_assert_true(gesso_particles_get_event(world, id, 0, &event));
    g_assert_false(gesso_particles_get_event(world, id, 1, &event));
    g_assert_cmpstr(event.name, ==, "hit");
    g_assert_cmpfloat_with_epsilon(event.time, 2.0 / 16, 1e-3);
    g_assert_cmpfloat_with_epsilon(event.position[0], 5, 1e-2);
    size_t bytes = 0;
    const GessoParticleRecord *record = gesso_particles_write_vertices(world, id, &bytes);
    g_assert_cmpuint(bytes, ==, sizeof *record);
    g_assert_cmpfloat_with_epsilon(record->position[0], 5 - 8 * (0.25 - 2.0 / 16), 1e-2);

    for (int i = 0; i < 4; i++)
        gesso_world_advance(world, 0.25);
    g_assert_false(gesso_particles_is_running(world, id));
    g_assert_cmpstr(log->str, ==, "");
    gesso_world_free(world);
}

static void test_a_game_supplies_models(void)
{
    g_autoptr(GString) log = g_string_new(NULL);
    GessoWorld *world = new_world(log);
    test_write("m.obj", "");
    test_write("broken.obj", "");
    const GessoParticlesId id =
        start(world, "a.xml", "<burst count='9'/><location-mesh file='m.obj'/><mesh file='m.obj'/>", 0);
    gesso_world_advance(world, 0.1);
    const GessoParticleRecord *record = gesso_particles_write_vertices(world, id, NULL);
    g_assert_cmpfloat_with_epsilon(record->position[1], 7, 1e-4);
    GessoParticlesBatch batch = {.size = sizeof batch};
    g_assert_true(gesso_particles_get_batch(world, id, 0, &batch));
    g_assert_cmpuint(batch.count, ==, 9);
    g_assert_cmpuint(batch.mesh.index_count, ==, 3);
    g_assert_cmpstr(batch.model, ==, test_path("m.obj"));

    start(world, "b.xml", "<mesh file='broken.obj'/>", 0);
    g_assert_nonnull(strstr(log->str, "is not whole triangles"));
    gesso_world_free(world);
}

static void test_distance_sets_the_level_of_detail(void)
{
    GessoWorld *world = gesso_world_new(NULL);
    const char *modules = "<burst count='100'/><lod distance='50' spawn='0.25'/>";
    const GessoParticlesId ids[] = {start(world, "a.xml", modules, 90), start(world, "a.xml", modules, 0)};
    gesso_world_set_viewer(world, (const float[]){100, 0, 0});
    gesso_world_advance(world, 0.1);
    for (int i = 0; i < 2; i++) {
        size_t bytes = 0;
        gesso_particles_write_vertices(world, ids[i], &bytes);
        g_assert_cmpuint(bytes / sizeof(GessoParticleRecord), ==, i == 0 ? 100 : 25);
    }
    gesso_world_free(world);
}

static void test_stale_ids_and_short_structs_are_safe(void)
{
    g_autoptr(GString) log = g_string_new(NULL);
    GessoWorld *world = new_world(log);
    const GessoParticlesId stale = start(world, "a.xml", "<burst count='1'/>", 0);
    gesso_particles_destroy(world, stale);
    const GessoParticlesId id = start(world, "a.xml", "<burst count='1'/>", 0);
    gesso_particles_destroy(world, stale);
    g_assert_false(gesso_particles_is_running(world, stale));
    g_assert_null(gesso_particles_write_vertices(world, (GessoParticlesId){0}, NULL));
    g_assert_nonnull(gesso_particles_write_vertices(world, id, NULL));

    GessoParticlesBatch older = {.size = offsetof(GessoParticlesBatch, stride), .stride = 77};
    g_assert_true(gesso_particles_get_batch(world, id, 0, &older));
    g_assert_cmpuint(older.count, ==, 1);
    g_assert_cmpuint(older.stride, ==, 77);

    g_assert_cmpuint(start(world, "cut.xml", "<burst", 0).generation, ==, 0);
    g_assert_true(g_str_has_prefix(log->str, "2: "));
    gesso_world_free(world);
}

static void test_the_example_hears_the_rocket_land(void)
{
    g_autofree char *program =
        g_build_filename(g_getenv("GESSO_PROGRAMS"), "../examples/embedding/play-particles", NULL);
    g_autofree char *rocket =
        g_build_filename(g_getenv("GESSO_PROGRAMS"), "../data/particles/rocket.particles.xml", NULL);
    g_autofree char *output = NULL;
    char *arguments[] = {program, rocket, NULL};
    int status = -1;
    g_spawn_sync(NULL, arguments, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL, &status, NULL);
    g_assert_cmpint(status, ==, 0);
    g_assert_nonnull(strstr(output, "impact, from Rocket"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/world/a-game-hears-a-particle-hit-its-wall", test_a_game_hears_a_particle_hit_its_wall);
    g_test_add_func("/world/a-game-supplies-models", test_a_game_supplies_models);
    g_test_add_func("/world/distance-sets-the-level-of-detail", test_distance_sets_the_level_of_detail);
    g_test_add_func("/world/stale-ids-and-short-structs-are-safe", test_stale_ids_and_short_structs_are_safe);
    g_test_add_func("/world/the-example-hears-the-rocket-land", test_the_example_hears_the_rocket_land);
    return test_run();
}
