#include "panels/texture/session/edits.h"

#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"

#define VERSION 1

static const char *const takes[] = {"same", "red", "green", "blue", "alpha", "grey", "black", "white", NULL};
static const char *const channel_names[] = {"red", "green", "blue", "alpha"};
static const char *const extensions[] = {GESSO_IMAGE_EXTENSIONS, NULL};

/* clang-format off */
#define CHANNEL(channel, title)                                                                                        \
    {channel "-file", GESSO_VALUE_PATH, .widget = GESSO_WIDGET_FILE, .suffixes = extensions, .stand_in = "This image", \
     .label = title " from", .group = (title), .tip = "Another image to take the channel from"},                       \
    {channel, GESSO_VALUE_KEYWORD, .initial = "same", .options = takes, .label = title " takes", .group = (title),     \
     .tip = "Which channel of that image; or its grey, or a constant"},                                                \
    {"invert-" channel, GESSO_VALUE_BOOL, .initial = "false", .widget = GESSO_WIDGET_TOGGLE,                           \
     .label = "Invert " channel, .group = (title)}
/* clang-format on */

static const GessoProperty properties[] = {
    {"source", GESSO_VALUE_PATH, .widget = GESSO_WIDGET_HIDDEN},
    CHANNEL("red", "Red"),
    CHANNEL("green", "Green"),
    CHANNEL("blue", "Blue"),
    CHANNEL("alpha", "Alpha"),
};

static const GessoSchema schema = {
    .name = "texture",
    .properties = properties,
    .property_count = G_N_ELEMENTS(properties),
};

static const GessoSchema *const schemas[] = {&schema, NULL};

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

static const char *get_stored(GessoTextureEdits *self, const char *name)
{
    return self->document ? gesso_node_get(gesso_property_document_get_root(self->document), name) : NULL;
}

static GessoPlace get_place(GessoTextureEdits *self)
{
    if (!self->document)
        return GESSO_IN_FILE(self->image);
    return (GessoPlace){.file = gesso_document_get_path(GESSO_DOCUMENT(self->document)),
                        .line = gesso_property_document_get_root(self->document)->line};
}

static char *read_path(GessoTextureEdits *self, const char *name)
{
    const char *stored = get_stored(self, name);
    return stored && *stored ? gesso_path_resolve(stored, get_place(self).file) : NULL;
}

/* The default, where the document's value is missing or faulty. */
static char *read_word(GessoTextureEdits *self, const char *name, GessoDiagnostics *problems)
{
    const GessoProperty *property = gesso_schema_find(&schema, name);
    const char *stored = get_stored(self, name);
    char *word = stored ? gesso_property_normalise(property, stored, get_place(self), problems) : NULL;
    return word ? word : g_strdup(property->initial);
}

static bool check_root(GessoTextureEdits *self, GessoDiagnostics *problems)
{
    const char *version = get_stored(self, "version");
    const char *source = get_stored(self, "source");
    if (!gesso_node_is(gesso_property_document_get_root(self->document), schema.name))
        gesso_diagnostics_error(problems, get_place(self), "the outermost element must be <texture>");
    else if (version && g_ascii_strtod(version, NULL) > VERSION)
        gesso_diagnostics_error(problems, get_place(self),
                                "it is of version %.40s, and this Gesso reads up to version %d; use a newer Gesso",
                                version, VERSION);
    else if (!source || !*source)
        gesso_diagnostics_error(problems, get_place(self), "<texture> needs a source, which names an image");
    else
        return true;
    return false;
}

static void warn_of_unknown_names(GessoTextureEdits *self, GessoDiagnostics *problems)
{
    const GessoNode *root = gesso_property_document_get_root(self->document);
    for (guint i = 0; i < root->attributes->len; i++) {
        const char *name = g_array_index(root->attributes, GessoAttribute, i).name;
        if (!gesso_schema_find(&schema, name) && !g_str_equal(name, "version") && !g_str_equal(name, "id"))
            gesso_diagnostics_warning(problems, get_place(self), "<texture> has no property “%.60s”", name);
    }
}

