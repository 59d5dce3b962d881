#include "runtime/navigation/check.h"

#include "runtime/navigation/arenas.h"
#include "runtime/navigation/cover.h"
#include "runtime/navigation/plan.h"
#include "runtime/navigation/probe.h"
#include "runtime/navigation/why.h"

typedef struct {
    const GessoNavMeshes *meshes;
    const GessoGeometry *geometry;
    const GessoLevel *level;
    GessoFindings *findings;
    const GessoEntity *agent; /* Of the entity that is being checked. */
    const GessoNavMesh *mesh;
} Check;

/* False where there is nothing to try: a dead link and a failed bake are told of elsewhere. */
static bool take_agent(Check *check, const GessoEntity *entity)
{
    if (*gesso_entity_get_text(entity, "agent") && !gesso_level_follow(check->level, entity, "agent"))
        return false;
    check->agent = gesso_level_find_agent(check->level, entity);
    check->mesh = gesso_nav_meshes_find(check->meshes, check->agent);
    return check->mesh != NULL;
}

static GessoNavTerrain get_terrain(const Check *check)
{
    return (GessoNavTerrain){check->geometry, check->agent, check->mesh};
}

static char *describe_off_mesh(const Check *check, const char *what, vec3s place)
{
    g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(check->geometry, check->agent, check->mesh, place);
    return g_strdup_printf("%s is off the nav-mesh of %s. %s", what, gesso_nav_name_agent(check->agent),
                           answer->message);
}

static void tell_off_mesh(const Check *check, const GessoEntity *entity, const char *what, vec3s place)
{
    g_autofree char *message = describe_off_mesh(check, what, place);
    gesso_findings_error(check->findings, entity, "%s", message);
}

static bool check_place(const Check *check, const GessoEntity *entity, const char *what, GessoNavPlace place)
{
    const GessoNavTerrain terrain = get_terrain(check);
    GessoNavSpot spot;
    if (gesso_nav_place_find_spot(&terrain, place, NULL, &spot))
        return true;
    tell_off_mesh(check, entity, what, place.point);
    return false;
}

static void tell_cut_off(const Check *check, const GessoEntity *entity, const char *from, const char *to,
                         const GessoNavPath *path)
{
    const GessoNavTerrain terrain = get_terrain(check);
    g_autofree char *why = gesso_nav_explain_dead_end(&terrain, path);
    gesso_findings_error(check->findings, entity, "%s cannot walk from %s to %s. %s",
                         gesso_nav_name_agent(check->agent), from, to, why);
}

/* ---- Spawners */

typedef struct {
    GessoNavPlace place;
    char *name;
} Stop;

static void clear_stop(void *stop)
{
    g_free(((Stop *)stop)->name);
}

static bool has_one_way_link(const GessoNavMesh *mesh)
{
    for (guint i = 0; i < mesh->jumps->len; i++)
        if (!g_array_index(mesh->jumps, GessoNavJump, i).is_two_way)
            return true;
    return false;
}

/* Both are on the mesh. */
static bool check_leg(const Check *check, const GessoEntity *spawner, const Stop *from, const Stop *to)
{
    const GessoNavTerrain terrain = get_terrain(check);
    GessoNavSpot start, end;
    gesso_nav_place_find_spot(&terrain, from->place, NULL, &start);
    gesso_nav_place_find_spot(&terrain, to->place, &start, &end);
    if (start.island == end.island && !has_one_way_link(check->mesh))
        return true;
    g_autoptr(GessoNavPath) path = gesso_nav_path_join(check->mesh, &start, &end);
    if (path->outcome == GESSO_NAV_CUT_OFF)
        tell_cut_off(check, spawner, from->name, to->name, path);
    return path->outcome == GESSO_NAV_REACHED;
}

static GArray *list_stops(const GessoEntity *spawner, const GessoEntity *route, const GessoEntity *goal)
{
    GArray *stops = g_array_new(false, false, sizeof(Stop));
    g_array_set_clear_func(stops, clear_stop);
    g_array_append_vals(stops, &(Stop){{spawner->position, NULL}, g_strdup("it")}, 1);
    g_autofree char *route_name = route ? gesso_entity_describe(route) : NULL;
    for (uint32_t i = 0; route && i < route->point_count; i++) {
        const Stop stop = {{gesso_entity_to_world(route, route->points[i]), NULL},
                           g_strdup_printf("point %u of %s", i + 1, route_name)};
        g_array_append_val(stops, stop);
    }
    if (goal) {
        g_autofree char *name = gesso_entity_describe(goal);
        g_array_append_vals(stops, &(Stop){gesso_nav_place_of(goal), g_strconcat("its goal ", name, NULL)}, 1);
    }
    return stops;
}

