#include "resources/formats/shapes.h"
#include "runtime/animation/matrices.h"
#include "runtime/models/staging-private.h"

#define FIGURE_GAP 0.2f     /* Metres between it and the model. */
#define VECTOR_LENGTH 0.05f /* In radii of the model. */

/* As a screen shows them. */
static const float wire_colour[4] = {0.75f, 0.9f, 1, 0.6f};
static const float picked_colour[4] = {0.25f, 0.6f, 1, 0.3f};
static const float figure_colour[4] = {0.62f, 0.6f, 0.57f, 1};

GessoStaging *gesso_staging_new(GessoModel *model, GessoModelSupplier supplier)
{
    GessoStaging *staging = g_new0(GessoStaging, 1);
    staging->model = gesso_model_ref(model);
    staging->supplier = supplier;
    staging->parts = gesso_part_cache_new(model);
    return staging;
}

void gesso_staging_free(GessoStaging *staging)
{
    if (!staging)
        return;
    g_clear_pointer(&staging->rest_world, g_bytes_unref);
    gesso_shadow_clear(&staging->shadow);
    gesso_shadow_clear(&staging->figure_shadow);
    g_clear_pointer(&staging->quad, gesso_mesh_unref);
    g_clear_pointer(&staging->figure, gesso_mesh_unref);
    g_clear_pointer(&staging->skeleton, gesso_mesh_unref);
    g_clear_pointer(&staging->missing, gesso_image_unref);
    g_clear_pointer(&staging->checker, gesso_image_unref);
    gesso_part_cache_free(staging->parts);
    gesso_model_unref(staging->model);
    g_free(staging);
}

GessoMesh *gesso_staging_get_quad(GessoStaging *staging)
{
    if (!staging->quad)
        staging->quad = gesso_shape_new("quad");
    return staging->quad;
}

bool gesso_staging_job_shows(const GessoStagingJob *job, int part)
{
    return !job->options->hidden || !job->options->hidden[part];
}

GessoBounds gesso_staging_job_measure_rest(GessoStagingJob *job)
{
    GessoStaging *staging = job->staging;
    const float *world = job->options->world;
    g_autoptr(GBytes) key = g_bytes_new(world, world ? 16 * sizeof *world : 0);
    if (!staging->rest_world || !g_bytes_equal(key, staging->rest_world)) {
        g_autoptr(GessoPosture) rest = gesso_posture_new(staging->model);
        staging->rest = gesso_posture_measure(rest, world);
        g_clear_pointer(&staging->rest_world, g_bytes_unref);
        staging->rest_world = g_steal_pointer(&key);
    }
    return staging->rest;
}

void gesso_staging_job_add_part(GessoStagingJob *job, int part, GessoMaterial *material, GessoItemLayer layer)
{
    GArray *items = job->scene->items;
    const guint first = items->len;
    if (material)
        gesso_scene_add_part(job->scene, job->staging->parts, job->posture, part, material, job->options->world);
    for (guint i = first; i < items->len; i++) {
        g_array_index(items, GessoDrawItem, i).layer = layer;
        g_array_index(items, GessoDrawItem, i).keeps_shape = true;
    }
}

static void unref_material(gpointer material)
{
    if (material)
        gesso_material_unref(material);
}

/* Materials by a number, each made once. It holds NULL for one whose effect is not there. */
static GHashTable *new_material_table(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, unref_material);
}

/* Chunks of one format and one material of the model look alike, where no actor has given one another. */
static GessoMaterial *get_own_material(GessoStagingJob *job, GHashTable *made, int index, bool is_replaced)
{
    const GessoModel *model = job->staging->model;
    const GessoChunk *chunk = gesso_model_get_chunk(model, index);
    const int64_t key = is_replaced ? -1 - index : (int64_t)(chunk->material + 1) << 8 | chunk->mesh->format;
    gpointer material = NULL;
    if (g_hash_table_lookup_extended(made, &key, NULL, &material))
        return material;
    material = job->scene->shows_data
                   ? gesso_data_view_new_material(job, index)
                   : gesso_surface_new_lit(job, gesso_chunk_get_surface(model, index), chunk->mesh->format);
    g_hash_table_insert(made, g_memdup2(&key, sizeof key), material);
    return material;
}

static void add_parts(GessoStagingJob *job)
{
    const GessoModel *model = job->staging->model;
    g_autoptr(GHashTable) made = new_material_table();
    for (int part = 0; part < (int)model->parts->len; part++) {
        if (!gesso_staging_job_shows(job, part))
            continue;
        const GessoModelPart *placed = gesso_model_get_part(model, part);
        GessoMaterial *given = gesso_staging_job_find_material(job, placed->chunk);
        if (given && !job->scene->shows_data)
            gesso_scene_add_part(job->scene, job->staging->parts, job->posture, part, given, job->options->world);
        else if (job->view->shown == GESSO_SHOWN_ALL_BONES && placed->skin >= 0)
            gesso_data_view_add_weights(job, part);
        else
            gesso_staging_job_add_part(job, part, get_own_material(job, made, placed->chunk, given),
                                       GESSO_LAYER_SUBJECT);
    }
}

void gesso_scene_adapt_colour(const GessoScene *scene, const float shown[4], float colour[4])
{
    for (int channel = 0; channel < 4; channel++)
        colour[channel] = scene->shows_data || channel == 3 ? shown[channel] : gesso_srgb_decode(shown[channel]);
}

