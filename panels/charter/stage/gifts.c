/* The overlays, pins, tints and scene items that other parts give the stage. */
#include "panels/charter/stage/stage-private.h"

#define PIN_HEIGHT 24.0F /* Pixels from its point to the middle of its head. */
#define OVERLAY_BUDGET 200000.0F

static void free_gift(gpointer data)
{
    GessoStageGift *gift = data;
    g_clear_pointer(&gift->overlay, gesso_diagram_unref);
    g_array_unref(gift->pins);
    g_array_unref(gift->tints);
    g_free(gift);
}

GPtrArray *gesso_stage_gifts_new(void)
{
    return g_ptr_array_new_with_free_func(free_gift);
}

static GessoStageGift *find_gift(GessoLevelStage *stage, const char *key)
{
    for (guint i = 0; i < stage->gifts->len; i++)
        if (g_str_equal(((GessoStageGift *)stage->gifts->pdata[i])->key, key))
            return stage->gifts->pdata[i];
    GessoStageGift *gift = g_new(GessoStageGift, 1);
    *gift = (GessoStageGift){key, .pins = g_array_new(FALSE, FALSE, sizeof(GessoStagePin)),
                             .tints = g_array_new(FALSE, FALSE, sizeof(GessoStageTint))};
    g_ptr_array_add(stage->gifts, gift);
    return gift;
}

static void repaint(GessoLevelStage *stage)
{
    if (stage->session)
        gesso_stage_repaint(stage);
}

static bool is_blank(const GessoDiagram *overlay)
{
    return !overlay || overlay->strokes->len + overlay->labels->len == 0;
}

void gesso_level_stage_set_overlay(GessoLevelStage *stage, const char *key, GessoDiagram *overlay)
{
    GessoStageGift *gift = find_gift(stage, key);
    g_autoptr(GessoDiagram) before = gift->overlay;
    gift->overlay = overlay ? gesso_diagram_ref(overlay) : NULL;
    if (!is_blank(overlay) || !is_blank(before))
        repaint(stage);
}

void gesso_level_stage_set_pins(GessoLevelStage *stage, const char *key, const GessoStagePin *pins, guint count,
                                GessoPinMoved moved, gpointer data)
{
    GessoStageGift *gift = find_gift(stage, key);
    if (count > 0 || gift->pins->len > 0)
        repaint(stage);
    g_array_append_vals(g_array_set_size(gift->pins, 0), pins, count);
    gift->moved = moved;
    gift->moved_data = data;
}

void gesso_level_stage_set_tints(GessoLevelStage *stage, const char *key, const GessoStageTint *tints, guint count)
{
    GessoStageGift *gift = find_gift(stage, key);
    if (count > 0 || gift->tints->len > 0)
        repaint(stage);
    g_array_append_vals(g_array_set_size(gift->tints, 0), tints, count);
}

void gesso_level_stage_set_extra(GessoLevelStage *stage, const char *key, GessoSceneFunc add, gpointer data)
{
    GessoStageGift *gift = find_gift(stage, key);
    gift->add = add;
    gift->add_data = data;
    gesso_level_stage_redraw(stage);
}

GHashTable *gesso_stage_list_tints(GessoLevelStage *stage)
{
    GHashTable *table = NULL;
    for (guint i = 0; i < stage->gifts->len; i++) {
        const GArray *tints = ((GessoStageGift *)stage->gifts->pdata[i])->tints;
        if (!table && tints->len > 0)
            table = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint j = 0; j < tints->len; j++) {
            GessoStageTint *tint = &g_array_index(tints, GessoStageTint, j);
            g_hash_table_insert(table, tint->id.text, tint->colour);
        }
    }
    return table;
}

/* Pins */

static bool place_pin(const GessoStagePin *pin, const GessoLens *lens, graphene_point_t ends[2])
{
    if (!gesso_lens_project(lens, pin->point, &ends[0]))
        return false;
    ends[1] = GRAPHENE_POINT_INIT(ends[0].x, ends[0].y - PIN_HEIGHT);
    return graphene_rect_contains_point(&(graphene_rect_t){{0, 0}, lens->size}, &ends[0]);
}

bool gesso_stage_aim_at_pin(GessoLevelStage *stage, const GessoStagePointer *pointer, GessoStageAim *aim)
{
    float least = GESSO_ICON_RADIUS + 1;
    for (guint i = 0; i < stage->gifts->len; i++) {
        GessoStageGift *gift = stage->gifts->pdata[i];
        for (guint j = 0; gift->moved && j < gift->pins->len; j++) {
            graphene_point_t ends[2];
            if (!place_pin(&g_array_index(gift->pins, GessoStagePin, j), &pointer->lens, ends) ||
                gesso_distance_to_line(pointer->place, ends) >= least)
                continue;
            least = gesso_distance_to_line(pointer->place, ends);
            *aim = (GessoStageAim){GESSO_AIM_PIN, gift, .pin = j};
        }
    }
    return aim->kind == GESSO_AIM_PIN;
}

