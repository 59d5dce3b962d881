#include "runtime/scenery/grounds.h"

#include "resources/core/paths.h"
#include "runtime/level/ocean.h"
#include "runtime/scenery/blocks.h"
#include "runtime/scenery/ground-slices.h"

#define NO_TIDELINE (-1e6F)

typedef struct {
    GessoEntity *terrain;
    GPtrArray *layers;
    float tideline;
    GessoGroundSlices slices;
    GessoMaterial *material;
    bool is_stale;
} Ground;

struct GessoGrounds {
    GessoScenerySupplier supplier;
    GHashTable *grounds; /* By the text of their terrains' ids. */
};

static void clear_ground(Ground *ground)
{
    g_clear_pointer(&ground->terrain, gesso_entity_unref);
    g_clear_pointer(&ground->layers, g_ptr_array_unref);
    g_clear_pointer(&ground->material, gesso_material_unref);
}

static void free_ground(gpointer data)
{
    Ground *ground = data;
    clear_ground(ground);
    gesso_image_unref(ground->slices.image);
    g_free(ground);
}

GessoGrounds *gesso_grounds_new(GessoScenerySupplier supplier)
{
    GessoGrounds *grounds = g_new(GessoGrounds, 1);
    *grounds = (GessoGrounds){supplier, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_ground)};
    return grounds;
}

void gesso_grounds_free(GessoGrounds *grounds)
{
    g_hash_table_unref(grounds->grounds);
    g_free(grounds);
}

static void mark_stale(gpointer id, gpointer ground, gpointer data)
{
    ((Ground *)ground)->is_stale = true;
}

void gesso_grounds_forget_art(GessoGrounds *grounds)
{
    g_hash_table_foreach(grounds->grounds, mark_stale, NULL);
}

/* ---- Materials */

/* Of one element, where it is an array. */
static void set_numbers(GessoMaterial *material, const char *name, size_t element, const float *numbers, size_t count)
{
    const int variable = gesso_effect_find_variable(material->effect, name);
    const bool fits = variable >= 0 && (element + 1) * count <= (size_t)gesso_property_get_count(
                                                                    &material->effect->variables[variable].property);
    for (size_t i = 0; fits && i < count; i++)
        material->bindings[variable].numbers[element * count + i] = numbers[i];
}

static void set_image(GessoMaterial *material, const char *name, GessoImage *image)
{
    const int variable = gesso_effect_find_variable(material->effect, name);
    if (variable >= 0 && image)
        material->bindings[variable].image = gesso_image_ref(image);
}

static void set_rule(GessoMaterial *material, size_t index, GessoLayerRule rule)
{
    set_numbers(material, "SlopeRules", index,
                (const float[]){rule.slope.middle, rule.slope.sharpness, rule.slope.reach, rule.raggedness}, 4);
    set_numbers(material, "HeightRules", index,
                (const float[]){rule.height.middle, rule.height.sharpness, rule.height.reach, rule.patches}, 4);
}

/* Until its texture has come, it has the mean colour of its stock ground. */
static void set_look(GessoMaterial *material, size_t index, const GessoEntity *layer, const GessoImage *texture,
                     int slice)
{
    const bool is_missing = !texture && *gesso_entity_get_text(layer, "texture");
    const vec3s mean = gesso_ground_get_colour(is_missing ? "gravel" : gesso_entity_get_text(layer, "ground"));
    const vec3s tint = glms_vec3_mul(gesso_entity_get_vector(layer, "tint"), texture ? glms_vec3_one() : mean);
    const float across = 1 / gesso_entity_get_number(layer, "repeat");
    const float down = texture ? across * (float)texture->width / (float)texture->height : across;
    set_numbers(material, "Finishes", index,
                (const float[]){tint.x, tint.y, tint.z, gesso_entity_get_number(layer, "roughness")}, 4);
    set_numbers(material, "Layouts", index,
                (const float[]){across, down, (float)slice, gesso_entity_get_flag(layer, "shuffle")}, 4);
    set_numbers(
        material, "Reliefs", index,
        (const float[]){gesso_entity_get_number(layer, "bumpiness"), gesso_entity_get_number(layer, "variation")}, 2);
}

