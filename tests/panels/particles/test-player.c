/* The truth for every moment is a new simulation that runs straight to it. */
#include "panels/particles/session/player.h"
#include "resources/core/node-path.h"
#include "resources/xml/xml.h"
#include "tests/support/support.h"

#include <string.h>

static const char fountain[] = "<particles version='1' seed='7'>\n"
                               "  <emitter name='Sparks' duration='2' warm-up='0.3'>\n"
                               "    <spawn rate='300'/>\n"
                               "    <lifetime seconds='0.4 .. 1.2'/>\n"
                               "    <velocity-cone speed='2 .. 5' angle='30'/>\n"
                               "    <acceleration value='0 -9.8 0'/>\n"
                               "    <event on='death' name='pop'/>\n"
                               "  </emitter>\n"
                               "  <emitter name='Puffs'>\n"
                               "    <spawn-on-event event='pop' count='2'/>\n"
                               "    <lifetime seconds='0.5'/>\n"
                               "  </emitter>\n"
                               "</particles>\n";

typedef struct {
    GessoServices services;
    GessoPropertyDocument *document;
    GessoParticleSelection *selection;
    GessoParticlePlayer *player;
} Bench;

static void settle(Bench *bench)
{
    test_wait_until(!gesso_particle_player_is_busy(bench->player));
}

static void set_playing(Bench *bench, bool playing)
{
    GessoPlayback playback = gesso_particle_player_get_playback(bench->player);
    playback.playing = playing;
    gesso_particle_player_set_playback(bench->player, &playback);
}

static void set_up(Bench *bench, gconstpointer text)
{
    bench->services.store = gesso_store_new(test_path("state"));
    bench->services.assets = gesso_assets_new(bench->services.store);
    bench->services.preferences = gesso_preferences_new(NULL);
    bench->document = gesso_store_open_properties(bench->services.store, test_write("a.particles.xml", text),
                                                  gesso_particle_schemas_get(), NULL);
    bench->selection = gesso_particle_selection_new(bench->document);
    bench->player = gesso_particle_player_new(&bench->services, bench->selection);
    set_playing(bench, false);
    gesso_particle_player_set_wanted(bench->player, true);
    settle(bench);
}

static void tear_down(Bench *bench, gconstpointer text)
{
    g_object_unref(bench->player);
    g_object_unref(bench->selection);
    g_object_unref(bench->document);
    g_object_unref(bench->services.assets);
    g_object_unref(bench->services.store);
    g_object_unref(bench->services.preferences);
}

static const GessoNode *find(Bench *bench, const char *path)
{
    return gesso_node_path_find(gesso_property_document_get_root(bench->document), path, NULL, NULL);
}

static void set(Bench *bench, const char *path, const char *property, const char *value)
{
    g_assert_true(gesso_particle_edit_set(bench->document, find(bench, path), property, value, NULL));
}

static GessoParticleSystem *make_system(const GessoNode *root)
{
    return gesso_particle_system_new(root, test_path("a.particles.xml"), NULL, NULL, NULL);
}

static void assert_is_moment(const GessoParticleFrame *frame, GessoParticleSystem *system,
                             const GessoRehearsal *rehearsal, double time)
{
    g_autoptr(GessoSimulation) straight = gesso_rehearsal_start(rehearsal, system, NULL);
    gesso_simulation_run_to(straight, time);
    const GessoParticleFrame *truth = gesso_simulation_draw(straight, &(GessoParticleView){0});
    g_assert_cmpuint(truth->size, >, 0);
    g_assert_cmpmem(frame->records, frame->size, truth->records, truth->size);
}

static void assert_shows(Bench *bench, double time)
{
    settle(bench);
    g_autoptr(GessoParticleSystem) system = make_system(gesso_property_document_get_root(bench->document));
    g_assert_cmpfloat(gesso_particle_player_get_scene(bench->player)->time, ==, time);
    assert_is_moment(gesso_particle_player_get_moment(bench->player)->frame, system, &gesso_default_rehearsal, time);
}

static void test_reel_is_exact_within_its_budget(void)
{
    g_autoptr(GessoNode) root = gesso_xml_parse(fountain, NULL, NULL);
    g_autoptr(GessoParticleSystem) system = make_system(root);
    const GessoRehearsal rehearsal = {.motion = GESSO_MOTION_EIGHT, .radius = 2, .speed = 3};
    g_autoptr(GessoSimulation) sample = gesso_rehearsal_start(&rehearsal, system, NULL);
    gesso_simulation_run_to(sample, 3);
    const GessoReelBudget budget = {.bytes = 5 * gesso_simulation_measure_memory(sample)};
    g_autoptr(GessoReel) reel = gesso_reel_new(system, &rehearsal, budget);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    size_t most = 0;
    for (int i = 0; i < 60; i++) {
        const double time = i % 3 == 0 ? g_rand_int_range(random, 0, 240) / 60.0 : g_rand_double_range(random, 0, 4);
        while (!gesso_reel_wind(reel, time))
            most = MAX(most, gesso_reel_measure_copies(reel));
        assert_is_moment(gesso_simulation_draw(gesso_reel_get_simulation(reel), &(GessoParticleView){0}), system,
                         &rehearsal, time);
    }
    g_assert_cmpuint(most, >, 0);
    g_assert_cmpuint(most, <=, budget.bytes);
}

static void test_scrubbing_is_exact(Bench *bench, gconstpointer text)
{
    static const double times[] = {1.5, 0.25, 2.9, 2.8999, 0, 1.5, 1.004};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        gesso_particle_player_seek(bench->player, 3 - times[i]);
        gesso_particle_player_seek(bench->player, times[i]);
        assert_shows(bench, times[i]);
    }
}

