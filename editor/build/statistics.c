#include "editor/build/statistics.h"

#include "editor/build/builder-private.h"
#include "resources/core/amounts.h"
#include "resources/core/paths.h"
#include "resources/formats/image.h"

#include <string.h>

enum { NOTABLE_TEXTURE_BYTES = 256 << 10, NOTABLE_STOCK_BYTES = 32 << 10, MANY_VARIANTS = 16, LARGE_SHARE = 10 };

typedef struct Asset {
    GessoAssetStatistics shown;
    GessoStepKind kind;
    bool is_used, is_stock;
    GPtrArray *pieces;
    uint64_t all_texture_bytes;
    const struct Asset *last_user;
} Asset;

/* One step's share of an asset. A material pays for the one variant that it wears, and not for its whole effect. */
typedef struct {
    const GessoBuildStep *step;
    Asset *asset;
    uint64_t pack_bytes;
    uint64_t seen_in; /* The last walk that came to it. */
    bool is_in_every_game;
} Piece;

typedef struct {
    GHashTable *assets; /* By tracked file. */
    GHashTable *pieces; /* By step. */
    uint64_t walks, pack_bytes;
} Survey;

static void free_asset(gpointer data)
{
    Asset *asset = data;
    g_free(asset->shown.summary);
    g_ptr_array_unref(asset->shown.advice);
    g_ptr_array_unref(asset->shown.users);
    g_clear_pointer(&asset->pieces, g_ptr_array_unref);
    g_free(asset);
}

static Asset *get_asset(GHashTable *by_file, GPtrArray *assets, const GessoBuildStep *step)
{
    static const char *const kinds[GESSO_STEP_KIND_COUNT] = {
        [GESSO_STEP_SCRIPT] = "script",
        [GESSO_STEP_PROJECT] = "project",
        [GESSO_STEP_MATERIAL] = "material",
        [GESSO_STEP_OUTFIT] = "material",
        [GESSO_STEP_EFFECT] = "effect",
        [GESSO_STEP_PARTICLES] = "particles",
        [GESSO_STEP_ACTOR] = "actor",
        [GESSO_STEP_LEVEL] = "level",
        [GESSO_STEP_MODEL] = "model",
        [GESSO_STEP_TEXTURE] = "texture",
        [GESSO_STEP_FONT] = "font",
        [GESSO_STEP_ENVIRONMENT] = "environment",
        [GESSO_STEP_HEIGHT_MAP] = "height map",
    };
    Asset *asset = g_hash_table_lookup(by_file, step->file);
    if (asset && step->key->kind == GESSO_STEP_EFFECT) { /* It may have come up as an outfit first. */
        asset->kind = GESSO_STEP_EFFECT;
        asset->shown.kind = kinds[GESSO_STEP_EFFECT];
    }
    if (asset)
        return asset;
    asset = g_new0(Asset, 1);
    asset->kind = step->key->kind == GESSO_STEP_TILE ? GESSO_STEP_LEVEL : step->key->kind;
    asset->shown = (GessoAssetStatistics){.name = step->file->name,
                                          .path = step->file->path,
                                          .kind = kinds[asset->kind],
                                          .users = g_ptr_array_new(),
                                          .advice = g_ptr_array_new_with_free_func(g_free)};
    asset->pieces = g_ptr_array_new_with_free_func(g_free);
    asset->is_stock = g_str_has_prefix(step->file->name, GESSO_STOCK_PREFIX) && !step->file->is_listed;
    asset->is_used = !step->file->is_listed || asset->kind == GESSO_STEP_LEVEL || asset->kind == GESSO_STEP_PROJECT;
    g_hash_table_insert(by_file, step->file, asset);
    g_ptr_array_add(assets, asset);
    return asset;
}

