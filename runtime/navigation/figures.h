/* Measures as messages give them: to the centimetre, with no trailing zeros, and the same in every locale. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} GessoNavFigure;

static inline GessoNavFigure gesso_nav_figure(double number)
{
    GessoNavFigure figure;
    g_ascii_formatd(figure.text, sizeof figure.text, "%.10g", round(number * 100) / 100 + 0.0);
    return figure;
}

#define GESSO_FIGURE(number) (gesso_nav_figure(number).text) /* Good until the end of the statement. */
