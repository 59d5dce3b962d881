#include "panels/charter/terrain/layer-list.h"

#include "panels/charter/inspector/entity-sheet.h"
#include "panels/charter/terrain/layer-files.h"
#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "panels/widgets/inspector.h"
#include "panels/widgets/pending.h"
#include "panels/widgets/row-dragging.h"
#include "panels/widgets/thumbnail.h"
#include "runtime/level/editing/terrain-layers.h"
#include "runtime/level/hidden-types.h"
#include "runtime/level/terrain-layers.h"

#define THUMBNAIL_SIDE 20
#define TALLEST 156 /* Pixels of lines; more scroll. */

struct _GessoGroundList {
    GtkBox parent;
    GessoLevelSession *session;
    GessoNodeId terrain, chosen;
    GessoNodeId edited; /* What `sheet` has. */
    GessoEntitySheet *sheet;
    GActionMap *actions;
    GtkListBox *lines;
    GtkWidget *title, *scroller, *offer;
    GtkWidget *pages, *rule, *look; /* A stack, and its inspectors. */
    bool is_showing;                /* So its controls change by themselves. */
};

G_DEFINE_FINAL_TYPE(GessoGroundList, gesso_ground_list, GTK_TYPE_BOX)

/* A line stays in its place, and shows whichever layer is there. */
typedef struct {
    GessoGroundList *list;
    GessoNodeId id;
    GtkWidget *thumbnail, *name, *note;
} Line;

/* The lowest first. */
typedef struct {
    const GessoEntity *terrain, *layers[GESSO_TERRAIN_MOST_LAYERS];
    int count;
} Stack;

static void show(GessoGroundList *list);

static Stack read_stack(GessoGroundList *list)
{
    const GessoLevel *level = gesso_level_session_get_level(list->session);
    Stack stack = {.terrain = gesso_level_find(level, list->terrain)};
    stack.count = stack.terrain ? (int)gesso_level_list_terrain_layers(level, stack.terrain, stack.layers) : 0;
    return stack;
}

static int find_rank(const Stack *stack, GessoNodeId id)
{
    int rank = stack->count - 1;
    while (rank >= 0 && !gesso_node_id_equal(stack->layers[rank]->id, id))
        rank--;
    return rank;
}

static void choose(GessoGroundList *list, GessoNodeId id)
{
    gesso_ground_list_choose(list, id);
    g_signal_emit_by_name(list, "chosen");
}

/* ---- Edits */

static bool check_type(GessoGroundList *list)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const bool is_ours = gesso_level_check_stock_type(gesso_level_session_get_level(list->session),
                                                      GESSO_ENTITY_TERRAIN_LAYER, problems);
    gesso_level_session_announce_error(list->session, problems);
    return is_ours;
}

static void add_layer(GessoGroundList *list, const char *const *values)
{
    if (!check_type(list))
        return;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoNodeId id = gesso_level_edit_add(gesso_level_session_get_draft(list->session), list->terrain,
                                                "terrain-layer", values, problems);
    gesso_level_session_announce_error(list->session, problems);
    if (*id.text)
        choose(list, id);
}

static bool add_file(GessoGroundList *list, const char *path)
{
    g_auto(GStrv) values = path ? gesso_ground_describe_file(path) : NULL;
    if (values)
        add_layer(list, (const char *const *)values);
    else if (path)
        gesso_level_session_announce(list->session, "A layer's texture is a picture, such as a PNG");
    return values != NULL;
}

static void move_layer(GessoGroundList *list, GessoNodeId id, int rank)
{
    const Stack stack = read_stack(list);
    const int from = find_rank(&stack, id);
    if (from < 0 || rank == from || rank < 0 || rank >= stack.count)
        return;
    const int next = rank < from ? rank : rank + 1;
    g_autoptr(GessoIds) ids = gesso_ids_new_one(id);
    gesso_level_edit_reparent(gesso_level_session_get_draft(list->session), ids, list->terrain,
                              next < stack.count ? stack.layers[next]->id : (GessoNodeId){{0}});
}

