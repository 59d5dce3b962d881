/* What `convert` does with height maps. */
#pragma once

#include "editor/cli/command.h"

extern const GOptionEntry gesso_height_options[];

char *gesso_height_flags_find_fault(const char *input, const char *output); /* What is wrong with them, or NULL. */
bool gesso_conversion_is_of_heights(const char *input, const char *output);
void gesso_run_convert_heights(GessoRun *run, const char *input, const char *output);
