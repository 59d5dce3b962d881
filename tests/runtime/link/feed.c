/* The editor's end, with real documents and the real builder. */
#include "runtime/link/editing/feed.h"
#include "resources/core/ancestry.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/level/editing/sculpting.h"
#include "runtime/level/terrains.h"
#include "runtime/link/editing/ownership.h"
#include "tests/runtime/link/ends.h"

#include <glib/gstdio.h>

#define MATERIAL "a.material.xml"
#define EFFECT(colour)                                                                                                 \
    "Texture2D Map; SamplerState S;\n"                                                                                 \
    "float4 VS(float3 p : POSITION) : SV_Position { return float4(p, 1); }\n"                                          \
    "float4 PS() : SV_Target {\n#if BRIGHT\nreturn 1;\n#endif\nreturn " colour " * Map.Sample(S, 0); }\n"              \
    "technique10 Main { pass { SetVertexShader(CompileShader(vs_4_0, VS()));\n"                                        \
    "SetPixelShader(CompileShader(ps_4_0, PS())); } }\n"

static const GessoSchema *const no_schemas[] = {NULL};

typedef struct {
    const char *project;
    GessoStore *store;
    GessoFeed *feed;
    GessoDiagnostics *log;
    Game *game;
} Studio;

/* One texel. */
static void write_texture(const char *name, uint8_t grey)
{
    const uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, grey, grey, grey};
    test_write_bytes(name, tga, sizeof tga);
}

static void on_logged(Studio *studio, const GessoDiagnostic *message)
{
    gesso_diagnostics_add(studio->log, message);
}

static void restart_feed(Studio *studio)
{
    g_clear_object(&studio->feed);
    studio->feed = gesso_feed_new(studio->store);
    g_signal_connect_swapped(studio->feed, "logged", G_CALLBACK(on_logged), studio);
    gesso_feed_set_projects(studio->feed, (const char *const[]){studio->project, NULL});
}

static void set_up(Studio *studio, gconstpointer unused)
{
    use_own_sockets();
    test_write("p/project.xml", "<project version='1'/>");
    test_write("p/a.fx", EFFECT("0.5"));
    write_texture("p/Art/Brick.tga", 10);
    test_write("p/" MATERIAL, "<material version='1' effect='a.fx'><!-- Mine --><note n='1'><note/></note></material>");
    studio->project = test_path("p");
    studio->store = gesso_store_new(test_path("state"));
    studio->log = gesso_diagnostics_new();
    restart_feed(studio);
}

static void tear_down(Studio *studio, gconstpointer unused)
{
    g_clear_object(&studio->feed);
    g_clear_pointer(&studio->game, game_free);
    g_object_unref(studio->store);
    gesso_diagnostics_free(studio->log);
}

static const char *build(const Studio *studio)
{
    g_autofree char *program = gesso_path_of_program("gesso-cli");
    const char *arguments[] = {program, "build", studio->project, "-o", test_path("out"), NULL};
    int status = 1;
    g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status, NULL);
    g_assert_cmpint(status, ==, 0);
    return test_path("out/game.pak");
}

static GessoLinkedGame look(Studio *studio)
{
    if (studio->game)
        game_step(studio->game);
    g_autoptr(GArray) games = gesso_feed_list_games(studio->feed);
    return games->len == 1 ? g_array_index(games, GessoLinkedGame, 0) : (GessoLinkedGame){0};
}

static bool is_settled(Studio *studio)
{
    const GessoLinkedGame game = look(studio);
    return game.feeder.has_caught_up && !game.feeder.is_busy && gesso_link_server_is_fed(studio->game->server);
}

static void start_game(Studio *studio)
{
    studio->game = game_new(NULL, build(studio));
    test_wait_until(is_settled(studio));
}

