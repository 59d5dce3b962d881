/* The parts of the model viewer that need no window. */
#include "panels/model/loading/lookahead.h"
#include "panels/model/session/choice.h"
#include "panels/model/session/playback.h"
#include "panels/model/stage/joints.h"
#include "panels/model/stage/picking.h"
#include "panels/model/stage/sharpness.h"
#include "resources/formats/shapes.h"
#include "tests/support/support.h"

#define CLOSE 1e-5

static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
static const bool all_seen[3] = {false};

/* A square from -1 to 1 that faces +Z, with a node, a material and an image of its own. */
static void add_square(GessoModel *model, const char *name, int parent, float x, float z)
{
    const int index = (int)model->chunks->len;
    GessoModelNode node = {.name = g_strdup(name), .parent = parent, .rest = gesso_no_local_transform};
    node.rest.translation[0] = x;
    node.rest.translation[2] = z;
    GessoModelMaterial material = gesso_model_material_get_plain();
    material.maps[GESSO_MAP_COLOUR].image = index;
    const GessoChunk chunk = {.name = g_strdup(name), .mesh = gesso_shape_new("quad"), .material = index};
    const GessoModelPart part = {.chunk = index, .node = index, .skin = -1};
    const GessoModelImage image = {.name = g_strdup(name)};
    g_array_append_val(model->nodes, node);
    g_array_append_val(model->materials, material);
    g_array_append_val(model->chunks, chunk);
    g_array_append_val(model->parts, part);
    g_array_append_val(model->images, image);
}

/* "Near" is the child of "Far", and covers its right half. "Aside" is 50 m to the left. */
static GessoModel *make_squares(void)
{
    GessoModel *model = gesso_model_new();
    add_square(model, "Far", -1, 0, 0);
    add_square(model, "Near", 0, 1, 1);
    add_square(model, "Aside", -1, -50, 0);
    return model;
}

/* With a right angle of view, a metre that is `distance` away spans 200 / distance pixels. */
static GessoLens look_from(float distance)
{
    return gesso_lens_for(&(GessoCamera){.eye = {0, 0, distance}, .field_of_view = 90}, GRAPHENE_SIZE_INIT(400, 400));
}

static void test_a_node_picks_what_is_below_it(void)
{
    g_autoptr(GessoModel) model = make_squares();
    GessoModelChoice choice = {0};
    gesso_model_choice_set_model(&choice, model, false);
    choice.isolates = true;
    g_assert_cmpuint(gesso_model_choice_count_unseen(&choice), ==, 0);
    gesso_model_choice_pick_node(&choice, 0);
    g_autofree bool *unseen = gesso_model_choice_list_unseen(&choice);
    g_assert_cmpmem(unseen, 3, ((bool[]){false, false, true}), 3);
    gesso_model_choice_hide_picked(&choice);
    g_assert_cmpuint(gesso_model_choice_count_unseen(&choice), ==, 2);
    gesso_model_choice_show_all(&choice);
    g_assert_cmpuint(gesso_model_choice_count_unseen(&choice), ==, 0);
    gesso_model_choice_clear(&choice);
}

static void test_a_reload_keeps_the_choice_by_name(void)
{
    g_autoptr(GessoModel) model = make_squares();
    g_autoptr(GessoModel) reordered = gesso_model_new();
    add_square(reordered, "Aside", -1, 0, 0);
    add_square(reordered, "New", -1, 0, 0);
    add_square(reordered, "Near", -1, 0, 0);
    GessoModelChoice choice = {0};
    gesso_model_choice_set_model(&choice, model, false);
    gesso_model_choice_pick_chunk(&choice, 2);
    gesso_model_choice_hide_picked(&choice);
    gesso_model_choice_pick_node(&choice, 1);
    gesso_model_choice_set_model(&choice, reordered, true);
    g_assert_cmpmem(choice.picked, 3, ((bool[]){false, false, true}), 3);
    g_assert_cmpmem(choice.hidden, 3, ((bool[]){true, false, false}), 3);
    g_assert_cmpint(choice.node, ==, 2);
    gesso_model_choice_set_model(&choice, model, false);
    g_assert_false(gesso_model_choice_has_picked(&choice));
    gesso_model_choice_clear(&choice);
}

