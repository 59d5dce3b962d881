#include "editor/build/cooks.h"

#include "editor/build/namesakes.h"
#include "resources/core/lookup.h"
#include "resources/core/paths.h"
#include "resources/formats/model-file.h"
#include "runtime/project/references.h"

#define KEPT_MODEL_BYTES ((size_t)256 << 20)

static const GessoActivity building = {"building this file", "please report it, with the file", 600};

static void (*const cooks[GESSO_STEP_KIND_COUNT])(GessoTask *task) = {
    [GESSO_STEP_SCRIPT] = gesso_cook_script,     [GESSO_STEP_PROJECT] = gesso_cook_project,
    [GESSO_STEP_MATERIAL] = gesso_cook_material, [GESSO_STEP_OUTFIT] = gesso_cook_outfit,
    [GESSO_STEP_EFFECT] = gesso_cook_effect,     [GESSO_STEP_PARTICLES] = gesso_cook_particles,
    [GESSO_STEP_ACTOR] = gesso_cook_actor,       [GESSO_STEP_LEVEL] = gesso_cook_level,
    [GESSO_STEP_MODEL] = gesso_cook_model,       [GESSO_STEP_TEXTURE] = gesso_cook_texture,
    [GESSO_STEP_FONT] = gesso_cook_font,         [GESSO_STEP_ENVIRONMENT] = gesso_cook_environment,
    [GESSO_STEP_TILE] = gesso_cook_tile,         [GESSO_STEP_HEIGHT_MAP] = gesso_cook_height_map,
};

void gesso_task_watch_begin(GessoTaskWatch *watch, const GessoActivity *activity)
{
    activity = activity ? activity : &building;
    watch->deadline = g_get_monotonic_time() + (gint64)activity->seconds * G_USEC_PER_SEC;
    watch->activity = activity;
}

/* ---- Inputs */

static void add_input(GessoTask *task, const char *name, bool by_content)
{
    if (g_hash_table_add(task->noted, g_strdup_printf("input %d %s", by_content, name)))
        gesso_outcome_add_input(task->outcome, (GessoInput){.name = name, .by_content = by_content});
}

void gesso_task_depend_on(GessoTask *task, const char *path)
{
    g_autofree char *name = gesso_build_name_of(path, task->workshop->root);
    add_input(task, name, true);
}

/* The very name counts too, as it may lie where the project is not looked through, such as in a linked folder. */
static void depend_on_miss(const char *path, void *data)
{
    GessoTask *task = data;
    g_autofree char *name = gesso_build_name_of(path, task->workshop->root);
    if (g_str_has_prefix(name, GESSO_STOCK_PREFIX))
        return;
    g_autofree char *stem = gesso_lookup_make_stem(path);
    g_autofree char *namesakes = g_strconcat(GESSO_NAMESAKES_PREFIX, stem, NULL);
    add_input(task, name, false);
    add_input(task, namesakes, true);
}

void gesso_task_depend_on_listing(GessoTask *task)
{
    add_input(task, "", true);
}

void gesso_task_depend_on_references(GessoTask *task)
{
    g_autoptr(GArray) references = gesso_file_list_references(NULL, task->path, NULL);
    for (guint i = 0; i < references->len; i++)
        gesso_task_depend_on(task, g_array_index(references, GessoReference, i).path);
}

static void report_stray(GessoTask *task, const char *path, GessoPlace asker)
{
    g_autofree char *shown = gesso_path_for_display(path);
    const bool is_within = gesso_path_below(path, task->workshop->root);
    gesso_diagnostics_error(task->problems, asker,
                            is_within ? "'%s' has a name that a pack cannot hold; rename it"
                                      : "'%s' lies outside the project, so a game would not have it; move it in",
                            shown);
}

/* Reports each line of `owner` that names `path`, and tells whether there is one. */
static bool report_stray_in(GessoTask *task, const char *path, const char *owner)
{
    g_autoptr(GArray) references = gesso_file_list_references(task->workshop->overlay, owner, NULL);
    bool found = false;
    for (guint i = 0; i < references->len; i++) {
        const GessoReference *reference = &g_array_index(references, GessoReference, i);
        if (g_str_equal(reference->path, path)) {
            report_stray(task, path, (GessoPlace){owner, reference->line, 0});
            found = true;
        }
    }
    return found;
}

void gesso_task_refuse_stray(GessoTask *task, const char *path, const GPtrArray *read)
{
    bool is_reported = report_stray_in(task, path, task->path);
    for (guint i = 0; i < read->len && !is_reported && !g_str_equal(read->pdata[i], path); i++)
        is_reported = report_stray_in(task, path, read->pdata[i]);
    if (!is_reported)
        report_stray(task, path, GESSO_IN_FILE(task->path));
}

void gesso_task_depend_on_all(GessoTask *task, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = gesso_build_name_of(paths->pdata[i], task->workshop->root);
        add_input(task, name, true);
        if (g_path_is_absolute(name) && gesso_file_exists(task->workshop->overlay, name))
            gesso_task_refuse_stray(task, name, paths);
    }
}

/* NULL unless it exists and can be in the build. */
static char *find_name(GessoTask *task, const char *path)
{
    g_autofree char *name = gesso_build_name_of(path, task->workshop->root);
    add_input(task, name, false);
    return !g_path_is_absolute(name) && gesso_file_exists(task->workshop->overlay, path) ? g_steal_pointer(&name)
                                                                                         : NULL;
}

bool gesso_task_find(GessoTask *task, const char *path)
{
    g_autofree char *name = find_name(task, path);
    return name;
}

