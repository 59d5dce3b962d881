#include "editor/cli/json.h"
#include "editor/cli/sources/source.h"
#include "resources/xml/xml.h"
#include "runtime/level/types.h"

static bool is_found_as(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_ascii_strcasecmp(name, GESSO_PROJECT_FILE) == 0;
}

static char *make_text(const char *template_name, const char *path, GessoDiagnostics *problems)
{
    return g_strdup_printf("<project version=\"%d\"/>\n", GESSO_PROJECT_VERSION);
}

static GessoEntityTypes *read_types(const GessoSourceFile *source, GessoDiagnostics *problems)
{
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, source->path, (GessoPlace){0}, problems);
    return gesso_entity_types_new(root, source->path, problems);
}

static void check(GessoRun *run, const GessoSourceFile *source)
{
    gesso_entity_types_unref(read_types(source, run->problems));
}

static void describe(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoEntityTypes) types = read_types(source, NULL);
    gesso_run_add_fact(run, "kind", source->kind->name);
    gesso_json_begin_array(run->json, "entity_types");
    for (const GessoEntityType *const *type = gesso_entity_types_list(types); *type; type++) {
        if ((*type)->kind != GESSO_ENTITY_CUSTOM)
            continue;
        json_builder_add_string_value(run->json, (*type)->schema.name);
        g_string_append_printf(run->text, "entity type: %s\n", (*type)->schema.name);
    }
    json_builder_end_array(run->json);
}

const GessoSourceKind gesso_source_project = {
    .name = "project",
    .phrase = "a project",
    .root = "project",
    .is_found_as = is_found_as,
    .make_text = make_text,
    .name_in_folder = GESSO_PROJECT_FILE,
    .abilities = {[GESSO_CAN_CHECK] = check, [GESSO_CAN_DESCRIBE] = describe},
};
