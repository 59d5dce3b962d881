#include "runtime/navigation/why.h"

#include "runtime/navigation/arenas.h"
#include "runtime/navigation/mesh-private.h"
#include "runtime/navigation/near-miss.h"

enum { DIRECTIONS = 48, ROUNDING_CELLS = 4, PATCH_CELLS = 12, SURVEYED_CELLS = 64 };

typedef struct {
    GessoNavProbe probe;
    const GessoNavMesh *mesh;
    const char *agent;
    GessoNavAnswer *answer;
} Question;

const char *gesso_nav_reason_get_name(GessoNavReason reason)
{
    static const char *const names[] = {NULL,      "slope",  "headroom",  "clearance", "ledge",
                                        "blocked", "island", "no-ground", "water"};
    return names[reason];
}

void gesso_nav_answer_free(GessoNavAnswer *answer)
{
    g_free(answer->message);
    g_free(answer);
}

G_GNUC_PRINTF(4, 5)
static void reply(const Question *question, GessoNavReason reason, const GessoEntity *culprit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    question->answer->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    question->answer->reason = reason;
    if (culprit)
        question->answer->culprit = culprit->id;
}

static void add_to_reply(const Question *question, const char *more)
{
    g_autofree char *first = question->answer->message;
    question->answer->message = g_strconcat(first, more, NULL);
}

static char *describe(const GessoHindrance *hindrance)
{
    return hindrance->entity ? gesso_entity_describe(hindrance->entity) : g_strdup("the ground");
}

/* ---- The place itself */

static void explain_place(const Question *question, const GessoHindrance *here)
{
    const GessoNavRecipe *recipe = &question->probe.recipe;
    g_autofree char *what = describe(here);
    if (here->kind == GESSO_HINDRANCE_WALL && here->entity && here->entity->kind == GESSO_ENTITY_TERRAIN) {
        reply(question, GESSO_NAV_BLOCKED, here->entity, "This is %s m under the surface of %s.",
              GESSO_FIGURE(here->measure), what);
    } else if (here->kind == GESSO_HINDRANCE_WATER) {
        const float line =
            gesso_nav_find_wade_line(gesso_geometry_get_level(question->probe.geometry), question->probe.wader);
        reply(question, GESSO_NAV_WATER, here->entity, "%s is %s m deep here; %s wades up to %s m.", what,
              GESSO_FIGURE(here->measure), question->agent,
              GESSO_FIGURE(gesso_entity_get_number(here->entity, "level") - line));
        question->answer->measured[1].y += here->measure;
    } else if (here->kind == GESSO_HINDRANCE_WALL) {
        reply(question, GESSO_NAV_BLOCKED, here->entity, "This is inside %s.", what);
    } else if (here->kind == GESSO_HINDRANCE_DROP && isinf(here->measure)) {
        reply(question, GESSO_NAV_NO_GROUND, NULL, "There is no ground here: nothing fixed that collides lies below.");
    } else if (here->kind == GESSO_HINDRANCE_DROP) {
        reply(question, GESSO_NAV_NO_GROUND, NULL, "There is no ground here: the nearest is %s m below.",
              GESSO_FIGURE(here->measure));
        question->answer->measured[1].y -= here->measure;
    } else if (here->kind == GESSO_HINDRANCE_STEEP && here->measure > 90) {
        reply(question, GESSO_NAV_SLOPE, here->entity,
              "This face of %s looks downward, so it is no floor. Flip it in the model.", what);
    } else if (here->kind == GESSO_HINDRANCE_STEEP) {
        reply(question, GESSO_NAV_SLOPE, here->entity, "A slope of %s° on %s; %s walks up to %s°.",
              GESSO_ROUGH_FIGURE(here->measure), what, question->agent, GESSO_FIGURE(recipe->slope));
    } else if (here->kind == GESSO_HINDRANCE_CEILING) {
        reply(question, GESSO_NAV_HEADROOM, here->entity, "%s m of headroom under %s; %s needs %s m.",
              GESSO_FIGURE(here->measure), what, question->agent, GESSO_FIGURE(recipe->height));
        question->answer->measured[1].y += here->measure;
    } else if (here->kind == GESSO_HINDRANCE_BLOCKER) {
        reply(question, GESSO_NAV_BLOCKED, here->entity, "%s keeps %s out.", what, question->agent);
    } else {
        reply(question, GESSO_NAV_BLOCKED, here->entity, "This is outside %s, and any other bounds.", what);
    }
}

