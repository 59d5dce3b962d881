/* The view that a level opens with, which its `view` attribute gives. */
#pragma once

#include "runtime/level/level.h"

#define GESSO_OPENING_LENS 50.0F /* Degrees. */

typedef struct {
    bool is_given;
    float eye[3], target[3];
} GessoOpeningView;

/* A level that states none, and has a sky or an ocean but nothing to frame, looks to the horizon. */
GessoOpeningView gesso_level_get_opening_view(const GessoLevel *level);

/* `text` may be NULL. One that is no view gives a warning. */
GessoOpeningView gesso_opening_view_parse(const char *text, GessoFindings *findings);
