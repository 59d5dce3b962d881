/* A sky as an environment, by which every effect gets its ambient light and reflections. */
#pragma once

#include "runtime/render/atmosphere/atmosphere.h"

/* It reads all of `atmosphere` but its environment. The sun and the moon are left out, as they are the scene's light.
 */
GessoEnvironment *gesso_surroundings_new(const GessoAtmosphere *atmosphere);
