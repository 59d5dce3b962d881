#include "runtime/world/troupe.h"

#include "materials/fillings.h"
#include "materials/steering.h"
#include "runtime/animation/matrices.h"
#include "runtime/render/motion/motion.h"

typedef struct {
    GArray *actors;     /* GessoSingleActor */
    GArray *free_slots; /* uint32_t */
} Troupe;

static GessoSingleActor *get_actor(const Troupe *troupe, guint index)
{
    return &g_array_index(troupe->actors, GessoSingleActor, index);
}

static void clear_actor(gpointer data)
{
    GessoSingleActor *actor = data;
    actor->path = NULL;
    g_clear_pointer(&actor->mesh, gesso_mesh_unref);
    g_clear_pointer(&actor->values, g_hash_table_unref);
    g_clear_pointer(&actor->materials, g_hash_table_unref);
}

static void advance(void *data, double seconds)
{
    const Troupe *troupe = data;
    for (guint i = 0; i < troupe->actors->len; i++) {
        GessoSingleActor *actor = get_actor(troupe, i);
        actor->playing.seconds += actor->is_stopped ? 0 : seconds;
        actor->fading.seconds += actor->is_stopped ? 0 : seconds;
    }
}

static void follow(void *data, GHashTable *changed)
{
    const Troupe *troupe = data;
    for (guint i = 0; i < troupe->actors->len; i++)
        g_clear_pointer(&get_actor(troupe, i)->materials, g_hash_table_unref);
}

static void free_troupe(void *data)
{
    Troupe *troupe = data;
    g_array_unref(troupe->actors);
    g_array_unref(troupe->free_slots);
    g_free(troupe);
}

static Troupe *get_troupe(GessoWorld *world)
{
    GessoWorldPart *part = &world->parts[GESSO_PART_ACTORS];
    if (!part->data) {
        Troupe *troupe = g_new(Troupe, 1);
        troupe->actors = g_array_new(FALSE, TRUE, sizeof(GessoSingleActor));
        g_array_set_clear_func(troupe->actors, clear_actor);
        troupe->free_slots = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        *part = (GessoWorldPart){troupe, advance, follow, free_troupe};
    }
    return part->data;
}

GessoActorId gesso_troupe_add(GessoWorld *world, const GessoSingleActor *actor)
{
    const Troupe *troupe = get_troupe(world);
    GArray *free_slots = troupe->free_slots;
    const uint32_t index =
        free_slots->len > 0 ? g_array_index(free_slots, uint32_t, free_slots->len - 1) : troupe->actors->len;
    if (free_slots->len > 0)
        g_array_set_size(free_slots, free_slots->len - 1);
    else
        g_array_set_size(troupe->actors, index + 1);
    GessoSingleActor *slot = get_actor(troupe, index);
    const uint32_t generation = gesso_take_generation();
    *slot = *actor;
    slot->generation = generation;
    return (GessoActorId){index, generation};
}

GessoSingleActor *gesso_troupe_find(GessoWorld *world, GessoActorId id)
{
    const Troupe *troupe = world ? get_troupe(world) : NULL;
    GessoSingleActor *actor = troupe && id.index < troupe->actors->len ? get_actor(troupe, id.index) : NULL;
    if (actor && actor->path && actor->generation == id.generation)
        return actor;
    gesso_world_fail(world, GESSO_ERROR_STALE_ID, "there is no such actor");
    return NULL;
}

void gesso_troupe_remove(GessoWorld *world, GessoActorId id)
{
    GessoSingleActor *actor = gesso_troupe_find(world, id);
    if (!actor)
        return;
    clear_actor(actor);
    g_array_append_val(get_troupe(world)->free_slots, id.index);
}

void gesso_troupe_rename(GessoWorld *world, const char *from, const char *to)
{
    const Troupe *troupe = get_troupe(world);
    for (guint i = 0; i < troupe->actors->len; i++)
        if (g_strcmp0(get_actor(troupe, i)->path, from) == 0)
            get_actor(troupe, i)->path = to;
}

/* ---- Art */

const GessoFigure *gesso_single_actor_get_figure(GessoWorld *world, const GessoSingleActor *actor)
{
    const GessoFigure *figure =
        actor->mesh ? NULL : gesso_outfitter_get_figure(gesso_world_get_outfitter(world), actor->path);
    return figure && figure->state == GESSO_ART_READY ? figure : NULL;
}

GessoMaterial *gesso_single_actor_get_material(GessoWorld *world, const GessoSingleActor *actor)
{
    return actor->mesh ? gesso_library_find_material(world->library, actor->path, GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL)
                       : NULL;
}

const GessoActorClip *gesso_figure_find_clip(const GessoFigure *figure, const char *name)
{
    const int index = figure && figure->art.clips && name ? gesso_repertoire_find(figure->art.clips, name) : -1;
    return index >= 0 ? gesso_repertoire_get(figure->art.clips, index) : NULL;
}

/* ---- Parameters */

/* A `count` of 0 is any. */
static int find_parameter(const GessoMaterial *material, const char *name, int count)
{
    const int index = material ? gesso_effect_find_variable(material->effect, name) : -1;
    const GessoVariable *variable = index >= 0 ? &material->effect->variables[index] : NULL;
    const bool fits = variable && variable->is_parameter && variable->kind == GESSO_VARIABLE_NUMBERS &&
                      (count == 0 || gesso_property_get_count(&variable->property) == count);
    return fits ? index : -1;
}

bool gesso_single_actor_has_parameter(GessoWorld *world, const GessoSingleActor *actor, const char *name, int count)
{
    const GessoFigure *figure = gesso_single_actor_get_figure(world, actor);
    for (guint i = 0; figure && i < figure->art.model->chunks->len; i++)
        if (find_parameter(figure->materials[i], name, count) >= 0)
            return true;
    return find_parameter(gesso_single_actor_get_material(world, actor), name, count) >= 0;
}

