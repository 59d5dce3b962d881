/* What is wrong in a file is named, and what is left of it still runs within bounds. */
#include "tests/runtime/particles/running.h"

#include <string.h>

#define IN_SPARKS(modules) "<emitter name='Sparks'><lifetime/>\n" modules "</emitter>"

static const struct {
    const char *content;
    const char *expected[3];
} faults[] = {
    {IN_SPARKS("<burst count='4000000000'/>"), {":2: error: Emitter \"Sparks\", burst", "count"}},
    {IN_SPARKS("<burst count='4000000' repeats='50' interval='0.001'/>"),
     {"error: Emitter \"Sparks\", burst count", "capacity"}},
    {IN_SPARKS("<spawn rate='1e12'/>"), {"error: Emitter \"Sparks\", spawn", "rate"}},
    {IN_SPARKS("<spawn rate='1e6'/><lifetime seconds='99'/>"), {"error: Emitter \"Sparks\", spawn rate", "100000000"}},
    {"<parameter name='P' value='5e7'/>" IN_SPARKS("<spawn rate='$P'/>"), {"error: Emitter \"Sparks\", spawn rate"}},
    {"<parameter name='P' value='-1'/>" IN_SPARKS("<spawn rate='$P'/>"),
     {"error: Emitter \"Sparks\", spawn", "rate", "$P"}},
    {"<parameter name='P' value='1 2'/>" IN_SPARKS("<acceleration value='$P'/>"),
     {"value takes 3 numbers, but $P has 2"}},
    {"<parameter name='Power'/>" IN_SPARKS("<spawn rate='$Powr'/>"),
     {"error: Emitter \"Sparks\"", "did you mean 'Power'"}},
    {"<parameter name='P' value='nan'/>", {"error: Parameter \"P\": value"}},
    {"<parameter name='P'/><parameter name='P'/>", {"error: Parameter \"P\": another"}},
    {"<parameter value='1'/>", {"error: a parameter's name"}},
    {IN_SPARKS("<drag strength='nan'/>"), {"error: Emitter \"Sparks\", drag", "strength"}},
    {IN_SPARKS("<size-over-life scale='1: 0; 0: 1'/>"), {"error: Emitter \"Sparks\", size-over-life", "scale"}},
    {IN_SPARKS("<sprite facing='sideways'/>"), {"error: Emitter \"Sparks\", sprite", "facing"}},
    {IN_SPARKS("<darg/>"), {"warning: Emitter \"Sparks\"", "did you mean 'drag'"}},
    {IN_SPARKS("<drag strenght='1'/>"), {"warning: Emitter \"Sparks\", drag", "did you mean 'strength'"}},
    {IN_SPARKS("<burst time='3'/>"), {"warning: Emitter \"Sparks\", burst time", "never"}},
    {IN_SPARKS("<size id='1'/><drag id='1'/>"), {"warning: Emitter \"Sparks\", drag", "id '1'"}},
    {IN_SPARKS("") IN_SPARKS(""), {"warning: Emitter \"Sparks\"", "same name"}},
    {"<emiter/>", {"warning", "did you mean 'emitter'"}},
    {"<drag/>", {"warning", "put it in an emitter"}},
    {"<emitter name='Sparks' duration='0'/>", {"error: Emitter \"Sparks\"", "duration"}},
    {"<emitter name='Sparks'><spawn/></emitter>", {"warning: Emitter \"Sparks\"", "never die"}},
    {"<emitter name='Sparks' warm-up='100'><spawn rate='1e6'/><lifetime/></emitter>",
     {"error: Emitter \"Sparks\", warm-up"}},
    {IN_SPARKS("<event name='pop'/>") "<emitter name='B'><spawn-on-event event='pup'/></emitter>",
     {"warning: Emitter \"B\", spawn-on-event event", "did you mean 'pop'"}},
    {IN_SPARKS("<burst/><event name='pop' on='spawn'/><spawn-on-event event='pop' count='9'/>"),
     {"error: Emitter \"Sparks\", spawn-on-event event", "'pop' feeds itself"}},
    {IN_SPARKS(
         "<burst/><event name='a'/><spawn-on-event event='b'/>") "<emitter name='B'><lifetime/><event "
                                                                 "name='b'/><spawn-on-event event='a'/></emitter>",
     {"error: Emitter \"B\", spawn-on-event event", "feeds itself", "Sparks"}},
    {IN_SPARKS("<burst count='9000'/><event name='a'/>") "<emitter name='B'><lifetime/><spawn-on-event event='a' "
                                                         "count='9000'/></emitter>",
     {"error: Emitter \"B\", spawn-on-event count"}},
    {IN_SPARKS(
         "<event name='a'/><attract-emitter emitter='B'/>") "<emitter name='B'><spawn-on-event event='a'/></emitter>",
     {"error: Emitter \"B\", spawn-on-event event", "\"Sparks\" follows or is attracted"}},
    {IN_SPARKS("<spawn>100</spawn>"), {"warning: Emitter \"Sparks\", spawn", "'100' has no effect"}},
    {"<particles step-rate='0'/>", {"error", "step-rate"}},
};

