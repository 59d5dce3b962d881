/* What is drawn over a system's picture: its guides with their handles, its bounds and its motion path. A drag of a
 * handle is one edit of the document, and a click on a guide selects its module. */
#pragma once

#include "panels/particles/preview/scenery.h"
#include "viewport/viewport.h"

#define GESSO_TYPE_MARKINGS (gesso_markings_get_type())
G_DECLARE_FINAL_TYPE(GessoMarkings, gesso_markings, GESSO, MARKINGS, GObject)

/* Refs all three, and keeps the viewport's overlay up to date. */
GessoMarkings *gesso_markings_new(GessoViewport *viewport, GessoParticleScenery *scenery,
                                  GessoParticleSelection *selection);
