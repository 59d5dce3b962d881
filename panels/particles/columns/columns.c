#include "panels/particles/columns/columns-private.h"

#include "panels/particles/columns/readings.h"
#include "panels/widgets/controls.h"

G_DEFINE_FINAL_TYPE(GessoEmitterColumns, gesso_emitter_columns, ADW_TYPE_BIN)

static void update(GessoEmitterColumns *columns)
{
    gtk_widget_set_visible(columns->empty, gesso_board_count_columns(columns->board) == 0);
    gtk_widget_set_visible(columns->end_solo, gesso_columns_have_solo(columns));
    gesso_columns_update_actions(columns);
}

static GtkWidget *add_button(GtkWidget *bar, const char *icon, const char *name, const char *action)
{
    g_autofree char *prefixed = g_strconcat("page.", action, NULL);
    GtkWidget *button = gesso_icon_button_new(icon, name, prefixed);
    guint key = 0;
    GdkModifierType modifiers = 0;
    gtk_accelerator_parse(gesso_columns_get_key(action), &key, &modifiers);
    g_autofree char *shortcut = gtk_accelerator_get_label(key, modifiers);
    g_autofree char *tip = g_strdup_printf("%s (%s)", name, shortcut);
    gtk_widget_set_tooltip_text(button, tip);
    gtk_box_append(GTK_BOX(bar), button);
    return button;
}

static GtkWidget *add_adder(GtkWidget *bar, const char *thing, const char *action)
{
    g_autofree char *name = g_strconcat("Add ", thing, NULL);
    GtkWidget *button = add_button(bar, "list-add-symbolic", name, action);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(GTK_BOX(line), gesso_decoration_new("list-add-symbolic"));
    gtk_box_append(GTK_BOX(line), gtk_label_new(thing));
    gtk_button_set_child(GTK_BUTTON(button), line);
    gesso_set_accessible_name(button, name);
    return button;
}

static GtkWidget *make_toolbar(GessoEmitterColumns *columns)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(bar, "gesso-toolbar");
    columns->add_emitter = add_adder(bar, "Emitter", "choose-emitter");
    add_adder(bar, "Module", "choose-module");
    gtk_box_append(GTK_BOX(bar), g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, NULL));
    /* The soloed emitter may be out of view, and then only this says why the others are dim. */
    columns->end_solo = add_button(bar, "view-reveal-symbolic", "End Solo", "end-solo");
    gtk_button_set_label(GTK_BUTTON(columns->end_solo), "End Solo");
    gtk_widget_add_css_class(columns->end_solo, "warning");
    add_button(bar, "edit-copy-symbolic", "Duplicate", "duplicate");
    add_button(bar, "user-trash-symbolic", "Delete", "delete");
    return bar;
}

static GtkWidget *make_content(GessoEmitterColumns *columns)
{
    /* Where columns fit exactly, only a bar that stays tells that there are more. */
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", columns->board, "vexpand", TRUE,
                                       "overlay-scrolling", FALSE, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    columns->empty = gesso_empty_state_new("gesso-particles-symbolic", "An effect is made of emitters. Add the first.",
                                           "Add an Emitter…", "page.choose-emitter");
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), columns->empty);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(content), make_toolbar(columns));
    gtk_box_append(GTK_BOX(content), overlay);
    return content;
}

static void finalize(GObject *object)
{
    GessoEmitterColumns *columns = GESSO_EMITTER_COLUMNS(object);
    g_clear_weak_pointer(&columns->page);
    g_object_unref(columns->actions);
    g_object_unref(columns->selection);
    G_OBJECT_CLASS(gesso_emitter_columns_parent_class)->finalize(object);
}

static void gesso_emitter_columns_class_init(GessoEmitterColumnsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("curves-requested", GESSO_TYPE_EMITTER_COLUMNS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 GESSO_TYPE_SHEET);
}

static void gesso_emitter_columns_init(GessoEmitterColumns *columns)
{
}

GtkWidget *gesso_emitter_columns_new(GessoPage *page, const GessoServices *services, GessoParticleSelection *selection,
                                     GessoParticlePlayer *player)
{
    GessoEmitterColumns *columns = g_object_new(GESSO_TYPE_EMITTER_COLUMNS, NULL);
    g_set_weak_pointer(&columns->page, page);
    columns->actions = g_object_ref(gesso_page_get_actions(page));
    columns->selection = g_object_ref(selection);
    columns->document = gesso_particle_selection_get_document(selection);
    columns->board = gesso_board_new(selection);
    if (player)
        gesso_board_follow_player(columns->board, player, services->render_thread);
    gesso_columns_add_actions(columns);
    gesso_columns_add_pointer(columns);
    gesso_columns_add_keys(columns);
    adw_bin_set_child(ADW_BIN(columns), make_content(columns));
    g_signal_connect_object(columns->document, "changed", G_CALLBACK(update), columns, G_CONNECT_SWAPPED);
    g_signal_connect_object(selection, "changed", G_CALLBACK(update), columns, G_CONNECT_SWAPPED);
    g_signal_connect_object(selection, "solo-changed", G_CALLBACK(update), columns, G_CONNECT_SWAPPED);
    update(columns);
    return GTK_WIDGET(columns);
}
