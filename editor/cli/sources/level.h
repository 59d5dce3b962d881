/* Levels as commands see them. */
#pragma once

#include "editor/cli/sources/source.h"
#include "runtime/level/geometry.h"

extern const GessoSourceKind gesso_source_level;

/* With the run's --set made. NULL with an error if it cannot be read. Its findings are not reported. */
GessoLevel *gesso_cli_read_level(const GessoRun *run, const GessoSourceFile *source);

/* Imports its models under the guard. One that cannot be read joins `findings`; one that is missing does not. */
GessoGeometry *gesso_cli_make_geometry(GessoLevel *level, GessoFindings *findings);

/* Both, for a command that needs a sound level: NULL after reporting any error of its values, links or files. */
GessoGeometry *gesso_cli_load_level(const GessoRun *run, const GessoSourceFile *source);

/* That of the name, or with NULL the only one. NULL with an error that lists them. */
const GessoEntity *gesso_cli_choose_terrain(const GessoLevel *level, const char *name, GessoDiagnostics *problems);
/* Reports what is wrong with its values and files. False if there is an error. */
bool gesso_cli_check_terrain(const GessoLevel *level, const GessoEntity *terrain, GessoDiagnostics *problems);

void gesso_level_source_play(GessoRun *run, const GessoSourceFile *source);
void gesso_run_convert_level(GessoRun *run, const char *input, const char *output);
