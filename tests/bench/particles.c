/* bench-particles avx2|portable|limit|streaming-limit COUNT THREADS [FILE]
 * Prints the median nanoseconds for each particle in a frame, the same in processor time, bytes a particle, how many
 * particles there were, and the processor time in the quickest frames, which other load disturbs least.
 * With FILE it plays that system instead of the benchmark's, and COUNT is its parameter Count if it has one. */
#include "resources/xml/xml.h"
#include "runtime/particles/simulation.h"
#include "tests/bench/particle-limit.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define SKIPPED_FRAMES 130
#define TIMED_FRAMES 300

static const char effect[] =
    "<particles version='1'><emitter name='Fountain'>"
    "<spawn rate='%zu'/><lifetime seconds='2'/><velocity-cone speed='5' angle='25'/>"
    "<acceleration value='0 -9.8 0'/><drag strength='1'/><size value='0.1'/>"
    "<size-over-life scale='0: 0.2; 0.33: 1; 0.67: 0.8; 1: 0'/>"
    "<colour-over-life colour='0: 1 1 0.8 1; 0.33: 1 0.6 0.1 1; 0.67: 0.8 0.1 0 0.6; 1: 0.2 0.2 0.2 0'/>"
    "</emitter></particles>";

typedef struct {
    GessoSimulation *simulation;
    ParticleLimit *limit;
    bool streams;
    size_t count;
} Subject;

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double read_resident_bytes(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents("/proc/self/statm", &text, NULL, NULL));
    return g_ascii_strtod(strchr(text, ' '), NULL) * (double)sysconf(_SC_PAGESIZE);
}

static GessoSimulation *start(size_t count, const char *file, GessoSimulationOptions options)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autofree char *path = g_canonicalize_filename(file ? file : "bench.particles.xml", NULL);
    g_autofree char *text = g_strdup_printf(effect, count / 2);
    g_autoptr(GessoNode) root =
        file ? gesso_xml_read(NULL, path, (GessoPlace){0}, problems) : gesso_xml_parse(text, path, problems);
    g_autoptr(GessoParticleSystem) system = root ? gesso_particle_system_new(root, path, NULL, NULL, problems) : NULL;
    if (gesso_diagnostics_count_errors(problems) > 0) {
        g_printerr("%s", gesso_diagnostics_format(problems));
        exit(1);
    }
    GessoSimulation *simulation = gesso_simulation_new(system, &options);
    gesso_simulation_set_parameter(simulation, "Count", &(float){(float)count}, 1);
    return simulation;
}

/* Returns how many records it wrote. */
static size_t play_frame(const Subject *subject)
{
#ifdef __x86_64__
    if (subject->limit) {
        particle_limit_step(subject->limit, subject->streams);
        return subject->count;
    }
#endif
    gesso_simulation_advance(subject->simulation, 1.0 / 60);
    const GessoParticleFrame *frame = gesso_simulation_draw(subject->simulation, NULL);
    size_t records = 0;
    for (size_t i = 0; i < frame->batch_count; i++)
        records += frame->batches[i].count;
    return records;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    if (argc < 4)
        return 2;
    const double bytes_before = read_resident_bytes();
    Subject subject = {.streams = g_str_has_prefix(argv[1], "streaming"), .count = strtoul(argv[2], NULL, 10)};
#ifdef __x86_64__
    if (g_str_has_suffix(argv[1], "limit"))
        subject.limit = particle_limit_new(subject.count);
#endif
    const GessoSimulationOptions options = {.threads = (int)strtol(argv[3], NULL, 10),
                                            .portable = g_str_equal(argv[1], "portable")};
    if (!subject.limit)
        subject.simulation = start(subject.count, argv[4], options);

    for (int i = 0; i < SKIPPED_FRAMES; i++)
        play_frame(&subject);
    double wall[TIMED_FRAMES], processor[TIMED_FRAMES], records = 1;
    for (int i = 0; i < TIMED_FRAMES; i++) {
        const double processor_before = read_clock(CLOCK_PROCESS_CPUTIME_ID), before = read_clock(CLOCK_MONOTONIC);
        records = (double)play_frame(&subject);
        wall[i] = (read_clock(CLOCK_MONOTONIC) - before) / records;
        processor[i] = (read_clock(CLOCK_PROCESS_CPUTIME_ID) - processor_before) / records;
    }
    qsort(wall, TIMED_FRAMES, sizeof *wall, compare);
    qsort(processor, TIMED_FRAMES, sizeof *processor, compare);
    printf("%.3f %.3f %.1f %.0f %.3f\n", wall[TIMED_FRAMES / 2], processor[TIMED_FRAMES / 2],
           (read_resident_bytes() - bytes_before) / records, records, processor[TIMED_FRAMES / 50]);
    return 0;
}
