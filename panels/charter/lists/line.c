#include "panels/charter/lists/line.h"

#define ICON_SIZE 16
#define CELL 20
#define INDENT 14
#define DEEPEST_INDENT 8
#define END_MARGIN 8 /* Clear of the scroll bar. */
#define NOTE_GAP 6

struct _GessoLine {
    GtkWidget parent;
    GessoLineContent content;
};

G_DEFINE_FINAL_TYPE(GessoLine, gesso_line, GTK_TYPE_WIDGET)

static int get_indent(const GessoLineContent *content)
{
    return 2 + INDENT * MIN(content->depth, DEEPEST_INDENT);
}

int gesso_line_get_text_start(const GessoLineContent *content)
{
    return get_indent(content) + ICON_SIZE + CELL + 2;
}

GessoLinePart gesso_line_find_part(const GessoLineContent *content, double x, int width)
{
    if (content->locked && x >= width - END_MARGIN - CELL)
        return GESSO_PART_LOCKED;
    if (content->hidden && x >= width - END_MARGIN - 2 * CELL)
        return GESSO_PART_HIDDEN;
    return content->fold && x < get_indent(content) + ICON_SIZE ? GESSO_PART_FOLD : GESSO_PART_TEXT;
}

static GdkRGBA get_ink(GtkWidget *widget, float opacity)
{
    GdkRGBA colour;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    colour.alpha *= opacity;
    return colour;
}

static GdkRGBA get_named(GtkWidget *widget, const char *name, float opacity)
{
    GdkRGBA colour = get_ink(widget, 1);
    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), name, &colour);
    colour.alpha = opacity;
    return colour;
}

static void draw_icon(GtkWidget *widget, GtkSnapshot *snapshot, const char *name, int x, GdkRGBA colour)
{
    GtkIconTheme *theme = gtk_icon_theme_get_for_display(gtk_widget_get_display(widget));
    g_autoptr(GtkIconPaintable) icon = gtk_icon_theme_lookup_icon(
        theme, name, NULL, ICON_SIZE, gtk_widget_get_scale_factor(widget), GTK_TEXT_DIR_LTR, 0);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, (GESSO_LINE_HEIGHT - ICON_SIZE) / 2.0F));
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), snapshot, ICON_SIZE, ICON_SIZE, &colour, 1);
    gtk_snapshot_restore(snapshot);
}

void gesso_snapshot_type_icon(GtkWidget *widget, GtkSnapshot *snapshot, const char *icon, const float colour[3], int x,
                              float opacity)
{
    const float shade = get_ink(widget, 1).green < 0.5F ? 0.58F : 1;
    g_autofree char *name = g_strdup_printf("gesso-%s-symbolic", icon);
    draw_icon(widget, snapshot, name, x, (GdkRGBA){colour[0] * shade, colour[1] * shade, colour[2] * shade, opacity});
}

/* Returns where it ends. */
static int draw_text(GtkWidget *widget, GtkSnapshot *snapshot, const char *text, int x, int end, GdkRGBA colour)
{
    if (!text || end - x < CELL)
        return x;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, (end - x) * PANGO_SCALE);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    const int top = (GESSO_LINE_HEIGHT - height) / 2;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(x, top));
    gtk_snapshot_append_layout(snapshot, layout, &colour);
    gtk_snapshot_restore(snapshot);
    return x + width;
}

static void draw_background(GessoLine *line, GtkSnapshot *snapshot)
{
    GtkWidget *widget = GTK_WIDGET(line);
    const GessoLineContent *content = &line->content;
    const graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), GESSO_LINE_HEIGHT);
    const GdkRGBA fill = content->is_selected ? get_named(widget, "accent_bg_color", 0.38F) : get_ink(widget, 0.06F);
    if (content->is_selected || content->is_hovered)
        gtk_snapshot_append_color(snapshot, &fill, &area);
    const GdkRGBA accent = get_named(widget, "accent_color", 1);
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, &area, 0);
    if (content->has_cursor || content->landing == GESSO_LANDS_INSIDE)
        gtk_snapshot_append_border(snapshot, &outline, (float[]){1, 1, 1, 1},
                                   (GdkRGBA[]){accent, accent, accent, accent});
    const float left = (float)get_indent(content) + ICON_SIZE;
    const float top = content->landing == GESSO_LANDS_AFTER ? GESSO_LINE_HEIGHT - 2 : 0;
    if (content->landing == GESSO_LANDS_BEFORE || content->landing == GESSO_LANDS_AFTER)
        gtk_snapshot_append_color(snapshot, &accent, &GRAPHENE_RECT_INIT(left, top, area.size.width - left, 2));
}

/* Returns whether it took room. */
static bool draw_switch(GessoLine *line, GtkSnapshot *snapshot, GessoLineSwitch state, int x, const char *on,
                        const char *off)
{
    GtkWidget *widget = GTK_WIDGET(line);
    const bool is_offered = line->content.is_hovered || line->content.shows_switches;
    if (state == GESSO_SWITCH_ABSENT || (state == GESSO_SWITCH_OFF && !is_offered))
        return false;
    draw_icon(widget, snapshot, state == GESSO_SWITCH_OFF ? off : on, x,
              get_ink(widget, state == GESSO_SWITCH_ON ? 0.9F : 0.4F));
    return true;
}

