/* The same seed gives the same particles, whatever runs them. These tests walk the catalogue, so they cover a new
 * module at once. */
#include "tests/runtime/particles/running.h"

#include <math.h>
#include <string.h>

#define MOMENT 0.625 /* A whole number of frames at each rate tried, and between two steps. */

static const char source[] = "<parameter name='Half' value='0.5'/>"
                             "<emitter name='Source'><spawn rate='40'/><lifetime seconds='0.2 .. "
                             "0.4'/><velocity-cone/><event name='event'/></emitter>";
static const char body[] = "<lifetime seconds='0.1 .. 0.7'/><velocity-cone angle='170'/><acceleration/>";

static GessoPose go_round(double time, void *data)
{
    return (GessoPose){{(float)sin(3 * time), 0.2F, (float)cos(3 * time)}, {0, (float)sin(time), 0, (float)cos(time)}};
}

static void trace_ground(const float *const from[3], const float *const to[3], size_t count, GessoParticleHit *hits,
                         void *data)
{
    for (size_t i = 0; i < count; i++)
        if (from[1][i] >= 0 && to[1][i] < 0)
            hits[i] = (GessoParticleHit){from[1][i] / (from[1][i] - to[1][i]), {0, 1, 0}};
}

static void append_numbers(GString *text, const GessoProperty *property, GRand *random, bool extreme)
{
    static const double extremes[] = {0, 0, 1e-30, -1e-30, 1, -1, 3e38, -3e38, 1e9};
    const GessoRange usual = gesso_range_is_set(property->slider) ? property->slider : (GessoRange){0, 1};
    for (int i = 0; i < gesso_property_get_count(property); i++) {
        double number = extreme ? extremes[g_rand_int_range(random, 0, G_N_ELEMENTS(extremes))]
                                : MIN(g_rand_double_range(random, usual.min, usual.max),
                                      g_rand_double_range(random, usual.min, usual.max));
        if (gesso_range_is_set(property->limits))
            number = CLAMP(number, property->limits.min, property->limits.max);
        g_string_append_printf(text, " %.9g", property->type == GESSO_VALUE_FLOAT ? number : floor(number));
    }
}

static void append_distribution(GString *text, const GessoProperty *property, GessoForm form, GRand *random,
                                bool extreme)
{
    if (form == GESSO_FORM_PARAMETER) {
        g_string_append(text, "$Half");
        return;
    }
    const bool is_curve = form & (GESSO_FORM_CURVE | GESSO_FORM_RANGE_CURVE);
    const int keys = is_curve ? g_rand_int_range(random, 2, 12) : 1;
    for (int key = 0; key < keys; key++) {
        if (is_curve)
            g_string_append_printf(text, "%s%g:", key > 0 ? ";" : "", key / (keys - 1.0));
        append_numbers(text, property, random, extreme);
        if (form & (GESSO_FORM_RANGE | GESSO_FORM_RANGE_CURVE)) {
            g_string_append(text, " ..");
            append_numbers(text, property, random, extreme);
        }
        if (is_curve && g_rand_int_range(random, 0, 8) == 0)
            g_string_append(text, " cubic");
    }
}

/* With no form, it keeps its defaults. */
static void append_module(GString *text, const GessoSchema *schema, GessoForm form, GRand *random, bool extreme)
{
    g_string_append_printf(text, "<%s", schema->name);
    for (const GessoProperty *property = schema->properties; property < schema->properties + schema->property_count;
         property++) {
        if (g_strcmp0(property->refers_to, "emitter") == 0) {
            g_string_append_printf(text, " %s='Source'", property->name);
        } else if (form && property->type == GESSO_VALUE_KEYWORD) {
            const int choice = g_rand_int_range(random, 0, (int)g_strv_length((char **)property->options));
            g_string_append_printf(text, " %s='%s'", property->name, property->options[choice]);
        } else if (form && property->type == GESSO_VALUE_BOOL) {
            g_string_append_printf(text, " %s='%s'", property->name, g_rand_boolean(random) ? "true" : "false");
        } else if (form && gesso_property_is_numeric(property)) {
            g_string_append_printf(text, " %s='", property->name);
            append_distribution(text, property, property->forms & form ? form : GESSO_FORM_CONSTANT, random, extreme);
            g_string_append_c(text, '\'');
        }
    }
    const bool is_event = g_str_equal(schema->name, "event");
    g_string_append(text, is_event ? " name='own'/>" : "/>");
}

