#include "panels/particles/export/film-writer.h"

#include "resources/formats/image-file.h"

struct _GessoFilmWriter {
    GObject parent;
    GessoPage *page;
    GessoFilm film;
    char *path;
    GessoShoot *shoot; /* NULL once it has ended or is cancelled. */

    /* While a frame is being stored, these are that thread's. */
    int frame;
    GessoImage *image, *sheet;
    GessoFrameSequence *sequence;
    GessoDiagnostics *problems;
};

G_DEFINE_FINAL_TYPE(GessoFilmWriter, gesso_film_writer, G_TYPE_OBJECT)

static guint progressed_signal;
static guint ended_signal;

static bool is_last(const GessoFilmWriter *writer)
{
    return writer->frame == writer->film.frames - 1;
}

static void announce(const GessoFilmWriter *writer)
{
    const bool is_sheet = writer->film.kind == GESSO_FILM_SHEET;
    g_autofree char *first = is_sheet ? g_strdup(writer->path) : gesso_flipbook_name_frame(writer->path, 0);
    g_autofree char *name = g_filename_display_basename(first);
    g_autofree char *message = is_sheet || writer->film.frames == 1
                                   ? g_strdup_printf("Exported %s", name)
                                   : g_strdup_printf("Exported %d frames, from %s on", writer->film.frames, name);
    gesso_page_announce(writer->page, message, NULL);
}

static void end(GessoFilmWriter *writer, const char *failure)
{
    g_clear_pointer(&writer->shoot, gesso_shoot_free);
    g_clear_pointer(&writer->sequence, gesso_frame_sequence_free);
    g_clear_pointer(&writer->sheet, gesso_image_unref);
    if (!failure)
        announce(writer);
    g_signal_emit(writer, ended_signal, 0, failure);
}

static void store_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GessoFilmWriter *writer = source;
    if (writer->sequence) {
        if (gesso_frame_sequence_add(writer->sequence, writer->image, writer->problems) && is_last(writer))
            gesso_frame_sequence_finish(writer->sequence, writer->problems);
    } else {
        gesso_flipbook_paste(writer->sheet, writer->image, writer->frame);
        if (is_last(writer))
            gesso_image_save_png(writer->sheet, writer->path, writer->problems);
    }
    g_task_return_boolean(task, TRUE);
}

static void on_stored(GObject *source, GAsyncResult *result, gpointer data)
{
    GessoFilmWriter *writer = GESSO_FILM_WRITER(source);
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(writer->problems);
    g_clear_pointer(&writer->image, gesso_image_unref);
    if (!writer->shoot)
        return;
    if (error || is_last(writer)) {
        end(writer, error ? error->message : NULL);
        return;
    }
    gesso_shoot_go_on(writer->shoot);
    g_signal_emit(writer, progressed_signal, 0, writer->frame + 1);
}

static void on_shot(int frame, GessoImage *image, const char *failure, gpointer data)
{
    GessoFilmWriter *writer = data;
    if (!image) {
        end(writer, failure);
        return;
    }
    writer->frame = frame;
    writer->image = gesso_image_ref(image);
    g_autoptr(GTask) task = g_task_new(writer, NULL, on_stored, NULL);
    g_task_run_in_thread(task, store_in_thread);
}

void gesso_film_writer_drop(GessoFilmWriter *writer)
{
    g_clear_pointer(&writer->shoot, gesso_shoot_free);
    g_object_unref(writer);
}

static void finalize(GObject *object)
{
    GessoFilmWriter *writer = GESSO_FILM_WRITER(object);
    g_clear_pointer(&writer->sequence, gesso_frame_sequence_free);
    g_clear_pointer(&writer->sheet, gesso_image_unref);
    gesso_diagnostics_free(writer->problems);
    g_free(writer->path);
    G_OBJECT_CLASS(gesso_film_writer_parent_class)->finalize(object);
}

static void gesso_film_writer_class_init(GessoFilmWriterClass *type)
{
    const GType self = GESSO_TYPE_FILM_WRITER;
    const GSignalFlags last = G_SIGNAL_RUN_LAST;
    G_OBJECT_CLASS(type)->finalize = finalize;
    progressed_signal = g_signal_new("progressed", self, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
    ended_signal = g_signal_new("ended", self, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void gesso_film_writer_init(GessoFilmWriter *writer)
{
    writer->problems = gesso_diagnostics_new();
}

GessoFilmWriter *gesso_film_writer_new(const GessoFilmSet *set, const GessoFilm *film, const char *path)
{
    GessoFilmWriter *writer = g_object_new(GESSO_TYPE_FILM_WRITER, NULL);
    writer->page = set->page;
    writer->film = *film;
    writer->path = g_strdup(path);
    if (film->kind == GESSO_FILM_SHEET)
        writer->sheet = gesso_flipbook_new_sheet(film->grid, film->width, film->height);
    else
        writer->sequence = gesso_frame_sequence_new(path);
    writer->shoot = gesso_shoot_new(set, film, on_shot, writer);
    return writer;
}
