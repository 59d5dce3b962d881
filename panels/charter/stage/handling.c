/* Drags of the gizmo and of knobs. Each is one undo step, and each of its moves starts again from where it began. */
#include "panels/charter/stage/stage-private.h"

static GessoDocument *get_document(GessoLevelStage *stage)
{
    return gesso_level_session_get_document(stage->session);
}

static void begin(GessoLevelStage *stage, const char *label, bool copies)
{
    GessoStageHandling *handling = &stage->handling;
    gesso_document_begin(get_document(stage), label);
    if (copies) {
        handling->originals = gesso_grasp_list_ids(gesso_stage_get_grasp(stage));
        g_autoptr(GessoIds) made =
            gesso_level_edit_duplicate(gesso_level_session_get_draft(stage->session), handling->originals);
        if (made && made->len > 0)
            gesso_level_session_select(stage->session, made, GESSO_SELECT_ONLY);
    }
    handling->grasp = gesso_grasp_new(gesso_level_session_get_geometry(stage->session),
                                      gesso_level_session_get_selection(stage->session));
    gesso_document_begin(get_document(stage), label);
}

static GessoLevelDraft *start_again(GessoLevelStage *stage)
{
    gesso_document_cancel(get_document(stage));
    gesso_document_begin(get_document(stage), "Drag");
    return gesso_level_session_get_draft(stage->session);
}

static void end(GessoLevelStage *stage, bool keep)
{
    GessoStageHandling *handling = &stage->handling;
    g_autoptr(GessoIds) originals = g_steal_pointer(&handling->originals);
    g_clear_pointer(&handling->grasp, gesso_grasp_free);
    gesso_document_commit(get_document(stage));
    if (keep)
        gesso_document_commit(get_document(stage));
    else
        gesso_document_cancel(get_document(stage));
    if (originals && !keep)
        gesso_level_session_select(stage->session, originals, GESSO_SELECT_ONLY);
}

static void aim_through(GessoLevelStage *stage, vec3s point)
{
    graphene_point_t place = stage->press.place;
    gesso_lens_project(&stage->press.lens, point, &place);
    stage->handling.offset = GRAPHENE_POINT_INIT(place.x - stage->press.place.x, place.y - stage->press.place.y);
}

static graphene_point_t follow(const GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    return GRAPHENE_POINT_INIT(pointer->place.x + stage->handling.offset.x,
                               pointer->place.y + stage->handling.offset.y);
}

/* False where there is none, or the view is a side view, in which a drag should leave the third axis alone. */
static bool find_surface(GessoLevelStage *stage, const GessoStagePointer *pointer, GessoSurface *surface)
{
    const GessoGrasp *grasp = stage->handling.grasp;
    if (!stage->switches[GESSO_SWITCH_SNAP_SURFACE] || stage->press.lens.is_parallel)
        return false;
    *surface = gesso_find_surface(grasp->geometry, &stage->press.lens, follow(stage, pointer), grasp);
    *surface = gesso_surface_level(*surface, stage->switches[GESSO_SWITCH_TILT]);
    *surface = gesso_surface_snap(*surface, gesso_stage_get_steps(stage, pointer->held).metres);
    return surface->entity != NULL;
}

/* The gizmo */

static bool is_same_change(const GessoChange *a, const GessoChange *b)
{
    return glms_vec3_eqv(a->shift, b->shift) && glms_vec3_eqv(a->factors, b->factors) && a->degrees == b->degrees &&
           glms_vec3_eqv(a->axis, b->axis);
}

/* Starting again reads the level once more. One entity that only moves or turns can do without, as each place
 * replaces the last, unless it has come back and so should be written as it was. */
static GessoLevelDraft *prepare_change(GessoLevelStage *stage)
{
    const GessoGizmoDrag *drag = &stage->handling.gizmo;
    const bool has_left = drag->change.degrees != 0 || glms_vec3_norm2(drag->change.shift) > 0;
    if (has_left && stage->handling.grasp->indices->len == 1)
        return gesso_level_session_get_draft(stage->session);
    return start_again(stage);
}

static bool slides_freely(const GessoGizmoDrag *drag)
{
    return drag->gizmo.kind == GESSO_GIZMO_MOVE && drag->part == GESSO_PART_HUB;
}

static void move_gizmo(GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    GessoGizmoDrag *drag = &stage->handling.gizmo;
    const GessoGrasp *grasp = stage->handling.grasp;
    const GessoChange before = drag->change;
    GessoSurface surface;
    if (slides_freely(drag))
        drag->change.degrees = 0;
    if (slides_freely(drag) && find_surface(stage, pointer, &surface))
        drag->change =
            gesso_grasp_rest_on(grasp, drag->gizmo.space.origin, &surface, stage->switches[GESSO_SWITCH_TILT]);
    else
        gesso_gizmo_drag_to(drag, pointer->place, gesso_stage_get_steps(stage, pointer->held));
    if (!is_same_change(&before, &drag->change))
        gesso_grasp_apply(grasp, &drag->change, prepare_change(stage));
    gesso_stage_set_readout(stage, gesso_gizmo_drag_describe(drag));
}

