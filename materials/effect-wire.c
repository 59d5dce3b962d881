/* An effect as bytes. One walk over its parts serves both directions, so the two cannot drift apart. */
#include "materials/effect.h"

#include <string.h>

typedef struct {
    GByteArray *out; /* NULL when reading. */
    GessoReader *in;
    GessoEffect *effect; /* Owns what is read. */
} Walk;

static void walk_raw(Walk *walk, void *data, size_t size)
{
    if (walk->out)
        gesso_write_raw(walk->out, data, size);
    else
        gesso_read_raw(walk->in, data, size);
}

#define WALK_PLAIN(walk, field) walk_raw(walk, &(field), sizeof(field))

static void walk_string(Walk *walk, const char **text)
{
    if (walk->out)
        gesso_write_string(walk->out, *text);
    else
        *text = gesso_effect_keep_string(walk->effect, gesso_read_string(walk->in));
}

/* Returns the items for the caller to walk. `pointer` is the address of the pointer to them. */
static void *walk_list(Walk *walk, void *pointer, size_t *count, size_t item_size)
{
    void *items = NULL;
    if (walk->out) {
        gesso_write_u32(walk->out, (uint32_t)*count);
        memcpy(&items, pointer, sizeof items);
    } else {
        *count = gesso_read_count(walk->in);
        items = gesso_effect_keep(walk->effect, NULL, *count * item_size);
        memcpy(pointer, &items, sizeof items);
    }
    return items;
}

static void walk_plain_list(Walk *walk, void *pointer, size_t *count, size_t item_size)
{
    void *items = walk_list(walk, pointer, count, item_size);
    walk_raw(walk, items, *count * item_size);
}

static void walk_place(Walk *walk, GessoPlace *place)
{
    walk_string(walk, &place->file);
    WALK_PLAIN(walk, place->line);
    WALK_PLAIN(walk, place->column);
}

static void walk_property(Walk *walk, GessoProperty *property)
{
    walk_string(walk, &property->name);
    walk_string(walk, &property->initial);
    walk_string(walk, &property->unit);
    walk_string(walk, &property->label);
    walk_string(walk, &property->group);
    walk_string(walk, &property->tip);
    WALK_PLAIN(walk, property->type);
    WALK_PLAIN(walk, property->count);
    WALK_PLAIN(walk, property->columns);
    WALK_PLAIN(walk, property->limits);
    WALK_PLAIN(walk, property->slider);
    WALK_PLAIN(walk, property->step);
    WALK_PLAIN(walk, property->widget);
    WALK_PLAIN(walk, property->role);
    WALK_PLAIN(walk, property->linear);
    size_t count = property->options ? g_strv_length((char **)property->options) + 1 : 0;
    const char **options = walk_list(walk, &property->options, &count, sizeof *options);
    for (size_t i = 0; i + 1 < count; i++)
        walk_string(walk, &options[i]);
}

static void walk_variable(Walk *walk, GessoVariable *variable)
{
    WALK_PLAIN(walk, variable->kind);
    walk_string(walk, &variable->type);
    walk_place(walk, &variable->place);
    walk_property(walk, &variable->property);
    WALK_PLAIN(walk, variable->order);
    WALK_PLAIN(walk, variable->is_parameter);
    WALK_PLAIN(walk, variable->used);
    WALK_PLAIN(walk, variable->supply.kind);
    WALK_PLAIN(walk, variable->supply.inverse);
    WALK_PLAIN(walk, variable->supply.transpose);
    WALK_PLAIN(walk, variable->rows);
    WALK_PLAIN(walk, variable->columns);
    WALK_PLAIN(walk, variable->shape);
    WALK_PLAIN(walk, variable->sampler);
    size_t count = variable->defaults ? (size_t)gesso_property_get_count(&variable->property) : 0;
    walk_plain_list(walk, &variable->defaults, &count, sizeof(double));
}

static void walk_stage(Walk *walk, GessoStage *stage)
{
    walk_string(walk, &stage->entry);
    walk_string(walk, &stage->glsl);
    walk_plain_list(walk, &stage->spirv, &stage->spirv_words, sizeof(uint32_t));
    WALK_PLAIN(walk, stage->instructions);
    WALK_PLAIN(walk, stage->texture_fetches);
    walk_place(walk, &stage->first_loop);
    WALK_PLAIN(walk, stage->loop_count);
    GessoBlock *blocks = walk_list(walk, &stage->blocks, &stage->block_count, sizeof *blocks);
    for (size_t i = 0; i < stage->block_count; i++) {
        walk_string(walk, &blocks[i].name);
        WALK_PLAIN(walk, blocks[i].size);
        walk_plain_list(walk, &blocks[i].slots, &blocks[i].slot_count, sizeof(GessoSlot));
    }
    GessoTextureUse *textures = walk_list(walk, &stage->textures, &stage->texture_count, sizeof *textures);
    for (size_t i = 0; i < stage->texture_count; i++) {
        walk_string(walk, &textures[i].name);
        WALK_PLAIN(walk, textures[i].texture);
        WALK_PLAIN(walk, textures[i].sampler);
        WALK_PLAIN(walk, textures[i].comparison);
        WALK_PLAIN(walk, textures[i].type);
    }
    GessoVertexInput *inputs = walk_list(walk, &stage->inputs, &stage->input_count, sizeof *inputs);
    for (size_t i = 0; i < stage->input_count; i++) {
        walk_string(walk, &inputs[i].semantic);
        WALK_PLAIN(walk, inputs[i].location);
    }
}

static void walk_technique(Walk *walk, GessoTechnique *technique)
{
    walk_string(walk, &technique->name);
    GessoPass *passes = walk_list(walk, &technique->passes, &technique->pass_count, sizeof *passes);
    for (size_t i = 0; i < technique->pass_count; i++) {
        walk_string(walk, &passes[i].name);
        walk_place(walk, &passes[i].place);
        WALK_PLAIN(walk, passes[i].states);
        WALK_PLAIN(walk, passes[i].primitive);
        for (int stage = 0; stage < GESSO_STAGE_COUNT; stage++)
            walk_stage(walk, &passes[i].stages[stage]);
    }
}

static void walk_effect(Walk *walk, GessoEffect *effect)
{
    walk_string(walk, &effect->path);
    WALK_PLAIN(walk, effect->format);
    WALK_PLAIN(walk, effect->linear);
    GessoVariable *variables = walk_list(walk, &effect->variables, &effect->variable_count, sizeof *variables);
    for (size_t i = 0; i < effect->variable_count; i++)
        walk_variable(walk, &variables[i]);
    GessoTechnique *techniques = walk_list(walk, &effect->techniques, &effect->technique_count, sizeof *techniques);
    for (size_t i = 0; i < effect->technique_count; i++)
        walk_technique(walk, &techniques[i]);
}

void gesso_effect_write(const GessoEffect *effect, GByteArray *out)
{
    walk_effect(&(Walk){.out = out}, (GessoEffect *)effect);
}

GessoEffect *gesso_effect_read(GessoReader *in)
{
    g_autoptr(GessoEffect) effect = gesso_effect_new();
    walk_effect(&(Walk){.in = in, .effect = effect}, effect);
    return in->failed ? NULL : g_steal_pointer(&effect);
}
