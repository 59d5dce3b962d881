/* The pyramids in the user's cache folder, which processes share. One that is open outlasts its removal. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define GESSO_PYRAMID_CACHE_BUDGET ((uint64_t)3 << 30) /* Bytes. */

int gesso_pyramid_cache_open(uint64_t key, uint64_t size); /* A descriptor; -1 unless it is there and of that size. */
/* An empty file with no name, for which those used longest ago make room. A small one is in memory. -1, and errno, if
 * there is nowhere to put it. */
int gesso_pyramid_cache_begin(uint64_t size);
void gesso_pyramid_cache_keep(int descriptor, uint64_t key, uint64_t size); /* Names it, if that can be done. */
void gesso_pyramid_cache_trim(uint64_t bytes);
