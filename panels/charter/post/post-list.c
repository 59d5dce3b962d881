#include "panels/charter/post/post-list.h"

#include "panels/charter/editing/actions.h"
#include "panels/charter/post/post-actions.h"
#include "panels/charter/post/post-sessions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/row-dragging.h"

#define TALLEST 200 /* Pixels of lines; more scroll. */

#define GESSO_TYPE_POST_LIST (gesso_post_list_get_type())
G_DECLARE_FINAL_TYPE(GessoPostList, gesso_post_list, GESSO, POST_LIST, GtkBox)

struct _GessoPostList {
    GtkBox parent;
    GessoLevelSession *session;
    GtkListBox *lines;
    GtkWidget *scroller, *tools;
    bool is_showing; /* So its controls change by themselves. */
};

G_DEFINE_FINAL_TYPE(GessoPostList, gesso_post_list, GTK_TYPE_BOX)

/* A line stays in its place, and shows whichever effect is there. */
typedef struct {
    GessoPostList *list;
    GessoNodeId id;
    GtkWidget *check, *name, *note, *fault, *trial;
} Line;

static Line *get_line(gpointer row)
{
    return g_object_get_data(row, "line");
}

static void on_checked(GtkCheckButton *check, Line *line)
{
    g_autoptr(GessoIds) ids = gesso_ids_new_one(line->id);
    if (!line->list->is_showing)
        gesso_charter_switch(line->list->session, ids, "enabled", gtk_check_button_get_active(check));
}

static void on_tried(GtkToggleButton *trial, Line *line)
{
    if (!line->list->is_showing)
        gesso_post_sessions_set_tried(gesso_post_sessions_of(line->list->session), line->id,
                                      gtk_toggle_button_get_active(trial));
}

static gboolean on_line_dropped(GtkListBoxRow *row, const GValue *value)
{
    const Line *dragged = get_line(g_value_get_object(value));
    if (!dragged || dragged->list != get_line(row)->list)
        return FALSE;
    gesso_charter_move_post(dragged->list->session, dragged->id, gtk_list_box_row_get_index(row));
    return TRUE;
}

static GtkListBoxRow *add_line(GessoPostList *list)
{
    Line *line = g_new0(Line, 1);
    line->list = list;
    line->check = g_object_new(GTK_TYPE_CHECK_BUTTON, "tooltip-text", "Enabled. If not, it waits for a script", NULL);
    line->name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL);
    line->note = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    line->fault = gesso_decoration_new(NULL);
    line->trial = gesso_icon_toggle_new("gesso-shown-symbolic", "Try it here and now, with no edit", NULL);
    gtk_widget_add_css_class(line->note, "note");
    g_signal_connect(line->check, "toggled", G_CALLBACK(on_checked), line);
    g_signal_connect(line->trial, "toggled", G_CALLBACK(on_tried), line);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *parts[] = {line->check, line->name, line->note, line->fault, line->trial};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_box_append(GTK_BOX(box), parts[i]);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    g_object_set_data_full(G_OBJECT(row), "line", line, g_free);
    gesso_row_allow_dragging(row, line->name, on_line_dropped);
    gtk_list_box_append(list->lines, row);
    return GTK_LIST_BOX_ROW(row);
}

static char *make_note(const GessoLevel *level, const GessoEntity *post)
{
    const GessoEntity *region = gesso_level_follow(level, post, "region");
    const int percent = (int)(100 * gesso_entity_get_number(post, "strength") + 0.5F);
    g_autofree char *where = region ? g_strconcat("in ", *region->name ? region->name : "a region", NULL) : NULL;
    if (percent == 100)
        return g_strdup(where ? where : "");
    return g_strdup_printf("%d%%%s%s", percent, where ? " " : "", where ? where : "");
}

/* Its first error, or else its first warning. */
static const GessoFinding *find_fault(GessoPostList *list, const GessoEntity *post)
{
    const GessoFindings *findings = gesso_level_session_get_findings(list->session);
    const GessoFinding *warning = NULL;
    for (guint i = 0; i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        if (!gesso_node_id_equal(finding->entity, post->id))
            continue;
        if (finding->severity == GESSO_SEVERITY_ERROR)
            return finding;
        warning = warning ? warning : finding;
    }
    return warning;
}

static void show_fault(GtkWidget *mark, const GessoFinding *fault)
{
    const bool is_error = fault && fault->severity == GESSO_SEVERITY_ERROR;
    const char *severity = is_error ? "error" : "warning";
    if (!gtk_widget_has_css_class(mark, severity)) {
        gtk_image_set_from_icon_name(GTK_IMAGE(mark), is_error ? "gesso-error-symbolic" : "gesso-warning-symbolic");
        gtk_widget_set_css_classes(mark, (const char *[]){severity, NULL});
    }
    gtk_widget_set_visible(mark, fault != NULL);
    gtk_widget_set_tooltip_text(mark, fault ? fault->message : NULL);
}

static void name_control(GtkWidget *control, const char *verb, const char *label)
{
    g_autofree char *name = g_strjoin(" ", verb, label, NULL);
    gesso_set_accessible_name(control, name);
}

