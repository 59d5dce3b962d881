#include "panels/widgets/number-field.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/number-scale.h"
#include "panels/widgets/pending.h"
#include "panels/widgets/sums.h"
#include "resources/core/numbers.h"

#include <math.h>

#define DRAG_THRESHOLD 3
#define TEXT_MARGIN 2
#define CAPTION_MARGIN 7
#define WIDTH_FOR_CAPTION 68
#define WIDTH_FOR_UNIT 60
#define MOST_DIGITS_DROPPED 4

typedef enum {
    RESTING,
    PRESSED, /* A click or a drag; the pointer has not moved far enough to tell. */
    DRAGGING,
    STEPPING, /* An arrow key is down. */
    TYPING,
} State;

struct _GessoNumberField {
    GtkRange parent;
    GessoNumberScale scale;
    char *unit, *caption;
    double value;
    bool is_mixed;
    State state;
    GessoScrub scrub;
    double dragged;  /* Pixels, up to the last step of a drag. */
    GtkWidget *text; /* Made when first typed into. */
    char *untouched; /* What `text` held before any typing. */
};

G_DEFINE_FINAL_TYPE(GessoNumberField, gesso_number_field, GTK_TYPE_RANGE)

double gesso_number_field_get_value(GessoNumberField *field)
{
    return field->value;
}

/* A number of hours is a time of day. */
static bool is_clock(const GessoNumberField *field)
{
    return g_strcmp0(field->unit, "h") == 0;
}

static char *format_clock(double hours)
{
    const long minutes = lround(60 * hours);
    return g_strdup_printf("%ld:%02ld", minutes / 60, minutes % 60);
}

static char *format_with_unit(GessoNumberField *field, int dropped)
{
    if (field->is_mixed && field->state == RESTING)
        return g_strdup("—");
    if (is_clock(field))
        return format_clock(field->value);
    g_autofree char *number = gesso_number_scale_show(&field->scale, field->value, dropped);
    const bool is_cramped = gtk_widget_get_width(GTK_WIDGET(field)) < WIDTH_FOR_UNIT;
    const char *unit = field->unit && !is_cramped ? field->unit : "";
    return g_strconcat(number, g_unichar_isalpha(g_utf8_get_char(unit)) ? " " : "", unit, NULL);
}

static void on_range_changed(GtkRange *range);

static void update_range(GessoNumberField *field)
{
    g_signal_handlers_block_by_func(field, on_range_changed, NULL);
    gtk_range_set_value(GTK_RANGE(field), field->value);
    g_signal_handlers_unblock_by_func(field, on_range_changed, NULL);
}

void gesso_number_field_set_value(GessoNumberField *field, double value)
{
    g_return_if_fail(GESSO_IS_NUMBER_FIELD(field));
    if (value == field->value || isnan(value))
        return;
    field->value = value;
    update_range(field);
    gtk_widget_queue_draw(GTK_WIDGET(field));
}

void gesso_number_field_set_mixed(GessoNumberField *field, bool is_mixed)
{
    if (is_mixed == field->is_mixed)
        return;
    field->is_mixed = is_mixed;
    gtk_accessible_update_property(GTK_ACCESSIBLE(field), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, is_mixed ? "Mixed" : "",
                                   -1);
    gtk_widget_queue_draw(GTK_WIDGET(field));
}

static void edit(GessoNumberField *field, double value)
{
    if (value == field->value)
        return;
    gesso_number_field_set_value(field, value);
    g_signal_emit_by_name(field, "edited");
}

static void on_range_changed(GtkRange *range)
{
    GessoNumberField *field = GESSO_NUMBER_FIELD(range);
    const double asked = gtk_range_get_value(range);
    update_range(field);
    if (!isnan(asked))
        edit(field, gesso_number_scale_fit(&field->scale, asked));
}

static void set_state(GessoNumberField *field, State state)
{
    field->state = state;
    gesso_set_css_class(GTK_WIDGET(field), "dragging", state == DRAGGING);
    gesso_set_css_class(GTK_WIDGET(field), "typing", state == TYPING);
    gtk_widget_queue_draw(GTK_WIDGET(field));
}

