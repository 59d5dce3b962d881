#include "panels/charter/lists/outliner.h"

#include "panels/charter/editing/actions.h"
#include "panels/charter/lists/line-list.h"
#include "panels/charter/lists/outline.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "runtime/level/editing/terrain-layers.h"
#include "runtime/navigation/editing/cover-edits.h"
#include "runtime/navigation/figures.h"

#include <string.h>

#define MOST_FINDINGS_IN_TIP 3
#define MOST_FOLDS_KEPT 500

#define GESSO_TYPE_OUTLINER (gesso_outliner_get_type())
G_DECLARE_FINAL_TYPE(GessoOutliner, gesso_outliner, GESSO, OUTLINER, GtkBox)

struct _GessoOutliner {
    GtkBox parent;
    GessoLevelSession *session;
    GessoEntityTree *outline;
    GHashTable *marks;  /* GessoLineMark by the text of an id: the worst of an entity and all that it holds. */
    GessoNodeId anchor; /* Where a range begins. */
    GessoNodeId renamed;
    bool is_choosing; /* The next change of the selection is its own. */
    GtkWidget *search, *empty;
    GessoLineList *list;
};

G_DEFINE_FINAL_TYPE(GessoOutliner, gesso_outliner, GTK_TYPE_BOX)

static const GessoEntity *get_entity(GessoOutliner *self, int row)
{
    return gesso_entity_tree_get_entity(self->outline, row);
}

static int count_rows(GessoOutliner *self)
{
    return (int)self->outline->rows->len;
}

static void rebuild(GessoOutliner *self)
{
    const int cursor = gesso_line_list_get_cursor(self->list);
    const GessoNodeId at_cursor = cursor >= 0 ? get_entity(self, cursor)->id : (GessoNodeId){0};
    gesso_entity_tree_build(self->outline, gesso_level_session_get_level(self->session));
    const int moved = gesso_entity_tree_find_row(self->outline, at_cursor);
    gesso_line_list_set_cursor(self->list, moved >= 0 ? moved : cursor);
    gesso_line_list_refresh(self->list, count_rows(self));
    gesso_set_label_text(self->empty, self->outline->words[0]
                                          ? "Nothing has that name, type or tag."
                                          : "The level is empty. Place something from the palette.");
    gtk_widget_set_visible(self->empty, count_rows(self) == 0);
}

/* What a line shows */

static const char *get_own_name(const GessoEntity *entity)
{
    const char *slash = *entity->scope.text ? strrchr(entity->name, '/') : NULL;
    return slash ? slash + 1 : entity->name;
}

static bool is_overridden(GessoOutliner *self, const GessoEntity *entity)
{
    GessoLevelDraft *draft = gesso_level_session_get_draft(self->session);
    for (size_t i = 0; *entity->scope.text && i < gesso_schema_count_all(&entity->type->schema); i++)
        if (gesso_level_edit_is_stated(draft, entity->id, gesso_schema_get_nth(&entity->type->schema, i)->name))
            return true;
    return false;
}

static GessoLineSwitch read_switch(const GessoEntity *entity, const char *property, bool is_on)
{
    if (!gesso_entity_type_is_placed(entity->type))
        return GESSO_SWITCH_ABSENT;
    if (gesso_entity_get_flag(entity, property))
        return GESSO_SWITCH_ON;
    return is_on ? GESSO_SWITCH_INHERITED : GESSO_SWITCH_OFF;
}

static GessoLineMark find_mark(GessoOutliner *self, const GessoEntity *entity)
{
    const GessoLineMark mark = GPOINTER_TO_INT(g_hash_table_lookup(self->marks, entity->id.text));
    const bool is_test = entity->kind >= GESSO_ENTITY_EXPECT_PATH && entity->kind <= GESSO_ENTITY_EXPECT_COVER;
    return !mark && is_test && gesso_level_session_was_tested(self->session, entity) ? GESSO_MARK_PASSED : mark;
}

/* What tells it from its like. */
static char *make_note(GessoOutliner *self, const GessoEntity *entity)
{
    const bool is_cover = entity->kind == GESSO_ENTITY_COVER;
    g_autoptr(GString) note = g_string_new(NULL);
    if (is_overridden(self, entity))
        g_string_append(note, "overridden");
    else if (is_cover && gesso_cover_was_edited(self->outline->level, entity))
        g_string_append(note, "edited");
    if (*get_own_name(entity) || !gesso_entity_type_is_placed(entity->type) || entity->kind == GESSO_ENTITY_GROUP)
        return g_strdup(note->str);
    if (note->len > 0)
        g_string_append(note, " · ");
    if (is_cover)
        g_string_append(note, gesso_entity_has_keyword(entity, "height", "stand") ? "stand · " : "crouch · ");
    return g_strdup_printf("%s%s, %s", note->str, GESSO_ROUGH_FIGURE(entity->position.x),
                           GESSO_ROUGH_FIGURE(entity->position.z));
}

