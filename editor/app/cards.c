#include "editor/app/cards.h"

#include "panels/widgets/controls.h"

enum { CARD_WIDTH = 140, WIDE_CARD_WIDTH = 200, PICTURE_HEIGHT = 140, WIDE_PICTURE_HEIGHT = 154, READ_WIDTH = 288 };

GtkWidget *gesso_welcome_label_new(const char *text, const char *style, PangoEllipsizeMode ellipsis)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "ellipsize", ellipsis, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *gesso_welcome_note_new(const char *text)
{
    GtkWidget *note = gesso_welcome_label_new(text, "note", PANGO_ELLIPSIZE_END);
    g_object_set(note, "wrap", TRUE, "lines", 3, "yalign", 0.0F, NULL);
    return note;
}

typedef struct {
    char *path;
    int width;
} Reading;

static void free_reading(gpointer data)
{
    g_free(((Reading *)data)->path);
    g_free(data);
}

static void read_picture(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
    const Reading *reading = data;
    g_task_return_pointer(task, gdk_pixbuf_new_from_file_at_scale(reading->path, reading->width, -1, TRUE, NULL),
                          g_object_unref);
}

/* The task holds no widget, which its thread could be the last to let go of. */
static void on_picture_read(GObject *unused, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkPicture) picture = data;
    g_autoptr(GdkPixbuf) pixels = g_task_propagate_pointer(G_TASK(result), NULL);
    g_autoptr(GdkTexture) texture = pixels ? gdk_texture_new_for_pixbuf(pixels) : NULL;
    gtk_picture_set_paintable(picture, GDK_PAINTABLE(texture));
}

static void on_first_mapped(GtkWidget *picture, const char *path)
{
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){g_strdup(path), READ_WIDTH * gtk_widget_get_scale_factor(picture)};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_picture_read, g_object_ref(picture));
    g_task_set_task_data(task, reading, free_reading);
    g_task_set_priority(task, G_PRIORITY_LOW);
    g_task_run_in_thread(task, read_picture);
    g_signal_handlers_disconnect_by_data(picture, (gpointer)path);
}

static void free_path(gpointer path, GClosure *closure)
{
    g_free(path);
}

static GtkWidget *make_picture(const GessoCard *card)
{
    g_autoptr(GdkTexture) texture =
        card->picture && !card->is_wide ? gdk_texture_new_from_filename(card->picture, NULL) : NULL;
    if (!texture && !card->is_wide)
        return g_object_new(GTK_TYPE_IMAGE, "icon-name", "gesso-material-symbolic", "pixel-size", 48, NULL);
    GtkWidget *picture =
        g_object_new(GTK_TYPE_PICTURE, "paintable", texture, "content-fit", GTK_CONTENT_FIT_COVER, NULL);
    if (card->is_wide)
        g_signal_connect_data(picture, "map", G_CALLBACK(on_first_mapped), g_strdup(card->picture), free_path, 0);
    return picture;
}

/* In an overlay, so that the size of the file does not become the size of the card. */
static GtkWidget *make_thumbnail(const GessoCard *card)
{
    GtkWidget *frame =
        g_object_new(GTK_TYPE_OVERLAY, "height-request", card->is_wide ? WIDE_PICTURE_HEIGHT : PICTURE_HEIGHT,
                     "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(frame, "thumbnail");
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), make_picture(card));
    return frame;
}

GtkWidget *gesso_cards_new(const char *name, bool are_wide)
{
    GtkWidget *cards =
        g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE, "column-spacing", 12,
                     "row-spacing", 12, "max-children-per-line", are_wide ? 5 : 6, NULL);
    gesso_set_accessible_name(cards, name);
    return cards;
}

void gesso_cards_add(GtkWidget *cards, const GessoCard *card)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(content), make_thumbnail(card));
    gtk_box_append(GTK_BOX(content), gesso_welcome_label_new(card->title, "heading", PANGO_ELLIPSIZE_END));
    gtk_box_append(GTK_BOX(content), gesso_welcome_note_new(card->note));
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "child", content, "width-request", card->is_wide ? WIDE_CARD_WIDTH : CARD_WIDTH,
                     "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(button, "card");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", card->target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), card->action);
    gesso_set_accessible_name(button, card->title);
    GtkWidget *cell = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL);
    gesso_set_accessible_name(cell, card->title);
    gtk_flow_box_append(GTK_FLOW_BOX(cards), cell);
}
