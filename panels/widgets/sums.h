/* Arithmetic as typed into a number field. */
#pragma once

#include <stdbool.h>

/* Works out + - * / ^, brackets, pi, tau, e and sqrt, abs, sin, cos, tan, exp, log, log2, radians and degrees.
 * A comma is a decimal point, and `unit` (may be NULL) may end the text. False unless the result is a finite float. */
bool gesso_sum_evaluate(const char *text, const char *unit, double *result);
