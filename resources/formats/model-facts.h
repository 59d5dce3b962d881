/* What a reviewer wants to know of a model, for `info`, `check` and the viewer alike. */
#pragma once

#include "resources/formats/model.h"

typedef struct {
    uint64_t vertices, triangles;  /* Of one instance. */
    uint64_t degenerate_triangles; /* With no area. */
    uint64_t bytes;                /* Of its vertices, indices and morph targets on the GPU. */
    uint32_t instances;
} GessoChunkFacts;

GessoChunkFacts gesso_chunk_get_facts(const GessoModel *model, int chunk);
GessoChunkFacts *gesso_model_list_chunk_facts(const GessoModel *model); /* Of each chunk. Free with g_free. */
uint64_t gesso_mesh_count_degenerate_triangles(const GessoMesh *mesh);
uint32_t gesso_model_count_bones(const GessoModel *model); /* Distinct joints of its skins. */

/* Warns, by chunk or material, of what an artist would want mended. It takes time in step with the triangles. */
void gesso_model_review(const GessoModel *model, const char *path, GessoDiagnostics *problems);
void gesso_model_review_images(const GessoModel *model, const char *path, GessoDiagnostics *problems); /* Alone. */

bool gesso_degenerates_matter(uint64_t count, uint64_t triangles); /* The poles of a sphere often have a few. */