static GessoParticleSystem *load_with_module(const GessoSchema *schema, GessoForm form, GRand *random, bool extreme)
{
    g_autoptr(GString) text = g_string_new(source);
    g_string_append_printf(text, "<emitter name='E' duration='0.4' space='%s' %s><spawn rate='700'/>%s",
                           g_rand_boolean(random) ? "local" : "world", extreme ? "capacity='100'" : "", body);
    append_module(text, schema, form, random, extreme);
    g_string_append(text, "</emitter>");
    g_test_message("%s", strstr(text->str, body) + strlen(body));
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    return test_load_particles(text->str, extreme ? problems : NULL);
}

static char *digest(GessoSimulation *simulation)
{
    const GessoParticleFrame *frame = gesso_simulation_draw(simulation, &(GessoParticleView){.eye = {1, 2, 5}});
    const GessoParticleSurvey survey = gesso_simulation_survey(simulation, -1);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    if (frame->size > 0)
        g_checksum_update(sum, frame->records, (gssize)frame->size);
    g_checksum_update(sum, (const guchar *)frame->lights, (gssize)(frame->light_count * sizeof *frame->lights));
    g_checksum_update(sum, (const guchar *)&survey, sizeof survey);
    return g_strdup(g_checksum_get_string(sum));
}

static char *play(GessoParticleSystem *system, int frame_rate, GessoSimulationOptions options)
{
    options.pose = go_round;
    options.trace = trace_ground;
    g_autoptr(GessoSimulation) simulation = gesso_simulation_new(system, &options);
    if (frame_rate > 0) {
        test_play(simulation, MOMENT, frame_rate);
        return digest(simulation);
    }
    /* In a copy that outlives its original. */
    gesso_simulation_run_to(simulation, 0.31);
    g_autoptr(GessoSimulation) copy = gesso_simulation_copy(simulation);
    g_clear_pointer(&simulation, gesso_simulation_free);
    gesso_simulation_run_to(copy, MOMENT);
    return digest(copy);
}

static void assert_same(const char *expected, char *digested)
{
    g_assert_cmpstr(digested, ==, expected);
    g_free(digested);
}

static void test_every_module_in_every_form(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (const GessoModuleInfo *const *module = gesso_modules_get_all(); *module; module++)
        for (int form = 0; form <= GESSO_FORM_PARAMETER; form = MAX(2 * form, 1)) {
            g_autoptr(GessoParticleSystem) system = load_with_module(&(*module)->schema, form, random, false);
            g_autofree char *expected = play(system, 8, (GessoSimulationOptions){0});
            assert_same(expected, play(system, 144, (GessoSimulationOptions){0}));
            assert_same(expected, play(system, 24, (GessoSimulationOptions){.portable = true}));
            assert_same(expected, play(system, 0, (GessoSimulationOptions){0}));
        }
}

static void test_threads_with_all_modules(void)
{
    g_autoptr(GString) text = g_string_new(source);
    g_string_append_printf(text, "<emitter name='E' sort='depth'><burst count='36000' time='0.52'/>%s", body);
    for (const GessoModuleInfo *const *module = gesso_modules_get_all(); *module; module++)
        if (!g_str_equal((*module)->schema.name, "beam") && !g_str_equal((*module)->schema.name, "lifetime"))
            append_module(text, &(*module)->schema, 0, NULL, false);
    g_string_append(text, "<event name='own' on='collision' chance='0.1'/></emitter>"
                          "<emitter><spawn-on-event event='own' inherit='1'/><lifetime/></emitter>");
    g_autoptr(GessoParticleSystem) system = test_load_particles(text->str, NULL);
    g_autofree char *expected = play(system, 8, (GessoSimulationOptions){.threads = 1});
    assert_same(expected, play(system, 16, (GessoSimulationOptions){.threads = 2}));
    assert_same(expected, play(system, 0, (GessoSimulationOptions){.threads = 5, .portable = true}));
    g_autofree char *other = play(system, 8, (GessoSimulationOptions){.has_seed = true, .seed = 8});
    g_assert_cmpstr(other, !=, expected);
}

