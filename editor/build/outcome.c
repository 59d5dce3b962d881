#include "editor/build/outcome.h"

#include <string.h>

enum { TEXT_BLOCK_BYTES = 128 };

GessoStepKind gesso_step_kind_of_file(GessoFileKind kind)
{
    static const struct {
        GessoFileKind file;
        GessoStepKind step;
    } pairs[] = {
        {GESSO_KIND_EFFECT, GESSO_STEP_EFFECT},
        {GESSO_KIND_MATERIAL, GESSO_STEP_MATERIAL},
        {GESSO_KIND_PARTICLES, GESSO_STEP_PARTICLES},
        {GESSO_KIND_ACTOR, GESSO_STEP_ACTOR},
        {GESSO_KIND_LEVEL, GESSO_STEP_LEVEL},
        {GESSO_KIND_IMAGE, GESSO_STEP_TEXTURE},
        {GESSO_KIND_TEXTURE_EDITS, GESSO_STEP_TEXTURE},
        {GESSO_KIND_MODEL, GESSO_STEP_MODEL},
        {GESSO_KIND_FONT, GESSO_STEP_FONT},
        {GESSO_KIND_SCRIPT, GESSO_STEP_SCRIPT},
        {GESSO_KIND_PROJECT, GESSO_STEP_PROJECT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (pairs[i].file == kind)
            return pairs[i].step;
    return GESSO_STEP_KIND_COUNT;
}

guint gesso_step_key_hash(gconstpointer key)
{
    const GessoStepKey *step = key;
    return (g_str_hash(step->name) * 31 + g_str_hash(step->detail)) * 31 + step->kind;
}

gboolean gesso_step_key_equal(gconstpointer a, gconstpointer b)
{
    const GessoStepKey *first = a;
    const GessoStepKey *second = b;
    return first->kind == second->kind && g_str_equal(first->name, second->name) &&
           g_str_equal(first->detail, second->detail);
}

GessoStepKey *gesso_step_key_copy(const GessoStepKey *key)
{
    const size_t name_size = strlen(key->name) + 1;
    const size_t detail_size = strlen(key->detail) + 1;
    GessoStepKey *copy = g_malloc(sizeof *copy + name_size + detail_size);
    char *texts = (char *)(copy + 1);
    copy->kind = key->kind;
    copy->name = memcpy(texts, key->name, name_size);
    copy->detail = memcpy(texts + name_size, key->detail, detail_size);
    return copy;
}

void gesso_step_key_write(const GessoStepKey *key, GByteArray *out)
{
    gesso_write_u32(out, key->kind);
    gesso_write_string(out, key->name);
    gesso_write_string(out, key->detail);
}

static const char *read_text(GessoReader *in)
{
    const char *text = gesso_read_string(in);
    in->failed = in->failed || !text;
    return text ? text : "";
}

GessoStepKey gesso_step_key_read(GessoReader *in)
{
    GessoStepKey key;
    key.kind = gesso_read_u32(in);
    key.name = read_text(in);
    key.detail = read_text(in);
    in->failed = in->failed || key.kind >= GESSO_STEP_KIND_COUNT;
    return key;
}

char *gesso_build_name_of(const char *path, const char *root)
{
    char *name = gesso_asset_name_of(path, root);
    return name ? name : g_strdup(path);
}

char *gesso_build_path_of(const char *name, const char *root)
{
    char *path = gesso_asset_path_of(name, root);
    return path ? path : g_strdup(name);
}

GessoOutcome *gesso_outcome_new(void)
{
    GessoOutcome *outcome = g_new0(GessoOutcome, 1);
    outcome->inputs = g_array_new(FALSE, FALSE, sizeof(GessoInput));
    outcome->needs = g_array_new(FALSE, FALSE, sizeof(GessoNeed));
    outcome->products = g_array_new(FALSE, FALSE, sizeof(GessoProduct));
    outcome->problems = gesso_diagnostics_new();
    outcome->texts = g_string_chunk_new(TEXT_BLOCK_BYTES);
    return outcome;
}

void gesso_outcome_free(GessoOutcome *outcome)
{
    if (!outcome)
        return;
    g_array_unref(outcome->inputs);
    g_array_unref(outcome->needs);
    g_array_unref(outcome->products);
    gesso_diagnostics_free(outcome->problems);
    g_string_chunk_free(outcome->texts);
    g_free(outcome);
}

void gesso_outcome_add_input(GessoOutcome *outcome, GessoInput input)
{
    input.name = g_string_chunk_insert(outcome->texts, input.name);
    g_array_append_val(outcome->inputs, input);
}

void gesso_outcome_add_need(GessoOutcome *outcome, GessoNeed need)
{
    need.key.name = g_string_chunk_insert(outcome->texts, need.key.name);
    need.key.detail = g_string_chunk_insert(outcome->texts, need.key.detail);
    g_array_append_val(outcome->needs, need);
}

void gesso_outcome_add_product(GessoOutcome *outcome, GessoProduct product)
{
    product.key.name = g_string_chunk_insert(outcome->texts, product.key.name);
    product.key.variant = g_string_chunk_insert(outcome->texts, product.key.variant);
    g_array_append_val(outcome->products, product);
}

bool gesso_outcome_has_failed(const GessoOutcome *outcome)
{
    return gesso_diagnostics_count_errors(outcome->problems) > 0;
}

/* ---- As bytes */

static void write_problems(const GessoDiagnostics *problems, const char *root, GByteArray *out)
{
    gesso_write_u32(out, (uint32_t)gesso_diagnostics_count(problems));
    for (size_t i = 0; i < gesso_diagnostics_count(problems); i++) {
        const GessoDiagnostic *problem = gesso_diagnostics_get(problems, i);
        g_autofree char *name = problem->place.file ? gesso_build_name_of(problem->place.file, root) : NULL;
        gesso_write_u32(out, problem->severity == GESSO_SEVERITY_ERROR);
        gesso_write_string(out, name);
        gesso_write_u32(out, (uint32_t)problem->place.line);
        gesso_write_u32(out, (uint32_t)problem->place.column);
        gesso_write_string(out, problem->message);
    }
}

static void read_problems(GessoDiagnostics *problems, const char *root, GessoReader *in)
{
    for (uint32_t left = gesso_read_count(in); left > 0 && !in->failed; left--) {
        GessoDiagnostic problem = {.severity = gesso_read_u32(in) ? GESSO_SEVERITY_ERROR : GESSO_SEVERITY_WARNING};
        const char *name = gesso_read_string(in);
        g_autofree char *path = name ? gesso_build_path_of(name, root) : NULL;
        problem.place.file = path;
        problem.place.line = (int)gesso_read_u32(in);
        problem.place.column = (int)gesso_read_u32(in);
        problem.message = read_text(in);
        gesso_diagnostics_add(problems, &problem);
    }
}

void gesso_outcome_write(const GessoOutcome *outcome, const char *root, GByteArray *out)
{
    gesso_write_u32(out, outcome->inputs->len);
    for (guint i = 0; i < outcome->inputs->len; i++) {
        const GessoInput *input = gesso_outcome_get_input(outcome, i);
        gesso_write_string(out, input->name);
        gesso_write_u32(out, input->by_content);
        gesso_checksum_write(input->fingerprint, out);
    }
    gesso_write_u32(out, outcome->needs->len);
    for (guint i = 0; i < outcome->needs->len; i++) {
        const GessoNeed *need = gesso_outcome_get_need(outcome, i);
        gesso_step_key_write(&need->key, out);
        gesso_write_u32(out, need->tie);
        gesso_write_u32(out, need->readings);
        gesso_write_u32(out, need->round);
        gesso_checksum_write(need->result, out);
        gesso_write_u32(out, need->was_lost);
    }
    gesso_write_u32(out, outcome->products->len);
    for (guint i = 0; i < outcome->products->len; i++) {
        const GessoProduct *product = gesso_outcome_get_product(outcome, i);
        gesso_entry_key_write(&product->key, out);
        gesso_write_u64(out, product->size);
        gesso_checksum_write(product->checksum, out);
    }
    gesso_write_u32(out, outcome->readings);
    gesso_checksum_write(outcome->result, out);
    gesso_write_u32(out, outcome->is_unfinished);
    gesso_write_raw(out, &outcome->facts, sizeof outcome->facts);
    write_problems(outcome->problems, root, out);
}

GessoOutcome *gesso_outcome_read(GessoReader *in, const char *root)
{
    g_autoptr(GessoOutcome) outcome = gesso_outcome_new();
    for (uint32_t left = gesso_read_count(in); left > 0 && !in->failed; left--) {
        GessoInput input = {.name = read_text(in)};
        input.by_content = gesso_read_u32(in);
        input.fingerprint = gesso_checksum_read(in);
        gesso_outcome_add_input(outcome, input);
    }
    for (uint32_t left = gesso_read_count(in); left > 0 && !in->failed; left--) {
        GessoNeed need = {.key = gesso_step_key_read(in)};
        need.tie = gesso_read_u32(in);
        need.readings = gesso_read_u32(in);
        need.round = gesso_read_u32(in);
        need.result = gesso_checksum_read(in);
        need.was_lost = gesso_read_u32(in);
        gesso_outcome_add_need(outcome, need);
    }
    for (uint32_t left = gesso_read_count(in); left > 0 && !in->failed; left--) {
        GessoProduct product = {.key = gesso_entry_key_read(in)};
        product.size = gesso_read_u64(in);
        product.checksum = gesso_checksum_read(in);
        gesso_outcome_add_product(outcome, product);
    }
    outcome->readings = gesso_read_u32(in);
    outcome->result = gesso_checksum_read(in);
    outcome->is_unfinished = gesso_read_u32(in);
    gesso_read_raw(in, &outcome->facts, sizeof outcome->facts);
    read_problems(outcome->problems, root, in);
    return in->failed ? NULL : g_steal_pointer(&outcome);
}
