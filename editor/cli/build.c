#include "editor/build/cache.h"
#include "editor/build/crew.h"
#include "editor/build/receipt.h"
#include "editor/build/statistics.h"
#include "editor/cli/command.h"
#include "editor/cli/json.h"
#include "editor/cli/progress.h"
#include "resources/core/amounts.h"
#include "resources/core/paths.h"

#include <glib/gstdio.h>
#include <stdio.h>

enum { SHOWN_ASSETS = 20, SIZE_COLUMNS = 10, NAME_COLUMNS = 48, INDENT = 36, SHOWN_USERS = 2, SHOWN_TOTALS = 5 };

static struct {
    char *output, *cache, *unsaved;
    int jobs, cache_mib;
    gboolean shows_all, prints_progress, keeps_going;
} flags = {.cache_mib = GESSO_DEFAULT_CACHE_MIB};

typedef struct {
    const char *path, *partial_path;
    gint64 start;
    bool is_written, is_partly_written;
    GPtrArray *assets;
    guint built, cached, failed;
    double seconds;
} Result;

static void show_progress(guint done, guint total, const char *name, void *data)
{
    GessoProgress *progress = data;
    progress->total = total;
    if (flags.prints_progress) {
        g_autofree char *line = g_strdelimit(g_utf8_make_valid(name, -1), "\n", ' ');
        fprintf(stderr, "progress %u %u %s\n", done, total, line);
    } else {
        gesso_progress_show(progress, done - 1);
    }
}

static uint64_t measure_file(const char *path)
{
    return (uint64_t)gesso_stamp_of_file(path).size;
}

static void add_count_if_any(JsonBuilder *json, const char *key, uint64_t count)
{
    if (count > 0)
        gesso_json_add_count(json, key, count);
}

static void add_texts(JsonBuilder *json, const char *key, const GPtrArray *texts)
{
    gesso_json_begin_array(json, key);
    for (guint i = 0; i < texts->len; i++)
        json_builder_add_string_value(json, texts->pdata[i]);
    json_builder_end_array(json);
}

static void describe_asset(JsonBuilder *json, const GessoAssetStatistics *asset)
{
    json_builder_begin_object(json);
    gesso_json_add_text(json, "name", asset->name);
    gesso_json_add_text(json, "file", asset->path);
    gesso_json_add_text(json, "kind", asset->kind);
    gesso_json_add_boolean(json, "built", asset->was_built && !asset->has_failed);
    gesso_json_add_boolean(json, "failed", asset->has_failed);
    gesso_json_add_count(json, "pack_bytes", asset->pack_bytes);
    gesso_json_add_count(json, "memory_bytes", asset->facts.memory_bytes);
    gesso_json_add_number(json, "seconds", (double)asset->facts.microseconds / G_USEC_PER_SEC);
    gesso_json_add_text(json, "summary", asset->summary);
    add_count_if_any(json, "triangles", asset->facts.triangles);
    add_count_if_any(json, "width", asset->facts.width);
    add_count_if_any(json, "height", asset->facts.height);
    gesso_json_add_text(json, "format", asset->format);
    add_count_if_any(json, "variants", asset->variants);
    add_count_if_any(json, "instructions", asset->facts.instructions);
    add_count_if_any(json, "particles", asset->facts.particles);
    add_count_if_any(json, "tiles", asset->facts.tiles);
    add_count_if_any(json, "columns", asset->facts.columns);
    add_count_if_any(json, "rows", asset->facts.rows);
    add_count_if_any(json, "total_pack_bytes", asset->total.pack_bytes);
    add_count_if_any(json, "total_memory_bytes", asset->total.memory_bytes);
    gesso_json_add_boolean(json, "in_every_game", asset->is_in_every_game);
    add_texts(json, "used_by", asset->users);
    add_texts(json, "advice", asset->advice);
    json_builder_end_object(json);
}

