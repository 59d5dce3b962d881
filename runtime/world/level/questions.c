/* Paths, rays, cover and regions. */
#include "runtime/animation/matrices.h"
#include "runtime/level/volume.h"
#include "runtime/navigation/cover.h"
#include "runtime/navigation/path.h"
#include "runtime/world/level/level-private.h"

#include <cglm/mat4.h>
#include <string.h>

static const GessoEntity *need_agent(GessoWorldLevel *level, GessoEntityId id)
{
    if (id.generation == 0)
        return gesso_level_find_agent(gesso_world_level_get(level), NULL);
    const GessoEntity *agent = gesso_world_level_need_entity(level, id);
    if (!agent || agent->kind == GESSO_ENTITY_AGENT)
        return agent;
    gesso_world_fail(level->world, GESSO_ERROR_ARGUMENT, "that <%s> is no agent", agent->type->schema.name);
    return NULL;
}

static const GessoNavMesh *need_mesh(GessoWorldLevel *level, const GessoEntity *agent)
{
    const GessoNavMeshes *meshes = gesso_world_level_get_present_meshes(level);
    const GessoNavMesh *mesh = gesso_nav_meshes_find(meshes, agent);
    const GessoFindings *findings = gesso_nav_meshes_get_findings(meshes);
    if (!mesh)
        gesso_world_fail(level->world, GESSO_ERROR_NOT_FOUND, "the agent has no nav-mesh. %s",
                         findings->len > 0 ? gesso_findings_get(findings, 0)->message
                                           : "A large terrain needs nav-bounds.");
    return mesh;
}

bool gesso_level_find_path(GessoWorld *world, const GessoPathQuery *query, GessoLevelPath *path)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    GessoPathQuery asked;
    if (!level || !gesso_world_take(world, &asked, sizeof asked, query) ||
        !gesso_world_check_point(world, query ? asked.from : NULL) || !gesso_world_check_point(world, asked.to))
        return false;
    const GessoEntity *agent = need_agent(level, asked.agent);
    const GessoNavMesh *mesh = agent ? need_mesh(level, agent) : NULL;
    if (!mesh)
        return false;
    g_autoptr(GessoNavPath) found = gesso_nav_path_find(mesh, gesso_vec3_load(asked.from), gesso_vec3_load(asked.to));
    if (found->outcome == GESSO_NAV_START_IS_OFF || found->outcome == GESSO_NAV_END_IS_OFF)
        return gesso_world_fail(world, GESSO_ERROR_NOT_FOUND, "the path's %s is off the nav-mesh",
                                found->outcome == GESSO_NAV_START_IS_OFF ? "start" : "end");
    g_array_set_size(level->corners, 0);
    for (guint i = 0; i < found->corners->len; i++) {
        const GessoNavCorner *corner = &g_array_index(found->corners, GessoNavCorner, i);
        const GessoPathCorner ours = {{corner->point.x, corner->point.y, corner->point.z}, corner->jumps};
        g_array_append_val(level->corners, ours);
    }
    const GessoLevelPath ours = {.is_complete = found->outcome == GESSO_NAV_REACHED,
                                 .length = (float)found->length,
                                 .corners = (const GessoPathCorner *)(void *)level->corners->data,
                                 .corner_count = level->corners->len};
    return gesso_world_give(world, path, &ours, sizeof ours);
}

/* ---- Rays */

typedef struct {
    vec3s from, direction;
    GessoRayHit hit; /* Its distance is the reach, until it has a solid. */
} Ray;

static bool collides(const GessoSolid *solid, void *unused)
{
    return solid->collides;
}

static bool is_of(const GessoSolid *solid, void *entity)
{
    return solid->entity == entity && solid->collides;
}

static bool passes_near(const Ray *ray, vec3s point, float radius)
{
    const vec3s apart = glms_vec3_sub(point, ray->from);
    const float along = CLAMP(glms_vec3_dot(apart, ray->direction), 0, ray->hit.distance);
    return glms_vec3_distance(apart, glms_vec3_scale(ray->direction, along)) <= radius;
}

/* The geometry has a body where it was written, so the ray is taken there. */
static void cast_at_body(const GessoGeometry *geometry, const GessoBodyState *body, Ray *ray)
{
    const int index = gesso_level_find_index(gesso_geometry_get_level(geometry), body->entity->id);
    if (!passes_near(ray, gesso_vec3_load(body->world + 12),
                     2 * gesso_geometry_measure_entity(geometry, (size_t)index).radius))
        return;
    mat4 back;
    mat4 forth;
    memcpy(forth, body->world, sizeof forth);
    glm_mat4_inv(forth, back);
    gesso_matrix_chain((float *)back, body->entity->world, (float *)back);
    glm_mat4_inv(back, forth);
    const vec3s direction = glms_vec3_normalize(gesso_matrix_apply((float *)back, ray->direction.raw, 0));
    GessoRayHit hit;
    if (!gesso_geometry_cast_ray(geometry, gesso_matrix_apply((float *)back, ray->from.raw, 1), direction,
                                 ray->hit.distance, is_of, (gpointer)body->entity, &hit))
        return;
    hit.point = gesso_matrix_apply((float *)forth, hit.point.raw, 1);
    hit.normal = glms_vec3_normalize(gesso_matrix_apply((float *)forth, hit.normal.raw, 0));
    ray->hit = hit;
}