static GessoMaterial *new_overlay(GessoStagingJob *job, const char *technique, const float shown[4],
                                  GessoVertexFormat format)
{
    const GessoStockEffect stock = {.name = "overlay",
                                    .technique = technique,
                                    .format = GESSO_HAS_TANGENT | (format & (GESSO_HAS_NORMAL | GESSO_HAS_SKIN))};
    GessoMaterial *material = gesso_stock_material_new(job, &stock);
    if (!material)
        return NULL;
    float tint[4];
    gesso_scene_adapt_colour(job->scene, shown, tint);
    gesso_stock_material_set(material, "Tint", tint, 4);
    gesso_stock_material_set_one(material, "HasTangents", (format & GESSO_HAS_TANGENT) != 0);
    if (job->view->shown == GESSO_SHOWN_VECTORS)
        gesso_stock_material_set_one(material, "VectorLength",
                                     VECTOR_LENGTH * gesso_staging_job_measure_rest(job).radius);
    return material;
}

/* Over the parts that are `chosen`, or over all if that is NULL. */
static void add_overlay(GessoStagingJob *job, const char *technique, const float shown[4], const bool *chosen)
{
    const GessoModel *model = job->staging->model;
    g_autoptr(GHashTable) made = new_material_table();
    for (int part = 0; part < (int)model->parts->len; part++) {
        if (!gesso_staging_job_shows(job, part) || (chosen && !chosen[part]))
            continue;
        const int64_t format = gesso_model_get_chunk(model, gesso_model_get_part(model, part)->chunk)->mesh->format;
        if (!g_hash_table_contains(made, &format))
            g_hash_table_insert(made, g_memdup2(&format, sizeof format), new_overlay(job, technique, shown, format));
        gesso_staging_job_add_part(job, part, g_hash_table_lookup(made, &format), GESSO_LAYER_ABOVE);
    }
}

/* Of the items from `first` on. */
static void add_shadow(GessoStagingJob *job, GessoShadow *shadow, guint first)
{
    const GessoStockEffect stock = {.name = "shadow", .technique = "Shadow", .format = GESSO_HAS_UV};
    const GArray *items = job->scene->items;
    g_autoptr(GessoMaterial) material = job->options->shadow ? gesso_stock_material_new(job, &stock) : NULL;
    if (!material || first == items->len)
        return;
    gesso_shadow_update(shadow, &g_array_index(items, GessoDrawItem, first), items->len - first,
                        gesso_staging_job_measure_rest(job).min[1], &job->scene->light);
    if (!shadow->image)
        return;
    gesso_stock_material_set_image(material, "Darkness", shadow->image);
    GessoDrawItem item = {
        .mesh = gesso_staging_get_quad(job->staging), .material = material, .layer = GESSO_LAYER_BENEATH};
    memcpy(item.world, shadow->world, sizeof item.world);
    gesso_scene_add_item(job->scene, &item);
}

/* To the model's left and level with its front, where the default view sees it whatever their sizes. */
static void add_figure(GessoStagingJob *job)
{
    GessoStaging *staging = job->staging;
    GessoModelMaterial surface = gesso_model_material_get_plain();
    gesso_scene_adapt_colour(job->scene, figure_colour, surface.colour);
    g_autoptr(GessoMaterial) material = job->scene->shows_data ? gesso_data_view_new_clay(job, surface.colour)
                                                               : gesso_surface_new_lit(job, surface, GESSO_HAS_NORMAL);
    if (!material)
        return;
    if (!staging->figure)
        staging->figure = gesso_figure_new();
    const GessoBounds rest = gesso_staging_job_measure_rest(job);
    GessoDrawItem item = {.mesh = staging->figure, .material = material, .keeps_shape = true};
    gesso_matrix_reset(item.world);
    item.world[12] = rest.min[0] - FIGURE_GAP - GESSO_FIGURE_HALF_WIDTH;
    item.world[13] = rest.min[1];
    item.world[14] = fmaxf(rest.centre[2], rest.max[2] - GESSO_FIGURE_HALF_WIDTH);
    gesso_scene_add_item(job->scene, &item);
    add_shadow(job, &staging->figure_shadow, job->scene->items->len - 1);
}

static void add_model(GessoStagingJob *job)
{
    const guint first = job->scene->items->len;
    add_parts(job);
    if (job->scene->overdraw)
        return;
    add_shadow(job, &job->staging->shadow, first);
    if (job->options->figure)
        add_figure(job);
    if (job->options->picked)
        add_overlay(job, "Picked", picked_colour, job->options->picked);
    if (job->options->wireframe || job->view->shown == GESSO_SHOWN_EDGES)
        add_overlay(job, "Wire", wire_colour, NULL);
    if (job->view->shown == GESSO_SHOWN_VECTORS)
        add_overlay(job, "Vectors", wire_colour, NULL);
    if (job->options->skeleton || job->staging->model->parts->len == 0)
        gesso_staging_job_add_skeleton(job);
}

bool gesso_staging_add(GessoStaging *staging, GessoScene *scene, const GessoPosture *posture,
                       const GessoStagingOptions *options)
{
    GessoStagingJob job = {staging, scene, posture, options, &gesso_model_views[options->view], true};
    gesso_model_view_set_scene(job.view, scene);
    if (job.view->is_flat)
        gesso_staging_job_add_layout(&job);
    else
        add_model(&job);
    return job.is_complete;
}

GessoMaterial *gesso_staging_new_material(GessoStaging *staging, GessoScene *scene, int chunk)
{
    GessoStagingJob job = {.staging = staging, .scene = scene};
    return gesso_surface_new_lit(&job, gesso_chunk_get_surface(staging->model, chunk),
                                 gesso_model_get_chunk(staging->model, chunk)->mesh->format);
}
