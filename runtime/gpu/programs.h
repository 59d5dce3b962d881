/* Linked programs, known by their GLSL, so that a recompiled effect links only the passes that changed. */
#pragma once

#include "materials/effect.h"

/* A float uniform of passes with alpha to coverage: a pixel whose alpha is less is discarded. */
#define GESSO_COVERAGE_UNIFORM "gesso_least_alpha"

/* Beside the GessoFeature flags: the pixel stage decodes its colour, as the vec3 uniform says. See GessoDecoding. */
#define GESSO_PROGRAM_DECODES (1U << 30)
#define GESSO_DECODING_UNIFORM "gesso_decoding"
/* Likewise for a GessoVeil: two vec4, its haze and then whether it is premultiplied. */
#define GESSO_PROGRAM_VEILS (1U << 29)
#define GESSO_VEIL_UNIFORM "gesso_veil"

typedef struct GessoPrograms GessoPrograms;

GessoPrograms *gesso_programs_new(size_t room); /* A factor of how many are kept. */
void gesso_programs_free(GessoPrograms *programs);
void gesso_programs_trim(GessoPrograms *programs);

/* A GL name, good until the next trim; or 0 with an error at the pass. `features` are GessoFeature flags. */
unsigned gesso_programs_get(GessoPrograms *programs, const GessoPass *pass, uint32_t features,
                            GessoDiagnostics *problems);

/* Whether the driver's OpenGL is new enough for `pass`. If not, says so with that severity. */
bool gesso_programs_check_version(const GessoPass *pass, GessoSeverity severity, GessoDiagnostics *problems);
