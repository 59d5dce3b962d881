#include "runtime/particles/rehearsal.h"

#include "resources/formats/image.h"

#include <math.h>

#define EIGHT_LENGTH 6.0972  /* Of x = sin t, z = sin t cos t. */
#define MOMENTS 32           /* At which a stretch of time is looked at. */
#define MOST_LOOKED_AT 512   /* Particles of one batch at one moment. */
#define STRAY_SHARE 0.02     /* Of all that shows, what may lie beyond each side of the bounds. */
#define SPRITE_FULLNESS 0.7f /* A sprite's reach is to its corners, where few show anything. */

const GessoRehearsal gesso_default_rehearsal = {.motion = GESSO_MOTION_STILL, .radius = 2, .speed = 4, .ground = true};
const char *const gesso_motion_names[] = {"still", "circle", "line", "eight", NULL};

double gesso_rehearsal_get_period(const GessoRehearsal *rehearsal)
{
    static const double lengths[GESSO_MOTION_COUNT] = {
        [GESSO_MOTION_CIRCLE] = 2 * G_PI,
        [GESSO_MOTION_LINE] = 4,
        [GESSO_MOTION_EIGHT] = EIGHT_LENGTH,
    };
    const double period = rehearsal->speed > 0 ? lengths[rehearsal->motion] * rehearsal->radius / rehearsal->speed : 0;
    return isfinite(period) && period > 0 ? period : 0;
}

GessoPose gesso_rehearsal_get_pose(const GessoRehearsal *rehearsal, double time)
{
    GessoPose pose = {.rotation = {0, 0, 0, 1}};
    const double period = gesso_rehearsal_get_period(rehearsal);
    if (period == 0)
        return pose;

    const double angle = 2 * G_PI * time / period;
    pose.position[0] = (float)(rehearsal->radius * sin(angle));
    if (rehearsal->motion == GESSO_MOTION_CIRCLE)
        pose.position[2] = (float)(rehearsal->radius * cos(angle));
    else if (rehearsal->motion == GESSO_MOTION_EIGHT)
        pose.position[2] = (float)(rehearsal->radius * sin(angle) * cos(angle));
    return pose;
}

static GessoPose follow_path(double time, void *data)
{
    return gesso_rehearsal_get_pose(data, time);
}

static void trace_ground(const float *const from[3], const float *const to[3], size_t count, GessoParticleHit *hits,
                         void *data)
{
    for (size_t i = 0; i < count; i++)
        if (from[1][i] >= 0 && to[1][i] < 0)
            hits[i] = (GessoParticleHit){from[1][i] / (from[1][i] - to[1][i]), {0, 1, 0}};
}

GessoSimulation *gesso_rehearsal_start(const GessoRehearsal *rehearsal, GessoParticleSystem *system,
                                       const GessoSimulationOptions *options)
{
    GessoSimulationOptions hooked = options ? *options : (GessoSimulationOptions){0};
    hooked.trace = rehearsal->ground ? trace_ground : NULL;
    hooked.pose = gesso_rehearsal_get_period(rehearsal) > 0 ? follow_path : NULL;
    hooked.data = (void *)rehearsal;
    GessoSimulation *simulation = gesso_simulation_new(system, &hooked);
    gesso_simulation_set_distance(simulation, rehearsal->distance);
    return simulation;
}

/* One particle at one moment. */
typedef struct {
    float sides[6]; /* How far it reaches along -X, -Y, -Z, X, Y and Z. */
    float weight;   /* How much it shows. */
} Sighting;

/* By its width and not its area, so that a shower of sparks counts beside a cloud of smoke. */
static float weigh(const GessoParticleRecord *record, const GessoParticleBatch *batch)
{
    float colour[4];
    for (int i = 0; i < 4; i++)
        colour[i] = CLAMP(gesso_half_to_float(record->colour[i]), 0, 1);
    const float brightness = fmaxf(colour[0], fmaxf(colour[1], colour[2]));
    float strength = colour[3];
    if (batch->blend == GESSO_PARTICLES_ADDITIVE)
        strength *= brightness;
    else if (batch->blend == GESSO_PARTICLES_PREMULTIPLIED)
        strength = fmaxf(strength, brightness);
    else if (batch->blend == GESSO_PARTICLES_OPAQUE)
        strength = 1;
    return strength * fabsf(record->size);
}

static void sight_batch(GArray *sightings, const GessoParticleFrame *frame, const GessoParticleBatch *batch)
{
    const size_t count = MIN(batch->count, MOST_LOOKED_AT);
    const float fullness = batch->drawn_as == GESSO_DRAWN_SPRITES ? SPRITE_FULLNESS : 1;
    for (size_t i = 0; i < count; i++) {
        const GessoParticleRecord *record = gesso_particle_frame_get_record(frame, batch, i * batch->count / count);
        Sighting sighting = {.weight = weigh(record, batch) * (float)batch->count / (float)count};
        float reach[3];
        if (!isnormal(sighting.weight) || !gesso_particle_record_get_reach(record, batch, reach))
            continue;
        for (int axis = 0; axis < 3; axis++) {
            sighting.sides[axis] = fullness * reach[axis] - record->position[axis];
            sighting.sides[axis + 3] = fullness * reach[axis] + record->position[axis];
        }
        g_array_append_val(sightings, sighting);
    }
}

static int compare_furthest_first(gconstpointer first, gconstpointer second, gpointer side)
{
    const float a = ((const Sighting *)first)->sides[GPOINTER_TO_INT(side)];
    const float b = ((const Sighting *)second)->sides[GPOINTER_TO_INT(side)];
    return (a < b) - (a > b);
}

static float find_side(GArray *sightings, int side)
{
    g_array_sort_with_data(sightings, compare_furthest_first, GINT_TO_POINTER(side));
    const Sighting *sorted = &g_array_index(sightings, Sighting, 0);
    double spare = 0;
    for (guint i = 0; i < sightings->len; i++)
        spare += STRAY_SHARE * sorted[i].weight;
    guint strays = 0;
    while (strays + 1 < sightings->len && sorted[strays].weight < spare)
        spare -= sorted[strays++].weight;
    return sorted[strays].sides[side];
}

GessoBounds gesso_rehearsal_measure(const GessoRehearsal *rehearsal, GessoParticleSystem *system,
                                    const GessoSimulationOptions *options, double from, double to)
{
    g_autoptr(GessoSimulation) simulation = gesso_rehearsal_start(rehearsal, system, options);
    g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(Sighting));
    const GessoParticleView view = {.eye = {0, 0, 100}};
    for (int moment = 0; moment <= (to > from ? MOMENTS : 0); moment++) {
        gesso_simulation_run_to(simulation, from + (to - from) * moment / MOMENTS);
        const GessoParticleFrame *frame = gesso_simulation_draw(simulation, &view);
        for (size_t i = 0; i < frame->batch_count; i++)
            sight_batch(sightings, frame, &frame->batches[i]);
    }
    if (sightings->len == 0)
        return (GessoBounds){.min = {-1, -1, -1}, .max = {1, 1, 1}, .radius = 1};

    float min[3];
    float max[3];
    for (int axis = 0; axis < 3; axis++) {
        min[axis] = -find_side(sightings, axis);
        max[axis] = find_side(sightings, axis + 3);
    }
    return gesso_bounds_of_box(min, max);
}
