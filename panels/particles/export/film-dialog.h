/* Sets up an export of frames while showing them, asks where they go, and writes them. */
#pragma once

#include "panels/particles/export/shoot.h"

#define GESSO_TYPE_FILM_DIALOG (gesso_film_dialog_get_type())
G_DECLARE_FINAL_TYPE(GessoFilmDialog, gesso_film_dialog, GESSO, FILM_DIALOG, AdwWindow)

/* Refs `settings`. `suggestion` is the file to offer. Destroying the dialog cancels its export. */
GtkWindow *gesso_film_dialog_new(const GessoFilmSet *set, GessoFilmSettings *settings, const char *suggestion);