static void describe(int index, GessoLineContent *content, gpointer data)
{
    GessoOutliner *self = data;
    const GessoTreeRow *row = gesso_entity_tree_get_row(self->outline, index);
    const GessoEntity *entity = get_entity(self, index);
    const char *file = gesso_entity_get_text(entity, "file");
    const bool is_hidden = gesso_level_is_hidden(self->outline->level, row->index);
    const bool is_named = *get_own_name(entity);
    content->text = !is_named && *file ? gesso_get_stem(file)
                                       : g_strdup(is_named ? get_own_name(entity) : entity->type->schema.label);
    content->note = make_note(self, entity);
    content->icon = g_intern_string(entity->type->icon);
    memcpy(content->colour, entity->type->colour, sizeof content->colour);
    content->depth = row->depth;
    if (row->has_children)
        content->fold = row->is_open ? GESSO_FOLD_OPEN : GESSO_FOLD_CLOSED;
    content->mark = find_mark(self, entity);
    content->hidden = read_switch(entity, "hidden", is_hidden);
    content->locked = read_switch(entity, "locked", gesso_level_is_locked(self->outline->level, row->index));
    content->is_faint = is_hidden || !row->is_found;
    content->is_selected = gesso_level_session_is_selected(self->session, entity->id);
}

static char *explain(int index, gpointer data)
{
    GessoOutliner *self = data;
    const GessoEntity *entity = get_entity(self, index);
    g_autofree char *description = gesso_entity_describe(entity);
    GString *text = g_string_new(description);
    if (*gesso_entity_get_text(entity, "tags"))
        g_string_append_printf(text, "\nTags: %s", gesso_entity_get_text(entity, "tags"));
    if (find_mark(self, entity) == GESSO_MARK_PASSED)
        g_string_append(text, "\nThis test passes.");
    const GessoFindings *findings = gesso_level_session_get_findings(self->session);
    for (guint i = 0, shown = 0; i < findings->len && shown < MOST_FINDINGS_IN_TIP; i++) {
        if (gesso_node_id_equal(gesso_findings_get(findings, i)->entity, entity->id)) {
            g_string_append_printf(text, "\n\n%s", gesso_findings_get(findings, i)->message);
            shown++;
        }
    }
    return g_string_free(text, FALSE);
}

static void update_marks(GessoOutliner *self)
{
    const GessoFindings *findings = gesso_level_session_get_findings(self->session);
    const GessoLevel *level = gesso_level_session_get_level(self->session);
    g_hash_table_remove_all(self->marks);
    for (guint i = 0; i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        const int mark = finding->severity == GESSO_SEVERITY_ERROR ? GESSO_MARK_ERROR : GESSO_MARK_WARNING;
        const GessoEntity *entity = gesso_level_find(level, finding->entity);
        for (; entity && GPOINTER_TO_INT(g_hash_table_lookup(self->marks, entity->id.text)) < mark;
             entity = gesso_level_find(level, entity->parent))
            g_hash_table_insert(self->marks, g_strdup(entity->id.text), GINT_TO_POINTER(mark));
    }
}

static void on_findings_changed(GessoOutliner *self)
{
    update_marks(self);
    gesso_line_list_refresh(self->list, count_rows(self));
}

static void on_level_changed(GessoOutliner *self)
{
    update_marks(self);
    rebuild(self);
}

/* The selection */

static int reveal_active(GessoOutliner *self)
{
    const GessoEntity *active = gesso_level_session_get_active(self->session);
    if (!active)
        return -1;
    if (gesso_entity_tree_open_up_to(self->outline, active))
        rebuild(self);
    const int row = gesso_entity_tree_find_row(self->outline, active->id);
    self->anchor = active->id;
    gesso_line_list_set_cursor(self->list, row);
    gesso_line_list_reveal(self->list, row);
    return row;
}

static void on_selection_changed(GessoOutliner *self)
{
    if (!self->is_choosing)
        reveal_active(self);
    gesso_line_list_refresh(self->list, count_rows(self));
}

static void select_rows(GessoOutliner *self, int from, int to, GessoSelectMode mode)
{
    g_autoptr(GessoIds) ids = gesso_ids_new();
    const int step = to < from ? -1 : 1;
    for (int row = from; row != to + step; row += step)
        if (row >= 0 && (from == to || gesso_entity_tree_get_row(self->outline, row)->is_found))
            g_array_append_val(ids, get_entity(self, row)->id);
    gesso_level_session_select(self->session, ids, mode);
    self->is_choosing = true;
    gesso_level_session_flush(self->session);
    self->is_choosing = false;
}

