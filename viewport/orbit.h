/* How the pointer moves the camera and the light. Offsets are right and down, as fractions of the picture's shorter
 * side, so that a gesture means the same at any size. */
#pragma once

#include "runtime/render/scene.h"

#include <graphene.h>

/* About the target, in radians: the subject turns right, and its top turns towards the eye. Stops short of a pole. */
void gesso_camera_orbit(GessoCamera *camera, float turn, float tilt);

/* What lies at the target's depth follows the pointer. */
void gesso_camera_pan(GessoCamera *camera, float right, float down);

/* A factor above 1 moves closer. The distance stays within limits that follow from the subject's `radius`. */
void gesso_camera_zoom(GessoCamera *camera, float factor, float radius);

void gesso_camera_look_from(GessoCamera *camera, const float back[3]); /* Keeps its target and its distance. */

/* The outline of a sphere in the picture, from the picture's middle. False if the eye is in it or faces away. */
bool gesso_camera_project_sphere(const GessoCamera *camera, const float centre[3], float radius,
                                 graphene_point_t *middle, float *outline_radius);

/* A direction as a point of a unit disc, right and down; `behind` tells that it is on the far half of the sphere. */
graphene_point_t gesso_direction_to_disc(const GessoCameraAxes *axes, const float direction[3], bool *behind);

/* The reverse. A point beyond the rim goes on round the sphere, on to its other half. */
void gesso_direction_from_disc(const GessoCameraAxes *axes, graphene_point_t point, bool behind, float direction[3]);

/* Moves a direction round the world's vertical towards the right, and up, in radians. Stops short of a pole. */
void gesso_direction_turn(float direction[3], float turn, float rise);
