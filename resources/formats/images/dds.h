/* The header of a DDS file, as little-endian words. */
#pragma once

#include "resources/formats/image.h"

#define GESSO_FOUR_CC(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

typedef struct {
    uint32_t magic, size, flags, height, width, pitch, depth, mips, reserved[11];
    uint32_t format_size, format_flags, four_cc, bits, masks[4];
    uint32_t caps, caps2, unused[3];
    /* Only where `four_cc` is DX10. */
    uint32_t dxgi, dimension, misc_flags, layers, alpha_mode;
} GessoDdsHeader;

enum {
    GESSO_DDS_OLD_HEADER_SIZE = offsetof(GessoDdsHeader, dxgi),
    GESSO_DDS_HAS_DEPTH = 0x800000, /* In `flags`. Some writers mark a volume by this alone. */
    /* In `format_flags`. */
    GESSO_DDS_HAS_ALPHA = 0x1,
    GESSO_DDS_ONLY_ALPHA = 0x2,
    GESSO_DDS_FOUR_CC = 0x4,
    GESSO_DDS_PALETTE = 0x20,
    GESSO_DDS_RGB = 0x40,
    GESSO_DDS_LUMINANCE = 0x20000,
    GESSO_DDS_SIGNED = 0x80000,
    /* In `caps2`. */
    GESSO_DDS_CUBE = 0x200,
    GESSO_DDS_ALL_FACES = 0xfc00,
    GESSO_DDS_VOLUME = 0x200000,
    /* In `dimension` and `misc_flags`. */
    GESSO_DDS_2D = 3,
    GESSO_DDS_3D = 4,
    GESSO_DDS_MISC_CUBE = 0x4,
};

#define GESSO_DDS_NORMAL_MAP 0x80000000U /* In `format_flags`, as NVIDIA's tools write it. */
