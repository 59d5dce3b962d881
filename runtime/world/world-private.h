/* What the parts of a world share. */
#pragma once

#include "resources/core/float-guard.h"
#include "resources/core/parallel.h"
#include "runtime/include/gesso/level.h"
#include "runtime/library/library.h"
#include "runtime/particles/simulation.h"
#include "runtime/scenery/scenery.h"

/* A particle system: one of the game's, or one of the level's own. */
typedef struct {
    uint32_t generation;
    GessoSimulation *simulation; /* NULL while the slot is free. */
    GessoParticleSystem *system;
    const char *path;                /* In the library; NULL for a loose file. Good as long as the world is. */
    const GessoParticleFrame *frame; /* The last that was written, or NULL. */
    GessoPose pose;
    uint64_t seed;          /* 0 for the file's. */
    GHashTable *parameters; /* GessoParameterInfo by name: those that the game has set. May be NULL. */
    bool is_stopped;
    bool is_of_level; /* Then the level's clock moves it. */
} GessoParticlesSlot;

/* What actors, texts and drawing keep in a world. They are told things in this order, and are freed in it. */
typedef enum { GESSO_PART_ACTORS, GESSO_PART_TEXTS, GESSO_PART_DRAWING, GESSO_PART_COUNT } GessoWorldPartKind;

/* Each function may be NULL. */
typedef struct {
    void *data;
    void (*advance)(void *data, double seconds); /* Before all else moves. `seconds` is from 0 to a quarter. */
    void (*follow)(
        void *data,
        GHashTable *changed); /* What was borrowed from the library of those paths is gone; with NULL, all. */
    void (*free)(void *data); /* Before the library is. */
} GessoWorldPart;

typedef struct GessoWorldLevel GessoWorldLevel;

struct GessoWorld {
    GessoWorldOptions options;
    GessoLibrary *library;
    GessoWorldPart parts[GESSO_PART_COUNT];
    GessoLogHook tap; /* Hears the log too, for the link. May be NULL. */
    void *tap_data;
    GessoWorldLevel *level; /* Or NULL. */
    bool is_in_call;
    double time; /* The sum of its advances. */
    bool has_viewer;
    float viewer[3];
    GArray *slots;           /* GessoParticlesSlot */
    GArray *free_slots;      /* uint32_t */
    GHashTable *systems;     /* GessoParticleSystem, by the path of a loose file. */
    GHashTable *models;      /* GessoMesh, likewise. */
    GHashTable *lent_meshes; /* Those that batches have given out. */
    GHashTable *names;       /* From a path to the name of its asset. */
    GHashTable *renamings;   /* By path, where the editor has moved files to. May be NULL. */
    GStringChunk *texts;     /* What is good as long as the world is. */
    GArray *assets;          /* GessoPackedAsset; NULL until they are asked for. */
    GessoErrorCode error;
    char *error_message;
};

/* ---- The public door */

typedef struct {
    GessoWorld *world; /* NULL within another call. */
    GessoJobLender outer;
    GessoFloatGuard floats;
} GessoWorldCall;

GessoWorldCall gesso_world_call_begin(GessoWorld *world);
void gesso_world_call_end(GessoWorldCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoWorldCall, gesso_world_call_end)

/* Begins every public function that may load or do arithmetic. Until that returns, floats are guarded and parallel work
 * goes to the host's jobs; and then the library's faults go to the log. `world` may be NULL. */
#define GESSO_WORLD_CALL(world) G_GNUC_UNUSED g_auto(GessoWorldCall) world_call = gesso_world_call_begin(world)

/* Copies between a struct of ours and the caller's, which begins with its size and may be older or newer. */
bool gesso_world_take(GessoWorld *world, void *ours, size_t our_size, const void *theirs); /* NULL is all zero. */
bool gesso_world_give(GessoWorld *world, void *theirs, const void *ours, size_t our_size); /* Writes, or fails. */

uint32_t gesso_take_generation(void); /* Above 0, and not one that any world has lately had. */

