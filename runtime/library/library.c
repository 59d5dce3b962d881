/* A library's entries and trees, and changes to them. */
#include "runtime/library/library-private.h"

#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/terrain/page-cache.h"

#include <string.h>

#define PRESENCE (-1) /* The kind of input that tells whether there is an asset at all. */

typedef struct {
    GessoNode *root; /* NULL if the text does not parse. */
    bool is_edited;  /* It is newer than its entry. */
    GessoFault *fault;
    bool is_of_round; /* It has been asked for in this one. */
} Tree;

static void free_tree(gpointer data)
{
    Tree *tree = data;
    g_clear_pointer(&tree->root, gesso_node_free);
    gesso_fault_unref(tree->fault);
    g_free(tree);
}

static const Tree *find_edited_tree(const GessoLibrary *library, GessoEntryKind kind, const char *path)
{
    const Tree *tree = kind == GESSO_ENTRY_TEXT ? g_hash_table_lookup(library->trees, path) : NULL;
    return tree && tree->is_edited ? tree : NULL;
}

static void retire_tree(GessoLibrary *library, const char *path)
{
    gpointer key = NULL;
    gpointer tree = NULL;
    if (g_hash_table_steal_extended(library->trees, path, &key, &tree))
        g_ptr_array_add(library->retired_trees, tree);
    g_free(key);
}

static void on_entry_changed(const GessoEntryKey *key, bool asset_came_or_went, void *data)
{
    GessoLibrary *library = data;
    g_autofree char *path = gesso_asset_path_of(key->name, GESSO_BUILT_ROOT);
    if (key->kind == GESSO_ENTRY_TEXT)
        retire_tree(library, path);
    gesso_memo_change_input(library->memo, (int)key->kind, path, key->variant);
    if (asset_came_or_went)
        gesso_memo_change_input(library->memo, PRESENCE, path, "");
}

static bool exists(const char *path, void *library)
{
    return gesso_library_has(library, path);
}

GessoLibrary *gesso_library_new(void)
{
    GessoLibrary *library = g_new0(GessoLibrary, 1);
    library->holdings = gesso_holdings_new(on_entry_changed, library);
    library->faults = (GessoFaults){.problems = &library->problems};
    library->damaged = g_hash_table_new_full(gesso_entry_key_hash, gesso_entry_key_equal, g_free, NULL);
    library->memo = gesso_memo_new(library, exists, &library->faults);
    library->trees = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_tree);
    library->retired_trees = g_ptr_array_new_with_free_func(free_tree);
    library->mesh_paths = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    library->overlay = gesso_library_new_overlay(library);
    library->problems = gesso_diagnostics_new();
    return library;
}

/* What was worked out from ground that could not be read must not be taken for the real one later. */
static void forget_spoilt_ground(GessoLibrary *library)
{
    if (gesso_depot_forgive(gesso_holdings_get_depot(library->holdings)))
        gesso_page_cache_empty();
}

void gesso_library_free(GessoLibrary *library)
{
    if (!library)
        return;
    forget_spoilt_ground(library);
    gesso_diagnostics_free(library->problems);
    gesso_fault_unref(library->faults.met);
    gesso_fault_unref(library->new_damage);
    g_hash_table_unref(library->damaged);
    gesso_overlay_free(library->overlay);
    g_ptr_array_unref(library->retired_trees);
    g_hash_table_unref(library->trees);
    g_hash_table_unref(library->mesh_paths);
    gesso_memo_free(library->memo);
    gesso_holdings_free(library->holdings);
    g_free(library);
}

void gesso_library_add_pack(GessoLibrary *library, GessoPack *pack)
{
    gesso_holdings_add_pack(library->holdings, pack);
}

char **gesso_library_list_pack_paths(GessoLibrary *library)
{
    return gesso_holdings_list_pack_paths(library->holdings);
}

