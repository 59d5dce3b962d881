#include "tests/runtime/particles/running.h"

#include "resources/xml/xml.h"

#include <math.h>
#include <string.h>

GessoParticleSystem *test_load_particles(const char *content, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) own = gesso_diagnostics_new();
    g_autofree char *text = g_str_has_prefix(content, "<particles")
                                ? g_strdup(content)
                                : g_strdup_printf("<particles version='1' seed='7'>%s</particles>", content);
    const char *path = test_path("a.particles.xml");
    g_autoptr(GessoNode) root = gesso_xml_parse(text, path, own);
    test_assert_no_problems(own);
    GessoParticleSystem *system = gesso_particle_system_new(root, path, NULL, NULL, problems ? problems : own);
    if (gesso_diagnostics_count_errors(own) > 0)
        test_assert_no_problems(own);
    return system;
}

GessoSimulation *test_start_particles(const char *content, const GessoSimulationOptions *options)
{
    g_autoptr(GessoParticleSystem) system = test_load_particles(content, NULL);
    return gesso_simulation_new(system, options);
}

GessoSimulation *test_start_emitter(const char *attributes, const char *modules)
{
    g_autofree char *content = g_strdup_printf("<emitter name='E' %s>%s</emitter>", attributes, modules);
    return test_start_particles(content, NULL);
}

void test_play(GessoSimulation *simulation, double seconds, int frame_rate)
{
    for (long frames = lround(seconds * frame_rate); frames > 0; frames--) {
        gesso_simulation_advance(simulation, 1.0 / frame_rate);
        gesso_simulation_draw(simulation, NULL);
    }
}

GessoParticleSurvey test_survey_at(GessoSimulation *simulation, double time, int emitter)
{
    gesso_simulation_run_to(simulation, time);
    return gesso_simulation_survey(simulation, emitter);
}

GArray *test_list_records(GessoSimulation *simulation, size_t batch)
{
    const GessoParticleFrame *frame = gesso_simulation_draw(simulation, NULL);
    GArray *records = g_array_new(FALSE, TRUE, sizeof(GessoLongParticleRecord));
    if (batch >= frame->batch_count)
        return records;
    const GessoParticleBatch *found = &frame->batches[batch];
    g_array_set_size(records, found->count);
    for (size_t i = 0; i < found->count; i++)
        memcpy(test_get_record(records, i), frame->records + found->offset + i * found->stride, found->stride);
    return records;
}

double test_from_half(uint16_t half)
{
    const int exponent = half >> 10 & 31, fraction = half & 1023;
    const double size = exponent == 31  ? NAN
                        : exponent == 0 ? ldexp(fraction, -24)
                                        : ldexp(1024 + fraction, exponent - 25);
    return half >> 15 ? -size : size;
}
