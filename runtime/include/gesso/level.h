/* The level of a world: running it, hearing it, and asking it things. A world has one at a time. None of this needs GL.
 *
 * Without a level, these fail with GESSO_ERROR_STATE, and lists are empty. Text that they give is good
 * until the world next advances, or the level is unloaded. Where a function fills an array, it returns how many there
 * are, and writes the first `capacity` of them. */
#pragma once

#include "particles.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Running */

typedef enum {
    GESSO_PLAYER_NONE,
    GESSO_PLAYER_WALKER, /* Gesso's own, which gesso_level_drive_player steers. */
    GESSO_PLAYER_HOSTED, /* The game's own character, which gesso_level_place_player tells of. */
} GessoPlayerKind;

typedef struct {
    size_t size;      /* sizeof this struct. New fields go last; zero means the default. */
    const char *path; /* The name of a .level.xml in a pack. */
    GessoPlayerKind player;
    bool is_stopped;      /* It does not run until gesso_level_restart. */
    bool omits_particles; /* Its own systems are not read or simulated, as suits a server. */
    /* Where the player begins. By default, at the level's first start; or else the origin, or the terrain above it. */
    const float *player_feet;
} GessoLevelOptions;

/* Takes the place of the level that was loaded; on failure, that stays. A damaged or unreadable entry is a failure.
 * Other faults within it go to the log, and what is faulty is left out. It runs as the world advances, in steps of a
 * sixtieth of a second. */
GESSO_API bool gesso_level_load(GessoWorld *world, const GessoLevelOptions *options);
GESSO_API void gesso_level_unload(GessoWorld *world);

GESSO_API bool gesso_level_pause(GessoWorld *world, bool is_paused); /* Its particle systems too. */
GESSO_API bool gesso_level_stop(GessoWorld *world);    /* All stands still as it is written, and nobody is in it. */
GESSO_API bool gesso_level_restart(GessoWorld *world); /* From time 0. Properties that the game has set stay. */

typedef enum { GESSO_LEVEL_STOPPED, GESSO_LEVEL_RUNNING, GESSO_LEVEL_PAUSED } GessoLevelState;

typedef struct {
    size_t size; /* Set it to sizeof this struct. */
    const char *name;
    GessoLevelState state;
    double time;          /* Of its last step. */
    uint64_t baked_tiles; /* Of nav-meshes, since it was loaded. Those that came in the pack do not count. */
} GessoLevelStatus;

GESSO_API bool gesso_level_get_status(GessoWorld *world, GessoLevelStatus *status);

/* The view that the editor opens it with, through a lens of 50 degrees. False if it has none, which is no failure. */
GESSO_API bool gesso_level_get_view(GessoWorld *world, float eye[3], float target[3]);

/* ---- Entities */

/* It outlasts edits of its entity, and is stale once that is removed or the level is unloaded. */
typedef struct {
    uint32_t index, generation;
} GessoEntityId; /* All zero: none. Any other has a generation above 0. */

/* By its `id` or its unique name. One in a prefab is "Tower/Torch". */
GESSO_API GessoEntityId gesso_level_find_entity(GessoWorld *world, const char *name);
/* Those of a type, such as "spawner" or one that the project declares; with NULL, all. In the order of the file. */
GESSO_API size_t gesso_level_list_entities(GessoWorld *world, const char *type, GessoEntityId *ids, size_t capacity);

typedef struct {
    size_t size;      /* Set it to sizeof this struct. */
    const char *name; /* "" for none. */
    const char *id;   /* The same in every run and build. gesso_level_find_entity takes it. */
    const char *type;
    GessoEntityId parent; /* Its group or prefab, or none. */
    GessoPose pose;       /* In the world; of a body, where it now is. An entity faces along its +Z. */
    float scale[3];
    GessoParticlesId particles; /* The system that it is playing, or none. The level destroys it. */
} GessoEntityFacts;

GESSO_API bool gesso_level_describe_entity(GessoWorld *world, GessoEntityId id, GessoEntityFacts *facts);

