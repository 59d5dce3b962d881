/* The running particle systems of a level, which collide with its geometry. */
#pragma once

#include "runtime/scenery/scenery.h"

typedef struct GessoLevelEmitters GessoLevelEmitters;

GessoLevelEmitters *gesso_level_emitters_new(void);
void gesso_level_emitters_free(GessoLevelEmitters *emitters);

/* A scene is a beginning, any number of additions, and an end. The arguments are borrowed until then. */
void gesso_level_emitters_begin(GessoLevelEmitters *emitters, const GessoGeometry *geometry,
                                const GessoLevelMoment *moment, const GessoSceneryOptions *options);
/* One that has been switched off dies out. */
void gesso_level_emitters_add(GessoLevelEmitters *emitters, GessoScene *scene, const GessoEntity *entity,
                              const GessoParticleArt *art, bool is_on);
bool gesso_level_emitters_end(GessoLevelEmitters *emitters); /* False if some ran out of time. */
