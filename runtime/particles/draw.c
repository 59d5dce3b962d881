/* Writes a frame. */
#include "runtime/particles/kernels/kernels.h"

#include "resources/core/serial.h"
#include "runtime/particles/crew.h"

#include <string.h>

#define FEWEST_TO_STREAM 300000

struct GessoDrawingWork {
    GessoSimulation *simulation;
    const GessoMoment *moment;
    GessoBlocks *blocks;
    size_t alive;
    size_t records; /* In the frame so far. */
};

typedef struct {
    const GessoMoment *moment;
    GessoBlocks *blocks;
    GessoWriting writing;
    size_t firsts[GESSO_MAX_SHARES];
} Job;

static void count_share(void *data, int index)
{
    const Job *job = data;
    const GessoShare share = gesso_blocks_get_share(job->blocks, index);
    for (GessoBlock *block = job->blocks->items + share.first; block < job->blocks->items + share.end; block++)
        block->shown = job->moment->simulation->kernels->count_living(job->moment, block);
}

static size_t count_shown(GessoBlocks *blocks, const GessoMoment *moment)
{
    Job job = {moment, .blocks = blocks};
    const int threads = moment->share < 1 ? gesso_simulation_choose_threads(moment->simulation, blocks) : 1;
    gesso_crew_run(count_share, &job, gesso_blocks_count_shares(blocks), threads);
    size_t count = 0;
    for (size_t i = 0; i < blocks->count; i++)
        count += (size_t)blocks->items[i].shown;
    return count;
}

static void write_share(void *data, int index)
{
    const Job *job = data;
    const GessoShare share = gesso_blocks_get_share(job->blocks, index);
    GessoWriting writing = job->writing;
    writing.records += job->firsts[index] * writing.stride;
    if (writing.tags)
        writing.tags += job->firsts[index];
    job->moment->simulation->kernels->write(job->moment, job->blocks->items + share.first, share.end - share.first,
                                            writing);
}

static void write_particles(const GessoDrawing *drawing, GessoWriting writing)
{
    const GessoDrawingWork *work = drawing->work;
    Job job = {work->moment, work->blocks, .writing = writing};
    memcpy(job.writing.eye, drawing->eye, sizeof drawing->eye);
    const int shares = gesso_blocks_count_shares(work->blocks);
    size_t count = 0;
    for (int index = 0; index < shares; index++) {
        job.firsts[index] = count;
        const GessoShare share = gesso_blocks_get_share(work->blocks, index);
        for (size_t i = share.first; i < share.end; i++)
            count += (size_t)work->blocks->items[i].shown;
    }
    gesso_crew_run(write_share, &job, shares, gesso_simulation_choose_threads(work->simulation, work->blocks));
}

void *gesso_drawing_reserve(GessoDrawing *drawing, size_t *count)
{
    GessoSimulation *simulation = drawing->work->simulation;
    GessoParticleBatch *batch = drawing->batch;
    *count = MIN(*count, GESSO_MAX_RECORDS - drawing->work->records);
    batch->count = (uint32_t)*count;
    const size_t bytes = batch->offset + MAX(*count, 1) * batch->stride;
    simulation->frame.records = gesso_buffer_reserve(&simulation->records, bytes, batch->offset);
    return simulation->frame.records + batch->offset;
}

const GessoMoment *gesso_drawing_get_moment(const GessoDrawing *drawing)
{
    return drawing->work->moment;
}

void *gesso_drawing_borrow(GessoDrawing *drawing, size_t bytes)
{
    return gesso_buffer_reserve(&drawing->work->simulation->borrowed, bytes, 0);
}

void gesso_drawing_sample(const GessoDrawing *drawing, int property, size_t particle, float *numbers)
{
    const GessoSetting *setting = &drawing->module->settings[property];
    const GessoParticleTag *tag = &drawing->tags[particle];
    gesso_setting_evaluate(setting, drawing->work->simulation->parameters,
                           setting->property->over_life ? tag->life : drawing->work->moment->phase, drawing->stream,
                           tag->id, numbers);
}

