/* Why an agent can or cannot stand somewhere, in a designer's words and measured on the level itself. Any thread. */
#pragma once

#include "runtime/navigation/place.h"

typedef enum {
    GESSO_NAV_NO_REASON,
    GESSO_NAV_SLOPE,
    GESSO_NAV_HEADROOM,
    GESSO_NAV_CLEARANCE,
    GESSO_NAV_LEDGE,
    GESSO_NAV_BLOCKED,
    GESSO_NAV_ISLAND, /* Too small to keep; or walkable, but cut off from the rest. */
    GESSO_NAV_NO_GROUND,
    GESSO_NAV_WATER,
} GessoNavReason;

typedef struct {
    bool is_walkable;
    GessoNavReason reason;
    char *message;       /* Plain text: one or two sentences. */
    vec3s ground;        /* Below the place that was asked about; or that place. */
    vec3s measured[2];   /* The ends of what was measured; or `ground` twice. */
    GessoNodeId culprit; /* Empty if no entity is to blame. */
} GessoNavAnswer;

/* `mesh` is the agent's, of that geometry; NULL if it has none. */
GessoNavAnswer *gesso_nav_explain(const GessoGeometry *geometry, const GessoEntity *agent, const GessoNavMesh *mesh,
                                  vec3s at);
void gesso_nav_answer_free(GessoNavAnswer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoNavAnswer, gesso_nav_answer_free)

const char *gesso_nav_reason_get_name(GessoNavReason reason); /* "no-ground"; NULL for no reason. */

/* Of a path that is cut off: how far short it ends, and what would most nearly let it through. Whole sentences. */
char *gesso_nav_explain_dead_end(const GessoNavTerrain *terrain, const GessoNavPath *path);
char *gesso_nav_explain_emptiness(const GessoGeometry *geometry, const GessoEntity *agent);
