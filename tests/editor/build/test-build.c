/* What the builder makes, as a game's library takes it; and the live builder. Both through the real gesso-cli. */
#include "resources/core/paths.h"
#include "resources/import/model.h"
#include "resources/worker/live-build.h"
#include "resources/xml/xml.h"
#include "runtime/library/library.h"
#include "runtime/navigation/stored.h"
#include "runtime/scenery/outfitter.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>

#define BLOCK_FORMAT (GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL)
#define EFFECT                                                                                                         \
    "#include \"gesso.fxh\"\n#include \"gain.fxh\"\nfloat4 PS(GessoPixel pixel) : SV_Target { return Gain; }\n"        \
    "technique11 Main { pass { SetVertexShader(CompileShader(vs_5_0, GessoVS()));\n"                                   \
    "SetPixelShader(CompileShader(ps_5_0, PS())); } }\n"

static GessoPack *build(const char *project)
{
    g_autofree char *program = gesso_path_of_program("gesso-cli");
    const char *arguments[] = {program, "build", project, "-o", test_path("out"), NULL};
    int status = -1;
    g_assert_true(g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                               &status, NULL));
    g_assert_cmpint(status, ==, 0);
    return gesso_pack_open(test_path("out/game.pak"), NULL);
}

static GessoModel *find_built_model(const char *path, const GessoEntity *asker, void *library)
{
    return gesso_library_find_shape(library, path)->model;
}

static GessoModel *import_model(const char *path, const GessoEntity *asker, void *kept)
{
    GessoModel *model = gesso_model_import(path, NULL);
    g_ptr_array_add(kept, model);
    return model;
}

/* Its tiles are those that the editor bakes from the sources, and a game has none to bake again. */
static void check_level(GessoLibrary *library, const char *path, const char *source)
{
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, source, (GessoPlace){0}, NULL);
    g_autoptr(GessoLevel) edited = gesso_level_from_node(root, source, NULL);
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_model_unref);
    g_autoptr(GessoGeometry) edited_geometry = gesso_geometry_new(edited, import_model, models, NULL);
    g_autoptr(GessoNavMeshes) baked = gesso_nav_meshes_bake(edited_geometry, NULL, NULL);
    g_autoptr(GBytes) wanted = gesso_nav_meshes_encode(baked);
    g_autoptr(GBytes) stored = gesso_library_read(library, GESSO_ENTRY_NAVIGATION, path);
    g_assert_true(g_bytes_equal(stored, wanted));

    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    gesso_level_loader_forget_files(loader, gesso_library_new_overlay(library));
    g_autoptr(GessoLevel) level = gesso_level_loader_load(loader, gesso_library_find_tree(library, path), path, NULL);
    g_autoptr(GessoOverlay) overlay = gesso_library_new_overlay(library);
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_findings_append(findings, gesso_level_get_findings(level));
    gesso_level_check_files(level, overlay, findings);
    g_assert_cmpuint(findings->len, ==, 0);
    g_autoptr(GessoGeometry) geometry = gesso_geometry_new(level, find_built_model, library, NULL);
    g_autoptr(GessoNavMeshes) meshes = gesso_nav_meshes_decode(stored, geometry, NULL, path, NULL);
    const GessoNavMesh *mesh = gesso_nav_meshes_find(meshes, gesso_level_find_agent(level, NULL));
    g_assert_true(!mesh || gesso_nav_mesh_get_facts(mesh)->baked_tiles == 0);
}

static void check_figure(GessoOutfitter *outfitter, const char *path)
{
    const GessoFigure *figure = gesso_outfitter_get_figure(outfitter, path);
    g_assert_cmpint(figure->state, ==, GESSO_ART_READY);
    for (guint i = 0; i < figure->art.model->chunks->len; i++)
        g_assert_nonnull(figure->materials[i]);
    for (guint i = 0; i < figure->art.model->images->len; i++)
        g_assert_nonnull(figure->art.images[i]);
}

static bool is_post_effect(const char *source)
{
    g_autofree char *text = NULL;
    return g_str_has_suffix(source, ".fx") && g_file_get_contents(source, &text, NULL, NULL) &&
           strstr(text, "#include \"lib/post.fxh\"");
}

