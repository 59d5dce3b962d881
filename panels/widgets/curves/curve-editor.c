#include "panels/widgets/curves/curve-editor.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/curves/commands.h"
#include "panels/widgets/curves/graph.h"
#include "panels/widgets/curves/key-controls.h"
#include "panels/widgets/curves/track-list.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/pending.h"

#include <math.h>

#define LIST_WIDTH 300
#define KEY_ZOOM 1.4
#define TURN_DEGREES 10

struct _GessoCurveEditor {
    AdwBin parent;
    GessoTracks *tracks;
    GessoCurveGraph *graph;
    GtkWidget *pages, *notice, *presets;
    GtkWidget *time_field, *value_field;
    GessoProperty value_property; /* What `value_field` was made for. */
    GessoSpot menu_spot;
};

G_DEFINE_FINAL_TYPE(GessoCurveEditor, gesso_curve_editor, ADW_TYPE_BIN)

static guint tracks_changed;

static GessoPointer *get_pointer(gpointer editor)
{
    return gesso_curve_graph_get_pointer(GESSO_CURVE_EDITOR(editor)->graph);
}

static bool has_focus_in(GtkWidget *widget)
{
    return gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_FOCUS_WITHIN;
}

void gesso_curve_editor_add(GessoCurveEditor *editor, GessoSheet *sheet, const char *property, const char *title)
{
    if (has_focus_in(GTK_WIDGET(editor)))
        gesso_hand_in_edits(GTK_WIDGET(editor));
    if (gesso_tracks_add(editor->tracks, sheet, property, title))
        gesso_curve_view_fit(get_pointer(editor)->view, editor->tracks, GESSO_FIT_CURRENT);
}

void gesso_curve_editor_remove(GessoCurveEditor *editor, GessoSheet *sheet, const char *property)
{
    gesso_tracks_remove(editor->tracks, gesso_tracks_find(editor->tracks, sheet, property));
}

void gesso_curve_editor_set_title(GessoCurveEditor *editor, guint track, const char *title)
{
    GessoTrack *found = gesso_tracks_get(editor->tracks, track);
    if (!found || g_str_equal(found->title, title))
        return;
    g_free(found->title);
    found->title = g_strdup(title);
    gesso_tracks_notify(editor->tracks);
}

guint gesso_curve_editor_count_tracks(GessoCurveEditor *editor)
{
    return gesso_tracks_count(editor->tracks);
}

GessoSheet *gesso_curve_editor_get_track(GessoCurveEditor *editor, guint track, const char **property)
{
    const GessoTrack *found = gesso_tracks_get(editor->tracks, track);
    if (property)
        *property = found ? found->property.name : NULL;
    return found ? found->sheet : NULL;
}

void gesso_curve_editor_set_playhead(GessoCurveEditor *editor, guint track, double time)
{
    GessoTrack *found = gesso_tracks_get(editor->tracks, track);
    if (found)
        found->playhead = time;
    gesso_curve_graph_show_playhead(editor->graph);
}

/* Commands */

static void add_at_menu(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    if (!gesso_pointer_add_key(get_pointer(editor), GESSO_CURVE_EDITOR(editor)->menu_spot).track)
        gesso_flash_refusal(editor);
}

static void set_tangents(GtkWidget *editor, GessoTracks *tracks, int tangents)
{
    gesso_keys_set_tangents(tracks, (GessoTangents)tangents);
}

/* By the same angle on screen, whatever the scale of the track. */
static void turn_tangents(GtkWidget *editor, GessoTracks *tracks, int direction)
{
    const GessoCurveView *view = get_pointer(editor)->view;
    const double steepest = G_PI / 2 - 0.02;
    for (GessoPoint point = {0}; gesso_tracks_next_selected(tracks, &point);) {
        const double rise = gesso_curve_view_get_y(view, point.track, 0) - gesso_curve_view_get_y(view, point.track, 1);
        const double aspect = rise / (gesso_curve_view_get_x(view, 1) - gesso_curve_view_get_x(view, 0));
        const GessoHandle handle = gesso_point_has_handle(point, GESSO_HANDLE_OUT) ? GESSO_HANDLE_OUT : GESSO_HANDLE_IN;
        const double angle =
            atan(gesso_point_get_slope(point, handle) * aspect) + direction * TURN_DEGREES * G_PI / 180;
        gesso_point_set_slope(point, handle, tan(CLAMP(angle, -steepest, steepest)) / aspect, false);
    }
}