static void add_step(GessoAssetStatistics *asset, const GessoBuildStep *step)
{
    const GessoOutcome *outcome = step->outcome;
    GessoStepFacts *sum = &asset->facts;
    asset->was_built = asset->was_built || step->was_built;
    asset->has_failed = asset->has_failed || gesso_outcome_has_failed(outcome);
    asset->variants += step->key->kind == GESSO_STEP_EFFECT;
    sum->microseconds += outcome->facts.microseconds;
    sum->memory_bytes += outcome->facts.memory_bytes;
    sum->texture_bytes += outcome->facts.texture_bytes;
    sum->triangles = MAX(sum->triangles, outcome->facts.triangles);
    sum->instructions = MAX(sum->instructions, outcome->facts.instructions);
    sum->particles = MAX(sum->particles, outcome->facts.particles);
    sum->tiles += outcome->facts.tiles;
    sum->columns = MAX(sum->columns, outcome->facts.columns);
    sum->rows = MAX(sum->rows, outcome->facts.rows);
    if (outcome->facts.width > 0) {
        sum->width = outcome->facts.width;
        sum->height = outcome->facts.height;
        sum->plain_reason = outcome->facts.plain_reason;
        asset->format = gesso_pixel_format_get_info((GessoPixelFormat)outcome->facts.pixel_format)->name;
    }
}

static void add_piece(Survey *survey, Asset *asset, const GessoBuildStep *step, const GessoPack *pack)
{
    Piece *piece = g_new(Piece, 1);
    *piece = (Piece){.step = step, .asset = asset};
    for (guint i = 0; pack && i < step->outcome->products->len; i++) {
        const GessoPackEntry *entry = gesso_pack_find(pack, &gesso_outcome_get_product(step->outcome, i)->key);
        piece->pack_bytes += entry ? gesso_pack_measure(pack, entry) : 0;
    }
    add_step(&asset->shown, step);
    asset->shown.pack_bytes += piece->pack_bytes;
    survey->pack_bytes += piece->pack_bytes;
    g_ptr_array_add(asset->pieces, piece);
    g_hash_table_insert(survey->pieces, (gpointer)step, piece);
}

/* ---- What uses what */

/* Those pieces and all that they load, each once. The types of project.xml are not all loaded with each level. */
static GPtrArray *list_loaded(Survey *survey, const GPtrArray *pieces, bool keeps_to_stock)
{
    GPtrArray *loaded = g_ptr_array_new();
    g_ptr_array_extend(loaded, (GPtrArray *)pieces, NULL, NULL);
    survey->walks++;
    for (guint i = 0; i < loaded->len; i++)
        ((Piece *)loaded->pdata[i])->seen_in = survey->walks;
    for (guint i = 0; i < loaded->len; i++) {
        const GessoOutcome *outcome = ((Piece *)loaded->pdata[i])->step->outcome;
        for (guint k = 0; k < outcome->needs->len; k++) {
            const GessoNeed *need = gesso_outcome_get_need(outcome, k);
            Piece *piece = need->tie == GESSO_TIE_LOADS ? g_hash_table_lookup(survey->pieces, need->step) : NULL;
            if (!piece || piece->seen_in == survey->walks || need->key.kind == GESSO_STEP_PROJECT ||
                (keeps_to_stock && !piece->asset->is_stock))
                continue;
            piece->seen_in = survey->walks;
            g_ptr_array_add(loaded, piece);
        }
    }
    return loaded;
}

static void add_user(Asset *used, const Asset *user)
{
    if (!used || used == user || used->last_user == user)
        return;
    used->is_used = true;
    used->last_user = user;
    g_ptr_array_add(used->shown.users, (gpointer)user->shown.name);
}

static void add_uses(Survey *survey, const Asset *asset)
{
    g_autoptr(GPtrArray) with_stock = list_loaded(survey, asset->pieces, true);
    for (guint i = 0; i < with_stock->len; i++)
        add_user(((Piece *)with_stock->pdata[i])->asset, asset);
    /* Whatever a step needs is among its inputs; and so are the images that a .texture.xml is made from. */
    for (guint i = 0; i < asset->pieces->len; i++) {
        const GessoOutcome *outcome = ((Piece *)asset->pieces->pdata[i])->step->outcome;
        for (guint k = 0; k < outcome->inputs->len; k++) {
            Asset *read = g_hash_table_lookup(survey->assets, gesso_outcome_get_input(outcome, k)->file);
            if (read && !read->is_stock)
                add_user(read, asset);
        }
        for (guint k = 0; k < outcome->needs->len; k++)
            if (gesso_outcome_get_need(outcome, k)->tie == GESSO_TIE_POINTS)
                add_user(g_hash_table_lookup(survey->assets, gesso_outcome_get_need(outcome, k)->step->file), asset);
    }
}

