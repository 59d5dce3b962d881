#include "runtime/render/ripples/ripples.h"

#include "resources/core/serial.h"
#include "runtime/render/ripples/offering.h"

#define MAP "gessoRipples"
#define FACTS "gessoRippleFacts"

/* A list, whose tail other scenes may share. */
struct GessoRipples {
    uint64_t mesh; /* Its serial. */
    GessoRippleMap *map;
    GessoRipplePlace place;
    GessoRipples *next;
};

typedef struct {
    GessoTarget target;
    uint64_t serial; /* Of the map that it holds. */
} Upload;

GessoRippleMap *gesso_ripple_map_new(int columns, int rows, float cell)
{
    GessoRippleMap *map = g_atomic_rc_box_alloc(sizeof *map + 4 * sizeof(float) * columns * rows);
    *map = (GessoRippleMap){gesso_next_serial(), columns, rows, cell};
    return map;
}

void gesso_ripple_map_unref(GessoRippleMap *map)
{
    g_atomic_rc_box_release(map);
}

GessoRipples *gesso_ripples_ref(GessoRipples *ripples)
{
    return g_atomic_rc_box_acquire(ripples);
}

static void clear_ripples(gpointer data)
{
    GessoRipples *ripples = data;
    gesso_ripple_map_unref(ripples->map);
    g_clear_pointer(&ripples->next, gesso_ripples_unref);
}

void gesso_ripples_unref(GessoRipples *ripples)
{
    g_atomic_rc_box_release_full(ripples, clear_ripples);
}

void gesso_scene_add_ripples(GessoScene *scene, const GessoMesh *mesh, GessoRippleMap *map,
                             const GessoRipplePlace *place)
{
    GessoRipples *ripples = g_atomic_rc_box_new(GessoRipples);
    *ripples = (GessoRipples){mesh->serial, g_atomic_rc_box_acquire(map), *place, scene->ripples};
    scene->ripples = ripples;
}

bool gesso_effect_shows_ripples(const GessoEffect *effect)
{
    return gesso_effect_reads_offer(effect, MAP);
}

static void clear_upload(gpointer data)
{
    gesso_target_release(&((Upload *)data)->target);
}

static void offer_facts(const GessoDrawing *drawing, const GessoRipples *ripples, const GessoTarget *target)
{
    const GessoRippleMap *map = ripples->map;
    double facts[3][4] = {[2] = {map->columns, map->rows, 1.0 / target->stored_width, 1.0 / target->stored_height}};
    for (int axis = 0; axis < 2; axis++) {
        facts[axis][3] = facts[2][axis] / 2;
        for (int i = 0; i < 3; i++) {
            facts[axis][i] = ripples->place.axes[axis][i] / map->cell;
            facts[axis][3] -= facts[axis][i] * ripples->place.middle[i];
        }
    }
    gesso_workspace_offer_numbers(drawing->workspace, FACTS, &facts[0][0], 12);
}

/* A map is another in each frame, so it goes in a target that is kept, and not among the textures. */
bool gesso_drawing_offer_ripples(const GessoDrawing *drawing, const GessoDrawItem *item)
{
    const GessoRipples *ripples = drawing->view->scene->ripples;
    if (!ripples || !drawing->workspace)
        return true;
    int index = 0;
    for (; ripples && ripples->mesh != item->mesh->serial; ripples = ripples->next)
        index++;
    gesso_workspace_withdraw(drawing->workspace, FACTS);
    if (!ripples)
        return true;

    const GessoRippleMap *map = ripples->map;
    g_autofree char *name = g_strdup_printf("ripples %d", index);
    Upload *upload = gesso_workspace_keep(drawing->workspace, name, sizeof *upload, clear_upload);
    if (!gesso_target_prepare(&upload->target, map->columns, map->rows, GESSO_PIXELS_RGBA32F, false, drawing->problems))
        return false;
    if (upload->serial != map->serial)
        gesso_target_write_floats(&upload->target, map->texels);
    upload->serial = map->serial;
    gesso_workspace_offer_texture(drawing->workspace, MAP, (GessoDrawArgument){.target = &upload->target});
    offer_facts(drawing, ripples, &upload->target);
    return true;
}
