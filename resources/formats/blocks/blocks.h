/* Decoders of the block formats. Each turns one block into 16 RGBA texels, row by row. Any bits are a block. */
#pragma once

#include <stdint.h>

/* To RGBA8. */
void gesso_decode_bc1(const uint8_t *block, void *texels);
void gesso_decode_bc2(const uint8_t *block, void *texels);
void gesso_decode_bc3(const uint8_t *block, void *texels);
void gesso_decode_bc4(const uint8_t *block, void *texels);
void gesso_decode_bc5(const uint8_t *block, void *texels);
void gesso_decode_bc7(const uint8_t *block, void *texels);

/* To RGBA16F. */
void gesso_decode_bc4_signed(const uint8_t *block, void *texels);
void gesso_decode_bc5_signed(const uint8_t *block, void *texels);
void gesso_decode_bc6h(const uint8_t *block, void *texels);
void gesso_decode_bc6h_signed(const uint8_t *block, void *texels);

/* The four RGBA8 colours that the indices of a BC1 block choose from. */
void gesso_get_bc1_palette(const uint8_t *block, uint8_t palette[4][4]);
