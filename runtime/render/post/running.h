/* Runs a scene's post effects on what has been drawn. */
#pragma once

#include "runtime/render/queue.h"

/* For a scene that gesso_scene_has_post. The queue's overlays are drawn over the result. Afterwards the target holds
 * shown colours if gesso_view_is_mapped_by_post, and else what it did before. An effect that fails is left out, with a
 * warning. */
bool gesso_drawing_add_post(const GessoDrawing *drawing, const GessoQueue *queue);
