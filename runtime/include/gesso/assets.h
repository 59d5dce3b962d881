/* What a world's packs hold, and what another renderer needs of it. None of this needs GL. */
#pragma once

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* New ones go last. */
typedef enum {
    GESSO_PACKED_OTHER,
    GESSO_PACKED_LEVEL,
    GESSO_PACKED_PARTICLES,
    GESSO_PACKED_ACTOR,
    GESSO_PACKED_MODEL,
    GESSO_PACKED_MATERIAL,
    GESSO_PACKED_EFFECT,
    GESSO_PACKED_TEXTURE,
    GESSO_PACKED_SCRIPT,
    GESSO_PACKED_FONT,
    GESSO_PACKED_HEIGHT_MAP,
} GessoPackedKind;

typedef struct {
    size_t size;      /* Set it to sizeof this struct. */
    const char *name; /* Good as long as the world is. Those of Gesso's own files begin with "stock:". */
    GessoPackedKind kind;
    uint64_t bytes; /* Unpacked. */
} GessoPackedAsset;

/* The assets of all open packs, in the order of their names. False when `index` is past the last. */
GESSO_API bool gesso_world_get_asset(GessoWorld *world, size_t index, GessoPackedAsset *asset);

typedef struct {
    size_t size;       /* Set it to sizeof this struct. */
    int width, height; /* Each mip has half the sides of the one before, rounded down, and at least 1. */
    int mips;
    int planes;    /* Of mip 0: 1; or the faces of a cube (+X -X +Y -Y +Z -Z), the layers of an array, or slices. */
    bool is_float; /* Its values are linear and may pass 1. Else, used as a colour, they are sRGB. */
} GessoTextureFacts;

GESSO_API bool gesso_world_describe_texture(GessoWorld *world, const char *name, GessoTextureFacts *facts);

/* Writes one plane of one mip as red, green, blue and alpha: floats if the texture `is_float`, else bytes. The top row
 * comes first, and alpha is not premultiplied. False if that takes more than `bytes`. */
GESSO_API bool gesso_world_read_texture(GessoWorld *world, const char *name, int mip, int plane, void *pixels,
                                        size_t bytes);

typedef struct {
    size_t size;         /* Set it to sizeof this struct. */
    const char *name;    /* In the effect. All text is good as long as the world is. */
    const char *effect;  /* The name of that. */
    bool is_texture;     /* Then it has no numbers. */
    const char *texture; /* An asset's name; NULL for none, or if nothing samples it and it was not packed. */
    int count;
    const double *numbers;  /* As the material has them, or else the effect. Good until the next call into the world. */
    bool is_srgb;           /* A texture is a colour: unless it holds floats, it is decoded from sRGB as it is read. */
    bool is_colour_texture; /* The material's first, which a batch's texture stands in for. */
} GessoMaterialValue;

/* The parameters and textures of a material, or of an effect that is used as one. False when `index` is past the last.
 */
GESSO_API bool gesso_world_get_material_value(GessoWorld *world, const char *material, size_t index,
                                              GessoMaterialValue *value);

#ifdef __cplusplus
}
#endif
