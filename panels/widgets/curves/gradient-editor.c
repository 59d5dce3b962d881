#include "panels/widgets/curves/gradient-editor.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/curves/commands.h"
#include "panels/widgets/curves/gradient-bar.h"
#include "panels/widgets/curves/key-controls.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/pending.h"
#include "panels/widgets/swatch.h"

#define ALPHA 3
#define COLOUR_DIGITS 4

struct _GessoGradientEditor {
    AdwBin parent;
    GessoTracks *tracks;
    GtkWidget *bar, *position, *swatch, *alpha, *presets;
};

G_DEFINE_FINAL_TYPE(GessoGradientEditor, gesso_gradient_editor, ADW_TYPE_BIN)

static void choose_colour(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    g_signal_emit_by_name(GESSO_GRADIENT_EDITOR(editor)->swatch, "clicked");
}

static void show_presets(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    g_signal_emit_by_name(GESSO_GRADIENT_EDITOR(editor)->presets, "clicked");
}

static const GessoCurveCommand commands[] = {
    {"add", "Add Stop", "Insert KP_Insert i", "list-add-symbolic", GESSO_NEEDS_CURVE, true, .run = gesso_run_add_key},
    {"delete", "Delete Stop", "Delete KP_Delete BackSpace", "list-remove-symbolic", GESSO_NEEDS_KEY, true,
     .run = gesso_run_delete_keys},
    {"reverse", "Reverse Gradient", "r", "gesso-reverse-symbolic", GESSO_NEEDS_CURVE, true, .run = gesso_run_flip_time},
    {"colour", "Choose Colour…", NULL, NULL, GESSO_NEEDS_KEY, .run = choose_colour},
    {"presets", "Choose a Preset…", "p", NULL, GESSO_NEEDS_CURVE, .run = show_presets},
    {0},
};

static void on_stop_opened(GtkWidget *editor)
{
    gtk_widget_activate_action(editor, "curve.colour", NULL);
}

static void show_menu(GtkWidget *bar, double x, double y)
{
    GtkWidget *editor = gtk_widget_get_ancestor(bar, GESSO_TYPE_GRADIENT_EDITOR);
    g_autoptr(GMenu) menu = g_menu_new();
    gtk_widget_grab_focus(bar);
    gesso_hand_in_edits(bar);
    /* The Menu key gives the left edge, and means the selected stop. */
    if (x > 0)
        gesso_gradient_bar_select_at(GESSO_GRADIENT_BAR(bar), x, y);
    gesso_curve_commands_append(editor, menu, "colour add delete");
    gesso_curve_commands_append(editor, menu, "linear constant cubic");
    gesso_curve_commands_append(editor, menu, "presets reverse copy paste");
    gesso_show_menu(bar, G_MENU_MODEL(menu), x, y);
}

static void set_channel(GessoTracks *tracks, int channel, double value)
{
    GessoPoint point = gesso_tracks_get_lead(tracks);
    point.line = GESSO_LINE(GESSO_LINE_SIDE(point.line), channel);
    if ((float)value != (float)gesso_point_get_value(point))
        gesso_point_set_value(point, gesso_round_to_digits(value, COLOUR_DIGITS));
}

static void apply_colour(GtkWidget *swatch, GessoTracks *tracks, bool dragging)
{
    const double *numbers = gesso_swatch_get_numbers(GESSO_SWATCH(swatch));
    for (int channel = 0; channel < gesso_tracks_get_current(tracks)->property.count; channel++)
        set_channel(tracks, channel, numbers[channel]);
}

static void apply_alpha(GtkWidget *field, GessoTracks *tracks, bool dragging)
{
    set_channel(tracks, ALPHA, gesso_number_field_get_value(GESSO_NUMBER_FIELD(field)));
}

/* Some stop is always selected, except while one is being pulled off the bar. */
static void on_changed(GessoGradientEditor *editor)
{
    const GessoTrack *track = gesso_tracks_get_current(editor->tracks);
    const GessoPoint lead = gesso_tracks_get_lead(editor->tracks);
    gtk_widget_set_sensitive(GTK_WIDGET(editor), track && track->curve);
    if (!lead.track && track && track->curve && !gesso_tracks_is_editing(editor->tracks)) {
        gesso_keys_walk(editor->tracks, 0, false);
        gesso_tracks_notify(editor->tracks);
    }
    if (!lead.track)
        return;
    const double *numbers = gesso_stop_get_colour(lead);
    gesso_number_field_set_value(GESSO_NUMBER_FIELD(editor->position), gesso_point_get_time(lead));
    gesso_swatch_set_numbers(GESSO_SWATCH(editor->swatch), numbers);
    gesso_number_field_set_value(GESSO_NUMBER_FIELD(editor->alpha), numbers[ALPHA]);
}

