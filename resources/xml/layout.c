#include "resources/xml/layout.h"

#include <string.h>

char *gesso_spelling_make_key(const GessoNode *node, int depth)
{
    if (node->kind != GESSO_NODE_ELEMENT)
        return g_strdup_printf("%d %d %s", depth, node->kind, node->text);
    const char *name = gesso_node_get(node, "name");
    return g_strdup_printf("%d <%s %s", depth, node->type, name ? name : "");
}

static void note_indent(GessoXmlLayout *layout, const GessoMarkup *markup)
{
    const GessoSpan lead = gesso_markup_find_lead(layout->text, markup->open.start);
    const char *line_end = g_strrstr_len(lead.start, lead.end - lead.start, "\n");
    if (line_end)
        layout->indent = g_strndup(line_end + 1, (size_t)(lead.end - line_end - 1));
}

/* Notes `node`, whose markup is at `*index`, and moves past it. */
static const GessoSpelling *note_node(GessoXmlLayout *layout, const GArray *markup, guint *index, const GessoNode *node,
                                      int depth, const GessoSpelling *before)
{
    GessoSpelling *spelling = g_new(GessoSpelling, 1);
    *spelling = (GessoSpelling){node, g_array_index(markup, GessoMarkup, (*index)++), before};
    g_autofree char *key = gesso_spelling_make_key(node, depth);
    GPtrArray *alike = g_hash_table_lookup(layout->spellings, key);
    if (!alike) {
        alike = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(layout->spellings, g_steal_pointer(&key), alike);
    }
    g_ptr_array_add(alike, spelling);
    if (depth == 1 && !layout->indent)
        note_indent(layout, &spelling->markup);
    const guint children = gesso_markup_holds_text(node) ? 0 : node->children->len;
    const GessoSpelling *child = NULL;
    for (guint i = 0; i < children; i++)
        child = note_node(layout, markup, index, node->children->pdata[i], depth + 1, child);
    *index = spelling->markup.next;
    return spelling;
}

GessoXmlLayout *gesso_xml_layout_new(const char *text, const GessoNode *root)
{
    GessoXmlLayout *layout = g_atomic_rc_box_new0(GessoXmlLayout);
    layout->text = g_strdup(text);
    layout->root = gesso_node_copy(root);
    layout->spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GArray) markup = gesso_markup_scan(layout->text, NULL, NULL);
    const GPtrArray *prologue = layout->root->prologue;
    const GPtrArray *epilogue = layout->root->epilogue;
    const GessoSpelling *before = NULL;
    guint index = 0;
    for (guint i = 0; prologue && i < prologue->len; i++)
        before = note_node(layout, markup, &index, prologue->pdata[i], 0, before);
    before = note_node(layout, markup, &index, layout->root, 0, before);
    for (guint i = 0; epilogue && i < epilogue->len; i++)
        before = note_node(layout, markup, &index, epilogue->pdata[i], 0, before);
    return layout;
}

GessoXmlLayout *gesso_xml_layout_ref(GessoXmlLayout *layout)
{
    return g_atomic_rc_box_acquire(layout);
}

static void clear_layout(gpointer data)
{
    GessoXmlLayout *layout = data;
    g_hash_table_unref(layout->spellings);
    gesso_node_free(layout->root);
    g_free(layout->indent);
    g_free(layout->text);
}

void gesso_xml_layout_unref(GessoXmlLayout *layout)
{
    g_atomic_rc_box_release_full(layout, clear_layout);
}
