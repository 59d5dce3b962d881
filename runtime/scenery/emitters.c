#include "runtime/scenery/emitters.h"

#include "runtime/level/terrains.h"
#include "runtime/particles/simulation.h"

#include <cglm/mat4.h>
#include <cglm/quat.h>
#include <string.h>

#define LONGEST_WARM_UP 4.0 /* Seconds. */
#define PEAK 0.25           /* The part of its length at which a system that ends is shown. */
#define PAUSE 0.5           /* Seconds between its rounds, while editing. */
#define TURF 0.1F           /* Metres. */
#define SLICE 0.05          /* Seconds that are simulated between looks at the clock. */
#define MOST_LAG 1.0        /* Seconds. A system that cannot keep up runs slow. */

typedef struct {
    GessoParticleSystem *system;
    GessoSimulation *simulation;
    GessoParticleFrame *frame; /* Of the simulation as it is, or NULL. */
    GessoPose pose;
    double start; /* The level's time at which its own is 0. */
    bool is_on, has_caught_up;
} Emitter;

struct GessoLevelEmitters {
    GHashTable *running, *former; /* Of Emitter, by its entity's id. */
    const GessoGeometry *geometry;
    const GessoSceneryOptions *options;
    double time;
    bool is_playing, is_fresh, is_behind;
    gint64 deadline;
};

static void free_emitter(gpointer data)
{
    Emitter *emitter = data;
    g_clear_pointer(&emitter->frame, gesso_particle_frame_unref);
    gesso_simulation_free(emitter->simulation);
    gesso_particle_system_unref(emitter->system);
    g_free(emitter);
}

static GHashTable *new_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_emitter);
}

GessoLevelEmitters *gesso_level_emitters_new(void)
{
    GessoLevelEmitters *emitters = g_new0(GessoLevelEmitters, 1);
    emitters->running = new_table();
    emitters->time = INFINITY;
    return emitters;
}

void gesso_level_emitters_free(GessoLevelEmitters *emitters)
{
    g_hash_table_unref(emitters->running);
    g_free(emitters);
}

void gesso_level_emitters_begin(GessoLevelEmitters *emitters, const GessoGeometry *geometry,
                                const GessoLevelMoment *moment, const GessoSceneryOptions *options)
{
    emitters->is_fresh = moment->time < emitters->time || moment->is_playing != emitters->is_playing;
    if (emitters->is_fresh)
        g_hash_table_remove_all(emitters->running);
    emitters->former = emitters->running;
    emitters->running = new_table();
    emitters->geometry = geometry;
    emitters->options = options;
    emitters->time = moment->time;
    emitters->is_playing = moment->is_playing;
    emitters->is_behind = false;
    emitters->deadline = options->particle_limit > 0
                             ? g_get_monotonic_time() + (gint64)(options->particle_limit * G_TIME_SPAN_SECOND)
                             : G_MAXINT64;
}

static bool is_fixed_mesh(const GessoSolid *solid, void *unused)
{
    return gesso_solid_is_fixed(solid, NULL) && !solid->terrain;
}

/* A terrain stops only what goes into it, and also what has been born or rounded to just beneath its surface. */
static void trace_ground(const GessoSolid *ground, vec3s start, vec3s way, GessoParticleHit *nearest)
{
    const vec3s end = glms_vec3_add(start, way);
    float height = 0;
    vec3s normal;
    if (!ground->collides || end.y > ground->max[1] ||
        !gesso_terrain_find_height(ground->terrain, end.x, end.z, &height, NULL) || end.y > height ||
        !gesso_terrain_find_height(ground->terrain, start.x, start.z, &height, &normal) || start.y < height - TURF)
        return;
    const float length = glms_vec3_norm(way);
    GessoTerrainHit hit = {.normal = normal};
    if (start.y > height && !gesso_terrain_cast_ray(ground->terrain, start, glms_vec3_divs(way, length), length, &hit))
        hit.distance = length;
    if (hit.distance / length < nearest->fraction)
        *nearest = (GessoParticleHit){hit.distance / length, {hit.normal.x, hit.normal.y, hit.normal.z}};
}

void gesso_geometry_trace_particles(const GessoGeometry *geometry, const float *const from[3], const float *const to[3],
                                    size_t count, GessoParticleHit *hits)
{
    size_t ground_count = 0;
    const GessoSolid *grounds = gesso_geometry_get_grounds(geometry, &ground_count);
    for (size_t i = 0; i < count; i++) {
        const vec3s start = {{from[0][i], from[1][i], from[2][i]}};
        const vec3s way = {{to[0][i] - start.x, to[1][i] - start.y, to[2][i] - start.z}};
        const float length = glms_vec3_norm(way);
        if (!isnormal(length))
            continue;
        GessoRayHit hit;
        if (gesso_geometry_cast_ray(geometry, start, glms_vec3_divs(way, length), length, is_fixed_mesh, NULL, &hit))
            hits[i] = (GessoParticleHit){hit.distance / length, {hit.normal.x, hit.normal.y, hit.normal.z}};
        for (size_t k = 0; k < ground_count; k++)
            if (gesso_ground_can_be_read(&grounds[k]))
                trace_ground(&grounds[k], start, way, &hits[i]);
    }
}

static void trace(const float *const from[3], const float *const to[3], size_t count, GessoParticleHit *hits,
                  void *data)
{
    gesso_geometry_trace_particles(((const GessoLevelEmitters *)data)->geometry, from, to, count, hits);
}

