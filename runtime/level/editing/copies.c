/* Duplicating, copying and pasting. */
#include "runtime/level/editing/copies.h"

#include "resources/xml/xml.h"
#include "runtime/level/editing/terrain-layers.h"
#include "runtime/level/editing/tile-saving.h"

#include <string.h>

#define CLIPBOARD_PATH "/clipboard" GESSO_LEVEL_SUFFIX /* Paths on the clipboard are stored from here. */
#define CLIPBOARD_MARK "clipboard"
#define NEEDED_MARK "if-missing"

/* The copy of a node, and of all that it holds. `twins` learns which is whose. */
static GessoNode *copy_node(const GessoNode *node, GHashTable *twins)
{
    GessoNode *copy = gesso_node_copy(node);
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    g_ptr_array_add(pairs, (gpointer)node);
    g_ptr_array_add(pairs, copy);
    for (guint i = 0; i < pairs->len; i += 2) {
        const GessoNode *original = pairs->pdata[i];
        GessoNode *twin = pairs->pdata[i + 1];
        twin->line = 0;
        g_hash_table_insert(twins, (gpointer)original, twin);
        for (guint k = 0; k < original->children->len; k++) {
            g_ptr_array_add(pairs, original->children->pdata[k]);
            g_ptr_array_add(pairs, twin->children->pdata[k]);
        }
    }
    copy->blank_before = false;
    return copy;
}

typedef struct {
    GessoLevelDraft *draft;
    const GessoLevel *level;
    GessoNode *root;
    GHashTable *twins;
    const char *mark;
    bool keeps_outer_links;
} Extraction;

static GessoNode *find_twin(const Extraction *extraction, const GessoEntity *entity)
{
    const GessoEntity *own = *entity->scope.text ? gesso_level_find(extraction->level, entity->instance) : entity;
    return g_hash_table_lookup(extraction->twins, gesso_level_draft_get_node(extraction->draft, own));
}

static void settle_links(const Extraction *extraction, const GessoEntity *entity, GessoNode *copy)
{
    const GessoFullEntity *full = gesso_entity_get_full(entity);
    for (uint16_t i = 0; i < full->link_count; i++) {
        const char *name = gesso_schema_get_nth(&entity->type->schema, full->links[i])->name;
        const GessoEntity *target = gesso_level_follow(extraction->level, entity, name);
        if (!target)
            continue;
        if (!find_twin(extraction, target) && gesso_kind_is_of_whole_level(target->kind)) {
            GessoNode *needed = copy_node(gesso_level_draft_get_node(extraction->draft, target), extraction->twins);
            if (extraction->mark)
                gesso_node_set(needed, extraction->mark, "true");
            gesso_node_insert(extraction->root, 0, needed);
        }
        if (!find_twin(extraction, target) && !extraction->keeps_outer_links)
            gesso_node_set(copy, name, NULL);
        else if (g_strcmp0(target->written_id, gesso_node_get(copy, name)) == 0 && find_twin(extraction, target) &&
                 !gesso_kind_is_of_whole_level(target->kind))
            gesso_node_set(copy, name, target->id.text);
    }
}

static void settle_copies(const Extraction *extraction, const GessoIds *outermost)
{
    const GessoLevel *level = extraction->level;
    for (guint i = 0; i < outermost->len; i++) {
        const size_t first = (size_t)gesso_level_find_index(level, gesso_ids_get(outermost, i));
        const size_t end = gesso_level_find_end(level, first);
        for (size_t k = first; k < end; k++) {
            const GessoEntity *entity = gesso_level_get(level, k);
            if (*entity->scope.text)
                continue;
            gesso_node_set(find_twin(extraction, entity), "id", entity->id.text);
            settle_links(extraction, entity, find_twin(extraction, entity));
        }
    }
}

GessoNode *gesso_level_extract(GessoLevelDraft *draft, const GessoIds *outermost, const float *frame, const char *mark,
                               bool keeps_outer_links)
{
    const GessoLevel *level = gesso_level_draft_get_level(draft);
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
    GessoNode *root = gesso_node_new("level");
    gesso_node_set(root, "version", G_STRINGIFY(GESSO_LEVEL_VERSION));
    for (guint i = 0; i < outermost->len; i++) {
        const GessoEntity *entity = gesso_level_find(level, gesso_ids_get(outermost, i));
        GessoNode *copy = copy_node(gesso_level_draft_get_node(draft, entity), twins);
        gesso_node_keep_place(copy, entity, frame);
        gesso_node_insert(root, -1, copy);
    }
    settle_copies(&(Extraction){draft, level, root, twins, mark, keeps_outer_links}, outermost);
    return root;
}

