/* Rays and boxes against a level's triangles. A mesh's tree is searched in the mesh's own space, and each triangle
 * that it offers is tested in the world. */
#include "runtime/animation/matrices.h"
#include "runtime/level/geometry/geometry-private.h"
#include "runtime/level/geometry/transforms.h"

#include <float.h>

enum { FEW_TRIANGLES = 16 }; /* Quicker to test than to search. */

#define SLACK 1e-3F         /* Metres, for what moving between spaces rounds away. */
#define THINNEST_SINE 1e-7  /* Of a triangle's angle. Below, its normal is noise. */
#define SMALLEST_AREA 1e-12 /* Square metres. */

static const GessoBoxTree *get_tree(const GessoGeometry *geometry)
{
    GessoBoxTree **tree = geometry->lender ? &geometry->lender->tree : &((GessoGeometry *)geometry)->tree;
    if (g_once_init_enter(tree)) {
        g_autofree GessoBox *boxes = g_new(GessoBox, geometry->solids->len + 1);
        for (guint i = 0; i < geometry->solids->len; i++) {
            memcpy(boxes[i].min, gesso_geometry_get_solid(geometry, i)->min, sizeof boxes[i].min);
            memcpy(boxes[i].max, gesso_geometry_get_solid(geometry, i)->max, sizeof boxes[i].max);
        }
        g_once_init_leave(tree, gesso_box_tree_new(boxes, geometry->solids->len));
    }
    return *tree;
}

static void get_corners(const GessoSolid *solid, uint32_t triangle, vec3s corners[3])
{
    const GessoMesh *mesh = solid->mesh;
    for (size_t i = 0; i < 3; i++) {
        const size_t vertex = mesh->indices[(size_t)triangle * 3 + i];
        corners[i] = gesso_matrix_apply(solid->world, &mesh->streams[GESSO_STREAM_POSITION][vertex * 3], 1);
    }
}

typedef struct {
    double x, y, z;
} Exact;

static Exact subtract(vec3s a, vec3s b)
{
    return (Exact){(double)a.x - b.x, (double)a.y - b.y, (double)a.z - b.z};
}

