/* The pointer, the selection and the view, on a graph where a time of 1 is 1000 pixels and a value of 1 is 100. */
#include "panels/widgets/curves/pointer.h"
#include "tests/panels/curves/properties.h"
#include "tests/support/support.h"

typedef struct {
    TestSheet *sheet;
    GessoTracks *tracks;
    GessoTrack *size;
    GessoCurveView view;
    GessoPointer pointer;
} Graph;

static void set_up(Graph *graph, gconstpointer data)
{
    graph->sheet = test_curve_sheet_new();
    graph->tracks = gesso_tracks_new();
    graph->size = gesso_tracks_add(graph->tracks, GESSO_SHEET(graph->sheet), "size", "Size");
    graph->view = (GessoCurveView){.width = 1000, .height = 200, .times = {0, 1}, .values = {0, 2}};
    graph->pointer = (GessoPointer){.tracks = graph->tracks, .view = &graph->view};
}

static void tear_down(Graph *graph, gconstpointer data)
{
    g_object_unref(graph->tracks);
    g_object_unref(graph->sheet);
}

static GessoSpot at(double time, double value)
{
    return (GessoSpot){time * 1000, 200 - value * 100};
}

static void set(Graph *graph, const char *property, const char *text)
{
    gesso_sheet_set_value(GESSO_SHEET(graph->sheet), property, text);
    g_string_truncate(graph->sheet->log, 0);
}

static GessoTrack *add(Graph *graph, const char *property)
{
    return gesso_tracks_add(graph->tracks, GESSO_SHEET(graph->sheet), property, property);
}

static void drag(Graph *graph, GessoSpot from, GessoSpot to, GdkModifierType modifiers)
{
    gesso_pointer_press(&graph->pointer, from, modifiers, false);
    gesso_pointer_move(&graph->pointer, to, modifiers);
    gesso_pointer_release(&graph->pointer, true);
}

static void click(Graph *graph, GessoSpot spot, GdkModifierType modifiers)
{
    drag(graph, spot, spot, modifiers);
}

static int count_selected(Graph *graph)
{
    int count = 0;
    for (GessoPoint point = {0}; gesso_tracks_next_selected(graph->tracks, &point);)
        count++;
    return count;
}

static void assert_lead(Graph *graph, const char *expected)
{
    g_autofree char *description = gesso_point_describe(gesso_tracks_get_lead(graph->tracks));
    g_assert_cmpstr(description, ==, expected);
}

static void test_a_drag_is_one_rounded_step(Graph *graph, gconstpointer data)
{
    drag(graph, at(0.5, 1), at(0.612345, 1.23456), 0);
    g_assert_cmpstr(graph->sheet->log->str, ==, "begin size=0: 0; 0.612: 1.23; 1: 0.5 end ");
}

static void test_selecting_writes_nothing(Graph *graph, gconstpointer data)
{
    set(graph, "size", "0.0 : 0;  0.50: 1 linear; 1: .5");
    click(graph, at(0.5, 1), 0);
    click(graph, at(1, 0.5), GDK_SHIFT_MASK);
    click(graph, at(0, 0), GDK_CONTROL_MASK);
    g_assert_cmpint(count_selected(graph), ==, 3);
    click(graph, at(0.5, 1), GDK_CONTROL_MASK);
    g_assert_cmpint(count_selected(graph), ==, 2);
    click(graph, at(0, 0), 0);
    g_assert_cmpint(count_selected(graph), ==, 1);
    click(graph, at(0.2, 1.8), 0);
    g_assert_cmpint(count_selected(graph), ==, 0);
    g_assert_cmpstr(graph->sheet->log->str, ==, "");
}

static void test_locks_snaps_and_limits(Graph *graph, gconstpointer data)
{
    drag(graph, at(0.5, 1), at(0.7, 1.2), GDK_SHIFT_MASK);
    test_assert_value(graph->sheet, "size", "0: 0; 0.7: 1; 1: 0.5");
    drag(graph, at(0.7, 1), at(0.71, 1.5), GDK_SHIFT_MASK);
    test_assert_value(graph->sheet, "size", "0: 0; 0.7: 1.5; 1: 0.5");
    graph->view.snapping = true;
    drag(graph, at(0.7, 1.5), at(0.338, 0.77), 0);
    test_assert_value(graph->sheet, "size", "0: 0; 0.35: 0.8; 1: 0.5");
    drag(graph, at(0.35, 0.8), at(-3, 50), 0);
    test_assert_value(graph->sheet, "size", "0: 0; 0: 10; 1: 0.5");
}

