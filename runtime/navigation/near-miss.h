/* Finds what only just keeps two islands apart. Private to runtime/navigation. */
#pragma once

#include "runtime/navigation/probe.h"

typedef struct {
    /* A wall is a step, with its height. With no hindrance the way is too narrow, at that point. */
    GessoHindrance hindrance;
    guint count; /* Of such places on the way; this is the first. */
} GessoNavNearMiss;

/* False where nothing but solid wall or a great height lies between them. */
bool gesso_nav_find_near_miss(const GessoNavProbe *probe, const GessoNavMesh *mesh, const GessoNavSpot *from,
                              const GessoNavSpot *to, GessoNavNearMiss *miss);
