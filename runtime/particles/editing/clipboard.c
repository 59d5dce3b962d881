/* Copying and pasting. What is on its way is a clip: a tree like a system's, outside any document. */
#include "runtime/particles/editing/edits-private.h"

#include "resources/core/paths.h"
#include "resources/xml/xml.h"

static void rewrite(const GessoUse *use, const char *value)
{
    gesso_node_set((GessoNode *)use->node, use->property->name, value);
}

static bool uses_parameter(const GArray *uses, const GessoNode *parameter)
{
    for (guint i = 0; i < uses->len; i++)
        if (gesso_use_is_of_parameter(&g_array_index(uses, GessoUse, i), gesso_node_get(parameter, "name")))
            return true;
    return false;
}

static void add_used_parameters(GessoNode *clip, const GessoNode *root)
{
    g_autoptr(GArray) uses = gesso_uses_list(clip);
    int index = 0;
    for (guint i = 0; i < root->children->len; i++) {
        const GessoNode *child = root->children->pdata[i];
        if (gesso_node_is(child, "parameter") && uses_parameter(uses, child) &&
            !gesso_node_find(clip, "parameter", gesso_node_get(child, "name")))
            gesso_node_insert(clip, index++, gesso_node_copy(child));
    }
}

/* Ids do not survive a paste, and names do. */
static void refer_by_name(GessoNode *clip, const GessoNode *root)
{
    g_autoptr(GArray) uses = gesso_uses_list(clip);
    for (guint i = 0; i < uses->len; i++) {
        const GessoUse *use = &g_array_index(uses, GessoUse, i);
        const GessoNode *emitter =
            gesso_use_refers_to(use, "emitter") ? gesso_node_find_referent(root, "emitter", use->value) : NULL;
        if (emitter && gesso_node_get(emitter, "name"))
            rewrite(use, gesso_node_get(emitter, "name"));
    }
}

static bool names_own_file(const GessoUse *use)
{
    return use->property->type == GESSO_VALUE_PATH && *use->value && !g_str_has_prefix(use->value, GESSO_STOCK_PREFIX);
}

/* `change` takes a path and the file that holds it. */
static void change_paths(GessoNode *clip, GessoPropertyDocument *document, bool absolute,
                         char *(*change)(const char *, const char *))
{
    g_autoptr(GArray) uses = gesso_uses_list(clip);
    for (guint i = 0; i < uses->len; i++) {
        const GessoUse *use = &g_array_index(uses, GessoUse, i);
        if (!names_own_file(use) || (bool)g_path_is_absolute(use->value) != absolute)
            continue;
        g_autofree char *path = change(use->value, gesso_document_get_path(GESSO_DOCUMENT(document)));
        rewrite(use, path);
    }
}

static bool is_in_another(const GPtrArray *nodes, const GessoNode *node)
{
    return node->parent && node->parent->parent && g_ptr_array_find((GPtrArray *)nodes, node->parent, NULL);
}

char *gesso_particle_edit_copy(GessoPropertyDocument *document, const GPtrArray *nodes)
{
    const GessoNode *root = gesso_property_document_get_root(document);
    g_autoptr(GessoNode) clip = gesso_node_new("particles");
    gesso_node_set(clip, "version", G_STRINGIFY(GESSO_PARTICLES_VERSION));
    for (guint i = 0; i < nodes->len; i++)
        if (nodes->pdata[i] != root && !is_in_another(nodes, nodes->pdata[i]))
            gesso_node_insert(clip, -1, gesso_node_copy(nodes->pdata[i]));
    add_used_parameters(clip, root);
    refer_by_name(clip, root);
    change_paths(clip, document, false, gesso_path_resolve);
    return gesso_xml_format(clip, GESSO_ENCODING_UTF8);
}

static GessoNode *parse_clip(const char *text)
{
    g_autoptr(GessoNode) whole = gesso_xml_parse(text, NULL, NULL);
    if (whole && gesso_node_is(whole, "particles"))
        return g_steal_pointer(&whole);
    g_autofree char *wrapped = g_strconcat("<particles>", text, "</particles>", NULL);
    return gesso_xml_parse(wrapped, NULL, NULL);
}

typedef struct {
    guint emitters, modules, parameters;
} Census;

static bool is_module(const GessoNode *node)
{
    return node->kind == GESSO_NODE_ELEMENT && gesso_modules_find(node->type);
}

static Census count_content(const GessoNode *clip)
{
    Census census = {0};
    for (guint i = 0; clip && i < clip->children->len; i++) {
        census.emitters += gesso_node_is(clip->children->pdata[i], "emitter");
        census.parameters += gesso_node_is(clip->children->pdata[i], "parameter");
        census.modules += is_module(clip->children->pdata[i]);
    }
    return census;
}

