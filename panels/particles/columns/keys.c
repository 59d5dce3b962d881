/* The keys of the columns. They count only while the columns have the focus, so they take none from another panel. */
#include "panels/particles/columns/columns-private.h"

#include "panels/particles/commands.h"

static bool is_own(const GessoCommand *command)
{
    return command->shortcut && *command->shortcut == '~' && g_str_has_prefix(command->menu, "Particles");
}

const char *gesso_columns_get_key(const char *action)
{
    for (const GessoCommand *command = gesso_particle_commands; command->action; command++)
        if (is_own(command) && g_str_equal(command->action, action))
            return command->shortcut + 1;
    return NULL;
}

static bool run_command(GessoEmitterColumns *columns, guint key, GdkModifierType modifiers)
{
    for (const GessoCommand *command = gesso_particle_commands; command->action; command++) {
        guint wanted = 0;
        GdkModifierType held = 0;
        if (!is_own(command) || !gtk_accelerator_parse(command->shortcut + 1, &wanted, &held) || wanted != key ||
            held != modifiers)
            continue;
        g_autofree char *name = NULL;
        g_autoptr(GVariant) target = NULL;
        g_action_parse_detailed_name(command->action, &name, &target, NULL);
        g_action_group_activate_action(G_ACTION_GROUP(columns->actions), name, target);
        return true;
    }
    return false;
}

static bool find_destination(GessoEmitterColumns *columns, guint key, GessoCell *cell)
{
    const int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    const int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (across == 0 && down == 0 && key != GDK_KEY_Home && key != GDK_KEY_End)
        return false;
    *cell = gesso_board_find_active(columns->board);
    if (cell->column < 0) {
        *cell = (GessoCell){0, 0};
        return true;
    }
    cell->column = CLAMP(cell->column + across, 0, gesso_board_count_columns(columns->board) - 1);
    const int last = gesso_board_count_modules(columns->board, cell->column);
    cell->row = key == GDK_KEY_Home ? 0 : CLAMP(key == GDK_KEY_End ? last : cell->row + down, 0, last);
    return true;
}

/* Under a layout with another alphabet, a shortcut goes by the Latin letter on the same key. */
static guint read_key(GtkWidget *widget, guint key, guint code)
{
    g_autofree guint *meanings = NULL;
    int count = 0;
    if (gdk_keyval_to_unicode(key) > 0xff &&
        gdk_display_map_keycode(gtk_widget_get_display(widget), code, NULL, &meanings, &count))
        for (int i = 0; i < count; i++)
            if (meanings[i] >= GDK_KEY_a && meanings[i] <= GDK_KEY_z)
                return meanings[i];
    return gdk_keyval_to_lower(key);
}

static gboolean on_key(GessoEmitterColumns *columns, guint key, guint code, GdkModifierType state)
{
    const GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask();
    GtkWidget *focus = gtk_widget_get_focus_child(GTK_WIDGET(columns->board));
    GessoCell cell = GESSO_NO_CELL;
    if (focus && !GESSO_IS_CARD(focus))
        return FALSE;
    if (run_command(columns, read_key(GTK_WIDGET(columns), key, code), modifiers))
        return TRUE;
    if (modifiers & ~GDK_SHIFT_MASK || !find_destination(columns, key, &cell))
        return FALSE;
    if (modifiers && cell.column >= 0)
        gesso_columns_select_up_to(columns, cell);
    else
        gesso_columns_select(columns, cell);
    return TRUE;
}

void gesso_columns_add_keys(GessoEmitterColumns *columns)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), columns);
    gtk_widget_add_controller(GTK_WIDGET(columns->board), keys);
}