static gpointer play_on_threads(gpointer system)
{
    return play(system, 16, (GessoSimulationOptions){.threads = 3});
}

/* So many that their records bypass the cache. */
static void test_large_simulations_at_once(void)
{
    g_autoptr(GessoParticleSystem) system =
        test_load_particles("<emitter><burst count='340000' time='0.5'/><lifetime seconds='0.1 .. "
                            "2'/><velocity-cone/><colour-over-life/></emitter>",
                            NULL);
    GThread *thread = g_thread_new("other", play_on_threads, system);
    char *mine = play_on_threads(system);
    g_autofree char *expected = play(system, 8, (GessoSimulationOptions){.threads = 1, .portable = true});
    assert_same(expected, mine);
    assert_same(expected, g_thread_join(thread));
}

static void assert_finite(GessoSimulation *simulation)
{
    const GessoParticleFrame *frame = gesso_simulation_draw(simulation, NULL);
    for (const GessoParticleBatch *batch = frame->batches; batch < frame->batches + frame->batch_count; batch++)
        for (size_t i = 0; i < batch->count; i++) {
            GessoLongParticleRecord record = {0};
            memcpy(&record, frame->records + batch->offset + i * batch->stride, batch->stride);
            double sum =
                (double)record.base.position[0] + record.base.position[1] + record.base.position[2] + record.base.size;
            for (int j = 0; j < 4; j++)
                sum += test_from_half(record.base.colour[j]) + test_from_half(record.custom[j]) +
                       test_from_half(record.direction[j % 3]);
            g_assert_true(isfinite(sum) && record.base.size >= 0);
        }
    for (const GessoParticleLight *light = frame->lights; light < frame->lights + frame->light_count; light++)
        g_assert_true(isfinite((double)light->position[0] + light->radius + light->colour[0] + light->colour[1] +
                               light->colour[2]));
}

static void test_extreme_values_leave_frames_finite(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (const GessoModuleInfo *const *module = gesso_modules_get_all(); *module; module++)
        for (int round = 0; round < 15; round++) {
            g_autoptr(GessoParticleSystem) system = load_with_module(&(*module)->schema, 1 << round % 5, random, true);
            g_autoptr(GessoSimulation) simulation =
                gesso_simulation_new(system, &(GessoSimulationOptions){.portable = round % 2, .trace = trace_ground});
            gesso_simulation_set_parameter(simulation, "Half",
                                           &(float){round < 5    ? 3e38F
                                                    : round < 10 ? -3e38F
                                                                 : 0},
                                           1);
            gesso_simulation_run_to(simulation, 0.1);
            assert_finite(simulation);
            gesso_simulation_move(simulation, (GessoPose){{NAN, round % 3 ? 0 : INFINITY, 1}, {NAN, 0, 0, 1}});
            gesso_simulation_run_to(simulation, 0.23);
            assert_finite(simulation);
        }
}

static void test_modules_have_their_own_streams(void)
{
    const char *spray = "<spawn rate='500'/><lifetime seconds='0.5 .. 1.5'/><velocity-cone/>";
    g_autoptr(GessoSimulation) plain = test_start_emitter("", spray);
    g_autofree char *content =
        g_strdup_printf("<emitter name='Other' warm-up='9.3'>%s</emitter><emitter name='E'><size/><drag "
                        "enabled='false'/>%s<colour value='0 0 0 1 .. 1 1 1 1'/></emitter>",
                        spray, spray);
    g_autoptr(GessoSimulation) dressed = test_start_particles(content, NULL);
    const GessoParticleSurvey expected = test_survey_at(plain, 2, 0), found = test_survey_at(dressed, 2, 1);
    g_assert_cmpmem(found.centroid, sizeof found.centroid, expected.centroid, sizeof expected.centroid);
}

