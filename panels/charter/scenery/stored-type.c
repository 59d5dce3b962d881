#include "panels/charter/scenery/stored-type.h"

typedef struct {
    GessoStoredType *stored;
    char *path;
    GessoFont *font;
    char *failure;
    GCancellable *load; /* While it is on its way. */
} Font;

struct GessoStoredType {
    const GessoServices *services;
    void (*changed)(gpointer);
    gpointer owner;
    GHashTable *fonts, *images; /* Font and GessoAsset, by path. */
};

static void read_font(GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoFont *font = gesso_font_read(path, problems);
    if (font)
        g_task_return_pointer(task, font, (GDestroyNotify)gesso_font_unref);
    else
        g_task_return_new_error(task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s",
                                gesso_diagnostics_get_first_error(problems)->message);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    GessoFont *read = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    Font *font = data;
    gesso_font_unref(font->font);
    font->font = read;
    g_free(font->failure);
    font->failure = error ? g_strdup(error->message) : NULL;
    g_clear_object(&font->load);
    font->stored->changed(font->stored->owner);
}

static void load(Font *font)
{
    g_cancellable_cancel(font->load);
    g_clear_object(&font->load);
    font->load = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, font->load, on_read, font);
    g_task_set_task_data(task, g_strdup(font->path), g_free);
    g_task_run_in_thread(task, read_font);
}

static void free_font(gpointer data)
{
    Font *font = data;
    g_cancellable_cancel(font->load);
    g_clear_object(&font->load);
    gesso_store_unwatch(font->stored->services->store, font->path);
    gesso_font_unref(font->font);
    g_free(font->failure);
    g_free(font->path);
    g_free(font);
}

GessoStoredType *gesso_stored_type_new(const GessoServices *services, void (*changed)(gpointer), gpointer owner)
{
    GessoStoredType *stored = g_new(GessoStoredType, 1);
    *stored =
        (GessoStoredType){services, changed, owner, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_font),
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gesso_asset_unref)};
    return stored;
}

void gesso_stored_type_free(GessoStoredType *stored)
{
    g_hash_table_unref(stored->fonts);
    g_hash_table_unref(stored->images);
    g_free(stored);
}

GessoFont *gesso_stored_type_find_font(GessoStoredType *stored, const char *path)
{
    Font *font = g_hash_table_lookup(stored->fonts, path);
    if (!font) {
        font = g_new(Font, 1);
        *font = (Font){stored, .path = g_strdup(path)};
        g_hash_table_insert(stored->fonts, font->path, font);
        gesso_store_watch(stored->services->store, path);
        load(font);
    }
    return font->font;
}

GessoImage *gesso_stored_type_find_image(GessoStoredType *stored, const char *path)
{
    GessoAsset *asset = g_hash_table_lookup(stored->images, path);
    if (!asset) {
        asset = gesso_assets_open(stored->services->assets, GESSO_ASSET_IMAGE, path);
        g_hash_table_insert(stored->images, g_strdup(path), asset);
    }
    return asset->image;
}

void gesso_stored_type_follow_file(GessoStoredType *stored, const char *path)
{
    Font *font = g_hash_table_lookup(stored->fonts, path);
    if (font)
        load(font);
}

void gesso_stored_type_follow_asset(GessoStoredType *stored, const char *path)
{
    if (g_hash_table_contains(stored->images, path))
        stored->changed(stored->owner);
}

static gboolean is_font_loading(gpointer path, gpointer font, gpointer data)
{
    return ((Font *)font)->load != NULL;
}

static gboolean is_image_loading(gpointer path, gpointer asset, gpointer data)
{
    return ((GessoAsset *)asset)->loading;
}

bool gesso_stored_type_is_busy(GessoStoredType *stored)
{
    return g_hash_table_find(stored->fonts, is_font_loading, NULL) ||
           g_hash_table_find(stored->images, is_image_loading, NULL);
}

const char *gesso_stored_type_get_failure(GessoStoredType *stored, const char *path)
{
    const Font *font = g_hash_table_lookup(stored->fonts, path);
    const GessoAsset *image = g_hash_table_lookup(stored->images, path);
    const char *failure = font ? font->failure : image ? image->failure : NULL;
    return failure && gesso_file_exists(NULL, path) ? failure : NULL;
}
