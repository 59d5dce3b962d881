#include "panels/particles/preview/figures.h"

#include "panels/widgets/controls.h"
#include "viewport/overlay/ink.h"

#include <math.h>

#define REFRESH_MILLISECONDS 300
#define RATE_SECONDS 1.0 /* Over which frames are counted. */

/* In pixels. */
#define MARGIN 6.0f
#define PADDING 5.0f
#define GAP 8.0f
#define WIDEST_NAME 76
#define LEGEND_STEP 24.0f
#define LEGEND_HEIGHT 7.0f

#define TABLE_SHARE 0.36f /* Of the picture's height. */
#define NARROW 400        /* A picture less wide has no room for a table beside its subject. */

typedef enum { NAME, COUNT, COST, COLUMN_COUNT } Column;

typedef struct {
    const char *name;
    GessoEmitterCounts counts;
    bool selected;
    int others; /* It is the sum of so many. */
} Row;

struct _GessoFigures {
    GtkWidget parent;
    GessoParticleScenery *scenery;
    GessoParticleSelection *selection;
    GessoParticlePlayer *player;
    GskRenderNode *drawing;
    bool is_stale;
    guint refresh;
    float widths[COLUMN_COUNT]; /* They only grow, until an edit or a new size, so that the table stands still. */
    int frames;
    gint64 counted_since;
    double frame_rate;
};

G_DEFINE_FINAL_TYPE(GessoFigures, gesso_figures, GTK_TYPE_WIDGET)

static const GdkRGBA bright = {1, 1, 1, 0.95f};
static const GdkRGBA dim = {1, 1, 1, 0.7f};
static const GdkRGBA accented = {0.5f, 0.87f, 1, 1};

static graphene_size_t get_size(PangoLayout *layout)
{
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    return GRAPHENE_SIZE_INIT((float)width, (float)height);
}

/* The table */

static void add_counts(GessoEmitterCounts *sum, GessoEmitterCounts counts)
{
    sum->alive += counts.alive;
    sum->seconds += counts.seconds;
}

/* The first `most` rows or fewer, with the selected emitter always among them, and then the total. */
static GArray *list_rows(GessoFigures *self, GessoParticleSystem *system, size_t most)
{
    const GessoNode *active = gesso_particle_selection_get_active(self->selection);
    const GessoNodeId selected = gesso_node_get_id(active->parent && active->parent->parent ? active->parent : active);
    const size_t count = gesso_particle_system_count_emitters(system);
    const size_t listed = count <= most ? count : MAX(most, 2) - 2;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    Row rest = {0};
    Row total = {.name = "Total"};
    for (size_t i = 0; i < count; i++) {
        const GessoEmitterInfo *emitter = gesso_particle_system_get_emitter(system, i);
        const Row row = {emitter->name, gesso_particle_player_count(self->player, emitter->id),
                         gesso_node_id_equal(emitter->id, selected), 0};
        add_counts(&total.counts, row.counts);
        if (!emitter->enabled)
            continue;
        if (i < listed || row.selected) {
            g_array_append_val(rows, row);
        } else {
            add_counts(&rest.counts, row.counts);
            rest.others++;
        }
    }
    if (rest.others > 0 && listed > 0)
        g_array_append_val(rows, rest);
    if (rows->len != 1 || rest.others > 0)
        g_array_append_val(rows, total);
    return rows;
}

static char *format_count(uint64_t count)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GUINT64_FORMAT, count);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_free(text, FALSE);
}

static char *format_cell(const Row *row, Column column)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    const double milliseconds = 1000 * row->counts.seconds;
    if (column == NAME)
        return row->others > 0 ? g_strdup_printf("%d more", row->others) : g_strdup(row->name);
    if (column == COUNT)
        return format_count(row->counts.alive);
    g_ascii_formatd(number, sizeof number, milliseconds < 0.1 ? "%.3f" : "%.2f", milliseconds);
    return g_strconcat(number, " ms", NULL);
}

static void describe(GessoFigures *self, const GArray *rows)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < rows->len * COLUMN_COUNT; i++) {
        g_autofree char *cell = format_cell(&g_array_index(rows, Row, i / COLUMN_COUNT), i % COLUMN_COUNT);
        g_string_append(text, cell);
        g_string_append(text, (const char *[]){": ", " particles, ", ". "}[i % COLUMN_COUNT]);
    }
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str, -1);
}

