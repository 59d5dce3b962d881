/* The items that a view sees, in the order of drawing. */
#pragma once

#include "runtime/render/renderer-private.h"

typedef enum {
    GESSO_TURN_BENEATH,
    GESSO_TURN_OPAQUE,
    GESSO_TURN_BEHIND,
    GESSO_TURN_BLENDED,
    GESSO_TURN_ABOVE,
} GessoTurn;

typedef struct {
    const GessoDrawItem *item;
    const GessoTechnique *technique;
    GessoBounds bounds; /* In the world; of all its instances. */
    GessoTurn turn;
    float distance;               /* The greatest goes first within its turn. */
    const GessoTable *placements; /* NULL unless `item` stands for several that differ only in their place. */
    size_t first_instance, instances;
} GessoQueued;

typedef struct {
    GessoQueued *entries;
    size_t count;
    GessoTable placements;
} GessoQueue;

GessoQueue *gesso_queue_new(const GessoDrawing *drawing); /* NULL with an error. */
void gesso_queue_free(GessoQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoQueue, gesso_queue_free)

size_t gesso_view_count_unseen(const GessoView *view); /* The items that a queue leaves out. */
