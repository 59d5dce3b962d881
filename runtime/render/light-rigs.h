/* The stock ways to light a scene: each is an environment with a light that suits it. */
#pragma once

#include "runtime/render/scene.h"

typedef struct {
    const char *name; /* "sunset" */
    const char *label, *tip;
    float turn, rise; /* Of its light, in degrees from +Z towards +X and above the horizon. */
    float colour[3];
} GessoLightRig;

extern const GessoLightRig gesso_light_rigs[]; /* "studio", the default, comes first. Ends with an empty row. */
int gesso_light_rig_find(const char *name);    /* -1 if there is none. */

GessoLight gesso_light_rig_get_light(const GessoLightRig *rig);

/* Prepared at build time, so it takes a few milliseconds. NULL with an error. */
GessoEnvironment *gesso_light_rig_load_environment(const GessoLightRig *rig, GessoDiagnostics *problems);
