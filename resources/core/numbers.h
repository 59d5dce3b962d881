/* Numbers as text, the same in every locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each number in the shortest form that reads back as the same float; whole numbers exactly. Split by spaces. */
char *gesso_numbers_format(const double *numbers, size_t count);

/* Reads finite numbers split by white space or commas; `true` is 1, `false` 0, and an `f` may end a number.
 * Returns an array of double, or NULL if any word is something else. */
GArray *gesso_numbers_parse(const char *text);

/* The sRGB transfer function and its inverse, for one channel. */
double gesso_srgb_to_linear(double encoded);
double gesso_linear_to_srgb(double linear);
