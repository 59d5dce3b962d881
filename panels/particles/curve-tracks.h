/* Chooses what the curve editor shows. A track that the user asked for stays until it is removed. The curves of the
 * selected node show too, and give way to those of the next node that has any. */
#pragma once

#include "panels/particles/session/player.h"
#include "panels/widgets/curves/curve-editor.h"

#define GESSO_TYPE_CURVE_TRACKS (gesso_curve_tracks_get_type())
G_DECLARE_FINAL_TYPE(GessoCurveTracks, gesso_curve_tracks, GESSO, CURVE_TRACKS, GObject)

GessoCurveTracks *gesso_curve_tracks_new(GessoCurveEditor *editor, GessoParticleSelection *selection,
                                         GessoParticlePlayer *player); /* Refs all three. */

void gesso_curve_tracks_pin(GessoCurveTracks *tracks, GessoSheet *sheet, const char *property);
guint gesso_curve_tracks_pin_all(GessoCurveTracks *tracks, GessoSheet *sheet); /* Returns how many curves it has. */

void gesso_curve_tracks_save(GessoCurveTracks *tracks, GVariantDict *view);
void gesso_curve_tracks_restore(GessoCurveTracks *tracks, GVariantDict *view);