static guint get_pace(GdkModifierType modifiers)
{
    return (modifiers & GDK_SHIFT_MASK ? GESSO_PACE_FINE : 0) | (modifiers & GDK_CONTROL_MASK ? GESSO_PACE_COARSE : 0);
}

/* Typing */

static void stop_typing(GessoNumberField *field, bool keep_focus)
{
    set_state(field, RESTING);
    if (keep_focus)
        gtk_widget_grab_focus(GTK_WIDGET(field));
    gtk_widget_remove_css_class(GTK_WIDGET(field), "error");
    gtk_widget_hide(field->text);
}

static bool read_typed(GessoNumberField *field, double *value)
{
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(field->text));
    *value = field->value;
    if (g_str_equal(typed, field->untouched))
        return true;
    g_autoptr(GString) sum = g_string_new(typed);
    if (is_clock(field) && g_string_replace(sum, ":", "+", 1) > 0)
        g_string_append(sum, "/60");
    if (!gesso_sum_evaluate(sum->str, field->unit, value))
        return false;
    *value = gesso_number_scale_fit(&field->scale, *value);
    return true;
}

/* Where values are mixed, typing the one that the field happens to hold is an edit too. */
static void edit_as_typed(GessoNumberField *field, double value)
{
    if (field->is_mixed && value == field->value && *gtk_editable_get_text(GTK_EDITABLE(field->text)))
        g_signal_emit_by_name(field, "edited");
    else
        edit(field, value);
}

/* Text that is no number stays, marked, for the user to mend. */
static bool accept_typing(GessoNumberField *field)
{
    double value = 0;
    if (!read_typed(field, &value)) {
        gtk_widget_add_css_class(GTK_WIDGET(field), "error");
        gtk_widget_error_bell(GTK_WIDGET(field));
        return false;
    }
    stop_typing(field, true);
    edit_as_typed(field, value);
    return true;
}

static void leave_typing(GessoNumberField *field, bool keep_focus)
{
    double value = 0;
    const bool understood = read_typed(field, &value);
    stop_typing(field, keep_focus);
    if (understood)
        edit_as_typed(field, value);
    else
        gesso_flash_refusal(GTK_WIDGET(field));
}

static void on_text_changed(GtkWidget *field)
{
    gtk_widget_remove_css_class(field, "error");
}

static void make_text(GessoNumberField *field)
{
    field->text = g_object_new(GTK_TYPE_TEXT, "xalign", 0.5, "width-chars", 1, "truncate-multiline", TRUE,
                               "input-hints", GTK_INPUT_HINT_NO_EMOJI, NULL);
    gesso_set_accessible_name(field->text, "Number or sum");
    gtk_widget_set_parent(field->text, GTK_WIDGET(field));
    g_signal_connect_swapped(field->text, "activate", G_CALLBACK(accept_typing), field);
    g_signal_connect_swapped(field->text, "changed", G_CALLBACK(on_text_changed), field);
}

/* With `first`, that replaces the number; without, the number is selected. */
static void start_typing(GessoNumberField *field, const char *first)
{
    if (!field->text)
        make_text(field);
    g_free(field->untouched);
    if (field->is_mixed)
        field->untouched = g_strdup("");
    else
        field->untouched = is_clock(field) ? format_clock(field->value) : gesso_numbers_format(&field->value, 1);
    gtk_editable_set_text(GTK_EDITABLE(field->text), first ? first : field->untouched);
    gtk_widget_show(field->text);
    gtk_widget_grab_focus(field->text);
    gtk_editable_select_region(GTK_EDITABLE(field->text), first ? -1 : 0, -1);
    set_state(field, TYPING);
}

static void type_onward(GessoNumberField *field, GtkDirectionType direction)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(field));
    GtkWidget *surface = GTK_WIDGET(gtk_widget_get_native(GTK_WIDGET(field)));
    if (!accept_typing(field) || !gtk_widget_child_focus(surface, direction))
        return;
    GtkWidget *next = gtk_root_get_focus(root);
    if (GESSO_IS_NUMBER_FIELD(next))
        start_typing(GESSO_NUMBER_FIELD(next), NULL);
}