static void flip_values(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    gesso_shape_flip_values(gesso_tracks_get_current(tracks));
}

static void make_curve(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    GessoTrack *track = gesso_tracks_get_current(tracks);
    GessoDistribution *curve = gesso_shape_read(track, track->text);
    gesso_track_set_curve(track, curve ? curve : gesso_shape_read(track, "1"));
}

static void select_all(GtkWidget *editor, GessoTracks *tracks, int selected)
{
    gesso_tracks_select_all(tracks, selected);
}

static void fit(GtkWidget *editor, GessoTracks *tracks, int what)
{
    gesso_curve_view_fit(get_pointer(editor)->view, tracks, (GessoFit)what);
}

static void zoom(GtkWidget *editor, GessoTracks *tracks, int direction)
{
    GessoCurveView *view = get_pointer(editor)->view;
    const GessoPoint lead = gesso_tracks_get_lead(tracks);
    const GessoSpot middle = {view->left + view->width / 2, view->top + view->height / 2};
    const GessoSpot at = lead.track ? gesso_point_locate(view, lead) : middle;
    gesso_curve_view_zoom(view, at.x, at.y, pow(KEY_ZOOM, direction), pow(KEY_ZOOM, direction));
}

static bool is_snapping(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    return get_pointer(editor)->view->snapping;
}

static void toggle_snapping(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    get_pointer(editor)->view->snapping ^= true;
}

static bool is_normalised(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    return get_pointer(editor)->view->normalised;
}

static void toggle_normalised(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    get_pointer(editor)->view->normalised ^= true;
    fit(editor, tracks, GESSO_FIT_ALL);
}

static void go_to_field(GtkWidget *widget, GessoTracks *tracks, int is_value)
{
    const GessoCurveEditor *editor = GESSO_CURVE_EDITOR(widget);
    gtk_widget_grab_focus(is_value ? editor->value_field : editor->time_field);
}

static void go_back(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    GtkWidget *graph = GTK_WIDGET(GESSO_CURVE_EDITOR(editor)->graph);
    if (gtk_widget_is_focus(graph))
        gesso_tracks_select_all(tracks, false);
    gtk_widget_grab_focus(graph);
}

static void show_presets(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    g_signal_emit_by_name(GESSO_CURVE_EDITOR(editor)->presets, "clicked");
}

