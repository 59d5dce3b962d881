/* From texts to indices. A level fills several on every edit, so unlike a GHashTable it is made at its size, and takes
 * hashes that the entities keep. Private to runtime/level. */
#pragma once

#include <glib.h>

typedef struct {
    const char *text; /* Borrowed; NULL for none. */
    guint32 hash;
} GessoTableKey;

GessoTableKey gesso_table_key_of(const char *text); /* Which may be NULL. */

typedef struct {
    const char *text;
    guint32 hash;
    int index;
} GessoTableSlot;

/* All zero is an empty one. */
typedef struct {
    GessoTableSlot *slots;
    size_t capacity, count;
} GessoKeyTable;

void gesso_key_table_reserve(GessoKeyTable *table, size_t count);
void gesso_key_table_clear(GessoKeyTable *table);
int gesso_key_table_put(GessoKeyTable *table, GessoTableKey key, int index); /* Returns the index that it had, or -1. */
int gesso_key_table_find(const GessoKeyTable *table, const char *text);      /* -1 if it has none. */
