/* The curves that bring linear light within what a screen shows. */
#pragma once

#include "runtime/render/scene.h"

typedef struct {
    const char *name; /* "aces" */
    const char *label, *tip;
} GessoToneMapInfo;

extern const GessoToneMapInfo gesso_tone_maps[]; /* By GessoToneMap. Ends with an empty row. */
int gesso_tone_map_find(const char *name);       /* -1 if there is none. */
