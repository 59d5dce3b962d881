/* Drawing a polygon, a route or a jump link, a click for each point. */
#include "panels/charter/stage/stage-private.h"

#define CLOSING_REACH 10.0F /* Pixels from the first point. */
#define SAME_POINT 0.01F    /* Metres. */

static const GessoStageMode polygon_mode, route_mode, jump_mode;

static vec3s *get_points(const GessoLevelStage *stage)
{
    return &g_array_index(stage->placing.points, vec3s, 0);
}

static bool would_close(const GessoLevelStage *stage, const GessoLens *lens, graphene_point_t place)
{
    graphene_point_t first;
    return stage->placing.points->len > 2 && gesso_lens_project(lens, get_points(stage)[0], &first) &&
           graphene_point_distance(&first, &place, NULL, NULL) < CLOSING_REACH;
}

static void finish(GessoLevelStage *stage, bool is_closed)
{
    const guint count = stage->placing.points->len;
    const vec3s *points = get_points(stage);
    if (count < (stage->mode == &polygon_mode ? 3U : 2U)) {
        gesso_level_session_announce(stage->session,
                                     "A polygon needs three corners, and a route or a jump two points.");
        return;
    }
    g_auto(GStrv) recipe = g_strdupv(stage->placing.recipe);
    if (stage->mode == &polygon_mode)
        gesso_recipe_lay_polygon(&recipe, points, count, gesso_stage_get_steps(stage, 0).metres,
                                 stage->placing.is_on_terrain);
    else if (stage->mode == &route_mode)
        gesso_recipe_lay_route(&recipe, points, count, is_closed);
    else
        gesso_recipe_lay_jump(&recipe, points[0], points[1]);
    gesso_level_stage_set_mode(stage, NULL, NULL);
    gesso_stage_add(stage, recipe);
}

/* A polygon is flat, so over a wall or a crate its corners stay on the ground where it began. On terrain,
 * each is where the pointer is. */
static GessoSurface find_point(GessoLevelStage *stage, const GessoStagePointer *given)
{
    GessoStagePointer pointer = *given;
    const vec3s up = gesso_world_space.axes[1];
    const bool is_on_terrain = pointer.entity && pointer.entity->kind == GESSO_ENTITY_TERRAIN;
    if (stage->placing.points->len == 0)
        stage->placing.is_on_terrain = is_on_terrain;
    if (stage->mode == &polygon_mode && stage->placing.points->len > 0 && !stage->placing.is_on_terrain &&
        gesso_lens_hit_plane(&pointer.lens, pointer.place, get_points(stage)[0], up, &pointer.point)) {
        pointer.normal = up;
        pointer.entity = NULL;
    }
    return gesso_stage_find_spot(stage, &pointer);
}

static void add_point(GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    GArray *points = stage->placing.points;
    const vec3s point = find_point(stage, pointer).point;
    if (points->len == 0 || glms_vec3_distance(point, get_points(stage)[points->len - 1]) > SAME_POINT)
        g_array_append_val(points, point);
    gesso_stage_repaint(stage);
    if (points->len == (stage->mode == &jump_mode ? 2 : GESSO_MOST_POINTS))
        finish(stage, false);
}

static void on_press(const GessoStagePointer *pointer, gpointer data)
{
    GessoLevelStage *stage = data;
    if (would_close(stage, &pointer->lens, pointer->place))
        finish(stage, true);
    else if (stage->press.is_double && stage->placing.points->len > 1)
        finish(stage, false);
    else
        add_point(stage, pointer);
}

static void on_release(const GessoStagePointer *pointer, bool was_dragged, gpointer data)
{
    if (was_dragged)
        add_point(data, pointer);
}

