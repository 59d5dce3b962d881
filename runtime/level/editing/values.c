/* Edits of values. */
#include "resources/core/disk-facts.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/level/editing/draft-private.h"
#include "runtime/terrain/files/map-rows.h"

char *gesso_level_draft_store(GessoLevelDraft *draft, const GessoProperty *property, const char *value,
                              GessoDiagnostics *problems)
{
    const char *path = gesso_level_draft_get_path(draft);
    if (!gesso_xml_can_hold(value)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s holds a character that a file cannot",
                                property->name);
        return NULL;
    }
    if (property->type == GESSO_VALUE_PATH && *value)
        return gesso_path_to_stored(value, path);
    if (!gesso_points_check(property, value, GESSO_IN_FILE(path), problems))
        return NULL;
    return gesso_property_normalise(property, value, GESSO_IN_FILE(path), problems);
}

/* By ids, as the editor writes it, or by names, as a person would. */
static bool is_target(const char *target, const GessoEntity *entity)
{
    const GessoFullEntity *full = gesso_entity_get_full(entity);
    const bool is_direct = gesso_node_id_equal(entity->scope, entity->instance);
    return target && (g_str_equal(target, full->target) || g_strcmp0(target, full->name_in_instance) == 0 ||
                      (is_direct && g_strcmp0(target, entity->written_id) == 0));
}

/* The last one, which is the one that holds. */
static const GessoNode *find_override(const GessoNode *instance, const GessoEntity *entity, const char *property)
{
    for (guint i = instance->children->len; i > 0; i--) {
        const GessoNode *node = instance->children->pdata[i - 1];
        if (gesso_node_is(node, "override") && g_strcmp0(gesso_node_get(node, "property"), property) == 0 &&
            is_target(gesso_node_get(node, "target"), entity))
            return node;
    }
    return NULL;
}

static void write_override(GessoLevelDraft *draft, const GessoEntity *entity, const GessoProperty *property,
                           const char *text)
{
    GessoPropertyDocument *document = gesso_level_draft_get_document(draft);
    const GessoNode *instance = gesso_level_draft_get_node(draft, &(GessoEntity){.id = entity->instance});
    const char *attribute = property->type == GESSO_VALUE_PATH ? "file" : "value";
    const GessoNode *node = find_override(instance, entity, property->name);
    if (!text) {
        for (; node; node = find_override(instance, entity, property->name))
            gesso_property_document_remove(document, node);
    } else if (node) {
        gesso_property_document_set(document, node, attribute, text);
    } else {
        GessoNode *added = gesso_node_new("override");
        gesso_node_set(added, "target", gesso_entity_get_full(entity)->target);
        gesso_node_set(added, "property", property->name);
        gesso_node_set(added, attribute, text);
        gesso_node_set(added, "label", gesso_entity_get_full(entity)->name_in_instance);
        gesso_property_document_insert(document, instance, -1, added);
    }
}

void gesso_level_draft_write(GessoLevelDraft *draft, const GessoEntity *entity, const GessoProperty *property,
                             const char *text)
{
    if (*entity->scope.text) {
        write_override(draft, entity, property, text);
        return;
    }
    const bool is_blank = text && !*text && !property->initial;
    gesso_property_document_set(gesso_level_draft_get_document(draft), gesso_level_draft_get_node(draft, entity),
                                property->name, is_blank ? NULL : text);
}

bool gesso_level_edit_is_stated(GessoLevelDraft *draft, GessoNodeId id, const char *property)
{
    const GessoEntity *entity = gesso_level_find(gesso_level_draft_get_level(draft), id);
    if (!entity)
        return false;
    if (*entity->scope.text)
        return find_override(gesso_level_draft_find_node(draft, entity->instance), entity, property) != NULL;
    return gesso_node_get(gesso_level_draft_get_node(draft, entity), property) != NULL;
}

static bool assign(GessoLevelDraft *draft, const GessoLevel *level, const GessoAssignment *assignment,
                   GessoDiagnostics *problems)
{
    const GessoEntity *entity = gesso_level_find(level, assignment->id);
    const GessoProperty *property = entity ? gesso_schema_find(&entity->type->schema, assignment->property) : NULL;
    if (!property)
        return true;
    const char *value = assignment->value;
    g_autofree char *text = value ? gesso_level_draft_store(draft, property, value, problems) : NULL;
    if (value && !text)
        return false;
    if (g_str_equal(property->name, "name") && !*entity->scope.text)
        gesso_level_draft_pin(draft, entity);
    gesso_level_draft_write(draft, entity, property, text);
    return true;
}

/* A missing file that is chosen again in another folder has only moved. */
static bool is_other_map(const char *old, const char *chosen)
{
    if (!*old || !chosen || !*chosen)
        return *old;
    g_autofree char *old_name = g_path_get_basename(old);
    g_autofree char *name = g_path_get_basename(chosen);
    return gesso_file_exists(NULL, old) ? !gesso_paths_lead_to_same(old, chosen) : !g_str_equal(old_name, name);
}

/* What was stated of one RAW file would scramble the next. What a prefab states can only be overridden. */
static void forget_raw_layout(GessoLevelDraft *draft, const GessoLevel *level, const GessoAssignment *assignment)
{
    const GessoEntity *entity = gesso_level_find(level, assignment->id);
    if (!entity || entity->kind != GESSO_ENTITY_TERRAIN || !g_str_equal(assignment->property, "file") ||
        !is_other_map(gesso_entity_get_text(entity, "file"), assignment->value))
        return;
    const bool overrides = *entity->scope.text && assignment->value;
    g_autofree char *bits =
        g_strdup_printf("%d", gesso_raw_map_get_bits(&(GessoHeightMap){.path = overrides ? assignment->value : ""}));
    const char *const plain[][2] = {{"raw-width", "0"}, {"raw-bits", bits}, {"raw-byte-order", "little"}};
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        if (gesso_entity_get_value(entity, plain[i][0])->is_given)
            gesso_level_draft_write(draft, entity, gesso_schema_find(&entity->type->schema, plain[i][0]),
                                    overrides ? plain[i][1] : NULL);
}

bool gesso_level_edit_assign(GessoLevelDraft *draft, const char *label, const GessoAssignment *assignments,
                             size_t count, GessoDiagnostics *problems)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    bool good = true;
    bool renames = false;
    gesso_level_draft_begin(draft, label);
    for (size_t i = 0; i < count; i++)
        forget_raw_layout(draft, level, &assignments[i]);
    for (size_t i = 0; good && i < count; i++) {
        good = assign(draft, level, &assignments[i], problems);
        renames = renames || g_str_equal(assignments[i].property, "name");
    }
    if (good && renames)
        gesso_level_relink(draft, level, NULL, GESSO_RELINK_ALL);
    gesso_level_draft_end(draft, good);
    return good;
}

bool gesso_level_edit_set(GessoLevelDraft *draft, const GessoIds *ids, const char *property, const char *value,
                          GessoDiagnostics *problems)
{
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    const GessoProperty *described = NULL;
    g_autofree GessoAssignment *assignments = g_new(GessoAssignment, ids->len + 1);
    for (guint i = 0; i < ids->len; i++) {
        const GessoEntity *entity = gesso_level_find(level, gesso_ids_get(ids, i));
        if (entity && !described)
            described = gesso_schema_find(&entity->type->schema, property);
        assignments[i] = (GessoAssignment){gesso_ids_get(ids, i), property, value};
    }
    g_autofree char *label = g_strdup_printf("%s %s", value ? "Set" : "Reset", described ? described->label : property);
    return gesso_level_edit_assign(draft, label, assignments, ids->len, problems);
}
