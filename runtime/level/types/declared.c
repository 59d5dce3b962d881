#include "runtime/level/types/declared.h"

#include "resources/core/paths.h"
#include "resources/core/slips.h"
#include "runtime/level/types/rows.h"

#include <math.h>
#include <string.h>

typedef struct {
    const GessoNode *node;
    const GessoSchema *schema;
    GessoPlace place;
    GPtrArray *memory;
    GessoDiagnostics *problems;
} Declaration;

static gpointer keep(const Declaration *declaration, gpointer memory)
{
    g_ptr_array_add(declaration->memory, memory);
    return memory;
}

/* Its default, which may be NULL, where it is absent or faulty. */
static const char *read_text(const Declaration *declaration, const char *name)
{
    const GessoProperty *property = gesso_schema_find(declaration->schema, name);
    const char *given = gesso_node_get(declaration->node, name);
    char *text = NULL;
    if (given && *given)
        text = gesso_property_normalise(property, given, declaration->place, declaration->problems);
    return text ? keep(declaration, text) : property->initial;
}

static void read_numbers(const Declaration *declaration, const char *name, double *numbers)
{
    const char *text = read_text(declaration, name);
    if (text)
        gesso_property_parse(gesso_schema_find(declaration->schema, name), text, numbers, declaration->place, NULL);
}

/* It becomes an element or an attribute, so XML must allow it. */
static const char *read_name(const Declaration *declaration)
{
    const char *name = read_text(declaration, "name");
    const char *letters = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_";
    if (name && g_ascii_isalpha(*name) && !name[strspn(name, letters)] && g_ascii_strncasecmp(name, "xml", 3) != 0)
        return name;
    gesso_diagnostics_error(declaration->problems, declaration->place,
                            "<%s> needs a name of letters, digits, - and _ that begins with a letter, not '%.80s'; "
                            "its label can be any text",
                            declaration->schema->name, name ? name : "");
    return NULL;
}

/* "health-pack" is "Health pack". */
static const char *read_label(const Declaration *declaration, const char *name)
{
    const char *given = read_text(declaration, "label");
    if (given)
        return given;
    char *label = keep(declaration, g_strdelimit(g_strdup(name), "-_", ' '));
    label[0] = g_ascii_toupper(label[0]);
    return label;
}

static bool read_options(const Declaration *declaration, GessoProperty *property)
{
    const char *text = read_text(declaration, "options");
    if (!text) {
        gesso_diagnostics_error(declaration->problems, declaration->place,
                                "the choice '%s' needs options, such as options=\"red|blue\"", property->name);
        return false;
    }
    char **options = keep(declaration, g_strsplit(text, "|", -1));
    for (char **option = options; *option; option++)
        keep(declaration, g_strstrip(*option));
    property->options = (const char *const *)options;
    property->initial = options[0];
    return true;
}

static bool read_limits(const Declaration *declaration, GessoProperty *property)
{
    GessoRange limits = {-INFINITY, INFINITY};
    read_numbers(declaration, "min", &limits.min);
    read_numbers(declaration, "max", &limits.max);
    if (limits.min >= limits.max) {
        gesso_diagnostics_error(declaration->problems, declaration->place, "the min of '%s' must be below its max",
                                property->name);
        return false;
    }
    property->limits = limits;
    if (isfinite(limits.min) && isfinite(limits.max) && property->count == 0) {
        property->slider = limits;
        property->widget = GESSO_WIDGET_SLIDER;
    }
    const double nearest = CLAMP(0, limits.min, limits.max);
    property->initial = keep(declaration, gesso_property_format(property, (double[]){nearest, nearest, nearest}));
    return true;
}

static GessoProperty start_property(const char *name, const char *type)
{
    static const char *const any_file[] = {NULL};
    static const GessoProperty kinds[] = {
        {"float", GESSO_VALUE_FLOAT, .widget = GESSO_WIDGET_NUMBER},
        {"int", GESSO_VALUE_INT, .widget = GESSO_WIDGET_NUMBER},
        {"bool", GESSO_SWITCH},
        {"text", GESSO_WORDS},
        {"choice", GESSO_VALUE_KEYWORD, .widget = GESSO_WIDGET_CHOICE},
        {"colour", .count = 3, .widget = GESSO_WIDGET_COLOUR, .initial = "1 1 1"},
        {"vector", .count = 3},
        {"file", GESSO_FILE_OF(any_file)},
        {"entity", GESSO_LINK_TO("place")},
    };
    GessoProperty property = kinds[0];
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_equal(kinds[i].name, type))
            property = kinds[i];
    property.name = name;
    return property;
}

