#include "editor/build/builder-private.h"

#include "editor/build/cooks.h"

static const GessoChecksum never = {3, 0}; /* No file has this fingerprint. */

static void free_step(gpointer data)
{
    GessoBuildStep *step = data;
    gesso_outcome_free(step->outcome);
    g_clear_pointer(&step->rivals, g_ptr_array_unref);
    g_clear_pointer(&step->waiters, g_ptr_array_unref);
    g_free(step->key);
    g_free(step);
}

GessoBuild *gesso_build_new(const GessoBuildSite *site, GessoBuildOptions options, GessoDiagnostics *problems)
{
    GessoBuildCache *cache = gesso_build_cache_open(site->cache, problems);
    if (!cache)
        return NULL;
    GessoBuild *builder = g_new(GessoBuild, 1);
    *builder = (GessoBuild){
        .root = g_strdup(site->root),
        .scope = g_strdup(site->scope),
        .options = options,
        .cache = cache,
        .tracker = gesso_tracker_new(site->root, site->scope, options.watches),
        .steps = g_hash_table_new_full(gesso_step_key_hash, gesso_step_key_equal, NULL, free_step),
        .wanted = g_ptr_array_new(),
        .to_judge = g_ptr_array_new(),
    };
    const int jobs = options.jobs > 0 ? options.jobs : (int)g_get_num_processors();
    builder->crew = gesso_build_crew_new(builder->root, cache, MIN(jobs, GESSO_MOST_JOBS));
    gesso_build_recall(builder);
    return builder;
}

void gesso_build_free(GessoBuild *builder)
{
    gesso_build_crew_free(builder->crew);
    g_ptr_array_unref(builder->wanted);
    g_ptr_array_unref(builder->to_judge);
    g_clear_pointer(&builder->roots, g_ptr_array_unref);
    g_clear_pointer(&builder->touched, g_ptr_array_unref);
    g_hash_table_unref(builder->steps);
    gesso_diagnostics_free(builder->problems);
    gesso_tracker_free(builder->tracker);
    gesso_build_cache_free(builder->cache);
    g_free(builder->root);
    g_free(builder->scope);
    g_free(builder);
}

GessoBuildStep *gesso_build_get_step(GessoBuild *builder, const GessoStepKey *key)
{
    GessoBuildStep *step = g_hash_table_lookup(builder->steps, key);
    if (step)
        return step;
    step = g_new0(GessoBuildStep, 1);
    step->key = gesso_step_key_copy(key);
    step->file = gesso_tracker_get(builder->tracker, key->name);
    g_hash_table_insert(builder->steps, step->key, step);
    return step;
}

static GessoBuildStep *follow_need(GessoBuild *builder, GessoNeed *need)
{
    if (!need->step)
        need->step = gesso_build_get_step(builder, &need->key);
    return need->step;
}

static void link_input(GessoBuild *builder, GessoBuildStep *step, GessoInput *input)
{
    GessoTrackedFile *file = gesso_tracker_get(builder->tracker, input->name);
    input->file = file;
    if (builder->options.watches && !file->readers)
        file->readers = g_hash_table_new(NULL, NULL);
    if (file->readers)
        g_hash_table_add(file->readers, step);
}

static GessoChecksum fingerprint(GessoBuild *builder, GessoBuildStep *step, GessoInput *input)
{
    if (!input->file)
        link_input(builder, step, input);
    return gesso_tracker_fingerprint(builder->tracker, input->file, input->by_content);
}

/* ---- Judging: whether an outcome still holds */

/* An effect is used by any variant. A material is of no use on shapes if particles wear it, nor a height map
 * as a texture. */
static bool marks_use(const GessoStepKey *key)
{
    return key->kind == GESSO_STEP_EFFECT || key->kind == GESSO_STEP_HEIGHT_MAP ||
           (key->kind == GESSO_STEP_OUTFIT && gesso_cook_read_format(key->detail) & GESSO_HAS_PARTICLE);
}

static void want(GessoBuild *builder, GessoBuildStep *step)
{
    if (step->wanted_in == builder->run)
        return;
    step->wanted_in = builder->run;
    step->readings = 0;
    step->is_fresh = false;
    if (marks_use(step->key))
        step->file->used_in = builder->run;
    g_ptr_array_add(builder->wanted, step);
    if (step->key->kind != GESSO_STEP_TEXTURE)
        g_ptr_array_add(builder->to_judge, step);
}

typedef enum { STALE, WAITING, SOUND } Verdict;

static bool has_same_inputs(GessoBuild *builder, GessoBuildStep *step)
{
    for (guint i = 0; i < step->outcome->inputs->len; i++) {
        GessoInput *input = gesso_outcome_get_input(step->outcome, i);
        if (!gesso_checksum_equal(input->fingerprint, fingerprint(builder, step, input)))
            return false;
    }
    return step->outcome->readings == step->readings;
}

