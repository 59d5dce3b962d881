/* Leads from the selected emitter to its material, and gives it the files that are dropped on the page. */
#pragma once

#include "panels/particles/session/player.h"

/* Opens it in a tab. An emitter with a stock material first gets one of its own, in a new file beside the system. */
void gesso_edit_emitter_material(GessoPage *page, GessoParticleSelection *selection, GessoParticlePlayer *player);

/* An image becomes its texture, and a model its mesh. False for any other kind of file. */
bool gesso_give_emitter_file(GessoPage *page, GessoParticleSelection *selection, const char *path);
