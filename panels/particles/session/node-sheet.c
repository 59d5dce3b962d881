#include "panels/particles/session/node-sheet.h"

#include "panels/particles/columns/arranging.h"
#include "resources/core/paths.h"

#define DEEPEST 2 /* A module, in an emitter, in the root. */

struct _GessoNodeSheet {
    GObject parent;
    GessoPropertyDocument *document;
    GessoNodeId id;
    /* Where the node last was. Unlike a pointer this is safe after any edit, and it spares a search of the tree. */
    guint depth, position[DEEPEST];
    const GessoSchema *announced;
};

static void implement_sheet(GessoSheetInterface *sheet);

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoNodeSheet, gesso_node_sheet, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GESSO_TYPE_SHEET, implement_sheet))

static void remember_position(GessoNodeSheet *sheet, const GessoNode *node)
{
    for (sheet->depth = 0; node->parent && sheet->depth < DEEPEST; node = node->parent)
        g_ptr_array_find(node->parent->children, node, &sheet->position[sheet->depth++]);
}

const GessoNode *gesso_node_sheet_get_node(GessoNodeSheet *sheet)
{
    const GessoNode *root = gesso_property_document_get_root(sheet->document);
    const GessoNode *node = root;
    for (guint i = sheet->depth; i > 0 && sheet->position[i - 1] < node->children->len; i--)
        node = node->children->pdata[sheet->position[i - 1]];
    if (node->kind == GESSO_NODE_ELEMENT && gesso_node_id_equal(gesso_node_get_id(node), sheet->id))
        return node;
    node = gesso_node_find_by_id(root, sheet->id);
    if (node)
        remember_position(sheet, node);
    return node;
}

GessoNodeId gesso_particle_sheet_get_id(GessoSheet *sheet)
{
    return GESSO_NODE_SHEET(sheet)->id;
}

static const GessoNode *get_node(GessoSheet *sheet)
{
    return gesso_node_sheet_get_node(GESSO_NODE_SHEET(sheet));
}

static GessoPropertyDocument *get_document(GessoSheet *sheet)
{
    return GESSO_NODE_SHEET(sheet)->document;
}

static const GessoSchema *get_schema(GessoSheet *sheet)
{
    const GessoNode *node = get_node(sheet);
    return node ? gesso_particle_node_get_schema(node) : NULL;
}

static const GessoProperty *find_property(GessoSheet *sheet, const char *name)
{
    return gesso_schema_find(get_schema(sheet), name);
}

static char *format_value(GessoSheet *sheet, const char *name)
{
    if (!find_property(sheet, name))
        return NULL;
    return gesso_particle_node_get_value(get_document(sheet), get_node(sheet), name);
}

/* The same for all spellings of one value; NULL if the property cannot take it. */
static char *normalise(const GessoProperty *property, const char *text)
{
    return text ? gesso_property_normalise(property, text, (GessoPlace){0}, NULL) : NULL;
}

static bool applies(GessoSheet *sheet, const GessoProperty *property)
{
    g_auto(GStrv) condition = g_strsplit(property->only_if ? property->only_if : "", "=", 2);
    const GessoProperty *other = g_strv_length(condition) == 2 ? find_property(sheet, condition[0]) : NULL;
    if (!other)
        return true;
    g_autofree char *text = format_value(sheet, other->name);
    g_autofree char *value = normalise(other, text);
    g_auto(GStrv) wanted = g_strsplit(condition[1], "|", -1);
    if (!value)
        return true;
    return wanted[0] ? g_strv_contains((const char *const *)wanted, value) : *value == '\0';
}

static guint get_flags(GessoSheet *sheet, const char *name)
{
    const GessoProperty *property = find_property(sheet, name);
    if (!property)
        return 0;
    const guint use = applies(sheet, property) ? 0 : GESSO_SHEET_UNUSED;
    const char *stored = gesso_node_get(get_node(sheet), name);
    /* A node's name is no setting, and has no default to go back to. */
    if (!stored || (g_str_equal(name, "name") && !gesso_modules_find(get_node(sheet)->type)))
        return use;
    g_autofree char *value = normalise(property, stored);
    g_autofree char *initial = normalise(property, property->initial ? property->initial : "");
    if (!value)
        return use | GESSO_SHEET_CHANGED | GESSO_SHEET_FAULTY;
    return use | (g_strcmp0(value, initial) != 0 ? GESSO_SHEET_CHANGED : 0);
}

