/* Shoots a film and writes it, as one PNG or as numbered ones. Nothing on disk changes until all frames are drawn.
 *
 * Signals:
 *   progressed (int frames)  so many are drawn
 *   ended (const char *failure)  NULL if it is written; not emitted once it is cancelled
 */
#pragma once

#include "panels/particles/export/shoot.h"

#define GESSO_TYPE_FILM_WRITER (gesso_film_writer_get_type())
G_DECLARE_FINAL_TYPE(GessoFilmWriter, gesso_film_writer, GESSO, FILM_WRITER, GObject)

/* `film` has no fault. The page announces the file once it is written. */
GessoFilmWriter *gesso_film_writer_new(const GessoFilmSet *set, const GessoFilm *film, const char *path);
void gesso_film_writer_drop(GessoFilmWriter *writer); /* Cancels it, if it has not ended, and unrefs it. */
