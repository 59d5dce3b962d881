#include "resources/documents/hold.h"
#include "runtime/level/editing/draft-private.h"
#include "runtime/level/editing/tile-saving.h"

struct GessoLevelDraft {
    GessoPropertyDocument *document;
    GessoLevelLoader *loader;
    GessoLevel *level;
    bool is_stale;
};

static void mark_stale(GessoLevelDraft *draft)
{
    draft->is_stale = true;
}

const char *gesso_level_draft_get_path(GessoLevelDraft *draft)
{
    return gesso_document_get_path(GESSO_DOCUMENT(draft->document));
}

GessoLevelDraft *gesso_level_draft_new(GessoPropertyDocument *document, GessoDiagnostics *problems)
{
    if (!gesso_node_check_root(gesso_property_document_get_root(document), "level", GESSO_LEVEL_VERSION,
                               gesso_document_get_path(GESSO_DOCUMENT(document)), problems))
        return NULL;
    static const GessoBelongings tiles = {gesso_tiles_bring_home, gesso_tiles_sweep};
    gesso_property_document_set_belongings(document, &tiles);
    GessoLevelDraft *draft = g_new0(GessoLevelDraft, 1);
    draft->document = g_object_ref(document);
    draft->loader = gesso_level_loader_new();
    draft->is_stale = true;
    g_signal_connect_swapped(document, "changed", G_CALLBACK(mark_stale), draft);
    return draft;
}

void gesso_level_draft_free(GessoLevelDraft *draft)
{
    g_signal_handlers_disconnect_by_data(draft->document, draft);
    g_clear_pointer(&draft->level, gesso_level_unref);
    gesso_level_loader_free(draft->loader);
    g_object_unref(draft->document);
    g_free(draft);
}

GessoPropertyDocument *gesso_level_draft_get_document(GessoLevelDraft *draft)
{
    return draft->document;
}

static GessoLevel *load(GessoLevelDraft *draft)
{
    const char *path = gesso_level_draft_get_path(draft);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoLevel *level =
        gesso_level_loader_load(draft->loader, gesso_property_document_get_root(draft->document), path, problems);
    if (level)
        return level;
    g_autoptr(GessoNode) empty = gesso_node_new("level");
    level = gesso_level_loader_load(draft->loader, empty, path, NULL);
    gesso_findings_adopt(level->findings, NULL, problems);
    return level;
}

GessoLevel *gesso_level_draft_get_level(GessoLevelDraft *draft)
{
    if (!draft->is_stale && g_str_equal(gesso_level_get_path(draft->level), gesso_level_draft_get_path(draft)))
        return draft->level;
    GessoLevel *level = load(draft);
    g_clear_pointer(&draft->level, gesso_level_unref);
    draft->level = level;
    draft->is_stale = false;
    GessoEntityTypes *types = gesso_level_get_types(level);
    gesso_property_document_set_schemas(draft->document, gesso_entity_types_get_schemas(types));
    g_object_set_data_full(G_OBJECT(draft->document), "gesso-entity-types", gesso_entity_types_ref(types),
                           (GDestroyNotify)gesso_entity_types_unref);
    return level;
}

GessoLevel *gesso_level_draft_reload(GessoLevelDraft *draft)
{
    mark_stale(draft);
    return gesso_level_ref(gesso_level_draft_get_level(draft));
}

void gesso_level_draft_forget_files(GessoLevelDraft *draft, GessoOverlay *overlay)
{
    gesso_level_loader_forget_files(draft->loader, overlay);
    mark_stale(draft);
}

void gesso_level_draft_forget_prefab(GessoLevelDraft *draft, const char *path)
{
    gesso_level_loader_forget_prefab(draft->loader, path);
}

const GessoNode *gesso_level_draft_get_node(GessoLevelDraft *draft, const GessoEntity *entity)
{
    if (!entity)
        return gesso_property_document_get_root(draft->document);
    return gesso_level_loader_get_node(draft->loader, (size_t)gesso_level_find_index(draft->level, entity->id));
}

const GessoNode *gesso_level_draft_find_node(GessoLevelDraft *draft, GessoNodeId id)
{
    const GessoEntity *entity = gesso_level_find(gesso_level_draft_get_level(draft), id);
    return entity && !*entity->scope.text ? gesso_level_draft_get_node(draft, entity) : NULL;
}

void gesso_level_draft_begin(GessoLevelDraft *draft, const char *label)
{
    gesso_document_hold(GESSO_DOCUMENT(draft->document));
    gesso_document_begin(GESSO_DOCUMENT(draft->document), label);
}

void gesso_level_draft_end(GessoLevelDraft *draft, bool keep)
{
    if (keep)
        gesso_document_commit(GESSO_DOCUMENT(draft->document));
    else
        gesso_document_cancel(GESSO_DOCUMENT(draft->document));
    mark_stale(draft);
    gesso_document_release(GESSO_DOCUMENT(draft->document));
}

void gesso_level_draft_pin(GessoLevelDraft *draft, const GessoEntity *entity)
{
    const GessoEntity *own = *entity->scope.text ? gesso_level_find(draft->level, entity->instance) : entity;
    const GessoNode *node = gesso_level_draft_get_node(draft, own);
    if (!own->written_id || !gesso_node_id_equal(gesso_node_get_id(node), own->id))
        gesso_property_document_set(draft->document, node, "id", own->id.text);
}
