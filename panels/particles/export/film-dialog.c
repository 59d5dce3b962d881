#include "panels/particles/export/film-dialog.h"

#include "panels/particles/export/film-view.h"
#include "panels/particles/export/film-writer.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/inspector.h"
#include "panels/widgets/pending.h"
#include "resources/core/paths.h"

enum { INSPECTOR_WIDTH = 300, MARGIN = 12 };

struct _GessoFilmDialog {
    AdwWindow parent;
    GessoFilmSet set;
    GessoFilmSettings *settings;
    char *path; /* The one to offer, until one is chosen. */
    GessoFilmWriter *writer;
    GessoFilmView *view;
    GtkWidget *inspector, *summary, *progress, *export_button;
};

G_DEFINE_FINAL_TYPE(GessoFilmDialog, gesso_film_dialog, ADW_TYPE_WINDOW)

static void say(GessoFilmDialog *dialog, const char *text, bool is_error)
{
    gesso_set_label_text(dialog->summary, text);
    gesso_set_css_class(dialog->summary, "error", is_error);
    gesso_set_css_class(dialog->summary, "dim-label", !is_error);
}

static char *summarise(const GessoFilm *film)
{
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(rate, sizeof rate, "%.3g", film->frames / (film->end - film->start));
    if (film->kind == GESSO_FILM_SEQUENCE)
        return g_strdup_printf("%d files, to play at %s frames a second", film->frames, rate);
    return g_strdup_printf("%d frames on a sheet of %d × %d pixels, to play at %s frames a second", film->frames,
                           film->width * film->grid.columns, film->height * film->grid.rows, rate);
}

static void update(GessoFilmDialog *dialog)
{
    const GessoFilm film = gesso_film_settings_get_film(dialog->settings);
    const char *fault = gesso_film_find_fault(&film);
    g_autofree char *summary = fault ? NULL : summarise(&film);
    say(dialog, fault ? fault : summary, fault);
    gtk_widget_set_sensitive(dialog->export_button, !fault && !dialog->writer);
    gtk_widget_set_sensitive(dialog->inspector, !dialog->writer);
    gtk_widget_set_opacity(dialog->progress, dialog->writer ? 1 : 0);
    if (fault || dialog->writer)
        gesso_film_view_stop(dialog->view);
    else
        gesso_film_view_show(dialog->view, &dialog->set, &film);
}

static void on_progressed(GessoFilmDialog *dialog, int done)
{
    const int frames = gesso_film_settings_get_film(dialog->settings).frames;
    g_autofree char *text = g_strdup_printf("Drawing frame %d of %d…", done + 1, frames);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(dialog->progress), (double)done / frames);
    say(dialog, text, false);
}

static void stop_writing(GessoFilmDialog *dialog)
{
    g_clear_pointer(&dialog->writer, gesso_film_writer_drop);
    update(dialog);
}

static void on_ended(GessoFilmDialog *dialog, const char *failure)
{
    if (!failure) {
        gtk_window_destroy(GTK_WINDOW(dialog));
        return;
    }
    g_autofree char *text = g_strconcat("Could not export: ", failure, NULL);
    stop_writing(dialog);
    say(dialog, text, true);
}

static void write_film(GessoFilmDialog *dialog)
{
    const GessoFilm film = gesso_film_settings_get_film(dialog->settings);
    dialog->writer = gesso_film_writer_new(&dialog->set, &film, dialog->path);
    g_signal_connect_object(dialog->writer, "progressed", G_CALLBACK(on_progressed), dialog, G_CONNECT_SWAPPED);
    g_signal_connect_object(dialog->writer, "ended", G_CALLBACK(on_ended), dialog, G_CONNECT_SWAPPED);
    update(dialog);
    on_progressed(dialog, 0);
}

static void confirm_replacing(GessoFilmDialog *dialog, const char *existing)
{
    g_autofree char *name = g_filename_display_basename(existing);
    AdwMessageDialog *question = ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(dialog), "Replace Files?", NULL));
    adw_message_dialog_format_body(question, "“%s” exists already. Exporting overwrites it and the frames after it.",
                                   name);
    adw_message_dialog_add_responses(question, "cancel", "_Cancel", "replace", "_Replace", NULL);
    adw_message_dialog_set_response_appearance(question, "replace", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_default_response(question, "cancel");
    g_signal_connect_object(question, "response::replace", G_CALLBACK(write_film), dialog, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(question));
}

/* The file dialog has asked about the name that it gave, but knows nothing of names that are made from that one. */
static void on_file_chosen(GtkWidget *widget, const char *path, gpointer data)
{
    GessoFilmDialog *dialog = GESSO_FILM_DIALOG(widget);
    if (!path)
        return;
    g_free(dialog->path);
    dialog->path = g_strconcat(path, gesso_path_has_suffix(path, ".png") ? "" : ".png", NULL);
    const GessoFilm film = gesso_film_settings_get_film(dialog->settings);
    g_autofree char *existing = gesso_film_find_existing(&film, dialog->path);
    if (existing && !g_str_equal(existing, path))
        confirm_replacing(dialog, existing);
    else
        write_film(dialog);
}

