#include "panels/charter/editing/actions.h"

#include "panels/charter/editing/file-actions.h"
#include "panels/charter/stage/geometry/plates.h"
#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "runtime/level/editing/terrain-layers.h"

#include <string.h>

static GessoLevelDraft *get_draft(GessoLevelSession *session)
{
    return gesso_level_session_get_draft(session);
}

static GdkClipboard *get_clipboard(GessoLevelSession *session)
{
    return gtk_widget_get_clipboard(GTK_WIDGET(gesso_level_session_get_page(session)));
}

void gesso_charter_run(GessoLevelSession *session, const char *action)
{
    gesso_level_session_flush(session);
    GAction *found = g_action_map_lookup_action(gesso_level_session_get_actions(session), action);
    if (found)
        g_action_activate(found, NULL);
}

void gesso_charter_raise_panel(GessoLevelSession *session, const char *id)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(gesso_level_session_get_page(session)));
    g_autofree char *action = g_strconcat("panel-", id, NULL);
    if (G_IS_ACTION_GROUP(window) && !gtk_widget_get_mapped(gesso_level_session_get_panel(session, id)))
        g_action_group_change_action_state(G_ACTION_GROUP(window), action, g_variant_new_boolean(TRUE));
}

/* A test has no place of its own, but is drawn between those that it names. */
static bool is_somewhere(const GessoEntity *entity)
{
    const bool is_test = entity->kind == GESSO_ENTITY_EXPECT_PATH || entity->kind == GESSO_ENTITY_EXPECT_NO_PATH ||
                         entity->kind == GESSO_ENTITY_EXPECT_COVER;
    return is_test || (gesso_entity_type_is_placed(entity->type) && !gesso_entity_is_screen_text(entity));
}

void gesso_charter_show_entity(GessoLevelSession *session, GessoNodeId id)
{
    const GessoEntity *entity = gesso_level_find(gesso_level_session_get_level(session), id);
    if (!entity)
        return;
    const bool frames = is_somewhere(entity);
    gesso_level_session_select_one(session, id, GESSO_SELECT_ONLY);
    if (frames)
        gesso_charter_run(session, "frame");
}

GessoIds *gesso_charter_copy_selection(GessoLevelSession *session)
{
    return g_array_copy((GessoIds *)gesso_level_session_get_selection(session));
}

static bool has_selected_ancestor(GessoLevelSession *session, const GessoEntity *entity)
{
    const GessoLevel *level = gesso_level_session_get_level(session);
    while ((entity = gesso_level_find(level, entity->parent)))
        if (gesso_level_session_is_selected(session, entity->id))
            return true;
    return false;
}

void gesso_charter_explain_prefab(GessoLevelSession *session, const GessoEntity *entity)
{
    const GessoEntity *prefab = gesso_level_find(gesso_level_session_get_level(session), entity->scope);
    const char *slash = strrchr(entity->name, '/');
    const char *name = slash ? slash + 1 : entity->name;
    g_autofree char *message =
        g_strdup_printf("“%s” is part of a prefab. Change it there, or unpack the instance first.",
                        *name ? name : entity->type->schema.label);
    gesso_page_announce(gesso_level_session_get_page(session), message, gesso_entity_get_text(prefab, "file"));
}

void gesso_charter_explain_left_out(GessoLevelSession *session)
{
    const GessoIds *ids = gesso_level_session_get_selection(session);
    for (guint i = ids->len; i-- > 0;) {
        const GessoEntity *entity = gesso_level_find(gesso_level_session_get_level(session), gesso_ids_get(ids, i));
        if (*entity->scope.text && !has_selected_ancestor(session, entity)) {
            gesso_charter_explain_prefab(session, entity);
            return;
        }
    }
}

/* Edits */

void gesso_charter_switch(GessoLevelSession *session, const GessoIds *ids, const char *property, bool on)
{
    static const char *const labels[2][2] = {{"Unlock", "Lock"}, {"Show", "Hide"}};
    GessoDocument *document = gesso_level_session_get_document(session);
    g_autoptr(GessoIds) kept = g_array_copy((GessoIds *)ids);
    gesso_document_begin(document, labels[g_str_equal(property, "hidden")][on]);
    gesso_level_edit_set(get_draft(session), kept, property, NULL, NULL);
    /* One in a prefab now has the value of its file, which may be either. */
    g_autoptr(GessoIds) wrong = gesso_ids_new();
    for (guint i = 0; i < kept->len; i++) {
        const GessoEntity *entity = gesso_level_find(gesso_level_session_get_level(session), gesso_ids_get(kept, i));
        if (entity && gesso_entity_get_flag(entity, property) != on)
            g_array_append_val(wrong, entity->id);
    }
    if (wrong->len > 0)
        gesso_level_edit_set(get_draft(session), wrong, property, on ? "true" : "false", NULL);
    gesso_document_commit(document);
}

