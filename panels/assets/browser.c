#include "panels/assets/browser.h"

#include "resources/core/paths.h"

#include <string.h>

#define FAMILIES ((1U << GESSO_FILTER_FAULTY) - 1)

G_DEFINE_FINAL_TYPE(GessoBrowser, gesso_browser, G_TYPE_OBJECT)

const GessoFilterName gesso_filter_names[GESSO_FILTER_COUNT] = {
    [GESSO_FAMILY_LEVELS] = {"levels", "Levels"},          [GESSO_FAMILY_MODELS] = {"models", "Models"},
    [GESSO_FAMILY_MATERIALS] = {"materials", "Materials"}, [GESSO_FAMILY_EFFECTS] = {"effects", "Effects"},
    [GESSO_FAMILY_TEXTURES] = {"textures", "Textures"},    [GESSO_FAMILY_PARTICLES] = {"particles", "Particles"},
    [GESSO_FAMILY_SCRIPTS] = {"scripts", "Scripts"},       [GESSO_FAMILY_OTHERS] = {"others", "Other Files"},
    [GESSO_FILTER_FAULTY] = {"faulty", "With Problems"},   [GESSO_FILTER_UNUSED] = {"unused", "Unused"},
};

static const struct {
    GessoAssetFilter family;
    const char *icon;
} kinds[GESSO_KIND_COUNT] = {
    [GESSO_KIND_OTHER] = {GESSO_FAMILY_OTHERS, "text-x-generic-symbolic"},
    [GESSO_KIND_EFFECT] = {GESSO_FAMILY_EFFECTS, "gesso-effect-symbolic"},
    [GESSO_KIND_INCLUDE] = {GESSO_FAMILY_EFFECTS, "gesso-include-symbolic"},
    [GESSO_KIND_MATERIAL] = {GESSO_FAMILY_MATERIALS, "gesso-material-symbolic"},
    [GESSO_KIND_PARTICLES] = {GESSO_FAMILY_PARTICLES, "gesso-particles-symbolic"},
    [GESSO_KIND_ACTOR] = {GESSO_FAMILY_MODELS, "gesso-person-symbolic"},
    [GESSO_KIND_LEVEL] = {GESSO_FAMILY_LEVELS, "gesso-level-symbolic"},
    [GESSO_KIND_IMAGE] = {GESSO_FAMILY_TEXTURES, "gesso-texture-symbolic"},
    [GESSO_KIND_TEXTURE_EDITS] = {GESSO_FAMILY_TEXTURES, "gesso-maps-symbolic"},
    [GESSO_KIND_MODEL] = {GESSO_FAMILY_MODELS, "gesso-model-symbolic"},
    [GESSO_KIND_MODEL_MATERIALS] = {GESSO_FAMILY_OTHERS, "text-x-generic-symbolic"},
    [GESSO_KIND_SCRIPT] = {GESSO_FAMILY_SCRIPTS, "gesso-snippet-symbolic"},
    [GESSO_KIND_FONT] = {GESSO_FAMILY_OTHERS, "gesso-text-symbolic"},
    [GESSO_KIND_PROJECT] = {GESSO_FAMILY_OTHERS, "gesso-properties-symbolic"},
    [GESSO_KIND_IMPORT_SETTINGS] = {GESSO_FAMILY_OTHERS, "gesso-properties-symbolic"},
};

GessoAssetFilter gesso_kind_get_family(GessoFileKind kind)
{
    return kinds[kind].icon ? kinds[kind].family : GESSO_FAMILY_OTHERS;
}

const char *gesso_listed_get_icon(const GessoListed *listed)
{
    if (listed->children)
        return "folder-symbolic";
    return kinds[kinds[listed->kind].icon ? listed->kind : GESSO_KIND_OTHER].icon;
}

const char *gesso_listed_get_kind_label(const GessoListed *listed)
{
    return listed->children ? "Folder" : gesso_file_kind_get_label(listed->kind);
}

/* What is shown */

static bool has_filter(const GessoBrowser *self, GessoAssetFilter filter)
{
    return self->filters & (1U << filter);
}

static bool passes_filters(const GessoBrowser *self, const GessoListed *listed)
{
    const GessoAssetFilter family = gesso_kind_get_family(listed->kind);
    const bool is_faulty = listed->errors + listed->warnings > 0;
    const bool is_root = listed->kind == GESSO_KIND_LEVEL || listed->kind == GESSO_KIND_PROJECT;
    if (listed->children)
        return self->filters == 0;
    if ((has_filter(self, GESSO_FILTER_FAULTY) && !is_faulty) ||
        (has_filter(self, GESSO_FILTER_UNUSED) && (is_root || listed->users->len > 0)))
        return false;
    if (self->filters & FAMILIES)
        return has_filter(self, family);
    return family != GESSO_FAMILY_OTHERS || is_root || is_faulty || *self->search ||
           g_hash_table_contains(self->selection, listed->path);
}

