/* The shapes and models of a level, in districts of neighbours whose items are merged. A district is kept for as long
 * as it has the same entities, so an edit makes one or two anew. */
#pragma once

#include "runtime/scenery/outfitter.h"

typedef struct GessoDistricts GessoDistricts;

GessoDistricts *gesso_districts_new(void);
void gesso_districts_free(GessoDistricts *districts);

bool gesso_entity_is_scenery(const GessoEntity *entity); /* It is one of those. */

/* Adds the items of `entities`, whose order it changes, and forgets the districts that it no longer needs. */
void gesso_districts_add(GessoDistricts *districts, GessoOutfitter *outfitter, GessoScene *scene, GPtrArray *entities,
                         bool are_selected);
