#include "runtime/level/level.h"

#include "resources/core/paths.h"
#include "runtime/level/ground-checks.h"
#include "runtime/level/level-private.h"
#include "runtime/level/sky.h"

static void clear_row(gpointer data)
{
    gesso_entity_unref(((GessoLevelRow *)data)->entity);
}

GessoLevel *gesso_level_begin(const char *path, GessoEntityTypes *types, size_t expected_count)
{
    GessoLevel *level = g_atomic_rc_box_new0(GessoLevel);
    level->path = g_strdup(path);
    level->types = gesso_entity_types_ref(types);
    level->rows = g_array_sized_new(FALSE, FALSE, sizeof(GessoLevelRow), (guint)expected_count);
    g_array_set_clear_func(level->rows, clear_row);
    for (size_t i = 0; i < G_N_ELEMENTS(level->kinds); i++)
        level->kinds[i] = g_ptr_array_new();
    gesso_key_table_reserve(&level->by_id, expected_count);
    gesso_key_table_reserve(&level->by_name, expected_count);
    level->findings = gesso_findings_new();
    level->sources = g_ptr_array_new_with_free_func(g_free);
    return level;
}

void gesso_level_append(GessoLevel *level, GessoEntity *entity, int parent, int line)
{
    const GessoFullEntity *full = gesso_entity_get_full(entity);
    const int index = (int)level->rows->len;
    GessoLevelRow row = {entity, parent, line, -1, -1, full->hidden, full->locked};
    gesso_key_table_put(&level->by_id, full->by_id, index);
    if (full->by_written_id.text && gesso_key_table_find(&level->by_written_id, full->by_written_id.text) < 0)
        gesso_key_table_put(&level->by_written_id, full->by_written_id, index);
    if (full->by_name.text)
        row.next_namesake = gesso_key_table_put(&level->by_name, full->by_name, index);
    if (full->name_key)
        row.next_full_namesake = gesso_key_table_put(&level->by_full_name, gesso_table_key_of(entity->name), index);
    g_array_append_val(level->rows, row);
    g_ptr_array_add(level->kinds[entity->kind], entity);
    gesso_findings_append(level->findings, full->findings);
}

static void inherit_marks(GessoLevel *level, GessoLevelRow *row)
{
    const GessoEntity *layer = NULL;
    if (gesso_entity_get_full(row->entity)->link_count > 0)
        layer = gesso_level_follow(level, row->entity, "layer");
    if (layer) {
        row->hidden |= gesso_entity_get_full(layer)->hidden;
        row->locked |= gesso_entity_get_full(layer)->locked;
    }
    if (row->parent >= 0) {
        row->hidden |= gesso_level_get_row(level, row->parent)->hidden;
        row->locked |= gesso_level_get_row(level, row->parent)->locked;
    }
}

void gesso_level_finish(GessoLevel *level)
{
    for (size_t i = 0; i < G_N_ELEMENTS(level->kinds); i++)
        g_ptr_array_add(level->kinds[i], NULL);
    g_ptr_array_add(level->sources, NULL);
    for (guint i = 0; i < level->rows->len; i++)
        inherit_marks(level, gesso_level_get_row(level, i));
    gesso_level_check_links(level);
    gesso_level_check_sky(level, level->findings);
    gesso_level_check_post(level);
}

GessoLevel *gesso_level_ref(GessoLevel *level)
{
    return g_atomic_rc_box_acquire(level);
}

static void clear_level(gpointer data)
{
    GessoLevel *level = data;
    gesso_key_table_clear(&level->by_id);
    gesso_key_table_clear(&level->by_written_id);
    gesso_key_table_clear(&level->by_name);
    gesso_key_table_clear(&level->by_full_name);
    for (size_t i = 0; i < G_N_ELEMENTS(level->kinds); i++)
        g_ptr_array_unref(level->kinds[i]);
    g_array_unref(level->rows);
    g_clear_pointer(&level->default_agent, gesso_entity_unref);
    g_array_unref(level->findings);
    g_ptr_array_unref(level->sources);
    gesso_entity_types_unref(level->types);
    g_free(level->path);
}

void gesso_level_unref(GessoLevel *level)
{
    g_atomic_rc_box_release_full(level, clear_level);
}

const char *gesso_level_get_path(const GessoLevel *level)
{
    return level->path;
}

GessoEntityTypes *gesso_level_get_types(const GessoLevel *level)
{
    return level->types;
}

size_t gesso_level_count(const GessoLevel *level)
{
    return level->rows->len;
}

