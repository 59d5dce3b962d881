#include "resources/core/paths.h"
#include "resources/import/model.h"
#include "runtime/particles/editing/presets.h"
#include "runtime/particles/rehearsal.h"
#include "tests/support/support.h"

static GessoMesh *find_mesh(const char *path, GessoPlace asker, GessoDiagnostics *problems, void *data)
{
    return gesso_model_import_mesh(path, problems);
}

static void test_a_preset_is_sound_and_all_its_emitters_run(gconstpointer data)
{
    const GessoParticlePreset *preset = data;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_particle_preset_read(preset->name, problems);
    g_autoptr(GessoParticleSystem) system =
        gesso_particle_system_new(root, test_path("far away/a.particles.xml"), find_mesh, NULL, problems);
    g_autoptr(GessoSimulation) simulation = gesso_rehearsal_start(&gesso_default_rehearsal, system, NULL);
    gesso_simulation_run_to(simulation, 5);
    gesso_simulation_report(simulation, problems);
    test_assert_no_problems(problems);
    for (size_t i = 0; i < gesso_particle_system_count_emitters(system); i++) {
        const GessoEmitterInfo *emitter = gesso_particle_system_get_emitter(system, i);
        g_assert_cmpuint(gesso_simulation_count(simulation, i).spawned, >, 0);
        g_assert_true(!emitter->texture || g_file_test(emitter->texture, G_FILE_TEST_EXISTS));
    }
    g_autofree char *name = g_strdup_printf("thumbnails/particles-%s.png", preset->name);
    g_autofree char *thumbnail = gesso_path_in_stock(name);
    g_assert_true(g_file_test(thumbnail, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const GessoParticlePreset *preset = gesso_particle_presets; preset->name; preset++) {
        g_autofree char *name = g_strconcat("/presets/", preset->name, NULL);
        g_test_add_data_func(name, preset, test_a_preset_is_sound_and_all_its_emitters_run);
    }
    return test_run();
}
