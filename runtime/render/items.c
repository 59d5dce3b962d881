#include "runtime/render/items.h"

#include "runtime/render/land/patches.h"
#include "runtime/render/placement.h"
#include "runtime/render/post-scene.h"
#include "runtime/render/procedural.h"

static void apply_given(const GessoDrawArgument *given, GessoDraw *draw)
{
    for (size_t i = 0; given && i < draw->effect->variable_count; i++) {
        draw->arguments[i].numbers = given[i].numbers ? given[i].numbers : draw->arguments[i].numbers;
        if (given[i].target || given[i].depth_of) {
            draw->arguments[i].target = given[i].target;
            draw->arguments[i].depth_of = given[i].depth_of;
        }
    }
}

bool gesso_drawing_add_item(const GessoDrawing *drawing, const GessoDrawItem *item, const GessoPass *passes,
                            size_t count)
{
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    GessoDraw draw = gesso_drawing_prepare(drawing, item, NULL, memory);
    apply_given(drawing->given, &draw);
    if (item->patches)
        gesso_patches_supply(item->patches, &draw);
    const bool is_mirrored = gesso_item_is_mirrored(item);
    for (size_t i = 0; i < count; i++) {
        GessoPassStates states = passes[i].states;
        states.raster.front_anticlockwise ^= is_mirrored;
        if (!gesso_procedural_supply(drawing, item->material, &passes[i], &draw) ||
            !gesso_drawing_add_pass(drawing, draw, &passes[i], states))
            return false;
    }
    return true;
}

bool gesso_drawing_add_queued_passes(const GessoDrawing *drawing, const GessoQueued *entry, const GessoPass *passes,
                                     size_t count)
{
    if (!entry->placements)
        return gesso_drawing_add_item(drawing, entry->item, passes, count);
    GessoDrawing many = *drawing;
    many.instances = &entry->bounds;
    many.where.instances = (int)entry->instances;
    many.where.placements = entry->placements;
    many.where.first_placement = entry->first_instance;
    many.where.features |= GESSO_FEATURE_INSTANCES;
    return gesso_drawing_add_item(&many, entry->item, passes, count);
}

bool gesso_drawing_add_queued(const GessoDrawing *drawing, const GessoQueued *entry)
{
    const GessoMaterial *material = entry->item->material;
    const int last_pass = entry->item->layer == GESSO_LAYER_SUBJECT ? drawing->view->scene->pass_view.last_pass : 0;
    const size_t count = entry->technique->pass_count;
    if (count == 0 && material->effect->techniques[material->technique].script)
        return gesso_post_scene_add_stock_item(drawing, entry->item);
    return gesso_drawing_add_queued_passes(drawing, entry, entry->technique->passes,
                                           last_pass > 0 ? MIN((size_t)last_pass, count) : count);
}

static bool count_entry(const GessoDrawing *drawing, const GessoQueued *entry)
{
    if (entry->item->layer != GESSO_LAYER_SUBJECT || entry->technique->pass_count == 0)
        return true;
    const GessoPass pass = gesso_drawing_get_counting_pass(drawing, &entry->technique->passes[0]);
    return gesso_drawing_add_queued_passes(drawing, entry, &pass, 1);
}

bool gesso_drawing_add_turn(const GessoDrawing *drawing, const GessoQueue *queue, GessoTurn turn)
{
    static const char *const names[] = {"Beneath", "Opaque", "Sky", "Blended", "Overlays"};
    gesso_device_name_pass(drawing->renderer->device, names[turn]);
    for (size_t i = 0; i < queue->count; i++)
        if (queue->entries[i].turn == turn && !gesso_drawing_add_queued(drawing, &queue->entries[i]))
            return false;
    return true;
}

static bool draw_unless_subject(const GessoDrawing *drawing, const GessoQueued *entry)
{
    return entry->item->layer == GESSO_LAYER_SUBJECT || gesso_drawing_add_queued(drawing, entry);
}

static bool visit_entries(const GessoDrawing *drawing, bool (*visit)(const GessoDrawing *, const GessoQueued *))
{
    g_autoptr(GessoQueue) queue = gesso_queue_new(drawing);
    for (size_t i = 0; queue && i < queue->count; i++)
        if (!visit(drawing, &queue->entries[i]))
            return false;
    return queue != NULL;
}

bool gesso_drawing_add_other_items(const GessoDrawing *drawing)
{
    return visit_entries(drawing, draw_unless_subject);
}

bool gesso_drawing_count_items(const GessoDrawing *drawing)
{
    return visit_entries(drawing, count_entry);
}
