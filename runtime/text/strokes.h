/* The design of the default font: each letter is a few strokes of one round pen, in hundredths of an em. */
#pragma once

#include <glib.h>

/* The middle of the pen stands on 0, and reaches these heights. Round strokes go a little further, to look as tall. */
#define GESSO_STROKE_SMALL_HEIGHT 44.0f
#define GESSO_STROKE_CAPITAL_HEIGHT 62.0f

/* A list of these, or NULL if there is no such letter:
 *   M x y                     puts the pen down
 *   L x y                     a line
 *   C x y x y x y             a cubic curve
 *   A x y rx ry from to       a line to an arc of the ellipse about x y, and along it; degrees, anticlockwise
 *   O x y rx ry from to       the same, with no line to it
 *   D x y                     a dot
 *   W width                   a thinner pen from here on
 * A combining accent lies about X = 0, and stands on or hangs from Y = 0. */
const char *gesso_strokes_find(gunichar letter);