void gesso_charter_rename(GessoLevelSession *session, GessoNodeId id, const char *name)
{
    GessoDocument *document = gesso_level_session_get_document(session);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoIds) ids = gesso_ids_new_one(id);
    gesso_document_begin(document, "Rename");
    gesso_level_edit_set(get_draft(session), ids, "name", *name ? name : NULL, problems);
    gesso_document_commit(document);
    gesso_level_session_announce_error(session, problems);
}

/* Takes `made`, which may be NULL. */
static void select_made(GessoLevelSession *session, GessoIds *made)
{
    g_autoptr(GessoIds) ids = made;
    if (ids && ids->len > 0)
        gesso_level_session_select(session, ids, GESSO_SELECT_ONLY);
}

static void copy(GessoLevelSession *session, const GessoIds *ids)
{
    g_autofree char *text = gesso_level_edit_copy(get_draft(session), ids);
    if (text)
        gdk_clipboard_set_text(get_clipboard(session), text);
}

static void delete_all(GessoLevelSession *session, const GessoIds *ids)
{
    gesso_level_edit_remove(get_draft(session), ids);
}

static void cut(GessoLevelSession *session, const GessoIds *ids)
{
    copy(session, ids);
    gesso_document_begin(gesso_level_session_get_document(session), "Cut");
    delete_all(session, ids);
    gesso_document_commit(gesso_level_session_get_document(session));
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoLevelSession) session = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gesso_level_session_get_page(session))
        return;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoEntity *active = gesso_level_session_get_active(session);
    const GessoNodeId near = active ? active->id : (GessoNodeId){{0}};
    g_autoptr(GessoIds) made = text ? gesso_level_edit_paste_near(get_draft(session), text, near, problems) : NULL;
    for (guint i = 0; made && i < made->len; i++)
        g_signal_emit_by_name(session, "entity-added", &g_array_index(made, GessoNodeId, i));
    if (text)
        select_made(session, g_steal_pointer(&made));
    else
        gesso_level_session_announce(session, "The clipboard holds no entities");
    gesso_level_session_announce_error(session, problems);
}

static void paste(GessoLevelSession *session, const GessoIds *ids)
{
    gdk_clipboard_read_text_async(get_clipboard(session), NULL, on_pasted, g_object_ref(session));
}

static void duplicate(GessoLevelSession *session, const GessoIds *ids)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (gesso_level_can_duplicate_layers(gesso_level_session_get_level(session), ids, problems))
        select_made(session, gesso_level_edit_duplicate(get_draft(session), ids));
    gesso_level_session_announce_error(session, problems);
}

static void group(GessoLevelSession *session, const GessoIds *ids)
{
    const GessoNodeId made = gesso_level_edit_group(get_draft(session), ids);
    select_made(session, *made.text ? gesso_ids_new_one(made) : NULL);
}

static void ungroup(GessoLevelSession *session, const GessoIds *ids)
{
    select_made(session, gesso_level_edit_ungroup(get_draft(session), ids));
}

static void unpack(GessoLevelSession *session, const GessoIds *ids)
{
    select_made(session, gesso_level_edit_unpack(get_draft(session), ids));
}

static void reset_entity(GArray *resets, GessoLevelSession *session, const GessoEntity *entity)
{
    for (size_t i = 0; i < gesso_schema_count_all(&entity->type->schema); i++) {
        const GessoAssignment reset = {entity->id, gesso_schema_get_nth(&entity->type->schema, i)->name, NULL};
        if (gesso_level_edit_is_stated(get_draft(session), entity->id, reset.property))
            g_array_append_val(resets, reset);
    }
}

/* Of a whole prefab, this also takes away those whose targets are gone. */
static void reset_prefab(GessoLevelSession *session, GessoNodeId id)
{
    const GessoNode *node = gesso_level_draft_find_node(get_draft(session), id);
    for (guint i = node && gesso_node_is(node, "prefab") ? node->children->len : 0; i-- > 0;)
        if (gesso_node_is(node->children->pdata[i], "override"))
            gesso_property_document_remove(gesso_level_draft_get_document(get_draft(session)),
                                           node->children->pdata[i]);
}

