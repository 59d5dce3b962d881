/* The gizmo, the knobs and the plug of the selection: which show, what the pointer is on, and how they look. */
#include "panels/charter/stage/grid.h"
#include "panels/charter/stage/stage-private.h"

/* In pixels. */
#define KNOB_REACH 8.0F
#define CLEARANCE 22.0F /* Of a sliding knob from its entity's middle, and of a gap from its points. */
#define PLUG_REACH (GESSO_ICON_RADIUS + 1)
#define PLUG_ORBIT 40.0F
#define HEAD 15.0F
#define RAISER 9.0F /* The radius of the knob for the height. */

#define PIE_PIECES 36
#define PLUG_PLACES 24
#define SHAFT_PIECES 6

static bool can_edit(GessoLevelStage *stage)
{
    return !stage->mode && !stage->is_taken && !gesso_level_session_is_playing(stage->session);
}

GessoGizmo gesso_stage_get_gizmo(GessoLevelStage *stage)
{
    return gesso_grasp_make_gizmo(gesso_stage_get_grasp(stage), can_edit(stage) ? stage->gizmo_kind : GESSO_GIZMO_NONE,
                                  stage->switches[GESSO_SWITCH_LOCAL]);
}

const GessoEntity *gesso_stage_get_sole(GessoLevelStage *stage)
{
    const GessoGrasp *grasp = gesso_stage_get_grasp(stage);
    return grasp->indices->len == 1 && can_edit(stage) ? gesso_grasp_get(grasp, 0) : NULL;
}

bool gesso_stage_find_chosen(GessoLevelStage *stage, GessoKnob *knob)
{
    const GessoEntity *entity = gesso_stage_get_sole(stage);
    if (!entity || !gesso_node_id_equal(entity->id, stage->chosen_of))
        gesso_stage_choose(stage, NULL);
    g_autoptr(GArray) knobs = stage->chosen.kind != GESSO_KNOB_NONE ? gesso_knobs_list(entity) : NULL;
    for (guint i = 0; knobs && i < knobs->len; i++) {
        *knob = g_array_index(knobs, GessoKnob, i);
        if (gesso_knob_is_same(knob, &stage->chosen))
            return true;
    }
    return false;
}

void gesso_stage_choose(GessoLevelStage *stage, const GessoKnob *knob)
{
    const GessoEntity *entity = knob ? gesso_stage_get_sole(stage) : NULL;
    if (entity || stage->chosen.kind != GESSO_KNOB_NONE)
        gesso_stage_repaint(stage);
    stage->chosen = entity ? *knob : (GessoKnob){0};
    stage->chosen_of = entity ? entity->id : (GessoNodeId){0};
}

static bool is_near(const GessoLens *lens, vec3s point, graphene_point_t place, float pixels)
{
    graphene_point_t other;
    return gesso_lens_project(lens, point, &other) && graphene_point_distance(&place, &other, NULL, NULL) < pixels;
}

/* False for one that would be in the way, or could not be dragged from this side. */
static bool place_knob(const GessoKnob *knob, const GessoEntity *entity, const GessoGizmo *gizmo, const GessoLens *lens,
                       graphene_point_t *place)
{
    if (gesso_knob_raises(knob))
        return gesso_knob_find_room(knob, gizmo, lens, place);
    if (gizmo->kind == GESSO_GIZMO_ROTATE || !gesso_lens_project(lens, knob->point, place))
        return false;
    if (knob->kind == GESSO_KNOB_GAP)
        return !is_near(lens, gesso_entity_to_world(entity, entity->points[knob->index - 1]), *place, CLEARANCE);
    if (!gesso_knob_slides(knob))
        return true;

    const GessoGizmoGrip grip = gesso_gizmo_pick(gizmo, lens, *place);
    const bool is_on_head = grip.part == GESSO_PART_AXIS &&
                            graphene_point_distance(place, grip.points + 1, NULL, NULL) < HEAD &&
                            knob->kind == GESSO_KNOB_FACE;
    return !gesso_knob_is_end_on(knob, lens) && !is_on_head &&
           !is_near(lens, entity->position, *place, gizmo->kind == GESSO_GIZMO_NONE ? KNOB_REACH : 2 * CLEARANCE);
}

