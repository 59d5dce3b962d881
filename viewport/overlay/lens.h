/* Between the world and a picture of it. Points of the picture are right and down from its top left corner. */
#pragma once

#include "runtime/render/scene.h"

#include <cglm/struct/vec3.h>
#include <graphene.h>

/* A place and a turn in the world. The axes are unit vectors at right angles. */
typedef struct {
    vec3s origin;
    vec3s axes[3];
} GessoSpace;

extern const GessoSpace gesso_world_space;

GessoSpace gesso_space_at(const float position[3], const float quaternion[4]); /* x y z w; all zero: not turned. */
vec3s gesso_space_to_world(const GessoSpace *space, vec3s point);
vec3s gesso_vector_from(const float xyz[3]);
vec3s gesso_vector_get_across(vec3s unit); /* A unit vector at right angles to it. */

typedef struct {
    vec3s eye, right, up, back;
    graphene_size_t size;
    float focal;      /* Pixels for a metre that is a metre away. */
    float near;       /* Metres. What is closer is not seen. */
    bool is_parallel; /* Orthographic: everything is seen as if it were a metre away, even behind the eye. */
} GessoLens;

GessoLens gesso_lens_for(const GessoCamera *camera, graphene_size_t size);
bool gesso_lens_is_same(const GessoLens *a, const GessoLens *b);
GessoLens gesso_lens_in_space(const GessoLens *lens, const GessoSpace *space); /* For that space's coordinates. */

bool gesso_lens_project(const GessoLens *lens, vec3s point, graphene_point_t *place); /* False behind the eye. */

/* The part of a line that is in the picture or just outside it. False if there is none. */
bool gesso_lens_project_line(const GessoLens *lens, vec3s from, vec3s to, graphene_point_t ends[2]);

float gesso_lens_measure_pixel(const GessoLens *lens, vec3s point); /* Metres that a pixel spans there. */
vec3s gesso_lens_look_at(const GessoLens *lens, vec3s point);       /* A unit vector from the eye. */

void gesso_lens_get_ray(const GessoLens *lens, graphene_point_t place, vec3s *from, vec3s *direction);

/* What a place in the picture points at: in a plane, or in metres along the unit `axis`. Each is false where that is
 * at or beyond the horizon. */
bool gesso_lens_hit_plane(const GessoLens *lens, graphene_point_t place, vec3s origin, vec3s normal, vec3s *hit);
bool gesso_lens_hit_axis(const GessoLens *lens, graphene_point_t place, vec3s origin, vec3s axis, float *along);

float gesso_distance_to_line(graphene_point_t place, const graphene_point_t ends[2]);
