/* The preview beside the code, or above it in a narrow tab. The divider keeps its share in every tab and run.
 *
 * Actions: "layout" ("both", "preview" or "code"). */
#pragma once

#include "panels/widgets/preferences.h"

#include <adwaita.h>

#define GESSO_TYPE_SPLIT_VIEW (gesso_split_view_get_type())
G_DECLARE_FINAL_TYPE(GessoSplitView, gesso_split_view, GESSO, SPLIT_VIEW, GtkWidget)

GtkWidget *gesso_split_view_new(GtkWidget *preview, GtkWidget *code, GessoPreferences *preferences,
                                GActionMap *actions);
