/* Models as commands see them. Actors are described in the same way. */
#pragma once

#include "editor/cli/sources/source.h"
#include "resources/formats/model.h"

extern const GessoSourceKind gesso_source_model;

GessoModel *gesso_cli_import_model(const char *path, GessoDiagnostics *problems); /* Under the guard. */

/* What an actor changes. Each member may be NULL, which leaves the model's own. */
typedef struct {
    const float *world;                /* 16 numbers, which move the bounds. */
    const char *const *material_names; /* One for each chunk, or NULL where it keeps its own. */
    const GArray *clips;               /* GessoClip */
} GessoModelChanges;

/* All that `info` says but for the kind. */
void gesso_run_describe_model(GessoRun *run, GessoModel *model, GessoModelChanges changes);

/* An error for each that is there and cannot be read. */
void gesso_cli_check_model_images(const GessoModel *model, const char *path, GessoDiagnostics *problems);
