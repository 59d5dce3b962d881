#include "editor/cli/command.h"
#include "editor/cli/json.h"
#include "materials/editing/material-edits.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"

#include <string.h>

static const char *const kinds[] = {"effect", "material", "project", NULL};
static const char *const templates[] = {"pbr", "blinn-phong", "toon", "unlit", NULL};

static char *template_name;

static char *find_usage_fault(const GessoRun *run)
{
    g_autofree char *kind_list = g_strjoinv(", ", (char **)kinds);
    g_autofree char *template_list = g_strjoinv(", ", (char **)templates);
    if (!g_strv_contains(kinds, run->operands[0]))
        return g_strdup_printf("cannot make a '%s': the kinds are %s", run->operands[0], kind_list);
    if (template_name && !g_strv_contains(templates, template_name))
        return g_strdup_printf("there is no template '%s': they are %s", template_name, template_list);
    return NULL;
}

static char *make_text(const char *kind, const char *path, GessoDiagnostics *problems)
{
    if (g_str_equal(kind, "project"))
        return g_strdup("<project version=\"1\"/>\n");
    g_autofree char *name = g_strdup_printf("effects/%s.fx", template_name ? template_name : templates[0]);
    g_autofree char *effect = gesso_path_in_stock(name);
    if (g_str_equal(kind, "effect"))
        return gesso_file_read_text(NULL, effect, (GessoPlace){0}, problems);
    g_autoptr(GessoNode) root = gesso_material_node_new(path, effect);
    return gesso_xml_format(root, GESSO_ENCODING_UTF8);
}

static void run_new(GessoRun *run)
{
    const char *kind = run->operands[0];
    g_autofree char *given = gesso_path_from_argument(run->operands[1]);
    const bool names_folder = g_str_equal(kind, "project") && !gesso_path_has_suffix(given, ".xml");
    g_autofree char *path = names_folder ? g_build_filename(given, "project.xml", NULL) : g_strdup(given);
    if (g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(path), "this exists already; choose another name");
        return;
    }
    g_autofree char *text = make_text(kind, path, run->problems);
    if (text && gesso_file_write(path, text, strlen(text), run->problems))
        gesso_json_add_text(run->json, "file", path);
}

static const GOptionEntry options[] = {
    {"template", 0, 0, G_OPTION_ARG_FILENAME, &template_name, "pbr (the default), blinn-phong, toon or unlit", "NAME"},
    {0},
};

const GessoCliCommand gesso_command_new = {
    .name = "new",
    .usage = "effect|material|project OUT",
    .summary = "Make an effect, a material or a project; never overwrites",
    .example = "new effect stone.fx --template blinn-phong",
    .fewest_operands = 2,
    .most_operands = 2,
    .options = options,
    .find_usage_fault = find_usage_fault,
    .run = run_new,
};
