/* What the files of runtime/play share. */
#pragma once

#include "runtime/level/volume.h"
#include "runtime/navigation/crowd.h"
#include "runtime/navigation/place.h"
#include "runtime/physics/capsule.h"
#include "runtime/play/play.h"
#include "runtime/play/scripts/script.h"
#include "runtime/play/writings.h"

/* The actors of one agent. Every other person is a stranger in its crowd, so an actor is the same member of all. */
typedef struct {
    const GessoEntity *agent;
    const GessoNavMesh *mesh;
    GessoCrowd *crowd; /* NULL if the agent has no mesh. */
    float radius, height, climb;
} GessoTroop;

typedef struct {
    const GessoEntity *entity, *trigger;
    GessoTroop *troop;
    GessoNavSpot spot;
    GRand *random;
    bool is_on; /* It has been started, and not stopped; it may have spawned all. */
    bool is_running, is_off_mesh, is_scripted;
    double due, last_due;
    guint spawned; /* In all. */
    guint64 since_start;
} GessoSpawner;

typedef struct {
    guint person; /* These ascend. A person stays, with no spawner, when the actor is taken away. */
    int member;   /* Of the crowds. The player, if there is one, is the first. */
    GessoTroop *troop;
    GessoBody *figure;
    GessoActorState state;
    double born;
    vec3s on_mesh;
    float sink; /* How far the ground lies below the nav-mesh. */

    const GessoEntity *goal, *route;
    bool is_sent;         /* By a script, so that its spawner's links no longer count. */
    int point, direction; /* On the route. */
    double rests_until;
    bool needs_path, is_walking;
    vec3s target, path_end;
    bool falls_short; /* Its path does not lead to the target. */
} GessoPlayActor;

typedef struct {
    GessoVolume volume;
    GessoScript *script;
    char *script_path, *script_text; /* Either may be NULL. */
    bool was_entered;
} GessoRegion;

/* Of a post effect. */
typedef struct {
    GessoNodeId id;
    double amount, nearness; /* Each from 0 to 1: by switches and fades, and by the player's place. */
    bool is_ordered;         /* By a fade, which gives these in place of the switch and the entity's own times: */
    double goal, whole_seconds;
} GessoFader;

struct GessoPlay {
    GessoGeometry *geometry;
    const GessoLevel *level;
    bool has_altered_ground;
    bool is_ground_unsettled; /* Only `geometry` has the last alterations. */
    GessoNavMeshes *meshes;
    GessoPhysics *physics;
    GessoScriptWorld *world; /* With the time and the people. */
    guint64 steps;
    GPtrArray *troops;
    GArray *spawners, *actors, *regions, *switches, *writings, *faders;
    GArray *events;
    GArray *splashes;  /* GessoSplash */
    GArray *last_feet; /* vec3s: of each person, as the water last knew them. */
    GessoFindings *findings;
    GHashTable *warned; /* Entities of which a run's fault has been said. */

    GessoCapsule *capsule; /* NULL with no player, who is otherwise the first person. */
    GessoCapsuleSize player_size;
    bool hosts_player;
    vec3s player_start;
    float eye_height, eye_lag;
    float lowest; /* Of the level's solids. */
};

static inline GessoPerson *gesso_play_get_person(const GessoPlay *play, guint index)
{
    return &g_array_index(play->world->people, GessoPerson, index);
}

guint gesso_play_add_person(GessoPlay *play, char *name, const GessoEntity *spawner, vec3s feet); /* Takes `name`. */
void gesso_play_add_event(GessoPlay *play, GessoPlayEventType type, const char *text, const GessoEntity *entity);
void gesso_play_add_deed(GessoPlay *play, GessoPlayEventType type, guint person, const GessoEntity *entity);

GessoOcean *gesso_play_get_ocean(GessoPlay *play); /* Borrowed, or NULL. */

void gesso_play_obey_scripts(GessoPlay *play); /* Carries out the orders that they have left. */
void gesso_play_set_switch(GessoPlay *play, const GessoEntity *entity, bool is_on);

/* ---- For an edit. The former level lives until all have followed. */

const GessoEntity *gesso_play_find_successor(const GessoPlay *play, const GessoEntity *entity); /* Or NULL. */
bool gesso_play_refit_player(GessoPlay *play); /* Whether its size has changed. */
void gesso_troops_refit(GessoPlay *play, const GessoLevel *former, bool has_new_player);
void gesso_troops_close_up(GessoPlay *play); /* After actors have gone. */
void gesso_spawner_restart(const GessoPlay *play, GessoSpawner *spawner);
void gesso_regions_let_go(GessoPlay *play, guint person);
void gesso_actors_take_successors(GessoPlay *play, const GessoLevel *former);
void gesso_regions_take_successors(GessoPlay *play);
void gesso_regions_renew_scripts(GessoPlay *play, const GessoOverlay *overlay, GHashTable *changed);

/* ---- For the ground */

void gesso_ground_dig(GessoPlay *play, GessoCrater crater, const GessoEntity *digger); /* Or warns. */
void gesso_ground_dig_ahead(GessoPlay *play, vec3s eye, vec3s aim);
GessoGeometry *gesso_ground_carry(const GessoPlay *play, GessoGeometry *edited); /* With the run's alterations. */
void gesso_ground_settle(GessoPlay *play);
void gesso_actors_find_footing(GessoPlay *play);
void gesso_spawners_find_footing(GessoPlay *play);

/* ---- For a step */

void gesso_play_step_bodies(GessoPlay *play); /* And notes what they and the people do to water. */

void gesso_spawners_prepare(GessoPlay *play); /* Those that it had go on from where they were. */
void gesso_spawners_trigger(GessoPlay *play, const GessoEntity *region);
void gesso_spawners_switch(GessoPlay *play, const GessoEntity *spawner, bool is_on);
bool gesso_spawners_run(GessoPlay *play); /* Whether any spawned. */

GessoTroop *gesso_troops_find(GessoPlay *play, const GessoEntity *agent); /* Or makes it. */
/* Each tells every troop but the person's own, which is NULL for the player. */
void gesso_troops_introduce(GessoPlay *play, const GessoTroop *own, vec3s feet, float radius, float height);
void gesso_troops_track(GessoPlay *play, const GessoTroop *own, int member, vec3s feet, vec3s velocity);

int gesso_actors_find(const GessoPlay *play, guint person); /* The index, or -1. */
void gesso_actors_add(GessoPlay *play, GessoSpawner *spawner, vec3s point);
void gesso_actors_send(GessoPlay *play, guint person, const GessoEntity *place); /* A goal or a route. */
void gesso_actors_step(GessoPlay *play);

void gesso_regions_prepare(GessoPlay *play, const GessoOverlay *overlay);
bool gesso_region_reload(GessoPlay *play, GessoRegion *region, const char *text); /* False if that fails at once. */
bool gesso_regions_was_entered(const GessoPlay *play, const GessoEntity *region);
/* A person of that height has come straight from `from` to where they are. */
void gesso_regions_follow(GessoPlay *play, guint person, vec3s from, float height);

void gesso_fades_step(GessoPlay *play, double seconds); /* With 0, only what takes no time is done. */
void gesso_fades_forget_order(GessoPlay *play, const GessoEntity *entity);
GArray *gesso_fades_capture(const GessoPlay *play); /* Of GessoFade. */
