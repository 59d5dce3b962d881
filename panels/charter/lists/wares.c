#include "panels/charter/lists/wares.h"

#include "panels/charter/stage/stage.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"

#include <string.h>

#define MOST_RELABELLINGS 8

/* Any other family, which is a project's own, comes first. */
static const char *const families[] = {"Block-out",      "Gameplay", "Art",    "Navigation", "Tests",
                                       "Arrangement",    "Prefabs",  "Models", "Actors",     "Particle Systems",
                                       "Stock Particles"};

static const struct {
    GessoEntityKind kind;
    const char *label, *tip, *property, *value;
} variants[] = {
    {GESSO_ENTITY_REGION, "Drawn Region", "A region whose corners you draw on the ground", "shape", "polygon"},
    {GESSO_ENTITY_NAV_AREA, "Drawn Area", "An area whose corners you draw on the ground", "shape", "polygon"},
    {GESSO_ENTITY_LIGHT, "Spotlight", "A light that shines in a cone", "kind", "spot"},
    {GESSO_ENTITY_TEXT, "Floating Label", "A text that turns to the camera", "place", "facing"},
    {GESSO_ENTITY_TEXT, "Screen Text", "A score or a message over the picture", "place", "screen"},
};

static void free_ware(gpointer data)
{
    GessoWare *ware = data;
    g_free(ware->label);
    g_free(ware->tip);
    g_strfreev(ware->recipe);
    g_free(ware);
}

static void add(GPtrArray *wares, const GessoEntityType *type, const char *family, const char *label, const char *tip,
                const char *const *recipe)
{
    GessoWare *ware = g_new(GessoWare, 1);
    *ware = (GessoWare){type, family, g_utf8_make_valid(label, -1), g_strdup(tip ? tip : label),
                        g_strdupv((char **)recipe)};
    g_ptr_array_add(wares, ware);
}

const GessoProperty *gesso_recipe_find_missing_file(const GessoEntityTypes *types, const char *const *recipe)
{
    const GessoEntityType *type = gesso_entity_types_find(types, recipe[0]);
    if (!type || type->kind == GESSO_ENTITY_CUSTOM || type->kind == GESSO_ENTITY_TERRAIN || recipe[1])
        return NULL;
    return gesso_schema_find(&type->schema, type->kind == GESSO_ENTITY_POST ? "effect" : "file");
}

/* A property and its value, or two NULLs: what a new entity has switched on, though a file that says nothing has not.
 */
static const char *const *list_first_values(GessoEntityKind kind)
{
    static const char *const light[] = {"shadows", "true"};
    static const char *const lighting[] = {"occlusion", "1"};
    static const char *const text[] = {"outline", "0.05"};
    static const char *const nothing[] = {NULL, NULL};
    if (kind == GESSO_ENTITY_TEXT)
        return text;
    if (kind == GESSO_ENTITY_LIGHTING)
        return lighting;
    return kind == GESSO_ENTITY_LIGHT ? light : nothing;
}

static void add_type(GPtrArray *wares, const GessoEntityTypes *types, const GessoEntityType *type)
{
    const char *const recipe[] = {type->schema.name, NULL};
    g_autofree char *label = g_strconcat(type->schema.label ? type->schema.label : type->schema.name,
                                         gesso_recipe_find_missing_file(types, recipe) ? "…" : "", NULL);
    const char *const *extra = list_first_values(type->kind);
    add(wares, type, type->family, label, type->schema.tip, (const char *const[]){recipe[0], extra[0], extra[1], NULL});
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++)
        if (variants[i].kind == type->kind)
            add(wares, type, type->family, variants[i].label, variants[i].tip,
                (const char *const[]){type->schema.name, variants[i].property, variants[i].value, extra[0], extra[1],
                                      NULL});
}

static const char *find_family(const GessoEntityType *type, const char *path)
{
    g_autofree char *stock = gesso_path_in_stock("particles");
    if (type->kind == GESSO_ENTITY_PARTICLES)
        return g_str_has_prefix(path, stock) ? "Stock Particles" : "Particle Systems";
    if (type->kind == GESSO_ENTITY_PREFAB)
        return "Prefabs";
    return type->kind == GESSO_ENTITY_ACTOR ? "Actors" : "Models";
}

static void add_file(GPtrArray *wares, const GessoEntityTypes *types, const char *path)
{
    g_auto(GStrv) recipe = gesso_recipe_for_file(path);
    if (!recipe)
        return;
    const GessoEntityType *type = gesso_entity_types_find(types, recipe[0]);
    g_autofree char *stem = gesso_get_stem(path);
    g_autofree char *tip = gesso_path_for_display(path);
    add(wares, type, find_family(type, path), stem, tip, (const char *const *)recipe);
}

static int rank_family(const char *family)
{
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        if (g_str_equal(families[i], family))
            return (int)i;
    return -1;
}

static int compare_families(gconstpointer a, gconstpointer b)
{
    const char *left = (*(GessoWare *const *)a)->family;
    const char *right = (*(GessoWare *const *)b)->family;
    const int order = rank_family(left) - rank_family(right);
    return order != 0 ? order : g_strcmp0(left, right);
}

/* Each attempt says more: the file's name, its stem and folder, and then its name and ever more folders. */
static char *make_longer_label(const char *path, int attempt)
{
    g_autofree char *name = attempt == 1 ? gesso_get_stem(path) : g_path_get_basename(path);
    const char *end = strrchr(path, '/');
    if (attempt == 0 || !end)
        return g_steal_pointer(&name);
    const char *start = end;
    for (int folders = MAX(attempt - 1, 1); folders > 0 && start; folders--)
        start = g_strrstr_len(path, start - path, "/");
    start = start ? start + 1 : path;
    return g_strdup_printf("%s (%.*s)", name, (int)(end - start), start);
}

static bool relabel_namesakes(GessoWare **files, guint count, int attempt)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) namesakes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++) {
        char *key = g_strconcat(files[i]->family, "/", files[i]->label, NULL);
        GessoWare *first = g_hash_table_lookup(firsts, key);
        g_hash_table_insert(firsts, key, first ? first : files[i]);
        if (first) {
            g_hash_table_add(namesakes, first);
            g_hash_table_add(namesakes, files[i]);
        }
    }
    for (guint i = 0; i < count; i++) {
        if (g_hash_table_contains(namesakes, files[i])) {
            g_autofree char *label = make_longer_label(files[i]->tip, attempt);
            g_free(files[i]->label);
            files[i]->label = g_utf8_make_valid(label, -1);
        }
    }
    return g_hash_table_size(namesakes) > 0;
}

GPtrArray *gesso_wares_list(const GessoEntityTypes *types, const char *const *files)
{
    GPtrArray *wares = g_ptr_array_new_with_free_func(free_ware);
    for (const GessoEntityType *const *type = gesso_entity_types_list(types); *type; type++)
        add_type(wares, types, *type);
    const guint first_file = wares->len;
    for (; *files; files++)
        add_file(wares, types, *files);
    for (int attempt = 0; attempt < MOST_RELABELLINGS; attempt++)
        if (!relabel_namesakes((GessoWare **)wares->pdata + first_file, wares->len - first_file, attempt))
            break;
    g_ptr_array_sort(wares, compare_families);
    return wares;
}
