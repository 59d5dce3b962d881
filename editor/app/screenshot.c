#include "editor/app/screenshot.h"

#define PATIENCE (60 * G_TIME_SPAN_SECOND)
/* A page that has just settled is on screen a frame later, and what that resized may be drawn once more. */
#define SETTLED_FRAMES 6

typedef struct {
    char *path;
    GessoScreenshotSaved saved;
    gpointer data;
    gint64 deadline;
    int settled_frames;
} Request;

static void free_request(gpointer data)
{
    Request *request = data;
    g_free(request->path);
    g_free(request);
}

/* NULL if the widget has not been drawn since it last changed. */
static GdkTexture *capture(GtkWidget *widget)
{
    g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(widget);
    const int scale = gtk_widget_get_scale_factor(widget);
    const int width = gdk_paintable_get_intrinsic_width(picture) * scale;
    const int height = gdk_paintable_get_intrinsic_height(picture) * scale;
    if (width == 0 || height == 0)
        return NULL;
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(picture, snapshot, width, height);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    const graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, (float)width, (float)height);
    return node ? gsk_renderer_render_texture(gtk_native_get_renderer(GTK_NATIVE(widget)), node, &area) : NULL;
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    Request *request = data;
    GessoPage *page = gesso_window_get_active_page(GESSO_WINDOW(widget));
    const bool is_late = g_get_monotonic_time() > request->deadline;
    request->settled_frames = is_late || !page || gesso_page_is_settled(page) ? request->settled_frames + 1 : 0;
    g_autoptr(GdkTexture) picture = request->settled_frames >= SETTLED_FRAMES ? capture(widget) : NULL;
    if (!picture && (!is_late || request->settled_frames < SETTLED_FRAMES))
        return G_SOURCE_CONTINUE;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GBytes) png = picture ? gdk_texture_save_to_png_bytes(picture) : NULL;
    if (png)
        gesso_file_write(request->path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), problems);
    else
        gesso_diagnostics_error(problems, GESSO_IN_FILE(request->path), "the window was never drawn");
    request->saved(GESSO_WINDOW(widget), problems, request->data);
    return G_SOURCE_REMOVE;
}

void gesso_save_screenshot(GessoWindow *window, const char *path, GessoScreenshotSaved saved, gpointer data)
{
    Request *request = g_new(Request, 1);
    *request = (Request){g_strdup(path), saved, data, g_get_monotonic_time() + PATIENCE, 0};
    gtk_widget_add_tick_callback(GTK_WIDGET(window), on_frame, request, free_request);
}
