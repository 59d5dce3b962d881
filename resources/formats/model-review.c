#include "resources/formats/model-facts.h"

void gesso_model_review_images(const GessoModel *model, const char *path, GessoDiagnostics *problems)
{
    for (guint i = 0; i < model->images->len; i++) {
        const GessoModelImage *image = gesso_model_get_image(model, i);
        if (!image->path && !image->embedded)
            gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                      "the texture '%s' is missing; put it beside the model or in a 'textures' folder",
                                      image->name);
    }
}

void gesso_model_review(const GessoModel *model, const char *path, GessoDiagnostics *problems)
{
    gesso_model_review_images(model, path, problems);
    for (guint i = 0; i < model->chunks->len; i++) {
        const GessoChunk *chunk = gesso_model_get_chunk(model, i);
        const unsigned degenerate = gesso_mesh_count_degenerate_triangles(chunk->mesh);
        if (degenerate > 0)
            gesso_diagnostics_warning(problems, GESSO_IN_FILE(path), "chunk \"%s\" has %u degenerate triangles",
                                      chunk->name, degenerate);
    }
}
