/* Findings in an artist's words. All results are owned by the caller. */
#pragma once

#include "panels/texture/session/study.h"

char *gesso_texture_describe_shape(const GessoImage *image);         /* "512 × 512 cube · BC3 · 10 mips" */
char *gesso_texture_describe_part(const GessoTextureSpread *spread); /* "Face +X · Mip 2: 64 × 64". NULL for all. */

/* What it takes on a graphics card with a whole chain of mips, made at load if it has only the first. */
char *gesso_texture_describe_memory(const GessoImage *image);

char *gesso_texture_describe_texel(const GessoImage *image, const GessoTexel *texel); /* "R 12  G 0  B 255" */
char *gesso_texture_describe_faults(const GessoTextureStatistics *statistics);        /* NULL for none. */

/* "PSNR 38.2 dB · 1.3 MiB → 170.7 KiB". NULL unless two images are compared. */
char *gesso_texture_describe_comparison(const GessoTextureFindings *findings);
