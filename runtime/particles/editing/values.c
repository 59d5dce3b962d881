/* Reading and setting properties. */
#include "runtime/particles/editing/edits-private.h"

#include "resources/core/distribution.h"
#include "resources/core/node-path.h"
#include "resources/core/numbers.h"
#include "resources/core/paths.h"
#include "resources/documents/hold.h"
#include "resources/xml/xml.h"

const GessoSchema *gesso_particle_node_get_schema(const GessoNode *node)
{
    return gesso_schemas_find(gesso_particle_schemas_get(), node->type);
}

static bool goes_by_name(const GessoNode *node)
{
    return gesso_node_is(node, "emitter") || gesso_node_is(node, "parameter");
}

char *gesso_particle_node_describe(const GessoNode *node)
{
    const GessoSchema *schema = gesso_particle_node_get_schema(node);
    const char *name = goes_by_name(node) ? gesso_node_get(node, "name") : NULL;
    if (name && *name)
        return g_strdup(name);
    return g_strdup(schema && schema->label ? schema->label : node->type);
}

char *gesso_particle_node_get_value(GessoPropertyDocument *document, const GessoNode *node, const char *property)
{
    const GessoProperty *described = gesso_schema_find(gesso_particle_node_get_schema(node), property);
    const char *value = gesso_node_get(node, property);
    if (!described)
        return g_strdup(value);
    value = value ? value : described->initial;
    if (!value && gesso_property_is_numeric(described)) {
        g_autofree double *zeros = g_new0(double, (gsize)gesso_property_get_count(described));
        return gesso_property_format(described, zeros);
    }
    if (!value && described->type == GESSO_VALUE_KEYWORD)
        return g_strdup(described->options[0]);
    if (value && *value && described->type == GESSO_VALUE_PATH)
        return gesso_path_resolve(value, gesso_document_get_path(GESSO_DOCUMENT(document)));
    return g_strdup(value ? value : "");
}

static const char *find_name_fault(const GessoNode *node, const char *name)
{
    if (!*name)
        return "it is empty";
    if (gesso_node_is(node, "parameter") && !gesso_parameter_name_is_valid(name))
        return "a parameter's name has only letters, digits, spaces, hyphens and underscores";
    const GessoNode *namesake = gesso_node_find(node->parent, node->type, name);
    return namesake && namesake != node ? "another has it already" : NULL;
}

static bool uses_name_of(const GessoUse *use, const GessoNode *node, const char *name)
{
    if (gesso_node_is(node, "parameter"))
        return gesso_use_is_of_parameter(use, name);
    return gesso_use_refers_to(use, "emitter") && g_str_equal(use->value, name);
}

static void redirect_uses(GessoPropertyDocument *document, const GessoNode *node, const char *name)
{
    const char *old_name = gesso_node_get(node, "name");
    if (!old_name || gesso_node_find_referent(node->parent, node->type, old_name) != node)
        return;
    g_autofree char *reference = g_strconcat(gesso_node_is(node, "parameter") ? "$" : "", name, NULL);
    g_autoptr(GArray) uses = gesso_uses_list(node->parent);
    for (guint i = 0; i < uses->len; i++) {
        const GessoUse *use = &g_array_index(uses, GessoUse, i);
        if (uses_name_of(use, node, old_name))
            gesso_property_document_set(document, use->node, use->property->name, reference);
    }
}

/* The modules of that type whose `property` is `name`, by default too. */
static GPtrArray *list_event_modules(GessoPropertyDocument *document, const char *type, const char *property,
                                     const char *name)
{
    const GPtrArray *emitters = gesso_property_document_get_root(document)->children;
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < emitters->len; i++) {
        const GPtrArray *modules = ((const GessoNode *)emitters->pdata[i])->children;
        for (guint j = 0; j < modules->len; j++) {
            const GessoNode *module = modules->pdata[j];
            g_autofree char *own =
                gesso_node_is(module, type) ? gesso_particle_node_get_value(document, module, property) : NULL;
            if (g_strcmp0(own, name) == 0)
                g_ptr_array_add(found, (gpointer)module);
        }
    }
    return found;
}

