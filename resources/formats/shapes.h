/* The built-in preview meshes: about the origin, about 2 m across, in GESSO_SHAPE_FORMAT. */
#pragma once

#include "resources/formats/mesh.h"

/* "sphere", "ball", "cube", "cylinder", "torus", "plane", "quad", "grid", then NULL.
 * The plane lies in XZ and faces up; the grid is the same with 16 squares, for tessellation. The quad spans -1 to 1 in
 * XY and faces +Z, with UV (0,0) at (-1,1). */
const char *const *gesso_shape_get_names(void);

GessoMesh *gesso_shape_new(const char *name); /* NULL for any other name. */

/* "bust" is a shape too, but one that is read from a stock model, and has more streams. */
bool gesso_shape_is_model(const char *name);
char *gesso_shape_find_model(const char *name); /* NULL for any other name. */
