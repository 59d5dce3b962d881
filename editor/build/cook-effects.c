#include "editor/build/cooks.h"

#include "materials/effect-file.h"
#include "materials/material.h"
#include "materials/script-uses.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/project/kinds.h"

#define SEPARATOR "\x1f" /* No XML source can hold it. */

char *gesso_cook_describe_variant(const char *const *defines, GessoVertexFormat format)
{
    GString *detail = g_string_new(NULL);
    g_string_printf(detail, "%u", format);
    for (const char *const *define = defines; define && *define; define++)
        g_string_append_printf(detail, SEPARATOR "%s", *define);
    return g_string_free(detail, FALSE);
}

GessoVertexFormat gesso_cook_read_format(const char *detail)
{
    return (GessoVertexFormat)g_ascii_strtoull(detail, NULL, 10);
}

void gesso_cook_need_look(GessoTask *task, const char *path, GessoVertexFormat format)
{
    g_autofree char *detail = gesso_cook_describe_variant(NULL, format);
    gesso_task_need(task, GESSO_STEP_OUTFIT, path, detail);
}

/* An effect that converts nothing reads even its colours as plain numbers. */
static GessoReading find_reading(const GessoEffect *effect, const GessoVariable *texture)
{
    if (texture->property.role == GESSO_ROLE_NORMAL)
        return GESSO_READ_AS_NORMAL;
    return texture->property.role == GESSO_ROLE_COLOUR && effect->linear ? GESSO_READ_AS_COLOUR : GESSO_READ_AS_DATA;
}

/* Only what is worn needs any, as a material may replace its effect's own. A default that has no place is the effect's
 * to report. */
static void tie_textures(GessoTask *task, GessoEffect *effect, const GessoRecipe *recipe, bool is_worn)
{
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, recipe, task->problems);
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoBinding *binding = &material->bindings[i];
        const GessoVariable *variable = &effect->variables[i];
        if (!binding->file || (binding->place.file && !gesso_task_follow(task, binding->file, binding->place)))
            continue;
        const GessoNeed need = {.key = {GESSO_STEP_TEXTURE, NULL, ""},
                                .tie = is_worn && variable->used ? GESSO_TIE_LOADS : GESSO_TIE_NAMES,
                                .readings = find_reading(effect, variable)};
        gesso_task_tie(task, binding->file, need);
    }
}

/* As the effect's own file would name it. NULL if it is no texture, or has none. */
static char *find_default_texture(const GessoEffect *effect, const GessoVariable *variable)
{
    const char *stored = variable->property.initial;
    if (variable->kind != GESSO_VARIABLE_TEXTURE || !stored || !*stored)
        return NULL;
    g_autofree char *path = gesso_path_resolve(stored, variable->place.file ? variable->place.file : effect->path);
    return gesso_path_to_stored(path, effect->path);
}

/* All of it that a material depends on. Most edits of the code leave this alone, and so its materials too. */
static GBytes *encode_interface(const GessoEffect *effect)
{
    g_autofree GessoVariable *variables = g_new0(GessoVariable, effect->variable_count + 1);
    g_autofree GessoTechnique *techniques = g_new0(GessoTechnique, effect->technique_count + 1);
    g_autoptr(GPtrArray) defaults = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < effect->variable_count; i++) {
        g_ptr_array_add(defaults, find_default_texture(effect, &effect->variables[i]));
        variables[i] = effect->variables[i];
        variables[i].place = (GessoPlace){0};
        variables[i].used = variables[i].used || variables[i].kind != GESSO_VARIABLE_TEXTURE;
        variables[i].property.initial = defaults->pdata[i];
        memset(&variables[i].sampler, 0, sizeof variables[i].sampler);
    }
    for (size_t i = 0; i < effect->technique_count; i++)
        techniques[i] = gesso_technique_outline(&effect->techniques[i]);
    GessoEffect bare = *effect;
    bare.path = "";
    bare.variables = variables;
    bare.techniques = techniques;
    bare.usual_technique = gesso_effect_choose_technique(effect);
    bare.fillers = (GessoTechnique){0};
    GByteArray *out = g_byte_array_new();
    gesso_effect_write(&bare, out);
    return g_byte_array_free_to_bytes(out);
}

