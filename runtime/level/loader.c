/* From a tree to a level. */
#include "resources/core/numbers.h"
#include "resources/core/paths.h"
#include "resources/core/text.h"
#include "resources/xml/xml.h"
#include "runtime/level/hidden-types.h"
#include "runtime/level/ocean.h"
#include "runtime/level/overrides.h"
#include "runtime/level/terrain-layers.h"
#include "runtime/level/terrains.h"
#include "runtime/level/water.h"

enum { DEEPEST_NESTING = 256 }; /* Of groups and prefabs together. */

typedef struct {
    GessoNode *root; /* NULL if it cannot be used. */
    GessoDiagnostics *problems;
} Source;

struct GessoLevelLoader {
    GessoOverlay *overlay;
    GHashTable *prefabs; /* From a path to its Source. */
    char *path;
    bool knows_project;
    char *project, *project_text;
    GessoDiagnostics *project_problems;
    GessoEntityTypes *types;
    GessoEntity *default_agent;
    GessoLevel *last;
    GPtrArray *nodes;     /* For each entity of `last`. */
    GHashTable *assigned; /* From an entity's id to a node, whose attributes are its values. */
    GessoGroundFiles ground;
};

typedef struct {
    GessoLevelLoader *loader;
    GessoLevel *level;
    GHashTable *sources;
    size_t visited; /* Nodes, of any kind. */
    int nesting;
    bool is_full;
} Walk;

/* The level's own file, or a prefab's. */
typedef struct Scope Scope;
struct Scope {
    const Scope *outer;
    const char *file;
    const GessoEntity *prefab;
    const GessoOverrides *overrides;
    int line; /* Of the outermost prefab. */
    int depth;
};

bool gesso_node_check_root(const GessoNode *root, const char *type, int version, const char *path,
                           GessoDiagnostics *problems)
{
    const GessoPlace place = {path, root->line, 0};
    if (!gesso_node_is(root, type)) {
        gesso_diagnostics_error(problems, place, "this is not a %s: it begins with <%s>", type, root->type);
        return false;
    }
    const char *given = gesso_node_get(root, "version");
    g_autoptr(GArray) numbers = gesso_numbers_parse(given ? given : "1");
    const double number = numbers && numbers->len == 1 ? g_array_index(numbers, double, 0) : 0;
    if (number < 1 || number > version)
        gesso_diagnostics_error(problems, place, "this %s has version %.80s, and this Gesso reads version %d%s", type,
                                given, version, number > version ? "; update Gesso" : "");
    return number >= 1 && number <= version;
}

static void free_source(gpointer data)
{
    Source *source = data;
    gesso_node_free(source->root);
    gesso_diagnostics_free(source->problems);
    g_free(source);
}

GessoLevelLoader *gesso_level_loader_new(void)
{
    GessoLevelLoader *loader = g_new0(GessoLevelLoader, 1);
    loader->prefabs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_source);
    loader->nodes = g_ptr_array_new();
    loader->assigned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gesso_node_free);
    return loader;
}

void gesso_level_loader_forget_files(GessoLevelLoader *loader, GessoOverlay *overlay)
{
    g_clear_pointer(&loader->overlay, gesso_overlay_free);
    loader->overlay = overlay;
    loader->knows_project = false;
    loader->ground.is_sealed = gesso_overlay_is_sealed(overlay);
    loader->ground.age++;
    g_hash_table_remove_all(loader->prefabs);
}

void gesso_level_loader_set_ground(GessoLevelLoader *loader, GessoGroundSource source)
{
    loader->ground.source = source;
}

void gesso_level_loader_forget_prefab(GessoLevelLoader *loader, const char *path)
{
    loader->ground.age++;
    g_hash_table_remove(loader->prefabs, path);
}

void gesso_level_loader_assign(GessoLevelLoader *loader, GessoNodeId id, const char *property, const char *text)
{
    GessoNode *values = g_hash_table_lookup(loader->assigned, id.text);
    if (!values) {
        values = gesso_node_new("values");
        g_hash_table_insert(loader->assigned, g_strdup(id.text), values);
    }
    gesso_node_set(values, property, text);
}

