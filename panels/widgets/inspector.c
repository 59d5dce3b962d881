#include "panels/widgets/inspector.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/editors.h"
#include "panels/widgets/row-group.h"
#include "resources/core/groups.h"

#include <string.h>

#define MOST_WITHHELD_CHECKED 256 /* Of the properties in one folded group, for its mark of a change. */
#define ROWS_PER_PAGE 120
/* Styling, laying out and painting a whole panel of new rows in one frame would stall typing. */
#define NEW_ROWS_PER_FRAME 6
/* Apart, so that the filter does not come and go as a switch adds a few rows. */
#define ROWS_TO_SHOW_FILTER 15
#define ROWS_TO_HIDE_FILTER 8

struct _GessoInspector {
    AdwBin parent;
    GessoSheet *sheet;
    GessoAssets *assets;
    GHashTable *rows;     /* By property name. */
    GHashTable *groups;   /* By name. One that has no rows is kept, and remembers whether it is folded. */
    GHashTable *withheld; /* The names of the properties in each folded group that has no rows. */
    bool (*shows)(const GessoProperty *property); /* Or NULL for all. */
    guint row_limit;
    guint continuation; /* The tick callback that builds the rows that had to wait. */
    bool arranging, schema_is_newer, has_no_filter;
    GtkWidget *filter, *scroller, *column, *more, *no_match, *empty;
};

G_DEFINE_FINAL_TYPE(GessoInspector, gesso_inspector, ADW_TYPE_BIN)

/* What the schema and the filter call for. It holds nothing of the schema, which an edit may free at any time. */
typedef struct {
    GHashTable *rows;    /* By property name. */
    GPtrArray *groups;   /* In the order shown. */
    GHashTable *members; /* The rows and groups in each of those, and in each of these. */
    GHashTable *withheld;
    guint offered, matching;
    guint may_build; /* How many more new rows. */
    bool is_partial;
} Plan;

static GHashTable *make_widget_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static char *fold_for_search(const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
}

static bool matches(const GessoProperty *property, char **words)
{
    if (!words[0])
        return true;
    g_autofree char *label = gesso_property_make_label(property);
    g_autofree char *all = g_strjoin(" ", label, property->name, property->group, NULL);
    g_autofree char *folded = fold_for_search(all);
    for (; *words; words++)
        if (!folded || !strstr(folded, *words))
            return false;
    return true;
}

static bool is_group_switch(const GessoProperty *property)
{
    if (!property->group || !gesso_property_is_switch(property) || gesso_property_get_count(property) > 1)
        return false;
    g_autofree char *label = gesso_property_make_label(property);
    return g_ascii_strcasecmp(label, property->group) == 0;
}

static void arrange(GessoInspector *inspector);

static GessoRowGroup *get_group(GessoInspector *inspector, const char *name)
{
    GessoRowGroup *group = g_hash_table_lookup(inspector->groups, name);
    if (!group) {
        group = g_object_ref_sink(gesso_row_group_new(name));
        g_signal_connect_object(group, "folded", G_CALLBACK(arrange), inspector, G_CONNECT_SWAPPED);
        g_hash_table_insert(inspector->groups, g_strdup(name), group);
    }
    return group;
}

static bool is_filtering(GessoInspector *inspector)
{
    return *gtk_editable_get_text(GTK_EDITABLE(inspector->filter)) != '\0';
}

static void withhold(Plan *plan, GessoRowGroup *group, const GessoProperty *property)
{
    if (!g_hash_table_contains(plan->withheld, group))
        g_hash_table_insert(plan->withheld, group, g_ptr_array_new_with_free_func(g_free));
    g_ptr_array_add(g_hash_table_lookup(plan->withheld, group), g_strdup(property->name));
}

/* Plans the groups that lead to a property, and returns what the last holds. NULL if the property gets no row, as one
 * of them is folded or the page is full. The heading of a nested group counts as a row. */
