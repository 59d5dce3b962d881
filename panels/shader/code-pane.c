#include "panels/shader/code-pane.h"

#include "panels/shader/commands.h"
#include "panels/widgets/controls.h"
#include "resources/core/paths.h"

struct _GessoCodePane {
    GtkBox parent;
    GessoSourceEditor *editor;
    GtkWidget *name, *cursor, *shipped_notice, *missing;
};

G_DEFINE_FINAL_TYPE(GessoCodePane, gesso_code_pane, GTK_TYPE_BOX)

static void show_cursor(GessoCodePane *pane)
{
    int line = 0;
    int column = 0;
    gesso_source_editor_get_cursor(pane->editor, &line, &column);
    g_autofree char *text = g_strdup_printf("%d:%d", line, column);
    gesso_set_label_text(pane->cursor, text);
}

static GtkWidget *new_snippet_button(void)
{
    g_autoptr(GMenu) menu = g_menu_new();
    for (const GessoCommand *command = gesso_shader_commands; command->action; command++) {
        g_autofree char *action = g_strconcat("page.", command->action, NULL);
        if (g_str_has_prefix(command->action, "insert-snippet"))
            g_menu_append(menu, command->label, action);
    }
    GtkWidget *content =
        g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name", "gesso-snippet-symbolic", "label", "Insert", NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", content, "menu-model", menu, NULL);
    gtk_widget_set_tooltip_text(button, "Insert Snippet");
    gesso_set_accessible_name(button, "Insert Snippet");
    return button;
}

static GtkWidget *new_dim_label(void)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "margin-start", 6, "margin-end", 6, NULL);
    gtk_widget_add_css_class(label, "dim-label");
    gtk_widget_add_css_class(label, "numeric");
    return label;
}

static GtkWidget *new_toolbar(GessoCodePane *pane)
{
    GtkBox *bar = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_add_css_class(GTK_WIDGET(bar), "gesso-toolbar");
    pane->name = new_dim_label();
    g_object_set(pane->name, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    pane->cursor = new_dim_label();
    g_object_set(pane->cursor, "width-chars", 6, "xalign", 1.0, NULL);
    GtkWidget *live = gesso_icon_toggle_new("view-refresh-symbolic", "Compile as You Type", "page.compile-as-typed");
    gtk_button_set_label(GTK_BUTTON(live), "Live");
    gtk_box_append(bar, new_snippet_button());
    gtk_box_append(bar, gesso_icon_button_new("edit-find-symbolic", "Find and Replace", "page.replace"));
    gtk_box_append(bar, pane->name);
    gtk_box_append(bar, pane->cursor);
    gtk_box_append(bar, live);
    gtk_box_append(bar, gesso_icon_button_new("view-refresh-symbolic", "Compile Now", "page.compile"));
    return GTK_WIDGET(bar);
}

static GtkWidget *new_shipped_notice(void)
{
    GtkWidget *notice = g_object_new(GTK_TYPE_BOX, "visible", FALSE, NULL);
    gtk_widget_add_css_class(notice, "gesso-notice");
    gtk_box_append(GTK_BOX(notice),
                   g_object_new(GTK_TYPE_LABEL, "label", "This file comes with Gesso and is read-only.", "ellipsize",
                                PANGO_ELLIPSIZE_END, "hexpand", TRUE, "xalign", 0.0, NULL));
    gtk_box_append(GTK_BOX(notice),
                   g_object_new(GTK_TYPE_BUTTON, "label", "Edit a Copy…", "action-name", "page.copy-effect", NULL));
    return notice;
}

GessoSourceEditor *gesso_code_pane_get_editor(GessoCodePane *pane)
{
    return pane->editor;
}

void gesso_code_pane_set_document(GessoCodePane *pane, GessoTextDocument *document)
{
    const char *path = document ? gesso_document_get_path(GESSO_DOCUMENT(document)) : NULL;
    gesso_source_editor_set_document(pane->editor, document);
    gesso_set_label_text(pane->name, document ? gesso_document_get_name(GESSO_DOCUMENT(document)) : "");
    gtk_widget_set_visible(pane->shipped_notice, path && gesso_path_is_shipped(path));
    gtk_widget_set_visible(gtk_widget_get_last_child(pane->shipped_notice), path && gesso_path_has_suffix(path, ".fx"));
    gtk_widget_set_visible(GTK_WIDGET(pane->editor), document != NULL);
    gtk_widget_set_visible(pane->missing, document == NULL);
    show_cursor(pane);
}

static void gesso_code_pane_class_init(GessoCodePaneClass *type)
{
}

static void gesso_code_pane_init(GessoCodePane *pane)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(pane), GTK_ORIENTATION_VERTICAL);
}

GtkWidget *gesso_code_pane_new(const GessoServices *services, GActionMap *actions)
{
    GessoCodePane *pane = g_object_new(GESSO_TYPE_CODE_PANE, NULL);
    pane->editor = GESSO_SOURCE_EDITOR(gesso_source_editor_new(services->store, services->preferences));
    gesso_source_editor_add_actions(pane->editor, actions);
    pane->shipped_notice = new_shipped_notice();
    pane->missing = gesso_empty_state_new("gesso-effect-symbolic", "This material's effect cannot be opened.",
                                          "Choose Effect…", "page.choose-effect");
    gtk_widget_set_vexpand(GTK_WIDGET(pane->editor), TRUE);
    gtk_widget_set_vexpand(pane->missing, TRUE);
    gtk_box_append(GTK_BOX(pane), new_toolbar(pane));
    gtk_box_append(GTK_BOX(pane), pane->shipped_notice);
    gtk_box_append(GTK_BOX(pane), GTK_WIDGET(pane->editor));
    gtk_box_append(GTK_BOX(pane), pane->missing);
    g_signal_connect_object(pane->editor, "cursor-moved", G_CALLBACK(show_cursor), pane, G_CONNECT_SWAPPED);
    gesso_code_pane_set_document(pane, NULL);
    return GTK_WIDGET(pane);
}