static const GessoNode *find_emitter_of(const GessoNode *node)
{
    while (node && !gesso_node_is(node, "emitter"))
        node = node->parent;
    return node;
}

static bool check_clip(GessoPropertyDocument *document, const GessoNode *clip, const GessoNode *emitter,
                       GessoDiagnostics *problems)
{
    const GessoNode *root = gesso_property_document_get_root(document);
    const Census census = count_content(clip);
    const char *version = clip ? gesso_node_get(clip, "version") : NULL;
    const char *fault = NULL;
    if (census.emitters + census.modules + census.parameters == 0)
        fault = "there is no emitter or module to paste";
    else if (version && g_ascii_strtod(version, NULL) > GESSO_PARTICLES_VERSION)
        fault = "what was copied is of a newer version than this Gesso reads";
    else if (census.modules > 0 && !emitter)
        fault = "select an emitter to paste the modules into";
    if (fault) {
        gesso_diagnostics_error(problems, (GessoPlace){0}, "%s", fault);
        return false;
    }
    return gesso_particle_node_can_hold(document, root, "emitter", census.emitters, problems) &&
           gesso_particle_node_can_hold(document, root, "parameter", census.parameters, problems) &&
           (census.modules == 0 || gesso_particle_node_can_hold(document, emitter, "module", census.modules, problems));
}

/* The kinds are "emitter", "event" and "parameter". */
static void rename_uses(GessoNode *clip, const char *kind, const char *from, const char *to)
{
    const bool parameter = g_str_equal(kind, "parameter");
    g_autofree char *reference = g_strconcat(parameter ? "$" : "", to, NULL);
    g_autoptr(GArray) uses = gesso_uses_list(clip);
    for (guint i = 0; i < uses->len; i++) {
        const GessoUse *use = &g_array_index(uses, GessoUse, i);
        if (parameter ? gesso_use_is_of_parameter(use, from)
                      : gesso_use_refers_to(use, kind) && g_str_equal(use->value, from))
            rewrite(use, reference);
    }
}

static char *name_apart(const char *wish, char **in_document, char **in_clip)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)in_document);
    g_strv_builder_addv(builder, (const char **)in_clip);
    g_auto(GStrv) taken = g_strv_builder_end(builder);
    return gesso_name_make_unique(wish, (const char *const *)taken);
}

static void give_unique_name(GessoNode *clip, GessoNode *node, const GessoNode *root)
{
    g_autofree char *old_name = g_strdup(gesso_node_get(node, "name"));
    if (old_name && !gesso_node_find(root, node->type, old_name))
        return;
    g_auto(GStrv) in_document = gesso_children_list_names(root, node->type);
    g_auto(GStrv) in_clip = gesso_children_list_names(clip, node->type);
    g_autofree char *wish = gesso_particle_node_describe(node);
    g_autofree char *name = name_apart(wish, in_document, in_clip);
    gesso_node_set(node, "name", name);
    if (old_name)
        rename_uses(clip, node->type, old_name, name);
}

static bool is_raised_and_heard(const GessoNode *clip, const char *event)
{
    bool raised = false;
    bool heard = false;
    g_autoptr(GArray) uses = gesso_uses_list(clip);
    for (guint i = 0; i < uses->len; i++) {
        const GessoUse *use = &g_array_index(uses, GessoUse, i);
        if (gesso_use_refers_to(use, "event") && g_str_equal(use->value, event)) {
            raised |= gesso_node_is(use->node, "event");
            heard |= !gesso_node_is(use->node, "event");
        }
    }
    return raised && heard;
}

/* Else the copies and their originals would hear each other. */
static void give_own_events(GessoNode *clip, const GessoNode *root)
{
    static const GessoProperty event = {.name = "event", .refers_to = "event"};
    g_auto(GStrv) in_document = gesso_particle_edit_list_names(root, &event);
    for (char **old_name = in_document; *old_name; old_name++) {
        if (!is_raised_and_heard(clip, *old_name))
            continue;
        g_auto(GStrv) in_clip = gesso_particle_edit_list_names(clip, &event);
        g_autofree char *name = name_apart(*old_name, in_document, in_clip);
        rename_uses(clip, "event", *old_name, name);
    }
}

static bool has_parameter_like(const GessoNode *root, const GessoNode *parameter)
{
    const GessoNode *namesake = gesso_node_find(root, "parameter", gesso_node_get(parameter, "name"));
    return namesake && gesso_parameter_count_numbers(namesake) == gesso_parameter_count_numbers(parameter);
}

