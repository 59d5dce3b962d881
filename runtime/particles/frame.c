#include "runtime/particles/frame.h"

GessoParticleFrame *gesso_particle_frame_freeze(const GessoParticleFrame *frame)
{
    GessoParticleFrame *frozen = g_atomic_rc_box_new(GessoParticleFrame);
    *frozen = *frame;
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