static GtkWidget *make_fields(GessoGradientEditor *editor, const GessoProperty *property)
{
    GtkBox *line = g_object_new(GTK_TYPE_BOX, "spacing", 4, "homogeneous", TRUE, NULL);
    editor->position = gesso_time_field_new(editor->tracks, "At", "Move Stop");
    gesso_set_accessible_name(editor->position, "Stop position");
    gtk_widget_set_tooltip_text(editor->position, property->over_life ? "Position in the Particle's Life"
                                                                      : "Position in the Emitter's Duration");
    editor->swatch = gesso_swatch_new(property, "Stop colour");
    gesso_curve_control_connect(editor->swatch, editor->tracks, "Set Colour", apply_colour);
    editor->alpha = gesso_number_field_new(&(GessoProperty){.limits = {0, 1}}, "Stop alpha");
    gesso_number_field_set_caption(GESSO_NUMBER_FIELD(editor->alpha), "Alpha");
    gesso_curve_control_connect(editor->alpha, editor->tracks, "Set Alpha", apply_alpha);
    gtk_widget_set_visible(editor->alpha, property->count > ALPHA);
    gtk_box_append(line, editor->position);
    gtk_box_append(line, editor->swatch);
    gtk_box_append(line, editor->alpha);
    return GTK_WIDGET(line);
}

static GtkWidget *make_buttons(GessoGradientEditor *editor)
{
    static const char *const names[] = {"linear", "constant", "cubic", NULL, "reverse", "add", "delete"};
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1);
    gtk_widget_add_css_class(line, "buttons");
    editor->presets = gesso_presets_button_new(editor->tracks, gesso_gradient_presets, gesso_shape_make_gradient);
    gtk_widget_set_hexpand(editor->presets, TRUE);
    gtk_widget_set_halign(editor->presets, GTK_ALIGN_CENTER);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        gtk_box_append(GTK_BOX(line),
                       names[i] ? gesso_curve_commands_make_button(GTK_WIDGET(editor), names[i]) : editor->presets);
    /* Tab goes from value to value in an inspector. The bar has a key and a menu item for each of these. */
    for (GtkWidget *button = gtk_widget_get_first_child(line); button; button = gtk_widget_get_next_sibling(button))
        gtk_widget_set_focusable(button, FALSE);
    return line;
}

static void dispose(GObject *object)
{
    GessoGradientEditor *editor = GESSO_GRADIENT_EDITOR(object);
    if (editor->tracks) {
        g_signal_handlers_disconnect_by_data(editor->tracks, editor);
        gesso_tracks_end(editor->tracks, true);
    }
    g_clear_object(&editor->tracks);
    G_OBJECT_CLASS(gesso_gradient_editor_parent_class)->dispose(object);
}

static void gesso_gradient_editor_class_init(GessoGradientEditorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "gradienteditor");
}

static void gesso_gradient_editor_init(GessoGradientEditor *editor)
{
    editor->tracks = gesso_tracks_new();
}

GtkWidget *gesso_gradient_editor_new(GessoSheet *sheet, const char *property, const char *name)
{
    GessoGradientEditor *editor = g_object_new(GESSO_TYPE_GRADIENT_EDITOR, NULL);
    GessoTrack *track = gesso_tracks_add(editor->tracks, sheet, property, name);
    gesso_set_accessible_name(GTK_WIDGET(editor), name);
    if (!track)
        return GTK_WIDGET(editor);
    /* With one component showing, each side has one point for each key. */
    track->hidden_components = ~1U;
    g_autofree char *bar_name = g_strconcat(name, " stops", NULL);
    editor->bar = gesso_gradient_bar_new(editor->tracks, bar_name);
    gesso_curve_commands_install(GTK_WIDGET(editor), editor->bar, editor->tracks, commands);
    gesso_add_context_menu(editor->bar, show_menu);
    g_signal_connect_swapped(editor->bar, "stop-opened", G_CALLBACK(on_stop_opened), editor);

    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    gtk_box_append(GTK_BOX(column), editor->bar);
    gtk_box_append(GTK_BOX(column), make_fields(editor, &track->property));
    gtk_box_append(GTK_BOX(column), make_buttons(editor));
    adw_bin_set_child(ADW_BIN(editor), column);
    g_signal_connect_object(editor->tracks, "changed", G_CALLBACK(on_changed), editor, G_CONNECT_SWAPPED);
    gesso_tracks_notify(editor->tracks);
    return GTK_WIDGET(editor);
}
