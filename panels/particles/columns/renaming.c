/* Renaming an emitter in its header. */
#include "panels/particles/columns/columns-private.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/pending.h"

/* Once only, as taking the entry away also takes the focus from it. */
static void finish(GtkWidget *entry, bool keep)
{
    g_autofree GessoNodeId *id = g_object_steal_data(G_OBJECT(entry), "emitter");
    GtkWidget *owner = gtk_widget_get_ancestor(entry, GESSO_TYPE_EMITTER_COLUMNS);
    if (!id || !owner)
        return;
    GessoEmitterColumns *columns = GESSO_EMITTER_COLUMNS(owner);
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
    gesso_board_cover_name(columns->board, *id, NULL);
    const GessoNode *emitter = gesso_particle_selection_find(columns->selection, *id);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (keep && emitter && *name && g_strcmp0(name, gesso_node_get(emitter, "name")) != 0)
        gesso_particle_edit_set(columns->document, emitter, "name", name, problems);
    gesso_columns_report(columns, problems);
}

static void accept(GtkWidget *entry)
{
    finish(entry, true);
}

static gboolean accept_later(gpointer entry)
{
    accept(entry);
    return G_SOURCE_REMOVE;
}

/* GTK is still moving the focus, and must not lose the widget that it moves from. */
static void on_left(GtkWidget *entry)
{
    g_idle_add_full(G_PRIORITY_HIGH, accept_later, g_object_ref(entry), g_object_unref);
}

static gboolean on_key(GtkWidget *entry, guint key)
{
    if (key == GDK_KEY_Escape)
        finish(entry, false);
    return key == GDK_KEY_Escape;
}

void gesso_columns_rename(GessoEmitterColumns *columns)
{
    const GessoCell cell = {gesso_board_find_active(columns->board).column, 0};
    GessoCard *header = gesso_board_get_card(columns->board, cell);
    if (!header)
        return;
    const GessoNodeId id = gesso_card_get_id(header);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", gesso_card_get_title(header), "width-chars", 1,
                                    "truncate-multiline", TRUE, NULL);
    g_object_set_data_full(G_OBJECT(entry), "emitter", g_memdup2(&id, sizeof id), g_free);
    gesso_set_accessible_name(entry, "Emitter name");
    gesso_set_hand_in(entry, accept);
    g_signal_connect(entry, "activate", G_CALLBACK(accept), NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_left), entry);
    gtk_widget_add_controller(entry, focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), entry);
    gtk_widget_add_controller(entry, keys);
    gesso_board_cover_name(columns->board, id, entry);
    gesso_board_reveal(columns->board, cell);
    gtk_widget_grab_focus(entry);
}
