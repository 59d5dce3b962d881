#include "runtime/navigation/editing/cover-edits.h"

#include "resources/core/numbers.h"
#include "runtime/navigation/figures.h"

#include <cglm/struct/mat4.h>

#define GROUP_NAME "Generated Cover"
#define SAME 0.02F  /* Metres. */
#define NEARBY 1.0F /* No new point is put this near to one that was moved, deleted or placed by hand. */

typedef struct {
    GessoLevelDraft *draft;
    GessoLevel *level;
    const GessoEntity *group;                       /* May be NULL. */
    GessoCoverSet *offered[2][GESSO_LEAN_BOTH + 1]; /* By height and lean. */
    GessoCoverSet *accounted;                       /* Where the generated points that are still there began. */
    GessoCoverSet *standing;                        /* Those of them that are untouched and offered again. */
    GessoCoverSet *claimed;                         /* By the designer. */
    GString *record;                                /* The group's next. */
    GessoIds *stale;
    GessoCoverChanges changes;
} Merger;

static void append_note(GString *text, const GessoCoverPoint *point)
{
    g_string_append_printf(text, "%s%s %s %s %s %d %d", text->len ? "; " : "", GESSO_FIGURE(point->position.x),
                           GESSO_FIGURE(point->position.y), GESSO_FIGURE(point->position.z),
                           GESSO_FIGURE(round(point->heading)), point->is_standing, point->lean);
}

static bool read_note(const char *text, GessoCoverPoint *point)
{
    g_autoptr(GArray) numbers = gesso_numbers_parse(text);
    if (!numbers || numbers->len != 6)
        return false;
    float values[6];
    for (guint i = 0; i < numbers->len; i++)
        values[i] = (float)CLAMP(g_array_index(numbers, double, i), -1e9, 1e9);
    *point = (GessoCoverPoint){{{values[0], values[1], values[2]}},
                               values[3],
                               values[4] != 0,
                               (GessoLean)CLAMP(values[5], 0, GESSO_LEAN_BOTH)};
    return true;
}

static const GessoEntity *find_group(const GessoLevel *level)
{
    for (const GessoEntity *const *group = gesso_level_list(level, GESSO_ENTITY_GROUP); *group; group++)
        if (!*(*group)->scope.text && gesso_entity_get_value(*group, "generated")->is_given)
            return *group;
    return NULL;
}

/* The set of entities that some link leads to. */
static GHashTable *list_linked(const GessoLevel *level)
{
    GHashTable *linked = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        for (size_t k = 0; k < gesso_schema_count_all(&entity->type->schema); k++) {
            const GessoProperty *property = gesso_schema_get_nth(&entity->type->schema, k);
            if (property->widget == GESSO_WIDGET_NAME && entity->values[k].is_given)
                g_hash_table_add(linked, (void *)gesso_level_follow(level, entity, property->name));
        }
    }
    return linked;
}

static bool is_untouched(const GessoEntity *group, const GessoEntity *cover, const GessoCoverPoint *origin)
{
    const GessoCoverPoint point = gesso_cover_point_of(cover);
    const vec3s facing = gesso_entity_get_facing(cover);
    return group && gesso_node_id_equal(cover->parent, group->id) && !*cover->name &&
           !*gesso_entity_get_text(cover, "tags") && !*gesso_entity_get_text(cover, "layer") &&
           !gesso_entity_get_flag(cover, "locked") && glms_vec3_distance(point.position, origin->position) < 0.002F &&
           glms_vec3_distance(facing, gesso_cover_point_get_facing(origin)) < 0.002F &&
           point.is_standing == origin->is_standing && point.lean == origin->lean;
}

bool gesso_cover_was_edited(const GessoLevel *level, const GessoEntity *cover)
{
    GessoCoverPoint origin;
    return !*cover->scope.text && read_note(gesso_entity_get_text(cover, "generated"), &origin) &&
           !is_untouched(find_group(level), cover, &origin);
}

static void sort_out(Merger *merger, const GessoEntity *cover, bool is_linked)
{
    const GessoCoverPoint point = gesso_cover_point_of(cover);
    GessoCoverPoint origin;
    const bool was_generated = !*cover->scope.text && read_note(gesso_entity_get_text(cover, "generated"), &origin);
    if (was_generated)
        gesso_cover_set_add(merger->accounted, &origin);
    if (!was_generated || is_linked || !is_untouched(merger->group, cover, &origin)) {
        merger->changes.kept++;
        gesso_cover_set_add(merger->claimed, &point);
        if (was_generated)
            gesso_cover_set_add(merger->claimed, &origin);
    } else if (gesso_cover_set_has_near(merger->offered[point.is_standing][point.lean], &point, SAME)) {
        merger->changes.unchanged++;
        gesso_cover_set_add(merger->standing, &point);
    } else {
        g_array_append_val(merger->stale, cover->id);
        return;
    }
    if (was_generated)
        append_note(merger->record, &origin);
}

static void claim_deleted(Merger *merger)
{
    g_auto(GStrv) notes = g_strsplit(merger->group ? gesso_entity_get_text(merger->group, "generated") : "", ";", -1);
    for (char **note = notes; *note; note++) {
        GessoCoverPoint point;
        if (read_note(*note, &point) && !gesso_cover_set_has_near(merger->accounted, &point, SAME)) {
            gesso_cover_set_add(merger->claimed, &point);
            append_note(merger->record, &point);
        }
    }
}

