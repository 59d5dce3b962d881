#include "runtime/scenery/merging.h"

#include "runtime/animation/matrices.h"
#include "runtime/render/placement.h"
#include "runtime/render/refraction/refraction.h"

static bool is_opaque(const GessoMaterial *material)
{
    const GessoEffect *effect = material->effect;
    if (material->technique >= effect->technique_count)
        return false;
    const GessoTechnique *technique = &effect->techniques[material->technique];
    return technique->pass_count == 1 && !technique->passes[0].states.blend.enabled && !gesso_effect_refracts(effect);
}

/* Its pattern follows the mesh's own positions, which merging would move. The material has a pass. */
static bool is_solid(const GessoMaterial *material)
{
    const GessoPass *pass = material->effect->techniques[material->technique].passes;
    return g_strcmp0(pass->stages[GESSO_STAGE_VERTEX].entry, "GessoSolidVS") == 0;
}

/* An item that does not keep its shape has an effect of the user's, which may read where its origin is. */
static bool can_merge(const GessoDrawItem *item)
{
    return item->keeps_shape && !item->bones && !item->motion &&
           (item->layer == GESSO_LAYER_ABOVE || (is_opaque(item->material) && !is_solid(item->material)));
}

static bool belong_together(const GessoDrawItem *a, const GessoDrawItem *b)
{
    return a->material == b->material && a->mesh->format == b->mesh->format && a->layer == b->layer &&
           a->is_moving == b->is_moving;
}

static void place_vertices(GessoMesh *mesh, size_t first, const GessoDrawItem *item, bool is_mirrored)
{
    const float *world = item->world;
    const GessoAxes axes = {gesso_vec3_load(world), gesso_vec3_load(world + 4), gesso_vec3_load(world + 8)};
    const GessoAxes across = {glms_vec3_cross(axes.y, axes.z), glms_vec3_cross(axes.z, axes.x),
                              glms_vec3_cross(axes.x, axes.y)};
    const float sign = is_mirrored ? -1 : 1;
    for (size_t i = first; i < first + item->mesh->vertex_count; i++) {
        float *position = mesh->streams[GESSO_STREAM_POSITION] + 3 * i;
        gesso_vec3_store(gesso_matrix_apply(world, position, 1), position);
        if (mesh->streams[GESSO_STREAM_NORMAL]) {
            float *normal = mesh->streams[GESSO_STREAM_NORMAL] + 3 * i;
            const vec3s turned = gesso_vec3_unit(gesso_axes_apply(&across, gesso_vec3_load(normal)));
            gesso_vec3_store(glms_vec3_scale(turned, sign), normal);
        }
        if (mesh->streams[GESSO_STREAM_TANGENT]) {
            float *tangent = mesh->streams[GESSO_STREAM_TANGENT] + 4 * i;
            gesso_vec3_store(gesso_vec3_unit(gesso_matrix_apply(world, tangent, 0)), tangent);
            tangent[3] *= sign;
        }
    }
}

static void copy_item(GessoMesh *mesh, uint32_t first, uint32_t *indices, const GessoDrawItem *item)
{
    const GessoMesh *source = item->mesh;
    const bool is_mirrored = gesso_item_is_mirrored(item);
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++) {
        const size_t width = gesso_stream_get_width(stream);
        if (source->streams[stream])
            memcpy(mesh->streams[stream] + width * first, source->streams[stream],
                   sizeof(float) * width * source->vertex_count);
    }
    place_vertices(mesh, first, item, is_mirrored);
    for (uint32_t i = 0; i < source->index_count / 3 * 3; i++)
        indices[i] = first + source->indices[is_mirrored ? i - i % 3 + (3 - i % 3) % 3 : i];
}

static void add_as_one(GessoScene *scene, const GPtrArray *items)
{
    const GessoDrawItem *const *each = (const void *)items->pdata;
    uint32_t vertices = 0;
    uint32_t indices = 0;
    for (guint i = 0; i < items->len; i++) {
        vertices += each[i]->mesh->vertex_count;
        indices += each[i]->mesh->index_count / 3 * 3;
    }
    g_autoptr(GessoMesh) mesh = gesso_mesh_new(each[0]->mesh->format, vertices, indices);
    vertices = indices = 0;
    for (guint i = 0; i < items->len; i++) {
        copy_item(mesh, vertices, mesh->indices + indices, each[i]);
        vertices += each[i]->mesh->vertex_count;
        indices += each[i]->mesh->index_count / 3 * 3;
    }
    gesso_mesh_update_bounds(mesh);
    GessoDrawItem merged = *each[0];
    merged.mesh = mesh;
    merged.origin = 0;
    gesso_matrix_reset(merged.world);
    gesso_scene_add_item(scene, &merged);
}

static GPtrArray *find_heap(GPtrArray *heaps, const GessoDrawItem *item)
{
    for (guint i = 0; i < heaps->len; i++)
        if (belong_together(((GPtrArray *)heaps->pdata[i])->pdata[0], item))
            return heaps->pdata[i];
    g_ptr_array_add(heaps, g_ptr_array_new());
    return heaps->pdata[heaps->len - 1];
}

void gesso_scene_add_merged(GessoScene *scene, const GessoScene *loose, uint32_t most_vertices)
{
    g_autoptr(GPtrArray) heaps = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < loose->items->len; i++) {
        GessoDrawItem *item = &g_array_index(loose->items, GessoDrawItem, i);
        if (item->mesh->vertex_count <= most_vertices && can_merge(item))
            g_ptr_array_add(find_heap(heaps, item), item);
        else
            gesso_scene_add_item(scene, item);
    }
    for (guint i = 0; i < heaps->len; i++) {
        const GPtrArray *heap = heaps->pdata[i];
        if (heap->len == 1)
            gesso_scene_add_item(scene, heap->pdata[0]);
        else
            add_as_one(scene, heap);
    }
}
