/* What BC6H and BC7 share: a block read as bits, the ways to split it in subsets, and the blend of two end points. */
#pragma once

#include "resources/formats/images/bytes.h"

#include <stdbool.h>

typedef struct {
    uint64_t low, high;
} GessoBlockBits;

static inline GessoBlockBits gesso_block_bits_of(const uint8_t *block)
{
    return (GessoBlockBits){gesso_get_le64(block), gesso_get_le64(block + 8)};
}

static inline int gesso_block_bits_take(GessoBlockBits *bits, int count) /* At most 16. */
{
    if (count == 0)
        return 0;
    const int value = (int)(bits->low & ((1U << count) - 1));
    bits->low = bits->low >> count | bits->high << (64 - count);
    bits->high >>= count;
    return value;
}

typedef struct {
    uint32_t subsets; /* Two bits a texel. */
    uint32_t anchors; /* One bit a texel: its index lacks the top bit. */
} GessoPartition;

GessoPartition gesso_get_partition(int subsets, int number);

static inline int gesso_blend_end_points(int first, int second, int index, int index_bits)
{
    static const uint8_t weights[3][16] = {
        {0, 21, 43, 64},
        {0, 9, 18, 27, 37, 46, 55, 64},
        {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
    };
    const int weight = weights[index_bits - 2][index];
    return (first * (64 - weight) + second * weight + 32) >> 6;
}