static GessoGroundLook find_look(const GessoScenerySupplier *supplier, const GessoEntity *layer)
{
    GessoGroundLook look = {0};
    for (GessoGroundMap map = 0; supplier->find_image && map < GESSO_GROUND_MAP_COUNT; map++) {
        g_autofree char *path = gesso_terrain_layer_find_map(layer, map);
        look.maps[map] = path ? supplier->find_image(path, supplier->data) : NULL;
    }
    return look;
}

static GessoMaterial *make_material(const GessoScenerySupplier *supplier, Ground *ground)
{
    const GPtrArray *layers = ground->layers;
    GessoGroundLook looks[GESSO_TERRAIN_MOST_LAYERS] = {0};
    for (guint i = 0; i < layers->len; i++)
        looks[i] = find_look(supplier, layers->pdata[i]);
    g_autofree char *path = gesso_path_in_stock(GESSO_STOCK_TERRAIN);
    GessoEffect *effect =
        supplier->find_effect(path, (const char *const[]){NULL}, GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL, supplier->data);
    if (!effect)
        return NULL;
    int slices[GESSO_TERRAIN_MOST_LAYERS] = {0};
    gesso_ground_slices_update(&ground->slices, looks, layers->len, slices);
    GessoMaterial *material = gesso_material_new(effect, NULL, NULL);
    for (guint i = 0; i < layers->len; i++) {
        set_rule(material, i, gesso_terrain_layer_get_rule(layers->pdata[i], ground->terrain));
        set_look(material, i, layers->pdata[i], looks[i].maps[GESSO_GROUND_COLOURS], slices[i]);
    }
    for (size_t i = layers->len; i < GESSO_TERRAIN_MOST_LAYERS; i++)
        set_rule(material, i, (GessoLayerRule){.slope.reach = -1});
    set_numbers(material, "SliceSide", 0,
                (const float[]){ground->slices.image ? (float)ground->slices.image->width : 1}, 1);
    set_numbers(material, "Origin", 0, ground->terrain->position.raw, 3);
    set_numbers(material, "Tideline", 0, &ground->tideline, 1);
    set_image(material, "Slices", ground->slices.image);
    set_image(material, "GroundNoise", gesso_ground_noise_get());
    return material;
}

/* The stock layers of a terrain that has none follow from the terrain alone. */
static bool has_layers_of(const Ground *ground, const GessoLevel *level)
{
    const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS];
    const size_t count = gesso_level_list_terrain_layers(level, ground->terrain, layers);
    if (count == 0)
        return !*((const GessoEntity *)ground->layers->pdata[0])->parent.text;
    return count == ground->layers->len && memcmp(layers, ground->layers->pdata, count * sizeof(gpointer)) == 0;
}

static gboolean is_gone(gpointer id, gpointer ground, gpointer level)
{
    return !gesso_level_find(level, ((Ground *)ground)->terrain->id);
}

GessoMaterial *gesso_grounds_get_material(GessoGrounds *grounds, const GessoLevel *level, const GessoEntity *terrain)
{
    g_hash_table_foreach_remove(grounds->grounds, is_gone, (gpointer)level);
    const GessoEntity *ocean = gesso_level_find_ocean(level);
    const float tideline = ocean ? gesso_entity_get_number(ocean, "level") : NO_TIDELINE;
    Ground *ground = g_hash_table_lookup(grounds->grounds, terrain->id.text);
    if (!ground) {
        ground = g_new0(Ground, 1);
        g_hash_table_insert(grounds->grounds, g_strdup(terrain->id.text), ground);
    }
    if (!ground->is_stale && ground->terrain == terrain && ground->tideline == tideline && has_layers_of(ground, level))
        return ground->material;
    clear_ground(ground);
    ground->terrain = gesso_entity_ref(terrain);
    ground->layers = gesso_level_list_drawn_layers(level, terrain);
    ground->tideline = tideline;
    ground->is_stale = false;
    ground->material = make_material(&grounds->supplier, ground);
    return ground->material;
}
