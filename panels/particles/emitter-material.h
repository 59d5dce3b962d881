/* Leads from the selected emitter to its material, and gives it the files that are dropped on the page. */
#pragma once

#include "panels/particles/session/player.h"

/* Opens it in a tab. An emitter with a stock material first gets one of its own, in a new file beside the system. */
void gesso_edit_emitter_material(GessoPage *page, GessoStore *store, GessoParticleSelection *selection,
                                 GessoParticlePlayer *player);

/* The root of a material at `path` that looks as `source` does, which is an effect or another material. */
GessoNode *gesso_emitter_material_node_new(const char *path, const char *source);

/* Writes such a material, has the emitter use it and tells of that. Returns its path, or NULL. It lies beside the
 * system; while that has no place, among the drafts of `store`. */
char *gesso_give_emitter_own_material(GessoPage *page, GessoStore *store, GessoParticleSelection *selection,
                                      const GessoNode *emitter, const char *source);

/* Copies the drafts that a system uses, as they now are, to its folder. */
bool gesso_particle_document_keep_materials(GessoStore *store, GessoPropertyDocument *document,
                                            GessoDiagnostics *problems);

/* An image becomes its texture, and a model its mesh. False for any other kind of file. */
bool gesso_give_emitter_file(GessoPage *page, GessoParticleSelection *selection, const char *path);