static void await(GessoBuild *builder, GessoBuildStep *step, GessoBuildStep *other)
{
    want(builder, other);
    if (!other->waiters)
        other->waiters = g_ptr_array_new();
    g_ptr_array_add(other->waiters, step);
    step->awaited++;
}

/* Round by round, so that nothing is built which the step itself would no longer ask for. */
static Verdict judge_results(GessoBuild *builder, GessoBuildStep *step)
{
    bool has_round = true;
    for (uint32_t round = 1; has_round; round++) {
        bool is_same = true;
        has_round = false;
        for (guint i = 0; i < step->outcome->needs->len; i++) {
            GessoNeed *need = gesso_outcome_get_need(step->outcome, i);
            has_round = has_round || need->round >= round;
            if (need->round != round)
                continue;
            GessoBuildStep *other = follow_need(builder, need);
            if (other->settled_in != builder->run)
                await(builder, step, other);
            is_same = is_same && gesso_checksum_equal(need->result, other->result);
        }
        if (step->awaited > 0)
            return WAITING;
        if (!is_same)
            return STALE;
    }
    return step->outcome->is_unfinished ? STALE : SOUND;
}

static Verdict judge_outcome(GessoBuild *builder, GessoBuildStep *step)
{
    if (!step->outcome || (!step->is_fresh && (step->is_distrusted || !has_same_inputs(builder, step))))
        return STALE;
    return judge_results(builder, step);
}

/* Puts the next outcome that the cache has in the place of the step's own. */
static bool take_rival(GessoBuild *builder, GessoBuildStep *step)
{
    if (step->is_fresh || step->is_distrusted)
        return false;
    if (!step->rivals)
        step->rivals = gesso_build_recall_outcomes(builder, step);
    if (step->rivals->len == 0)
        return false;
    gesso_outcome_free(step->outcome);
    step->outcome = g_ptr_array_steal_index(step->rivals, step->rivals->len - 1);
    step->is_storable = true;
    builder->has_news = true;
    return true;
}

static void settle(GessoBuild *builder, GessoBuildStep *step)
{
    const GessoOutcome *outcome = step->outcome;
    const bool has_failed = gesso_outcome_has_failed(outcome);
    step->settled_in = builder->run;
    /* What uses a file that is half typed is left as it was. */
    if (!has_failed || !gesso_checksum_is_zero(outcome->result))
        step->result = outcome->result;
    g_clear_pointer(&step->rivals, g_ptr_array_unref);
    builder->settled++;
    builder->failed += has_failed;
    for (guint i = 0; i < outcome->needs->len; i++) {
        GessoNeed *need = gesso_outcome_get_need(outcome, i);
        GessoBuildStep *other = follow_need(builder, need);
        if (need->tie == GESSO_TIE_NAMES && !other->file->is_listed)
            continue;
        want(builder, other);
        other->readings |= need->readings;
        if (need->was_lost)
            builder->has_lost = other->is_distrusted = step->is_distrusted = true;
    }
    g_autoptr(GPtrArray) waiters = g_steal_pointer(&step->waiters);
    for (guint i = 0; waiters && i < waiters->len; i++) {
        GessoBuildStep *waiter = waiters->pdata[i];
        if (--waiter->awaited == 0)
            g_ptr_array_add(builder->to_judge, waiter);
    }
}

static void judge(GessoBuild *builder, GessoBuildStep *step)
{
    Verdict verdict = judge_outcome(builder, step);
    while (verdict == STALE && take_rival(builder, step))
        verdict = judge_outcome(builder, step);
    if (verdict == SOUND)
        settle(builder, step);
    else if (verdict == STALE && step->key->kind == GESSO_STEP_EFFECT) /* They take longest, and others wait on them. */
        g_queue_push_head(&builder->to_run, step);
    else if (verdict == STALE)
        g_queue_push_tail(&builder->to_run, step);
}

/* ---- Running */

static void assign(GessoBuild *builder, GessoBuildStep *step)
{
    g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(GessoNeed));
    for (guint i = 0; step->outcome && i < step->outcome->needs->len; i++) {
        GessoNeed *need = gesso_outcome_get_need(step->outcome, i);
        if (need->round == 0 || follow_need(builder, need)->settled_in != builder->run)
            continue;
        const GessoNeed known = {.key = need->key, .result = need->step->result};
        g_array_append_val(results, known);
    }
    step->started = g_get_real_time();
    gesso_build_crew_assign(builder->crew,
                            &(GessoTaskOrder){step->key, step->readings, results, builder->to_run.length, step});
}

