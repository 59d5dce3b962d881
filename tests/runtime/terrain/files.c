/* Tiles and height maps on disk, and that no edit or save loses sculpting. */
#include "runtime/level/editing/height-export.h"
#include "runtime/level/editing/map-import.h"
#include "runtime/level/editing/sculpting.h"
#include "runtime/level/editing/terrain-layers.h"
#include "runtime/level/editing/tile-reserve.h"
#include "runtime/level/ground-source.h"
#include "runtime/level/terrains.h"
#include "runtime/project/moving.h"
#include "runtime/terrain/files/map-rows.h"
#include "runtime/terrain/files/pyramid-cache.h"
#include "runtime/terrain/page-cache.h"
#include "tests/support/support.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <utime.h>

static const char flat_level[] = "<level version=\"1\">\n"
                                 "  <terrain name=\"Land\" shape=\"flat\" size=\"768\" resolution=\"769\">\n"
                                 "    <terrain-layer name=\"Sand\" paint=\"7\"/>\n"
                                 "  </terrain>\n"
                                 "</level>\n";

static GessoLevelDraft *open_draft(const char *path)
{
    gesso_page_cache_empty();
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_open(path, gesso_level_get_stock_schemas(), NULL);
    return gesso_level_draft_new(document, NULL);
}

static GessoDocument *get_document(GessoLevelDraft *draft)
{
    return GESSO_DOCUMENT(gesso_level_draft_get_document(draft));
}

static const GessoEntity *get_land(GessoLevelDraft *draft)
{
    return gesso_level_list(gesso_level_draft_get_level(draft), GESSO_ENTITY_TERRAIN)[0];
}

static uint16_t read_height(GessoLevelDraft *draft, int x, int z)
{
    uint16_t height = 0;
    gesso_page_cache_empty();
    gesso_terrain_read_heights(gesso_entity_get_terrain(get_land(draft)), 0, (GessoSampleArea){x, z, 1, 1}, &height);
    return height;
}

/* Each case has heights of its own, as a tile is found by its content wherever it lies. */
static void sculpt(GessoLevelDraft *draft, int x, int z, uint16_t height, GessoDiagnostics *problems)
{
    g_autoptr(GessoTerrain) terrain =
        gesso_terrain_with_heights(gesso_entity_get_terrain(get_land(draft)), (GessoSampleArea){x, z, 1, 1}, &height);
    g_assert_true(gesso_level_edit_sculpt(draft, get_land(draft)->id, terrain, "Raise", problems));
}

static guint count_tiles(const char *folder)
{
    g_autoptr(GHashTable) names = gesso_tile_names_list_in(folder);
    return g_hash_table_size(names);
}

static char *find_file(GessoLevelDraft *draft, const char *folder)
{
    GessoChecksum name;
    gesso_tile_get_name(gesso_terrain_get_tile(gesso_entity_get_terrain(get_land(draft)), 0, 0), &name);
    g_autofree char *reserve = gesso_tiles_get_reserve();
    return gesso_tile_path_in(folder ? folder : reserve, name);
}

static void remove_from_reserve(GessoLevelDraft *draft)
{
    g_autofree char *spare = find_file(draft, NULL);
    g_assert_cmpint(g_unlink(spare), ==, 0);
}

static void test_a_record_keeps_every_value(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int32_t *lifts = g_new(int32_t, GESSO_TILE_SAMPLES);
    uint8_t *weights = g_malloc(GESSO_TILE_SAMPLES);
    for (size_t i = 0; i < GESSO_TILE_SAMPLES; i++) {
        lifts[i] = g_rand_int_range(random, -1, 2) * UINT16_MAX;
        weights[i] = (uint8_t)g_rand_int(random);
    }
    g_autoptr(GessoTileContent) content = gesso_tile_content_new();
    content->lifts = g_bytes_new_take(lifts, sizeof *lifts * GESSO_TILE_SAMPLES);
    content->paints[content->paint_count++] = (GessoTilePaint){9, g_bytes_new_take(weights, GESSO_TILE_SAMPLES)};
    g_autoptr(GBytes) record = gesso_tile_record_format(content);
    g_autoptr(GBytes) file = gesso_tile_file_pack(record);
    g_autoptr(GBytes) unpacked = gesso_tile_file_unpack(file, gesso_checksum_of_bytes(record), NULL);
    g_autoptr(GessoTileContent) again = gesso_tile_record_parse(unpacked, NULL);
    g_assert_true(g_bytes_equal(again->lifts, content->lifts));
    g_assert_cmpuint(again->paints[0].key, ==, 9);
    g_assert_true(g_bytes_equal(again->paints[0].weights, content->paints[0].weights));
    g_assert_null(gesso_tile_file_unpack(file, (GessoChecksum){1, 2}, NULL));
}

