/* Skeletons and clips, put together in memory. */
#pragma once

#include "resources/formats/model.h"

int add_node(GessoModel *model, const char *name, int parent, float x, float y, float z);
void add_skin_of_all_nodes(GessoModel *model);        /* Bound as they rest. */
GArray *add_clip(GessoModel *model, float seconds);   /* Returns its tracks. */
void add_track(GArray *tracks, GessoClipTrack track); /* Copies its keys. */
