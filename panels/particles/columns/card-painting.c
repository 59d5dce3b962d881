/* Where the parts of a card lie, and how they look. Greys are the text colour at some opacity, to suit both themes. */
#include "panels/particles/columns/card-private.h"

#include "panels/particles/columns/palette.h"
#include "panels/widgets/curves/sketch.h"

#include <math.h>

#define STRIPE 3
#define ICON 16
#define BUTTON 20
#define MARGIN 4
#define TEXT_LEFT 24                                   /* Of a module. */
#define HEADER_LEFT (GESSO_PORTRAIT_SIDE + 2 * MARGIN) /* Of all but the portrait. */
#define TITLE_SCALE 0.86
#define DETAIL_SCALE 0.74

typedef struct {
    GessoCard *card;
    GtkSnapshot *snapshot;
    GdkRGBA ink;
    float strength; /* Less than 1 where the node has no effect. */
} Brush;

graphene_rect_t gesso_card_locate(GessoCard *card, GessoCardPart part)
{
    const bool is_header = card->kind == GESSO_CARD_EMITTER;
    const float right = GESSO_CARD_WIDTH - BUTTON;
    const float second_line = GESSO_HEADER_HEIGHT - BUTTON - MARGIN;
    if (part == GESSO_PART_SWITCH && is_header)
        return GRAPHENE_RECT_INIT(HEADER_LEFT - 1, second_line, BUTTON, BUTTON);
    if (part == GESSO_PART_SWITCH && card->module)
        return GRAPHENE_RECT_INIT(STRIPE, 0, BUTTON, GESSO_MODULE_HEIGHT);
    if (part == GESSO_PART_SOLO && is_header)
        return GRAPHENE_RECT_INIT(HEADER_LEFT - 1 + BUTTON, second_line, BUTTON, BUTTON);
    if (part == GESSO_PART_CURVES && card->summary.takes_curves)
        return GRAPHENE_RECT_INIT(right, 0, BUTTON, GESSO_MODULE_HEIGHT);
    if (part == GESSO_PART_PROBLEM && card->problems && is_header)
        return GRAPHENE_RECT_INIT(right, MARGIN, BUTTON, BUTTON);
    if (part == GESSO_PART_PROBLEM && card->problems)
        return GRAPHENE_RECT_INIT(right - (card->summary.takes_curves ? ICON : 0), 0, BUTTON - 2, GESSO_MODULE_HEIGHT);
    return GRAPHENE_RECT_INIT(0, 0, 0, 0);
}

static GdkRGBA fade(GdkRGBA colour, float opacity)
{
    colour.alpha *= opacity;
    return colour;
}

static GdkRGBA look_up(const Brush *brush, const char *name)
{
    GdkRGBA colour = brush->ink;
    gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(brush->card)), name, &colour);
    return colour;
}

static graphene_rect_t centre_square(graphene_rect_t area, float side)
{
    return GRAPHENE_RECT_INIT(area.origin.x + floorf((area.size.width - side) / 2),
                              area.origin.y + floorf((area.size.height - side) / 2), side, side);
}

static void fill(const Brush *brush, graphene_rect_t area, GdkRGBA colour)
{
    gtk_snapshot_append_color(brush->snapshot, &colour, &area);
}

static void outline(const Brush *brush, graphene_rect_t area, float radius, float width, GdkRGBA colour)
{
    GskRoundedRect shape;
    gsk_rounded_rect_init_from_rect(&shape, &area, radius);
    gtk_snapshot_append_border(brush->snapshot, &shape, (float[]){width, width, width, width},
                               (GdkRGBA[]){colour, colour, colour, colour});
}

static void draw_icon(const Brush *brush, const char *name, graphene_rect_t area, GdkRGBA colour)
{
    GtkWidget *widget = GTK_WIDGET(brush->card);
    g_autoptr(GtkIconPaintable) icon =
        gtk_icon_theme_lookup_icon(gtk_icon_theme_get_for_display(gtk_widget_get_display(widget)), name, NULL, ICON,
                                   gtk_widget_get_scale_factor(widget), GTK_TEXT_DIR_NONE, 0);
    const graphene_rect_t square = centre_square(area, ICON);
    gtk_snapshot_save(brush->snapshot);
    gtk_snapshot_translate(brush->snapshot, &square.origin);
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), brush->snapshot, ICON, ICON, &colour, 1);
    gtk_snapshot_restore(brush->snapshot);
}

typedef struct {
    double scale;
    bool bold;
    PangoAlignment alignment;
    GdkRGBA colour;
} Lettering;

static void draw_text(const Brush *brush, const char *text, graphene_rect_t area, Lettering lettering)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(brush->card), text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(lettering.scale));
    pango_attr_list_insert(attributes, pango_attr_weight_new(lettering.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_alignment(layout, lettering.alignment);
    /* A name that is a little too long is set smaller before it is cut. */
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    if ((float)width > area.size.width) {
        pango_attr_list_change(attributes, pango_attr_scale_new(lettering.scale * 0.88));
        pango_layout_context_changed(layout);
    }
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, (int)area.size.width * PANGO_SCALE);
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    const float top = area.origin.y + roundf((area.size.height - (float)height) / 2);
    gtk_snapshot_save(brush->snapshot);
    gtk_snapshot_translate(brush->snapshot, &GRAPHENE_POINT_INIT(area.origin.x, top));
    gtk_snapshot_append_layout(brush->snapshot, layout, &lettering.colour);
    gtk_snapshot_restore(brush->snapshot);
}

