#include "runtime/render/post/stack.h"

#include "materials/fillings.h"
#include "materials/script.h"
#include "runtime/render/canvas.h"
#include "runtime/render/script-run.h"

#define FAINTEST (1.0f / 1024)

static void clear_effect(gpointer data)
{
    GessoPostEffect *effect = data;
    g_free((char *)effect->name);
    g_free((char *)effect->id);
    gesso_material_unref(effect->material);
    if (effect->place)
        g_atomic_rc_box_release_full(effect->place, effect->clear_place);
}

static void clear_stack(gpointer stack)
{
    g_array_unref(((GessoPostStack *)stack)->effects);
}

GessoPostStack *gesso_post_stack_ref(GessoPostStack *stack)
{
    return stack ? g_atomic_rc_box_acquire(stack) : NULL;
}

void gesso_post_stack_unref(GessoPostStack *stack)
{
    if (stack)
        g_atomic_rc_box_release_full(stack, clear_stack);
}

void gesso_scene_add_post_effect(GessoScene *scene, const GessoPostEffect *effect)
{
    if (!scene->post) {
        scene->post = g_atomic_rc_box_new(GessoPostStack);
        scene->post->effects = g_array_new(FALSE, FALSE, sizeof(GessoPostEffect));
        g_array_set_clear_func(scene->post->effects, clear_effect);
    }
    GessoPostEffect kept = *effect;
    kept.name = g_strdup(effect->name);
    kept.id = g_strdup(effect->id);
    gesso_material_ref(kept.material);
    if (kept.place)
        kept.place = g_atomic_rc_box_acquire(kept.place);
    g_array_append_val(scene->post->effects, kept);
}

static const GessoPostEffect *get_effect(const GessoPostStack *stack, guint index)
{
    return &g_array_index(stack->effects, GessoPostEffect, index);
}

bool gesso_post_stack_reads(const GessoPostStack *stack, const char *offer)
{
    for (guint i = 0; stack && i < stack->effects->len; i++)
        if (gesso_effect_reads_offer(get_effect(stack, i)->material->effect, offer))
            return true;
    return false;
}

char *gesso_scene_keep_linear_post(GessoScene *scene)
{
    GessoPostStack *whole = g_steal_pointer(&scene->post);
    char *dropped = NULL;
    for (guint i = 0; whole && i < whole->effects->len; i++) {
        const GessoPostEffect *effect = get_effect(whole, i);
        const GessoPostKind kind = gesso_effect_get_post_kind(effect->material->effect);
        if (kind == GESSO_POST_LINEAR)
            gesso_scene_add_post_effect(scene, effect);
        else if (!dropped)
            dropped = g_strdup(effect->name);
    }
    gesso_post_stack_unref(whole);
    return dropped;
}

/* ---- What can be a post effect */

static bool blends(const GessoTechnique *technique)
{
    for (size_t i = 0; i < technique->pass_count; i++)
        if (technique->passes[i].states.blend.enabled)
            return true;
    return false;
}

int gesso_material_find_post_input(const GessoMaterial *material)
{
    const GessoEffect *effect = material->effect;
    const GessoTechnique *technique = &effect->techniques[material->technique];
    if (gesso_script_has(technique->script, GESSO_STEP_DRAW_SCENE) ||
        gesso_effect_reads_offer(effect, GESSO_POST_COLOUR))
        return -1;
    int first = -1;
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoVariable *variable = &effect->variables[i];
        if (variable->kind != GESSO_VARIABLE_TEXTURE || variable->shape != GESSO_TEXTURE_2D || variable->made ||
            variable->supply.kind || !gesso_technique_reads(technique, i))
            continue;
        if (!material->bindings[i].file)
            return (int)i;
        first = first < 0 ? (int)i : first;
    }
    return blends(technique) ? -1 : first;
}

/* The picture would take the place of one of its maps, and the others would be stamped over it. */
static bool is_lit_surface(const GessoMaterial *material)
{
    const GessoEffect *effect = material->effect;
    const int input = gesso_material_find_post_input(material);
    if (input < 0 || !(gesso_material_reads_supply(material, GESSO_SUPPLY_LIGHT_COLOUR) ||
                       gesso_material_reads_supply(material, GESSO_SUPPLY_ENVIRONMENT)))
        return false;
    for (size_t i = 0; i < effect->variable_count; i++)
        if (i != (size_t)input && effect->variables[i].kind == GESSO_VARIABLE_TEXTURE && effect->variables[i].used &&
            material->bindings[i].file)
            return true;
    return false;
}

static bool draws_scene_last(const GessoScript *script)
{
    for (size_t i = 0; script && i < script->step_count; i++)
        if (script->steps[i].kind == GESSO_STEP_DRAW_SCENE && script->steps[i].number == 1)
            return true;
    return false;
}

const char *gesso_material_find_post_fault(const GessoMaterial *material)
{
    const GessoEffect *effect = material->effect;
    if (material->technique >= effect->technique_count ||
        !gesso_technique_shows(&effect->techniques[material->technique]))
        return "it has no pass with a pixel shader";
    const GessoTechnique *technique = &effect->techniques[material->technique];
    if (gesso_script_has(technique->script, GESSO_STEP_DRAW_MESH))
        return "its script draws a mesh; a post effect's passes say Draw=Buffer";
    if (draws_scene_last(technique->script))
        return "it draws behind the scene: its ScriptOrder is preprocess";
    const bool reads_picture = gesso_script_has(technique->script, GESSO_STEP_DRAW_SCENE) ||
                               gesso_effect_reads_offer(effect, GESSO_POST_COLOUR) ||
                               gesso_material_find_post_input(material) >= 0;
    if (!reads_picture && !blends(technique))
        return "it neither reads the picture nor blends over it; give it a Texture2D, or include lib/post.fxh";
    if (!blends(technique) && is_lit_surface(material))
        return "it lights a surface with maps of its own, which would cover the picture; use it as a material";
    return NULL;
}

/* ---- In a view */

bool gesso_scene_has_post(const GessoScene *scene)
{
    return scene->post && !scene->raw && !scene->overdraw && !scene->shows_data && !scene->shows_stops;
}

float gesso_post_effect_weigh(const GessoPostEffect *effect, const GessoView *view)
{
    const float weight = effect->strength * (effect->reach ? effect->reach(effect->place, view->eye) : 1);
    return weight >= FAINTEST ? MIN(weight, 1) : 0;
}

bool gesso_scene_previews_tone_map(const GessoScene *scene)
{
    const GessoMaterial *previewed = gesso_scene_find_scripted(scene);
    return previewed && gesso_effect_get_post_kind(previewed->effect) == GESSO_POST_TONE_MAP;
}

bool gesso_view_is_mapped_by_post(const GessoView *view)
{
    const GessoScene *scene = view->scene;
    if (gesso_scene_has_post(scene) && gesso_scene_would_map_background(scene))
        return true;
    for (guint i = 0; gesso_scene_has_post(scene) && i < scene->post->effects->len; i++) {
        const GessoPostEffect *effect = get_effect(scene->post, i);
        if (gesso_effect_get_post_kind(effect->material->effect) != GESSO_POST_LINEAR &&
            gesso_post_effect_weigh(effect, view) > 0)
            return gesso_scene_is_tone_mapped(scene);
    }
    return gesso_scene_previews_tone_map(scene) && gesso_scene_is_tone_mapped(scene);
}