static void show_line(GtkListBoxRow *row, const GessoEntity *post)
{
    Line *line = get_line(row);
    GessoLevelSession *session = line->list->session;
    g_autofree char *label = gesso_post_make_label(post);
    g_autofree char *note = make_note(gesso_level_session_get_level(session), post);
    line->id = post->id;
    if (!g_str_equal(label, gtk_label_get_text(GTK_LABEL(line->name)))) {
        name_control(GTK_WIDGET(row), "Post effect", label);
        name_control(line->check, "Enable", label);
        name_control(line->trial, "Try", label);
    }
    gesso_set_label_text(line->name, label);
    gesso_set_label_text(line->note, note);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(line->check), gesso_entity_get_flag(post, "enabled"));
    show_fault(line->fault, find_fault(line->list, post));
    gtk_widget_set_visible(line->trial, gesso_post_is_waiting(post));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(line->trial),
                                 gesso_post_sessions_is_tried(gesso_post_sessions_of(session), post->id));
}

static void show(GessoPostList *list)
{
    if (list->is_showing || !gesso_level_session_get_page(list->session))
        return;
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_session_get_level(list->session));
    const GessoEntity *const *posts = gesso_level_list(level, GESSO_ENTITY_POST);
    const GessoEntity *selected = gesso_charter_get_selected_post(list->session);
    GtkListBoxRow *chosen = NULL;
    int count = 0;
    list->is_showing = true;
    for (; count <= GESSO_MOST_POST_EFFECTS && posts[count]; count++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(list->lines, count);
        row = row ? row : add_line(list);
        show_line(row, posts[count]);
        chosen = posts[count] == selected ? row : chosen;
    }
    while (gtk_list_box_get_row_at_index(list->lines, count))
        gtk_list_box_remove(list->lines, GTK_WIDGET(gtk_list_box_get_row_at_index(list->lines, count)));
    gtk_list_box_select_row(list->lines, chosen);
    list->is_showing = false;
    gtk_widget_set_visible(list->scroller, count > 0);
    gtk_widget_set_visible(list->tools, selected != NULL);
    gtk_widget_set_visible(GTK_WIDGET(list), selected || gesso_level_session_get_selection(list->session)->len == 0);
}

static void on_row_selected(GessoPostList *list, GtkListBoxRow *row)
{
    if (row && !list->is_showing)
        gesso_level_session_select_one(list->session, get_line(row)->id, GESSO_SELECT_ONLY);
}

static gboolean on_file_dropped(GessoPostList *list, const GValue *value)
{
    const char *path = gesso_get_dropped_path(value);
    return path && gesso_charter_add_post(list->session, path);
}

static GtkWidget *make_heading(GessoPostList *list)
{
    static const char *const tools[][3] = {
        {"go-up-symbolic", "Run It Earlier", "page.raise-post"},
        {"go-down-symbolic", "Run It Later", "page.lower-post"},
        {"gesso-effect-symbolic", "Open Its Code", "page.open-post"},
        {"user-trash-symbolic", "Remove Post Effect", "page.delete"},
    };
    list->tools = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        gtk_box_append(GTK_BOX(list->tools), gesso_icon_button_new(tools[i][0], tools[i][1], tools[i][2]));
    GtkWidget *add = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE,
                                  "tooltip-text", "Add a post effect, or drop a .fx here", NULL);
    g_autoptr(GMenuModel) menu = gesso_post_menu_new();
    gesso_button_set_menu(GTK_MENU_BUTTON(add), menu);
    gesso_set_accessible_name(add, "Add Post Effect");
    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(heading, "heading-line");
    gtk_box_append(GTK_BOX(heading), g_object_new(GTK_TYPE_LABEL, "label", "Post Effects", "xalign", 0.0, "ellipsize",
                                                  PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL));
    gtk_box_append(GTK_BOX(heading), list->tools);
    gtk_box_append(GTK_BOX(heading), add);
    return heading;
}

static void finalize(GObject *object)
{
    g_object_unref(GESSO_POST_LIST(object)->session);
    G_OBJECT_CLASS(gesso_post_list_parent_class)->finalize(object);
}

static void gesso_post_list_class_init(GessoPostListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_post_list_init(GessoPostList *list)
{
    gtk_widget_add_css_class(GTK_WIDGET(list), "post-list");
    list->lines = GTK_LIST_BOX(gtk_list_box_new());
    gesso_set_accessible_name(GTK_WIDGET(list->lines), "Post stack");
    g_signal_connect_swapped(list->lines, "row-selected", G_CALLBACK(on_row_selected), list);
    list->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list->lines, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "propagate-natural-height", TRUE, "max-content-height", TALLEST, NULL);
    gtk_box_append(GTK_BOX(list), make_heading(list));
    gtk_box_append(GTK_BOX(list), list->scroller);
    g_signal_connect_swapped(gesso_add_file_target(GTK_WIDGET(list)), "drop", G_CALLBACK(on_file_dropped), list);
}

GtkWidget *gesso_post_list_new(GessoLevelSession *session)
{
    static const char *const signals[] = {"level-changed", "selection-changed", "findings-changed"};
    GessoPostList *list = g_object_new(GESSO_TYPE_POST_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    list->session = g_object_ref(session);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_connect_object(session, signals[i], G_CALLBACK(show), list, G_CONNECT_SWAPPED);
    g_signal_connect_object(gesso_post_sessions_of(session), "changed", G_CALLBACK(show), list, G_CONNECT_SWAPPED);
    gesso_charter_add_keys(GTK_WIDGET(list->lines));
    show(list);
    return GTK_WIDGET(list);
}
