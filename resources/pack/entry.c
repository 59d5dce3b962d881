#include "resources/pack/entry.h"

#include "resources/core/paths.h"

#include <string.h>

#define EXAMPLE_PREFIX "example:"

const char *gesso_entry_kind_get_name(GessoEntryKind kind)
{
    static const char *const names[] = {"text",        "effect", "model", "texture",    "navigation",
                                        "environment", "font",   "tile",  "height-map", "sheet"};
    G_STATIC_ASSERT(G_N_ELEMENTS(names) == GESSO_ENTRY_KIND_COUNT);
    return kind < GESSO_ENTRY_KIND_COUNT ? names[kind] : "unknown";
}

int gesso_entry_key_compare(const GessoEntryKey *a, const GessoEntryKey *b)
{
    const int by_name = strcmp(a->name, b->name);
    if (by_name != 0)
        return by_name;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return strcmp(a->variant, b->variant);
}

guint gesso_entry_key_hash(gconstpointer key)
{
    const GessoEntryKey *entry = key;
    return (g_str_hash(entry->name) * 31 + g_str_hash(entry->variant)) * 31 + entry->kind;
}

gboolean gesso_entry_key_equal(gconstpointer a, gconstpointer b)
{
    return gesso_entry_key_compare(a, b) == 0;
}

GessoEntryKey *gesso_entry_key_copy(const GessoEntryKey *key)
{
    const size_t name_size = strlen(key->name) + 1;
    const size_t variant_size = strlen(key->variant) + 1;
    GessoEntryKey *copy = g_malloc(sizeof *copy + name_size + variant_size);
    char *texts = (char *)(copy + 1);
    copy->kind = key->kind;
    copy->name = memcpy(texts, key->name, name_size);
    copy->variant = memcpy(texts + name_size, key->variant, variant_size);
    return copy;
}

void gesso_entry_key_write(const GessoEntryKey *key, GByteArray *out)
{
    gesso_write_u32(out, key->kind);
    gesso_write_string(out, key->name);
    gesso_write_string(out, key->variant);
}

GessoEntryKey gesso_entry_key_read(GessoReader *in)
{
    GessoEntryKey key;
    key.kind = gesso_read_u32(in);
    key.name = gesso_read_string(in);
    key.variant = gesso_read_string(in);
    key.variant = key.variant ? key.variant : "";
    if (!key.name || strlen(key.variant) > GESSO_LONGEST_ENTRY_NAME)
        in->failed = true;
    return in->failed ? (GessoEntryKey){.name = "", .variant = ""} : key;
}

static const char *skip_prefix(const char *name, const char *prefix)
{
    return g_str_has_prefix(name, prefix) ? name + strlen(prefix) : NULL;
}

static const char *skip_any_prefix(const char *name)
{
    const char *rest = skip_prefix(name, GESSO_STOCK_PREFIX);
    if (!rest)
        rest = skip_prefix(name, EXAMPLE_PREFIX);
    return rest ? rest : name;
}

bool gesso_asset_name_is_safe(const char *name)
{
    const char *part = skip_any_prefix(name);
    const bool has_drive = g_ascii_isalpha(part[0]) && part[1] == ':' && part[2] == '/';
    if (strlen(name) > GESSO_LONGEST_ENTRY_NAME || has_drive || strchr(name, '\\') || !g_utf8_validate(name, -1, NULL))
        return false;
    for (;;) {
        const size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") >= length)
            return false;
        if (part[length] == '\0')
            return true;
        part += length + 1;
    }
}

static char *make_name(const char *path, const char *root)
{
    g_autofree char *stock = gesso_path_in_stock("");
    const char *in_stock = gesso_path_below(path, stock);
    if (in_stock)
        return g_strconcat(GESSO_STOCK_PREFIX, in_stock, NULL);
    const char *in_project = gesso_path_below(path, root);
    if (in_project)
        return skip_any_prefix(in_project) == in_project ? g_strdup(in_project) : NULL;
    g_autofree char *examples = gesso_path_in_examples("");
    const char *in_examples = gesso_path_below(path, examples);
    return in_examples ? g_strconcat(EXAMPLE_PREFIX, in_examples, NULL) : NULL;
}

char *gesso_asset_name_of(const char *path, const char *root)
{
    g_autofree char *name = make_name(path, root);
    return name && gesso_asset_name_is_safe(name) ? g_steal_pointer(&name) : NULL;
}

char *gesso_asset_path_of(const char *name, const char *root)
{
    if (!gesso_asset_name_is_safe(name))
        return NULL;
    if (g_str_has_prefix(name, GESSO_STOCK_PREFIX))
        return gesso_path_in_stock(skip_any_prefix(name));
    if (g_str_has_prefix(name, EXAMPLE_PREFIX))
        return gesso_path_in_examples(skip_any_prefix(name));
    return g_build_filename(root, name, NULL);
}
