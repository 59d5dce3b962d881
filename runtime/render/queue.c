#include "runtime/render/queue.h"

#include "runtime/render/instancing.h"
#include "runtime/render/refraction/refraction.h"

#include <cglm/vec3.h>

static bool blends(const GessoTechnique *technique)
{
    for (size_t i = 0; i < technique->pass_count; i++) {
        const GessoBlendState *blend = &technique->passes[i].states.blend;
        if (!blend->enabled && blend->write_mask != 0)
            return false;
    }
    return true;
}

static GessoTurn choose_turn(const GessoDrawItem *item, const GessoTechnique *technique)
{
    if (item->layer == GESSO_LAYER_SUBJECT)
        return blends(technique) || gesso_effect_refracts(item->material->effect) ? GESSO_TURN_BLENDED
                                                                                  : GESSO_TURN_OPAQUE;
    if (item->layer == GESSO_LAYER_BEHIND)
        return GESSO_TURN_BEHIND;
    return item->layer == GESSO_LAYER_BENEATH ? GESSO_TURN_BENEATH : GESSO_TURN_ABOVE;
}

/* In a level, what is near and small goes first, and spares the pixels behind it. */
static float choose_distance(const GessoView *view, GessoTurn turn, float distance, float radius)
{
    if (turn == GESSO_TURN_BLENDED)
        return distance;
    return turn == GESSO_TURN_OPAQUE && view->scene->outdoors ? -(distance + radius) : 0;
}

static int compare_entries(const void *first, const void *second)
{
    const GessoQueued *a = first;
    const GessoQueued *b = second;
    if (a->turn != b->turn)
        return a->turn < b->turn ? -1 : 1;
    return (a->distance < b->distance) - (a->distance > b->distance);
}

/* A long, thin item is often out of view while the sphere around it is not. */
static bool is_unseen(const GessoView *view, const GessoDrawItem *item, const GessoBounds *bounds)
{
    return item->keeps_shape && gesso_view_misses_box(view, bounds);
}

size_t gesso_view_count_unseen(const GessoView *view)
{
    size_t count = 0;
    for (guint i = 0; i < view->scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(view->scene->items, GessoDrawItem, i);
        const GessoBounds bounds = gesso_item_get_bounds(item);
        count += is_unseen(view, item, &bounds);
    }
    return count;
}

GessoQueue *gesso_queue_new(const GessoDrawing *drawing)
{
    const GessoView *view = drawing->view;
    const GArray *items = view->scene->items;
    vec3 eye = {view->eye[0], view->eye[1], view->eye[2]};
    g_autoptr(GArray) entries = g_array_sized_new(FALSE, FALSE, sizeof(GessoQueued), items->len);
    for (guint i = 0; i < items->len; i++) {
        const GessoDrawItem *item = &g_array_index(items, GessoDrawItem, i);
        GessoQueued entry = {.item = item, .technique = gesso_drawing_get_technique(drawing, item->material)};
        if (!entry.technique)
            return NULL;
        GessoBounds bounds = gesso_item_get_bounds(item);
        const float radius = glm_vec3_distance(bounds.min, bounds.max) / 2;
        if (is_unseen(view, item, &bounds))
            continue;
        entry.bounds = bounds;
        entry.turn = choose_turn(item, entry.technique);
        entry.distance =
            choose_distance(view, entry.turn, fmaxf(glm_vec3_distance(bounds.centre, eye), 0), fmaxf(radius, 0));
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, compare_entries); /* It keeps the order of equals. */
    GessoQueue *queue = g_new0(GessoQueue, 1);
    queue->entries = g_array_steal(entries, &queue->count);
    if (view->scene->outdoors && !drawing->tap)
        gesso_queue_gather_instances(queue);
    return queue;
}

void gesso_queue_free(GessoQueue *queue)
{
    g_free((float *)queue->placements.rows);
    g_free(queue->entries);
    g_free(queue);
}