bool gesso_task_follow(GessoTask *task, const char *path, GessoPlace asker)
{
    if (gesso_task_find(task, path))
        return true;
    g_autofree char *shown = gesso_path_for_display(path);
    if (gesso_file_exists(task->workshop->overlay, path))
        report_stray(task, path, asker);
    else
        gesso_diagnostics_error(task->problems, asker, "there is no file '%s'", shown);
    return false;
}

/* ---- Needs */

static void add_need(GessoTask *task, GessoNeed need)
{
    char *note = g_strdup_printf("need %d %d %u %d %d %s\n%s", need.key.kind, need.tie, need.readings, need.round > 0,
                                 need.was_lost, need.key.name, need.key.detail);
    if (g_hash_table_add(task->noted, note))
        gesso_outcome_add_need(task->outcome, need);
}

void gesso_task_tie(GessoTask *task, const char *path, GessoNeed need)
{
    g_autofree char *name = find_name(task, path);
    need.key.name = name;
    if (name)
        add_need(task, need);
}

void gesso_task_need(GessoTask *task, GessoStepKind kind, const char *path, const char *detail)
{
    gesso_task_tie(task, path, (GessoNeed){.key = {kind, NULL, detail}});
}

void gesso_task_need_texture(GessoTask *task, const char *path, uint32_t readings)
{
    gesso_task_tie(task, path, (GessoNeed){.key = {GESSO_STEP_TEXTURE, NULL, ""}, .readings = readings});
}

/* All zero if there is none. */
static GessoChecksum await_result(GessoTask *task, GessoStepKey key)
{
    const GessoChecksum *known = g_hash_table_lookup(task->workshop->results, &key);
    const GessoChecksum result = known ? *known : (GessoChecksum){0};
    task->outcome->is_unfinished = task->outcome->is_unfinished || !known;
    add_need(task, (GessoNeed){.key = key, .round = task->round, .result = result});
    return result;
}

static GBytes *read_result(GessoTask *task, GessoStepKey key, GessoChecksum result)
{
    if (gesso_checksum_is_zero(result))
        return NULL;
    GBytes *bytes = gesso_build_cache_get(task->workshop->cache, result);
    if (!bytes) {
        add_need(task, (GessoNeed){.key = key, .was_lost = true});
        gesso_diagnostics_error(task->problems, GESSO_IN_FILE(task->path),
                                "the build's cache keeps losing '%s'; give it more room", key.name);
    }
    return bytes;
}

GBytes *gesso_task_await(GessoTask *task, GessoStepKind kind, const char *path, const char *detail)
{
    g_autofree char *name = find_name(task, path);
    const GessoStepKey key = {kind, name, detail};
    return name ? read_result(task, key, await_result(task, key)) : NULL;
}

GessoModel *gesso_task_await_model(GessoTask *task, const char *path, const char *variant)
{
    GessoWorkshop *workshop = task->workshop;
    g_autofree char *name = find_name(task, path);
    if (!name)
        return NULL;
    const GessoStepKey key = {GESSO_STEP_MODEL, name, variant};
    const GessoChecksum result = await_result(task, key);
    g_autofree char *text = gesso_checksum_to_text(result);
    GessoModel *model = g_hash_table_lookup(workshop->models, text);
    if (model)
        return gesso_model_ref(model);
    g_autoptr(GBytes) bytes = read_result(task, key, result);
    model = bytes ? gesso_bin_decode(bytes, path, task->problems) : NULL;
    if (!model)
        return NULL;
    workshop->model_bytes += g_bytes_get_size(bytes);
    g_hash_table_insert(workshop->models, g_steal_pointer(&text), gesso_model_ref(model));
    return model;
}

bool gesso_task_end_round(GessoTask *task)
{
    task->round++;
    return !task->outcome->is_unfinished;
}

/* ---- Products */

GessoChecksum gesso_task_emit(GessoTask *task, GessoEntryKind kind, const char *variant, GBytes *bytes)
{
    GessoProduct product = {{kind, task->key.name, variant}, g_bytes_get_size(bytes), {0}};
    if (product.size > GESSO_LARGEST_ENTRY) {
        gesso_diagnostics_error(task->problems, GESSO_IN_FILE(task->path),
                                "this would be larger than the limit of %zu MiB", GESSO_LARGEST_ENTRY >> 20);
        return (GessoChecksum){0};
    }
    if (!gesso_build_cache_put(task->workshop->cache, bytes, &product.checksum, task->problems))
        return (GessoChecksum){0};
    gesso_outcome_add_product(task->outcome, product);
    task->outcome->facts.memory_bytes += gesso_entry_kind_is_streamed(kind) ? 0 : product.size;
    return product.checksum;
}

GessoOutcome *gesso_task_run(GessoWorkshop *workshop, const GessoStepKey *key, uint32_t readings)
{
    const gint64 start = g_get_monotonic_time();
    g_autofree char *path = gesso_build_path_of(key->name, workshop->root);
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GessoOutcome *outcome = gesso_outcome_new();
    GessoTask task = {workshop, *key, path, outcome, outcome->problems, 1, noted};
    outcome->readings = readings;
    add_input(&task, key->name, gesso_step_reads_its_file(key->kind));
    gesso_lookup_set_witness(depend_on_miss, &task);
    if (gesso_task_follow(&task, path, GESSO_IN_FILE(path)))
        cooks[key->kind](&task);
    gesso_lookup_set_witness(NULL, NULL);
    outcome->facts.microseconds = (uint64_t)(g_get_monotonic_time() - start);
    if (workshop->model_bytes > KEPT_MODEL_BYTES) {
        g_hash_table_remove_all(workshop->models);
        workshop->model_bytes = 0;
    }
    return outcome;
}
