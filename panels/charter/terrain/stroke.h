/* A brush stroke in a tab: one undo step, which shows as it goes and is stored several times a second, on a thread, so
 * that a crash loses only its last moments. Main thread only. */
#pragma once

#include "panels/charter/session/session.h"
#include "runtime/terrain/editing/brush.h"

typedef struct {
    GessoNodeId terrain;
    GessoNodeId layer; /* To paint or erase; empty for none. */
    GessoBrush brush;  /* Its paint and keys are filled in. */
    const char *label; /* Of the undo step. */
    bool carries;      /* What stands on the ground follows it. */
} GessoStrokeOrder;

typedef struct GessoLiveStroke GessoLiveStroke;

/* Opens a transaction, which stays open until the end. The brush works for as long as it lasts. */
GessoLiveStroke *gesso_live_stroke_begin(GessoLevelSession *session, const GessoStrokeOrder *order, vec3s point);
void gesso_live_stroke_move(GessoLiveStroke *stroke, vec3s point, bool jumps);
void gesso_live_stroke_end(GessoLiveStroke *stroke, bool keep); /* Frees it. */

const GessoStrokeOrder *gesso_live_stroke_get_order(const GessoLiveStroke *stroke); /* Without its label. */
GessoTerrain *gesso_live_stroke_get_start(const GessoLiveStroke *stroke);           /* The terrain as it was. */
