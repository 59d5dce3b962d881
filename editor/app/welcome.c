#include "editor/app/welcome.h"

#include "panels/widgets/controls.h"
#include "resources/core/paths.h"

#define CARD_WIDTH 140
#define PICTURE_HEIGHT 140
#define FILE_LIST_WIDTH 280
#define MAX_PROJECTS 4
#define MAX_FILES 30
#define MAX_ENTRIES_VISITED 2000

struct _GessoWelcome {
    GessoPage parent;
    const GessoServices *services;
    GessoTools tools;
    GessoRecent *recent, *projects;
    char *folder;
    GtkWidget *open_button;
    GtkBox *files, *project_list;
};

G_DEFINE_FINAL_TYPE(GessoWelcome, gesso_welcome, GESSO_TYPE_PAGE)

static GtkWidget *make_label(const char *text, const char *style, PangoEllipsizeMode ellipsis)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize", ellipsis, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

static GtkWidget *make_note(const char *text)
{
    GtkWidget *note = make_label(text, "note", PANGO_ELLIPSIZE_END);
    g_object_set(note, "wrap", TRUE, "lines", 3, "yalign", 0.0F, NULL);
    return note;
}

static GtkWidget *make_column(int spacing)
{
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing);
}

/* In an overlay, so that the size of the file does not become the size of the card. */
static GtkWidget *make_thumbnail(const char *name)
{
    g_autofree char *path = name ? gesso_path_in_stock(name) : NULL;
    g_autoptr(GdkTexture) texture = path ? gdk_texture_new_from_filename(path, NULL) : NULL;
    GtkWidget *picture =
        texture ? g_object_new(GTK_TYPE_PICTURE, "paintable", texture, "content-fit", GTK_CONTENT_FIT_COVER, NULL)
                : g_object_new(GTK_TYPE_IMAGE, "icon-name", "gesso-material-symbolic", "pixel-size", 48, NULL);
    GtkWidget *frame =
        g_object_new(GTK_TYPE_OVERLAY, "height-request", PICTURE_HEIGHT, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(frame, "thumbnail");
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), picture);
    return frame;
}

static GtkWidget *make_card(const GessoStarter *starter)
{
    GtkWidget *content = make_column(2);
    gtk_box_append(GTK_BOX(content), make_thumbnail(starter->picture));
    gtk_box_append(GTK_BOX(content), make_label(starter->label, "heading", PANGO_ELLIPSIZE_END));
    gtk_box_append(GTK_BOX(content), make_note(starter->description));
    GtkWidget *card = g_object_new(GTK_TYPE_BUTTON, "child", content, "width-request", CARD_WIDTH, "overflow",
                                   GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(card, "card");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(card), "s", starter->id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(card), "app.new");
    gesso_set_accessible_name(card, starter->label);
    GtkWidget *cell = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", card, "focusable", FALSE, NULL);
    gesso_set_accessible_name(cell, starter->label);
    return cell;
}

static void add_cards(GtkWidget *column, const char *heading, const GPtrArray *starters)
{
    if (starters->len == 0)
        return;
    GtkFlowBox *cards = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                                     "column-spacing", 12, "row-spacing", 12, "max-children-per-line", 6, NULL);
    gesso_set_accessible_name(GTK_WIDGET(cards), heading);
    for (guint i = 0; i < starters->len; i++) {
        const GessoStarter *starter = starters->pdata[i];
        if (starter->description)
            gtk_flow_box_append(cards, make_card(starter));
    }
    gtk_box_append(GTK_BOX(column), make_label(heading, "section", PANGO_ELLIPSIZE_END));
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(cards));
}

static void add_file(GtkBox *list, const char *path, const char *whereabouts)
{
    g_autofree char *name = g_filename_display_basename(path);
    GtkWidget *content = make_column(0);
    gtk_box_append(GTK_BOX(content), make_label(name, "name", PANGO_ELLIPSIZE_MIDDLE));
    if (whereabouts)
        gtk_box_append(GTK_BOX(content), make_label(whereabouts, "note", PANGO_ELLIPSIZE_START));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, NULL);
    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(button), g_variant_new_bytestring(path));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.open-file");
    gesso_set_accessible_name(button, name);
    gtk_box_append(list, button);
}

static void list_recent(GessoWelcome *self)
{
    for (const char *const *path = gesso_recent_get_paths(self->recent); *path; path++) {
        g_autofree char *folder = gesso_describe_folder_of(*path);
        if (g_file_test(*path, G_FILE_TEST_EXISTS))
            add_file(self->files, *path, gesso_path_is_shipped(*path) ? "Comes with Gesso" : folder);
    }
    if (!gtk_widget_get_first_child(GTK_WIDGET(self->files)))
        gtk_box_append(self->files, make_note("Files that you open or save are listed here. "
                                              "You can also drop one on this window."));
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return g_ascii_strcasecmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_entries(const char *folder, guint limit)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries && paths->len < limit && (name = g_dir_read_name(entries)))
        if (*name != '.')
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

