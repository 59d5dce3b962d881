/* Changes to a chunk's list of vertices. Each gives it a new mesh and new morph targets. */
#pragma once

#include "resources/formats/model.h"

/* Vertex i becomes a copy of sources[i]. Takes `indices`, as many as before. Streams that are new to `format` are
 * zero. */
void gesso_chunk_pick_vertices(GessoChunk *chunk, GessoVertexFormat format, const uint32_t *sources,
                               uint32_t vertex_count, uint32_t *indices);

void gesso_chunk_weld(GessoChunk *chunk); /* Vertices that are equal in every stream and target become one. */

/* Splits each vertex whose corners have different `keys`, and adds the streams of `format`. Takes `keys`, one for
 * each index. Returns the key of each vertex, which is 0 where no triangle uses it. */
uint32_t *gesso_chunk_split_vertices(GessoChunk *chunk, GessoVertexFormat format, uint32_t *keys);
