/* Particle systems from text, for tests. */
#pragma once

#include "runtime/particles/simulation.h"
#include "tests/support/support.h"

/* `content` is what stands in the root. With NULL `problems`, there must be no errors. */
GessoParticleSystem *test_load_particles(const char *content, GessoDiagnostics *problems);
GessoSimulation *test_start_particles(const char *content, const GessoSimulationOptions *options);
GessoSimulation *test_start_emitter(const char *attributes, const char *modules); /* Named E. */

void test_play(GessoSimulation *simulation, double seconds, int frame_rate); /* It draws every frame. */
GessoParticleSurvey test_survey_at(GessoSimulation *simulation, double time, int emitter);

/* Of a batch of the present frame. Short records are padded with zeros. Empty if there is no such batch. */
GArray *test_list_records(GessoSimulation *simulation, size_t batch);
#define test_get_record(records, index) (&g_array_index(records, GessoLongParticleRecord, index))
double test_from_half(uint16_t half);

#define test_assert_near3(vector, x, y, z, tolerance)                                                                  \
    do {                                                                                                               \
        g_assert_cmpfloat_with_epsilon((vector)[0], x, tolerance);                                                     \
        g_assert_cmpfloat_with_epsilon((vector)[1], y, tolerance);                                                     \
        g_assert_cmpfloat_with_epsilon((vector)[2], z, tolerance);                                                     \
    } while (0)