static void test_faults_are_named(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autoptr(GessoParticleSystem) system = test_load_particles(faults[i].content, problems);
        for (size_t j = 0; j < G_N_ELEMENTS(faults[i].expected) && faults[i].expected[j]; j++)
            test_assert_problem(problems, faults[i].expected[j]);
        g_assert_cmpuint(gesso_diagnostics_count(problems), ==, 1);
        if (strstr(faults[i].content, "warm-up"))
            continue;
        g_autoptr(GessoSimulation) simulation = gesso_simulation_new(system, NULL);
        test_play(simulation, 3, 10);
        g_assert_cmpuint(gesso_simulation_measure_memory(simulation), <, 4 << 20);
    }
}

static void test_newer_version_is_refused(void)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_null(test_load_particles("<particles version='2'/>", problems));
    test_assert_problem(problems, "version 2");
}

static void test_defaults_are_sound(void)
{
    for (const GessoModuleInfo *const *module = gesso_modules_get_all(); *module; module++) {
        g_autofree char *content = g_strdup_printf(IN_SPARKS("<%s/>"), (*module)->schema.name);
        g_autoptr(GessoParticleSystem) system = test_load_particles(content, NULL);
        g_assert_true(gesso_modules_find((*module)->schema.name) == *module);
        for (size_t i = 0; i < (*module)->schema.property_count; i++)
            g_assert_true((*module)->schema.properties[i].label && (*module)->schema.properties[i].tip);
    }
}

static void test_sizes_past_the_limits_are_cut(void)
{
    g_autoptr(GString) text = g_string_new("<emitter>");
    for (int i = 0; i < 5000; i++)
        g_string_append(text, "<colour value='0: 1 1 1 1; 1: 0 0 0 0'/>");
    g_string_append(text, "<burst/></emitter>");
    for (int i = 0; i < 5000; i++)
        g_string_append_printf(text, "<emitter/><parameter name='P%d'/><stranger%d/>", i, i);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoParticleSystem) system = test_load_particles(text->str, problems);
    test_assert_problem(problems, "only 256 emitters");
    test_assert_problem(problems, "only 256 parameters");
    g_assert_cmpuint(gesso_diagnostics_count(problems), <, 500);
    g_assert_cmpuint(gesso_particle_system_count_emitters(system), ==, GESSO_MAX_EMITTERS);
}

static void test_game_cannot_pass_the_limit(void)
{
    g_autoptr(GessoSimulation) simulation =
        test_start_particles("<parameter name='P'/>" IN_SPARKS("<spawn rate='$P'/>"), NULL);
    gesso_simulation_set_parameter(simulation, "P", &(float){1e30F}, 1);
    gesso_simulation_run_to(simulation, 4 / 60.0);
    g_assert_cmpuint(gesso_simulation_count(simulation, 0).alive, ==, GESSO_MAX_PARTICLES);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_simulation_report(simulation, problems);
    test_assert_problem(problems, "warning: Emitter \"Sparks\": some particles were not born");
}

static void test_length_holds_all_of_it(void)
{
    const struct {
        const char *content;
        double length;
        bool is_endless;
    } cases[] = {
        {"<emitter duration='9' loop='false' delay='1'><burst time='0.5'/><lifetime seconds='1 .. 2'/><event "
         "name='a'/></emitter>"
         "<emitter><spawn-on-event event='a'/><lifetime seconds='3'/></emitter>",
         6.5, false},
        {"<emitter duration='2' loops='3'><spawn/><lifetime/></emitter>", 7, false},
        {"<emitter duration='4'><spawn/><lifetime/></emitter>", 4, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoParticleSystem) system = test_load_particles(cases[i].content, NULL);
        g_assert_cmpfloat_with_epsilon(gesso_particle_system_get_length(system), cases[i].length, 1e-6);
        g_assert_cmpint(gesso_particle_system_is_endless(system), ==, cases[i].is_endless);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/particle-faults/faults-are-named", test_faults_are_named);
    g_test_add_func("/particle-faults/newer-version-is-refused", test_newer_version_is_refused);
    g_test_add_func("/particle-faults/defaults-are-sound", test_defaults_are_sound);
    g_test_add_func("/particle-faults/sizes-past-the-limits-are-cut", test_sizes_past_the_limits_are_cut);
    g_test_add_func("/particle-faults/game-cannot-pass-the-limit", test_game_cannot_pass_the_limit);
    g_test_add_func("/particle-faults/length-holds-all-of-it", test_length_holds_all_of_it);
    return test_run();
}
