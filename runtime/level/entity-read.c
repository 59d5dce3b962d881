/* From a node to an entity. */
#include "resources/core/hash.h"
#include "resources/core/paths.h"
#include "resources/core/text.h"
#include "runtime/animation/matrices.h"
#include "runtime/level/letter-colours.h"
#include "runtime/level/level-private.h"
#include "runtime/level/types/rows.h"

uint64_t gesso_entity_origin_sign(const GessoEntityOrigin *origin)
{
    uint64_t hash = gesso_hash_text(gesso_hash_number(1, (uintptr_t)origin->type), origin->id.text);
    hash = gesso_hash_number(hash, origin->parent ? gesso_entity_get_full(origin->parent)->signature : 0);
    for (guint i = 0; i < origin->node->attributes->len; i++) {
        const GessoAttribute *attribute = &g_array_index(origin->node->attributes, GessoAttribute, i);
        hash = gesso_hash_text(gesso_hash_text(hash, attribute->name), attribute->value);
    }
    for (guint i = 0; origin->overrides && i < origin->overrides->len; i++) {
        const GessoOverride *override = &g_array_index(origin->overrides, GessoOverride, i);
        hash = gesso_hash_text(gesso_hash_text(gesso_hash_text(hash, override->file), override->property),
                               override->value);
    }
    return origin->type->kind == GESSO_ENTITY_POST ? gesso_post_sign_values(hash, origin->node) : hash;
}

/* NULL if neither the node nor an override states it. `file` becomes the one that does. */
static const char *find_text(const GessoEntityOrigin *origin, const char *name, const char **file)
{
    for (guint i = origin->overrides ? origin->overrides->len : 0; i > 0; i--) {
        const GessoOverride *override = &g_array_index(origin->overrides, GessoOverride, i - 1);
        if (g_str_equal(override->property, name)) {
            *file = override->file;
            return override->value;
        }
    }
    *file = origin->file;
    return gesso_node_get(origin->node, name);
}

bool gesso_points_check(const GessoProperty *property, const char *text, GessoPlace place, GessoDiagnostics *problems)
{
    const int width = gesso_property_get_point_width(property);
    if (width == 0)
        return true;
    g_autoptr(GArray) points = gesso_points_parse(text, width);
    const guint fewest = width == 2 ? 3 : 1;
    if (!points)
        gesso_diagnostics_error(problems, place, "%s must be like '%s', not '%.80s'", property->name, property->initial,
                                text);
    else if (points->len < fewest || points->len > GESSO_MOST_POINTS)
        gesso_diagnostics_error(problems, place, "there must be from %u to %d %s, not %u", fewest, GESSO_MOST_POINTS,
                                property->name, points->len);
    return points && points->len >= fewest && points->len <= GESSO_MOST_POINTS;
}

static bool parse_value(const GessoProperty *property, const char *text, const char *file, GessoEntityValue *value,
                        GessoDiagnostics *problems)
{
    const GessoPlace nowhere = {0};
    if (gesso_property_is_numeric(property))
        return gesso_property_parse(property, text, value->numbers, nowhere, problems);
    if (!gesso_points_check(property, text, nowhere, problems))
        return false;
    if (property->type == GESSO_VALUE_PATH && *text)
        value->text = gesso_path_resolve(text, file);
    else
        value->text = gesso_property_normalise(property, text, nowhere, problems);
    for (int i = 0; value->text && property->options && property->options[i]; i++)
        if (g_str_equal(property->options[i], value->text))
            value->numbers[0] = i;
    return value->text != NULL;
}

static void read_value(const GessoEntityOrigin *origin, const GessoProperty *property, GessoEntityValue *value,
                       GessoDiagnostics *problems)
{
    const char *file = NULL;
    const char *text = find_text(origin, property->name, &file);
    value->is_given = text && parse_value(property, text, file, value, problems);
    if (!value->is_given && property->initial)
        parse_value(property, property->initial, origin->file, value, NULL);
    if (!value->text && !gesso_property_is_numeric(property))
        value->text = g_strdup("");
}