static void read_default(const Declaration *declaration, GessoProperty *property)
{
    const char *given = read_text(declaration, "default");
    g_autoptr(GessoDiagnostics) fault = gesso_diagnostics_new();
    char *text = NULL;
    if (given && property->type == GESSO_VALUE_PATH)
        text = gesso_path_resolve(given, declaration->place.file);
    else if (given)
        text = gesso_property_normalise(property, given, declaration->place, fault);
    if (given && !text)
        gesso_diagnostics_error(declaration->problems, declaration->place, "as a default, %s",
                                gesso_diagnostics_get(fault, 0)->message);
    if (text)
        property->initial = keep(declaration, text);
}

static bool read_property(const Declaration *declaration, GessoProperty *property)
{
    gesso_node_warn_of_slips(declaration->node, declaration->schema, declaration->place.file, declaration->problems);
    const char *name = read_name(declaration);
    if (!name)
        return false;
    *property = start_property(name, read_text(declaration, "type"));
    property->label = read_label(declaration, name);
    property->unit = read_text(declaration, "unit");
    property->group = read_text(declaration, "group");
    property->tip = read_text(declaration, "tip");
    if (property->refers_to)
        property->refers_to = read_text(declaration, "refers-to");
    if (property->widget == GESSO_WIDGET_CHOICE && !read_options(declaration, property))
        return false;
    if (property->widget == GESSO_WIDGET_NUMBER && !read_limits(declaration, property))
        return false;
    read_default(declaration, property);
    return true;
}

static bool is_property(const Declaration *declaration)
{
    const GessoNode *node = declaration->node;
    if (node->kind == GESSO_NODE_ELEMENT && !gesso_node_is(node, "property"))
        gesso_diagnostics_warning(declaration->problems, declaration->place,
                                  "this <%s> is not used: a type holds only <property>%s", node->type,
                                  gesso_node_is(node, "entity-type") ? ". Move it below </entity-type>" : "");
    for (guint i = 0; gesso_node_is(node, "property") && i < node->children->len; i++) {
        const GessoNode *child = node->children->pdata[i];
        if (child->kind == GESSO_NODE_ELEMENT)
            gesso_diagnostics_warning(declaration->problems, (GessoPlace){declaration->place.file, child->line, 0},
                                      "this <%s> is not used: a property holds nothing", child->type);
    }
    return gesso_node_is(node, "property");
}

static bool is_taken(const GessoSchema *schema, const char *name)
{
    return gesso_schema_find(schema, name) || g_str_equal(name, "id");
}

static void read_properties(const Declaration *type, GessoSchema *schema)
{
    const GPtrArray *children = type->node->children;
    GessoProperty *properties = keep(type, g_new0(GessoProperty, children->len + 1));
    schema->properties = properties;
    for (guint i = 0; i < children->len; i++) {
        const GessoNode *node = children->pdata[i];
        const GessoPlace place = {type->place.file, node->line, 0};
        const Declaration declaration = {node, &gesso_declared_property_schema, place, type->memory, type->problems};
        GessoProperty *property = &properties[schema->property_count];
        if (!is_property(&declaration) || !read_property(&declaration, property))
            continue;
        if (is_taken(schema, property->name)) {
            gesso_diagnostics_error(type->problems, place, "it has a property '%s' already; choose another name",
                                    property->name);
        } else if (schema->property_count == GESSO_MOST_DECLARED_PROPERTIES) {
            gesso_diagnostics_error(type->problems, place, "a type can have at most %d properties",
                                    GESSO_MOST_DECLARED_PROPERTIES);
            return;
        } else {
            schema->property_count++;
        }
    }
}

const GessoEntityType *gesso_entity_type_declare(const GessoNode *node, const char *path, GPtrArray *memory,
                                                 GessoDiagnostics *problems)
{
    const Declaration declaration = {node, &gesso_declared_type_schema, {path, node->line, 0}, memory, problems};
    gesso_node_warn_of_slips(node, declaration.schema, path, problems);
    const char *name = read_name(&declaration);
    if (!name)
        return NULL;
    GessoEntityType *type = keep(&declaration, g_new0(GessoEntityType, 1));
    type->schema = (GessoSchema){.name = name, .base = &gesso_scaled_schema};
    type->schema.tip = read_text(&declaration, "tip");
    type->schema.label = read_label(&declaration, name);
    type->kind = GESSO_ENTITY_CUSTOM;
    type->family = read_text(&declaration, "family");
    type->icon = read_text(&declaration, "icon");
    double colour[3] = {0};
    read_numbers(&declaration, "colour", colour);
    for (int i = 0; i < 3; i++)
        type->colour[i] = (float)colour[i];
    const char *model = read_text(&declaration, "model");
    type->model = model ? keep(&declaration, gesso_path_resolve(model, path)) : NULL;
    read_properties(&declaration, &type->schema);
    return type;
}
