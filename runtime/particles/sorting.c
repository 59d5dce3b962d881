#include "runtime/particles/drawing.h"
#include "runtime/particles/radix-sort.h"

#include <string.h>

/* With a size that it knows, the compiler copies in registers. */
static inline void copy_record(void *to, const void *from, size_t stride)
{
    if (stride == sizeof(GessoParticleRecord))
        memcpy(to, from, sizeof(GessoParticleRecord));
    else
        memcpy(to, from, sizeof(GessoLongParticleRecord));
}

static void reverse(uint8_t *records, size_t count, size_t stride)
{
    for (size_t i = 0; i < count / 2; i++) {
        uint8_t *early = records + i * stride;
        uint8_t *late = records + (count - 1 - i) * stride;
        GessoLongParticleRecord held;
        copy_record(&held, early, stride);
        copy_record(early, late, stride);
        copy_record(late, &held, stride);
    }
}

/* By distance and not by depth, so that the order holds while the camera only turns. */
static uint32_t find_key(const GessoParticleRecord *record, const float eye[3])
{
    float square = 0;
    for (int axis = 0; axis < 3; axis++)
        square += (record->position[axis] - eye[axis]) * (record->position[axis] - eye[axis]);
    return gesso_sort_key_descending(square);
}

static void sort_far_to_near(GessoDrawing *drawing, uint8_t *records, size_t count, size_t stride)
{
    GessoSortEntry *entries = gesso_drawing_borrow(drawing, count * (2 * sizeof *entries + stride));
    uint8_t *unsorted = (uint8_t *)(entries + 2 * count);
    for (size_t i = 0; i < count; i++) {
        copy_record(unsorted + i * stride, records + i * stride, stride);
        entries[i] = (GessoSortEntry){find_key((const void *)(records + i * stride), drawing->eye), (uint32_t)i};
    }
    const GessoSortEntry *sorted = gesso_radix_sort(entries, entries + count, count);
    for (size_t i = 0; i < count; i++)
        copy_record(records + i * stride, unsorted + sorted[i].index * stride, stride);
}

void gesso_drawing_sort(GessoDrawing *drawing, uint8_t *records, GessoSort sort)
{
    const GessoParticleBatch *batch = drawing->batch;
    if (sort == GESSO_SORT_OLDEST_ON_TOP)
        reverse(records, batch->count, batch->stride);
    if (sort == GESSO_SORT_DEPTH && batch->count > 1)
        sort_far_to_near(drawing, records, batch->count, batch->stride);
}
