#include "runtime/navigation/cover.h"

#include "runtime/navigation/recipe.h"

/* Shares of an agent's height. */
#define KNEE 0.25F
#define CROUCHED_HEAD 0.45F
#define EYES 0.9F

#define FACING_COSINE 0.5F
#define STAIRS_RISE 0.3F /* Over their run. */
#define ALIKE_COSINE 0.8F
/* In radii. */
#define SAMPLE_SPACING 0.5F
#define SHOULDER 0.7F
#define LEAN_OUT 2.0F
#define SPACING 10.0F
#define CORNER_SPACING 4.0F

GessoCoverPoint gesso_cover_point_of(const GessoEntity *cover)
{
    const vec3s facing = gesso_entity_get_facing(cover);
    return (GessoCoverPoint){cover->position, glm_deg(atan2f(facing.x, facing.z)),
                             gesso_entity_has_keyword(cover, "height", "stand"),
                             (GessoLean)gesso_entity_get_number(cover, "lean")};
}

vec3s gesso_cover_point_get_facing(const GessoCoverPoint *point)
{
    return (vec3s){{sinf(glm_rad(point->heading)), 0, cosf(glm_rad(point->heading))}};
}

/* ---- Sets */

struct GessoCoverSet {
    float reach;
    GHashTable *squares; /* Of arrays of points. Squares far apart may share one. */
};

