#include "runtime/scenery/districts.h"

#include "runtime/scenery/merging.h"

#include <string.h>

#define MOST_WEIGHT 256 /* In boxes. */
#define HEAVY 10        /* What a sphere or a model weighs. */
#define VAST 10000      /* Entities, beyond which memory counts for more than draws and round spheres. */
#define TINY_MESH 64
#define WORLD_SIDE 0x1p20f
#define LEAST_SIDE 0.25f

typedef struct {
    const GessoEntity **entities; /* References, unless this only stands for a district that is sought. */
    size_t count;
    GessoScene *items;
} District;

struct GessoDistricts {
    GHashTable *kept; /* A set of District. */
};

typedef struct {
    GHashTable *former, *kept;
    GessoOutfitter *outfitter;
    GessoScene *scene;
    bool are_selected, is_vast;
} Survey;

/* A rectangle of the ground. They are halved from one that is fixed, so that an edit moves no border elsewhere. */
typedef struct {
    float middle[2], side[2];
} Plot;

static guint hash_district(gconstpointer data)
{
    const District *district = data;
    return g_direct_hash(district->entities[0]) + (guint)district->count;
}

static gboolean districts_equal(gconstpointer first, gconstpointer second)
{
    const District *a = first;
    const District *b = second;
    return a->count == b->count && memcmp(a->entities, b->entities, a->count * sizeof(gpointer)) == 0;
}

static void free_district(gpointer data)
{
    District *district = data;
    for (size_t i = 0; i < district->count; i++)
        gesso_entity_unref((GessoEntity *)district->entities[i]);
    g_free(district->entities);
    gesso_scene_unref(district->items);
    g_free(district);
}

static GHashTable *new_set(void)
{
    return g_hash_table_new_full(hash_district, districts_equal, free_district, NULL);
}

GessoDistricts *gesso_districts_new(void)
{
    GessoDistricts *districts = g_new(GessoDistricts, 1);
    districts->kept = new_set();
    return districts;
}

void gesso_districts_free(GessoDistricts *districts)
{
    g_hash_table_unref(districts->kept);
    g_free(districts);
}

static bool is_block(const GessoEntity *entity)
{
    return entity->kind == GESSO_ENTITY_BOX || entity->kind == GESSO_ENTITY_RAMP || entity->kind == GESSO_ENTITY_SPHERE;
}

bool gesso_entity_is_scenery(const GessoEntity *entity)
{
    return is_block(entity) || entity->kind == GESSO_ENTITY_MODEL ||
           (entity->kind == GESSO_ENTITY_CUSTOM && entity->type->model);
}

static void add_entity(const Survey *survey, GessoScene *loose, const GessoEntity *entity)
{
    if (is_block(entity)) {
        GessoBlockShape shape = gesso_block_shape_of(entity);
        shape.is_coarse = survey->is_vast;
        gesso_outfitter_add_block(survey->outfitter, loose, &shape, gesso_entity_get_text(entity, "material"),
                                  survey->are_selected);
        return;
    }
    const char *path = entity->kind == GESSO_ENTITY_MODEL ? gesso_entity_get_text(entity, "file") : entity->type->model;
    const GessoFigure *figure = gesso_outfitter_get_figure(survey->outfitter, path);
    if (figure->state == GESSO_ART_MISSING)
        gesso_outfitter_add_stand_in(survey->outfitter, loose, entity->world, (vec3s){{1, 1, 1}}, survey->are_selected);
    if (figure->state != GESSO_ART_READY)
        return;
    gesso_posture_sample(figure->posture, (GessoClipMoment){0});
    gesso_outfitter_add_figure(survey->outfitter, loose, figure, entity->world, survey->are_selected);
}

static District *new_district(const Survey *survey, const GessoEntity **entities, size_t count)
{
    District *district = g_new(District, 1);
    *district = (District){g_new(const GessoEntity *, count), count, gesso_scene_new()};
    g_autoptr(GessoScene) loose = gesso_scene_new();
    for (size_t i = 0; i < count; i++) {
        district->entities[i] = gesso_entity_ref(entities[i]);
        add_entity(survey, loose, entities[i]);
    }
    gesso_scene_add_merged(district->items, loose, survey->is_vast ? TINY_MESH : GESSO_SMALL_MESH);
    return district;
}

static void add_district(const Survey *survey, const GessoEntity **entities, size_t count)
{
    gpointer found = NULL;
    g_hash_table_steal_extended(survey->former, &(District){.entities = entities, .count = count}, &found, NULL);
    District *district = found ? found : new_district(survey, entities, count);
    for (guint i = 0; i < district->items->items->len; i++)
        gesso_scene_add_item(survey->scene, &g_array_index(district->items->items, GessoDrawItem, i));
    g_hash_table_add(survey->kept, district);
}

static bool is_light_enough(const GessoEntity **entities, size_t count)
{
    size_t weight = 0;
    for (size_t i = 0; i < count && weight <= MOST_WEIGHT; i++)
        weight += entities[i]->kind == GESSO_ENTITY_BOX || entities[i]->kind == GESSO_ENTITY_RAMP ? 1 : HEAVY;
    return weight <= MOST_WEIGHT;
}

/* Puts those below the border first, and keeps the order on each side. Returns their number. */
static size_t part_at(const GessoEntity **entities, size_t count, const GessoEntity **spare, int axis, float border)
{
    size_t below = 0;
    size_t above = 0;
    for (size_t i = 0; i < count; i++) {
        if (entities[i]->position.raw[2 * (size_t)axis] < border)
            entities[below++] = entities[i];
        else
            spare[above++] = entities[i];
    }
    memcpy(entities + below, spare, above * sizeof(gpointer));
    return below;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the plot, down to LEAST_SIDE.
static void divide(const Survey *survey, const GessoEntity **entities, size_t count, const GessoEntity **spare,
                   Plot plot)
{
    if (count == 0)
        return;
    if (is_light_enough(entities, count) || plot.side[1] < LEAST_SIDE) {
        for (size_t first = 0; first < count; first += MOST_WEIGHT)
            add_district(survey, entities + first, MIN(count - first, MOST_WEIGHT));
        return;
    }
    const int axis = plot.side[1] > plot.side[0];
    const size_t below = part_at(entities, count, spare, axis, plot.middle[axis]);
    plot.side[axis] /= 2;
    plot.middle[axis] -= plot.side[axis] / 2;
    divide(survey, entities, below, spare, plot);
    plot.middle[axis] += plot.side[axis];
    divide(survey, entities + below, count - below, spare, plot);
}

void gesso_districts_add(GessoDistricts *districts, GessoOutfitter *outfitter, GessoScene *scene, GPtrArray *entities,
                         bool are_selected)
{
    g_autoptr(GHashTable) former = districts->kept;
    g_autofree const GessoEntity **spare = g_new(const GessoEntity *, entities->len);
    districts->kept = new_set();
    const Survey survey = {former, districts->kept, outfitter, scene, are_selected, entities->len > VAST};
    divide(&survey, (const GessoEntity **)entities->pdata, entities->len, spare,
           (Plot){.side = {WORLD_SIDE, WORLD_SIDE}});
}
