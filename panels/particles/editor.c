#include "panels/particles/editor.h"

#include "panels/widgets/split-view.h"

struct _GessoParticleEditor {
    AdwBin parent;
    GessoPage *page;
    GessoParticleSelection *selection;
    GessoParticlePlayer *player;
    GtkWidget *preview, *columns;
    GtkWidget *properties, *curves; /* Owned. */
};

G_DEFINE_FINAL_TYPE(GessoParticleEditor, gesso_particle_editor, ADW_TYPE_BIN)

GtkWidget *gesso_particle_editor_get_panel(GessoParticleEditor *editor, const char *panel)
{
    return g_str_equal(panel, "curves") ? editor->curves : editor->properties;
}

static void dispose(GObject *object)
{
    GessoParticleEditor *editor = GESSO_PARTICLE_EDITOR(object);
    g_clear_object(&editor->properties);
    g_clear_object(&editor->curves);
    G_OBJECT_CLASS(gesso_particle_editor_parent_class)->dispose(object);
    g_clear_object(&editor->player);
    g_clear_object(&editor->selection);
}

static void gesso_particle_editor_class_init(GessoParticleEditorClass *type)
{
    G_OBJECT_CLASS(type)->dispose = dispose;
}

static void gesso_particle_editor_init(GessoParticleEditor *editor)
{
}

static void make_parts(GessoParticleEditor *editor, const GessoServices *services)
{
    editor->preview = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    editor->columns = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    editor->properties = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));

    editor->curves = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
}

GtkWidget *gesso_particle_editor_new(GessoPage *page, const GessoServices *services, GessoPropertyDocument *document)
{
    static const GessoSplit split = {
        .editor_name = "emitters", .preference = "particle-preview-share", .usable_width = 220};
    GessoParticleEditor *editor = g_object_new(GESSO_TYPE_PARTICLE_EDITOR, NULL);
    editor->page = page;
    make_parts(editor, services);
    GActionMap *actions = G_ACTION_MAP(gesso_page_get_actions(page));
    adw_bin_set_child(ADW_BIN(editor),
                      gesso_split_view_new(&split, editor->preview, editor->columns, services->preferences, actions));
    return GTK_WIDGET(editor);
}
