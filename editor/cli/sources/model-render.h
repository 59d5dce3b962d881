/* `render` for whatever is drawn as a model. */
#pragma once

#include "editor/cli/sources/source.h"
#include "editor/cli/trial.h"
#include "materials/material.h"
#include "runtime/models/repertoire.h"

/* A model, ready to be drawn. All is owned. */
typedef struct {
    GessoModel *model;
    GArray *clips;             /* GessoActorClip */
    GessoMaterial **materials; /* For each chunk; NULL where it keeps its own. */
    float world[16];
} GessoCast;

GessoCast *gesso_cast_new(GessoModel *model); /* As it is, with its own clips. */
void gesso_cast_free(GessoCast *cast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoCast, gesso_cast_free)

/* NULL with an error. It runs on another thread, while the graphics driver starts. */
typedef GessoCast *(*GessoCastLoader)(const GessoRun *run, const GessoSourceFile *source);

void gesso_cast_render(GessoRun *run, const GessoSourceFile *source, GessoCastLoader load);

/* False with an error if a loop in one of its materials does not end. */
bool gesso_cast_check_loops(const GessoCast *cast, GessoGraphics *graphics, GessoDiagnostics *problems);
