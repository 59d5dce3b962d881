/* Which entities the pointer means. What is hidden or locked is passed over. */
#pragma once

#include "panels/charter/stage/geometry/chart.h"

typedef struct {
    const GessoChart *chart;
    const GArray *spots; /* Of that chart, through this lens. */
    const GessoLens *lens;
    bool icons, outlines, stances;          /* They are shown. */
    bool insides;                           /* A volume is picked anywhere, and not by its outline alone. */
    const struct GessoLettering *lettering; /* The texts as they are drawn; may be NULL. */
} GessoPicker;

/* An icon comes before a line, that before the shield of a cover point, and that before a surface. The ocean
 * comes before the terrain under it, and after all else. NULL for nothing. */
const GessoEntity *gesso_pick(const GessoPicker *picker, graphene_point_t place);
const GessoMark *gesso_pick_icon(const GessoPicker *picker, graphene_point_t place);

/* The outermost group or prefab that holds the entity, short of `opened` and those that hold that; else itself.
 * The group of generated cover does not count, since its points are worked on one by one. */
const GessoEntity *gesso_pick_whole(const GessoLevel *level, const GessoEntity *entity, GessoNodeId opened);

/* The wholes of the icons that lie in the box, and of the solids that lie wholly in it. Never a terrain. */
GessoIds *gesso_pick_in_box(const GessoPicker *picker, const graphene_rect_t *box, GessoNodeId opened);

/* The reference of `source` that should lead to `target`: one for its very type before one for any place, and an
 * empty one before one that is taken. If `other`, the second best. NULL if none fits. */
const GessoProperty *gesso_choose_wire(const GessoEntity *source, const GessoEntity *target, bool other);
bool gesso_entity_has_wires(const GessoEntity *entity);
