#include "resources/formats/blocks/blocks.h"

#include "resources/formats/blocks/partitions.h"

#include <string.h>

enum { TEXELS = 16, MODES = 8 };

/* All but `subsets` are widths of fields. */
typedef struct {
    int subsets, partition, rotation, swap, colour, alpha, own_low_bit, shared_low_bit, index, second_index;
} Mode;

static const Mode modes[MODES] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

typedef struct {
    int bits;
    uint8_t values[TEXELS];
} Indices;

static void read_end_points(GessoBlockBits *bits, const Mode *mode, int ends[6][4])
{
    const int widths[4] = {mode->colour, mode->colour, mode->colour, mode->alpha};
    for (int channel = 0; channel < 4; channel++) {
        for (int end = 0; end < 2 * mode->subsets; end++)
            ends[end][channel] = gesso_block_bits_take(bits, widths[channel]);
    }
    const int extra = mode->own_low_bit | mode->shared_low_bit;
    int low_bit = 0;
    for (int end = 0; end < 2 * mode->subsets; end++) {
        if (mode->own_low_bit || end % 2 == 0)
            low_bit = gesso_block_bits_take(bits, extra);
        for (int channel = 0; channel < 4; channel++) {
            const int width = widths[channel] + extra;
            const int top = (ends[end][channel] << extra | low_bit) << (8 - width);
            ends[end][channel] = widths[channel] ? top | top >> width : 255;
        }
    }
}

static Indices read_indices(GessoBlockBits *bits, int width, uint32_t anchors)
{
    Indices indices = {.bits = width};
    for (int texel = 0; texel < TEXELS; texel++)
        indices.values[texel] = (uint8_t)gesso_block_bits_take(bits, width - (int)(anchors >> texel & 1));
    return indices;
}

void gesso_decode_bc7(const uint8_t *block, void *texels)
{
    GessoBlockBits bits = gesso_block_bits_of(block);
    const Mode *mode = modes;
    while (mode < modes + MODES && !gesso_block_bits_take(&bits, 1))
        mode++;
    if (mode == modes + MODES) {
        memset(texels, 0, 4 * (size_t)TEXELS);
        return;
    }
    const GessoPartition partition = gesso_get_partition(mode->subsets, gesso_block_bits_take(&bits, mode->partition));
    const int rotation = gesso_block_bits_take(&bits, mode->rotation);
    const int swap = gesso_block_bits_take(&bits, mode->swap);
    int ends[6][4] = {0};
    read_end_points(&bits, mode, ends);
    Indices sets[2];
    sets[0] = read_indices(&bits, mode->index, partition.anchors);
    sets[1] = mode->second_index ? read_indices(&bits, mode->second_index, partition.anchors) : sets[0];

    uint8_t *out = texels;
    for (int texel = 0; texel < TEXELS; texel++, out += 4) {
        const uint32_t first = 2 * (partition.subsets >> 2 * texel & 3);
        for (int channel = 0; channel < 4; channel++) {
            const Indices *set = &sets[(channel == 3) != swap];
            out[channel] = (uint8_t)gesso_blend_end_points(ends[first][channel], ends[first + 1][channel],
                                                           set->values[texel], set->bits);
        }
        if (rotation) {
            const uint8_t alpha = out[rotation - 1];
            out[rotation - 1] = out[3];
            out[3] = alpha;
        }
    }
}