/* Unless another module still raises what they listen to. */
static void redirect_listeners(GessoPropertyDocument *document, const GessoNode *event, const char *name)
{
    g_autofree char *old_name = gesso_particle_node_get_value(document, event, "name");
    g_autoptr(GPtrArray) raisers = list_event_modules(document, "event", "name", old_name);
    g_autoptr(GPtrArray) listeners = list_event_modules(document, "spawn-on-event", "event", old_name);
    for (guint i = 0; raisers->len == 1 && i < listeners->len; i++)
        gesso_property_document_set(document, listeners->pdata[i], "event", name);
}

/* A derived id comes from the name. */
static void write_name(GessoPropertyDocument *document, const GessoNode *node, const char *name)
{
    gesso_document_begin(GESSO_DOCUMENT(document), "Rename");
    gesso_document_hold(GESSO_DOCUMENT(document));
    GessoIdNote note = gesso_id_note_take(node->parent);
    if (goes_by_name(node))
        redirect_uses(document, node, name);
    else if (gesso_node_is(node, "event"))
        redirect_listeners(document, node, name);
    gesso_property_document_set(document, node, "name", name);
    gesso_id_note_restore(&note, document);
    gesso_document_release(GESSO_DOCUMENT(document));
    gesso_document_commit(GESSO_DOCUMENT(document));
}

static bool set_name(GessoPropertyDocument *document, const GessoNode *node, const char *value,
                     GessoDiagnostics *problems)
{
    g_autofree char *name = g_strstrip(g_strdup(value ? value : ""));
    const char *fault = goes_by_name(node) ? find_name_fault(node, name) : NULL;
    if (fault)
        gesso_diagnostics_error(problems, gesso_particle_node_get_place(document, node),
                                "'%s' cannot be the name of this %s: %s", name, node->type, fault);
    else
        write_name(document, node, *name ? name : NULL);
    return !fault;
}

static char *normalise_parameter(const char *value, GessoPlace place, GessoDiagnostics *problems)
{
    g_autoptr(GArray) numbers = gesso_numbers_parse(value);
    const int count = numbers ? (int)CLAMP(numbers->len, 1, GESSO_MAX_COMPONENTS) : 1;
    const GessoProperty property = {.name = "value", .count = value[0] == '#' ? 4 : count, .linear = true};
    return gesso_property_normalise(&property, value, place, problems);
}

static char *normalise(GessoPropertyDocument *document, const GessoNode *node, const GessoProperty *property,
                       const char *value, GessoDiagnostics *problems)
{
    const GessoPlace place = gesso_particle_node_get_place(document, node);
    if (property->type == GESSO_VALUE_PATH)
        return g_str_has_prefix(value, GESSO_STOCK_PREFIX) ? g_strdup(value) : gesso_path_to_stored(value, place.file);
    if (gesso_node_is(node, "parameter") && g_str_equal(property->name, "value"))
        return normalise_parameter(value, place, problems);
    return gesso_property_normalise(property, value, place, problems);
}

static bool set_value(GessoPropertyDocument *document, const GessoNode *node, const char *name, const char *value,
                      GessoDiagnostics *problems)
{
    const GessoProperty *property = gesso_schema_find(gesso_particle_node_get_schema(node), name);
    const GessoPlace place = gesso_particle_node_get_place(document, node);
    if (!property || (value && !gesso_xml_can_hold(value))) {
        gesso_diagnostics_error(
            problems, place, property ? "%s has a character that XML cannot hold" : "there is no property '%s'", name);
        return false;
    }
    if (node->parent && g_str_equal(name, "name"))
        return set_name(document, node, value, problems);
    const bool resets = !value || (!*value && property->type == GESSO_VALUE_PATH);
    g_autofree char *stored = resets ? NULL : normalise(document, node, property, value, problems);
    if (!resets && !stored)
        return false;
    g_autofree char *label = g_strconcat(resets ? "Reset " : "Set ", property->label ? property->label : name, NULL);
    gesso_document_begin(GESSO_DOCUMENT(document), label);
    gesso_property_document_set(document, node, name, stored);
    gesso_document_commit(GESSO_DOCUMENT(document));
    return true;
}

bool gesso_particle_edit_set(GessoPropertyDocument *document, const GessoNode *node, const char *property,
                             const char *value, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    if (set_value(document, node, property, value, found))
        return true;
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(found);
    g_autofree char *path = gesso_node_path_of(node);
    gesso_diagnostics_error(problems, error->place, "%s%s%s", path, *path ? ": " : "", error->message);
    return false;
}