/* The sum of two independent even draws from 0 to 1 has a variance of 1/6; that of one draw doubled, 1/3. */
static void test_twin_modules_draw_apart(void)
{
    const char *twins[] = {"<size value='0 .. 1'/><size value='0 .. 1'/>",
                           "<size id='a' value='0 .. 1'/><size id='a' value='0 .. 1'/>"};
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++) {
        g_autofree char *modules = g_strconcat("<burst count='20000'/><lifetime/>", twins[i], NULL);
        g_autoptr(GessoSimulation) simulation = test_start_emitter("", modules);
        g_autoptr(GArray) records = test_list_records(simulation, 0);
        double variance = 0, likeness = 0;
        for (guint j = 1; j < records->len; j++) {
            const double size = test_get_record(records, j)->base.size - 1;
            variance += size * size / records->len;
            likeness += size * (test_get_record(records, j - 1)->base.size - 1) / records->len;
        }
        g_assert_cmpfloat_with_epsilon(variance, 1.0 / 6, 0.006);
        g_assert_cmpfloat_with_epsilon(likeness, 0, 0.006);
    }
}

/* ---- Counting allocations, by standing in for the C library's functions or through ASan's hook. */

static gint allocations;

/* NOLINTBEGIN */
#ifdef __SANITIZE_ADDRESS__
void __sanitizer_malloc_hook(const volatile void *memory, size_t size)
{
    g_atomic_int_inc(&allocations);
}
#elif defined(__GLIBC__)
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t),
    *__libc_memalign(size_t, size_t);

void *malloc(size_t size)
{
    g_atomic_int_inc(&allocations);
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    g_atomic_int_inc(&allocations);
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    g_atomic_int_inc(&allocations);
    return __libc_realloc(memory, size);
}

int posix_memalign(void **memory, size_t alignment, size_t size)
{
    g_atomic_int_inc(&allocations);
    return (*memory = __libc_memalign(alignment, size)) == NULL;
}
#endif
/* NOLINTEND */

static void test_frames_allocate_nothing(void)
{
    g_autoptr(GString) text = g_string_new(source);
    g_string_append_printf(text, "<emitter name='E' sort='depth'><spawn rate='500'/>%s", body);
    for (const GessoModuleInfo *const *module = gesso_modules_get_all(); *module; module++)
        append_module(text, &(*module)->schema, 0, NULL, false);
    g_string_append(text, "</emitter>");
    const int at_first = g_atomic_int_get(&allocations);
    g_autoptr(GessoSimulation) simulation =
        test_start_particles(text->str, &(GessoSimulationOptions){.pose = go_round, .trace = trace_ground});
    test_play(simulation, 5, 50);
    const int when_full = g_atomic_int_get(&allocations);
    g_assert_cmpint(when_full, >, at_first);
    test_play(simulation, 5, 50);
    g_assert_cmpint(g_atomic_int_get(&allocations), ==, when_full);
}

static void test_particle_takes_little_memory(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_emitter(
        "", "<spawn rate='2000000'/><lifetime seconds='0.1 .. 0.3'/><velocity-cone/><drag/><size/><colour-over-life/>");
    test_play(simulation, 0.5, 20);
    g_assert_cmpuint(gesso_simulation_measure_memory(simulation) / gesso_simulation_count(simulation, 0).alive, <=,
                     128);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/particle-determinism/every-module-in-every-form", test_every_module_in_every_form);
    g_test_add_func("/particle-determinism/threads-with-all-modules", test_threads_with_all_modules);
    g_test_add_func("/particle-determinism/large-simulations-at-once", test_large_simulations_at_once);
    g_test_add_func("/particle-determinism/extreme-values-leave-frames-finite",
                    test_extreme_values_leave_frames_finite);
    g_test_add_func("/particle-determinism/modules-have-their-own-streams", test_modules_have_their_own_streams);
    g_test_add_func("/particle-determinism/twin-modules-draw-apart", test_twin_modules_draw_apart);
    g_test_add_func("/particle-determinism/frames-allocate-nothing", test_frames_allocate_nothing);
    g_test_add_func("/particle-determinism/particle-takes-little-memory", test_particle_takes_little_memory);
    return test_run();
}
