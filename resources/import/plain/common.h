/* What the readers of OBJ, PLY and STL share. */
#pragma once

#include "resources/import/model.h"

#define GESSO_MAX_MODEL_VERTICES (3 * (size_t)GESSO_MAX_MODEL_TRIANGLES)

/* The faults that each can find. */
#define GESSO_FAULT_CUT_OFF "this model is cut off or damaged; copy or export it again"
#define GESSO_FAULT_NO_TRIANGLES "this model has no triangles; export it with faces"
#define GESSO_FAULT_NO_VERTEX "a face names a vertex that is not there; export it again"
#define GESSO_FAULT_POSITION "a vertex has a position that is not a number; mend it, or export it again"
#define GESSO_FAULT_TOO_LARGE "this model is beyond the limit of 5000000 triangles, or three times as many vertices"

/* Grows without filling, and is written to directly. Starts all zero. */
typedef struct {
    uint32_t *items;
    size_t count, room;
} GessoIndexList;

void gesso_index_list_grow(GessoIndexList *list, size_t more);

static inline uint32_t *gesso_index_list_add(GessoIndexList *list, size_t more)
{
    if (list->room - list->count < more)
        gesso_index_list_grow(list, more);
    list->count += more;
    return list->items + list->count - more;
}

void gesso_mesh_take_indices(GessoMesh *mesh, GessoIndexList *list); /* The mesh has none. Empties the list. */

int gesso_model_add_root(GessoModel *model, const char *name);                   /* A node, whose index it returns. */
GessoChunk *gesso_model_add_part(GessoModel *model, int node, GessoChunk chunk); /* Takes what `chunk` points to. */

/* Brings colours whose channels run up to 1, or else up to 255, to run up to 1. */
void gesso_mesh_tidy_colours(GessoMesh *mesh);