static void test_a_stroke_changes_only_its_nodes(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft(test_write("a.level.xml", flat_level));
    const uint16_t flat = read_height(draft, 0, 0);
    sculpt(draft, 600, 300, 101, NULL);
    g_autoptr(GessoLevel) before = gesso_level_ref(gesso_level_draft_get_level(draft));
    const GessoTile *first = gesso_terrain_get_tile(gesso_entity_get_terrain(get_land(draft)), 2, 1);
    sculpt(draft, 5, 700, 102, NULL);
    sculpt(draft, 300, 5, 103, NULL);
    g_assert_true(gesso_terrain_get_tile(gesso_entity_get_terrain(get_land(draft)), 2, 1) == first);
    g_assert_true(gesso_level_get(gesso_level_draft_get_level(draft), 1) == gesso_level_get(before, 1));
    g_autofree char *text = gesso_document_to_text(get_document(draft));
    g_assert_true(g_pattern_match_simple("*grid=\"769 769\"*<terrain-layer*at=\"1 0\"*at=\"2 1\"*at=\"0 2\"*", text));
    g_assert_cmpuint(gesso_level_get_findings(gesso_level_draft_get_level(draft))->len, ==, 0);
    g_assert_cmpuint(read_height(draft, 5, 700), ==, 102);
    sculpt(draft, 600, 300, flat, NULL);
    sculpt(draft, 5, 700, flat, NULL);
    sculpt(draft, 300, 5, flat, NULL);
    g_assert_false(gesso_document_is_modified(get_document(draft)));
}

static void test_undo_works_after_saving(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft(test_write("a.level.xml", flat_level));
    sculpt(draft, 1, 1, 201, NULL);
    g_assert_cmpuint(count_tiles(test_path("a.terrain")), ==, 0);
    g_assert_true(gesso_document_save(get_document(draft), NULL));
    remove_from_reserve(draft);
    sculpt(draft, 1, 1, 202, NULL);
    g_assert_true(gesso_document_save(get_document(draft), NULL));
    g_assert_cmpuint(count_tiles(test_path("a.terrain")), ==, 1);
    gesso_document_undo(get_document(draft));
    g_assert_cmpuint(read_height(draft, 1, 1), ==, 201);
    g_assert_true(gesso_document_save_as(get_document(draft), test_path("far/b.level.xml"), NULL));
    g_autofree char *saved = find_file(draft, test_path("far/b.terrain"));
    g_assert_true(g_file_test(saved, G_FILE_TEST_EXISTS));
    g_assert_cmpuint(count_tiles(test_path("a.terrain")), ==, 1);
    gesso_document_undo(get_document(draft));
    g_assert_true(gesso_document_save(get_document(draft), NULL));
    g_assert_false(g_file_test(test_path("far/b.terrain"), G_FILE_TEST_EXISTS));
}

static void test_a_neighbour_keeps_its_tiles(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft(test_write("a.level.xml", flat_level));
    sculpt(draft, 1, 1, 301, NULL);
    g_assert_true(gesso_document_save(get_document(draft), NULL));
    g_autofree char *text = gesso_document_to_text(get_document(draft));
    g_autofree char *in_merge = g_strconcat("<<<<<<< ours\n", text, NULL);
    test_write("copy.level.xml", in_merge);
    sculpt(draft, 1, 1, 302, NULL);
    g_assert_true(gesso_document_save(get_document(draft), NULL));
    g_assert_cmpuint(count_tiles(test_path("a.terrain")), ==, 2);
}