void gesso_single_actor_set_value(GessoSingleActor *actor, const char *name, const float *numbers, int count)
{
    GArray *value = g_array_sized_new(FALSE, FALSE, sizeof(double), (guint)count);
    for (int i = 0; i < count; i++)
        g_array_append_vals(value, &(double){numbers[i]}, 1);
    if (!actor->values)
        actor->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    g_hash_table_insert(actor->values, g_strdup(name), value);
    g_clear_pointer(&actor->materials, g_hash_table_unref);
}

/* Borrowed. */
static GessoMaterial *tune(GessoSingleActor *actor, GessoMaterial *shared)
{
    if (!actor->values || !shared)
        return shared;
    if (!actor->materials)
        actor->materials = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)gesso_material_unref,
                                                 (GDestroyNotify)gesso_material_unref);
    GessoMaterial *own = g_hash_table_lookup(actor->materials, shared);
    if (own)
        return own;
    own = gesso_material_copy(shared);
    GHashTableIter each;
    gpointer name = NULL;
    GArray *value = NULL;
    for (g_hash_table_iter_init(&each, actor->values); g_hash_table_iter_next(&each, &name, (gpointer *)&value);) {
        const int index = find_parameter(own, name, (int)value->len);
        if (index < 0)
            continue;
        memcpy(own->bindings[index].numbers, value->data, value->len * sizeof(double));
        gesso_material_hold(own, (size_t)index);
    }
    gesso_material_steer(own);
    g_hash_table_insert(actor->materials, gesso_material_ref(shared), own);
    return own;
}

/* ---- Staging */

static GessoClipMoment get_moment(const GessoFigure *figure, GessoPlayhead playhead)
{
    return gesso_actor_clip_get_moment(gesso_figure_find_clip(figure, playhead.clip), playhead.seconds);
}

static void pose(const GessoFigure *figure, const GessoSingleActor *actor)
{
    if (actor->playing.seconds < actor->fade)
        gesso_posture_cross_fade(figure->posture, get_moment(figure, actor->fading), get_moment(figure, actor->playing),
                                 (float)actor->playing.seconds / actor->fade);
    else
        gesso_posture_sample(figure->posture, get_moment(figure, actor->playing));
}

bool gesso_single_actor_measure(GessoWorld *world, const GessoSingleActor *actor, GessoBounds *bounds)
{
    GessoDrawItem item = {.mesh = actor->mesh};
    gesso_matrix_compose(&actor->place, item.world);
    const GessoFigure *figure = gesso_single_actor_get_figure(world, actor);
    if (actor->mesh)
        *bounds = gesso_item_get_bounds(&item);
    if (!figure)
        return actor->mesh != NULL;
    if (figure->art.world)
        gesso_matrix_chain(figure->art.world, item.world, item.world);
    pose(figure, actor);
    *bounds = gesso_posture_measure(figure->posture, item.world);
    return true;
}

static void add_figure(GessoWorld *world, GessoScene *scene, GessoSingleActor *actor, const float matrix[16])
{
    const GessoFigure *shared = gesso_single_actor_get_figure(world, actor);
    if (!shared)
        return;
    GessoFigure figure = *shared;
    const guint chunks = figure.art.model->chunks->len;
    g_autofree GessoMaterial **materials = g_new(GessoMaterial *, chunks);
    for (guint i = 0; i < chunks; i++)
        materials[i] = tune(actor, shared->materials[i]);
    figure.materials = materials;
    pose(shared, actor);
    gesso_outfitter_add_figure(gesso_world_get_outfitter(world), scene, &figure, matrix, false);
}

static void add_actor(GessoWorld *world, GessoScene *scene, GessoSingleActor *actor, const float matrix[16])
{
    GessoDrawItem item = {.mesh = actor->mesh, .material = tune(actor, gesso_single_actor_get_material(world, actor))};
    memcpy(item.world, matrix, sizeof item.world);
    if (item.material) {
        item.keeps_shape = gesso_material_keeps_shape(item.material);
        gesso_scene_add_item(scene, &item);
    } else {
        add_figure(world, scene, actor, item.world);
    }
}

static void add_with_motion(GessoWorld *world, GessoScene *scene, GessoSingleActor *actor)
{
    const guint first = scene->items->len;
    float matrix[16];
    gesso_matrix_compose(&actor->place, matrix);
    add_actor(world, scene, actor, matrix);
    if (!gesso_scene_reads_motion(scene))
        return;
    float earlier_matrix[16];
    gesso_trail_follow(&actor->trail, world->time, matrix, earlier_matrix);
    const double back = actor->is_stopped ? 0 : fmin(GESSO_MOTION_SECONDS, fmax(actor->playing.seconds, 0));
    GessoSingleActor before = *actor;
    before.playing.seconds -= back;
    before.fading.seconds -= back;
    g_autoptr(GessoScene) earlier = gesso_scene_new();
    add_actor(world, earlier, &before, earlier_matrix);
    gesso_scene_set_earlier_items(scene, first, earlier);
}

void gesso_troupe_stage(GessoWorld *world, GessoScene *scene)
{
    const Troupe *troupe = get_troupe(world);
    const guint first = scene->items->len;
    for (guint i = 0; i < troupe->actors->len; i++)
        if (get_actor(troupe, i)->path)
            add_with_motion(world, scene, get_actor(troupe, i));
    for (guint i = first; i < scene->items->len; i++)
        g_array_index(scene->items, GessoDrawItem, i).is_moving = true;
}
