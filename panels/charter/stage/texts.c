/* The frames round selected texts, and dragging one over the screen. */
#include "runtime/scenery/texts.h"
#include "panels/charter/stage/geometry/plates.h"
#include "panels/charter/stage/stage-private.h"
#include "resources/core/numbers.h"

void gesso_stage_paint_texts(GessoLevelStage *stage, GessoEasel *easel)
{
    const GessoLettering *lettering = stage->scene ? stage->scene->lettering : NULL;
    for (guint i = 0; lettering && i < lettering->labels->len; i++) {
        const GessoTextLabel *label = &g_array_index(lettering->labels, GessoTextLabel, i);
        const bool is_selected = gesso_level_session_is_selected(stage->session, label->entity);
        graphene_point_t corners[5];
        if ((!is_selected && !gesso_node_id_equal(label->entity, stage->aim.entity)) ||
            !gesso_label_project(label, &easel->lens, corners))
            continue;
        corners[4] = corners[0];
        gesso_easel_dip(easel, is_selected ? gesso_chosen_colour : gesso_plain_colour, is_selected ? 1 : 0.55F, 1.25F);
        for (int side = 0; side < 4; side++)
            gesso_easel_draw_piece(corners + side, easel);
    }
}

static void move(GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    const GessoEntity *text = gesso_level_find(gesso_level_session_get_level(stage->session), stage->handling.text);
    if (!text)
        return;
    const graphene_size_t size = stage->press.lens.size;
    const float zoom = GESSO_LEVEL_SCREEN_SIDE / MIN(size.width, size.height);
    const float way[] = {zoom * (pointer->place.x - stage->press.place.x),
                         zoom * (pointer->place.y - stage->press.place.y)};
    GessoTextLabel inwards = {0};
    gesso_label_anchor(&inwards, (int)gesso_entity_get_number(text, "anchor"), way);
    const double offset[] = {roundf(stage->handling.start.x + inwards.offset[0]) + 0.0,
                             roundf(stage->handling.start.y + inwards.offset[1]) + 0.0};
    g_autofree char *value = gesso_numbers_format(offset, 2);
    const GessoAssignment assignment = {text->id, "offset", value};
    gesso_level_edit_assign(gesso_level_session_get_draft(stage->session), "Move", &assignment, 1, NULL);
    gesso_stage_set_readout(stage, g_strdup_printf("%g, %g px", offset[0], offset[1]));
}

static void end(GessoLevelStage *stage, bool keep)
{
    GessoDocument *document = gesso_level_session_get_document(stage->session);
    if (keep)
        gesso_document_commit(document);
    else
        gesso_document_cancel(document);
}

bool gesso_stage_drag_screen_text(GessoLevelStage *stage)
{
    static const GessoStageDrag drag = {move, end, NULL};
    const GessoPicker picker = gesso_stage_pane_get_picker(stage->press.pane);
    const GessoEntity *text = gesso_pick(&picker, stage->press.place);
    if (!text || !gesso_entity_is_screen_text(text))
        return false;
    stage->handling.text = text->id;
    stage->handling.start = gesso_entity_get_vector(text, "offset");
    gesso_level_session_select_one(stage->session, text->id, GESSO_SELECT_ONLY);
    gesso_document_begin(gesso_level_session_get_document(stage->session), "Move");
    stage->drag = &drag;
    return true;
}