static void forget_origin(GessoNode *node)
{
    node->line = 0;
    gesso_node_set(node, "id", NULL);
    for (guint i = 0; i < node->children->len; i++)
        forget_origin(node->children->pdata[i]);
}

static void adapt_clip(GessoNode *clip, GessoPropertyDocument *document)
{
    const GessoNode *root = gesso_property_document_get_root(document);
    const Census census = count_content(clip);
    const bool shares_parameters = census.emitters + census.modules > 0;
    refer_by_name(clip, clip);
    forget_origin(clip);
    change_paths(clip, document, true, gesso_path_to_stored);
    give_own_events(clip, root);
    for (guint i = 0; i < clip->children->len; i++) {
        GessoNode *node = clip->children->pdata[i];
        const bool parameter = gesso_node_is(node, "parameter");
        if (parameter && shares_parameters && has_parameter_like(root, node))
            gesso_node_free(gesso_node_steal(clip, i--));
        else if (parameter || gesso_node_is(node, "emitter"))
            give_unique_name(clip, node, root);
    }
}

static const GessoNode *find_next(const GessoNode *node)
{
    guint index = 0;
    if (!node || !node->parent || !g_ptr_array_find(node->parent->children, node, &index))
        return NULL;
    return index + 1 < node->parent->children->len ? node->parent->children->pdata[index + 1] : NULL;
}

static void place_clip(GessoPropertyDocument *document, GessoNode *clip, const GessoNode *beside, GArray *ids)
{
    const GessoNode *root = gesso_property_document_get_root(document);
    const GessoNode *emitter = find_emitter_of(beside);
    const GessoNode *next_emitter = find_next(emitter);
    const GessoNode *next_module = beside == emitter ? NULL : find_next(beside);
    while (clip->children->len > 0) {
        g_autoptr(GessoNode) node = gesso_node_steal(clip, 0);
        const bool module = is_module(node);
        if (gesso_node_is(node, "parameter")) {
            g_free(gesso_particle_edit_add_parameter(document, gesso_node_get(node, "name"),
                                                     gesso_node_get(node, "value")));
        } else if (module || gesso_node_is(node, "emitter")) {
            const GessoNodeId id = gesso_particle_node_place(
                document, module ? emitter : root, module ? next_module : next_emitter, g_steal_pointer(&node));
            g_array_append_val(ids, id);
        }
    }
}

static bool paste_into(GArray *ids, GessoPropertyDocument *document, const char *text, const GessoNode *beside,
                       GessoDiagnostics *problems)
{
    g_autoptr(GessoNode) clip = parse_clip(text);
    if (!check_clip(document, clip, find_emitter_of(beside), problems))
        return false;
    adapt_clip(clip, document);
    place_clip(document, clip, beside, ids);
    return true;
}

static GArray *end_step(GessoPropertyDocument *document, GArray *ids, bool done)
{
    if (done) {
        gesso_document_commit(GESSO_DOCUMENT(document));
        return ids;
    }
    gesso_document_cancel(GESSO_DOCUMENT(document));
    g_array_unref(ids);
    return NULL;
}

GArray *gesso_particle_edit_paste(GessoPropertyDocument *document, const char *text, const GessoNode *beside,
                                  GessoDiagnostics *problems)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(GessoNodeId));
    gesso_document_begin(GESSO_DOCUMENT(document), "Paste");
    return end_step(document, ids, paste_into(ids, document, text, beside, problems));
}

static bool duplicate_together(GArray *ids, GessoPropertyDocument *document, const GPtrArray *nodes,
                               GessoDiagnostics *problems)
{
    if (nodes->len == 0)
        return true;
    g_autofree char *text = gesso_particle_edit_copy(document, nodes);
    return paste_into(ids, document, text, nodes->pdata[nodes->len - 1], problems);
}

GArray *gesso_particle_edit_duplicate(GessoPropertyDocument *document, const GPtrArray *nodes,
                                      GessoDiagnostics *problems)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(GessoNodeId));
    g_autoptr(GPtrArray) emitters = g_ptr_array_new();
    bool done = true;
    gesso_document_begin(GESSO_DOCUMENT(document), "Duplicate");
    for (guint i = 0; done && i < nodes->len; i++) {
        const GessoNode *node = nodes->pdata[i];
        g_autoptr(GPtrArray) alone = g_ptr_array_new();
        if (node->parent && !is_in_another(nodes, node))
            g_ptr_array_add(gesso_node_is(node, "emitter") ? emitters : alone, (gpointer)node);
        done = duplicate_together(ids, document, alone, problems);
    }
    return end_step(document, ids, done && duplicate_together(ids, document, emitters, problems));
}