/* A fault is kept until something changes that may mend it. A worker that died could not tell what it read. */
static void widen_inputs(const GessoBuildStep *step, GessoOutcome *outcome)
{
    if (outcome->inputs->len == 0) {
        outcome->readings = step->readings;
        gesso_outcome_add_input(outcome, (GessoInput){.name = step->key->name, .by_content = true});
        for (guint i = 0; step->outcome && i < step->outcome->inputs->len; i++) {
            const GessoInput *input = gesso_outcome_get_input(step->outcome, i);
            if (*input->name && !g_str_equal(input->name, step->key->name))
                gesso_outcome_add_input(outcome, *input);
        }
    }
    gesso_outcome_add_input(outcome, (GessoInput){.name = "", .by_content = true});
}

/* False if some input is not on the disk just as the worker read it. */
static bool take_fingerprints(GessoBuild *builder, GessoBuildStep *step)
{
    bool is_confirmed = true;
    for (guint i = 0; i < step->outcome->inputs->len; i++) {
        GessoInput *input = gesso_outcome_get_input(step->outcome, i);
        input->fingerprint = fingerprint(builder, step, input);
        if (gesso_tracker_confirm(builder->tracker, input->file, input->by_content, step->started))
            continue;
        is_confirmed = false;
        if (gesso_checksum_is_zero(input->file->unsaved))
            input->fingerprint = never;
    }
    return is_confirmed;
}

static void assign_all(GessoBuild *builder)
{
    while (builder->to_run.length > 0 && gesso_build_crew_has_room(builder->crew))
        assign(builder, g_queue_pop_head(&builder->to_run));
}

static void collect(GessoBuild *builder)
{
    void *data = NULL;
    GessoOutcome *outcome = gesso_build_crew_collect(builder->crew, &data);
    assign_all(builder);
    GessoBuildStep *step = data;
    const bool has_failed = gesso_outcome_has_failed(outcome);
    if (has_failed)
        widen_inputs(step, outcome);
    gesso_outcome_free(step->outcome);
    step->outcome = outcome;
    step->was_built = step->is_fresh = builder->has_news = builder->has_grown = true;
    step->is_distrusted = false;
    step->is_storable = !outcome->is_unfinished && take_fingerprints(builder, step) && !has_failed;
    if (step->is_storable)
        gesso_build_store_outcome(builder, step);
    judge(builder, step);
    if (builder->options.progress && step->settled_in == builder->run)
        builder->options.progress(builder->settled, builder->wanted->len + builder->held_back, step->key->name,
                                  builder->options.data);
}

static void settle_all(GessoBuild *builder)
{
    for (;;) {
        assign_all(builder);
        if (builder->to_judge->len > 0)
            judge(builder, g_ptr_array_steal_index_fast(builder->to_judge, builder->to_judge->len - 1));
        else if (gesso_build_crew_is_busy(builder->crew))
            collect(builder);
        else
            return;
    }
}

/* What nothing else has put to use is built for shapes: first materials, and then the effects that are still left. */
static void want_unused(GessoBuild *builder, GessoStepKind kind)
{
    for (guint i = 0; i < builder->roots->len; i++) {
        GessoBuildStep *step = builder->roots->pdata[i];
        if (step->key->kind != kind || !step->file->is_listed)
            continue;
        builder->held_back--;
        if (step->file->used_in != builder->run)
            want(builder, step);
    }
    settle_all(builder);
}

/* A game may draw with any of these by its name, and then needs the textures that it has by default. */
static void want_bare_effects(GessoBuild *builder)
{
    for (guint i = 0; i < builder->roots->len; i++) {
        const GessoBuildStep *step = builder->roots->pdata[i];
        if (step->key->kind == GESSO_STEP_EFFECT && step->wanted_in == builder->run)
            want(builder,
                 gesso_build_get_step(builder, &(GessoStepKey){GESSO_STEP_OUTFIT, step->key->name, step->key->detail}));
    }
    settle_all(builder);
}

static GessoChecksum get_listing(const GessoBuild *builder)
{
    return gesso_tracker_fingerprint(builder->tracker, gesso_tracker_get(builder->tracker, ""), true);
}

static void want_roots(GessoBuild *builder)
{
    const GessoChecksum listing = get_listing(builder);
    if (!builder->roots || !gesso_checksum_equal(listing, builder->listing)) {
        g_clear_pointer(&builder->roots, g_ptr_array_unref);
        builder->roots = gesso_build_list_roots(builder);
        builder->listing = listing;
    }
    for (guint i = 0; i < builder->roots->len; i++) {
        GessoBuildStep *step = builder->roots->pdata[i];
        const GessoStepKind kind = step->key->kind;
        if (step->file->is_listed &&
            (kind == GESSO_STEP_OUTFIT || kind == GESSO_STEP_EFFECT || kind == GESSO_STEP_TEXTURE))
            builder->held_back++;
        else
            want(builder, step);
    }
    settle_all(builder);
}