/* Dragging */

static void begin_change(GessoNumberField *field, State state)
{
    field->scrub = (GessoScrub){field->value, field->value};
    set_state(field, state);
    g_signal_emit_by_name(field, "drag-begun");
}

static void end_change(GessoNumberField *field, bool keep)
{
    const bool changing = field->state == DRAGGING || field->state == STEPPING;
    set_state(field, RESTING);
    if (changing && !keep)
        edit(field, field->scrub.start);
    if (changing)
        g_signal_emit_by_name(field, "drag-ended", (gboolean)keep);
}

static void finish(GessoNumberField *field)
{
    if (field->state == TYPING)
        leave_typing(field, false);
    else
        end_change(field, true);
}

static void hand_in(GtkWidget *widget)
{
    GessoNumberField *field = GESSO_NUMBER_FIELD(widget);
    if (field->state == TYPING)
        leave_typing(field, true);
    else
        end_change(field, true);
}

static void on_drag_begin(GtkGesture *gesture, double x, double y, GessoNumberField *field)
{
    if (field->state == TYPING)
        return;
    end_change(field, true);
    gtk_widget_grab_focus(GTK_WIDGET(field));
    set_state(field, PRESSED);
}

static void on_drag_update(GtkGesture *gesture, double x, double y, GessoNumberField *field)
{
    if (field->state == PRESSED && fabs(x) >= DRAG_THRESHOLD) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
        field->dragged = 0;
        begin_change(field, DRAGGING);
    }
    if (field->state != DRAGGING)
        return;
    const guint pace = get_pace(gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)));
    const double pixels = x - field->dragged;
    const double width = gtk_widget_get_width(GTK_WIDGET(field));
    field->dragged = x;
    edit(field, gesso_number_scale_scrub(&field->scale, &field->scrub, pixels, width, pace));
}

static void on_drag_end(GtkGesture *gesture, double x, double y, GessoNumberField *field)
{
    if (field->state == PRESSED)
        start_typing(field, NULL);
    else if (field->state == DRAGGING)
        end_change(field, true);
}

/* A touch that turns out to scroll the panel is not a click. */
static void on_drag_cancel(GessoNumberField *field)
{
    if (field->state == PRESSED)
        set_state(field, RESTING);
}

/* Keys */

static const struct {
    guint key, keypad_key;
    int direction;
    guint pace;
} step_keys[] = {
    {GDK_KEY_Right, GDK_KEY_KP_Right, 1, 0},
    {GDK_KEY_Left, GDK_KEY_KP_Left, -1, 0},
    {GDK_KEY_Up, GDK_KEY_KP_Up, 1, 0},
    {GDK_KEY_Down, GDK_KEY_KP_Down, -1, 0},
    {GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up, 1, GESSO_PACE_COARSE},
    {GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down, -1, GESSO_PACE_COARSE},
};

static bool step_by_key(GessoNumberField *field, guint key, GdkModifierType modifiers)
{
    for (size_t i = 0; i < G_N_ELEMENTS(step_keys); i++) {
        if (key != step_keys[i].key && key != step_keys[i].keypad_key)
            continue;
        if (field->state != STEPPING)
            begin_change(field, STEPPING);
        const guint pace = step_keys[i].pace | get_pace(modifiers);
        edit(field, gesso_number_scale_step(&field->scale, field->value, step_keys[i].direction, pace));
        return true;
    }
    return false;
}

static bool jump_by_key(GessoNumberField *field, guint key)
{
    const bool home = key == GDK_KEY_Home || key == GDK_KEY_KP_Home;
    const bool end = key == GDK_KEY_End || key == GDK_KEY_KP_End;
    if (!(home || end) || !gesso_range_is_set(field->scale.slider))
        return false;
    edit(field, gesso_number_scale_fit(&field->scale, home ? field->scale.slider.min : field->scale.slider.max));
    return true;
}

