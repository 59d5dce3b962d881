/* The templates and examples, each of which opens as an untitled copy. */
#pragma once

#include "panels/widgets/tool.h"

const GessoStarter *gesso_shader_list_starters(void);

GessoPage *gesso_shader_start(const GessoServices *services, const char *id, GessoDiagnostics *problems);

/* An untitled copy, called `name`, of an effect or a material. */
GessoPage *gesso_shader_open_copy(const GessoServices *services, const char *original, const char *name,
                                  GessoDiagnostics *problems);