static void add_up(Survey *survey, Asset *asset)
{
    const bool has_total = asset->kind == GESSO_STEP_LEVEL || asset->kind == GESSO_STEP_ACTOR ||
                           asset->kind == GESSO_STEP_MODEL || asset->kind == GESSO_STEP_PARTICLES ||
                           asset->kind == GESSO_STEP_MATERIAL || asset->kind == GESSO_STEP_OUTFIT;
    g_autoptr(GPtrArray) loaded = list_loaded(survey, asset->pieces, false);
    for (guint i = 0; i < loaded->len; i++) {
        const Piece *piece = loaded->pdata[i];
        asset->all_texture_bytes += piece->step->outcome->facts.texture_bytes;
        asset->shown.total.pack_bytes += has_total ? piece->pack_bytes : 0;
        asset->shown.total.memory_bytes += has_total ? piece->step->outcome->facts.memory_bytes : 0;
    }
}

static void mark_what_every_game_has(Survey *survey, const GPtrArray *roots)
{
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    for (guint i = 0; i < roots->len; i++) {
        const Piece *piece = g_hash_table_lookup(survey->pieces, roots->pdata[i]);
        if (piece && piece->asset->is_stock)
            g_ptr_array_extend(given, piece->asset->pieces, NULL, NULL);
    }
    g_autoptr(GPtrArray) loaded = list_loaded(survey, given, true);
    for (guint i = 0; i < loaded->len; i++)
        ((Piece *)loaded->pdata[i])->is_in_every_game = true;
}

static guint count_not_in_every_game(const Asset *asset)
{
    guint count = 0;
    for (guint i = 0; i < asset->pieces->len; i++) {
        const Piece *piece = asset->pieces->pdata[i];
        count += !piece->is_in_every_game && piece->step->outcome->products->len > 0;
    }
    return count;
}

/* ---- In words */

static void mention(GString *summary, uint64_t count, const char *noun, const char *rest)
{
    g_autofree char *number = count > 0 ? gesso_format_count(count) : NULL;
    if (number)
        g_string_append_printf(summary, "%s%s %s%s%s", summary->len ? ", " : "", number, noun, count == 1 ? "" : "s",
                               rest);
}

static char *summarise(const GessoAssetStatistics *asset)
{
    GString *summary = g_string_new(NULL);
    mention(summary, asset->facts.triangles, "triangle", "");
    mention(summary, asset->variants, "variant", "");
    mention(summary, asset->facts.instructions, "instruction", "");
    mention(summary, asset->facts.particles, "particle", " at most");
    mention(summary, asset->facts.tiles, "tile", " streamed");
    if (asset->facts.columns > 0)
        g_string_append_printf(summary, "%s%d x %d samples streamed", summary->len ? ", " : "",
                               (int)asset->facts.columns, (int)asset->facts.rows);
    if (asset->format)
        g_string_append_printf(summary, "%s%d x %d %s", summary->len ? ", " : "", (int)asset->facts.width,
                               (int)asset->facts.height, asset->format);
    return g_string_free(summary, FALSE);
}

static void check_budget(Asset *asset, const GessoBudgets *budgets, GessoDiagnostics *problems)
{
    const GessoStepFacts *facts = &asset->shown.facts;
    const GessoCosts costs = {
        .triangles = asset->kind == GESSO_STEP_MODEL ? facts->triangles : 0,
        .texture_side = MAX(facts->width, facts->height),
        .texture_bytes = asset->kind != GESSO_STEP_PROJECT ? asset->all_texture_bytes : 0,
        .particles = facts->particles,
    };
    const size_t before = gesso_diagnostics_count(problems);
    gesso_budgets_check(budgets, asset->shown.path, costs, problems);
    for (size_t i = before; i < gesso_diagnostics_count(problems); i++)
        g_ptr_array_add(asset->shown.advice, g_strdup(gesso_diagnostics_get(problems, i)->message));
}

