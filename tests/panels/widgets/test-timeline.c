#include "panels/widgets/number-field.h"
#include "panels/widgets/timeline/ticks.h"
#include "panels/widgets/timeline/timeline.h"
#include "tests/panels/widgets/driving.h"

#include <math.h>

typedef struct {
    GSimpleActionGroup *actions;
    GessoTimeline *timeline;
    GtkWindow *window;
    GtkWidget *ruler;
    GessoTimelineState state;
    double time;
    int steps;
} Fixture;

/* A player whose own length is 4 s. */
static void on_changed(Fixture *f, const GessoTimelineState *wanted)
{
    f->state = *wanted;
    f->state.length = wanted->length > 0 ? wanted->length : 4;
    gesso_timeline_set_state(f->timeline, &f->state);
}

static void on_sought(Fixture *f, double time)
{
    f->time = time;
    gesso_timeline_set_time(f->timeline, time);
}

static void on_stepped(Fixture *f, int steps)
{
    f->steps += steps;
}

static void set_up(Fixture *f, gconstpointer data)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    f->actions = g_simple_action_group_new();
    f->timeline = GESSO_TIMELINE(gesso_timeline_new(G_ACTION_MAP(f->actions)));
    f->ruler = GTK_WIDGET(gesso_timeline_get_ruler(f->timeline));
    gtk_widget_insert_action_group(box, "page", G_ACTION_GROUP(f->actions));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(f->timeline));
    g_signal_connect_swapped(f->timeline, "changed", G_CALLBACK(on_changed), f);
    g_signal_connect_swapped(f->timeline, "sought", G_CALLBACK(on_sought), f);
    g_signal_connect_swapped(f->timeline, "stepped", G_CALLBACK(on_stepped), f);
    on_changed(f, &(GessoTimelineState){.playing = true, .speed = 1, .step = 0.125});
    f->window = test_show(box, 360, 120);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    gtk_window_destroy(f->window);
    g_object_unref(f->actions);
}

static void test_drag_pauses_lands_on_steps_and_can_be_cancelled(Fixture *f, gconstpointer data)
{
    on_sought(f, 0.3);
    test_drag(f->ruler, "drag-begin", gtk_widget_get_width(f->ruler) / 2.0 + 2, 5);
    g_assert_false(f->state.playing);
    g_assert_cmpfloat(f->time, ==, 2);
    test_drag(f->ruler, "drag-update", 5000, 0);
    g_assert_cmpfloat(f->time, ==, 4);
    test_press_key(f->window, GDK_KEY_Escape, 0);
    test_drag(f->ruler, "drag-update", 10, 0);
    g_assert_cmpfloat(f->time, ==, 0.3);
}

static void test_keys_step_and_jump(Fixture *f, gconstpointer data)
{
    gtk_widget_grab_focus(f->ruler);
    test_press_key(f->window, GDK_KEY_Right, GDK_SHIFT_MASK);
    test_press_key(f->window, GDK_KEY_Left, 0);
    g_assert_cmpint(f->steps, ==, 9);
    test_press_key(f->window, GDK_KEY_End, 0);
    g_assert_cmpfloat(f->time, ==, 4);
}

static void type_into(Fixture *f, guint field, const char *text)
{
    gtk_widget_grab_focus(test_find(f->timeline, GESSO_TYPE_NUMBER_FIELD, field));
    test_press_key(f->window, GDK_KEY_Return, 0);
    test_enter(f->window, text);
}

static void test_length_is_typed_and_zero_gives_it_back(Fixture *f, gconstpointer data)
{
    type_into(f, 0, "1/4");
    g_assert_cmpfloat(f->state.speed, ==, 0.25);
    g_assert_false(f->state.length_is_set);
    type_into(f, 2, "10");
    type_into(f, 1, "7.5");
    g_assert_true(f->state.length_is_set && f->state.length == 10 && f->time == 7.5 && !f->state.playing);
    type_into(f, 2, "0");
    g_assert_cmpfloat(gesso_number_field_get_value(test_find(f->timeline, GESSO_TYPE_NUMBER_FIELD, 2)), ==, 4);
}

static void count(int *layouts)
{
    ++*layouts;
}

static void test_playing_lays_nothing_out_in_little_room(Fixture *f, gconstpointer data)
{
    int layouts = 0;
    test_settle(f->window);
    const gulong handler =
        g_signal_connect_swapped(gtk_widget_get_frame_clock(f->ruler), "layout", G_CALLBACK(count), &layouts);
    for (int frame = 1; frame <= 5; frame++) {
        gesso_timeline_set_time(f->timeline, 0.7 * frame);
        test_settle(f->window);
    }
    g_signal_handler_disconnect(gtk_widget_get_frame_clock(f->ruler), handler);
    g_assert_cmpint(layouts, <=, 1); /* On a busy machine, the window's own first one comes late. */
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(f->timeline)), <=, 360);
    g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(f->timeline)), <=, 62);
}

static void test_labels_are_round_and_never_crowd(void)
{
    for (int power = -20; power < 36; power++) {
        const double length = pow(10, power / 10.0);
        const GessoTicks ticks = gesso_ticks_choose(length, 500, 50);
        const double gap = ticks.step * ticks.labelled;
        const double leading = gap / pow(10, floor(log10(gap) + 1e-9));
        g_assert_cmpfloat(500 * gap / length, >=, 50 - 1e-6);
        g_assert_cmpfloat(500 * gap / length, <=, 125);
        g_assert_cmpfloat_with_epsilon((leading - 1) * (leading - 2) * (leading - 5), 0, 1e-6);
    }
}

#define ADD(name, test) g_test_add("/timeline/" name, Fixture, NULL, set_up, test, tear_down)

int main(int argc, char **argv)
{
    test_init_widgets(&argc, &argv);
    ADD("drag-pauses-lands-on-steps-and-can-be-cancelled", test_drag_pauses_lands_on_steps_and_can_be_cancelled);
    ADD("keys-step-and-jump", test_keys_step_and_jump);
    ADD("length-is-typed-and-zero-gives-it-back", test_length_is_typed_and_zero_gives_it_back);
    ADD("playing-lays-nothing-out-in-little-room", test_playing_lays_nothing_out_in_little_room);
    g_test_add_func("/timeline/labels-are-round-and-never-crowd", test_labels_are_round_and_never_crowd);
    return test_run();
}
