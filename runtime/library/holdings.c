#include "runtime/library/holdings.h"

#include "resources/core/paths.h"

struct GessoHoldings {
    GPtrArray *packs;
    GHashTable *assets;      /* From a name to a table of GessoHolding by key, which is never empty. */
    GHashTable *loose_names; /* From a folded name to the last name that has it. */
    GessoDepot *depot;
    GessoHoldingWatcher changed;
    void *data;
};

static void free_holding(gpointer data)
{
    GessoHolding *holding = data;
    g_bytes_unref(holding->bytes);
    g_free(holding);
}

GessoHoldings *gesso_holdings_new(GessoHoldingWatcher changed, void *data)
{
    GessoHoldings *holdings = g_new(GessoHoldings, 1);
    *holdings = (GessoHoldings){
        .packs = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_pack_free),
        .assets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref),
        .loose_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .depot = gesso_depot_new(),
        .changed = changed,
        .data = data,
    };
    return holdings;
}

void gesso_holdings_free(GessoHoldings *holdings)
{
    gesso_depot_close(holdings->depot);
    gesso_depot_unref(holdings->depot);
    g_hash_table_unref(holdings->loose_names);
    g_hash_table_unref(holdings->assets);
    g_ptr_array_unref(holdings->packs);
    g_free(holdings);
}

GessoDepot *gesso_holdings_get_depot(const GessoHoldings *holdings)
{
    return holdings->depot;
}

const GessoHolding *gesso_holdings_find(const GessoHoldings *holdings, const GessoEntryKey *key)
{
    GHashTable *asset = g_hash_table_lookup(holdings->assets, key->name);
    return asset ? g_hash_table_lookup(asset, key) : NULL;
}

bool gesso_holdings_have(const GessoHoldings *holdings, const char *name)
{
    return g_hash_table_contains(holdings->assets, name);
}

const char *gesso_holdings_find_name(const GessoHoldings *holdings, const char *loose)
{
    if (gesso_holdings_have(holdings, loose))
        return loose;
    g_autofree char *folded = gesso_path_fold(loose);
    const char *name = g_hash_table_lookup(holdings->loose_names, folded);
    return name && gesso_holdings_have(holdings, name) ? name : NULL;
}

static void add(GessoHoldings *holdings, GessoHolding holding)
{
    GHashTable *asset = g_hash_table_lookup(holdings->assets, holding.entry.key.name);
    const bool is_new = !asset;
    GessoEntryKey *key = gesso_entry_key_copy(&holding.entry.key);
    if (is_new) {
        asset = g_hash_table_new_full(gesso_entry_key_hash, gesso_entry_key_equal, g_free, free_holding);
        g_hash_table_insert(holdings->assets, g_strdup(key->name), asset);
        g_hash_table_insert(holdings->loose_names, gesso_path_fold(key->name), g_strdup(key->name));
    }
    const GessoHolding *old = g_hash_table_lookup(asset, key);
    const bool is_same = old && gesso_checksum_equal(old->entry.checksum, holding.entry.checksum);
    holding.entry.key = *key;
    g_hash_table_replace(asset, key, g_memdup2(&holding, sizeof holding));
    if (gesso_entry_kind_is_streamed(key->kind))
        gesso_depot_add(holdings->depot, &holding.entry, holding.pack, holding.bytes);
    if (!is_same)
        holdings->changed(key, is_new, holdings->data);
}

static void remove_entry(GessoHoldings *holdings, const GessoEntryKey *given)
{
    g_autofree GessoEntryKey *key = gesso_entry_key_copy(given);
    GHashTable *asset = g_hash_table_lookup(holdings->assets, key->name);
    if (!asset || !g_hash_table_remove(asset, key))
        return;
    gesso_depot_retire(holdings->depot, key);
    const bool is_gone = g_hash_table_size(asset) == 0;
    if (is_gone)
        g_hash_table_remove(holdings->assets, key->name);
    holdings->changed(key, is_gone, holdings->data);
}

static void list_holding(gpointer key, gpointer holding, gpointer list)
{
    g_ptr_array_add(list, holding);
}

static void list_asset(gpointer name, gpointer asset, gpointer list)
{
    g_hash_table_foreach(asset, list_holding, list);
}

static GPtrArray *list_unsorted(const GessoHoldings *holdings)
{
    GPtrArray *list = g_ptr_array_new();
    g_hash_table_foreach(holdings->assets, list_asset, list);
    return list;
}

static void close_hidden_packs(GessoHoldings *holdings)
{
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all = list_unsorted(holdings);
    for (guint i = 0; i < all->len; i++)
        g_hash_table_add(used, ((const GessoHolding *)all->pdata[i])->pack);
    for (guint i = holdings->packs->len - 1; i > 0; i--) {
        if (g_hash_table_contains(used, holdings->packs->pdata[i - 1]))
            continue;
        gesso_depot_forget_pack(holdings->depot, holdings->packs->pdata[i - 1]);
        g_ptr_array_remove_index(holdings->packs, i - 1);
    }
}

/* Variants add up, since each pack brings those of a stock effect that it needs. */
void gesso_holdings_add_pack(GessoHoldings *holdings, GessoPack *pack)
{
    g_ptr_array_add(holdings->packs, pack);
    for (size_t i = 0; i < gesso_pack_count(pack); i++)
        if (gesso_pack_get(pack, i)->key.kind < GESSO_ENTRY_KIND_COUNT)
            add(holdings, (GessoHolding){.entry = *gesso_pack_get(pack, i), .pack = pack});
    if (holdings->packs->len > 1)
        close_hidden_packs(holdings);
}

void gesso_holdings_put(GessoHoldings *holdings, const GessoEntryKey *key, GBytes *bytes)
{
    if (!bytes) {
        remove_entry(holdings, key);
        return;
    }
    const GessoPackEntry entry = {
        .key = *key, .size = g_bytes_get_size(bytes), .checksum = gesso_checksum_of_bytes(bytes)};
    add(holdings, (GessoHolding){.entry = entry, .bytes = g_bytes_ref(bytes)});
}

static int compare_holdings(gconstpointer a, gconstpointer b)
{
    return gesso_entry_key_compare(&(*(GessoHolding *const *)a)->entry.key, &(*(GessoHolding *const *)b)->entry.key);
}

GPtrArray *gesso_holdings_list(const GessoHoldings *holdings)
{
    GPtrArray *list = list_unsorted(holdings);
    g_ptr_array_sort(list, compare_holdings);
    return list;
}

GBytes *gesso_holding_read(const GessoHolding *holding, GessoDiagnostics *problems)
{
    return holding->pack ? gesso_pack_read(holding->pack, &holding->entry, problems) : g_bytes_ref(holding->bytes);
}

char **gesso_holdings_list_pack_paths(const GessoHoldings *holdings)
{
    char **paths = g_new0(char *, holdings->packs->len + 1);
    for (guint i = 0; i < holdings->packs->len; i++)
        paths[i] = g_strdup(gesso_pack_get_path(holdings->packs->pdata[i]));
    return paths;
}