static void describe_result(JsonBuilder *json, const Result *result)
{
    if (g_file_test(result->path, G_FILE_TEST_IS_REGULAR)) {
        gesso_json_add_text(json, result->is_written ? "pack" : "last_pack", result->path);
        gesso_json_add_count(json, "bytes", measure_file(result->path));
    }
    if (result->is_partly_written)
        gesso_json_add_text(json, "partial_pack", result->partial_path);
    gesso_json_add_count(json, "built", result->built);
    gesso_json_add_count(json, "cached", result->cached);
    gesso_json_add_count(json, "failed", result->failed);
    gesso_json_add_number(json, "seconds", result->seconds);
    gesso_json_begin_array(json, "assets");
    for (guint i = 0; i < result->assets->len; i++)
        describe_asset(json, result->assets->pdata[i]);
    json_builder_end_array(json);
}

static void print_size(GString *text, uint64_t bytes)
{
    g_autofree char *size = gesso_format_bytes(bytes);
    g_string_append_printf(text, "%*s%s  ", MAX(SIZE_COLUMNS - (int)g_utf8_strlen(size, -1), 0), "", size);
}

static void print_users(GString *text, const GPtrArray *users)
{
    if (users->len == 0)
        return;
    g_string_append_printf(text, "%*sused by ", INDENT, "");
    for (guint i = 0; i < MIN(users->len, SHOWN_USERS); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", (const char *)users->pdata[i]);
    if (users->len > SHOWN_USERS)
        g_string_append_printf(text, " and %u more", users->len - SHOWN_USERS);
    g_string_append_c(text, '\n');
}

static void print_asset(GString *text, const GessoAssetStatistics *asset, int columns)
{
    print_size(text, asset->pack_bytes);
    print_size(text, asset->facts.memory_bytes);
    const int padding = MAX(columns - (int)g_utf8_strlen(asset->name, -1), 0);
    g_string_append_printf(text, "%6.2f s  %s%*s%s\n", (double)asset->facts.microseconds / G_USEC_PER_SEC, asset->name,
                           *asset->summary ? padding + 2 : 0, "", asset->summary);
    print_users(text, asset->users);
    for (guint i = 0; i < asset->advice->len; i++)
        g_string_append_printf(text, "%*s%s\n", INDENT, "", (const char *)asset->advice->pdata[i]);
}

static void print_heaviest(GString *text, const GPtrArray *assets)
{
    const guint shown = flags.shows_all ? assets->len : MIN(assets->len, SHOWN_ASSETS);
    int columns = 0;
    guint advised = 0;
    for (guint i = 0; i < assets->len; i++) {
        const GessoAssetStatistics *asset = assets->pdata[i];
        if (i < shown)
            columns = MAX(columns, MIN((int)g_utf8_strlen(asset->name, -1), NAME_COLUMNS));
        else
            advised += asset->advice->len > 0;
    }
    for (guint i = 0; i < shown; i++)
        print_asset(text, assets->pdata[i], columns);
    if (shown < assets->len)
        g_string_append_printf(text, "and %u more, %u with advice; --all lists them\n", assets->len - shown, advised);
}

static void print_fixed(GString *text, const GPtrArray *assets)
{
    GessoWeight sum = {0};
    for (guint i = 0; i < assets->len; i++) {
        const GessoAssetStatistics *asset = assets->pdata[i];
        sum.pack_bytes += asset->pack_bytes;
        sum.memory_bytes += asset->facts.memory_bytes;
    }
    print_size(text, sum.pack_bytes);
    print_size(text, sum.memory_bytes);
    g_string_append_printf(text, "%10s%u stock files that are in every game%s\n", "", assets->len,
                           flags.shows_all ? ":" : "");
    if (flags.shows_all)
        print_heaviest(text, assets);
}

static int compare_totals(gconstpointer a, gconstpointer b)
{
    const uint64_t first = (*(GessoAssetStatistics *const *)a)->total.memory_bytes;
    const uint64_t second = (*(GessoAssetStatistics *const *)b)->total.memory_bytes;
    return (first < second) - (first > second);
}

static void print_totals(GString *text, GPtrArray *assets)
{
    g_ptr_array_sort(assets, compare_totals);
    for (guint i = 0; i < assets->len && (flags.shows_all || i < SHOWN_TOTALS); i++) {
        const GessoAssetStatistics *asset = assets->pdata[i];
        if (asset->total.memory_bytes == 0)
            return;
        if (i == 0)
            g_string_append_printf(text, "\n%10s  %10s  %10s%s\n", "In pack", "In memory", "", "With all that it uses");
        print_size(text, asset->total.pack_bytes);
        print_size(text, asset->total.memory_bytes);
        g_string_append_printf(text, "%10s%s\n", "", asset->name);
    }
}

static void print_assets(GString *text, const GPtrArray *assets)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) fixed = g_ptr_array_new();
    for (guint i = 0; i < assets->len; i++) {
        GessoAssetStatistics *asset = assets->pdata[i];
        g_ptr_array_add(asset->is_in_every_game ? fixed : chosen, asset);
    }
    g_string_append_printf(text, "%10s  %10s  %8s  %s\n", "In pack", "In memory", "Time", "Asset");
    print_heaviest(text, chosen);
    print_fixed(text, fixed);
    print_totals(text, chosen);
}

