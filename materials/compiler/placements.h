/* Gives a vertex shader that calls GessoVS in a level the matrix of each instance. */
#pragma once

#include "materials/compiler/signature.h"

/* A pass that cannot take them is left as it is, and so is drawn once for each item. Absent stages are NULL. */
void gesso_placements_prepare(GessoSignature *const stages[GESSO_STAGE_COUNT], const GessoSyntaxIndex *index);
