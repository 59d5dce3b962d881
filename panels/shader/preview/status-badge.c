#include "panels/shader/preview/status-badge.h"

#include "panels/widgets/controls.h"

/* Most compiles are over sooner, and a badge that flashed for each would only distract. */
enum { QUIET_WORK_MS = 400 };

struct _GessoStatusBadge {
    AdwBin parent;
    GessoSession *session;
    GessoStaging *staging;
    GtkWidget *label;
    const GessoMaterial *last_drawable; /* Only compared. */
    guint work_timer;
    bool work_is_long;
};

G_DEFINE_FINAL_TYPE(GessoStatusBadge, gesso_status_badge, ADW_TYPE_BIN)

static GessoBuildState get_build_state(GessoStatusBadge *badge)
{
    return gesso_effect_build_get_state(gesso_session_get_build(badge->session));
}

static void show(GessoStatusBadge *badge, const char *text, const char *style)
{
    if (text)
        gesso_set_label_text(badge->label, text);
    gesso_set_css_class(badge->label, "error", g_strcmp0(style, "error") == 0);
    gesso_set_css_class(badge->label, "warning", g_strcmp0(style, "warning") == 0);
    gtk_widget_set_visible(GTK_WIDGET(badge), text != NULL);
}

static bool staging_failed(GessoStaging *staging)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_staging_add_problems(staging, problems);
    return gesso_diagnostics_count(problems) > 0;
}

static void show_status(GessoStatusBadge *badge)
{
    const bool has_picture = gesso_session_get_drawable(badge->session);
    if (badge->work_is_long)
        show(badge, gesso_staging_is_loading(badge->staging) ? "Loading…" : "Compiling…", NULL);
    else if (get_build_state(badge) == GESSO_BUILD_PAUSED)
        show(badge, "Out of date: compiling is paused (F5 compiles)", "warning");
    else if (gesso_session_is_broken(badge->session) && has_picture)
        show(badge, "Out of date: this is the last picture with no errors", "error");
    else if (staging_failed(badge->staging))
        show(badge, "The model or environment cannot be read; see Problems", "error");
    else
        show(badge, NULL, NULL);
}

static void on_work_is_long(gpointer data)
{
    GessoStatusBadge *badge = data;
    badge->work_timer = 0;
    badge->work_is_long = true;
    show_status(badge);
}

static void update(GessoStatusBadge *badge)
{
    const bool compiling = gesso_session_is_busy(badge->session) && get_build_state(badge) != GESSO_BUILD_WAITING;
    const GessoMaterial *drawable = gesso_session_get_drawable(badge->session);
    const bool moved_on = drawable != badge->last_drawable;
    badge->last_drawable = drawable;
    const bool working = compiling || gesso_staging_is_loading(badge->staging);
    if (moved_on || !working) {
        g_clear_handle_id(&badge->work_timer, g_source_remove);
        badge->work_is_long = false;
    }
    if (working && !badge->work_timer && !badge->work_is_long)
        badge->work_timer = g_timeout_add_once(QUIET_WORK_MS, on_work_is_long, badge);
    show_status(badge);
}

static void dispose(GObject *object)
{
    g_clear_handle_id(&GESSO_STATUS_BADGE(object)->work_timer, g_source_remove);
    G_OBJECT_CLASS(gesso_status_badge_parent_class)->dispose(object);
}

static void gesso_status_badge_class_init(GessoStatusBadgeClass *type)
{
    G_OBJECT_CLASS(type)->dispose = dispose;
}

static void gesso_status_badge_init(GessoStatusBadge *badge)
{
    badge->label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(badge->label, "gesso-badge");
    g_object_set(badge, "child", badge->label, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, "can-target",
                 FALSE, "visible", FALSE, NULL);
}

GtkWidget *gesso_status_badge_new(GessoSession *session, GessoStaging *staging)
{
    GessoStatusBadge *badge = g_object_new(GESSO_TYPE_STATUS_BADGE, NULL);
    badge->session = session;
    badge->staging = staging;
    g_signal_connect_object(session, "changed", G_CALLBACK(update), badge, G_CONNECT_SWAPPED);
    g_signal_connect_object(staging, "changed", G_CALLBACK(update), badge, G_CONNECT_SWAPPED);
    return GTK_WIDGET(badge);
}
