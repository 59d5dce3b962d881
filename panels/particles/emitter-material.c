#include "panels/particles/emitter-material.h"

#include "materials/editing/material-edits.h"
#include "materials/material-files.h"
#include "panels/particles/columns/arranging.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"

/* The one that is selected or holds the selected module; failing that, the only one. */
static const GessoNode *find_emitter(GessoParticleSelection *selection)
{
    const GessoNode *node = gesso_particle_selection_get_active(selection);
    for (; node->parent; node = node->parent)
        if (gesso_node_is(node, "emitter"))
            return node;
    const GessoNode *only = NULL;
    for (guint i = 0; i < node->children->len; i++) {
        if (!gesso_node_is(node->children->pdata[i], "emitter"))
            continue;
        if (only)
            return NULL;
        only = node->children->pdata[i];
    }
    return only;
}

static char *find_material(GessoParticlePlayer *player, const GessoNode *emitter)
{
    const GessoParticleSystem *system = gesso_particle_player_get_system(player);
    const GessoNodeId id = gesso_node_get_id(emitter);
    for (size_t i = 0; system && i < gesso_particle_system_count_emitters(system); i++)
        if (gesso_node_id_equal(gesso_particle_system_get_emitter(system, i)->id, id))
            return g_strdup(gesso_particle_system_get_emitter(system, i)->material);
    return NULL;
}

/* "rocket-smoke-trail.material.xml". */
static char *name_material(const char *neighbour, GessoPropertyDocument *system, const GessoNode *emitter)
{
    g_autofree char *name = gesso_particle_node_describe(emitter);
    g_autofree char *lower = g_utf8_strdown(name, -1);
    g_autofree char *short_name = g_utf8_substring(lower, 0, MIN(g_utf8_strlen(lower, -1), 40));
    g_autofree char *stem = gesso_get_stem(gesso_document_get_path(GESSO_DOCUMENT(system)));
    g_autofree char *joined = g_strjoin("-", stem, g_strdelimit(short_name, " /\\:*?\"<>|\t\n", '-'), NULL);
    return gesso_find_free_path(neighbour, joined, GESSO_MATERIAL_SUFFIX);
}

static char *get_drafts_folder(GessoStore *store)
{
    return g_build_filename(gesso_store_get_state_folder(store), "emitter-materials", G_DIR_SEPARATOR_S, NULL);
}

static bool is_draft(GessoStore *store, const char *path)
{
    g_autofree char *drafts = get_drafts_folder(store);
    return path && g_str_has_prefix(path, drafts);
}

GessoNode *gesso_emitter_material_node_new(const char *path, const char *source)
{
    return gesso_path_has_suffix(source, ".xml") ? gesso_material_node_new_instance(path, source)
                                                 : gesso_material_node_new(path, source);
}

char *gesso_give_emitter_own_material(GessoPage *page, GessoStore *store, GessoParticleSelection *selection,
                                      const GessoNode *emitter, const char *source)
{
    GessoPropertyDocument *document = gesso_particle_selection_get_document(selection);
    const bool has_place = !gesso_document_has_no_place(GESSO_DOCUMENT(document));
    g_autofree char *drafts = get_drafts_folder(store);
    g_autofree char *draft = g_build_filename(drafts, "draft", NULL);
    g_autofree char *path =
        name_material(has_place ? gesso_document_get_path(GESSO_DOCUMENT(document)) : draft, document, emitter);
    g_autoptr(GessoNode) root = gesso_emitter_material_node_new(path, source);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (!gesso_material_write(root, path, problems) ||
        !gesso_particle_edit_set(document, emitter, "material", path, problems)) {
        gesso_page_announce_refusal(page, gesso_diagnostics_get_first_error(problems)->message);
        return NULL;
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *message = g_strconcat("The emitter now has its own material, ",
                                           has_place ? name : "which is saved with the system", NULL);
    gesso_page_announce(page, message, NULL);
    return g_steal_pointer(&path);
}

static bool keep_material(GessoStore *store, GessoPropertyDocument *document, const GessoNode *emitter,
                          const char *draft, GessoDiagnostics *problems)
{
    g_autoptr(GessoPropertyDocument) material =
        gesso_store_open_properties(store, draft, gesso_material_schemas, problems);
    if (!material)
        return false;
    g_autofree char *path = name_material(gesso_document_get_path(GESSO_DOCUMENT(document)), document, emitter);
    g_autoptr(GessoNode) root = gesso_node_copy(gesso_property_document_get_root(material));
    gesso_node_rebase(root, gesso_material_schemas, draft, path);
    return gesso_material_write(root, path, problems) &&
           gesso_particle_edit_set(document, emitter, "material", path, problems);
}

bool gesso_particle_document_keep_materials(GessoStore *store, GessoPropertyDocument *document,
                                            GessoDiagnostics *problems)
{
    bool kept = true;
    gesso_document_begin(GESSO_DOCUMENT(document), "Keep the Material Beside the File");
    for (guint i = 0; kept && i < gesso_property_document_get_root(document)->children->len; i++) {
        const GessoNode *node = gesso_property_document_get_root(document)->children->pdata[i];
        g_autofree char *material =
            gesso_node_is(node, "emitter") ? gesso_particle_node_get_value(document, node, "material") : NULL;
        if (is_draft(store, material) && gesso_file_exists(NULL, material))
            kept = keep_material(store, document, node, material, problems);
    }
    gesso_document_commit(GESSO_DOCUMENT(document));
    return kept;
}

void gesso_edit_emitter_material(GessoPage *page, GessoStore *store, GessoParticleSelection *selection,
                                 GessoParticlePlayer *player)
{
    const GessoNode *emitter = find_emitter(selection);
    g_autofree char *material = emitter ? find_material(player, emitter) : NULL;
    if (!material) {
        gesso_page_announce(page, "Select the emitter whose material you want to edit", NULL);
        return;
    }
    const bool is_stock = gesso_path_is_shipped(material);
    GessoDocument *system = GESSO_DOCUMENT(gesso_particle_selection_get_document(selection));
    if (gesso_document_has_no_place(system) && (is_stock || is_draft(store, material))) {
        gesso_page_announce(page, "Save this system first: its material goes in a new file beside it", NULL);
        return;
    }
    g_autofree char *path =
        is_stock ? gesso_give_emitter_own_material(page, store, selection, emitter, material) : g_strdup(material);
    if (path)
        gesso_page_request_open(page, GESSO_IN_FILE(path));
}

bool gesso_give_emitter_file(GessoPage *page, GessoParticleSelection *selection, const char *path)
{
    if (!gesso_emitter_takes_file(path))
        return false;
    const GessoNode *emitter = find_emitter(selection);
    const GessoNode *active = gesso_particle_selection_get_active(selection);
    if (!emitter) {
        gesso_page_announce(page, "Select the emitter that should use this file, then drop it again", NULL);
        return true;
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoNodeId user = gesso_emitter_use_file(gesso_particle_selection_get_document(selection),
                                                    active->parent == emitter ? active : emitter, path, problems);
    if (*user.text)
        gesso_particle_selection_set(selection, &user, 1);
    else
        gesso_page_announce_refusal(page, gesso_diagnostics_get_first_error(problems)->message);
    return true;
}
