/* What a material needs and does not get. It is drawn all the same, so only a warning can tell the artist why. */
#pragma once

#include "runtime/render/scene.h"

/* Of maps on a mesh with no UVs, and of empty slots that have the semantic GessoNeeded. */
void gesso_scene_warn_of_missing_inputs(const GessoScene *scene, GessoDiagnostics *problems);
