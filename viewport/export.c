/* Whole pictures from the render thread, each through a channel of its own. */
#include "viewport/channel.h"

typedef struct {
    GTask *task;
    GessoChannel *channel;
    GSource *cancellation;
} Export;

static void end_export(Export *export)
{
    if (export->cancellation) {
        g_source_destroy(export->cancellation);
        g_source_unref(export->cancellation);
    }
    gesso_channel_close(export->channel);
    g_object_unref(export->task);
    g_free(export);
}

static void on_frame(const GessoFrame *frame, gpointer data)
{
    Export *export = data;
    if (frame->failure)
        g_task_return_new_error(export->task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", frame->failure);
    else
        g_task_return_pointer(export->task, gesso_image_ref(frame->image), (GDestroyNotify)gesso_image_unref);
    end_export(export);
}

static gboolean on_cancelled(GCancellable *cancellable, gpointer data)
{
    Export *export = data;
    g_task_return_error_if_cancelled(export->task);
    end_export(export);
    return G_SOURCE_REMOVE;
}

void gesso_render_thread_draw_async(GessoRenderThread *thread, GessoScene *scene, int width, int height,
                                    GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
    g_return_if_fail(scene && width > 0 && height > 0);
    Export *export = g_new0(Export, 1);
    export->task = g_task_new(thread, cancellable, callback, data);
    export->channel = gesso_channel_open(thread, on_frame, export);
    if (cancellable) {
        export->cancellation = g_cancellable_source_new(cancellable);
        g_source_set_callback(export->cancellation, G_SOURCE_FUNC(on_cancelled), export, NULL);
        g_source_attach(export->cancellation, g_task_get_context(export->task));
    }
    gesso_channel_send(export->channel, &(GessoOrder){.scene = scene, .width = width, .height = height, .exact = true});
}

GessoImage *gesso_render_thread_draw_finish(GessoRenderThread *thread, GAsyncResult *result, GError **error)
{
    g_return_val_if_fail(g_task_is_valid(result, thread), NULL);
    return g_task_propagate_pointer(G_TASK(result), error);
}
