#include "panels/widgets/curves/commands.h"

#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/curves/shapes.h"
#include "panels/widgets/pending.h"

#define COMMANDS_KEY "gesso-curve-commands"

typedef struct {
    GtkWidget *editor;
    GessoTracks *tracks;
    GPtrArray *list; /* GessoCurveCommand. */
    GSimpleActionGroup *actions;
} Commands;

void gesso_run_add_key(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    if (!gesso_tracks_get_lead(tracks).track)
        gesso_keys_walk(tracks, 0, false);
    const GessoPoint lead = gesso_tracks_get_lead(tracks);
    if (lead.track)
        gesso_tracks_select(tracks, lead, true);
    if (!lead.track || !gesso_keys_add(tracks, lead.track, lead.line, gesso_keys_find_gap(lead.track)).track)
        gesso_flash_refusal(editor);
}

void gesso_run_delete_keys(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    if (!gesso_keys_delete(tracks))
        gesso_flash_refusal(editor);
}

void gesso_run_flip_time(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    gesso_shape_flip_time(gesso_tracks_get_current(tracks));
}

static void set_kind(GtkWidget *editor, GessoTracks *tracks, int kind)
{
    gesso_keys_set_kind(tracks, (GessoKeyKind)kind);
}

static bool has_kind(GtkWidget *editor, GessoTracks *tracks, int kind)
{
    for (GessoPoint point = {0}; gesso_tracks_next_selected(tracks, &point);)
        if ((int)gesso_track_get_key(point.track, point.key)->kind != kind)
            return false;
    return gesso_tracks_get_lead(tracks).track;
}

static void walk(GtkWidget *editor, GessoTracks *tracks, int distance)
{
    gesso_keys_walk(tracks, distance, false);
}

static void copy(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    g_autofree char *text = gesso_distribution_format(gesso_tracks_get_current(tracks)->curve);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(editor), text);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) editor = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    const Commands *commands = g_object_get_data(data, COMMANDS_KEY);
    GessoTrack *track = gesso_tracks_get_current(commands->tracks);
    if (!gtk_widget_get_root(editor) || !track)
        return;
    GessoDistribution *curve = gesso_shape_read(track, text);
    if (curve)
        gesso_tracks_replace(commands->tracks, curve, "Paste Curve");
    else
        gesso_flash_refusal(editor);
}

static void paste(GtkWidget *editor, GessoTracks *tracks, int argument)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(editor), NULL, on_clipboard_read, g_object_ref(editor));
}

static const GessoCurveCommand shared[] = {
    {"linear", "Make Linear", "1", "gesso-key-linear-symbolic", GESSO_NEEDS_KEY, true, set_kind, GESSO_KEY_LINEAR,
     has_kind},
    {"constant", "Make Constant", "2", "gesso-key-constant-symbolic", GESSO_NEEDS_KEY, true, set_kind,
     GESSO_KEY_CONSTANT, has_kind},
    {"cubic", "Make Cubic", "3", "gesso-key-cubic-symbolic", GESSO_NEEDS_KEY, true, set_kind, GESSO_KEY_CUBIC,
     has_kind},
    {"copy", "Copy Curve", "<Control>c", NULL, GESSO_NEEDS_CURVE, .run = copy},
    {"paste", "Paste Curve", "<Control>v", NULL, GESSO_NEEDS_TRACK, .run = paste},
    {"first", "Go to First", "Home KP_Home", NULL, GESSO_NEEDS_CURVE, .run = walk, -GESSO_MAX_KEYS},
    {"last", "Go to Last", "End KP_End", NULL, GESSO_NEEDS_CURVE, .run = walk, GESSO_MAX_KEYS},
    {0},
};

static const GessoCurveCommand *find_command(GtkWidget *editor, const char *name)
{
    const Commands *commands = g_object_get_data(G_OBJECT(editor), COMMANDS_KEY);
    for (guint i = 0; i < commands->list->len; i++) {
        const GessoCurveCommand *command = commands->list->pdata[i];
        if (g_str_equal(command->name, name))
            return command;
    }
    g_return_val_if_reached(shared);
}

static bool can_run(GessoTracks *tracks, const GessoCurveCommand *command)
{
    const GessoTrack *track = gesso_tracks_get_current(tracks);
    if (command->need == GESSO_NEEDS_KEY)
        return gesso_tracks_get_lead(tracks).track;
    return track && (track->curve || command->need == GESSO_NEEDS_TRACK);
}

static void show_states(GtkWidget *editor)
{
    const Commands *commands = g_object_get_data(G_OBJECT(editor), COMMANDS_KEY);
    GActionMap *actions = G_ACTION_MAP(commands->actions);
    for (guint i = 0; i < commands->list->len; i++) {
        const GessoCurveCommand *command = commands->list->pdata[i];
        gesso_action_enable(actions, command->name, can_run(commands->tracks, command));
        if (command->is_on)
            gesso_action_show_state(actions, command->name,
                                    g_variant_new_boolean(command->is_on(editor, commands->tracks, command->argument)));
    }
}

static void run_command(const Commands *commands, const GessoCurveCommand *command)
{
    g_autoptr(GessoTracks) tracks = g_object_ref(commands->tracks);
    gesso_hand_in_edits(commands->editor);
    if (!can_run(tracks, command))
        return;
    if (command->edits)
        gesso_tracks_begin(tracks, command->label);
    command->run(commands->editor, tracks, command->argument);
    if (command->edits)
        gesso_tracks_end(tracks, true);
    else
        gesso_tracks_notify(tracks);
}

static void on_activate(GAction *action, GVariant *parameter, const Commands *commands)
{
    run_command(commands, find_command(commands->editor, g_action_get_name(action)));
}