const GessoEntity *gesso_level_get(const GessoLevel *level, size_t index)
{
    return gesso_level_get_row(level, index)->entity;
}

const GessoEntity *const *gesso_level_list(const GessoLevel *level, GessoEntityKind kind)
{
    return (const GessoEntity *const *)level->kinds[kind]->pdata;
}

int gesso_level_find_index(const GessoLevel *level, GessoNodeId id)
{
    return gesso_key_table_find(&level->by_id, id.text);
}

const GessoEntity *gesso_level_find(const GessoLevel *level, GessoNodeId id)
{
    const int index = gesso_level_find_index(level, id);
    return index < 0 ? NULL : gesso_level_get(level, (size_t)index);
}

size_t gesso_level_find_end(const GessoLevel *level, size_t index)
{
    size_t end = index + 1;
    while (end < gesso_level_count(level) && gesso_level_get_row(level, end)->parent >= (int)index)
        end++;
    return end;
}

bool gesso_kind_is_of_whole_level(GessoEntityKind kind)
{
    return kind == GESSO_ENTITY_AGENT || kind == GESSO_ENTITY_SUN || kind == GESSO_ENTITY_LIGHTING ||
           kind == GESSO_ENTITY_LAYER || kind == GESSO_ENTITY_OCEAN || kind == GESSO_ENTITY_SKY;
}

const GessoEntity *gesso_level_find_agent(const GessoLevel *level, const GessoEntity *entity)
{
    const GessoEntity *agent = entity ? gesso_level_follow(level, entity, "agent") : NULL;
    if (!agent || agent->kind != GESSO_ENTITY_AGENT)
        agent = gesso_level_list(level, GESSO_ENTITY_AGENT)[0];
    return agent ? agent : level->default_agent;
}

bool gesso_level_is_hidden(const GessoLevel *level, size_t index)
{
    return gesso_level_get_row(level, index)->hidden;
}

bool gesso_level_is_locked(const GessoLevel *level, size_t index)
{
    return gesso_level_get_row(level, index)->locked;
}

const GessoFindings *gesso_level_get_findings(const GessoLevel *level)
{
    return level->findings;
}

GessoPlace gesso_level_get_place(const GessoLevel *level, GessoNodeId id)
{
    const int index = gesso_level_find_index(level, id);
    return (GessoPlace){.file = level->path, .line = index < 0 ? 0 : gesso_level_get_row(level, index)->line};
}

void gesso_level_report(const GessoLevel *level, const GessoFindings *findings, GessoDiagnostics *problems)
{
    for (guint i = 0; findings && i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        GessoPlace place = {.file = finding->file, .line = finding->line};
        if (!finding->file)
            place = gesso_level_get_place(level, finding->entity);
        gesso_diagnostics_add(problems, &(GessoDiagnostic){finding->severity, place, finding->message});
    }
}

static void check_file(const GessoEntity *entity, const char *label, const char *path, const GessoOverlay *overlay,
                       GHashTable *found, GessoFindings *findings)
{
    if (g_hash_table_contains(found, path) || gesso_file_exists(overlay, path)) {
        g_hash_table_add(found, (gpointer)path);
        return;
    }
    g_autofree char *name = gesso_path_for_display(path);
    g_autofree char *noun = g_utf8_strdown(label, -1);
    gesso_findings_error(findings, entity, "the %s file '%s' is missing", noun, name);
}

void gesso_level_check_files(const GessoLevel *level, const GessoOverlay *overlay, GessoFindings *findings)
{
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < level->rows->len; i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        if (entity->type->model)
            check_file(entity, "Model", entity->type->model, overlay, found, findings);
        if (entity->kind == GESSO_ENTITY_TERRAIN && !gesso_overlay_is_sealed(overlay))
            gesso_ground_check_files(entity, findings);
        if (entity->kind == GESSO_ENTITY_PREFAB)
            continue;
        const GessoEntityValue *end = entity->values + gesso_schema_count_all(&entity->type->schema);
        for (const GessoSchema *part = &entity->type->schema; part; part = part->base) {
            end -= part->property_count;
            for (size_t k = 0; k < part->property_count; k++)
                if (part->properties[k].type == GESSO_VALUE_PATH && *end[k].text)
                    check_file(entity, part->properties[k].label, end[k].text, overlay, found, findings);
        }
    }
}

const char *const *gesso_level_list_sources(const GessoLevel *level)
{
    return (const char *const *)level->sources->pdata;
}