static void reset_overrides(GessoLevelSession *session, const GessoIds *ids)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_session_get_level(session));
    g_autoptr(GArray) resets = g_array_new(FALSE, FALSE, sizeof(GessoAssignment));
    for (guint i = 0; i < ids->len; i++)
        if (*gesso_level_find(level, gesso_ids_get(ids, i))->scope.text)
            reset_entity(resets, session, gesso_level_find(level, gesso_ids_get(ids, i)));
    gesso_document_begin(gesso_level_session_get_document(session), "Reset Overrides");
    gesso_level_edit_assign(get_draft(session), "Reset Overrides", &g_array_index(resets, GessoAssignment, 0),
                            resets->len, NULL);
    for (guint i = 0; i < ids->len; i++)
        if (gesso_level_find(level, gesso_ids_get(ids, i))->kind == GESSO_ENTITY_PREFAB)
            reset_prefab(session, gesso_ids_get(ids, i));
    gesso_document_commit(gesso_level_session_get_document(session));
}

/* Hiding and locking */

static bool is_on_for_all(GessoLevelSession *session, const char *property)
{
    const GessoIds *ids = gesso_level_session_get_selection(session);
    for (guint i = 0; i < ids->len; i++) {
        const GessoEntity *entity = gesso_level_find(gesso_level_session_get_level(session), gesso_ids_get(ids, i));
        if (gesso_schema_find(&entity->type->schema, property) && !gesso_entity_get_flag(entity, property))
            return false;
    }
    return ids->len > 0;
}

static void hide(GessoLevelSession *session, const GessoIds *ids)
{
    gesso_charter_switch(session, ids, "hidden", !is_on_for_all(session, "hidden"));
}

static void lock(GessoLevelSession *session, const GessoIds *ids)
{
    gesso_charter_switch(session, ids, "locked", !is_on_for_all(session, "locked"));
}

static void switch_all_off(GessoLevelSession *session, const char *property)
{
    const GessoLevel *level = gesso_level_session_get_level(session);
    g_autoptr(GessoIds) ids = gesso_ids_new();
    for (size_t i = 0; i < gesso_level_count(level); i++)
        if (gesso_entity_get_flag(gesso_level_get(level, i), property))
            g_array_append_val(ids, gesso_level_get(level, i)->id);
    gesso_charter_switch(session, ids, property, false);
}

static void show_all(GessoLevelSession *session, const GessoIds *ids)
{
    switch_all_off(session, "hidden");
}

static void unlock_all(GessoLevelSession *session, const GessoIds *ids)
{
    switch_all_off(session, "locked");
}

/* Selecting */

/* What a click in the view could reach. */
static bool is_at_hand(const GessoLevel *level, size_t index)
{
    const GessoEntity *entity = gesso_level_get(level, index);
    return gesso_entity_type_is_placed(entity->type) && !*entity->scope.text && !gesso_level_is_hidden(level, index) &&
           !gesso_level_is_locked(level, index);
}

static void select_top(GessoLevelSession *session, bool inverts)
{
    const GessoLevel *level = gesso_level_session_get_level(session);
    g_autoptr(GessoIds) ids = gesso_ids_new();
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        if (!*entity->parent.text && is_at_hand(level, i) &&
            !(inverts && gesso_level_session_is_selected(session, entity->id)))
            g_array_append_val(ids, entity->id);
    }
    gesso_level_session_select(session, ids, GESSO_SELECT_ONLY);
}

static void select_all(GessoLevelSession *session, const GessoIds *ids)
{
    select_top(session, false);
}

static void invert_selection(GessoLevelSession *session, const GessoIds *ids)
{
    select_top(session, true);
}

static void select_none(GessoLevelSession *session, const GessoIds *ids)
{
    gesso_level_session_select(session, NULL, GESSO_SELECT_ONLY);
}

static void select_alike(GessoLevelSession *session, const GessoIds *ids)
{
    const GessoLevel *level = gesso_level_session_get_level(session);
    const GessoEntity *active = gesso_level_session_get_active(session);
    g_autoptr(GessoIds) alike = gesso_ids_new();
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        if (entity->type == active->type && (is_at_hand(level, i) || !gesso_entity_type_is_placed(entity->type)) &&
            g_str_equal(gesso_entity_get_text(entity, "file"), gesso_entity_get_text(active, "file")))
            g_array_append_val(alike, entity->id);
    }
    gesso_level_session_select(session, alike, GESSO_SELECT_ADD);
}

