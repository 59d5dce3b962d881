/* Runs a level in real time on a thread of its own. No call here waits for that thread. */
#pragma once

#include "runtime/play/play.h"

typedef struct GessoRunner GessoRunner;

/* Refs `geometry` and `earlier`, and takes `overlay`. `player_feet` is NULL for no player. */
GessoRunner *gesso_runner_start(GessoGeometry *geometry, const GessoNavMeshes *earlier, GessoOverlay *overlay,
                                const vec3s *player_feet, bool is_paused);
void gesso_runner_stop(GessoRunner *runner); /* And frees it. */

void gesso_runner_set_paused(GessoRunner *runner, bool is_paused);
void gesso_runner_step(GessoRunner *runner); /* Once, while it is paused. */
/* A jump, a throw or a dig is kept until a step has made it. */
void gesso_runner_set_input(GessoRunner *runner, const GessoPlayerInput *input);
/* Goes on in a level that differs only in its look. Refs `geometry`. */
void gesso_runner_follow_look(GessoRunner *runner, GessoGeometry *geometry);
void gesso_runner_reload_script(GessoRunner *runner, const char *path, const char *text);
void gesso_runner_refuse_script(GessoRunner *runner, const char *path); /* Notes that its change is not taken. */

/* A line for the log: an event or, if it has a message, a finding. */
typedef struct {
    GessoPlayEvent event;
    GessoFinding finding;
} GessoRunNote;

#define GESSO_MOST_NOTES 2000 /* Older ones are dropped. */

GessoPlayFrame *gesso_runner_take_frame(GessoRunner *runner); /* The latest, or NULL if there is none since the last. */
GArray *gesso_runner_take_notes(GessoRunner *runner);         /* Of GessoRunNote. */