bool gesso_world_check_pose(GessoWorld *world, const GessoPose *pose); /* False with a failure if it is not finite. */
bool gesso_numbers_are_finite(const float *numbers, int count);        /* False for NULL. */
bool gesso_world_check_point(GessoWorld *world,
                             const float point[3]); /* False with a failure if no level could hold it. */

/* Each sets the error, and returns false. `world` may be NULL. A caller's mistake does not go to the log. */
bool gesso_world_fail(GessoWorld *world, GessoErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool gesso_world_fail_with(GessoWorld *world, GessoErrorCode code,
                           const GessoDiagnostics *problems);       /* It logs them. */
bool gesso_world_fail_to_load(GessoWorld *world, const char *path); /* When the library has given NULL for it. */

bool gesso_world_check_damage(GessoWorld *world); /* False with a failure if loading has met some. */

void gesso_world_log(const GessoWorld *world, const GessoDiagnostics *problems);

/* ---- Assets */

char *gesso_world_find_asset(GessoWorld *world, const char *name); /* Its path in the library, or NULL and a failure. */
/* These are good as long as the world is, and give NULL for NULL. */
const char *gesso_world_name_asset(GessoWorld *world, const char *path);
const char *gesso_world_keep_text(GessoWorld *world, const char *text);

typedef enum { GESSO_CHANGED_BY_GAME, GESSO_CHANGED_BY_LINK } GessoChanger;

/* Takes the library's changes, and brings all that lives up to date: the level, particle systems and the parts. */
void gesso_world_follow_changes(GessoWorld *world, GessoChanger changer);

/* Before a load: what was damaged is to be read again. `path` is as gesso_library_retry takes it. */
void gesso_world_retry(GessoWorld *world, const char *path);

void gesso_world_release_assets(GessoWorld *world); /* Those of the library's earlier rounds. The parts are told. */

/* What the game itself has made of the one asset, or goes on to, is of the other from the next changes on. */
void gesso_world_rename_asset(GessoWorld *world, const char *from, const char *to);
char *gesso_world_find_renamed(const GessoWorld *world, const char *name); /* Its path now; NULL if it has not moved. */
void gesso_world_list_in_use(GessoWorld *world, GHashTable *paths);        /* Adds to a set; they are borrowed. */

/* `path` is as the game gave it. NULL with a failure, for which `problems` have been logged. */
GessoNode *gesso_world_read_loose_tree(GessoWorld *world, const char *path, const char *absolute,
                                       GessoDiagnostics *problems);
/* Borrowed. NULL with a failure if the loose file is no particle system. */
GessoParticleSystem *gesso_world_load_particles(GessoWorld *world, const char *path);
const char *gesso_world_find_model_path(const GessoWorld *world, const GessoMesh *mesh); /* NULL if it has none. */

/* ---- Particles */

GessoParticlesSlot *gesso_world_find_slot(GessoWorld *world, GessoParticlesId id); /* NULL if it is stale. */
/* `wish` gives the system, path, pose, seed and `is_of_level`. */
GessoParticlesId gesso_world_start_particles(GessoWorld *world, const GessoParticlesSlot *wish);
void gesso_world_end_particles(GessoWorld *world, GessoParticlesId id);
void gesso_world_advance_slot(const GessoWorld *world, const GessoParticlesSlot *slot, double seconds);
void gesso_world_renew_particles(GessoWorld *world, GHashTable *changed);
void gesso_particles_slot_clear(GessoParticlesSlot *slot);

/* ---- The level. Its particle systems are among the slots, so scenery is to omit them. */

/* NULL if none is loaded. Both are up to date, and borrowed until the next call that changes anything. */
GessoGeometry *gesso_world_get_geometry(GessoWorld *world);
const GessoLevelMoment *gesso_world_get_moment(GessoWorld *world); /* Between the last two steps. */

/* As it is, with a run's craters; for any thread. */
GessoGeometry *gesso_world_level_peek_geometry(const GessoWorldLevel *level);
void gesso_world_level_advance(GessoWorldLevel *level, double seconds);
void gesso_world_level_follow(GessoWorldLevel *level, GHashTable *changed, GessoChanger changer);
void gesso_world_level_free(GessoWorldLevel *level);
