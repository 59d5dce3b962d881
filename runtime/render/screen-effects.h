/* The runtime's own effects, from effects/, which each cover a whole target. */
#pragma once

#include "runtime/gpu/device.h"

typedef struct {
    GessoEffect *effect;
    GessoMesh *triangle;
} GessoScreenEffects;

typedef struct {
    const char *name;
    GessoDrawArgument argument;
} GessoNamedArgument;

void gesso_screen_effects_init(GessoScreenEffects *effects);
void gesso_screen_effects_clear(GessoScreenEffects *effects);

/* `named` ends with a NULL name, and must hold every texture that the technique reads. */
bool gesso_screen_effects_draw(const GessoScreenEffects *effects, GessoDevice *device, const char *technique,
                               const GessoNamedArgument *named, GessoTarget *target, GessoDiagnostics *problems);
