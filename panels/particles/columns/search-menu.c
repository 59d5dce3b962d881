#include "panels/particles/columns/search-menu.h"

#include "panels/particles/columns/palette.h"
#include "panels/widgets/controls.h"
#include "runtime/particles/editing/presets.h"

#define MENU_WIDTH 250
#define LIST_HEIGHT 300
#define TIP_LINES 3

typedef struct {
    const char *target, *label, *group, *tip;
    const char *keywords;          /* May be NULL. */
    const GessoModuleInfo *module; /* For its colour; or NULL. */
    int order, score;              /* A score of 0 hides it. */
} Item;

struct _GessoSearchMenu {
    GtkPopover parent;
    GtkWidget *entry, *list, *tip;
    bool is_searching, has_pointer;
    graphene_point_t pointer;
};

G_DEFINE_FINAL_TYPE(GessoSearchMenu, gesso_search_menu, GTK_TYPE_POPOVER)

static Item *get_item(GtkListBoxRow *row)
{
    return g_object_get_data(G_OBJECT(row), "item");
}

/* Searching */

static char *fold(const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text ? text : "", -1);
    GString *folded = g_string_new(g_strdelimit(lower, "-,.:", ' '));
    g_string_replace(folded, "colour", "color", 0);
    g_string_replace(folded, "colou", "colo", 0);
    return g_string_free(g_string_prepend_c(folded, ' '), FALSE);
}

static bool has_word_starting(const char *text, const char *word)
{
    g_autofree char *folded = fold(text);
    g_autofree char *start = g_strconcat(" ", word, NULL);
    return strstr(folded, start) != NULL;
}

static int score_word(const Item *item, const char *word)
{
    g_autofree char *label = fold(item->label);
    if (g_str_equal(label + 1, word))
        return 32;
    if (g_str_has_prefix(label + 1, word))
        return 16;
    if (has_word_starting(item->label, word) || has_word_starting(item->target, word))
        return 8;
    if (has_word_starting(item->keywords, word))
        return 4;
    if (has_word_starting(item->group, word) || strstr(label, word))
        return 2;
    return has_word_starting(item->tip, word) ? 1 : 0;
}

static int score(const Item *item, char **words)
{
    int total = 1;
    for (; *words; words++) {
        const int points = **words ? score_word(item, *words) : 0;
        if (**words && points == 0)
            return 0;
        total += points;
    }
    return total;
}

static gboolean is_found(GtkListBoxRow *row, gpointer data)
{
    return get_item(row)->score > 0;
}

static int compare(GtkListBoxRow *first, GtkListBoxRow *second, gpointer data)
{
    const Item *a = get_item(first);
    const Item *b = get_item(second);
    return a->score != b->score ? b->score - a->score : a->order - b->order;
}

/* Groups have headings until a search mixes them. */
static void update_heading(GtkListBoxRow *row, GtkListBoxRow *before, gpointer menu)
{
    const char *group = get_item(row)->group;
    if (GESSO_SEARCH_MENU(menu)->is_searching || (before && g_str_equal(group, get_item(before)->group))) {
        gtk_list_box_row_set_header(row, NULL);
    } else if (!gtk_list_box_row_get_header(row)) {
        GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", group, "xalign", 0.0, NULL);
        gtk_widget_add_css_class(heading, "group");
        gtk_list_box_row_set_header(row, heading);
    }
}

static void select_at(GessoSearchMenu *menu, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(menu->list), index);
    if (row && is_found(row, NULL))
        gtk_list_box_select_row(GTK_LIST_BOX(menu->list), row);
}

static void search(GessoSearchMenu *menu)
{
    GtkListBox *list = GTK_LIST_BOX(menu->list);
    g_autofree char *query = fold(gtk_editable_get_text(GTK_EDITABLE(menu->entry)));
    g_auto(GStrv) words = g_strsplit(query, " ", -1);
    menu->is_searching = query[1] != '\0';
    GtkListBoxRow *row = NULL;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(list, i)); i++)
        get_item(row)->score = score(get_item(row), words);
    gtk_list_box_unselect_all(list);
    gtk_list_box_invalidate_filter(list);
    gtk_list_box_invalidate_sort(list);
    gesso_set_label_text(menu->tip, "Nothing has such a name or purpose.");
    select_at(menu, 0);
    gtk_adjustment_set_value(gtk_list_box_get_adjustment(list), 0);
}

/* Choosing */

static void on_selected(GessoSearchMenu *menu, GtkListBoxRow *row)
{
    if (row)
        gesso_set_label_text(menu->tip, get_item(row)->tip);
}

static void choose(GessoSearchMenu *menu, GtkListBoxRow *row)
{
    gtk_popover_popdown(GTK_POPOVER(menu));
    g_signal_emit_by_name(menu, "chosen", get_item(row)->target);
}

static void on_enter(GessoSearchMenu *menu)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(GTK_LIST_BOX(menu->list));
    if (row)
        choose(menu, row);
    else
        gtk_widget_error_bell(menu->entry);
}

static gboolean on_key(GessoSearchMenu *menu, guint key)
{
    GtkListBox *list = GTK_LIST_BOX(menu->list);
    const int step = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (step == 0 || !gtk_list_box_get_selected_row(list))
        return step != 0;
    select_at(menu, MAX(gtk_list_box_row_get_index(gtk_list_box_get_selected_row(list)) + step, 0));
    graphene_rect_t bounds;
    if (gtk_widget_compute_bounds(GTK_WIDGET(gtk_list_box_get_selected_row(list)), menu->list, &bounds))
        gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(list), bounds.origin.y - bounds.size.height,
                                  bounds.origin.y + bounds.size.height);
    return TRUE;
}

