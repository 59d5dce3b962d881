#include "tests/runtime/particles/modules/trial.h"

#include "resources/xml/xml.h"

GessoMesh *trial_model;

static GessoMesh *find_mesh(const char *path, GessoPlace asker, GessoDiagnostics *problems, void *data)
{
    return trial_model && g_str_has_suffix(path, "/model.obj") ? gesso_mesh_ref(trial_model) : NULL;
}

char *trial_emitter(const char *name, const char *attributes, const char *modules)
{
    return g_strdup_printf("<emitter name='%s' loop='false' %s %s>%s</emitter>", name,
                           strstr(attributes, "duration") ? "" : "duration='100'", attributes, modules);
}

GessoSimulation *trial_start_system(const char *body, const GessoSimulationOptions *options)
{
    g_autofree char *text = g_strdup_printf("<particles version='1' seed='7'>%s</particles>", body);
    const char *path = test_path("trial.particles.xml");
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_parse(text, path, problems);
    g_assert_nonnull(root);
    g_autoptr(GessoParticleSystem) system = gesso_particle_system_new(root, path, find_mesh, NULL, problems);
    if (gesso_diagnostics_count_errors(problems) > 0)
        test_assert_no_problems(problems);
    return gesso_simulation_new(system, options ? options : &(GessoSimulationOptions){0});
}

GessoSimulation *trial_start_with(const char *attributes, const char *modules, const GessoSimulationOptions *options)
{
    g_autofree char *body = trial_emitter("E", attributes, modules);
    return trial_start_system(body, options);
}

GessoSimulation *trial_start(const char *modules)
{
    return trial_start_with("", modules, NULL);
}

Shot trial_shoot_emitter(GessoSimulation *simulation, double time, uint32_t emitter, vec3s eye)
{
    gesso_simulation_run_to(simulation, time);
    Shot shot = {.frame = gesso_simulation_draw(simulation, &(GessoParticleView){.eye = {eye.x, eye.y, eye.z}})};
    for (size_t i = 0; i < shot.frame->batch_count; i++)
        if (shot.frame->batches[i].emitter == emitter)
            shot.batch = shot.frame->batches[i];
    shot.count = shot.batch.count;
    return shot;
}

Shot trial_shoot(GessoSimulation *simulation, double time)
{
    return trial_shoot_emitter(simulation, time, 0, gesso_vec3(0, 0, 10));
}

const GessoParticleRecord *shot_get(Shot shot, size_t index)
{
    g_assert_cmpuint(index, <, shot.count);
    return gesso_particle_frame_get_record(shot.frame, &shot.batch, index);
}

const GessoLongParticleRecord *shot_get_long(Shot shot, size_t index)
{
    g_assert_cmpuint(shot.batch.stride, ==, sizeof(GessoLongParticleRecord));
    return (const GessoLongParticleRecord *)shot_get(shot, index);
}

vec3s shot_get_position(Shot shot, size_t index)
{
    return gesso_vec3_load(shot_get(shot, index)->position);
}

vec3s shot_get_direction(Shot shot, size_t index)
{
    const uint16_t *halves = shot_get_long(shot, index)->direction;
    return gesso_vec3(gesso_half_to_float(halves[0]), gesso_half_to_float(halves[1]), gesso_half_to_float(halves[2]));
}

vec3s trial_locate(GessoSimulation *simulation, double time)
{
    const Shot shot = trial_shoot(simulation, time);
    g_assert_cmpuint(shot.count, ==, 1);
    return shot_get_position(shot, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_location_tests();
    add_motion_tests();
    add_collision_tests();
    add_look_tests();
    add_strip_tests();
    add_every_module_tests();
    return test_run();
}
