#include "panels/charter/stage/easel.h"

#include "panels/charter/stage/geometry/chart.h"
#include "viewport/overlay/ink.h"
#include "viewport/pixels.h"

/* In pixels. */
#define DASH 5.0F
#define PIECE_COST 12.0F
#define ICON_SIDE 16
#define SHRUNK 0.66F
#define LABEL_RINGS 9
#define RING_STEP 8.0F
#define LABEL_PADDING 5
#define LABEL_WIDTH 300
#define LABEL_LINES 8

#define HALO_STRENGTH 0.3F
#define MOST_SPRITES 600
#define LONGEST_TEXT 600 /* Characters. */

GHashTable *gesso_sprites_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)cairo_surface_destroy);
}

GessoEasel gesso_easel_begin(GtkWidget *widget, const GessoLens *lens, GHashTable *sprites)
{
    const int scale = gtk_widget_get_scale_factor(widget);
    GessoEasel easel = {
        .widget = widget,
        .lens = *lens,
        .sprites = sprites,
        .scale = scale,
        .width = scale * MAX((int)lens->size.width, 1),
        .height = scale * MAX((int)lens->size.height, 1),
        .taken = g_array_new(FALSE, FALSE, sizeof(graphene_rect_t)),
    };
    easel.pixels = g_new0(guint32, (size_t)easel.width * (easel.height + 1));
    cairo_surface_t *surface = cairo_image_surface_create_for_data((guchar *)easel.pixels, CAIRO_FORMAT_ARGB32,
                                                                   easel.width, easel.height, 4 * easel.width);
    cairo_surface_set_device_scale(surface, scale, scale);
    easel.cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    if (g_hash_table_size(sprites) > MOST_SPRITES)
        g_hash_table_remove_all(sprites);
    return easel;
}

GskRenderNode *gesso_easel_end(GessoEasel *easel)
{
    const size_t stride = (size_t)4 * easel->width;
    const int scale = easel->scale;
    cairo_destroy(easel->cr);
    g_array_unref(easel->taken);
    g_autoptr(GBytes) all = g_bytes_new_take(easel->pixels, stride * (easel->height + 1));
    graphene_rect_t area;
    graphene_rect_round_extents(&easel->inked, &area);
    const graphene_rect_t whole = {{0, 0}, {(float)easel->width / (float)scale, (float)easel->height / (float)scale}};
    if (!graphene_rect_intersection(&area, &whole, &area))
        return NULL;
    const size_t first = scale * (stride * (size_t)area.origin.y + 4 * (size_t)area.origin.x);
    g_autoptr(GBytes) part = g_bytes_new_from_bytes(all, first, g_bytes_get_size(all) - first);
    const GessoPixels pixels = {part, scale * (int)area.size.width, scale * (int)area.size.height, stride};
    return gesso_pixels_new_node(&pixels, easel->widget, &area);
}

void gesso_easel_dip(GessoEasel *easel, const float colour[3], float opacity, float width)
{
    easel->pen = (GessoPen){{colour[0], colour[1], colour[2], opacity}, .width = width};
}

static void note_inked(GessoEasel *easel, graphene_point_t a, graphene_point_t b, float margin)
{
    graphene_point_t low = {glm_min(a.x, b.x) - margin, glm_min(a.y, b.y) - margin};
    graphene_point_t high = {glm_max(a.x, b.x) + margin, glm_max(a.y, b.y) + margin};
    const graphene_rect_t was = easel->inked;
    if (was.size.width > 0) {
        low = GRAPHENE_POINT_INIT(glm_min(low.x, was.origin.x), glm_min(low.y, was.origin.y));
        high = GRAPHENE_POINT_INIT(glm_max(high.x, was.origin.x + was.size.width),
                                   glm_max(high.y, was.origin.y + was.size.height));
    }
    easel->inked = (graphene_rect_t){low, {high.x - low.x, high.y - low.y}};
}

/* Lines */

static guint32 pack(const float colour[3])
{
    guint32 packed = 0xff;
    for (int i = 0; i < 3; i++)
        packed = packed << 8 | (guint32)(255 * glm_clamp_zo(colour[i]));
    return packed;
}

