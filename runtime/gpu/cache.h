/* Keeps values by key, and drops those that have gone unused the longest when it is over its limits. */
#pragma once

#include <glib.h>

typedef struct GessoCache GessoCache;

GessoCache *gesso_cache_new(size_t max_count, size_t max_bytes, GDestroyNotify free_value);
void gesso_cache_free(GessoCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoCache, gesso_cache_free)

/* Keys are compared byte by byte, and copied. Both calls count as a use. `bytes` is what the value weighs. */
void *gesso_cache_find(GessoCache *cache, const void *key, size_t key_size); /* NULL if absent. */
void gesso_cache_add(GessoCache *cache, const void *key, size_t key_size, void *value, size_t bytes);

/* Only this drops values. It keeps all that was used since the call before, even beyond the limits. */
void gesso_cache_trim(GessoCache *cache);