static void check_spawner(Check *check, const GessoEntity *spawner)
{
    if (!take_agent(check, spawner))
        return;
    const GessoEntity *route = gesso_level_follow(check->level, spawner, "route");
    const GessoEntity *goal = gesso_level_follow(check->level, spawner, "goal");
    g_autoptr(GArray) list = list_stops(spawner, route, goal);
    const Stop *stops = (Stop *)list->data;
    bool is_sound = true;
    for (guint i = 0; i < list->len; i++)
        is_sound &= check_place(check, spawner, stops[i].name, stops[i].place);
    for (guint i = 1; is_sound && i < list->len; i++)
        is_sound = check_leg(check, spawner, &stops[i - 1], &stops[i]);
    if (is_sound && !goal && list->len > 2) /* A patrol comes back. */
        check_leg(check, spawner, &stops[list->len - 1], &stops[1]);
}

/* One that a spawner uses is tried with that spawner's agent. */
static void check_route(Check *check, const GessoEntity *route)
{
    for (const GessoEntity *const *spawner = gesso_level_list(check->level, GESSO_ENTITY_SPAWNER); *spawner; spawner++)
        if (gesso_level_follow(check->level, *spawner, "route") == route)
            return;
    for (uint32_t i = 0; take_agent(check, route) && i < route->point_count; i++) {
        g_autofree char *what = g_strdup_printf("point %u", i + 1);
        check_place(check, route, what, (GessoNavPlace){gesso_entity_to_world(route, route->points[i]), NULL});
    }
}

/* ---- Links */

static int find_loose_end(const Check *check, const GessoEntity *link)
{
    const GessoNavRecipe recipe = gesso_nav_recipe_of(check->agent);
    GessoNavSpot spot;
    for (int end = 0; end < 2; end++)
        if (!gesso_nav_link_find_spot(link, end, check->mesh, &recipe, &spot))
            return end;
    return -1;
}

/* A link for all need not fit every agent, but it must fit one. */
static void check_link(Check *check, const GessoEntity *link)
{
    for (const GessoEntity *const *agent = gesso_level_list(check->level, GESSO_ENTITY_AGENT); *agent; agent++) {
        check->agent = *agent;
        check->mesh = gesso_nav_meshes_find(check->meshes, *agent);
        if (check->mesh && gesso_nav_concerns(check->level, link, *agent) && find_loose_end(check, link) < 0)
            return;
    }
    const int end = take_agent(check, link) ? find_loose_end(check, link) : -1;
    if (end >= 0)
        tell_off_mesh(check, link, end ? "its end" : "its start", gesso_nav_link_get_end(link, end));
}

/* ---- Tests */

static const GessoEntity *follow_needed(const Check *check, const GessoEntity *test, const char *property)
{
    if (!*gesso_entity_get_text(test, property))
        gesso_findings_error(check->findings, test, "it tests nothing until \"%s\" is given", property);
    return gesso_level_follow(check->level, test, property);
}

static void check_way(Check *check, const GessoEntity *test)
{
    const GessoEntity *from = follow_needed(check, test, "from"), *to = follow_needed(check, test, "to");
    if (!from || !to || !take_agent(check, test))
        return;
    g_autofree char *start = gesso_entity_describe(from), *end = gesso_entity_describe(to);
    const GessoNavTerrain terrain = get_terrain(check);
    g_autoptr(GessoNavPath) path =
        gesso_nav_place_find_path(&terrain, gesso_nav_place_of(from), gesso_nav_place_of(to));
    const char *agent = gesso_nav_name_agent(check->agent);
    const float most = gesso_entity_get_number(test, "max-length");
    /* One who cannot even start proves nothing by not arriving. */
    if (path->outcome == GESSO_NAV_START_IS_OFF) {
        g_autofree char *what = g_strdup_printf("%s, where the way to %s begins,", start, end);
        tell_off_mesh(check, test, what, from->position);
    } else if (test->kind == GESSO_ENTITY_EXPECT_NO_PATH && path->outcome == GESSO_NAV_END_IS_OFF) {
        g_autofree char *why = describe_off_mesh(check, end, to->position);
        gesso_findings_warning(check->findings, test, "it passes only because %s", why);
    } else if (test->kind == GESSO_ENTITY_EXPECT_NO_PATH) {
        if (path->outcome == GESSO_NAV_REACHED)
            gesso_findings_error(check->findings, test, "%s can walk from %s to %s, in %s m", agent, start, end,
                                 GESSO_FIGURE(path->length));
    } else if (path->outcome == GESSO_NAV_END_IS_OFF) {
        g_autofree char *what = g_strdup_printf("%s, where the way from %s ends,", end, start);
        tell_off_mesh(check, test, what, to->position);
    } else if (path->outcome == GESSO_NAV_CUT_OFF) {
        tell_cut_off(check, test, start, end, path);
    } else if (most > 0 && path->length > most + 0.005) {
        gesso_findings_error(check->findings, test, "the way from %s to %s is %s m for %s, and may be at most %s m",
                             start, end, GESSO_FIGURE(path->length), agent, GESSO_FIGURE(most));
    }
}

