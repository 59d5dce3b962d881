#include "panels/shader/session/export.h"

#include "materials/editing/material-edits.h"
#include "materials/material-files.h"
#include "panels/widgets/file-names.h"
#include "panels/widgets/session/tuning.h"
#include "resources/core/paths.h"

char *gesso_suggest_path(GessoSession *session, const char *suffix)
{
    GessoDocument *document = GESSO_DOCUMENT(gesso_session_get_document(session));
    const bool is_tuning = gesso_session_is_tuning(session);
    const char *source = is_tuning ? gesso_session_get_recipe(session)->effect : gesso_document_get_path(document);
    return gesso_suggest_path_beside(source, suffix);
}

/* Adds the name of each to `saved`. */
static bool save_sources(GessoSession *session, GessoStore *store, const char *path, GString *saved,
                         GessoDiagnostics *problems)
{
    g_autofree char *stem = gesso_get_stem(path);
    g_auto(GStrv) files = g_strdupv((char **)gesso_effect_build_get_files(gesso_session_get_build(session)));
    for (char **file = files; file && *file; file++) {
        GessoDocument *document = gesso_store_find(store, *file);
        const bool untitled = document && gesso_document_is_untitled(document);
        if (!document || (!untitled && !gesso_document_is_modified(document)))
            continue;
        g_autofree char *beside = untitled ? gesso_find_free_path(path, stem, ".fx") : NULL;
        if (untitled ? !gesso_document_save_as(document, beside, problems) : !gesso_document_save(document, problems))
            return false;
        g_string_append_printf(saved, "%s%s", saved->len > 0 ? ", " : " and saved ", gesso_document_get_name(document));
    }
    return true;
}

static bool write_material(GessoSession *session, const char *path, GessoDiagnostics *problems)
{
    /* A tuning gathers values for every name that was ever half typed, which a material has no use for. */
    const GessoRecipe *recipe = gesso_session_get_recipe(session);
    const GessoRecipe *leftovers = gesso_session_is_tuning(session) ? NULL : recipe;
    g_autoptr(GessoNode) root = gesso_material_export(gesso_session_get_material(session), leftovers, path);
    g_autofree char *effect = gesso_path_to_stored(recipe->effect, path);
    gesso_node_set(root, "effect", effect);
    return gesso_material_write(root, path, problems);
}

char *gesso_export_material(GessoSession *session, GessoStore *store, const char *path, GessoDiagnostics *problems)
{
    if (!gesso_session_get_material(session)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "the effect must compile before it can be exported");
        return NULL;
    }
    if (gesso_session_is_made_from(session, path)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this material is made from that file; export under another name");
        return NULL;
    }
    g_autoptr(GString) saved = g_string_new(NULL);
    if (!gesso_material_may_overwrite(path, problems) || !save_sources(session, store, path, saved, problems) ||
        !write_material(session, path, problems))
        return NULL;
    g_autofree char *effect = g_strdup(gesso_session_get_recipe(session)->effect);
    GessoPropertyDocument *document = gesso_session_get_document(session);
    const bool tuned = gesso_session_is_tuning(session) && gesso_document_is_modified(GESSO_DOCUMENT(document));
    if (tuned && !gesso_tuning_save(document, effect, problems))
        return NULL;
    g_autofree char *name = g_filename_display_basename(path);
    return g_strdup_printf("Exported %s%s%s", name, saved->str,
                           gesso_session_is_broken(session) ? "; the effect has errors" : "");
}
