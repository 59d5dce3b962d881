/* A terrain's layers: their files, the stock ones, and what is wrong with them. */
#include "runtime/level/terrain-layers.h"

#include "resources/core/paths.h"
#include "runtime/level/level-private.h"

#define VALUES(...)                                                                                                    \
    (const char *const[])                                                                                              \
    {                                                                                                                  \
        __VA_ARGS__, NULL                                                                                              \
    }

typedef struct {
    const char *name;
    vec3s colour;
    const char *const *values;
} Ground;

#define GROUND(ground, red, green, blue, ...)                                                                          \
    {                                                                                                                  \
        ground, {{red, green, blue}}, VALUES("name", __VA_ARGS__, "ground", ground)                                    \
    }

static const Ground grounds[] = {
    GROUND("grass", 0.11F, 0.155F, 0.038F, "Grass"),
    GROUND("dry-grass", 0.22F, 0.19F, 0.07F, "Dry Grass"),
    GROUND("forest-floor", 0.135F, 0.09F, 0.025F, "Forest Floor"),
    GROUND("dirt", 0.185F, 0.125F, 0.07F, "Dirt"),
    GROUND("mud", 0.075F, 0.048F, 0.024F, "Mud", "roughness", "0.45"),
    GROUND("sand", 0.55F, 0.44F, 0.26F, "Sand", "variation", "0.25"),
    GROUND("gravel", 0.23F, 0.205F, 0.17F, "Gravel"),
    GROUND("rock", 0.18F, 0.17F, 0.145F, "Rock", "repeat", "9", "roughness", "0.8"),
    GROUND("cliff", 0.39F, 0.17F, 0.08F, "Cliff", "repeat", "14"),
    GROUND("snow", 0.78F, 0.81F, 0.86F, "Snow", "repeat", "6", "roughness", "0.6", "variation", "0.05"),
    GROUND("plain", 1, 1, 1, "Plain", "tint", "0.4 0.4 0.4"),
};

static const Ground *find_ground(const char *name)
{
    size_t index = 0;
    while (index + 1 < G_N_ELEMENTS(grounds) && !g_str_equal(grounds[index].name, name))
        index++;
    return &grounds[index];
}

vec3s gesso_ground_get_colour(const char *ground)
{
    return find_ground(ground)->colour;
}

const char *gesso_ground_get_label(const char *ground)
{
    return find_ground(ground)->values[1];
}

const char *const *gesso_ground_get_values(const char *ground)
{
    return find_ground(ground)->values;
}

char *gesso_terrain_layer_find_map(const GessoEntity *layer, GessoGroundMap map)
{
    static const char *const properties[] = {"texture", "normal-map", "displacement"};
    static const char *const endings[] = {"colour", "normal", "height"};
    const char *own = gesso_entity_get_text(layer, properties[map]);
    if (*own)
        return g_strdup(own);
    if (*gesso_entity_get_text(layer, "texture") || gesso_entity_has_keyword(layer, "ground", "plain"))
        return NULL;
    g_autofree char *name =
        g_strdup_printf("textures/ground/%s-%s.png", gesso_entity_get_text(layer, "ground"), endings[map]);
    return gesso_path_in_stock(name);
}

/* ---- Stock sets */

static void set_values(GessoNode *node, const char *const *values)
{
    for (; *values; values += 2)
        gesso_node_set(node, values[0], values[1]);
}

/* `rule` may be NULL. */
static GessoNode *add_layer(GPtrArray *layers, const char *ground, const char *const *rule)
{
    GessoNode *node = gesso_node_new("terrain-layer");
    set_values(node, gesso_ground_get_values(ground));
    if (rule) {
        gesso_node_set(node, "rule", "true");
        set_values(node, rule);
    }
    g_ptr_array_add(layers, node);
    return node;
}

static void set_metres(GessoNode *node, const char *property, float metres)
{
    char text[16];
    g_snprintf(text, sizeof text, "%d", (int)ceilf(metres));
    gesso_node_set(node, property, text);
}

