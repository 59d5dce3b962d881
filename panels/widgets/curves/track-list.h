/* The tracks of a curve editor, each with switches for what shows of it. */
#pragma once

#include "panels/widgets/curves/graph.h"

/* Choosing a track gives `graph` the focus. */
GtkWidget *gesso_track_list_new(GessoTracks *tracks, GessoCurveGraph *graph);