static void read_values(GessoFullEntity *full, const GessoEntityOrigin *origin, GessoDiagnostics *problems)
{
    const size_t count = gesso_schema_count_all(&origin->type->schema);
    GessoEntity *entity = &full->entity;
    entity->values = g_new0(GessoEntityValue, count);
    for (size_t i = 0; i < count; i++) {
        const GessoProperty *property = gesso_schema_get_nth(&origin->type->schema, i);
        read_value(origin, property, &entity->values[i], problems);
        if (property->refers_to && *entity->values[i].text) {
            full->links = g_renew(uint16_t, full->links, full->link_count + 1U);
            full->links[full->link_count++] = (uint16_t)i;
        }
    }
    full->hidden = gesso_entity_get_flag(entity, "hidden");
    full->locked = gesso_entity_get_flag(entity, "locked");
}

static void read_points(GessoEntity *entity)
{
    GArray *points = NULL;
    if (entity->kind == GESSO_ENTITY_ROUTE)
        points = gesso_points_parse(gesso_entity_get_text(entity, "points"), 3);
    else if (entity->type->schema.base == &gesso_volume_schema && gesso_entity_has_keyword(entity, "shape", "polygon"))
        points = gesso_points_parse(gesso_entity_get_text(entity, "corners"), 2);
    if (!points)
        return;
    entity->point_count = points->len;
    entity->points = (vec3s *)(void *)g_array_free(points, FALSE);
}

/* Positive if `c` is on one side of the line from `a` to `b`, and negative if it is on the other. */
static double find_side(vec3s a, vec3s b, vec3s c)
{
    return ((double)b.x - a.x) * ((double)c.z - a.z) - ((double)b.z - a.z) * ((double)c.x - a.x);
}

static void check_polygon(const GessoEntity *entity, GessoDiagnostics *problems)
{
    const uint32_t count = entity->kind == GESSO_ENTITY_ROUTE ? 0 : entity->point_count;
    bool has_area = count == 0;
    for (uint32_t i = 0; i < count; i++) {
        const vec3s a = entity->points[i];
        const vec3s b = entity->points[(i + 1) % count];
        has_area = has_area || find_side(entity->points[0], a, b) != 0;
        for (uint32_t k = i + 2; k < count; k++) {
            const vec3s c = entity->points[k];
            const vec3s d = entity->points[(k + 1) % count];
            if (find_side(a, b, c) * find_side(a, b, d) >= 0 || find_side(c, d, a) * find_side(c, d, b) >= 0)
                continue;
            gesso_diagnostics_warning(problems, (GessoPlace){0},
                                      "its outline crosses itself, after corners %u and %u; move one", i + 1, k + 1);
            return;
        }
    }
    if (!has_area)
        gesso_diagnostics_warning(problems, (GessoPlace){0}, "its corners lie on one line, so it holds nothing");
}

/* Groups within groups can multiply good numbers into bad ones. */
static bool is_within_reach(const float world[16])
{
    for (int i = 0; i < 16; i++)
        if (!(fabsf(world[i]) <= 2 * GESSO_FURTHEST))
            return false;
    return true;
}

static void place(GessoEntity *entity, const GessoEntity *parent, GessoDiagnostics *problems)
{
    const GessoPlacing placing = {
        gesso_entity_get_vector(entity, "position"),
        gesso_entity_get_vector(entity, "rotation"),
        gesso_entity_type_is_scaled(entity->type) ? gesso_entity_get_vector(entity, "scale") : gesso_vec3(1, 1, 1),
    };
    gesso_placing_compose(&placing, entity->world);
    if (parent)
        gesso_matrix_chain(entity->world, parent->world, entity->world);
    if (!is_within_reach(entity->world)) {
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "with its groups' scales and positions, it is too large or too far away");
        gesso_matrix_reset(entity->world);
    }
    entity->position = gesso_vec3_load(&entity->world[12]);
}

