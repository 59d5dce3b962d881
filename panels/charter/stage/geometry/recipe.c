#include "panels/charter/stage/geometry/recipe.h"

#include "panels/charter/stage/geometry/outdoors.h"
#include "resources/core/numbers.h"
#include "resources/core/paths.h"
#include "runtime/level/terrains.h"
#include "runtime/level/volume.h"

#include <string.h>

/* In metres. */
#define LAMP_HEIGHT 2.0F
#define LAMP_GAP 0.3F /* From a wall or a ceiling. */
#define POLYGON_HEIGHT 3
#define THINNEST 0.1F
#define SPOT_HEIGHT 3.0F
#define TEXT_HEIGHT 1.5F
#define TINY 0.05F
#define HUGE_SIDE 50.0F
#define VAST 1000.0F

#define SPOT_INTENSITY "12" /* It shows in daylight. */
#define FLOOR 0.7F          /* The least Y of the normal of one. */

const char *gesso_recipe_get(const char *const *recipe, const char *property)
{
    for (const char *const *pair = recipe + 1; pair[0] && pair[1]; pair += 2)
        if (g_str_equal(pair[0], property))
            return pair[1];
    return NULL;
}

void gesso_recipe_set(char ***recipe, const char *property, const char *value)
{
    g_auto(GStrv) before = *recipe;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, before[0]);
    for (char **pair = before + 1; pair[0] && pair[1]; pair += 2)
        if (!g_str_equal(pair[0], property))
            g_strv_builder_add_many(builder, pair[0], pair[1], NULL);
    g_strv_builder_add_many(builder, property, value, NULL);
    *recipe = g_strv_builder_end(builder);
}

static void set_points(char ***recipe, const char *property, const vec3s *points, guint count, int width)
{
    g_autofree char *text = gesso_points_format(points, count, width);
    gesso_recipe_set(recipe, property, text);
}

void gesso_recipe_set_vector(char ***recipe, const char *property, vec3s vector)
{
    set_points(recipe, property, &vector, 1, 3);
}

const GessoProperty *gesso_type_find_file_property(const GessoEntityType *type, const char *path)
{
    /* A height map is imported, and any other picture is more likely meant as a texture. */
    if (type->kind == GESSO_ENTITY_TERRAIN && gesso_path_has_suffix(path, ".png"))
        return NULL;
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < gesso_schema_count_all(&type->schema); i++) {
        const GessoProperty *property = gesso_schema_get_nth(&type->schema, i);
        for (const char *const *suffix = property->suffixes; suffix && *suffix; suffix++) {
            g_autofree char *ending = g_strconcat(".", *suffix, NULL);
            if (g_str_has_suffix(lower, ending))
                return property;
        }
    }
    return NULL;
}

void gesso_recipe_give_name(char ***recipe)
{
    const char *const *given = (const char *const *)*recipe;
    const char *path = gesso_recipe_get(given, "file");
    const bool is_spot = g_str_equal(given[0], "light") && g_strcmp0(gesso_recipe_get(given, "kind"), "spot") == 0;
    g_autofree char *name = path && *path ? g_filename_display_basename(path) : g_strdup(is_spot ? "Spotlight" : "");
    name[strcspn(name, ".")] = '\0';
    if (name[0] && !gesso_recipe_get(given, "name"))
        gesso_recipe_set(recipe, "name", name);
}

float gesso_guess_scale(const GessoBounds *bounds)
{
    const float side = glms_vec3_max(glms_vec3_sub(gesso_vector_from(bounds->max), gesso_vector_from(bounds->min)));
    if (side > HUGE_SIDE)
        return side > VAST ? 0.001F : 0.01F;
    return side > 0 && side < TINY ? 100 : 0;
}

char **gesso_recipe_for_file(const char *path)
{
    static const GessoEntityKind kinds[] = {GESSO_ENTITY_PREFAB, GESSO_ENTITY_PARTICLES, GESSO_ENTITY_MODEL,
                                            GESSO_ENTITY_ACTOR};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        const GessoEntityType *type = gesso_entity_type_of_kind(kinds[i]);
        if (!gesso_type_find_file_property(type, path))
            continue;
        char **recipe = g_strdupv((char **)(const char *[]){type->schema.name, "file", path, NULL});
        gesso_recipe_give_name(&recipe);
        return recipe;
    }
    return NULL;
}

/* What is drawn */

static void lay_points(char ***recipe, const char *property, int width, vec3s position, const vec3s *points,
                       guint count)
{
    g_autofree vec3s *local = g_new(vec3s, count);
    for (guint i = 0; i < count; i++)
        local[i] = glms_vec3_sub(points[i], position);
    gesso_recipe_set_vector(recipe, "position", position);
    set_points(recipe, property, local, count, width);
}

