/* Making a link by dragging from one entity to another. */
#include "panels/charter/stage/stage-private.h"

const GessoStageMode gesso_wiring_mode = {
    .label = "Wire Links",
    .icon = "gesso-link-symbolic",
    .hint = "Drag from a spawner to a region, a marker or a route  ·  Shift: its other link  ·  Esc: done",
};

static const GessoEntity *find(GessoLevelStage *stage, GessoNodeId id)
{
    return id.text[0] ? gesso_level_find(gesso_level_session_get_level(stage->session), id) : NULL;
}

static const char *get_name(const GessoEntity *entity)
{
    return entity->name[0] ? entity->name : entity->type->schema.label;
}

static void move_wire(GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    GessoStageWiring *wiring = &stage->wiring;
    GessoPicker picker = gesso_stage_pane_get_picker(stage->press.pane);
    picker.insides = picker.outlines;
    const GessoEntity *source = find(stage, wiring->source);
    const GessoEntity *target = gesso_pick(&picker, pointer->place);
    const bool other = pointer->held & GDK_SHIFT_MASK;
    *wiring = (GessoStageWiring){wiring->source, .end = pointer->point};
    if (source && target) {
        wiring->property = gesso_choose_wire(source, target, other);
        wiring->is_reversed = !wiring->property;
        if (wiring->is_reversed)
            wiring->property = gesso_choose_wire(target, source, other);
    }
    if (!wiring->property) {
        stage->aim.entity = (GessoNodeId){0};
        gesso_stage_set_readout(stage, NULL);
        return;
    }
    wiring->target = stage->aim.entity = target->id;
    wiring->end = gesso_entity_get_anchor(target);
    gesso_stage_set_readout(
        stage, g_strdup_printf("%s: %s", wiring->property->label, get_name(wiring->is_reversed ? source : target)));
}

static void end_wire(GessoLevelStage *stage, bool keep)
{
    const GessoStageWiring *wiring = &stage->wiring;
    if (!keep || !wiring->property)
        return;
    const GessoNodeId owner = wiring->is_reversed ? wiring->target : wiring->source;
    g_autoptr(GessoIds) ids = gesso_ids_new_one(owner);
    gesso_level_edit_link(gesso_level_session_get_draft(stage->session), ids, wiring->property->name,
                          wiring->is_reversed ? wiring->source : wiring->target);
    gesso_level_session_select_one(stage->session, owner, GESSO_SELECT_ONLY);
}

static void paint_wire(GessoLevelStage *stage, GessoEasel *easel, bool is_its_pane)
{
    const GessoEntity *source = find(stage, stage->wiring.source);
    gesso_easel_dip(easel, stage->wiring.property ? gesso_lit_colour : gesso_plain_colour, 1, 2);
    easel->pen.dashed = !stage->wiring.property;
    if (source)
        gesso_paint_wire(easel, gesso_entity_get_anchor(source), stage->wiring.end);
}

void gesso_stage_drag_wire(GessoLevelStage *stage, GessoNodeId source)
{
    static const GessoStageDrag drag = {move_wire, end_wire, paint_wire};
    stage->wiring = (GessoStageWiring){.source = source};
    if (source.text[0])
        stage->drag = &drag;
}
