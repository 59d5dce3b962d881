/* The values of flags. For NULL `text`, a flag that was not given, each succeeds and leaves its result alone. */
#pragma once

#include "resources/core/schema.h"

bool gesso_flag_read_numbers(const char *text, double *numbers, guint count);
bool gesso_flag_read_number(const char *text, double *number, GessoRange range);
bool gesso_flag_read_whole(const char *text, int *number, int most); /* From 1. */
