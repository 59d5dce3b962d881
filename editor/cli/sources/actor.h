/* An actor with all that it names loaded, for the commands. */
#pragma once

#include "editor/cli/sources/subject.h"
#include "runtime/models/repertoire.h"

extern const GessoSourceKind gesso_source_actor;

typedef struct {
    GessoActor *actor;
    GessoModel *model;
    GArray *clips; /* GessoActorClip */
} GessoLoadedActor;

/* Makes `assignments` (PATH=VALUE; may be NULL) and does not save them. NULL with an error if there is no model. */
GessoLoadedActor *gesso_loaded_actor_new(const GessoRun *run, const GessoSourceFile *source, char **assignments);
GessoLoadedActor *gesso_loaded_actor_from_document(GessoPropertyDocument *document, GessoDiagnostics *problems);
void gesso_loaded_actor_free(GessoLoadedActor *loaded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoLoadedActor, gesso_loaded_actor_free)

/* What the actor puts on that chunk, compiled and with its textures. NULL for the model's own, or with an error. */
GessoMaterial *gesso_loaded_actor_make_material(const GessoLoadedActor *loaded, const GessoRun *run, int chunk,
                                                GessoVertexFormat format);

const GessoNode *gesso_loaded_actor_find_wearer(const GessoLoadedActor *loaded, int chunk); /* Its <chunk>, or NULL. */

/* The material of a <chunk> of the actor at `path`, with no textures loaded. NULL with an error. */
GessoSubject *gesso_subject_of_wearer(const GessoRun *run, const GessoNode *wearer, const char *path,
                                      GessoVertexFormat format);
