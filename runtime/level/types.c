#include "runtime/level/types.h"

#include "materials/recipe.h"
#include "runtime/level/level-private.h"
#include "runtime/level/types/declared.h"
#include "runtime/level/types/rows.h"

/* In the order of GessoEntityKind. */
#define STOCK_TYPES(ROW)                                                                                               \
    ROW(box), ROW(ramp), ROW(sphere), ROW(model), ROW(actor), ROW(particles), ROW(light), ROW(sun), ROW(marker),       \
        ROW(start), ROW(region), ROW(spawner), ROW(route), ROW(cover), ROW(agent), ROW(nav_area), ROW(nav_blocker),    \
        ROW(nav_link), ROW(nav_bounds), ROW(expect_path), ROW(expect_no_path), ROW(expect_cover), ROW(group),          \
        ROW(prefab), ROW(layer), ROW(lighting), ROW(post), ROW(text), ROW(water), ROW(terrain), ROW(terrain_layer),    \
        ROW(ocean), ROW(sky)
#define TYPE_OF(name) &gesso_type_##name
#define SCHEMA_OF(name) &gesso_type_##name.schema

static const GessoEntityType *const stock_types[] = {STOCK_TYPES(TYPE_OF), NULL};
static const GessoSchema *const own_schemas[] = {
    &gesso_level_schema,
    STOCK_TYPES(SCHEMA_OF),
    &gesso_override_schema,
    NULL,
};
G_STATIC_ASSERT(G_N_ELEMENTS(stock_types) == GESSO_ENTITY_CUSTOM + 1);

struct GessoEntityTypes {
    GPtrArray *types, *schemas;
    GHashTable *by_name;
    GPtrArray *memory; /* Of the declared ones. */
};

static bool has_base(const GessoSchema *schema, const GessoSchema *base)
{
    while (schema && schema != base)
        schema = schema->base;
    return schema != NULL;
}

bool gesso_entity_type_is_placed(const GessoEntityType *type)
{
    return has_base(&type->schema, &gesso_placed_schema);
}

bool gesso_entity_type_is_scaled(const GessoEntityType *type)
{
    return has_base(&type->schema, &gesso_scaled_schema);
}

const GessoEntityType *gesso_entity_type_of_kind(GessoEntityKind kind)
{
    return stock_types[kind];
}

size_t gesso_schema_count_all(const GessoSchema *schema)
{
    size_t count = 0;
    for (; schema; schema = schema->base)
        count += schema->property_count;
    return count;
}

const GessoProperty *gesso_schema_get_nth(const GessoSchema *schema, size_t index)
{
    const size_t inherited = gesso_schema_count_all(schema->base);
    return index < inherited ? gesso_schema_get_nth(schema->base, index) : &schema->properties[index - inherited];
}

static void add_type(GessoEntityTypes *types, const GessoEntityType *type)
{
    g_ptr_array_add(types->types, (gpointer)type);
    g_hash_table_insert(types->by_name, (gpointer)type->schema.name, (gpointer)type);
}

static bool has_schema(const GessoEntityTypes *types, const char *name)
{
    for (guint i = 0; i < types->schemas->len; i++)
        if (g_str_equal(((const GessoSchema *)types->schemas->pdata[i])->name, name))
            return true;
    return false;
}

static void make_way(GessoEntityTypes *types, const char *name)
{
    const GessoEntityType *stock = gesso_entity_types_find(types, name);
    if (!stock || stock->kind < GESSO_ENTITY_LIGHTING || stock->kind == GESSO_ENTITY_CUSTOM)
        return;
    g_ptr_array_remove(types->types, (gpointer)stock);
    g_ptr_array_remove(types->schemas, (gpointer)&stock->schema);
    g_hash_table_remove(types->by_name, name);
}