static void test_a_disk_that_refuses_loses_nothing(void)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoLevelDraft) draft = open_draft(test_write("a.level.xml", flat_level));
    g_autofree char *reserve = gesso_tiles_get_reserve();
    sculpt(draft, 1, 1, 400, NULL);
    g_assert_cmpint(g_rename(reserve, test_path("aside")), ==, 0);
    g_assert_true(g_file_set_contents(reserve, "", 0, NULL));
    gesso_document_undo(get_document(draft));
    sculpt(draft, 1, 1, 401, problems);
    test_assert_problem(problems, "would not survive a crash");
    g_assert_cmpuint(read_height(draft, 1, 1), ==, 401);

    test_write("a.terrain", "in the way");
    g_assert_false(gesso_document_save(get_document(draft), problems));
    test_assert_problem(problems, "tiles cannot be written");
    g_autofree char *text = test_read(test_path("a.level.xml"));
    g_assert_cmpstr(text, ==, flat_level);
    g_unlink(test_path("a.terrain"));
    g_assert_true(gesso_document_save(get_document(draft), NULL));
    g_assert_cmpuint(count_tiles(test_path("a.terrain")), ==, 1);
    g_unlink(reserve);
}

static void test_a_lost_tile_stays_and_comes_back(void)
{
    g_autoptr(GessoLevelDraft) first = open_draft(test_write("a.level.xml", flat_level));
    const uint16_t flat = read_height(first, 1, 1);
    sculpt(first, 1, 1, 501, NULL);
    g_assert_true(gesso_document_save(get_document(first), NULL));
    remove_from_reserve(first);
    g_autofree char *path = find_file(first, test_path("a.terrain"));
    g_assert_cmpint(g_rename(path, test_path("aside")), ==, 0);
    g_assert_true(g_file_set_contents(path, "damaged", -1, NULL));

    g_autoptr(GessoLevelDraft) draft = open_draft(test_path("a.level.xml"));
    const GessoSampleArea corner = {0, 0, 9, 9};
    const uint64_t key_before_known = gesso_terrain_get_key(gesso_entity_get_terrain(get_land(draft)), corner);
    g_assert_cmpuint(read_height(draft, 1, 1), ==, flat);
    sculpt(draft, 2, 2, 502, NULL);
    sculpt(draft, 300, 2, 503, NULL);
    g_assert_true(gesso_document_save(get_document(draft), NULL));
    g_assert_cmpuint(gesso_level_edit_discard_lost_tiles(draft), ==, 1);
    gesso_document_undo(get_document(draft));
    g_assert_cmpuint(read_height(draft, 1, 1), ==, flat);

    g_assert_cmpint(g_rename(test_path("aside"), path), ==, 0);
    gesso_level_draft_forget_files(draft, NULL);
    g_assert_cmpuint(read_height(draft, 1, 1), ==, 501);
    g_assert_cmpuint(gesso_terrain_get_key(gesso_entity_get_terrain(get_land(draft)), corner), !=, key_before_known);
}

