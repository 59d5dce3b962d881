/* What an export of frames is to show. Its settings are a GessoSheet, which the dialog edits and a script sets. */
#pragma once

#include "panels/widgets/sheet.h"
#include "resources/formats/flipbook.h"

typedef enum { GESSO_FILM_SHEET, GESSO_FILM_SEQUENCE, GESSO_FILM_KIND_COUNT } GessoFilmKind;
typedef enum { GESSO_BEHIND_NOTHING, GESSO_BEHIND_BLACK, GESSO_BEHIND_PREVIEW } GessoFilmBackdrop;

typedef struct {
    GessoFilmKind kind;
    int width, height; /* Of one frame. */
    int frames;
    GessoFlipbookGrid grid;
    double start, end; /* Seconds. The frame after the last would be at `end`. */
    double zoom;       /* On the preview's view. */
    GessoFilmBackdrop backdrop;
    bool bloom;
} GessoFilm;

double gesso_film_get_time(const GessoFilm *film, int frame);
const char *gesso_film_find_fault(const GessoFilm *film);                /* Why it cannot be made, or NULL. */
char *gesso_film_find_existing(const GessoFilm *film, const char *path); /* A file that it would replace, or NULL. */

#define GESSO_TYPE_FILM_SETTINGS (gesso_film_settings_get_type())
G_DECLARE_FINAL_TYPE(GessoFilmSettings, gesso_film_settings, GESSO, FILM_SETTINGS, GObject)

GessoFilmSettings *gesso_film_settings_new(GessoFilmKind kind);
GessoFilm gesso_film_settings_get_film(GessoFilmSettings *sheet);

/* The times that stand until others are set. */
void gesso_film_settings_suggest_times(GessoFilmSettings *sheet, double start, double end);

/* The values that were set, as a{ss}. Reading skips, with an error, each that it cannot take. */
GVariant *gesso_film_settings_write(GessoFilmSettings *sheet); /* Floating. */
void gesso_film_settings_read(GessoFilmSettings *sheet, GVariant *values, GessoDiagnostics *problems);