/* By name first, so that other files are not read. */
static bool is_for_a_tool(GessoWelcome *self, const char *path, GStrv suffixes)
{
    for (char **suffix = suffixes; *suffix; suffix++)
        if (gesso_path_has_suffix(path, *suffix))
            return gesso_tools_find_opener(self->tools, self->services, path);
    return false;
}

/* The nearest files first, within limits that keep a home folder quick to list. */
static void list_folder(GessoWelcome *self)
{
    g_auto(GStrv) suffixes = gesso_tools_list_suffixes(self->tools);
    g_autoptr(GPtrArray) paths = list_entries(self->folder, MAX_ENTRIES_VISITED);
    const guint top_count = paths->len;
    guint count = 0;
    for (guint i = 0; i < paths->len && count < MAX_FILES; i++) {
        const char *path = paths->pdata[i];
        if (is_for_a_tool(self, path, suffixes)) {
            g_autofree char *inner =
                g_path_get_dirname(g_str_equal(self->folder, "/") ? path : path + strlen(self->folder) + 1);
            g_autofree char *shown = g_filename_display_name(inner);
            add_file(self->files, path, i < top_count ? NULL : shown);
            count++;
        } else if (paths->len < MAX_ENTRIES_VISITED && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            g_ptr_array_extend_and_steal(paths, list_entries(path, MAX_ENTRIES_VISITED - paths->len));
        }
    }
    if (count == MAX_FILES || paths->len >= MAX_ENTRIES_VISITED)
        gtk_box_append(self->files, make_note("The Assets panel has the rest."));
    else if (count == 0)
        gtk_box_append(self->files, make_note("This folder holds nothing that Gesso opens."));
}

static void list_projects(GessoWelcome *self)
{
    guint count = 0;
    for (const char *const *path = gesso_recent_get_paths(self->projects); *path && count < MAX_PROJECTS; path++) {
        g_autofree char *folder = gesso_describe_folder_of(*path);
        if (!g_file_test(*path, G_FILE_TEST_IS_DIR))
            continue;
        if (count++ == 0)
            gtk_box_append(self->project_list, make_label("Recent Projects", "section", PANGO_ELLIPSIZE_END));
        add_file(self->project_list, *path, folder);
    }
}

static void clear(GtkBox *list)
{
    GtkWidget *old = NULL;
    while ((old = gtk_widget_get_first_child(GTK_WIDGET(list))))
        gtk_box_remove(list, old);
}

static void refresh_files(GessoWelcome *self)
{
    clear(self->files);
    clear(self->project_list);
    if (!self->folder)
        list_projects(self);
    gtk_widget_set_visible(GTK_WIDGET(self->project_list),
                           !!gtk_widget_get_first_child(GTK_WIDGET(self->project_list)));
    if (self->folder)
        list_folder(self);
    else
        list_recent(self);
}

static GtkWidget *make_masthead(void)
{
    GtkWidget *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign", GTK_ALIGN_CENTER,
                                    "hexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(words), make_label("Gesso", "title-1", PANGO_ELLIPSIZE_END));
    gtk_box_append(GTK_BOX(words), make_label("Tools for game artists", "dim-label", PANGO_ELLIPSIZE_END));
    GtkWidget *masthead = g_object_new(GTK_TYPE_BOX, "spacing", 12, "hexpand", FALSE, NULL);
    gtk_box_append(GTK_BOX(masthead), g_object_new(GTK_TYPE_IMAGE, "icon-name", "org.gesso.Gesso", "pixel-size", 72,
                                                   "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_box_append(GTK_BOX(masthead), words);
    return masthead;
}

/* A viewer has no template to start from, so it gets a button to open a file with. */
static void add_viewer_buttons(GessoWelcome *self, GtkWidget *column)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "homogeneous", TRUE, NULL);
    for (GessoTools tool = self->tools; *tool; tool++) {
        g_autoptr(GPtrArray) templates = gesso_tool_list_starters(*tool, false);
        if (templates->len > 0 || !(*tool)->product)
            continue;
        g_autofree char *label = g_strdup_printf("View %s…", (*tool)->product);
        GtkWidget *button = gtk_button_new_with_label(label);
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", (*tool)->id);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.open-for-tool");
        gtk_box_append(GTK_BOX(row), button);
    }
    gtk_widget_set_visible(row, gtk_widget_get_first_child(row) != NULL);
    gtk_box_append(GTK_BOX(column), row);
}