/* The next entity with a problem, in the level's order. */
static void next_problem(GessoLevelSession *session, const GessoIds *ids)
{
    const GessoLevel *level = gesso_level_session_get_level(session);
    const GessoFindings *findings = gesso_level_session_get_findings(session);
    const int count = (int)gesso_level_count(level);
    const int from = ids->len > 0 ? gesso_level_find_index(level, gesso_ids_get(ids, ids->len - 1)) + 1 : 0;
    int nearest = count;
    GessoPlace place = {0};
    for (guint i = 0; i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        const int index = gesso_level_find_index(level, finding->entity);
        if (index >= 0 && (index - from + count) % count < nearest) {
            nearest = (index - from + count) % count;
            place = (GessoPlace){finding->file, finding->line, 0};
        }
    }
    g_autofree char *file = g_strdup(place.file);
    place.file = file;
    if (nearest < count)
        gesso_charter_show_entity(session, gesso_level_get(level, (size_t)((from + nearest) % count))->id);
    else
        gesso_level_session_announce(session, "No entity has a problem");
    gboolean is_shown;
    if (place.line > 0)
        g_signal_emit_by_name(session, "place-sought", &place, &is_shown);
}

/* Names or ids, split by commas. */
static void select_named(GSimpleAction *action, GVariant *names, gpointer session)
{
    g_auto(GStrv) references = g_strsplit(g_variant_get_string(names, NULL), ",", -1);
    g_autoptr(GessoIds) ids = gesso_ids_new();
    for (char **reference = references; *reference; reference++) {
        const GessoEntity *entity = gesso_level_resolve(gesso_level_session_get_level(session), NULL, *reference);
        if (entity)
            g_array_append_val(ids, entity->id);
    }
    gesso_level_session_select(session, ids, GESSO_SELECT_ONLY);
}

/* The table */

typedef enum {
    ALWAYS = 0,
    ANY = 1 << 0,
    OWN = 1 << 1, /* Not of a prefab's file. The action is enabled without it, so that it can say why it refuses. */
    PLACED = 1 << 2,
    GROUP = 1 << 3,
    PREFAB = 1 << 4,
    OF_PREFAB = 1 << 5, /* A prefab, or in one. */
} Need;

static const struct {
    const char *name;
    void (*run)(GessoLevelSession *session, const GessoIds *selection); /* NULL where another part adds it. */
    guint needs;                                                        /* Of at least one selected entity. */
} actions[] = {
    {"cut", cut, OWN},
    {"copy", copy, OWN},
    {"paste", paste, ALWAYS},
    {"duplicate", duplicate, OWN},
    {"rename", NULL, OWN},
    {"delete", delete_all, OWN},
    {"select-all", select_all, ALWAYS},
    {"select-none", select_none, ANY},
    {"invert-selection", invert_selection, ALWAYS},
    {"select-alike", select_alike, ANY},
    {"group", group, OWN | PLACED},
    {"ungroup", ungroup, OWN | GROUP},
    {"hide", hide, PLACED},
    {"show-all", show_all, ALWAYS},
    {"lock", lock, PLACED},
    {"unlock-all", unlock_all, ALWAYS},
    {"make-prefab", gesso_charter_make_prefab, OWN | PLACED},
    {"open-prefab", gesso_charter_open_prefab, OF_PREFAB},
    {"unpack-prefab", unpack, OWN | PREFAB},
    {"reset-overrides", reset_overrides, OF_PREFAB},
    {"edit-types", gesso_charter_edit_types, ALWAYS},
    {"next-problem", next_problem, ALWAYS},
    {"export-json", gesso_charter_export_json, ALWAYS},
};

static guint describe_entity(const GessoEntity *entity)
{
    guint traits = ANY | (*entity->scope.text ? OF_PREFAB : OWN);
    traits |= gesso_entity_type_is_placed(entity->type) ? PLACED : 0;
    traits |= entity->kind == GESSO_ENTITY_GROUP ? GROUP : 0;
    return traits | (entity->kind == GESSO_ENTITY_PREFAB ? PREFAB | OF_PREFAB : 0);
}

/* A bit for each set of traits that a selected entity has. */
static guint64 describe_selection(GessoLevelSession *session)
{
    const GessoLevel *level = gesso_level_session_get_level(session);
    const GessoIds *ids = gesso_level_session_get_selection(session);
    guint64 seen = 1;
    for (guint i = 0; i < ids->len; i++)
        seen |= (guint64)1 << describe_entity(gesso_level_find(level, gesso_ids_get(ids, i)));
    return seen;
}

