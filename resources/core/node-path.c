#include "resources/core/node-path.h"

#include "resources/core/text.h"

#include <string.h>

#define MOST_LISTED 12

typedef enum { BY_NAME, BY_ID, BY_TYPE, BY_NAME_IN_ANY_CASE, BY_TYPE_IN_ANY_CASE, WAY_COUNT } Way;

static bool equal_in_any_case(const char *a, const char *b)
{
    g_autofree char *folded_a = g_utf8_casefold(a, -1);
    g_autofree char *folded_b = g_utf8_casefold(b, -1);
    return g_str_equal(folded_a, folded_b);
}

static bool matches(const GessoNode *node, const char *word, Way way)
{
    const char *text =
        way == BY_TYPE || way == BY_TYPE_IN_ANY_CASE ? node->type : gesso_node_get(node, way == BY_ID ? "id" : "name");
    if (!text || node->kind != GESSO_NODE_ELEMENT)
        return false;
    return way < BY_NAME_IN_ANY_CASE ? g_str_equal(text, word) : equal_in_any_case(text, word);
}

/* The children that match in the first way in which any does. */
static GPtrArray *list_matches(const GessoNode *parent, const char *word)
{
    GPtrArray *found = g_ptr_array_new();
    for (Way way = 0; found->len == 0 && way < WAY_COUNT; way++)
        for (guint i = 0; i < parent->children->len; i++)
            if (matches(parent->children->pdata[i], word, way))
                g_ptr_array_add(found, parent->children->pdata[i]);
    return found;
}

/* Cuts "[N]" off `step`, and returns N; or -1 if it has none. */
static gint64 cut_rank(char *step)
{
    char *bracket = strrchr(step, '[');
    const size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    if (digits == 0 || digits > 9 || !g_str_equal(bracket + 1 + digits, "]"))
        return -1;
    *bracket = '\0';
    return g_ascii_strtoll(bracket + 1, NULL, 10);
}

static char *describe_node(const GessoNode *node)
{
    return node->parent ? gesso_node_path_of(node) : g_strdup_printf("<%s>", node->type);
}

/* `names` ends with NULL. */
static char *offer(const char *word, GPtrArray *names)
{
    const char *meant = gesso_text_find_similar(word, (const char *const *)names->pdata);
    if (meant || names->len == 0)
        return meant ? g_strdup_printf("; did you mean '%s'?", meant) : g_strdup("");
    const bool many = names->len > MOST_LISTED;
    g_ptr_array_set_size(names, (gint)MIN(names->len, MOST_LISTED));
    g_autofree char *listed = g_strjoinv(", ", (char **)names->pdata);
    return g_strdup_printf("; it has %s%s", listed, many ? " and more" : "");
}

static void report_no_child(const GessoNode *parent, const char *word, const char *file, GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < parent->children->len; i++) {
        const GessoNode *child = parent->children->pdata[i];
        const char *name = gesso_node_get(child, "name");
        if (child->kind == GESSO_NODE_ELEMENT)
            g_ptr_array_add(names, (gpointer)(name ? name : child->type));
    }
    g_autofree char *owner = describe_node(parent);
    g_autofree char *help = offer(word, names);
    gesso_diagnostics_error(problems, (GessoPlace){file, parent->line, 0}, "%s has no '%s'%s", owner, word, help);
}

static const GessoNode *take_step(const GessoNode *parent, const char *step, const char *file,
                                  GessoDiagnostics *problems)
{
    g_autofree char *word = g_strdup(step);
    g_autoptr(GPtrArray) whole = list_matches(parent, word);
    const gint64 rank = whole->len > 0 ? -1 : cut_rank(word);
    g_autoptr(GPtrArray) found = rank < 0 ? g_ptr_array_ref(whole) : list_matches(parent, word);
    if (found->len == 0) {
        report_no_child(parent, word, file, problems);
        return NULL;
    }
    if (rank < 0 ? found->len == 1 : rank >= 1 && rank <= found->len)
        return found->pdata[MAX(rank, 1) - 1];
    g_autofree char *owner = describe_node(parent);
    gesso_diagnostics_error(problems, (GessoPlace){file, parent->line, 0},
                            "'%s' is %s: %s has %u; write %s[N], with N from 1 to %u", step,
                            rank < 0 ? "ambiguous" : "not there", owner, found->len, word, found->len);
    return NULL;
}

const GessoNode *gesso_node_path_find(const GessoNode *root, const char *path, const char *file,
                                      GessoDiagnostics *problems)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    g_auto(GStrv) steps = g_strsplit(valid, "/", -1);
    const GessoNode *node = root;
    for (char **step = steps; node && *step; step++) {
        g_autoptr(GPtrArray) namesakes = list_matches(node, *step);
        const bool names_root = step == steps && namesakes->len == 0 && gesso_node_is(root, *step);
        if (**step && !g_str_equal(*step, ".") && !names_root)
            node = take_step(node, *step, file, problems);
    }
    return node;
}

static void report_no_property(const GessoNode *node, const GessoSchema *schema, const char *word, const char *file,
                               GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (; schema; schema = schema->base)
        for (size_t i = 0; i < schema->property_count; i++)
            g_ptr_array_add(names, (gpointer)schema->properties[i].name);
    g_autofree char *owner = describe_node(node);
    g_autofree char *help = offer(word, names);
    gesso_diagnostics_error(problems, (GessoPlace){file, node->line, 0}, "%s has no property '%s'%s", owner, word,
                            help);
}

const GessoNode *gesso_node_path_find_property(const GessoNode *root, const char *path,
                                               const GessoSchema *const *schemas, const GessoProperty **property,
                                               const char *file, GessoDiagnostics *problems)
{
    const char *slash = strrchr(path, '/');
    g_autofree char *name = g_utf8_make_valid(slash ? slash + 1 : path, -1);
    g_autofree char *to_node = g_strndup(path, slash ? (gsize)(slash - path) : 0);
    const GessoNode *node = gesso_node_path_find(root, to_node, file, problems);
    if (!node)
        return NULL;
    const GessoSchema *schema = gesso_schemas_find(schemas, node->type);
    *property = gesso_schema_find(schema, name);
    if (!*property)
        report_no_property(node, schema, name, file, problems);
    return *property ? node : NULL;
}

/* `word`, with a rank if it needs one; or NULL if it does not lead to `node`. */
static char *write_step(const GessoNode *node, const char *word)
{
    if (!word || !*word || strchr(word, '/') || g_str_equal(word, "."))
        return NULL;
    g_autoptr(GPtrArray) found = list_matches(node->parent, word);
    guint index = 0;
    if (!g_ptr_array_find(found, node, &index))
        return NULL;
    return found->len == 1 ? g_strdup(word) : g_strdup_printf("%s[%u]", word, index + 1);
}

char *gesso_node_path_of(const GessoNode *node)
{
    if (!node->parent)
        return g_strdup("");
    const char *const words[] = {gesso_node_get(node, "name"), node->type, gesso_node_get(node, "id")};
    g_autofree char *step = NULL;
    for (size_t i = 0; !step && i < G_N_ELEMENTS(words); i++)
        step = write_step(node, words[i]);
    g_autofree char *above = gesso_node_path_of(node->parent);
    return g_strconcat(above, *above ? "/" : "", step ? step : node->type, NULL);
}