/* ---- What is about it */

typedef struct {
    GessoHindrance nearest, opposite;
    bool is_closed; /* Something hinders in every direction. */
} Survey;

static Survey look_round(const GessoNavProbe *probe, const GessoHindrance *here)
{
    const float reach = probe->recipe.radius + PATCH_CELLS * probe->recipe.cell_size;
    GessoHindrance found[DIRECTIONS];
    int nearest = 0;
    bool is_closed = true;
    for (int i = 0; i < DIRECTIONS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / DIRECTIONS;
        found[i] = gesso_nav_probe_walk(probe, here, (vec3s){{cosf(angle), 0, sinf(angle)}}, reach);
        if (found[i].kind == GESSO_HINDRANCE_NONE) {
            found[i].distance = INFINITY;
            is_closed = false;
        }
        if (found[i].distance < found[nearest].distance)
            nearest = i;
    }
    return (Survey){found[nearest], found[(nearest + DIRECTIONS / 2) % DIRECTIONS], is_closed};
}

static GessoNavReason find_reason_near(const GessoHindrance *near, const GessoHindrance *here)
{
    switch (near->kind) {
    case GESSO_HINDRANCE_DROP:
        return GESSO_NAV_LEDGE;
    case GESSO_HINDRANCE_STEEP:
        return near->point.y < here->point.y ? GESSO_NAV_LEDGE : GESSO_NAV_CLEARANCE;
    case GESSO_HINDRANCE_CEILING:
        return GESSO_NAV_HEADROOM;
    case GESSO_HINDRANCE_BLOCKER:
    case GESSO_HINDRANCE_BOUNDS:
        return GESSO_NAV_BLOCKED;
    case GESSO_HINDRANCE_WATER:
        return GESSO_NAV_WATER;
    default:
        return GESSO_NAV_CLEARANCE;
    }
}

static char *describe_near(const Question *question, const GessoHindrance *near)
{
    const GessoNavRecipe *recipe = &question->probe.recipe;
    g_autofree char *what = describe(near);
    const GessoNavFigure measure = gesso_nav_figure(near->measure, 100);
    if (near->kind == GESSO_HINDRANCE_WALL && near->measure > 0 && near->measure < recipe->height / 2)
        return g_strdup_printf("a step of %s m up %s (it climbs %s m)", measure.text, what,
                               GESSO_FIGURE(recipe->climb));
    if (near->kind == GESSO_HINDRANCE_DROP && isfinite(near->measure))
        return g_strdup_printf("a drop of %s m off %s", measure.text, what);
    if (near->kind == GESSO_HINDRANCE_DROP || near->kind == GESSO_HINDRANCE_BOUNDS)
        return g_strdup_printf("the edge of %s", what);
    if (near->kind == GESSO_HINDRANCE_WATER)
        return g_strdup_printf("where %s is too deep to wade", what);
    /* On an arch or a curved bank, the walk stops just where the limit is passed. */
    if (near->kind == GESSO_HINDRANCE_STEEP && near->measure < recipe->slope + 1)
        return g_strdup_printf("a slope of over %s° on %s", GESSO_FIGURE(recipe->slope), what);
    if (near->kind == GESSO_HINDRANCE_CEILING && fabsf(near->measure - recipe->height) < 0.02F)
        return g_strdup_printf("where %s leaves under %s m of headroom", what, GESSO_FIGURE(recipe->height));
    if (near->kind == GESSO_HINDRANCE_STEEP && near->measure < 90)
        return g_strdup_printf("a slope of %s° on %s", GESSO_FIGURE(round(near->measure)), what);
    if (near->kind == GESSO_HINDRANCE_CEILING)
        return g_strdup_printf("a place with %s m of headroom under %s", measure.text, what);
    return g_steal_pointer(&what);
}

