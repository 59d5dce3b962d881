/* A copy of one pass in which one stage counts the turns of its loops and leaves them past a limit. It covers a pixel
 * only where that limit was passed, so any mark in its picture proves a loop that does not end. */
#pragma once

#include "materials/material.h"

/* For all loops of one vertex, primitive or pixel together. It lies below the 65,535 at which llvmpipe gives up. */
#define GESSO_MAX_LOOP_TURNS 60000

/* Of that pass of the material's technique. It has the material's values. */
GessoMaterial *gesso_loop_probe_new(const GessoMaterial *material, size_t pass, GessoStageKind stage);
