/* Quick hashes that tell whether something in memory has changed. No file stores them, so they may change. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint64_t gesso_hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 32;
}

static inline uint64_t gesso_hash_text(uint64_t hash, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    hash = gesso_hash_number(hash, length + 1);
    uint64_t word = 0;
    for (; length >= sizeof word; length -= sizeof word, text += sizeof word) {
        memcpy(&word, text, sizeof word);
        hash = gesso_hash_number(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)*text++;
    return gesso_hash_number(hash, word);
}
