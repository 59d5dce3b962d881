/* The terrain tool of a Charter tab, with its panel. */
#pragma once

#include "panels/charter/stage/stage.h"
#include "panels/widgets/tool.h"

/* clang-format off */
#define GESSO_SCULPTING_COMMANDS \
    GESSO_TOGGLE("sculpt", "Sculpt and Paint Terrain", "Terrain", 0, "v"), \
    GESSO_ITEM("next-brush", "Choose Next Brush", "Terrain", 0, "<Shift>v"), \
    GESSO_TOGGLE("pick-from-ground", "Pick Height or Layer", "Terrain", 0, "~i"), \
    GESSO_CHOICE("brush::raise", "Raise Ground", "Terrain", 1, NULL), \
    GESSO_CHOICE("brush::lower", "Lower Ground", "Terrain", 1, NULL), \
    GESSO_CHOICE("brush::smooth", "Smooth Ground", "Terrain", 1, NULL), \
    GESSO_CHOICE("brush::flatten", "Flatten Ground", "Terrain", 1, NULL), \
    GESSO_CHOICE("brush::noise", "Add Noise to Ground", "Terrain", 1, NULL), \
    GESSO_CHOICE("brush::restore", "Restore Ground", "Terrain", 1, NULL), \
    GESSO_CHOICE("brush::paint", "Paint a Layer", "Terrain", 2, NULL), \
    GESSO_CHOICE("brush::erase", "Erase Paint", "Terrain", 2, NULL), \
    GESSO_CHOICE("brush::blend", "Blend Paint", "Terrain", 2, NULL), \
    GESSO_ITEM("new-terrain::island", "Add an Island", "Terrain/New Terrain", 3, NULL), \
    GESSO_ITEM("new-terrain::mountains", "Add Mountains", "Terrain/New Terrain", 3, NULL), \
    GESSO_ITEM("new-terrain::hills", "Add Hills", "Terrain/New Terrain", 3, NULL), \
    GESSO_ITEM("new-terrain::mesas", "Add Mesas", "Terrain/New Terrain", 3, NULL), \
    GESSO_ITEM("new-terrain::flat", "Add Flat Ground", "Terrain/New Terrain", 3, NULL), \
    GESSO_SCRIPTED("set-brush", "s"),   /* A setting's name, a space and its value. */ \
    GESSO_SCRIPTED("paint-with", "s"),  /* A layer's name or id. */ \
    GESSO_SCRIPTED("stroke-along", "s") /* "x z; x z" */
/* clang-format on */

/* Adds those actions and the panel "terrain". They last as long as the session. */
void gesso_sculptor_attach(GessoLevelSession *session, GessoLevelStage *stage);
