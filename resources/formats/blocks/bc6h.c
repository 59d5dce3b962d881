#include "resources/formats/blocks/blocks.h"

#include "resources/formats/blocks/partitions.h"

#include <stddef.h>
#include <stdlib.h>

enum { TEXELS = 16, MODES = 14, HALF_ONE = 0x3c00, HALF_SIGN = 0x8000 };

/* The channels of the four end points, after the end of a list. */
enum { END, R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3 };

/* Bits of one number. The block holds bit `from` first. */
typedef struct {
    uint8_t number, to, from;
} Field;

typedef struct {
    int code, subsets, precision;
    int differences[3]; /* Widths of the later end points. At less than `precision`, they are added to the first. */
    Field fields[24];
} Mode;

/* clang-format off */
static const Mode modes[MODES] = {
    {0, 2, 10, {5, 5, 5},
     {{G2, 4, 4}, {B2, 4, 4}, {B3, 4, 4}, {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 4, 0}, {G3, 4, 4}, {G2, 3, 0},
      {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0},
      {B3, 3, 3}}},
    {1, 2, 7, {6, 6, 6},
     {{G2, 5, 5}, {G3, 5, 4}, {R0, 6, 0}, {B3, 1, 0}, {B2, 4, 4}, {G0, 6, 0}, {B2, 5, 5}, {B3, 2, 2}, {G2, 4, 4},
      {B0, 6, 0}, {B3, 3, 3}, {B3, 4, 5}, {R1, 5, 0}, {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 5, 0}, {B2, 3, 0},
      {R2, 5, 0}, {R3, 5, 0}}},
    {2, 2, 11, {5, 4, 4},
     {{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 4, 0}, {R0, 10, 10}, {G2, 3, 0}, {G1, 3, 0}, {G0, 10, 10}, {B3, 0, 0},
      {G3, 3, 0}, {B1, 3, 0}, {B0, 10, 10}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    {6, 2, 11, {4, 5, 4},
     {{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 10}, {G3, 4, 4}, {G2, 3, 0}, {G1, 4, 0}, {G0, 10, 10},
      {G3, 3, 0}, {B1, 3, 0}, {B0, 10, 10}, {B3, 1, 1}, {B2, 3, 0}, {R2, 3, 0}, {B3, 0, 0}, {B3, 2, 2}, {R3, 3, 0},
      {G2, 4, 4}, {B3, 3, 3}}},
    {10, 2, 11, {4, 4, 5},
     {{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 10}, {B2, 4, 4}, {G2, 3, 0}, {G1, 3, 0}, {G0, 10, 10},
      {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B0, 10, 10}, {B2, 3, 0}, {R2, 3, 0}, {B3, 2, 1}, {R3, 3, 0}, {B3, 3, 4}}},
    {14, 2, 9, {5, 5, 5},
     {{R0, 8, 0}, {B2, 4, 4}, {G0, 8, 0}, {G2, 4, 4}, {B0, 8, 0}, {B3, 4, 4}, {R1, 4, 0}, {G3, 4, 4}, {G2, 3, 0},
      {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0},
      {B3, 3, 3}}},
    {18, 2, 8, {6, 5, 5},
     {{R0, 7, 0}, {G3, 4, 4}, {B2, 4, 4}, {G0, 7, 0}, {B3, 2, 2}, {G2, 4, 4}, {B0, 7, 0}, {B3, 4, 3}, {R1, 5, 0},
      {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1}, {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}},
    {22, 2, 8, {5, 6, 5},
     {{R0, 7, 0}, {B3, 0, 0}, {B2, 4, 4}, {G0, 7, 0}, {G2, 4, 5}, {B0, 7, 0}, {G3, 5, 5}, {B3, 4, 4}, {R1, 4, 0},
      {G3, 4, 4}, {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2},
      {R3, 4, 0}, {B3, 3, 3}}},
    {26, 2, 8, {5, 5, 6},
     {{R0, 7, 0}, {B3, 1, 1}, {B2, 4, 4}, {G0, 7, 0}, {B2, 5, 5}, {G2, 4, 4}, {B0, 7, 0}, {B3, 4, 5}, {R1, 4, 0},
      {G3, 4, 4}, {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 5, 0}, {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2},
      {R3, 4, 0}, {B3, 3, 3}}},
    {30, 2, 6, {6, 6, 6},
     {{R0, 5, 0}, {G3, 4, 4}, {B3, 1, 0}, {B2, 4, 4}, {G0, 5, 0}, {G2, 5, 5}, {B2, 5, 5}, {B3, 2, 2}, {G2, 4, 4},
      {B0, 5, 0}, {G3, 5, 5}, {B3, 3, 3}, {B3, 4, 5}, {R1, 5, 0}, {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 5, 0},
      {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}},
    {3, 1, 10, {10, 10, 10},
     {{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 9, 0}, {G1, 9, 0}, {B1, 9, 0}}},
    {7, 1, 11, {9, 9, 9},
     {{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 8, 0}, {R0, 10, 10}, {G1, 8, 0}, {G0, 10, 10}, {B1, 8, 0},
      {B0, 10, 10}}},
    {11, 1, 12, {8, 8, 8},
     {{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 7, 0}, {R0, 10, 11}, {G1, 7, 0}, {G0, 10, 11}, {B1, 7, 0},
      {B0, 10, 11}}},
    {15, 1, 16, {4, 4, 4},
     {{R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 15}, {G1, 3, 0}, {G0, 10, 15}, {B1, 3, 0},
      {B0, 10, 15}}},
};
/* clang-format on */

static const Mode *read_mode(GessoBlockBits *bits)
{
    int code = gesso_block_bits_take(bits, 2);
    if (code > 1)
        code |= gesso_block_bits_take(bits, 3) << 2;
    for (int i = 0; i < MODES; i++) {
        if (modes[i].code == code)
            return &modes[i];
    }
    return NULL;
}

static int extend_sign(int value, int width)
{
    const int sign = 1 << (width - 1);
    return (value ^ sign) - sign;
}

/* To 16 bits. */
static int widen(int value, int precision, bool is_signed)
{
    if (precision == 16 || value == 0)
        return value;
    const int width = precision - is_signed;
    const int most = is_signed ? 0x7fff : 0xffff;
    const int size = abs(value) >= (1 << width) - 1 ? most : (2 * abs(value) + 1) << (15 - precision);
    return value < 0 ? -size : size;
}

static void read_end_points(GessoBlockBits *bits, const Mode *mode, bool is_signed, int ends[12])
{
    for (const Field *field = mode->fields; field->number != END; field++) {
        if (field->from <= field->to)
            ends[field->number - R0] |= gesso_block_bits_take(bits, field->to - field->from + 1) << field->from;
        for (int bit = field->from; field->from > field->to && bit >= field->to; bit--)
            ends[field->number - R0] |= gesso_block_bits_take(bits, 1) << bit;
    }
    const int count = 6 * mode->subsets;
    for (int i = 3; i < count && mode->differences[0] < mode->precision; i++)
        ends[i] = (ends[i % 3] + extend_sign(ends[i], mode->differences[i % 3])) & ((1 << mode->precision) - 1);
    for (int i = 0; i < count; i++)
        ends[i] = widen(is_signed ? extend_sign(ends[i], mode->precision) : ends[i], mode->precision, is_signed);
}

static uint16_t make_half(int value, bool is_signed)
{
    return (uint16_t)((value < 0 ? HALF_SIGN : 0) | abs(value) * 31 >> (is_signed ? 5 : 6));
}

static void decode(const uint8_t *block, bool is_signed, uint16_t *out)
{
    GessoBlockBits bits = gesso_block_bits_of(block);
    const Mode *mode = read_mode(&bits);
    int ends[12] = {0}; /* A reserved mode is black. */
    if (mode)
        read_end_points(&bits, mode, is_signed, ends);
    const bool is_split = mode && mode->subsets == 2;
    const GessoPartition partition = gesso_get_partition(1 + is_split, gesso_block_bits_take(&bits, is_split ? 5 : 0));
    const int index_bits = is_split ? 3 : 4;
    for (int texel = 0; texel < TEXELS; texel++) {
        const int index = gesso_block_bits_take(&bits, index_bits - (int)(partition.anchors >> texel & 1));
        const int *first = ends + 6 * (partition.subsets >> 2 * texel & 3);
        for (int channel = 0; channel < 3; channel++)
            *out++ =
                make_half(gesso_blend_end_points(first[channel], first[channel + 3], index, index_bits), is_signed);
        *out++ = HALF_ONE;
    }
}

void gesso_decode_bc6h(const uint8_t *block, void *texels)
{
    decode(block, false, texels);
}

void gesso_decode_bc6h_signed(const uint8_t *block, void *texels)
{
    decode(block, true, texels);
}
