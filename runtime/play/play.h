/* One run of a level: spawners, actors, regions, scripts, bodies and, if it has one, the player. It needs no GL and
 * leaves the level as it is. The same level and inputs give the same bits. For one thread at a time. */
#pragma once

#include "runtime/level/post.h"
#include "runtime/level/water.h"
#include "runtime/navigation/bake.h"
#include "runtime/physics/physics.h"

#define GESSO_MOST_ACTORS 2000
#define GESSO_ARRIVAL_DISTANCE 1.0F /* Metres. */

typedef struct {
    const GessoOverlay *overlay;   /* For scripts; may be NULL. */
    const GessoNavMeshes *earlier; /* Saves baking what it has; may be NULL. */
    GessoNavOptions navigation;
    /* From the address of an entity's value to the GessoEntityValue that scripts read instead. Borrowed; may be NULL.
     */
    GHashTable *game_numbers;
    bool has_player;
    bool hosts_player; /* The caller says where the player is, at each step. */
    vec3s player_feet;
} GessoPlayOptions;

typedef struct GessoPlay GessoPlay;

/* At time 0, with what happens then. It bakes, if the level has spawners; NULL only if that is given up. What is faulty
 * is left out and is among the findings. Refs `geometry`. */
GessoPlay *gesso_play_new(GessoGeometry *geometry, const GessoPlayOptions *options);
void gesso_play_free(GessoPlay *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoPlay, gesso_play_free)

/* The agent that gives the player's size. */
const GessoEntity *gesso_play_find_player_agent(const GessoLevel *level);
float gesso_play_find_eye_height(const GessoLevel *level);

typedef struct {
    vec3s walk; /* Over the ground, and at most 1 long. */
    vec3s aim;  /* A unit vector. */
    bool runs, jumps, throws;
    bool digs;  /* A crater, where the aim meets a terrain. */
    vec3s feet; /* Of a hosted player, for whom nothing else counts. */
} GessoPlayerInput;

void gesso_play_step(GessoPlay *play, const GessoPlayerInput *input); /* By GESSO_STEP. `input` may be NULL. */

void gesso_play_teleport_player(GessoPlay *play, vec3s feet);
void gesso_play_splash(GessoPlay *play, GessoSplash splash); /* Now, whatever its time. */

/* Each may be NULL. */
typedef struct {
    const GessoOverlay *overlay;  /* For scripts. */
    const GessoNavMeshes *meshes; /* Saves baking what it has. */
    GHashTable *changed;          /* The paths of files that may have changed. */
    GHashTable *put_back;         /* As gesso_physics_follow takes it. */
} GessoPlayEdit;

/* Goes on from where it is, in an edited level. Actors find their ways anew where they must, and whoever a region now
 * holds or has let go enters or leaves it. */
void gesso_play_follow(GessoPlay *play, GessoGeometry *geometry, const GessoPlayEdit *edit);
bool gesso_play_needs_meshes(const GessoPlay *play, const GessoLevel *level); /* `play` may be NULL. */

/* Takes away the actors of the spawners whose ids are in that set, and starts each again if it had started. The actors
 * that stay close up. */
void gesso_play_restart_spawners(GessoPlay *play, GHashTable *ids);

/* What a script has made of an entity's `enabled`; false if nothing. Once that is forgotten, the entity counts again
 * from the next edit. */
bool gesso_play_find_switch(const GessoPlay *play, const GessoEntity *entity, bool *is_on);
void gesso_play_forget_switch(GessoPlay *play, const GessoEntity *entity);

/* Brings a post effect to an `amount` from 0 to 1, evenly over `seconds`; with fewer than 0, at the pace of its own
 * fade times. It counts as a switch. */
void gesso_play_fade(GessoPlay *play, const GessoEntity *post, double amount, double seconds);

/* The regions that use that file start it afresh. False if the new text fails at once; the old one runs on. */
bool gesso_play_reload_script(GessoPlay *play, const char *path, const char *text);

typedef enum {
    GESSO_PLAY_SPAWN,
    GESSO_PLAY_ENTER,
    GESSO_PLAY_LEAVE,
    GESSO_PLAY_ARRIVE,
    GESSO_PLAY_LOG,    /* A line from a region's script. */
    GESSO_PLAY_RELOAD, /* Of a region's script. */
} GessoPlayEventType;

typedef struct {
    GessoPlayEventType type;
    double time;
    char *text;                /* Who did it, or the line. */
    const GessoEntity *entity; /* The spawner, region or goal, which the event keeps alive. */
    int actor;                 /* The index of who did it, or -1. */
} GessoPlayEvent;

const char *gesso_play_event_type_get_name(GessoPlayEventType type); /* "spawn" */
char *gesso_play_name_entity(const GessoEntity *entity);             /* Its name, or else its description. */

/* Each gives what is new since it was last called. */
GArray *gesso_play_take_events(GessoPlay *play); /* Of GessoPlayEvent. */
GessoFindings *gesso_play_take_findings(GessoPlay *play);

typedef struct {
    const char *name;           /* Lives as long as the run. */
    const GessoEntity *spawner; /* Until the run follows an edit. */
    vec3s feet;
    float heading; /* Radians from +Z towards +X. */
    float height, speed, walked;
    bool is_jumping;
    double seconds; /* Since it was spawned or, while it jumps, since it left the ground. */
} GessoActorState;

typedef struct {
    GessoNodeId id;
    bool is_on;
} GessoPlaySwitch;

/* How things stand. It is a copy, so it may go to another thread. */
typedef struct {
    double time;
    GArray *actors;   /* GessoActorState */
    GArray *bodies;   /* GessoBodyState */
    GArray *switches; /* GessoPlaySwitch */
    GArray *writings; /* GessoWriting, of writings.h. */
    GArray *fades;    /* GessoFade */
    GArray *splashes; /* GessoSplash: of the last GESSO_SPLASH_MEMORY seconds, in order. */
    vec3s player_feet, player_eye;
    GessoGeometry *geometry; /* NULL unless the run has altered the ground. */
    double hours_on;         /* By which it has put the sky's clock on. */
} GessoPlayFrame;

GessoPlayFrame *gesso_play_capture(const GessoPlay *play);
void gesso_play_frame_free(GessoPlayFrame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoPlayFrame, gesso_play_frame_free)
