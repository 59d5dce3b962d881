/* Where the pieces of a model stand at rest. In memory a cglm matrix is the same as one for row vectors. */
#pragma once

#include "resources/formats/model.h"
#include "resources/formats/vector.h"

#include <cglm/struct/mat4.h>

mat4s gesso_rest_matrix_load(const float values[16]);
mat4s gesso_rest_matrix_compose(const GessoLocalTransform *transform);
GessoLocalTransform gesso_rest_matrix_split(mat4s matrix); /* Shear is lost. A mirror becomes a negative X scale. */
GessoAxes gesso_rest_matrix_get_axes(mat4s matrix);
vec3s gesso_rest_matrix_apply(mat4s matrix, vec3s point);

mat4s *gesso_model_place_nodes(const GessoModel *model); /* From each node to the model. Free with g_free. */

/* From the chunk of a part to the model, for one vertex; `nodes` is from gesso_model_place_nodes. */
mat4s gesso_model_place_vertex(const GessoModel *model, const mat4s *nodes, const GessoModelPart *part,
                               uint32_t vertex);
