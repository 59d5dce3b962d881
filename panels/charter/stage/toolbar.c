/* The stage's toolbar. Its menus are the rows of commands.h. */
#include "panels/charter/stage/commands.h"
#include "panels/charter/stage/stage-private.h"
#include "panels/charter/stage/time-slider.h"
#include "panels/charter/stage/wrapping-bar.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/number-field.h"

static const GessoCommand commands[] = {GESSO_LEVEL_STAGE_COMMANDS};

/* `menu` is where the menu bar has them. */
static GMenuModel *new_menu(const char *menu)
{
    GMenu *model = g_menu_new();
    GMenu *section = NULL;
    int number = -1;
    for (const GessoCommand *command = commands; command < commands + G_N_ELEMENTS(commands); command++) {
        if (g_strcmp0(command->menu, menu) != 0)
            continue;
        if (command->section != number) {
            g_autoptr(GMenu) next = g_menu_new();
            g_menu_append_section(model, NULL, G_MENU_MODEL(next));
            section = next;
            number = command->section;
        }
        g_autofree char *action = g_strconcat("page.", command->action, NULL);
        g_autoptr(GMenuItem) item = g_menu_item_new(command->label, action);
        if (command->shortcut)
            g_menu_item_set_attribute(item, "accel", "s", command->shortcut + (command->shortcut[0] == '~'));
        g_menu_append_item(section, item);
    }
    return G_MENU_MODEL(model);
}

static void create_menu(GtkMenuButton *button, gpointer menu)
{
    if (gtk_menu_button_get_popover(button))
        return;
    g_autoptr(GMenuModel) model = new_menu(menu);
    gesso_button_set_menu(button, model);
}

static GtkWidget *add_menu_button(GtkBox *bar, const char *icon, const char *name, const char *menu)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", icon, "tooltip-text", name, "focus-on-click", FALSE, NULL);
    gesso_set_accessible_name(button, name);
    if (menu)
        gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), create_menu, (gpointer)menu, NULL);
    gtk_box_append(bar, button);
    return button;
}

static void on_number_edited(GessoNumberField *field, GessoLevelStage *stage)
{
    for (int i = 0; i < GESSO_STAGE_NUMBER_COUNT; i++)
        if (stage->fields[i] == GTK_WIDGET(field))
            gesso_stage_set_number(stage, i, gesso_number_field_get_value(field));
}

static void add_number(GessoLevelStage *stage, GtkBox *column, GessoStageNumber which)
{
    const GessoProperty *property = &gesso_stage_numbers[which];
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    stage->fields[which] = gesso_number_field_new(property, property->label);
    g_signal_connect(stage->fields[which], "edited", G_CALLBACK(on_number_edited), stage);
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", property->label, "xalign", 0.0, NULL));
    gtk_box_append(row, stage->fields[which]);
    gtk_box_append(column, GTK_WIDGET(row));
}

static GtkBox *add_settings(GtkBox *bar, const char *name, GtkWidget **button)
{
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", column, "has-arrow", FALSE, NULL);
    gtk_widget_add_css_class(popover, "stage-settings");
    *button = add_menu_button(bar, "pan-down-symbolic", name, NULL);
    gtk_widget_add_css_class(*button, "narrow");
    gtk_menu_button_set_popover(GTK_MENU_BUTTON(*button), popover);
    return column;
}

/* The keys stay with the picture. */
static void add_button(GtkBox *bar, GtkWidget *button)
{
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_box_append(bar, button);
}

static void add_toggle(GtkBox *bar, const char *icon, const char *name, const char *action)
{
    add_button(bar, gesso_icon_toggle_new(icon, name, action));
}

static void add_tools(GtkBox *bar)
{
    add_toggle(bar, "gesso-select-symbolic", "Select (Q)", "page.gizmo::select");
    add_toggle(bar, "gesso-move-symbolic", "Move (W)", "page.gizmo::move");
    add_toggle(bar, "gesso-rotate-symbolic", "Rotate (E)", "page.gizmo::rotate");
    add_toggle(bar, "gesso-scale-symbolic", "Scale (R)", "page.gizmo::scale");
    add_menu_button(bar, "gesso-draw-symbolic", "Draw", "Tools/Draw");
    add_toggle(bar, "gesso-link-symbolic", "Wire Links (L)", "page.wire");
    add_toggle(bar, "gesso-sculpt-symbolic", "Sculpt and Paint Terrain (V)", "page.sculpt");
}

static void add_snapping(GessoLevelStage *stage, GtkBox *bar)
{
    add_toggle(bar, "gesso-local-symbolic", "Use Local Axes (X)", "page.local-axes");
    add_toggle(bar, "gesso-snap-symbolic", "Snap to Grid (G)", "page.snap-grid");
    add_toggle(bar, "gesso-angle-symbolic", "Snap Angles (Shift+G)", "page.snap-angle");
    add_toggle(bar, "gesso-surface-symbolic", "Snap to Surfaces (U)", "page.snap-surface");
    GtkBox *column = add_settings(bar, "Snapping Steps", &stage->steps_button);
    add_number(stage, column, GESSO_GRID_STEP);
    add_number(stage, column, GESSO_ANGLE_STEP);
    add_number(stage, column, GESSO_SCALE_STEP);
    gtk_box_append(column, g_object_new(GTK_TYPE_CHECK_BUTTON, "label", "Tilt with surfaces", "action-name",
                                        "page.tilt-to-surface", NULL));
}

static void add_views(GessoLevelStage *stage, GtkBox *bar)
{
    add_menu_button(bar, "gesso-view-symbolic", "Show", "Camera/Show");
    add_menu_button(bar, "gesso-camera-symbolic", "Views", "Camera");
    add_toggle(bar, "gesso-four-views-symbolic", "Show All Four Views (5)", "page.four-views");
    add_button(bar, gesso_icon_button_new("gesso-frame-symbolic", "Frame the Selection (F)", "page.frame"));
    add_toggle(bar, "gesso-fly-symbolic", "Fly (Shift+F, or hold the right button)", "page.fly");
    GtkBox *column = add_settings(bar, "Flying Speed and Keys", &stage->keys_button);
    add_number(stage, column, GESSO_FLY_SPEED);
    gtk_box_append(column, gesso_stage_keys_new(stage));
}

static GtkBox *add_parted_group(GessoWrappingBar *bar)
{
    GtkBox *group = gesso_wrapping_bar_add_group(bar);
    gtk_box_append(group, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    return group;
}

GtkWidget *gesso_stage_toolbar_new(GessoLevelStage *stage)
{
    GessoWrappingBar *bar = g_object_new(GESSO_TYPE_WRAPPING_BAR, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(bar), "gesso-toolbar");
    gtk_widget_add_css_class(GTK_WIDGET(bar), "stage-toolbar");
    add_tools(gesso_wrapping_bar_add_group(bar));
    add_snapping(stage, add_parted_group(bar));
    for (int slot = 0; slot < GESSO_SLOT_COUNT; slot++)
        stage->slots[slot] = GTK_WIDGET(add_parted_group(bar));
    gesso_time_slider_add(add_parted_group(bar), stage->session);
    add_views(stage, gesso_wrapping_bar_add_group(bar));
    return GTK_WIDGET(bar);
}

void gesso_level_stage_add_control(GessoLevelStage *stage, GessoToolbarSlot slot, GtkWidget *control)
{
    gtk_box_append(GTK_BOX(stage->slots[slot]), control);
}
