/* The points of one entity that change its shape: faces, radii, heights, corners and ends. */
#pragma once

#include "panels/charter/stage/geometry/grasp.h"

typedef enum {
    GESSO_KNOB_NONE,
    GESSO_KNOB_FACE,   /* Slides along `axis`, and the opposite face stays. */
    GESSO_KNOB_LENGTH, /* Slides along `axis`, and the position stays. */
    GESSO_KNOB_POINT,  /* A polygon's corner, a route's point or a jump's end. */
    GESSO_KNOB_GAP,    /* Between two of those. It becomes a point with that index. */
} GessoKnobKind;

typedef struct {
    GessoKnobKind kind;
    const char *property; /* Static. */
    int index;            /* Of a point; or twice the entity's axis, and 1 more on its negative side. */
    vec3s point, axis;    /* In the world. */
} GessoKnob;

GArray *gesso_knobs_list(const GessoEntity *entity);
bool gesso_knob_is_same(const GessoKnob *a, const GessoKnob *b);
bool gesso_knob_slides(const GessoKnob *knob);
bool gesso_knob_raises(const GessoKnob *knob); /* It is the one on top, which gives the height. */
bool gesso_knob_is_end_on(const GessoKnob *knob, const GessoLens *lens); /* Its axis points nearly at the eye. */

/* Where the knob that raises is shown: on the top, or as far beyond that as clears the gizmo. False behind the eye. */
bool gesso_knob_find_room(const GessoKnob *knob, const GessoGizmo *gizmo, const GessoLens *lens,
                          graphene_point_t *place);

/* `entity` is as it was when the knob was listed. Each returns words for the new value. */

/* A face across one of the world's axes snaps to the grid, and anything else to a length of whole steps. */
char *gesso_knob_slide(const GessoKnob *knob, const GessoEntity *entity, float metres, float step,
                       GessoLevelDraft *draft);
char *gesso_knob_put(const GessoKnob *knob, const GessoEntity *entity, vec3s point, GessoLevelDraft *draft);

/* False if it is no corner or point, or too few would be left. */
bool gesso_knob_remove(const GessoKnob *knob, const GessoEntity *entity, GessoLevelDraft *draft);
