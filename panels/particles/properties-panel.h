/* The properties of the selected emitter or module; with none, those of the system and its game parameters.
 *
 * Signals:
 *   curve-requested (GessoSheet *sheet, const char *property)  it is a curve now, and is wanted in the curve editor
 */
#pragma once

#include "panels/particles/session/selection.h"
#include "panels/widgets/page.h"

#define GESSO_TYPE_PARTICLE_PROPERTIES (gesso_particle_properties_get_type())
G_DECLARE_FINAL_TYPE(GessoParticleProperties, gesso_particle_properties, GESSO, PARTICLE_PROPERTIES, AdwBin)

GtkWidget *gesso_particle_properties_new(GessoPage *page, const GessoServices *services,
                                         GessoParticleSelection *selection);

/* Borrowed: the documents of the materials that have been edited in it. */
GPtrArray *gesso_particle_properties_get_materials(GessoParticleProperties *panel);
