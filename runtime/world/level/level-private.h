/* What the files of a world's level share. */
#pragma once

#include "resources/formats/vector.h"
#include "runtime/level/water-spots.h"
#include "runtime/play/ground.h"
#include "runtime/play/moment.h"
#include "runtime/world/world-private.h"

struct GessoWorldLevel {
    GessoWorld *world;
    const char *path;
    GessoLevelOptions options; /* Without its pointers. */
    uint32_t generation;       /* Of its entities' ids. */

    GessoLevelLoader *loader;
    GessoOverlay *overlay;
    GessoGeometry *geometry;
    GessoOceanMemo ocean;
    GessoNavMeshes *meshes;         /* Perhaps of an earlier geometry; or NULL. */
    GessoNavMeshes *altered_meshes; /* Likewise, with a run's craters. */
    uint64_t baked_tiles;
    bool is_edited, has_edited_holder; /* By the game, since the geometry was made; and of a group or a prefab. */
    GHashTable *put_back;              /* The ids of what it has moved since then. */
    GHashTable *game_numbers; /* As GessoPlayOptions has them: those set since then, which change nothing else. */
    GHashTable *said;         /* The faults that the last edit left, so that the next does not repeat them. */

    GHashTable *moved_spawners; /* The ids of those that a designer has changed, and that are yet to start again. */
    double drag_ends;           /* By `clock`, unless there is another such change. */

    GArray *ids;         /* GessoNodeId, by the index of a GessoEntityId. */
    GHashTable *indices; /* The reverse, from 1. */

    GessoLevelState state;
    GessoPlay *play; /* NULL while it is stopped. */
    double clock;    /* The last step is at this time, or the first that is after it. */
    uint64_t steps;
    GessoPlayerInput input;
    bool has_own_start, is_player_placed;
    vec3s own_start;
    GessoPlayFrame *before, *after; /* Of the last two steps. Either may be NULL. */
    GessoPlayFrame *shown;          /* Between them; NULL until it is asked for. */
    GessoLevelMoment *moment;       /* The last that was drawn, or NULL. */

    GHashTable *emitters;     /* Its particle systems, by their entities' ids. */
    GArray *events, *pending; /* GessoLevelEvent: of the last advance, and since. */
    GStringChunk *texts;      /* What has been given out since the last advance. */
    GArray *corners;          /* GessoPathCorner */
};

#define gesso_world_level_get(level) gesso_geometry_get_level((level)->geometry)

/* The world's, as it was when it last followed; or NULL with a failure. */
GessoWorldLevel *gesso_world_need_level(GessoWorld *world);
GessoWorldLevel *gesso_world_need_settled_level(GessoWorld *world); /* It has followed what the game has set. */
GessoWorldLevel *gesso_world_need_running_level(GessoWorld *world); /* Settled, and not stopped. */

/* ---- source.c */

GessoLevel *gesso_world_level_read(GessoWorldLevel *level); /* NULL with a failure. */
void gesso_world_level_take_first(GessoWorldLevel *level, GessoLevel *read);
void gesso_world_level_settle(GessoWorldLevel *level);
const GessoNavMeshes *gesso_world_level_get_meshes(GessoWorldLevel *level);         /* Bakes what it must. */
const GessoNavMeshes *gesso_world_level_get_present_meshes(GessoWorldLevel *level); /* With a run's craters. */
void gesso_world_level_report(GessoWorldLevel *level, const GessoFindings *findings);
/* After a start or an edit: the faults of the level and its run that the one before did not have. */
void gesso_world_level_report_news(GessoWorldLevel *level);

/* ---- running.c */

void gesso_world_level_restart(GessoWorldLevel *level, GessoLevelState state);

/* ---- respawning.c */

void gesso_world_level_note_moved_spawners(GessoWorldLevel *level, const GessoLevel *former);
void gesso_world_level_respawn(GessoWorldLevel *level); /* Once the drag is over. */

/* ---- events.c */

GArray *gesso_level_events_new(void);
/* Copies its text, and fills in what concerns the entity but its position. */
void gesso_world_level_add_event(GessoWorldLevel *level, GessoLevelEvent event, const GessoEntity *entity);
void gesso_world_level_hear_play(GessoWorldLevel *level);

/* ---- moment.c */

void gesso_world_level_capture(GessoWorldLevel *level);               /* The run as it now is becomes `after`. */
void gesso_world_level_forget_frames(GessoWorldLevel *level);         /* So that nothing glides from where it was. */
void gesso_world_level_lead_frames(GessoWorldLevel *level);           /* To a new geometry, while the old one lives. */
const GessoPlayFrame *gesso_world_level_show(GessoWorldLevel *level); /* NULL while it is stopped. */

/* ---- emitters.c */

GHashTable *gesso_world_emitters_new(void);
void gesso_world_level_tend_emitters(GessoWorldLevel *level); /* Starts, moves and stops them as the level now says. */
void gesso_world_level_advance_emitters(GessoWorldLevel *level, double seconds);
GessoParticlesId gesso_world_level_find_emitter(const GessoWorldLevel *level, const GessoEntity *entity);

/* ---- entities.c */

GessoEntityId gesso_world_level_identify(GessoWorldLevel *level, const GessoEntity *entity); /* None for NULL. */
const GessoEntity *gesso_world_level_need_entity(GessoWorldLevel *level, GessoEntityId id);  /* NULL with a failure. */
int gesso_world_need_property(GessoWorld *world, const GessoEntity *entity,
                              const char *name); /* Its index; -1 likewise. */
const char *gesso_world_level_lend_text(GessoWorldLevel *level, const char *text);

/* One more for a caller's array, which may be full or NULL. */
typedef struct {
    GessoEntityId *ids;
    size_t capacity, count;
} GessoEntityList;

void gesso_entity_list_add(GessoEntityList *list, GessoWorldLevel *level, const GessoEntity *entity);
