/* A scene's screen texts as a picture of their own, which stays sharp over a rough one. It is drawn again only when
 * they or its size change. */
#pragma once

#include "runtime/render/renderer.h"

typedef struct {
    GessoPicture *picture;
    GessoScene *texts; /* What `pixels` show. */
    GBytes *pixels;
    int width, height;
} GessoTextLayer; /* Starts as all zero. */

void gesso_text_layer_release(GessoTextLayer *layer);

/* The texts, as gesso_picture_read_for_screen gives a picture. Borrowed. NULL if the scene shows none, or they cannot
 * be drawn. */
GBytes *gesso_text_layer_draw(GessoTextLayer *layer, GessoRenderer *renderer, const GessoScene *scene, int width,
                              int height);

void gesso_scene_remove_screen_texts(GessoScene *scene); /* Of one that has labels, and is not shared yet. */