static bool meets(guint64 seen, guint needs)
{
    for (guint traits = 0; traits < 64; traits++)
        if ((seen >> traits & 1) && (traits & needs) == needs)
            return true;
    return false;
}

static bool applies(GessoLevelSession *session, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(actions[i].name, name))
            return meets(describe_selection(session), actions[i].needs);
    return true;
}

static void enable_actions(GessoLevelSession *session)
{
    const guint64 seen = describe_selection(session);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        const guint needs = actions[i].needs & OWN ? (actions[i].needs & ~OWN) | ANY : actions[i].needs;
        gesso_action_enable(gesso_level_session_get_actions(session), actions[i].name, meets(seen, needs));
    }
}

static void on_activate(GAction *action, GVariant *parameter, GessoLevelSession *session)
{
    gesso_level_session_flush(session);
    g_autoptr(GessoIds) ids = gesso_charter_copy_selection(session);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (!g_str_equal(actions[i].name, g_action_get_name(action)))
            continue;
        if (actions[i].needs & OWN)
            gesso_charter_explain_left_out(session);
        if (meets(describe_selection(session), actions[i].needs))
            actions[i].run(session, ids);
    }
    gesso_level_session_flush(session);
}

void gesso_charter_add_actions(GessoLevelSession *session)
{
    static const GActionEntry scripted = {.name = "select", .activate = select_named, .parameter_type = "s"};
    GActionMap *map = gesso_level_session_get_actions(session);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), session);
        if (actions[i].run)
            g_action_map_add_action(map, G_ACTION(action));
    }
    g_action_map_add_action_entries(map, &scripted, 1, session);
    gesso_charter_add_file_actions(session);
    g_signal_connect(session, "selection-changed", G_CALLBACK(enable_actions), NULL);
    g_signal_connect(session, "level-changed", G_CALLBACK(enable_actions), NULL);
}

/* Keys and the menu */

static const GessoCommand commands[] = {GESSO_LEVEL_EDITING_COMMANDS};

void gesso_charter_add_keys(GtkWidget *widget)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!commands[i].shortcut || *commands[i].shortcut != '~')
            continue;
        g_autofree char *action = g_strconcat("page.", commands[i].action, NULL);
        GtkShortcutTrigger *trigger = gtk_shortcut_trigger_parse_string(commands[i].shortcut + 1);
        gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                             gtk_shortcut_new(trigger, gtk_named_action_new(action)));
    }
    gtk_widget_add_controller(widget, keys);
}

/* What does not apply is left out. `label` is NULL for the command's own. */
static void append_item(GMenu *section, GessoLevelSession *session, const char *name, const char *label)
{
    GAction *action = g_action_map_lookup_action(gesso_level_session_get_actions(session), name);
    const GessoCommand *command = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        command = g_str_equal(commands[i].action, name) ? &commands[i] : command;
    if (!action || !g_action_get_enabled(action) || !applies(session, name))
        return;
    g_autofree char *detailed = g_strconcat("page.", name, NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(label || !command ? label : command->label, detailed);
    if (command && command->shortcut)
        g_menu_item_set_attribute(item, "accel", "s", command->shortcut + (*command->shortcut == '~'));
    g_menu_append_item(section, item);
}

void gesso_charter_show_menu(GessoLevelSession *session, GtkWidget *widget, double x, double y)
{
    gesso_level_session_flush(session);
    const bool has_selection = gesso_level_session_get_active(session);
    const struct {
        const char *name, *label;
    } sections[][7] = {
        {{"cut", NULL}, {"copy", NULL}, {"paste", NULL}, {"duplicate", NULL}, {"rename", NULL}, {"delete", NULL}},
        {{"frame", has_selection ? "Frame" : "Frame All"}, {has_selection ? "select-alike" : "select-all", NULL}},
        {{"hide", is_on_for_all(session, "hidden") ? "Show" : "Hide"},
         {"lock", is_on_for_all(session, "locked") ? "Unlock" : "Lock"},
         {has_selection ? NULL : "show-all", NULL},
         {"unlock-all", NULL}},
        {{"group", NULL},
         {"ungroup", NULL},
         {"make-prefab", NULL},
         {"open-prefab", NULL},
         {"unpack-prefab", NULL},
         {"reset-overrides", NULL}},
    };
    g_autoptr(GMenu) menu = g_menu_new();
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        g_autoptr(GMenu) section = g_menu_new();
        for (size_t j = 0; sections[i][j].name; j++)
            append_item(section, session, sections[i][j].name, sections[i][j].label);
        g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    }
    gesso_show_menu(widget, G_MENU_MODEL(menu), x, y);
}