static void add_declared(GessoEntityTypes *types, const GessoNode *node, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) faults = gesso_diagnostics_new();
    const GessoEntityType *type = gesso_entity_type_declare(node, path, types->memory, faults);
    for (size_t i = 0; i < gesso_diagnostics_count(faults); i++) {
        GessoDiagnostic fault = *gesso_diagnostics_get(faults, i);
        g_autofree char *named = type ? g_strdup_printf("Type \"%s\": %s", type->schema.name, fault.message) : NULL;
        fault.message = named ? named : fault.message;
        gesso_diagnostics_add(problems, &fault);
    }
    if (!type)
        return;
    make_way(types, type->schema.name);
    const GessoEntityType *other = gesso_entity_types_find(types, type->schema.name);
    const bool is_stock = other ? other->kind != GESSO_ENTITY_CUSTOM : has_schema(types, type->schema.name);
    if (is_stock || other) {
        gesso_diagnostics_error(problems, (GessoPlace){path, node->line, 0}, "%s '%s' already; choose another name",
                                is_stock ? "Gesso has a type" : "there is an entity type", type->schema.name);
        return;
    }
    add_type(types, type);
    g_ptr_array_add(types->schemas, (gpointer)&type->schema);
}

static void read_child(GessoEntityTypes *types, const GessoNode *node, const char *path, GessoDiagnostics *problems)
{
    const GessoPlace place = {path, node->line, 0};
    if (gesso_node_is(node, "entity-type"))
        add_declared(types, node, path, problems);
    else if (gesso_node_is(node, "property"))
        gesso_diagnostics_warning(problems, place, "this <property> is not used: it belongs in an <entity-type>");
    else if (node->type && gesso_text_find_similar(node->type, (const char *[]){"entity-type", NULL}))
        gesso_diagnostics_warning(problems, place, "<%s> is not used; did you mean <entity-type>?", node->type);
}

/* With those of the values in a <post>. They come last, so that a project's type of the same name is found first. */
static void end_schemas(GPtrArray *schemas)
{
    for (const GessoSchema *const *schema = gesso_material_schemas + 1; *schema; schema++)
        g_ptr_array_add(schemas, (gpointer)*schema);
    g_ptr_array_add(schemas, NULL);
}

GessoEntityTypes *gesso_entity_types_new(const GessoNode *project, const char *path, GessoDiagnostics *problems)
{
    GessoEntityTypes *types = g_atomic_rc_box_new0(GessoEntityTypes);
    types->types = g_ptr_array_new();
    types->schemas = g_ptr_array_new();
    types->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    types->memory = g_ptr_array_new_with_free_func(g_free);
    for (const GessoEntityType *const *type = stock_types; *type; type++)
        add_type(types, *type);
    for (const GessoSchema *const *schema = own_schemas; *schema; schema++)
        g_ptr_array_add(types->schemas, (gpointer)*schema);
    if (project && gesso_node_check_root(project, "project", GESSO_PROJECT_VERSION, path, problems))
        for (guint i = 0; i < project->children->len; i++)
            read_child(types, project->children->pdata[i], path, problems);
    g_ptr_array_add(types->types, NULL);
    end_schemas(types->schemas);
    return types;
}

GessoEntityTypes *gesso_entity_types_ref(GessoEntityTypes *types)
{
    return g_atomic_rc_box_acquire(types);
}

static void clear_types(gpointer data)
{
    GessoEntityTypes *types = data;
    g_hash_table_unref(types->by_name);
    g_ptr_array_unref(types->types);
    g_ptr_array_unref(types->schemas);
    g_ptr_array_unref(types->memory);
}

void gesso_entity_types_unref(GessoEntityTypes *types)
{
    g_atomic_rc_box_release_full(types, clear_types);
}

const GessoEntityType *const *gesso_entity_types_list(const GessoEntityTypes *types)
{
    return (const GessoEntityType *const *)types->types->pdata;
}

const GessoSchema *const *gesso_entity_types_get_schemas(const GessoEntityTypes *types)
{
    return (const GessoSchema *const *)types->schemas->pdata;
}

const GessoEntityType *gesso_entity_types_find(const GessoEntityTypes *types, const char *name)
{
    return name ? g_hash_table_lookup(types->by_name, name) : NULL;
}

const GessoSchema *const *gesso_level_get_stock_schemas(void)
{
    static GPtrArray *all;
    if (g_once_init_enter(&all)) {
        GPtrArray *schemas = g_ptr_array_new();
        for (const GessoSchema *const *schema = own_schemas; *schema; schema++)
            g_ptr_array_add(schemas, (gpointer)*schema);
        end_schemas(schemas);
        g_once_init_leave(&all, schemas);
    }
    return (const GessoSchema *const *)all->pdata;
}