/* Of all the game's entries of that name; 0 if it has none. */
static uint64_t sum_up(Studio *studio, const char *name)
{
    look(studio);
    uint64_t sum = 0;
    g_autoptr(GPtrArray) entries = gesso_library_list_entries(studio->game->library);
    for (guint i = 0; i < entries->len; i++) {
        const GessoPackEntry *entry = entries->pdata[i];
        if (g_str_equal(entry->key.name, name))
            sum += entry->checksum.low;
    }
    return sum;
}

static GessoPropertyDocument *open_material(const Studio *studio)
{
    return gesso_store_open_properties(studio->store, test_path("p/" MATERIAL), no_schemas, NULL);
}

static bool game_has(Studio *studio, const char *part)
{
    look(studio);
    g_autofree char *tree = game_describe(studio->game, MATERIAL);
    return strstr(tree, part);
}

static void test_snapshot(Studio *studio, gconstpointer unused)
{
    start_game(studio);
    g_assert_cmpuint(studio->game->changes, ==, 0);
    const uint64_t texture = sum_up(studio, "Art/Brick.tga");
    g_clear_pointer(&studio->game, game_free);

    write_texture("p/Art/Brick.tga", 200);
    g_autoptr(GessoPropertyDocument) material = open_material(studio);
    GessoNode *slot = gesso_node_new("texture");
    gesso_node_set(slot, "name", "Map");
    gesso_node_set(slot, "file", "art\\brick.TGA");
    gesso_property_document_insert(material, gesso_property_document_get_root(material), -1, slot);
    studio->game = game_new(NULL, test_path("out/game.pak"));
    test_wait_until(game_step(studio->game) && gesso_link_server_has_caught_up(studio->game->server));
    g_assert_true(game_has(studio, "texture file=Art/Brick.tga name=Map"));
    g_assert_cmpuint(sum_up(studio, "Art/Brick.tga"), !=, texture);

    g_clear_object(&material);
    test_wait_until(!game_has(studio, "texture"));

    material = open_material(studio);
    gesso_property_document_set(material, gesso_property_document_get_root(material), "n", "unsaved");
    test_wait_until(game_has(studio, "unsaved") && is_settled(studio));
    g_object_unref(material);
    material = open_material(studio);
    test_wait_until(is_settled(studio));
    g_assert_false(game_has(studio, "unsaved"));
}

/* Of the sample in the middle of the game's terrain. */
static uint16_t read_middle(Studio *studio)
{
    look(studio);
    g_autofree char *path = gesso_library_find_path(studio->game->library, "a.level.xml");
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    gesso_library_serve_ground(studio->game->library, loader);
    gesso_level_loader_forget_files(loader, gesso_library_new_overlay(studio->game->library));
    g_autoptr(GessoLevel) level =
        gesso_level_loader_load(loader, gesso_library_find_tree(studio->game->library, path), path, NULL);
    uint16_t height = 0;
    gesso_terrain_read_heights(gesso_entity_get_terrain(gesso_level_get(level, 0)), 0, (GessoSampleArea){4, 4, 1, 1},
                               &height);
    g_autoptr(GessoDiagnostics) problems = gesso_library_take_problems(studio->game->library);
    g_assert_cmpuint(gesso_diagnostics_count(problems), ==, 0);
    return height;
}

static char *keep_stroke(uint16_t height)
{
    g_autoptr(GessoRelief) relief = gesso_relief_new_flat(9, 9, 0);
    g_autoptr(GessoTerrain) flat = gesso_terrain_new(relief, (vec3s){0}, 8, 1);
    g_autoptr(GessoTerrain) stroked = gesso_terrain_with_heights(flat, (GessoSampleArea){4, 4, 1, 1}, &height);
    g_autoptr(GessoTerrain) kept = gesso_terrain_keep_tiles(stroked, NULL);
    GessoChecksum name;
    gesso_tile_get_name(gesso_terrain_get_tile(kept, 0, 0), &name);
    return gesso_checksum_to_text(name);
}