static const GessoSchema *const *get_schemas(GessoLevelDraft *draft)
{
    return gesso_entity_types_get_schemas(gesso_level_get_types(gesso_level_draft_get_level(draft)));
}

char *gesso_level_edit_copy(GessoLevelDraft *draft, const GessoIds *ids)
{
    g_autoptr(GessoIds) outermost = gesso_level_list_outermost(gesso_level_draft_get_level(draft), ids);
    if (outermost->len == 0)
        return NULL;
    g_autoptr(GessoNode) root = gesso_level_extract(draft, outermost, NULL, NEEDED_MARK, true);
    gesso_node_set(root, CLIPBOARD_MARK, "true");
    gesso_tiles_copy_to_reserve(root, gesso_level_draft_get_path(draft));
    gesso_node_rebase(root, get_schemas(draft), gesso_level_draft_get_path(draft), CLIPBOARD_PATH);
    return gesso_xml_format(root, GESSO_ENCODING_UTF8);
}

static void make_distinct(GessoNode *copy, const GessoEntity *entity, GessoNamer *namer, GHashTable *map)
{
    gesso_node_give_new_id(copy);
    gesso_node_set(copy, "generated", NULL); /* A copy of generated cover was placed by hand. */
    if (*entity->name)
        gesso_node_set(copy, "name", gesso_namer_take(namer, entity->name));
    gesso_id_map_set(map, entity->id, gesso_node_get_id(copy));
}

static GessoNodeId duplicate(GessoLevelDraft *draft, const GessoLevel *level, size_t first, GessoNamer *namer,
                             GHashTable *map)
{
    const GessoNode *node = gesso_level_draft_get_node(draft, gesso_level_get(level, first));
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
    GessoNode *copy = copy_node(node, twins);
    const size_t end = gesso_level_find_end(level, first);
    for (size_t i = first; i < end; i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        if (!*entity->scope.text)
            make_distinct(g_hash_table_lookup(twins, gesso_level_draft_get_node(draft, entity)), entity, namer, map);
    }
    if (gesso_level_get(level, first)->kind == GESSO_ENTITY_TERRAIN_LAYER)
        gesso_node_set(copy, "paint", NULL);
    const GessoNodeId id = gesso_node_get_id(copy);
    gesso_property_document_insert(gesso_level_draft_get_document(draft), node->parent, gesso_node_find_index(node) + 1,
                                   copy);
    return id;
}

GessoIds *gesso_level_edit_duplicate(GessoLevelDraft *draft, const GessoIds *ids)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    g_autoptr(GessoNamer) namer = gesso_namer_new(level);
    g_autoptr(GHashTable) map = gesso_id_map_new();
    if (!gesso_level_can_duplicate_layers(level, ids, NULL))
        return gesso_ids_new();
    GessoIds *made = gesso_level_list_outermost(level, ids);
    gesso_level_draft_begin(draft, "Duplicate");
    for (guint i = 0; i < made->len; i++) {
        const size_t index = (size_t)gesso_level_find_index(level, gesso_ids_get(made, i));
        gesso_ids_get(made, i) = duplicate(draft, level, index, namer, map);
    }
    gesso_level_relink(draft, level, map, GESSO_RELINK_MAPPED);
    gesso_level_draft_end(draft, true);
    return made;
}

/* A level, with its paths as the draft's file would hold them. One entity, as from a text editor, will do too. */
static GessoNode *read_clipboard(GessoLevelDraft *draft, const char *text)
{
    const char *path = gesso_level_draft_get_path(draft);
    GessoNode *root = strlen(text) <= GESSO_MAX_TEXT_BYTES ? gesso_xml_parse(text, path, NULL) : NULL;
    if (root && gesso_node_get(root, CLIPBOARD_MARK))
        gesso_node_rebase(root, get_schemas(draft), CLIPBOARD_PATH, path);
    if (!root || gesso_node_is(root, "level"))
        return root;
    GessoNode *level = gesso_node_new("level");
    gesso_node_insert(level, -1, root);
    return level;
}

