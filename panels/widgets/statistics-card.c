#include "panels/widgets/statistics-card.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/statistics-rows.h"
#include "viewport/picture.h"

#define REFRESH_MILLISECONDS 300 /* Quicker figures cannot be read, and would take time from the picture. */

enum { LEAST_HEIGHT = 170 };

struct _GessoStatisticsCard {
    GtkBox parent;
    GessoViewport *viewport;
    const char *view_name;
    GessoStatisticsRows *rows;
    GtkWidget *heading, *table;
    guint refresh_source;
    bool is_stale;
};

G_DEFINE_FINAL_TYPE(GessoStatisticsCard, gesso_statistics_card, GTK_TYPE_BOX)

static char *write_heading(const GessoStatisticsCard *card, const GessoStatistics *statistics)
{
    GString *text = g_string_new(card->view_name);
    if (!statistics)
        return g_string_free(text, FALSE);
    g_autofree char *time = gesso_format_milliseconds(statistics->work.seconds);
    g_string_append_printf(text, "%s%s ms · %d × %d · %s quality", text->len > 0 ? " · " : "", time, statistics->width,
                           statistics->height, statistics->quality);
    if (statistics->items_unseen > 0)
        g_string_append_printf(text, " · %zu of %zu culled", statistics->items_unseen, statistics->items);
    if (statistics->terrain_budget > 0)
        g_string_append_printf(text, " · terrain %zu of %zu MiB", (statistics->terrain_bytes >> 20) + 1,
                               statistics->terrain_budget >> 20);
    return g_string_free(text, FALSE);
}

static void show_rows(GessoStatisticsCard *card)
{
    gesso_table_refresh(GESSO_TABLE(card->table), gesso_statistics_rows_count(card->rows));
}

static void refresh(GessoStatisticsCard *card)
{
    GessoStatistics *statistics = gesso_viewport_get_statistics(card->viewport);
    g_autofree char *heading = write_heading(card, statistics);
    gesso_set_label_text(card->heading, heading);
    gesso_statistics_rows_show(card->rows, statistics);
    show_rows(card);
    card->is_stale = false;
}

static gboolean on_refresh_due(gpointer data)
{
    GessoStatisticsCard *card = data;
    if (!card->is_stale) {
        card->refresh_source = 0;
        return G_SOURCE_REMOVE;
    }
    refresh(card);
    return G_SOURCE_CONTINUE;
}

static void on_picture_shown(GessoStatisticsCard *card)
{
    card->is_stale = true;
    if (card->refresh_source || !gtk_widget_get_visible(GTK_WIDGET(card)))
        return;
    refresh(card);
    card->refresh_source = g_timeout_add(REFRESH_MILLISECONDS, on_refresh_due, card);
}

void gesso_statistics_card_follow(GessoStatisticsCard *card, GessoViewport *viewport, const char *name)
{
    if (card->viewport == viewport && card->view_name == name)
        return;
    if (card->viewport) {
        g_signal_handlers_disconnect_by_data(card->viewport, card);
        gesso_viewport_keep_statistics(card->viewport, false);
    }
    g_set_object(&card->viewport, viewport);
    card->view_name = name;
    g_signal_connect_object(viewport, "picture-shown", G_CALLBACK(on_picture_shown), card, G_CONNECT_SWAPPED);
    gesso_viewport_keep_statistics(viewport, gtk_widget_get_visible(GTK_WIDGET(card)));
}

static void on_switched(GSimpleAction *action, GVariant *state, GessoStatisticsCard *card)
{
    g_simple_action_set_state(action, state);
    gtk_widget_set_visible(GTK_WIDGET(card), g_variant_get_boolean(state));
    gesso_viewport_keep_statistics(card->viewport, g_variant_get_boolean(state));
}

static void on_row_toggled(GessoStatisticsCard *card, int row)
{
    gesso_statistics_rows_toggle(card->rows, row);
    show_rows(card);
}

static void dispose(GObject *object)
{
    GessoStatisticsCard *card = GESSO_STATISTICS_CARD(object);
    g_clear_handle_id(&card->refresh_source, g_source_remove);
    if (card->viewport)
        g_signal_handlers_disconnect_by_data(card->viewport, card);
    g_clear_object(&card->viewport);
    G_OBJECT_CLASS(gesso_statistics_card_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    gesso_statistics_rows_free(GESSO_STATISTICS_CARD(object)->rows);
    G_OBJECT_CLASS(gesso_statistics_card_parent_class)->finalize(object);
}

static void gesso_statistics_card_class_init(GessoStatisticsCardClass *type)
{
    G_OBJECT_CLASS(type)->dispose = dispose;
    G_OBJECT_CLASS(type)->finalize = finalize;
}

static void gesso_statistics_card_init(GessoStatisticsCard *card)
{
    card->rows = gesso_statistics_rows_new();
    card->heading =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    card->table = gesso_table_new(&gesso_statistics_form, card->rows);
    gtk_widget_set_vexpand(card->table, TRUE);
    GtkWidget *top = g_object_new(GTK_TYPE_BOX, "css-classes", (const char *[]){"heading-row", NULL}, NULL);
    gtk_widget_set_tooltip_text(card->heading, "One sample of the picture. Shadows and occlusion are listed only when "
                                               "they are drawn again: a still view keeps them.");
    gtk_box_append(GTK_BOX(top), card->heading);
    gtk_box_append(GTK_BOX(top),
                   gesso_icon_button_new("window-close-symbolic", "Hide Frame Statistics", "page.show-statistics"));
    gtk_box_append(GTK_BOX(card), top);
    gtk_box_append(GTK_BOX(card), card->table);
    gtk_widget_add_css_class(GTK_WIDGET(card), "gesso-statistics");
    gesso_set_accessible_name(GTK_WIDGET(card), "Frame statistics");
    g_signal_connect_swapped(card->table, "fold-requested", G_CALLBACK(on_row_toggled), card);
    g_signal_connect_swapped(card->table, "row-activated", G_CALLBACK(on_row_toggled), card);
}

GtkWidget *gesso_offer_statistics(GtkWidget *picture, GessoViewport *viewport, GActionMap *actions)
{
    GessoStatisticsCard *card = g_object_new(GESSO_TYPE_STATISTICS_CARD, "orientation", GTK_ORIENTATION_VERTICAL,
                                             "visible", FALSE, "height-request", LEAST_HEIGHT, NULL);
    gesso_statistics_card_follow(card, viewport, NULL);
    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful("show-statistics", NULL, g_variant_new_boolean(FALSE));
    g_signal_connect_object(action, "change-state", G_CALLBACK(on_switched), card, 0);
    g_action_map_add_action(actions, G_ACTION(action));
    return g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "start-child", picture, "end-child",
                        card, "resize-end-child", FALSE, "shrink-start-child", FALSE, "shrink-end-child", FALSE,
                        "vexpand", TRUE, NULL);
}