static GPtrArray *lay_out_cells(GessoFigures *self, const GArray *rows)
{
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < rows->len * COLUMN_COUNT; i++) {
        const Column column = i % COLUMN_COUNT;
        g_autofree char *text = format_cell(&g_array_index(rows, Row, i / COLUMN_COUNT), column);
        PangoLayout *cell = gesso_ink_new_layout(GTK_WIDGET(self), text);
        pango_layout_set_width(cell, WIDEST_NAME * PANGO_SCALE);
        pango_layout_set_ellipsize(cell, PANGO_ELLIPSIZE_END);
        self->widths[column] = fmaxf(self->widths[column], get_size(cell).width);
        g_ptr_array_add(cells, cell);
    }
    return cells;
}

static void draw_table(GessoFigures *self, GtkSnapshot *snapshot, GessoParticleSystem *system, float line)
{
    const int width = gtk_widget_get_width(GTK_WIDGET(self));
    const float room = TABLE_SHARE * (float)gtk_widget_get_height(GTK_WIDGET(self));
    g_autoptr(GArray) rows = list_rows(self, system, width < NARROW ? 1 : (size_t)fmaxf(room / line - 1, 1));
    g_autoptr(GPtrArray) cells = lay_out_cells(self, rows);
    const float *widths = self->widths;
    const float left = (float)width - MARGIN - PADDING - widths[NAME] - widths[COUNT] - widths[COST] - 2 * GAP;
    const float ends[] = {0, left + widths[NAME] + GAP + widths[COUNT], (float)width - MARGIN - PADDING};
    gesso_ink_plate(snapshot, &GRAPHENE_RECT_INIT(left - PADDING, MARGIN, ends[COST] - left + 2 * PADDING,
                                                  line * (float)rows->len + 4));
    for (guint i = 0; i < cells->len; i++) {
        const guint row = i / COLUMN_COUNT;
        const float x = i % COLUMN_COUNT == NAME ? left : ends[i % COLUMN_COUNT] - get_size(cells->pdata[i]).width;
        const GdkRGBA plain = row == rows->len - 1 ? bright : dim;
        gesso_ink_text(snapshot, cells->pdata[i], GRAPHENE_POINT_INIT(x, MARGIN + 2 + line * (float)row),
                       g_array_index(rows, Row, row).selected ? accented : plain);
    }
    describe(self, rows);
}

/* The lower corners */

static void draw_note(GessoFigures *self, GtkSnapshot *snapshot, const char *text, float *bottom)
{
    g_autoptr(PangoLayout) layout = gesso_ink_new_layout(GTK_WIDGET(self), text);
    const graphene_size_t size = get_size(layout);
    const float left = (float)gtk_widget_get_width(GTK_WIDGET(self)) - MARGIN - PADDING - size.width;
    *bottom -= size.height + 4;
    gesso_ink_plate(snapshot, &GRAPHENE_RECT_INIT(left - PADDING, *bottom, size.width + 2 * PADDING, size.height + 4));
    gesso_ink_text(snapshot, layout, GRAPHENE_POINT_INIT(left, *bottom + 2), dim);
    *bottom -= 2;
}

static void draw_legend(GessoFigures *self, GtkSnapshot *snapshot, float line)
{
    g_autoptr(PangoLayout) layout = gesso_ink_new_layout(GTK_WIDGET(self), "Layers of particles");
    const float height = 2 * line + LEGEND_HEIGHT + 6;
    const graphene_point_t corner = {MARGIN + PADDING,
                                     (float)gtk_widget_get_height(GTK_WIDGET(self)) - MARGIN - height + 2};
    gesso_ink_plate(
        snapshot, &GRAPHENE_RECT_INIT(MARGIN, corner.y - 2, GESSO_OVERDRAW_STEPS * LEGEND_STEP + 2 * PADDING, height));
    gesso_ink_text(snapshot, layout, corner, dim);
    for (int i = 0; i < GESSO_OVERDRAW_STEPS; i++) {
        const GessoOverdrawStep *step = &gesso_overdraw_scale[i];
        const float left = corner.x + LEGEND_STEP * (float)i;
        g_autofree char *text = g_strdup_printf(i + 1 < GESSO_OVERDRAW_STEPS ? "%d" : "%d+", step->layers);
        g_autoptr(PangoLayout) number = gesso_ink_new_layout(GTK_WIDGET(self), text);
        gtk_snapshot_append_color(snapshot, &(GdkRGBA){step->colour[0], step->colour[1], step->colour[2], 1},
                                  &GRAPHENE_RECT_INIT(left, corner.y + line + 1, LEGEND_STEP, LEGEND_HEIGHT));
        const graphene_point_t place = {left + (LEGEND_STEP - get_size(number).width) / 2,
                                        corner.y + line + LEGEND_HEIGHT + 2};
        gesso_ink_text(snapshot, number, place, bright);
    }
}