static void choose(int index, GdkModifierType held, gpointer data)
{
    GessoOutliner *self = data;
    const int anchor = gesso_entity_tree_find_row(self->outline, self->anchor);
    const bool adds = held & GDK_CONTROL_MASK;
    if (index < 0 && held)
        return;
    if (held & GDK_SHIFT_MASK && anchor >= 0) {
        select_rows(self, anchor, index, adds ? GESSO_SELECT_ADD : GESSO_SELECT_ONLY);
        return;
    }
    self->anchor = index >= 0 ? get_entity(self, index)->id : (GessoNodeId){0};
    select_rows(self, index, index, adds ? GESSO_SELECT_TOGGLE : GESSO_SELECT_ONLY);
}

static void activate(int index, gpointer data)
{
    GessoOutliner *self = data;
    if (!gesso_level_session_is_selected(self->session, get_entity(self, index)->id))
        choose(index, 0, self);
    gesso_charter_run(self->session, "frame");
}

/* Edits */

static void flip(int index, GessoLinePart part, gpointer data)
{
    GessoOutliner *self = data;
    const GessoEntity *entity = get_entity(self, index);
    if (part == GESSO_PART_FOLD) {
        gesso_entity_tree_set_open(self->outline, entity->id,
                                   !gesso_entity_tree_get_row(self->outline, index)->is_open);
        rebuild(self);
        return;
    }
    const char *property = part == GESSO_PART_HIDDEN ? "hidden" : "locked";
    g_autoptr(GessoIds) own = gesso_ids_new_one(entity->id);
    const bool is_selected = gesso_level_session_is_selected(self->session, entity->id);
    gesso_charter_switch(self->session, is_selected ? gesso_level_session_get_selection(self->session) : own, property,
                         !gesso_entity_get_flag(entity, property));
}

static void rename_entity(const char *text, gpointer data)
{
    GessoOutliner *self = data;
    gesso_charter_rename(self->session, self->renamed, text);
}

static void show_menu(GtkWidget *list, double x, double y, gpointer data)
{
    gesso_charter_show_menu(((GessoOutliner *)data)->session, list, x, y);
}

static bool takes(int index, GessoLanding landing, gpointer data)
{
    GessoOutliner *self = data;
    const GessoEntity *entity = get_entity(self, index);
    const GessoEntity *active = gesso_level_session_get_active(self->session);
    const bool moves_ground = active && active->kind == GESSO_ENTITY_TERRAIN_LAYER;
    const GessoEntity *holder =
        landing == GESSO_LANDS_INSIDE ? entity : gesso_level_find(self->outline->level, entity->parent);
    if (*entity->scope.text ||
        (holder ? holder->kind : GESSO_ENTITY_GROUP) != (moves_ground ? GESSO_ENTITY_TERRAIN : GESSO_ENTITY_GROUP))
        return false;
    for (; entity; entity = gesso_level_find(self->outline->level, entity->parent))
        if (gesso_level_session_is_selected(self->session, entity->id))
            return false;
    return true;
}

/* The first that stays where it is among what `parent` holds, from the entity with that index on. */
static GessoNodeId find_unmoved(GessoOutliner *self, GessoNodeId parent, size_t index)
{
    for (; index < gesso_level_count(self->outline->level); index++) {
        const GessoEntity *entity = gesso_level_get(self->outline->level, index);
        if (gesso_node_id_equal(entity->parent, parent) && !gesso_level_session_is_selected(self->session, entity->id))
            return entity->id;
    }
    return (GessoNodeId){0};
}

static void explain_full_terrain(GessoOutliner *self, GessoNodeId parent)
{
    const GessoEntity *active = gesso_level_session_get_active(self->session);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (active && active->kind == GESSO_ENTITY_TERRAIN_LAYER && !gesso_node_id_equal(active->parent, parent))
        gesso_level_find_layer_holder(self->outline->level, parent, 1, problems);
    gesso_level_session_announce_error(self->session, problems);
}

static void drop(int index, GessoLanding landing, gpointer data)
{
    GessoOutliner *self = data;
    GessoNodeId parent = {0};
    GessoNodeId before = {0};
    if (index >= 0) {
        const GessoTreeRow *row = gesso_entity_tree_get_row(self->outline, index);
        const GessoEntity *entity = get_entity(self, index);
        const bool is_first_child =
            landing == GESSO_LANDS_AFTER && entity->kind == GESSO_ENTITY_GROUP && row->has_children && row->is_open;
        parent = landing == GESSO_LANDS_INSIDE || is_first_child ? entity->id : entity->parent;
        if (landing != GESSO_LANDS_INSIDE)
            before = find_unmoved(self, parent, row->index + (landing == GESSO_LANDS_AFTER));
    }
    g_autoptr(GessoIds) ids = gesso_charter_copy_selection(self->session);
    gesso_charter_explain_left_out(self->session);
    explain_full_terrain(self, parent);
    gesso_entity_tree_set_open(self->outline, parent, true);
    gesso_level_edit_reparent(gesso_level_session_get_draft(self->session), ids, parent, before);
}

