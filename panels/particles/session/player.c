#include "panels/particles/session/player.h"

#include "panels/particles/session/blueprint.h"
#include "panels/particles/session/gallery.h"
#include "panels/particles/session/projector.h"

#include <string.h>

#define FRAME_TIME (G_USEC_PER_SEC / 60)

struct _GessoParticlePlayer {
    GObject parent;
    const GessoServices *services;
    GessoParticleSelection *selection;
    GessoBlueprint *blueprint;
    GessoWardrobe *wardrobe;
    GessoGallery *gallery;
    GessoProjector *projector;
    GessoTransport transport;
    float eye[3];
    bool wanted;
    guint rebuild_source, tick_source;
    gint64 last_tick;
    guint ticket;        /* Of the latest cue. */
    guint needed_ticket; /* Of the latest that was more than playing on. */
    GessoStill *moment;
    GessoScene *scene;
    GessoDiagnostics *limits; /* That the present system has met at any time. */
    GessoDiagnostics *problems;
    GArray *problem_nodes;
};

G_DEFINE_FINAL_TYPE(GessoParticlePlayer, gesso_particle_player, G_TYPE_OBJECT)

enum { SCENE_CHANGED, STATE_CHANGED, PROBLEMS_CHANGED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

static GessoPropertyDocument *get_document(GessoParticlePlayer *player)
{
    return gesso_particle_selection_get_document(player->selection);
}

GessoParticleSystem *gesso_particle_player_get_system(GessoParticlePlayer *player)
{
    return player->blueprint->system;
}

void gesso_particle_player_fill_cue(GessoParticlePlayer *player, GessoCue *cue)
{
    GessoParticleSystem *system = player->blueprint->system;
    *cue = (GessoCue){.system = system, .rehearsal = player->transport.playback.rehearsal};
    cue->time = player->transport.time;
    memcpy(cue->eye, player->eye, sizeof cue->eye);
    for (size_t i = 0; system && i < gesso_particle_system_count_emitters(system); i++)
        cue->shown[i] =
            gesso_particle_selection_is_shown(player->selection, gesso_particle_system_get_emitter(system, i)->id);
}

static void send_cue(GessoParticlePlayer *player)
{
    GessoCue cue;
    gesso_particle_player_fill_cue(player, &cue);
    cue.ticket = ++player->ticket;
    if (cue.system && player->wanted)
        gesso_projector_cue(player->projector, &cue);
}

static void show_afresh(GessoParticlePlayer *player)
{
    send_cue(player);
    player->needed_ticket = player->ticket;
}

static void gather_problems(GessoParticlePlayer *player)
{
    /* The rebuild that is due will, and until then the document is not the one that the places are in. */
    if (player->rebuild_source)
        return;
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    gesso_diagnostics_append(found, player->blueprint->problems);
    if (player->blueprint->system)
        gesso_wardrobe_add_problems(player->wardrobe, found);
    gesso_diagnostics_append(found, player->limits);
    g_autoptr(GessoDiagnostics) old = player->problems;
    g_autoptr(GArray) old_nodes = player->problem_nodes;
    player->problems = gesso_diagnostics_new();
    player->problem_nodes = g_array_new(FALSE, FALSE, sizeof(GessoNodeId));
    gesso_blueprint_locate(player->blueprint, get_document(player), found, player->problems, player->problem_nodes);
    g_autofree char *before = gesso_diagnostics_format(old);
    g_autofree char *after = gesso_diagnostics_format(player->problems);
    bool same = g_str_equal(before, after);
    for (guint i = 0; same && old_nodes && i < old_nodes->len; i++)
        same = gesso_node_id_equal(g_array_index(old_nodes, GessoNodeId, i),
                                   gesso_particle_player_get_problem_node(player, i));
    if (!same)
        g_signal_emit(player, signals[PROBLEMS_CHANGED], 0);
}

GessoScene *gesso_particle_player_dress(GessoParticlePlayer *player, const GessoStill *moment)
{
    const GessoBounds *focus = gesso_gallery_get_focus(player->gallery);
    GessoScene *scene = gesso_wardrobe_dress(player->wardrobe, moment->system, moment->frame);
    scene->time = moment->time;
    scene->has_focus = focus;
    if (focus) {
        scene->focus = *focus;
        scene->camera = gesso_camera_framing_particles(focus, gesso_particle_system_is_flat(moment->system));
    }
    return scene;
}

/* The first scene is what a viewport frames, so it waits for the focus; and for the materials, so that playing does
 * not begin unseen. */
static void compose(GessoParticlePlayer *player)
{
    const bool can_begin = gesso_gallery_get_focus(player->gallery) && !gesso_wardrobe_is_busy(player->wardrobe);
    if (!player->moment || !player->wanted || (!player->scene && !can_begin))
        return;
    g_autoptr(GessoScene) old = player->scene;
    player->scene = gesso_particle_player_dress(player, player->moment);
    if (!old)
        player->last_tick = g_get_monotonic_time();
    g_signal_emit(player, signals[SCENE_CHANGED], 0);
}

static void on_moment(GessoStill *moment, gpointer data)
{
    GessoParticlePlayer *player = data;
    g_clear_pointer(&player->moment, gesso_still_free);
    player->moment = moment;
    player->transport.work = moment->work;
    player->transport.step_cost = moment->step_cost;
    const bool is_present = moment->system == player->blueprint->system;
    if (is_present && gesso_diagnostics_count(moment->limits) > gesso_diagnostics_count(player->limits)) {
        gesso_diagnostics_append(player->limits, moment->limits);
        gather_problems(player);
    }
    compose(player);
}

static void on_looks_changed(GessoParticlePlayer *player)
{
    gather_problems(player);
    compose(player);
    g_signal_emit(player, signals[STATE_CHANGED], 0);
}

static void on_gallery_changed(GessoParticlePlayer *player)
{
    compose(player);
    g_signal_emit(player, signals[STATE_CHANGED], 0);
}

static void tell_gallery(GessoParticlePlayer *player)
{
    if (player->blueprint->system && !player->blueprint->is_loading)
        gesso_gallery_set_subject(player->gallery, player->blueprint->system, &player->transport.playback.rehearsal,
                                  gesso_transport_get_round(&player->transport));
}

static gboolean rebuild(gpointer data)
{
    GessoParticlePlayer *player = data;
    player->rebuild_source = 0;
    g_autoptr(GessoBlueprint) old = player->blueprint;
    player->blueprint = gesso_blueprint_new(get_document(player), player->services->assets);
    gesso_diagnostics_free(player->limits);
    player->limits = gesso_diagnostics_new();
    if (player->blueprint->system) {
        gesso_wardrobe_set_system(player->wardrobe, player->blueprint->system);
        gesso_transport_set_system(&player->transport, player->blueprint->system);
    }
    tell_gallery(player);
    show_afresh(player);
    gather_problems(player);
    g_signal_emit(player, signals[STATE_CHANGED], 0);
    return G_SOURCE_REMOVE;
}

/* One gesture may make many edits. */
static void queue_rebuild(GessoParticlePlayer *player)
{
    if (!player->rebuild_source)
        player->rebuild_source = g_idle_add_full(G_PRIORITY_DEFAULT, rebuild, player, NULL);
}

static void on_document_moved(GessoParticlePlayer *player, GessoDocument *document)
{
    if (document == GESSO_DOCUMENT(get_document(player)))
        queue_rebuild(player);
}

static void on_asset_changed(GessoParticlePlayer *player, const char *path)
{
    if (g_hash_table_contains(player->blueprint->models, path))
        queue_rebuild(player);
}

static void tick(gpointer data)
{
    GessoParticlePlayer *player = data;
    GessoTransport *transport = &player->transport;
    const gint64 now = g_get_monotonic_time();
    const double length = gesso_transport_get_length(transport);
    player->tick_source = 0;
    gesso_transport_advance(transport, (double)(now - player->last_tick) / G_USEC_PER_SEC);
    player->last_tick = now;
    send_cue(player);
    if (!transport->playback.playing || gesso_transport_get_length(transport) != length)
        g_signal_emit(player, signals[STATE_CHANGED], 0);
}

void gesso_particle_player_note_shown(GessoParticlePlayer *player)
{
    const bool has_arrived = player->moment && !player->moment->is_on_the_way;
    if (!player->transport.playback.playing || !player->wanted || !player->scene || !has_arrived || player->tick_source)
        return;
    const gint64 wait = MAX(player->last_tick + FRAME_TIME - g_get_monotonic_time(), 0);
    player->tick_source = g_timeout_add_once((guint)(wait / G_TIME_SPAN_MILLISECOND), tick, player);
}

/* The scene that follows keeps it going, if it plays. */
static void restart_clock(GessoParticlePlayer *player)
{
    g_clear_handle_id(&player->tick_source, g_source_remove);
    player->last_tick = g_get_monotonic_time();
    show_afresh(player);
}

GessoPlayback gesso_particle_player_get_playback(GessoParticlePlayer *player)
{
    return player->transport.playback;
}

void gesso_particle_player_set_playback(GessoParticlePlayer *player, const GessoPlayback *playback)
{
    const bool is_staged_anew = !gesso_rehearsal_equal(&playback->rehearsal, &player->transport.playback.rehearsal);
    gesso_transport_set_playback(&player->transport, playback);
    if (is_staged_anew)
        tell_gallery(player);
    restart_clock(player);
    g_signal_emit(player, signals[STATE_CHANGED], 0);
}

void gesso_particle_player_set_wanted(GessoParticlePlayer *player, bool wanted)
{
    if (wanted == player->wanted)
        return;
    player->wanted = wanted;
    gesso_wardrobe_set_wanted(player->wardrobe, wanted);
    gesso_gallery_set_wanted(player->gallery, wanted);
    if (!wanted)
        gesso_projector_rest(player->projector);
    restart_clock(player);
}

void gesso_particle_player_set_eye(GessoParticlePlayer *player, const float eye[3])
{
    if (eye[0] == player->eye[0] && eye[1] == player->eye[1] && eye[2] == player->eye[2])
        return;
    memcpy(player->eye, eye, sizeof player->eye);
    if (!player->transport.playback.playing)
        show_afresh(player);
}

double gesso_particle_player_get_length(GessoParticlePlayer *player)
{
    return gesso_transport_get_length(&player->transport);
}

double gesso_particle_player_get_round(GessoParticlePlayer *player)
{
    return gesso_transport_get_round(&player->transport);
}

double gesso_particle_player_get_time(GessoParticlePlayer *player)
{
    return player->transport.time;
}

void gesso_particle_player_seek(GessoParticlePlayer *player, double time)
{
    const double length = gesso_transport_get_length(&player->transport);
    gesso_transport_seek(&player->transport, time);
    restart_clock(player);
    if (gesso_transport_get_length(&player->transport) != length)
        g_signal_emit(player, signals[STATE_CHANGED], 0);
}

void gesso_particle_player_step(GessoParticlePlayer *player, int steps)
{
    gesso_transport_step(&player->transport, steps);
    restart_clock(player);
    g_signal_emit(player, signals[STATE_CHANGED], 0);
}

GessoScene *gesso_particle_player_get_scene(GessoParticlePlayer *player)
{
    return player->scene;
}

const GessoStill *gesso_particle_player_get_moment(GessoParticlePlayer *player)
{
    return player->moment;
}

GessoEmitterCounts gesso_particle_player_count(GessoParticlePlayer *player, GessoNodeId emitter)
{
    const GessoStill *moment = player->moment;
    for (size_t i = 0; moment && i < gesso_particle_system_count_emitters(moment->system); i++)
        if (gesso_node_id_equal(gesso_particle_system_get_emitter(moment->system, i)->id, emitter))
            return moment->counts[i];
    return (GessoEmitterCounts){0};
}

GessoScene *gesso_particle_player_get_portrait(GessoParticlePlayer *player, GessoNodeId emitter)
{
    return gesso_gallery_get_portrait(player->gallery, emitter);
}

const GessoDiagnostics *gesso_particle_player_get_problems(GessoParticlePlayer *player)
{
    return player->problems;
}

GessoNodeId gesso_particle_player_get_problem_node(GessoParticlePlayer *player, size_t index)
{
    const GArray *nodes = player->problem_nodes;
    return index < nodes->len ? g_array_index(nodes, GessoNodeId, index) : (GessoNodeId){0};
}

bool gesso_particle_player_is_busy(GessoParticlePlayer *player)
{
    if (player->rebuild_source || !player->blueprint->system)
        return player->rebuild_source != 0;
    return !player->scene || player->moment->ticket < player->needed_ticket || player->moment->is_on_the_way ||
           player->blueprint->is_loading || gesso_wardrobe_is_busy(player->wardrobe);
}

static void finalize(GObject *object)
{
    GessoParticlePlayer *player = GESSO_PARTICLE_PLAYER(object);
    g_clear_handle_id(&player->rebuild_source, g_source_remove);
    g_clear_handle_id(&player->tick_source, g_source_remove);
    gesso_projector_free(player->projector);
    g_clear_pointer(&player->scene, gesso_scene_unref);
    g_clear_pointer(&player->moment, gesso_still_free);
    g_object_unref(player->gallery);
    g_object_unref(player->wardrobe);
    gesso_blueprint_free(player->blueprint);
    gesso_diagnostics_free(player->limits);
    gesso_diagnostics_free(player->problems);
    g_array_unref(player->problem_nodes);
    g_object_unref(player->selection);
    G_OBJECT_CLASS(gesso_particle_player_parent_class)->finalize(object);
}

static void gesso_particle_player_class_init(GessoParticlePlayerClass *type)
{
    static const char *const names[SIGNAL_COUNT] = {"scene-changed", "state-changed", "problems-changed"};
    G_OBJECT_CLASS(type)->finalize = finalize;
    for (size_t i = 0; i < SIGNAL_COUNT; i++)
        signals[i] =
            g_signal_new(names[i], GESSO_TYPE_PARTICLE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_particle_player_init(GessoParticlePlayer *player)
{
    gesso_transport_init(&player->transport);
    player->projector = gesso_projector_new(on_moment, player);
}

GessoParticlePlayer *gesso_particle_player_new(const GessoServices *services, GessoParticleSelection *selection)
{
    const GConnectFlags swapped = G_CONNECT_SWAPPED;
    GessoParticlePlayer *player = g_object_new(GESSO_TYPE_PARTICLE_PLAYER, NULL);
    player->services = services;
    player->selection = g_object_ref(selection);
    player->wardrobe = gesso_wardrobe_new(services);
    player->gallery = gesso_gallery_new(player->wardrobe);
    rebuild(player);
    g_signal_connect_object(get_document(player), "changed", G_CALLBACK(queue_rebuild), player, swapped);
    g_signal_connect_object(selection, "solo-changed", G_CALLBACK(show_afresh), player, swapped);
    g_signal_connect_object(player->wardrobe, "changed", G_CALLBACK(on_looks_changed), player, swapped);
    g_signal_connect_object(player->gallery, "changed", G_CALLBACK(on_gallery_changed), player, swapped);
    g_signal_connect_object(services->store, "document-moved", G_CALLBACK(on_document_moved), player, swapped);
    g_signal_connect_object(services->assets, "changed", G_CALLBACK(on_asset_changed), player, swapped);
    return player;
}
