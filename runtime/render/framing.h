/* Finds the camera that fills a picture with a subject of any shape, by its vertices as they are posed. */
#pragma once

#include "runtime/render/scene.h"

typedef struct {
    GessoCamera camera;
    GessoCameraAxes axes;
    float spread[2];
    float origin[3];   /* Near the subject, so that one far from the world's origin keeps its precision. */
    float reach[3][2]; /* How far it pushes out each side of the view; and then how far back and forward it goes. */
    bool has_subject;
} GessoFraming;

/* It will look the same way as `camera`, through the same lens. `aspect` is the picture's width over its height. */
GessoFraming gesso_framing_begin(const GessoCamera *camera, float aspect);
void gesso_framing_add(GessoFraming *framing, const GessoScene *scene); /* Once for each pose that must fit. */
GessoCamera gesso_framing_finish(const GessoFraming *framing);