void gesso_recipe_lay_polygon(char ***recipe, const vec3s *points, guint count, float step, bool is_on_terrain)
{
    vec3s middle = {0};
    float lowest = INFINITY, highest = -INFINITY;
    for (guint i = 0; i < count; i++) {
        middle = glms_vec3_muladds(points[i], 1 / (float)count, middle);
        lowest = fminf(lowest, points[i].y);
        highest = fmaxf(highest, points[i].y);
    }
    const double height = ceilf(highest - lowest) + POLYGON_HEIGHT;
    g_autofree char *text = gesso_numbers_format(&height, 1);
    if (is_on_terrain && highest - lowest > GESSO_POLYGON_DEPTH)
        gesso_recipe_set(recipe, "height", text);
    lay_points(recipe, "corners", 2, (vec3s){{gesso_snap(middle.x, step), lowest, gesso_snap(middle.z, step)}}, points,
               count);
}

void gesso_recipe_lay_route(char ***recipe, const vec3s *points, guint count, bool loops)
{
    lay_points(recipe, "points", 3, points[0], points, count);
    gesso_recipe_set(recipe, "loop", loops ? "true" : "false");
}

void gesso_recipe_lay_jump(char ***recipe, vec3s from, vec3s to)
{
    lay_points(recipe, "end", 3, from, &to, 1);
}

/* Trials */

struct GessoTrial {
    char *path;
    GessoModelFinder find_model;
    void *data;
    GessoLevelLoader *loader;
    GessoNode *root;
    GessoGeometry *geometry;
};

GessoTrial *gesso_trial_new(const char *level_path, GessoModelFinder find_model, void *data)
{
    GessoTrial *trial = g_new(GessoTrial, 1);
    *trial = (GessoTrial){g_strdup(level_path), find_model, data, .loader = gesso_level_loader_new()};
    return trial;
}

void gesso_trial_free(GessoTrial *trial)
{
    g_clear_pointer(&trial->geometry, gesso_geometry_unref);
    gesso_level_loader_free(trial->loader);
    g_clear_pointer(&trial->root, gesso_node_free);
    g_free(trial->path);
    g_free(trial);
}

GessoGeometry *gesso_trial_run(GessoTrial *trial, const char *const *recipe)
{
    g_autoptr(GessoNode) earlier_root = trial->root;
    g_autoptr(GessoGeometry) earlier = g_steal_pointer(&trial->geometry);
    GessoNode *node = gesso_node_new(recipe[0]);
    for (const char *const *pair = recipe + 1; pair[0] && pair[1]; pair += 2)
        gesso_node_set(node, pair[0], pair[1]);
    trial->root = gesso_node_new("level");
    gesso_node_insert(trial->root, -1, node);
    g_autoptr(GessoLevel) level = gesso_level_loader_load(trial->loader, trial->root, trial->path, NULL);
    if (level && gesso_level_count(level) > 0)
        trial->geometry = gesso_geometry_new(level, trial->find_model, trial->data, earlier);
    return trial->geometry;
}

static const GessoEntity *try_entity(GessoTrial *trial, char **recipe)
{
    const GessoGeometry *geometry = gesso_trial_run(trial, (const char *const *)recipe);
    return geometry ? gesso_level_get(gesso_geometry_get_level(geometry), 0) : NULL;
}

static void face(char ***recipe, vec3s way, float step)
{
    const float degrees = gesso_snap(glm_deg(atan2f(way.x, way.z)), step > 0 ? step : 1);
    if (degrees != 0)
        gesso_recipe_set_vector(recipe, "rotation", (vec3s){{0, degrees, 0}});
}

static bool is_spotlight(const GessoEntity *entity)
{
    return entity->kind == GESSO_ENTITY_LIGHT && gesso_entity_has_keyword(entity, "kind", "spot");
}

/* From a surface to where a light hangs by it. */
static vec3s hang(const GessoEntity *light, const GessoSurface *surface)
{
    if (surface->normal.y <= FLOOR)
        return glms_vec3_scale(surface->normal, LAMP_GAP);
    return (vec3s){{0, is_spotlight(light) ? SPOT_HEIGHT : LAMP_HEIGHT, 0}};
}

static void shine(char ***recipe, vec3s way)
{
    const float level = hypotf(way.x, way.z);
    const float heading = level > 0 ? glm_deg(atan2f(way.x, way.z)) : 0;
    gesso_recipe_set_vector(recipe, "rotation", (vec3s){{roundf(glm_deg(atan2f(-way.y, level))), roundf(heading), 0}});
}

static void lay_footprint(char ***recipe, const GessoEntity *entity, const GessoSurface *surface, vec3s way, float step)
{
    const vec3s slant = glms_vec3_abs(surface->normal);
    vec3s size = gesso_entity_get_vector(entity, "size");
    for (int axis = 0; axis < 3; axis++)
        if (slant.raw[axis] < glms_vec3_max(slant))
            size.raw[axis] = fmaxf(fabsf(way.raw[axis]), step > 0 ? step : THINNEST);
    /* A ramp rises the way that the pointer mostly went. */
    if (entity->kind == GESSO_ENTITY_RAMP && slant.y > FLOOR) {
        const bool is_across = fabsf(way.x) > fabsf(way.z);
        face(recipe, is_across ? (vec3s){{way.x, 0, 0}} : (vec3s){{0, 0, way.z}}, 90);
        size = is_across ? (vec3s){{size.z, size.y, size.x}} : size;
    }
    gesso_recipe_set_vector(recipe, "size", size);
}