char *gesso_library_find_path(GessoLibrary *library, const char *name)
{
    g_autofree char *forward = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *path = g_canonicalize_filename(forward, GESSO_BUILT_ROOT);
    const char *plain = gesso_path_below(path, GESSO_BUILT_ROOT);
    const char *found = plain ? gesso_holdings_find_name(library->holdings, plain) : NULL;
    return found ? gesso_asset_path_of(found, GESSO_BUILT_ROOT) : NULL;
}

void gesso_library_list_in_use(const GessoLibrary *library, GHashTable *paths)
{
    gesso_memo_list_in_use(library->memo, paths);
}

/* ---- Damage */

/* `found` is what reading or decoding the entry has said, perhaps of its pack. */
static void report_damage(GessoLibrary *library, const GessoEntryKey *key, const char *path,
                          const GessoDiagnostics *found)
{
    const GessoDiagnostic *cause = gesso_diagnostics_get_first_error(found);
    const char *pack = cause && g_strcmp0(cause->place.file, path) != 0 ? cause->place.file : NULL;
    g_autofree char *message =
        g_strconcat(pack ? pack : "", pack ? ": " : "", cause ? cause->message : "this entry is damaged", NULL);
    const GessoDiagnostic error = {GESSO_SEVERITY_ERROR, GESSO_IN_FILE(path), message};
    gesso_diagnostics_add(library->problems, &error);
    g_autoptr(GessoFault) fault = gesso_fault_new(&error, true);
    gesso_faults_meet(&library->faults, fault);
    if (!library->new_damage)
        library->new_damage = g_steal_pointer(&fault);
    g_hash_table_add(library->damaged, gesso_entry_key_copy(key));
}

static void hear_complaint(const GessoEntryKey *key, const GessoDiagnostics *found, void *library)
{
    g_autofree char *path = gesso_asset_path_of(key->name, GESSO_BUILT_ROOT);
    report_damage(library, key, path, found);
}

static void hear_streams(GessoLibrary *library)
{
    gesso_depot_take_complaints(gesso_holdings_get_depot(library->holdings), hear_complaint, library);
}

GessoDiagnostics *gesso_library_take_problems(GessoLibrary *library)
{
    hear_streams(library);
    GessoDiagnostics *problems = gesso_diagnostics_new();
    if (gesso_diagnostics_count(library->problems) == 0)
        return problems;
    GessoDiagnostics *found = library->problems;
    library->problems = problems;
    return found;
}

GessoFault *gesso_library_take_fault(GessoLibrary *library)
{
    hear_streams(library);
    g_clear_pointer(&library->new_damage, gesso_fault_unref);
    return g_steal_pointer(&library->faults.met);
}

GessoFault *gesso_library_take_new_damage(GessoLibrary *library)
{
    return g_steal_pointer(&library->new_damage);
}

static gboolean count_as_changed(gpointer key, gpointer same, gpointer library)
{
    g_autofree char *path = gesso_asset_path_of(((const GessoEntryKey *)key)->name, GESSO_BUILT_ROOT);
    if (!find_edited_tree(library, ((const GessoEntryKey *)key)->kind, path))
        on_entry_changed(key, false, library);
    return true;
}

bool gesso_library_retry(GessoLibrary *library, const char *path)
{
    if (path && !gesso_memo_has_met_damage(library->memo, path))
        return false;
    gesso_memo_forget_damage(library->memo);
    forget_spoilt_ground(library);
    return g_hash_table_foreach_remove(library->damaged, count_as_changed, library) > 0;
}

/* ---- Entries */

static const GessoHolding *find_holding(GessoLibrary *library, GessoEntryKind kind, const char *path,
                                        const char *variant)
{
    gesso_memo_note_input(library->memo, (int)kind, path, variant);
    g_autofree char *name = gesso_asset_name_of(path, GESSO_BUILT_ROOT);
    return name ? gesso_holdings_find(library->holdings, &(GessoEntryKey){kind, name, variant}) : NULL;
}