static const char *advise_on_texture(const Asset *asset)
{
    const GessoPlainReason reason = (GessoPlainReason)asset->shown.facts.plain_reason;
    if (reason == GESSO_PLAIN_NO_REASON || asset->shown.facts.texture_bytes < NOTABLE_TEXTURE_BYTES)
        return NULL;
    if (reason == GESSO_PLAIN_FOR_SIZE)
        return "not compressed: make its sides multiples of 4";
    if (asset->kind == GESSO_STEP_MODEL)
        return "a texture is not compressed: to choose its format, export it as a file of its own";
    return reason == GESSO_PLAIN_FOR_DATA
               ? "not compressed, as it holds data: if small errors do no harm, give it a format in its import settings"
               : "not compressed, as that would show: to accept the loss, give it a format in its import settings";
}

static const char *advise_on_stock(const Asset *asset)
{
    if (asset->shown.is_in_every_game || asset->shown.pack_bytes < NOTABLE_STOCK_BYTES)
        return NULL;
    if (asset->kind == GESSO_STEP_EFFECT)
        return count_not_in_every_game(asset) > 1
                   ? "let its users agree on their switches: each set is a variant for each kind of mesh"
                   : NULL;
    return asset->kind == GESSO_STEP_TEXTURE ? "use a smaller map in place of this stock one, or switch it off"
                                             : "use a smaller file of your own in place of this stock one";
}

static const char *advise_on_bulk(const Asset *asset)
{
    const GessoStepFacts *facts = &asset->shown.facts;
    if (facts->texture_bytes > facts->memory_bytes / 2)
        return asset->kind == GESSO_STEP_MODEL
                   ? "mostly textures: at half their width and height they would take a quarter"
                   : "large: at half its width and height it would take a quarter";
    if (asset->kind == GESSO_STEP_EFFECT && asset->shown.variants > 1)
        return "large: let materials agree on their switches, for fewer variants";
    if (asset->kind == GESSO_STEP_HEIGHT_MAP)
        return "large: with half as many samples each way it would take a quarter";
    if (facts->tiles > 0)
        return "large: sculpt and paint fewer tiles, or keep its navigation bounds smaller";
    if (asset->kind == GESSO_STEP_LEVEL)
        return "large: give its agents larger cells, for smaller nav-meshes";
    return asset->kind == GESSO_STEP_MODEL
               ? "large: export it with fewer triangles, or without the clips that are not played"
               : NULL;
}

static void add_advice(Asset *asset, const char *phrase)
{
    if (phrase)
        g_ptr_array_add(asset->shown.advice, g_strdup(phrase));
}

static void advise(Asset *asset, uint64_t pack_bytes)
{
    if (asset->is_stock) {
        add_advice(asset, advise_on_stock(asset));
        return;
    }
    add_advice(asset, advise_on_texture(asset));
    if (asset->shown.variants >= MANY_VARIANTS)
        add_advice(asset, "many variants: let materials agree on their switches");
    if (!asset->is_used)
        add_advice(asset, "unused: remove it, unless the game loads it by name");
    const bool is_bulky = asset->shown.pack_bytes >= MAX(pack_bytes / LARGE_SHARE, NOTABLE_TEXTURE_BYTES);
    if (is_bulky && asset->shown.advice->len == 0)
        add_advice(asset, advise_on_bulk(asset));
}

static int compare_weights(gconstpointer a, gconstpointer b)
{
    const GessoAssetStatistics *first = *(GessoAssetStatistics *const *)a;
    const GessoAssetStatistics *second = *(GessoAssetStatistics *const *)b;
    if (first->pack_bytes != second->pack_bytes)
        return first->pack_bytes > second->pack_bytes ? -1 : 1;
    if (first->facts.memory_bytes != second->facts.memory_bytes)
        return first->facts.memory_bytes > second->facts.memory_bytes ? -1 : 1;
    return strcmp(first->name, second->name);
}

