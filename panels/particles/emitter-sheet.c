#include "panels/particles/emitter-sheet.h"

#include "materials/editing/material-edits.h"
#include "panels/particles/emitter-material.h"
#include "panels/widgets/session/material-sheet.h"
#include "resources/core/paths.h"
#include "runtime/render/particle-states.h"

#define PREFIX "material." /* Before the names of the material's rows. */
#define GROUP_BEFORE "Look"

#define GESSO_TYPE_EMITTER_SHEET (gesso_emitter_sheet_get_type())
G_DECLARE_FINAL_TYPE(GessoEmitterSheet, gesso_emitter_sheet, GESSO, EMITTER_SHEET, GObject)

struct _GessoEmitterSheet {
    GObject parent;
    GessoPage *page; /* Weak. */
    const GessoServices *services;
    GessoParticleSelection *selection;
    GPtrArray *edited;
    GessoSheet *emitter;
    char *path;            /* Of the material that is followed; "" for none. */
    GessoSession *session; /* This and its sheet may be NULL. */
    GessoSheet *material;
    bool is_adopting;
    char *gesture;      /* The label of the one under way. */
    GessoSheet *joined; /* The material's sheet, once it has a part in that. */
    GessoSchema schema;
    GArray *rows; /* GessoProperty */
    GStringChunk *names;
};

static void implement_sheet(GessoSheetInterface *sheet);

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoEmitterSheet, gesso_emitter_sheet, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, implement_sheet))

static const GessoSchema *get_parameters(GessoEmitterSheet *sheet)
{
    return sheet->material ? gesso_sheet_get_schema(sheet->material) : NULL;
}

/* The emitter's own texture stands for the first colour texture, and samplers are left to the material's tab. */
static void add_material_rows(GessoEmitterSheet *sheet)
{
    const GessoSchema *parameters = get_parameters(sheet);
    for (size_t i = 0; parameters && i < parameters->property_count; i++) {
        const GessoEffect *effect = gesso_session_get_material(sheet->session)->effect;
        GessoProperty row = parameters->properties[i];
        const GessoVariable *variable = gesso_material_find_variable(effect, row.name);
        if (variable && (variable->kind == GESSO_VARIABLE_SAMPLER ||
                         variable - effect->variables == gesso_effect_find_colour_texture(effect)))
            continue;
        g_autofree char *name = g_strconcat(PREFIX, row.name, NULL);
        row.label = row.label ? row.label : row.name;
        row.name = g_string_chunk_insert_const(sheet->names, name);
        row.group = row.group ? row.group : "Material";
        g_array_append_val(sheet->rows, row);
    }
}

static bool is_before_material(const GessoSchema *own, size_t row)
{
    return row < own->property_count && g_strcmp0(own->properties[row].group, GROUP_BEFORE) == 0;
}

static void rebuild(GessoEmitterSheet *sheet)
{
    g_autoptr(GArray) old = sheet->rows;
    sheet->rows = g_array_new(FALSE, FALSE, sizeof(GessoProperty));
    const GessoSchema *own = gesso_sheet_get_schema(sheet->emitter);
    for (size_t i = 0; own && i < own->property_count; i++) {
        g_array_append_val(sheet->rows, own->properties[i]);
        if (is_before_material(own, i) && !is_before_material(own, i + 1))
            add_material_rows(sheet);
    }
    sheet->schema = (GessoSchema){
        .name = "emitter", .properties = (const void *)sheet->rows->data, .property_count = sheet->rows->len};
    g_signal_emit_by_name(sheet, "schema-changed");
}

static void tell_of_values(GessoEmitterSheet *sheet)
{
    g_signal_emit_by_name(sheet, "values-changed");
}

/* What cannot be edited in place gets a document that is only shown. NULL for none, or one that cannot be read. */
static GessoPropertyDocument *open_material(GessoEmitterSheet *sheet)
{
    GessoStore *store = sheet->services->store;
    if (!*sheet->path)
        return NULL;
    if (gesso_path_has_suffix(sheet->path, ".xml") && !gesso_path_is_shipped(sheet->path))
        return gesso_store_open_properties(store, sheet->path, gesso_material_schemas, NULL);
    g_autofree char *path = gesso_store_make_untitled_path(store, "emitter" GESSO_MATERIAL_SUFFIX);
    return gesso_property_document_new_untitled(path, gesso_material_schemas,
                                                gesso_emitter_material_node_new(path, sheet->path));
}