static void check_asset(GessoLibrary *library, GessoOutfitter *outfitter, const char *source, const char *path)
{
    const GessoScenerySupplier supplier = gesso_library_get_supplier(library);
    GessoParticleArt art = {0};
    if (strstr(path, "/particles/") && g_str_has_suffix(path, ".material.xml"))
        return; /* It is built for particles alone, and loaded with its system. */
    if (g_str_has_suffix(path, ".level.xml"))
        check_level(library, path, source);
    else if (is_post_effect(source)) /* It is built for no level's surface. */
        g_assert_nonnull(gesso_library_find_material(library, path, GESSO_SHAPE_FORMAT));
    else if (g_str_has_suffix(path, ".material.xml") || g_str_has_suffix(path, ".fx"))
        g_assert_nonnull(gesso_library_find_material(library, path, BLOCK_FORMAT));
    else if (g_str_has_suffix(path, ".particles.xml"))
        g_assert_cmpint(supplier.find_particles(path, &art, supplier.data), ==, GESSO_ART_READY);
    else if (g_str_has_suffix(path, ".actor.xml") || g_str_has_suffix(path, ".glb") || g_str_has_suffix(path, ".obj"))
        check_figure(outfitter, path);
    else if (g_str_has_suffix(path, ".png"))
        g_assert_nonnull(gesso_library_find_image(library, path));
}

static void check_folder(GessoLibrary *library, GessoOutfitter *outfitter, const char *folder, const char *built)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = g_dir_read_name(entries); name; name = g_dir_read_name(entries)) {
        g_autofree char *source = g_build_filename(folder, name, NULL);
        g_autofree char *path = g_build_filename(built, name, NULL);
        if (g_file_test(source, G_FILE_TEST_IS_DIR))
            check_folder(library, outfitter, source, path);
        else
            check_asset(library, outfitter, source, path);
    }
}

static void test_a_game_loads_every_example(void)
{
    g_autofree char *examples = gesso_path_in_examples("");
    g_autofree char *walker = gesso_path_in_stock("models/guard.glb");
    g_autofree char *studio = gesso_path_in_stock("environments/studio.env");
    g_autoptr(GessoLibrary) library = gesso_library_new();
    gesso_library_add_pack(library, build(examples));
    GessoOutfitter *outfitter = gesso_outfitter_new(gesso_library_get_supplier(library));
    check_folder(library, outfitter, examples, GESSO_BUILT_ROOT);
    check_figure(outfitter, walker);
    g_assert_nonnull(gesso_outfitter_get_finish(outfitter, GESSO_FINISH_GRID));
    g_assert_nonnull(gesso_outfitter_get_finish(outfitter, GESSO_FINISH_SKY));
    g_assert_nonnull(gesso_library_find_environment(library, studio));
    gesso_outfitter_free(outfitter);
    g_autoptr(GessoDiagnostics) problems = gesso_library_take_problems(library);
    test_assert_no_problems(problems);
}

/* ---- The live builder */

