/* What all the terrains of a process have lately made or read, within one budget. For any thread. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define GESSO_PAGE_CACHE_BUDGET ((size_t)96 << 20) /* Bytes, unless another is set. */

GBytes *gesso_page_cache_find(uint64_t key); /* A reference, or NULL. */
/* Refs `page`, which counts for `cost` bytes, and drops what was used longest ago to make room. */
void gesso_page_cache_add(uint64_t key, GBytes *page, size_t cost);

void gesso_page_cache_set_budget(size_t bytes);
size_t gesso_page_cache_get_budget(void);
size_t gesso_page_cache_measure(void); /* Bytes in use. */
void gesso_page_cache_empty(void);
