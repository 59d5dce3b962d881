#include "runtime/render/renderer-private.h"

#include "materials/fillings.h"
#include "materials/script-uses.h"
#include "materials/script.h"
#include "resources/formats/shapes.h"
#include "runtime/render/atmosphere/haze.h"
#include "runtime/render/batches.h"
#include "runtime/render/land/estate.h"
#include "runtime/render/plain-output.h"
#include "runtime/render/script-run.h"
#include "runtime/render/tap.h"

#define KEPT_FILLED 64
#define KEPT_FILLED_BYTES ((size_t)128 << 20)

GessoRenderer *gesso_renderer_new(GessoDiagnostics *problems)
{
    return gesso_renderer_new_for_host(NULL, problems);
}

GessoRenderer *gesso_renderer_new_for_host(GessoHostState *host, GessoDiagnostics *problems)
{
    GessoDevice *device = gesso_device_new(host, problems);
    if (!device)
        return NULL;
    GessoRenderer *renderer = g_new0(GessoRenderer, 1);
    renderer->device = device;
    renderer->is_hosted = host != NULL;
    gesso_stand_ins_init(&renderer->stand_ins);
    gesso_screen_effects_init(&renderer->screen_effects);
    renderer->quads = gesso_batches_new_quads();
    renderer->filled = gesso_lru_new(KEPT_FILLED, KEPT_FILLED_BYTES, (GDestroyNotify)gesso_image_unref);
    return renderer;
}

void gesso_renderer_free(GessoRenderer *renderer)
{
    if (!renderer)
        return;
    gesso_shadow_maps_release(&renderer->shadow_maps);
    gesso_renderer_release_land(renderer);
    gesso_lru_free(renderer->filled);
    gesso_mesh_unref(renderer->quads);
    g_clear_pointer(&renderer->motion_effect, gesso_effect_unref);
    g_clear_pointer(&renderer->lettering_effect, gesso_effect_unref);
    gesso_screen_effects_clear(&renderer->screen_effects);
    gesso_stand_ins_clear(&renderer->stand_ins);
    gesso_device_free(renderer->device);
    g_free(renderer);
}

void gesso_renderer_trim(GessoRenderer *renderer)
{
    gesso_device_trim(renderer->device);
    gesso_lru_trim(renderer->filled);
}

bool gesso_renderer_link(GessoRenderer *renderer, GessoEffect *effect, GessoDiagnostics *problems)
{
    bool linked = true;
    gesso_renderer_trim(renderer);
    for (size_t i = 0; i < effect->technique_count; i++)
        for (size_t j = 0; j < effect->techniques[i].pass_count; j++)
            linked &= gesso_device_link(renderer->device, &effect->techniques[i].passes[j], problems);
    return linked;
}

static const GessoImage *choose_image(const GessoDrawing *drawing, const GessoMaterial *material, size_t variable,
                                      const GessoImage *image)
{
    const int limit = gesso_device_get_max_image_side(drawing->renderer->device);
    if (image && MAX(image->width, image->height) > limit) {
        gesso_diagnostics_warning(drawing->problems, material->bindings[variable].place,
                                  "the image of %s is larger than the %d pixels a side that this graphics driver "
                                  "takes; scale it down",
                                  material->effect->variables[variable].property.name, limit);
        image = NULL;
    }
    return gesso_stand_ins_choose(&drawing->renderer->stand_ins, material, variable, image, drawing->view->environment);
}

