/* The boxes that a level's texts fill in a picture. */
#pragma once

#include "panels/charter/stage/geometry/grasp.h"
#include "runtime/render/lettering/lettering.h"

/* Its corners in turn. False if any is behind the eye. */
bool gesso_label_project(const GessoTextLabel *label, const GessoLens *lens, graphene_point_t corners[4]);

/* The nearest text at that place which is not locked, and lies before `depth` or over the picture. `lettering` may be
 * NULL. */
const GessoEntity *gesso_lettering_pick(const GessoLettering *lettering, const GessoLevel *level, const GessoLens *lens,
                                        graphene_point_t place, float depth);

bool gesso_entity_is_screen_text(const GessoEntity *entity);
bool gesso_entity_is_seen_text(const GessoEntity *entity); /* It shows itself, and so needs no icon. */

bool gesso_quad_holds(const graphene_point_t corners[4], graphene_point_t place); /* It is convex. */