/* The game never has a level whose tile it lacks. */
static void test_strokes(Studio *studio, gconstpointer unused)
{
    test_write("p/a.level.xml", "<level version='1'><terrain shape='flat' size='8' resolution='9' lowest='0'>"
                                "<terrain-layer ground='plain'/></terrain></level>");
    start_game(studio);
    g_autoptr(GessoPropertyDocument) level =
        gesso_store_open_properties(studio->store, test_path("p/a.level.xml"), no_schemas, NULL);
    g_autofree char *first = keep_stroke(1000);
    g_autofree char *second = keep_stroke(2000);
    GessoNode *tile = gesso_node_new("tile");
    gesso_node_set(tile, "at", "0 0");
    gesso_node_set(tile, "content", first);
    gesso_property_document_insert(level, gesso_property_document_get_root(level)->children->pdata[0], -1, tile);
    test_wait_until(read_middle(studio) == 1000);
    gesso_property_document_set(level, tile, "content", second);
    test_wait_until(read_middle(studio) == 2000 && is_settled(studio));
    gesso_document_undo(GESSO_DOCUMENT(level));
    test_wait_until(read_middle(studio) == 1000 && is_settled(studio));
}

static void test_shaders(Studio *studio, gconstpointer unused)
{
    start_game(studio);
    const uint64_t first = sum_up(studio, "a.fx");
    g_autoptr(GessoTextDocument) effect = gesso_store_open_text(studio->store, test_path("p/a.fx"), NULL);
    const guint digit = (guint)(strstr(EFFECT("0.5"), "0.5") - EFFECT("0.5")) + 2;
    gesso_text_document_splice(effect, digit, 1, "7");
    test_wait_until(is_settled(studio));
    const uint64_t second = sum_up(studio, "a.fx");
    g_assert_cmpuint(second, !=, first);

    gesso_text_document_splice(effect, digit, 1, " (");
    test_wait_until(is_settled(studio));
    test_assert_problem(look(studio).feeder.problems, "a.fx:7");
    g_assert_cmpuint(sum_up(studio, "a.fx"), ==, second);
    gesso_document_undo(GESSO_DOCUMENT(effect));
    gesso_document_undo(GESSO_DOCUMENT(effect));
    test_wait_until(is_settled(studio));
    g_assert_cmpuint(sum_up(studio, "a.fx"), ==, first);

    g_autoptr(GessoPropertyDocument) material = open_material(studio);
    gesso_property_document_insert(material, gesso_property_document_get_root(material), -1,
                                   gesso_xml_parse("<define name='BRIGHT' value='1'/>", NULL, NULL));
    test_wait_until(is_settled(studio));
    g_assert_cmpuint(sum_up(studio, "a.fx"), !=, first);
    g_autoptr(GPtrArray) entries = gesso_library_list_entries(studio->game->library);
    bool has_variant = false;
    for (guint i = 0; i < entries->len; i++)
        has_variant |= strstr(((const GessoPackEntry *)entries->pdata[i])->key.variant, "BRIGHT") != NULL;
    g_assert_true(has_variant);
}

static void test_files(Studio *studio, gconstpointer unused)
{
    start_game(studio);
    write_texture("p/new/deep/b.tga", 1);
    test_wait_until(sum_up(studio, "new/deep/b.tga") != 0);
    const uint64_t before = sum_up(studio, "new/deep/b.tga");
    g_rename(test_path("p/new"), test_path("p/moved"));
    test_wait_until(sum_up(studio, "moved/deep/b.tga") != 0 && sum_up(studio, "new/deep/b.tga") == 0);
    write_texture("p/moved/deep/b.tga", 255);
    test_wait_until(sum_up(studio, "moved/deep/b.tga") != before);
    g_remove(test_path("p/moved/deep/b.tga"));
    test_wait_until(sum_up(studio, "moved/deep/b.tga") == 0);
}

static bool has_both_or_neither(Studio *studio)
{
    const bool is_named = game_has(studio, "textures/bricks-colour.png");
    g_assert_true(!is_named || sum_up(studio, "stock:textures/bricks-colour.png") != 0);
    return is_named;
}

