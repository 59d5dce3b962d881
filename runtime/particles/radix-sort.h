/* A stable sort by 32-bit keys, in time that is linear in their number. It allocates nothing. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t key, index;
} GessoSortEntry;

/* Lowest key first. `spare` has room for `count` too. Returns whichever of the two holds the result. */
GessoSortEntry *gesso_radix_sort(GessoSortEntry *entries, GessoSortEntry *spare, size_t count);

/* A key that puts the greatest of numbers that are not negative first. */
static inline uint32_t gesso_sort_key_descending(float number)
{
    const union {
        float number;
        uint32_t bits;
    } same = {number};
    return ~same.bits;
}
