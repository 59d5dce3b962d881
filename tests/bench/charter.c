/* The whole editor, with a stopwatch on Charter. It reads one command a line on standard input, and answers each with
 * one line of numbers:
 *
 *   open PATH  the time until the level's finished picture is painted; then the picture's middle and size
 *   arm        nothing; the stopwatch starts with the next press of a button or of Z
 *   read       waits until that has changed the selection or the level, and gives three times: until every part of the
 *              tab has answered, until the window has painted that, and until it has painted a new picture
 *   close      nothing
 *
 * A time is two numbers: ms on the clock, and ms of the main thread's processor time.
 */
#include "editor/app/application.h"
#include "panels/charter/level-page.h"
#include "panels/charter/stage/stage.h"

#include <glib-unix.h>
#include <stdio.h>

#define PATIENCE_MS 600

typedef struct {
    double wall, processor;
} Times;

typedef enum { PRESSED, ANSWERED, PAINTED, PICTURED, STEP_COUNT } Step;

static struct {
    GtkWidget *window;
    GessoLevelPage *page;
    Step awaited;
    bool has_new_picture;
    Times times[STEP_COUNT];
} watch = {.awaited = STEP_COUNT};

static Times read_clocks(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (Times){(double)g_get_monotonic_time() / 1e3, (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6};
}

static void reach(Step step)
{
    if (watch.awaited == step)
        watch.times[watch.awaited++] = read_clocks();
}

static void print_time(Step step)
{
    printf("%.2f %.2f ", watch.times[step].wall - watch.times[PRESSED].wall,
           watch.times[step].processor - watch.times[PRESSED].processor);
}

static gboolean on_event(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
    GdkEvent *event = g_value_get_pointer(&values[1]);
    const GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || (type == GDK_KEY_PRESS && gdk_key_event_get_keyval(event) == GDK_KEY_z))
        reach(PRESSED);
    return TRUE;
}

static gboolean on_answered(gpointer data)
{
    reach(ANSWERED);
    return G_SOURCE_REMOVE;
}

/* The session's signals come in one burst, after which this comes next. */
static void on_changed(void)
{
    watch.has_new_picture = false;
    g_idle_add_full(G_PRIORITY_HIGH, on_answered, NULL, NULL);
}

static void on_picture_shown(void)
{
    watch.has_new_picture = true;
}

static void on_painted(void)
{
    reach(PAINTED);
    if (watch.has_new_picture)
        reach(PICTURED);
}

static GtkWidget *find_widget(GtkWidget *widget, GType type)
{
    GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_widget(child, type);
    return found;
}

static gboolean keep_waking(gpointer data)
{
    return G_SOURCE_CONTINUE;
}

static void settle(void)
{
    const guint alarm = g_timeout_add(20, keep_waking, NULL);
    while (!gesso_page_is_settled(GESSO_PAGE(watch.page)))
        g_main_context_iteration(NULL, TRUE);
    g_source_remove(alarm);
}

static void open_level(const char *path)
{
    watch.awaited = PRESSED;
    watch.has_new_picture = false;
    reach(PRESSED);
    g_action_group_activate_action(G_ACTION_GROUP(watch.window), "open-file", g_variant_new_bytestring(path));
    reach(ANSWERED);
    watch.page = GESSO_LEVEL_PAGE(find_widget(watch.window, GESSO_TYPE_LEVEL_PAGE));
    GtkWidget *stage = find_widget(GTK_WIDGET(watch.page), GESSO_TYPE_LEVEL_STAGE);
    g_signal_connect(stage, "picture-shown", on_picture_shown, NULL);
    while (watch.awaited != STEP_COUNT)
        g_main_context_iteration(NULL, TRUE);
    print_time(PICTURED);
    settle();
    g_signal_connect(gesso_level_page_get_session(watch.page), "level-changed", on_changed, NULL);
    g_signal_connect(gesso_level_page_get_session(watch.page), "selection-changed", on_changed, NULL);
    graphene_rect_t area;
    if (gtk_widget_compute_bounds(stage, watch.window, &area))
        printf("%.0f %.0f %.0f %.0f", area.origin.x + area.size.width / 2, area.origin.y + area.size.height / 2,
               area.size.width, area.size.height);
}

/* Nothing, if the press changed nothing. */
static void read_times(void)
{
    const guint alarm = g_timeout_add(PATIENCE_MS / 4, keep_waking, NULL);
    const double began = read_clocks().wall;
    while (watch.awaited != STEP_COUNT && (watch.awaited > ANSWERED || read_clocks().wall - began < PATIENCE_MS))
        g_main_context_iteration(NULL, TRUE);
    g_source_remove(alarm);
    for (Step step = ANSWERED; watch.awaited == STEP_COUNT && step < STEP_COUNT; step++)
        print_time(step);
    watch.awaited = STEP_COUNT;
    settle();
}

static void attach(void)
{
    watch.window = GTK_WIDGET(gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default())));
    g_signal_connect(gtk_widget_get_frame_clock(watch.window), "after-paint", on_painted, NULL);
    g_signal_add_emission_hook(g_signal_lookup("event", GDK_TYPE_SURFACE), 0, on_event, NULL, NULL);
}

static gboolean on_command(int descriptor, GIOCondition condition, gpointer data)
{
    char line[4096];
    if (!fgets(line, sizeof line, stdin))
        _exit(EXIT_SUCCESS);
    if (!watch.window)
        attach();
    if (g_str_has_prefix(line, "open ")) {
        open_level(g_strstrip(line + strlen("open ")));
    } else if (g_str_has_prefix(line, "arm")) {
        settle();
        watch.awaited = PRESSED;
    } else if (g_str_has_prefix(line, "read")) {
        read_times();
    } else {
        g_action_group_activate_action(G_ACTION_GROUP(watch.window), "close-tab", NULL);
    }
    printf("\n");
    fflush(stdout);
    return G_SOURCE_CONTINUE;
}

int main(int argc, char **argv)
{
    g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP, on_command, NULL);
    return gesso_application_run(argc, argv);
}
