/* `convert` to a built model. */
#pragma once

#include "editor/cli/sources/actor.h"

typedef struct {
    gboolean keeps_normals;
    char *textures;
} GessoBinFlags;

extern GessoBinFlags gesso_bin_flags;

char *gesso_bin_flags_find_fault(const char *output); /* What is wrong with them for that output, or NULL. */
void gesso_run_convert_model(GessoRun *run, const char *input, const char *output);

/* Its model, at its scale and up axis, and with its clips. NULL if `loaded` is, or if there has been an error. */
GessoModel *gesso_loaded_actor_bake(const GessoLoadedActor *loaded, GessoDiagnostics *problems);
