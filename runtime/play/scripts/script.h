/* The Lua script of one region; docs/scripts.md tells what it can do. It changes nothing itself: it reads a
 * GessoScriptWorld and leaves orders there. For one thread at a time. */
#pragma once

#include "runtime/level/water-spots.h"
#include "runtime/terrain/alterations.h"

/* An actor or the player. */
typedef struct {
    char *name;
    const GessoEntity *spawner; /* NULL for the player, and for one who has been taken away. */
    vec3s feet;
    GPtrArray *regions; /* The entities of those that it is in. */
} GessoPerson;

typedef enum {
    GESSO_ORDER_LOG,
    GESSO_ORDER_START,
    GESSO_ORDER_STOP,
    GESSO_ORDER_SEND,
    GESSO_ORDER_SWITCH_ON,
    GESSO_ORDER_SWITCH_OFF,
    GESSO_ORDER_WRITE,
    GESSO_ORDER_FADE,
    GESSO_ORDER_SPLASH,
    GESSO_ORDER_DIG,
} GessoOrderKind;

typedef struct {
    GessoOrderKind kind;
    const GessoEntity *entity; /* For a log, the script's region. */
    guint person;
    char *text;
    char *colours;          /* Of the letters that are written. */
    double amount, seconds; /* As gesso_play_fade takes them. */
    GessoSplash splash;
    GessoCrater crater;
} GessoOrder;

/* What the scripts of one run share. */
typedef struct {
    const GessoLevel *level;
    GessoGeometry *geometry; /* NULL while scripts are only checked. */
    GessoOceanMemo ocean;
    double time;
    double hours_on; /* By which the sky's clock has been put on. */
    GArray *people;  /* GessoPerson */
    GArray *orders;  /* GessoOrder */
    GHashTable *memories;
    GHashTable *game_numbers; /* As GessoPlayOptions has them. */
    GessoFindings *findings;  /* Borrowed. */
    size_t bytes;
} GessoScriptWorld;

GessoScriptWorld *gesso_script_world_new(const GessoLevel *level, GessoFindings *findings); /* Borrows both. */
void gesso_script_world_free(GessoScriptWorld *world);                                      /* After its scripts. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoScriptWorld, gesso_script_world_free)

/* In hours. The level must have a sky. */
double gesso_script_world_get_time_of_day(const GessoScriptWorld *world);
void gesso_script_world_set_time_of_day(GessoScriptWorld *world, double hours);

typedef struct GessoScript GessoScript;

/* NULL if the region has none, or with an error. */
char *gesso_script_read(const GessoEntity *region, const GessoOverlay *overlay, GessoFindings *findings);

/* Runs its outermost lines. NULL with an error if they fail. */
GessoScript *gesso_script_new(GessoScriptWorld *world, const GessoEntity *region, const char *text);
void gesso_script_free(GessoScript *script);
void gesso_script_set_region(GessoScript *script, const GessoEntity *region); /* After an edit of it. Takes NULL. */

/* An error ends the handler or timer that has it. Going over a limit ends the script. Each takes NULL. */
void gesso_script_start(GessoScript *script);
void gesso_script_tick(GessoScript *script); /* Once in each step, before the rest: runs the timers that are due. */
void gesso_script_tell_crossing(GessoScript *script, guint person, bool enters);

/* Runs the outermost lines of each region's script, with no effect, and looks up the entities that it names. A missing
 * file is left to gesso_level_check_files. `overlay` may be NULL. */
void gesso_scripts_check(const GessoLevel *level, const GessoOverlay *overlay, GessoFindings *findings);

/* Of a script that is in no level. Nothing is run. */
void gesso_script_check_syntax(const char *text, const char *path, GessoDiagnostics *problems);
