/* A colour as a picker shows it, and as the numbers that a shader receives. `linear` numbers are decoded from sRGB. */
#pragma once

#include <stdbool.h>

typedef struct {
    double hue, saturation, value; /* Of the displayed colour, each from 0 to 1. */
    double stops;                  /* The numbers are those of that colour times 2 to this power. */
} GessoColour;

/* Reads red, green and blue. What they leave open stays as `colour` had it: the hue of a grey, the saturation of black,
 * and stops that are enough to hold them. A channel below 0 counts as 0. */
void gesso_colour_read(GessoColour *colour, const double numbers[3], bool linear);
void gesso_colour_write(const GessoColour *colour, double numbers[3], bool linear);

void gesso_colour_get_displayed(const GessoColour *colour, double rgb[3]); /* Without its stops. */

/* "#rrggbb", with "aa" if `alpha` is below 1. */
char *gesso_colour_format_hex(const GessoColour *colour, double alpha);

/* Reads 3, 6 or 8 digits after an optional "#" or "0x", keeping the stops. Only 8 digits change `alpha`. Returns how
 * many there were, or 0 if the text is something else. */
int gesso_colour_parse_hex(GessoColour *colour, double *alpha, const char *text);
