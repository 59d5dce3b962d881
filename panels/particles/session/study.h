/* What playing a system through once tells: where its particles are, and how each emitter looks at its best. */
#pragma once

#include "runtime/particles/rehearsal.h"

#include <gio/gio.h>

typedef struct {
    GessoParticleFrame *frame; /* Of that emitter alone; NULL if it never shows anything. */
    GessoBounds bounds;
    double time;
} GessoSitting;

typedef struct {
    GessoParticleSystem *system;
    GessoRehearsal rehearsal;
    GessoBounds focus;
    GessoSitting *sittings; /* One for each emitter. */
} GessoStudy;

void gesso_study_free(GessoStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoStudy, gesso_study_free)

/* On another thread. Of a heavy system it sees only as much as it can simulate in a fraction of a second. */
void gesso_study_async(GessoParticleSystem *system, const GessoRehearsal *rehearsal, double length,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
GessoStudy *gesso_study_finish(GAsyncResult *result); /* NULL if it was cancelled; `data` may be gone then. */
