/* An environment as a pack stores it: 27 floats of irradiance, and then the reflections as a .txb. */
#pragma once

#include "resources/formats/environment.h"

GBytes *gesso_environment_encode(const GessoEnvironment *environment);

/* `path` is for errors. NULL with one. Safe on any bytes. */
GessoEnvironment *gesso_environment_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems);

/* One of the stock environments, whose files end in ".env"; or else a panorama, which `load_image` reads. */
GessoEnvironment *gesso_environment_load(const char *path, GessoImage *(*load_image)(const char *, GessoDiagnostics *),
                                         GessoDiagnostics *problems);