/* Both strengths run to 256. The halo goes under what is there, so that it never cuts a neighbour's line. */
static inline void blend(guint32 *pixel, guint32 colour, guint32 strength, guint32 halo)
{
    const guint32 under = *pixel + (((255 - (*pixel >> 24)) * halo >> 8) << 24);
    const guint32 even = (colour & 0xff00ff) * strength + (under & 0xff00ff) * (256 - strength);
    const guint32 odd = (colour >> 8 & 0xff00ff) * strength + (under >> 8 & 0xff00ff) * (256 - strength);
    *pixel = (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

/* A line in the pixels' own units, turned so that it runs mostly along the first of them. */
typedef struct {
    float from[2], to[2];
    int counts[2], strides[2];
} Run;

static void draw_run(GessoEasel *easel, const Run *run)
{
    const float scale = (float)easel->scale;
    const float slope = (run->to[1] - run->from[1]) / (run->to[0] - run->from[0]);
    const float stretch = sqrtf(1 + slope * slope);
    const float squeeze = 1 / stretch;
    const float edge = scale * easel->pen.width / 2 + 0.5F;
    const float reach = stretch * (edge + (easel->omits_halo ? 0 : scale));
    const float strength = 256 * glm_clamp_zo(easel->pen.colour[3]);
    const float halo = easel->omits_halo ? 0 : HALO_STRENGTH * strength;
    const guint32 colour = pack(easel->pen.colour);
    const int first = (int)glm_max(glm_min(run->from[0], run->to[0]) + 0.5F, 0);
    const int last = (int)glm_min(glm_max(run->from[0], run->to[0]) + 0.5F, (float)run->counts[0]);
    for (int along = first; along < last; along++) {
        const float run_so_far = (float)along + 0.5F - run->from[0];
        if (easel->pen.dashed && (int)((easel->dash_phase + fabsf(run_so_far) * stretch / scale) / DASH) % 2)
            continue;
        const float middle = run->from[1] + slope * run_so_far - 0.5F;
        const int end = (int)glm_clamp(middle + reach + 1, 0, (float)run->counts[1]);
        for (int across = (int)glm_clamp(middle - reach + 1, 0, (float)end); across < end; across++) {
            const float cover = edge - fabsf((float)across - middle) * squeeze;
            blend(easel->pixels + along * run->strides[0] + across * run->strides[1], colour,
                  (guint32)(strength * glm_clamp_zo(cover)), (guint32)(halo * glm_clamp_zo(cover + scale)));
        }
    }
}

void gesso_easel_draw_piece(const graphene_point_t ends[2], gpointer data)
{
    GessoEasel *easel = data;
    const float scale = (float)easel->scale;
    const float from[] = {scale * ends[0].x, scale * ends[0].y};
    const float to[] = {scale * ends[1].x, scale * ends[1].y};
    const int counts[] = {easel->width, easel->height};
    const int strides[] = {1, easel->width};
    const float length = graphene_point_distance(&ends[0], &ends[1], NULL, NULL);
    const int main = fabsf(to[1] - from[1]) > fabsf(to[0] - from[0]);
    easel->spent += PIECE_COST;
    if (!(length > 0.01F && length < 1e6F))
        return;
    draw_run(easel, &(Run){{from[main], from[!main]},
                           {to[main], to[!main]},
                           {counts[main], counts[!main]},
                           {strides[main], strides[!main]}});
    easel->spent += length;
    easel->dash_phase = fmodf(easel->dash_phase + length, 2 * DASH);
    note_inked(easel, ends[0], ends[1], easel->pen.width + 3);
}

void gesso_easel_draw_line(vec3s from, vec3s to, void *data)
{
    GessoEasel *easel = data;
    graphene_point_t ends[2];
    if (gesso_lens_project_line(&easel->lens, from, to, ends))
        gesso_easel_draw_piece(ends, easel);
    else
        easel->spent += PIECE_COST / 4;
}

void gesso_easel_draw_dot(GessoEasel *easel, graphene_point_t place)
{
    const GessoPen pen = easel->pen;
    easel->pen.width = 3;
    gesso_easel_draw_piece((graphene_point_t[]){{place.x - 1.5F, place.y}, {place.x + 1.5F, place.y}}, easel);
    easel->pen = pen;
}

/* Shapes */

static void set_source(cairo_t *cr, const float colour[4])
{
    cairo_set_source_rgba(cr, colour[0], colour[1], colour[2], colour[3]);
}

static void stroke_halo(GessoEasel *easel, double width)
{
    cairo_set_source_rgba(easel->cr, 0, 0, 0, 0.6 * easel->pen.colour[3]);
    cairo_set_line_join(easel->cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_set_line_width(easel->cr, width);
    cairo_stroke_preserve(easel->cr);
}

static void trace_corners(GessoEasel *easel, const graphene_point_t *corners, int count)
{
    for (int i = 0; i < count; i++) {
        cairo_line_to(easel->cr, corners[i].x, corners[i].y);
        note_inked(easel, corners[i], corners[i], 3);
    }
    cairo_close_path(easel->cr);
}

void gesso_easel_fill(GessoEasel *easel, const graphene_point_t *corners, int count)
{
    trace_corners(easel, corners, count);
    set_source(easel->cr, easel->pen.colour);
    cairo_fill(easel->cr);
}

void gesso_easel_draw_head(GessoEasel *easel, graphene_point_t from, graphene_point_t tip, float length)
{
    const float share = length / fmaxf(graphene_point_distance(&from, &tip, NULL, NULL), 1e-3F);
    const graphene_point_t back = {share * (from.x - tip.x), share * (from.y - tip.y)};
    const graphene_point_t corners[] = {tip,
                                        {tip.x + back.x - 0.4F * back.y, tip.y + back.y + 0.4F * back.x},
                                        {tip.x + back.x + 0.4F * back.y, tip.y + back.y - 0.4F * back.x}};
    trace_corners(easel, corners, 3);
    stroke_halo(easel, 1.5);
    set_source(easel->cr, easel->pen.colour);
    cairo_fill(easel->cr);
    easel->spent += 40 * PIECE_COST;
}

void gesso_easel_draw_disc(GessoEasel *easel, graphene_point_t place, float radius, bool is_filled)
{
    cairo_arc(easel->cr, place.x, place.y, radius, 0, 2 * G_PI);
    stroke_halo(easel, is_filled ? 2.5 : easel->pen.width + 2);
    set_source(easel->cr, easel->pen.colour);
    cairo_set_line_width(easel->cr, easel->pen.width);
    if (is_filled)
        cairo_fill(easel->cr);
    else
        cairo_stroke(easel->cr);
    note_inked(easel, place, place, radius + easel->pen.width + 3);
}

void gesso_easel_draw_square(GessoEasel *easel, graphene_point_t place, float radius)
{
    cairo_rectangle(easel->cr, roundf(place.x) - radius, roundf(place.y) - radius, 2 * radius, 2 * radius);
    stroke_halo(easel, 2);
    set_source(easel->cr, easel->pen.colour);
    cairo_fill(easel->cr);
    note_inked(easel, place, place, radius + 3);
}

/* Sprites */

static cairo_t *begin_sprite(const GessoEasel *easel, int width, int height)
{
    cairo_surface_t *sprite =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, easel->scale * width, easel->scale * height);
    cairo_surface_set_device_scale(sprite, easel->scale, easel->scale);
    return cairo_create(sprite);
}

static cairo_surface_t *end_sprite(GessoEasel *easel, cairo_t *cr, const char *key)
{
    cairo_surface_t *sprite = cairo_get_target(cr);
    cairo_destroy(cr);
    g_hash_table_insert(easel->sprites, g_strdup(key), sprite);
    return sprite;
}

static graphene_size_t measure_sprite(const GessoEasel *easel, cairo_surface_t *sprite)
{
    return GRAPHENE_SIZE_INIT((float)cairo_image_surface_get_width(sprite) / (float)easel->scale,
                              (float)cairo_image_surface_get_height(sprite) / (float)easel->scale);
}

static void stamp(GessoEasel *easel, cairo_surface_t *sprite, graphene_point_t corner)
{
    const graphene_rect_t area = {{roundf(corner.x), roundf(corner.y)}, measure_sprite(easel, sprite)};
    cairo_set_source_surface(easel->cr, sprite, area.origin.x, area.origin.y);
    cairo_paint_with_alpha(easel->cr, easel->pen.colour[3]);
    note_inked(easel, area.origin, GRAPHENE_POINT_INIT(corner.x + area.size.width, corner.y + area.size.height), 1);
    g_array_append_val(easel->taken, area);
}

static void draw_glyph(const GessoEasel *easel, cairo_t *cr, const char *icon, GdkRGBA colour)
{
    GtkIconTheme *theme = gtk_icon_theme_get_for_display(gtk_widget_get_display(easel->widget));
    g_autoptr(GtkIconPaintable) glyph =
        gtk_icon_theme_lookup_icon(theme, icon, NULL, ICON_SIDE, easel->scale, GTK_TEXT_DIR_LTR, 0);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(glyph), snapshot, ICON_SIDE, ICON_SIDE,
                                             (GdkRGBA[]){colour, colour, colour, colour}, 4);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    if (node)
        gsk_render_node_draw(node, cr);
}

static float get_icon_scale(const GessoEasel *easel)
{
    return easel->shrinks_icons ? SHRUNK : 1;
}

static cairo_surface_t *make_icon(GessoEasel *easel, const char *key, const char *icon, bool is_filled)
{
    static const GdkRGBA dark = {0.08F, 0.08F, 0.09F, 1};
    const float *pen = easel->pen.colour;
    const GdkRGBA own = {pen[0], pen[1], pen[2], 1};
    const int middle = (int)GESSO_ICON_RADIUS + 2;
    const int side = (int)ceilf(2 * (float)middle * get_icon_scale(easel));
    cairo_t *cr = begin_sprite(easel, side, side);
    cairo_scale(cr, side / (2.0 * middle), side / (2.0 * middle));
    cairo_arc(cr, middle, middle, GESSO_ICON_RADIUS + 1.5, 0, 2 * G_PI);
    cairo_set_source_rgba(cr, dark.red, dark.green, dark.blue, 0.82);
    cairo_fill(cr);
    cairo_arc(cr, middle, middle, GESSO_ICON_RADIUS + 0.5, 0, 2 * G_PI);
    cairo_set_source_rgba(cr, own.red, own.green, own.blue, is_filled ? 1 : 0.45);
    cairo_set_line_width(cr, 1);
    if (is_filled)
        cairo_fill(cr);
    else
        cairo_stroke(cr);
    cairo_translate(cr, middle - ICON_SIDE / 2.0, middle - ICON_SIDE / 2.0);
    if (icon)
        draw_glyph(easel, cr, icon, is_filled ? dark : own);
    return end_sprite(easel, cr, key);
}

void gesso_easel_draw_icon(GessoEasel *easel, graphene_point_t place, const char *icon, bool is_filled)
{
    g_autofree char *key = g_strdup_printf("icon %d %d %x %d %s", easel->scale, easel->shrinks_icons,
                                           pack(easel->pen.colour), is_filled, icon ? icon : "");
    cairo_surface_t *sprite = g_hash_table_lookup(easel->sprites, key);
    const float middle = ceilf((GESSO_ICON_RADIUS + 2) * get_icon_scale(easel));
    stamp(easel, sprite ? sprite : make_icon(easel, key, icon, is_filled),
          GRAPHENE_POINT_INIT(place.x - middle, place.y - middle));
}

static cairo_surface_t *find_label(GessoEasel *easel, const char *text)
{
    g_autofree char *key = g_strdup_printf("text %d %x %s", easel->scale, pack(easel->pen.colour), text);
    cairo_surface_t *sprite = g_hash_table_lookup(easel->sprites, key);
    if (sprite)
        return sprite;
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_TEXT));
    g_autoptr(PangoLayout) layout = gesso_ink_new_layout(easel->widget, start);
    pango_layout_set_single_paragraph_mode(layout, FALSE);
    pango_layout_set_width(layout, LABEL_WIDTH * PANGO_SCALE);
    pango_layout_set_height(layout, -LABEL_LINES);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    PangoRectangle box;
    pango_layout_get_pixel_extents(layout, NULL, &box);
    const int size[] = {box.width + 2 * LABEL_PADDING, box.height + 2};
    cairo_t *cr = begin_sprite(easel, size[0], size[1]);
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cr, corner % 3 ? 4 : size[0] - 4, corner < 2 ? size[1] - 4 : 4, 4, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_set_source_rgba(cr, 0.05, 0.05, 0.06, 0.72);
    cairo_fill(cr);
    cairo_move_to(cr, LABEL_PADDING - box.x, 1);
    cairo_set_source_rgb(cr, easel->pen.colour[0], easel->pen.colour[1], easel->pen.colour[2]);
    pango_cairo_show_layout(cr, layout);
    return end_sprite(easel, cr, key);
}

