/* Small frames of a film, drawn as they come: playing in turn on the left, and all together on the right. */
#pragma once

#include "panels/particles/export/shoot.h"

#define GESSO_TYPE_FILM_VIEW (gesso_film_view_get_type())
G_DECLARE_FINAL_TYPE(GessoFilmView, gesso_film_view, GESSO, FILM_VIEW, GtkWidget)

GtkWidget *gesso_film_view_new(void);
void gesso_film_view_show(GessoFilmView *view, const GessoFilmSet *set, const GessoFilm *film);
void gesso_film_view_stop(GessoFilmView *view); /* It keeps the frames that it has. */
