#include "panels/model/loading/lookahead.h"

#include "panels/model/loading/model-images.h"

#include <glib/gstdio.h>

typedef struct {
    char *path;
    GessoAsset *model;      /* NULL until its turn comes, and once it has proved too large. */
    uint64_t listed_serial; /* Of the model that `due` and `images` are of. */
    GArray *due;            /* Indices of the images still to ask for. */
    GPtrArray *images;      /* GessoAsset */
    bool is_given_up;
} Neighbour;

struct _GessoLookahead {
    GObject parent;
    GessoAssets *assets;
    size_t budget;
    GPtrArray *neighbours;
    bool paused;
};

G_DEFINE_FINAL_TYPE(GessoLookahead, gesso_lookahead, G_TYPE_OBJECT)

static guint model_loaded_signal;

static void free_neighbour(gpointer data)
{
    Neighbour *neighbour = data;
    g_ptr_array_unref(neighbour->images);
    g_clear_pointer(&neighbour->due, g_array_unref);
    g_clear_pointer(&neighbour->model, gesso_asset_unref);
    g_free(neighbour->path);
    g_free(neighbour);
}

static size_t measure_neighbour(const Neighbour *neighbour)
{
    const GessoModel *model = neighbour->model ? neighbour->model->model : NULL;
    size_t bytes = 0;
    for (guint i = 0; model && i < model->chunks->len; i++)
        bytes += neighbour->model->facts[i].bytes;
    for (guint i = 0; model && i < model->images->len; i++)
        if (gesso_model_get_image(model, i)->embedded)
            bytes += g_bytes_get_size(gesso_model_get_image(model, i)->embedded);
    for (guint i = 0; i < neighbour->images->len; i++) {
        const GessoAsset *asset = neighbour->images->pdata[i];
        bytes += asset->image ? asset->image->size : 0;
    }
    return bytes;
}

size_t gesso_lookahead_measure(GessoLookahead *lookahead)
{
    size_t bytes = 0;
    for (guint i = 0; i < lookahead->neighbours->len; i++)
        bytes += measure_neighbour(lookahead->neighbours->pdata[i]);
    return bytes;
}

/* From the least likely up, and of each the images before the model. */
static void trim(GessoLookahead *lookahead)
{
    for (guint i = lookahead->neighbours->len; i-- > 0 && gesso_lookahead_measure(lookahead) > lookahead->budget;) {
        Neighbour *neighbour = lookahead->neighbours->pdata[i];
        neighbour->is_given_up = true;
        while (neighbour->images->len > 0 && gesso_lookahead_measure(lookahead) > lookahead->budget)
            g_ptr_array_remove_index(neighbour->images, neighbour->images->len - 1);
        if (gesso_lookahead_measure(lookahead) > lookahead->budget)
            g_clear_pointer(&neighbour->model, gesso_asset_unref);
    }
}

static bool is_loading(const Neighbour *neighbour)
{
    for (guint i = 0; i < neighbour->images->len; i++)
        if (((const GessoAsset *)neighbour->images->pdata[i])->loading)
            return true;
    return neighbour->model && neighbour->model->loading;
}

bool gesso_lookahead_is_busy(GessoLookahead *lookahead)
{
    for (guint i = 0; i < lookahead->neighbours->len; i++)
        if (is_loading(lookahead->neighbours->pdata[i]))
            return true;
    return false;
}

static void list_images(GessoLookahead *lookahead, Neighbour *neighbour, GessoModel *model)
{
    neighbour->listed_serial = model->serial;
    g_ptr_array_set_size(neighbour->images, 0);
    g_clear_pointer(&neighbour->due, g_array_unref);
    neighbour->due = gesso_model_list_used_images(model);
    g_signal_emit(lookahead, model_loaded_signal, 0, model);
}

static bool fits(GessoLookahead *lookahead, const char *path)
{
    GStatBuf file;
    return g_stat(path, &file) == 0 && (size_t)file.st_size <= lookahead->budget / 2;
}