/* Each word is in its path, and one at least in its own name. */
static bool has_words(const GessoListed *listed, GStrv words)
{
    bool is_named = !words[0];
    for (char **word = words; *word; word++) {
        const char *found = g_strrstr(listed->folded, *word);
        if (!found)
            return false;
        is_named = is_named || !strchr(found + strlen(*word), '/');
    }
    return is_named;
}

static void gather(GessoBrowser *self, const GessoListed *folder, GStrv words)
{
    for (guint i = 0; i < folder->children->len; i++)
        if (passes_filters(self, folder->children->pdata[i]) && has_words(folder->children->pdata[i], words))
            g_ptr_array_add(self->shown, folder->children->pdata[i]);
    for (guint i = 0; (words[0] || self->filters) && i < folder->children->len; i++)
        if (((const GessoListed *)folder->children->pdata[i])->children)
            gather(self, folder->children->pdata[i], words);
}

static GStrv split_search(const char *search)
{
    g_autofree char *folded = gesso_fold_for_search(search);
    g_auto(GStrv) parts = g_strsplit(folded, " ", -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **part = parts; *part; part++)
        if (**part)
            g_strv_builder_add(words, *part);
    return g_strv_builder_end(words);
}

static void replace_text(char **field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*field);
    *field = copy;
}

/* The nearest that is still there. */
static const GessoListed *settle_folder(GessoBrowser *self)
{
    const GessoListed *folder = NULL;
    while (!(folder = gesso_inventory_find(self->inventory, self->folder)) || !folder->children) {
        g_autofree char *parent = g_path_get_dirname(self->folder);
        replace_text(&self->folder, gesso_path_below(parent, self->project) ? parent : self->project);
    }
    return folder;
}

static const char *get_shown_path(const GessoBrowser *self, int index)
{
    return index >= 0 && index < (int)self->shown->len ? ((const GessoListed *)self->shown->pdata[index])->path : NULL;
}

