#include "runtime/level/overrides.h"

#include <string.h>

struct GessoOverrides {
    GArray *all; /* GessoOverride: its own, then those from outside. */
    guint own_count;
    bool *used;          /* For its own. */
    GHashTable *by_step; /* From the first step of a target, and from the whole of it, to an array of indices. */
};

static const char *get_or_empty(const GessoNode *node, const char *attribute)
{
    const char *text = gesso_node_get(node, attribute);
    return text ? text : "";
}

static void index_as(GessoOverrides *overrides, const char *key, size_t length, guint index)
{
    g_autofree char *step = g_strndup(key, length);
    GArray *indices = g_hash_table_lookup(overrides->by_step, step);
    if (!indices) {
        indices = g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(overrides->by_step, g_steal_pointer(&step), indices);
    }
    g_array_append_val(indices, index);
}

static void add(GessoOverrides *overrides, GessoOverride override)
{
    const char *slash = strchr(override.target, '/');
    index_as(overrides, override.target, strlen(override.target), overrides->all->len);
    if (slash)
        index_as(overrides, override.target, (size_t)(slash - override.target), overrides->all->len);
    g_array_append_val(overrides->all, override);
}

typedef struct {
    guint index;
    const char *rest; /* Of the target, after the node's name or id. */
} Match;

static int compare_matches(gconstpointer a, gconstpointer b)
{
    return (int)((const Match *)a)->index - (int)((const Match *)b)->index;
}

/* Those whose targets begin with that node, in their order. */
static GArray *list_matches(const GessoOverrides *overrides, const GessoNode *node, GessoNodeId id)
{
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(Match));
    const char *written = get_or_empty(node, "id");
    const char *keys[] = {get_or_empty(node, "name"), id.text, g_str_equal(written, id.text) ? "" : written};
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        const GArray *indices = *keys[k] ? g_hash_table_lookup(overrides->by_step, keys[k]) : NULL;
        for (guint i = 0; indices && i < indices->len; i++) {
            const guint index = g_array_index(indices, guint, i);
            const Match match = {index, g_array_index(overrides->all, GessoOverride, index).target + strlen(keys[k])};
            g_array_append_val(matches, match);
        }
    }
    g_array_sort(matches, compare_matches);
    return matches;
}

static void inherit(GessoOverrides *overrides, const GessoNode *node, GessoNodeId id, const GessoOverrides *outer)
{
    g_autoptr(GArray) matches = list_matches(outer, node, id);
    for (guint i = 0; i < matches->len; i++) {
        const Match *match = &g_array_index(matches, Match, i);
        GessoOverride override = g_array_index(outer->all, GessoOverride, match->index);
        override.target = match->rest + 1;
        if (*match->rest)
            add(overrides, override);
    }
}

GessoOverrides *gesso_overrides_new(const GessoNode *node, GessoNodeId id, const char *file,
                                    const GessoOverrides *outer)
{
    GessoOverrides *overrides = g_new0(GessoOverrides, 1);
    overrides->all = g_array_new(FALSE, FALSE, sizeof(GessoOverride));
    overrides->used = g_new0(bool, node->children->len + 1);
    overrides->by_step = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < node->children->len; i++) {
        const GessoNode *child = node->children->pdata[i];
        if (!gesso_node_is(child, "override"))
            continue;
        const char *value = get_or_empty(child, gesso_node_get(child, "file") ? "file" : "value");
        add(overrides, (GessoOverride){get_or_empty(child, "target"), get_or_empty(child, "property"), value, file,
                                       &overrides->used[overrides->own_count++], gesso_node_get(child, "label")});
    }
    if (outer)
        inherit(overrides, node, id, outer);
    return overrides;
}

void gesso_overrides_free(GessoOverrides *overrides)
{
    g_hash_table_unref(overrides->by_step);
    g_array_unref(overrides->all);
    g_free(overrides->used);
    g_free(overrides);
}

GArray *gesso_overrides_select(const GessoOverrides *overrides, const GessoNode *node, GessoNodeId id)
{
    if (!overrides || overrides->all->len == 0)
        return NULL;
    g_autoptr(GArray) matches = list_matches(overrides, node, id);
    GArray *selected = g_array_new(FALSE, FALSE, sizeof(GessoOverride));
    for (guint i = 0; i < matches->len; i++) {
        const Match *match = &g_array_index(matches, Match, i);
        const GessoOverride *override = &g_array_index(overrides->all, GessoOverride, match->index);
        if (*match->rest)
            continue;
        *override->is_used = true;
        g_array_append_vals(selected, override, 1);
    }
    return selected;
}

void gesso_overrides_warn_of_unused(const GessoOverrides *overrides, const GessoEntity *prefab, GessoFindings *findings)
{
    for (guint i = 0; i < overrides->own_count; i++) {
        const GessoOverride *override = &g_array_index(overrides->all, GessoOverride, i);
        if (!overrides->used[i])
            gesso_findings_warning(findings, prefab,
                                   "it overrides the %.80s of \"%.80s\", which its file does not have; that is kept",
                                   override->property, override->label ? override->label : override->target);
    }
}