/* Shift counts only for letters, since some layouts need it for digits and signs. The event, if there is one, also
 * matches Ctrl+C in a layout that has no C. */
static bool has_key(const GessoCurveCommand *command, guint key, GdkModifierType modifiers, GdkEvent *event)
{
    const gunichar character = gdk_keyval_to_unicode(key);
    const bool is_sign = g_unichar_isgraph(character) && !g_unichar_isalpha(character);
    const GdkModifierType counted = gtk_accelerator_get_default_mod_mask() & ~(is_sign ? GDK_SHIFT_MASK : 0);
    g_auto(GStrv) shortcuts = g_strsplit(command->keys ? command->keys : "", " ", -1);
    for (char **shortcut = shortcuts; *shortcut; shortcut++) {
        guint wanted = 0;
        GdkModifierType held = 0;
        gtk_accelerator_parse(*shortcut, &wanted, &held);
        if (wanted == gdk_keyval_to_lower(key) && held == (modifiers & counted))
            return true;
        if (event && gdk_key_event_matches(event, wanted, held) != GDK_KEY_MATCH_NONE)
            return true;
    }
    return false;
}

/* A key is taken even if its command cannot run: the window's Delete would remove far more than was meant. */
static gboolean on_key_pressed(GtkEventController *keys, guint key, guint code, GdkModifierType modifiers,
                               const Commands *commands)
{
    for (guint i = 0; i < commands->list->len; i++) {
        const GessoCurveCommand *command = commands->list->pdata[i];
        if (has_key(command, key, modifiers, gtk_event_controller_get_current_event(keys))) {
            run_command(commands, command);
            return TRUE;
        }
    }
    return FALSE;
}

static void add_commands(Commands *commands, const GessoCurveCommand *command)
{
    for (; command->name; command++) {
        g_autoptr(GSimpleAction) action =
            g_simple_action_new_stateful(command->name, NULL, command->is_on ? g_variant_new_boolean(FALSE) : NULL);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), commands);
        g_action_map_add_action(G_ACTION_MAP(commands->actions), G_ACTION(action));
        g_ptr_array_add(commands->list, (gpointer)command);
    }
}

static void free_commands(gpointer data)
{
    Commands *commands = data;
    g_object_unref(commands->actions);
    g_object_unref(commands->tracks);
    g_ptr_array_unref(commands->list);
    g_free(commands);
}

/* Otherwise Delete, after a click on one of the buttons, would go to whatever had the focus before. */
static void on_pressed(GtkEventController *click, int presses, double x, double y, GtkWidget *home)
{
    if (!(gtk_widget_get_state_flags(gtk_event_controller_get_widget(click)) & GTK_STATE_FLAG_FOCUS_WITHIN))
        gtk_widget_grab_focus(home);
}

/* Again on each showing: GTK 4.8 disables the buttons of a docked editor's own actions when its tab is left. */
static void offer_actions(GtkWidget *editor, GActionGroup *actions)
{
    gtk_widget_insert_action_group(editor, "curve", actions);
}

void gesso_curve_commands_install(GtkWidget *editor, GtkWidget *home, GessoTracks *tracks, const GessoCurveCommand *own)
{
    Commands *commands = g_new(Commands, 1);
    *commands = (Commands){editor, g_object_ref(tracks), g_ptr_array_new(), g_simple_action_group_new()};
    g_object_set_data_full(G_OBJECT(editor), COMMANDS_KEY, commands, free_commands);
    add_commands(commands, own);
    add_commands(commands, shared);
    offer_actions(editor, G_ACTION_GROUP(commands->actions));
    g_signal_connect(editor, "map", G_CALLBACK(offer_actions), commands->actions);
    g_signal_connect_object(tracks, "changed", G_CALLBACK(show_states), editor, G_CONNECT_SWAPPED);
    show_states(editor);

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), commands);
    gtk_widget_add_controller(editor, keys);

    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect_object(click, "pressed", G_CALLBACK(on_pressed), home, 0);
    gtk_widget_add_controller(editor, click);
}

static char *get_first_shortcut(const GessoCurveCommand *command)
{
    return command->keys ? g_strndup(command->keys, strcspn(command->keys, " ")) : NULL;
}

GtkWidget *gesso_curve_commands_make_button(GtkWidget *editor, const char *name)
{
    const GessoCurveCommand *command = find_command(editor, name);
    g_autofree char *action = g_strconcat("curve.", name, NULL);
    GtkWidget *button = command->is_on ? gesso_icon_toggle_new(command->icon, command->label, action)
                                       : gesso_icon_button_new(command->icon, command->label, action);
    g_autofree char *shortcut = get_first_shortcut(command);
    guint key = 0;
    GdkModifierType modifiers = 0;
    if (shortcut && gtk_accelerator_parse(shortcut, &key, &modifiers)) {
        g_autofree char *keys = gtk_accelerator_get_label(key, modifiers);
        g_autofree char *tip = g_strdup_printf("%s (%s)", command->label, keys);
        gtk_widget_set_tooltip_text(button, tip);
    }
    return button;
}

void gesso_curve_commands_append(GtkWidget *editor, GMenu *menu, const char *names)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        const GessoCurveCommand *command = find_command(editor, *name);
        g_autofree char *action = g_strconcat("curve.", *name, NULL);
        g_autofree char *shortcut = get_first_shortcut(command);
        g_autoptr(GMenuItem) item = g_menu_item_new(command->label, action);
        if (shortcut)
            g_menu_item_set_attribute(item, "accel", "s", shortcut);
        g_menu_append_item(section, item);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}
