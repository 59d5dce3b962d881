/* Keys, postures and clips from other files, against closed forms. */
#include "runtime/animation/bone-match.h"
#include "runtime/animation/keys.h"
#include "runtime/animation/posture.h"
#include "runtime/animation/retarget.h"
#include "tests/runtime/models/rigs.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

#define HALF_ROOT 0.70710678f

static float sample(const GessoClipTrack *track, double time)
{
    float value = 0;
    gesso_clip_track_sample(track, time, &value);
    return value;
}

static void test_step_and_linear_keys(void)
{
    GessoClipTrack track = {0, GESSO_PATH_WEIGHTS,          GESSO_KEYS_STEP,    3,
                            1, (float[]){0.1f, 0.7f, 2.7f}, (float[]){4, 10, 2}};
    static const double rows[][3] = {{-5, 4, 4}, {0.4, 4, 7}, {0.7, 10, 10}, {2.2, 10, 4}, {2.7, 2, 2}, {99, 2, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        track.kind = GESSO_KEYS_STEP;
        g_assert_cmpfloat(sample(&track, rows[i][0]), ==, rows[i][1]);
        track.kind = GESSO_KEYS_LINEAR;
        g_assert_cmpfloat_with_epsilon(sample(&track, rows[i][0]), rows[i][2], 1e-5);
    }
}

/* Keys with the values and slopes of t^3 - 2t are that polynomial. The outermost slopes are never read. */
static void test_cubic_keys(void)
{
    const GessoClipTrack track = {
        0, GESSO_PATH_WEIGHTS, GESSO_KEYS_CUBIC, 3, 1, (float[]){0, 1, 4}, (float[]){77, 0, -2, 1, -1, 1, 46, 56, 77}};
    for (int i = 0; i <= 40; i++) {
        const double t = i / 10.0;
        g_assert_cmpfloat_with_epsilon(sample(&track, t), t * t * t - 2 * t, 1e-4);
    }
}

static void test_rotations_turn_evenly_the_short_way(void)
{
    /* The second key is a quarter turn about Z, written with the far sign. */
    const GessoClipTrack track = {0,
                                  GESSO_PATH_ROTATION,
                                  GESSO_KEYS_LINEAR,
                                  2,
                                  4,
                                  (float[]){0, 1},
                                  (float[]){0, 0, 0, 1, 0, 0, -HALF_ROOT, -HALF_ROOT}};
    for (int i = 0; i < 10; i++) {
        float turn[4];
        gesso_clip_track_sample(&track, i / 10.0, turn);
        g_assert_cmpfloat_with_epsilon(2 * atan2f(turn[2], turn[3]), G_PI_2 * i / 10, 1e-5);
    }
}

static void add_quarter_turn(GArray *tracks, int node, float sign)
{
    add_track(tracks, (GessoClipTrack){node, GESSO_PATH_ROTATION, GESSO_KEYS_LINEAR, 2, 4, (float[]){0, 1},
                                       (float[]){0, 0, 0, 1, 0, 0, sign * HALF_ROOT, HALF_ROOT}});
}

static void assert_place(const GessoPosture *posture, int node, double x, double y, double z)
{
    g_assert_cmpfloat_with_epsilon(posture->matrices[node][12], x, 1e-4);
    g_assert_cmpfloat_with_epsilon(posture->matrices[node][13], y, 1e-4);
    g_assert_cmpfloat_with_epsilon(posture->matrices[node][14], z, 1e-4);
}

static GessoModel *new_arm(const char *const names[4], float unit)
{
    GessoModel *model = gesso_model_new();
    add_node(model, names[0], -1, 0, 0, 0);
    add_node(model, names[1], 0, 0, unit, 0);
    add_node(model, names[2], 1, 2 * unit, 0, 0);
    add_node(model, names[3], 2, unit, 0, 0);
    return model;
}

static const char *const arm_names[] = {"Rig", "Shoulder", "Elbow", "Hand"};

static void test_bones_follow_their_parents_and_fade_in_local_space(void)
{
    g_autoptr(GessoModel) model = new_arm(arm_names, 1);
    add_quarter_turn(add_clip(model, 1), 1, 1);
    add_quarter_turn(add_clip(model, 1), 2, -1);
    const GessoClipMoment lifted = {gesso_model_get_clip(model, 0), 1};
    const GessoClipMoment bent = {gesso_model_get_clip(model, 1), 1};
    g_autoptr(GessoPosture) posture = gesso_posture_new(model);
    assert_place(posture, 3, 3, 1, 0);
    gesso_posture_sample(posture, lifted);
    assert_place(posture, 3, 0, 4, 0);
    gesso_posture_sample(posture, bent);
    assert_place(posture, 3, 2, 0, 0);
    for (int i = 0; i <= 4; i++) {
        const double shoulder = G_PI_2 * (1 - i / 4.0);
        const double forearm = shoulder - G_PI_2 * i / 4;
        gesso_posture_cross_fade(posture, lifted, bent, (float)i / 4);
        assert_place(posture, 3, 2 * cos(shoulder) + cos(forearm), 1 + 2 * sin(shoulder) + sin(forearm), 0);
    }
}

static void test_bones_are_matched_despite_exporters(void)
{
    static const char *const spellings[][4] = {
        {"x", "mixamorig:Shoulder", "mixamorig1_elbow", "rig|HAND"},
        {"x", "Bip01 Shoulder", "Bip01 Elbow", "Bip01 Hand"},
    };
    g_autoptr(GessoModel) target = new_arm(arm_names, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autoptr(GessoModel) source = new_arm(spellings[i], 1);
        g_autofree int *matches = gesso_model_match_nodes(source, target);
        const int wanted[] = {-1, 1, 2, 3};
        g_assert_cmpmem(matches, sizeof wanted, wanted, sizeof wanted);
    }
}

/* The source is in centimetres, and its rig is turned a quarter about X, as from a program with Z up. */
static void test_a_clip_from_another_file_moves_the_same_way(void)
{
    g_autoptr(GessoModel) target = new_arm(arm_names, 1);
    add_skin_of_all_nodes(target);
    g_autoptr(GessoModel) source = new_arm((const char *const[]){"Armature", "Shoulder", "Elbow", "Hand"}, 100);
    memcpy(gesso_model_get_node(source, 0)->rest.rotation, (float[]){-HALF_ROOT, 0, 0, HALF_ROOT}, 4 * sizeof(float));
    memcpy(gesso_model_get_node(source, 1)->rest.rotation, (float[]){HALF_ROOT, 0, 0, HALF_ROOT}, 4 * sizeof(float));
    GArray *tracks = add_clip(source, 1);
    add_track(tracks, (GessoClipTrack){1, GESSO_PATH_TRANSLATION, GESSO_KEYS_LINEAR, 2, 3, (float[]){0, 1},
                                       (float[]){0, 0, 100, 0, -500, 100}});
    add_quarter_turn(tracks, 2, 1);
    add_quarter_turn(tracks, add_node(source, "Tail", 1, 0, 0, 0), 1);

    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    g_autoptr(GArray) carried = gesso_clip_retarget(gesso_model_get_clip(source, 0), source, target, unmatched);
    g_assert_cmpuint(unmatched->len, ==, 1);
    g_assert_cmpstr(unmatched->pdata[0], ==, "Tail");
    g_autoptr(GessoPosture) posture = gesso_posture_new(target);
    gesso_posture_sample(posture, (GessoClipMoment){&(GessoClip){.seconds = 1, .tracks = carried}, 1});
    assert_place(posture, 3, 2, 2, 5);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/keys/step-and-linear", test_step_and_linear_keys);
    g_test_add_func("/keys/cubic", test_cubic_keys);
    g_test_add_func("/keys/rotations", test_rotations_turn_evenly_the_short_way);
    g_test_add_func("/posture/parents-and-fades", test_bones_follow_their_parents_and_fade_in_local_space);
    g_test_add_func("/retarget/names", test_bones_are_matched_despite_exporters);
    g_test_add_func("/retarget/units-and-axes", test_a_clip_from_another_file_moves_the_same_way);
    return test_run();
}
