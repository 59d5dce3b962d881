#include "panels/charter/inspector/fields.h"

#include "panels/charter/stage/geometry/plates.h"
#include "panels/widgets/sheet.h"
#include "runtime/level/sky.h"

#define MOST_AGENTS 4

/* Rows stand in this order, and within one rank in their type's. */
enum { NAME, PLACE, OWN, GROUPED, ARRANGEMENT, RANK_COUNT };

static int rank_of(const GessoProperty *property)
{
    if (g_str_equal(property->name, "name"))
        return NAME;
    if (!property->group)
        return OWN;
    if (g_str_equal(property->group, "Place"))
        return PLACE;
    return g_str_equal(property->group, "Arrangement") ? ARRANGEMENT : GROUPED;
}

/* A text on the screen is placed by rows of its own. Those for the world have no rank then, and are left out. */
static int rank_on_screen(const GessoProperty *property)
{
    if (g_strcmp0(property->group, "Screen") == 0)
        return PLACE;
    const bool is_for_world =
        rank_of(property) == PLACE || (property->only_if && g_str_has_prefix(property->only_if, "place=world"));
    return is_for_world ? RANK_COUNT : rank_of(property);
}

/* A layer's limits of height slide over the heights that its terrain can have. */
static GessoRange find_slider(const GessoLevel *level, const GessoField *field)
{
    const GessoProperty *property = field->property;
    if (field->type->kind != GESSO_ENTITY_TERRAIN_LAYER ||
        !(g_str_equal(property->name, "height-from") || g_str_equal(property->name, "height-to")))
        return property->slider;
    const GessoEntity *layer = field->entities->pdata[field->entities->len - 1];
    const GessoEntity *terrain = gesso_level_find(level, layer->parent);
    if (!terrain || terrain->type->kind != GESSO_ENTITY_TERRAIN)
        return property->slider;
    return (GessoRange){gesso_entity_get_number(terrain, "lowest"), gesso_entity_get_number(terrain, "highest")};
}

static void add_field(GessoFields *fields, GessoField field, const char *row, const char *group)
{
    GessoProperty shown = *field.property;
    shown.name = g_string_chunk_insert(fields->strings, row);
    shown.group = group ? g_string_chunk_insert_const(fields->strings, group) : NULL;
    shown.slider = find_slider(fields->level, &field);
    if (shown.count == 3 && shown.unit && shown.step == 0)
        shown.step = g_str_equal(shown.unit, "°") ? 1 : 0.1;
    g_ptr_array_ref(field.entities);
    g_array_append_val(fields->shown, shown);
    g_array_append_val(fields->fields, field);
}

static bool lists_are_equal(const char *const *a, const char *const *b)
{
    return a && b ? g_strv_equal(a, b) : a == b;
}

static bool is_shared(const GessoProperty *property, const GPtrArray *types)
{
    for (guint i = 0; i < types->len; i++) {
        const GessoProperty *other = gesso_schema_find(&((GessoEntityType *)types->pdata[i])->schema, property->name);
        if (!other || other->type != property->type || other->count != property->count ||
            other->widget != property->widget || g_strcmp0(other->refers_to, property->refers_to) != 0 ||
            !lists_are_equal(other->options, property->options) ||
            !lists_are_equal(other->suffixes, property->suffixes))
            return false;
    }
    return true;
}

static void add_selection(GessoFields *fields, const GessoIds *selection)
{
    g_autoptr(GPtrArray) entities = g_ptr_array_sized_new(selection->len);
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    bool is_on_screen = true;
    for (guint i = 0; i < selection->len; i++) {
        const GessoEntity *entity = gesso_level_find(fields->level, gesso_ids_get(selection, i));
        g_ptr_array_add(entities, (gpointer)entity);
        is_on_screen &= gesso_entity_is_screen_text(entity);
        if (!g_ptr_array_find(types, entity->type, NULL))
            g_ptr_array_add(types, (gpointer)entity->type);
    }
    const GessoEntity *active = entities->pdata[entities->len - 1];
    const GessoSchema *schema = &active->type->schema;
    const bool can_be_named = entities->len == 1 && !*active->scope.text;
    const char *own_group = types->len == 1 && schema->label ? schema->label : "Shared";
    for (int rank = can_be_named ? NAME : PLACE; rank < RANK_COUNT; rank++)
        for (size_t i = 0; i < gesso_schema_count_all(schema); i++) {
            const GessoProperty *property = gesso_schema_get_nth(schema, i);
            if ((is_on_screen ? rank_on_screen(property) : rank_of(property)) == rank && is_shared(property, types))
                add_field(fields, (GessoField){property, active->type, entities}, property->name,
                          rank == OWN ? own_group : property->group);
        }
}

