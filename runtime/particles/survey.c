#include "runtime/particles/kernels/kernels.h"

#include <string.h>

/* The checksum covers all that a record holds, so it also tells apart particles that only look different. */
static void take_in(GessoParticleSurvey *survey, const GessoLongParticleRecord *record)
{
    for (int axis = 0; axis < 3; axis++) {
        const double place = record->base.position[axis];
        survey->centroid[axis] += place;
        survey->min[axis] = survey->alive > 0 ? MIN(survey->min[axis], place) : place;
        survey->max[axis] = survey->alive > 0 ? MAX(survey->max[axis], place) : place;
    }
    uint64_t words[sizeof *record / sizeof(uint64_t)];
    memcpy(words, record, sizeof words);
    uint64_t digest = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        digest += gesso_seed_mix(words[i], i);
    survey->checksum = gesso_seed_mix(digest, survey->checksum);
    survey->alive++;
}

static void survey_emitter(GessoSimulation *simulation, size_t emitter, GessoParticleSurvey *survey)
{
    const GessoMoment moment = gesso_simulation_get_present(simulation, emitter);
    const GessoBlocks *blocks = &simulation->emitters[emitter].blocks;
    GessoLongParticleRecord records[GESSO_BLOCK_SIZE];
    const GessoWriting writing = {.records = (uint8_t *)records, .stride = sizeof *records, .is_survey = true};
    for (size_t i = 0; i < blocks->count; i++) {
        GessoBlock block = blocks->items[i];
        block.shown = simulation->kernels->count_living(&moment, &block);
        simulation->kernels->write(&moment, &block, 1, writing);
        for (int j = 0; j < block.shown; j++)
            take_in(survey, &records[j]);
    }
    survey->spawned += gesso_simulation_count(simulation, emitter).spawned;
}

GessoParticleSurvey gesso_simulation_survey(GessoSimulation *simulation, int emitter)
{
    gesso_simulation_start(simulation);
    GessoParticleSurvey survey = {0};
    for (size_t i = 0; i < simulation->system->emitter_count; i++)
        if (emitter < 0 || (size_t)emitter == i)
            survey_emitter(simulation, i, &survey);
    for (int axis = 0; survey.alive > 0 && axis < 3; axis++)
        survey.centroid[axis] /= (double)survey.alive;
    survey.checksum = gesso_seed_mix(survey.checksum, survey.spawned);
    return survey;
}
