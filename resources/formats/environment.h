/* Light from all around, prepared for shading. Does not change once it is shared. */
#pragma once

#include "resources/formats/image.h"

typedef struct {
    /* An RGBA16F cube, looked up by world direction. Mip m is filtered with GGX of roughness m / (mips - 1). */
    GessoImage *reflections;
    /* What a white matt surface with unit normal (x, y, z) shows: the sum of these colours times
     * 1, y, z, x, xy, yz, 3zz - 1, xz and xx - yy. */
    float irradiance[9][3];
} GessoEnvironment;

/* The middle of the panorama lies along -Z, with +X to its right; a cube is taken as it is. All but floats are sRGB. */
GessoEnvironment *gesso_environment_new_from_panorama(const GessoImage *latitude_longitude);
GessoEnvironment *gesso_environment_new_white(void); /* A light of 1 from every direction. */
GessoEnvironment *gesso_environment_load_stock(const char *name, GessoDiagnostics *problems); /* Made by the build. */
GessoEnvironment *gesso_environment_load_studio(GessoDiagnostics *problems);
GessoEnvironment *gesso_environment_ref(GessoEnvironment *environment);
void gesso_environment_unref(GessoEnvironment *environment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoEnvironment, gesso_environment_unref)

void gesso_environment_write(const GessoEnvironment *environment, GByteArray *out);
GessoEnvironment *gesso_environment_read(GessoReader *in); /* NULL on failure. */