static void set_value(GessoSheet *sheet, const char *name, const char *value)
{
    const GessoNode *node = get_node(sheet);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (!node)
        return;
    if (gesso_node_is(node, "emitter") && g_str_equal(name, "texture") && value && *value)
        gesso_emitter_set_texture(get_document(sheet), node, value, problems);
    else
        gesso_particle_edit_set(get_document(sheet), node, name, value, problems);
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(problems);
    if (error)
        g_signal_emit_by_name(sheet, "refused", error->message);
}

static void begin(GessoSheet *sheet, const char *label)
{
    gesso_document_begin(GESSO_DOCUMENT(get_document(sheet)), label);
}

static void end(GessoSheet *sheet, bool keep)
{
    if (keep)
        gesso_document_commit(GESSO_DOCUMENT(get_document(sheet)));
    else
        gesso_document_cancel(GESSO_DOCUMENT(get_document(sheet)));
}

static char **list_stock_textures(void)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autofree char *folder = gesso_path_in_stock("textures/particles");
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *entry = NULL;
    while (entries && (entry = g_dir_read_name(entries))) {
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        if (gesso_path_has_suffix(entry, ".png"))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static char **list_stock_effects(void)
{
    static const char *const names[] = {"effects/sprite.fx", "effects/sprite-2d.fx", "effects/particle-mesh.fx",
                                        "effects/particles/lit-smoke.fx", "effects/particles/heat-haze.fx"};
    char **paths = g_new0(char *, G_N_ELEMENTS(names) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        paths[i] = gesso_path_in_stock(names[i]);
    return paths;
}

static char **list_names(GessoSheet *sheet, const char *name)
{
    const GessoProperty *property = find_property(sheet, name);
    if (!property)
        return NULL;
    if (property->type != GESSO_VALUE_PATH)
        return gesso_particle_edit_list_names(get_node(sheet), property);
    if (g_str_equal(name, "texture"))
        return list_stock_textures();
    return g_str_equal(name, "material") ? list_stock_effects() : NULL;
}

/* "Rate" or "InnerAngle"; and the module's type where the property is merely its "value". */
static char *wish_for_parameter(const GessoNode *node, const char *property)
{
    g_auto(GStrv) words = g_strsplit(g_str_equal(property, "value") ? node->type : property, "-", -1);
    for (char **word = words; *word; word++)
        **word = g_ascii_toupper(**word);
    return g_strjoinv("", words);
}

static char *add_parameter(GessoSheet *sheet, const char *name, const char *value)
{
    if (!find_property(sheet, name))
        return NULL;
    g_autofree char *wish = wish_for_parameter(get_node(sheet), name);
    return gesso_particle_edit_add_parameter(get_document(sheet), wish, value);
}

static char *format_parameter(GessoSheet *sheet, const char *name)
{
    const GessoNode *node = gesso_node_find(gesso_property_document_get_root(get_document(sheet)), "parameter", name);
    return node ? gesso_particle_node_get_value(get_document(sheet), node, "value") : NULL;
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

void gesso_node_sheet_announce(GessoNodeSheet *sheet)
{
    const GessoSchema *schema = get_schema(GESSO_SHEET(sheet));
    if (schema != sheet->announced) {
        sheet->announced = schema;
        g_signal_emit_by_name(sheet, "schema-changed");
    }
    if (schema)
        g_signal_emit_by_name(sheet, "values-changed");
}

static void finalize(GObject *object)
{
    g_object_unref(GESSO_NODE_SHEET(object)->document);
    G_OBJECT_CLASS(gesso_node_sheet_parent_class)->finalize(object);
}

static void gesso_node_sheet_class_init(GessoNodeSheetClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("refused", GESSO_TYPE_NODE_SHEET, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void gesso_node_sheet_init(GessoNodeSheet *sheet)
{
}

GessoNodeSheet *gesso_node_sheet_new(GessoPropertyDocument *document, GessoNodeId id)
{
    GessoNodeSheet *sheet = g_object_new(GESSO_TYPE_NODE_SHEET, NULL);
    sheet->document = g_object_ref(document);
    sheet->id = id;
    sheet->announced = get_schema(GESSO_SHEET(sheet));
    return sheet;
}