static void test_a_key_passes_its_neighbours(Graph *graph, gconstpointer data)
{
    drag(graph, at(0, 0), at(0.75, 0), 0);
    test_assert_value(graph->sheet, "size", "0.5: 1; 0.75: 0; 1: 0.5");
    assert_lead(graph, "Size, key 2 of 3, time 0.75, value 0, linear");
    set(graph, "size", NULL);
    assert_lead(graph, "Size, key 1 of 3, time 0, value 0, linear");
    set(graph, "size", "0: 3; 0: 0; 1: 0.5; 1: 2");
    assert_lead(graph, "Size, key 2 of 4, time 0, value 0, linear");
}

static void test_cancelling_puts_all_back(Graph *graph, gconstpointer data)
{
    gesso_pointer_press(&graph->pointer, at(0.2, 1.5), GDK_CONTROL_MASK, false);
    gesso_pointer_move(&graph->pointer, at(0.812, 1.6), GDK_CONTROL_MASK);
    test_assert_value(graph->sheet, "size", "0: 0; 0.5: 1; 0.812: 1.6; 1: 0.5");
    gesso_pointer_release(&graph->pointer, false);
    gesso_pointer_move(&graph->pointer, at(0.9, 1), 0);
    test_assert_value(graph->sheet, "size", "0: 0; 0.5: 1; 1: 0.5");
    g_assert_true(g_str_has_suffix(graph->sheet->log->str, "cancel "));
    g_assert_cmpint(gesso_track_count_keys(graph->size), ==, 3);
}

static void note_sheet(GString *order, TestSheet *sheet)
{
    if (!sheet->before)
        g_string_append(order, g_object_get_data(G_OBJECT(sheet), "name"));
}

static void test_steps_nest_across_sheets(Graph *graph, gconstpointer data)
{
    g_autoptr(TestSheet) other = test_curve_sheet_new();
    g_autoptr(GString) ended = g_string_new(NULL);
    g_object_set_data(G_OBJECT(graph->sheet), "name", (gpointer) "first ");
    g_object_set_data(G_OBJECT(other), "name", (gpointer) "second ");
    gesso_sheet_set_value(GESSO_SHEET(other), "size", "0.4: 0.8; 0.9: 2");
    gesso_tracks_add(graph->tracks, GESSO_SHEET(other), "size", "Other");
    g_signal_connect_swapped(graph->sheet, "values-changed", G_CALLBACK(note_sheet), ended);
    g_signal_connect_swapped(other, "values-changed", G_CALLBACK(note_sheet), ended);
    drag(graph, at(0.3, 1.6), at(0.6, 0.7), 0);
    drag(graph, at(0.5, 1), at(0.6, 1.1), 0);
    test_assert_value(graph->sheet, "size", "0: 0; 0.6: 1.1; 1: 0.5");
    test_assert_value(other, "size", "0.5: 0.9; 0.9: 2");
    g_assert_cmpstr(ended->str, ==, "second first ");
}

static void test_clicks_reach_points_beneath(Graph *graph, gconstpointer data)
{
    gesso_tracks_remove(graph->tracks, graph->size);
    add(graph, "push");
    click(graph, at(0, 0), 0);
    click(graph, at(0, 0), 0);
    drag(graph, at(0, 0), at(0, 1), 0);
    test_assert_value(graph->sheet, "push", "0: 0 1 0; 1: 1 2 -4");
}

static void test_normalised_tracks_move_alike(Graph *graph, gconstpointer data)
{
    add(graph, "rate");
    graph->view.normalised = true;
    gesso_curve_view_fit(&graph->view, graph->tracks, GESSO_FIT_ALL);
    click(graph, (GessoSpot){1000, 0}, 0);
    click(graph, (GessoSpot){500, 0}, GDK_SHIFT_MASK);
    drag(graph, (GessoSpot){500, 0}, (GessoSpot){500, 50}, 0);
    test_assert_value(graph->sheet, "size", "0: 0; 0.5: 0.75; 1: 0.5");
    test_assert_value(graph->sheet, "rate", "0: 0 .. 100; 1: 100 .. 150");
}

