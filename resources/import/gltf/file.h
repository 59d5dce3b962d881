/* A glTF file while it is being read. The first fault is reported and sets `failed`; from then on every getter still
 * gives something harmless, so callers check only before they trust a size. */
#pragma once

#include "resources/formats/model.h"

#include <json-glib/json-glib.h>

typedef struct {
    const char *path;
    GessoDiagnostics *problems;
    bool failed;
    const char *subject; /* What is being read, for messages: "accessors". May be NULL. */
    int subject_index;
    JsonObject *root;
    GBytes *binary;               /* A GLB's own buffer, or NULL. */
    GHashTable *buffers, *views;  /* The GBytes of each index. */
    GHashTable *files;            /* Some of those buffers, by path. */
    uint64_t bytes_in, bytes_out; /* Read, and made of that. */
    uint64_t triangles;           /* So far. */
    GessoModel *model;
    int *nodes, *materials, *images; /* For each of the file's, its index in the model, or -1. */
} GessoGltf;

void gesso_gltf_fail(GessoGltf *gltf, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool gesso_gltf_check_count(GessoGltf *gltf, uint64_t count, uint64_t limit, const char *what);
/* Before making that many bytes. A small file can ask for the same data again and again. */
bool gesso_gltf_spend(GessoGltf *gltf, uint64_t bytes);
int *gesso_gltf_new_indices(int count);       /* All -1. */
char *gesso_gltf_copy_name(const char *name); /* Cut to a sensible length. Takes NULL. */

/* json.c. Any object or array given to these may be NULL, and they take a member of another type as absent. */
JsonObject *gesso_gltf_parse(GessoGltf *gltf, GBytes *text); /* A new reference. */
JsonObject *gesso_gltf_get_object(JsonObject *object, const char *key);
JsonObject *gesso_gltf_get_extension(JsonObject *object, const char *name);
JsonArray *gesso_gltf_get_array(JsonObject *object, const char *key);
int gesso_gltf_count(JsonArray *array);
JsonObject *gesso_gltf_get_object_at(JsonArray *array, int index);
const char *gesso_gltf_get_text_at(JsonArray *array, int index);
const char *gesso_gltf_get_text(JsonObject *object, const char *key);
bool gesso_gltf_get_flag(JsonObject *object, const char *key);
float gesso_gltf_get_float(JsonObject *object, const char *key, float otherwise);
bool gesso_gltf_get_floats(JsonObject *object, const char *key, float *values, int count); /* Whether it had them. */

/* These fail on a value that is out of range. An index is into the file's `list`, such as "accessors"; -1 if absent. */
uint32_t gesso_gltf_get_size(GessoGltf *gltf, JsonObject *object, const char *key); /* 0 if absent. */
int gesso_gltf_get_index(GessoGltf *gltf, JsonObject *object, const char *key, const char *list);
int gesso_gltf_get_index_at(GessoGltf *gltf, JsonArray *array, int index, const char *list);

int gesso_gltf_count_items(const GessoGltf *gltf, const char *list);
JsonObject *gesso_gltf_get_item(const GessoGltf *gltf, const char *list, int index);
JsonObject *gesso_gltf_visit(GessoGltf *gltf, const char *list, int index); /* Also makes it the subject. */

/* buffers.c */
GBytes *gesso_gltf_get_view(GessoGltf *gltf, int index);                  /* Borrowed; NULL on failure. */
GBytes *gesso_gltf_decode_data_uri(GessoGltf *gltf, const char *uri);     /* NULL if it is another kind of URI. */
char *gesso_gltf_decode_file_uri(const GessoGltf *gltf, const char *uri); /* As a stored path. */

/* The steps, each in a file of its own. */
void gesso_gltf_read_scene(GessoGltf *gltf);
void gesso_gltf_read_clips(GessoGltf *gltf);
int gesso_gltf_add_material(GessoGltf *gltf, int index); /* Its index in the model; -1 for -1. */
/* Adds a chunk for each primitive that has triangles. */
void gesso_gltf_add_mesh(GessoGltf *gltf, int index, bool is_skinned);
