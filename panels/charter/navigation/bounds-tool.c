/* Add Bounds: a box that fits the ground in view, and first one for each place that was baked without bounds. */
#include "panels/charter/navigation/navigator-private.h"
#include "panels/charter/stage/geometry/outdoors.h"
#include "panels/charter/stage/geometry/recipe.h"
#include "runtime/navigation/arenas.h"

#define HALF_SIDE 50.0F     /* Metres. */
#define HEADROOM 10.0F      /* Above and below the ground, for sculpting and building. */
#define WIDEST_ARENA 600.0F /* One that is wider must be bounded by hand. */

static bool overlap(const GessoBounds *a, const GessoBounds *b)
{
    return a->min[0] <= b->max[0] && b->min[0] <= a->max[0] && a->min[2] <= b->max[2] && b->min[2] <= a->max[2];
}

/* It takes in those that it overlaps. */
static void add_merged(GArray *boxes, GessoBounds box)
{
    for (guint i = boxes->len; i > 0; i--) {
        GessoBounds *other = &g_array_index(boxes, GessoBounds, i - 1);
        if (!overlap(&box, other))
            continue;
        glm_vec3_minv(box.min, other->min, box.min);
        glm_vec3_maxv(box.max, other->max, box.max);
        g_array_remove_index(boxes, i - 1);
        i = boxes->len + 1;
    }
    g_array_append_val(boxes, box);
}

static void fit_to_ground(const GessoGeometry *geometry, GessoBounds *box)
{
    size_t count = 0;
    const GessoSolid *grounds = gesso_geometry_get_grounds(geometry, &count);
    float low = 0, high = 0;
    for (size_t i = 0; i < count; i++) {
        if (!grounds[i].collides || !gesso_measure_ground(grounds[i].terrain, box, &low, &high))
            continue;
        box->min[1] = fminf(box->min[1], low - HEADROOM);
        box->max[1] = fmaxf(box->max[1], high + HEADROOM);
    }
}

static GArray *list_boxes(GessoNavigator *self)
{
    const GessoGeometry *geometry = gesso_level_session_get_geometry(self->session);
    const GessoEntity *agent = gesso_navigator_find_agent(self, gesso_geometry_get_level(geometry));
    g_autoptr(GArray) arenas = gesso_nav_keeps_to_arenas(geometry, agent) ? gesso_nav_list_arenas(geometry) : NULL;
    GArray *boxes = g_array_new(false, false, sizeof(GessoBounds));
    for (guint i = 0; arenas && i < arenas->len; i++) {
        const GessoBounds *arena = &g_array_index(arenas, GessoBounds, i);
        if (fmaxf(arena->max[0] - arena->min[0], arena->max[2] - arena->min[2]) < WIDEST_ARENA)
            add_merged(boxes, *arena);
    }
    const vec3s middle = gesso_navigator_find_ground_in_view(self, 0, 0), half = {{HALF_SIDE, HEADROOM, HALF_SIDE}};
    const GessoBounds seen = gesso_bounds_of_box(glms_vec3_sub(middle, half).raw, glms_vec3_add(middle, half).raw);
    if (!gesso_nav_arenas_hold(boxes, middle))
        g_array_append_val(boxes, seen);
    for (guint i = 0; i < boxes->len; i++)
        fit_to_ground(geometry, &g_array_index(boxes, GessoBounds, i));
    return boxes;
}

static GessoNodeId add_bounds(GessoLevelDraft *draft, const GessoBounds *box)
{
    vec3s position, size;
    for (int axis = 0; axis < 3; axis++) {
        position.raw[axis] = roundf((box->min[axis] + box->max[axis]) / 2);
        size.raw[axis] = roundf(box->max[axis] - box->min[axis]);
    }
    g_auto(GStrv) recipe = g_strdupv((char **)(const char *[]){"nav-bounds", NULL});
    gesso_recipe_set_vector(&recipe, "position", position);
    gesso_recipe_set_vector(&recipe, "size", size);
    return gesso_level_edit_add(draft, (GessoNodeId){0}, recipe[0], (const char *const *)recipe + 1, NULL);
}

static void on_add_bounds(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoNavigator *self = data;
    if (gesso_level_session_is_playing(self->session)) {
        gesso_level_session_announce(self->session, "Stop playing first.");
        return;
    }
    g_autoptr(GArray) boxes = list_boxes(self);
    GessoNodeId last = {0};
    gesso_document_begin(gesso_level_session_get_document(self->session), "Add Bounds");
    for (guint i = 0; i < boxes->len; i++)
        last = add_bounds(gesso_level_session_get_draft(self->session), &g_array_index(boxes, GessoBounds, i));
    gesso_document_commit(gesso_level_session_get_document(self->session));
    gesso_level_session_select_one(self->session, last, GESSO_SELECT_ONLY);
    gesso_navigator_switch_on(self, "show-nav-mesh");
    gesso_level_session_announce(self->session, "The nav-mesh keeps within its bounds. Pull their faces to fit.");
}

void gesso_navigator_add_bounds_actions(GessoNavigator *self)
{
    static const GActionEntry actions[] = {{.name = "add-nav-bounds", .activate = on_add_bounds}};
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
}