static bool is_hovered(const Brush *brush, GessoCardPart part)
{
    return brush->card->hovered == part;
}

static void draw_switch(const Brush *brush)
{
    const graphene_rect_t area = gesso_card_locate(brush->card, GESSO_PART_SWITCH);
    if (area.size.width == 0)
        return;
    const bool hovered = is_hovered(brush, GESSO_PART_SWITCH);
    const float side = brush->card->kind == GESSO_CARD_EMITTER ? ICON : 12;
    outline(brush, centre_square(area, side), 3, 1, fade(brush->ink, hovered ? 0.8F : 0.3F));
    if (brush->card->enabled)
        draw_icon(brush, "gesso-tick-symbolic", area, fade(brush->ink, hovered ? 1 : 0.8F * brush->strength));
}

static void draw_solo(const Brush *brush)
{
    const graphene_rect_t area = centre_square(gesso_card_locate(brush->card, GESSO_PART_SOLO), ICON);
    const bool hovered = is_hovered(brush, GESSO_PART_SOLO);
    const bool on = brush->card->flags & GESSO_CARD_SOLO;
    if (on)
        outline(brush, area, 3, ICON / 2.0F, look_up(brush, "warning_bg_color"));
    else
        outline(brush, area, 3, 1, fade(brush->ink, hovered ? 0.8F : 0.3F));
    const GdkRGBA colour = on ? look_up(brush, "warning_fg_color") : fade(brush->ink, hovered ? 1 : 0.55F);
    draw_text(brush, "S", area, (Lettering){DETAIL_SCALE, true, PANGO_ALIGN_CENTER, colour});
}

static void draw_problem(const Brush *brush)
{
    const bool is_error = brush->card->worst == GESSO_SEVERITY_ERROR;
    if (brush->card->problems)
        draw_icon(brush, is_error ? "gesso-error-symbolic" : "gesso-warning-symbolic",
                  gesso_card_locate(brush->card, GESSO_PART_PROBLEM),
                  look_up(brush, is_error ? "error_color" : "warning_color"));
}

static void draw_portrait(const Brush *brush)
{
    const graphene_rect_t area = GRAPHENE_RECT_INIT(MARGIN, MARGIN, GESSO_PORTRAIT_SIDE, GESSO_PORTRAIT_SIDE);
    fill(brush, area, (GdkRGBA){0.09F, 0.09F, 0.1F, brush->strength});
    if (!brush->card->portrait)
        return;
    gtk_snapshot_push_opacity(brush->snapshot, brush->strength);
    gtk_snapshot_append_texture(brush->snapshot, brush->card->portrait, &area);
    gtk_snapshot_pop(brush->snapshot);
}

static char *format_count(uint64_t count)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (count >= 1000000)
        return g_strconcat(g_ascii_formatd(digits, sizeof digits, "%.2f", (double)count / 1e6), "M", NULL);
    return g_strdup_printf("%u%s", (unsigned)(count >= 100000 ? count / 1000 : count), count >= 100000 ? "k" : "");
}

static void draw_header(const Brush *brush)
{
    GessoCard *card = brush->card;
    const graphene_rect_t solo = gesso_card_locate(card, GESSO_PART_SOLO);
    const float right = GESSO_CARD_WIDTH - MARGIN - 1;
    const float name_width = right - HEADER_LEFT - (card->problems ? ICON : 0);
    const float count_left = solo.origin.x + BUTTON;
    g_autofree char *count = format_count(card->alive);
    draw_portrait(brush);
    draw_text(brush, card->title, GRAPHENE_RECT_INIT(HEADER_LEFT + 1, MARGIN, name_width, BUTTON),
              (Lettering){TITLE_SCALE, true, PANGO_ALIGN_LEFT, fade(brush->ink, brush->strength)});
    draw_text(brush, count, GRAPHENE_RECT_INIT(count_left, solo.origin.y, right - count_left, BUTTON),
              (Lettering){0.8, false, PANGO_ALIGN_RIGHT, fade(brush->ink, 0.7F * brush->strength)});
    draw_solo(brush);
}

/* One that would have to make a curve first stays out of sight until the row is pointed at or selected. */
static bool shows_curve_button(GessoCard *card)
{
    return card->summary.has_curves ||
           (card->summary.takes_curves && (card->hovered || card->flags & GESSO_CARD_SELECTED));
}

