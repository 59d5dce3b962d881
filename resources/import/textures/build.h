/* Makes textures for games out of images. Any thread may call these. */
#pragma once

#include "resources/formats/image.h"

typedef struct {
    GessoImageUse use;
    GessoPixelFormat format; /* Any without blocks, BC1, BC3, BC4 or BC5; or the image's own if it has every mip. */
    bool top_mip_only;
    bool remake_mips; /* Else those that the image has are kept. */
} GessoTextureRecipe;

/* From the image's own content and its file's name; `use` counts unless it is unknown. */
GessoTextureRecipe gesso_texture_suggest_recipe(const GessoImage *image, const char *path, GessoImageUse use);

bool gesso_texture_can_be_made_in(GessoPixelFormat format);
bool gesso_texture_has_alpha(const GessoImage *image); /* Some texel of its top mip is not opaque. */

/* Floats that are unit vectors from -1 to 1. Built as normals, they are moved to run from 0 to 1. */
bool gesso_texture_holds_signed_normals(const GessoImage *image);
void gesso_texel_remove_normal_signs(float texel[4]);

/* Every plane, with a whole chain of mips. NULL with an error. */
GessoImage *gesso_texture_build(GessoImage *source, GessoTextureRecipe recipe, const char *path,
                                GessoDiagnostics *problems);

/* As the name's ending says: .txb and .dds hold all of it, and .png its first plane and mip, texel for texel. */
bool gesso_texture_save(GessoImage *image, const char *path, GessoDiagnostics *problems);

/* Warns of what would go wrong in a game. */
void gesso_texture_review(const GessoImage *image, const char *path, GessoDiagnostics *problems);
