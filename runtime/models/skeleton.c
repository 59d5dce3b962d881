/* The skeleton, as a mesh of pointed bones and small joints that is made anew for each pose. */
#include "runtime/animation/bone-match.h"
#include "runtime/animation/deform.h"
#include "runtime/animation/matrices.h"
#include "runtime/models/staging-private.h"

enum { GEM_VERTICES = 6, GEM_INDICES = 24 };

#define WAIST 0.18f       /* How far along a bone it is widest. */
#define THICKNESS 0.09f   /* Of a bone, over its length. */
#define THICKEST 0.025f   /* In radii of the skeleton. */
#define JOINT_SIZE 0.014f /* Likewise. */

/* As a screen shows them. */
static const float bone_colour[4] = {0.1f, 0.6f, 1, 1};
static const float joint_colour[4] = {0.6f, 0.9f, 1, 1};
static const float chosen_colour[4] = {1, 0.7f, 0.15f, 1};

/* Two pyramids, base to base. */
typedef struct {
    vec3s from, to;
    float waist, radius;
    const float *colour;
} Gem;

/* With no skin, every node counts: they are what a rigid animation or a file of clips moves. */
static bool *mark_bones(const GessoModel *model)
{
    bool *bones = gesso_model_mark_joints(model);
    for (guint i = 0; model->skins->len == 0 && i < model->nodes->len; i++)
        bones[i] = true;
    return bones;
}

static vec3s place_node(const GessoStagingJob *job, int node)
{
    const float *place = &job->posture->matrices[node][12];
    return job->options->world ? gesso_matrix_apply(job->options->world, place, 1) : gesso_vec3_load(place);
}

static float measure(const GessoStagingJob *job, const bool *bones)
{
    GessoExtent extent = gesso_empty_extent;
    for (int i = 0; i < (int)job->staging->model->nodes->len; i++) {
        const vec3s place = place_node(job, i);
        if (bones[i])
            gesso_extent_add(&extent, place.raw);
    }
    const float radius = gesso_extent_get_bounds(&extent).radius;
    return isnormal(radius) ? radius : 1;
}

static GArray *list_gems(GessoStagingJob *job)
{
    const GessoModel *model = job->staging->model;
    g_autofree bool *bones = mark_bones(model);
    const float size = model->parts->len > 0 ? gesso_staging_job_measure_rest(job).radius : measure(job, bones);
    GArray *gems = g_array_new(FALSE, FALSE, sizeof(Gem));
    for (int i = 0; i < (int)model->nodes->len; i++) {
        const int parent = gesso_model_get_node(model, i)->parent;
        if (!bones[i] || parent < 0 || !bones[parent])
            continue;
        Gem bone = {.from = place_node(job, parent), .to = place_node(job, i), .waist = WAIST};
        bone.radius = fminf(THICKNESS * glms_vec3_distance(bone.from, bone.to), THICKEST * size);
        bone.colour = parent == job->options->bone ? chosen_colour : bone_colour;
        if (isnormal(bone.radius))
            g_array_append_val(gems, bone);
    }
    const vec3s half = gesso_vec3(0, JOINT_SIZE * size, 0);
    for (int i = 0; i < (int)model->nodes->len; i++) {
        const vec3s place = place_node(job, i);
        const Gem joint = {glms_vec3_sub(place, half), glms_vec3_add(place, half), 0.5f, half.y,
                           i == job->options->bone ? chosen_colour : joint_colour};
        if (bones[i])
            g_array_append_val(gems, joint);
    }
    return gems;
}

static void cut_gem(const GessoScene *scene, const Gem *gem, GessoMesh *mesh, size_t index)
{
    static const uint32_t corners[GEM_INDICES] = {4, 0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0,
                                                  5, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3};
    const GessoAxes axes = gesso_axes_facing(gesso_vec3_unit(glms_vec3_sub(gem->to, gem->from)));
    const vec3s middle = glms_vec3_lerp(gem->from, gem->to, gem->waist);
    const vec3s x = glms_vec3_scale(axes.x, gem->radius);
    const vec3s y = glms_vec3_scale(axes.y, gem->radius);
    const vec3s points[GEM_VERTICES] = {glms_vec3_add(middle, x),
                                        glms_vec3_add(middle, y),
                                        glms_vec3_sub(middle, x),
                                        glms_vec3_sub(middle, y),
                                        gem->to,
                                        gem->from};
    const size_t first = GEM_VERTICES * index;
    for (size_t i = 0; i < GEM_VERTICES; i++) {
        gesso_vec3_store(points[i], &mesh->streams[GESSO_STREAM_POSITION][3 * (first + i)]);
        gesso_scene_adapt_colour(scene, gem->colour, &mesh->streams[GESSO_STREAM_COLOUR][4 * (first + i)]);
    }
    for (size_t i = 0; i < GEM_INDICES; i++)
        mesh->indices[GEM_INDICES * index + i] = (uint32_t)first + corners[i];
}

static bool is_same_mesh(const GessoMesh *a, const GessoMesh *b)
{
    const size_t size = sizeof(float) * a->vertex_count;
    return a->vertex_count == b->vertex_count &&
           memcmp(a->streams[GESSO_STREAM_POSITION], b->streams[GESSO_STREAM_POSITION], 3 * size) == 0 &&
           memcmp(a->streams[GESSO_STREAM_COLOUR], b->streams[GESSO_STREAM_COLOUR], 4 * size) == 0;
}

void gesso_staging_job_add_skeleton(GessoStagingJob *job)
{
    GessoStaging *staging = job->staging;
    const GessoStockEffect stock = {.name = "overlay", .technique = "Bones", .format = GESSO_HAS_COLOUR};
    g_autoptr(GessoMaterial) material = gesso_stock_material_new(job, &stock);
    g_autoptr(GArray) gems = list_gems(job);
    if (!material || gems->len == 0)
        return;
    g_autoptr(GessoMesh) mesh = gesso_mesh_new(GESSO_HAS_COLOUR, GEM_VERTICES * gems->len, GEM_INDICES * gems->len);
    for (guint i = 0; i < gems->len; i++)
        cut_gem(job->scene, &g_array_index(gems, Gem, i), mesh, i);
    gesso_mesh_update_bounds(mesh);
    if (!staging->skeleton || !is_same_mesh(mesh, staging->skeleton)) {
        g_clear_pointer(&staging->skeleton, gesso_mesh_unref);
        staging->skeleton = g_steal_pointer(&mesh);
    }
    GessoDrawItem item = {.mesh = staging->skeleton,
                          .material = material,
                          .origin = staging->model->serial,
                          .layer = staging->model->parts->len > 0 ? GESSO_LAYER_ABOVE : GESSO_LAYER_SUBJECT};
    gesso_matrix_reset(item.world);
    gesso_scene_add_item(job->scene, &item);
}