void gesso_trial_stretch(GessoTrial *trial, char ***recipe, GessoSurface *surface, vec3s end, GessoSteps steps)
{
    const GessoEntity *entity = try_entity(trial, *recipe);
    const vec3s way = glms_vec3_sub(end, surface->point);
    if (!entity || glms_vec3_norm(way) < THINNEST)
        return;
    if (gesso_entity_uses(entity, "size")) {
        lay_footprint(recipe, entity, surface, way, steps.metres);
        surface->point = glms_vec3_center(surface->point, end);
        if (gesso_surface_is_terrain(surface))
            *surface = gesso_surface_snap(*surface, 0);
    } else if (gesso_entity_uses(entity, "radius")) {
        const double radius = fmaxf(gesso_snap(glms_vec3_norm(way), steps.metres), THINNEST);
        g_autofree char *text = gesso_numbers_format(&radius, 1);
        gesso_recipe_set(recipe, "radius", text);
    } else if (is_spotlight(entity)) {
        shine(recipe, glms_vec3_sub(way, hang(entity, surface)));
    } else {
        face(recipe, way, steps.degrees);
    }
}

/* It stands over a floor, and lies on a wall. */
static void put_up_text(char ***recipe, const GessoEntity *text, const GessoSurface *surface)
{
    const bool is_wall = fabsf(surface->normal.y) <= FLOOR;
    const bool is_fixed = gesso_entity_has_keyword(text, "place", "world");
    const float gap = is_wall && is_fixed ? 0 : surface->normal.y > FLOOR ? TEXT_HEIGHT : 2 * LAMP_GAP;
    gesso_recipe_set_vector(recipe, "position", glms_vec3_muladds(surface->normal, gap, surface->point));
    if (is_wall && is_fixed)
        shine(recipe, surface->normal);
}

/* A volume on a slope reaches from the lowest ground under it to its own height above the highest. Bounds go as far
 * below, as the ground may yet be dug. */
static vec3s enclose_ground(char ***recipe, const GessoEntity *entity, const GessoSurface *surface, vec3s position)
{
    const GessoBounds own = gesso_volume_of(entity).bounds;
    const vec3s shift = glms_vec3_sub(position, entity->position);
    const GessoBounds box = gesso_bounds_of_box(glms_vec3_add(gesso_vector_from(own.min), shift).raw,
                                                glms_vec3_add(gesso_vector_from(own.max), shift).raw);
    float low = 0, high = 0;
    if (!gesso_entity_uses(entity, "size") || entity->kind == GESSO_ENTITY_WATER ||
        !gesso_measure_ground(gesso_entity_get_terrain(surface->entity), &box, &low, &high))
        return position;
    vec3s size = gesso_entity_get_vector(entity, "size");
    position.y = floorf(low - (entity->kind == GESSO_ENTITY_NAV_BOUNDS ? size.y / 2 : 0));
    size.y = ceilf(high + size.y - position.y);
    position.y += size.y / 2;
    gesso_recipe_set_vector(recipe, "size", size);
    return position;
}

void gesso_trial_land(GessoTrial *trial, char ***recipe, const GessoSurface *surface, bool tilts)
{
    const GessoEntity *entity = try_entity(trial, *recipe);
    if (!entity || !gesso_entity_type_is_placed(entity->type))
        return;
    if (entity->kind == GESSO_ENTITY_TEXT) {
        put_up_text(recipe, entity, surface);
        return;
    }
    g_autoptr(GessoIds) ids = gesso_ids_new_one(entity->id);
    g_autoptr(GessoGrasp) grasp = gesso_grasp_new(trial->geometry, ids);
    const GessoChange change = gesso_grasp_rest_on(grasp, entity->position, surface, tilts);
    vec3s position = gesso_change_move(&change, entity->position);
    if (entity->kind == GESSO_ENTITY_LIGHT)
        position = glms_vec3_add(position, hang(entity, surface));
    if (gesso_surface_is_terrain(surface) && gesso_entity_is_volume(entity) && !tilts)
        position = enclose_ground(recipe, entity, surface, position);
    gesso_recipe_set_vector(recipe, "position", position);
    if (is_spotlight(entity) && !gesso_recipe_get((const char *const *)*recipe, "intensity"))
        gesso_recipe_set(recipe, "intensity", SPOT_INTENSITY);
    /* It shines down, and from a wall also outwards. */
    const float out = fabsf(surface->normal.y) > FLOOR ? 0 : 1;
    if (is_spotlight(entity) && !gesso_recipe_get((const char *const *)*recipe, "rotation"))
        shine(recipe, (vec3s){{out * surface->normal.x, -1, out * surface->normal.z}});
    if (is_spotlight(entity) || fabsf(change.degrees) < 0.01F)
        return;
    float world[16];
    memcpy(world, entity->world, sizeof world);
    for (int axis = 0; axis < 3; axis++)
        memcpy(world + 4 * axis, gesso_change_turn(&change, gesso_entity_get_axis(entity, axis)).raw, sizeof(vec3s));
    gesso_recipe_set_vector(recipe, "rotation", gesso_placing_split(world).rotation);
}
