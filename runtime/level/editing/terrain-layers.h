/* Edits of a terrain's layers, and of what a new terrain buries. Each is one undo step, or a part of the open
 * transaction. */
#pragma once

#include "runtime/level/editing/edits.h"
#include "runtime/level/terrains.h"

/* The terrain that is `near`, or holds it, or else the level's only one. NULL with an error if there is none, if it
 * lies in a prefab, or if it has no room for `count` more layers. */
const GessoEntity *gesso_level_find_layer_holder(const GessoLevel *level, GessoNodeId near, size_t count,
                                                 GessoDiagnostics *problems);
/* False, with an error, if copies of the layers among `ids` would be too many for their terrains. */
bool gesso_level_can_duplicate_layers(const GessoLevel *level, const GessoIds *ids, GessoDiagnostics *problems);

void gesso_level_edit_add_stock_layers(GessoLevelDraft *draft, GessoNodeId terrain); /* Only if it has no layers. */
uint32_t gesso_level_edit_claim_paint(GessoLevelDraft *draft, GessoNodeId layer); /* Its `paint`, given if it is 0. */
/* Limits a rule that is on, and states no limits, to where such ground would lie on its terrain. */
void gesso_level_edit_start_rule(GessoLevelDraft *draft, GessoNodeId id);

/* Player starts beneath that ground rise onto it, but for those that are locked or in a prefab. */
void gesso_level_edit_lift_starts(GessoLevelDraft *draft, const GessoTerrain *ground);

/* As gesso_level_edit_paste, with layers going to the terrain that `near` leads to. */
GessoIds *gesso_level_edit_paste_near(GessoLevelDraft *draft, const char *text, GessoNodeId near,
                                      GessoDiagnostics *problems);

/* Where a new layer goes among the children of a terrain's node: after the other layers, and before the tiles. */
int gesso_terrain_node_find_layer_end(const GessoNode *terrain);
bool gesso_terrain_node_has_paint(const GessoNode *terrain, const char *paint); /* One of its layers does. */