static void follow_material(GessoEmitterSheet *sheet)
{
    g_autofree char *path = gesso_sheet_format_value(sheet->emitter, "material");
    if (!path || sheet->is_adopting || g_strcmp0(path, sheet->path) == 0)
        return;
    g_free(sheet->path);
    sheet->path = g_steal_pointer(&path);
    g_autoptr(GessoSheet) old = g_steal_pointer(&sheet->material);
    if (old)
        g_signal_handlers_disconnect_by_data(old, sheet);
    g_clear_object(&sheet->session);
    g_autoptr(GessoPropertyDocument) document = open_material(sheet);
    if (document) {
        sheet->session = gesso_session_new(sheet->services);
        gesso_session_set_vertex_format(sheet->session, GESSO_PARTICLE_FORMAT);
        gesso_effect_build_set_wanted(gesso_session_get_build(sheet->session), true);
        gesso_session_set_document(sheet->session, document);
        sheet->material = gesso_material_sheet_new(sheet->session);
        g_signal_connect_object(sheet->material, "schema-changed", G_CALLBACK(rebuild), sheet, G_CONNECT_SWAPPED);
        g_signal_connect_object(sheet->material, "values-changed", G_CALLBACK(tell_of_values), sheet,
                                G_CONNECT_SWAPPED);
    }
    rebuild(sheet);
}

/* The session stays, and so do the rows, one of which is being dragged. */
static bool adopt_own_material(GessoEmitterSheet *sheet)
{
    const GessoNode *emitter =
        gesso_particle_selection_find(sheet->selection, gesso_particle_sheet_get_id(sheet->emitter));
    GessoStore *store = sheet->services->store;
    sheet->is_adopting = true;
    g_autofree char *path =
        emitter ? gesso_give_emitter_own_material(sheet->page, store, sheet->selection, emitter, sheet->path) : NULL;
    sheet->is_adopting = false;
    g_autoptr(GessoPropertyDocument) document =
        path ? gesso_store_open_properties(store, path, gesso_material_schemas, NULL) : NULL;
    if (!document)
        return false;
    g_free(sheet->path);
    sheet->path = gesso_sheet_format_value(sheet->emitter, "material");
    gesso_session_set_document(sheet->session, document);
    return true;
}

static bool prepare_to_edit(GessoEmitterSheet *sheet)
{
    const char *shown = gesso_document_get_path(GESSO_DOCUMENT(gesso_session_get_document(sheet->session)));
    const bool is_own = gesso_store_find(sheet->services->store, shown) != NULL;
    if (!sheet->page || (!is_own && !adopt_own_material(sheet)))
        return false;
    GessoPropertyDocument *document = gesso_session_get_document(sheet->session);
    if (!g_ptr_array_find(sheet->edited, document, NULL)) {
        g_ptr_array_add(sheet->edited, g_object_ref(document));
        gesso_page_documents_changed(sheet->page);
    }
    if (sheet->gesture && !sheet->joined) {
        sheet->joined = g_object_ref(sheet->material);
        gesso_sheet_begin(sheet->joined, sheet->gesture);
    }
    return true;
}

/* The sheet that has that row, and its name there. NULL for a row that is on its way out. */
static GessoSheet *route(GessoSheet *base, const char **row)
{
    GessoEmitterSheet *sheet = GESSO_EMITTER_SHEET(base);
    if (!g_str_has_prefix(*row, PREFIX))
        return sheet->emitter;
    *row += strlen(PREFIX);
    return get_parameters(sheet) && gesso_schema_find(get_parameters(sheet), *row) ? sheet->material : NULL;
}

static const GessoSchema *get_schema(GessoSheet *base)
{
    GessoEmitterSheet *sheet = GESSO_EMITTER_SHEET(base);
    return sheet->rows->len > 0 ? &sheet->schema : NULL;
}

static char *format_value(GessoSheet *base, const char *row)
{
    GessoSheet *owner = route(base, &row);
    return owner ? gesso_sheet_format_value(owner, row) : NULL;
}

static bool is_ignored_by_material(GessoEmitterSheet *sheet, const char *row)
{
    const GessoMaterial *material = sheet->session ? gesso_session_get_material(sheet->session) : NULL;
    if (!material || material->technique >= material->effect->technique_count)
        return false;
    const GessoEffect *effect = material->effect;
    if (g_str_equal(row, "texture"))
        return gesso_effect_find_colour_texture(effect) < 0;
    return g_str_equal(row, "blend") &&
           gesso_particle_blend_choose(GESSO_PARTICLES_ALPHA, effect, &effect->techniques[material->technique]) !=
               GESSO_PARTICLES_ALPHA;
}

