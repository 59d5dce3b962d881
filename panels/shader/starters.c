#include "panels/shader/starters.h"

#include "materials/editing/templates.h"
#include "materials/syntax/rebase.h"
#include "panels/shader/shader-page.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"

#define TEMPLATE(id, label, description)                                                                               \
    {                                                                                                                  \
        id, label, description, "thumbnails/" id ".png", false                                                         \
    }
/* With no description these get no card on the welcome page, whose gallery shows them. */
#define SURFACE(id, label) TEMPLATE(id, label, NULL)
#define PLAIN(id, label)                                                                                               \
    {                                                                                                                  \
        id, label, NULL, NULL, false                                                                                   \
    }
#define EXAMPLE(id, label, description)                                                                                \
    {                                                                                                                  \
        id, label, description, "thumbnails/" id ".png", true                                                          \
    }

static const GessoStarter starters[] = {
    TEMPLATE("pbr", "PBR", "Metal and roughness as in glTF, lit by a studio"),
    TEMPLATE("blinn-phong", "Blinn-Phong", "Normalised highlights and a normal map"),
    TEMPLATE("toon", "Toon", "Bands of light, a rim and an outline"),
    TEMPLATE("unlit", "Unlit", "A colour and a texture: the shortest start"),
    TEMPLATE("post", "Post Effect", "Glow and grading over a scene, in several passes"),
    SURFACE("normal-map", "Normal Mapping"),
    SURFACE("relief", "Relief Mapping"),
    SURFACE("surface-gradient", "Surface Gradient"),
    SURFACE("marble", "Marble"),
    SURFACE("wood", "Wood"),
    SURFACE("clouds", "Clouds"),
    SURFACE("dissolve", "Dissolve"),
    SURFACE("scrolling", "Scrolling Layers"),
    SURFACE("flow-map", "Flow Map"),
    SURFACE("skin", "Skin"),
    PLAIN("glass", "Glass"),
    PLAIN("water", "Water Surface"),
    PLAIN("heat-haze", "Heat Haze"),
    PLAIN("lit-smoke", "Lit Smoke"),
    PLAIN("fog", "Fog Post Effect"),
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
    {0},
};

const GessoStarter *gesso_shader_list_starters(void)
{
    return starters;
}

/* The starters that look best on something other than the material ball. */
static const struct {
    const char *id, *shape;
} shapes[] = {
    {"marbling", "quad"},      {"shatter", "sphere"}, {"brickwork", "cube"},
    {"painted-metal", "cube"}, {"pbr", "sphere"},     {"blinn-phong", "sphere"},
    {"unlit", "cube"},         {"lava", "sphere"},    {"post", "sphere"},
};

static const GessoStarter *find_starter(const char *id)
{
    for (const GessoStarter *starter = starters; starter->id; starter++)
        if (g_str_equal(starter->id, id))
            return starter;
    return NULL;
}

static char *find_original(const GessoStarter *starter)
{
    if (g_str_equal(starter->id, "tour"))
        return gesso_path_in_stock("effects/pbr.fx");
    if (!starter->is_example)
        return gesso_find_effect_template(starter->id);
    g_autofree char *effect = g_strdup_printf("effects/%s.fx", starter->id);
    g_autofree char *material = g_strdup_printf("materials/%s" GESSO_MATERIAL_SUFFIX, starter->id);
    g_autofree char *path = gesso_path_in_examples(effect);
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

GessoPage *gesso_shader_open_copy(const GessoServices *services, const char *original, const char *name,
                                  GessoDiagnostics *problems)
{
    g_autofree char *path = gesso_make_numbered_untitled_path(services->store, name);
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
