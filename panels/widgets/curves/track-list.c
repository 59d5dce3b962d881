#include "panels/widgets/curves/track-list.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/curves/plot.h"
#include "panels/widgets/curves/sketch.h"
#include "panels/widgets/pending.h"

#include <adwaita.h>

#define GESSO_TYPE_TRACK_ROW (gesso_track_row_get_type())
G_DECLARE_FINAL_TYPE(GessoTrackRow, gesso_track_row, GESSO, TRACK_ROW, GtkBox)

struct _GessoTrackRow {
    GtkBox parent;
    GessoTracks *tracks;
    GessoTrack *track;
    GessoCurveGraph *graph;
    GtkWidget *eye, *chooser, *sketch, *title, *remover;
    GtkWidget *components[GESSO_MAX_COMPONENTS];
    char *sketched; /* The text of the curve in the sketch. */
    bool showing;   /* The switches are being set, and not by the user. */
};

G_DEFINE_FINAL_TYPE(GessoTrackRow, gesso_track_row, GTK_TYPE_BOX)

static void name_control(GtkWidget *control, const char *verb, const GessoTrack *track, const char *component)
{
    g_autofree char *name = g_strconcat(verb, track->title, *component ? " " : "", component, NULL);
    gesso_set_accessible_name(control, name);
}

static void show_title(GessoTrackRow *row)
{
    const GessoTrack *track = row->track;
    gtk_label_set_text(GTK_LABEL(row->title), track->title);
    gtk_widget_set_tooltip_text(row->chooser, track->title);
    name_control(row->chooser, "Track ", track, "");
    name_control(row->eye, "Show ", track, "");
    name_control(row->remover, "Remove Track ", track, "");
    for (int i = 0; i < GESSO_MAX_COMPONENTS && row->components[i]; i++)
        name_control(row->components[i], "Show ", track, gesso_track_name_component(track, i));
}

static void show_track(GessoTrackRow *row)
{
    const GessoTrack *track = row->track;
    row->showing = true;
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(row->title)), track->title))
        show_title(row);
    if (g_strcmp0(row->sketched, track->text) != 0) {
        const GdkRGBA colour = gesso_track_get_colour(track);
        gesso_sketch_show(row->sketch, &track->property, track->curve, &colour);
        g_free(row->sketched);
        row->sketched = g_strdup(track->text);
    }
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->eye), !track->hidden);
    if (gtk_widget_has_css_class(GTK_WIDGET(row), "hidden") != track->hidden)
        gtk_button_set_icon_name(GTK_BUTTON(row->eye),
                                 track->hidden ? "view-conceal-symbolic" : "view-reveal-symbolic");
    for (int i = 0; i < GESSO_MAX_COMPONENTS && row->components[i]; i++)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->components[i]), !(track->hidden_components & 1U << i));
    gesso_set_css_class(GTK_WIDGET(row), "current", track == gesso_tracks_get_current(row->tracks));
    gesso_set_css_class(GTK_WIDGET(row), "hidden", track->hidden);
    gesso_set_css_class(GTK_WIDGET(row), "no-curve", !track->curve);
    row->showing = false;
}

static void fit_view(GessoTrackRow *row, GessoFit what)
{
    GessoCurveView *view = gesso_curve_graph_get_pointer(row->graph)->view;
    if (!view->moved)
        gesso_curve_view_fit(view, row->tracks, what);
    gesso_tracks_notify(row->tracks);
}

static void on_switched(GtkToggleButton *button, GessoTrackRow *row)
{
    if (row->showing)
        return;
    const bool shown = gtk_toggle_button_get_active(button);
    gesso_hand_in_edits(GTK_WIDGET(row));
    if (GTK_WIDGET(button) == row->eye)
        row->track->hidden = !shown;
    for (int i = 0; i < GESSO_MAX_COMPONENTS; i++)
        if (GTK_WIDGET(button) == row->components[i])
            row->track->hidden_components = (row->track->hidden_components & ~(1U << i)) | (guint)!shown << i;
    const bool is_current = row->track == gesso_tracks_get_current(row->tracks);
    fit_view(row, is_current && gesso_track_get_lines(row->track) ? GESSO_FIT_CURRENT : GESSO_FIT_ALL);
}

static void on_chosen(GessoTrackRow *row)
{
    gtk_widget_grab_focus(GTK_WIDGET(row->graph));
    if (row->track != gesso_tracks_get_current(row->tracks))
        gesso_tracks_select_all(row->tracks, false);
    gesso_tracks_set_current(row->tracks, row->track);
    row->track->hidden = false;
    fit_view(row, GESSO_FIT_CURRENT);
}

static void on_remove(GessoTrackRow *row)
{
    gtk_widget_grab_focus(GTK_WIDGET(row->graph));
    gesso_tracks_remove(row->tracks, row->track);
}

