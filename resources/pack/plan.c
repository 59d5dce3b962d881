#include "resources/pack/plan.h"

#include <string.h>

#define LARGE (GESSO_PACK_PAGE_SIZE / 2) /* An item of this size shares no page. */

typedef struct {
    GessoPackPlan *plan;
    uint32_t method;
    GessoPackRun run;   /* The one that is being filled. */
    uint64_t run_start; /* In all pages, unpacked. */
    GHashTable *starts; /* From a checksum to where those bytes start. */
} Planner;

static const GessoPackItem *get_item(const GPtrArray *items, guint index)
{
    return items->pdata[index];
}

/* Kinds stay apart, so that a server unpacks no texture. */
static int compare_items(gconstpointer first, gconstpointer second)
{
    const GessoEntryKey *a = &(*(const GessoPackItem *const *)first)->key;
    const GessoEntryKey *b = &(*(const GessoPackItem *const *)second)->key;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return gesso_entry_key_compare(a, b);
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    return gesso_entry_key_compare(&((const GessoPackEntry *)a)->key, &((const GessoPackEntry *)b)->key);
}

static GessoChecksum identify_page(const Planner *planner, uint64_t offset)
{
    g_autoptr(GByteArray) parts = g_byte_array_new();
    gesso_write_u32(parts, planner->method);
    gesso_write_u64(parts, offset);
    for (guint i = 0; i < planner->run.item_count; i++)
        gesso_checksum_write(get_item(planner->plan->items, planner->run.first_item + i)->checksum, parts);
    return gesso_checksum_of(parts->data, parts->len);
}

static void end_run(Planner *planner)
{
    GessoPackPlan *plan = planner->plan;
    GessoPackRun *run = &planner->run;
    for (uint64_t offset = 0; offset < run->size; offset += GESSO_PACK_PAGE_SIZE) {
        const GessoPackPage page = {.size = (uint32_t)MIN(run->size - offset, GESSO_PACK_PAGE_SIZE),
                                    .identity = identify_page(planner, offset)};
        g_array_append_val(plan->index.pages, page);
        run->page_count++;
    }
    if (run->size > 0)
        g_array_append_val(plan->runs, *run);
    planner->run_start += run->size;
    *run = (GessoPackRun){.first_item = plan->items->len, .first_page = plan->index.pages->len};
}

static bool lies_alone(const GessoPackItem *item)
{
    return item->size >= LARGE || gesso_entry_kind_is_streamed(item->key.kind);
}

/* About once in two pages' worth of bytes, by the item's name. So an item that grows moves no page beyond the next such
 * end, and a build compresses little again. */
static bool ends_page(const GessoPackItem *item)
{
    const uint64_t by_name = gesso_checksum_of(item->key.name, strlen(item->key.name)).low;
    const uint64_t by_variant = gesso_checksum_of(item->key.variant, strlen(item->key.variant)).high;
    return lies_alone(item) || (by_name ^ by_variant) % (2 * GESSO_PACK_PAGE_SIZE) < item->size;
}

/* Returns where its bytes start. */
static uint64_t place(Planner *planner, const GessoPackItem *item)
{
    const uint64_t *known = g_hash_table_lookup(planner->starts, &item->checksum);
    if (known || item->size == 0)
        return known ? *known : 0;
    GessoPackRun *run = &planner->run;
    const GPtrArray *items = planner->plan->items;
    const bool is_other_kind = run->item_count > 0 && get_item(items, run->first_item)->key.kind != item->key.kind;
    if (is_other_kind || lies_alone(item) || run->size + item->size > GESSO_PACK_PAGE_SIZE)
        end_run(planner);
    const uint64_t start = planner->run_start + run->size;
    g_hash_table_insert(planner->starts, (gpointer)&item->checksum, g_memdup2(&start, sizeof start));
    g_ptr_array_add(planner->plan->items, (gpointer)item);
    run->item_count++;
    run->size += item->size;
    if (ends_page(item))
        end_run(planner);
    return start;
}

static const char *find_fault(const GessoPackItem *item, const GessoPackItem *before)
{
    if (!gesso_asset_name_is_safe(item->key.name))
        return "its name is not a path that stays within the project";
    if (strlen(item->key.variant) > GESSO_LONGEST_ENTRY_NAME)
        return "its defines are longer than the limit of " G_STRINGIFY(GESSO_LONGEST_ENTRY_NAME) " bytes";
    if (item->size > GESSO_LARGEST_ENTRY)
        return "it is larger than the limit of 2 GiB";
    return before && gesso_entry_key_equal(&before->key, &item->key) ? "it is there twice" : NULL;
}

static bool check_items(const GPtrArray *items, const char *path, GessoDiagnostics *problems)
{
    if (items->len > GESSO_MOST_PACK_ENTRIES) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "a pack holds at most %d entries, not %u",
                                GESSO_MOST_PACK_ENTRIES, items->len);
        return false;
    }
    for (guint i = 0; i < items->len; i++) {
        const char *fault = find_fault(get_item(items, i), i > 0 ? get_item(items, i - 1) : NULL);
        if (fault) {
            g_autofree char *name = g_utf8_make_valid(get_item(items, i)->key.name, -1);
            gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "cannot pack '%s': %s", name, fault);
            return false;
        }
    }
    return true;
}

GessoPackPlan *gesso_pack_plan_new(const GessoPackItem *items, size_t count, uint32_t method, const char *path,
                                   GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_sized_new((guint)count);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(sorted, (gpointer)&items[i]);
    g_ptr_array_sort(sorted, compare_items);
    if (!check_items(sorted, path, problems))
        return NULL;

    GessoPackPlan *plan = g_new(GessoPackPlan, 1);
    gesso_pack_index_init(&plan->index);
    plan->items = g_ptr_array_new();
    plan->runs = g_array_new(FALSE, FALSE, sizeof(GessoPackRun));
    g_autoptr(GHashTable) starts = g_hash_table_new_full(gesso_checksum_hash, gesso_checksum_key_equal, NULL, g_free);
    Planner planner = {.plan = plan, .method = method, .starts = starts};
    for (guint i = 0; i < sorted->len; i++) {
        const GessoPackItem *item = get_item(sorted, i);
        const GessoPackEntry entry = {item->key, item->size, item->checksum, place(&planner, item)};
        g_array_append_val(plan->index.entries, entry);
    }
    end_run(&planner);
    g_array_sort(plan->index.entries, compare_entries);
    return plan;
}

void gesso_pack_plan_free(GessoPackPlan *plan)
{
    gesso_pack_index_clear(&plan->index);
    g_ptr_array_unref(plan->items);
    g_array_unref(plan->runs);
    g_free(plan);
}