static void forget_project(GessoLevelLoader *loader)
{
    g_clear_pointer(&loader->project, g_free);
    g_clear_pointer(&loader->project_text, g_free);
    g_clear_pointer(&loader->project_problems, gesso_diagnostics_free);
    g_clear_pointer(&loader->types, gesso_entity_types_unref);
    g_clear_pointer(&loader->last, gesso_level_unref);
}

void gesso_level_loader_free(GessoLevelLoader *loader)
{
    gesso_level_loader_forget_files(loader, NULL);
    forget_project(loader);
    g_clear_pointer(&loader->default_agent, gesso_entity_unref);
    g_hash_table_unref(loader->prefabs);
    g_ptr_array_unref(loader->nodes);
    g_hash_table_unref(loader->assigned);
    g_free(loader->path);
    g_free(loader);
}

/* An unchanged project keeps its types, so that entities keep their pointers. */
static void read_project(GessoLevelLoader *loader)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autofree char *path = gesso_project_find(loader->overlay, loader->path);
    g_autofree char *text = path ? gesso_file_read_text(loader->overlay, path, (GessoPlace){0}, problems) : NULL;
    loader->knows_project = true;
    if (loader->types && g_strcmp0(path, loader->project) == 0 && g_strcmp0(text, loader->project_text) == 0)
        return;
    forget_project(loader);
    g_autoptr(GessoNode) root = text ? gesso_xml_parse(text, path, problems) : NULL;
    loader->types = gesso_entity_types_new(root, path, problems);
    loader->project = g_steal_pointer(&path);
    loader->project_text = g_steal_pointer(&text);
    loader->project_problems = g_steal_pointer(&problems);
}

static const Source *read_prefab(Walk *walk, const char *path)
{
    GessoLevelLoader *loader = walk->loader;
    if (!g_hash_table_contains(walk->sources, path)) {
        char *kept = g_strdup(path);
        g_ptr_array_add(walk->level->sources, kept);
        g_hash_table_add(walk->sources, kept);
    }
    Source *source = g_hash_table_lookup(loader->prefabs, path);
    if (source)
        return source;
    source = g_new0(Source, 1);
    source->problems = gesso_diagnostics_new();
    g_autofree char *name = gesso_path_for_display(path);
    if (gesso_file_exists(loader->overlay, path))
        source->root = gesso_xml_read(loader->overlay, path, (GessoPlace){0}, source->problems);
    else
        gesso_diagnostics_error(source->problems, (GessoPlace){0}, "the prefab file '%s' is missing", name);
    if (source->root && !gesso_node_check_root(source->root, "level", GESSO_LEVEL_VERSION, path, source->problems))
        g_clear_pointer(&source->root, gesso_node_free);
    g_hash_table_insert(loader->prefabs, g_strdup(path), source);
    return source;
}

static void complain(Walk *walk, const Scope *scope, const GessoNode *node, GessoSeverity severity, char *message)
{
    const GessoNodeId id = scope->prefab ? scope->prefab->id : (GessoNodeId){{0}};
    gesso_findings_add(walk->level->findings, &(GessoFinding){severity, id, message, (char *)scope->file, node->line});
    g_free(message);
}

static void warn_of_type(Walk *walk, const Scope *scope, const GessoNode *node)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const GessoEntityType *const *type = gesso_entity_types_list(walk->level->types); *type; type++)
        g_ptr_array_add(names, (gpointer)(*type)->schema.name);
    g_ptr_array_add(names, NULL);
    const char *meant = gesso_text_find_similar(node->type, (const char *const *)names->pdata);
    g_autofree char *advice =
        meant ? g_strdup_printf("did you mean <%s>?", meant) : g_strdup("a game declares its own in project.xml");
    complain(walk, scope, node, GESSO_SEVERITY_WARNING,
             g_strdup_printf("<%s> is no type of entity, so it is kept but not used; %s", node->type, advice));
}

static void add_children(Walk *walk, const Scope *scope, const GessoNode *node, GessoNodeId id, int parent);

static bool is_within_file(const Scope *scope, const char *path)
{
    return g_str_equal(scope->file, path) || (scope->outer && is_within_file(scope->outer, path));
}

