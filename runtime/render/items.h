/* Draws a scene's items, the right way out. */
#pragma once

#include "runtime/render/queue.h"

bool gesso_drawing_add_turn(const GessoDrawing *drawing, const GessoQueue *queue, GessoTurn turn);
bool gesso_drawing_add_other_items(const GessoDrawing *drawing); /* Than those of the subject. */
bool gesso_drawing_count_items(const GessoDrawing *drawing);     /* For the overdraw view. */

/* An entry with all its instances: by its own technique, or by `passes` in place of that one's. */
bool gesso_drawing_add_queued(const GessoDrawing *drawing, const GessoQueued *entry);
bool gesso_drawing_add_queued_passes(const GessoDrawing *drawing, const GessoQueued *entry, const GessoPass *passes,
                                     size_t count);

bool gesso_drawing_add_item(const GessoDrawing *drawing, const GessoDrawItem *item, const GessoPass *passes,
                            size_t count);