/* True once it has nothing to wait for. */
static bool load_more(GessoLookahead *lookahead, Neighbour *neighbour)
{
    if (!neighbour->model && fits(lookahead, neighbour->path))
        neighbour->model = gesso_assets_open(lookahead->assets, GESSO_ASSET_MODEL, neighbour->path);
    GessoModel *model = neighbour->model && !neighbour->model->loading ? neighbour->model->model : NULL;
    if (model && model->serial != neighbour->listed_serial)
        list_images(lookahead, neighbour, model);
    while (model && neighbour->due->len > 0 && !is_loading(neighbour)) {
        const int image = g_array_index(neighbour->due, int, 0);
        g_array_remove_index(neighbour->due, 0);
        const bool is_streamed = gesso_model_image_is_streamed(gesso_model_get_image(model, image));
        GessoAsset *asset = is_streamed ? NULL : gesso_assets_open_model_image(lookahead->assets, model, image);
        if (asset)
            g_ptr_array_add(neighbour->images, asset);
    }
    return !is_loading(neighbour);
}

static void advance(GessoLookahead *lookahead)
{
    bool goes_on = !lookahead->paused && !gesso_lookahead_is_busy(lookahead);
    trim(lookahead);
    for (guint i = 0; goes_on && i < lookahead->neighbours->len; i++) {
        Neighbour *neighbour = lookahead->neighbours->pdata[i];
        goes_on = neighbour->is_given_up || load_more(lookahead, neighbour);
    }
    trim(lookahead);
}

static gboolean has_path(gconstpointer neighbour, gconstpointer path)
{
    return g_str_equal(((const Neighbour *)neighbour)->path, path);
}

static Neighbour *take_neighbour(GPtrArray *old, const char *path)
{
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(old, path, has_path, &index))
        return g_ptr_array_steal_index(old, index);
    Neighbour *neighbour = g_new0(Neighbour, 1);
    neighbour->path = g_strdup(path);
    neighbour->images = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_asset_unref);
    return neighbour;
}

void gesso_lookahead_set_paths(GessoLookahead *lookahead, const char *const *paths)
{
    GPtrArray *old = lookahead->neighbours;
    lookahead->neighbours = g_ptr_array_new_with_free_func(free_neighbour);
    for (; *paths; paths++) {
        if (g_ptr_array_find_with_equal_func(lookahead->neighbours, *paths, has_path, NULL))
            continue;
        Neighbour *neighbour = take_neighbour(old, *paths);
        if (neighbour->is_given_up)
            neighbour->listed_serial = 0;
        neighbour->is_given_up = false;
        g_ptr_array_add(lookahead->neighbours, neighbour);
    }
    g_ptr_array_unref(old);
    advance(lookahead);
}

void gesso_lookahead_set_paused(GessoLookahead *lookahead, bool paused)
{
    if (paused == lookahead->paused)
        return;
    lookahead->paused = paused;
    advance(lookahead);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(GESSO_LOOKAHEAD(object)->neighbours);
    G_OBJECT_CLASS(gesso_lookahead_parent_class)->finalize(object);
}

static void gesso_lookahead_class_init(GessoLookaheadClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    model_loaded_signal = g_signal_new("model-loaded", GESSO_TYPE_LOOKAHEAD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                       G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void gesso_lookahead_init(GessoLookahead *lookahead)
{
    lookahead->neighbours = g_ptr_array_new_with_free_func(free_neighbour);
    lookahead->paused = true;
}

GessoLookahead *gesso_lookahead_new(GessoAssets *assets, size_t budget_bytes)
{
    GessoLookahead *lookahead = g_object_new(GESSO_TYPE_LOOKAHEAD, NULL);
    lookahead->assets = assets;
    lookahead->budget = budget_bytes;
    g_signal_connect_object(assets, "changed", G_CALLBACK(advance), lookahead, G_CONNECT_SWAPPED);
    return lookahead;
}