static void test_new_references(Studio *studio, gconstpointer unused)
{
    start_game(studio);
    g_autoptr(GessoPropertyDocument) material = open_material(studio);
    GessoNode *slot = gesso_xml_parse("<texture name='Map' file='stock:textures/bricks-colour.png'/>", NULL, NULL);
    gesso_property_document_insert(material, gesso_property_document_get_root(material), -1, slot);
    test_wait_until(has_both_or_neither(studio));
    gesso_property_document_set(material, slot, "file", "nowhere.png");
    test_wait_until(game_has(studio, "nowhere.png"));
}

static char *locate_material(const char *path, gpointer unused)
{
    return g_strdup(g_str_has_suffix(path, MATERIAL) ? test_path("p/b.material.xml") : path);
}

static char *mend_nothing(const char *text, const char *path, gpointer unused)
{
    return NULL;
}

static bool is_in_use(Studio *studio, const char *name)
{
    GHashTable *in_use = look(studio).feeder.in_use;
    return in_use && g_hash_table_contains(in_use, name);
}

static void test_renaming(Studio *studio, gconstpointer unused)
{
    start_game(studio);
    g_rename(test_path("p/" MATERIAL), test_path("p/b.material.xml"));
    g_autoptr(GessoRelocation) move =
        gesso_relocation_new((GessoRelocation){.locate = locate_material, .mend = mend_nothing});
    gesso_store_relocate(studio->store, move);
    test_wait_until(is_settled(studio));
    g_autoptr(GessoPropertyDocument) material =
        gesso_store_open_properties(studio->store, test_path("p/b.material.xml"), no_schemas, NULL);
    g_assert_true(gesso_document_save_as(GESSO_DOCUMENT(material), test_path("p/c.material.xml"), NULL));
    test_wait_until(is_settled(studio));
    g_assert_cmpstr(studio->game->renamings->str, ==, MATERIAL " b.material.xml\nb.material.xml c.material.xml\n");

    gesso_library_find_material(studio->game->library, GESSO_BUILT_ROOT "/c.material.xml",
                                GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL);
    test_wait_until(is_in_use(studio, "c.material.xml"));
    g_assert_true(is_in_use(studio, "a.fx"));
    g_assert_false(is_in_use(studio, "b.material.xml"));
}

/* The builder is asked in the middle of the drag, and its answer is always older than the drag. */
static void test_stopped_game(Studio *studio, gconstpointer unused)
{
    start_game(studio);
    g_autoptr(GessoPropertyDocument) material = open_material(studio);
    const GessoNode *note = gesso_property_document_get_root(material)->children->pdata[1];
    gesso_document_begin(GESSO_DOCUMENT(material), "Drag");
    for (int step = 0; step <= 500; step++) {
        g_autofree char *value = g_strdup_printf("%d", step);
        gesso_property_document_set(material, note, "n", value);
        if (step == 3)
            write_texture("p/b.tga", 1);
        g_main_context_iteration(NULL, FALSE);
    }
    g_autoptr(GArray) games = gesso_feed_list_games(studio->feed);
    g_assert_true(g_array_index(games, GessoLinkedGame, 0).feeder.is_behind);
    g_assert_cmpuint(g_array_index(games, GessoLinkedGame, 0).feeder.sent, <, 40);
    test_wait_until(sum_up(studio, "b.tga") != 0 && is_settled(studio));
    g_assert_true(game_has(studio, "note n=500"));
    gesso_document_cancel(GESSO_DOCUMENT(material));
    test_wait_until(game_has(studio, "note n=1 "));
}

static const GessoNode *pick(const GessoNode *node, GRand *dice)
{
    const guint index = (guint)g_rand_int_range(dice, 0, (int)node->children->len + 1);
    const GessoNode *child = index < node->children->len ? node->children->pdata[index] : NULL;
    return child && child->kind == GESSO_NODE_ELEMENT ? pick(child, dice) : node;
}