bool gesso_library_has(GessoLibrary *library, const char *path)
{
    gesso_memo_note_input(library->memo, PRESENCE, path, "");
    g_autofree char *name = gesso_asset_name_of(path, GESSO_BUILT_ROOT);
    return name && gesso_holdings_have(library->holdings, name);
}

bool gesso_library_has_entry(GessoLibrary *library, GessoEntryKind kind, const char *path, const char *variant)
{
    return find_holding(library, kind, path, variant);
}

static void report_missing(GessoLibrary *library, GessoEntryKind kind, const char *path, const char *variant)
{
    const GessoPlace place = GESSO_IN_FILE(path);
    const char *wanted = gesso_entry_kind_get_name(kind);
    if (!gesso_library_has(library, path))
        gesso_diagnostics_error(library->problems, place, "this file is not in the build");
    else if (*variant)
        gesso_diagnostics_error(library->problems, place, "the build has no %s of this file in the variant '%s'",
                                wanted, variant);
    else
        gesso_diagnostics_error(library->problems, place, "this file was not built as %s", wanted);
}

static GBytes *format_tree(const Tree *tree)
{
    char *text = gesso_xml_format(tree->root, GESSO_ENCODING_UTF8);
    return g_bytes_new_take(text, strlen(text));
}

GBytes *gesso_library_read_variant(GessoLibrary *library, GessoEntryKind kind, const char *path, const char *variant)
{
    const GessoHolding *holding = find_holding(library, kind, path, variant);
    if (!holding) {
        report_missing(library, kind, path, variant);
        return NULL;
    }
    const Tree *tree = find_edited_tree(library, kind, path);
    if (tree)
        return format_tree(tree);
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    GBytes *bytes = gesso_holding_read(holding, found);
    if (!bytes)
        report_damage(library, &holding->entry.key, path, found);
    return bytes;
}

void *gesso_library_decode(GessoLibrary *library, GessoEntryKind kind, const char *path, const char *variant,
                           GessoEntryDecoder decode)
{
    g_autoptr(GBytes) bytes = gesso_library_read_variant(library, kind, path, variant);
    if (!bytes)
        return NULL;
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    void *value = decode(bytes, path, found);
    if (value)
        gesso_diagnostics_append(library->problems, found);
    else
        report_damage(library, &find_holding(library, kind, path, variant)->entry.key, path, found);
    return value;
}

GBytes *gesso_library_read(GessoLibrary *library, GessoEntryKind kind, const char *path)
{
    return gesso_library_read_variant(library, kind, path, "");
}

static GessoPackEntry *copy_entry(const GessoLibrary *library, const GessoPackEntry *entry)
{
    const size_t name_size = strlen(entry->key.name) + 1;
    const size_t variant_size = strlen(entry->key.variant) + 1;
    GessoPackEntry *copy = g_malloc(sizeof *copy + name_size + variant_size);
    char *texts = (char *)(copy + 1);
    *copy = *entry;
    copy->key.name = memcpy(texts, entry->key.name, name_size);
    copy->key.variant = memcpy(texts + name_size, entry->key.variant, variant_size);
    g_autofree char *path = gesso_asset_path_of(entry->key.name, GESSO_BUILT_ROOT);
    const Tree *tree = find_edited_tree(library, entry->key.kind, path);
    if (tree) {
        g_autoptr(GBytes) text = format_tree(tree);
        copy->size = g_bytes_get_size(text);
        copy->checksum = gesso_checksum_of_bytes(text);
    }
    return copy;
}

GPtrArray *gesso_library_list_entries(GessoLibrary *library)
{
    GPtrArray *list = gesso_holdings_list(library->holdings);
    for (guint i = 0; i < list->len; i++)
        list->pdata[i] = copy_entry(library, &((const GessoHolding *)list->pdata[i])->entry);
    g_ptr_array_set_free_func(list, g_free);
    return list;
}

/* ---- Texts and trees */

