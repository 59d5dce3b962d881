/* The whole editor, with a stopwatch inside. It takes gesso's arguments, reads one command a line on standard input,
 * and answers each with one line of numbers:
 *
 *   settle       waits for the finished picture; the longest turn of the main loop since the first paint
 *   edit         edits the pixel shader; ms until the window has painted its picture, then the longest turn
 *   locate NAME  the middle of the number field with that label, in the window
 *   count        since the last count: pictures painted, compiles begun, the picture's size, and the longest turn
 *
 * A turn is two numbers: ms on the clock, and ms of the main thread's processor time.
 */
#include "editor/app/application.h"
#include "panels/shader/shader-page.h"
#include "panels/widgets/number-field.h"
#include "tests/bench/edits.h"

#include <glib-unix.h>
#include <stdio.h>

typedef struct {
    double wall, processor; /* In ms; the second is the main thread's own. */
} Times;

static struct {
    GtkWidget *window;
    GessoShaderPage *page;
    Times woken, longest_turn;
    bool painted_once, has_new_picture, compiling;
    int pictures, compiles;
    uint64_t effect_shown, effect_painted;
} watch;

static Times read_clocks(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (Times){(double)g_get_monotonic_time() / 1e3, (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6};
}

static int timed_poll(GPollFD *descriptors, guint count, int timeout)
{
    const Times now = read_clocks();
    if (watch.woken.wall != 0) {
        watch.longest_turn.wall = MAX(watch.longest_turn.wall, now.wall - watch.woken.wall);
        watch.longest_turn.processor = MAX(watch.longest_turn.processor, now.processor - watch.woken.processor);
    }
    const int ready = g_poll(descriptors, count, timeout);
    watch.woken = watch.painted_once ? read_clocks() : (Times){0};
    return ready;
}

static void print_longest_turn(void)
{
    printf("%.2f %.2f\n", watch.longest_turn.wall, watch.longest_turn.processor);
    watch.longest_turn = (Times){0};
}

typedef bool (*WidgetTest)(GtkWidget *widget, const char *text);

static GtkWidget *find_widget(GtkWidget *widget, WidgetTest test, const char *text)
{
    GtkWidget *found = test(widget, text) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_widget(child, test, text);
    return found;
}

static bool has_type(GtkWidget *widget, const char *name)
{
    return g_str_equal(G_OBJECT_TYPE_NAME(widget), name);
}

static bool is_label(GtkWidget *widget, const char *text)
{
    return GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), text);
}

static GessoSession *get_session(void)
{
    return gesso_shader_page_get_session(watch.page);
}

static void on_picture_shown(void)
{
    watch.has_new_picture = true;
    watch.effect_shown = gesso_session_get_drawable(get_session())->effect->serial;
}

static void on_painted(void)
{
    watch.painted_once = true;
    watch.pictures += watch.has_new_picture;
    watch.has_new_picture = false;
    watch.effect_painted = watch.effect_shown;
}

static void on_build_changed(GessoEffectBuild *build)
{
    const bool compiling = gesso_effect_build_get_state(build) == GESSO_BUILD_COMPILING;
    watch.compiles += compiling && !watch.compiling;
    watch.compiling = compiling;
}

static void on_session_changed(GessoSession *session)
{
    on_build_changed(gesso_session_get_build(session));
}

static void attach(void)
{
    watch.window = GTK_WIDGET(gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default())));
    watch.page = GESSO_SHADER_PAGE(find_widget(watch.window, has_type, "GessoShaderPage"));
    g_signal_connect(gesso_shader_page_get_viewport(watch.page), "picture-shown", on_picture_shown, NULL);
    g_signal_connect(gtk_widget_get_frame_clock(watch.window), "after-paint", on_painted, NULL);
    g_signal_connect(get_session(), "changed", G_CALLBACK(on_session_changed), NULL);
}

static void settle(void)
{
    while (!watch.effect_painted || watch.has_new_picture || !gesso_page_is_settled(GESSO_PAGE(watch.page)))
        g_main_context_iteration(NULL, TRUE);
}

/* Compiling at once leaves out the pause that the editor waits for in typing. */
static double time_edit(void)
{
    static guint last_length;
    g_autoptr(GPtrArray) documents = gesso_page_list_documents(GESSO_PAGE(watch.page));
    GessoTextDocument *text = documents->pdata[0];
    g_autofree char *statement = bench_new_statement();
    const uint64_t before = watch.effect_painted;
    const gint64 began = g_get_monotonic_time();
    gesso_text_document_splice(text, bench_find_edit_offset(gesso_text_document_get_text(text)), last_length,
                               statement);
    last_length = (guint)strlen(statement);
    gesso_effect_build_compile_now(gesso_session_get_build(get_session()));
    while (watch.effect_painted == before)
        g_main_context_iteration(NULL, TRUE);
    return (double)(g_get_monotonic_time() - began) / 1000;
}

static void locate(const char *label)
{
    GtkWidget *inspector = find_widget(watch.window, has_type, "GessoInspector");
    GtkWidget *field = NULL;
    for (GtkWidget *row = find_widget(inspector, is_label, label); !field; row = gtk_widget_get_parent(row))
        field = find_widget(row, has_type, "GessoNumberField");
    double x = 0;
    double y = 0;
    gtk_widget_translate_coordinates(field, watch.window, gtk_widget_get_width(field) / 2.0,
                                     gtk_widget_get_height(field) / 2.0, &x, &y);
    printf("%.0f %.0f\n", x, y);
}

static void count(void)
{
    GtkWidget *viewport = GTK_WIDGET(gesso_shader_page_get_viewport(watch.page));
    printf("%d %d %d %d ", watch.pictures, watch.compiles, gtk_widget_get_width(viewport),
           gtk_widget_get_height(viewport));
    print_longest_turn();
    watch.pictures = 0;
    watch.compiles = 0;
}

static gboolean on_command(int descriptor, GIOCondition condition, gpointer data)
{
    char line[256];
    if (!fgets(line, sizeof line, stdin))
        _exit(EXIT_SUCCESS);
    if (!watch.page)
        attach();
    if (g_str_has_prefix(line, "settle")) {
        settle();
        print_longest_turn();
    } else if (g_str_has_prefix(line, "edit")) {
        const double taken = time_edit();
        settle();
        printf("%.2f ", taken);
        print_longest_turn();
    } else if (g_str_has_prefix(line, "locate ")) {
        locate(g_strstrip(line + strlen("locate ")));
    } else {
        count();
    }
    fflush(stdout);
    return G_SOURCE_CONTINUE;
}

int main(int argc, char **argv)
{
    g_main_context_set_poll_func(NULL, timed_poll);
    g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP, on_command, NULL);
    return gesso_application_run(argc, argv);
}