static guint get_flags(GessoSheet *base, const char *row)
{
    const guint use = is_ignored_by_material(GESSO_EMITTER_SHEET(base), row) ? GESSO_SHEET_UNUSED : 0;
    GessoSheet *owner = route(base, &row);
    return owner ? use | gesso_sheet_get_flags(owner, row) : 0;
}

static void set_value(GessoSheet *base, const char *row, const char *value)
{
    GessoEmitterSheet *sheet = GESSO_EMITTER_SHEET(base);
    GessoSheet *owner = route(base, &row);
    if (owner && (owner == sheet->emitter || prepare_to_edit(sheet)))
        gesso_sheet_set_value(owner, row, value);
}

static void begin(GessoSheet *base, const char *label)
{
    GessoEmitterSheet *sheet = GESSO_EMITTER_SHEET(base);
    g_free(sheet->gesture);
    sheet->gesture = g_strdup(label);
    gesso_sheet_begin(sheet->emitter, label);
}

/* The material's step comes second, so that undo takes back the value before it takes away the material. */
static void end(GessoSheet *base, bool keep)
{
    GessoEmitterSheet *sheet = GESSO_EMITTER_SHEET(base);
    g_autoptr(GessoSheet) joined = g_steal_pointer(&sheet->joined);
    g_clear_pointer(&sheet->gesture, g_free);
    gesso_sheet_end(sheet->emitter, keep);
    if (joined)
        gesso_sheet_end(joined, keep);
}

static char **list_names(GessoSheet *base, const char *row)
{
    GessoSheet *owner = route(base, &row);
    return owner ? gesso_sheet_list_names(owner, row) : NULL;
}

static char *add_parameter(GessoSheet *base, const char *row, const char *value)
{
    return gesso_sheet_add_parameter(GESSO_EMITTER_SHEET(base)->emitter, row, value);
}

static char *format_parameter(GessoSheet *base, const char *parameter)
{
    return gesso_sheet_format_parameter(GESSO_EMITTER_SHEET(base)->emitter, parameter);
}

static void implement_sheet(GessoSheetInterface *sheet)
{
    sheet->get_schema = get_schema;
    sheet->format_value = format_value;
    sheet->get_flags = get_flags;
    sheet->set_value = set_value;
    sheet->begin = begin;
    sheet->end = end;
    sheet->list_names = list_names;
    sheet->add_parameter = add_parameter;
    sheet->format_parameter = format_parameter;
}

static void finalize(GObject *object)
{
    GessoEmitterSheet *sheet = GESSO_EMITTER_SHEET(object);
    g_clear_weak_pointer(&sheet->page);
    g_array_unref(sheet->rows);
    g_string_chunk_free(sheet->names);
    g_free(sheet->path);
    g_clear_object(&sheet->material);
    g_clear_object(&sheet->session);
    g_ptr_array_unref(sheet->edited);
    g_object_unref(sheet->emitter);
    g_object_unref(sheet->selection);
    G_OBJECT_CLASS(gesso_emitter_sheet_parent_class)->finalize(object);
}

static void gesso_emitter_sheet_class_init(GessoEmitterSheetClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_emitter_sheet_init(GessoEmitterSheet *sheet)
{
    sheet->names = g_string_chunk_new(256);
}

GessoSheet *gesso_emitter_sheet_new(GessoPage *page, const GessoServices *services, GessoParticleSelection *selection,
                                    GessoNodeId emitter, GPtrArray *edited)
{
    GessoEmitterSheet *sheet = g_object_new(GESSO_TYPE_EMITTER_SHEET, NULL);
    g_set_weak_pointer(&sheet->page, page);
    sheet->services = services;
    sheet->selection = g_object_ref(selection);
    sheet->edited = g_ptr_array_ref(edited);
    sheet->emitter = g_object_ref(gesso_particle_selection_get_sheet(selection, emitter));
    g_signal_connect_object(sheet->emitter, "schema-changed", G_CALLBACK(rebuild), sheet, G_CONNECT_SWAPPED);
    g_signal_connect_object(sheet->emitter, "values-changed", G_CALLBACK(follow_material), sheet, G_CONNECT_SWAPPED);
    g_signal_connect_object(sheet->emitter, "values-changed", G_CALLBACK(tell_of_values), sheet, G_CONNECT_SWAPPED);
    rebuild(sheet);
    follow_material(sheet);
    return GESSO_SHEET(sheet);
}