static void test_tiles_follow_the_clipboard_and_prefabs(void)
{
    g_autoptr(GessoLevelDraft) from = open_draft(test_write("here/a.level.xml", flat_level));
    sculpt(from, 1, 1, 601, NULL);
    g_assert_true(gesso_document_save(get_document(from), NULL));
    remove_from_reserve(from);
    g_autofree char *original = find_file(from, test_path("here/a.terrain"));
    g_autoptr(GessoIds) ids = gesso_ids_new_one(get_land(from)->id);
    g_autofree char *clipboard = gesso_level_edit_copy(from, ids);
    g_unlink(original);

    g_autoptr(GessoLevelDraft) draft = open_draft(test_write("there/b.level.xml", "<level version=\"1\"/>"));
    g_autoptr(GessoIds) pasted = gesso_level_edit_paste(draft, clipboard, NULL);
    g_assert_cmpuint(read_height(draft, 1, 1), ==, 601);
    g_autoptr(GessoIds) prefab =
        gesso_ids_new_one(gesso_level_edit_make_prefab(draft, pasted, test_path("parts/c.level.xml"), NULL));
    g_assert_cmpuint(count_tiles(test_path("parts/c.terrain")), ==, 1);
    remove_from_reserve(draft);
    g_assert_cmpuint(read_height(draft, 1, 1), ==, 601);
    g_assert_false(
        gesso_level_edit_sculpt(draft, get_land(draft)->id, gesso_entity_get_terrain(get_land(draft)), "Raise", NULL));
    g_array_unref(gesso_level_edit_unpack(draft, prefab));
    g_assert_true(gesso_document_save(get_document(draft), NULL));
    g_assert_cmpuint(count_tiles(test_path("there/b.terrain")), ==, 1);
    g_assert_cmpuint(read_height(draft, 1, 1), ==, 601);
}

static void test_tiles_follow_duplicates_and_moves(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft(test_write("a.level.xml", flat_level));
    sculpt(draft, 1, 1, 651, NULL);
    g_assert_true(gesso_document_save(get_document(draft), NULL));
    g_assert_true(gesso_file_duplicate(test_path("a.level.xml"), test_path("b.level.xml"), NULL));
    g_assert_cmpuint(count_tiles(test_path("b.terrain")), ==, 1);
    g_autofree char *folder = g_path_get_dirname(test_path("a.level.xml"));
    const GessoRename rename = {test_path("b.level.xml"), test_path("far/c.level.xml")};
    g_autoptr(GessoMove) move = gesso_move_plan(folder, &rename, 1, NULL);
    g_assert_true(gesso_move_apply(move, NULL));
    g_assert_cmpuint(count_tiles(test_path("far/c.terrain")), ==, 1);
    g_autoptr(GessoMove) back = gesso_move_plan_return(move, NULL);
    g_assert_true(gesso_move_apply(back, NULL));
    g_assert_cmpuint(count_tiles(test_path("b.terrain")), ==, 1);
    g_assert_false(g_file_test(test_path("far"), G_FILE_TEST_EXISTS));
}

static char *make_old_tile(GessoLevelDraft *draft, uint16_t height, int days)
{
    sculpt(draft, 1, 1, height, NULL);
    char *path = find_file(draft, NULL);
    const time_t then = time(NULL) - (time_t)days * 24 * 3600;
    g_assert_cmpint(g_utime(path, &(struct utimbuf){then, then}), ==, 0);
    return path;
}