void gesso_stage_drag_gizmo(GessoLevelStage *stage)
{
    static const GessoStageDrag drag = {move_gizmo, end, NULL};
    static const char *const labels[] = {NULL, "Move", "Rotate", "Scale"};
    const GessoGizmo gizmo = gesso_stage_get_gizmo(stage);
    const bool copies = stage->press.held & (GDK_ALT_MASK | GDK_SHIFT_MASK);
    if (gizmo.kind == GESSO_GIZMO_NONE)
        return;
    stage->handling.gizmo = gesso_gizmo_drag_begin(&gizmo, &stage->aim.grip, &stage->press.lens, stage->press.place);
    /* What slides over surfaces is held by its foot, so that it does not jump as the drag begins. */
    const GessoSurface level = {.point = gizmo.space.origin, .normal = {{0, 1, 0}}};
    const GessoChange rise = gesso_grasp_rest_on(gesso_stage_get_grasp(stage), gizmo.space.origin, &level, false);
    aim_through(stage, glms_vec3_sub(gizmo.space.origin, rise.shift));
    gesso_stage_choose(stage, NULL);
    begin(stage, copies ? "Duplicate" : labels[gizmo.kind], copies);
    stage->drag = &drag;
}

/* Knobs */

static bool find_point(GessoLevelStage *stage, const GessoStagePointer *pointer, vec3s *point)
{
    const GessoKnob *knob = &stage->aim.knob;
    const bool is_corner = g_str_equal(knob->property, "corners");
    GessoSurface surface;
    if (is_corner || !find_surface(stage, pointer, &surface)) {
        surface.entity = NULL;
        surface.normal = is_corner
                             ? glms_vec3_normalize(gesso_entity_get_axis(gesso_grasp_get(stage->handling.grasp, 0), 1))
                             : gesso_choose_free_plane(&stage->press.lens, knob->point);
        if (!gesso_lens_hit_plane(&stage->press.lens, follow(stage, pointer), knob->point, surface.normal,
                                  &surface.point))
            return false;
        surface = gesso_surface_snap(surface, gesso_stage_get_steps(stage, pointer->held).metres);
    }
    *point = surface.point;
    return true;
}

/* A height that is seen from above grows as the pointer goes up the picture. */
static bool measure_slide(GessoLevelStage *stage, const GessoStagePointer *pointer, float *metres)
{
    const GessoKnob *knob = &stage->aim.knob;
    const GessoLens *lens = &stage->press.lens;
    if (!gesso_knob_is_end_on(knob, lens))
        return gesso_lens_hit_axis(lens, follow(stage, pointer), knob->point, knob->axis, metres);
    *metres = (stage->press.place.y - pointer->place.y) * gesso_lens_measure_pixel(lens, knob->point);
    return true;
}

static void move_knob(GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    const GessoKnob *knob = &stage->aim.knob;
    const GessoEntity *entity = gesso_grasp_get(stage->handling.grasp, 0);
    const float step = gesso_stage_get_steps(stage, pointer->held).metres;
    float metres = 0;
    vec3s point;
    if (!gesso_knob_slides(knob) && find_point(stage, pointer, &point))
        gesso_stage_set_readout(stage, gesso_knob_put(knob, entity, point, start_again(stage)));
    else if (gesso_knob_slides(knob) && measure_slide(stage, pointer, &metres))
        gesso_stage_set_readout(stage, gesso_knob_slide(knob, entity, metres, step, start_again(stage)));
}

static void end_knob(GessoLevelStage *stage, bool keep)
{
    end(stage, keep);
    gesso_stage_choose(stage, NULL);
}

void gesso_stage_drag_knob(GessoLevelStage *stage)
{
    static const GessoStageDrag drag = {move_knob, end_knob, NULL};
    GessoKnob knob = stage->aim.knob;
    const char *label = knob.kind == GESSO_KNOB_GAP     ? "Add Point"
                        : knob.kind == GESSO_KNOB_POINT ? "Move Point"
                                                        : "Resize";
    if (knob.kind == GESSO_KNOB_GAP)
        knob.kind = GESSO_KNOB_POINT;
    gesso_stage_choose(stage, &knob);
    aim_through(stage, knob.point);
    begin(stage, label, false);
    stage->drag = &drag;
}
