/* Measures as messages give them: rounded, with no trailing zeros, and the same in every locale. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} GessoNavFigure;

static inline GessoNavFigure gesso_nav_figure(double number, double steps)
{
    GessoNavFigure figure;
    g_ascii_formatd(figure.text, sizeof figure.text, "%.10g", round(number * steps) / steps + 0.0);
    return figure;
}

/* Each is good until the end of its statement. */
#define GESSO_FIGURE(number) (gesso_nav_figure(number, 100).text)
#define GESSO_ROUGH_FIGURE(number) (gesso_nav_figure(number, 10).text)
#define GESSO_FINE_FIGURE(number) (gesso_nav_figure(number, 1000).text)
