#include "panels/widgets/curves/key-controls.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/curves/sketch.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/pending.h"

#include <math.h>

#define BINDING_KEY "gesso-curve-binding"
#define OFFER_KEY "gesso-preset-offer"
#define PRESET_KEY "gesso-preset"
#define CLICK_KEY "gesso-last-click"
#define SKETCH_WIDTH 72

/* Fields */

typedef struct {
    GessoTracks *tracks;
    const char *label;
    GessoApplyControl apply;
    bool dragging;
} Binding;

static void free_binding(gpointer data)
{
    g_object_unref(((Binding *)data)->tracks);
    g_free(data);
}

static void on_drag_begun(Binding *binding)
{
    gesso_tracks_begin(binding->tracks, binding->label);
    binding->dragging = true;
}

static void on_drag_ended(Binding *binding, gboolean keep)
{
    binding->dragging = false;
    gesso_tracks_end(binding->tracks, keep);
}

static void on_edited(GtkWidget *control, const Binding *binding)
{
    GessoTracks *tracks = binding->tracks;
    if (!gesso_tracks_get_lead(tracks).track)
        return;
    if (binding->dragging && gesso_tracks_is_editing(tracks))
        gesso_tracks_rewind(tracks);
    else
        gesso_tracks_begin(tracks, binding->label);
    binding->apply(control, tracks, binding->dragging);
    if (binding->dragging)
        gesso_tracks_write(tracks);
    else
        gesso_tracks_end(tracks, true);
}

void gesso_curve_control_connect(GtkWidget *control, GessoTracks *tracks, const char *label, GessoApplyControl apply)
{
    Binding *binding = g_new(Binding, 1);
    *binding = (Binding){g_object_ref(tracks), label, apply, false};
    g_object_set_data_full(G_OBJECT(control), BINDING_KEY, binding, free_binding);
    g_signal_connect_swapped(control, "drag-begun", G_CALLBACK(on_drag_begun), binding);
    g_signal_connect_swapped(control, "drag-ended", G_CALLBACK(on_drag_ended), binding);
    g_signal_connect(control, "edited", G_CALLBACK(on_edited), binding);
}

/* A typed time lines the tracks up; a dragged one moves them together. */
static void apply_time(GtkWidget *field, GessoTracks *tracks, bool dragging)
{
    const double time = gesso_number_field_get_value(GESSO_NUMBER_FIELD(field));
    if (dragging)
        gesso_keys_shift(tracks, time - gesso_point_get_time(gesso_tracks_get_lead(tracks)));
    else
        gesso_keys_set_time(tracks, time);
}

GtkWidget *gesso_time_field_new(GessoTracks *tracks, const char *name, const char *label)
{
    GtkWidget *field = gesso_number_field_new(&(GessoProperty){.limits = {0, 1}}, name);
    gesso_number_field_set_caption(GESSO_NUMBER_FIELD(field), name);
    gesso_curve_control_connect(field, tracks, label, apply_time);
    return field;
}

/* Presets */

typedef struct {
    GessoTracks *tracks;
    const GessoPreset *presets;
    GessoMakeShape make;
} Offer;

static void free_offer(gpointer data)
{
    g_object_unref(((Offer *)data)->tracks);
    g_free(data);
}

static void on_preset_clicked(GtkWidget *button, const Offer *offer)
{
    const GessoPreset *preset = g_object_get_data(G_OBJECT(button), PRESET_KEY);
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(button, GTK_TYPE_POPOVER)));
    const GessoTrack *track = gesso_tracks_get_current(offer->tracks);
    if (track && track->curve)
        gesso_tracks_replace(offer->tracks, offer->make(track, preset), "Apply Preset");
}