static bool place_plug(const GessoEntity *entity, const GessoGizmo *gizmo, const GessoLens *lens,
                       graphene_point_t *place)
{
    if (!gesso_entity_has_wires(entity) || !gesso_lens_project(lens, gesso_entity_get_anchor(entity), place))
        return false;
    /* It goes round the icon to where no grip is. */
    const graphene_point_t middle = *place;
    GessoGizmoGrip grips[GESSO_MOST_GIZMO_GRIPS];
    const int count = gesso_gizmo_list_grips(gizmo, lens, grips);
    float most = -1;
    for (int turn = 0; turn < PLUG_PLACES && most < CLEARANCE; turn++) {
        const float angle = 2 * GLM_PIf * (0.625F - (float)turn / PLUG_PLACES);
        const graphene_point_t tried = {middle.x + PLUG_ORBIT * cosf(angle), middle.y + PLUG_ORBIT * sinf(angle)};
        const float clearance = gesso_gizmo_measure_clearance(grips, count, tried);
        if (clearance > most)
            *place = tried;
        most = fmaxf(most, clearance);
    }
    return true;
}

bool gesso_stage_aim_at_handle(GessoLevelStage *stage, const GessoStagePointer *pointer, GessoStageAim *aim)
{
    const GessoGizmo gizmo = gesso_stage_get_gizmo(stage);
    const GessoEntity *entity = gesso_stage_get_sole(stage);
    g_autoptr(GArray) knobs = entity ? gesso_knobs_list(entity) : NULL;
    graphene_point_t place;
    float least = KNOB_REACH;
    for (guint i = 0; knobs && i < knobs->len; i++) {
        const GessoKnob *knob = &g_array_index(knobs, GessoKnob, i);
        const bool raises = gesso_knob_raises(knob);
        if ((!raises && !is_near(&pointer->lens, knob->point, pointer->place, least)) ||
            !place_knob(knob, entity, &gizmo, &pointer->lens, &place))
            continue;
        const float distance = graphene_point_distance(&place, &pointer->place, NULL, NULL) - (raises ? RAISER / 2 : 0);
        if (distance >= least)
            continue;
        least = distance;
        *aim = (GessoStageAim){GESSO_AIM_KNOB, .knob = *knob};
    }
    if (aim->kind == GESSO_AIM_NONE && entity && place_plug(entity, &gizmo, &pointer->lens, &place) &&
        graphene_point_distance(&place, &pointer->place, NULL, NULL) < PLUG_REACH)
        aim->kind = GESSO_AIM_PLUG;
    if (aim->kind == GESSO_AIM_NONE)
        aim->grip = gesso_gizmo_pick(&gizmo, &pointer->lens, pointer->place);
    if (aim->grip.part != GESSO_PART_NONE)
        aim->kind = GESSO_AIM_GIZMO;
    return aim->kind != GESSO_AIM_NONE;
}

/* Painting */

static void paint_grip(GessoEasel *easel, GessoGizmoKind kind, const GessoGizmoGrip *grip, bool is_lit)
{
    const float *own = grip->part == GESSO_PART_HUB ? gesso_plain_colour : gesso_axis_colours[grip->axis];
    const float *colour = is_lit ? gesso_lit_colour : own;
    const graphene_point_t *points = grip->points;
    gesso_easel_dip(easel, colour, 0.45F, 1);
    if (grip->part == GESSO_PART_PLANE)
        gesso_easel_fill(easel, points, 4);
    gesso_easel_dip(easel, colour, 1, grip->part == GESSO_PART_PLANE ? 1 : grip->part == GESSO_PART_HUB ? 1.5F : 2.5F);
    if (grip->part == GESSO_PART_HUB) {
        gesso_easel_draw_disc(easel, points[0], GESSO_GIZMO_HUB, false);
    } else if (grip->part == GESSO_PART_AXIS && kind == GESSO_GIZMO_MOVE) {
        graphene_point_t shaft[] = {points[0], points[1]};
        const float length = graphene_point_distance(points, points + 1, NULL, NULL);
        graphene_point_interpolate(points, points + 1, fmaxf(1 - (HEAD - 1) / length, 0), shaft + 1);
        gesso_easel_draw_piece(shaft, easel);
        gesso_easel_draw_head(easel, points[0], points[1], HEAD);
    } else {
        for (int i = 1; i < grip->count; i++)
            gesso_easel_draw_piece(points + i - 1, easel);
    }
    if (grip->part == GESSO_PART_PLANE)
        gesso_easel_draw_piece((graphene_point_t[]){points[3], points[0]}, easel);
    if (grip->part == GESSO_PART_AXIS && kind == GESSO_GIZMO_SCALE)
        gesso_easel_draw_square(easel, points[1], 5);
}