static void test_pruning_spares_what_is_needed(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft(test_write("a.level.xml", flat_level));
    const int running_editor = gesso_tile_reserve_claim();
    g_autofree char *old = make_old_tile(draft, 701, GESSO_RESERVE_DAYS + 1);
    g_autofree char *recent = make_old_tile(draft, 702, GESSO_RESERVE_DAYS - 1);
    g_autofree char *drafted = make_old_tile(draft, 703, 1000);
    g_autofree char *text = gesso_document_to_text(get_document(draft));
    g_autofree char *path = g_build_filename(g_get_user_state_dir(), "gesso", "recovery", "dead", "1.draft", NULL);
    g_assert_true(gesso_file_write(path, text, strlen(text), NULL));
    close(gesso_tile_reserve_claim());
    g_assert_true(g_file_test(old, G_FILE_TEST_EXISTS));
    close(running_editor);
    close(gesso_tile_reserve_claim());
    g_assert_false(g_file_test(old, G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(recent, G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(drafted, G_FILE_TEST_EXISTS));
}

static bool has_nothing(const char *path, void *data)
{
    return false;
}

static void test_a_sealed_loader_reads_no_disk(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft(test_write("a.level.xml", flat_level));
    sculpt(draft, 1, 1, 801, NULL);
    g_autoptr(GessoIds) ids = gesso_ids_new_one(get_land(draft)->id);
    g_assert_true(gesso_level_edit_set(draft, ids, "file", test_write("a.raw", "12345678"), NULL));
    g_assert_nonnull(gesso_entity_get_map_relief(get_land(draft)));
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    gesso_level_loader_forget_files(loader, gesso_overlay_new_sealed((GessoTextSource){.exists = has_nothing}));
    const GessoNode *root = gesso_property_document_get_root(gesso_level_draft_get_document(draft));
    g_autoptr(GessoLevel) level = gesso_level_loader_load(loader, root, test_path("a.level.xml"), NULL);
    g_assert_null(gesso_entity_get_map_relief(gesso_level_get(level, 0)));
    g_assert_null(gesso_tile_load(gesso_terrain_get_tile(gesso_entity_get_terrain(gesso_level_get(level, 0)), 0, 0)));
}

static uint32_t claim_first_paint(GessoLevelDraft *draft)
{
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    return gesso_level_edit_claim_paint(draft, gesso_level_list(level, GESSO_ENTITY_TERRAIN_LAYER)[0]->id);
}

static void test_branches_choose_the_same_paint(void)
{
    g_autoptr(GessoLevelDraft) ours = open_draft(test_write("a.level.xml", "<level><terrain resolution='9'/></level>"));
    g_autoptr(GessoLevelDraft) theirs = open_draft(test_path("a.level.xml"));
    gesso_level_edit_add_stock_layers(ours, get_land(ours)->id);
    gesso_level_edit_add_stock_layers(theirs, get_land(theirs)->id);
    const uint32_t paint = claim_first_paint(ours);
    g_assert_cmpuint(claim_first_paint(theirs), ==, paint);
    g_autofree char *our_text = gesso_document_to_text(get_document(ours));
    g_autofree char *their_text = gesso_document_to_text(get_document(theirs));
    g_assert_cmpstr(our_text, ==, their_text);

    g_autoptr(GessoTerrain) painted = gesso_terrain_with_paint(
        gesso_entity_get_terrain(get_land(ours)), (GessoSampleArea){1, 1, 1, 1}, &paint, 1, &(uint8_t){99});
    while (gesso_document_undo(get_document(ours)))
        continue;
    g_assert_true(gesso_level_edit_sculpt(ours, get_land(ours)->id, painted, "Paint", NULL));
    gesso_level_edit_add_stock_layers(ours, get_land(ours)->id);
    g_assert_cmpuint(claim_first_paint(ours), !=, paint);
}

static void test_clearing_on_import_is_one_step(void)
{
    g_autoptr(GessoLevelDraft) draft = open_draft(test_write("a.level.xml", flat_level));
    sculpt(draft, 1, 1, 901, NULL);
    g_autoptr(GessoTerrain) cleared = gesso_terrain_without_sculpting(gesso_entity_get_terrain(get_land(draft)), NULL);
    gesso_level_edit_import_map(draft, get_land(draft)->id, test_write("a.raw", "11111111"), cleared, NULL);
    g_assert_cmpuint(read_height(draft, 1, 1), ==, 0x3131);
    gesso_document_undo(get_document(draft));
    g_assert_cmpuint(read_height(draft, 1, 1), ==, 901);
    g_assert_cmpstr(gesso_entity_get_text(get_land(draft), "file"), ==, "");
}

/* A process may end at any moment. */
static bool assert_folder_is_empty(int rows, int all, void *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_null(g_dir_read_name(listing));
    return true;
}

static void test_an_unfinished_export_has_no_name(void)
{
    g_autoptr(GessoRelief) relief = gesso_relief_new_flat(9, 9, 5);
    g_autoptr(GessoTerrain) terrain = gesso_terrain_new(relief, (vec3s){{0}}, 1, 1);
    g_autofree char *folder = g_path_get_dirname(test_path("out/a.png"));
    g_mkdir_with_parents(folder, 0777);
    const int nameless = g_open(folder, O_TMPFILE | O_WRONLY, 0600);
    if (nameless < 0) {
        g_test_skip("this disk has no nameless files");
        return;
    }
    close(nameless);
    const GessoHeightExport export = {test_path("out/a.png"), assert_folder_is_empty, folder};
    g_assert_true(gesso_terrain_export_heights(terrain, &export, NULL));
    g_assert_true(gesso_file_is_height_map(export.path));
    g_assert_false(gesso_file_is_height_map(test_write("b.png", "\x89PNG")));
}

enum { WIDTH = 1601, DEPTH = 1100 }; /* Too large to be kept in memory. */

static uint16_t make_height(int x, int z)
{
    return (uint16_t)(x * 7919 + z * 104729);
}

static void assert_every_level(const GessoRelief *relief)
{
    enum { SIDE = 90 };
    uint16_t samples[SIDE * SIDE];
    gesso_page_cache_empty();
    for (int level = 0; level < GESSO_TERRAIN_LEVELS; level++) {
        const GessoSampleArea area = {(WIDTH >> level) - 80, (DEPTH >> level) - 80, SIDE, SIDE};
        gesso_relief_read(relief, level, area, samples);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = (area.x + i % SIDE) * (1 << level);
            const int z = (area.z + i / SIDE) * (1 << level);
            g_assert_cmpuint(samples[i], ==, make_height(CLAMP(x, 0, WIDTH - 1), CLAMP(z, 0, DEPTH - 1)));
        }
    }
}

static void test_a_large_map_is_converted_once(void)
{
    g_autofree uint16_t *heights = g_new(uint16_t, (size_t)WIDTH * DEPTH);
    for (int i = 0; i < WIDTH * DEPTH; i++)
        heights[i] = GUINT16_TO_LE(make_height(i % WIDTH, i / WIDTH));
    const GessoHeightMap map = {test_write_bytes("a.r16", heights, sizeof *heights * WIDTH * DEPTH),
                                .raw_width = WIDTH};
    GessoRelief *relief = gesso_height_map_open(&map, NULL);
    g_assert_false(gesso_relief_is_ready(relief));
    assert_every_level(relief);
    gesso_relief_unref(relief);
    relief = gesso_height_map_open(&map, NULL);
    g_assert_true(gesso_relief_is_ready(relief));
    gesso_pyramid_cache_trim(0);
    assert_every_level(relief);
    gesso_relief_unref(relief);
    relief = gesso_height_map_open(&map, NULL);
    g_assert_cmpfloat(gesso_height_map_get_progress(relief), ==, 0);
    gesso_relief_unref(relief);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/terrain-files/a-record-keeps-every-value", test_a_record_keeps_every_value);
    g_test_add_func("/terrain-files/a-stroke-changes-only-its-nodes", test_a_stroke_changes_only_its_nodes);
    g_test_add_func("/terrain-files/undo-works-after-saving", test_undo_works_after_saving);
    g_test_add_func("/terrain-files/a-neighbour-keeps-its-tiles", test_a_neighbour_keeps_its_tiles);
    g_test_add_func("/terrain-files/a-disk-that-refuses", test_a_disk_that_refuses_loses_nothing);
    g_test_add_func("/terrain-files/a-lost-tile-comes-back", test_a_lost_tile_stays_and_comes_back);
    g_test_add_func("/terrain-files/clipboard-and-prefabs", test_tiles_follow_the_clipboard_and_prefabs);
    g_test_add_func("/terrain-files/duplicates-and-moves", test_tiles_follow_duplicates_and_moves);
    g_test_add_func("/terrain-files/pruning", test_pruning_spares_what_is_needed);
    g_test_add_func("/terrain-files/a-sealed-loader", test_a_sealed_loader_reads_no_disk);
    g_test_add_func("/terrain-files/branches-choose-the-same-paint", test_branches_choose_the_same_paint);
    g_test_add_func("/terrain-files/clearing-on-import-is-one-step", test_clearing_on_import_is_one_step);
    g_test_add_func("/terrain-files/an-unfinished-export", test_an_unfinished_export_has_no_name);
    g_test_add_func("/terrain-files/a-large-map", test_a_large_map_is_converted_once);
    return test_run();
}