static const GessoLineSource source = {describe,      explain,   choose, activate, flip,
                                       rename_entity, show_menu, takes,  drop};

/* Actions */

static void begin_renaming(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoOutliner *self = data;
    gesso_level_session_flush(self->session);
    const GessoEntity *active = gesso_level_session_get_active(self->session);
    if (!active)
        return;
    if (*active->scope.text) {
        gesso_charter_explain_prefab(self->session, active);
        return;
    }
    gesso_charter_raise_panel(self->session, "outliner");
    if (reveal_active(self) < 0) {
        gtk_editable_set_text(GTK_EDITABLE(self->search), "");
        gesso_entity_tree_set_search(self->outline, "");
        rebuild(self);
    }
    self->renamed = active->id;
    gesso_line_list_begin_renaming(self->list, reveal_active(self), active->name);
}

static void begin_search(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoOutliner *self = data;
    gesso_charter_raise_panel(self->session, "outliner");
    gtk_widget_grab_focus(self->search);
    gtk_editable_select_region(GTK_EDITABLE(self->search), 0, -1);
}

static void on_search_changed(GessoOutliner *self)
{
    gesso_entity_tree_set_search(self->outline, gtk_editable_get_text(GTK_EDITABLE(self->search)));
    rebuild(self);
    if (reveal_active(self) < 0)
        gesso_line_list_reveal(self->list, 0);
}

static void select_found(GessoOutliner *self)
{
    if (!self->outline->words[0] || count_rows(self) == 0)
        return;
    select_rows(self, count_rows(self) - 1, 0, GESSO_SELECT_ONLY);
    reveal_active(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->list));
}

static void on_search_stopped(GessoOutliner *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    gtk_widget_grab_focus(GTK_WIDGET(self->list));
}

/* The view between runs */

static void on_view_saving(GessoOutliner *self, GVariantDict *view)
{
    guint count = 0;
    g_autofree gpointer *open = g_hash_table_get_keys_as_array(self->outline->open, &count);
    g_variant_dict_insert_value(view, "unfolded",
                                g_variant_new_strv((const char *const *)open, MIN(count, MOST_FOLDS_KEPT)));
}

static void on_view_restored(GessoOutliner *self, GVariantDict *view)
{
    g_autofree const char **open = NULL;
    g_variant_dict_lookup(view, "unfolded", "^a&s", &open);
    for (const char **id = open; id && *id; id++)
        g_hash_table_add(self->outline->open, g_strdup(*id));
    rebuild(self);
}

static void finalize(GObject *object)
{
    GessoOutliner *self = GESSO_OUTLINER(object);
    gesso_entity_tree_free(self->outline);
    g_hash_table_unref(self->marks);
    g_object_unref(self->session);
    G_OBJECT_CLASS(gesso_outliner_parent_class)->finalize(object);
}

static void gesso_outliner_class_init(GessoOutlinerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_outliner_init(GessoOutliner *self)
{
    self->outline = gesso_entity_tree_new();
    self->marks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Name, type or tag", NULL);
    gesso_set_accessible_name(self->search, "Find Entities");
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(on_search_changed), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(select_found), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(on_search_stopped), self);
    self->empty = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(self->empty, "gesso-guidance");
    self->list = gesso_line_list_new(&source, self, "Entities");
    gtk_widget_add_css_class(GTK_WIDGET(self), "charter-list");
    gtk_box_append(GTK_BOX(self), self->search);
    gtk_box_append(GTK_BOX(self), self->empty);
    gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy",
                                               GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
}

GtkWidget *gesso_outliner_new(GessoLevelSession *session)
{
    static const GActionEntry actions[] = {{.name = "rename", .activate = begin_renaming},
                                           {.name = "find-entity", .activate = begin_search}};
    GessoOutliner *self = g_object_new(GESSO_TYPE_OUTLINER, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->session = g_object_ref(session);
    g_action_map_add_action_entries(gesso_level_session_get_actions(session), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_object(session, "level-changed", G_CALLBACK(on_level_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "selection-changed", G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "findings-changed", G_CALLBACK(on_findings_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "view-saving", G_CALLBACK(on_view_saving), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "view-restored", G_CALLBACK(on_view_restored), self, G_CONNECT_SWAPPED);
    rebuild(self);
    return GTK_WIDGET(self);
}
