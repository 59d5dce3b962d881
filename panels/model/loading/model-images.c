#include "panels/model/loading/model-images.h"

#include "resources/cache/streaming.h"
#include "resources/core/paths.h"
#include "resources/formats/mips.h"
#include "resources/formats/txb.h"

#include <string.h>

typedef struct {
    bool is_used;
    GessoAsset *asset;
    GessoImage *stand_in;
    const char *streamed_path; /* Watched, or NULL. */
    GessoStreamedTexture *streamed;
    GessoDiagnostics *streamed_problems;
    int wanted_side;
} Slot;

struct _GessoModelImages {
    GObject parent;
    const GessoServices *services;
    GessoModel *model;
    Slot *slots;
    size_t budget;
    GessoStreamer *streamer; /* Made for the first built image. */
    GessoDiagnostics *streamer_problems;
    GSource *update; /* Any thread may make it ready. */
};

G_DEFINE_FINAL_TYPE(GessoModelImages, gesso_model_images, G_TYPE_OBJECT)

static guint changed_signal;

GArray *gesso_model_list_used_images(const GessoModel *model)
{
    GArray *used = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree bool *is_listed = g_new0(bool, model->images->len);
    for (int kind = 0; kind < GESSO_MAP_COUNT; kind++)
        for (guint i = 0; i < model->materials->len; i++) {
            const int image = gesso_model_get_material(model, i)->maps[kind].image;
            if (image < 0 || is_listed[image])
                continue;
            is_listed[image] = true;
            g_array_append_val(used, image);
        }
    return used;
}

bool gesso_model_image_is_streamed(const GessoModelImage *image)
{
    return !image->embedded && image->path && gesso_path_has_suffix(image->path, GESSO_TXB_SUFFIX);
}

static guint count_slots(GessoModelImages *images)
{
    return images->model ? images->model->images->len : 0;
}

static void ask_for_update(void *source)
{
    g_source_set_ready_time(source, 0);
}

static gboolean update_streamer(gpointer data)
{
    GessoModelImages *images = data;
    if (!images->streamer)
        return G_SOURCE_CONTINUE;
    const size_t problems_before = gesso_diagnostics_count(images->streamer_problems);
    for (guint i = 0; i < count_slots(images); i++)
        if (images->slots[i].streamed && images->slots[i].wanted_side > 0)
            gesso_streamed_texture_want(images->slots[i].streamed, images->slots[i].wanted_side);
    if (gesso_streamer_update(images->streamer, images->streamer_problems) ||
        gesso_diagnostics_count(images->streamer_problems) != problems_before)
        g_signal_emit(images, changed_signal, 0);
    return G_SOURCE_CONTINUE;
}

static void read_streamed(GessoModelImages *images, Slot *slot)
{
    if (!images->streamer)
        images->streamer = gesso_streamer_new(images->budget, ask_for_update, images->update);
    gesso_diagnostics_free(slot->streamed_problems);
    slot->streamed_problems = gesso_diagnostics_new();
    if (slot->streamed)
        gesso_streamed_texture_reload(slot->streamed, slot->streamed_problems);
    else
        slot->streamed = gesso_streamer_open(images->streamer, slot->streamed_path, slot->streamed_problems);
}

static void open_slot(GessoModelImages *images, int image)
{
    const GessoModelImage *source = gesso_model_get_image(images->model, image);
    Slot *slot = &images->slots[image];
    slot->is_used = true;
    if (!gesso_model_image_is_streamed(source)) {
        slot->asset = gesso_assets_open_model_image(images->services->assets, images->model, image);
        return;
    }
    slot->streamed_path = source->path;
    gesso_store_watch(images->services->store, source->path);
    read_streamed(images, slot);
}

