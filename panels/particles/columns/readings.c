#include "panels/particles/columns/readings.h"

#include "panels/widgets/controls.h"

/* Faster counts cannot be read, and each costs a redraw. */
#define COUNT_MILLISECONDS 100
#define MOST_PROBLEMS_ON_A_CARD 5

G_DECLARE_FINAL_TYPE(GessoReadings, gesso_readings, GESSO, READINGS, GObject)

struct _GessoReadings {
    GObject parent;
    GessoBoard *board; /* Weak. */
    GessoParticlePlayer *player;
    GessoRenderThread *render_thread;
    guint timer;
    bool is_stale;
    GessoCard *sitter; /* The header whose portrait is being drawn, or NULL. */
};

G_DEFINE_FINAL_TYPE(GessoReadings, gesso_readings, G_TYPE_OBJECT)

/* NULL unless that column is in view. */
static GessoCard *get_shown_header(GessoReadings *readings, int column)
{
    const bool shown =
        gtk_widget_get_mapped(GTK_WIDGET(readings->board)) && gesso_board_shows_column(readings->board, column);
    return shown ? gesso_board_get_card(readings->board, (GessoCell){column, 0}) : NULL;
}

/* Portraits, one at a time, so that the preview's frames get their turns between them. */

static void draw_next_portrait(GessoReadings *readings);

static void on_portrait_drawn(GObject *thread, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoReadings) readings = data;
    g_autoptr(GessoCard) header = g_steal_pointer(&readings->sitter);
    g_autoptr(GessoImage) image = gesso_render_thread_draw_finish(GESSO_RENDER_THREAD(thread), result, NULL);
    g_autoptr(GdkTexture) portrait = image ? gesso_texture_new_for_image(image) : NULL;
    gesso_card_set_portrait(header, portrait);
    draw_next_portrait(readings);
}

static void draw_next_portrait(GessoReadings *readings)
{
    for (int column = 0; readings->board && !readings->sitter && column < gesso_board_count_columns(readings->board);
         column++) {
        GessoCard *header = get_shown_header(readings, column);
        GessoScene *scene =
            header ? gesso_particle_player_get_portrait(readings->player, gesso_card_get_id(header)) : NULL;
        if (!scene || scene == g_object_get_data(G_OBJECT(header), "scene"))
            continue;
        g_object_set_data_full(G_OBJECT(header), "scene", gesso_scene_ref(scene), (GDestroyNotify)gesso_scene_unref);
        readings->sitter = g_object_ref(header);
        const int side = GESSO_PORTRAIT_SIDE * gtk_widget_get_scale_factor(GTK_WIDGET(header));
        gesso_render_thread_draw_async(readings->render_thread, scene, side, side, NULL, on_portrait_drawn,
                                       g_object_ref(readings));
    }
}

/* Counts */

static gboolean show_counts(gpointer data)
{
    GessoReadings *readings = data;
    if (!readings->is_stale || !readings->board) {
        readings->timer = 0;
        return G_SOURCE_REMOVE;
    }
    readings->is_stale = false;
    for (int column = 0; column < gesso_board_count_columns(readings->board); column++) {
        GessoCard *header = get_shown_header(readings, column);
        if (header)
            gesso_card_set_count(header,
                                 gesso_particle_player_count(readings->player, gesso_card_get_id(header)).alive);
    }
    draw_next_portrait(readings);
    return G_SOURCE_CONTINUE;
}

static void note_change(GessoReadings *readings)
{
    readings->is_stale = true;
    if (!readings->timer)
        readings->timer = g_timeout_add(COUNT_MILLISECONDS, show_counts, readings);
}

/* Problems */

static void show_problems_of(GessoReadings *readings, GessoCard *card)
{
    const GessoDiagnostics *problems = gesso_particle_player_get_problems(readings->player);
    g_autoptr(GString) text = g_string_new(NULL);
    GessoSeverity worst = GESSO_SEVERITY_WARNING;
    int found = 0;
    for (size_t i = 0; i < gesso_diagnostics_count(problems); i++) {
        if (!gesso_node_id_equal(gesso_particle_player_get_problem_node(readings->player, i), gesso_card_get_id(card)))
            continue;
        const GessoDiagnostic *problem = gesso_diagnostics_get(problems, i);
        worst = MAX(worst, problem->severity);
        if (++found <= MOST_PROBLEMS_ON_A_CARD)
            g_string_append_printf(text, "%s%s", found > 1 ? "\n" : "", problem->message);
    }
    gesso_card_set_problems(card, found > 0 ? text->str : NULL, worst);
}

static void show_problems(GessoReadings *readings)
{
    for (GessoCell cell = GESSO_NO_CELL; readings->board && gesso_board_next(readings->board, &cell);) {
        GessoCard *card = gesso_board_get_card(readings->board, cell);
        if (gesso_card_get_kind(card) != GESSO_CARD_ADD)
            show_problems_of(readings, card);
    }
}

static void finalize(GObject *object)
{
    GessoReadings *readings = GESSO_READINGS(object);
    g_clear_handle_id(&readings->timer, g_source_remove);
    g_clear_weak_pointer(&readings->board);
    g_object_unref(readings->player);
    g_object_unref(readings->render_thread);
    G_OBJECT_CLASS(gesso_readings_parent_class)->finalize(object);
}

static void gesso_readings_class_init(GessoReadingsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_readings_init(GessoReadings *readings)
{
}

void gesso_board_follow_player(GessoBoard *board, GessoParticlePlayer *player, GessoRenderThread *render_thread)
{
    GessoReadings *readings = g_object_new(gesso_readings_get_type(), NULL);
    g_set_weak_pointer(&readings->board, board);
    readings->player = g_object_ref(player);
    readings->render_thread = g_object_ref(render_thread);
    g_object_set_data_full(G_OBJECT(board), "readings", readings, g_object_unref);
    g_signal_connect_object(player, "scene-changed", G_CALLBACK(note_change), readings, G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "state-changed", G_CALLBACK(note_change), readings, G_CONNECT_SWAPPED);
    g_signal_connect_object(player, "problems-changed", G_CALLBACK(show_problems), readings, G_CONNECT_SWAPPED);
    g_signal_connect_object(board, "shown-changed", G_CALLBACK(note_change), readings, G_CONNECT_SWAPPED);
    g_signal_connect_object(board, "map", G_CALLBACK(note_change), readings, G_CONNECT_SWAPPED);
    show_problems(readings);
}
