#include "panels/shader/starters.h"

#include "materials/syntax/rebase.h"
#include "panels/shader/session/export.h"
#include "panels/shader/shader-page.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"

#define TEMPLATE(id, label, description)                                                                               \
    {                                                                                                                  \
        id, label, description, "thumbnails/" id ".png", false                                                         \
    }
#define EXAMPLE(id, label, description)                                                                                \
    {                                                                                                                  \
        id, label, description, "thumbnails/" id ".png", true                                                          \
    }

const GessoStarter gesso_shader_starters[] = {
    TEMPLATE("pbr", "PBR", "Metal and roughness as in glTF, lit by a studio"),
    TEMPLATE("blinn-phong", "Blinn-Phong", "Normalised highlights and a normal map"),
    TEMPLATE("toon", "Toon", "Bands of light, a rim and an outline"),
    TEMPLATE("unlit", "Unlit", "A colour and a texture: the shortest start"),
    {"tour", "First Steps", "The PBR effect: edit the code, move the widgets, export", "thumbnails/glazed-tiles.png",
     true},
    EXAMPLE("hologram", "Hologram", "Scan lines and a glowing rim, with blending"),
    EXAMPLE("shatter", "Shatter", "A geometry shader lifts each triangle"),
    EXAMPLE("marbling", "Marbling", "Combed ink on a full-screen quad"),
    EXAMPLE("gold", "Gold", "A plain metal, with no maps"),
    EXAMPLE("hammered-copper", "Copper", "Hammered; an instance that overrides Gold"),
    EXAMPLE("car-paint", "Car Paint", "Paint under a clear coat"),
    EXAMPLE("painted-metal", "Painted Metal", "Paint worn down to the steel"),
    EXAMPLE("brickwork", "Brickwork", "A normal map to rake the light across"),
    EXAMPLE("lava", "Lava", "Emission brighter than white"),
};

G_STATIC_ASSERT(G_N_ELEMENTS(gesso_shader_starters) == GESSO_SHADER_STARTER_COUNT);

/* The starters that look best on something other than the material ball. */
static const struct {
    const char *id, *shape;
} shapes[] = {
    {"marbling", "quad"}, {"shatter", "sphere"},     {"brickwork", "cube"}, {"painted-metal", "cube"},
    {"pbr", "sphere"},    {"blinn-phong", "sphere"}, {"unlit", "cube"},     {"lava", "sphere"},
};

static const GessoStarter *find_starter(const char *id)
{
    for (size_t i = 0; i < G_N_ELEMENTS(gesso_shader_starters); i++)
        if (g_str_equal(gesso_shader_starters[i].id, id))
            return &gesso_shader_starters[i];
    return NULL;
}

static char *find_original(const GessoStarter *starter)
{
    if (g_str_equal(starter->id, "tour"))
        return gesso_path_in_stock("effects/pbr.fx");
    g_autofree char *effect = g_strdup_printf("effects/%s.fx", starter->id);
    g_autofree char *material = g_strdup_printf("materials/%s" GESSO_MATERIAL_SUFFIX, starter->id);
    g_autofree char *path = starter->is_example ? gesso_path_in_examples(effect) : gesso_path_in_stock(effect);
    return gesso_file_exists(NULL, path) ? g_steal_pointer(&path) : gesso_path_in_examples(material);
}

static GessoPage *start_effect(const GessoServices *services, const char *original, const char *path,
                               GessoDiagnostics *problems)
{
    g_autofree char *text = gesso_file_read_text(NULL, original, (GessoPlace){0}, problems);
    if (!text)
        return NULL;
    g_autofree char *moved = gesso_effect_text_rebase(text, original, path);
    g_autoptr(GessoTextDocument) document = gesso_text_document_new_untitled(path, moved);
    gesso_store_add(services->store, GESSO_DOCUMENT(document));
    return gesso_shader_page_new_for_effect(services, document);
}

static GessoPage *start_material(const GessoServices *services, const char *original, const char *path,
                                 GessoDiagnostics *problems)
{
    GessoNode *root = gesso_xml_read(NULL, original, (GessoPlace){0}, problems);
    if (!root)
        return NULL;
    gesso_node_rebase(root, gesso_material_schemas, original, path);
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_new_untitled(path, gesso_material_schemas, root);
    gesso_store_add(services->store, GESSO_DOCUMENT(document));
    return gesso_shader_page_new_for_material(services, document);
}

/* "toon.fx", then "toon-2.fx", so that two copies can be told apart. */
static char *number_name(const char *name)
{
    static GHashTable *counts;
    if (!counts)
        counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, name)) + 1;
    g_hash_table_insert(counts, g_strdup(name), GINT_TO_POINTER(count));
    g_autofree char *stem = gesso_get_stem(name);
    return count == 1 ? g_strdup(name) : g_strdup_printf("%s-%d%s", stem, count, name + strlen(stem));
}

GessoPage *gesso_shader_open_copy(const GessoServices *services, const char *original, const char *name,
                                  GessoDiagnostics *problems)
{
    g_autofree char *numbered = number_name(name);
    g_autofree char *path = gesso_store_make_untitled_path(services->store, numbered);
    if (gesso_path_has_suffix(original, ".xml"))
        return start_material(services, original, path, problems);
    return start_effect(services, original, path, problems);
}

GessoPage *gesso_shader_start(const GessoServices *services, const char *id, GessoDiagnostics *problems)
{
    const GessoStarter *starter = find_starter(id);
    if (!starter) {
        gesso_diagnostics_error(problems, (GessoPlace){0}, "there is no template or example '%s'", id);
        return NULL;
    }
    g_autofree char *original = find_original(starter);
    g_autofree char *name = starter->is_example ? g_path_get_basename(original) : g_strdup_printf("untitled-%s.fx", id);
    GessoPage *page = gesso_shader_open_copy(services, original, name, problems);
    for (size_t i = 0; page && i < G_N_ELEMENTS(shapes); i++)
        if (g_str_equal(shapes[i].id, id))
            g_action_group_change_action_state(G_ACTION_GROUP(gesso_page_get_actions(page)), "shape",
                                               g_variant_new_string(shapes[i].shape));
    return page;
}
