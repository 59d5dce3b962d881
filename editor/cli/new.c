#include "editor/cli/json.h"
#include "editor/cli/sources/actor.h"
#include "resources/core/files.h"
#include "resources/core/paths.h"

#include <string.h>

static char *template_name;
static char *model_name;

static const GessoSourceKind *find_kind(const char *name)
{
    for (const GessoSourceKind *const *kind = gesso_source_kinds; *kind; kind++)
        if ((*kind)->make_text && g_str_equal((*kind)->name, name))
            return *kind;
    return NULL;
}

static char *describe_unknown_kind(const char *name)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const GessoSourceKind *const *kind = gesso_source_kinds; *kind; kind++)
        if ((*kind)->make_text)
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", (*kind)->name);
    return g_strdup_printf("cannot make a '%s': the kinds are %s", name, names->str);
}

static char *find_usage_fault(const GessoRun *run)
{
    const GessoSourceKind *kind = find_kind(run->operands[0]);
    if (!kind)
        return describe_unknown_kind(run->operands[0]);
    if ((kind == &gesso_source_actor) != (model_name != NULL))
        return g_strdup(model_name ? "only an actor takes --model" : "an actor needs --model FILE");
    if (!template_name || !kind->list_templates)
        return NULL;
    g_auto(GStrv) templates = kind->list_templates();
    for (char *letter = template_name; *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    if (g_strv_contains((const char *const *)templates, template_name))
        return NULL;
    g_autofree char *list = g_strjoinv(", ", templates);
    return g_strdup_printf("there is no template '%s': they are %s", template_name, list);
}

static void run_new(GessoRun *run)
{
    const GessoSourceKind *kind = find_kind(run->operands[0]);
    g_autofree char *path = gesso_path_from_argument(run->operands[1]);
    if (kind->fill_folder && !gesso_path_has_suffix(path, ".xml")) {
        g_autofree char *file = kind->fill_folder(template_name, path, run->problems);
        gesso_json_add_text(run->json, "file", file);
        return;
    }
    if (g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(path), "this exists already; choose another name");
        return;
    }
    g_auto(GStrv) templates = kind->list_templates ? kind->list_templates() : g_new0(char *, 1);
    g_autofree char *model = model_name ? gesso_path_from_argument(model_name) : NULL;
    const char *chosen = template_name ? template_name : templates[0];
    g_autofree char *text = kind->make_text(model ? model : chosen, path, run->problems);
    if (text && gesso_file_write(path, text, strlen(text), run->problems))
        gesso_json_add_text(run->json, "file", path);
}

static const GOptionEntry options[] = {
    {"template", 0, 0, G_OPTION_ARG_FILENAME, &template_name,
     "pbr (the default), or a stock effect such as toon, relief or glass; for particles a preset, such as fire or "
     "smoke; "
     "for a level, ambush, blank or island; for a project, blank or starter",
     "NAME"},
    {"model", 0, 0, G_OPTION_ARG_FILENAME, &model_name, "The model of an actor", "FILE"},
    {0},
};

const GessoCliCommand gesso_command_new = {
    .name = "new",
    .usage = "effect|material|particles|actor|level|project OUT",
    .summary = "Make an effect, a material, a particle system, an actor, a level or a project; never overwrites",
    .example = "new effect stone.fx --template blinn-phong",
    .fewest_operands = 2,
    .most_operands = 2,
    .options = options,
    .find_usage_fault = find_usage_fault,
    .run = run_new,
};
