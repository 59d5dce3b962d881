#include "tests/runtime/navigation/ground.h"

#include "resources/xml/xml.h"
#include "runtime/navigation/path.h"

#include <string.h>

static GessoGeometry *read_geometry(const char *format, va_list arguments)
{
    g_autofree char *nodes = g_strdup_vprintf(format, arguments);
    g_autofree char *text = g_strconcat("<level version='1'>", nodes, "</level>", NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_parse(text, test_path("a.level.xml"), problems);
    test_assert_no_problems(problems);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, test_path("a.level.xml"), problems);
    gesso_level_report(level, gesso_level_get_findings(level), problems);
    test_assert_no_problems(problems);
    return gesso_geometry_new(level, NULL, NULL, NULL);
}

GessoGeometry *make_geometry(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GessoGeometry *geometry = read_geometry(format, arguments);
    va_end(arguments);
    return geometry;
}

const GessoEntity *get_agent(const GessoGeometry *geometry)
{
    return gesso_level_find_agent(gesso_geometry_get_level(geometry), NULL);
}

GessoNavMesh *bake(const GessoGeometry *geometry)
{
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    GessoNavMesh *mesh = gesso_nav_bake(geometry, get_agent(geometry), NULL, NULL, findings);
    g_assert_cmpstr(findings->len ? gesso_findings_get(findings, 0)->message : NULL, ==, NULL);
    return mesh;
}

GessoNavMesh *bake_nodes(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GessoGeometry) geometry = read_geometry(format, arguments);
    va_end(arguments);
    return bake(geometry);
}

double measure_way(const GessoNavMesh *mesh, vec3s from, vec3s to)
{
    g_autoptr(GessoNavPath) path = gesso_nav_path_find(mesh, from, to);
    return path->outcome == GESSO_NAV_REACHED ? path->length : -1;
}

bool is_on_mesh(const GessoNavMesh *mesh, vec3s place)
{
    GessoNavSpot spot;
    return gesso_nav_mesh_find_spot(mesh, place, 0.001F, 0.3F, &spot);
}

void assert_has_text(const char *text, const char *part)
{
    if (!strstr(text, part))
        g_error("\"%s\" lacks \"%s\"", text, part);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_bake_tests();
    add_path_tests();
    add_file_tests();
    add_stored_tests();
    add_why_tests();
    add_cover_tests();
    add_terrain_tests();
    return test_run();
}
