#include "panels/widgets/colour-picker.h"

#include "panels/widgets/colour-area.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/number-scale.h"

#include <math.h>

enum { ALPHA = 3, CHANNELS, AREAS = GESSO_AREA_ALPHA + 1 };

struct _GessoColourPicker {
    GtkPopover parent;
    GessoNumberScale scale; /* Of one channel. */
    bool linear;
    double numbers[CHANNELS], first_numbers[CHANNELS];
    GessoColour colour; /* Remembers what the numbers cannot, such as the hue of a grey. */
    bool changing;
    GtkWidget *areas[AREAS], *channels[CHANNELS], *intensity; /* Those that do not apply are NULL. */
    GtkWidget *hex;
    bool hex_pending; /* It holds typing that the colour has not taken. */
};

G_DEFINE_FINAL_TYPE(GessoColourPicker, gesso_colour_picker, GTK_TYPE_POPOVER)

const double *gesso_colour_picker_get_numbers(GessoColourPicker *picker)
{
    return picker->numbers;
}

static void on_hex_changed(GessoColourPicker *picker);

static void show_hex(GessoColourPicker *picker)
{
    g_autofree char *hex = gesso_colour_format_hex(&picker->colour, picker->numbers[ALPHA]);
    g_signal_handlers_block_by_func(picker->hex, on_hex_changed, picker);
    if (!g_str_equal(hex, gtk_editable_get_text(GTK_EDITABLE(picker->hex))))
        gtk_editable_set_text(GTK_EDITABLE(picker->hex), hex);
    g_signal_handlers_unblock_by_func(picker->hex, on_hex_changed, picker);
    gtk_widget_remove_css_class(picker->hex, "error");
    picker->hex_pending = false;
}

static void show_all_but_hex(GessoColourPicker *picker)
{
    for (int i = 0; i < AREAS && picker->areas[i]; i++)
        gesso_colour_area_show(GESSO_COLOUR_AREA(picker->areas[i]), &picker->colour, picker->numbers[ALPHA]);
    for (int i = 0; i < CHANNELS && picker->channels[i]; i++)
        gesso_number_field_set_value(GESSO_NUMBER_FIELD(picker->channels[i]), picker->numbers[i]);
    if (picker->intensity)
        gesso_number_field_set_value(GESSO_NUMBER_FIELD(picker->intensity), picker->colour.stops);
}

static void publish(GessoColourPicker *picker)
{
    for (int i = 0; i < CHANNELS; i++)
        picker->numbers[i] = gesso_number_scale_fit(&picker->scale, picker->numbers[i]);
    show_all_but_hex(picker);
    if (!picker->changing) {
        picker->changing = true;
        g_signal_emit_by_name(picker, "drag-begun");
    }
    g_signal_emit_by_name(picker, "edited");
}

static void end_visit(GessoColourPicker *picker, bool keep)
{
    if (!picker->changing)
        return;
    picker->changing = false;
    if (!keep) {
        memcpy(picker->numbers, picker->first_numbers, sizeof picker->numbers);
        g_signal_emit_by_name(picker, "edited");
    }
    g_signal_emit_by_name(picker, "drag-ended", (gboolean)keep);
}

/* A pointer is not exact to more digits than these, and files read better without them. */
static void write_rounded(GessoColourPicker *picker)
{
    gesso_colour_write(&picker->colour, picker->numbers, picker->linear);
    for (int i = 0; i < ALPHA; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        const double channel = picker->numbers[i] < 1e-9 ? 0 : picker->numbers[i];
        picker->numbers[i] = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.4g", channel), NULL);
    }
}

static void on_area_moved(GtkWidget *area, double across, double up, GessoColourPicker *picker)
{
    if (area == picker->areas[GESSO_AREA_SHADE]) {
        picker->colour.saturation = across;
        picker->colour.value = up;
    } else if (area == picker->areas[GESSO_AREA_HUE]) {
        picker->colour.hue = across;
    }
    if (area == picker->areas[GESSO_AREA_ALPHA])
        picker->numbers[ALPHA] = round(across * 1000) / 1000;
    else
        write_rounded(picker);
    publish(picker);
    show_hex(picker);
}

static void on_channel_edited(GessoNumberField *field, GessoColourPicker *picker)
{
    for (int i = 0; i < CHANNELS; i++)
        if (picker->channels[i] == GTK_WIDGET(field))
            picker->numbers[i] = gesso_number_field_get_value(field);
    if (GTK_WIDGET(field) != picker->channels[ALPHA]) {
        picker->colour.stops = 0;
        gesso_colour_read(&picker->colour, picker->numbers, picker->linear);
    }
    publish(picker);
    show_hex(picker);
}

static void on_intensity_edited(GessoNumberField *field, GessoColourPicker *picker)
{
    picker->colour.stops = gesso_number_field_get_value(field);
    write_rounded(picker);
    publish(picker);
}

static bool read_hex(GessoColourPicker *picker, int fewest_digits)
{
    GessoColour colour = picker->colour;
    double alpha = picker->numbers[ALPHA];
    const char *text = gtk_editable_get_text(GTK_EDITABLE(picker->hex));
    g_autofree char *present = gesso_colour_format_hex(&colour, alpha);
    if (g_str_equal(text, present))
        return true;
    if (gesso_colour_parse_hex(&colour, &alpha, text) < fewest_digits)
        return false;
    picker->colour = colour;
    gesso_colour_write(&colour, picker->numbers, picker->linear);
    if (picker->channels[ALPHA])
        picker->numbers[ALPHA] = alpha;
    publish(picker);
    return true;
}