typedef struct {
    size_t size; /* Set it to sizeof this struct. */
    const char *name;
    const char *text; /* As a file would hold it; for a file, the name of the asset. */
    int count;        /* Of `numbers`. True is 1, and a keyword is its place among the options. 0 for other text. */
    double numbers[4];
    GessoEntityId entity; /* What a reference leads to, or none. */
} GessoEntityProperty;

/* One that the file does not state has its default, and `enabled` is as a script has switched it. The second is false
 * when `index` is past the last. */
GESSO_API bool gesso_level_find_property(GessoWorld *world, GessoEntityId id, const char *name,
                                         GessoEntityProperty *property);
GESSO_API bool gesso_level_get_property(GessoWorld *world, GessoEntityId id, size_t index,
                                        GessoEntityProperty *property);

/* The level follows without starting again, at the next call that looks at it; so many changes cost as much as one.
 * `text` is as GessoEntityProperty gives it: "2 0 1.5". NULL gives the property back to the file. */
GESSO_API bool gesso_level_set_property(GessoWorld *world, GessoEntityId id, const char *name, const char *text);
GESSO_API bool gesso_level_move_entity(GessoWorld *world, GessoEntityId id, GessoPose pose); /* In the world. */

/* ---- Screen states */

/* Brings a <post> of a running level to an `amount` from 0 to 1 of its strength, evenly over `seconds`; with fewer than
 * 0, at the pace of its own fade times. That holds until it is switched, its `enabled` is set, or the level restarts.
 */
GESSO_API bool gesso_level_fade_post(GessoWorld *world, GessoEntityId id, float amount, float seconds);
/* How far it has come. With a player, that includes the nearness to its region. */
GESSO_API bool gesso_level_get_post_amount(GessoWorld *world, GessoEntityId id, float *amount);

/* ---- What moves. All of it is given between the last two steps, just where it is drawn. */

/* One that a spawner has brought. */
typedef struct {
    size_t size; /* Set it to sizeof this struct. */
    const char *name;
    GessoEntityId spawner;
    float feet[3];
    float heading; /* Radians from +Z towards +X. */
    float speed;
    bool is_jumping;
} GessoLevelActor;

/* A shape with mass, or a ball that the player has thrown. */
typedef struct {
    size_t size;          /* Set it to sizeof this struct. */
    GessoEntityId entity; /* None for a ball. */
    GessoPose pose;
    float velocity[3];
    bool is_asleep;
} GessoLevelBody;

/* False when `index` is past the last. An actor keeps its index until the level starts again, or the live link starts a
 * spawner again. */
GESSO_API bool gesso_level_get_actor(GessoWorld *world, size_t index, GessoLevelActor *actor);
GESSO_API bool gesso_level_get_body(GessoWorld *world, size_t index, GessoLevelBody *body);

typedef struct {
    size_t size;   /* sizeof this struct. New fields go last; zero means the default. */
    float walk[3]; /* Over the ground, in the world. A length of 1 is full speed. */
    float aim[3];  /* Where a ball is thrown. */
    bool runs;
    bool jumps, throws; /* Each counts once, in the next step. */
} GessoPlayerControls;

/* For GESSO_PLAYER_WALKER. It holds until the next call. */
GESSO_API bool gesso_level_drive_player(GessoWorld *world, const GessoPlayerControls *controls);
/* A hosted player goes there in the next step, through any region on the way, and pushes bodies. The teleport, which is
 * for either kind, passes through nothing; the first placing after a start is one too. */
GESSO_API bool gesso_level_place_player(GessoWorld *world, const float feet[3]);
GESSO_API bool gesso_level_teleport_player(GessoWorld *world, const float feet[3]);

typedef struct {
    size_t size; /* Set it to sizeof this struct. */
    float feet[3], eye[3];
    float start_heading; /* Radians from +Z towards +X: the way that the level's start faces. */
} GessoLevelPlayer;

GESSO_API bool gesso_level_get_player(GessoWorld *world, GessoLevelPlayer *player); /* When stopped, at the start. */