static void add_component(GessoTrackRow *row, int component)
{
    static const char *const classes[] = {"first", "second", "third", "fourth"};
    const char *letter = gesso_track_name_component(row->track, component);
    g_autofree char *tip = g_strconcat("Show ", letter, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", letter, "has-frame", FALSE, "focus-on-click",
                                     FALSE, "valign", GTK_ALIGN_CENTER, "tooltip-text", tip, NULL);
    gtk_widget_add_css_class(button, "component");
    gtk_widget_add_css_class(button, classes[component]);
    g_signal_connect(button, "toggled", G_CALLBACK(on_switched), row);
    gtk_box_append(GTK_BOX(row), button);
    row->components[component] = button;
}

static GtkWidget *make_chooser(GessoTrackRow *row)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    row->sketch = gesso_sketch_new(22, 13);
    row->title = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL);
    gtk_box_append(GTK_BOX(content), row->sketch);
    gtk_box_append(GTK_BOX(content), row->title);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(button, "chooser");
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_chosen), row);
    return button;
}

static GtkWidget *make_row(GessoTracks *tracks, GessoTrack *track, GessoCurveGraph *graph)
{
    GessoTrackRow *row = g_object_new(GESSO_TYPE_TRACK_ROW, NULL);
    row->tracks = tracks;
    row->track = track;
    row->graph = graph;
    row->eye = gesso_icon_toggle_new("view-reveal-symbolic", "Show or Hide", NULL);
    g_signal_connect(row->eye, "toggled", G_CALLBACK(on_switched), row);
    gtk_box_append(GTK_BOX(row), row->eye);
    row->chooser = make_chooser(row);
    gtk_box_append(GTK_BOX(row), row->chooser);
    for (int i = 0; i < track->property.count && track->property.count > 1; i++)
        add_component(row, i);
    row->remover = gesso_icon_button_new("window-close-symbolic", "Remove from the Graph", NULL);
    gtk_widget_add_css_class(row->remover, "remover");
    g_signal_connect_swapped(row->remover, "clicked", G_CALLBACK(on_remove), row);
    gtk_box_append(GTK_BOX(row), row->remover);
    return GTK_WIDGET(row);
}

static void finalize_row(GObject *object)
{
    g_free(GESSO_TRACK_ROW(object)->sketched);
    G_OBJECT_CLASS(gesso_track_row_parent_class)->finalize(object);
}

static void gesso_track_row_class_init(GessoTrackRowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize_row;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "trackrow");
}

static void gesso_track_row_init(GessoTrackRow *row)
{
}

/* The list */

#define GESSO_TYPE_TRACK_LIST (gesso_track_list_get_type())
G_DECLARE_FINAL_TYPE(GessoTrackList, gesso_track_list, GESSO, TRACK_LIST, AdwBin)

struct _GessoTrackList {
    AdwBin parent;
    GessoTracks *tracks;
    GessoCurveGraph *graph;
    GtkWidget *rows;
    GtkAdjustment *scroll;
    int current; /* The row last scrolled to. */
};

G_DEFINE_FINAL_TYPE(GessoTrackList, gesso_track_list, ADW_TYPE_BIN)

/* All rows have one height, so a row's place is known before it has been laid out. */
static void scroll_to_current(GessoTrackList *list)
{
    const double height = gtk_adjustment_get_upper(list->scroll) / MAX(gesso_tracks_count(list->tracks), 1);
    gtk_adjustment_clamp_page(list->scroll, list->current * height, (list->current + 1) * height);
}

/* Tracks are only ever added at the end, so a row that is out of step belongs to one that has gone. */
static void show_tracks(GessoTrackList *list)
{
    const int before = list->current;
    GtkWidget *row = gtk_widget_get_first_child(list->rows);
    for (guint i = 0; row || gesso_tracks_get(list->tracks, i);) {
        GessoTrack *track = gesso_tracks_get(list->tracks, i);
        if (!row) {
            row = make_row(list->tracks, track, list->graph);
            gtk_box_append(GTK_BOX(list->rows), row);
        }
        GtkWidget *next = gtk_widget_get_next_sibling(row);
        if (track && GESSO_TRACK_ROW(row)->track == track) {
            show_track(GESSO_TRACK_ROW(row));
            list->current = track == gesso_tracks_get_current(list->tracks) ? (int)i : list->current;
            i++;
        } else {
            gtk_box_remove(GTK_BOX(list->rows), row);
        }
        row = next;
    }
    if (list->current != before)
        scroll_to_current(list);
}

static void gesso_track_list_class_init(GessoTrackListClass *class)
{
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "tracklist");
}

static void gesso_track_list_init(GessoTrackList *list)
{
    list->rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list->rows, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(gtk_widget_get_parent(list->rows)), TRUE);
    list->scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
    g_signal_connect_object(list->scroll, "changed", G_CALLBACK(scroll_to_current), list, G_CONNECT_SWAPPED);
    adw_bin_set_child(ADW_BIN(list), scroller);
}

GtkWidget *gesso_track_list_new(GessoTracks *tracks, GessoCurveGraph *graph)
{
    GessoTrackList *list = g_object_new(GESSO_TYPE_TRACK_LIST, NULL);
    list->tracks = tracks;
    list->graph = graph;
    gesso_set_accessible_name(GTK_WIDGET(list), "Tracks");
    g_signal_connect_object(tracks, "changed", G_CALLBACK(show_tracks), list, G_CONNECT_SWAPPED);
    return GTK_WIDGET(list);
}
