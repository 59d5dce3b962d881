#include "panels/charter/terrain/stroke.h"

#include "runtime/level/editing/riders.h"
#include "runtime/level/editing/sculpting.h"
#include "runtime/level/editing/terrain-layers.h"

#include <stdatomic.h>

#define TICK_MILLISECONDS 16
#define STORING_GAP (G_TIME_SPAN_SECOND / 4)
#define LONGEST_TICK 0.25 /* Seconds. A stall of the window leaves no spike. */

typedef struct {
    GThread *thread; /* NULL while none runs. The others are then the main thread's. */
    atomic_bool is_done;
    GessoTerrain *ground; /* What the thread stores, and then the same with its tiles stored. */
    GessoDiagnostics *problems;
    GessoTerrain *handed; /* The brush's own terrain of that ground. */
    gint64 began;
} Storing;

struct GessoLiveStroke {
    GessoLevelSession *session;
    GessoStrokeOrder order;
    GessoGeometry *before;
    GessoTerrain *start; /* Borrowed from that. */
    GessoBrushStroke *brush;
    vec3s point;
    gint64 moved;
    guint tick;
    Storing storing;
    unsigned told; /* GessoBrushObstacle */
    bool has_changed, has_warned;
};

const GessoStrokeOrder *gesso_live_stroke_get_order(const GessoLiveStroke *stroke)
{
    return &stroke->order;
}

GessoTerrain *gesso_live_stroke_get_start(const GessoLiveStroke *stroke)
{
    return stroke->start;
}

/* Storing */

static gpointer keep_tiles(gpointer data)
{
    Storing *storing = data;
    g_autoptr(GessoTerrain) loose = storing->ground;
    storing->ground = gesso_terrain_keep_tiles(loose, storing->problems);
    storing->is_done = true;
    return NULL;
}

/* Only the tiles that have changed since the last time are stored again. False if there are none. */
static bool hand_over(GessoLiveStroke *stroke)
{
    Storing *storing = &stroke->storing;
    GessoTerrain *latest = gesso_brush_stroke_get_terrain(stroke->brush);
    g_autoptr(GArray) changes = gesso_terrain_list_changes(latest, storing->handed);
    if (changes->len == 0)
        return false;
    g_autoptr(GessoTerrain) stored = storing->ground;
    storing->ground = gesso_terrain_with_tiles(stored, (const GessoPlacedTile *)(void *)changes->data, changes->len);
    gesso_terrain_unref(storing->handed);
    storing->handed = gesso_terrain_ref(latest);
    storing->began = g_get_monotonic_time();
    storing->is_done = false;
    stroke->has_changed = true;
    return true;
}

static void write_to_level(GessoLiveStroke *stroke)
{
    const GessoStrokeOrder *order = &stroke->order;
    const Storing *storing = &stroke->storing;
    GessoLevelDraft *draft = gesso_level_session_get_draft(stroke->session);
    if (gesso_level_edit_sculpt(draft, order->terrain, storing->ground, "Sculpt", storing->problems) && order->carries)
        gesso_level_edit_follow_ground(draft, stroke->before, order->terrain, storing->handed);
    GessoPage *page = gesso_level_session_get_page(stroke->session);
    if (stroke->has_warned || !page || gesso_diagnostics_count(storing->problems) == 0)
        return;
    stroke->has_warned = true;
    gesso_page_announce_refusal(page, gesso_diagnostics_get(storing->problems, 0)->message);
}

static void store_in_turn(GessoLiveStroke *stroke)
{
    Storing *storing = &stroke->storing;
    if (storing->thread && storing->is_done) {
        g_thread_join(g_steal_pointer(&storing->thread));
        write_to_level(stroke);
    } else if (!storing->thread && g_get_monotonic_time() - storing->began >= STORING_GAP && hand_over(stroke)) {
        storing->thread = g_thread_new("stroke", keep_tiles, storing);
    }
}

/* The brush */

