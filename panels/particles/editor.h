/* The four parts that edit one particle system: the preview beside the emitters, and for the docked panels the
 * properties and the curves. It plays only while it is in view. */
#pragma once

#include "panels/particles/session/player.h"

#define GESSO_TYPE_PARTICLE_EDITOR (gesso_particle_editor_get_type())
G_DECLARE_FINAL_TYPE(GessoParticleEditor, gesso_particle_editor, GESSO, PARTICLE_EDITOR, AdwBin)

/* It adds its actions to `page`, and must last as long. */
GtkWidget *gesso_particle_editor_new(GessoPage *page, const GessoServices *services, GessoPropertyDocument *document);

GessoParticlePlayer *gesso_particle_editor_get_player(GessoParticleEditor *editor);
GPtrArray *gesso_particle_editor_get_materials(GessoParticleEditor *editor); /* Borrowed: those it has edited. */

/* Selects the emitter or module that a problem at that line is about, or that stands there. */
void gesso_particle_editor_show_line(GessoParticleEditor *editor, int line);

/* As a page's functions of these names. */
GtkWidget *gesso_particle_editor_get_panel(GessoParticleEditor *editor, const char *panel);
bool gesso_particle_editor_take_file(GessoParticleEditor *editor, const char *path);
bool gesso_particle_editor_is_settled(GessoParticleEditor *editor);
void gesso_particle_editor_save_view(GessoParticleEditor *editor, GVariantDict *view);
void gesso_particle_editor_restore_view(GessoParticleEditor *editor, GVariantDict *view);
