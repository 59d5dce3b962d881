/* The <param>, <texture>, <define> and <sampler> of a material, an actor's chunk or a level's post effect. Their types
 * and defaults are those of the effect, or of the material that is overridden. */
#include "materials/fillings.h"
#include "materials/sampling.h"
#include "materials/syntax/syntax.h"
#include "resources/core/paths.h"
#include "runtime/project/diff/outline.h"

#include <string.h>

static const GessoProperty file_property = {.name = "file", .type = GESSO_VALUE_PATH};

static bool holds_settings(const GessoDiffItem *item)
{
    const GessoTreeStyle style = item->outline->version.style;
    if (style == GESSO_TREE_LEVEL)
        return gesso_node_is(item->node, "post");
    return style == GESSO_TREE_MATERIAL ? !item->parent
                                        : style == GESSO_TREE_ACTOR && gesso_node_is(item->node, "chunk");
}

bool gesso_diff_is_setting(const GessoDiffItem *holder, const GessoNode *node)
{
    static const char *const types[] = {"param", "texture", "define", "sampler", "bind", NULL};
    return holds_settings(holder) && node->kind == GESSO_NODE_ELEMENT && g_strv_contains(types, node->type) &&
           gesso_node_get(node, "name");
}

/* The holder as a material with no settings. */
static GessoNode *new_bare_material(const GessoNode *holder)
{
    GessoNode *bare = gesso_node_new("material");
    const bool is_post = gesso_node_is(holder, "post");
    const char *worn = gesso_node_get(holder, is_post ? "effect" : "material");
    gesso_node_set(bare, "effect", is_post ? NULL : gesso_node_get(holder, "effect"));
    gesso_node_set(bare, "parent", gesso_node_get(holder, "parent"));
    if (worn)
        gesso_node_set(bare, gesso_path_has_suffix(worn, ".xml") ? "parent" : "effect", worn);
    return bare;
}

/* The holder's own switches are set, as they may bring parameters. */
static GessoMaterial *load_base(const GessoDiffItem *holder)
{
    g_autoptr(GessoNode) bare = new_bare_material(holder->node);
    g_autoptr(GessoRecipe) recipe = gesso_recipe_from_node(bare, holder->outline->version.path, NULL, NULL, NULL);
    if (!recipe)
        return NULL;
    g_auto(GStrv) inherited = gesso_recipe_list_defines(recipe);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)inherited);
    for (guint i = 0; i < holder->node->children->len; i++) {
        const GessoNode *node = holder->node->children->pdata[i];
        if (!gesso_diff_is_setting(holder, node) || !gesso_node_is(node, "define"))
            continue;
        g_autofree char *define = g_strjoin("=", gesso_node_get(node, "name"), gesso_node_get(node, "value"), NULL);
        g_strv_builder_add(builder, define);
    }
    g_auto(GStrv) defines = g_strv_builder_end(builder);
    const GessoCompileRequest request = {
        .path = recipe->effect, .defines = (const char *const *)defines, .format = GESSO_SHAPE_FORMAT};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoSyntax) syntax = gesso_syntax_parse(&request, problems);
    return syntax ? gesso_material_new(syntax->effect, recipe, NULL) : NULL;
}

static int find_variable(const GessoDiffItem *holder, const char *name)
{
    return holder->base ? gesso_effect_find_variable(holder->base->effect, name) : -1;
}

const char *gesso_diff_item_get_base_setting(const GessoDiffItem *holder, const char *name)
{
    GessoDiffTree *outline = holder->outline;
    GessoSampling part = 0;
    g_autofree char *sampler = gesso_sampling_split_name(name, &part);
    const int index = find_variable(holder, sampler ? sampler : name);
    if (index < 0)
        return NULL;
    const GessoVariable *variable = &holder->base->effect->variables[index];
    const GessoBinding *binding = &holder->base->bindings[index];
    if (variable->kind == GESSO_VARIABLE_SAMPLER)
        return gesso_diff_tree_keep(outline, gesso_sampling_format(&binding->sampler, part));
    if (variable->kind == GESSO_VARIABLE_TEXTURE)
        return binding->file ? gesso_diff_tree_keep(outline, gesso_path_to_stored(binding->file, outline->version.path))
                             : "";
    return gesso_diff_tree_keep(outline, gesso_property_format(&variable->property, binding->numbers));
}

static void set(GessoDiffItem *holder, const char *name, const GessoProperty *property, const char *text)
{
    const char *plain = gesso_diff_tree_make_plain(holder->outline, property, text);
    gesso_diff_item_set(holder, (GessoDiffValue){name, plain, property, .is_setting = true});
}

static void read_sampler(GessoDiffItem *holder, const GessoNode *node)
{
    for (GessoSampling part = 0; part < GESSO_SAMPLING_COUNT; part++) {
        const GessoProperty *property = gesso_sampling_get_property(part);
        const char *text = gesso_node_get(node, property->name);
        if (!text)
            continue;
        char *name = g_strjoin("/", gesso_node_get(node, "name"), property->name, NULL);
        set(holder, gesso_diff_tree_keep(holder->outline, name), property, text);
    }
}

static void read_setting(GessoDiffItem *holder, const GessoNode *node)
{
    const char *name = gesso_node_get(node, "name");
    const char *file = gesso_node_get(node, "file");
    const char *value = gesso_node_get(node, "value");
    const int index = find_variable(holder, name);
    const GessoProperty *property = index >= 0 ? &holder->base->effect->variables[index].property : NULL;
    if (gesso_node_is(node, "sampler"))
        read_sampler(holder, node);
    else if (gesso_node_is(node, "bind") && gesso_node_get(node, "to"))
        set(holder, gesso_diff_tree_keep(holder->outline, g_strconcat(name, GESSO_BIND_SUFFIX, NULL)), NULL,
            gesso_node_get(node, "to"));
    else if (gesso_node_is(node, "texture"))
        set(holder, name, &file_property, file ? file : "");
    else if (value || gesso_node_is(node, "define"))
        set(holder, name, property, value ? value : "1");
}

void gesso_diff_item_read_settings(GessoDiffItem *holder)
{
    if (!holds_settings(holder))
        return;
    holder->base = load_base(holder);
    for (guint i = 0; i < holder->node->children->len; i++)
        if (gesso_diff_is_setting(holder, holder->node->children->pdata[i]))
            read_setting(holder, holder->node->children->pdata[i]);
}
