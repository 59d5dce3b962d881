#include "panels/widgets/status-badge.h"

#include "panels/widgets/controls.h"

/* Most work is over sooner, and a badge that flashed for each would only distract. */
enum { QUIET_WORK_MS = 400 };

struct _GessoStatusBadge {
    AdwBin parent;
    GtkWidget *label;
    const char *notice, *style, *doing;
    guint work_timer;
    bool work_is_long;
};

G_DEFINE_FINAL_TYPE(GessoStatusBadge, gesso_status_badge, ADW_TYPE_BIN)

static void show(GessoStatusBadge *badge)
{
    const char *text = badge->work_is_long ? badge->doing : badge->notice;
    const char *style = badge->work_is_long ? NULL : badge->style;
    if (text)
        gesso_set_label_text(badge->label, text);
    gesso_set_css_class(badge->label, "error", g_strcmp0(style, "error") == 0);
    gesso_set_css_class(badge->label, "warning", g_strcmp0(style, "warning") == 0);
    gtk_widget_set_visible(GTK_WIDGET(badge), text != NULL);
}

void gesso_status_badge_set_notice(GessoStatusBadge *badge, const char *text, const char *style)
{
    badge->notice = text;
    badge->style = style;
    show(badge);
}

static void on_work_is_long(gpointer data)
{
    GessoStatusBadge *badge = data;
    badge->work_timer = 0;
    badge->work_is_long = true;
    show(badge);
}

void gesso_status_badge_set_work(GessoStatusBadge *badge, const char *doing, bool has_new_picture)
{
    badge->doing = doing;
    if (has_new_picture || !doing) {
        g_clear_handle_id(&badge->work_timer, g_source_remove);
        badge->work_is_long = false;
    }
    if (doing && !badge->work_timer && !badge->work_is_long)
        badge->work_timer = g_timeout_add_once(QUIET_WORK_MS, on_work_is_long, badge);
    show(badge);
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

GtkWidget *gesso_status_badge_new(void)
{
    return g_object_new(GESSO_TYPE_STATUS_BADGE, NULL);
}
