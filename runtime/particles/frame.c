#include "runtime/particles/frame.h"

#include "resources/core/serial.h"
#include "resources/formats/image.h"

#include <math.h>

GessoParticleFrame *gesso_particle_frame_freeze(const GessoParticleFrame *frame)
{
    GessoParticleFrame *frozen = g_atomic_rc_box_new(GessoParticleFrame);
    *frozen = *frame;
    frozen->serial = gesso_next_serial();
    frozen->records = g_memdup2(frame->records, frame->size);
    frozen->batches = g_memdup2(frame->batches, frame->batch_count * sizeof *frame->batches);
    for (size_t i = 0; i < frozen->batch_count; i++)
        if (frozen->batches[i].mesh)
            gesso_mesh_ref(frozen->batches[i].mesh);
    return frozen;
}

GessoParticleFrame *gesso_particle_frame_ref(GessoParticleFrame *frozen)
{
    return g_atomic_rc_box_acquire(frozen);
}

static void clear_frame(gpointer data)
{
    GessoParticleFrame *frozen = data;
    for (size_t i = 0; i < frozen->batch_count; i++)
        g_clear_pointer(&frozen->batches[i].mesh, gesso_mesh_unref);
    g_free(frozen->batches);
    g_free(frozen->records);
}

void gesso_particle_frame_unref(GessoParticleFrame *frozen)
{
    g_atomic_rc_box_release_full(frozen, clear_frame);
}

static float get_length(float x, float y, float z)
{
    return sqrtf(x * x + y * y + z * z);
}

static float get_sprite_radius(const GessoParticleRecord *record, const GessoParticleBatch *batch)
{
    float height = fabsf(record->size);
    if (batch->facing == GESSO_FACING_VELOCITY && batch->stride == sizeof(GessoLongParticleRecord)) {
        const uint16_t *velocity = ((const GessoLongParticleRecord *)record)->direction;
        height += batch->stretch * get_length(gesso_half_to_float(velocity[0]), gesso_half_to_float(velocity[1]),
                                              gesso_half_to_float(velocity[2]));
    }
    return get_length(record->size * batch->aspect * (0.5f + fabsf(batch->pivot[0])),
                      height * (0.5f + fabsf(batch->pivot[1])), 0);
}

static float get_radius(const GessoParticleRecord *record, const GessoParticleBatch *batch)
{
    if (batch->drawn_as == GESSO_DRAWN_SPRITES)
        return get_sprite_radius(record, batch);
    if (batch->drawn_as == GESSO_DRAWN_STRIPS)
        return fabsf(record->size) / 2;
    const GessoBounds *mesh = &batch->mesh->bounds;
    return fabsf(record->size) * (get_length(mesh->centre[0], mesh->centre[1], mesh->centre[2]) + mesh->radius);
}

bool gesso_particle_record_get_reach(const GessoParticleRecord *record, const GessoParticleBatch *batch, float reach[3])
{
    /* A strip is drawn up to a point where it has no width. */
    if (record->size == 0 && batch->drawn_as != GESSO_DRAWN_STRIPS)
        return false;
    if (batch->drawn_as == GESSO_DRAWN_MESHES && !batch->mesh)
        return false;

    const float radius = get_radius(record, batch);
    const bool lies_flat = batch->drawn_as == GESSO_DRAWN_SPRITES && batch->facing == GESSO_FACING_FIXED;
    for (int axis = 0; axis < 3; axis++)
        reach[axis] = lies_flat ? radius * sqrtf(MAX(1 - batch->axis[axis] * batch->axis[axis], 0)) : radius;
    return isfinite(radius + record->position[0] + record->position[1] + record->position[2]);
}

bool gesso_particle_frame_measure(const GessoParticleFrame *frame, GessoBounds *bounds)
{
    GessoBounds all = {.min = {INFINITY, INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t index = 0; index < frame->batch_count; index++) {
        const GessoParticleBatch *batch = &frame->batches[index];
        for (size_t i = 0; i < batch->count; i++) {
            const GessoParticleRecord *record = gesso_particle_frame_get_record(frame, batch, i);
            float reach[3];
            if (!gesso_particle_record_get_reach(record, batch, reach))
                continue;
            for (int axis = 0; axis < 3; axis++) {
                all.min[axis] = MIN(all.min[axis], record->position[axis] - reach[axis]);
                all.max[axis] = MAX(all.max[axis], record->position[axis] + reach[axis]);
            }
        }
    }
    if (all.min[0] > all.max[0])
        return false;
    *bounds = gesso_bounds_of_box(all.min, all.max);
    return true;
}