static void test_an_edit_keeps_the_moment(Bench *bench, gconstpointer text)
{
    gesso_particle_player_seek(bench->player, 1.31);
    assert_shows(bench, 1.31);
    set(bench, "Sparks/spawn", "rate", "120");
    assert_shows(bench, 1.31);
    gesso_document_undo(GESSO_DOCUMENT(bench->document));
    assert_shows(bench, 1.31);
}

static void test_playing_is_exact(Bench *bench, gconstpointer text)
{
    set_playing(bench, true);
    g_signal_connect(bench->player, "scene-changed", G_CALLBACK(gesso_particle_player_note_shown), NULL);
    test_wait_until(gesso_particle_player_get_time(bench->player) > 0.3);
    set_playing(bench, false);
    assert_shows(bench, gesso_particle_player_get_time(bench->player));
}

static void test_a_newer_edit_replaces_endless_work(Bench *bench, gconstpointer text)
{
    set(bench, "Sparks/spawn", "rate", "200000");
    gesso_particle_player_seek(bench->player, GESSO_LATEST_TIME);
    test_wait_until(gesso_particle_player_get_moment(bench->player)->is_on_the_way);
    gesso_document_undo(GESSO_DOCUMENT(bench->document));
    gesso_particle_player_seek(bench->player, 0.5);
    assert_shows(bench, 0.5);
}

static void test_solo_hides_the_others(Bench *bench, gconstpointer text)
{
    const GessoNodeId puffs = gesso_node_get_id(find(bench, "Puffs"));
    gesso_particle_player_seek(bench->player, 1.5);
    gesso_particle_selection_set_solo(bench->selection, puffs, true);
    settle(bench);
    const GessoParticleFrame *frame = gesso_particle_player_get_moment(bench->player)->frame;
    g_assert_cmpuint(frame->batch_count, ==, 1);
    g_assert_cmpuint(frame->batches[0].count, ==, gesso_particle_player_count(bench->player, puffs).alive);
    g_assert_cmpuint(gesso_particle_player_count(bench->player, gesso_node_get_id(find(bench, "Sparks"))).alive, >, 0);
}

static void test_a_problem_knows_its_node(Bench *bench, gconstpointer text)
{
    const GessoNodeId drag = gesso_particle_edit_add(bench->document, find(bench, "Puffs"), NULL, "drag", NULL);
    gesso_property_document_set(bench->document, find(bench, "Puffs/drag"), "strength", "nan");
    settle(bench);
    test_assert_problem(gesso_particle_player_get_problems(bench->player), "a.particles.xml:12: error");
    g_assert_cmpstr(gesso_particle_player_get_problem_node(bench->player, 0).text, ==, drag.text);
}

static bool has_problems(Bench *bench)
{
    return gesso_diagnostics_count(gesso_particle_player_get_problems(bench->player)) > 0;
}

static void test_a_missing_material_is_named_until_it_is_made(Bench *bench, gconstpointer text)
{
    set(bench, "Puffs", "material", test_path("puff.material.xml"));
    settle(bench);
    test_assert_problem(gesso_particle_player_get_problems(bench->player),
                        "'Puffs': the material 'puff.material.xml' does not exist, so the stock sprite is drawn");
    test_write("puff.material.xml", "<material version='1' effect='stock:effects/sprite.fx'/>");
    test_wait_until(!has_problems(bench) && !gesso_particle_player_is_busy(bench->player));
    test_write("puff.material.xml", "<material version='1' effect=");
    test_wait_until(has_problems(bench));
    test_assert_problem(gesso_particle_player_get_problems(bench->player), "so its last good version is drawn");
}

static void test_only_an_edited_emitter_gets_a_new_portrait(Bench *bench, gconstpointer text)
{
    const GessoNodeId sparks = gesso_node_get_id(find(bench, "Sparks"));
    const GessoNodeId puffs = gesso_node_get_id(find(bench, "Puffs"));
    test_wait_until(gesso_particle_player_get_portrait(bench->player, puffs));
    g_autoptr(GessoScene) of_sparks = gesso_scene_ref(gesso_particle_player_get_portrait(bench->player, sparks));
    g_autoptr(GessoScene) of_puffs = gesso_scene_ref(gesso_particle_player_get_portrait(bench->player, puffs));
    gesso_particle_edit_add(bench->document, find(bench, "Puffs"), NULL, "size-over-life", NULL);
    test_wait_until(gesso_particle_player_get_portrait(bench->player, puffs) != of_puffs);
    g_assert_true(gesso_particle_player_get_portrait(bench->player, sparks) == of_sparks);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Bench *, gconstpointer);
    } cases[] = {
        {"/player/scrubbing-is-exact", test_scrubbing_is_exact},
        {"/player/an-edit-keeps-the-moment", test_an_edit_keeps_the_moment},
        {"/player/playing-is-exact", test_playing_is_exact},
        {"/player/a-newer-edit-replaces-endless-work", test_a_newer_edit_replaces_endless_work},
        {"/player/solo-hides-the-others", test_solo_hides_the_others},
        {"/player/a-problem-knows-its-node", test_a_problem_knows_its_node},
        {"/player/a-missing-material-is-named", test_a_missing_material_is_named_until_it_is_made},
        {"/player/only-an-edited-emitter-gets-a-new-portrait", test_only_an_edited_emitter_gets_a_new_portrait},
    };
    test_init(&argc, &argv);
    g_test_add_func("/reel/is-exact-within-its-budget", test_reel_is_exact_within_its_budget);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add(cases[i].name, Bench, fountain, set_up, cases[i].run, tear_down);
    return test_run();
}
