#include "panels/widgets/statistics-card.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/statistics-rows.h"
#include "viewport/picture.h"

#define REFRESH_MILLISECONDS 300 /* Quicker figures cannot be read, and would take time from the picture. */

enum { WIDTH = 580, MARGIN = 4, BENEATH_CHIPS = 28, ROW_HEIGHT = 22, OTHER_ROWS = 2, FEWEST_ROWS = 3 };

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
    return g_string_free(text, FALSE);
}

static void show_rows(GessoStatisticsCard *card)
{
    gesso_table_refresh(GESSO_TABLE(card->table), gesso_statistics_rows_count(card->rows));
    gtk_widget_queue_resize(GTK_WIDGET(card));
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

/* At the upper left, so that rows stay under the pointer as they unfold; and as tall as its rows need or the picture
 * allows. */
static gboolean place(GtkOverlay *overlay, GtkWidget *child, GdkRectangle *area, GessoStatisticsCard *card)
{
    if (child != GTK_WIDGET(card))
        return FALSE;
    GtkRequisition least;
    int heading = 0;
    gtk_widget_get_preferred_size(child, &least, NULL);
    gtk_widget_measure(gtk_widget_get_parent(card->heading), GTK_ORIENTATION_VERTICAL, -1, &heading, NULL, NULL, NULL);
    const int room = gtk_widget_get_height(GTK_WIDGET(overlay));
    const int rows = MAX((int)MIN(gesso_statistics_rows_count(card->rows), (guint)room), FEWEST_ROWS) + OTHER_ROWS;
    area->width = MAX(least.width, MIN(WIDTH, gtk_widget_get_width(GTK_WIDGET(overlay)) - 2 * MARGIN));
    area->height = MAX(least.height, MIN(heading + rows * ROW_HEIGHT + 2 * MARGIN, room * 3 / 4));
    area->x = MARGIN;
    area->y = BENEATH_CHIPS;
    return TRUE;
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

GessoStatisticsCard *gesso_offer_statistics(GtkOverlay *overlay, GessoViewport *viewport, GActionMap *actions)
{
    GessoStatisticsCard *card = g_object_new(GESSO_TYPE_STATISTICS_CARD, "orientation", GTK_ORIENTATION_VERTICAL,
                                             "visible", FALSE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gesso_statistics_card_follow(card, viewport, NULL);
    gtk_overlay_add_overlay(overlay, GTK_WIDGET(card));
    gtk_overlay_set_clip_overlay(overlay, GTK_WIDGET(card), TRUE);
    g_signal_connect_object(overlay, "get-child-position", G_CALLBACK(place), card, 0);
    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful("show-statistics", NULL, g_variant_new_boolean(FALSE));
    g_signal_connect_object(action, "change-state", G_CALLBACK(on_switched), card, 0);
    g_action_map_add_action(actions, G_ACTION(action));
    return card;
}
