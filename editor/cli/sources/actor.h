/* An actor with all that it names loaded, for the commands. */
#pragma once

#include "editor/cli/sources/model-render.h"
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

/* With what the actor puts on each chunk, compiled and with its textures: NULL for the model's own, or with an error.
 * Chunks that wear the same share one. `more` joins each vertex format: 0, or GESSO_IN_LEVEL. */
GessoCast *gesso_cast_of_actor(const GessoLoadedActor *loaded, const GessoRun *run, GessoVertexFormat more);

const GessoNode *gesso_loaded_actor_find_wearer(const GessoLoadedActor *loaded, int chunk); /* Its <chunk>, or NULL. */

/* The material of a <chunk> of the actor at `path`, with no textures loaded. NULL with an error. */
GessoSubject *gesso_subject_of_wearer(const GessoRun *run, const GessoNode *wearer, const char *path,
                                      GessoVertexFormat format);

/* `render` for an actor, or for a model, which counts as an actor that changes nothing but what --set says. */
void gesso_actor_source_render(GessoRun *run, const GessoSourceFile *source);