static void keep_result(GObject *worker, GAsyncResult *result, gpointer kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

static int compare_words(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* `wanted` lists the changes, as "+name" or "-name", and then "!" if there is an error; or it is "?" for the list. */
static void expect(GessoWorker *worker, const GessoOverlay *unsaved, const GPtrArray *held, const char *wanted)
{
    g_autoptr(GAsyncResult) result = NULL;
    gesso_worker_call_async(worker, gesso_live_build_request_new(test_path("p"), unsaved, held),
                            &gesso_activity_live_build, NULL, NULL, keep_result, &result);
    test_wait_until(result);
    GessoReader in = {0};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_true(gesso_worker_call_finish(result, &in, problems));
    g_auto(GessoLiveReply) reply = gesso_live_reply_read(&in);
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < reply.changes->len; i++) {
        const GessoLiveChange *change = &g_array_index(reply.changes, GessoLiveChange, i);
        g_ptr_array_add(words, g_strconcat(change->data ? "+" : "-", change->key.name, NULL));
        g_assert_true(!change->data ||
                      gesso_checksum_equal(gesso_checksum_of(change->data, change->size), change->checksum));
    }
    g_ptr_array_sort(words, compare_words);
    if (gesso_diagnostics_count_errors(problems) > 0 || reply.wants_held)
        g_ptr_array_add(words, g_strdup(reply.wants_held ? "?" : "!"));
    g_ptr_array_add(words, NULL);
    g_autofree char *got = g_strjoinv(" ", (char **)words->pdata);
    g_assert_cmpstr(got, ==, wanted);
}

static void test_the_live_builder_gives_what_differs(void)
{
    const char *gain = test_write("p/gain.fxh", "static const float Gain = 1;");
    const char *script = test_write("p/a.lua", "-- one");
    test_write("p/a.fx", EFFECT);
    test_write("p/a.material.xml", "<material effect='a.fx'/>");
    g_autoptr(GessoPack) pack = build(test_path("p"));
    g_autoptr(GPtrArray) held = g_ptr_array_new();
    for (size_t i = 0; i < gesso_pack_count(pack); i++)
        g_ptr_array_add(held, (gpointer)gesso_pack_get(pack, i));
    g_autoptr(GessoWorker) worker = gesso_worker_new(false);
    expect(worker, NULL, NULL, "?");
    expect(worker, NULL, held, "");

    g_autoptr(GessoOverlay) unsaved = gesso_overlay_new();
    gesso_overlay_set(unsaved, gain, "static const float Gain = 2;");
    expect(worker, unsaved, NULL, "+a.fx");
    expect(worker, unsaved, NULL, "");
    g_autoptr(GessoPack) again = build(test_path("p"));
    for (size_t i = 0; i < gesso_pack_count(pack); i++)
        g_assert_true(gesso_checksum_equal(gesso_pack_get(pack, i)->checksum, gesso_pack_get(again, i)->checksum));

    gesso_overlay_set(unsaved, gain, "static const float Gain = ;");
    test_write("p/a.lua", "");
    expect(worker, unsaved, NULL, "+a.lua !");
    g_remove(script);
    expect(worker, unsaved, NULL, "-a.lua !");
    expect(worker, NULL, NULL, "+a.fx");
    expect(worker, NULL, held, "-a.lua");

    test_write("p/b.material.xml", "<material parent='later/c.material.xml'/>");
    expect(worker, NULL, NULL, "+b.material.xml !");
    test_write("p/later/c.material.xml", "<material effect='../a.fx'><define name='MORE' value='1'/></material>");
    expect(worker, NULL, NULL, "+a.fx +later/c.material.xml");
    test_write("p/later/c.material.xml", "<material effect='../a.fx'/>");
    expect(worker, NULL, NULL, "+later/c.material.xml -a.fx");
}

static void test_the_live_builder_follows_better_matches_and_switches(void)
{
#define PAVING(normals)                                                                                                \
    "<material effect='stock:effects/pbr.fx'><define name='USE_COLOUR_MAP' value='0'/>"                                \
    "<define name='USE_ORM_MAP' value='0'/><define name='USE_NORMAL_MAP' value='" normals "'/></material>"
    test_write("p/gain.FXH", "static const float Gain = 1;");
    test_write("p/a.fx", EFFECT);
    const char *paving = test_write("p/paving.material.xml", PAVING("0"));
    GessoPack *pack = build(test_path("p"));
    g_autoptr(GessoLibrary) library = gesso_library_new();
    gesso_library_add_pack(library, pack);
    g_assert_nonnull(gesso_library_find_material(library, GESSO_BUILT_ROOT "/paving.material.xml", BLOCK_FORMAT));
    g_autoptr(GessoDiagnostics) problems = gesso_library_take_problems(library);
    test_assert_no_problems(problems);

    g_autoptr(GPtrArray) held = g_ptr_array_new();
    for (size_t i = 0; i < gesso_pack_count(pack); i++)
        g_ptr_array_add(held, (gpointer)gesso_pack_get(pack, i));
    g_autoptr(GessoWorker) worker = gesso_worker_new(false);
    expect(worker, NULL, held, "");
    test_write("p/GAIN.fxh", "static const float Gain = 2;");
    expect(worker, NULL, NULL, "+a.fx");
    g_autoptr(GessoOverlay) unsaved = gesso_overlay_new();
    gesso_overlay_set(unsaved, paving, PAVING("1"));
    expect(worker, unsaved, NULL,
           "+paving.material.xml +stock:effects/pbr.fx +stock:textures/tiles-normal.png -stock:effects/pbr.fx");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "builds", NULL);
    g_setenv("GESSO_BUILD_CACHE", cache, TRUE);
    g_test_add_func("/build/examples", test_a_game_loads_every_example);
    g_test_add_func("/build/live", test_the_live_builder_gives_what_differs);
    g_test_add_func("/build/live-matches", test_the_live_builder_follows_better_matches_and_switches);
    return test_run();
}
