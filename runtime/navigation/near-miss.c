/* Dijkstra's search over islands. From points along an island's edge it tries the straight walk to the islands that
 * are near, and a walk costs more the further it is from fitting the agent. */
#include "runtime/navigation/near-miss.h"

#include "runtime/navigation/mesh-private.h"

#define REACH 12.0F      /* Metres to the last island, */
#define SHORT_REACH 3.0F /* and to one on the way. */
#define HOPELESS 1.0F    /* A shortfall that is no near miss. */
#define PER_METRE 0.03F  /* Costs, beside the shortfall: of the walk, */
#define PER_DETOUR 1e-4F /* of each metre out of the straight way, */
#define PER_PLACE 0.3F   /* and of each place. */
enum { MOST_ISLANDS = 8, MOST_SAMPLES = 6000 };

typedef struct {
    float cost;
    bool is_done;
    GessoNavNearMiss miss;
} Island;

typedef struct {
    const GessoNavProbe *probe;
    const GessoNavMesh *mesh;
    vec3s from, to;
    bool is_backward; /* It begins with the smaller island, which may be the goal's. */
    uint32_t last;
    Island *islands;
    const GessoNavEdge *edge; /* That is being tried, */
    vec3s point;              /* at this point. */
} Search;

/* ---- One walk */

static float measure_room(const GessoNavProbe *probe, vec3s from, vec3s direction, float reach)
{
    GessoRayHit hit;
    const bool hits =
        gesso_geometry_cast_ray(probe->geometry, from, direction, reach, gesso_solid_is_fixed, NULL, &hit);
    return hits ? hit.distance : reach;
}

static bool is_walled(const GessoNavProbe *probe, vec3s from, vec3s to, vec3s direction)
{
    const float distance = gesso_nav_measure_across(from, to), ground = MAX(from.y, to.y);
    const vec3s knees = {{from.x, ground + probe->recipe.height / 4, from.z}};
    const vec3s chest = {{from.x, ground + probe->recipe.height * 0.6F, from.z}};
    return measure_room(probe, knees, direction, distance) < distance &&
           measure_room(probe, chest, direction, distance) < distance;
}

static float measure_width(const GessoNavProbe *probe, vec3s feet, vec3s direction)
{
    const vec3s waist = {{feet.x, feet.y + probe->recipe.height / 2, feet.z}}, side = {{direction.z, 0, -direction.x}};
    return measure_room(probe, waist, side, 2 * probe->recipe.radius) +
           measure_room(probe, waist, glms_vec3_negate(side), 2 * probe->recipe.radius);
}

/* The riser of a model, or a slab that floats, is not met as a wall of known height. */
static bool is_plain_rise(const GessoNavRecipe *recipe, const GessoHindrance *found, float rise)
{
    if (rise <= recipe->climb)
        return false;
    return (found->kind == GESSO_HINDRANCE_WALL && found->measure == 0) ||
           (found->kind == GESSO_HINDRANCE_CEILING && found->measure < rise + recipe->cell_height) ||
           (found->kind == GESSO_HINDRANCE_NONE && rise > recipe->height);
}

static GessoHindrance walk(const GessoNavProbe *probe, vec3s from, vec3s to, vec3s direction)
{
    const GessoNavRecipe *recipe = &probe->recipe;
    const float slack = recipe->climb + 2 * recipe->cell_height, distance = gesso_nav_measure_across(from, to);
    const GessoHindrance start = gesso_nav_probe_stand(probe, from, slack, slack);
    if (start.kind != GESSO_HINDRANCE_NONE)
        return (GessoHindrance){.kind = GESSO_HINDRANCE_WALL};
    GessoHindrance found = gesso_nav_probe_walk(probe, &start, direction, distance);
    const bool has_strayed = found.kind == GESSO_HINDRANCE_NONE && fabsf(found.point.y - to.y) > slack;
    if (found.kind == GESSO_HINDRANCE_NONE && !has_strayed)
        return gesso_nav_probe_walk(probe, &start, direction, distance / 2);
    const GessoHindrance end = gesso_nav_probe_stand(probe, to, slack, slack);
    if (is_plain_rise(recipe, &found, end.point.y - start.point.y))
        return (GessoHindrance){GESSO_HINDRANCE_WALL, end.entity, end.point.y - start.point.y, .point = found.point};
    return has_strayed ? (GessoHindrance){.kind = GESSO_HINDRANCE_WALL} : found;
}