static void print_result(GString *text, const Result *result)
{
    g_autofree char *path = gesso_path_for_display(result->path);
    g_autofree char *size = gesso_format_bytes(measure_file(result->path));
    if (result->is_written) {
        print_assets(text, result->assets);
        g_string_append_printf(text, "\n%s: %s", path, size);
    } else {
        g_autofree char *partial = gesso_path_for_display(result->partial_path);
        if (result->is_partly_written)
            g_string_append_printf(text, "%s has all that could be built\n", partial);
        const bool has_earlier = g_file_test(result->path, G_FILE_TEST_IS_REGULAR);
        g_string_append_printf(text, "%s is %s", path, has_earlier ? "left as it was" : "not written");
    }
    g_string_append_printf(text, "; %u built, %u cached, %u failed in %.2f s\n", result->built, result->cached,
                           result->failed, result->seconds);
}

static void finish(GessoRun *run, Result *result)
{
    if (result->is_written && (flags.keeps_going || !flags.output))
        g_remove(result->partial_path);
    result->seconds = (double)(g_get_monotonic_time() - result->start) / G_USEC_PER_SEC;
    for (guint i = 0; i < result->assets->len; i++) {
        const GessoAssetStatistics *asset = result->assets->pdata[i];
        result->failed += asset->has_failed;
        result->built += !asset->has_failed && asset->was_built;
        result->cached += !asset->has_failed && !asset->was_built;
    }
    if (run->wants_json)
        describe_result(run->json, result);
    else
        print_result(run->text, result);
}

/* A folder of that name which holds anything else is the user's. */
static bool holds_only_packs(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries && (name = g_dir_read_name(entries)))
        if (name[0] != '.' && !g_str_has_prefix(name, GESSO_PACK_NAME) &&
            !g_str_has_prefix(name, GESSO_PARTIAL_PACK_NAME))
            return false;
    return true;
}

static bool check_scope(const GessoBuildSite *site, GBytes *unsaved, GessoDiagnostics *problems)
{
    GessoReader texts = unsaved ? gesso_reader_of(unsaved) : (GessoReader){0};
    g_autoptr(GessoOverlay) overlay = gesso_overlay_read(&texts);
    if (g_file_test(site->scope, G_FILE_TEST_IS_DIR))
        return true;
    if (!gesso_file_exists(overlay, site->scope))
        gesso_diagnostics_error(problems, GESSO_IN_FILE(site->scope), "there is no such project");
    else if (gesso_step_kind_of_file(gesso_file_find_kind(overlay, site->scope)) == GESSO_STEP_KIND_COUNT)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(site->scope), "this is neither a project nor an asset");
    return gesso_diagnostics_count_errors(problems) == 0;
}

static void build(GessoRun *run, const GessoBuildSite *site, GBytes *unsaved, const GessoReceipt *receipt,
                  Result result)
{
    GessoProgress progress = gesso_progress_begin("Building step", G_MAXUINT);
    const GessoBuildOptions options = {.jobs = flags.jobs, .progress = show_progress, .data = &progress};
    g_autoptr(GessoBuild) builder = gesso_build_new(site, options, run->problems);
    if (!builder)
        return;
    const bool marks_output = !flags.output && holds_only_packs(site->builds);
    const char *written = gesso_build_make_pack(builder, unsaved, result.path,
                                                flags.keeps_going ? result.partial_path : NULL, run->problems);
    result.is_written = written == result.path;
    result.is_partly_written = written == result.partial_path;
    gesso_progress_end(&progress);
    if (marks_output && g_file_test(site->builds, G_FILE_TEST_IS_DIR))
        gesso_folder_mark_as_derived(site->builds);
    g_autoptr(GessoPack) pack = written ? gesso_pack_open(written, run->problems) : NULL;
    g_autoptr(GessoBudgets) budgets = gesso_budgets_find(NULL, site->root, NULL);
    g_autoptr(GPtrArray) assets = gesso_build_list_statistics(builder, pack, budgets, run->problems);
    gesso_build_remember(builder);
    if (pack && result.is_written && !unsaved)
        gesso_receipt_store(receipt, builder, assets, run->problems);
    gesso_build_trim_cache(builder, (uint64_t)flags.cache_mib << 20);
    result.assets = assets;
    finish(run, &result);
}

