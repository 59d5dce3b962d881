/* Runs small systems, and reads back what they draw. */
#pragma once

#include "resources/formats/image.h"
#include "resources/formats/vector.h"
#include "runtime/particles/simulation.h"
#include "tests/support/support.h"

#define ONE "<burst count='1'/>"
#define MANY "<burst count='20000'/>"
#define GRAVITY "<acceleration value='0 -10 0'/>"

/* Of `modules` in one emitter that does not loop and lasts for 100 s. Free it. */
char *trial_emitter(const char *name, const char *attributes, const char *modules);

/* `body` is what the root holds. It must load with no error. "model.obj" is `trial_model`. */
GessoSimulation *trial_start_system(const char *body, const GessoSimulationOptions *options);
GessoSimulation *trial_start_with(const char *attributes, const char *modules, const GessoSimulationOptions *options);
GessoSimulation *trial_start(const char *modules);
extern GessoMesh *trial_model;

/* One emitter's batch. It is good until the simulation draws again. */
typedef struct {
    const GessoParticleFrame *frame;
    GessoParticleBatch batch;
    size_t count;
} Shot;

Shot trial_shoot_emitter(GessoSimulation *simulation, double time, uint32_t emitter, vec3s eye);
Shot trial_shoot(GessoSimulation *simulation, double time); /* The first emitter, from 10 m along +Z. */

const GessoParticleRecord *shot_get(Shot shot, size_t index);
const GessoLongParticleRecord *shot_get_long(Shot shot, size_t index);
vec3s shot_get_position(Shot shot, size_t index);
vec3s shot_get_direction(Shot shot, size_t index);

vec3s trial_locate(GessoSimulation *simulation, double time); /* The first emitter's only particle. */

#define assert_near(a, b, tolerance) g_assert_cmpfloat_with_epsilon(a, b, tolerance)
#define assert_at(vector, wanted_x, wanted_y, wanted_z, tolerance)                                                     \
    do {                                                                                                               \
        const vec3s found = (vector);                                                                                  \
        assert_near(found.x, wanted_x, tolerance);                                                                     \
        assert_near(found.y, wanted_y, tolerance);                                                                     \
        assert_near(found.z, wanted_z, tolerance);                                                                     \
    } while (0)

/* Declares `p`, the position of each record in turn, and gives the share of them for which `condition` holds. */
#define SHARE(shot, condition)                                                                                         \
    ({                                                                                                                 \
        size_t holds = 0;                                                                                              \
        for (size_t each = 0; each < (shot).count; each++) {                                                           \
            const vec3s p = shot_get_position(shot, each);                                                             \
            holds += (condition) != 0;                                                                                 \
        }                                                                                                              \
        (double)holds / (double)(shot).count;                                                                          \
    })

void add_location_tests(void);
void add_motion_tests(void);
void add_collision_tests(void);
void add_look_tests(void);
void add_strip_tests(void);
void add_every_module_tests(void);