static void explain_near(const Question *question, const GessoHindrance *here, const Survey *survey)
{
    const GessoNavRecipe *recipe = &question->probe.recipe;
    const GessoHindrance *near = &survey->nearest, *far = &survey->opposite;
    const GessoNavReason reason = find_reason_near(near, here);
    const float width = near->distance + far->distance;
    const bool is_narrow = width < 2 * recipe->radius + (ROUNDING_CELLS - 1) * recipe->cell_size - 0.005F;
    g_autofree char *first = describe_near(question, near), *second = is_narrow ? describe_near(question, far) : NULL;
    question->answer->measured[1] = near->point;
    if (is_narrow) {
        question->answer->measured[0] = far->point;
        if (near->kind == GESSO_HINDRANCE_DROP && far->kind == GESSO_HINDRANCE_DROP) {
            g_autofree char *ground = describe(here);
            reply(question, reason, here->entity, "%s is %s m wide from drop to drop; %s needs %s m.", ground,
                  GESSO_FIGURE(width), question->agent, GESSO_FIGURE(2 * recipe->radius));
        } else {
            reply(question, reason, near->entity, "A gap of %s m between %s and %s; %s needs %s m.",
                  GESSO_FIGURE(width), first, second, question->agent, GESSO_FIGURE(2 * recipe->radius));
        }
    } else {
        reply(question, reason, near->entity, "%s m from %s; %s keeps %s m away.", GESSO_FIGURE(near->distance), first,
              question->agent, GESSO_FIGURE(recipe->radius));
    }
    if (is_narrow ? width >= 2 * recipe->radius : near->distance >= recipe->radius) {
        g_autofree char *more =
            g_strdup_printf(" Its cells of %s m take the rest; a smaller cell size would take less.",
                            GESSO_FINE_FIGURE(recipe->cell_size));
        add_to_reply(question, more);
    }
}

/* Heights are baked in whole cells, so what just fits may not. */
static bool explain_rounding(const Question *question, const GessoHindrance *here)
{
    const GessoNavRecipe *recipe = &question->probe.recipe;
    GessoNavProbe strict = question->probe;
    strict.recipe.height = (float)(recipe->height_cells + 2) * recipe->cell_height;
    strict.recipe.climb = (float)recipe->climb_cells * recipe->cell_height;
    const GessoHindrance cramped = gesso_nav_probe_stand(&strict, here->point, 0, recipe->cell_height);
    if (cramped.kind == GESSO_HINDRANCE_CEILING) {
        explain_place(question, &cramped);
    } else {
        const Survey survey = look_round(&strict, here);
        if (survey.nearest.distance > recipe->radius + ROUNDING_CELLS * recipe->cell_size)
            return false;
        explain_near(question, here, &survey);
    }
    g_autofree char *more =
        g_strdup_printf(" Heights are rounded to cells of %s m; a smaller cell height would be truer.",
                        GESSO_FINE_FIGURE(recipe->cell_height));
    add_to_reply(question, more);
    return true;
}

static bool is_lost_floor(const GessoNavMesh *mesh, const GessoNavRecipe *recipe, vec3s point)
{
    const float x = floorf(point.x / mesh->layout.tile_width), z = floorf(point.z / mesh->layout.tile_depth);
    const GessoNavPlot *plot = fabsf(x) + fabsf(z) < 1e8F ? gesso_nav_grid_find(&mesh->grid, (int)x, (int)z) : NULL;
    return plot && plot->has_lost_floor && point.y > plot->lost_floor.y - 2 * recipe->cell_height;
}

static void explain_gap(const Question *question, const GessoHindrance *here)
{
    const GessoNavRecipe *recipe = &question->probe.recipe;
    const float rounding = ROUNDING_CELLS * recipe->cell_size;
    const Survey survey = look_round(&question->probe, here);
    GessoNavSpot spot;
    const bool is_by_mesh = question->mesh && gesso_nav_mesh_find_spot(question->mesh, here->point, rounding,
                                                                       recipe->climb + recipe->cell_height, &spot);
    const bool is_patch = survey.is_closed && !is_by_mesh;
    if (survey.nearest.distance < recipe->radius + (is_patch ? 0 : rounding)) {
        explain_near(question, here, &survey);
        return;
    }
    if (!is_patch && explain_rounding(question, here))
        return;
    g_autofree char *what = describe(here);
    const float width = survey.nearest.distance + survey.opposite.distance;
    if (isfinite(width))
        reply(question, GESSO_NAV_ISLAND, here->entity,
              "This ground on %s is %s m across and stands alone. That leaves %s only %s m to move in, too little to "
              "keep.",
              what, GESSO_FIGURE(width), question->agent, GESSO_FIGURE(width - 2 * recipe->radius));
    else
        reply(question, GESSO_NAV_SLOPE, here->entity,
              "%s rises by more than %s m, which is what %s climbs, over two cells of %s m. Give a higher climb or a "
              "smaller cell size.",
              what, GESSO_FIGURE(recipe->climb), question->agent, GESSO_FINE_FIGURE(recipe->cell_size));
}

