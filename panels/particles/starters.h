/* The presets, each of which opens as an untitled copy. */
#pragma once

#include "panels/widgets/tool.h"

const GessoStarter *gesso_particle_list_starters(void);
GessoPage *gesso_particle_start(const GessoServices *services, const char *id, GessoDiagnostics *problems);