GPtrArray *gesso_build_list_statistics(const GessoBuild *builder, const GessoPack *pack, const GessoBudgets *budgets,
                                       GessoDiagnostics *problems)
{
    const GPtrArray *steps = gesso_build_get_steps(builder);
    GPtrArray *assets = g_ptr_array_new_with_free_func(free_asset);
    g_autoptr(GHashTable) by_file = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_step = g_hash_table_new(NULL, NULL);
    Survey survey = {.assets = by_file, .pieces = by_step};
    for (guint i = 0; i < steps->len; i++)
        add_piece(&survey, get_asset(by_file, assets, steps->pdata[i]), steps->pdata[i], pack);
    g_ptr_array_sort(assets, compare_weights);
    mark_what_every_game_has(&survey, builder->roots);
    for (guint i = 0; i < assets->len; i++)
        if (!((Asset *)assets->pdata[i])->is_stock)
            add_uses(&survey, assets->pdata[i]);
    for (guint i = 0; i < assets->len; i++) {
        Asset *asset = assets->pdata[i];
        /* A part was asked for, and what uses it may lie outside it. */
        asset->is_used = asset->is_used || !g_str_equal(builder->scope, builder->root);
        asset->shown.is_in_every_game = asset->is_stock && count_not_in_every_game(asset) == 0;
        asset->shown.summary = summarise(&asset->shown);
        add_up(&survey, asset);
        if (!asset->is_stock)
            check_budget(asset, budgets, problems);
        if (!gesso_build_has_failed(builder))
            advise(asset, survey.pack_bytes);
    }
    return assets;
}

void gesso_build_write_statistics(const GPtrArray *statistics, GByteArray *out)
{
    gesso_write_u32(out, statistics->len);
    for (guint i = 0; i < statistics->len; i++) {
        const GessoAssetStatistics *asset = statistics->pdata[i];
        const char *const texts[] = {asset->name, asset->path, asset->kind, asset->format, asset->summary};
        for (size_t k = 0; k < G_N_ELEMENTS(texts); k++)
            gesso_write_string(out, texts[k]);
        gesso_write_u64(out, asset->pack_bytes);
        gesso_write_u64(out, asset->variants);
        gesso_write_raw(out, &asset->facts, sizeof asset->facts);
        gesso_write_raw(out, &asset->total, sizeof asset->total);
        gesso_write_u32(out, asset->is_in_every_game);
        gesso_write_u32(out, asset->users->len);
        for (guint k = 0; k < asset->users->len; k++)
            gesso_write_string(out, asset->users->pdata[k]);
        gesso_write_u32(out, asset->advice->len);
        for (guint k = 0; k < asset->advice->len; k++)
            gesso_write_string(out, asset->advice->pdata[k]);
    }
}

GPtrArray *gesso_build_read_statistics(GessoReader *in)
{
    GPtrArray *statistics = g_ptr_array_new_with_free_func(free_asset);
    for (uint32_t left = gesso_read_count(in); left > 0; left--) {
        Asset *whole = g_new0(Asset, 1);
        GessoAssetStatistics *asset = &whole->shown;
        g_ptr_array_add(statistics, whole);
        asset->name = gesso_read_string(in);
        asset->path = gesso_read_string(in);
        asset->kind = gesso_read_string(in);
        asset->format = gesso_read_string(in);
        asset->summary = g_strdup(gesso_read_string(in));
        asset->pack_bytes = gesso_read_u64(in);
        asset->variants = gesso_read_u64(in);
        gesso_read_raw(in, &asset->facts, sizeof asset->facts);
        gesso_read_raw(in, &asset->total, sizeof asset->total);
        asset->is_in_every_game = gesso_read_u32(in);
        asset->users = g_ptr_array_new();
        for (uint32_t users = gesso_read_count(in); users > 0; users--)
            g_ptr_array_add(asset->users, (gpointer)gesso_read_string(in));
        asset->advice = g_ptr_array_new_with_free_func(g_free);
        for (uint32_t phrases = gesso_read_count(in); phrases > 0; phrases--)
            g_ptr_array_add(asset->advice, g_strdup(gesso_read_string(in)));
    }
    return statistics;
}