/* ---- Water. Bodies, actors and the player ripple it by themselves. */

/* Starts a ripple on the pool or the ocean at that place, if any, as something of that radius would at that speed: in
 * metres, and metres a second. With 0 for both, it is a finger's touch. GESSO_ERROR_STATE if the level is stopped. */
GESSO_API bool gesso_level_splash(GessoWorld *world, const float position[3], float radius, float speed);

/* ---- Events */

/* New ones go last. */
typedef enum {
    GESSO_EVENT_SPAWN,
    GESSO_EVENT_ENTER,
    GESSO_EVENT_LEAVE,
    GESSO_EVENT_ARRIVE,
    GESSO_EVENT_LOG,       /* A line from a region's script. */
    GESSO_EVENT_RELOAD,    /* A region's script has changed, and has begun again. */
    GESSO_EVENT_PARTICLES, /* Of one of the level's own systems. */
} GessoLevelEventType;

typedef struct {
    size_t size; /* Set it to sizeof this struct. */
    GessoLevelEventType type;
    double time;          /* Since the level started. */
    GessoEntityId entity; /* The spawner, region, goal or particle system. */
    const char *entity_name;
    const char *text;  /* The actor's name, or "Player"; the line; or the name of the particles' event. */
    float position[3]; /* Of the particle; else of the entity. */
    int32_t actor;     /* Its index for gesso_level_get_actor; -1 for the player, or nobody. */
} GessoLevelEvent;

/* Those of the last advance, with any that came since the one before it, as at the start. They are good until the next
 * advance, load or unload. False when `index` is past the last. */
GESSO_API bool gesso_level_get_event(GessoWorld *world, size_t index, GessoLevelEvent *event);

/* ---- Questions */

typedef struct {
    size_t size;          /* sizeof this struct. New fields go last; zero means the default. */
    float from[3], to[3]; /* Each within 2 m of the nav-mesh. */
    GessoEntityId agent;  /* By default, the level's first. */
} GessoPathQuery;

typedef struct {
    float position[3];
    bool jumps; /* A link leads from here to the next. */
} GessoPathCorner;

typedef struct {
    size_t size;      /* Set it to sizeof this struct. */
    bool is_complete; /* Else there is no way, and it leads as near as it can. */
    float length;
    const GessoPathCorner *corners; /* Its ends, and where it turns. Good until the next path is asked for. */
    size_t corner_count;
} GessoLevelPath;

/* The cheapest way. GESSO_ERROR_NOT_FOUND if an end is off the nav-mesh. */
GESSO_API bool gesso_level_find_path(GessoWorld *world, const GessoPathQuery *query, GessoLevelPath *path);

typedef struct {
    size_t size; /* Set it to sizeof this struct. */
    GessoEntityId entity;
    float position[3], normal[3];
    float distance;
} GessoLevelHit;

/* The first shape, model or terrain that collides on the way, bodies included. A miss is false, and no failure. */
GESSO_API bool gesso_level_cast_ray(GessoWorld *world, const float from[3], const float to[3], GessoLevelHit *hit);
/* Likewise, the surface of water that the way meets from above, before anything solid that stands still. */
GESSO_API bool gesso_level_find_water(GessoWorld *world, const float from[3], const float to[3], GessoLevelHit *hit);

typedef struct {
    size_t size; /* sizeof this struct. New fields go last; zero means the default. */
    float position[3];
    float radius;        /* By default, any distance. */
    const float *threat; /* Its feet. With it, only cover that faces it and hides the agent from its eyes. */
    GessoEntityId agent; /* By default, the level's first. */
} GessoCoverQuery;

/* The level's cover entities, nearest first. Each faces what hides it. */
GESSO_API size_t gesso_level_find_cover(GessoWorld *world, const GessoCoverQuery *query, GessoEntityId *ids,
                                        size_t capacity);

/* The regions that hold a point. */
GESSO_API size_t gesso_level_find_regions(GessoWorld *world, const float point[3], GessoEntityId *ids, size_t capacity);

#ifdef __cplusplus
}
#endif