/* ---- The mesh */

static void explain_island(const Question *question, const GessoEntity *ground, const GessoNavSpot *spot)
{
    const GessoNavMesh *mesh = question->mesh;
    const GessoLevel *level = gesso_geometry_get_level(question->probe.geometry);
    const GessoEntity *start = gesso_level_list(level, GESSO_ENTITY_START)[0];
    GessoNavSpot home = {0};
    if (start && !gesso_nav_mesh_find_spot(mesh, start->position, GESSO_NAV_SNAP, GESSO_NAV_SNAP, &home))
        start = NULL;
    const float cost = mesh->polygons[spot->polygon].cost;
    question->answer->is_walkable = true;
    if (spot->island != (start ? home.island : 0)) {
        g_autofree char *from = start ? gesso_entity_describe(start) : g_strdup("the main ground");
        reply(question, GESSO_NAV_ISLAND, ground,
              "This is an island of %s m²: %s can stand here, but no ground or link leads here from %s.",
              GESSO_ROUGH_FIGURE(g_array_index(mesh->island_areas, double, spot->island)), question->agent, from);
    } else if (cost > 1) {
        reply(question, GESSO_NAV_NO_REASON, NULL, "Walkable for %s, at a cost of %s for each metre.", question->agent,
              GESSO_FIGURE(cost));
    } else {
        reply(question, GESSO_NAV_NO_REASON, NULL, "Walkable for %s.", question->agent);
    }
}

/* A place a little under a steep face means that face. */
static GessoHindrance find_place(const GessoNavProbe *probe, vec3s at)
{
    const float up = MAX(probe->recipe.climb, probe->recipe.cell_height);
    const GessoHindrance here = gesso_nav_probe_stand(probe, at, up, GESSO_NAV_SNAP);
    if (here.kind != GESSO_HINDRANCE_WALL || here.measure > GESSO_NAV_SNAP)
        return here;
    const GessoHindrance above = gesso_nav_probe_stand(probe, at, here.measure, 0);
    return above.kind == GESSO_HINDRANCE_STEEP && here.entity->kind != GESSO_ENTITY_SPHERE ? above : here;
}

static bool is_beyond_arenas(const GessoGeometry *geometry, const GessoEntity *agent, vec3s point)
{
    g_autoptr(GArray) arenas = gesso_nav_keeps_to_arenas(geometry, agent) ? gesso_nav_list_arenas(geometry) : NULL;
    return arenas && !gesso_nav_arenas_hold(arenas, point);
}

GessoNavAnswer *gesso_nav_explain(const GessoGeometry *geometry, const GessoEntity *agent, const GessoNavMesh *mesh,
                                  vec3s at)
{
    const GessoNavRecipe recipe = gesso_nav_recipe_of(agent);
    g_autoptr(GArray) zones = gesso_nav_list_zones(gesso_geometry_get_level(geometry), agent, &recipe);
    const Question question = {
        {geometry, recipe, zones, agent}, mesh, gesso_nav_name_agent(agent), g_new0(GessoNavAnswer, 1)};
    const GessoHindrance here = find_place(&question.probe, at);
    question.answer->ground = question.answer->measured[0] = question.answer->measured[1] = here.point;
    const bool has_ground = here.kind != GESSO_HINDRANCE_WALL && here.kind != GESSO_HINDRANCE_DROP;
    GessoNavSpot spot;
    /* On stairs the mesh strays from the ground by a step; under a bench, that would find the mesh on top. */
    const float up = here.kind == GESSO_HINDRANCE_CEILING ? MIN(here.measure / 2, recipe.climb)
                                                          : recipe.climb + 2 * recipe.cell_height;
    if (has_ground && mesh && gesso_nav_mesh_find_spot(mesh, here.point, 0.005F, up, &spot))
        explain_island(&question, here.entity, &spot);
    else if (here.kind != GESSO_HINDRANCE_NONE)
        explain_place(&question, &here);
    else if (is_beyond_arenas(geometry, agent, here.point))
        reply(&question, GESSO_NAV_BLOCKED, NULL,
              "This is not baked. With no bounds, a large terrain is baked only within %d m of spawners, routes, "
              "links and tests. Add nav-bounds round this place.",
              GESSO_NAV_ARENA_MARGIN);
    else if (mesh && is_lost_floor(mesh, &recipe, here.point))
        reply(&question, GESSO_NAV_BLOCKED, here.entity,
              "A nav-mesh can have only %d floors above one another, and this is higher.", GESSO_NAV_MOST_FLOORS);
    else
        explain_gap(&question, &here);
    return question.answer;
}