static void on_add(GSimpleAction *action, GVariant *ground, gpointer list)
{
    add_layer(list, gesso_ground_get_values(g_variant_get_string(ground, NULL)));
}

static void on_add_stock(GSimpleAction *action, GVariant *argument, gpointer data)
{
    GessoGroundList *list = data;
    if (check_type(list))
        gesso_level_edit_add_stock_layers(gesso_level_session_get_draft(list->session), list->terrain);
}

static void on_file_chosen(GtkWidget *list, const char *path, gpointer data)
{
    add_file(GESSO_GROUND_LIST(list), path);
}

static void on_add_file(GSimpleAction *action, GVariant *argument, gpointer data)
{
    GessoGroundList *list = data;
    g_autofree char *beside =
        gesso_suggest_path_beside(gesso_document_get_path(gesso_level_session_get_document(list->session)), "");
    g_autofree char *folder = g_path_get_dirname(beside);
    const GessoFileQuestion question = {.title = "Choose a Ground Texture",
                                        .suggestion = folder,
                                        .filter_name = "Pictures",
                                        .suffixes = gesso_ground_get_suffixes()};
    gesso_ask_for_file(GTK_WIDGET(list), &question, on_file_chosen, NULL);
}

static void on_move(GSimpleAction *action, GVariant *argument, gpointer data)
{
    GessoGroundList *list = data;
    const Stack stack = read_stack(list);
    const int step = g_str_equal(g_action_get_name(G_ACTION(action)), "raise") ? 1 : -1;
    move_layer(list, list->chosen, find_rank(&stack, list->chosen) + step);
}

static void on_remove(GSimpleAction *action, GVariant *argument, gpointer data)
{
    GessoGroundList *list = data;
    g_autoptr(GessoIds) ids = gesso_ids_new_one(list->chosen);
    const Stack stack = read_stack(list);
    const int rank = find_rank(&stack, list->chosen);
    if (rank >= 0 && stack.count > 1)
        gesso_ground_list_choose(list, stack.layers[rank > 0 ? rank - 1 : 1]->id);
    gesso_level_edit_remove(gesso_level_session_get_draft(list->session), ids);
}

/* ---- Lines */

static Line *get_line(gpointer row)
{
    return g_object_get_data(row, "ground-line");
}

static gboolean on_line_dropped(GtkListBoxRow *row, const GValue *value)
{
    GessoGroundList *list = get_line(row)->list;
    const Line *dragged = get_line(g_value_get_object(value));
    if (!dragged || dragged->list != list)
        return FALSE;
    const Stack stack = read_stack(list);
    move_layer(list, dragged->id, find_rank(&stack, get_line(row)->id));
    return TRUE;
}

static GtkListBoxRow *add_line(GessoGroundList *list)
{
    Line *line = g_new0(Line, 1);
    line->list = list;
    line->thumbnail =
        gesso_thumbnail_new(gesso_level_session_get_services(list->session)->assets, GESSO_ROLE_COLOUR, THUMBNAIL_SIDE);
    line->name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL);
    line->note = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(line->note, "note");
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_box_append(GTK_BOX(box), line->thumbnail);
    gtk_box_append(GTK_BOX(box), line->name);
    gtk_box_append(GTK_BOX(box), line->note);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    g_object_set_data_full(G_OBJECT(row), "ground-line", line, g_free);
    gesso_row_allow_dragging(row, line->thumbnail, on_line_dropped);
    gtk_list_box_append(list->lines, row);
    return GTK_LIST_BOX_ROW(row);
}

static void describe_range(GString *text, const GessoEntity *layer, const char *const names[2], const char *unit)
{
    const GessoRange limits = gesso_schema_find(&layer->type->schema, names[0])->limits;
    const float from = gesso_entity_get_number(layer, names[0]);
    const float to = gesso_entity_get_number(layer, names[1]);
    const char *comma = text->len > 0 ? ", " : "";
    if (from > limits.min && to < limits.max)
        g_string_append_printf(text, "%s%.4g to %.4g%s", comma, from, to, unit);
    else if (from > limits.min)
        g_string_append_printf(text, "%sover %.4g%s", comma, from, unit);
    else if (to < limits.max)
        g_string_append_printf(text, "%sunder %.4g%s", comma, to, unit);
}