/* Returns where the text must end. */
static int draw_ending(GessoLine *line, GtkSnapshot *snapshot)
{
    static const struct {
        const char *icon, *colour;
    } marks[] = {
        [GESSO_MARK_PASSED] = {"gesso-passed-symbolic", "success_color"},
        [GESSO_MARK_WARNING] = {"gesso-warning-symbolic", "warning_color"},
        [GESSO_MARK_ERROR] = {"gesso-error-symbolic", "error_color"},
    };
    GtkWidget *widget = GTK_WIDGET(line);
    const GessoLineContent *content = &line->content;
    const int edge = gtk_widget_get_width(widget) - END_MARGIN;
    int end = edge;
    if (draw_switch(line, snapshot, content->locked, edge - CELL, "gesso-locked-symbolic", "gesso-unlocked-symbolic"))
        end = edge - CELL;
    if (draw_switch(line, snapshot, content->hidden, edge - 2 * CELL, "gesso-hidden-symbolic", "gesso-shown-symbolic"))
        end = edge - 2 * CELL;
    if (content->mark) {
        end -= CELL;
        draw_icon(widget, snapshot, marks[content->mark].icon, end, get_named(widget, marks[content->mark].colour, 1));
    }
    return end - 2;
}

static void snapshot_line(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoLine *line = GESSO_LINE(widget);
    const GessoLineContent *content = &line->content;
    const float opacity = content->is_faint ? 0.45F : 1;
    draw_background(line, snapshot);
    if (content->fold)
        draw_icon(widget, snapshot, content->fold == GESSO_FOLD_OPEN ? "pan-down-symbolic" : "pan-end-symbolic",
                  get_indent(content), get_ink(widget, 0.6F));
    gesso_snapshot_type_icon(widget, snapshot, content->icon, content->colour, get_indent(content) + ICON_SIZE,
                             opacity);
    const int end = draw_ending(line, snapshot);
    const int after =
        draw_text(widget, snapshot, content->text, gesso_line_get_text_start(content), end, get_ink(widget, opacity));
    draw_text(widget, snapshot, content->note, after + NOTE_GAP, end, get_ink(widget, 0.5F * opacity));
}

static bool states_are_equal(const GessoLineContent *a, const GessoLineContent *b)
{
    return a->depth == b->depth && a->fold == b->fold && a->mark == b->mark && a->hidden == b->hidden &&
           a->locked == b->locked && a->is_selected == b->is_selected && g_strcmp0(a->text, b->text) == 0;
}

static bool looks_are_equal(const GessoLineContent *a, const GessoLineContent *b)
{
    return a->icon == b->icon && a->colour[0] == b->colour[0] && a->colour[1] == b->colour[1] &&
           a->colour[2] == b->colour[2] && a->is_faint == b->is_faint && a->is_hovered == b->is_hovered &&
           a->has_cursor == b->has_cursor && a->landing == b->landing && g_strcmp0(a->note, b->note) == 0;
}

static void describe(GessoLine *line)
{
    static const char *const marks[] = {"", "Passed ", "Has a warning ", "Has an error "};
    const GessoLineContent *content = &line->content;
    g_autofree char *states = g_strconcat(marks[content->mark], content->hidden > GESSO_SWITCH_OFF ? "Hidden " : "",
                                          content->locked > GESSO_SWITCH_OFF ? "Locked" : "", NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(line), GTK_ACCESSIBLE_PROPERTY_LABEL, content->text,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, g_strchomp(states),
                                   GTK_ACCESSIBLE_PROPERTY_LEVEL, content->depth + 1, -1);
    gtk_accessible_update_state(GTK_ACCESSIBLE(line), GTK_ACCESSIBLE_STATE_SELECTED, content->is_selected,
                                GTK_ACCESSIBLE_STATE_EXPANDED,
                                content->fold ? content->fold == GESSO_FOLD_OPEN : GTK_ACCESSIBLE_VALUE_UNDEFINED, -1);
}

void gesso_line_show(GessoLine *line, GessoLineContent content)
{
    const GessoLineContent old = line->content;
    line->content = content;
    if (!states_are_equal(&old, &content))
        describe(line);
    if (!states_are_equal(&old, &content) || !looks_are_equal(&old, &content))
        gtk_widget_queue_draw(GTK_WIDGET(line));
    g_free(old.text);
    g_free(old.note);
}

void gesso_line_set_in_use(GessoLine *line, bool is_in_use)
{
    if (gtk_widget_get_child_visible(GTK_WIDGET(line)) == is_in_use)
        return;
    gtk_widget_set_child_visible(GTK_WIDGET(line), is_in_use);
    gtk_accessible_update_state(GTK_ACCESSIBLE(line), GTK_ACCESSIBLE_STATE_HIDDEN, !is_in_use, -1);
}

static void finalize(GObject *object)
{
    g_free(GESSO_LINE(object)->content.text);
    g_free(GESSO_LINE(object)->content.note);
    G_OBJECT_CLASS(gesso_line_parent_class)->finalize(object);
}

static void gesso_line_class_init(GessoLineClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_line;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_TREE_ITEM);
}

static void gesso_line_init(GessoLine *line)
{
    gtk_widget_set_can_target(GTK_WIDGET(line), FALSE);
}