GessoCoverSet *gesso_cover_set_new(float reach)
{
    GessoCoverSet *set = g_new(GessoCoverSet, 1);
    *set = (GessoCoverSet){reach, g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
    return set;
}

void gesso_cover_set_free(GessoCoverSet *set)
{
    g_hash_table_unref(set->squares);
    g_free(set);
}

static void *find_square(const GessoCoverSet *set, vec3s position, int step_x, int step_z)
{
    const vec3s square = glms_vec3_clamp(glms_vec3_divs(position, set->reach), -1e9F, 1e9F);
    return GUINT_TO_POINTER((guint)((int)floorf(square.x) + step_x) * 40503U + (guint)((int)floorf(square.z) + step_z));
}

void gesso_cover_set_add(GessoCoverSet *set, const GessoCoverPoint *point)
{
    void *square = find_square(set, point->position, 0, 0);
    if (!g_hash_table_contains(set->squares, square))
        g_hash_table_insert(set->squares, square, g_array_new(false, false, sizeof *point));
    g_array_append_vals(g_hash_table_lookup(set->squares, square), point, 1);
}

bool gesso_cover_set_has_near(const GessoCoverSet *set, const GessoCoverPoint *point, float within)
{
    for (int step = 0; step < 9; step++) {
        const GArray *points =
            g_hash_table_lookup(set->squares, find_square(set, point->position, step % 3 - 1, step / 3 - 1));
        for (guint i = 0; points && i < points->len; i++) {
            const GessoCoverPoint *other = &g_array_index(points, GessoCoverPoint, i);
            if (glms_vec3_distance(other->position, point->position) < within &&
                cosf(glm_rad(other->heading - point->heading)) > ALIKE_COSINE)
                return true;
        }
    }
    return false;
}

/* ---- Finding */

typedef struct {
    const GessoGeometry *geometry;
    const GessoNavMesh *mesh;
    GessoNavRecipe recipe;
    float reach; /* From the edge of the mesh to what it runs along. */
} Finder;

typedef struct {
    GessoCoverPoint point;
    float rank; /* The lowest are placed first. */
} Candidate;

static bool cast(const Finder *finder, vec3s feet, float share, vec3s direction, float reach, GessoRayHit *hit)
{
    feet.y += share * finder->recipe.height;
    return gesso_geometry_cast_ray(finder->geometry, feet, direction, reach, gesso_solid_is_fixed, NULL, hit);
}

static bool is_hidden(const Finder *finder, vec3s feet, float share, vec3s facing)
{
    GessoRayHit hit;
    return cast(finder, feet, share, facing, finder->reach, &hit);
}

static vec3s step(vec3s from, vec3s direction, float distance)
{
    return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}

/* There is ground on that side and nothing stands on it, and from there one sees past the cover. */
static bool can_lean(const Finder *finder, const GessoCoverPoint *point, vec3s facing, vec3s side)
{
    const float share = point->is_standing ? EYES : CROUCHED_HEAD, out = LEAN_OUT * finder->recipe.radius;
    GessoRayHit hit;
    const vec3s feet = step(point->position, side, out);
    const float drop = CROUCHED_HEAD * finder->recipe.height + finder->recipe.climb;
    return cast(finder, feet, CROUCHED_HEAD, (vec3s){{0, -1, 0}}, drop, &hit) &&
           !cast(finder, feet, share, facing, 3 * finder->reach, &hit) &&
           !cast(finder, point->position, share, side, out + finder->recipe.radius / 2, &hit);
}

/* On stairs, a parapet that hides at one step is gone at the next. */
static bool is_on_stairs(const Finder *finder, vec3s feet, vec3s side)
{
    const float out = LEAN_OUT * finder->recipe.radius, up = CROUCHED_HEAD * finder->recipe.height;
    GessoRayHit hits[2];
    for (int i = 0; i < 2; i++)
        if (!cast(finder, step(feet, side, i ? out : -out), CROUCHED_HEAD, (vec3s){{0, -1, 0}}, 2 * up, &hits[i]))
            return false;
    const float before = feet.y - hits[0].point.y, after = hits[1].point.y - feet.y;
    return before * after > 0 && MIN(fabsf(before), fabsf(after)) > 0.05F &&
           fabsf(before + after) > 2 * out * STAIRS_RISE;
}

static bool try_place(const Finder *finder, vec3s feet, vec3s outward, Candidate *candidate)
{
    const GessoNavRecipe *recipe = &finder->recipe;
    GessoRayHit wall, ground;
    if (!cast(finder, feet, CROUCHED_HEAD, outward, finder->reach, &wall) || fabsf(wall.normal.y) > 0.6F)
        return false;
    const vec3s facing = glms_vec3_normalize((vec3s){{-wall.normal.x, 0, -wall.normal.z}});
    const vec3s left = {{facing.z, 0, -facing.x}}, right = glms_vec3_negate(left);
    /* The mesh's edge wavers by a cell or two; the points keep one distance from the wall. */
    const float gap = wall.distance * glms_vec3_dot(outward, facing);
    feet = step(feet, facing, MIN(gap - recipe->radius - 2 * recipe->cell_size, 0));
    if (glms_vec3_dot(outward, facing) < ALIKE_COSINE || !cast(finder, feet, CROUCHED_HEAD, (vec3s){{0, -1, 0}},
                                                               CROUCHED_HEAD * recipe->height + recipe->climb, &ground))
        return false;
    feet = ground.point;
    const vec3s shoulders[] = {step(feet, left, SHOULDER * recipe->radius),
                               step(feet, right, SHOULDER * recipe->radius)};
    GessoNavSpot spot;
    if (!is_hidden(finder, feet, KNEE, facing) || is_on_stairs(finder, feet, left) ||
        !is_hidden(finder, shoulders[0], CROUCHED_HEAD, facing) ||
        !is_hidden(finder, shoulders[1], CROUCHED_HEAD, facing) ||
        !gesso_nav_mesh_find_spot(finder->mesh, feet, recipe->cell_size, recipe->climb + recipe->cell_height, &spot))
        return false;
    GessoCoverPoint *point = &candidate->point;
    *point = (GessoCoverPoint){feet, .heading = glm_deg(atan2f(facing.x, facing.z))};
    point->is_standing = is_hidden(finder, feet, EYES, facing) && is_hidden(finder, feet, 0.7F, facing);
    point->lean = (can_lean(finder, point, facing, left) ? GESSO_LEAN_LEFT : 0) |
                  (can_lean(finder, point, facing, right) ? GESSO_LEAN_RIGHT : 0);
    /* By the place along the wall, and not by the order of the mesh's edges, which a change far away may alter. */
    candidate->rank = glms_vec3_dot(feet, left);
    return true;
}

static int compare_candidates(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    const int sides = __builtin_popcount(second->point.lean) - __builtin_popcount(first->point.lean);
    return sides ? sides : (first->rank > second->rank) - (first->rank < second->rank);
}

static void mark_island(const Finder *finder, vec3s place, bool *are_used)
{
    GessoNavSpot spot;
    if (gesso_nav_mesh_find_spot(finder->mesh, place, GESSO_NAV_SNAP, GESSO_NAV_SNAP, &spot))
        are_used[spot.island] = true;
}

static bool *find_used_islands(const Finder *finder)
{
    static const GessoEntityKind kinds[] = {GESSO_ENTITY_START, GESSO_ENTITY_SPAWNER, GESSO_ENTITY_MARKER,
                                            GESSO_ENTITY_ROUTE};
    const GessoLevel *level = gesso_geometry_get_level(finder->geometry);
    bool *are_used = g_new0(bool, gesso_nav_mesh_get_facts(finder->mesh)->islands + 1);
    are_used[0] = true;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        for (const GessoEntity *const *entity = gesso_level_list(level, kinds[i]); *entity; entity++) {
            const vec3s first = (*entity)->point_count ? (*entity)->points[0] : glms_vec3_zero();
            mark_island(finder, gesso_entity_to_world(*entity, first), are_used);
        }
    return are_used;
}

static GArray *list_candidates(const Finder *finder)
{
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    g_autoptr(GArray) edges = gesso_nav_mesh_list_edges(finder->mesh);
    g_autofree bool *are_used = find_used_islands(finder);
    for (guint i = 0; i < edges->len; i++) {
        const GessoNavEdge *edge = &g_array_index(edges, GessoNavEdge, i);
        const float spacing = MAX(SAMPLE_SPACING * finder->recipe.radius, 0.1F);
        const int count = (int)ceilf(glms_vec3_distance(edge->from, edge->to) / spacing);
        for (int k = 0; k < count && are_used[edge->island]; k++) {
            Candidate candidate;
            const vec3s feet = glms_vec3_lerp(edge->from, edge->to, ((float)k + 0.5F) / (float)count);
            if (try_place(finder, feet, edge->outward, &candidate))
                g_array_append_val(candidates, candidate);
        }
    }
    g_array_sort(candidates, compare_candidates);
    return candidates;
}

GArray *gesso_cover_find(const GessoGeometry *geometry, const GessoEntity *agent, const GessoNavMesh *mesh)
{
    Finder finder = {geometry, mesh, .recipe = gesso_nav_recipe_of(agent)};
    finder.reach = 1.5F * finder.recipe.radius + 4 * finder.recipe.cell_size;
    const float radius = MAX(finder.recipe.radius, 0.2F);
    g_autoptr(GArray) candidates = list_candidates(&finder);
    g_autoptr(GessoCoverSet) taken = gesso_cover_set_new(SPACING * radius);
    GArray *points = g_array_new(false, false, sizeof(GessoCoverPoint));
    for (guint i = 0; i < candidates->len; i++) {
        const GessoCoverPoint *point = &g_array_index(candidates, Candidate, i).point;
        if (gesso_cover_set_has_near(taken, point, (point->lean ? CORNER_SPACING : SPACING) * radius))
            continue;
        gesso_cover_set_add(taken, point);
        g_array_append_vals(points, point, 1);
    }
    return points;
}

/* ---- Threats */

vec3s gesso_cover_find_eyes(const GessoGeometry *geometry, const GessoEntity *agent, vec3s place)
{
    const float height = gesso_entity_get_number(agent, "height");
    const vec3s start = {{place.x, place.y + 0.05F, place.z}};
    GessoRayHit ground;
    if (gesso_geometry_cast_ray(geometry, start, (vec3s){{0, -1, 0}}, height, gesso_solid_is_fixed, NULL, &ground))
        place.y = ground.point.y + EYES * height;
    return place;
}

vec3s gesso_cover_point_get_head(const GessoCoverPoint *point, const GessoEntity *agent)
{
    vec3s head = point->position;
    head.y += (point->is_standing ? EYES : CROUCHED_HEAD) * gesso_entity_get_number(agent, "height");
    return head;
}

bool gesso_cover_point_faces(const GessoCoverPoint *point, vec3s threat)
{
    const vec3s towards = {{threat.x - point->position.x, 0, threat.z - point->position.z}};
    return glms_vec3_dot(glms_vec3_normalize(towards), gesso_cover_point_get_facing(point)) >= FACING_COSINE;
}

static bool can_hide(const GessoSolid *solid, void *ignored)
{
    return solid->entity != ignored && gesso_solid_is_fixed(solid, NULL);
}

bool gesso_cover_point_is_exposed(const GessoCoverPoint *point, const GessoGeometry *geometry, const GessoEntity *agent,
                                  vec3s eyes, const GessoEntity *ignored)
{
    const vec3s head = gesso_cover_point_get_head(point, agent);
    const float distance = glms_vec3_distance(head, eyes);
    GessoRayHit hit;
    return distance < 0.01F ||
           !gesso_geometry_cast_ray(geometry, head, glms_vec3_divs(glms_vec3_sub(eyes, head), distance), distance,
                                    can_hide, (void *)ignored, &hit);
}
