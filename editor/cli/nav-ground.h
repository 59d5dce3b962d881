/* What `nav bake` and `nav why` work on: a level or a model, and the agent that the flags ask for. */
#pragma once

#include "editor/cli/command.h"
#include "runtime/navigation/bake.h"

typedef struct {
    GessoGeometry *geometry;
    const GessoEntity *agent;
} GessoNavGround;

extern const GOptionEntry gesso_nav_ground_options[];

char *gesso_nav_ground_read_options(void); /* Returns what is wrong, or NULL. */

/* Of the run's first operand. False with an error. `ground` starts all zero; clear it either way. */
bool gesso_nav_ground_load(GessoNavGround *ground, GessoRun *run);
void gesso_nav_ground_clear(GessoNavGround *ground);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoNavGround, gesso_nav_ground_clear)

GessoNavMesh *gesso_nav_ground_bake(const GessoNavGround *ground, GessoFindings *findings); /* Shows its progress. */
