/* The actions of a page that write pictures: "save-picture", "export-flipbook" and "export-frames", and each with
 * "-to" for scripts. */
#pragma once

#include "panels/particles/export/shoot.h"

typedef struct GessoParticleExports GessoParticleExports;

/* Copies `set`. Files are named after `document`. */
GessoParticleExports *gesso_particle_exports_new(const GessoFilmSet *set, GessoDocument *document);
void gesso_particle_exports_free(GessoParticleExports *exports); /* Cancels those under way. */

/* The settings of the dialogs. */
void gesso_particle_exports_save(GessoParticleExports *exports, GVariantDict *view);
void gesso_particle_exports_restore(GessoParticleExports *exports, GVariantDict *view);
