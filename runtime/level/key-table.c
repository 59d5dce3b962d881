#include "runtime/level/key-table.h"

/* FNV-1a, with its upper bits folded in, as slots are chosen by the lower ones. */
GessoTableKey gesso_table_key_of(const char *text)
{
    guint32 hash = 0x811c9dc5U;
    for (const char *at = text; at && *at; at++)
        hash = (hash ^ (guchar)*at) * 0x01000193U;
    return (GessoTableKey){text, hash ^ hash >> 15};
}

/* The key's, or the empty one where it would go. */
static GessoTableSlot *find_slot(const GessoKeyTable *table, GessoTableKey key)
{
    for (size_t i = key.hash;; i++) {
        GessoTableSlot *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->text || (slot->hash == key.hash && g_strcmp0(slot->text, key.text) == 0))
            return slot;
    }
}

void gesso_key_table_reserve(GessoKeyTable *table, size_t count)
{
    if (count * 3 < table->capacity * 2)
        return;
    GessoKeyTable old = *table;
    table->capacity = (size_t)1 << g_bit_storage(count * 3 / 2 + 8);
    table->slots = g_new0(GessoTableSlot, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].text)
            *find_slot(table, (GessoTableKey){old.slots[i].text, old.slots[i].hash}) = old.slots[i];
    gesso_key_table_clear(&old);
}

void gesso_key_table_clear(GessoKeyTable *table)
{
    g_free(table->slots);
    *table = (GessoKeyTable){0};
}

int gesso_key_table_put(GessoKeyTable *table, GessoTableKey key, int index)
{
    gesso_key_table_reserve(table, table->count + 1);
    GessoTableSlot *slot = find_slot(table, key);
    const int earlier = slot->text ? slot->index : -1;
    table->count += !slot->text;
    *slot = (GessoTableSlot){key.text, key.hash, index};
    return earlier;
}

int gesso_key_table_find(const GessoKeyTable *table, const char *text)
{
    const GessoTableSlot *slot = table->count > 0 ? find_slot(table, gesso_table_key_of(text)) : NULL;
    return slot && slot->text ? slot->index : -1;
}
