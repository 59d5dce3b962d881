#include "panels/particles/particle-page.h"

#include "panels/particles/editor.h"

struct _GessoParticlePage {
    GessoPage parent;
    GessoPropertyDocument *document;
    GessoParticleEditor *editor;
};

G_DEFINE_FINAL_TYPE(GessoParticlePage, gesso_particle_page, GESSO_TYPE_PAGE)

static GPtrArray *list_documents(GessoPage *page)
{
    GPtrArray *documents = g_ptr_array_new_with_free_func(g_object_unref);
    g_ptr_array_add(documents, g_object_ref(GESSO_PARTICLE_PAGE(page)->document));
    return documents;
}

static GtkWidget *get_panel(GessoPage *page, const char *panel)
{
    return gesso_particle_editor_get_panel(GESSO_PARTICLE_PAGE(page)->editor, panel);
}

static void dispose(GObject *object)
{
    G_OBJECT_CLASS(gesso_particle_page_parent_class)->dispose(object);
    g_clear_object(&GESSO_PARTICLE_PAGE(object)->document);
}

static void gesso_particle_page_class_init(GessoParticlePageClass *type)
{
    G_OBJECT_CLASS(type)->dispose = dispose;
    GESSO_PAGE_CLASS(type)->list_documents = list_documents;
    GESSO_PAGE_CLASS(type)->get_panel = get_panel;
}

static void gesso_particle_page_init(GessoParticlePage *page)
{
}

GessoPage *gesso_particle_page_open(const GessoServices *services, const char *path, GessoDiagnostics *problems)
{
    static const GessoSchema *const schemas[] = {NULL};
    GessoPropertyDocument *document = gesso_store_open_properties(services->store, path, schemas, problems);
    if (!document)
        return NULL;
    GessoParticlePage *page = g_object_new(GESSO_TYPE_PARTICLE_PAGE, NULL);
    page->document = document;
    page->editor = GESSO_PARTICLE_EDITOR(gesso_particle_editor_new(GESSO_PAGE(page), services, document));
    adw_bin_set_child(ADW_BIN(page), GTK_WIDGET(page->editor));
    return GESSO_PAGE(page);
}