/* Each of the clipboard's own entities gets a new id and name. Returns the outermost that are to be pasted. */
static GPtrArray *prepare_pasted(const GessoLevel *level, const GessoLevel *pasted, const GessoLevelLoader *loader,
                                 GHashTable *map, GessoIds *made)
{
    g_autoptr(GessoNamer) namer = gesso_namer_new(level);
    GPtrArray *outermost = g_ptr_array_new();
    for (size_t i = 0; i < gesso_level_count(pasted); i++) {
        const GessoEntity *entity = gesso_level_get(pasted, i);
        GessoNode *node = (GessoNode *)gesso_level_loader_get_node(loader, i);
        if (*entity->scope.text)
            continue;
        const bool is_needed = gesso_node_get(node, NEEDED_MARK) != NULL;
        const char *reference = *entity->name ? entity->name : entity->id.text;
        const GessoEntity *present =
            is_needed ? gesso_level_resolve_as(level, NULL, reference, node->type, NULL) : NULL;
        if (present) {
            gesso_id_map_set(map, entity->id, present->id);
            continue;
        }
        gesso_node_set(node, NEEDED_MARK, NULL);
        make_distinct(node, entity, namer, map);
        if (*entity->parent.text)
            continue;
        g_ptr_array_add(outermost, node);
        const GessoNodeId id = gesso_node_get_id(node);
        if (!is_needed)
            g_array_append_val(made, id);
    }
    return outermost;
}

static size_t count_loose_layers(const GessoLevel *level)
{
    size_t count = 0;
    for (const GessoEntity *const *layer = gesso_level_list(level, GESSO_ENTITY_TERRAIN_LAYER); *layer; layer++)
        count += !*(*layer)->parent.text;
    return count;
}

/* Takes `node`. A layer that was cut finds its paint again, but a copy starts with none. `terrain` may be NULL. */
static void insert_pasted(GessoLevelDraft *draft, GessoNode *node, const GessoNode *terrain)
{
    GessoPropertyDocument *document = gesso_level_draft_get_document(draft);
    if (!terrain || !gesso_node_is(node, "terrain-layer")) {
        gesso_property_document_insert(document, gesso_level_draft_get_node(draft, NULL), -1, node);
        return;
    }
    if (gesso_terrain_node_has_paint(terrain, gesso_node_get(node, "paint")))
        gesso_node_set(node, "paint", NULL);
    gesso_property_document_insert(document, terrain, gesso_terrain_node_find_layer_end(terrain), node);
}

GessoIds *gesso_level_edit_paste(GessoLevelDraft *draft, const char *text, GessoDiagnostics *problems)
{
    return gesso_level_edit_paste_near(draft, text, (GessoNodeId){{0}}, problems);
}

GessoIds *gesso_level_edit_paste_near(GessoLevelDraft *draft, const char *text, GessoNodeId near,
                                      GessoDiagnostics *problems)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    const char *path = gesso_level_get_path(level);
    g_autoptr(GessoNode) root = read_clipboard(draft, text);
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    g_autoptr(GessoLevel) pasted = root ? gesso_level_loader_load(loader, root, path, problems) : NULL;
    if (!root || (pasted && gesso_level_count(pasted) == 0))
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "the clipboard holds no entities that this level knows");
    if (!pasted || gesso_level_count(pasted) == 0)
        return NULL;
    const size_t layers = count_loose_layers(pasted);
    const GessoEntity *terrain = layers > 0 ? gesso_level_find_layer_holder(level, near, layers, problems) : NULL;
    if (layers > 0 && !terrain)
        return NULL;
    const GessoNode *holder = terrain ? gesso_level_draft_get_node(draft, terrain) : NULL;
    g_autoptr(GHashTable) map = gesso_id_map_new();
    g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
    GessoIds *made = gesso_ids_new();
    g_autoptr(GPtrArray) outermost = prepare_pasted(level, pasted, loader, map, made);
    gesso_level_draft_begin(draft, "Paste");
    for (guint i = 0; i < outermost->len; i++)
        insert_pasted(draft, copy_node(outermost->pdata[i], twins), holder);
    gesso_level_relink(draft, pasted, map, GESSO_RELINK_MAPPED);
    gesso_level_draft_end(draft, true);
    return made;
}