/* 0 where the agent would just fit. */
static float measure_shortfall(const Search *search, const GessoHindrance *found, vec3s direction)
{
    const GessoNavRecipe *recipe = &search->probe->recipe;
    GessoNavSpot spot;
    switch (found->kind) {
    case GESSO_HINDRANCE_NONE:
        if (gesso_nav_mesh_find_spot(search->mesh, found->point, 0.01F, recipe->climb + recipe->cell_height, &spot))
            return HOPELESS; /* It only crosses other ground. */
        return MAX(1 - measure_width(search->probe, found->point, direction) / (2 * recipe->radius), 0.1F);
    case GESSO_HINDRANCE_CEILING:
        return 1 - found->measure / recipe->height;
    case GESSO_HINDRANCE_STEEP:
        return (found->measure - recipe->slope) / 60;
    case GESSO_HINDRANCE_WALL:
        return found->measure > 0 ? (found->measure - recipe->climb) / recipe->height : HOPELESS;
    case GESSO_HINDRANCE_DROP:
        return isinf(found->measure) ? 0.7F : (found->measure - recipe->climb) / recipe->height;
    case GESSO_HINDRANCE_BLOCKER:
        return 0.1F;
    default:
        return 0.5F;
    }
}

/* Then it is two walks, each with a hindrance of its own. */
static bool crosses_other_island(const Search *search, const GessoNavSpot *end)
{
    const GessoNavRecipe *recipe = &search->probe->recipe;
    const int count = (int)(gesso_nav_measure_across(search->point, end->point) / MAX(2 * recipe->radius, 0.25F));
    for (int i = 1; i < count; i++) {
        const vec3s point = glms_vec3_lerp(search->point, end->point, (float)i / (float)count);
        GessoNavSpot spot;
        if (gesso_nav_mesh_find_spot(search->mesh, point, 0.01F, recipe->height / 2, &spot) &&
            spot.island != end->island && spot.island != search->edge->island)
            return true;
    }
    return false;
}

static void try_walk(Search *search, const GessoNavSpot *spot)
{
    const vec3s from = search->is_backward ? spot->point : search->point;
    const vec3s to = search->is_backward ? search->point : spot->point;
    const Island *here = &search->islands[search->edge->island];
    Island *there = &search->islands[spot->island];
    const float distance = gesso_nav_measure_across(from, to);
    const float detour = glms_vec3_distance(search->from, from) + glms_vec3_distance(to, search->to) -
                         glms_vec3_distance(search->from, search->to);
    const float least = here->cost + PER_PLACE + PER_METRE * distance + PER_DETOUR * MAX(detour, 0);
    const vec3s direction = glms_vec3_normalize((vec3s){{to.x - from.x, 0, to.z - from.z}});
    if (least >= MIN(there->cost, search->islands[search->last].cost) || distance < search->probe->recipe.cell_size ||
        is_walled(search->probe, from, to, direction))
        return;
    const GessoHindrance found = walk(search->probe, from, to, direction);
    const float shortfall = measure_shortfall(search, &found, direction);
    if (shortfall >= HOPELESS || least + shortfall >= there->cost || crosses_other_island(search, spot))
        return;
    there->cost = least + shortfall;
    there->miss.hindrance = search->is_backward || here->miss.count == 0 ? found : here->miss.hindrance;
    there->miss.count = here->miss.count + 1;
}