static void test_handles(Graph *graph, gconstpointer data)
{
    const GessoPoint point = {graph->size, 1, 0};
    set(graph, "size", "0: 0; 0.5: 1 cubic; 1: 0.5");
    click(graph, at(0.5, 1), 0);
    drag(graph, gesso_point_locate_handle(&graph->view, point, GESSO_HANDLE_OUT), at(0.6, 1.3), 0);
    test_assert_value(graph->sheet, "size", "0: 0; 0.5: 1 cubic in 3 out 3; 1: 0.5");
    drag(graph, gesso_point_locate_handle(&graph->view, point, GESSO_HANDLE_IN), at(0.4, 1.5), GDK_ALT_MASK);
    drag(graph, gesso_point_locate_handle(&graph->view, point, GESSO_HANDLE_OUT), at(0.6, 1.1), 0);
    test_assert_value(graph->sheet, "size", "0: 0; 0.5: 1 cubic in -5 out 1; 1: 0.5");
    const char *const results[] = {"0: 0; 0.5: 1 cubic; 1: 0.5", "0: 0; 0.5: 1 cubic in 0 out 0; 1: 0.5",
                                   "0: 0; 0.5: 1 cubic in -2 out -2; 1: 0.5"};
    for (int tangents = GESSO_TANGENTS_JOINED; tangents >= 0; tangents--) {
        gesso_tracks_begin(graph->tracks, "Set Tangents");
        gesso_keys_set_tangents(graph->tracks, (GessoTangents)tangents);
        gesso_tracks_end(graph->tracks, true);
        test_assert_value(graph->sheet, "size", results[tangents]);
    }
}

static void test_a_curve_keeps_between_one_key_and_the_most(Graph *graph, gconstpointer data)
{
    gesso_tracks_begin(graph->tracks, "Add Keys");
    while (gesso_keys_add(graph->tracks, graph->size, 0, gesso_keys_find_gap(graph->size)).track)
        g_assert_cmpint(count_selected(graph), ==, 1);
    gesso_tracks_end(graph->tracks, true);
    g_assert_cmpint(gesso_track_count_keys(graph->size), ==, GESSO_MAX_KEYS);
    gesso_tracks_select_all(graph->tracks, true);
    gesso_tracks_begin(graph->tracks, "Delete Keys");
    g_assert_true(gesso_keys_delete(graph->tracks));
    g_assert_false(gesso_keys_delete(graph->tracks));
    gesso_tracks_end(graph->tracks, true);
    test_assert_value(graph->sheet, "size", "0: 0");
}

static void test_outside_edits_win_over_a_drag(Graph *graph, gconstpointer data)
{
    gesso_pointer_press(&graph->pointer, at(1, 0.5), 0, false);
    gesso_pointer_move(&graph->pointer, at(0.9, 1), 0);
    set(graph, "size", "3");
    gesso_pointer_move(&graph->pointer, at(0.8, 1), 0);
    gesso_pointer_release(&graph->pointer, true);
    test_assert_value(graph->sheet, "size", "3");
    g_assert_null(graph->size->curve);

    set(graph, "size", NULL);
    gesso_pointer_press(&graph->pointer, at(1, 0.5), 0, false);
    gesso_pointer_move(&graph->pointer, at(0.9, 1), 0);
    test_sheet_set_schema(graph->sheet, NULL, 0);
    gesso_pointer_move(&graph->pointer, at(0.8, 1), 0);
    gesso_pointer_release(&graph->pointer, true);
    g_assert_cmpuint(gesso_tracks_count(graph->tracks), ==, 0);
    g_assert_null(graph->sheet->before);
}

static void test_a_refused_change_does_not_show(Graph *graph, gconstpointer data)
{
    graph->sheet->refusing = true;
    drag(graph, at(0.5, 1), at(0.7, 2), 0);
    assert_lead(graph, "Size, key 2 of 3, time 0.5, value 1, linear");
}

static void test_zoom_holds_its_centre(Graph *graph, gconstpointer data)
{
    gesso_curve_view_zoom(&graph->view, 250, 50, 4, 2);
    g_assert_cmpfloat_with_epsilon(gesso_curve_view_get_time(&graph->view, 250), 0.25, 1e-12);
    g_assert_cmpfloat_with_epsilon(gesso_curve_view_get_time(&graph->view, 650), 0.35, 1e-12);
    g_assert_cmpfloat_with_epsilon(gesso_curve_view_get_value(&graph->view, graph->size, 50), 1.5, 1e-12);
    g_assert_cmpfloat_with_epsilon(gesso_curve_view_get_value(&graph->view, graph->size, 150), 1, 1e-12);
    drag(graph, (GessoSpot){250, 50}, (GessoSpot){300, 70}, GDK_ALT_MASK);
    g_assert_cmpfloat_with_epsilon(gesso_curve_view_get_x(&graph->view, 0.25), 300, 1e-9);
    g_assert_cmpfloat_with_epsilon(gesso_curve_view_get_y(&graph->view, graph->size, 1.5), 70, 1e-9);
}