static void build_unless_done(GessoRun *run, const GessoBuildSite *site, GBytes *unsaved)
{
    g_autofree char *path = g_build_filename(site->output, GESSO_PACK_NAME, NULL);
    g_autofree char *partial_path = g_build_filename(site->output, GESSO_PARTIAL_PACK_NAME, NULL);
    Result result = {.path = path, .partial_path = partial_path, .start = g_get_monotonic_time()};
    g_autoptr(GessoReceipt) receipt = gesso_receipt_new(site, path, run->problems);
    g_autoptr(GPtrArray) assets = receipt && !unsaved ? gesso_receipt_redeem(receipt, run->problems) : NULL;
    result.assets = assets;
    result.is_written = assets;
    if (assets)
        finish(run, &result);
    else if (receipt)
        build(run, site, unsaved, receipt, result);
}

static void override(char **path, const char *argument)
{
    if (!argument)
        return;
    g_free(*path);
    *path = gesso_path_from_argument(argument);
}

static void run_build(GessoRun *run)
{
    g_autofree char *given = gesso_path_from_argument(run->operands[0]);
    g_auto(GessoBuildSite) site = gesso_build_site_find(given);
    override(&site.output, flags.output);
    override(&site.cache, flags.cache);
    g_autoptr(GBytes) unsaved =
        flags.unsaved ? gesso_file_read(flags.unsaved, G_MAXINT, (GessoPlace){0}, run->problems) : NULL;
    if ((unsaved || !flags.unsaved) && check_scope(&site, unsaved, run->problems))
        build_unless_done(run, &site, unsaved);
}

static char *find_usage_fault(const GessoRun *run)
{
    if (flags.jobs < 0 || flags.jobs > GESSO_MOST_JOBS)
        return g_strdup_printf("--jobs takes a number from 1 to %d", GESSO_MOST_JOBS);
    return flags.cache_mib < 0 ? g_strdup("--cache-size cannot be less than 0") : NULL;
}

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &flags.output, "The folder for " GESSO_PACK_NAME " (PROJECT/build)",
     "DIR"},
    {"cache", 0, 0, G_OPTION_ARG_FILENAME, &flags.cache,
     "The cache, which builds may share ($" GESSO_CACHE_VARIABLE ", or PROJECT/.gesso-cache)", "DIR"},
    {"cache-size", 0, 0, G_OPTION_ARG_INT, &flags.cache_mib,
     "What the cache is trimmed to (" G_STRINGIFY(GESSO_DEFAULT_CACHE_MIB) ")", "MIB"},
    {"jobs", 'j', 0, G_OPTION_ARG_INT, &flags.jobs, "How many assets to build at once (one for each core)", "N"},
    {"keep-going", 'k', 0, G_OPTION_ARG_NONE, &flags.keeps_going,
     "After errors, write all that could be built to " GESSO_PARTIAL_PACK_NAME, NULL},
    {"all", 0, 0, G_OPTION_ARG_NONE, &flags.shows_all, "List every asset, and not only the heaviest", NULL},
    {"progress", 0, 0, G_OPTION_ARG_NONE, &flags.prints_progress,
     "Print 'progress DONE TOTAL NAME' to standard error after each step", NULL},
    {"unsaved", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &flags.unsaved, "The editor's unsaved documents",
     "FILE"},
    {0},
};

const GessoCliCommand gesso_command_build = {
    .name = "build",
    .usage = "PROJECT",
    .summary = "Build a project's assets into a pack for a game, and tell what each costs",
    .example = "build my-game -o dist/data",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = options,
    .find_usage_fault = find_usage_fault,
    .run = run_build,
};