static bool is_free(const GessoEasel *easel, const graphene_rect_t *area)
{
    for (guint i = 0; i < easel->taken->len; i++) {
        const graphene_rect_t *other = &g_array_index(easel->taken, graphene_rect_t, i);
        if (area->origin.x < other->origin.x + other->size.width &&
            other->origin.x < area->origin.x + area->size.width &&
            area->origin.y + 1 < other->origin.y + other->size.height &&
            other->origin.y + 1 < area->origin.y + area->size.height)
            return false;
    }
    return true;
}

bool gesso_easel_draw_label(GessoEasel *easel, graphene_point_t place, float gap, const char *text, bool needed)
{
    cairo_surface_t *sprite = find_label(easel, text);
    const graphene_size_t size = measure_sprite(easel, sprite);
    const graphene_size_t room = {easel->lens.size.width - size.width, easel->lens.size.height - size.height};
    const float left = glm_clamp(place.x - size.width / 2, 0, room.width);
    const graphene_rect_t below = {{left, glm_clamp(place.y + gap, 0, room.height)}, size};
    const graphene_rect_t above = {{left, glm_clamp(place.y - gap - size.height, 0, room.height)}, size};
    const graphene_rect_t *area = is_free(easel, &below) ? &below : is_free(easel, &above) ? &above : NULL;
    if (area || needed)
        stamp(easel, sprite, area ? area->origin : below.origin);
    return area || needed;
}