static void let_module_write(GessoDrawing drawing, const GessoModule *module)
{
    GessoSimulation *simulation = drawing.work->simulation;
    drawing.module = module;
    drawing.stream = gesso_seed_mix(simulation->seed, module->seed);
    drawing.count = drawing.work->alive;
    const GessoWriting writing = {
        .drawer = module,
        .records = gesso_buffer_reserve(&simulation->staged_records, drawing.count * sizeof *drawing.particles, 0),
        .stride = sizeof *drawing.particles,
        .tags = gesso_buffer_reserve(&simulation->staged_tags, drawing.count * sizeof *drawing.tags, 0),
    };
    write_particles(&drawing, writing);
    drawing.particles = (const GessoLongParticleRecord *)writing.records;
    drawing.tags = writing.tags;
    module->type->write(&drawing);
}

static void write_one_record_each(GessoDrawing *drawing, const GessoModule *drawer)
{
    const GessoDrawingWork *work = drawing->work;
    if (work->records + work->alive > GESSO_MAX_RECORDS)
        return;
    drawing->count = work->alive;
    uint8_t *records = gesso_drawing_reserve(drawing, &drawing->count);
    const GessoSort sort = (GessoSort)work->moment->emitter->settings[GESSO_EMITTER_SORT].choice;
    const bool streams = drawing->count >= FEWEST_TO_STREAM && sort == GESSO_SORT_NONE;
    write_particles(drawing,
                    (GessoWriting){drawer, .records = records, .stride = drawing->batch->stride, .streams = streams});
    if (sort != GESSO_SORT_NONE)
        gesso_drawing_sort(drawing, records, sort);
}

static void draw_batch(GessoDrawing drawing, const GessoBatchPlan *plan)
{
    GessoParticleFrame *frame = drawing.frame;
    GessoParticleBatch *batch = drawing.batch = &frame->batches[frame->batch_count];
    *batch = plan->batch;
    batch->offset = frame->size;
    if (drawing.work->moment->emitter->is_local)
        gesso_transform_apply_to_direction(&drawing.system_to_world, batch->axis, batch->axis);
    if (plan->drawer && plan->drawer->type->write)
        let_module_write(drawing, plan->drawer);
    else
        write_one_record_each(&drawing, plan->drawer);
    frame->size += (size_t)batch->count * batch->stride;
    frame->batch_count += batch->count > 0;
    drawing.work->records += batch->count;
}

static void draw_emitter(GessoDrawingWork *work, const float eye[3])
{
    const GessoMoment *moment = work->moment;
    const GessoEmitter *emitter = moment->emitter;
    work->alive = count_shown(work->blocks, moment);
    if (work->alive == 0)
        return;
    GessoDrawing drawing = {.time = moment->time,
                            .system_to_world = moment->system_to_world,
                            .frame = &work->simulation->frame,
                            .work = work};
    for (int axis = 0; axis < 3; axis++)
        drawing.eye[axis] = isfinite(eye[axis]) ? eye[axis] : 0;
    for (int i = 0; i < emitter->plan_count; i++)
        draw_batch(drawing, &emitter->plans[i]);
    for (int i = 0; i < emitter->modules.count; i++)
        if (emitter->modules.items[i]->type->write && !emitter->modules.items[i]->type->draws)
            let_module_write(drawing, emitter->modules.items[i]);
}

const GessoParticleFrame *gesso_simulation_draw(GessoSimulation *simulation, const GessoParticleView *view)
{
    gesso_simulation_start(simulation);
    view = view ? view : &(const GessoParticleView){0};
    GessoParticleFrame *frame = &simulation->frame;
    frame->size = frame->batch_count = frame->light_count = 0;
    frame->serial = gesso_next_serial();

    GessoDrawingWork work = {.simulation = simulation};
    for (size_t i = 0; i < simulation->system->emitter_count; i++) {
        GessoEmitterState *state = &simulation->emitters[i];
        const double since = gesso_simulation_read_timer(simulation);
        if (state->blocks.count > 0 && (!view->shown || view->shown[i])) {
            const GessoMoment moment = gesso_simulation_get_present(simulation, i);
            work.moment = &moment;
            work.blocks = &state->blocks;
            draw_emitter(&work, view->eye);
        }
        gesso_simulation_note_cost(simulation, &state->draw_cost, since);
    }
    return frame;
}
