#include "panels/particles/export/film-view.h"

#include "panels/widgets/controls.h"

#include <math.h>

enum { SIDE = 288, GAP = 12, MAX_SHOWN = 64, SHORTEST_FRAME_MS = 33, LONGEST_FRAME_MS = 1000 };

struct _GessoFilmView {
    GtkWidget parent;
    GessoFilm film; /* As it is shown, which may be with fewer frames. */
    GessoShoot *shoot;
    GdkTexture *frames[MAX_SHOWN];
    GskRenderNode *sheet; /* Kept, so that playing draws only what moves. */
    int playing;
    guint timer;
};

G_DEFINE_FINAL_TYPE(GessoFilmView, gesso_film_view, GTK_TYPE_WIDGET)

static graphene_rect_t fit(float left, int width, int height)
{
    const float scale = (float)SIDE / (float)MAX(width, height);
    const float across = roundf((float)width * scale);
    const float down = roundf((float)height * scale);
    return GRAPHENE_RECT_INIT(left + floorf((SIDE - across) / 2), floorf((SIDE - down) / 2), across, down);
}

static GskRenderNode *draw_sheet(GessoFilmView *view)
{
    const GessoFlipbookGrid grid = view->film.grid;
    const graphene_rect_t area = fit(SIDE + GAP, grid.columns * view->film.width, grid.rows * view->film.height);
    const float width = area.size.width / (float)grid.columns;
    const float height = area.size.height / (float)grid.rows;
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gesso_snapshot_chequer(snapshot, &area);
    for (int i = 0; i < view->film.frames; i++) {
        const div_t cell = div(i, grid.columns);
        const float x = area.origin.x + ((float)cell.rem * width);
        const float y = area.origin.y + ((float)cell.quot * height);
        if (view->frames[i])
            gtk_snapshot_append_texture(snapshot, view->frames[i], &GRAPHENE_RECT_INIT(x, y, width, height));
    }
    return gtk_snapshot_free_to_node(snapshot);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoFilmView *view = GESSO_FILM_VIEW(widget);
    if (view->film.frames == 0)
        return;
    const graphene_rect_t area = fit(0, view->film.width, view->film.height);
    gesso_snapshot_chequer(snapshot, &area);
    if (view->frames[view->playing])
        gtk_snapshot_append_texture(snapshot, view->frames[view->playing], &area);
    if (!view->sheet)
        view->sheet = draw_sheet(view);
    if (view->sheet)
        gtk_snapshot_append_node(snapshot, view->sheet);
}

static gboolean play_on(gpointer data)
{
    GessoFilmView *view = data;
    view->playing = (view->playing + 1) % view->film.frames;
    gtk_widget_queue_draw(GTK_WIDGET(view));
    return G_SOURCE_CONTINUE;
}

static void on_shot(int frame, GessoImage *image, const char *failure, gpointer data)
{
    GessoFilmView *view = data;
    if (!image)
        return;
    g_clear_object(&view->frames[frame]);
    g_clear_pointer(&view->sheet, gsk_render_node_unref);
    view->frames[frame] = gesso_texture_new_for_image(image);
    view->playing = frame;
    gtk_widget_queue_draw(GTK_WIDGET(view));
    gesso_shoot_go_on(view->shoot);
    const double interval = 1000 * (view->film.end - view->film.start) / view->film.frames;
    if (frame == view->film.frames - 1)
        view->timer = g_timeout_add((guint)CLAMP(interval, SHORTEST_FRAME_MS, LONGEST_FRAME_MS), play_on, view);
}

void gesso_film_view_stop(GessoFilmView *view)
{
    g_clear_pointer(&view->shoot, gesso_shoot_free);
    g_clear_handle_id(&view->timer, g_source_remove);
}

/* The old frames stay until each is replaced, so that a drag does not flicker. */
void gesso_film_view_show(GessoFilmView *view, const GessoFilmSet *set, const GessoFilm *film)
{
    const double scale = fmin(1, SIDE * 2.0 / 3 / MAX(film->width, film->height));
    gesso_film_view_stop(view);
    view->film = *film;
    view->film.width = MAX((int)lround(film->width * scale), 1);
    view->film.height = MAX((int)lround(film->height * scale), 1);
    if (film->frames > MAX_SHOWN) {
        view->film.frames = MAX_SHOWN;
        view->film.grid = gesso_flipbook_choose_grid(MAX_SHOWN);
    }
    view->playing = MIN(view->playing, view->film.frames - 1);
    view->shoot = gesso_shoot_new(set, &view->film, on_shot, view);
    g_clear_pointer(&view->sheet, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(view));
}

static void dispose(GObject *object)
{
    GessoFilmView *view = GESSO_FILM_VIEW(object);
    gesso_film_view_stop(view);
    g_clear_pointer(&view->sheet, gsk_render_node_unref);
    for (size_t i = 0; i < MAX_SHOWN; i++)
        g_clear_object(&view->frames[i]);
    G_OBJECT_CLASS(gesso_film_view_parent_class)->dispose(object);
}

static void gesso_film_view_class_init(GessoFilmViewClass *type)
{
    G_OBJECT_CLASS(type)->dispose = dispose;
    GTK_WIDGET_CLASS(type)->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(type), GTK_ACCESSIBLE_ROLE_IMG);
}

static void gesso_film_view_init(GessoFilmView *view)
{
    gtk_widget_set_size_request(GTK_WIDGET(view), (2 * SIDE) + GAP, SIDE);
    gesso_set_accessible_name(GTK_WIDGET(view), "Frames to Export");
}

GtkWidget *gesso_film_view_new(void)
{
    return g_object_new(GESSO_TYPE_FILM_VIEW, NULL);
}
