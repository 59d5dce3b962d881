#include "panels/shader/preview/toolbar.h"

#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/number-field.h"

static const struct {
    const char *name, *label;
} shapes[] = {
    {"ball", "Material Ball"},    {"sphere", "Sphere"}, {"cube", "Cube"},
    {"cylinder", "Cylinder"},     {"torus", "Torus"},   {"plane", "Plane"},
    {"quad", "Full-Screen Quad"}, {"bust", "Bust"},     {"model", "Your Model"},
};

static const GessoProperty exposure_property = {.name = "exposure",
                                                .limits = {-16, 16},
                                                .slider = {-4, 4},
                                                .step = 0.1,
                                                .widget = GESSO_WIDGET_SLIDER,
                                                .unit = "EV"};

static void on_exposure_edited(GessoNumberField *field, GessoPreviewSetup *setup)
{
    gesso_preview_setup_set_exposure(setup, gesso_number_field_get_value(field));
}

static GtkWidget *new_exposure_row(GessoPreviewSetup *setup)
{
    GtkWidget *field = gesso_number_field_new(&exposure_property, "Exposure");
    gtk_widget_set_hexpand(field, TRUE);
    gtk_widget_set_size_request(field, 110, -1);
    gesso_number_field_set_value(GESSO_NUMBER_FIELD(field), gesso_preview_setup_get_exposure(setup));
    g_signal_connect_object(field, "edited", G_CALLBACK(on_exposure_edited), setup, 0);
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 12, "margin-start", 12, "margin-end", 6, "margin-top", 3,
                                  "margin-bottom", 3, NULL);
    gtk_box_append(GTK_BOX(row), gtk_label_new("Exposure"));
    gtk_box_append(GTK_BOX(row), field);
    return row;
}

static void create_scene_menu(GtkMenuButton *button, gpointer setup)
{
    if (gtk_menu_button_get_popover(button))
        return;
    g_autoptr(GMenu) rigs = g_menu_new();
    for (const GessoLightRig *rig = gesso_light_rigs; rig->name; rig++) {
        g_autofree char *action = g_strconcat("page.light-rig::", rig->name, NULL);
        g_menu_append(rigs, rig->label, action);
    }
    g_autoptr(GMenu) menu = g_menu_new();
    GMenu *section = gesso_menu_add_section(menu, "Backdrop");
    g_menu_append(section, "Gradient", "page.backdrop::studio");
    g_menu_append(section, "Environment", "page.backdrop::environment");
    g_menu_append(section, "Black", "page.backdrop::black");
    g_menu_append(section, "Grey", "page.backdrop::grey");
    g_menu_append(section, "White", "page.backdrop::white");
    section = gesso_menu_add_section(menu, NULL);
    g_menu_append_submenu(section, "Light Rig", G_MENU_MODEL(rigs));
    g_menu_append(section, "Choose Model…", "page.choose-model");
    g_menu_append(section, "Choose Environment…", "page.choose-environment");
    g_menu_append(section, "Use Studio Environment", "page.use-studio");
    g_autoptr(GMenuItem) exposure = g_menu_item_new(NULL, NULL);
    g_menu_item_set_attribute(exposure, "custom", "s", "exposure");
    section = gesso_menu_add_section(menu, NULL);
    g_menu_append_item(section, exposure);
    g_menu_append(section, "Antialias", "page.antialias");
    g_menu_append(section, "Show Light Handle", "page.show-light");
    GtkWidget *popover = gesso_button_set_menu(button, G_MENU_MODEL(menu));
    gtk_popover_menu_add_child(GTK_POPOVER_MENU(popover), new_exposure_row(setup), "exposure");
}

GtkWidget *gesso_preview_toolbar_new(GessoPreviewSetup *setup)
{
    GtkBox *bar = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_add_css_class(GTK_WIDGET(bar), "gesso-toolbar");
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *icon = g_strdup_printf("gesso-%s-symbolic", shapes[i].name);
        g_autofree char *action = g_strconcat("page.shape::", shapes[i].name, NULL);
        gtk_box_append(bar, gesso_icon_toggle_new(icon, shapes[i].label, action));
    }
    GtkWidget *frame = gesso_icon_button_new("gesso-frame-symbolic", "Frame", "page.frame");
    g_object_set(frame, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    gtk_box_append(bar, frame);
    gtk_box_append(bar, gesso_icon_button_new("gesso-camera-symbolic", "Save Picture", "page.save-picture"));
    GtkWidget *scene = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "gesso-backdrop-symbolic", NULL);
    gtk_widget_set_tooltip_text(scene, "Backdrop and Lighting");
    gesso_set_accessible_name(scene, "Backdrop and Lighting");
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(scene), create_scene_menu, setup, NULL);
    gtk_box_append(bar, scene);
    return GTK_WIDGET(bar);
}