static void edit_at_random(GessoPropertyDocument *document, GRand *dice)
{
    const GessoNode *root = gesso_property_document_get_root(document);
    const GessoNode *node = pick(root, dice);
    const GessoNode *parent = pick(root, dice);
    const int index = g_rand_int_range(dice, 0, (int)parent->children->len + 1);
    g_autofree char *value = g_strdup_printf("%d", g_rand_int_range(dice, 0, 4));
    const int choice = g_rand_int_range(dice, 0, 10);
    if (choice < 3)
        gesso_property_document_set(document, node, g_rand_boolean(dice) ? "n" : "m", choice == 0 ? NULL : value);
    else if (choice < 6)
        gesso_property_document_insert(document, parent, index, gesso_node_new("note"));
    else if (choice == 6 && node != root)
        gesso_property_document_remove(document, node);
    else if (choice == 7 && !gesso_node_is_within(parent, node))
        gesso_property_document_move(document, node, parent, index);
    else if (choice == 8)
        gesso_document_undo(GESSO_DOCUMENT(document));
    else
        gesso_document_redo(GESSO_DOCUMENT(document));
}

static void upset_at_random(Studio *studio, GessoPropertyDocument **material, GRand *dice)
{
    const int choice = g_rand_int_range(dice, 0, 7);
    GessoDocument *document = GESSO_DOCUMENT(*material);
    if (choice == 0) {
        restart_feed(studio);
    } else if (choice == 1) {
        game_free(studio->game);
        studio->game = game_new(NULL, test_path("out/game.pak"));
    } else if (choice == 2) {
        g_assert_true(gesso_document_save(document, NULL));
    } else if (choice == 3) {
        g_assert_true(gesso_document_reload(document, NULL));
    } else if (choice == 4) {
        g_object_unref(*material);
        *material = open_material(studio);
    } else if (choice == 5) {
        gesso_document_begin(document, "Drag");
        gesso_property_document_set(*material, gesso_property_document_get_root(*material), "n", "dragged");
        g_main_context_iteration(NULL, FALSE);
        gesso_document_cancel(document);
    }
}

static void test_random(Studio *studio, gconstpointer unused)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(g_test_thorough() ? (guint32)g_test_rand_int() : 6);
    start_game(studio);
    GessoPropertyDocument *material = open_material(studio);
    for (int round = 0; round < (g_test_thorough() ? 100 : 10); round++) {
        for (int step = 0; step < 40; step++) {
            if (g_rand_int_range(dice, 0, 10) == 0)
                upset_at_random(studio, &material, dice);
            else
                edit_at_random(material, dice);
            if (g_rand_boolean(dice))
                g_main_context_iteration(NULL, FALSE);
            if (g_rand_boolean(dice))
                game_step(studio->game);
        }
        test_wait_until(is_settled(studio));
        g_autofree char *got = game_describe(studio->game, MATERIAL);
        g_autofree char *wanted = describe_tree(gesso_property_document_get_root(material));
        g_assert_cmpstr(got, ==, wanted);
    }
    g_object_unref(material);
    test_assert_no_problems(studio->log);
}

