/* What is drawn anew at each moment: actors that play a clip, walkers, and shapes that have moved. */
#pragma once

#include "runtime/scenery/outfitter.h"
#include "runtime/scenery/scenery.h"

const GessoFigure *gesso_outfitter_get_walker(GessoOutfitter *outfitter, const char *file); /* As a walker names it. */

/* True if it has a clip to play. */
bool gesso_scene_add_actor(GessoScene *scene, GessoOutfitter *outfitter, const GessoEntity *entity, double time,
                           bool is_selected);
void gesso_scene_add_walker(GessoScene *scene, GessoOutfitter *outfitter, const GessoWalker *walker);
void gesso_scene_add_moved_shapes(GessoScene *scene, GessoOutfitter *outfitter, const GessoMovedShape *shapes,
                                  size_t count);
