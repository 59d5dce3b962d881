/* What the cache keeps beside products. A record has the last few outcomes of one step on one content of its file, and
 * serves any checkout. A ledger has all that the last build of one folder knew, so that the next reads a single file.
 */
#include "editor/build/builder-private.h"

enum { MOST_RIVALS = 8 };

static GByteArray *name_record(GessoBuild *builder, const GessoBuildStep *step)
{
    GByteArray *key = g_byte_array_new();
    gesso_write_string(key, "record");
    gesso_step_key_write(step->key, key);
    gesso_checksum_write(
        gesso_tracker_fingerprint(builder->tracker, step->file, gesso_step_reads_its_file(step->key->kind)), key);
    return key;
}

GPtrArray *gesso_build_recall_outcomes(GessoBuild *builder, const GessoBuildStep *step)
{
    GPtrArray *outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_outcome_free);
    g_autoptr(GByteArray) key = name_record(builder, step);
    g_autoptr(GBytes) record = gesso_build_cache_get_note(builder->cache, key);
    GessoReader in = record ? gesso_reader_of(record) : (GessoReader){0};
    while (in.left > 0 && !in.failed) {
        GessoOutcome *outcome = gesso_outcome_read(&in, builder->root);
        if (outcome)
            g_ptr_array_add(outcomes, outcome);
    }
    return outcomes;
}

void gesso_build_store_outcome(GessoBuild *builder, const GessoBuildStep *step)
{
    g_autoptr(GPtrArray) earlier = gesso_build_recall_outcomes(builder, step);
    g_autoptr(GByteArray) record = g_byte_array_new();
    for (guint i = earlier->len < MOST_RIVALS ? 0 : 1; i < earlier->len; i++)
        gesso_outcome_write(earlier->pdata[i], builder->root, record);
    gesso_outcome_write(step->outcome, builder->root, record);
    g_autoptr(GByteArray) key = name_record(builder, step);
    gesso_build_cache_put_note(builder->cache, key, record);
}

static GByteArray *name_ledger(const GessoBuild *builder)
{
    GByteArray *key = g_byte_array_new();
    gesso_write_string(key, "ledger");
    gesso_write_string(key, g_get_host_name());
    gesso_write_string(key, builder->root);
    gesso_write_string(key, builder->scope);
    return key;
}

void gesso_build_recall(GessoBuild *builder)
{
    g_autoptr(GByteArray) key = name_ledger(builder);
    g_autoptr(GBytes) ledger = gesso_build_cache_get_note(builder->cache, key);
    if (!ledger)
        return;
    GessoReader in = gesso_reader_of(ledger);
    gesso_tracker_read(builder->tracker, &in);
    while (in.left > 0 && !in.failed) {
        const GessoStepKey step_key = gesso_step_key_read(&in);
        GessoOutcome *outcome = gesso_outcome_read(&in, builder->root);
        if (!outcome)
            return;
        GessoBuildStep *step = gesso_build_get_step(builder, &step_key);
        gesso_outcome_free(step->outcome);
        step->outcome = outcome;
        step->is_storable = true;
    }
}

void gesso_build_remember(GessoBuild *builder)
{
    if (!builder->has_news && !gesso_tracker_has_learnt(builder->tracker))
        return;
    g_autoptr(GByteArray) ledger = g_byte_array_new();
    gesso_tracker_write(builder->tracker, ledger);
    for (guint i = 0; i < builder->wanted->len; i++) {
        const GessoBuildStep *step = builder->wanted->pdata[i];
        if (!step->is_storable)
            continue;
        gesso_step_key_write(step->key, ledger);
        gesso_outcome_write(step->outcome, builder->root, ledger);
    }
    g_autoptr(GByteArray) key = name_ledger(builder);
    gesso_build_cache_put_note(builder->cache, key, ledger);
}

void gesso_build_trim_cache(const GessoBuild *builder, uint64_t limit)
{
    if (!builder->has_grown)
        return;
    g_autoptr(GArray) in_use = g_array_new(FALSE, FALSE, sizeof(GessoChecksum));
    for (guint i = 0; i < builder->wanted->len; i++) {
        const GessoBuildStep *step = builder->wanted->pdata[i];
        g_array_append_val(in_use, step->result);
        for (guint k = 0; k < step->outcome->products->len; k++)
            g_array_append_val(in_use, gesso_outcome_get_product(step->outcome, k)->checksum);
    }
    gesso_build_cache_trim(builder->cache, limit, in_use);
}