/* A step that failed has not told how it reads its textures, so they keep what they had. */
static void settle_textures(GessoBuild *builder)
{
    for (guint i = 0; i < builder->wanted->len; i++) {
        GessoBuildStep *step = builder->wanted->pdata[i];
        if (step->key->kind != GESSO_STEP_TEXTURE)
            continue;
        if (builder->failed > 0 && step->outcome)
            step->readings |= step->outcome->readings;
        g_ptr_array_add(builder->to_judge, step);
    }
    settle_all(builder);
}

static void settle_whole(GessoBuild *builder)
{
    builder->run++;
    builder->settled = builder->failed = builder->held_back = 0;
    builder->has_lost = false;
    g_ptr_array_set_size(builder->wanted, 0);
    g_clear_pointer(&builder->touched, g_ptr_array_unref);
    want_roots(builder);
    want_unused(builder, GESSO_STEP_OUTFIT);
    want_unused(builder, GESSO_STEP_EFFECT);
    want_bare_effects(builder);
    want_unused(builder, GESSO_STEP_TEXTURE);
    settle_textures(builder);
}

/* All of those steps that bears on any other, or on which entries there are. */
static GByteArray *describe_ties(const GPtrArray *steps)
{
    GByteArray *out = g_byte_array_new();
    for (guint i = 0; i < steps->len; i++) {
        const GessoBuildStep *step = steps->pdata[i];
        const GessoOutcome *outcome = step->outcome;
        gesso_checksum_write(step->result, out);
        gesso_write_u32(out, gesso_outcome_has_failed(outcome));
        for (guint k = 0; k < outcome->needs->len; k++) {
            gesso_step_key_write(&gesso_outcome_get_need(outcome, k)->key, out);
            gesso_write_u32(out, gesso_outcome_get_need(outcome, k)->tie);
            gesso_write_u32(out, gesso_outcome_get_need(outcome, k)->readings);
        }
        for (guint k = 0; k < outcome->products->len; k++)
            gesso_entry_key_write(&gesso_outcome_get_product(outcome, k)->key, out);
    }
    return out;
}

static void unsettle_readers(GessoBuild *builder, const GessoTrackedFile *file)
{
    g_autoptr(GList) readers = file->readers ? g_hash_table_get_keys(file->readers) : NULL;
    for (const GList *each = readers; each; each = each->next) {
        GessoBuildStep *step = each->data;
        if (step->settled_in != builder->run || has_same_inputs(builder, step))
            continue;
        step->settled_in = 0;
        step->is_fresh = false;
        builder->settled--;
        builder->failed -= gesso_outcome_has_failed(step->outcome);
        g_ptr_array_add(builder->touched, step);
        g_ptr_array_add(builder->to_judge, step);
    }
}

/* Most edits change the bytes of a few entries and nothing else. Then the last run is mended, in a time that does not
 * grow with the project. False if that is not enough. */
static bool settle_changes(GessoBuild *builder)
{
    const GPtrArray *changes = gesso_tracker_get_changes(builder->tracker);
    if (!changes || builder->has_lost || !gesso_checksum_equal(get_listing(builder), builder->listing))
        return false;
    g_clear_pointer(&builder->touched, g_ptr_array_unref);
    builder->touched = g_ptr_array_new();
    for (guint i = 0; i < changes->len; i++)
        unsettle_readers(builder, changes->pdata[i]);
    g_autoptr(GBytes) before = g_byte_array_free_to_bytes(describe_ties(builder->touched));
    settle_all(builder);
    g_autoptr(GBytes) after = g_byte_array_free_to_bytes(describe_ties(builder->touched));
    return g_bytes_equal(before, after) && !builder->has_lost;
}

static void run_once(GessoBuild *builder, GBytes *unsaved)
{
    gesso_diagnostics_free(builder->problems);
    builder->problems = gesso_diagnostics_new();
    gesso_tracker_refresh(builder->tracker, gesso_reader_of(unsaved), builder->problems);
    gesso_build_crew_begin_run(builder->crew, unsaved);
    if (settle_changes(builder))
        return;
    /* Workers must forget the results that they were told while it was being mended. */
    gesso_build_crew_begin_run(builder->crew, unsaved);
    settle_whole(builder);
}

void gesso_build_run(GessoBuild *builder, GBytes *unsaved)
{
    g_autoptr(GBytes) texts = unsaved ? g_bytes_ref(unsaved) : g_bytes_new(NULL, 0);
    run_once(builder, texts);
    for (int tries = 1; tries < GESSO_MOST_BUILD_TRIES && builder->has_lost; tries++)
        run_once(builder, texts);
}
