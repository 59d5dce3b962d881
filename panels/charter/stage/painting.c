/* All that lies over one picture, in order. */
#include "panels/charter/stage/grid.h"
#include "panels/charter/stage/stage-private.h"

/* In pixels. */
#define MARGIN 8.0F
#define COMPASS 22.0F
#define READOUT_GAP 24.0F

static void paint_caption(GessoStagePane *pane, GessoEasel *easel)
{
    static const char *const names[] = {"Perspective", "Top", "Front", "Side"};
    const float step = (float)pane->stage->numbers[GESSO_GRID_STEP];
    const GessoGridPatch patch =
        gesso_grid_find_patch(gesso_level_session_get_geometry(pane->stage->session), &easel->lens, step);
    const float spacing = patch.ground ? patch.spacing : gesso_grid_choose_spacing(&easel->lens, step);
    g_autofree char *metres = gesso_format_metres(spacing);
    g_autofree char *text = g_strconcat(
        names[pane->side], gesso_stage_shows(pane->stage, GESSO_SWITCH_GRID) && spacing > 0 ? "  ·  " : NULL, metres,
        " squares", NULL);
    gesso_easel_dip(easel, gesso_plain_colour, 0.85F, 1);
    gesso_easel_draw_caption(easel, GRAPHENE_POINT_INIT(MARGIN, MARGIN), text);
}

static void paint_compass(GessoEasel *easel)
{
    const graphene_point_t middle = {easel->lens.size.width - 2 * COMPASS, 2 * COMPASS};
    for (int axis = 0; axis < 3; axis++) {
        const graphene_point_t way = {easel->lens.right.raw[axis], -easel->lens.up.raw[axis]};
        const float length = hypotf(way.x, way.y);
        if (length < 0.2F)
            continue;
        const float out = COMPASS + 9 / length;
        gesso_easel_dip(easel, gesso_axis_colours[axis], 1, 2);
        gesso_easel_draw_piece((graphene_point_t[]){middle, {middle.x + COMPASS * way.x, middle.y + COMPASS * way.y}},
                               easel);
        gesso_easel_draw_caption(easel, GRAPHENE_POINT_INIT(middle.x + out * way.x - 9, middle.y + out * way.y - 8),
                                 (char[]){(char)('X' + axis), 0});
    }
}

static void paint_level(GessoStagePane *pane, GessoEasel *easel)
{
    GessoLevelStage *stage = pane->stage;
    const GessoPicker picker = gesso_stage_pane_get_picker(pane);
    g_autoptr(GHashTable) tints = gesso_stage_list_tints(stage);
    const GessoChartView view = {
        .chart = picker.chart,
        .spots = picker.spots,
        .tints = tints,
        .hovered = stage->aim.entity,
        .is_sole = gesso_stage_get_sole(stage) != NULL,
        .icons = picker.icons,
        .names = gesso_stage_shows(stage, GESSO_SWITCH_NAMES),
        .links = gesso_stage_shows(stage, GESSO_SWITCH_LINKS),
        .outlines = picker.outlines,
        .facing = picker.stances,
        .ranges = gesso_stage_shows(stage, GESSO_SWITCH_RANGES),
    };
    if (easel->lens.is_parallel && gesso_stage_shows(stage, GESSO_SWITCH_GRID))
        gesso_grid_paint(easel, (float)stage->numbers[GESSO_GRID_STEP]);
    gesso_stage_paint_texts(stage, easel);
    gesso_chart_paint(easel, &view);
    if (stage->switches[GESSO_SWITCH_OVERLAYS]) {
        paint_caption(pane, easel);
        paint_compass(easel);
    }
    gesso_stage_paint_gifts(stage, easel);
    gesso_stage_make_room_for_handles(stage, easel);
    gesso_chart_paint_names(easel, &view);
}

void gesso_stage_paint(GessoStagePane *pane, GessoEasel *easel)
{
    GessoLevelStage *stage = pane->stage;
    const bool is_pointed_at = pane == stage->pointed_pane;
    if (stage->mode && stage->mode->is_bare)
        gesso_stage_paint_gifts(stage, easel);
    else
        paint_level(pane, easel);
    if (stage->mode && stage->mode->paint)
        stage->mode->paint(easel, stage->mode_data);
    gesso_stage_paint_placing(stage, easel);
    gesso_stage_paint_drawing(stage, easel);
    if (stage->drag && stage->drag->paint)
        stage->drag->paint(stage, easel, pane == stage->press.pane);
    gesso_stage_paint_handles(stage, easel, is_pointed_at);
    gesso_easel_dip(easel, gesso_lit_colour, 1, 1);
    if (stage->readout && is_pointed_at)
        gesso_easel_draw_label(easel, stage->pointed, READOUT_GAP, stage->readout, true);
    else if (stage->readout && !stage->pointed_pane && pane == gesso_stage_get_pane(stage))
        gesso_easel_draw_label(easel, GRAPHENE_POINT_INIT(easel->lens.size.width / 2, 0), MARGIN, stage->readout, true);
}
