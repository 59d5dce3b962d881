#include "resources/core/slips.h"

#include "resources/core/text.h"

void gesso_node_warn_of_slips(const GessoNode *node, const GessoSchema *schema, const char *file,
                              GessoDiagnostics *problems)
{
    g_autofree const char **names = g_new0(const char *, schema->property_count + 1);
    for (size_t i = 0; i < schema->property_count; i++)
        names[i] = schema->properties[i].name;
    for (guint i = 0; i < node->attributes->len; i++) {
        const char *name = g_array_index(node->attributes, GessoAttribute, i).name;
        const char *meant = gesso_schema_find(schema, name) ? NULL : gesso_text_find_similar(name, names);
        if (meant && !gesso_node_get(node, meant))
            gesso_diagnostics_warning(problems, (GessoPlace){.file = file, .line = node->line},
                                      "the attribute '%s' is ignored; did you mean '%s'?", name, meant);
    }
}
