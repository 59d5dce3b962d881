/* A model in memory: right-handed, Y up, in metres. It does not change once it is shared, so any thread may read it.
 * An index of -1 means none. Every other index is valid, every number finite, and every name valid UTF-8. */
#pragma once

#include "resources/formats/mesh.h"

typedef struct {
    float translation[3];
    float rotation[4]; /* A unit quaternion, x y z w. */
    float scale[3];
} GessoLocalTransform;

extern const GessoLocalTransform gesso_no_local_transform;

/* Bones are nodes too. */
typedef struct {
    char *name;
    int parent; /* Comes earlier in the list. */
    GessoLocalTransform rest;
    uint32_t first_weight, weight_count; /* Among the model's morph weights: one for each target of its chunks. */
} GessoModelNode;

typedef struct {
    char *name;
    float *positions, *normals; /* Offsets, three for each vertex. Either may be NULL. */
} GessoMorphTarget;

/* Triangles with one material. */
typedef struct {
    char *name;      /* Not empty, and unique in the model: actors know it by this. */
    GessoMesh *mesh; /* Its joints count those of the skin, and its weights add up to 1. */
    int material;
    bool has_own_normals, has_own_tangents; /* From the file, and not made by the importer. */
    GArray *targets;                        /* GessoMorphTarget, or NULL. */
} GessoChunk;

/* A chunk, placed. A skinned one stands where its joints put it, whatever its node's transform. */
typedef struct {
    int chunk, node, skin;
} GessoModelPart;

typedef struct {
    uint32_t count;
    int *joints;          /* Nodes. */
    float *inverse_binds; /* 16 for each joint; for row vectors, with the translation in 12, 13, 14. */
} GessoSkin;

typedef struct {
    char *name;       /* As the file writes it, or something to call an embedded one by. */
    char *path;       /* Absolute, where it was found; else NULL. */
    GBytes *embedded; /* The bytes of an image file, or NULL. With neither, it is missing. */
} GessoModelImage;

typedef enum { GESSO_MAP_WRAP, GESSO_MAP_CLAMP, GESSO_MAP_MIRROR } GessoMapAddress;

typedef struct {
    int image;
    int uv_set;         /* 0 or 1. */
    float transform[6]; /* u' = [0] u + [1] v + [2], and v' = [3] u + [4] v + [5]. */
    GessoMapAddress address[2];
    bool is_pixelated; /* It is not filtered when magnified. */
} GessoModelMap;

typedef enum {
    GESSO_MAP_COLOUR,
    GESSO_MAP_METAL_ROUGH, /* Roughness in green, and metal in blue. */
    GESSO_MAP_NORMAL,
    GESSO_MAP_OCCLUSION, /* In red. */
    GESSO_MAP_EMISSIVE,
    /* Grey maps that glTF lacks. They multiply too. */
    GESSO_MAP_ROUGHNESS,
    GESSO_MAP_METAL,
    GESSO_MAP_OPACITY,
    GESSO_MAP_COUNT,
} GessoMapKind;

typedef enum { GESSO_ALPHA_OPAQUE, GESSO_ALPHA_MASK, GESSO_ALPHA_BLEND } GessoAlphaMode;

/* glTF's clear coat, sheen, transmission and volume. All zero for none. It is stored as it lies in memory. */
typedef struct {
    float coat, coat_roughness;
    float sheen_colour[3], sheen_roughness;
    float transmission, index;
    float thickness;     /* In the mesh's own units; 0 for a thin wall. */
    float absorption[3]; /* A metre of it lets exp(-absorption) through. */
} GessoModelLayers;

enum { GESSO_LAYER_COAT = 1, GESSO_LAYER_SHEEN = 2, GESSO_LAYER_TRANSMISSION = 4 };
unsigned gesso_model_layers_list(const GessoModelLayers *layers); /* Those that show. */

/* glTF's metal-rough model, to which other formats' materials are brought. Colours are linear. */
typedef struct {
    char *name;
    float colour[4], emissive[3];
    float metallic, roughness, normal_scale, occlusion_strength;
    GessoAlphaMode alpha_mode;
    float alpha_cutoff;
    bool is_two_sided, is_unlit;
    GessoModelMap maps[GESSO_MAP_COUNT];
    GessoModelLayers layers;
} GessoModelMaterial;

GessoModelMaterial gesso_model_material_get_plain(void); /* White matt paint, with no name and no maps. */

typedef enum { GESSO_PATH_TRANSLATION, GESSO_PATH_ROTATION, GESSO_PATH_SCALE, GESSO_PATH_WEIGHTS } GessoTrackPath;
typedef enum { GESSO_KEYS_STEP, GESSO_KEYS_LINEAR, GESSO_KEYS_CUBIC } GessoClipKeyKind;

/* One part of one node's local transform, over time. */
typedef struct {
    int node;
    GessoTrackPath path;
    GessoClipKeyKind kind;
    uint32_t key_count; /* At least 1. */
    uint32_t width;     /* Numbers in a value: 3, 4, or the node's weight_count. */
    float *times;       /* Seconds, never falling. */
    float *values;      /* One for each key; cubic keys have glTF's three: slope in, value, slope out. */
} GessoClipTrack;

typedef struct {
    char *name;     /* Not empty, and unique in the model. */
    float seconds;  /* Of its last key. */
    GArray *tracks; /* GessoClipTrack; from gesso_clip_tracks_new. */
} GessoClip;

GArray *gesso_clip_tracks_new(void);
GArray *gesso_morph_targets_new(void);

/* Each array owns what its elements point to. A file of clips alone has no chunks. */
typedef struct {
    GArray *nodes;     /* GessoModelNode: those of the default scene. */
    GArray *chunks;    /* GessoChunk */
    GArray *parts;     /* GessoModelPart */
    GArray *skins;     /* GessoSkin */
    GArray *materials; /* GessoModelMaterial */
    GArray *images;    /* GessoModelImage */
    GArray *clips;     /* GessoClip */
    GArray *weights;   /* float: the morph weights at rest. */
    GPtrArray *files;  /* Absolute paths of the other files that it was read from, such as a .mtl; not its images. */
    uint64_t serial;
} GessoModel;

#define gesso_model_get_node(model, index) (&g_array_index((model)->nodes, GessoModelNode, index))
#define gesso_model_get_chunk(model, index) (&g_array_index((model)->chunks, GessoChunk, index))
#define gesso_model_get_part(model, index) (&g_array_index((model)->parts, GessoModelPart, index))
#define gesso_model_get_skin(model, index) (&g_array_index((model)->skins, GessoSkin, index))
#define gesso_model_get_material(model, index) (&g_array_index((model)->materials, GessoModelMaterial, index))
#define gesso_model_get_image(model, index) (&g_array_index((model)->images, GessoModelImage, index))
#define gesso_model_get_clip(model, index) (&g_array_index((model)->clips, GessoClip, index))

GessoModel *gesso_model_new(void); /* Empty. */
GessoModel *gesso_model_ref(GessoModel *model);
void gesso_model_unref(GessoModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoModel, gesso_model_unref)

int gesso_model_count_alive(void); /* In this process, for tests of leaks. */

/* By name; -1 if there is none. */
int gesso_model_find_chunk(const GessoModel *model, const char *name);
int gesso_model_find_clip(const GessoModel *model, const char *name);
