/* A small picture of a curve, or of a gradient. */
#pragma once

#include "resources/core/distribution.h"

#include <gtk/gtk.h>

/* A colour property shows as a gradient over a chequer; any other as lines in `colour`, fitted to `area`. */
void gesso_snapshot_distribution(GtkSnapshot *snapshot, const GessoProperty *property,
                                 const GessoDistribution *distribution, const graphene_rect_t *area,
                                 const GdkRGBA *colour);
