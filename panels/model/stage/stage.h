/* The picture of a model, with what is drawn over it and the timeline beneath.
 *
 * Signals:
 *   changed ()  its problems may have, or whether it is settled
 */
#pragma once

#include "panels/model/session/look.h"
#include "panels/model/session/subject.h"
#include "viewport/viewport.h"

#define GESSO_TYPE_MODEL_STAGE (gesso_model_stage_get_type())
G_DECLARE_FINAL_TYPE(GessoModelStage, gesso_model_stage, GESSO, MODEL_STAGE, GtkBox)

GtkWidget *gesso_model_stage_new(GessoModelSubject *subject, GessoModelLook *look); /* Both outlive it. */

GessoViewport *gesso_model_stage_get_viewport(GessoModelStage *stage);
void gesso_model_stage_prepare(GessoModelStage *stage, GessoModel *model); /* It may be shown soon. */
void gesso_model_stage_add_problems(GessoModelStage *stage, GessoDiagnostics *problems);

bool gesso_model_stage_is_loading(GessoModelStage *stage); /* Something that belongs in the picture is. */
bool gesso_model_stage_is_settled(GessoModelStage *stage);

void gesso_model_stage_save_view(GessoModelStage *stage, GVariantDict *view);
void gesso_model_stage_restore_view(GessoModelStage *stage, GVariant *view);
