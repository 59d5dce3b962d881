/* Chooses the material's technique, which is an edit like any other.
 *
 * Actions: "use-technique" (its name), "next-technique". */
#pragma once

#include "panels/widgets/session/session.h"

#define GESSO_TYPE_TECHNIQUE_PICKER (gesso_technique_picker_get_type())
G_DECLARE_FINAL_TYPE(GessoTechniquePicker, gesso_technique_picker, GESSO, TECHNIQUE_PICKER, AdwBin)

GtkWidget *gesso_technique_picker_new(GessoSession *session, GActionMap *actions);