static GPtrArray *plan_groups(GessoInspector *inspector, Plan *plan, const GessoProperty *property)
{
    const char *path = property->group && !inspector->shows ? property->group : "";
    GPtrArray *members = NULL;
    for (size_t end = strcspn(path, GESSO_GROUP_MARKS);; end += 1 + strcspn(path + end + 1, GESSO_GROUP_MARKS)) {
        g_autofree char *name = g_strndup(path, end);
        const bool is_new = !g_hash_table_contains(plan->members, g_hash_table_lookup(inspector->groups, name));
        const bool is_full = plan->matching >= inspector->row_limit;
        plan->matching += is_new && (members || is_full);
        if (is_new && is_full)
            return NULL;
        GessoRowGroup *group = get_group(inspector, name);
        if (is_new) {
            g_hash_table_insert(plan->members, group, g_ptr_array_new());
            g_ptr_array_insert(members ? members : plan->groups, *name ? -1 : 0, group);
        }
        members = g_hash_table_lookup(plan->members, group);
        if (gesso_row_group_withholds(group) && !is_filtering(inspector)) {
            withhold(plan, group, property);
            return NULL;
        }
        if (!path[end])
            return members;
    }
}

static bool has_switch(const GPtrArray *members)
{
    for (guint i = 0; i < members->len; i++)
        if (GESSO_IS_ROW(members->pdata[i]) && gesso_row_is_in_header(members->pdata[i]))
            return true;
    return false;
}

static void plan_row(GessoInspector *inspector, Plan *plan, const GessoProperty *property, GPtrArray *members)
{
    const bool in_header = !inspector->shows && is_group_switch(property) && !has_switch(members);
    GessoRow *row = g_hash_table_lookup(inspector->rows, property->name);
    if (!row || !gesso_row_adopt(row, property, in_header)) {
        row = gesso_row_new(inspector->sheet, inspector->assets, property, in_header);
        plan->may_build -= plan->may_build > 0;
    }
    g_hash_table_insert(plan->rows, g_strdup(property->name), g_object_ref_sink(row));
    g_ptr_array_add(members, row);
}

static bool is_on_screen(GessoInspector *inspector)
{
    return gtk_widget_get_mapped(GTK_WIDGET(inspector)) && gtk_widget_get_width(GTK_WIDGET(inspector)) > 0;
}

static Plan make_plan(GessoInspector *inspector)
{
    Plan plan = {.rows = make_widget_table(), .groups = g_ptr_array_new()};
    plan.may_build = is_on_screen(inspector) ? NEW_ROWS_PER_FRAME : G_MAXUINT;
    plan.members = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    plan.withheld = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    const GessoSchema *schema = gesso_sheet_get_schema(inspector->sheet);
    g_autofree char *sought = fold_for_search(gtk_editable_get_text(GTK_EDITABLE(inspector->filter)));
    g_auto(GStrv) words = g_strsplit(sought, " ", -1);
    for (size_t i = 0; schema && i < schema->property_count; i++) {
        const GessoProperty *property = &schema->properties[i];
        if (property->widget == GESSO_WIDGET_HIDDEN || g_hash_table_contains(plan.rows, property->name) ||
            (inspector->shows && !inspector->shows(property)))
            continue;
        plan.offered++;
        GPtrArray *members = matches(property, words) ? plan_groups(inspector, &plan, property) : NULL;
        if (!members || ++plan.matching > inspector->row_limit)
            continue;
        if (plan.may_build == 0 && !g_hash_table_contains(inspector->rows, property->name))
            plan.is_partial = true;
        else
            plan_row(inspector, &plan, property, members);
    }
    return plan;
}

static void place_groups(GessoInspector *inspector, const Plan *plan)
{
    GtkWidget *previous = NULL;
    for (guint i = 0; i < plan->groups->len; i++) {
        gesso_place_child(inspector->column, plan->groups->pdata[i], previous);
        previous = plan->groups->pdata[i];
    }
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    GHashTableIter groups;
    gpointer group = NULL;
    for (g_hash_table_iter_init(&groups, inspector->groups); g_hash_table_iter_next(&groups, NULL, &group);) {
        const GPtrArray *members = g_hash_table_lookup(plan->members, group);
        gesso_row_group_set_rows(group, members ? members : none);
        gesso_row_group_hold_open(group, is_filtering(inspector));
        gesso_row_group_set_withheld_change(group, false);
    }
    GtkWidget *unwanted = NULL;
    while (GESSO_IS_ROW_GROUP(unwanted = gtk_widget_get_prev_sibling(inspector->more)) && unwanted != previous)
        gtk_box_remove(GTK_BOX(inspector->column), unwanted);
}