/* ---- A path that is cut off */

static char *describe_near_miss(const GessoNavTerrain *terrain, const GessoNavProbe *probe, const GessoHindrance *found)
{
    const char *agent = gesso_nav_name_agent(terrain->agent);
    g_autofree char *what = describe(found);
    if (found->kind == GESSO_HINDRANCE_DROP && isinf(found->measure))
        return g_strdup_printf("A gap in the ground beyond %s, which a link would cross.", what);
    if (found->kind == GESSO_HINDRANCE_WALL || found->kind == GESSO_HINDRANCE_DROP)
        return g_strdup_printf(found->kind == GESSO_HINDRANCE_WALL ? "A step of %s m up %s; %s climbs %s m."
                                                                   : "A drop of %s m off %s; %s steps down %s m.",
                               GESSO_FIGURE(found->measure), what, agent, GESSO_FIGURE(probe->recipe.climb));
    g_autoptr(GessoNavAnswer) answer = g_new0(GessoNavAnswer, 1);
    const Question question = {*probe, terrain->mesh, agent, answer};
    if (found->kind == GESSO_HINDRANCE_NONE) {
        GessoHindrance here = *found;
        here.distance = 0;
        explain_gap(&question, &here);
    } else {
        explain_place(&question, found);
    }
    return g_steal_pointer(&answer->message);
}

static void add_what_lies_beyond(GString *text, const GessoNavTerrain *terrain, vec3s end, vec3s goal)
{
    const GessoNavRecipe recipe = gesso_nav_recipe_of(terrain->agent);
    const vec3s onward = {{goal.x - end.x, 0, goal.z - end.z}};
    vec3s beyond = glms_vec3_add(end, glms_vec3_scale_as(onward, recipe.radius + 2 * recipe.cell_size));
    float ground = 0;
    if (gesso_geometry_find_ground(terrain->geometry, beyond.x, beyond.z, gesso_solid_is_fixed, NULL, &ground))
        beyond.y = MAX(beyond.y, ground);
    g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(terrain->geometry, terrain->agent, terrain->mesh, beyond);
    const GessoEntity *culprit = gesso_level_find(gesso_geometry_get_level(terrain->geometry), answer->culprit);
    const bool is_wall = answer->reason == GESSO_NAV_BLOCKED && culprit && !gesso_entity_is_volume(culprit);
    g_autofree char *wall = is_wall ? gesso_entity_describe(culprit) : NULL;
    if (wall)
        g_string_append_printf(text, " %s stands there.", wall);
    else if (!answer->is_walkable)
        g_string_append_printf(text, " Just beyond: %s", answer->message);
}

static void add_point(GString *text, vec3s point)
{
    g_string_append_printf(text, "%s, %s, %s", GESSO_ROUGH_FIGURE(point.x), GESSO_ROUGH_FIGURE(point.y),
                           GESSO_ROUGH_FIGURE(point.z));
}

char *gesso_nav_explain_dead_end(const GessoNavTerrain *terrain, const GessoNavPath *path)
{
    const GessoNavRecipe recipe = gesso_nav_recipe_of(terrain->agent);
    g_autoptr(GArray) zones =
        gesso_nav_list_zones(gesso_geometry_get_level(terrain->geometry), terrain->agent, &recipe);
    const GessoNavProbe probe = {terrain->geometry, recipe, zones, terrain->agent};
    const vec3s end = g_array_index(path->corners, GessoNavCorner, path->corners->len - 1).point;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "The way ends %s m short", GESSO_ROUGH_FIGURE(glms_vec3_distance(end, path->goal.point)));
    GessoNavNearMiss miss;
    if (path->start.island == path->goal.island) {
        g_string_append(text, ". The two are joined only by a link that leads the other way.");
    } else if (gesso_nav_find_near_miss(&probe, terrain->mesh, &path->start, &path->goal, &miss)) {
        g_autofree char *why = describe_near_miss(terrain, &probe, &miss.hindrance);
        if (miss.count > 1)
            g_string_append_printf(text, ". The first of %u near misses is at ", miss.count);
        else
            g_string_append(text, ". The nearest miss is at ");
        add_point(text, miss.hindrance.point);
        g_string_append_printf(text, ": %s", why);
    } else {
        add_point(g_string_append(text, ", at "), end);
        add_what_lies_beyond(g_string_append_c(text, '.'), terrain, end, path->goal.point);
    }
    return g_string_free(text, false);
}