static void set_numbers(GessoNode *node, const char *attribute, vec3s numbers)
{
    g_autofree char *text = gesso_points_format(&numbers, 1, 3);
    gesso_node_set(node, attribute, g_str_equal(text, "0 0 0") ? NULL : text);
}

static GessoPlacing place_within(const GessoEntity *group, GessoPlacing placing)
{
    float numbers[16];
    mat4s outer, world;
    gesso_placing_compose(&placing, numbers);
    memcpy(&world, numbers, sizeof numbers);
    memcpy(&outer, group->world, sizeof numbers);
    if (fabsf(glms_mat4_det(outer)) < 1e-9F)
        return placing;
    const mat4s inner = glms_mat4_mul(glms_mat4_inv(outer), world);
    memcpy(numbers, &inner, sizeof numbers);
    return gesso_placing_split(numbers);
}

static GessoNode *make_node(const Merger *merger, const GessoCoverPoint *offered)
{
    static const char *const leans[] = {NULL, "left", "right", "both"};
    g_autoptr(GString) note = g_string_new(NULL);
    GessoCoverPoint point;
    append_note(note, offered);
    read_note(note->str, &point); /* Rounded as the note is. */
    GessoPlacing placing = {point.position, {{0, point.heading, 0}}, {{1, 1, 1}}};
    if (merger->group)
        placing = place_within(merger->group, placing);
    GessoNode *node = gesso_node_new("cover");
    gesso_node_give_new_id(node);
    set_numbers(node, "position", placing.position);
    set_numbers(node, "rotation", placing.rotation);
    gesso_node_set(node, "height", point.is_standing ? "stand" : NULL);
    gesso_node_set(node, "lean", leans[point.lean]);
    gesso_node_set(node, "generated", note->str);
    return node;
}

static void write_changes(Merger *merger, GPtrArray *nodes)
{
    GessoPropertyDocument *document = gesso_level_draft_get_document(merger->draft);
    gesso_document_begin(GESSO_DOCUMENT(document), "Generate Cover");
    if (merger->group) {
        gesso_level_edit_remove(merger->draft, merger->stale);
        const GessoNode *group = gesso_level_draft_find_node(merger->draft, merger->group->id);
        for (guint i = 0; i < nodes->len; i++)
            gesso_property_document_insert(document, group, -1, nodes->pdata[i]);
        gesso_property_document_set(document, group, "generated", merger->record->str);
    } else {
        GessoNode *group = gesso_node_new("group");
        gesso_node_give_new_id(group);
        gesso_node_set(group, "name", gesso_level_has_name(merger->level, GROUP_NAME) ? NULL : GROUP_NAME);
        gesso_node_set(group, "generated", merger->record->str);
        for (guint i = 0; i < nodes->len; i++)
            gesso_node_insert(group, -1, nodes->pdata[i]);
        gesso_property_document_insert(document, gesso_property_document_get_root(document), -1, group);
    }
    gesso_document_commit(GESSO_DOCUMENT(document));
}

static void merge(Merger *merger, const GArray *points)
{
    for (guint i = 0; i < points->len; i++) {
        const GessoCoverPoint *point = &g_array_index(points, GessoCoverPoint, i);
        gesso_cover_set_add(merger->offered[point->is_standing][point->lean], point);
    }
    g_autoptr(GHashTable) linked = list_linked(merger->level);
    for (const GessoEntity *const *cover = gesso_level_list(merger->level, GESSO_ENTITY_COVER); *cover; cover++)
        sort_out(merger, *cover, g_hash_table_contains(linked, *cover));
    claim_deleted(merger);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    for (guint i = 0; i < points->len; i++) {
        const GessoCoverPoint *point = &g_array_index(points, GessoCoverPoint, i);
        if (gesso_cover_set_has_near(merger->standing, point, SAME) ||
            gesso_cover_set_has_near(merger->claimed, point, NEARBY))
            continue;
        g_ptr_array_add(nodes, make_node(merger, point));
        append_note(merger->record, point);
    }
    merger->changes.added = nodes->len;
    merger->changes.removed = merger->stale->len;
    if (nodes->len > 0 || merger->stale->len > 0)
        write_changes(merger, nodes);
}

GessoCoverChanges gesso_cover_edit_generate(GessoLevelDraft *draft, const GArray *points)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autoptr(GessoCoverSet) accounted = gesso_cover_set_new(NEARBY), standing = gesso_cover_set_new(NEARBY),
                             claimed = gesso_cover_set_new(NEARBY);
    g_autoptr(GPtrArray) offered = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_cover_set_free);
    g_autoptr(GString) record = g_string_new(NULL);
    g_autoptr(GessoIds) stale = gesso_ids_new();
    Merger merger = {draft, level, find_group(level), {{0}}, accounted, standing, claimed, record, .stale = stale};
    for (int height = 0; height < 2; height++)
        for (int lean = 0; lean <= GESSO_LEAN_BOTH; lean++) {
            merger.offered[height][lean] = gesso_cover_set_new(NEARBY);
            g_ptr_array_add(offered, merger.offered[height][lean]);
        }
    merge(&merger, points);
    return merger.changes;
}