static void paint_pie(GessoEasel *easel, const GessoGizmoDrag *drag)
{
    const vec3s origin = drag->gizmo.space.origin;
    const float radius = GESSO_GIZMO_RING * gesso_lens_measure_pixel(&easel->lens, origin);
    graphene_point_t corners[PIE_PIECES + 2];
    bool is_seen = gesso_lens_project(&easel->lens, origin, corners);
    for (int i = 0; i <= PIE_PIECES; i++) {
        const float degrees = fmodf(drag->change.degrees, 360) * (float)i / PIE_PIECES;
        const vec3s spoke = glms_vec3_rotate(drag->spoke, glm_rad(degrees), drag->change.axis);
        is_seen &= gesso_lens_project(&easel->lens, glms_vec3_muladds(spoke, radius, origin), corners + 1 + i);
    }
    if (!is_seen)
        return;
    gesso_easel_dip(easel, gesso_lit_colour, 0.3F, 1);
    gesso_easel_fill(easel, corners, PIE_PIECES + 2);
    gesso_easel_dip(easel, gesso_lit_colour, 1, 1);
    gesso_easel_draw_piece(corners, easel);
    gesso_easel_draw_piece((graphene_point_t[]){corners[0], corners[PIE_PIECES + 1]}, easel);
}

/* While it is dragged, only the part that is held shows, with a trace of how far it has come. */
static void paint_dragged(GessoEasel *easel, const GessoGizmoDrag *drag)
{
    GessoGizmo gizmo = drag->gizmo;
    GessoGizmoGrip grips[GESSO_MOST_GIZMO_GRIPS];
    gizmo.space.origin = glms_vec3_add(gizmo.space.origin, drag->change.shift);
    gesso_easel_dip(easel, drag->part == GESSO_PART_AXIS ? gesso_axis_colours[drag->axis] : gesso_plain_colour, 0.9F,
                    1);
    easel->pen.dashed = true;
    gesso_easel_draw_line(drag->gizmo.space.origin, gizmo.space.origin, easel);
    if (gizmo.kind == GESSO_GIZMO_ROTATE)
        paint_pie(easel, drag);
    const int count = gesso_gizmo_list_grips(&gizmo, &easel->lens, grips);
    for (int i = 0; i < count; i++)
        if (grips[i].part == drag->part && grips[i].axis == drag->axis)
            paint_grip(easel, gizmo.kind, &grips[i], true);
}

/* A disc with an arrow up and one down. While it is dragged it keeps its distance from the top. */
static void paint_raiser(GessoLevelStage *stage, GessoEasel *easel, const GessoKnob *knob, const GessoGizmo *gizmo,
                         bool is_lit)
{
    static const float dark[] = {0.08F, 0.08F, 0.09F};
    graphene_point_t ends[2];
    if (!gesso_lens_project(&easel->lens, knob->point, &ends[0]) ||
        !gesso_knob_find_room(knob, gizmo, &easel->lens, &ends[1]))
        return;
    if (stage->drag && is_lit)
        ends[1] = GRAPHENE_POINT_INIT(ends[0].x - stage->handling.offset.x, ends[0].y - stage->handling.offset.y);
    const graphene_point_t place = {roundf(ends[1].x), roundf(ends[1].y)};
    gesso_easel_dip(easel, is_lit ? gesso_lit_colour : gesso_plain_colour, 1, 1);
    easel->pen.dashed = true;
    if (is_lit)
        gesso_easel_draw_piece(ends, easel);
    gesso_easel_draw_disc(easel, place, RAISER, true);
    if (is_lit && !stage->drag)
        gesso_easel_draw_label(easel, place, -RAISER - 21, "Height", true);
    gesso_easel_dip(easel, dark, 1, 1);
    for (int side = -1; side <= 1; side += 2) {
        const float base = place.y + (float)side;
        gesso_easel_fill(
            easel,
            (graphene_point_t[]){{place.x - 4.5F, base}, {place.x + 4.5F, base}, {place.x, base + 6 * (float)side}}, 3);
    }
}

