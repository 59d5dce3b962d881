/* Selecting with a click or a box. */
#include "panels/charter/stage/stage-private.h"

/* The group or prefab in which the user is working. */
static GessoNodeId get_opened(GessoLevelStage *stage)
{
    const GessoEntity *active = gesso_level_session_get_active(stage->session);
    return active ? active->parent : (GessoNodeId){0};
}

GessoNodeId gesso_stage_pick(GessoStagePane *pane, graphene_point_t place, bool goes_inside)
{
    const GessoPicker picker = gesso_stage_pane_get_picker(pane);
    const GessoLevel *level = gesso_geometry_get_level(picker.chart->geometry);
    const GessoEntity *entity = gesso_pick(&picker, place);
    if (!entity || pane->stage->mode == &gesso_wiring_mode)
        return entity ? entity->id : (GessoNodeId){0};
    const GessoEntity *whole = gesso_pick_whole(level, entity, get_opened(pane->stage));
    return goes_inside ? gesso_pick_whole(level, entity, whole->id)->id : whole->id;
}

static bool is_on_icon(const GessoStagePress *press)
{
    const GessoPicker picker = gesso_stage_pane_get_picker(press->pane);
    return picker.icons && gesso_pick_icon(&picker, press->place);
}

void gesso_stage_click(GessoLevelStage *stage)
{
    const GessoStagePress *press = &stage->press;
    if (stage->aim.kind == GESSO_AIM_KNOB) {
        gesso_stage_choose(stage, &stage->aim.knob);
        if (press->is_double)
            gesso_stage_remove_point(stage);
        return;
    }
    const bool extends = press->held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK);
    const GessoNodeId picked = gesso_stage_pick(press->pane, press->place, press->is_double && !extends);
    /* A slip on the gizmo must not select the floor, but an icon under it can still be had. */
    if (stage->aim.kind != GESSO_AIM_NONE && !extends && !press->is_double && !is_on_icon(press))
        return;
    gesso_stage_choose(stage, NULL);
    if (picked.text[0])
        gesso_level_session_select_one(stage->session, picked,
                                       press->held & GDK_CONTROL_MASK ? GESSO_SELECT_TOGGLE
                                       : extends                      ? GESSO_SELECT_ADD
                                                                      : GESSO_SELECT_ONLY);
    else if (!extends && stage->aim.kind == GESSO_AIM_NONE)
        gesso_level_session_select(stage->session, NULL, GESSO_SELECT_ONLY);
}

bool gesso_stage_step_out(GessoLevelStage *stage)
{
    const GessoNodeId opened = get_opened(stage);
    if (!gesso_level_session_get_active(stage->session))
        return false;
    if (opened.text[0])
        gesso_level_session_select_one(stage->session, opened, GESSO_SELECT_ONLY);
    else
        gesso_level_session_select(stage->session, NULL, GESSO_SELECT_ONLY);
    return true;
}

static graphene_rect_t get_box(const GessoLevelStage *stage)
{
    const graphene_point_t from = stage->press.place;
    graphene_rect_t box = {from, {stage->pointed.x - from.x, stage->pointed.y - from.y}};
    return *graphene_rect_normalize(&box);
}

static GessoIds *list_boxed(GessoLevelStage *stage)
{
    const GessoPicker picker = gesso_stage_pane_get_picker(stage->press.pane);
    const graphene_rect_t box = get_box(stage);
    return gesso_pick_in_box(&picker, &box, get_opened(stage));
}

static void move_box(GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    g_autoptr(GessoIds) ids = list_boxed(stage);
    gesso_stage_set_readout(stage, ids->len > 0 ? g_strdup_printf("%u", ids->len) : NULL);
}

static void end_box(GessoLevelStage *stage, bool keep)
{
    const GdkModifierType held = stage->press.held;
    g_autoptr(GessoIds) ids = keep ? list_boxed(stage) : NULL;
    if (keep)
        gesso_level_session_select(stage->session, ids,
                                   held & GDK_CONTROL_MASK ? GESSO_SELECT_TOGGLE
                                   : held & GDK_SHIFT_MASK ? GESSO_SELECT_ADD
                                                           : GESSO_SELECT_ONLY);
}

static void paint_box(GessoLevelStage *stage, GessoEasel *easel, bool is_its_pane)
{
    const graphene_point_t from = {floorf(stage->press.place.x) + 0.5F, floorf(stage->press.place.y) + 0.5F};
    const graphene_point_t to = {floorf(stage->pointed.x) + 0.5F, floorf(stage->pointed.y) + 0.5F};
    const graphene_point_t corners[] = {from, {to.x, from.y}, to, {from.x, to.y}, from};
    if (!is_its_pane)
        return;
    gesso_easel_dip(easel, gesso_chosen_colour, 0.15F, 1);
    gesso_easel_fill(easel, corners, 4);
    gesso_easel_dip(easel, gesso_chosen_colour, 1, 1);
    for (int i = 0; i < 4; i++)
        gesso_easel_draw_piece(corners + i, easel);
}

void gesso_stage_drag_box(GessoLevelStage *stage)
{
    static const GessoStageDrag drag = {move_box, end_box, paint_box};
    stage->drag = &drag;
}