static GHashTable *new_selection(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* `cursor` is the path to put it on; if that is not shown, it keeps its place. */
static void show(GessoBrowser *self, const char *cursor)
{
    g_autofree char *sought = g_strdup(cursor);
    g_auto(GStrv) words = split_search(self->search);
    g_ptr_array_set_size(self->shown, 0);
    if (self->inventory) {
        const GessoListed *folder = settle_folder(self);
        gather(self, words[0] ? self->inventory->root : folder, words);
    }
    g_autoptr(GHashTable) former = self->selection;
    self->selection = new_selection();
    const int former_cursor = self->cursor;
    self->cursor = MIN(self->cursor, (int)self->shown->len - 1);
    for (int i = 0; i < (int)self->shown->len; i++) {
        if (g_hash_table_contains(former, get_shown_path(self, i)))
            g_hash_table_add(self->selection, g_strdup(get_shown_path(self, i)));
        if (g_strcmp0(sought, get_shown_path(self, i)) == 0)
            self->cursor = i;
    }
    if (self->cursor != former_cursor || self->anchor >= (int)self->shown->len)
        self->anchor = self->cursor;
    g_signal_emit_by_name(self, "shown-changed");
    g_signal_emit_by_name(self, "selection-changed");
}

static void show_afresh(GessoBrowser *self)
{
    g_clear_pointer(&self->awaited, g_strfreev);
    g_hash_table_remove_all(self->selection);
    self->cursor = -1;
    self->anchor = -1;
    show(self, NULL);
    g_signal_emit_by_name(self, "cursor-moved");
}

void gesso_browser_go_to(GessoBrowser *browser, const char *folder)
{
    if (!browser->project)
        return;
    replace_text(&browser->folder, folder);
    replace_text(&browser->search, "");
    show_afresh(browser);
}

void gesso_browser_set_search(GessoBrowser *browser, const char *words)
{
    if (g_str_equal(words, browser->search))
        return;
    replace_text(&browser->search, words);
    show_afresh(browser);
}

void gesso_browser_set_filters(GessoBrowser *browser, guint filters)
{
    browser->filters = filters;
    show_afresh(browser);
}

/* Selecting */

static void select_awaited(GessoBrowser *self)
{
    const GessoListed *first = self->awaited ? gesso_inventory_find_owner(self->inventory, self->awaited[0]) : NULL;
    if (!first)
        return;
    g_auto(GStrv) paths = g_steal_pointer(&self->awaited);
    g_hash_table_remove_all(self->selection);
    g_hash_table_add(self->selection, g_strdup(first->path));
    for (char **path = paths + 1; *path; path++)
        g_hash_table_add(self->selection, g_strdup(*path));
    if (!g_ptr_array_find(self->shown, first, NULL)) {
        replace_text(&self->folder, first->parent ? first->parent->path : first->path);
        replace_text(&self->search, "");
        self->filters = passes_filters(self, first) ? self->filters : 0;
    }
    show(self, first->path);
    self->anchor = self->cursor;
    g_signal_emit_by_name(self, "cursor-moved");
    if (self->names_awaited)
        g_signal_emit_by_name(self, "naming-wanted");
}

static void await(GessoBrowser *self, GStrv paths, bool wants_name)
{
    g_strfreev(self->awaited);
    self->awaited = paths;
    self->names_awaited = wants_name;
}

void gesso_browser_reveal(GessoBrowser *browser, const char *path)
{
    await(browser, g_strdupv((char **)(const char *[]){path, NULL}), false);
    select_awaited(browser);
}

void gesso_browser_pick(GessoBrowser *browser, int index, GessoPickMode mode)
{
    const char *path = get_shown_path(browser, index);
    if (!path)
        return;
    g_clear_pointer(&browser->awaited, g_strfreev);
    browser->cursor = index;
    if (mode != GESSO_PICK_RANGE || browser->anchor < 0)
        browser->anchor = index;
    if (mode == GESSO_PICK_ONLY || mode == GESSO_PICK_RANGE) {
        g_hash_table_remove_all(browser->selection);
        for (int i = MIN(index, browser->anchor); i <= MAX(index, browser->anchor); i++)
            g_hash_table_add(browser->selection, g_strdup(get_shown_path(browser, i)));
    } else if (mode == GESSO_PICK_TOGGLE && !g_hash_table_remove(browser->selection, path)) {
        g_hash_table_add(browser->selection, g_strdup(path));
    }
    g_signal_emit_by_name(browser, "selection-changed");
    g_signal_emit_by_name(browser, "cursor-moved");
}

void gesso_browser_select(GessoBrowser *browser, const bool *wanted)
{
    g_hash_table_remove_all(browser->selection);
    for (int i = 0; wanted && i < (int)browser->shown->len; i++)
        if (wanted[i])
            g_hash_table_add(browser->selection, g_strdup(get_shown_path(browser, i)));
    g_signal_emit_by_name(browser, "selection-changed");
}

bool gesso_browser_is_selected(GessoBrowser *browser, int index)
{
    const char *path = get_shown_path(browser, index);
    return path && g_hash_table_contains(browser->selection, path);
}

GStrv gesso_browser_list_selection(GessoBrowser *browser)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (int i = 0; i < (int)browser->shown->len; i++)
        if (gesso_browser_is_selected(browser, i))
            g_strv_builder_add(paths, get_shown_path(browser, i));
    return g_strv_builder_end(paths);
}

const GessoListed *gesso_browser_get_only(GessoBrowser *browser)
{
    GHashTableIter paths;
    gpointer path = NULL;
    g_hash_table_iter_init(&paths, browser->selection);
    const bool is_one = g_hash_table_size(browser->selection) == 1 && g_hash_table_iter_next(&paths, &path, NULL);
    return is_one ? gesso_inventory_find(browser->inventory, path) : NULL;
}

/* The project */

static void on_listed(GessoBrowser *self)
{
    g_autoptr(GessoInventory) former = self->inventory;
    self->inventory = gesso_inventory_ref(gesso_catalogue_get_inventory(self->catalogue));
    show(self, get_shown_path(self, self->cursor));
    select_awaited(self);
    g_signal_emit_by_name(self, "inventory-changed");
}

static void on_file_changed(GessoBrowser *self, const char *path)
{
    gesso_budget_watch_note_change(self->budgets, path);
    g_signal_emit_by_name(self, "file-changed", path);
}

static void on_budgets_changed(GessoBrowser *self)
{
    gesso_catalogue_set_other_problems(self->catalogue, gesso_budget_watch_get_problems(self->budgets));
}

static void on_moved(GessoBrowser *self, GessoRelocation *relocation)
{
    g_autofree char *folder = gesso_relocation_locate(relocation, self->folder);
    if (!g_str_equal(folder, self->folder))
        replace_text(&self->folder, folder);
    g_signal_emit_by_name(self, "moved", relocation);
}

static void refresh(gpointer path, gpointer catalogue)
{
    gesso_catalogue_refresh(catalogue, path);
}