static bool may_enter(Walk *walk, const Scope *scope, const GessoEntity *prefab, const char *path)
{
    if (is_within_file(scope, path)) {
        g_autofree char *name = gesso_path_for_display(path);
        gesso_findings_error(walk->level->findings, prefab, "'%s' would hold itself", name);
        return false;
    }
    if (scope->depth == GESSO_DEEPEST_PREFAB)
        gesso_findings_error(walk->level->findings, prefab, "prefabs can nest at most %d deep", GESSO_DEEPEST_PREFAB);
    return scope->depth < GESSO_DEEPEST_PREFAB;
}

static void lay_out_prefab(Walk *walk, const Scope *scope, const GessoEntityOrigin *origin, int index)
{
    const GessoLevelRow row = *gesso_level_get_row(walk->level, index);
    const char *path = gesso_entity_get_text(row.entity, "file");
    if (!*path)
        gesso_findings_warning(walk->level->findings, row.entity, "it names no file");
    if (!*path || !may_enter(walk, scope, row.entity, path))
        return;
    const Source *source = read_prefab(walk, path);
    gesso_findings_adopt(walk->level->findings, row.entity, source->problems);
    if (!source->root)
        return;
    g_autoptr(GessoOverrides) overrides =
        gesso_overrides_new(origin->node, origin->id_in_file, scope->file, scope->overrides);
    const Scope inner = {scope, path, row.entity, overrides, row.line, scope->depth + 1};
    walk->visited += origin->node->children->len;
    add_children(walk, &inner, source->root, gesso_node_get_id(source->root), index);
    gesso_overrides_warn_of_unused(overrides, row.entity, walk->level->findings);
}

/* Most often it is where it was. */
static GessoEntity *make_entity(const Walk *walk, GessoEntityOrigin *origin)
{
    const GessoLevel *last = walk->loader->last;
    const size_t index = gesso_level_count(walk->level);
    const GessoEntity *earlier = last && index < gesso_level_count(last) ? gesso_level_get(last, index) : NULL;
    if (last && (!earlier || !gesso_node_id_equal(earlier->id, origin->id)))
        earlier = gesso_level_find(last, origin->id);
    if (earlier && gesso_entity_get_full(earlier)->signature == gesso_entity_origin_sign(origin) &&
        gesso_ground_is_current(earlier, origin))
        return gesso_entity_ref(earlier);
    origin->earlier = earlier;
    return &gesso_entity_read(origin)->entity;
}

/* An id that was copied along with its line gives way to one that follows from it and from the entity's rank. */
static GessoNodeId claim_id(Walk *walk, const Scope *scope, const GessoNode *node, GessoNodeId id_in_file)
{
    const GessoNodeId id = scope->prefab ? gesso_node_id_combine(scope->prefab->id, id_in_file) : id_in_file;
    if (!gesso_level_find(walk->level, id))
        return id;
    if (gesso_node_get(node, "id"))
        complain(walk, scope, node, GESSO_SEVERITY_WARNING,
                 g_strdup_printf("an earlier entity has the id '%.80s' too, and links to it lead there",
                                 gesso_node_get(node, "id")));
    GessoNodeId rank = {{0}};
    g_snprintf(rank.text, sizeof rank.text, "%zu", gesso_level_count(walk->level));
    return gesso_node_id_combine(id, rank);
}

/* Whether `child` is a part of a terrain that has no use because the project hides that kind. */
static bool warn_of_clash(Walk *walk, const Scope *scope, const GessoNode *child, GessoEntityKind kind)
{
    if (!gesso_node_is(child->parent, "terrain") ||
        !(gesso_node_is(child, "terrain-layer") || gesso_node_is(child, "tile")))
        return false;
    g_autofree char *clash = gesso_entity_types_explain_hidden(walk->level->types, kind);
    const GessoNode *hidden = kind == GESSO_ENTITY_TERRAIN ? child->parent : child;
    if (clash)
        complain(walk, scope, hidden, GESSO_SEVERITY_WARNING,
                 g_strdup_printf("this <%s> makes no ground, as %s", hidden->type, clash));
    return clash;
}