static char *describe_rule(const GessoEntity *layer, int rank)
{
    if (rank == 0 || !gesso_entity_get_flag(layer, "rule"))
        return g_strdup(rank == 0 ? "beneath all" : "painted");
    g_autoptr(GString) text = g_string_new(NULL);
    if (gesso_entity_get_number(layer, "cover") < 1)
        g_string_append(text, "patches");
    describe_range(text, layer, (const char *[]){"slope-from", "slope-to"}, "°");
    describe_range(text, layer, (const char *[]){"height-from", "height-to"}, " m");
    return g_strdup(text->len > 0 ? text->str : "everywhere");
}

static void show_line(GtkListBoxRow *row, const GessoEntity *layer, int rank)
{
    Line *line = get_line(row);
    const char *label = *layer->name ? layer->name : gesso_entity_get_text(layer, "ground");
    g_autofree char *note = describe_rule(layer, rank);
    g_autofree char *texture = gesso_terrain_layer_find_map(layer, GESSO_GROUND_COLOURS);
    g_autofree char *name = g_strconcat("Terrain layer ", label, NULL);
    line->id = layer->id;
    if (!g_str_equal(label, gtk_label_get_text(GTK_LABEL(line->name))))
        gesso_set_accessible_name(GTK_WIDGET(row), name);
    gesso_set_label_text(line->name, label);
    gesso_set_label_text(line->note, note);
    const vec3s tint = gesso_entity_get_vector(layer, "tint");
    gesso_thumbnail_set_tint(GESSO_THUMBNAIL(line->thumbnail), tint.raw);
    if (g_strcmp0(texture, g_object_get_data(G_OBJECT(row), "texture")) != 0)
        gesso_thumbnail_set_path(GESSO_THUMBNAIL(line->thumbnail), texture ? texture : "");
    g_object_set_data_full(G_OBJECT(row), "texture", g_steal_pointer(&texture), g_free);
}

static void show_lines(GessoGroundList *list, const Stack *stack, int chosen)
{
    for (int i = 0; i < stack->count; i++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(list->lines, i);
        show_line(row ? row : add_line(list), stack->layers[stack->count - 1 - i], stack->count - 1 - i);
    }
    while (gtk_list_box_get_row_at_index(list->lines, stack->count))
        gtk_list_box_remove(list->lines, GTK_WIDGET(gtk_list_box_get_row_at_index(list->lines, stack->count)));
    gtk_list_box_select_row(list->lines, gtk_list_box_get_row_at_index(list->lines, stack->count - 1 - chosen));
}

static void show_properties(GessoGroundList *list)
{
    gtk_widget_set_visible(list->rule, *list->chosen.text != '\0');
    gtk_widget_set_visible(list->look, *list->chosen.text != '\0');
    if (*list->chosen.text && gesso_node_id_equal(list->chosen, list->edited))
        gesso_entity_sheet_follow_level(list->sheet);
    else if (*list->chosen.text)
        gesso_entity_sheet_show_one(list->sheet, list->chosen);
    list->edited = list->chosen;
}

static void show(GessoGroundList *list)
{
    if (list->is_showing || !gesso_level_session_get_page(list->session))
        return;
    const Stack stack = read_stack(list);
    int rank = find_rank(&stack, list->chosen);
    rank = rank < 0 ? stack.count - 1 : rank;
    list->chosen = rank < 0 ? (GessoNodeId){{0}} : stack.layers[rank]->id;
    const bool is_own = stack.terrain && !*stack.terrain->scope.text;
    g_autofree char *title = g_strdup_printf("Layers: %d of %d", stack.count, GESSO_TERRAIN_MOST_LAYERS);
    list->is_showing = true;
    show_lines(list, &stack, rank);
    show_properties(list);
    list->is_showing = false;
    gesso_set_label_text(list->title, title);
    gtk_widget_set_visible(list->scroller, stack.count > 0);
    gtk_widget_set_visible(list->offer, is_own && stack.count == 0);
    gesso_action_enable(list->actions, "raise", is_own && rank + 1 < stack.count);
    gesso_action_enable(list->actions, "lower", is_own && rank > 0);
    gesso_action_enable(list->actions, "remove", is_own && rank >= 0);
}

