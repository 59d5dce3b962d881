#include "runtime/particles/radix-sort.h"

#include <stdbool.h>

enum { DIGITS = 4, DIGIT_BITS = 8, BUCKETS = 1 << DIGIT_BITS };

static uint32_t get_digit(uint32_t key, int digit)
{
    return (key >> (digit * DIGIT_BITS)) & (BUCKETS - 1);
}

static bool is_sorted(const GessoSortEntry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (entries[i].key < entries[i - 1].key)
            return false;
    return true;
}

static void deal(const GessoSortEntry *from, GessoSortEntry *to, size_t count, int digit, uint32_t sizes[BUCKETS])
{
    uint32_t next[BUCKETS];
    uint32_t start = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        next[bucket] = start;
        start += sizes[bucket];
    }
    for (size_t i = 0; i < count; i++)
        to[next[get_digit(from[i].key, digit)]++] = from[i];
}

GessoSortEntry *gesso_radix_sort(GessoSortEntry *entries, GessoSortEntry *spare, size_t count)
{
    if (is_sorted(entries, count))
        return entries;

    uint32_t sizes[DIGITS][BUCKETS] = {0};
    for (size_t i = 0; i < count; i++)
        for (int digit = 0; digit < DIGITS; digit++)
            sizes[digit][get_digit(entries[i].key, digit)]++;

    for (int digit = 0; digit < DIGITS; digit++) {
        if (sizes[digit][get_digit(entries[0].key, digit)] == count)
            continue;
        deal(entries, spare, count, digit, sizes[digit]);
        GessoSortEntry *dealt = spare;
        spare = entries;
        entries = dealt;
    }
    return entries;
}
