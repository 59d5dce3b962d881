/* What can be done to a whole curve: presets, flips and pasting. Each changes a track's curve, so belongs in an edit.
 * Needs no window. */
#pragma once

#include "panels/widgets/curves/track.h"

typedef struct {
    const char *name, *text;
} GessoPreset;

/* Each ends with a NULL name. Curves are of one number from 0 to 1; gradients are linear RGBA. */
extern const GessoPreset gesso_curve_presets[];
extern const GessoPreset gesso_gradient_presets[];

/* The preset's 1 becomes the value furthest from zero that each line has. It shapes the components that show, or only
 * the alpha of a colour while that shows. */
GessoDistribution *gesso_shape_make_curve(const GessoTrack *track, const GessoPreset *preset);

/* A white preset whose alpha varies fades the track's own colours. Any other replaces them. */
GessoDistribution *gesso_shape_make_gradient(const GessoTrack *track, const GessoPreset *preset);

/* Fits the text of any value to the track. NULL if it is none. */
GessoDistribution *gesso_shape_read(const GessoTrack *track, const char *text);

void gesso_shape_flip_time(GessoTrack *track);
void gesso_shape_flip_values(GessoTrack *track); /* Of the components that show, each within its own extent. */
