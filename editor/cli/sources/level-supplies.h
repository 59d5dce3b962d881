/* The files that a level names, loaded for a command when they are first asked for. */
#pragma once

#include "editor/cli/command.h"
#include "editor/cli/trial.h"
#include "runtime/level/geometry.h"
#include "runtime/scenery/supplier.h"

typedef struct GessoLevelSupplies GessoLevelSupplies;

/* Borrows both. What is wrong with a file that exists joins the run's problems as a warning. */
GessoLevelSupplies *gesso_level_supplies_new(const GessoRun *run, GessoGraphics *graphics);
void gesso_level_supplies_free(GessoLevelSupplies *supplies);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoLevelSupplies, gesso_level_supplies_free)

GessoScenerySupplier gesso_level_supplies_get_supplier(GessoLevelSupplies *supplies);
GessoModel *gesso_level_supplies_find_model(const char *path, const GessoEntity *asker, void *supplies);