/* Its lamps take the place of the lights of particles. */
static void supply_level(const GessoDrawing *drawing, const GessoDrawItem *item, GessoDraw *draw, GPtrArray *memory)
{
    if (!drawing->view->scene->outdoors) {
        draw->features |= GESSO_FEATURE_NO_LEVEL;
        return;
    }
    draw->features &= ~(GESSO_FEATURE_PARTICLE_LIGHTS | GESSO_FEATURE_MANY_LIGHTS);
    if (!drawing->level) {
        draw->features &= ~GESSO_FEATURE_LAMPS;
        return;
    }
    GessoLevelNumbers *numbers = g_memdup2(&drawing->level->numbers, sizeof *numbers);
    g_ptr_array_add(memory, numbers);
    const GessoBounds bounds = drawing->instances ? *drawing->instances : gesso_item_get_bounds(item);
    const bool is_subject = item->layer == GESSO_LAYER_SUBJECT;
    const bool is_reached = is_subject && gesso_level_values_choose_lamps(drawing->level, &bounds, numbers) > 0;
    const bool reads_lists = gesso_effect_find_variable(draw->effect, "gessoLampLists") >= 0;
    if (is_reached && !reads_lists)
        draw->features |= drawing->level->features;
    if (!is_reached && (item->keeps_shape || !is_subject))
        draw->features &= ~(GESSO_FEATURE_LAMPS | GESSO_FEATURE_SPOTS);
    for (size_t i = 0; i < draw->effect->variable_count; i++) {
        const GessoVariable *variable = &draw->effect->variables[i];
        if (variable->supply.kind != GESSO_SUPPLY_LEVEL)
            continue;
        if (variable->kind == GESSO_VARIABLE_TEXTURE)
            draw->arguments[i].depth_of = drawing->level->shadow_map;
        else
            draw->arguments[i].numbers = gesso_level_numbers_find(numbers, variable);
    }
}

/* The effects of particles are not compiled for levels, unless they include lib/level-light.fxh. */
static bool meets_level(const GessoEffect *effect)
{
    if (effect->format & GESSO_IN_LEVEL)
        return true;
    for (size_t i = 0; i < effect->variable_count; i++)
        if (effect->variables[i].supply.kind == GESSO_SUPPLY_LEVEL)
            return true;
    return false;
}

static bool is_supplied_by_view(const GessoMaterial *material, size_t index)
{
    const GessoVariable *variable = &material->effect->variables[index];
    return variable->kind == GESSO_VARIABLE_NUMBERS && variable->supply.kind != GESSO_SUPPLY_LEVEL &&
           variable->supply.kind != GESSO_SUPPLY_FRAME && gesso_material_is_supplied(material, index);
}

static const GessoDrawArgument *find_offer(const GessoDrawing *drawing, const GessoVariable *variable)
{
    const bool is_asked = drawing->workspace && variable->supply.kind == GESSO_SUPPLY_FRAME;
    return is_asked ? gesso_workspace_find(drawing->workspace, variable) : NULL;
}

static bool is_mesh_box(const GessoVariable *variable)
{
    return variable->supply.kind == GESSO_SUPPLY_FRAME && variable->used && variable->property.count == 4 &&
           g_str_equal(variable->property.name, "gessoMeshBox");
}

/* Its middle, and half of its longest side. */
static const double *measure_mesh(const GessoMesh *mesh, GPtrArray *memory)
{
    double *box = g_new0(double, 4);
    g_ptr_array_add(memory, box);
    for (int axis = 0; mesh && axis < 3; axis++) {
        box[axis] = mesh->bounds.centre[axis];
        box[3] = MAX(box[3], (mesh->bounds.max[axis] - mesh->bounds.min[axis]) / 2);
    }
    return box;
}

