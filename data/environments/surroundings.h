/* The linear light that arrives from each direction, for each stock environment. */
#pragma once

#include "resources/formats/vector.h"

#include <glib.h>
#include <stdbool.h>

vec3s gesso_studio_paint(vec3s direction);
vec3s gesso_daylight_paint(vec3s direction);
vec3s gesso_sunset_paint(vec3s direction);
vec3s gesso_night_paint(vec3s direction);
