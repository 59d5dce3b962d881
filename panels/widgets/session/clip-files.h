/* An actor's clips, and the files that they come from, kept loaded. */
#pragma once

#include "resources/worker/assets.h"
#include "runtime/models/repertoire.h"

typedef struct {
    GessoAssets *assets;
    GHashTable *by_path; /* Of GessoAsset, owned. */
    char *made_from;     /* All that `clips` depends on, as text. */
    GArray *clips;       /* GessoActorClip */
    GessoDiagnostics *problems;
} GessoClipFiles;

void gesso_clip_files_init(GessoClipFiles *files, GessoAssets *assets);
void gesso_clip_files_clear(GessoClipFiles *files);

/* Leaves `clips` the same array if they are the same. `actor` and `model` may be NULL. */
void gesso_clip_files_update(GessoClipFiles *files, const GessoActor *actor, const GessoModel *model);
bool gesso_clip_files_are_loading(const GessoClipFiles *files);
