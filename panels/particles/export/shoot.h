/* Simulates and draws the frames of a film one after another, in the background. */
#pragma once

#include "panels/particles/export/film.h"
#include "panels/particles/preview/preview.h"

/* What frames are made from and with. It outlives every shoot. */
typedef struct {
    GessoPage *page;
    const GessoServices *services;
    GessoParticlePlayer *player;
    GessoParticlePreview *preview;
} GessoFilmSet;

typedef struct GessoShoot GessoShoot;

/* Either `image`, which is borrowed, or `failure` is NULL. It may free the shoot. */
typedef void (*GessoShotFunc)(int frame, GessoImage *image, const char *failure, gpointer data);

/* It begins the first frame once the player has caught up with the document, and keeps to that version of the system,
 * and to the preview's view at that moment. */
GessoShoot *gesso_shoot_new(const GessoFilmSet *set, const GessoFilm *film, GessoShotFunc deliver, gpointer data);
void gesso_shoot_go_on(GessoShoot *shoot); /* To the next frame, if there is one. */
void gesso_shoot_free(GessoShoot *shoot);  /* Nothing is delivered afterwards. */
