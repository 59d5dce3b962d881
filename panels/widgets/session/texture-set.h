/* The images that one material uses, kept loaded from one version of the material to the next. */
#pragma once

#include "materials/material.h"
#include "resources/worker/assets.h"

typedef struct {
    GessoAssets *assets;
    GHashTable *by_path; /* Of GessoAsset, owned. */
} GessoTextureSet;

void gesso_texture_set_init(GessoTextureSet *set, GessoAssets *assets);
void gesso_texture_set_clear(GessoTextureSet *set);

/* Gives a new material the images that have loaded, and starts to load the rest. False while a texture that its
 * shaders read is loading for the first time. */
bool gesso_texture_set_bind(GessoTextureSet *set, GessoMaterial *material, GessoDiagnostics *problems);