static void free_slots(GessoModelImages *images, Slot *slots, guint count)
{
    for (guint i = 0; i < count; i++) {
        g_clear_pointer(&slots[i].asset, gesso_asset_unref);
        g_clear_pointer(&slots[i].stand_in, gesso_image_unref);
        g_clear_pointer(&slots[i].streamed, gesso_streamed_texture_unref);
        gesso_diagnostics_free(slots[i].streamed_problems);
        if (slots[i].streamed_path)
            gesso_store_unwatch(images->services->store, slots[i].streamed_path);
    }
    g_free(slots);
}

static GessoImage *get_loaded(const Slot *slot)
{
    return slot->asset && slot->asset->image ? slot->asset->image : slot->stand_in;
}

static void keep_stand_ins(GessoModelImages *images, const GessoModel *old_model, const Slot *old_slots)
{
    for (guint i = 0; i < MIN(count_slots(images), old_model->images->len); i++) {
        Slot *slot = &images->slots[i];
        GessoImage *old = get_loaded(&old_slots[i]);
        const char *name = gesso_model_get_image(images->model, i)->name;
        if (old && slot->asset && !slot->asset->image &&
            g_strcmp0(name, gesso_model_get_image(old_model, i)->name) == 0)
            slot->stand_in = gesso_image_ref(old);
    }
}

void gesso_model_images_set_model(GessoModelImages *images, GessoModel *model, bool is_reload)
{
    const guint old_count = count_slots(images);
    g_autoptr(GessoModel) old_model = images->model;
    Slot *old_slots = images->slots;
    images->model = model ? gesso_model_ref(model) : NULL;
    images->slots = g_new0(Slot, count_slots(images));
    gesso_diagnostics_free(images->streamer_problems);
    images->streamer_problems = gesso_diagnostics_new();
    g_autoptr(GArray) used = model ? gesso_model_list_used_images(model) : NULL;
    for (guint i = 0; used && i < used->len; i++)
        open_slot(images, g_array_index(used, int, i));
    if (is_reload && old_model)
        keep_stand_ins(images, old_model, old_slots);
    free_slots(images, old_slots, old_count);
}

void gesso_model_images_set_budget(GessoModelImages *images, size_t bytes)
{
    if (bytes == images->budget)
        return;
    images->budget = bytes;
    for (guint i = 0; i < count_slots(images); i++)
        g_clear_pointer(&images->slots[i].streamed, gesso_streamed_texture_unref);
    g_clear_pointer(&images->streamer, gesso_streamer_free);
    for (guint i = 0; i < count_slots(images); i++)
        if (images->slots[i].streamed_path)
            read_streamed(images, &images->slots[i]);
    ask_for_update(images->update);
    g_signal_emit(images, changed_signal, 0);
}

static GessoImageState get_state(const Slot *slot)
{
    if (!slot->is_used)
        return GESSO_IMAGE_UNUSED;
    if (slot->streamed_path)
        return gesso_diagnostics_count_errors(slot->streamed_problems) ? GESSO_IMAGE_UNREADABLE : GESSO_IMAGE_LOADED;
    if (!slot->asset)
        return GESSO_IMAGE_MISSING;
    if (slot->asset->loading)
        return GESSO_IMAGE_LOADING;
    return slot->asset->failure ? GESSO_IMAGE_UNREADABLE : GESSO_IMAGE_LOADED;
}

GessoImageReport gesso_model_images_report(GessoModelImages *images, int image)
{
    const Slot *slot = &images->slots[image];
    GessoImageReport report = {.state = get_state(slot)};
    report.image = slot->streamed ? gesso_streamed_texture_get_image(slot->streamed) : get_loaded(slot);
    report.shape = slot->streamed ? gesso_streamed_texture_get_shape(slot->streamed) : report.image;
    if (report.image) {
        report.bytes = gesso_image_measure_with_mips(report.shape);
        report.bytes_in_use = gesso_image_measure_with_mips(report.image);
    }
    return report;
}

bool gesso_model_images_are_streamed(GessoModelImages *images)
{
    return images->streamer && gesso_streamer_count_textures(images->streamer) > 0;
}

