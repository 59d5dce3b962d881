#include "panels/widgets/session/clip-files.h"

#include "resources/xml/xml.h"

static GHashTable *new_asset_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)gesso_asset_unref);
}

void gesso_clip_files_init(GessoClipFiles *files, GessoAssets *assets)
{
    *files = (GessoClipFiles){.assets = assets, .by_path = new_asset_table()};
    gesso_clip_files_update(files, NULL, NULL);
}

static void forget_clips(GessoClipFiles *files)
{
    g_clear_pointer(&files->made_from, g_free);
    g_clear_pointer(&files->clips, g_array_unref);
    g_clear_pointer(&files->problems, gesso_diagnostics_free);
}

void gesso_clip_files_clear(GessoClipFiles *files)
{
    forget_clips(files);
    g_hash_table_unref(files->by_path);
}

static GessoModel *load(const char *path, GessoPlace asker, GessoDiagnostics *problems, void *data)
{
    const GessoClipFiles *files = data;
    const GessoAsset *asset = g_hash_table_lookup(files->by_path, path);
    g_autofree char *name = g_filename_display_basename(path);
    if (asset->failure)
        gesso_diagnostics_error(problems, asker, "cannot take clips from %s: %s", name, asset->failure);
    return asset->model ? gesso_model_ref(asset->model) : NULL;
}

static void open_file_of(GessoClipFiles *files, const GessoClipEntry *entry, GString *made_from)
{
    g_autofree char *text = gesso_xml_format(entry->node, GESSO_ENCODING_UTF8);
    g_string_append(made_from, text);
    if (!entry->file)
        return;
    GessoAsset *asset = gesso_assets_open(files->assets, GESSO_ASSET_MODEL, entry->file);
    g_hash_table_replace(files->by_path, asset->path, asset);
    g_string_append_printf(made_from, "%" G_GUINT64_FORMAT " %s", asset->model ? asset->model->serial : 0,
                           asset->failure ? asset->failure : "");
}

void gesso_clip_files_update(GessoClipFiles *files, const GessoActor *actor, const GessoModel *model)
{
    g_autoptr(GHashTable) former = files->by_path;
    g_autoptr(GString) made_from = g_string_new(NULL);
    files->by_path = new_asset_table();
    g_string_append_printf(made_from, "%" G_GUINT64_FORMAT, model ? model->serial : 0);
    for (guint i = 0; actor && i < actor->clips->len; i++)
        open_file_of(files, &g_array_index(actor->clips, GessoClipEntry, i), made_from);
    if (g_strcmp0(made_from->str, files->made_from) == 0)
        return;
    GessoDiagnostics *problems = gesso_diagnostics_new();
    GArray *clips = model ? gesso_repertoire_new(actor, model, load, files, problems)
                          : g_array_new(FALSE, FALSE, sizeof(GessoActorClip));
    forget_clips(files);
    files->made_from = g_strdup(made_from->str);
    files->clips = clips;
    files->problems = problems;
}

static gboolean is_loading(gpointer path, gpointer asset, gpointer data)
{
    return ((const GessoAsset *)asset)->loading;
}

bool gesso_clip_files_are_loading(const GessoClipFiles *files)
{
    return g_hash_table_find(files->by_path, is_loading, NULL);
}
