#include "panels/widgets/curves/gradient-editor.h"

#include "panels/widgets/controls.h"

struct _GessoGradientEditor {
    AdwBin parent;
};

G_DEFINE_FINAL_TYPE(GessoGradientEditor, gesso_gradient_editor, ADW_TYPE_BIN)

static void gesso_gradient_editor_class_init(GessoGradientEditorClass *class)
{
}

static void gesso_gradient_editor_init(GessoGradientEditor *editor)
{
}

GtkWidget *gesso_gradient_editor_new(GessoSheet *sheet, const char *property, const char *name)
{
    GtkWidget *editor = g_object_new(GESSO_TYPE_GRADIENT_EDITOR, NULL);
    gesso_set_accessible_name(editor, name);
    return editor;
}
