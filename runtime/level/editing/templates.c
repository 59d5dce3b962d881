#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/level/editing/edits.h"

const GessoLevelTemplate gesso_level_templates[] = {
    {"ambush", "Ambush", "A small block-out with a region, a spawner and a test", "levels/ambush.level.xml"},
    {"blank", "Blank", "A floor, a sun and a place to start", "levels/blank.level.xml"},
    {"island", "Island", "Six square miles to sculpt and paint, with an ocean and a sky", "levels/island.level.xml"},
    {0},
};

GessoNode *gesso_level_template_read(const char *name, const char *path, GessoDiagnostics *problems)
{
    const GessoLevelTemplate *found = gesso_level_templates;
    while (found->name && g_strcmp0(found->name, name) != 0)
        found++;
    if (!found->name) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "there is no template '%.80s'", name);
        return NULL;
    }
    g_autofree char *example = gesso_path_in_examples(found->example);
    GessoNode *root = gesso_xml_read(NULL, example, (GessoPlace){0}, problems);
    if (root)
        gesso_node_rebase(root, gesso_level_get_stock_schemas(), example, path);
    return root;
}
