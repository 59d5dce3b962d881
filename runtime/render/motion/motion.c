#include "runtime/render/motion/motion.h"

#include "runtime/render/motion/inverse.h"
#include "runtime/render/post/stack.h"

static GessoDrawItem *get_item(const GessoScene *scene, guint index)
{
    return &g_array_index(scene->items, GessoDrawItem, index);
}

static void clear_item_motion(gpointer data)
{
    GessoItemMotion *motion = data;
    g_bytes_unref(motion->bones);
}

void gesso_item_motion_unref(GessoItemMotion *motion)
{
    g_atomic_rc_box_release_full(motion, clear_item_motion);
}

bool gesso_scene_reads_motion(const GessoScene *scene)
{
    return gesso_post_stack_reads(scene->post, "gessoSceneMotion");
}

bool gesso_scene_moves(const GessoScene *scene)
{
    for (guint i = 0; i < scene->items->len; i++)
        if (get_item(scene, i)->motion)
            return true;
    return scene->motion != NULL;
}

GessoScene *gesso_scene_copy_at_rest(const GessoScene *scene)
{
    GessoScene *copy = gesso_scene_copy(scene);
    g_clear_pointer(&copy->motion, g_atomic_rc_box_release);
    for (guint i = 0; i < copy->items->len; i++)
        g_clear_pointer(&get_item(copy, i)->motion, gesso_item_motion_unref);
    return copy;
}

static size_t measure(GBytes *bones)
{
    return bones ? g_bytes_get_size(bones) : 0;
}

static void set_earlier(GessoDrawItem *item, const float world[16], GBytes *bones)
{
    g_clear_pointer(&item->motion, gesso_item_motion_unref);
    const bool is_still =
        gesso_matrices_are_equal(world, item->world) && (!bones || !item->bones || g_bytes_equal(bones, item->bones));
    if (is_still || item->layer != GESSO_LAYER_SUBJECT || measure(bones) != measure(item->bones))
        return;
    item->motion = g_atomic_rc_box_new(GessoItemMotion);
    memcpy(item->motion->world, world, sizeof item->motion->world);
    item->motion->bones = bones ? g_bytes_ref(bones) : NULL;
}

void gesso_scene_set_earlier_items(GessoScene *scene, guint first, const GessoScene *earlier)
{
    if (scene->items->len - first != earlier->items->len)
        return;
    for (guint i = 0; i < earlier->items->len; i++)
        set_earlier(get_item(scene, first + i), get_item(earlier, i)->world, get_item(earlier, i)->bones);
}

void gesso_scene_set_earlier_world(GessoScene *scene, guint first, const float world[16])
{
    for (guint i = first; i < scene->items->len; i++)
        set_earlier(get_item(scene, i), world, get_item(scene, i)->bones);
}

void gesso_scene_set_earlier_view(GessoScene *scene, const float view[16], const float earlier[16])
{
    g_clear_pointer(&scene->motion, g_atomic_rc_box_release);
    if (gesso_matrices_are_equal(view, earlier))
        return;
    float back[16];
    gesso_matrix_undo(view, back);
    scene->motion = g_atomic_rc_box_new(GessoCameraMotion);
    gesso_matrix_chain(earlier, back, scene->motion->shift);
}
