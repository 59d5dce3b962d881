/* The preview beside what edits it, or above that in a narrow tab. The divider keeps its share in every tab and run.
 *
 * Actions: "layout" ("both", "preview" or the editor's name). */
#pragma once

#include "panels/widgets/preferences.h"

#include <adwaita.h>

#define GESSO_TYPE_SPLIT_VIEW (gesso_split_view_get_type())
G_DECLARE_FINAL_TYPE(GessoSplitView, gesso_split_view, GESSO, SPLIT_VIEW, GtkWidget)

typedef struct {
    const char *editor_name; /* "code" */
    const char *preference;  /* The one that holds the preview's share. */
    int usable_width;        /* The least that the editor is of use in, beside the preview. */
} GessoSplit;

/* `split` is static. */
GtkWidget *gesso_split_view_new(const GessoSplit *split, GtkWidget *preview, GtkWidget *editor,
                                GessoPreferences *preferences, GActionMap *actions);