/* Of its longest pass. */
static uint64_t count_instructions(const GessoEffect *effect)
{
    int most = 0;
    for (size_t i = 0; i < effect->technique_count; i++) {
        const GessoTechnique *technique = &effect->techniques[i];
        for (const GessoPass *pass = technique->passes; pass < technique->passes + technique->pass_count; pass++) {
            int count = 0;
            for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++)
                count += pass->stages[stage].instructions;
            most = MAX(most, count);
        }
    }
    return (uint64_t)most;
}

void gesso_cook_effect(GessoTask *task)
{
    GessoWorkshop *workshop = task->workshop;
    g_auto(GStrv) parts = g_strsplit(task->key.detail, SEPARATOR, -1);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    const GessoCompileRequest request = {.path = task->path,
                                         .overlay = workshop->overlay,
                                         .defines = (const char *const *)parts + 1,
                                         .format = gesso_cook_read_format(task->key.detail),
                                         .files = files};
    gesso_task_watch_begin(workshop->watch, &gesso_activity_compile);
    if (!workshop->compiler)
        workshop->compiler = gesso_compiler_new(NULL);
    g_autoptr(GessoEffect) effect = gesso_compiler_compile(workshop->compiler, &request, task->problems);
    gesso_task_depend_on_all(task, files);
    if (!effect || gesso_outcome_has_failed(task->outcome))
        return;
    tie_textures(task, effect, NULL, false);
    g_autofree char *variant = gesso_effect_name_variant(request.defines, request.format);
    g_autoptr(GBytes) encoded = gesso_effect_encode(effect, workshop->root);
    g_autoptr(GBytes) interface = encode_interface(effect);
    gesso_task_emit(task, GESSO_ENTRY_EFFECT, variant, encoded);
    if (!gesso_build_cache_put(workshop->cache, interface, &task->outcome->result, task->problems))
        task->outcome->result = (GessoChecksum){0};
    task->outcome->facts.instructions = count_instructions(effect);
}

static void follow_recipe(GessoTask *task, const GessoRecipe *recipe, GessoVertexFormat format)
{
    g_auto(GStrv) defines = gesso_recipe_list_defines(recipe);
    g_autofree char *detail = gesso_cook_describe_variant((const char *const *)defines, format);
    g_autoptr(GBytes) interface = gesso_task_await(task, GESSO_STEP_EFFECT, recipe->effect, detail);
    if (!interface)
        return;
    GessoReader in = gesso_reader_of(interface);
    g_autoptr(GessoEffect) effect = gesso_effect_read(&in);
    if (!effect)
        return;
    effect->path = gesso_effect_keep_string(effect, recipe->effect);
    tie_textures(task, effect, recipe, true);
}

void gesso_cook_wear_from(GessoTask *task, const GessoNode *material, const char *path, GessoVertexFormat format)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GessoRecipe) recipe =
        gesso_recipe_from_node(material, path, task->workshop->overlay, files, task->problems);
    for (guint i = 0; i < files->len; i++)
        if (!recipe || !g_str_equal(files->pdata[i], recipe->effect))
            gesso_task_depend_on(task, files->pdata[i]);
    if (recipe)
        follow_recipe(task, recipe, format);
}

void gesso_cook_wear(GessoTask *task, const GessoNode *material, GessoVertexFormat format)
{
    gesso_cook_wear_from(task, material, task->path, format);
}

void gesso_cook_outfit(GessoTask *task)
{
    const GessoVertexFormat format = gesso_cook_read_format(task->key.detail);
    if (gesso_file_find_kind(task->workshop->overlay, task->path) != GESSO_KIND_MATERIAL) {
        g_autoptr(GessoRecipe) recipe = gesso_recipe_new(task->path);
        follow_recipe(task, recipe, format);
        return;
    }
    gesso_task_need(task, GESSO_STEP_MATERIAL, task->path, "");
    g_autoptr(GessoNode) root = gesso_xml_read(task->workshop->overlay, task->path, (GessoPlace){0}, task->problems);
    if (root)
        gesso_cook_wear(task, root, format);
}
