/* How items are drawn into a map of depth alone. */
#pragma once

#include "runtime/render/scene.h"

/* The first that is solid; or NULL if the item casts no shadow. */
const GessoPass *gesso_item_find_casting_pass(const GessoDrawItem *item);

/* With its own vertex shader, so skinned; and with its pixel shader only if that cuts holes. What it draws is pushed
 * back by `slope_bias` texels of its slope. */
GessoPass gesso_pass_for_depth(const GessoPass *casting, float slope_bias);

/* Of an item that casts. The first is true if its effect moves vertices or cuts holes by the clock. */
bool gesso_item_changes_with_time(const GessoDrawItem *item);
uint64_t gesso_item_hash_shape(const GessoDrawItem *item, double time); /* Of all that decides what it covers. */

uint64_t gesso_hash_words(uint64_t hash, const void *data, size_t size);
