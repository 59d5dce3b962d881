#include "editor/cli/sources/source.h"

#include "editor/cli/json.h"
#include "editor/cli/sources/actor.h"
#include "editor/cli/sources/import.h"
#include "editor/cli/sources/level.h"
#include "editor/cli/sources/model.h"
#include "editor/cli/sources/texture.h"
#include "resources/core/paths.h"
#include "resources/formats/particle-kinds.h"
#include "resources/import/settings.h"
#include "resources/xml/xml.h"

#include <string.h>

static const GessoSourceKind foreign_particles = {
    .name = "foreign-particles",
    .phrase = "another program's particle file",
    .becomes = &gesso_source_particles,
    .advice = "import it with 'gesso-cli convert'",
    .claims_name = gesso_path_is_foreign_particles,
};

const GessoSourceKind *const gesso_source_kinds[] = {
    &gesso_source_effect,     &gesso_source_material,
    &gesso_source_particles,  &gesso_source_actor,
    &gesso_source_level,      &gesso_source_project,
    &gesso_source_texture,    &gesso_source_texture_edits,
    &gesso_source_model,      &gesso_source_import,
    &gesso_source_height_map, &gesso_source_pack,
    &foreign_particles,       NULL,
};

/* "an effect, a material or a project" */
static char *list_kinds_that_can(GessoAbility ability)
{
    g_autoptr(GPtrArray) able = g_ptr_array_new();
    for (const GessoSourceKind *const *kind = gesso_source_kinds; *kind; kind++)
        if ((*kind)->abilities[ability])
            g_ptr_array_add(able, (gpointer)(*kind)->phrase);
    GString *list = g_string_new(able->pdata[0]);
    for (guint i = 1; i < able->len; i++)
        g_string_append_printf(list, "%s%s", i + 1 < able->len ? ", " : " or ", (const char *)able->pdata[i]);
    return g_string_free(list, FALSE);
}

static const GessoSourceKind *find_xml_kind(const char *text, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoNode) root = gesso_xml_parse(text, path, problems);
    if (!root)
        return NULL;
    for (const GessoSourceKind *const *kind = gesso_source_kinds; *kind; kind++)
        if ((*kind)->root && gesso_node_is(root, (*kind)->root))
            return *kind;
    g_autofree char *known = list_kinds_that_can(GESSO_CAN_CHECK);
    gesso_diagnostics_error(problems, (GessoPlace){path, root->line, 0}, "this is not %s: it begins with <%s>", known,
                            root->type);
    return NULL;
}

const GessoSourceKind *gesso_source_find_kind(const char *path, GessoDiagnostics *problems)
{
    for (const GessoSourceKind *const *kind = gesso_source_kinds; *kind; kind++)
        if ((*kind)->claims_name && (*kind)->claims_name(path) && gesso_file_exists(NULL, path))
            return *kind;
    g_autofree char *asset = gesso_import_get_asset(path); /* Its settings need not be written yet. */
    if (asset && gesso_file_exists(NULL, asset))
        return &gesso_source_import;
    g_autofree char *text = gesso_file_read_text(NULL, path, (GessoPlace){0}, problems);
    if (!text)
        return NULL;
    const char first = text[strspn(text, " \t\n")];
    if (first == '<' || (first == '\0' && gesso_path_has_suffix(path, ".xml")))
        return find_xml_kind(text, path, problems);
    return &gesso_source_effect;
}

void gesso_source_run(GessoRun *run, GessoAbility ability)
{
    g_autofree char *path = gesso_path_from_argument(run->operands[0]);
    const GessoSourceKind *kind = gesso_source_find_kind(path, run->problems);
    if (!kind)
        return;
    if (kind->abilities[ability]) {
        kind->abilities[ability](run, &(GessoSourceFile){kind, path});
        return;
    }
    const bool advises = kind->becomes && kind->becomes->abilities[ability];
    g_autofree char *wanted = list_kinds_that_can(ability);
    gesso_diagnostics_error(run->problems, GESSO_IN_FILE(path), "this is %s, not %s%s%s", kind->phrase, wanted,
                            advises ? "; " : "", advises ? kind->advice : "");
}

void gesso_run_add_fact(GessoRun *run, const char *key, const char *value)
{
    gesso_json_add_text(run->json, key, value);
    g_string_append_printf(run->text, "%s: %s\n", key, value);
}