static bool type_by_key(GessoNumberField *field, guint key)
{
    const gunichar character = gdk_keyval_to_unicode(key);
    const bool starts_number = character > 0 && character < 128 && strchr("0123456789-+.,(", (int)character);
    const bool opens = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space || key == GDK_KEY_F2;
    if (starts_number || opens)
        start_typing(field, opens ? NULL : (char[]){(char)character, '\0'});
    return starts_number || opens;
}

static bool handle_key_while_typing(GessoNumberField *field, guint key, GdkModifierType modifiers)
{
    const bool tab = key == GDK_KEY_Tab || key == GDK_KEY_KP_Tab || key == GDK_KEY_ISO_Left_Tab;
    if (tab)
        type_onward(field, modifiers & GDK_SHIFT_MASK ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD);
    else if (key == GDK_KEY_Escape)
        stop_typing(field, true);
    return tab || key == GDK_KEY_Escape;
}

static gboolean on_key_pressed(GessoNumberField *field, guint key, guint code, GdkModifierType modifiers)
{
    if (field->state == TYPING)
        return handle_key_while_typing(field, key, modifiers);
    if (key == GDK_KEY_Escape && field->state != RESTING) {
        end_change(field, false);
        return TRUE;
    }
    if (field->state == PRESSED || field->state == DRAGGING)
        return TRUE;
    if (!(modifiers & GDK_ALT_MASK) && step_by_key(field, key, modifiers))
        return TRUE;
    end_change(field, true);
    return !(modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) && (jump_by_key(field, key) || type_by_key(field, key));
}

static void on_key_released(GessoNumberField *field)
{
    if (field->state == STEPPING)
        end_change(field, true);
}

/* Drawing. The number is not a label, so that a drag lays nothing out. */

static void draw_bar(GessoNumberField *field, GtkSnapshot *snapshot, GdkRGBA colour)
{
    GtkWidget *widget = GTK_WIDGET(field);
    const GessoRange slider = field->scale.slider;
    const double part = CLAMP((field->value - slider.min) / (slider.max - slider.min), 0, 1);
    const float width = roundf((float)part * (float)gtk_widget_get_width(widget));
    const bool accented =
        field->state == DRAGGING &&
        gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), "accent_bg_color", &colour);
    colour.alpha = accented ? 0.6F : 0.17F;
    gtk_snapshot_append_color(snapshot, &colour, &GRAPHENE_RECT_INIT(0, 0, width, gtk_widget_get_height(widget)));
}

/* `across` is 0 for the left edge and 1 for the right. */
static void draw_text(GtkWidget *widget, GtkSnapshot *snapshot, PangoLayout *layout, float across, GdkRGBA colour)
{
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    const float x = CAPTION_MARGIN + across * (float)(gtk_widget_get_width(widget) - 2 * CAPTION_MARGIN - width);
    const float y = (float)(gtk_widget_get_height(widget) - height) / 2;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(MAX(roundf(x), 0), roundf(y)));
    gtk_snapshot_append_layout(snapshot, layout, &colour);
    gtk_snapshot_restore(snapshot);
}

static void fit_number(GessoNumberField *field, PangoLayout *layout, int room)
{
    int width = G_MAXINT;
    for (int dropped = 0; dropped <= MOST_DIGITS_DROPPED && width > room; dropped++) {
        g_autofree char *text = format_with_unit(field, dropped);
        pango_layout_set_text(layout, text, -1);
        pango_layout_get_pixel_size(layout, &width, NULL);
    }
}

static void snapshot_field(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoNumberField *field = GESSO_NUMBER_FIELD(widget);
    if (field->state == TYPING) {
        gtk_widget_snapshot_child(widget, field->text, snapshot);
        return;
    }
    GdkRGBA colour;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    if (gesso_range_is_set(field->scale.slider) && !field->is_mixed)
        draw_bar(field, snapshot, colour);
    const int width = gtk_widget_get_width(widget);
    const bool captioned = field->caption && width >= WIDTH_FOR_CAPTION;
    g_autoptr(PangoLayout) number = gtk_widget_create_pango_layout(widget, NULL);
    fit_number(field, number, width - (captioned ? 3 * CAPTION_MARGIN : 2 * TEXT_MARGIN));
    draw_text(widget, snapshot, number, captioned ? 1 : 0.5F, colour);
    if (captioned) {
        g_autoptr(PangoLayout) caption = gtk_widget_create_pango_layout(widget, field->caption);
        colour.alpha *= 0.6F;
        draw_text(widget, snapshot, caption, 0, colour);
    }
}