static void show_surroundings(GessoInspector *inspector, const Plan *plan)
{
    const guint enough = gtk_widget_get_visible(inspector->filter) ? ROWS_TO_HIDE_FILTER : ROWS_TO_SHOW_FILTER;
    const bool needs_filter = plan->offered >= enough || (plan->offered && is_filtering(inspector));
    gtk_widget_set_visible(inspector->filter, needs_filter && !inspector->has_no_filter);
    gtk_widget_set_visible(inspector->more, plan->matching > inspector->row_limit);
    gtk_widget_set_visible(inspector->no_match, plan->offered > 0 && plan->matching == 0);
    gtk_widget_set_visible(inspector->scroller, plan->matching > 0);
    gtk_widget_set_visible(inspector->empty, plan->offered == 0);
}

static void mark_withheld(gpointer group, gpointer value, gpointer sheet)
{
    const GPtrArray *names = value;
    bool changed = false;
    for (guint i = 0; i < MIN(names->len, MOST_WITHHELD_CHECKED) && !changed; i++)
        changed = gesso_sheet_get_flags(sheet, names->pdata[i]) & GESSO_SHEET_CHANGED;
    gesso_row_group_set_withheld_change(group, changed);
}

static void refresh(GessoInspector *inspector)
{
    if (inspector->arranging)
        return;
    GHashTableIter rows;
    gpointer row = NULL;
    g_hash_table_iter_init(&rows, inspector->rows);
    while (g_hash_table_iter_next(&rows, NULL, &row))
        gesso_row_refresh(row);
    g_hash_table_foreach(inspector->withheld, mark_withheld, inspector->sheet);
    GtkWidget *group = gtk_widget_get_first_child(inspector->column);
    for (; GESSO_IS_ROW_GROUP(group); group = gtk_widget_get_next_sibling(group))
        gesso_row_group_refresh(GESSO_ROW_GROUP(group));
}

static char *find_focused_property(GessoInspector *inspector)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(inspector));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    GtkWidget *row = focus ? gtk_widget_get_ancestor(focus, GESSO_TYPE_ROW) : NULL;
    if (!row || !gtk_widget_is_ancestor(row, GTK_WIDGET(inspector)))
        return NULL;
    return g_strdup(gesso_row_get_property(GESSO_ROW(row))->name);
}

static gboolean on_next_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    GessoInspector *inspector = GESSO_INSPECTOR(widget);
    inspector->continuation = 0;
    arrange(inspector);
    return G_SOURCE_REMOVE;
}

static void carry_out_plan(GessoInspector *inspector)
{
    const Plan plan = make_plan(inspector);
    g_autoptr(GHashTable) old_rows = inspector->rows;
    inspector->rows = plan.rows;
    g_hash_table_unref(inspector->withheld);
    inspector->withheld = plan.withheld;
    place_groups(inspector, &plan);
    show_surroundings(inspector, &plan);
    if (plan.is_partial && !inspector->continuation)
        inspector->continuation = gtk_widget_add_tick_callback(GTK_WIDGET(inspector), on_next_frame, NULL, NULL);
    g_hash_table_unref(plan.members);
    g_ptr_array_unref(plan.groups);
}

/* A row that goes ends its drag or hands in its typing, and the sheet may answer that with another schema. */
static void arrange(GessoInspector *inspector)
{
    inspector->schema_is_newer = true;
    if (inspector->arranging)
        return;
    g_autofree char *focused = find_focused_property(inspector);
    inspector->arranging = true;
    while (inspector->schema_is_newer) {
        inspector->schema_is_newer = false;
        carry_out_plan(inspector);
    }
    inspector->arranging = false;
    refresh(inspector);
    g_autofree char *still_focused = find_focused_property(inspector);
    GtkWidget *row = focused && !still_focused ? g_hash_table_lookup(inspector->rows, focused) : NULL;
    if (row)
        gtk_widget_child_focus(row, GTK_DIR_TAB_FORWARD);
}

static void on_more_clicked(GessoInspector *inspector)
{
    inspector->row_limit += ROWS_PER_PAGE;
    arrange(inspector);
}

static void on_search_stopped(GtkEditable *filter)
{
    gtk_editable_set_text(filter, "");
}

void gesso_inspector_set_empty_state(GessoInspector *inspector, GtkWidget *empty)
{
    g_return_if_fail(GESSO_IS_INSPECTOR(inspector));
    adw_bin_set_child(ADW_BIN(inspector->empty), empty);
}

void gesso_inspector_hide_filter(GessoInspector *inspector)
{
    inspector->has_no_filter = true;
    gtk_widget_hide(inspector->filter);
}