static Exact cross(Exact a, Exact b)
{
    return (Exact){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(Exact a, Exact b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static bool has_area(Exact first, Exact second)
{
    const Exact normal = cross(first, second);
    const double square = dot(normal, normal);
    return isfinite(square) && square > 4 * SMALLEST_AREA * SMALLEST_AREA &&
           square > THINNEST_SINE * THINNEST_SINE * dot(first, first) * dot(second, second);
}

/* False where all of its triangles are to be tested. */
static bool find_inverse(const GessoSolid *solid, float inverse[16])
{
    return solid->mesh->index_count / 3 > FEW_TRIANGLES && gesso_matrix_invert(solid->world, inverse);
}

static void visit_all(const GessoSolid *solid, GessoIndexFunc visit, void *data)
{
    for (uint32_t i = 0; i < solid->mesh->index_count / 3; i++)
        visit(i, data);
}

static float find_slack(vec3s point)
{
    return SLACK + 8 * FLT_EPSILON * glms_vec3_max(glms_vec3_abs(point));
}

typedef struct {
    const GessoGeometry *geometry;
    vec3s from, direction;
    GessoSolidFilter filter;
    void *data;
    const GessoSolid *solid;
    GessoRayHit hit;
} Cast;

/* Möller and Trumbore's test. Edges are a hair wider, so that no ray slips between two triangles. */
static void cast_at_triangle(uint32_t triangle, void *data)
{
    const double hair = 1e-7;
    Cast *cast = data;
    vec3s corners[3];
    get_corners(cast->solid, triangle, corners);
    const Exact direction = {cast->direction.x, cast->direction.y, cast->direction.z};
    const Exact first = subtract(corners[1], corners[0]);
    const Exact second = subtract(corners[2], corners[0]);
    const Exact across = cross(direction, second);
    const double facing = dot(first, across);
    if (facing == 0)
        return;
    const Exact offset = subtract(cast->from, corners[0]);
    const Exact lift = cross(offset, first);
    const double u = dot(offset, across) / facing;
    const double v = dot(direction, lift) / facing;
    const double distance = dot(second, lift) / facing;
    if (!(u >= -hair && v >= -hair && u + v <= 1 + hair && distance >= 0 && distance <= cast->hit.distance) ||
        !has_area(first, second))
        return;
    const Exact normal = facing > 0 ? cross(first, second) : cross(second, first);
    cast->hit.solid = cast->solid;
    cast->hit.distance = (float)distance;
    cast->hit.normal = gesso_vec3_unit(gesso_vec3((float)normal.x, (float)normal.y, (float)normal.z));
    cast->hit.point =
        gesso_vec3((float)(cast->from.x + direction.x * distance), (float)(cast->from.y + direction.y * distance),
                   (float)(cast->from.z + direction.z * distance));
}

static void cast_at_solid(uint32_t index, void *data)
{
    Cast *cast = data;
    cast->solid = gesso_geometry_get_solid(cast->geometry, index);
    if (cast->filter && !cast->filter(cast->solid, cast->data))
        return;
    float inverse[16];
    if (!find_inverse(cast->solid, inverse)) {
        visit_all(cast->solid, cast_at_triangle, cast);
        return;
    }
    const vec3s from = gesso_matrix_apply(inverse, cast->from.raw, 1);
    const vec3s direction = gesso_matrix_apply(inverse, cast->direction.raw, 0);
    const float slack = find_slack(cast->from);
    float margin[3];
    for (int axis = 0; axis < 3; axis++)
        margin[axis] = slack * (fabsf(inverse[axis]) + fabsf(inverse[4 + axis]) + fabsf(inverse[8 + axis]));
    gesso_box_tree_trace(gesso_mould_mesh_get_tree(cast->geometry->surfaces->pdata[index]), from.raw, direction.raw,
                         &cast->hit.distance, margin, cast_at_triangle, cast);
}

bool gesso_geometry_cast_ray(const GessoGeometry *geometry, vec3s from, vec3s direction, float reach,
                             GessoSolidFilter filter, void *data, GessoRayHit *hit)
{
    Cast cast = {geometry, from, direction, filter, data, .hit = {.distance = reach}};
    const vec3s margin = glms_vec3_broadcast(find_slack(from));
    gesso_box_tree_trace(get_tree(geometry), from.raw, direction.raw, &cast.hit.distance, margin.raw, cast_at_solid,
                         &cast);
    gesso_geometry_cast_at_grounds(geometry, from, direction, filter, data, &cast.hit);
    if (cast.hit.solid && hit)
        *hit = cast.hit;
    return cast.hit.solid != NULL;
}

typedef struct {
    const GessoGeometry *geometry;
    GessoBox box;
    GArray *found; /* The indices of solids. */
    const GessoSolid *solid;
    bool is_mirrored;
    GessoTriangleFunc visit;
    void *data;
} Gathering;

static void gather_triangle(uint32_t triangle, void *data)
{
    const Gathering *gathering = data;
    vec3s corners[3];
    get_corners(gathering->solid, triangle, corners);
    GessoBox box;
    gesso_vec3_store(glms_vec3_minv(corners[0], glms_vec3_minv(corners[1], corners[2])), box.min);
    gesso_vec3_store(glms_vec3_maxv(corners[0], glms_vec3_maxv(corners[1], corners[2])), box.max);
    if (!gesso_box_touches(&box, &gathering->box) ||
        !has_area(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])))
        return;
    const vec3s mirrored[3] = {corners[0], corners[2], corners[1]};
    gathering->visit(gathering->is_mirrored ? mirrored : corners, gathering->solid, gathering->data);
}

static void gather_solid(Gathering *gathering, uint32_t index)
{
    const GessoSolid *solid = gesso_geometry_get_solid(gathering->geometry, index);
    gathering->solid = solid;
    gathering->is_mirrored = gesso_matrix_get_determinant(solid->world) < 0;
    float inverse[16];
    if (!find_inverse(solid, inverse)) {
        visit_all(solid, gather_triangle, gathering);
        return;
    }
    const float slack = MAX(find_slack(gesso_vec3_load(solid->min)), find_slack(gesso_vec3_load(solid->max)));
    GessoBox shared;
    for (int axis = 0; axis < 3; axis++) {
        shared.min[axis] = MAX(gathering->box.min[axis], solid->min[axis]) - slack;
        shared.max[axis] = MIN(gathering->box.max[axis], solid->max[axis]) + slack;
    }
    GessoBox local;
    gesso_box_transform(shared.min, shared.max, inverse, local.min, local.max);
    gesso_box_tree_search(gesso_mould_mesh_get_tree(gathering->geometry->surfaces->pdata[index]), &local,
                          gather_triangle, gathering);
}

static void note_solid(uint32_t index, void *data)
{
    const Gathering *gathering = data;
    const GessoSolid *solid = gesso_geometry_get_solid(gathering->geometry, index);
    GessoBox box;
    memcpy(box.min, solid->min, sizeof box.min);
    memcpy(box.max, solid->max, sizeof box.max);
    if (gesso_solid_is_fixed(solid, NULL) && gesso_box_touches(&box, &gathering->box))
        g_array_append_val(gathering->found, index);
}

static int compare_indices(gconstpointer a, gconstpointer b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

/* Solids come in the level's order and not the tree's, which a change far away could alter. */
void gesso_geometry_visit_coarse_triangles(const GessoGeometry *geometry, const float min[3], const float max[3],
                                           int most_cells, GessoTriangleFunc visit, void *data)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Gathering gathering = {.geometry = geometry, .found = found, .visit = visit, .data = data};
    memcpy(gathering.box.min, min, sizeof gathering.box.min);
    memcpy(gathering.box.max, max, sizeof gathering.box.max);
    gesso_box_tree_search(get_tree(geometry), &gathering.box, note_solid, &gathering);
    g_array_sort(found, compare_indices);
    for (guint i = 0; i < found->len; i++)
        gather_solid(&gathering, g_array_index(found, uint32_t, i));
    if (most_cells > 0)
        gesso_geometry_visit_grounds(geometry, &gathering.box, most_cells, visit, data);
}

void gesso_geometry_visit_triangles(const GessoGeometry *geometry, const float min[3], const float max[3],
                                    GessoTriangleFunc visit, void *data)
{
    gesso_geometry_visit_coarse_triangles(geometry, min, max, GESSO_TERRAIN_MOST_SAMPLES, visit, data);
}