/* ---- Islands */

static bool is_open(const GessoNavSpot *spot, void *data)
{
    return !((Search *)data)->islands[spot->island].is_done;
}

static bool is_last(const GessoNavSpot *spot, void *data)
{
    return spot->island == ((Search *)data)->last;
}

/* The foot of a long ramp, or the far end of a tunnel, is not the nearest ground. */
static bool is_straight_ahead(const GessoNavSpot *spot, void *data)
{
    const Search *search = data;
    const float ahead = glms_vec3_dot(glms_vec3_sub(spot->point, search->point), search->edge->outward);
    return is_last(spot, data) && ahead > 0.95F * gesso_nav_measure_across(spot->point, search->point);
}

static void try_edge(Search *search, float spacing)
{
    static const GessoNavSpotFilter filters[] = {is_last, is_straight_ahead, is_open};
    const GessoNavEdge *edge = search->edge;
    const int count = (int)ceilf(gesso_nav_measure_across(edge->from, edge->to) / spacing);
    for (int i = 0; i < count; i++) {
        search->point = glms_vec3_lerp(edge->from, edge->to, (float)i / (float)count);
        vec3s tried = search->point;
        for (size_t k = 0; k < G_N_ELEMENTS(filters); k++) {
            GessoNavSpot spot;
            const float reach = filters[k] == is_open ? SHORT_REACH + 2 * search->probe->recipe.radius : REACH;
            if (gesso_nav_mesh_find_fit_spot(search->mesh, search->point, reach, reach, filters[k], search, &spot) &&
                !glms_vec3_eqv(spot.point, tried)) {
                tried = spot.point;
                try_walk(search, &spot);
            }
        }
    }
}

/* Returns how many points it has tried: about `most` at most, but each corner. */
static int try_island(Search *search, const GArray *edges, uint32_t island, int most)
{
    const GessoNavEdge *all = (GessoNavEdge *)edges->data;
    float length = 0;
    for (guint i = 0; i < edges->len; i++)
        length += all[i].island == island ? gesso_nav_measure_across(all[i].from, all[i].to) : 0;
    const float spacing = MAX(MAX(search->probe->recipe.radius, search->probe->recipe.cell_size), length / (float)most);
    search->islands[island].is_done = true;
    for (guint i = 0; i < edges->len; i++) {
        search->edge = &all[i];
        if (all[i].island == island)
            try_edge(search, spacing);
    }
    return (int)(length / spacing);
}

/* The last one, unless another is cheaper by enough to lead to it more cheaply. */
static uint32_t choose_island(const Search *search)
{
    uint32_t best = search->last;
    float least = search->islands[best].cost - PER_PLACE;
    for (uint32_t i = 0; i < search->mesh->facts.islands; i++)
        if (!search->islands[i].is_done && search->islands[i].cost < least) {
            least = search->islands[i].cost;
            best = i;
        }
    return best;
}

bool gesso_nav_find_near_miss(const GessoNavProbe *probe, const GessoNavMesh *mesh, const GessoNavSpot *from,
                              const GessoNavSpot *to, GessoNavNearMiss *miss)
{
    g_autoptr(GArray) edges = gesso_nav_mesh_list_edges(mesh);
    g_autofree Island *islands = g_new0(Island, mesh->facts.islands);
    uint32_t island = MAX(from->island, to->island);
    for (uint32_t i = 0; i < mesh->facts.islands; i++)
        islands[i].cost = i == island ? 0 : INFINITY;
    Search search = {
        probe, mesh, from->point, to->point, island == to->island, MIN(from->island, to->island), .islands = islands};
    for (int i = 0, left = MOST_SAMPLES; i < MOST_ISLANDS && left > 0 && island != search.last; i++) {
        left -= try_island(&search, edges, island, left);
        island = choose_island(&search);
    }
    *miss = islands[search.last].miss;
    return miss->count > 0;
}
