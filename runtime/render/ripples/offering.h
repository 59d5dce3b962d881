#pragma once

#include "runtime/render/renderer-private.h"

/* Before an item is drawn: offers its ripples, or withdraws those of the last. */
bool gesso_drawing_offer_ripples(const GessoDrawing *drawing, const GessoDrawItem *item);