GessoTexturePlan gesso_texture_edits_read(GessoTextureEdits *edits, GessoDiagnostics *problems)
{
    GessoTexturePlan plan = {0};
    if (edits->document && !check_root(edits, problems))
        return plan;
    if (edits->document)
        warn_of_unknown_names(edits, problems);
    plan.source = edits->document ? read_path(edits, "source") : g_strdup(edits->image);
    for (int channel = 0; channel < 4; channel++) {
        g_autofree char *file = g_strconcat(channel_names[channel], "-file", NULL);
        g_autofree char *invert = g_strconcat("invert-", channel_names[channel], NULL);
        g_autofree char *take = read_word(edits, channel_names[channel], problems);
        g_autofree char *inverts = read_word(edits, invert, problems);
        plan.files[channel] = read_path(edits, file);
        plan.channels[channel].inverts = g_str_equal(inverts, "true");
        for (int i = 0; takes[i]; i++)
            if (g_str_equal(takes[i], take))
                plan.channels[channel].take = i;
    }
    return plan;
}

void gesso_texture_plan_clear(GessoTexturePlan *plan)
{
    g_clear_pointer(&plan->source, g_free);
    for (int channel = 0; channel < 4; channel++)
        g_clear_pointer(&plan->files[channel], g_free);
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
        return check_root(self, NULL);
    if (!g_utf8_validate(self->image, -1, NULL))
        return false;
    g_autofree char *stem = gesso_get_stem(self->image);
    g_autofree char *name = g_strconcat(stem, GESSO_TEXTURE_EDITS_SUFFIX, NULL);
    g_autofree char *path = gesso_store_make_untitled_path(self->store, name);
    g_autofree char *source = gesso_path_to_stored(self->image, path);
    GessoNode *root = gesso_node_new(schema.name);
    gesso_node_set(root, "version", G_STRINGIFY(VERSION));
    gesso_node_set(root, "source", source);
    g_autoptr(GessoPropertyDocument) document = gesso_property_document_new_untitled(path, schemas, root);
    gesso_store_add(self->store, GESSO_DOCUMENT(document));
    set_document(self, document);
    return true;
}

static void edit(GessoTextureEdits *self, const char *label, const char *name, const char *value)
{
    const GessoProperty *property = gesso_schema_find(&schema, name);
    if ((value && !g_utf8_validate(value, -1, NULL)) || !make_document(self)) {
        g_signal_emit_by_name(self, "refused");
        return;
    }
    g_autofree char *stored = NULL;
    if (value && *value && g_strcmp0(value, property->initial) != 0)
        stored =
            property->type == GESSO_VALUE_PATH ? gesso_path_to_stored(value, get_place(self).file) : g_strdup(value);
    gesso_document_begin(GESSO_DOCUMENT(self->document), label);
    gesso_property_document_set(self->document, gesso_property_document_get_root(self->document), name, stored);
    gesso_document_commit(GESSO_DOCUMENT(self->document));
}

void gesso_texture_edits_flip_green(GessoTextureEdits *edits)
{
    g_autofree char *inverts = read_word(edits, "invert-green", NULL);
    edit(edits, "Flip Green", "invert-green", g_str_equal(inverts, "true") ? NULL : "true");
}

static const GessoSchema *get_schema(GessoSheet *sheet)
{
    return &schema;
}

static char *format_value(GessoSheet *sheet, const char *name)
{
    if (gesso_schema_find(&schema, name)->type != GESSO_VALUE_PATH)
        return read_word(GESSO_TEXTURE_EDITS(sheet), name, NULL);
    char *path = read_path(GESSO_TEXTURE_EDITS(sheet), name);
    return path ? path : g_strdup("");
}

static guint get_flags(GessoSheet *sheet, const char *name)
{
    return get_stored(GESSO_TEXTURE_EDITS(sheet), name) ? GESSO_SHEET_CHANGED : 0;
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
    if (!document || !check_root(self, problems))
        return NULL;
    self->image = read_path(self, "source");
    return g_steal_pointer(&self);
}
