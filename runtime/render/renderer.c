#include "runtime/render/renderer-private.h"

#include "resources/formats/shapes.h"

GessoRenderer *gesso_renderer_new(GessoDiagnostics *problems)
{
    GessoDevice *device = gesso_device_new(problems);
    if (!device)
        return NULL;
    GessoRenderer *renderer = g_new0(GessoRenderer, 1);
    renderer->device = device;
    gesso_stand_ins_init(&renderer->stand_ins);
    gesso_screen_effects_init(&renderer->screen_effects);
    return renderer;
}

void gesso_renderer_free(GessoRenderer *renderer)
{
    if (!renderer)
        return;
    gesso_screen_effects_clear(&renderer->screen_effects);
    gesso_stand_ins_clear(&renderer->stand_ins);
    gesso_device_free(renderer->device);
    g_free(renderer);
}

bool gesso_renderer_link(GessoRenderer *renderer, GessoEffect *effect, GessoDiagnostics *problems)
{
    bool linked = true;
    gesso_device_trim(renderer->device);
    for (size_t i = 0; i < effect->technique_count; i++)
        for (size_t j = 0; j < effect->techniques[i].pass_count; j++)
            linked &= gesso_device_link(renderer->device, &effect->techniques[i].passes[j], problems);
    return linked;
}

static const GessoImage *choose_image(GessoRenderer *renderer, const GessoView *view, const GessoVariable *variable,
                                      const GessoBinding *binding, GessoDiagnostics *problems)
{
    const GessoImage *image = binding->image;
    const int limit = gesso_device_get_max_image_side(renderer->device);
    if (image && MAX(image->width, image->height) > limit) {
        gesso_diagnostics_warning(problems, binding->place,
                                  "the image of %s is larger than the %d pixels a side that this graphics driver "
                                  "takes; scale it down",
                                  variable->property.name, limit);
        image = NULL;
    }
    return gesso_stand_ins_choose(&renderer->stand_ins, variable, image, view->environment);
}

static double *new_supplied_numbers(const GessoView *view, const GessoDrawItem *item, size_t index)
{
    const GessoVariable *variable = &item->material->effect->variables[index];
    const double *defaults = item->material->bindings[index].numbers;
    const size_t size = sizeof(double) * gesso_property_get_count(&variable->property);
    double *numbers = defaults ? g_memdup2(defaults, size) : g_malloc0(size);
    gesso_view_supply(view, item->world, variable, numbers);
    return numbers;
}

/* `memory` gains all that the result is made of. */
static const GessoDrawArgument *gather_arguments(GessoRenderer *renderer, const GessoView *view,
                                                 const GessoDrawItem *item, GPtrArray *memory,
                                                 GessoDiagnostics *problems)
{
    const GessoEffect *effect = item->material->effect;
    GessoDrawArgument *arguments = g_new0(GessoDrawArgument, effect->variable_count);
    g_ptr_array_add(memory, arguments);
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoVariable *variable = &effect->variables[i];
        const GessoBinding *binding = &item->material->bindings[i];
        arguments[i] = (GessoDrawArgument){.numbers = binding->numbers, .sampler = &binding->sampler};
        if (variable->kind == GESSO_VARIABLE_TEXTURE) {
            arguments[i].image = choose_image(renderer, view, variable, binding, problems);
            arguments[i].srgb = effect->linear && variable->property.role == GESSO_ROLE_COLOUR;
        } else if (variable->kind == GESSO_VARIABLE_NUMBERS && variable->supply.kind != GESSO_SUPPLY_NOTHING) {
            double *numbers = new_supplied_numbers(view, item, i);
            g_ptr_array_add(memory, numbers);
            arguments[i].numbers = numbers;
        }
    }
    return arguments;
}

/* Alpha is scaled by whatever scales the colour beneath, and the shader's own alpha is left out. */
static void blend_as_layer(GessoBlendState *blend)
{
    if (!blend->enabled) {
        blend->enabled = true;
        blend->source = GESSO_BLEND_ONE;
        blend->destination = GESSO_BLEND_ZERO;
        blend->op = GESSO_BLEND_OP_ADD;
    }
    const bool only_filters =
        blend->op == GESSO_BLEND_OP_MIN || blend->op == GESSO_BLEND_OP_MAX || blend->source == GESSO_BLEND_DEST_COLOUR;
    blend->source_alpha = GESSO_BLEND_ZERO;
    blend->destination_alpha = only_filters ? GESSO_BLEND_ONE : blend->destination;
    blend->op_alpha = GESSO_BLEND_OP_ADD;
    blend->write_mask = blend->write_mask & 7 ? blend->write_mask | 8 : 0;
}

static bool draw_item(GessoRenderer *renderer, const GessoView *view, const GessoDrawItem *item, GessoDraw draw,
                      bool as_layer, GessoDiagnostics *problems)
{
    const GessoMaterial *material = item->material;
    if (material->technique >= material->effect->technique_count) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(material->effect->path),
                                "the effect has no technique to draw with; add one");
        return false;
    }

    const GessoTechnique *technique = &material->effect->techniques[material->technique];
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    draw.effect = material->effect;
    draw.mesh = item->mesh;
    draw.arguments = gather_arguments(renderer, view, item, memory, problems);
    for (size_t i = 0; i < technique->pass_count; i++) {
        GessoPassStates states = technique->passes[i].states;
        if (as_layer)
            blend_as_layer(&states.blend);
        draw.pass = &technique->passes[i];
        draw.states = &states;
        if (!gesso_device_draw(renderer->device, &draw, problems))
            return false;
    }
    return true;
}

bool gesso_renderer_draw_items(GessoRenderer *renderer, const GessoView *view, GessoDraw where, bool as_layer,
                               GessoDiagnostics *problems)
{
    GArray *items = view->scene->items;
    for (guint i = 0; i < items->len; i++)
        if (!draw_item(renderer, view, &g_array_index(items, GessoDrawItem, i), where, as_layer, problems))
            return false;
    return true;
}

GessoImage *gesso_renderer_draw(GessoRenderer *renderer, GessoScene *scene, int width, int height, int samples,
                                GessoDiagnostics *problems)
{
    g_autoptr(GessoPicture) picture = gesso_picture_new(renderer);
    gesso_picture_begin(picture, scene, width, height);
    for (int i = 0; i < CLAMP(samples, 1, GESSO_FULL_SAMPLES); i++)
        if (!gesso_picture_add_sample(picture, problems))
            return NULL;
    return gesso_picture_read(picture);
}

/* A linear effect with no pass needs the backdrop and the tone map, and nothing else. */
void gesso_renderer_warm_up(GessoRenderer *renderer)
{
    g_autoptr(GessoEffect) effect = gesso_effect_new();
    effect->linear = true;
    effect->techniques = gesso_effect_keep(effect, NULL, sizeof *effect->techniques);
    effect->technique_count = 1;
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, NULL, NULL);
    g_autoptr(GessoMesh) mesh = gesso_shape_new("quad");
    g_autoptr(GessoScene) scene = gesso_scene_new();
    gesso_scene_add(scene, mesh, material);
    g_autoptr(GessoImage) picture = gesso_renderer_draw(renderer, scene, 1, 1, 1, NULL);
}