void gesso_inspector_narrow(GessoInspector *inspector, bool (*shows)(const GessoProperty *property))
{
    inspector->shows = shows;
    gesso_inspector_hide_filter(inspector);
    arrange(inspector);
}

void gesso_inspector_set_footer(GessoInspector *inspector, GtkWidget *footer)
{
    g_return_if_fail(GESSO_IS_INSPECTOR(inspector));
    gtk_box_append(GTK_BOX(inspector->column), footer);
}

static void request_curve(GtkWidget *inspector, const char *action, GVariant *property)
{
    g_signal_emit_by_name(inspector, "curve-requested", g_variant_get_string(property, NULL));
}

static void request_open(GtkWidget *inspector, const char *action, GVariant *path)
{
    g_signal_emit_by_name(inspector, "open-requested", g_variant_get_bytestring(path));
}

static void dispose(GObject *object)
{
    GessoInspector *inspector = GESSO_INSPECTOR(object);
    if (inspector->sheet) {
        g_signal_handlers_disconnect_by_data(inspector->sheet, inspector);
        g_signal_handlers_disconnect_by_data(inspector->filter, inspector);
    }
    g_clear_pointer(&inspector->rows, g_hash_table_unref);
    g_clear_pointer(&inspector->withheld, g_hash_table_unref);
    g_clear_pointer(&inspector->groups, g_hash_table_unref);
    g_clear_object(&inspector->sheet);
    g_clear_object(&inspector->assets);
    G_OBJECT_CLASS(gesso_inspector_parent_class)->dispose(object);
}

static void gesso_inspector_class_init(GessoInspectorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "inspector");
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "inspector.edit-curve", "s", request_curve);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "inspector.open", "ay", request_open);
    const GType type = G_TYPE_FROM_CLASS(class);
    g_signal_new("curve-requested", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    g_signal_new("open-requested", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void build_list(GessoInspector *inspector)
{
    inspector->more = gtk_button_new_with_label("Show More Properties");
    gtk_widget_add_css_class(inspector->more, "more");
    g_signal_connect_swapped(inspector->more, "clicked", G_CALLBACK(on_more_clicked), inspector);
    inspector->column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(inspector->column), inspector->more);
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", inspector->column, "scroll-to-focus", TRUE, NULL);
    inspector->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
}

static void gesso_inspector_init(GessoInspector *inspector)
{
    inspector->rows = make_widget_table();
    inspector->groups = make_widget_table();
    inspector->withheld = g_hash_table_new(NULL, NULL);
    inspector->row_limit = ROWS_PER_PAGE;
    inspector->filter = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Filter", "visible", FALSE, NULL);
    gesso_set_accessible_name(inspector->filter, "Filter properties");
    g_signal_connect_swapped(inspector->filter, "search-changed", G_CALLBACK(arrange), inspector);
    g_signal_connect(inspector->filter, "stop-search", G_CALLBACK(on_search_stopped), NULL);
    build_list(inspector);
    inspector->no_match = gesso_empty_state_new("edit-find-symbolic", "No property matches the filter.", NULL, NULL);
    inspector->empty = adw_bin_new();
    gesso_inspector_set_empty_state(
        inspector, gesso_empty_state_new("gesso-properties-symbolic", "There are no properties to tune.", NULL, NULL));

    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(content), inspector->filter);
    gtk_box_append(GTK_BOX(content), inspector->scroller);
    gtk_box_append(GTK_BOX(content), inspector->no_match);
    gtk_box_append(GTK_BOX(content), inspector->empty);
    adw_bin_set_child(ADW_BIN(inspector), content);
}

GtkWidget *gesso_inspector_new(GessoSheet *sheet, GessoAssets *assets)
{
    g_return_val_if_fail(GESSO_IS_SHEET(sheet) && GESSO_IS_ASSETS(assets), NULL);
    GessoInspector *inspector = g_object_new(GESSO_TYPE_INSPECTOR, NULL);
    inspector->sheet = g_object_ref(sheet);
    inspector->assets = g_object_ref(assets);
    g_signal_connect_swapped(sheet, "schema-changed", G_CALLBACK(arrange), inspector);
    g_signal_connect_swapped(sheet, "values-changed", G_CALLBACK(refresh), inspector);
    arrange(inspector);
    return GTK_WIDGET(inspector);
}