GessoPose gesso_pose_of_matrix(const float world[16])
{
    GessoPlacing placing = gesso_placing_split(world);
    placing.scale = (vec3s){{1, 1, 1}};
    mat4 matrix;
    versor rotation;
    gesso_placing_compose(&placing, (float *)matrix);
    glm_mat4_quat(matrix, rotation);
    GessoPose pose;
    memcpy(pose.position, world + 12, sizeof pose.position);
    memcpy(pose.rotation, rotation, sizeof pose.rotation);
    return pose;
}

double gesso_level_emitter_find_lead(const GessoParticleSystem *system, bool is_playing, bool is_under_way)
{
    const double length = gesso_particle_system_get_length(system);
    const double lead =
        gesso_particle_system_is_endless(system) ? (is_under_way ? length : 0) : (is_playing ? 0 : PEAK * length);
    return fmin(lead, LONGEST_WARM_UP);
}

static Emitter *new_emitter(GessoLevelEmitters *emitters, const GessoEntity *entity, GessoParticleSystem *system,
                            bool is_under_way)
{
    const GessoSimulationOptions options = {
        .has_seed = true, .seed = gesso_node_id_to_seed(entity->id), .threads = 1, .trace = trace, .data = emitters};
    const double lead = gesso_level_emitter_find_lead(system, emitters->is_playing, is_under_way);
    Emitter *emitter = g_new(Emitter, 1);
    *emitter = (Emitter){
        .system = gesso_particle_system_ref(system),
        .simulation = gesso_simulation_new(system, &options),
        .pose = gesso_pose_of_matrix(entity->world),
        .start = (emitters->is_fresh && emitters->is_playing ? 0 : emitters->time) - lead,
        .is_on = true,
    };
    gesso_simulation_teleport(emitter->simulation, emitter->pose);
    return emitter;
}

static bool is_stale(const Emitter *emitter, const GessoEntity *entity, const GessoParticleSystem *system)
{
    const GessoPose pose = gesso_pose_of_matrix(entity->world);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 against -0 costs one needless start.
    return emitter->system != system || memcmp(&pose, &emitter->pose, sizeof pose) != 0;
}

/* While editing, a system that ends goes round and round. */
static bool is_over(const GessoLevelEmitters *emitters, const Emitter *emitter)
{
    return !emitters->is_playing && !gesso_particle_system_is_endless(emitter->system) &&
           emitters->time - emitter->start > gesso_particle_system_get_length(emitter->system) + PAUSE;
}

static Emitter *take_emitter(GessoLevelEmitters *emitters, const GessoEntity *entity, GessoParticleSystem *system,
                             bool is_on)
{
    g_autofree gpointer id = NULL;
    Emitter *emitter = NULL;
    g_hash_table_steal_extended(emitters->former, entity->id.text, &id, (gpointer *)&emitter);
    const bool repeats = emitter && is_over(emitters, emitter);
    if (emitter && (repeats || is_stale(emitter, entity, system) || (is_on ? !emitter->is_on : !emitters->is_playing)))
        g_clear_pointer(&emitter, free_emitter);
    if (!emitter && is_on)
        emitter =
            new_emitter(emitters, entity, system, !emitters->is_playing || gesso_entity_get_flag(entity, "enabled"));
    if (emitter && repeats)
        emitter->start = emitters->time;
    if (emitter && !is_on && emitter->is_on) {
        gesso_simulation_stop(emitter->simulation);
        emitter->is_on = false;
    }
    return emitter;
}

static bool is_late(const GessoLevelEmitters *emitters)
{
    return g_get_monotonic_time() > emitters->deadline;
}

/* However late it is, one that is under way takes a slice, and so does the first of those that are warming up. */
static void run(GessoLevelEmitters *emitters, Emitter *emitter)
{
    if (!emitter->has_caught_up && emitters->is_behind && is_late(emitters))
        return;
    const double goal = emitters->time - emitter->start;
    double reached = gesso_simulation_get_time(emitter->simulation);
    while (reached < goal) {
        reached = fmin(reached + SLICE, goal);
        gesso_simulation_run_to(emitter->simulation, reached);
        g_clear_pointer(&emitter->frame, gesso_particle_frame_unref);
        if (is_late(emitters))
            break;
    }
    if (emitter->has_caught_up)
        emitter->start += fmax(goal - reached - MOST_LAG, 0);
    emitter->has_caught_up |= reached >= goal;
    emitters->is_behind |= reached < goal;
}

void gesso_level_emitters_add(GessoLevelEmitters *emitters, GessoScene *scene, const GessoEntity *entity,
                              const GessoParticleArt *art, bool is_on)
{
    Emitter *emitter = take_emitter(emitters, entity, art->system, is_on);
    if (!emitter)
        return;
    run(emitters, emitter);
    g_hash_table_insert(emitters->running, g_strdup(entity->id.text), emitter);
    if (!emitter->has_caught_up && gesso_simulation_get_time(emitter->simulation) == 0)
        return;
    if (!emitter->frame) {
        const vec3s eye = emitters->options->eye;
        const GessoParticleView view = {.eye = {eye.x, eye.y, eye.z}};
        emitter->frame = gesso_particle_frame_freeze(gesso_simulation_draw(emitter->simulation, &view));
    }
    gesso_scene_add_particles(scene, emitter->frame, art->looks, gesso_particle_system_count_emitters(art->system));
}

bool gesso_level_emitters_end(GessoLevelEmitters *emitters)
{
    g_clear_pointer(&emitters->former, g_hash_table_unref);
    return !emitters->is_behind;
}
