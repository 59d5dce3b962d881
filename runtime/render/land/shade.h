/* The shadows that terrains throw, as a map of the height up to which each place is in one. One sweep away from the sun
 * finds them, however long they are; and unlike a shadow map they do not depend on the levels of detail that are drawn.
 * A shade does not change, and any thread may make one. */
#pragma once

#include "runtime/render/land/lands.h"

#define GESSO_SHADE_SIDE 513 /* Texels. */

/* It has no padding, and is compared as bytes. */
typedef struct {
    float x, z; /* Of its first texel. */
    float spacing;
} GessoShadeSquare;

typedef struct {
    GessoShadeSquare square;
    float heights[GESSO_SHADE_SIDE][GESSO_SHADE_SIDE];
} GessoShade;

GessoShadeSquare gesso_shade_square_of_all(const GessoLands *lands);
/* A finer one round the eye, which moves in steps. Its spacing is 0 if `all` is fine enough. */
GessoShadeSquare gesso_shade_square_near(const GessoLand *land, const float eye[2], float clearance,
                                         GessoShadeSquare all);

/* `around`, unless NULL, has the shadows that fall into the square from outside. */
GessoShade *gesso_shade_new(const GessoLands *lands, const float to_light[3], GessoShadeSquare square,
                            const GessoShade *around);
GessoShade *gesso_shade_ref(GessoShade *shade);
void gesso_shade_unref(GessoShade *shade);

float gesso_shade_find_height(const GessoShade *shade, float x, float z); /* Past its edges, that of the edge. */