/* ---- An empty mesh */

typedef struct {
    float least_rise;
    double gentle, inverted; /* Square metres. */
    float flattest;          /* The greatest rise of a normal. */
    float largest;
    vec3s middle; /* Of the largest gentle face. */
    const GessoEntity *inverted_entity;
} Faces;

static void count_face(const vec3s corners[3], const GessoSolid *solid, void *data)
{
    Faces *faces = data;
    const vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
    const float area = glms_vec3_norm(normal) / 2, rise = normal.y / (2 * area);
    faces->flattest = MAX(faces->flattest, rise);
    if (-rise >= faces->least_rise && !gesso_nav_is_filled(solid)) {
        faces->inverted += area;
        faces->inverted_entity = solid->entity;
    }
    if (rise < faces->least_rise)
        return;
    faces->gentle += area;
    if (area > faces->largest) {
        faces->largest = area;
        faces->middle = glms_vec3_divs(glms_vec3_add(corners[0], glms_vec3_add(corners[1], corners[2])), 3);
    }
}

/* At the ground under the middle of the first bounds or arena, or of the first terrain. NULL with no ground there. */
static char *explain_empty_terrain(const GessoGeometry *geometry, const GessoEntity *agent)
{
    if (gesso_nav_is_only_scenery(geometry, agent))
        return g_strdup_printf("A terrain over %d m wide is baked only where it is played. Add nav-bounds there.",
                               GESSO_NAV_WIDEST_WHOLE_TERRAIN);
    size_t count = 0;
    const GessoEntity *bounds = gesso_level_list(gesso_geometry_get_level(geometry), GESSO_ENTITY_NAV_BOUNDS)[0];
    g_autoptr(GArray) arenas = gesso_nav_list_arenas(geometry);
    vec3s at = (bounds ? bounds : gesso_geometry_get_grounds(geometry, &count)->entity)->position;
    if (!bounds && arenas->len > 0)
        memcpy(at.raw, g_array_index(arenas, GessoBounds, 0).centre, sizeof at.raw);
    if (!gesso_geometry_find_ground(geometry, at.x, at.z, gesso_solid_is_fixed, NULL, &at.y))
        return NULL;
    g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(geometry, agent, NULL, at);
    return g_strdup_printf("On the ground at %s, %s, %s: %s", GESSO_ROUGH_FIGURE(at.x), GESSO_ROUGH_FIGURE(at.y),
                           GESSO_ROUGH_FIGURE(at.z), answer->message);
}

char *gesso_nav_explain_emptiness(const GessoGeometry *geometry, const GessoEntity *agent)
{
    char *outdoors = gesso_nav_has_terrain(geometry) ? explain_empty_terrain(geometry, agent) : NULL;
    if (outdoors)
        return outdoors;
    const float slope = gesso_entity_get_number(agent, "slope");
    Faces faces = {.least_rise = cosf(glm_rad(slope + GESSO_NAV_SLOPE_SLACK)), .flattest = -INFINITY};
    gesso_geometry_visit_coarse_triangles(geometry, (float[]){-FLT_MAX, -FLT_MAX, -FLT_MAX},
                                          (float[]){FLT_MAX, FLT_MAX, FLT_MAX}, SURVEYED_CELLS, count_face, &faces);
    if (isinf(faces.flattest))
        return g_strdup("There is no ground: add a box or a model that collides and has no mass.");
    if (faces.inverted > 2 * faces.gentle) {
        g_autofree char *what = gesso_entity_describe(faces.inverted_entity);
        return g_strdup_printf("The level faces of %s look downward: its triangles are wound the wrong way.", what);
    }
    if (faces.gentle == 0)
        return g_strdup_printf("The gentlest slope is %s°, and %s walks up to %s°. Is the model's up axis Y?",
                               GESSO_FIGURE(round(glm_deg(acosf(CLAMP(faces.flattest, 0, 1))))),
                               gesso_nav_name_agent(agent), GESSO_FIGURE(slope));
    g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(geometry, agent, NULL, faces.middle);
    return g_strdup_printf("On the largest floor, at %s, %s, %s: %s", GESSO_FIGURE(faces.middle.x),
                           GESSO_FIGURE(faces.middle.y), GESSO_FIGURE(faces.middle.z), answer->message);
}