/* What is moved out of sight is not followed, unless that was by undo, which must show what it did. */
static bool is_worth_showing(GessoBrowser *self, const GessoDeedReport *report)
{
    g_autofree char *from = report->left->len > 0 ? g_path_get_dirname(report->left->pdata[0]) : NULL;
    g_autofree char *to = g_path_get_dirname(report->arrived->pdata[0]);
    return !from || report->is_replay || g_str_equal(from, to) || g_str_equal(to, self->folder);
}

static void on_done(GessoBrowser *self, const GessoDeedReport *report)
{
    g_ptr_array_foreach(report->left, refresh, self->catalogue);
    g_ptr_array_foreach(report->arrived, refresh, self->catalogue);
    g_ptr_array_foreach(report->rewritten, refresh, self->catalogue);
    if (report->arrived->len > 0 && is_worth_showing(self, report)) {
        GStrv paths = g_new0(char *, report->arrived->len + 1);
        for (guint i = 0; i < report->arrived->len; i++)
            paths[i] = g_strdup(report->arrived->pdata[i]);
        await(self, paths, report->kind == GESSO_DEED_NEW && !report->is_replay);
    }
    g_signal_emit_by_name(self, "done", report);
    g_signal_emit_by_name(self, "history-changed");
}

static void close_project(GessoBrowser *self)
{
    g_ptr_array_set_size(self->shown, 0);
    if (self->budgets)
        g_signal_handlers_disconnect_by_data(self->budgets, self);
    g_clear_object(&self->budgets);
    g_clear_pointer(&self->catalogue, gesso_catalogue_close);
    g_clear_pointer(&self->clerk, gesso_clerk_close);
    g_clear_pointer(&self->project, g_free);
    g_clear_pointer(&self->folder, g_free);
}

void gesso_browser_set_project(GessoBrowser *browser, const char *folder)
{
    g_autoptr(GessoInventory) former = g_steal_pointer(&browser->inventory);
    close_project(browser);
    if (folder) {
        browser->project = g_strdup(folder);
        browser->folder = g_strdup(folder);
        browser->catalogue = gesso_catalogue_new(browser->store, folder);
        browser->clerk = gesso_clerk_new(browser->store, folder);
        browser->budgets = gesso_budget_watch_new(browser->store, folder);
        const GConnectFlags swapped = G_CONNECT_SWAPPED;
        g_signal_connect_object(browser->budgets, "changed", G_CALLBACK(on_budgets_changed), browser, swapped);
        g_signal_connect_object(browser->catalogue, "changed", G_CALLBACK(on_listed), browser, swapped);
        g_signal_connect_object(browser->catalogue, "file-changed", G_CALLBACK(on_file_changed), browser, swapped);
        g_signal_connect_object(browser->clerk, "moved", G_CALLBACK(on_moved), browser, swapped);
        g_signal_connect_object(browser->clerk, "done", G_CALLBACK(on_done), browser, swapped);
    }
    replace_text(&browser->search, "");
    gesso_browser_set_filters(browser, 0);
    g_signal_emit_by_name(browser, "inventory-changed");
    g_signal_emit_by_name(browser, "history-changed");
}

bool gesso_browser_is_busy(GessoBrowser *browser)
{
    return browser->project && (gesso_catalogue_is_busy(browser->catalogue) || gesso_clerk_is_busy(browser->clerk) ||
                                !gesso_budget_watch_is_settled(browser->budgets));
}

GessoBrowser *gesso_browser_new(GessoStore *store)
{
    GessoBrowser *self = g_object_new(GESSO_TYPE_BROWSER, NULL);
    self->store = store;
    return self;
}

static void finalize(GObject *object)
{
    GessoBrowser *self = GESSO_BROWSER(object);
    close_project(self);
    g_clear_pointer(&self->inventory, gesso_inventory_unref);
    g_ptr_array_unref(self->shown);
    g_hash_table_unref(self->selection);
    g_strfreev(self->awaited);
    g_free(self->search);
    G_OBJECT_CLASS(gesso_browser_parent_class)->finalize(object);
}

static void gesso_browser_class_init(GessoBrowserClass *class)
{
    static const char *const plain[] = {"inventory-changed", "shown-changed",   "selection-changed",
                                        "cursor-moved",      "history-changed", "naming-wanted"};
    const GType type = G_TYPE_FROM_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        g_signal_new(plain[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("file-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    g_signal_new("moved", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("done", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void gesso_browser_init(GessoBrowser *self)
{
    self->search = g_strdup("");
    self->shown = g_ptr_array_new();
    self->selection = new_selection();
    self->cursor = -1;
    self->anchor = -1;
}
