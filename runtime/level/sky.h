/* A level's `sky`, and its clock. */
#pragma once

#include "runtime/level/level.h"

const GessoEntity *gesso_level_find_sky(const GessoLevel *level); /* The first that is enabled, or NULL. */

/* The time of day, from 0 up to 24, once a run has lasted `seconds` and has put the clock on by `hours_on`. */
double gesso_sky_get_hour(const GessoEntity *sky, double seconds, double hours_on);

/* A sky leaves this property of a `sun` or a `lighting` with no effect. */
bool gesso_sky_overrules(GessoEntityKind kind, const char *property);

/* Warns of a second sky, and of what the first leaves with no effect in a `sun` or a `lighting`. */
void gesso_level_check_sky(const GessoLevel *level, GessoFindings *findings);
