/* The view that a level opens with. */
#include "panels/charter/stage/stage-private.h"
#include "resources/core/numbers.h"
#include "runtime/level/opening-view.h"

#include <string.h>

bool gesso_stage_aim_as_opened(GessoLevelStage *stage)
{
    const GessoOpeningView view = gesso_level_get_opening_view(gesso_level_session_get_level(stage->session));
    GessoCamera *camera = &stage->panes[GESSO_VIEW_PERSPECTIVE]->camera;
    if (view.is_given) {
        memcpy(camera->eye, view.eye, sizeof view.eye);
        memcpy(camera->target, view.target, sizeof view.target);
    }
    return view.is_given;
}

void gesso_stage_go_to_opening_view(GessoLevelStage *stage)
{
    if (!gesso_stage_aim_as_opened(stage)) {
        gesso_level_session_announce(stage->session, "This level has no opening view. Choose Open with This View.");
        return;
    }
    stage->active = GESSO_VIEW_PERSPECTIVE;
    gesso_stage_arrange(stage);
    gesso_stage_pane_note_moved(stage->panes[GESSO_VIEW_PERSPECTIVE]);
}

void gesso_stage_keep_opening_view(GessoLevelStage *stage)
{
    if (gesso_level_session_is_playing(stage->session)) {
        gesso_level_session_announce(stage->session, "Stop playing first.");
        return;
    }
    const GessoCamera *camera = &stage->panes[GESSO_VIEW_PERSPECTIVE]->camera;
    double numbers[6];
    for (int i = 0; i < 6; i++)
        numbers[i] = round(1000.0 * (i < 3 ? camera->eye : camera->target)[i % 3]) / 1000;
    g_autofree char *text = gesso_numbers_format(numbers, G_N_ELEMENTS(numbers));
    GessoDocument *document = gesso_level_session_get_document(stage->session);
    GessoPropertyDocument *tree = GESSO_PROPERTY_DOCUMENT(document);
    gesso_document_begin(document, "Open with This View");
    gesso_property_document_set(tree, gesso_property_document_get_root(tree), "view", text);
    gesso_document_commit(document);
    gesso_level_session_announce(stage->session, "The level now opens and renders with this view.");
}