static void warn_of_held(Walk *walk, const Scope *scope, const GessoNode *node)
{
    for (guint i = 0; i < node->children->len; i++) {
        const GessoNode *child = node->children->pdata[i];
        if (warn_of_clash(walk, scope, child, GESSO_ENTITY_TERRAIN))
            return;
        if (gesso_entity_types_find(walk->level->types, child->type))
            complain(walk, scope, child, GESSO_SEVERITY_WARNING,
                     g_strdup_printf("this <%s> is not used, as only a group holds entities", child->type));
    }
}

/* Takes `overrides`, which may be NULL. */
static GArray *add_assigned(const GessoLevelLoader *loader, GessoNodeId id, GArray *overrides)
{
    const GessoNode *values =
        g_hash_table_size(loader->assigned) > 0 ? g_hash_table_lookup(loader->assigned, id.text) : NULL;
    if (values && !overrides)
        overrides = g_array_new(false, false, sizeof(GessoOverride));
    for (guint i = 0; values && i < values->attributes->len; i++) {
        const GessoAttribute *value = &g_array_index(values->attributes, GessoAttribute, i);
        const GessoOverride override = {.property = value->name, .value = value->value, .file = loader->path};
        g_array_append_val(overrides, override);
    }
    return overrides;
}

/* What a terrain holds beside its layers is its own to read, or has no use there. */
static bool is_passed_over(Walk *walk, const Scope *scope, const GessoNode *node, const GessoEntityType *type,
                           int parent)
{
    if (parent < 0 || gesso_level_get(walk->level, (size_t)parent)->kind != GESSO_ENTITY_TERRAIN)
        return false;
    if (gesso_node_is(node, "tile") || warn_of_clash(walk, scope, node, GESSO_ENTITY_TERRAIN_LAYER))
        return true;
    if (!type || type->kind == GESSO_ENTITY_TERRAIN_LAYER)
        return false;
    complain(walk, scope, node, GESSO_SEVERITY_WARNING,
             g_strdup_printf("this <%s> is not used, as a terrain holds only its layers and tiles", node->type));
    return true;
}

static bool is_one_terrain_too_many(Walk *walk, const Scope *scope, const GessoNode *node, const GessoEntityType *type)
{
    if (type->kind != GESSO_ENTITY_TERRAIN || walk->level->kinds[GESSO_ENTITY_TERRAIN]->len < GESSO_MOST_TERRAINS)
        return false;
    complain(walk, scope, node, GESSO_SEVERITY_ERROR,
             g_strdup_printf("this <terrain> is kept but not used, as a level can have at most %d, with those of its "
                             "prefabs",
                             GESSO_MOST_TERRAINS));
    return true;
}

static void add_entity(Walk *walk, const Scope *scope, const GessoNode *node, GessoNodeId id, int parent)
{
    const GessoEntityType *type = gesso_entity_types_find(walk->level->types, node->type);
    if (is_passed_over(walk, scope, node, type, parent))
        return;
    if (!type)
        warn_of_type(walk, scope, node);
    if (!type || (scope->prefab && gesso_kind_is_of_whole_level(type->kind)) ||
        is_one_terrain_too_many(walk, scope, node, type))
        return;
    const GessoNodeId own_id = claim_id(walk, scope, node, id);
    g_autoptr(GArray) overrides =
        add_assigned(walk->loader, own_id, gesso_overrides_select(scope->overrides, node, id));
    GessoEntityOrigin origin = {
        .node = node,
        .file = scope->file,
        .types = walk->level->types,
        .type = type,
        .id = own_id,
        .id_in_file = id,
        .parent = parent < 0 ? NULL : gesso_level_get(walk->level, (size_t)parent),
        .scope = scope->prefab,
        .overrides = overrides,
        .files = walk->loader->ground,
    };
    const int index = (int)gesso_level_count(walk->level);
    gesso_level_append(walk->level, make_entity(walk, &origin), parent, scope->prefab ? scope->line : node->line);
    g_ptr_array_add(walk->loader->nodes, (gpointer)node);
    if (type->kind == GESSO_ENTITY_GROUP || type->kind == GESSO_ENTITY_TERRAIN)
        add_children(walk, scope, node, id, index);
    else
        warn_of_held(walk, scope, node);
    if (type->kind == GESSO_ENTITY_PREFAB)
        lay_out_prefab(walk, scope, &origin, index);
}