static void on_export(GessoFilmDialog *dialog)
{
    gesso_hand_in_edits(GTK_WIDGET(dialog));
    const GessoFileQuestion question = {gtk_window_get_title(GTK_WINDOW(dialog)), true, dialog->path, "PNG images",
                                        (const char *const[]){"png", NULL}};
    if (gtk_widget_get_sensitive(dialog->export_button))
        gesso_ask_for_file(GTK_WIDGET(dialog), &question, on_file_chosen, NULL);
}

static void on_cancel(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GessoFilmDialog *dialog = GESSO_FILM_DIALOG(widget);
    if (dialog->writer)
        stop_writing(dialog);
    else
        gtk_window_destroy(GTK_WINDOW(dialog));
}

/* Here and not on disposal, which a reference may put off until the page has gone. */
static void unrealize(GtkWidget *widget)
{
    GessoFilmDialog *dialog = GESSO_FILM_DIALOG(widget);
    g_signal_handlers_disconnect_by_data(dialog->settings, dialog);
    g_clear_pointer(&dialog->writer, gesso_film_writer_drop);
    gesso_film_view_stop(dialog->view);
    GTK_WIDGET_CLASS(gesso_film_dialog_parent_class)->unrealize(widget);
}

static void finalize(GObject *object)
{
    GessoFilmDialog *dialog = GESSO_FILM_DIALOG(object);
    g_object_unref(dialog->settings);
    g_free(dialog->path);
    G_OBJECT_CLASS(gesso_film_dialog_parent_class)->finalize(object);
}

static void gesso_film_dialog_class_init(GessoFilmDialogClass *type)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(type);
    G_OBJECT_CLASS(type)->finalize = finalize;
    widget->unrealize = unrealize;
    gtk_widget_class_install_action(widget, "export.cancel", NULL, on_cancel);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "export.cancel", NULL);
}

static void gesso_film_dialog_init(GessoFilmDialog *dialog)
{
}

static GtkWidget *new_header(GessoFilmDialog *dialog)
{
    AdwHeaderBar *header =
        g_object_new(ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE, "show-end-title-buttons", FALSE, NULL);
    dialog->export_button = gtk_button_new_with_mnemonic("_Export…");
    gtk_widget_add_css_class(dialog->export_button, "suggested-action");
    g_signal_connect_swapped(dialog->export_button, "clicked", G_CALLBACK(on_export), dialog);
    adw_header_bar_pack_start(header, g_object_new(GTK_TYPE_BUTTON, "label", "_Cancel", "use-underline", TRUE,
                                                   "action-name", "export.cancel", NULL));
    adw_header_bar_pack_end(header, dialog->export_button);
    return GTK_WIDGET(header);
}

static GtkWidget *new_body(GessoFilmDialog *dialog)
{
    dialog->view = GESSO_FILM_VIEW(gesso_film_view_new());
    dialog->summary = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "max-width-chars", 1, NULL);
    dialog->progress = gtk_progress_bar_new();
    gesso_set_accessible_name(dialog->progress, "Progress");
    GtkBox *left =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", MARGIN, "margin-start", MARGIN,
                     "margin-end", MARGIN, "margin-top", MARGIN, "margin-bottom", MARGIN, NULL);
    gtk_box_append(left, GTK_WIDGET(dialog->view));
    gtk_box_append(left, dialog->summary);
    gtk_box_append(left, dialog->progress);

    dialog->inspector = gesso_inspector_new(GESSO_SHEET(dialog->settings), dialog->set.services->assets);
    g_object_set(dialog->inspector, "width-request", INSPECTOR_WIDTH, "margin-top", MARGIN / 2, NULL);
    GtkWidget *body = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(body), GTK_WIDGET(left));
    gtk_box_append(GTK_BOX(body), gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    gtk_box_append(GTK_BOX(body), dialog->inspector);
    return body;
}

GtkWindow *gesso_film_dialog_new(const GessoFilmSet *set, GessoFilmSettings *settings, const char *suggestion)
{
    const bool is_sheet = gesso_film_settings_get_film(settings).kind == GESSO_FILM_SHEET;
    GessoFilmDialog *dialog = g_object_new(
        GESSO_TYPE_FILM_DIALOG, "title", is_sheet ? "Export Flipbook Sheet" : "Export Frame Sequence", "modal", TRUE,
        "resizable", FALSE, "transient-for", gtk_widget_get_root(GTK_WIDGET(set->page)), NULL);
    dialog->set = *set;
    dialog->settings = g_object_ref(settings);
    dialog->path = g_strdup(suggestion);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(content), new_header(dialog));
    gtk_box_append(GTK_BOX(content), new_body(dialog));
    adw_window_set_content(ADW_WINDOW(dialog), content);
    gtk_window_set_default_widget(GTK_WINDOW(dialog), dialog->export_button);
    g_signal_connect_object(settings, "values-changed", G_CALLBACK(update), dialog, G_CONNECT_SWAPPED);
    update(dialog);
    gtk_window_set_focus(GTK_WINDOW(dialog), dialog->export_button);
    return GTK_WINDOW(dialog);
}