static GtkWidget *make_project_buttons(void)
{
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "homogeneous", TRUE, NULL);
    gtk_box_append(row, g_object_new(GTK_TYPE_BUTTON, "label", "New Project…", "action-name", "win.new-project", NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_BUTTON, "label", "Open Folder…", "action-name", "win.open-folder", NULL));
    return GTK_WIDGET(row);
}

static GtkWidget *make_file_column(GessoWelcome *self)
{
    g_autofree char *name = self->folder ? g_filename_display_basename(self->folder) : NULL;
    g_autofree char *heading = name ? g_strdup_printf("In “%s”", name) : g_strdup("Recent Files");
    self->open_button = g_object_new(GTK_TYPE_BUTTON, "label", "Open…", "action-name", "win.open", NULL);
    gtk_widget_add_css_class(self->open_button, "suggested-action");
    self->files = GTK_BOX(make_column(0));
    gtk_widget_add_css_class(GTK_WIDGET(self->files), "files");
    GtkWidget *column = make_column(12);
    gtk_widget_set_size_request(column, FILE_LIST_WIDTH, -1);
    gtk_box_append(GTK_BOX(column), make_masthead());
    gtk_box_append(GTK_BOX(column), self->open_button);
    gtk_box_append(GTK_BOX(column), make_project_buttons());
    add_viewer_buttons(self, column);
    self->project_list = GTK_BOX(make_column(0));
    gtk_widget_add_css_class(GTK_WIDGET(self->project_list), "files");
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->project_list));
    gtk_box_append(GTK_BOX(column), make_label(heading, "section", PANGO_ELLIPSIZE_END));
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->files));
    return column;
}

GessoPage *gesso_welcome_new(const GessoServices *services, GessoTools tools, GessoRecent *recent,
                             GessoRecent *projects, const char *folder)
{
    GessoWelcome *self = g_object_new(GESSO_TYPE_WELCOME, NULL);
    self->services = services;
    self->tools = tools;
    self->recent = g_object_ref(recent);
    self->projects = g_object_ref(projects);
    self->folder = g_strdup(folder);

    GtkWidget *starters = make_column(12);
    gtk_widget_set_hexpand(starters, TRUE);
    g_autoptr(GPtrArray) examples = g_ptr_array_new();
    for (GessoTools tool = tools; *tool; tool++) {
        g_autofree char *heading = g_strjoin(" ", "New", (*tool)->product, NULL);
        g_autoptr(GPtrArray) templates = gesso_tool_list_starters(*tool, false);
        add_cards(starters, heading, templates);
        g_ptr_array_extend_and_steal(examples, gesso_tool_list_starters(*tool, true));
    }
    add_cards(starters, "Examples", examples);
    GtkWidget *columns = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 40);
    gtk_widget_add_css_class(columns, "welcome");
    gtk_box_append(GTK_BOX(columns), make_file_column(self));
    gtk_box_append(GTK_BOX(columns), starters);
    GtkWidget *clamp =
        g_object_new(ADW_TYPE_CLAMP, "child", columns, "maximum-size", 1320, "tightening-threshold", 1320, NULL);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", clamp, NULL));

    /* Files come and go while the page is out of sight. */
    g_signal_connect(self, "map", G_CALLBACK(refresh_files), NULL);
    if (!folder)
        g_signal_connect_object(recent, "changed", G_CALLBACK(refresh_files), self, G_CONNECT_SWAPPED);
    return GESSO_PAGE(self);
}

const char *gesso_welcome_get_folder(GessoWelcome *welcome)
{
    return welcome->folder;
}

bool gesso_page_is_plain_welcome(GessoPage *page)
{
    return GESSO_IS_WELCOME(page) && !GESSO_WELCOME(page)->folder;
}

static const char *get_icon_name(GessoPage *page)
{
    return GESSO_WELCOME(page)->folder ? "folder-symbolic" : "org.gesso.Gesso-symbolic";
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GESSO_WELCOME(widget)->open_button);
}

static void finalize(GObject *object)
{
    GessoWelcome *self = GESSO_WELCOME(object);
    g_object_unref(self->recent);
    g_object_unref(self->projects);
    g_free(self->folder);
    G_OBJECT_CLASS(gesso_welcome_parent_class)->finalize(object);
}

static void gesso_welcome_class_init(GessoWelcomeClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
    GESSO_PAGE_CLASS(class)->get_icon_name = get_icon_name;
}

static void gesso_welcome_init(GessoWelcome *self)
{
}
