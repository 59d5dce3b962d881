/* What an .actor.xml says: a model, its scale and up axis, materials for its chunks, and clips. */
#pragma once

#include "materials/recipe.h"
#include "resources/formats/model.h"

#define GESSO_ACTOR_VERSION 1
#define GESSO_ACTOR_SUFFIX ".actor.xml"

extern const GessoSchema gesso_actor_schema, gesso_actor_chunk_schema, gesso_actor_clip_schema;
const GessoSchema *const *gesso_actor_get_schemas(void); /* Those, and a material's settings. Ends with NULL. */

typedef struct {
    const GessoNode *node;
    const char *name, *take; /* Either may be NULL. */
    char *file;              /* Absolute; NULL for the actor's model. */
    double speed;
    bool loops;
} GessoClipEntry;

typedef struct {
    char *path;
    GessoNode *root;    /* A copy. */
    char *model;        /* Absolute; NULL if it names none. */
    float world[16];    /* From the model to the world, for row vectors. */
    GHashTable *chunks; /* From the name of a chunk to its <chunk>, which names a material. */
    GArray *clips;      /* GessoClipEntry */
} GessoActor;

/* `root` is the content of `path`. NULL with an error if it is no actor or is of a newer version. Any other fault is
 * reported, and what it spoils is left out or keeps its default. Reads no other file. */
GessoActor *gesso_actor_from_node(const GessoNode *root, const char *path, GessoDiagnostics *problems);
void gesso_actor_free(GessoActor *actor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoActor, gesso_actor_free)

GessoNode *gesso_actor_node_new(const char *path, const char *model); /* The root of a new one at `path`. */
GessoPlace gesso_actor_get_place(const GessoActor *actor, const GessoNode *node);

/* The names of the <chunk> elements that name none of the model's; and a warning for each. */
char **gesso_actor_list_lost_chunks(const GessoActor *actor, const GessoModel *model);
void gesso_actor_check_chunks(const GessoActor *actor, const GessoModel *model, GessoDiagnostics *problems);