/* The style sheet gives the size. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int across, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    *minimum = 0;
    *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? WIDTH_FOR_CAPTION : 0;
}

static void allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GtkWidget *text = GESSO_NUMBER_FIELD(widget)->text;
    if (!text || !gtk_widget_get_visible(text))
        return;
    GtkRequisition least;
    gtk_widget_get_preferred_size(text, &least, NULL);
    gtk_widget_allocate(text, MAX(width, least.width), MAX(height, least.height), -1, NULL);
}

static void unmap(GtkWidget *widget)
{
    finish(GESSO_NUMBER_FIELD(widget));
    GTK_WIDGET_CLASS(gesso_number_field_parent_class)->unmap(widget);
}

static void dispose(GObject *object)
{
    GessoNumberField *field = GESSO_NUMBER_FIELD(object);
    field->state = RESTING;
    g_clear_pointer(&field->text, gtk_widget_unparent);
    g_clear_pointer(&field->untouched, g_free);
    g_clear_pointer(&field->caption, g_free);
    g_clear_pointer(&field->unit, g_free);
    G_OBJECT_CLASS(gesso_number_field_parent_class)->dispose(object);
}

static void gesso_number_field_class_init(GessoNumberFieldClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->measure = measure;
    widget_class->size_allocate = allocate;
    widget_class->snapshot = snapshot_field;
    widget_class->unmap = unmap;
    gtk_widget_class_set_css_name(widget_class, "numberfield");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
    gesso_install_edit_signals(class);
}

/* A range jumps to a click and follows the wheel. Only its value is wanted here. */
static void disarm_range(GtkWidget *range)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(range);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
    gtk_widget_hide(gtk_widget_get_first_child(range));
}

static void gesso_number_field_init(GessoNumberField *field)
{
    GtkWidget *widget = GTK_WIDGET(field);
    disarm_range(widget);
    gesso_set_hand_in(widget, hand_in);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_cursor_from_name(widget, "ew-resize");

    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), field);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), field);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), field);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(on_drag_cancel), field);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), field);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), field);
    gtk_widget_add_controller(widget, keys);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(finish), field);
    gtk_widget_add_controller(widget, focus);
}

static void describe_reach(GessoNumberField *field)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(field), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, field->scale.reach.min,
                                   GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, field->scale.reach.max, -1);
}

GtkWidget *gesso_number_field_new(const GessoProperty *property, const char *name)
{
    const GessoNumberScale scale = gesso_number_scale_for(property);
    GtkAdjustment *adjustment = gtk_adjustment_new(0, MIN(scale.limits.min, 0), MAX(scale.limits.max, 0), 0, 0, 0);
    GessoNumberField *field = g_object_new(GESSO_TYPE_NUMBER_FIELD, "adjustment", adjustment, NULL);
    field->scale = scale;
    field->unit = g_strdup(property->unit);
    g_signal_connect(field, "value-changed", G_CALLBACK(on_range_changed), NULL);
    gesso_set_accessible_name(GTK_WIDGET(field), name);
    describe_reach(field);
    return GTK_WIDGET(field);
}

void gesso_number_field_set_slider(GessoNumberField *field, GessoRange slider)
{
    field->scale.slider = slider;
    field->scale.reach = slider;
    describe_reach(field);
    gtk_widget_queue_draw(GTK_WIDGET(field));
}

void gesso_number_field_set_caption(GessoNumberField *field, const char *caption)
{
    g_free(field->caption);
    field->caption = g_strdup(caption);
    gtk_widget_queue_draw(GTK_WIDGET(field));
}
