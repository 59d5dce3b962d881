/* Numbers in files, at any alignment. */
#pragma once

#include <stdint.h>

static inline uint32_t gesso_get_le16(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8;
}

static inline uint32_t gesso_get_le32(const uint8_t *at)
{
    return gesso_get_le16(at) | gesso_get_le16(at + 2) << 16;
}

static inline uint64_t gesso_get_le64(const uint8_t *at)
{
    return gesso_get_le32(at) | (uint64_t)gesso_get_le32(at + 4) << 32;
}

static inline uint32_t gesso_get_be16(const uint8_t *at)
{
    return (uint32_t)at[0] << 8 | at[1];
}

static inline uint32_t gesso_get_be32(const uint8_t *at)
{
    return gesso_get_be16(at) << 16 | gesso_get_be16(at + 2);
}

static inline void gesso_put_le32(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

static inline void gesso_put_be32(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[3 - i] = (uint8_t)(value >> 8 * i);
}