void gesso_model_images_want(GessoModelImages *images, const int *sides)
{
    for (guint i = 0; i < count_slots(images); i++) {
        if (images->slots[i].streamed && images->slots[i].wanted_side != sides[i])
            ask_for_update(images->update);
        images->slots[i].wanted_side = sides[i];
    }
}

bool gesso_model_images_are_loading(GessoModelImages *images)
{
    for (guint i = 0; i < count_slots(images); i++)
        if (get_state(&images->slots[i]) == GESSO_IMAGE_LOADING)
            return true;
    return images->streamer &&
           (g_source_get_ready_time(images->update) == 0 || gesso_streamer_is_busy(images->streamer));
}

void gesso_model_images_add_problems(GessoModelImages *images, const char *model_path, GessoDiagnostics *problems)
{
    for (guint i = 0; i < count_slots(images); i++) {
        const GessoAsset *asset = images->slots[i].asset;
        gesso_diagnostics_append(problems, images->slots[i].streamed_problems);
        if (asset && asset->kind == GESSO_ASSET_IMAGE)
            gesso_diagnostics_append(problems, asset->problems);
        else if (asset && asset->failure)
            gesso_diagnostics_error(problems, GESSO_IN_FILE(model_path), "embedded texture \"%s\": %s",
                                    gesso_model_get_image(images->model, i)->name, asset->failure);
    }
    gesso_diagnostics_append(problems, images->streamer_problems);
}

static void on_asset_changed(GessoModelImages *images, const char *path)
{
    bool is_ours = false;
    for (guint i = 0; i < count_slots(images); i++) {
        Slot *slot = &images->slots[i];
        if (!slot->asset || !g_str_equal(slot->asset->path, path))
            continue;
        g_clear_pointer(&slot->stand_in, gesso_image_unref);
        is_ours = true;
    }
    if (is_ours)
        g_signal_emit(images, changed_signal, 0);
}

static void on_file_changed(GessoModelImages *images, const char *path)
{
    bool is_ours = false;
    for (guint i = 0; i < count_slots(images); i++) {
        if (g_strcmp0(images->slots[i].streamed_path, path) != 0)
            continue;
        read_streamed(images, &images->slots[i]);
        is_ours = true;
    }
    if (!is_ours)
        return;
    gesso_diagnostics_free(images->streamer_problems);
    images->streamer_problems = gesso_diagnostics_new();
    ask_for_update(images->update);
    g_signal_emit(images, changed_signal, 0);
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer data)
{
    g_source_set_ready_time(source, -1);
    return callback(data);
}

static void finalize(GObject *object)
{
    GessoModelImages *images = GESSO_MODEL_IMAGES(object);
    free_slots(images, images->slots, count_slots(images));
    g_clear_pointer(&images->streamer, gesso_streamer_free);
    g_clear_pointer(&images->model, gesso_model_unref);
    gesso_diagnostics_free(images->streamer_problems);
    g_source_destroy(images->update);
    g_source_unref(images->update);
    G_OBJECT_CLASS(gesso_model_images_parent_class)->finalize(object);
}

static void gesso_model_images_class_init(GessoModelImagesClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_MODEL_IMAGES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_model_images_init(GessoModelImages *images)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    images->update = g_source_new(&functions, sizeof(GSource));
    g_source_set_priority(images->update, G_PRIORITY_DEFAULT_IDLE);
    g_source_set_callback(images->update, update_streamer, images, NULL);
    g_source_attach(images->update, NULL);
}

GessoModelImages *gesso_model_images_new(const GessoServices *services)
{
    GessoModelImages *images = g_object_new(GESSO_TYPE_MODEL_IMAGES, NULL);
    images->services = services;
    images->budget = (size_t)GESSO_USUAL_TEXTURE_BUDGET << 20;
    g_signal_connect_object(services->assets, "changed", G_CALLBACK(on_asset_changed), images, G_CONNECT_SWAPPED);
    g_signal_connect_object(services->store, "file-changed", G_CALLBACK(on_file_changed), images, G_CONNECT_SWAPPED);
    return images;
}