void gesso_easel_draw_label_near(GessoEasel *easel, graphene_point_t place, float gap, const char *text)
{
    static const graphene_point_t ways[] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    cairo_surface_t *sprite = find_label(easel, text);
    const graphene_size_t size = measure_sprite(easel, sprite);
    const graphene_rect_t picture = {{0, 0}, easel->lens.size};
    for (int ring = 0; ring < LABEL_RINGS; ring++)
        for (const graphene_point_t *way = ways; way < ways + G_N_ELEMENTS(ways); way++) {
            const float out = (gap + RING_STEP * (float)ring) / hypotf(way->x, way->y);
            const graphene_rect_t area = {{place.x + way->x * out + (way->x - 1) * size.width / 2,
                                           place.y + way->y * out + (way->y - 1) * size.height / 2},
                                          size};
            if (is_free(easel, &area) && graphene_rect_contains_rect(&picture, &area)) {
                const float share = gap / hypotf(way->x, way->y);
                if (ring > 0)
                    gesso_easel_draw_piece((graphene_point_t[]){{place.x + way->x * share, place.y + way->y * share},
                                                                {place.x + way->x * out, place.y + way->y * out}},
                                           easel);
                stamp(easel, sprite, area.origin);
                return;
            }
        }
    stamp(easel, sprite, GRAPHENE_POINT_INIT(fmaxf(place.x - gap - size.width, 0), place.y - size.height / 2));
}

void gesso_easel_keep_clear(GessoEasel *easel, graphene_point_t place, float radius)
{
    g_array_append_vals(easel->taken, &GRAPHENE_RECT_INIT(place.x - radius, place.y - radius, 2 * radius, 2 * radius),
                        1);
}

void gesso_easel_draw_caption(GessoEasel *easel, graphene_point_t corner, const char *text)
{
    stamp(easel, find_label(easel, text), corner);
}
