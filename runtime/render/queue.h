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
    float distance; /* The greatest goes first within its turn. */
} GessoQueued;

typedef struct {
    GessoQueued *entries;
    size_t count;
} GessoQueue;

GessoQueue *gesso_queue_new(const GessoDrawing *drawing); /* NULL with an error. */
void gesso_queue_free(GessoQueue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoQueue, gesso_queue_free)