/* GTK also reports a resting pointer when other rows come under it, which must not change what Enter chooses. */
static void on_motion(GessoSearchMenu *menu, double x, double y)
{
    const graphene_point_t at = {(float)x, (float)y};
    GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(menu), x, y, GTK_PICK_DEFAULT);
    GtkWidget *row = picked ? gtk_widget_get_ancestor(picked, GTK_TYPE_LIST_BOX_ROW) : NULL;
    if (row && menu->has_pointer && !graphene_point_equal(&at, &menu->pointer))
        gtk_list_box_select_row(GTK_LIST_BOX(menu->list), GTK_LIST_BOX_ROW(row));
    menu->has_pointer = true;
    menu->pointer = at;
}

/* Building */

static void add_item(GessoSearchMenu *menu, Item item)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *bar = gesso_family_bar_new();
    gesso_family_bar_show(bar, item.module);
    gtk_box_append(GTK_BOX(line), bar);
    gtk_box_append(GTK_BOX(line), gtk_label_new(item.label));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, "focusable", FALSE, NULL);
    gesso_set_accessible_name(row, item.label);
    item.score = 1;
    g_object_set_data_full(G_OBJECT(row), "item", g_memdup2(&item, sizeof item), g_free);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, item.tip, -1);
    gtk_list_box_append(GTK_LIST_BOX(menu->list), row);
}

static void gesso_search_menu_class_init(GessoSearchMenuClass *class)
{
    g_signal_new("chosen", GESSO_TYPE_SEARCH_MENU, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static GtkWidget *make_list(GessoSearchMenu *menu)
{
    menu->list = gtk_list_box_new();
    gtk_list_box_set_filter_func(GTK_LIST_BOX(menu->list), is_found, NULL, NULL);
    gtk_list_box_set_sort_func(GTK_LIST_BOX(menu->list), compare, NULL, NULL);
    gtk_list_box_set_header_func(GTK_LIST_BOX(menu->list), update_heading, menu, NULL);
    g_signal_connect_object(menu->list, "row-selected", G_CALLBACK(on_selected), menu, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(menu->list, "row-activated", G_CALLBACK(choose), menu);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", menu->list, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "height-request", LIST_HEIGHT, NULL);
}

static void gesso_search_menu_init(GessoSearchMenu *menu)
{
    menu->entry = gtk_search_entry_new();
    g_signal_connect_swapped(menu->entry, "changed", G_CALLBACK(search), menu);
    g_signal_connect_swapped(menu->entry, "activate", G_CALLBACK(on_enter), menu);
    g_signal_connect_swapped(menu->entry, "stop-search", G_CALLBACK(gtk_popover_popdown), menu);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), menu);
    gtk_widget_add_controller(menu->entry, keys);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), menu);
    gtk_widget_add_controller(GTK_WIDGET(menu), motion);
    menu->tip = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "lines", TIP_LINES,
                             "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(menu->tip, "tip");

    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_widget_set_size_request(content, MENU_WIDTH, -1);
    gtk_box_append(GTK_BOX(content), menu->entry);
    gtk_box_append(GTK_BOX(content), make_list(menu));
    gtk_box_append(GTK_BOX(content), menu->tip);
    gtk_popover_set_child(GTK_POPOVER(menu), content);
    gtk_widget_add_css_class(GTK_WIDGET(menu), "gesso-picker");
    gtk_widget_add_css_class(GTK_WIDGET(menu), "search-menu");
}

static GtkWidget *finish(GessoSearchMenu *menu, const char *name, const char *prompt)
{
    gesso_set_accessible_name(GTK_WIDGET(menu), name);
    gesso_set_accessible_name(menu->list, name);
    gesso_set_accessible_name(menu->entry, prompt);
    g_object_set(menu->entry, "placeholder-text", prompt, NULL);
    select_at(menu, 0);
    return GTK_WIDGET(menu);
}

GtkWidget *gesso_module_menu_new(void)
{
    GessoSearchMenu *menu = g_object_new(GESSO_TYPE_SEARCH_MENU, NULL);
    const GessoModuleInfo *const *modules = gesso_modules_get_all();
    for (int i = 0; modules[i]; i++) {
        const GessoModuleInfo *module = modules[i];
        add_item(menu, (Item){module->schema.name, module->schema.label, gesso_family_get_label(module->family),
                              module->schema.tip, module->keywords, module, .order = i});
    }
    return finish(menu, "Modules", "Search modules");
}

GtkWidget *gesso_emitter_menu_new(void)
{
    GessoSearchMenu *menu = g_object_new(GESSO_TYPE_SEARCH_MENU, NULL);
    add_item(menu, (Item){"", "Plain Emitter", "New", "A simple spray of particles to build on", .order = -1});
    for (int i = 0; gesso_particle_presets[i].name; i++) {
        const GessoParticlePreset *preset = &gesso_particle_presets[i];
        add_item(menu,
                 (Item){preset->name, preset->label, "The emitters of a preset", preset->description, .order = i});
    }
    return finish(menu, "Emitters to add", "Search presets");
}