static void on_row_selected(GessoGroundList *list, GtkListBoxRow *row)
{
    if (row && !list->is_showing)
        gesso_ground_list_choose(list, get_line(row)->id);
}

static void on_row_activated(GessoGroundList *list, GtkListBoxRow *row)
{
    choose(list, get_line(row)->id);
}

static void on_selection_changed(GessoGroundList *list)
{
    const GessoEntity *active = gesso_level_session_get_active(list->session);
    if (active && active->kind == GESSO_ENTITY_TERRAIN_LAYER && gesso_node_id_equal(active->parent, list->terrain))
        gesso_ground_list_choose(list, active->id);
}

static gboolean on_file_dropped(GessoGroundList *list, const GValue *value)
{
    return add_file(list, gesso_get_dropped_path(value));
}

static void on_open_requested(GessoGroundList *list, const char *path)
{
    GessoPage *page = gesso_level_session_get_page(list->session);
    if (page)
        gesso_page_request_open(page, GESSO_IN_FILE(path));
}

/* ---- The widget */

static GtkWidget *make_add_button(void)
{
    g_autoptr(GMenu) menu = g_menu_new();
    GMenu *section = gesso_menu_add_section(menu, NULL);
    for (const char *const *ground = gesso_ground_names; *ground; ground++) {
        g_autofree char *action = g_strconcat("grounds.add::", *ground, NULL);
        g_menu_append(section, gesso_ground_get_label(*ground), action);
    }
    g_menu_append(gesso_menu_add_section(menu, NULL), "From a Texture…", "grounds.add-file");
    GtkWidget *add = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE,
                                  "tooltip-text", "Add a layer, or drop a texture here", NULL);
    gesso_button_set_menu(GTK_MENU_BUTTON(add), G_MENU_MODEL(menu));
    gesso_set_accessible_name(add, "Add Terrain Layer");
    return add;
}

static GtkWidget *make_heading(GessoGroundList *list)
{
    static const char *const tools[][3] = {
        {"go-up-symbolic", "Raise Terrain Layer", "grounds.raise"},
        {"go-down-symbolic", "Lower Terrain Layer", "grounds.lower"},
        {"user-trash-symbolic", "Remove Terrain Layer", "grounds.remove"},
    };
    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(heading, "heading-line");
    list->title = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(heading), list->title);
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        gtk_box_append(GTK_BOX(heading), gesso_icon_button_new(tools[i][0], tools[i][1], tools[i][2]));
    gtk_box_append(GTK_BOX(heading), make_add_button());
    return heading;
}

static void add_actions(GessoGroundList *list)
{
    static const GActionEntry actions[] = {
        {.name = "add", .activate = on_add, .parameter_type = "s"},
        {.name = "add-file", .activate = on_add_file},
        {.name = "add-stock", .activate = on_add_stock},
        {.name = "raise", .activate = on_move},
        {.name = "lower", .activate = on_move},
        {.name = "remove", .activate = on_remove},
    };
    list->actions = G_ACTION_MAP(g_simple_action_group_new());
    g_action_map_add_action_entries(list->actions, actions, G_N_ELEMENTS(actions), list);
    gtk_widget_insert_action_group(GTK_WIDGET(list), "grounds", G_ACTION_GROUP(list->actions));
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Delete, 0), gtk_named_action_new("grounds.remove")));
    gtk_widget_add_controller(GTK_WIDGET(list->lines), keys);
}

static void finalize(GObject *object)
{
    GessoGroundList *list = GESSO_GROUND_LIST(object);
    g_object_unref(list->actions);
    g_object_unref(list->sheet);
    g_object_unref(list->session);
    G_OBJECT_CLASS(gesso_ground_list_parent_class)->finalize(object);
}

