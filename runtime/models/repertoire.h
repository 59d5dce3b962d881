/* The clips that an actor can play: its model's own, and those that it takes from other files. */
#pragma once

#include "runtime/animation/posture.h"
#include "runtime/models/actor.h"

typedef struct {
    GessoClip clip; /* On the nodes of the actor's model, and under the actor's name for it. */
    char *take;     /* Its name in its file. */
    double speed;
    bool loops;
    int entry; /* Among the actor's clips; -1 for one of the model's that it says nothing of. */
} GessoActorClip;

/* Where it is after playing for that long at its speed. At the end of its first round it shows its last key, and not
 * its first. A NULL `clip` is the rest pose. */
GessoClipMoment gesso_actor_clip_get_moment(const GessoActorClip *clip, double seconds);

/* A new reference to the model in that file. NULL with an error, or without one if it is on its way. */
typedef GessoModel *(*GessoModelLoader)(const char *path, GessoPlace asker, GessoDiagnostics *problems, void *data);

/* An array that owns its GessoActorClip, with unique names: the model's first, in its order. `actor` may be NULL.
 * Each other file is asked for once. */
GArray *gesso_repertoire_new(const GessoActor *actor, const GessoModel *model, GessoModelLoader load, void *data,
                             GessoDiagnostics *problems);

#define gesso_repertoire_get(clips, index) (&g_array_index(clips, GessoActorClip, index))
int gesso_repertoire_find(const GArray *clips, const char *name); /* -1 if there is none. */

/* What to call clip `take` of `source`, the model in `file`: the only one of a file goes by the file's name. */
char *gesso_repertoire_suggest_name(const GessoModel *source, int take, const char *file);
