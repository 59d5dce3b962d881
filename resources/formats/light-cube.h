/* Linear light from all around as a cube of floats with every mip: the working form of an environment. */
#pragma once

#include "resources/formats/image.h"
#include "resources/formats/vector.h"

enum { GESSO_LIGHT_CUBE_SIDE = 256, GESSO_LIGHT_CUBE_MIPS = 9 };

typedef struct {
    vec3s *mips[GESSO_LIGHT_CUBE_MIPS]; /* Face by face, as in a GessoImage. */
} GessoLightCube;

GessoLightCube *gesso_light_cube_new(const GessoImage *surroundings); /* A panorama or a cube. */
void gesso_light_cube_free(GessoLightCube *cube);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoLightCube, gesso_light_cube_free)

vec3s gesso_light_cube_sample(const GessoLightCube *cube, vec3s direction, int mip); /* Bilinear within a face. */

/* From the centre of a cube that spans -1 to 1, to the middle of a texel. Texels are counted through all faces. */
vec3s gesso_cube_get_texel_point(int side, int texel);

/* As a GessoEnvironment has it, from all the texels of one mip. */
void gesso_cube_find_irradiance(const vec3s *texels, int side, float irradiance[9][3]);