/* A gradient shows as it would come out, and a curve as its bare shape. */
static GtkWidget *sketch_preset(const Offer *offer, const GessoPreset *preset)
{
    static const GessoProperty share = {.name = "preset", .forms = GESSO_ALL_FORMS};
    const GessoTrack *track = gesso_tracks_get_current(offer->tracks);
    const bool is_gradient = offer->presets == gesso_gradient_presets;
    g_autoptr(GessoDistribution) shape = is_gradient
                                             ? offer->make(track, preset)
                                             : gesso_distribution_parse(&share, preset->text, (GessoPlace){0}, NULL);
    GtkWidget *sketch = gesso_sketch_new(SKETCH_WIDTH, is_gradient ? 18 : 30);
    gesso_sketch_show(sketch, is_gradient ? &track->property : &share, shape, NULL);
    return sketch;
}

static GtkWidget *make_preset_button(Offer *offer, const GessoPreset *preset)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    gtk_box_append(GTK_BOX(content), sketch_preset(offer, preset));
    gtk_box_append(GTK_BOX(content), gtk_label_new(preset->name));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, NULL);
    gtk_widget_add_css_class(button, "stock");
    gesso_set_accessible_name(button, preset->name);
    g_object_set_data(G_OBJECT(button), PRESET_KEY, (gpointer)preset);
    g_signal_connect(button, "clicked", G_CALLBACK(on_preset_clicked), offer);
    return button;
}

GdkRectangle gesso_locate_in_parent(GtkWidget *button)
{
    GdkRectangle place;
    gtk_widget_get_allocation(button, &place);
    return place;
}

static void show_presets(GtkWidget *button, Offer *offer)
{
    gesso_hand_in_edits(button);
    const GessoTrack *track = gesso_tracks_get_current(offer->tracks);
    if (!track || !track->curve)
        return;
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2, NULL);
    for (int i = 0; offer->presets[i].name; i++)
        gtk_grid_attach(GTK_GRID(grid), make_preset_button(offer, &offer->presets[i]), i % 3, i / 3, 1, 1);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", grid, NULL);
    gtk_widget_add_css_class(popover, "gesso-picker");
    gesso_set_accessible_name(popover, "Presets");
    const GdkRectangle place = gesso_locate_in_parent(button);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &place);
    gesso_show_popover(gtk_widget_get_parent(button), popover);
}

GtkWidget *gesso_presets_button_new(GessoTracks *tracks, const GessoPreset *presets, GessoMakeShape make)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", "Presets", "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    Offer *offer = g_new(Offer, 1);
    *offer = (Offer){g_object_ref(tracks), presets, make};
    g_object_set_data_full(G_OBJECT(button), OFFER_KEY, offer, free_offer);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_HAS_POPUP, TRUE, -1);
    g_signal_connect(button, "clicked", G_CALLBACK(show_presets), offer);
    return button;
}

/* Input */

GessoArrow gesso_read_arrow(guint key)
{
    return (GessoArrow){
        (key == GDK_KEY_Right || key == GDK_KEY_KP_Right) - (key == GDK_KEY_Left || key == GDK_KEY_KP_Left),
        (key == GDK_KEY_Up || key == GDK_KEY_KP_Up) - (key == GDK_KEY_Down || key == GDK_KEY_KP_Down),
    };
}

typedef struct {
    guint32 time;
    double x, y;
} Click;

bool gesso_is_second_click(GtkGesture *gesture, double x, double y)
{
    GtkEventController *controller = GTK_EVENT_CONTROLLER(gesture);
    const Click click = {gtk_event_controller_get_current_event_time(controller), x, y};
    const Click *last = g_object_get_data(G_OBJECT(gesture), CLICK_KEY);
    int milliseconds = 0;
    int pixels = 0;
    g_object_get(gtk_widget_get_settings(gtk_event_controller_get_widget(controller)), "gtk-double-click-time",
                 &milliseconds, "gtk-double-click-distance", &pixels, NULL);
    const bool is_second = last && click.time && click.time - last->time <= (guint32)milliseconds &&
                           hypot(x - last->x, y - last->y) <= pixels;
    g_object_set_data_full(G_OBJECT(gesture), CLICK_KEY, is_second ? NULL : g_memdup2(&click, sizeof click), g_free);
    return is_second;
}
