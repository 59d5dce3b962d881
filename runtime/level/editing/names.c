/* Names that a level does not have yet. */
#include "runtime/level/editing/draft-private.h"

#include <string.h>

struct GessoNamer {
    const GessoLevel *level;
    GHashTable *taken;
    GHashTable *numbers; /* From a stem to the last number that was tried for it. */
};

GessoNamer *gesso_namer_new(const GessoLevel *level)
{
    GessoNamer *namer = g_new(GessoNamer, 1);
    namer->level = level;
    namer->taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    namer->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return namer;
}

void gesso_namer_free(GessoNamer *namer)
{
    g_hash_table_unref(namer->taken);
    g_hash_table_unref(namer->numbers);
    g_free(namer);
}

/* "Box 12" and "Box" both give "Box". */
static char *find_stem(const char *name)
{
    const char *space = strrchr(name, ' ');
    const bool is_numbered = space && space > name && space[1] && !space[1 + strspn(space + 1, G_CSET_DIGITS)];
    return is_numbered ? g_strndup(name, (gsize)(space - name)) : g_strdup(name);
}

const char *gesso_namer_take(GessoNamer *namer, const char *wanted)
{
    char *stem = find_stem(wanted);
    char *name = g_strdup(wanted);
    guint number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(namer->numbers, stem)), 1);
    while (gesso_level_has_name(namer->level, name) || g_hash_table_contains(namer->taken, name)) {
        g_free(name);
        name = g_strdup_printf("%s %u", stem, ++number);
    }
    g_hash_table_insert(namer->numbers, stem, GUINT_TO_POINTER(number));
    g_hash_table_add(namer->taken, name);
    return name;
}
