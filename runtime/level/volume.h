/* The space that a region, an area, a blocker, water or navigation bounds take up. */
#pragma once

#include "resources/formats/mesh.h"
#include "runtime/level/entity.h"

/* In the order of the options of `shape`. A box has `size`, a sphere `radius`, and a cylinder `radius` and `height`,
 * each about its position. A polygon has `corners` on the ground at its position, and rises from there by `height`;
 * it reaches GESSO_POLYGON_DEPTH below too, so that it holds feet on uneven ground. */
typedef enum { GESSO_VOLUME_BOX, GESSO_VOLUME_SPHERE, GESSO_VOLUME_CYLINDER, GESSO_VOLUME_POLYGON } GessoVolumeShape;

#define GESSO_POLYGON_DEPTH 0.5F

typedef struct {
    const GessoEntity *entity; /* Borrowed. */
    GessoVolumeShape shape;
    float from_world[16];
    vec3s min, max;     /* Its box, before the entity's `world`. */
    GessoBounds bounds; /* In the world. */
} GessoVolume;

bool gesso_entity_is_volume(const GessoEntity *entity);
GessoVolume gesso_volume_of(const GessoEntity *entity);
bool gesso_volume_holds(const GessoVolume *volume, vec3s point);        /* A polygon may be concave. */
float gesso_volume_measure_gap(const GessoVolume *volume, vec3s point); /* Metres to it; 0 within it. */

GessoBounds gesso_bounds_of_placed_box(const float min[3], const float max[3], const float world[16]);