static void put_pin(GessoLevelStage *stage, vec3s point)
{
    const GessoStageGift *gift = stage->aim.gift;
    if (gift->moved && stage->aim.pin < gift->pins->len)
        gift->moved(stage->aim.pin, point, gift->moved_data);
}

static void move_pin(GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    const graphene_point_t offset = stage->handling.offset;
    const graphene_point_t place = {pointer->place.x + offset.x, pointer->place.y + offset.y};
    put_pin(stage, gesso_stage_pane_point(stage->press.pane, place, pointer->held).point);
}

static void end_pin(GessoLevelStage *stage, bool keep)
{
    if (!keep)
        put_pin(stage, stage->handling.start);
}

void gesso_stage_drag_pin(GessoLevelStage *stage)
{
    static const GessoStageDrag drag = {move_pin, end_pin, NULL};
    const GArray *pins = stage->aim.gift->pins;
    graphene_point_t foot = stage->press.place;
    if (stage->aim.pin >= pins->len)
        return;
    stage->handling.start = g_array_index(pins, GessoStagePin, stage->aim.pin).point;
    gesso_lens_project(&stage->press.lens, stage->handling.start, &foot);
    stage->handling.offset = GRAPHENE_POINT_INIT(foot.x - stage->press.place.x, foot.y - stage->press.place.y);
    stage->drag = &drag;
}

/* Painting */

static void paint_pins(GessoLevelStage *stage, const GessoStageGift *gift, GessoEasel *easel)
{
    for (guint i = 0; i < gift->pins->len; i++) {
        const GessoStagePin *pin = &g_array_index(gift->pins, GessoStagePin, i);
        graphene_point_t ends[2];
        if (!place_pin(pin, &easel->lens, ends))
            continue;
        gesso_easel_dip(easel, pin->colour, 1, 2);
        gesso_easel_draw_piece(ends, easel);
        gesso_easel_draw_disc(easel, ends[0], 2.5F, true);
        gesso_easel_draw_icon(easel, ends[1], pin->icon, true);
        if (pin->label)
            gesso_easel_draw_label(easel, ends[1], -GESSO_ICON_RADIUS - 19, pin->label, false);
        gesso_easel_dip(easel, gesso_plain_colour, 1, 1.5F);
        if (stage->aim.kind == GESSO_AIM_PIN && stage->aim.gift == gift && stage->aim.pin == i)
            gesso_easel_draw_disc(easel, ends[1], GESSO_ICON_RADIUS + 1, false);
    }
}

static void paint_strokes(const GessoDiagram *overlay, GessoEasel *easel)
{
    const float limit = easel->spent + OVERLAY_BUDGET;
    for (guint i = 0; i < overlay->strokes->len && easel->spent < limit; i++) {
        const GessoStroke *stroke = &g_array_index(overlay->strokes, GessoStroke, i);
        easel->pen = stroke->pen;
        gesso_diagram_trace(overlay, stroke, &easel->lens, gesso_easel_draw_piece, easel);
    }
}

static void paint_labels(const GessoDiagram *overlay, GessoEasel *easel)
{
    for (guint i = 0; i < overlay->labels->len; i++) {
        const GessoLabel *label = &g_array_index(overlay->labels, GessoLabel, i);
        graphene_point_t place;
        gesso_easel_dip(easel, label->colour, 1, 1);
        if (gesso_lens_project(&easel->lens, label->point, &place) &&
            graphene_rect_contains_point(&(graphene_rect_t){{0, 0}, easel->lens.size}, &place))
            gesso_easel_draw_label(easel, place, GESSO_ICON_RADIUS + 3, label->text, i == 0);
    }
}

void gesso_stage_paint_gifts(GessoLevelStage *stage, GessoEasel *easel)
{
    GessoStageGift **gifts = (GessoStageGift **)stage->gifts->pdata;
    for (guint i = 0; i < stage->gifts->len; i++)
        if (gifts[i]->overlay)
            paint_strokes(gifts[i]->overlay, easel);
    for (guint i = 0; i < stage->gifts->len; i++)
        paint_pins(stage, gifts[i], easel);
    for (guint i = 0; i < stage->gifts->len; i++)
        if (gifts[i]->overlay)
            paint_labels(gifts[i]->overlay, easel);
}