static const GessoCurveCommand commands[] = {
    {"add", "Add Key", "Insert KP_Insert i", NULL, GESSO_NEEDS_CURVE, true, .run = gesso_run_add_key},
    {"add-here", "Add Key Here", NULL, NULL, GESSO_NEEDS_CURVE, true, .run = add_at_menu},
    {"delete", "Delete Keys", "Delete KP_Delete BackSpace", NULL, GESSO_NEEDS_KEY, true, .run = gesso_run_delete_keys},
    {"automatic", "Make Tangents Automatic", "4", "gesso-tangent-automatic-symbolic", GESSO_NEEDS_KEY, true,
     .run = set_tangents, GESSO_TANGENTS_AUTOMATIC},
    {"flat", "Flatten Tangents", "5", "gesso-tangent-flat-symbolic", GESSO_NEEDS_KEY, true, .run = set_tangents,
     GESSO_TANGENTS_FLAT},
    {"join", "Join Tangents", "6", NULL, GESSO_NEEDS_KEY, true, .run = set_tangents, GESSO_TANGENTS_JOINED},
    {"turn-up", "Turn Tangents", "Page_Up", NULL, GESSO_NEEDS_KEY, true, .run = turn_tangents, 1},
    {"turn-down", "Turn Tangents", "Page_Down", NULL, GESSO_NEEDS_KEY, true, .run = turn_tangents, -1},
    {"flip-time", "Flip in Time", NULL, NULL, GESSO_NEEDS_CURVE, true, .run = gesso_run_flip_time},
    {"flip-values", "Flip Values", NULL, NULL, GESSO_NEEDS_CURVE, true, .run = flip_values},
    {"make-curve", "Make a Curve", NULL, NULL, GESSO_NEEDS_TRACK, true, .run = make_curve},
    {"presets", "Choose a Preset…", "p", NULL, GESSO_NEEDS_CURVE, .run = show_presets},
    {"select-all", "Select All", "<Control>a", NULL, GESSO_NEEDS_TRACK, .run = select_all, true},
    {"select-none", "Select None", "<Control><Shift>a", NULL, GESSO_NEEDS_KEY, .run = select_all, false},
    {"back", "Go Back", "Escape", NULL, GESSO_NEEDS_TRACK, .run = go_back},
    {"time", "Type a Time", "t", NULL, GESSO_NEEDS_KEY, .run = go_to_field, false},
    {"value", "Type a Value", "v", NULL, GESSO_NEEDS_KEY, .run = go_to_field, true},
    {"fit", "Fit All", "a", "gesso-frame-symbolic", GESSO_NEEDS_TRACK, .run = fit, GESSO_FIT_ALL},
    {"fit-selection", "Fit Selection", "f", NULL, GESSO_NEEDS_TRACK, .run = fit, GESSO_FIT_SELECTION},
    {"zoom-in", "Zoom In", "plus equal KP_Add", NULL, GESSO_NEEDS_TRACK, .run = zoom, 1},
    {"zoom-out", "Zoom Out", "minus KP_Subtract", NULL, GESSO_NEEDS_TRACK, .run = zoom, -1},
    {"snap", "Snap to the Grid", "s", "gesso-snap-symbolic", GESSO_NEEDS_TRACK, .run = toggle_snapping,
     .is_on = is_snapping},
    {"normalise", "Normalise: Give Each Track the Full Height", "n", "gesso-normalise-symbolic", GESSO_NEEDS_TRACK,
     .run = toggle_normalised, .is_on = is_normalised},
    {0},
};

static GMenu *make_menu(GtkWidget *editor, const char *first)
{
    GMenu *menu = g_menu_new();
    g_autoptr(GMenu) kinds = g_menu_new();
    gesso_curve_commands_append(editor, kinds, "linear constant cubic");
    gesso_curve_commands_append(editor, kinds, "automatic flat join");
    gesso_curve_commands_append(editor, menu, first);
    g_menu_append_submenu(menu, "Interpolation", G_MENU_MODEL(kinds));
    gesso_curve_commands_append(editor, menu, "presets flip-time flip-values copy paste");
    gesso_curve_commands_append(editor, menu, "select-all fit-selection fit");
    return menu;
}

/* The Menu key gives a place on the axis, where no key can go. */
static void show_graph_menu(GtkWidget *graph, double x, double y)
{
    GtkWidget *widget = gtk_widget_get_ancestor(graph, GESSO_TYPE_CURVE_EDITOR);
    GessoCurveEditor *editor = GESSO_CURVE_EDITOR(widget);
    gtk_widget_grab_focus(graph);
    gesso_hand_in_edits(graph);
    editor->menu_spot = (GessoSpot){x, y};
    const GessoHit hit = gesso_pointer_find(get_pointer(editor), editor->menu_spot);
    if (hit.grip == GESSO_GRIP_KEY && !gesso_point_is_selected(hit.point)) {
        gesso_tracks_select_all(editor->tracks, false);
        gesso_tracks_select(editor->tracks, hit.point, true);
    } else if (hit.grip == GESSO_GRIP_LINE) {
        gesso_tracks_set_current(editor->tracks, hit.point.track);
    }
    gesso_tracks_notify(editor->tracks);
    const bool has_room = x >= gesso_curve_graph_get_area(editor->graph)->origin.x && hit.grip != GESSO_GRIP_KEY;
    g_autoptr(GMenu) menu = make_menu(widget, has_room ? "add-here delete" : "add delete");
    gesso_show_menu(graph, G_MENU_MODEL(menu), x, y);
}