static void test_the_pointer_finds_the_nearest_part_and_joint(void)
{
    g_autoptr(GessoModel) model = make_squares();
    g_autoptr(GessoPosture) posture = gesso_posture_new(model);
    const GessoLens lens = look_from(5);
    g_assert_cmpint(gesso_pick_part(posture, identity, all_seen, &lens, GRAPHENE_POINT_INIT(162, 190)), ==, 0);
    g_assert_cmpint(gesso_pick_part(posture, identity, all_seen, &lens, GRAPHENE_POINT_INIT(158, 190)), ==, -1);
    g_assert_cmpint(gesso_pick_part(posture, identity, all_seen, &lens, GRAPHENE_POINT_INIT(220, 190)), ==, 1);
    g_assert_cmpint(
        gesso_pick_part(posture, identity, (bool[]){false, true, false}, &lens, GRAPHENE_POINT_INIT(220, 190)), ==, 0);
    const GessoLens behind = gesso_lens_for(&(GessoCamera){{0, 0, 5}, {0, 0, 6}, 90, false}, lens.size);
    g_assert_cmpint(gesso_pick_part(posture, identity, all_seen, &behind, GRAPHENE_POINT_INIT(190, 190)), ==, -1);
    g_assert_cmpint(gesso_pick_joint(posture, identity, &lens, GRAPHENE_POINT_INIT(253, 202)), ==, 1);
    g_assert_cmpint(gesso_pick_joint(posture, identity, &lens, GRAPHENE_POINT_INIT(225, 200)), ==, -1);
}

static void test_images_are_wanted_as_large_as_they_are_seen(void)
{
    g_autoptr(GessoModel) model = make_squares();
    g_autoptr(GessoPosture) posture = gesso_posture_new(model);
    g_autofree float *spans = gesso_model_measure_uv_spans(model);
    g_assert_cmpfloat_with_epsilon(spans[0], 2, CLOSE);
    for (int distance = 4; distance <= 32; distance *= 2) {
        const GessoModelSight sight = {posture, identity, (bool[]){false, true, false}, spans,
                                       look_from((float)distance)};
        g_autofree int *sides = gesso_model_sight_rate_images(&sight);
        const int pixels = 400 / distance;
        g_assert_cmpint(sides[0], >=, pixels);
        g_assert_cmpint(sides[0], <=, 8 * pixels);
        g_assert_cmpint(sides[1], ==, 0);
        g_assert_cmpint(sides[2], ==, 0);
    }
}

/* For two seconds it holds the first node at that height. */
static void add_clip(GArray *clips, const char *name, float height, double speed, bool loops)
{
    const GessoClipTrack track = {
        .key_count = 1, .width = 3, .times = g_new0(float, 1), .values = g_memdup2((float[]){0, height, 0}, 12)};
    const GessoActorClip clip = {{(char *)name, 2, gesso_clip_tracks_new()}, .speed = speed, .loops = loops};
    g_array_append_val(clip.clip.tracks, track);
    g_array_append_val(clips, clip);
}

static void clear_clip(gpointer clip)
{
    g_array_unref(((GessoActorClip *)clip)->clip.tracks);
}

static GArray *make_clips(const char *first, const char *second)
{
    GArray *clips = g_array_new(FALSE, FALSE, sizeof(GessoActorClip));
    g_array_set_clear_func(clips, clear_clip);
    add_clip(clips, first, 0, 1, true);
    add_clip(clips, second, 8, 2, false);
    return clips;
}

