/* From what a reader gives to what resources/formats/model.h promises. */
#pragma once

#include "resources/formats/model.h"

typedef struct {
    bool is_faceted; /* It means flat faces by a lack of normals. */
    bool has_srgb_colours;
} GessoFormatHabits;

/* False, with an error, if the model is empty, past a limit, or in a place that cannot be drawn. */
bool gesso_model_finish(GessoModel *model, GessoFormatHabits habits, const char *path, GessoDiagnostics *problems);

/* Its steps. */
void gesso_model_finish_names(GessoModel *model, const char *path);
bool gesso_model_finish_chunk(const GessoModel *model, GessoChunk *chunk, GessoFormatHabits habits, const char *path,
                              GessoDiagnostics *problems);

size_t gesso_floats_make_finite(float *values, size_t count, float otherwise); /* Gives the number that were not. */
