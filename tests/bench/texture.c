/* The whole editor, counting the frames of its texture viewer. It takes gesso's arguments, reads one command a line on
 * standard input, and answers each with one line of numbers:
 *
 *   do ACTION  activates that action of the page and waits for all work; the middle of the picture, and its size
 *   count      since the last count: frames painted with another view, and ms of processor time on all threads
 */
#include "editor/app/application.h"
#include "editor/app/frames.h"
#include "panels/texture/canvas.h"
#include "panels/texture/texture-page.h"

#include <glib-unix.h>
#include <stdio.h>

static struct {
    GtkWidget *window, *canvas;
    GessoPage *page;
    GessoTextureCamera painted;
    int frames;
    clock_t counted_at;
} watch;

static void on_painted(void)
{
    const GessoTextureCamera now = gesso_texture_canvas_get_camera(GESSO_TEXTURE_CANVAS(watch.canvas));
    watch.frames +=
        now.across != watch.painted.across || now.down != watch.painted.down || now.zoom != watch.painted.zoom;
    watch.painted = now;
}

static void attach(void)
{
    watch.window = GTK_WIDGET(gtk_application_get_active_window(GTK_APPLICATION(g_application_get_default())));
    watch.page = GESSO_PAGE(gesso_find_descendant(watch.window, GESSO_TYPE_TEXTURE_PAGE));
    watch.canvas = gesso_find_descendant(watch.window, GESSO_TYPE_TEXTURE_CANVAS);
    g_signal_connect(gtk_widget_get_frame_clock(watch.window), "after-paint", on_painted, NULL);
}

static void settle(void)
{
    while (!gesso_page_is_settled(watch.page) || gtk_widget_get_width(watch.canvas) == 0)
        g_main_context_iteration(NULL, TRUE);
}

static void act(const char *detailed_name)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    settle();
    if (g_action_parse_detailed_name(detailed_name, &name, &target, NULL))
        g_action_group_activate_action(G_ACTION_GROUP(gesso_page_get_actions(watch.page)), name, target);
    settle();
    const int width = gtk_widget_get_width(watch.canvas);
    const int height = gtk_widget_get_height(watch.canvas);
    double x = 0;
    double y = 0;
    gtk_widget_translate_coordinates(watch.canvas, watch.window, width / 2.0, height / 2.0, &x, &y);
    printf("%.0f %.0f %d %d\n", x, y, width, height);
}

static gboolean on_command(int descriptor, GIOCondition condition, gpointer data)
{
    char line[256];
    if (!fgets(line, sizeof line, stdin))
        _exit(EXIT_SUCCESS);
    if (!watch.page)
        attach();
    if (g_str_has_prefix(line, "do "))
        act(g_strstrip(line + strlen("do ")));
    else
        printf("%d %ld\n", watch.frames, (long)((clock() - watch.counted_at) / (CLOCKS_PER_SEC / 1000)));
    watch.frames = 0;
    watch.counted_at = clock();
    fflush(stdout);
    return G_SOURCE_CONTINUE;
}

int main(int argc, char **argv)
{
    g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP, on_command, NULL);
    return gesso_application_run(argc, argv);
}