static void gesso_ground_list_class_init(GessoGroundListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("chosen", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_ground_list_init(GessoGroundList *list)
{
    list->lines = GTK_LIST_BOX(gtk_list_box_new());
    gesso_set_accessible_name(GTK_WIDGET(list->lines), "Terrain layers");
    g_signal_connect_swapped(list->lines, "row-selected", G_CALLBACK(on_row_selected), list);
    g_signal_connect_swapped(list->lines, "row-activated", G_CALLBACK(on_row_activated), list);
    add_actions(list);
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", list->lines, "scroll-to-focus", TRUE,
                                       "vscroll-policy", GTK_SCROLL_NATURAL, NULL);
    list->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "propagate-natural-height", TRUE, "max-content-height", TALLEST, NULL);
    list->offer = g_object_new(GTK_TYPE_BUTTON, "label", "Add the Stock Layers", "action-name", "grounds.add-stock",
                               "tooltip-text", "Those that it shows while it has none, to edit and paint with", NULL);
    GtkWidget *top = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_css_classes(top, (const char *[]){"post-list", "ground-list", NULL});
    gtk_box_append(GTK_BOX(top), make_heading(list));
    gtk_box_append(GTK_BOX(top), list->scroller);
    gtk_box_append(GTK_BOX(top), list->offer);
    gtk_box_append(GTK_BOX(list), top);
    g_signal_connect_swapped(gesso_add_file_target(top), "drop", G_CALLBACK(on_file_dropped), list);
}

static bool is_of_rule(const GessoProperty *property)
{
    return g_strcmp0(property->group, "Rule") == 0;
}

static bool is_of_look(const GessoProperty *property)
{
    return !is_of_rule(property);
}

static GtkWidget *add_page(GessoGroundList *list, const char *title, bool (*shows)(const GessoProperty *property))
{
    GtkWidget *inspector =
        gesso_inspector_new(GESSO_SHEET(list->sheet), gesso_level_session_get_services(list->session)->assets);
    gesso_inspector_narrow(GESSO_INSPECTOR(inspector), shows);
    g_signal_connect_swapped(inspector, "open-requested", G_CALLBACK(on_open_requested), list);
    gtk_stack_add_titled(GTK_STACK(list->pages), inspector, title, title);
    return inspector;
}

/* All that changes its height lies below the lines, which so stay under the pointer. */
static void add_pages(GessoGroundList *list, GtkWidget *brushes)
{
    list->pages = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL);
    gtk_stack_add_titled(GTK_STACK(list->pages), brushes, "Brush", "Brush");
    list->rule = add_page(list, "Rule", is_of_rule);
    list->look = add_page(list, "Look", is_of_look);
    GtkWidget *switcher = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", list->pages, NULL);
    gesso_set_accessible_name(switcher, "Terrain settings");
    gtk_box_append(GTK_BOX(list), switcher);
    gtk_box_append(GTK_BOX(list), list->pages);
}

void gesso_ground_list_show_brushes(GessoGroundList *list)
{
    gtk_stack_set_visible_child_name(GTK_STACK(list->pages), "Brush");
}

GtkWidget *gesso_ground_list_new(GessoLevelSession *session, GtkWidget *brushes)
{
    GessoGroundList *list = g_object_new(GESSO_TYPE_GROUND_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    list->session = g_object_ref(session);
    list->sheet = gesso_entity_sheet_new(session);
    add_pages(list, brushes);
    g_signal_connect_object(session, "level-changed", G_CALLBACK(show), list, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "selection-changed", G_CALLBACK(on_selection_changed), list, G_CONNECT_SWAPPED);
    show(list);
    return GTK_WIDGET(list);
}

void gesso_ground_list_set_terrain(GessoGroundList *list, GessoNodeId terrain)
{
    if (gesso_node_id_equal(list->terrain, terrain))
        return;
    list->terrain = terrain;
    show(list);
}

GessoNodeId gesso_ground_list_get_chosen(GessoGroundList *list)
{
    show(list);
    return list->chosen;
}

void gesso_ground_list_choose(GessoGroundList *list, GessoNodeId layer)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(list));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (focus && gtk_widget_is_ancestor(focus, list->pages))
        gesso_hand_in_edits(focus);
    list->chosen = layer;
    show(list);
}