static void test_other_project(Studio *studio, gconstpointer unused)
{
    test_write("q/project.xml", "<project version='1'/>");
    studio->game = game_new(test_path("q"), NULL);
    test_wait_until(look(studio).state == GESSO_GAME_FOREIGN);
    g_assert_false(gesso_link_server_is_fed(studio->game->server));
    gesso_feed_set_projects(studio->feed, (const char *const[]){studio->project, test_path("q"), NULL});
    test_wait_until(look(studio).state == GESSO_GAME_LINKED);
    gesso_feed_dismiss(studio->feed);
    test_wait_until(game_step(studio->game) && !gesso_link_server_is_fed(studio->game->server));
    gesso_feed_attach(studio->feed, test_path("q"));
    test_wait_until(look(studio).state == GESSO_GAME_LINKED);

    const char *const projects[] = {studio->project, NULL};
    char *packs[] = {(char *)test_write("q/build/game.pak", ""), NULL};
    char *samples[] = {"a.fx", MATERIAL, "gone.png", NULL};
    const GessoHello hello = {.packs = packs, .samples = samples};
    g_assert_null(gesso_link_find_owner(&hello, projects));
    packs[0] = (char *)test_write("installed/game.pak", "");
    g_assert_cmpstr(gesso_link_find_owner(&hello, projects), ==, studio->project);
    samples[1] = "other.fx";
    g_assert_null(gesso_link_find_owner(&hello, projects));
    packs[0] = (char *)test_write("p/build/game.pak", "");
    g_assert_cmpstr(gesso_link_find_owner(&hello, projects), ==, studio->project);
}

/* A game that says `bytes` and no more. */
static GessoConnection *pose_as_game(GessoListener *listener, GBytes *bytes)
{
    GessoSocket *socket = NULL;
    test_wait_until((socket = gesso_listener_accept(listener)));
    GessoConnection *connection = gesso_connection_new(socket, NULL, NULL);
    gesso_connection_send(connection, bytes);
    return connection;
}

static void test_sample_game(Studio *studio, gconstpointer unused)
{
    GessoListener *listener = gesso_listener_new(NULL);
    GessoConnection *game = pose_as_game(listener, read_sample("link-v1-game.link"));
    test_wait_until(look(studio).feeder.has_caught_up);
    g_assert_cmpstr(look(studio).name, ==, "Sample Game");
    test_assert_problem(studio->log, "p/" MATERIAL ":3: error: the gate is stuck");
    gesso_connection_send(game, gesso_link_end(gesso_link_begin(GESSO_LINK_APPLIED)));
    test_wait_until(look(studio).state == GESSO_GAME_FAILED);
    test_assert_problem(studio->log, "dropped a game: a message of type 10 is broken");
    gesso_connection_free(game);

    gesso_feed_attach(studio->feed, studio->project);
    GByteArray *newer = g_bytes_unref_to_array(read_sample("link-v1-game.link"));
    newer->data[16] = newer->data[20] = 2;
    game = pose_as_game(listener, g_byte_array_free_to_bytes(newer));
    test_wait_until(look(studio).state == GESSO_GAME_FAILED);
    test_assert_problem(studio->log, "speaks version 2 of the live link");
    test_assert_problem(studio->log, "update the editor");
    gesso_connection_free(game);
    gesso_listener_free(listener);
}

void add_feed_tests(void)
{
    g_test_add("/feed/begins-with-what-differs", Studio, NULL, set_up, test_snapshot, tear_down);
    g_test_add("/feed/carries-shaders-and-keeps-the-last-good-one", Studio, NULL, set_up, test_shaders, tear_down);
    g_test_add("/feed/sends-a-stroke-with-its-tiles", Studio, NULL, set_up, test_strokes, tear_down);
    g_test_add("/feed/follows-the-disk", Studio, NULL, set_up, test_files, tear_down);
    g_test_add("/feed/sends-a-new-file-with-the-edit-that-names-it", Studio, NULL, set_up, test_new_references,
               tear_down);
    g_test_add("/feed/tells-of-new-names-and-hears-what-is-in-use", Studio, NULL, set_up, test_renaming, tear_down);
    g_test_add("/feed/queues-nothing-for-a-stopped-game", Studio, NULL, set_up, test_stopped_game, tear_down);
    g_test_add("/feed/random-edits-and-restarts-leave-equal-trees", Studio, NULL, set_up, test_random, tear_down);
    g_test_add("/feed/leaves-another-project-alone", Studio, NULL, set_up, test_other_project, tear_down);
    g_test_add("/feed/takes-the-sample-of-version-1", Studio, NULL, set_up, test_sample_game, tear_down);
}