/* One that is stated stays, so that it can be reset. */
static bool is_left_to_sky(const GessoLevel *level, GessoEntityKind kind, const GessoEntity *entity,
                           const GessoProperty *property)
{
    return gesso_level_find_sky(level) && gesso_sky_overrules(kind, property->name) &&
           !(entity && gesso_entity_get_value(entity, property->name)->is_given);
}

/* `entity` is NULL where the level has none of that kind. */
static void add_setting(GessoFields *fields, GessoEntityKind kind, const GessoEntity *entity, int number)
{
    const GessoEntityType *type = gesso_entity_type_of_kind(kind);
    g_autoptr(GPtrArray) entities = g_ptr_array_new();
    if (entity)
        g_ptr_array_add(entities, (gpointer)entity);
    const bool is_named = entity && *entity->name && !g_str_equal(entity->name, type->schema.label);
    g_autofree char *group = g_strjoin(": ", type->schema.label, is_named ? entity->name : NULL, NULL);
    for (size_t i = 0; i < type->schema.property_count; i++) {
        const GessoProperty *property = &type->schema.properties[i];
        g_autofree char *row =
            g_strdup_printf("%s[%d]" GESSO_SHEET_OWNER_END "%s", type->schema.name, number, property->name);
        if (!property->group && !is_left_to_sky(fields->level, kind, entity, property))
            add_field(fields, (GessoField){property, type, entities}, row, group);
    }
}

static void add_level(GessoFields *fields)
{
    const GessoEntity *const *agents = gesso_level_list(fields->level, GESSO_ENTITY_AGENT);
    const GessoEntity *sky = gesso_level_find_sky(fields->level);
    if (sky || gesso_level_list(fields->level, GESSO_ENTITY_SKY)[0])
        add_setting(fields, GESSO_ENTITY_SKY, sky ? sky : gesso_level_list(fields->level, GESSO_ENTITY_SKY)[0], 0);
    add_setting(fields, GESSO_ENTITY_SUN, gesso_level_list(fields->level, GESSO_ENTITY_SUN)[0], 0);
    add_setting(fields, GESSO_ENTITY_LIGHTING, gesso_level_list(fields->level, GESSO_ENTITY_LIGHTING)[0], 0);
    add_setting(fields, GESSO_ENTITY_AGENT, agents[0], 0);
    for (int i = 1; agents[0] && i < MOST_AGENTS && agents[i]; i++)
        add_setting(fields, GESSO_ENTITY_AGENT, agents[i], i);
}

static void clear_field(gpointer field)
{
    g_ptr_array_unref(((GessoField *)field)->entities);
}

GessoFields *gesso_fields_new(GessoLevel *level, const GessoIds *selection)
{
    GessoFields *fields = g_new0(GessoFields, 1);
    fields->level = gesso_level_ref(level);
    fields->shown = g_array_new(FALSE, FALSE, sizeof(GessoProperty));
    fields->fields = g_array_new(FALSE, FALSE, sizeof(GessoField));
    g_array_set_clear_func(fields->fields, clear_field);
    fields->strings = g_string_chunk_new(256);
    g_autoptr(GessoIds) present = gesso_ids_new();
    for (guint i = 0; i < selection->len; i++)
        if (gesso_level_find(level, gesso_ids_get(selection, i)))
            g_array_append_val(present, gesso_ids_get(selection, i));
    if (present->len > 0)
        add_selection(fields, present);
    else
        add_level(fields);
    fields->schema = (GessoSchema){.name = "entities",
                                   .properties = &g_array_index(fields->shown, GessoProperty, 0),
                                   .property_count = fields->shown->len};
    return fields;
}

void gesso_fields_free(GessoFields *fields)
{
    g_string_chunk_free(fields->strings);
    g_array_unref(fields->fields);
    g_array_unref(fields->shown);
    gesso_level_unref(fields->level);
    g_free(fields);
}

const GessoField *gesso_fields_find(const GessoFields *fields, const char *row)
{
    for (guint i = 0; i < fields->fields->len; i++)
        if (g_str_equal(fields->schema.properties[i].name, row))
            return &g_array_index(fields->fields, GessoField, i);
    return NULL;
}

bool gesso_fields_have_same_rows(const GessoFields *a, const GessoFields *b)
{
    bool same = a->fields->len == b->fields->len;
    for (guint i = 0; same && i < a->fields->len; i++)
        same = g_array_index(a->fields, GessoField, i).property == g_array_index(b->fields, GessoField, i).property &&
               g_str_equal(a->schema.properties[i].name, b->schema.properties[i].name) &&
               a->schema.properties[i].slider.min == b->schema.properties[i].slider.min &&
               a->schema.properties[i].slider.max == b->schema.properties[i].slider.max &&
               g_strcmp0(a->schema.properties[i].group, b->schema.properties[i].group) == 0;
    return same;
}
