/* The shipped systems that a new one starts from. */
#pragma once

#include "resources/core/node.h"

typedef struct {
    const char *name; /* "fire" */
    const char *label;
    const char *description;
} GessoParticlePreset;

extern const GessoParticlePreset gesso_particle_presets[]; /* Ends with a NULL name. The first is the default. */

/* The root of a new document. It names only stock files, so it holds at any path. NULL with an error that lists the
 * presets. */
GessoNode *gesso_particle_preset_read(const char *name, GessoDiagnostics *problems);
