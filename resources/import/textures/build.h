/* Makes textures for games out of images. Any thread may call these. */
#pragma once

#include "resources/formats/image.h"

typedef struct {
    GessoImageUse use;
    GessoPixelFormat format; /* RGBA8, RGBA16F, BC1, BC3, BC4 or BC5. */
    bool top_mip_only;
} GessoTextureRecipe;

/* From the image's own content and its file's name; `use` counts unless it is unknown. */
GessoTextureRecipe gesso_texture_suggest_recipe(const GessoImage *image, const char *path, GessoImageUse use);

/* Every plane, with a whole chain of mips. NULL with an error. */
GessoImage *gesso_texture_build(GessoImage *source, GessoTextureRecipe recipe, const char *path,
                                GessoDiagnostics *problems);

/* As the name's ending says: .txb and .dds hold all of it, and .png its first plane and mip, texel for texel. */
bool gesso_texture_save(GessoImage *image, const char *path, GessoDiagnostics *problems);