/* Three digits wait for the picker to close, as they are more often the start of six. */
static void on_hex_changed(GessoColourPicker *picker)
{
    gtk_widget_remove_css_class(picker->hex, "error");
    picker->hex_pending = !read_hex(picker, 6);
}

static void on_hex_activated(GessoColourPicker *picker)
{
    if (read_hex(picker, 3)) {
        gtk_popover_popdown(GTK_POPOVER(picker));
        return;
    }
    gtk_widget_add_css_class(picker->hex, "error");
    gtk_widget_error_bell(picker->hex);
}

static gboolean on_key_pressed(GessoColourPicker *picker, guint key, guint code, GdkModifierType modifiers)
{
    const bool cancel = key == GDK_KEY_Escape || (key == GDK_KEY_z && modifiers & GDK_CONTROL_MASK);
    if (!cancel && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
        return FALSE;
    if (cancel) {
        show_hex(picker);
        end_visit(picker, false);
    }
    gtk_popover_popdown(GTK_POPOVER(picker));
    return TRUE;
}

static void unmap(GtkWidget *widget)
{
    GessoColourPicker *picker = GESSO_COLOUR_PICKER(widget);
    if (picker->hex_pending)
        read_hex(picker, 3);
    /* A field that is being typed into hands in its number as it goes. */
    GTK_WIDGET_CLASS(gesso_colour_picker_parent_class)->unmap(widget);
    end_visit(picker, true);
}

static void gesso_colour_picker_class_init(GessoColourPickerClass *class)
{
    GTK_WIDGET_CLASS(class)->unmap = unmap;
    gesso_install_edit_signals(class);
}

static void gesso_colour_picker_init(GessoColourPicker *picker)
{
    gtk_widget_add_css_class(GTK_WIDGET(picker), "gesso-picker");
    gesso_set_accessible_name(GTK_WIDGET(picker), "Colour picker");
}

static GtkWidget *make_field(const GessoProperty *property, const char *name, GCallback edited, gpointer picker)
{
    GtkWidget *field = gesso_number_field_new(property, name);
    gesso_number_field_set_caption(GESSO_NUMBER_FIELD(field), name);
    g_signal_connect(field, "edited", edited, picker);
    return field;
}

static GtkWidget *make_channels(GessoColourPicker *picker, const GessoProperty *property)
{
    static const char *const names[CHANNELS] = {"Red", "Green", "Blue", "Alpha"};
    const GessoProperty channel = {.limits = property->limits, .slider = {0, 1}};
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
    gtk_widget_add_css_class(column, "joined");
    for (int i = 0; i < MIN(property->count, CHANNELS); i++) {
        picker->channels[i] = make_field(&channel, names[i], G_CALLBACK(on_channel_edited), picker);
        gtk_box_append(GTK_BOX(column), picker->channels[i]);
    }
    return column;
}

static GtkWidget *make_hex_line(GessoColourPicker *picker)
{
    static const GessoProperty stops = {.limits = {-24, 24}, .slider = {0, 8}, .step = 0.05, .unit = "EV"};
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    picker->hex = g_object_new(GTK_TYPE_ENTRY, "width-chars", 9, "max-width-chars", 9, "xalign", 0.5,
                               "truncate-multiline", TRUE, "tooltip-text", "The colour as it is displayed", NULL);
    gesso_set_accessible_name(picker->hex, "Hex");
    g_signal_connect_swapped(picker->hex, "changed", G_CALLBACK(on_hex_changed), picker);
    g_signal_connect_swapped(picker->hex, "activate", G_CALLBACK(on_hex_activated), picker);
    gtk_box_append(GTK_BOX(line), picker->hex);
    if (picker->scale.limits.max > 1) {
        picker->intensity = make_field(&stops, "Intensity", G_CALLBACK(on_intensity_edited), picker);
        gtk_widget_set_tooltip_text(picker->intensity, "Each stop doubles the light");
        gtk_box_append(GTK_BOX(line), picker->intensity);
    }
    gtk_widget_set_hexpand(gtk_widget_get_last_child(line), TRUE);
    return line;
}

GtkWidget *gesso_colour_picker_new(const GessoProperty *property, const double numbers[4])
{
    GessoColourPicker *picker = g_object_new(GESSO_TYPE_COLOUR_PICKER, NULL);
    picker->scale = gesso_number_scale_for(property);
    picker->linear = property->linear;
    memcpy(picker->numbers, numbers, sizeof picker->numbers);
    memcpy(picker->first_numbers, numbers, sizeof picker->numbers);
    gesso_colour_read(&picker->colour, numbers, picker->linear);

    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 10);
    for (int kind = 0; kind < (property->count > ALPHA ? AREAS : GESSO_AREA_ALPHA); kind++) {
        picker->areas[kind] = gesso_colour_area_new((GessoAreaKind)kind);
        g_signal_connect(picker->areas[kind], "moved", G_CALLBACK(on_area_moved), picker);
        gtk_box_append(GTK_BOX(content), picker->areas[kind]);
    }
    gtk_box_append(GTK_BOX(content), make_hex_line(picker));
    gtk_box_append(GTK_BOX(content), make_channels(picker, property));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), picker);
    gtk_widget_add_controller(content, keys);
    gtk_popover_set_child(GTK_POPOVER(picker), content);
    show_all_but_hex(picker);
    show_hex(picker);
    return GTK_WIDGET(picker);
}
