#include "editor/cli/sources/source.h"
#include "resources/xml/xml.h"

#define PROJECT_FILE "project.xml"

enum { PROJECT_VERSION = 1 };

static bool is_found_as(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_ascii_strcasecmp(name, PROJECT_FILE) == 0;
}

static char *make_text(const char *template_name, const char *path, GessoDiagnostics *problems)
{
    return g_strdup_printf("<project version=\"%d\"/>\n", PROJECT_VERSION);
}

static void check(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, source->path, (GessoPlace){0}, run->problems);
    const char *version = root ? gesso_node_get(root, "version") : NULL;
    if (version && g_ascii_strtod(version, NULL) != PROJECT_VERSION)
        gesso_diagnostics_error(run->problems, (GessoPlace){source->path, root->line, 0},
                                "this project has version %s, and this Gesso reads version %d", version,
                                PROJECT_VERSION);
}

static void describe(GessoRun *run, const GessoSourceFile *source)
{
    gesso_run_add_fact(run, "kind", source->kind->name);
}

const GessoSourceKind gesso_source_project = {
    .name = "project",
    .phrase = "a project",
    .root = "project",
    .is_found_as = is_found_as,
    .make_text = make_text,
    .name_in_folder = PROJECT_FILE,
    .abilities = {[GESSO_CAN_CHECK] = check, [GESSO_CAN_DESCRIBE] = describe},
};