static void paint_knobs(GessoLevelStage *stage, GessoEasel *easel, const GessoEntity *entity, const GessoGizmo *gizmo)
{
    g_autoptr(GArray) knobs = gesso_knobs_list(entity);
    const bool has_chosen = gesso_node_id_equal(entity->id, stage->chosen_of);
    for (guint i = 0; i < knobs->len; i++) {
        const GessoKnob *knob = &g_array_index(knobs, GessoKnob, i);
        const bool is_chosen = has_chosen && gesso_knob_is_same(knob, &stage->chosen);
        const bool is_lit = is_chosen || (!stage->drag && gesso_knob_is_same(knob, &stage->aim.knob));
        graphene_point_t place;
        if (gesso_knob_raises(knob)) {
            paint_raiser(stage, easel, knob, gizmo, is_lit);
            continue;
        }
        if (is_chosen ? !gesso_lens_project(&easel->lens, knob->point, &place)
                      : !place_knob(knob, entity, gizmo, &easel->lens, &place))
            continue;
        const bool faces_away = glms_vec3_dot(gesso_lens_look_at(&easel->lens, knob->point), knob->axis) > 0.01F;
        gesso_easel_dip(easel, is_lit ? gesso_lit_colour : gesso_plain_colour, faces_away && !is_lit ? 0.6F : 1, 1.25F);
        if (gesso_knob_slides(knob))
            gesso_easel_draw_square(easel, place, is_lit ? 5 : 4);
        else
            gesso_easel_draw_disc(easel, place, (knob->kind == GESSO_KNOB_POINT ? 4.5F : 3.5F) + (float)is_lit,
                                  knob->kind == GESSO_KNOB_POINT);
    }
}

static void paint_plug(GessoLevelStage *stage, GessoEasel *easel, const GessoEntity *entity, const GessoGizmo *gizmo)
{
    graphene_point_t place;
    if (!place_plug(entity, gizmo, &easel->lens, &place))
        return;
    gesso_easel_dip(easel, stage->aim.kind == GESSO_AIM_PLUG ? gesso_lit_colour : gesso_plain_colour, 1, 1);
    gesso_easel_draw_icon(easel, place, "gesso-link-symbolic", false);
    if (stage->aim.kind == GESSO_AIM_PLUG)
        gesso_easel_draw_label(easel, place, GESSO_ICON_RADIUS + 3, "Drag to link", true);
}

void gesso_stage_make_room_for_handles(GessoLevelStage *stage, GessoEasel *easel)
{
    const GessoGizmo gizmo = gesso_stage_get_gizmo(stage);
    const GessoEntity *entity = gesso_stage_get_sole(stage);
    GessoGizmoGrip grips[GESSO_MOST_GIZMO_GRIPS];
    const int count = gesso_gizmo_list_grips(&gizmo, &easel->lens, grips);
    graphene_point_t place;
    for (const GessoGizmoGrip *grip = grips; grip < grips + count; grip++) {
        for (int i = 0; i < grip->count; i++)
            gesso_easel_keep_clear(easel, grip->points[i], grip->part == GESSO_PART_HUB ? GESSO_GIZMO_HUB : 3);
        for (int i = 1; grip->part == GESSO_PART_AXIS && i < SHAFT_PIECES; i++) {
            graphene_point_interpolate(grip->points, grip->points + 1, (double)i / SHAFT_PIECES, &place);
            gesso_easel_keep_clear(easel, place, 4);
        }
    }
    if (entity && place_plug(entity, &gizmo, &easel->lens, &place))
        gesso_easel_keep_clear(easel, place, PLUG_REACH);
    g_autoptr(GArray) knobs = entity ? gesso_knobs_list(entity) : NULL;
    for (guint i = 0; knobs && i < knobs->len; i++)
        if (place_knob(&g_array_index(knobs, GessoKnob, i), entity, &gizmo, &easel->lens, &place))
            gesso_easel_keep_clear(easel, place,
                                   gesso_knob_raises(&g_array_index(knobs, GessoKnob, i)) ? RAISER : KNOB_REACH / 2);
}

void gesso_stage_paint_handles(GessoLevelStage *stage, GessoEasel *easel, bool is_pointed_at)
{
    if (!can_edit(stage))
        return;
    if (stage->drag && stage->aim.kind == GESSO_AIM_GIZMO) {
        paint_dragged(easel, &stage->handling.gizmo);
        return;
    }
    const GessoGizmo gizmo = gesso_stage_get_gizmo(stage);
    const GessoEntity *entity = gesso_stage_get_sole(stage);
    GessoGizmoGrip grips[GESSO_MOST_GIZMO_GRIPS];
    const int count = stage->drag ? 0 : gesso_gizmo_list_grips(&gizmo, &easel->lens, grips);
    for (int i = 0; i < count; i++)
        paint_grip(easel, gizmo.kind, &grips[i],
                   is_pointed_at && grips[i].part == stage->aim.grip.part && grips[i].axis == stage->aim.grip.axis);
    if (entity && !stage->drag)
        paint_plug(stage, easel, entity, &gizmo);
    if (entity && (!stage->drag || stage->aim.kind == GESSO_AIM_KNOB))
        paint_knobs(stage, easel, entity, &gizmo);
}