static void test_clips_loop_stop_and_cross_fade(void)
{
    g_autoptr(GessoModel) model = make_squares();
    g_autoptr(GessoPosture) posture = gesso_posture_new(model);
    g_autoptr(GArray) clips = make_clips("Idle", "Jump");
    GessoClipPlayback playback;
    gesso_clip_playback_init(&playback);
    gesso_clip_playback_set_clips(&playback, clips, false);
    gesso_clip_playback_set_playing(&playback, true);
    playback.speed = 0.5;
    gesso_clip_playback_advance(&playback, 5);
    g_assert_cmpfloat_with_epsilon(playback.now.time, 0.5, CLOSE);

    playback.speed = 1;
    playback.fade_seconds = 0.4;
    gesso_clip_playback_choose(&playback, 1);
    for (int tenths = 1; tenths <= 6; tenths++) {
        gesso_clip_playback_advance(&playback, 0.1);
        gesso_clip_playback_pose(&playback, posture);
        g_assert_cmpfloat_with_epsilon(posture->matrices[0][13], MIN(2 * tenths, 8), 1e-3);
        g_assert_cmpfloat_with_epsilon(playback.now.time, 0.2 * tenths, CLOSE);
    }
    gesso_clip_playback_advance(&playback, 1);
    g_assert_false(playback.playing);
    g_assert_cmpfloat(playback.now.time, ==, 2);
    gesso_clip_playback_step(&playback, -1);
    g_assert_cmpfloat_with_epsilon(playback.now.time, 59.0 / 30, CLOSE);
    gesso_clip_playback_clear(&playback);
}

static void test_a_reload_keeps_the_clip_and_its_time(void)
{
    g_autoptr(GArray) clips = make_clips("Idle", "Jump");
    g_autoptr(GArray) swapped = make_clips("Jump", "Idle");
    GessoClipPlayback playback;
    gesso_clip_playback_init(&playback);
    gesso_clip_playback_set_clips(&playback, clips, false);
    gesso_clip_playback_seek(&playback, 1.5);
    gesso_clip_playback_set_clips(&playback, swapped, true);
    g_assert_cmpint(playback.now.clip, ==, 1);
    g_assert_cmpfloat(playback.now.time, ==, 1.5);
    gesso_clip_playback_set_clips(&playback, NULL, true);
    g_assert_null(gesso_clip_playback_get_clip(&playback));
    gesso_clip_playback_clear(&playback);
}

static void test_neighbours_load_ahead_within_a_budget_and_none_leaks(void)
{
    const char *triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const char *const paths[] = {test_write("a.obj", triangle), test_write("b.obj", triangle), NULL};
    const int models_before = gesso_model_count_alive();
    g_autoptr(GessoStore) store = gesso_store_new(test_path("state"));
    g_autoptr(GessoAssets) assets = gesso_assets_new(store);
    GessoLookahead *lookahead = gesso_lookahead_new(assets, 1 << 20);
    gesso_lookahead_set_paths(lookahead, paths);
    g_assert_false(gesso_lookahead_is_busy(lookahead));
    gesso_lookahead_set_paused(lookahead, false);
    test_wait_until(!gesso_lookahead_is_busy(lookahead));
    GessoAsset *second = gesso_assets_open(assets, GESSO_ASSET_MODEL, paths[1]);
    g_assert_nonnull(second->model);
    gesso_asset_unref(second);
    const size_t both = gesso_lookahead_measure(lookahead);
    g_object_unref(lookahead);
    g_assert_cmpint(gesso_model_count_alive(), ==, models_before);

    lookahead = gesso_lookahead_new(assets, both - 1);
    gesso_lookahead_set_paths(lookahead, paths);
    gesso_lookahead_set_paused(lookahead, false);
    test_wait_until(!gesso_lookahead_is_busy(lookahead));
    g_assert_cmpuint(gesso_lookahead_measure(lookahead), ==, both / 2);
    g_assert_cmpint(gesso_model_count_alive(), ==, models_before + 1);
    g_object_unref(lookahead);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/choice/node", test_a_node_picks_what_is_below_it);
    g_test_add_func("/choice/reload", test_a_reload_keeps_the_choice_by_name);
    g_test_add_func("/picking", test_the_pointer_finds_the_nearest_part_and_joint);
    g_test_add_func("/sharpness", test_images_are_wanted_as_large_as_they_are_seen);
    g_test_add_func("/playback/loop-stop-fade", test_clips_loop_stop_and_cross_fade);
    g_test_add_func("/playback/reload", test_a_reload_keeps_the_clip_and_its_time);
    g_test_add_func("/lookahead", test_neighbours_load_ahead_within_a_budget_and_none_leaks);
    return test_run();
}