static void test_fitting(Graph *graph, gconstpointer data)
{
    set(graph, "size", "0: 4; 1: 4");
    gesso_curve_view_fit(&graph->view, graph->tracks, GESSO_FIT_ALL);
    g_assert_true(graph->view.values.min == 0 && graph->view.values.max == 4);
    /* This Hermite stretch is 8t(1 - t), whose top is 2. */
    set(graph, "size", "0: 0 cubic in 8 out 8; 1: 0 cubic in -8 out -8");
    gesso_curve_view_fit(&graph->view, graph->tracks, GESSO_FIT_ALL);
    g_assert_cmpfloat_with_epsilon(graph->view.values.max, 2, 1e-9);
    set(graph, "size", "0: 7");
    gesso_curve_view_follow(&graph->view, graph->tracks);
    g_assert_cmpfloat(graph->view.values.max, ==, 7);
}

static void test_any_gestures_leave_readable_curves(Graph *graph, gconstpointer data)
{
    static const GdkModifierType modifiers[] = {0, 0, GDK_SHIFT_MASK, GDK_CONTROL_MASK, GDK_ALT_MASK};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    add(graph, "rate");
    add(graph, "push");
    for (int i = 0; i < 600; i++) {
        const GessoPoint lead = gesso_tracks_get_lead(graph->tracks);
        GessoSpot from = {g_rand_double_range(random, -50, 1050), g_rand_double_range(random, -50, 250)};
        const GessoSpot to = {g_rand_double_range(random, -50, 1050), g_rand_double_range(random, -50, 250)};
        if (lead.track && i % 3 > 0)
            from = i % 3 == 1 ? gesso_point_locate(&graph->view, lead)
                              : gesso_point_locate_handle(&graph->view, lead, GESSO_HANDLE_OUT);
        drag(graph, from, to, modifiers[g_rand_int_range(random, 0, G_N_ELEMENTS(modifiers))]);
        gesso_tracks_begin(graph->tracks, "Change Keys");
        gesso_keys_set_kind(graph->tracks, (GessoKeyKind)g_rand_int_range(random, 0, 3));
        if (i % 20 == 0)
            gesso_keys_delete(graph->tracks);
        gesso_tracks_end(graph->tracks, true);
        graph->view.normalised = g_rand_boolean(random);
        gesso_curve_view_fit(&graph->view, graph->tracks, (GessoFit)g_rand_int_range(random, 0, 3));
        for (int j = 0; j < 3; j++) {
            g_autofree char *text = gesso_sheet_format_value(GESSO_SHEET(graph->sheet), curve_properties[j].name);
            g_autoptr(GessoDistribution) curve =
                gesso_distribution_parse(&curve_properties[j], text, (GessoPlace){0}, NULL);
            g_assert_nonnull(curve);
        }
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        void (*run)(Graph *graph, gconstpointer data);
    } cases[] = {
        {"/curves/a-drag-is-one-rounded-step", test_a_drag_is_one_rounded_step},
        {"/curves/selecting-writes-nothing", test_selecting_writes_nothing},
        {"/curves/locks-snaps-and-limits", test_locks_snaps_and_limits},
        {"/curves/a-key-passes-its-neighbours", test_a_key_passes_its_neighbours},
        {"/curves/cancelling-puts-all-back", test_cancelling_puts_all_back},
        {"/curves/steps-nest-across-sheets", test_steps_nest_across_sheets},
        {"/curves/clicks-reach-points-beneath", test_clicks_reach_points_beneath},
        {"/curves/normalised-tracks-move-alike", test_normalised_tracks_move_alike},
        {"/curves/handles", test_handles},
        {"/curves/between-one-key-and-the-most", test_a_curve_keeps_between_one_key_and_the_most},
        {"/curves/outside-edits-win-over-a-drag", test_outside_edits_win_over_a_drag},
        {"/curves/a-refused-change-does-not-show", test_a_refused_change_does_not_show},
        {"/curves/zoom-holds-its-centre", test_zoom_holds_its_centre},
        {"/curves/fitting", test_fitting},
        {"/curves/any-gestures-leave-readable-curves", test_any_gestures_leave_readable_curves},
    };
    test_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add(cases[i].path, Graph, NULL, set_up, cases[i].run, tear_down);
    return test_run();
}