static GskRenderNode *draw(GessoFigures *self)
{
    GtkSnapshot *snapshot = gtk_snapshot_new();
    GessoParticleSystem *system = gesso_particle_player_get_system(self->player);
    g_autoptr(PangoLayout) sample = gesso_ink_new_layout(GTK_WIDGET(self), "0");
    g_autofree char *lod = gesso_particle_scenery_describe_lod(self->scenery);
    g_autofree char *rate = g_strdup_printf("%ld fps", lround(self->frame_rate));
    const bool shows_figures = gesso_particle_scenery_is_on(self->scenery, "show-figures");
    float bottom = (float)gtk_widget_get_height(GTK_WIDGET(self)) - MARGIN;
    if (shows_figures && system && gesso_particle_system_count_emitters(system) > 0)
        draw_table(self, snapshot, system, get_size(sample).height);
    if (lod)
        draw_note(self, snapshot, lod, &bottom);
    if (shows_figures && self->frame_rate > 0 && gesso_particle_scenery_get_playback(self->scenery).playing)
        draw_note(self, snapshot, rate, &bottom);
    if (gesso_particle_scenery_is_on(self->scenery, "show-overdraw"))
        draw_legend(self, snapshot, get_size(sample).height);
    return gtk_snapshot_free_to_node(snapshot);
}

/* The widget */

static void redraw(GessoFigures *self)
{
    self->is_stale = true;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_refresh(gpointer data)
{
    GessoFigures *self = data;
    self->refresh = 0;
    redraw(self);
}

static void count_frame(GessoFigures *self)
{
    const gint64 now = g_get_monotonic_time();
    const double seconds = (double)(now - self->counted_since) / G_TIME_SPAN_SECOND;
    const bool counts = self->counted_since != 0 && gesso_particle_scenery_get_playback(self->scenery).playing;
    self->frames++;
    if (counts && seconds < RATE_SECONDS)
        return;
    self->frame_rate = counts ? self->frames / seconds : 0;
    self->frames = 0;
    self->counted_since = gesso_particle_scenery_get_playback(self->scenery).playing ? now : 0;
}

void gesso_figures_note_picture(GessoFigures *figures)
{
    count_frame(figures);
    if (!figures->refresh)
        figures->refresh = g_timeout_add_once(REFRESH_MILLISECONDS, on_refresh, figures);
}

static void forget_widths(GessoFigures *self)
{
    memset(self->widths, 0, sizeof self->widths);
}

static void snapshot_figures(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoFigures *self = GESSO_FIGURES(widget);
    if (self->is_stale) {
        g_clear_pointer(&self->drawing, gsk_render_node_unref);
        self->drawing = draw(self);
        self->is_stale = false;
    }
    if (self->drawing)
        gtk_snapshot_append_node(snapshot, self->drawing);
}

static void allocate(GtkWidget *widget, int width, int height, int baseline)
{
    forget_widths(GESSO_FIGURES(widget));
    redraw(GESSO_FIGURES(widget));
}

static void unmap(GtkWidget *widget)
{
    GESSO_FIGURES(widget)->counted_since = 0;
    GTK_WIDGET_CLASS(gesso_figures_parent_class)->unmap(widget);
}

static void dispose(GObject *object)
{
    GessoFigures *self = GESSO_FIGURES(object);
    g_clear_handle_id(&self->refresh, g_source_remove);
    g_clear_pointer(&self->drawing, gsk_render_node_unref);
    G_OBJECT_CLASS(gesso_figures_parent_class)->dispose(object);
}

static void gesso_figures_class_init(GessoFiguresClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->snapshot = snapshot_figures;
    widget_class->size_allocate = allocate;
    widget_class->unmap = unmap;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void gesso_figures_init(GessoFigures *self)
{
    gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    gesso_set_accessible_name(GTK_WIDGET(self), "Counts and costs");
}

GtkWidget *gesso_figures_new(GessoParticleScenery *scenery, GessoParticleSelection *selection,
                             GessoParticlePlayer *player)
{
    GessoFigures *self = g_object_new(GESSO_TYPE_FIGURES, NULL);
    self->scenery = scenery;
    self->selection = selection;
    self->player = player;
    g_signal_connect_object(scenery, "changed", G_CALLBACK(redraw), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(selection, "changed", G_CALLBACK(redraw), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(gesso_particle_selection_get_document(selection), "changed", G_CALLBACK(forget_widths),
                            self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
