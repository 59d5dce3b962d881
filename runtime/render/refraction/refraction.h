/* The copy of the picture that glass, water and haze look into. data/effects/lib/refraction.fxh reads it. */
#pragma once

#include "runtime/render/queue.h"

/* It reads what lies behind it, or ripples. So it is drawn among the blended items, and casts no shadow. */
bool gesso_effect_refracts(const GessoEffect *effect);
bool gesso_effect_shows_scene(const GessoEffect *effect); /* It reads the colour, and not only the depth. */
bool gesso_scene_refracts(const GessoScene *scene);       /* The effect of some item or emitter does. */

/* Offers the picture so far to `effect`, which refracts. The depth stays that of the sample's first copy. */
bool gesso_drawing_copy_scene(const GessoDrawing *drawing, const GessoEffect *effect);

void gesso_drawing_forget_copy(const GessoDrawing *drawing); /* So that the next is a first one again. */

/* GESSO_TURN_BLENDED, with the copies that its items need. */
bool gesso_drawing_add_blended_items(const GessoDrawing *drawing, const GessoQueue *queue);

/* Takes what refracts out of the target's depth, so that it does not hide the particles behind it. */
void gesso_drawing_see_through_glass(const GessoDrawing *drawing);

/* Before the studio's even grey nothing would be seen to bend, so a scene that refracts gets a tiled room. */
bool gesso_drawing_add_tiled_room(const GessoDrawing *drawing);
