#include "resources/worker/assets.h"

#include "resources/worker/worker.h"

struct _GessoAssets {
    GObject parent;
    GessoStore *store;
    GessoWorker *worker;
    GHashTable *by_path[GESSO_ASSET_KIND_COUNT]; /* Of Entry, not owned. */
};

typedef struct {
    GessoAsset asset;
    GessoAssets *owner;
    GCancellable *load;
} Entry;

G_DEFINE_FINAL_TYPE(GessoAssets, gesso_assets, G_TYPE_OBJECT)

static guint changed_signal;

static void clear_content(GessoAsset *asset)
{
    g_clear_pointer(&asset->image, gesso_image_unref);
    g_clear_pointer(&asset->thumbnail, gesso_image_unref);
    g_clear_pointer(&asset->mesh, gesso_mesh_unref);
    g_clear_pointer(&asset->environment, gesso_environment_unref);
}

static void read_content(GessoAsset *asset, GessoReader *reply)
{
    clear_content(asset);
    if (asset->kind == GESSO_ASSET_IMAGE) {
        asset->image = gesso_image_read(reply);
        asset->thumbnail = gesso_image_read(reply);
    } else if (asset->kind == GESSO_ASSET_MESH) {
        asset->mesh = gesso_mesh_read(reply);
    } else {
        asset->environment = gesso_environment_read(reply);
    }
}

static void on_loaded(GObject *worker, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoReader reply;
    if (!gesso_worker_call_finish(result, &reply, problems))
        return;
    Entry *entry = data;
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(problems);
    g_free(entry->asset.failure);
    entry->asset.failure = error ? g_strdup(error->message) : NULL;
    entry->asset.loading = false;
    if (!error)
        read_content(&entry->asset, &reply);
    /* A handler may drop the last reference to the asset. */
    g_autofree char *path = g_strdup(entry->asset.path);
    g_signal_emit(entry->owner, changed_signal, 0, path);
}

static void load(Entry *entry)
{
    static const char *const jobs[GESSO_ASSET_KIND_COUNT] = {GESSO_JOB_IMAGE, GESSO_JOB_MESH, GESSO_JOB_ENVIRONMENT};
    GessoAsset *asset = &entry->asset;
    g_cancellable_cancel(entry->load);
    g_clear_object(&entry->load);
    entry->load = g_cancellable_new();
    asset->loading = true;
    GByteArray *request = gesso_request_new(jobs[asset->kind]);
    gesso_write_string(request, asset->path);
    const bool is_mesh = asset->kind == GESSO_ASSET_MESH;
    const GessoActivity *activity = is_mesh ? &gesso_activity_load_model : &gesso_activity_load_image;
    gesso_worker_call_async(entry->owner->worker, request, activity, asset->path, entry->load, on_loaded, entry);
}

static void on_file_changed(GessoAssets *assets, const char *path, gboolean edited)
{
    for (int kind = 0; kind < GESSO_ASSET_KIND_COUNT; kind++) {
        Entry *entry = g_hash_table_lookup(assets->by_path[kind], path);
        if (entry)
            load(entry);
    }
}

GessoAsset *gesso_assets_open(GessoAssets *assets, GessoAssetKind kind, const char *path)
{
    Entry *entry = g_hash_table_lookup(assets->by_path[kind], path);
    if (entry)
        return g_rc_box_acquire(&entry->asset);
    entry = g_rc_box_new0(Entry);
    entry->asset.kind = kind;
    entry->asset.path = g_strdup(path);
    entry->owner = g_object_ref(assets);
    g_hash_table_insert(assets->by_path[kind], entry->asset.path, entry);
    gesso_store_watch(assets->store, path);
    load(entry);
    return &entry->asset;
}

static void clear_entry(gpointer data)
{
    Entry *entry = data;
    g_cancellable_cancel(entry->load);
    g_object_unref(entry->load);
    g_hash_table_remove(entry->owner->by_path[entry->asset.kind], entry->asset.path);
    gesso_store_unwatch(entry->owner->store, entry->asset.path);
    g_object_unref(entry->owner);
    clear_content(&entry->asset);
    g_free(entry->asset.failure);
    g_free(entry->asset.path);
}

void gesso_asset_unref(GessoAsset *asset)
{
    g_rc_box_release_full(asset, clear_entry);
}

void gesso_assets_warm_up(GessoAssets *assets)
{
    gesso_worker_start(assets->worker);
}

static void finalize(GObject *object)
{
    GessoAssets *assets = GESSO_ASSETS(object);
    for (int kind = 0; kind < GESSO_ASSET_KIND_COUNT; kind++)
        g_hash_table_unref(assets->by_path[kind]);
    g_object_unref(assets->worker);
    g_object_unref(assets->store);
    G_OBJECT_CLASS(gesso_assets_parent_class)->finalize(object);
}

static void gesso_assets_class_init(GessoAssetsClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal = g_signal_new("changed", GESSO_TYPE_ASSETS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                                  G_TYPE_STRING);
}

static void gesso_assets_init(GessoAssets *assets)
{
    for (int kind = 0; kind < GESSO_ASSET_KIND_COUNT; kind++)
        assets->by_path[kind] = g_hash_table_new(g_str_hash, g_str_equal);
    assets->worker = gesso_worker_new(false);
}

GessoAssets *gesso_assets_new(GessoStore *store)
{
    GessoAssets *assets = g_object_new(GESSO_TYPE_ASSETS, NULL);
    assets->store = g_object_ref(store);
    g_signal_connect_object(store, "file-changed", G_CALLBACK(on_file_changed), assets, G_CONNECT_SWAPPED);
    return assets;
}