static void on_more_clicked(GtkWidget *button, GtkWidget *editor)
{
    g_autoptr(GMenu) menu = make_menu(editor, "add delete");
    gesso_hand_in_edits(editor);
    const GdkRectangle place = gesso_locate_in_parent(button);
    gesso_show_menu(gtk_widget_get_parent(button), G_MENU_MODEL(menu), place.x, place.y + place.height);
}

/* The toolbar */

/* A typed value goes to all the selected keys; a dragged one moves them together. */
static void apply_value(GtkWidget *field, GessoTracks *tracks, bool dragging)
{
    const double value = gesso_number_field_get_value(GESSO_NUMBER_FIELD(field));
    const GessoPoint lead = gesso_tracks_get_lead(tracks);
    if (!dragging) {
        gesso_keys_set_value(tracks, value);
        return;
    }
    const double rise = value - gesso_point_get_value(lead);
    for (guint i = 0; i < gesso_tracks_count(tracks); i++)
        gesso_keys_raise(gesso_tracks_get(tracks, i), rise);
    gesso_point_set_value(lead, value);
}

static void make_value_field(GessoCurveEditor *editor, const GessoProperty *property)
{
    GtkWidget *old = editor->value_field;
    GtkWidget *bar = gtk_widget_get_parent(editor->time_field);
    editor->value_property = *property;
    editor->value_field = gesso_number_field_new(property, "Value");
    gesso_number_field_set_caption(GESSO_NUMBER_FIELD(editor->value_field), "Value");
    gesso_curve_control_connect(editor->value_field, editor->tracks, "Set Value", apply_value);
    gtk_widget_add_css_class(editor->value_field, "value");
    gtk_widget_set_tooltip_text(editor->value_field, "Value of the Selected Keys (V)");
    gtk_box_insert_child_after(GTK_BOX(bar), editor->value_field, editor->time_field);
    if (old)
        gtk_box_remove(GTK_BOX(bar), old);
}

static bool have_same_field(const GessoProperty *a, const GessoProperty *b)
{
    return a->type == b->type && a->unit == b->unit && a->step == b->step && a->limits.min == b->limits.min &&
           a->limits.max == b->limits.max;
}

static void show_lead(GessoCurveEditor *editor)
{
    const GessoPoint lead = gesso_tracks_get_lead(editor->tracks);
    const bool remake = lead.track && !have_same_field(&lead.track->property, &editor->value_property);
    if ((remake || !lead.track) && (has_focus_in(editor->value_field) || has_focus_in(editor->time_field)))
        gtk_widget_grab_focus(GTK_WIDGET(editor->graph));
    if (remake)
        make_value_field(editor, &lead.track->property);
    gtk_widget_set_sensitive(editor->time_field, lead.track != NULL);
    gtk_widget_set_sensitive(editor->value_field, lead.track != NULL);
    gesso_number_field_set_value(GESSO_NUMBER_FIELD(editor->time_field), lead.track ? gesso_point_get_time(lead) : 0);
    gesso_number_field_set_value(GESSO_NUMBER_FIELD(editor->value_field), lead.track ? gesso_point_get_value(lead) : 0);
}

static void append_buttons(GtkWidget *editor, GtkBox *bar, const char *const *names)
{
    for (; *names; names++)
        gtk_box_append(bar, gesso_curve_commands_make_button(editor, *names));
}

