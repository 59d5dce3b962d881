#include "panels/widgets/swatch.h"

#include "panels/widgets/colour-area.h"
#include "panels/widgets/colour-picker.h"
#include "panels/widgets/controls.h"

#include <math.h>

struct _GessoSwatch {
    GtkButton parent;
    GessoProperty property; /* Only its numbers, and none of its strings. */
    GessoColour colour;
    double numbers[4];
};

G_DEFINE_FINAL_TYPE(GessoSwatch, gesso_swatch, GTK_TYPE_BUTTON)

static void draw_stops(GessoSwatch *swatch, GtkSnapshot *snapshot, GdkRGBA behind)
{
    char stops[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(stops, sizeof stops, "%.1f", swatch->colour.stops);
    g_autofree char *text = g_strdup_printf("+%s EV", stops);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(swatch), text);
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    const float ink = 0.3F * behind.red + 0.6F * behind.green + 0.1F * behind.blue > 0.5F ? 0 : 1;
    const int top = (gtk_widget_get_height(GTK_WIDGET(swatch)) - height) / 2;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(7, top));
    gtk_snapshot_append_layout(snapshot, layout, &(GdkRGBA){ink, ink, ink, 0.85F});
    gtk_snapshot_restore(snapshot);
}

/* The left half is always opaque, so that the colour shows whatever its alpha. */
static void snapshot_swatch(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoSwatch *swatch = GESSO_SWATCH(widget);
    const float width = (float)gtk_widget_get_width(widget);
    const float height = (float)gtk_widget_get_height(widget);
    const GdkRGBA opaque = gesso_colour_to_rgba(&swatch->colour, 1);
    gtk_snapshot_append_color(snapshot, &opaque, &GRAPHENE_RECT_INIT(0, 0, width, height));
    if (swatch->numbers[3] < 1) {
        const graphene_rect_t right = GRAPHENE_RECT_INIT(floorf(width / 2), 0, ceilf(width / 2), height);
        const GdkRGBA colour = gesso_colour_to_rgba(&swatch->colour, swatch->numbers[3]);
        gesso_snapshot_chequer(snapshot, &right);
        gtk_snapshot_append_color(snapshot, &colour, &right);
    }
    if (swatch->colour.stops >= 0.05)
        draw_stops(swatch, snapshot, opaque);
}

const double *gesso_swatch_get_numbers(GessoSwatch *swatch)
{
    return swatch->numbers;
}

void gesso_swatch_set_numbers(GessoSwatch *swatch, const double *numbers)
{
    for (int i = 0; i < 4; i++)
        swatch->numbers[i] = i < swatch->property.count ? numbers[i] : 1;
    swatch->colour = (GessoColour){0};
    gesso_colour_read(&swatch->colour, swatch->numbers, swatch->property.linear);
    g_autofree char *hex = gesso_colour_format_hex(&swatch->colour, swatch->numbers[3]);
    gtk_accessible_update_property(GTK_ACCESSIBLE(swatch), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, hex, -1);
    gtk_widget_queue_draw(GTK_WIDGET(swatch));
}

static void on_drag_begun(GessoSwatch *swatch)
{
    g_signal_emit_by_name(swatch, "drag-begun");
}

static void on_picked(GessoSwatch *swatch, GessoColourPicker *picker)
{
    gesso_swatch_set_numbers(swatch, gesso_colour_picker_get_numbers(picker));
    g_signal_emit_by_name(swatch, "edited");
}

static void on_drag_ended(GessoSwatch *swatch, gboolean keep)
{
    g_signal_emit_by_name(swatch, "drag-ended", keep);
}

static void open_picker(GtkButton *button)
{
    GessoSwatch *swatch = GESSO_SWATCH(button);
    GtkWidget *picker = gesso_colour_picker_new(&swatch->property, swatch->numbers);
    g_signal_connect_object(picker, "drag-begun", G_CALLBACK(on_drag_begun), swatch, G_CONNECT_SWAPPED);
    g_signal_connect_object(picker, "edited", G_CALLBACK(on_picked), swatch, G_CONNECT_SWAPPED);
    g_signal_connect_object(picker, "drag-ended", G_CALLBACK(on_drag_ended), swatch, G_CONNECT_SWAPPED);
    g_signal_connect_object(swatch, "unmap", G_CALLBACK(gtk_popover_popdown), picker, G_CONNECT_SWAPPED);
    gesso_show_popover(gtk_widget_get_parent(GTK_WIDGET(swatch)), picker);
}

static void gesso_swatch_class_init(GessoSwatchClass *class)
{
    GTK_BUTTON_CLASS(class)->clicked = open_picker;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_swatch;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "swatch");
    gesso_install_edit_signals(class);
}

static void gesso_swatch_init(GessoSwatch *swatch)
{
    gtk_widget_set_overflow(GTK_WIDGET(swatch), GTK_OVERFLOW_HIDDEN);
    gtk_accessible_update_property(GTK_ACCESSIBLE(swatch), GTK_ACCESSIBLE_PROPERTY_HAS_POPUP, TRUE, -1);
}

GtkWidget *gesso_swatch_new(const GessoProperty *property, const char *name)
{
    GessoSwatch *swatch = g_object_new(GESSO_TYPE_SWATCH, NULL);
    swatch->property = (GessoProperty){
        .type = property->type,
        .count = property->count,
        .limits = property->limits,
        .slider = property->slider,
        .step = property->step,
        .widget = property->widget,
        .linear = property->linear,
    };
    gesso_set_accessible_name(GTK_WIDGET(swatch), name);
    return GTK_WIDGET(swatch);
}
