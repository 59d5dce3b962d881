#include "editor/app/welcome.h"

#include "editor/app/cards.h"
#include "editor/app/gallery.h"
#include "panels/widgets/controls.h"
#include "resources/core/paths.h"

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
    GtkWidget *open_button, *gallery;
    GtkBox *files, *project_list;
};

G_DEFINE_FINAL_TYPE(GessoWelcome, gesso_welcome, GESSO_TYPE_PAGE)

static GtkWidget *make_column(int spacing)
{
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing);
}

static GtkWidget *add_section(GtkWidget *column, const char *heading, bool is_wide)
{
    GtkWidget *cards = gesso_cards_new(heading, is_wide);
    gtk_box_append(GTK_BOX(column), gesso_welcome_label_new(heading, "section", PANGO_ELLIPSIZE_END));
    gtk_box_append(GTK_BOX(column), cards);
    return cards;
}

static void add_cards(GtkWidget *column, const char *heading, const GPtrArray *starters)
{
    GtkWidget *cards = starters->len > 0 ? add_section(column, heading, false) : NULL;
    for (guint i = 0; i < starters->len; i++) {
        const GessoStarter *starter = starters->pdata[i];
        g_autofree char *picture = starter->picture ? gesso_path_in_stock(starter->picture) : NULL;
        if (starter->description)
            gesso_cards_add(cards,
                            &(GessoCard){starter->label, starter->description, "app.new", starter->id, picture, false});
    }
}

static GtkWidget *make_gallery(void)
{
    g_autoptr(GPtrArray) exhibits = gesso_gallery_read();
    GtkWidget *column = make_column(12);
    GtkWidget *cards = NULL;
    for (guint i = 0; i < exhibits->len; i++) {
        const GessoExhibit *exhibit = exhibits->pdata[i];
        g_autofree char *heading = g_strconcat("Gallery: ", exhibit->section, NULL);
        if (i == 0 || !g_str_equal(exhibit->section, ((GessoExhibit *)exhibits->pdata[i - 1])->section))
            cards = add_section(column, heading, true);
        gesso_cards_add(cards, &(GessoCard){exhibit->title, exhibit->about, "win.open-exhibit", exhibit->id,
                                            exhibit->picture, true});
    }
    return column;
}

static void add_file(GtkBox *list, const char *path, const char *whereabouts)
{
    g_autofree char *name = g_filename_display_basename(path);
    GtkWidget *content = make_column(0);
    gtk_box_append(GTK_BOX(content), gesso_welcome_label_new(name, "name", PANGO_ELLIPSIZE_MIDDLE));
    if (whereabouts)
        gtk_box_append(GTK_BOX(content), gesso_welcome_label_new(whereabouts, "note", PANGO_ELLIPSIZE_START));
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
        gtk_box_append(self->files, gesso_welcome_note_new("Files that you open or save are listed here. "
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
        gtk_box_append(self->files, gesso_welcome_note_new("The Assets panel has the rest."));
    else if (count == 0)
        gtk_box_append(self->files, gesso_welcome_note_new("This folder holds nothing that Gesso opens."));
}

static void list_projects(GessoWelcome *self)
{
    guint count = 0;
    for (const char *const *path = gesso_recent_get_paths(self->projects); *path && count < MAX_PROJECTS; path++) {
        g_autofree char *folder = gesso_describe_folder_of(*path);
        if (!g_file_test(*path, G_FILE_TEST_IS_DIR))
            continue;
        if (count++ == 0)
            gtk_box_append(self->project_list,
                           gesso_welcome_label_new("Recent Projects", "section", PANGO_ELLIPSIZE_END));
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
    gtk_box_append(GTK_BOX(words), gesso_welcome_label_new("Gesso", "title-1", PANGO_ELLIPSIZE_END));
    gtk_box_append(GTK_BOX(words), gesso_welcome_label_new("Tools for game artists", "dim-label", PANGO_ELLIPSIZE_END));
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
    gtk_box_append(GTK_BOX(column),
                   g_object_new(GTK_TYPE_BUTTON, "label", "Browse the Gallery", "action-name", "win.gallery", NULL));
    self->project_list = GTK_BOX(make_column(0));
    gtk_widget_add_css_class(GTK_WIDGET(self->project_list), "files");
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(self->project_list));
    gtk_box_append(GTK_BOX(column), gesso_welcome_label_new(heading, "section", PANGO_ELLIPSIZE_END));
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
    gtk_box_append(GTK_BOX(columns), make_file_column(self));
    gtk_box_append(GTK_BOX(columns), starters);
    self->gallery = make_gallery();
    GtkWidget *whole = make_column(24);
    gtk_widget_add_css_class(whole, "welcome");
    gtk_box_append(GTK_BOX(whole), columns);
    gtk_box_append(GTK_BOX(whole), self->gallery);
    GtkWidget *clamp =
        g_object_new(ADW_TYPE_CLAMP, "child", whole, "maximum-size", 1320, "tightening-threshold", 1320, NULL);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", clamp, NULL));

    /* Files come and go while the page is out of sight. */
    g_signal_connect(self, "map", G_CALLBACK(refresh_files), NULL);
    if (!folder)
        g_signal_connect_object(recent, "changed", G_CALLBACK(refresh_files), self, G_CONNECT_SWAPPED);
    return GESSO_PAGE(self);
}

/* A new page has no size until its first frame. */
static gboolean scroll_to_gallery(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    GessoWelcome *self = GESSO_WELCOME(widget);
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(adw_bin_get_child(ADW_BIN(self))));
    graphene_rect_t place;
    if (gtk_widget_get_height(self->gallery) == 0 || !gtk_widget_compute_bounds(self->gallery, widget, &place))
        return gtk_widget_get_height(widget) == 0;
    gtk_widget_child_focus(self->gallery, GTK_DIR_TAB_FORWARD);
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + place.origin.y);
    return G_SOURCE_REMOVE;
}

void gesso_welcome_show_gallery(GessoWelcome *welcome)
{
    gtk_widget_add_tick_callback(GTK_WIDGET(welcome), scroll_to_gallery, NULL, NULL);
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