static void on_move(const GessoStagePointer *pointer, bool is_pressed, gpointer data)
{
    GessoLevelStage *stage = data;
    GessoStagePlacing *placing = &stage->placing;
    const guint count = placing->points->len;
    placing->pointed = find_point(stage, pointer);
    placing->has_pointed = true;
    if (would_close(stage, &pointer->lens, pointer->place)) {
        placing->pointed.point = get_points(stage)[0];
        gesso_stage_set_readout(stage, g_strdup("Close"));
    } else if (count > 0) {
        const float metres = glms_vec3_distance(placing->pointed.point, get_points(stage)[count - 1]);
        gesso_stage_set_readout(stage, gesso_format_metres(gesso_snap(metres, 0.01F)));
    }
    gesso_stage_repaint(stage);
}

static bool on_key(guint key, GdkModifierType held, gpointer data)
{
    GessoLevelStage *stage = data;
    GArray *points = stage->placing.points;
    const bool accepts = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    gesso_stage_repaint(stage);
    if (accepts && points->len == 0) {
        g_auto(GStrv) recipe = g_strdupv(stage->placing.recipe);
        gesso_level_stage_set_mode(stage, NULL, NULL);
        gesso_level_stage_place(stage, (const char *const *)recipe);
    } else if (accepts) {
        finish(stage, false);
    } else if (key == GDK_KEY_BackSpace || key == GDK_KEY_Delete) {
        g_array_set_size(points, MAX(points->len, 1) - 1);
    } else {
        return false;
    }
    return true;
}

#define DRAWING                                                                                                        \
    .press = on_press, .move = on_move, .release = on_release, .key = on_key, .leave = gesso_stage_end_placing

static const GessoStageMode polygon_mode = {
    "Draw Polygon", "gesso-region-symbolic",
    "Click each corner  ·  Enter, or the first corner again: finish  ·  Backspace: take one back  ·  Esc: cancel",
    DRAWING};
static const GessoStageMode route_mode = {
    "Draw Route", "gesso-route-symbolic",
    "Click each point  ·  Enter: finish  ·  The first point again: a loop  ·  Backspace: take one back  ·  Esc: cancel",
    DRAWING};
static const GessoStageMode jump_mode = {"Draw Jump Link", "gesso-jump-symbolic",
                                         "Click where the jump begins, then where it lands  ·  Esc: cancel", DRAWING};

const GessoStageMode *gesso_stage_find_drawing_mode(const char *const *recipe)
{
    if (g_strcmp0(gesso_recipe_get(recipe, "shape"), "polygon") == 0)
        return &polygon_mode;
    return g_str_equal(recipe[0], "route") ? &route_mode : g_str_equal(recipe[0], "nav-link") ? &jump_mode : NULL;
}

void gesso_stage_paint_drawing(GessoLevelStage *stage, GessoEasel *easel)
{
    const GessoStagePlacing *placing = &stage->placing;
    if (!placing->points || placing->points->len == 0)
        return;
    const guint count = placing->points->len;
    const vec3s *points = get_points(stage);
    const vec3s next = placing->has_pointed ? placing->pointed.point : points[count - 1];
    graphene_point_t places[GESSO_MOST_POINTS + 1];
    bool is_seen = gesso_lens_project(&easel->lens, next, &places[count]);
    for (guint i = 0; i < count; i++)
        is_seen &= gesso_lens_project(&easel->lens, points[i], &places[i]);
    gesso_easel_dip(easel, gesso_lit_colour, 0.18F, 1);
    if (stage->mode == &polygon_mode && is_seen)
        gesso_easel_fill(easel, places, (int)count + 1);

    gesso_easel_dip(easel, gesso_lit_colour, 1, 2);
    for (guint i = 0; i < count; i++) {
        gesso_easel_draw_line(points[i], i + 1 < count ? points[i + 1] : next, easel);
        if (gesso_lens_project(&easel->lens, points[i], &places[i]))
            gesso_easel_draw_disc(easel, places[i], i == 0 ? 5.5F : 3.5F, true);
    }
    gesso_easel_dip(easel, gesso_lit_colour, 0.8F, 1);
    easel->pen.dashed = true;
    if (stage->mode == &polygon_mode && count > 1)
        gesso_easel_draw_line(next, points[0], easel);
}
