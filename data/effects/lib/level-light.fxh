// Include this first, in place of gesso.fxh, and an effect for particles is lit as a level's surfaces are: by its sun
// with shadows, its sky and its lamps. Where there is no level it gets the scene's light and those of particles.
// Other effects for particles go without, as they are drawn many layers deep and should stay cheap.
#ifndef GESSO_LEVEL_LIGHT_FOR_PARTICLES_FXH
#define GESSO_LEVEL_LIGHT_FOR_PARTICLES_FXH

#if HAS_PARTICLE && !defined(GESSO_IN_LEVEL)
#define GESSO_IN_LEVEL 1
#endif
#include "../gesso.fxh"

#endif
