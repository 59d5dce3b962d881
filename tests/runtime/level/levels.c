#include "tests/runtime/level/levels.h"

#include "resources/xml/xml.h"

const char *write_level(const char *name, const char *nodes)
{
    g_autofree char *text = g_strdup_printf("<level version=\"1\">\n%s\n</level>\n", nodes);
    return test_write(name, text);
}

GessoLevel *load_level(const char *nodes)
{
    const char *path = write_level("a.level.xml", nodes);
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, NULL);
    return gesso_level_from_node(root, path, NULL);
}

GessoLevelDraft *open_draft(const char *name, const char *nodes)
{
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_open(write_level(name, nodes), gesso_level_get_stock_schemas(), NULL);
    return gesso_level_draft_new(document, NULL);
}

GessoDocument *get_document(GessoLevelDraft *draft)
{
    return GESSO_DOCUMENT(gesso_level_draft_get_document(draft));
}

const GessoEntity *named(const GessoLevel *level, const char *name)
{
    const GessoEntity *entity = gesso_level_resolve(level, NULL, name);
    if (!entity)
        g_error("there is no one entity '%s'", name);
    return entity;
}

GessoIds *ids_of(GessoLevelDraft *draft, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, ",", -1);
    GessoIds *ids = gesso_ids_new();
    for (char **name = each; *name; name++)
        g_array_append_vals(ids, &named(gesso_level_draft_get_level(draft), *name)->id, 1);
    return ids;
}

const char *follow(GessoLevelDraft *draft, const char *name, const char *link)
{
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    const GessoEntity *target = gesso_level_follow(level, named(level, name), link);
    return target ? target->name : "";
}

void assert_near(vec3s found, float x, float y, float z)
{
    if (!(glms_vec3_distance(found, gesso_vec3(x, y, z)) < 2e-3F))
        g_error("found %g %g %g, not %g %g %g", found.x, found.y, found.z, x, y, z);
}

void assert_sound(const GessoLevel *level)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_level_report(level, gesso_level_get_findings(level), problems);
    test_assert_no_problems(problems);
}

void assert_finding(const GessoLevel *level, const char *text)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_level_report(level, gesso_level_get_findings(level), problems);
    test_assert_problem(problems, text);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_loading_tests();
    add_geometry_tests();
    add_edit_tests();
    add_prefab_tests();
    add_terrain_layer_tests();
    return test_run();
}
