#include "resources/import/built/export.h"

#include "resources/core/files.h"
#include "resources/core/parallel.h"
#include "resources/formats/model-file.h"
#include "resources/import/built/images.h"
#include "resources/import/built/optimise.h"
#include "resources/import/model.h"
#include "resources/import/textures/build.h"

#include <string.h>

typedef struct {
    const GessoModel *source;
    const char *path;
    GessoBinOptions options;
    GessoModel *changed; /* Holds the chunks, and the images if they are built. The rest is the source's. */
    GessoNormalRule *rules;
    GPtrArray *textures; /* GessoImage: one for each of the report's. */
    GessoBinReport *report;
} Job;

void gesso_bin_report_free(GessoBinReport *report)
{
    if (!report)
        return;
    g_free(report->chunks);
    g_ptr_array_unref(report->textures);
    g_free(report);
}

static bool may_replace(const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GMappedFile) file = gesso_file_exists(NULL, path) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    if (!bytes || g_bytes_get_size(bytes) == 0 || gesso_bin_is_model(bytes))
        return true;
    gesso_diagnostics_error(
        problems, GESSO_IN_FILE(path),
        "this exists, and is not a built model (a glTF may keep its data in it); choose another name");
    return false;
}

static void build_chunks(size_t first, size_t end, void *data)
{
    const Job *job = data;
    for (size_t i = first; i < end; i++) {
        const GessoChunk *source = gesso_model_get_chunk(job->source, i);
        /* Artists order the triangles of hair and glass so that they blend properly. */
        const bool blends = source->material >= 0 &&
                            gesso_model_get_material(job->source, source->material)->alpha_mode == GESSO_ALPHA_BLEND;
        GessoChunk *chunk = gesso_model_get_chunk(job->changed, i);
        *chunk = gesso_chunk_copy_optimised(source, blends);
        GessoBinChunkReport *report = &job->report->chunks[i];
        const GessoNormalRule rule = gesso_mesh_find_normal_rule(chunk->mesh, &report->normal_error);
        report->vertices = chunk->mesh->vertex_count;
        report->triangles = chunk->mesh->index_count / 3;
        report->has_normals = job->options.keeps_normals || report->normal_error > GESSO_NORMAL_TOLERANCE_DEGREES;
        job->rules[i] = report->has_normals ? GESSO_NORMALS_STORED : rule;
    }
}

/* A missing image stays missing. */
static bool build_images(const Job *job, GessoDiagnostics *problems)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < job->source->images->len; i++) {
        const GessoModelImage *source = gesso_model_get_image(job->source, i);
        GessoModelImage image = {0};
        if (source->path || source->embedded) {
            GessoImage *texture = gesso_model_build_image(job->source, (int)i, job->path, problems);
            if (!texture)
                return false;
            image.path = gesso_model_name_built_image(source, job->path, taken);
            g_ptr_array_add(job->textures, texture);
            g_ptr_array_add(job->report->textures, g_strdup(image.path));
        }
        image.name = image.path ? g_filename_display_basename(image.path) : g_strdup(source->name);
        g_array_append_val(job->changed->images, image);
    }
    return true;
}

static GBytes *encode(const Job *job)
{
    GessoModel model = *job->source;
    model.chunks = job->changed->chunks;
    if (job->options.builds_textures)
        model.images = job->changed->images;
    return gesso_bin_encode(&model, job->path, job->rules);
}

static void note_sizes(GessoBinReport *report, size_t chunk_count, size_t bytes)
{
    report->bytes = report->bytes_with_normals = report->bytes_without_normals = bytes;
    for (const GessoBinChunkReport *chunk = report->chunks; chunk < report->chunks + chunk_count; chunk++) {
        const size_t normals = 3 * sizeof(float) * chunk->vertices;
        if (chunk->has_normals)
            report->bytes_without_normals -= normals;
        else
            report->bytes_with_normals += normals;
    }
}

/* Everything is built before anything is written, so that a bad image leaves the old files as they were. */
static bool run_export(Job *job, GessoDiagnostics *problems)
{
    if (job->options.builds_textures && !build_images(job, problems))
        return false;
    const guint chunk_count = job->source->chunks->len;
    g_array_set_size(job->changed->chunks, chunk_count);
    gesso_run_in_parallel(chunk_count, 1, build_chunks, job);
    g_autoptr(GBytes) bytes = encode(job);
    const size_t size = g_bytes_get_size(bytes);
    if (size > GESSO_MAX_MODEL_FILE_BYTES) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(job->path),
                                "this would be larger than the limit of %zu MiB; split the model",
                                GESSO_MAX_MODEL_FILE_BYTES >> 20);
        return false;
    }
    note_sizes(job->report, chunk_count, size);
    for (guint i = 0; i < job->textures->len; i++) {
        if (!gesso_texture_save(job->textures->pdata[i], job->report->textures->pdata[i], problems))
            return false;
    }
    return gesso_file_write(job->path, g_bytes_get_data(bytes, NULL), size, problems);
}

GessoBinReport *gesso_bin_export(const GessoModel *model, const char *path, GessoBinOptions options,
                                 GessoDiagnostics *problems)
{
    if (!may_replace(path, problems))
        return NULL;
    g_autoptr(GessoBinReport) report = g_new0(GessoBinReport, 1);
    report->chunks = g_new0(GessoBinChunkReport, model->chunks->len + 1);
    report->textures = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GessoModel) changed = gesso_model_new();
    g_autofree GessoNormalRule *rules = g_new0(GessoNormalRule, model->chunks->len);
    g_autoptr(GPtrArray) textures = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_image_unref);
    Job job = {model, path, options, changed, rules, textures, report};
    return run_export(&job, problems) ? g_steal_pointer(&report) : NULL;
}
