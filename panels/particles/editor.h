/* The four parts that edit one particle system: the preview beside the emitters, and for the docked panels the
 * properties and the curves. */
#pragma once

#include "panels/particles/session/player.h"

#define GESSO_TYPE_PARTICLE_EDITOR (gesso_particle_editor_get_type())
G_DECLARE_FINAL_TYPE(GessoParticleEditor, gesso_particle_editor, GESSO, PARTICLE_EDITOR, AdwBin)

/* It adds its actions to `page`. */
GtkWidget *gesso_particle_editor_new(GessoPage *page, const GessoServices *services, GessoPropertyDocument *document);

GtkWidget *gesso_particle_editor_get_panel(GessoParticleEditor *editor, const char *panel);
