/* Text over the picture: the latest events, and a line of help. It is a world of its own, so that it stays sharp when
 * the game is drawn small, and out of the pictures that are saved. */
#pragma once

#include <gesso/gesso.h>

#define CAPTION_LINES 6
#define CAPTION_LENGTH 120

typedef struct {
    GessoWorld *world;
    GessoPainter *painter;
    GessoTextId events[CAPTION_LINES], help, sight;
    char lines[CAPTION_LINES][CAPTION_LENGTH]; /* The newest last. */
    double ends[CAPTION_LINES];                /* When each goes, in seconds. */
} Captions;

void captions_start(Captions *captions);
void captions_end(Captions *captions); /* While the context is still there. */
void captions_add(Captions *captions, const char *line, double now);
void captions_draw(const Captions *captions, const char *help, bool has_sight, double now); /* Over the viewport. */
