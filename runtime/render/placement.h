/* Where an item's vertices come to lie, worked out on the CPU as the stock vertex shader does it. */
#pragma once

#include "runtime/render/scene.h"

/* In the world, three numbers each. */
void gesso_item_place_vertices(const GessoDrawItem *item, uint32_t first, uint32_t count, float *places);

/* Its transform turns it inside out. A skinned one goes by the bone that leads its first vertex. */
bool gesso_item_is_mirrored(const GessoDrawItem *item);
