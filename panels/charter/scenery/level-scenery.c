#include "panels/charter/scenery/level-scenery.h"

#include "panels/charter/scenery/store-room.h"
#include "resources/formats/vector.h"
#include "runtime/scenery/texts.h"

#define PART "scenery"
#define PARTICLE_LIMIT 0.006 /* Seconds of the main thread, for each scene. */
#define FRAME_MILLISECONDS 33
#define RIPPLE_SECONDS 6    /* For which water moves after a click, while all else stands still. */
#define FURTHEST_TOUCH 1e6F /* Metres. */
#define LONGEST_FRAME 0.2   /* Seconds. The clock stands while nobody asks for scenes. */

struct _GessoLevelScenery {
    GObject parent;
    GessoLevelSession *session; /* It owns this. */
    GessoStoreRoom *room;
    GessoScenery *scenery;
    bool switches[GESSO_SCENERY_SWITCH_COUNT];
    bool art_is_stale;
    double time;                    /* While editing. */
    double water_lead, water_until; /* How far the water's clock is ahead of that, and how far it is to get. */
    gint64 ticked;
    guint news_source;
};

G_DEFINE_FINAL_TYPE(GessoLevelScenery, gesso_level_scenery, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean on_news_due(gpointer data)
{
    GessoLevelScenery *scenery = data;
    scenery->news_source = 0;
    gesso_level_session_set_busy(scenery->session, PART, gesso_store_room_is_busy(scenery->room));
    if (gesso_level_session_get_page(scenery->session))
        g_signal_emit(scenery, changed_signal, 0);
    return G_SOURCE_REMOVE;
}

static void queue_news(GessoLevelScenery *scenery)
{
    if (!scenery->news_source)
        scenery->news_source = g_timeout_add(FRAME_MILLISECONDS, on_news_due, scenery);
}

static void on_post_changed(GessoLevelScenery *scenery)
{
    gesso_level_session_set_busy(scenery->session, PART, true);
    queue_news(scenery);
}

static void on_art_changed(GessoLevelScenery *scenery)
{
    scenery->art_is_stale = true;
    on_post_changed(scenery);
}

static void refresh_art(GessoLevelScenery *scenery)
{
    if (scenery->art_is_stale)
        gesso_scenery_forget_art(scenery->scenery);
    scenery->art_is_stale = false;
}

static bool is_live(const GessoLevelScenery *scenery)
{
    return scenery->switches[GESSO_SCENERY_LIVE] && gesso_scenery_is_lively(scenery->scenery);
}

static bool is_rippling(const GessoLevelScenery *scenery)
{
    return scenery->time + scenery->water_lead < scenery->water_until;
}

static void tick(GessoLevelScenery *scenery)
{
    const gint64 now = g_get_monotonic_time();
    const double seconds = MIN((double)(now - scenery->ticked) / G_TIME_SPAN_SECOND, LONGEST_FRAME);
    if (is_live(scenery))
        scenery->time += seconds;
    else if (is_rippling(scenery))
        scenery->water_lead += seconds;
    scenery->ticked = now;
}

static void report(GessoLevelScenery *scenery, const GessoLevel *level)
{
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_store_room_add_findings(scenery->room, level, findings);
    if (!gesso_store_room_is_busy(scenery->room))
        gesso_scenery_check_clips(scenery->scenery, level, findings);
    gesso_scenery_check_ocean(scenery->scenery, level, findings);
    gesso_scenery_check_post(scenery->scenery, level, findings);
    gesso_level_texts_check(gesso_scenery_get_texts(scenery->scenery), level, findings);
    gesso_level_session_set_findings(scenery->session, PART, findings);
}

GessoScene *gesso_level_scenery_new_scene(GessoLevelScenery *scenery, const GessoLevelMoment *moment,
                                          GessoCamera camera)
{
    GessoGeometry *geometry = gesso_level_session_get_geometry(scenery->session);
    const GessoIds *selection = gesso_level_session_get_selection(scenery->session);
    const GessoSceneryOptions options = {
        .selected = (const GessoNodeId *)(gconstpointer)selection->data,
        .selected_count = selection->len,
        .omits_shadows = !scenery->switches[GESSO_SCENERY_SHADOWS],
        .omits_particles = !scenery->switches[GESSO_SCENERY_PARTICLES],
        .omits_post = !moment && !scenery->switches[GESSO_SCENERY_POST],
        .ignores_sky = !moment && !scenery->switches[GESSO_SCENERY_SKY],
        .omits_haze = !moment && !scenery->switches[GESSO_SCENERY_HAZE],
        .readies_walkers = true,
        .eye = gesso_vec3_load(camera.eye),
        .particle_limit = PARTICLE_LIMIT,
    };
    refresh_art(scenery);
    tick(scenery);
    GessoScene *scene = gesso_scene_new();
    scene->camera = camera;
    bool is_fading = false;
    g_autoptr(GArray) trials = gesso_post_sessions_list_trials(gesso_post_sessions_of(scenery->session), &is_fading);
    const GessoLevelMoment editing = {.time = scenery->time,
                                      .fades = (const GessoFade *)(gconstpointer)trials->data,
                                      .fade_count = trials->len,
                                      .water_lead = scenery->water_lead};
    const bool is_whole = gesso_scenery_stage(scenery->scenery, scene, geometry, moment ? moment : &editing, &options);
    report(scenery, gesso_geometry_get_level(geometry));
    gesso_level_session_set_busy(scenery->session, PART, !is_whole || gesso_store_room_is_busy(scenery->room));
    if (!is_whole || is_fading || (!moment && gesso_level_scenery_is_moving(scenery)))
        queue_news(scenery);
    return scene;
}

void gesso_level_scenery_add_overlay(GessoLevelScenery *scenery, GessoScene *scene, GessoMesh *mesh)
{
    refresh_art(scenery);
    gesso_scenery_add_overlay(scenery->scenery, scene, mesh);
    if (gesso_store_room_is_busy(scenery->room))
        gesso_level_session_set_busy(scenery->session, PART, true);
}

void gesso_level_scenery_set_switch(GessoLevelScenery *scenery, GessoScenerySwitch which, bool on)
{
    if (scenery->switches[which] == on)
        return;
    tick(scenery);
    scenery->switches[which] = on;
    queue_news(scenery);
}

void gesso_level_scenery_touch_water(GessoLevelScenery *scenery, vec3s from, vec3s direction)
{
    vec3s point;
    const GessoGeometry *geometry = gesso_level_session_get_geometry(scenery->session);
    if (!gesso_geometry_find_water(geometry, from, direction, FURTHEST_TOUCH, &point) &&
        !gesso_scenery_find_ocean(scenery->scenery, geometry, from, direction, FURTHEST_TOUCH, &point))
        return;
    tick(scenery);
    gesso_scenery_splash(scenery->scenery, gesso_splash_of_touch(point));
    if (!gesso_level_session_is_playing(scenery->session))
        scenery->water_until = scenery->time + scenery->water_lead + RIPPLE_SECONDS;
    queue_news(scenery);
}

bool gesso_level_scenery_is_moving(GessoLevelScenery *scenery)
{
    return is_live(scenery) || is_rippling(scenery);
}

bool gesso_level_scenery_is_loading(GessoLevelScenery *scenery)
{
    return gesso_store_room_is_busy(scenery->room);
}

static void finalize(GObject *object)
{
    GessoLevelScenery *scenery = GESSO_LEVEL_SCENERY(object);
    g_clear_handle_id(&scenery->news_source, g_source_remove);
    gesso_scenery_free(scenery->scenery);
    g_object_unref(scenery->room);
    G_OBJECT_CLASS(gesso_level_scenery_parent_class)->finalize(object);
}

static void gesso_level_scenery_class_init(GessoLevelSceneryClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", GESSO_TYPE_LEVEL_SCENERY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_level_scenery_init(GessoLevelScenery *scenery)
{
    scenery->switches[GESSO_SCENERY_SHADOWS] = true;
    scenery->switches[GESSO_SCENERY_PARTICLES] = true;
    scenery->switches[GESSO_SCENERY_POST] = true;
    scenery->switches[GESSO_SCENERY_SKY] = true;
    scenery->switches[GESSO_SCENERY_HAZE] = true;
}

GessoLevelScenery *gesso_level_scenery_of(GessoLevelSession *session)
{
    GessoLevelScenery *scenery = g_object_get_data(G_OBJECT(session), PART);
    if (scenery)
        return scenery;
    scenery = g_object_new(GESSO_TYPE_LEVEL_SCENERY, NULL);
    scenery->session = session;
    scenery->room = gesso_store_room_new(gesso_level_session_get_services(session), gesso_post_sessions_of(session));
    scenery->scenery = gesso_scenery_new(gesso_store_room_get_supplier(scenery->room));
    g_signal_connect_object(scenery->room, "changed", G_CALLBACK(on_art_changed), scenery, G_CONNECT_SWAPPED);
    g_signal_connect_object(gesso_post_sessions_of(session), "changed", G_CALLBACK(on_post_changed), scenery,
                            G_CONNECT_SWAPPED);
    g_object_set_data_full(G_OBJECT(session), PART, scenery, g_object_unref);
    return scenery;
}
