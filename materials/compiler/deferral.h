/* Joins a pixel stage to the ways of data/effects/level/lamps.fxh that add a level's lamps afterwards. */
#pragma once

#include "materials/compiler/signature.h"

/* Before linking: gives the outputs for that to a stage that asks for them, and puts out one colour and no more. */
void gesso_deferral_prepare(GessoSignature *signature, const GessoSyntaxIndex *index);
