/* A system's viewport, with its toolbar, handles and figures, over its timeline. It adds their actions to `page`. */
#pragma once

#include "panels/particles/session/player.h"
#include "viewport/viewport.h"

#define GESSO_TYPE_PARTICLE_PREVIEW (gesso_particle_preview_get_type())
G_DECLARE_FINAL_TYPE(GessoParticlePreview, gesso_particle_preview, GESSO, PARTICLE_PREVIEW, AdwBin)

GtkWidget *gesso_particle_preview_new(GessoPage *page, const GessoServices *services, GessoParticleSelection *selection,
                                      GessoParticlePlayer *player);

GessoViewport *gesso_particle_preview_get_viewport(GessoParticlePreview *preview);

/* As shown, with its camera, backdrop, ground, grid and bloom; or NULL. */
GessoScene *gesso_particle_preview_copy_scene(GessoParticlePreview *preview);
bool gesso_particle_preview_is_settled(GessoParticlePreview *preview); /* It has shown the present document. */

/* Its camera, its switches and the playback. */
void gesso_particle_preview_save_view(GessoParticlePreview *preview, GVariantDict *view);
void gesso_particle_preview_restore_view(GessoParticlePreview *preview, GVariantDict *view);
