#include "runtime/particles/drawing.h"

#include <string.h>

void gesso_drawing_sort(GessoDrawing *drawing, uint8_t *records, GessoSort sort)
{
    const size_t stride = drawing->batch->stride, count = drawing->batch->count;
    for (size_t i = 0; sort == GESSO_SORT_OLDEST_ON_TOP && i < count / 2; i++) {
        GessoLongParticleRecord held;
        memcpy(&held, records + i * stride, stride);
        memcpy(records + i * stride, records + (count - 1 - i) * stride, stride);
        memcpy(records + (count - 1 - i) * stride, &held, stride);
    }
}