GPtrArray *gesso_terrain_make_stock_layers(const char *shape, float highest)
{
    GPtrArray *layers = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_node_free);
    if (g_str_equal(shape, "mesas")) {
        add_layer(layers, "sand", NULL);
        add_layer(layers, "dry-grass", VALUES("cover", "0.35"));
        add_layer(layers, "dirt", VALUES("slope-from", "14"));
        add_layer(layers, "cliff", VALUES("slope-from", "30"));
        return layers;
    }
    const bool has_shore = g_str_equal(shape, "island") || g_str_equal(shape, "hills");
    add_layer(layers, "grass", NULL);
    add_layer(layers, "dry-grass", VALUES("cover", "0.25"));
    add_layer(layers, "dirt", VALUES("slope-from", "31"));
    add_layer(layers, "sand", has_shore ? VALUES("height-to", "3", "height-blend", "1.5") : NULL);
    add_layer(layers, "rock", VALUES("slope-from", "35"));
    if (g_str_equal(shape, "mountains")) {
        GessoNode *snow = add_layer(layers, "snow", VALUES("slope-to", "40"));
        set_metres(snow, "height-from", 0.5F * highest);
        set_metres(snow, "height-blend", MAX(0.08F * highest, 1));
    }
    return layers;
}

GPtrArray *gesso_level_list_drawn_layers(const GessoLevel *level, const GessoEntity *terrain)
{
    GPtrArray *drawn = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_entity_unref);
    const GessoEntity *own[GESSO_TERRAIN_MOST_LAYERS];
    const size_t count = gesso_level_list_terrain_layers(level, terrain, own);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(drawn, gesso_entity_ref(own[i]));
    if (count > 0)
        return drawn;
    g_autoptr(GPtrArray) nodes = gesso_terrain_make_stock_layers(gesso_entity_get_text(terrain, "shape"),
                                                                 gesso_entity_get_number(terrain, "highest"));
    for (guint i = 0; i < nodes->len; i++) {
        const GessoEntityOrigin origin = {.node = nodes->pdata[i],
                                          .file = gesso_level_get_path(level),
                                          .types = gesso_level_get_types(level),
                                          .type = gesso_entity_type_of_kind(GESSO_ENTITY_TERRAIN_LAYER)};
        g_ptr_array_add(drawn, &gesso_entity_read(&origin)->entity);
    }
    return drawn;
}

/* ---- Findings */

static void check_range(const GessoEntity *layer, const char *from, const char *to, GessoFindings *findings)
{
    if (gesso_entity_get_flag(layer, "rule") &&
        gesso_entity_get_number(layer, from) > gesso_entity_get_number(layer, to))
        gesso_findings_warning(findings, layer, "its %s is above its %s, so its rule puts it nowhere", from, to);
}

static void check_paint(const GessoEntity *layer, const GessoEntity *const *earlier, size_t count,
                        GessoFindings *findings)
{
    const double paint = gesso_entity_get_value(layer, "paint")->numbers[0];
    for (size_t i = 0; paint > 0 && i < count; i++) {
        if (gesso_entity_get_value(earlier[i], "paint")->numbers[0] == paint) {
            gesso_findings_warning(findings, layer, "an earlier layer has the same paint; remove this one's 'paint'");
            return;
        }
    }
}

void gesso_level_check_terrain_layers(const GessoLevel *level, GessoFindings *findings)
{
    const GessoEntity *earlier[GESSO_TERRAIN_MOST_LAYERS];
    size_t count = 0;
    for (const GessoEntity *const *each = gesso_level_list(level, GESSO_ENTITY_TERRAIN_LAYER); *each; each++) {
        const GessoEntity *layer = *each;
        const GessoEntity *holder = gesso_level_find(level, layer->parent);
        if (!holder || holder->kind != GESSO_ENTITY_TERRAIN) {
            gesso_findings_warning(findings, layer, "it is not used, as no terrain holds it; move it into one");
            continue;
        }
        if (count > 0 && !gesso_node_id_equal(earlier[0]->parent, layer->parent))
            count = 0;
        if (count == GESSO_TERRAIN_MOST_LAYERS) {
            gesso_findings_error(findings, layer,
                                 "a terrain blends at most %d layers, so this one is kept but not drawn",
                                 GESSO_TERRAIN_MOST_LAYERS);
            continue;
        }
        check_range(layer, "slope-from", "slope-to", findings);
        check_range(layer, "height-from", "height-to", findings);
        check_paint(layer, earlier, count, findings);
        earlier[count++] = layer;
    }
}
