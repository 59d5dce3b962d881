/* Whether a picture waits for its terrains. Call these on the renderer's thread. */
#pragma once

#include "runtime/render/renderer.h"

/* From now on, pictures show coarser ground where pages are missing, while a thread makes those. Draw whole samples
 * meanwhile. Without this, and where a game lends its own jobs, they wait. */
void gesso_renderer_stream_land(GessoRenderer *renderer, bool streams);

bool gesso_renderer_is_land_late(const GessoRenderer *renderer); /* The last sample would be finer if drawn again. */

size_t gesso_renderer_measure_land(const GessoRenderer *renderer);         /* Bytes of pages on the GPU. */
uint64_t gesso_renderer_count_land_uploads(const GessoRenderer *renderer); /* Of pages, so far. */
