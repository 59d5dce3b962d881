#include "resources/formats/images/png.h"

#include <string.h>

/* The bytes of one texel, whatever its size. Each depends on the texel before, so this is all that can go at once. */
typedef int16_t Lanes __attribute__((vector_size(2 * GESSO_PNG_ROW_MARGIN)));
typedef uint8_t Bytes __attribute__((vector_size(GESSO_PNG_ROW_MARGIN)));

static Lanes load(const uint8_t *at)
{
    Bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return __builtin_convertvector(bytes, Lanes);
}

static void store(uint8_t *at, Lanes lanes)
{
    const Bytes bytes = __builtin_convertvector(lanes, Bytes);
    memcpy(at, &bytes, sizeof bytes);
}

static Lanes choose(Lanes condition, Lanes yes, Lanes no)
{
    return (condition & yes) | (~condition & no);
}

static Lanes absolute(Lanes lanes)
{
    return (lanes ^ lanes >> 15) - (lanes >> 15);
}

/* As gesso_png_predict. */
static Lanes predict(Lanes left, Lanes above, Lanes corner)
{
    const Lanes from_left = absolute(above - corner);
    const Lanes from_above = absolute(left - corner);
    const Lanes from_corner = absolute(left + (above - 2 * corner));
    const Lanes other = choose(from_above > from_corner, corner, above);
    return choose((from_left > from_above) | (from_left > from_corner), other, left);
}

bool gesso_png_unfilter(GessoPngFilter filter, const uint8_t *restrict in, const uint8_t *restrict above, size_t size,
                        size_t step, uint8_t *restrict out)
{
    Lanes left = {0};
    Lanes corner = {0};
    switch (filter) {
    case GESSO_PNG_NONE:
        memcpy(out, in, size);
        return true;
    case GESSO_PNG_UP:
        for (size_t i = 0; i < size; i++)
            out[i] = (uint8_t)(in[i] + above[i]);
        return true;
    case GESSO_PNG_SUB:
        for (size_t i = 0; i < size; i += step) {
            left += load(in + i);
            left &= 255;
            store(out + i, left);
        }
        return true;
    case GESSO_PNG_AVERAGE:
        for (size_t i = 0; i < size; i += step) {
            left = (load(in + i) + ((left + load(above + i)) >> 1)) & 255;
            store(out + i, left);
        }
        return true;
    case GESSO_PNG_PAETH:
        for (size_t i = 0; i < size; i += step) {
            left = (load(in + i) + predict(left, load(above + i), corner)) & 255;
            corner = load(above + i);
            store(out + i, left);
        }
        return true;
    }
    return false;
}