static void draw_value(const Brush *brush, graphene_rect_t area)
{
    const GessoSummary *summary = &brush->card->summary;
    const GdkRGBA colour = fade(brush->ink, 0.66F * brush->strength);
    if (!summary->picture) {
        draw_text(brush, summary->text, area, (Lettering){DETAIL_SCALE, false, PANGO_ALIGN_LEFT, colour});
        return;
    }
    graphene_rect_inset(&area, 0, 1);
    gtk_snapshot_push_opacity(brush->snapshot, brush->strength);
    gesso_snapshot_distribution(brush->snapshot, summary->pictured, summary->picture, &area, &brush->ink);
    gtk_snapshot_pop(brush->snapshot);
}

static void draw_module(const Brush *brush)
{
    GessoCard *card = brush->card;
    const float buttons = card->summary.takes_curves ? BUTTON : MARGIN;
    const float width = GESSO_CARD_WIDTH - TEXT_LEFT - buttons - (card->problems ? ICON : 0);
    const bool is_clear = !card->problems && !shows_curve_button(card) && !card->summary.picture;
    const float value_width = is_clear ? GESSO_CARD_WIDTH - TEXT_LEFT - MARGIN : width;
    fill(brush, GRAPHENE_RECT_INIT(0, 0, STRIPE, GESSO_MODULE_HEIGHT),
         fade(gesso_module_get_colour(card->module), brush->strength));
    draw_text(brush, card->title, GRAPHENE_RECT_INIT(TEXT_LEFT, 1, width, 16),
              (Lettering){TITLE_SCALE, false, PANGO_ALIGN_LEFT, fade(brush->ink, brush->strength)});
    draw_value(brush, GRAPHENE_RECT_INIT(TEXT_LEFT, 17, value_width, 12));
    const float emphasis = card->summary.has_curves ? 0.7F * brush->strength : 0.35F;
    if (shows_curve_button(card))
        draw_icon(brush, "gesso-graph-symbolic", gesso_card_locate(card, GESSO_PART_CURVES),
                  fade(brush->ink, is_hovered(brush, GESSO_PART_CURVES) ? 1 : emphasis));
}

static void draw_adder(const Brush *brush, graphene_rect_t area)
{
    const GdkRGBA colour = fade(brush->ink, brush->card->hovered ? 0.9F : 0.45F);
    fill(brush, area, fade(brush->ink, brush->card->hovered ? 0.08F : 0));
    draw_text(brush, "+", GRAPHENE_RECT_INIT(STRIPE, 0, BUTTON, area.size.height),
              (Lettering){1, false, PANGO_ALIGN_CENTER, colour});
    draw_text(brush, "Add module", GRAPHENE_RECT_INIT(TEXT_LEFT, 0, area.size.width - TEXT_LEFT, area.size.height),
              (Lettering){0.8, false, PANGO_ALIGN_LEFT, colour});
}

static void draw_background(const Brush *brush, graphene_rect_t area)
{
    GessoCard *card = brush->card;
    if (card->kind == GESSO_CARD_EMITTER)
        fill(brush, area, fade(brush->ink, 0.1F));
    else
        fill(brush, area, fade(gesso_module_get_colour(card->module), 0.17F * brush->strength));
    if (card->flags & (GESSO_CARD_SELECTED | GESSO_CARD_TARGET))
        fill(brush, area, fade(look_up(brush, "accent_bg_color"), 0.3F));
    if (card->hovered)
        fill(brush, area, fade(brush->ink, 0.05F));
}

static void draw_node(const Brush *brush, graphene_rect_t area)
{
    GessoCard *card = brush->card;
    draw_background(brush, area);
    if (card->kind == GESSO_CARD_EMITTER)
        draw_header(brush);
    else
        draw_module(brush);
    draw_switch(brush);
    draw_problem(brush);
    const bool has_keys = gtk_widget_has_visible_focus(GTK_WIDGET(card));
    if (has_keys || card->flags & (GESSO_CARD_SELECTED | GESSO_CARD_TARGET))
        outline(brush, area, 0, has_keys ? 2 : 1, look_up(brush, "accent_color"));
}

static Brush take_brush(GessoCard *card, GtkSnapshot *snapshot)
{
    Brush brush = {card, snapshot, .strength = card->enabled && !(card->flags & GESSO_CARD_MUTED) ? 1 : 0.5F};
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(card)), &brush.ink);
    return brush;
}

static graphene_rect_t get_area(GessoCard *card)
{
    return GRAPHENE_RECT_INIT(0, 0, GESSO_CARD_WIDTH, gtk_widget_get_height(GTK_WIDGET(card)));
}

void gesso_card_paint(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoCard *card = GESSO_CARD(widget);
    const Brush brush = take_brush(card, snapshot);
    gtk_snapshot_push_opacity(snapshot, card->flags & GESSO_CARD_LIFTED ? 0.3 : 1);
    if (card->kind == GESSO_CARD_ADD)
        draw_adder(&brush, get_area(card));
    else
        draw_node(&brush, get_area(card));
    gtk_snapshot_pop(snapshot);
}

void gesso_card_paint_lifted(GessoCard *card, GtkSnapshot *snapshot)
{
    const Brush brush = take_brush(card, snapshot);
    fill(&brush, get_area(card), look_up(&brush, "view_bg_color"));
    draw_node(&brush, get_area(card));
}