static bool has_room(Walk *walk, const Scope *scope, const GessoNode *node)
{
    if (!walk->is_full && ++walk->visited > GESSO_MOST_ENTITIES) {
        walk->is_full = true;
        complain(walk, scope, node, GESSO_SEVERITY_ERROR,
                 g_strdup_printf("with its prefabs, a level can hold at most %d entities; the rest are not used",
                                 GESSO_MOST_ENTITIES));
    }
    return !walk->is_full;
}

static void add_children(Walk *walk, const Scope *scope, const GessoNode *node, GessoNodeId id, int parent)
{
    if (walk->nesting == DEEPEST_NESTING) {
        complain(walk, scope, node, GESSO_SEVERITY_ERROR,
                 g_strdup_printf("groups and prefabs can nest at most %d deep", DEEPEST_NESTING));
        return;
    }
    g_autofree GessoNodeId *ids = gesso_node_list_ids_below(node, id);
    walk->nesting++;
    for (guint i = 0; i < node->children->len && has_room(walk, scope, node->children->pdata[i]); i++)
        if (((const GessoNode *)node->children->pdata[i])->kind == GESSO_NODE_ELEMENT)
            add_entity(walk, scope, node->children->pdata[i], ids[i], parent);
    walk->nesting--;
}

static GessoEntity *make_default_agent(const GessoLevelLoader *loader)
{
    g_autoptr(GessoNode) node = gesso_node_new("agent");
    gesso_node_set(node, "name", "Agent");
    const GessoEntityOrigin origin = {.node = node,
                                      .file = loader->path,
                                      .types = loader->types,
                                      .type = gesso_entity_type_of_kind(GESSO_ENTITY_AGENT),
                                      .id = gesso_node_get_id(node)};
    return &gesso_entity_read(&origin)->entity;
}

static void prepare(GessoLevelLoader *loader, const char *path)
{
    if (g_strcmp0(loader->path, path) != 0) {
        g_free(loader->path);
        loader->path = g_strdup(path);
        loader->knows_project = false;
        g_clear_pointer(&loader->last, gesso_level_unref);
    }
    if (!loader->knows_project)
        read_project(loader);
    if (!loader->default_agent)
        loader->default_agent = make_default_agent(loader);
    g_ptr_array_set_size(loader->nodes, 0);
}

GessoLevel *gesso_level_loader_load(GessoLevelLoader *loader, const GessoNode *root, const char *path,
                                    GessoDiagnostics *problems)
{
    if (!gesso_node_check_root(root, "level", GESSO_LEVEL_VERSION, path, problems))
        return NULL;
    prepare(loader, path);
    const size_t earlier_count = loader->last ? gesso_level_count(loader->last) : 0;
    GessoLevel *level =
        gesso_level_begin(path, loader->types, MAX(earlier_count + earlier_count / 8, root->children->len));
    level->default_agent = gesso_entity_ref(loader->default_agent);
    if (loader->project)
        g_ptr_array_add(level->sources, g_strdup(loader->project));
    gesso_findings_adopt(level->findings, NULL, loader->project_problems);
    level->opening_view = gesso_opening_view_parse(gesso_node_get(root, "view"), level->findings);
    g_autoptr(GHashTable) sources = g_hash_table_new(g_str_hash, g_str_equal);
    Walk walk = {.loader = loader, .level = level, .sources = sources};
    add_children(&walk, &(Scope){.file = path}, root, gesso_node_get_id(root), -1);
    gesso_level_finish(level);
    gesso_level_check_pools(level, level->findings);
    gesso_level_check_oceans(level, level->findings);
    gesso_level_check_terrain_layers(level, level->findings);
    g_clear_pointer(&loader->last, gesso_level_unref);
    loader->last = gesso_level_ref(level);
    return level;
}

const GessoNode *gesso_level_loader_get_node(const GessoLevelLoader *loader, size_t index)
{
    return loader->nodes->pdata[index];
}

GessoLevel *gesso_level_from_node(const GessoNode *root, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    return gesso_level_loader_load(loader, root, path, problems);
}