static GtkWidget *make_toolbar(GessoCurveEditor *editor)
{
    GtkWidget *widget = GTK_WIDGET(editor);
    GtkBox *bar = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_add_css_class(GTK_WIDGET(bar), "gesso-toolbar");
    editor->time_field = gesso_time_field_new(editor->tracks, "Time", "Set Time");
    gtk_widget_set_tooltip_text(editor->time_field, "Time of the Selected Keys (T)");
    gtk_box_append(bar, editor->time_field);
    make_value_field(editor, &(GessoProperty){0});
    append_buttons(widget, bar, (const char *[]){"linear", "constant", "cubic", NULL});
    gtk_box_append(bar, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    append_buttons(widget, bar, (const char *[]){"automatic", "flat", NULL});
    gtk_box_append(bar, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    editor->presets = gesso_presets_button_new(editor->tracks, gesso_curve_presets, gesso_shape_make_curve);
    gtk_widget_set_hexpand(editor->presets, TRUE);
    gtk_widget_set_halign(editor->presets, GTK_ALIGN_START);
    gtk_box_append(bar, editor->presets);
    append_buttons(widget, bar, (const char *[]){"snap", "normalise", "fit", NULL});
    GtkWidget *more = gesso_icon_button_new("view-more-symbolic", "More Curve Commands", NULL);
    g_signal_connect(more, "clicked", G_CALLBACK(on_more_clicked), editor);
    gtk_box_append(bar, more);
    return GTK_WIDGET(bar);
}

/* The whole */

static GtkWidget *make_notice(void)
{
    GtkWidget *notice = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(notice, "gesso-notice");
    gtk_box_append(GTK_BOX(notice), gtk_label_new("This value is not a curve now."));
    gtk_box_append(GTK_BOX(notice), g_object_new(GTK_TYPE_BUTTON, "label", "Make a Curve", "action-name",
                                                 "curve.make-curve", "focus-on-click", FALSE, NULL));
    return notice;
}

static GtkWidget *make_workplace(GessoCurveEditor *editor)
{
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", editor->graph, NULL);
    editor->notice = make_notice();
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), editor->notice);
    GtkWidget *list = gesso_track_list_new(editor->tracks, editor->graph);
    GtkWidget *panes =
        g_object_new(GTK_TYPE_PANED, "start-child", list, "end-child", overlay, "position", LIST_WIDTH,
                     "resize-start-child", FALSE, "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(column), make_toolbar(editor));
    gtk_box_append(GTK_BOX(column), panes);
    return column;
}

static void on_changed(GessoCurveEditor *editor)
{
    const GessoTrack *current = gesso_tracks_get_current(editor->tracks);
    show_lead(editor);
    gtk_widget_set_visible(editor->notice, current && !current->curve);
    gtk_stack_set_visible_child_name(GTK_STACK(editor->pages), current ? "tracks" : "empty");
}

static void on_list_changed(GessoCurveEditor *editor)
{
    g_signal_emit(editor, tracks_changed, 0);
}

/* A sheet may still change while something else keeps the editor from being freed. */
static void dispose(GObject *object)
{
    GessoCurveEditor *editor = GESSO_CURVE_EDITOR(object);
    g_signal_handlers_disconnect_by_data(editor->tracks, editor);
    gesso_tracks_end(editor->tracks, true);
    G_OBJECT_CLASS(gesso_curve_editor_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    g_object_unref(GESSO_CURVE_EDITOR(object)->tracks);
    G_OBJECT_CLASS(gesso_curve_editor_parent_class)->finalize(object);
}

static void gesso_curve_editor_class_init(GessoCurveEditorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "curveeditor");
    tracks_changed =
        g_signal_new("tracks-changed", GESSO_TYPE_CURVE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_curve_editor_init(GessoCurveEditor *editor)
{
    editor->tracks = gesso_tracks_new();
    g_signal_connect_object(editor->tracks, "list-changed", G_CALLBACK(on_list_changed), editor, G_CONNECT_SWAPPED);
    g_signal_connect_object(editor->tracks, "changed", G_CALLBACK(on_changed), editor, G_CONNECT_SWAPPED);
    editor->graph = gesso_curve_graph_new(editor->tracks);
    gesso_add_context_menu(GTK_WIDGET(editor->graph), show_graph_menu);
    gesso_curve_commands_install(GTK_WIDGET(editor), GTK_WIDGET(editor->graph), editor->tracks, commands);

    const char *guidance = "Make a property a curve, then click its sketch.";
    editor->pages = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    gtk_stack_add_named(GTK_STACK(editor->pages),
                        gesso_empty_state_new("gesso-key-cubic-symbolic", guidance, NULL, NULL), "empty");
    gtk_stack_add_named(GTK_STACK(editor->pages), make_workplace(editor), "tracks");
    adw_bin_set_child(ADW_BIN(editor), editor->pages);
    on_changed(editor);
}

GtkWidget *gesso_curve_editor_new(void)
{
    return g_object_new(GESSO_TYPE_CURVE_EDITOR, NULL);
}