static void name_within_prefab(GessoFullEntity *full, const GessoEntityOrigin *origin)
{
    GessoEntity *entity = &full->entity;
    const GessoEntity *scope = origin->scope;
    const char *outer_target = gesso_entity_get_full(scope)->target;
    entity->scope = scope->id;
    entity->instance = outer_target ? scope->instance : scope->id;
    full->target = outer_target ? g_strconcat(outer_target, "/", origin->id_in_file.text, NULL)
                                : g_strdup(origin->id_in_file.text);
    if (entity->written_id)
        full->id_key = gesso_level_make_key(scope->id, entity->written_id);
    if (!*entity->name)
        return;
    g_autofree char *own_name = entity->name;
    full->name_key = gesso_level_make_key(scope->id, own_name);
    const char *outer_name = gesso_entity_get_full(scope)->name_in_instance;
    if (outer_name || !outer_target)
        full->name_in_instance = outer_name ? g_strconcat(outer_name, "/", own_name, NULL) : g_strdup(own_name);
    entity->name = g_strconcat(*scope->name ? scope->name : scope->id.text, "/", own_name, NULL);
}

static void make_keys(GessoFullEntity *full)
{
    const GessoEntity *entity = &full->entity;
    const char *id_key = full->id_key ? full->id_key : entity->written_id;
    const char *name_key = full->name_key ? full->name_key : entity->name;
    full->by_id = gesso_table_key_of(entity->id.text);
    full->by_written_id = gesso_table_key_of(g_strcmp0(id_key, entity->id.text) == 0 ? NULL : id_key);
    full->by_name = gesso_table_key_of(*name_key ? name_key : NULL);
}

static void warn_of_unknown(const GessoSchema *schema, const char *name, GessoDiagnostics *problems)
{
    if (gesso_schema_find(schema, name) || g_str_equal(name, "id"))
        return;
    const size_t count = gesso_schema_count_all(schema);
    g_autofree const char **names = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        names[i] = gesso_schema_get_nth(schema, i)->name;
    const bool wants_size = g_str_equal(name, "scale") && gesso_schema_find(schema, "size");
    const char *meant = wants_size ? "size" : gesso_text_find_similar(name, names);
    if (meant)
        gesso_diagnostics_warning(problems, (GessoPlace){0}, "the attribute '%s' is ignored; did you mean '%s'?", name,
                                  meant);
}

static void warn_of_slips(const GessoEntityOrigin *origin, GessoDiagnostics *problems)
{
    const GessoSchema *schema = &origin->type->schema;
    for (guint i = 0; i < origin->node->attributes->len; i++)
        warn_of_unknown(schema, g_array_index(origin->node->attributes, GessoAttribute, i).name, problems);
    for (guint i = 0; origin->overrides && i < origin->overrides->len; i++) {
        const char *name = g_array_index(origin->overrides, GessoOverride, i).property;
        if (!gesso_schema_find(schema, name))
            gesso_diagnostics_warning(problems, (GessoPlace){0}, "an override is ignored: there is no property '%.80s'",
                                      name);
    }
}

GessoFullEntity *gesso_entity_read(const GessoEntityOrigin *origin)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoFullEntity *full = g_atomic_rc_box_new0(GessoFullEntity);
    GessoEntity *entity = &full->entity;
    const char *written_id = gesso_node_get(origin->node, "id");
    full->types = gesso_entity_types_ref(origin->types);
    full->signature = gesso_entity_origin_sign(origin);
    entity->type = origin->type;
    entity->kind = origin->type->kind;
    entity->id = origin->id;
    entity->parent = origin->parent ? origin->parent->id : (GessoNodeId){{0}};
    entity->written_id = written_id && *written_id ? g_strdup(written_id) : NULL;
    read_values(full, origin, problems);
    entity->name = g_strdup(gesso_entity_get_text(entity, "name"));
    if (origin->scope)
        name_within_prefab(full, origin);
    make_keys(full);
    read_points(entity);
    check_polygon(entity, problems);
    if (entity->kind == GESSO_ENTITY_TEXT)
        gesso_text_entity_check(entity, problems);
    place(entity, origin->parent, problems);
    warn_of_slips(origin, problems);
    if (entity->kind == GESSO_ENTITY_POST)
        full->look = gesso_post_look_new(entity, origin, problems);
    if (entity->kind == GESSO_ENTITY_TERRAIN)
        gesso_ground_read(full, origin, problems);
    if (gesso_diagnostics_count(problems) > 0) {
        full->findings = gesso_findings_new();
        gesso_findings_adopt(full->findings, entity, problems);
    }
    return full;
}