/* ---- Cover and starts */

/* On the mesh of any agent; or there is no mesh to tell by. One hides at the point itself, so its height must be true.
 */
static bool can_be_taken(const Check *check, const GessoEntity *cover)
{
    const GessoEntity *const *agents = gesso_level_list(check->level, GESSO_ENTITY_AGENT);
    const GessoEntity *const fallback[] = {gesso_level_find_agent(check->level, NULL), NULL};
    bool has_mesh = false;
    for (const GessoEntity *const *agent = *agents ? agents : fallback; *agent; agent++) {
        const GessoNavTerrain terrain = {check->geometry, *agent, gesso_nav_meshes_find(check->meshes, *agent)};
        const GessoNavRecipe recipe = gesso_nav_recipe_of(*agent);
        GessoNavSpot spot;
        has_mesh |= terrain.mesh != NULL;
        if (terrain.mesh && gesso_nav_place_find_spot(&terrain, (GessoNavPlace){cover->position, NULL}, NULL, &spot) &&
            fabsf(spot.point.y - cover->position.y) <=
                recipe.climb + 2 * recipe.cell_height + gesso_nav_measure_across(spot.point, cover->position))
            return true;
    }
    return !has_mesh;
}

static void check_cover_points(Check *check)
{
    check->agent = gesso_level_find_agent(check->level, NULL);
    check->mesh = gesso_nav_meshes_find(check->meshes, check->agent);
    for (const GessoEntity *const *cover = gesso_level_list(check->level, GESSO_ENTITY_COVER); *cover; cover++) {
        if (can_be_taken(check, *cover))
            continue;
        g_autoptr(GessoNavAnswer) answer =
            gesso_nav_explain(check->geometry, check->agent, check->mesh, (*cover)->position);
        const float above = (*cover)->position.y - answer->ground.y;
        g_autofree char *floating = g_strdup_printf("It is %s m above the ground.", GESSO_FIGURE(above));
        gesso_findings_warning(check->findings, *cover, "it is off the nav-mesh, so no test counts it. %s",
                               answer->is_walkable ? floating : answer->message);
    }
}

/* The player needs room and ground, but no nav-mesh. */
static void check_starts(const GessoGeometry *geometry, GessoFindings *findings)
{
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    for (const GessoEntity *const *start = gesso_level_list(level, GESSO_ENTITY_START); *start; start++) {
        const GessoEntity *agent = gesso_level_find_agent(level, *start);
        const GessoNavProbe probe = {geometry, gesso_nav_recipe_of(agent), NULL, NULL};
        const float up = MAX(probe.recipe.climb, probe.recipe.cell_height);
        if (gesso_nav_probe_stand(&probe, (*start)->position, up, GESSO_NAV_SNAP).kind == GESSO_HINDRANCE_NONE)
            continue;
        g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(geometry, agent, NULL, (*start)->position);
        gesso_findings_warning(findings, *start, "the player cannot stand there. %s", answer->message);
    }
}

