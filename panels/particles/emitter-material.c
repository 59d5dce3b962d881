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
static char *name_material(const char *system, const GessoNode *emitter)
{
    g_autofree char *name = gesso_particle_node_describe(emitter);
    g_autofree char *lower = g_utf8_strdown(name, -1);
    g_autofree char *short_name = g_utf8_substring(lower, 0, MIN(g_utf8_strlen(lower, -1), 40));
    g_autofree char *stem = gesso_get_stem(system);
    g_autofree char *joined = g_strjoin("-", stem, g_strdelimit(short_name, " /\\:*?\"<>|\t\n", '-'), NULL);
    return gesso_find_free_path(system, joined, GESSO_MATERIAL_SUFFIX);
}

static char *make_own_material(GessoPropertyDocument *document, const GessoNode *emitter, const char *stock,
                               GessoDiagnostics *problems)
{
    g_autofree char *path = name_material(gesso_document_get_path(GESSO_DOCUMENT(document)), emitter);
    g_autoptr(GessoNode) root = gesso_path_has_suffix(stock, ".xml") ? gesso_material_node_new_instance(path, stock)
                                                                     : gesso_material_node_new(path, stock);
    const bool made = gesso_material_write(root, path, problems) &&
                      gesso_particle_edit_set(document, emitter, "material", path, problems);
    return made ? g_steal_pointer(&path) : NULL;
}

static void edit_own_material(GessoPage *page, GessoPropertyDocument *document, const GessoNode *emitter,
                              const char *stock)
{
    const char *system = gesso_document_get_path(GESSO_DOCUMENT(document));
    if (gesso_document_is_untitled(GESSO_DOCUMENT(document)) || gesso_path_is_shipped(system)) {
        gesso_page_announce(page, "Save this system first: its material goes in a new file beside it", NULL);
        return;
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autofree char *path = make_own_material(document, emitter, stock, problems);
    if (!path) {
        gesso_page_announce_refusal(page, gesso_diagnostics_get_first_error(problems)->message);
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *message = g_strdup_printf("The emitter now has its own material, %s", name);
    gesso_page_announce(page, message, NULL);
    gesso_page_request_open(page, GESSO_IN_FILE(path));
}

void gesso_edit_emitter_material(GessoPage *page, GessoParticleSelection *selection, GessoParticlePlayer *player)
{
    const GessoNode *emitter = find_emitter(selection);
    g_autofree char *material = emitter ? find_material(player, emitter) : NULL;
    if (!material)
        gesso_page_announce(page, "Select the emitter whose material you want to edit", NULL);
    else if (gesso_path_is_shipped(material))
        edit_own_material(page, gesso_particle_selection_get_document(selection), emitter, material);
    else
        gesso_page_request_open(page, GESSO_IN_FILE(material));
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
