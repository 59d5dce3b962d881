/* What the parts of the renderer share. */
#pragma once

#include "runtime/render/renderer.h"
#include "runtime/render/screen-effects.h"
#include "runtime/render/stand-ins.h"
#include "runtime/render/view.h"

struct GessoRenderer {
    GessoDevice *device;
    GessoStandIns stand_ins;
    GessoScreenEffects screen_effects;
};

/* Every pass of every item. `where` gives the target, the rows and the least alpha.
 * A layer is drawn over (0, 0, 0, 1), and its alpha then tells how much of what lies beneath shows through. */
bool gesso_renderer_draw_items(GessoRenderer *renderer, const GessoView *view, GessoDraw where, bool as_layer,
                               GessoDiagnostics *problems);