static void tell_of_obstacles(GessoLiveStroke *stroke)
{
    const unsigned news = gesso_brush_stroke_get_obstacles(stroke->brush) & ~stroke->told;
    const GessoBounds room = gesso_terrain_get_room(stroke->start);
    stroke->told |= news;
    if (news & GESSO_BRUSH_MET_LOST_TILE)
        gesso_level_session_announce(stroke->session,
                                     "A tile is missing here, so the brush leaves it alone. Problems tells which.");
    else if (news & GESSO_BRUSH_MET_TOP)
        gesso_level_session_announce(stroke->session, "The ground cannot rise above %.4g m, the terrain’s Highest.",
                                     room.max[1]);
    else if (news & GESSO_BRUSH_MET_BOTTOM)
        gesso_level_session_announce(stroke->session, "The ground cannot sink below %.4g m, the terrain’s Lowest.",
                                     room.min[1]);
}

static void show(GessoLiveStroke *stroke)
{
    gesso_level_session_show_terrain(stroke->session, stroke->order.terrain,
                                     gesso_brush_stroke_get_terrain(stroke->brush));
    tell_of_obstacles(stroke);
}

void gesso_live_stroke_move(GessoLiveStroke *stroke, vec3s point, bool jumps)
{
    const gint64 now = g_get_monotonic_time();
    if (jumps)
        gesso_brush_stroke_jump(stroke->brush, point.x, point.z);
    gesso_brush_stroke_move(stroke->brush, point.x, point.z,
                            fmin((double)(now - stroke->moved) / G_TIME_SPAN_SECOND, LONGEST_TICK));
    stroke->point = point;
    stroke->moved = now;
}

static gboolean on_tick(gpointer data)
{
    GessoLiveStroke *stroke = data;
    gesso_live_stroke_move(stroke, stroke->point, false);
    show(stroke);
    store_in_turn(stroke);
    return G_SOURCE_CONTINUE;
}

static void find_paints(GessoLiveStroke *stroke)
{
    const GessoLevel *level = gesso_geometry_get_level(stroke->before);
    GessoBrush *brush = &stroke->order.brush;
    const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS];
    const size_t count = gesso_level_list_terrain_layers(level, gesso_level_find(level, stroke->order.terrain), layers);
    for (size_t i = 0; i < count; i++)
        brush->keys[i] = (uint32_t)gesso_entity_get_value(layers[i], "paint")->numbers[0];
    brush->paint = gesso_level_edit_claim_paint(gesso_level_session_get_draft(stroke->session), stroke->order.layer);
}

GessoLiveStroke *gesso_live_stroke_begin(GessoLevelSession *session, const GessoStrokeOrder *order, vec3s point)
{
    GessoLiveStroke *stroke = g_new0(GessoLiveStroke, 1);
    stroke->session = session;
    stroke->order = *order;
    stroke->order.label = NULL;
    stroke->before = gesso_geometry_ref(gesso_level_session_get_geometry(session));
    stroke->start = gesso_geometry_get_terrain(
        stroke->before, gesso_level_find(gesso_geometry_get_level(stroke->before), order->terrain));
    stroke->storing.ground = gesso_terrain_ref(stroke->start);
    stroke->storing.handed = gesso_terrain_ref(stroke->start);
    stroke->storing.problems = gesso_diagnostics_new();
    gesso_document_begin(gesso_level_session_get_document(session), order->label);
    find_paints(stroke);
    stroke->brush = gesso_brush_stroke_new(stroke->start, &stroke->order.brush, point.x, point.z);
    stroke->point = point;
    stroke->moved = stroke->storing.began = g_get_monotonic_time();
    stroke->tick = g_timeout_add(TICK_MILLISECONDS, on_tick, stroke);
    show(stroke);
    return stroke;
}

/* It waits for the last tiles, since the command that ends it may be to save or to undo. */
void gesso_live_stroke_end(GessoLiveStroke *stroke, bool keep)
{
    Storing *storing = &stroke->storing;
    GessoDocument *document = gesso_level_session_get_document(stroke->session);
    g_source_remove(stroke->tick);
    if (storing->thread)
        g_thread_join(g_steal_pointer(&storing->thread));
    if (keep) {
        hand_over(stroke);
        tell_of_obstacles(stroke);
    }
    if (keep && stroke->has_changed) {
        write_to_level(stroke);
        gesso_document_commit(document);
    } else {
        gesso_document_cancel(document);
    }
    gesso_level_session_end_sculpting(stroke->session);
    gesso_brush_stroke_free(stroke->brush);
    gesso_terrain_unref(storing->ground);
    gesso_terrain_unref(storing->handed);
    gesso_diagnostics_free(storing->problems);
    gesso_geometry_unref(stroke->before);
    g_free(stroke);
}
