#include "panels/texture/session/edits.h"

#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"

static const GessoSchema *const schemas[] = {&gesso_texture_plan_schema, NULL};

struct _GessoTextureEdits {
    GObject parent;
    GessoStore *store;
    char *image; /* What was opened, or what an untitled document was made for. */
    GessoPropertyDocument *document;
};

static void implement_sheet(GessoSheetInterface *sheet);

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoTextureEdits, gesso_texture_edits, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, implement_sheet))

GessoDocument *gesso_texture_edits_get_document(GessoTextureEdits *edits)
{
    return GESSO_DOCUMENT(edits->document);
}

const char *gesso_texture_edits_get_image(GessoTextureEdits *edits)
{
    return !edits->document || gesso_document_is_untitled(GESSO_DOCUMENT(edits->document)) ? edits->image : NULL;
}

static const GessoNode *get_root(GessoTextureEdits *self)
{
    return self->document ? gesso_property_document_get_root(self->document) : NULL;
}

static const char *get_path(GessoTextureEdits *self)
{
    return self->document ? gesso_document_get_path(GESSO_DOCUMENT(self->document)) : self->image;
}

static char *read_value(GessoTextureEdits *self, const char *name)
{
    return gesso_texture_plan_get(get_root(self), get_path(self), name, NULL);
}

GessoTexturePlan gesso_texture_edits_read(GessoTextureEdits *edits, GessoDiagnostics *problems)
{
    if (!edits->document)
        return (GessoTexturePlan){.source = g_strdup(edits->image)};
    return gesso_texture_plan_read(get_root(edits), get_path(edits), problems);
}

static void on_edited(GessoTextureEdits *self)
{
    g_signal_emit_by_name(self, "values-changed");
}

static void set_document(GessoTextureEdits *self, GessoPropertyDocument *document)
{
    if (self->document)
        g_signal_handlers_disconnect_by_data(self->document, self);
    g_set_object(&self->document, document);
    if (document)
        g_signal_connect_object(document, "changed", G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
    g_signal_emit_by_name(self, "document-changed");
    on_edited(self);
}

void gesso_texture_edits_start_over(GessoTextureEdits *edits, const char *image)
{
    g_autofree char *old = edits->image;
    edits->image = g_strdup(image);
    set_document(edits, NULL);
}

/* False if XML cannot name the image, or the document has turned into one that is not understood. */
static bool make_document(GessoTextureEdits *self)
{
    if (self->document)
        return gesso_texture_plan_check(get_root(self), get_path(self), NULL);
    if (!g_utf8_validate(self->image, -1, NULL))
        return false;
    g_autofree char *stem = gesso_get_stem(self->image);
    g_autofree char *name = g_strconcat(stem, GESSO_TEXTURE_EDITS_SUFFIX, NULL);
    g_autofree char *path = gesso_store_make_untitled_path(self->store, name);
    g_autofree char *source = gesso_path_to_stored(self->image, path);
    GessoNode *root = gesso_node_new(gesso_texture_plan_schema.name);
    gesso_node_set(root, "version", G_STRINGIFY(GESSO_TEXTURE_PLAN_VERSION));
    gesso_node_set(root, "source", source);
    g_autoptr(GessoPropertyDocument) document = gesso_property_document_new_untitled(path, schemas, root);
    gesso_store_add(self->store, GESSO_DOCUMENT(document));
    set_document(self, document);
    return true;
}

static void edit(GessoTextureEdits *self, const char *label, const char *name, const char *value)
{
    const GessoProperty *property = gesso_schema_find(&gesso_texture_plan_schema, name);
    if ((value && !g_utf8_validate(value, -1, NULL)) || !make_document(self)) {
        g_signal_emit_by_name(self, "refused");
        return;
    }
    g_autofree char *stored = NULL;
    if (value && *value && g_strcmp0(value, property->initial) != 0)
        stored = property->type == GESSO_VALUE_PATH ? gesso_path_to_stored(value, get_path(self)) : g_strdup(value);
    gesso_document_begin(GESSO_DOCUMENT(self->document), label);
    gesso_property_document_set(self->document, get_root(self), name, stored);
    gesso_document_commit(GESSO_DOCUMENT(self->document));
}

void gesso_texture_edits_flip_green(GessoTextureEdits *edits)
{
    g_autofree char *inverts = read_value(edits, "invert-green");
    edit(edits, "Flip Green", "invert-green", g_str_equal(inverts, "true") ? NULL : "true");
}

static const GessoSchema *get_schema(GessoSheet *sheet)
{
    return &gesso_texture_plan_schema;
}

static char *format_value(GessoSheet *sheet, const char *name)
{
    char *value = read_value(GESSO_TEXTURE_EDITS(sheet), name);
    return value ? value : g_strdup("");
}

static guint get_flags(GessoSheet *sheet, const char *name)
{
    const GessoNode *root = get_root(GESSO_TEXTURE_EDITS(sheet));
    return root && gesso_node_get(root, name) ? GESSO_SHEET_CHANGED : 0;
}

static void set_value(GessoSheet *sheet, const char *name, const char *value)
{
    edit(GESSO_TEXTURE_EDITS(sheet), "Pack Channels", name, value);
}

static void begin(GessoSheet *sheet, const char *label)
{
    GessoTextureEdits *self = GESSO_TEXTURE_EDITS(sheet);
    make_document(self);
    if (self->document)
        gesso_document_begin(GESSO_DOCUMENT(self->document), label);
}

static void end(GessoSheet *sheet, bool keep)
{
    GessoDocument *document = gesso_texture_edits_get_document(GESSO_TEXTURE_EDITS(sheet));
    if (document && keep)
        gesso_document_commit(document);
    else if (document)
        gesso_document_cancel(document);
}

static void implement_sheet(GessoSheetInterface *sheet)
{
    sheet->get_schema = get_schema;
    sheet->format_value = format_value;
    sheet->get_flags = get_flags;
    sheet->set_value = set_value;
    sheet->begin = begin;
    sheet->end = end;
}

static void on_document_moved(GessoTextureEdits *self, GessoPropertyDocument *document)
{
    if (document == self->document)
        g_signal_emit_by_name(self, "document-changed");
}

static void finalize(GObject *object)
{
    GessoTextureEdits *self = GESSO_TEXTURE_EDITS(object);
    g_clear_object(&self->document);
    g_object_unref(self->store);
    g_free(self->image);
    G_OBJECT_CLASS(gesso_texture_edits_parent_class)->finalize(object);
}

static void gesso_texture_edits_class_init(GessoTextureEditsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("document-changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("refused", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_texture_edits_init(GessoTextureEdits *self)
{
}

GessoTextureEdits *gesso_texture_edits_open(GessoStore *store, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoTextureEdits) self = g_object_new(GESSO_TYPE_TEXTURE_EDITS, NULL);
    self->store = g_object_ref(store);
    g_signal_connect_object(store, "document-moved", G_CALLBACK(on_document_moved), self, G_CONNECT_SWAPPED);
    if (!gesso_path_has_suffix(path, GESSO_TEXTURE_EDITS_SUFFIX)) {
        self->image = g_strdup(path);
        return g_steal_pointer(&self);
    }
    g_autoptr(GessoPropertyDocument) document = gesso_store_open_properties(store, path, schemas, problems);
    set_document(self, document);
    if (!document || !gesso_texture_plan_check(get_root(self), get_path(self), problems))
        return NULL;
    self->image = read_value(self, "source");
    return g_steal_pointer(&self);
}
