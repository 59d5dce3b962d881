#include "panels/charter/terrain/progress-note.h"

#include <adwaita.h>

#define TICK_MS 400

struct GessoProgressNote {
    GtkWidget *page; /* Weak. */
    const char *doing;
    float (*measure)(gpointer data);
    gpointer data;
    GCancellable *cancellable;
    AdwToast *toast; /* While it shows. */
    guint tick;
};

static void stop(GessoProgressNote *note)
{
    g_clear_handle_id(&note->tick, g_source_remove);
    if (note->toast)
        g_signal_handlers_disconnect_by_data(note->toast, note);
    g_clear_object(&note->toast);
}

static void dismiss(GessoProgressNote *note)
{
    g_autoptr(AdwToast) toast = note->toast ? g_object_ref(note->toast) : NULL;
    stop(note);
    if (toast)
        adw_toast_dismiss(toast);
}

/* It waits its turn: libadwaita 1.2 aborts if a toast of high priority is dismissed quickly. */
static void show(GessoProgressNote *note, GtkWidget *overlay, const char *title)
{
    note->toast = adw_toast_new(title);
    adw_toast_set_timeout(note->toast, 0);
    g_signal_connect_swapped(note->toast, "dismissed", G_CALLBACK(stop), note);
    if (note->cancellable) {
        adw_toast_set_button_label(note->toast, "Cancel");
        g_signal_connect_object(note->toast, "button-clicked", G_CALLBACK(g_cancellable_cancel), note->cancellable,
                                G_CONNECT_SWAPPED);
    }
    adw_toast_overlay_add_toast(ADW_TOAST_OVERLAY(overlay), g_object_ref(note->toast));
}

static gboolean on_tick(gpointer data)
{
    GessoProgressNote *note = data;
    GtkWidget *overlay = note->page ? gtk_widget_get_ancestor(note->page, ADW_TYPE_TOAST_OVERLAY) : NULL;
    const float progress = overlay && note->measure ? note->measure(note->data) : 0;
    if (!overlay || progress >= 1) {
        note->tick = 0;
        dismiss(note);
        return G_SOURCE_REMOVE;
    }
    g_autofree char *title = note->measure ? g_strdup_printf("%s… %d%%", note->doing, (int)(100 * progress))
                                           : g_strdup_printf("%s…", note->doing);
    if (note->toast)
        adw_toast_set_title(note->toast, title);
    else
        show(note, overlay, title);
    return G_SOURCE_CONTINUE;
}

GessoProgressNote *gesso_progress_note_new(GtkWidget *page, const char *doing, float (*measure)(gpointer data),
                                           gpointer data, GCancellable *cancellable)
{
    GessoProgressNote *note = g_new(GessoProgressNote, 1);
    *note = (GessoProgressNote){.doing = doing, .measure = measure, .data = data, .cancellable = cancellable};
    g_set_weak_pointer(&note->page, page);
    note->tick = g_timeout_add(TICK_MS, on_tick, note);
    return note;
}

void gesso_progress_note_free(GessoProgressNote *note)
{
    dismiss(note);
    g_clear_weak_pointer(&note->page);
    g_free(note);
}
