/* The small print in the corners of a system's picture: the count and the cost of each emitter, the LOD that applies,
 * and the legend of the overdraw view. It lies over the whole picture, takes no input, and lays nothing out. */
#pragma once

#include "panels/particles/preview/scenery.h"

#define GESSO_TYPE_FIGURES (gesso_figures_get_type())
G_DECLARE_FINAL_TYPE(GessoFigures, gesso_figures, GESSO, FIGURES, GtkWidget)

GtkWidget *gesso_figures_new(GessoParticleScenery *scenery, GessoParticleSelection *selection,
                             GessoParticlePlayer *player);

/* Call for each new picture. The figures follow a few times a second. */
void gesso_figures_note_picture(GessoFigures *figures);
