/* Typed lists of numbers in a glTF's buffers. */
#pragma once

#include "resources/import/gltf/file.h"

typedef struct {
    const uint8_t *data; /* NULL where all are zero. */
    size_t stride;
    uint32_t type; /* OpenGL's number for it. */
} GessoGltfColumn;

/* Its sizes have been checked against its buffers. */
typedef struct {
    uint32_t count; /* 0 if there is no such accessor, or on failure. */
    uint32_t width; /* Numbers in an element. */
    bool is_normalised;
    GessoGltfColumn values;
    uint32_t sparse_count;
    GessoGltfColumn sparse_places, sparse_values;
} GessoAccessor;

/* The one that `key` of `object` names. Fails unless its width is from `narrowest` to `widest`. */
GessoAccessor gesso_accessor_open(GessoGltf *gltf, JsonObject *object, const char *key, uint32_t narrowest,
                                  uint32_t widest);

/* Some of an accessor's elements. */
typedef struct {
    const uint32_t *places; /* Rising. NULL for the first `count`. */
    uint32_t count;
} GessoPicks;

/* Each element goes to the start of `width` floats of `out`, which are zero beforehand. */
void gesso_accessor_read(const GessoAccessor *accessor, GessoPicks picks, float *out, size_t width);
float *gesso_accessor_read_all(GessoGltf *gltf, const GessoAccessor *accessor);                  /* NULL on failure. */
void gesso_accessor_read_indices(GessoGltf *gltf, const GessoAccessor *accessor, uint32_t *out); /* As above. */