GessoDraw gesso_drawing_prepare(const GessoDrawing *drawing, const GessoDrawItem *item, const GessoImage *texture,
                                GPtrArray *memory)
{
    const GessoEffect *effect = item->material->effect;
    const int colour_texture = gesso_effect_find_colour_texture(effect);
    GessoDraw draw = drawing->where;
    draw.effect = effect;
    draw.mesh = item->mesh;
    if (drawing->view->scene->quality == GESSO_QUALITY_LOW)
        draw.features |= GESSO_FEATURE_LOW_QUALITY;
    if (drawing->view->light_count > 0)
        draw.features |= GESSO_FEATURE_PARTICLE_LIGHTS;
    if (drawing->view->light_count > GESSO_MAX_PARTICLE_LIGHTS / 2)
        draw.features |= GESSO_FEATURE_MANY_LIGHTS;
    draw.arguments = g_new0(GessoDrawArgument, effect->variable_count);
    g_ptr_array_add(memory, draw.arguments);
    for (size_t i = 0; i < effect->variable_count; i++) {
        const GessoVariable *variable = &effect->variables[i];
        const GessoBinding *binding = &item->material->bindings[i];
        GessoDrawArgument *argument = &draw.arguments[i];
        *argument = (GessoDrawArgument){.numbers = binding->numbers, .sampler = &binding->sampler};
        const GessoDrawArgument *offer = find_offer(drawing, variable);
        if (offer) {
            *argument = *offer;
        } else if (variable->kind == GESSO_VARIABLE_TEXTURE) {
            const GessoImage *image = texture && (int)i == colour_texture ? texture : binding->image;
            argument->image = choose_image(drawing, item->material, i, image);
            argument->file = argument->image == binding->image ? binding->file : NULL;
            argument->srgb = effect->linear && variable->property.role == GESSO_ROLE_COLOUR;
            if ((int)i == colour_texture && argument->image == image)
                draw.features |= GESSO_FEATURE_COLOUR_TEXTURE;
        } else if (is_mesh_box(variable)) {
            argument->numbers = measure_mesh(item->mesh, memory);
        } else if (variable->used && is_supplied_by_view(item->material, i)) {
            double *numbers = gesso_view_new_numbers(drawing->view, item, i);
            g_ptr_array_add(memory, numbers);
            argument->numbers = numbers;
        }
    }
    if (meets_level(effect))
        supply_level(drawing, item, &draw, memory);
    return draw;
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

bool gesso_drawing_add_pass(const GessoDrawing *drawing, GessoDraw draw, const GessoPass *pass, GessoPassStates states)
{
    const GessoBlendState own_blend = states.blend;
    if (drawing->as_layer)
        blend_as_layer(&states.blend);
    states.raster.front_anticlockwise ^= drawing->view->is_mirrored;
    draw.pass = pass;
    draw.states = &states;
    if (drawing->tap && !gesso_tap_add_draw(drawing, &draw))
        return false;
    if (drawing->gain > 0 && !draw.effect->linear && draw.effect != drawing->renderer->screen_effects.effect)
        draw.decoding = gesso_plain_output_choose_decoding(&own_blend, drawing->gain);
    if (drawing->is_hazed && drawing->veiled)
        draw.veil = gesso_drawing_choose_veil(drawing, &own_blend);
    return gesso_device_draw(drawing->renderer->device, &draw, drawing->problems);
}

const GessoTechnique *gesso_drawing_get_technique(const GessoDrawing *drawing, const GessoMaterial *material)
{
    const GessoScene *scene = drawing->view->scene;
    if (!scene->overdraw && gesso_materials_share_script(material, material) &&
        !gesso_materials_share_script(material, gesso_scene_find_scripted(scene)))
        gesso_material_warn_of_script(material, drawing->problems);
    if (material->technique < material->effect->technique_count)
        return gesso_technique_get_surface(&material->effect->techniques[material->technique]);
    gesso_diagnostics_error(drawing->problems, GESSO_IN_FILE(material->effect->path),
                            "the effect has no technique to draw with; add one");
    return NULL;
}

GessoPass gesso_drawing_get_counting_pass(const GessoDrawing *drawing, const GessoPass *placing)
{
    const GessoPass *counting = gesso_screen_effects_get_pass(&drawing->renderer->screen_effects, "Count");
    GessoPass pass = *placing;
    pass.stages[GESSO_STAGE_PIXEL] = counting->stages[GESSO_STAGE_PIXEL];
    pass.states = counting->states;
    pass.states.raster = placing->states.raster;
    return pass;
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