static void check_cover(Check *check, const GessoEntity *test)
{
    const GessoEntity *threat = follow_needed(check, test, "facing");
    if (!threat)
        return;
    const GessoEntity *agent = gesso_level_find_agent(check->level, NULL);
    const vec3s eyes = gesso_cover_find_eyes(check->geometry, agent, threat->position);
    const float within = gesso_entity_get_number(test, "within");
    guint near = 0, off = 0, facing = 0, hidden = 0;
    for (const GessoEntity *const *cover = gesso_level_list(check->level, GESSO_ENTITY_COVER); *cover; cover++) {
        if (glms_vec3_distance((*cover)->position, threat->position) > within)
            continue;
        if (!can_be_taken(check, *cover)) {
            off++;
            continue;
        }
        const GessoCoverPoint point = gesso_cover_point_of(*cover);
        const bool faces = gesso_cover_point_faces(&point, eyes);
        near++;
        facing += faces;
        hidden += faces && !gesso_cover_point_is_exposed(&point, check->geometry, agent, eyes, threat);
    }
    const guint needed = (guint)gesso_entity_get_number(test, "count");
    g_autofree char *name = gesso_entity_describe(threat);
    g_autofree char *lost = off ? g_strdup_printf("; off the nav-mesh: %u", off) : g_strdup("");
    if (hidden < needed)
        gesso_findings_error(check->findings, test,
                             "it needs %u cover point%s against %s, and has %u. Within %s m: %u; facing away: %u; "
                             "facing it but in plain sight: %u%s",
                             needed, needed == 1 ? "" : "s", name, hidden, GESSO_FIGURE(within), near + off,
                             near - facing, facing - hidden, lost);
}

static const struct {
    GessoEntityKind kind;
    void (*check)(Check *check, const GessoEntity *entity);
} checks[] = {
    {GESSO_ENTITY_EXPECT_PATH, check_way},    {GESSO_ENTITY_EXPECT_NO_PATH, check_way},
    {GESSO_ENTITY_EXPECT_COVER, check_cover}, {GESSO_ENTITY_SPAWNER, check_spawner},
    {GESSO_ENTITY_ROUTE, check_route},        {GESSO_ENTITY_NAV_LINK, check_link},
};

static bool is_walked(const GessoLevel *level)
{
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++)
        if (gesso_level_list(level, checks[i].kind)[0])
            return true;
    return false;
}

static bool has_refused_agent(const Check *check)
{
    for (const GessoEntity *const *agent = gesso_level_list(check->level, GESSO_ENTITY_AGENT); *agent; agent++)
        if (!gesso_nav_meshes_find(check->meshes, *agent) && !gesso_nav_can_bake(check->geometry, *agent, NULL))
            return true;
    return false;
}

/* A lamp or a crate, kept as a prefab, needs no ground; nor does a landscape. */
static bool is_prop(const GessoGeometry *geometry)
{
    const float largest = 10; /* Metres from its origin. */
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    if (is_walked(level) || gesso_level_list(level, GESSO_ENTITY_AGENT)[0])
        return false;
    if (gesso_nav_has_terrain(geometry))
        return true;
    size_t count = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(geometry, &count);
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (solids[i].min[axis] < -largest || solids[i].max[axis] > largest)
                return false;
    return true;
}

void gesso_nav_check(const GessoNavMeshes *meshes, GessoFindings *findings)
{
    const GessoGeometry *geometry = gesso_nav_meshes_get_geometry(meshes);
    Check check = {meshes, geometry, gesso_geometry_get_level(geometry), .findings = findings};
    const GessoFindings *of_bake = gesso_nav_meshes_get_findings(meshes);
    const bool matters = is_walked(check.level) || has_refused_agent(&check);
    const guint count = is_prop(geometry) ? 0 : of_bake->len;
    for (guint i = 0; i < count; i++) {
        GessoFinding finding = *gesso_findings_get(of_bake, i);
        finding.severity = matters ? finding.severity : GESSO_SEVERITY_WARNING;
        gesso_findings_add(findings, &finding);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++)
        for (const GessoEntity *const *entity = gesso_level_list(check.level, checks[i].kind); *entity; entity++)
            checks[i].check(&check, *entity);
    check_cover_points(&check);
    check_starts(geometry, findings);
}

void gesso_nav_check_level(GessoGeometry *geometry, const GessoNavOptions *options, GessoFindings *findings)
{
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    if (!is_walked(level) && !gesso_level_list(level, GESSO_ENTITY_AGENT)[0] &&
        !gesso_level_list(level, GESSO_ENTITY_COVER)[0]) {
        g_autoptr(GessoFindings) refusals = gesso_findings_new();
        if (!is_prop(geometry))
            gesso_nav_can_bake(geometry, gesso_level_find_agent(level, NULL), refusals);
        gesso_findings_soften(refusals);
        gesso_findings_append(findings, refusals);
        check_starts(geometry, findings);
        return;
    }
    g_autoptr(GessoNavMeshes) meshes = gesso_nav_meshes_bake(geometry, NULL, options);
    if (meshes)
        gesso_nav_check(meshes, findings);
}
