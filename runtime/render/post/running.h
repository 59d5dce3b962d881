/* Runs a scene's post effects on what has been drawn. */
#pragma once

#include "runtime/render/queue.h"

/* For a scene that gesso_scene_has_post. The queue's overlays are drawn over the result. If
 * gesso_view_is_mapped_by_post, that is in shown colours, and else in what the target held before. An effect that fails
 * is left out, with a warning. */
bool gesso_drawing_add_post(const GessoDrawing *drawing, const GessoQueue *queue);