bool gesso_level_cast_ray(GessoWorld *world, const float from[3], const float to[3], GessoLevelHit *hit)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    if (!level || !gesso_world_check_point(world, from) || !gesso_world_check_point(world, to))
        return false;
    const vec3s way = glms_vec3_sub(gesso_vec3_load(to), gesso_vec3_load(from));
    const float reach = glms_vec3_norm(way);
    if (!isnormal(reach))
        return false;
    Ray ray = {gesso_vec3_load(from), glms_vec3_divs(way, reach), {.distance = reach}};
    const GessoPlayFrame *frame = gesso_world_level_show(level);
    GessoRayHit fixed;
    if (gesso_geometry_cast_ray(gesso_world_level_peek_geometry(level), ray.from, ray.direction, reach,
                                frame ? gesso_solid_is_fixed : collides, NULL, &fixed))
        ray.hit = fixed;
    for (guint i = 0; frame && i < frame->bodies->len; i++)
        if (g_array_index(frame->bodies, GessoBodyState, i).entity)
            cast_at_body(level->geometry, &g_array_index(frame->bodies, GessoBodyState, i), &ray);
    if (!ray.hit.solid)
        return false;
    GessoLevelHit ours = {.entity = gesso_world_level_identify(level, ray.hit.solid->entity),
                          .distance = ray.hit.distance};
    memcpy(ours.position, ray.hit.point.raw, sizeof ours.position);
    memcpy(ours.normal, ray.hit.normal.raw, sizeof ours.normal);
    return !hit || gesso_world_give(world, hit, &ours, sizeof ours);
}

/* ---- Cover and regions */

static int compare_distances(gconstpointer a, gconstpointer b, gpointer point)
{
    const float first = glms_vec3_distance((*(const GessoEntity *const *)a)->position, *(const vec3s *)point);
    const float second = glms_vec3_distance((*(const GessoEntity *const *)b)->position, *(const vec3s *)point);
    return (first > second) - (first < second);
}

static bool hides_from(const GessoGeometry *geometry, const GessoEntity *cover, const GessoEntity *agent, vec3s eyes)
{
    const GessoCoverPoint point = gesso_cover_point_of(cover);
    return gesso_cover_point_faces(&point, eyes) && !gesso_cover_point_is_exposed(&point, geometry, agent, eyes, NULL);
}

size_t gesso_level_find_cover(GessoWorld *world, const GessoCoverQuery *query, GessoEntityId *ids, size_t capacity)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    GessoCoverQuery asked;
    if (!level || !gesso_world_take(world, &asked, sizeof asked, query))
        return 0;
    if (isnan(asked.radius) || asked.radius < 0)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "a radius is 0 metres or more");
    const GessoEntity *agent = need_agent(level, asked.agent);
    if (!agent || !gesso_world_check_point(world, query ? asked.position : NULL) ||
        (asked.threat && !gesso_world_check_point(world, asked.threat)))
        return 0;
    vec3s near = gesso_vec3_load(asked.position);
    const GessoGeometry *geometry = gesso_world_level_peek_geometry(level);
    const vec3s eyes = asked.threat ? gesso_cover_find_eyes(geometry, agent, gesso_vec3_load(asked.threat)) : near;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    const GessoEntity *const *cover = gesso_level_list(gesso_world_level_get(level), GESSO_ENTITY_COVER);
    for (; *cover; cover++)
        if ((asked.radius == 0 || glms_vec3_distance((*cover)->position, near) <= asked.radius) &&
            (!asked.threat || hides_from(geometry, *cover, agent, eyes)))
            g_ptr_array_add(found, (gpointer)*cover);
    g_ptr_array_sort_with_data(found, compare_distances, &near);
    GessoEntityList list = {ids, capacity, 0};
    for (guint i = 0; i < found->len; i++)
        gesso_entity_list_add(&list, level, found->pdata[i]);
    return list.count;
}

size_t gesso_level_find_regions(GessoWorld *world, const float point[3], GessoEntityId *ids, size_t capacity)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    if (!level || !gesso_world_check_point(world, point))
        return 0;
    GessoEntityList list = {ids, capacity, 0};
    const GessoEntity *const *region = gesso_level_list(gesso_world_level_get(level), GESSO_ENTITY_REGION);
    for (; *region; region++) {
        const GessoVolume volume = gesso_volume_of(*region);
        if (gesso_volume_holds(&volume, gesso_vec3_load(point)))
            gesso_entity_list_add(&list, level, *region);
    }
    return list.count;
}