static char *read_text(const char *path, GessoDiagnostics *problems, void *data)
{
    GessoLibrary *library = data;
    GessoDiagnostics *own = library->problems;
    library->problems = problems;
    g_autoptr(GBytes) bytes = gesso_library_read(library, GESSO_ENTRY_TEXT, path);
    library->problems = own;
    if (bytes && g_bytes_get_size(bytes) > GESSO_MAX_TEXT_BYTES) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "this text is larger than the limit of %zu MiB",
                                GESSO_MAX_TEXT_BYTES >> 20);
        return NULL;
    }
    return bytes ? gesso_text_decode(bytes, path, NULL, problems) : NULL;
}

GessoOverlay *gesso_library_new_overlay(GessoLibrary *library)
{
    return gesso_overlay_new_sealed((GessoTextSource){exists, read_text, library});
}

GessoNode *gesso_library_find_tree(GessoLibrary *library, const char *path)
{
    gesso_memo_note_input(library->memo, GESSO_ENTRY_TEXT, path, "");
    Tree *tree = g_hash_table_lookup(library->trees, path);
    if (!tree) {
        tree = g_new0(Tree, 1);
        const GessoAttempt attempt = gesso_faults_begin(&library->faults);
        tree->root = gesso_xml_read(library->overlay, path, (GessoPlace){0}, library->problems);
        tree->fault = gesso_faults_end(&library->faults, attempt, !tree->root);
        g_hash_table_insert(library->trees, g_strdup(path), tree);
    }
    tree->is_of_round = true;
    gesso_faults_meet(&library->faults, tree->fault);
    return tree->root;
}

/* ---- Changes */

/* The entry of an edited tree is out of date, so even its own bytes are a change. */
void gesso_library_put(GessoLibrary *library, const GessoEntryKey *key, GBytes *bytes)
{
    g_autofree char *path = gesso_asset_path_of(key->name, GESSO_BUILT_ROOT);
    if (!path || key->kind >= GESSO_ENTRY_KIND_COUNT)
        return;
    if (find_edited_tree(library, key->kind, path))
        on_entry_changed(key, false, library);
    gesso_holdings_put(library->holdings, key, bytes);
}

void gesso_library_put_tree(GessoLibrary *library, const char *path, GessoNode *root)
{
    g_autofree char *name = gesso_asset_name_of(path, GESSO_BUILT_ROOT);
    if (!name) {
        gesso_node_free(root);
        return;
    }
    const GessoEntryKey key = {GESSO_ENTRY_TEXT, name, ""};
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    if (!gesso_holdings_find(library->holdings, &key))
        gesso_holdings_put(library->holdings, &key, nothing);
    on_entry_changed(&key, false, library);
    const Tree tree = {.root = root, .is_edited = true};
    g_hash_table_insert(library->trees, g_strdup(path), g_memdup2(&tree, sizeof tree));
}

void gesso_library_touch_tree(GessoLibrary *library, const char *path)
{
    Tree *tree = g_hash_table_lookup(library->trees, path);
    if (!tree || !tree->root)
        return;
    tree->is_edited = true;
    gesso_memo_change_input(library->memo, GESSO_ENTRY_TEXT, path, "");
}

GHashTable *gesso_library_take_changes(GessoLibrary *library)
{
    g_ptr_array_set_size(library->retired_trees, 0);
    return gesso_memo_take_changes(library->memo);
}

static gboolean is_spare(gpointer path, gpointer tree, gpointer data)
{
    return !((const Tree *)tree)->is_edited && !((const Tree *)tree)->is_of_round;
}

static void leave_round(gpointer path, gpointer tree, gpointer data)
{
    ((Tree *)tree)->is_of_round = false;
}

void gesso_library_begin_round(GessoLibrary *library)
{
    gesso_memo_begin_round(library->memo);
    g_hash_table_foreach(library->trees, leave_round, NULL);
}

void gesso_library_release_earlier(GessoLibrary *library)
{
    gesso_memo_release_earlier(library->memo);
    g_hash_table_foreach_remove(library->trees, is_spare, NULL);
}
