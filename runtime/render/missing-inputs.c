#include "runtime/render/missing-inputs.h"

#include <string.h>

/* Such textures are looked up by an angle or a place, and not by UVs. */
static bool is_named_as_table(const char *name)
{
    static const char *const words[] = {"ramp",  "matcap", "lut", "lookup", "table",   "gradient",
                                        "noise", "env",    "sky", "sphere", "reflect", "planar"};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strstr(lower, words[i]))
            return true;
    return false;
}

/* gesso.fxh asks only for what a mesh has, so with it there is no input to tell by. */
static bool wants_uvs(const GessoMaterial *material)
{
    const GessoTechnique *technique = &material->effect->techniques[material->technique];
    for (size_t i = 0; i < technique->pass_count; i++) {
        const GessoStage *stage = &technique->passes[i].stages[GESSO_STAGE_VERTEX];
        for (size_t j = 0; j < stage->input_count; j++)
            if (g_str_equal(stage->inputs[j].semantic, "TEXCOORD0"))
                return true;
    }
    return material->effect->linear;
}

static bool is_map_in_use(const GessoMaterial *material, size_t index)
{
    const GessoVariable *variable = &material->effect->variables[index];
    return variable->kind == GESSO_VARIABLE_TEXTURE && variable->shape == GESSO_TEXTURE_2D && variable->used &&
           variable->is_parameter && variable->property.widget == GESSO_WIDGET_TEXTURE &&
           gesso_material_uses(material, index);
}

static void warn_of_uvs(const GessoMaterial *material, GessoDiagnostics *problems)
{
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        const char *name = material->effect->variables[i].property.name;
        if (material->bindings[i].file && is_map_in_use(material, i) && !is_named_as_table(name)) {
            gesso_diagnostics_warning(problems, material->bindings[i].place,
                                      "the mesh has no UVs, so maps such as %s are flat on it; unwrap the mesh, or "
                                      "use an effect that needs none, such as marble",
                                      name);
            return;
        }
    }
}

static void warn_of_empty_slots(const GessoMaterial *material, GessoDiagnostics *problems)
{
    for (size_t i = 0; i < material->effect->variable_count; i++) {
        const GessoVariable *variable = &material->effect->variables[i];
        const GessoBinding *binding = &material->bindings[i];
        if (variable->kind == GESSO_VARIABLE_TEXTURE && !binding->file && !binding->image &&
            g_strcmp0(variable->semantic, "GessoNeeded") == 0 && is_map_in_use(material, i))
            gesso_diagnostics_warning(problems, variable->place,
                                      "%s is empty, and the material's switches need it; choose a texture for it",
                                      variable->property.name);
    }
}

void gesso_scene_warn_of_missing_inputs(const GessoScene *scene, GessoDiagnostics *problems)
{
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        const GessoMaterial *material = item->material;
        if (item->layer != GESSO_LAYER_SUBJECT || material->technique >= material->effect->technique_count)
            continue;
        warn_of_empty_slots(material, problems);
        const bool has_script = material->effect->techniques[material->technique].script != NULL;
        if (!(item->mesh->format & GESSO_HAS_UV) && !has_script && wants_uvs(material))
            warn_of_uvs(material, problems);
    }
}
