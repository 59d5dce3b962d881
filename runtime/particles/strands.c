#include "runtime/particles/strands.h"

#include "runtime/particles/state.h"

#include <string.h>

/* ---- Lining up */

void gesso_simulation_line_up(const GessoSimulation *simulation, size_t emitter, uint32_t first_new_id)
{
    const GessoEmitterState *state = &simulation->emitters[emitter];
    const GessoModuleList *modules = &simulation->system->emitters[emitter].modules;
    GessoLineUp line = {NULL, state->blocks.count, first_new_id, state->next_id - first_new_id, simulation, emitter};
    for (int i = 0; line.new_count > 0 && i < modules->count; i++) {
        line.module = modules->items[i];
        if (line.module->type->line_up)
            line.module->type->line_up(&line);
    }
}

GessoParticleRun gesso_line_up_get_run(const GessoLineUp *line, size_t index)
{
    const GessoBlock *block = &line->simulation->emitters[line->emitter].blocks.items[index];
    const int source = line->simulation->system->emitters[line->emitter].channels.source;
    GessoParticleRun run = {.count = block->count,
                            .id = (const void *)gesso_block_get_channel(block, GESSO_CHANNEL_ID),
                            .source = (const void *)gesso_block_get_channel(block, source)};
    for (int axis = 0; axis < 3; axis++)
        run.position[axis] = gesso_block_get_channel(block, GESSO_CHANNEL_POSITION + axis);
    for (int i = 0; i < line->module->type->state_count; i++)
        run.state[i] = gesso_block_get_channel(block, line->module->first_state + i);
    return run;
}

/* ---- Drawing */

typedef uint32_t (*GetId)(const void *items, size_t index);

/* The last whose id is not after `id`. Ids rise, but may wrap. */
static size_t search_ids(const void *items, size_t count, GetId get_id, uint32_t id)
{
    const uint32_t first = get_id(items, 0);
    size_t low = 0;
    size_t high = count - 1;
    while (low < high) {
        const size_t middle = (low + high + 1) / 2;
        if (get_id(items, middle) - first <= id - first)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static uint32_t get_particle_id(const void *block, size_t index)
{
    uint32_t id;
    memcpy(&id, gesso_block_get_channel(block, GESSO_CHANNEL_ID) + index, sizeof id);
    return id;
}

static uint32_t get_block_id(const void *blocks, size_t index)
{
    return get_particle_id((const GessoBlock *)blocks + index, 0);
}

static uint32_t get_sibling_id(const void *siblings, size_t index)
{
    return ((const GessoSibling *)siblings)[index].source;
}

GessoParticleMemory gesso_drawing_recall(const GessoDrawing *drawing, size_t particle)
{
    const GessoMoment *moment = gesso_drawing_get_moment(drawing);
    const GessoBlocks *blocks = &moment->state->blocks;
    const uint32_t id = drawing->tags[particle].id;
    const GessoBlock *block = &blocks->items[search_ids(blocks->items, blocks->count, get_block_id, id)];
    const size_t at = search_ids(block, (size_t)block->count, get_particle_id, id);

    GessoParticleMemory memory = {0};
    for (int axis = 0; axis < 3; axis++) {
        const float before = gesso_block_get_channel(block, moment->emitter->channels.before + axis)[at];
        const float after = gesso_block_get_channel(block, GESSO_CHANNEL_POSITION + axis)[at];
        memory.position[axis] = before + (after - before) * moment->share;
    }
    if (moment->emitter->is_local)
        gesso_transform_apply_to_point(&moment->system_to_world, memory.position, memory.position);
    for (int i = 0; i < drawing->module->type->state_count; i++)
        memory.state[i] = gesso_block_get_channel(block, drawing->module->first_state + i)[at];
    return memory;
}

/* That of the emitter at whose particles this one's are born, or NULL. */
static const GessoEmitterState *find_parent(const GessoMoment *moment)
{
    const GessoModuleList *modules = &moment->emitter->stages[GESSO_STAGE_START];
    for (int i = modules->count - 1; i >= 0; i--) {
        const GessoSetting *first = modules->items[i]->settings;
        if (g_strcmp0(first->property->refers_to, "emitter") == 0)
            return &moment->simulation->emitters[first->referent];
    }
    return NULL;
}

static bool find_sibling(const GessoEmitterState *parent, uint32_t source, float share, float position[3])
{
    const GessoSibling *siblings = (const GessoSibling *)parent->siblings.data;
    if (parent->sibling_count == 0)
        return false;
    const GessoSibling *sibling = &siblings[search_ids(siblings, parent->sibling_count, get_sibling_id, source)];
    for (int axis = 0; axis < 3; axis++)
        position[axis] = sibling->before[axis] + (sibling->position[axis] - sibling->before[axis]) * share;
    return sibling->source == source && share < sibling->dies;
}

bool gesso_drawing_find_source(const GessoDrawing *drawing, uint32_t source, float position[3])
{
    const GessoMoment *moment = gesso_drawing_get_moment(drawing);
    const GessoEmitterState *parent = find_parent(moment);
    if (parent)
        return find_sibling(parent, source, moment->share, position);
    memcpy(position, moment->system_to_world.origin, 3 * sizeof *position);
    if (moment->simulation->has_teleported && !moment->emitter->is_local) /* And has not stepped since. */
        return false;
    return moment->emitter->stages[GESSO_STAGE_LISTEN].count == 0 && source == gesso_moment_get_source(moment);
}
