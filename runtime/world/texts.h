/* The texts that a game has made. */
#pragma once

#include "runtime/world/world-private.h"

void gesso_world_stage_texts(GessoWorld *world, GessoScene *scene);
