/* Compiled stages by key: lately used ones in memory, and more in a folder that processes share. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct GessoCache GessoCache;

/* The limits are in bytes. `folder` may be NULL; one that cannot be written is no error. */
GessoCache *gesso_cache_new(const char *folder, size_t memory_limit, size_t disk_limit);
void gesso_cache_free(GessoCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoCache, gesso_cache_free)

/* A key is a SHA-256 digest in hex. */
GBytes *gesso_cache_find(GessoCache *cache, const char *key); /* Owned, or NULL. */
void gesso_cache_add(GessoCache *cache, const char *key, GBytes *value, bool to_disk);
