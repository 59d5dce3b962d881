#include "panels/particles/preview/scenery.h"

#include "panels/particles/preview/amounts.h"
#include "panels/widgets/actions.h"
#include "runtime/render/refraction/refraction.h"

#include <math.h>

typedef struct {
    const char *name;
    GessoBackdrop kind;
    float colour[3];
} Backdrop;

struct _GessoParticleScenery {
    GObject parent;
    GActionMap *actions;
    GessoParticleSelection *selection;
    GessoParticlePlayer *player;
    const Backdrop *backdrop;
    double camera_distance, set_distance;
    GArray *lods; /* float: from where each applies. */
};

G_DEFINE_FINAL_TYPE(GessoParticleScenery, gesso_particle_scenery, G_TYPE_OBJECT)

static guint changed_signal;
static guint motion_changed_signal;

const GessoProperty gesso_path_radius_property = {
    .name = "radius", .limits = {0.01, 1000}, .slider = {0.1, 10}, .unit = "m"};
const GessoProperty gesso_path_speed_property = {
    .name = "speed", .limits = {0.01, 1000}, .slider = {0.1, 30}, .unit = "m/s"};
const GessoProperty gesso_lod_distance_property = {
    .name = "distance", .limits = {0, 1e6}, .slider = {0, 200}, .step = 1, .unit = "m"};

static const Backdrop backdrops[] = {
    {"dark", GESSO_BACKDROP_FLAT, {0.075f, 0.078f, 0.09f}}, {"black", GESSO_BACKDROP_FLAT, {0, 0, 0}},
    {"grey", GESSO_BACKDROP_FLAT, {0.46f, 0.46f, 0.46f}},   {"white", GESSO_BACKDROP_FLAT, {1, 1, 1}},
    {"sky", GESSO_BACKDROP_FLAT, {0.47f, 0.64f, 0.84f}},    {"studio", GESSO_BACKDROP_STUDIO, {0}},
};

static void on_switched(GSimpleAction *action, GVariant *state, gpointer data);

static const GActionEntry switches[] = {
    {.name = "show-grid", .state = "true", .change_state = on_switched},
    {.name = "show-ground", .state = "false", .change_state = on_switched},
    {.name = "show-bounds", .state = "false", .change_state = on_switched},
    {.name = "show-handles", .state = "true", .change_state = on_switched},
    {.name = "show-figures", .state = "true", .change_state = on_switched},
    {.name = "show-overdraw", .state = "false", .change_state = on_switched},
    {.name = "bloom", .state = "true", .change_state = on_switched},
    {.name = "solid-ground", .state = "true", .change_state = on_switched},
    {.name = "lod-follows-camera", .state = "true", .change_state = on_switched},
};

bool gesso_particle_scenery_is_on(GessoParticleScenery *scenery, const char *action)
{
    return gesso_action_is_on(scenery->actions, action);
}

GessoPlayback gesso_particle_scenery_get_playback(GessoParticleScenery *scenery)
{
    return gesso_particle_player_get_playback(scenery->player);
}

GessoScene *gesso_particle_scenery_dress(GessoParticleScenery *scenery, const GessoScene *scene)
{
    GessoScene *dressed = gesso_scene_copy(scene);
    /* Haze shows only by what it bends, so the usual backdrop gives way to the studio's tiled room. */
    const bool needs_room = scenery->backdrop == &backdrops[0] && gesso_scene_refracts(scene);
    dressed->backdrop = needs_room ? GESSO_BACKDROP_STUDIO : scenery->backdrop->kind;
    memcpy(dressed->background, scenery->backdrop->colour, sizeof dressed->background);
    dressed->grid = gesso_particle_scenery_is_on(scenery, "show-grid") && !needs_room; /* It would cross the tiles. */
    dressed->ground = gesso_particle_scenery_is_on(scenery, "show-ground");
    dressed->overdraw = gesso_particle_scenery_is_on(scenery, "show-overdraw");
    dressed->bloom = gesso_particle_scenery_is_on(scenery, "bloom") ? 1 : 0;
    return dressed;
}

/* LODs */

double gesso_particle_scenery_get_distance(GessoParticleScenery *scenery)
{
    return gesso_particle_scenery_is_on(scenery, "lod-follows-camera") ? scenery->camera_distance
                                                                       : scenery->set_distance;
}

/* Below 0 if none applies. */
static float find_lod(GessoParticleScenery *scenery)
{
    const double distance = gesso_particle_scenery_get_distance(scenery);
    float furthest = -1;
    for (guint i = 0; i < scenery->lods->len; i++)
        if (g_array_index(scenery->lods, float, i) <= distance)
            furthest = fmaxf(furthest, g_array_index(scenery->lods, float, i));
    return furthest;
}

char *gesso_particle_scenery_describe_lod(GessoParticleScenery *scenery)
{
    char distance[G_ASCII_DTOSTR_BUF_SIZE];
    char lod[G_ASCII_DTOSTR_BUF_SIZE];
    if (scenery->lods->len == 0)
        return NULL;
    const char *how = gesso_particle_scenery_is_on(scenery, "lod-follows-camera") ? "At" : "As if at";
    g_ascii_formatd(distance, sizeof distance, "%.0f", floor(gesso_particle_scenery_get_distance(scenery)));
    g_ascii_formatd(lod, sizeof lod, "%g", find_lod(scenery));
    if (find_lod(scenery) < 0)
        return g_strdup_printf("%s %s m: full detail", how, distance);
    return g_strdup_printf("%s %s m: LOD from %s m", how, distance, lod);
}

static void tell_player(GessoParticleScenery *scenery)
{
    GessoPlayback playback = gesso_particle_scenery_get_playback(scenery);
    const GessoRehearsal before = playback.rehearsal;
    playback.rehearsal.distance = fmaxf(find_lod(scenery), 0);
    playback.rehearsal.ground = gesso_particle_scenery_is_on(scenery, "solid-ground");
    if (playback.rehearsal.distance != before.distance || playback.rehearsal.ground != before.ground)
        gesso_particle_player_set_playback(scenery->player, &playback);
}

static void add_lods(GArray *lods, const GessoNode *emitter)
{
    for (guint i = 0; i < emitter->children->len; i++) {
        const GessoNode *module = emitter->children->pdata[i];
        if (!gesso_node_is(module, "lod") || !gesso_node_read_switch(module, "enabled"))
            continue;
        const float distance = (float)gesso_node_read_extent(module, "distance").min;
        g_array_append_val(lods, distance);
    }
}

static void read_lods(GessoParticleScenery *scenery)
{
    const GessoNode *root = gesso_property_document_get_root(gesso_particle_selection_get_document(scenery->selection));
    g_array_set_size(scenery->lods, 0);
    for (guint i = 0; i < root->children->len; i++)
        if (gesso_node_is(root->children->pdata[i], "emitter"))
            add_lods(scenery->lods, root->children->pdata[i]);
    tell_player(scenery);
}

void gesso_particle_scenery_set_eye(GessoParticleScenery *scenery, const float eye[3])
{
    scenery->camera_distance = glms_vec3_norm(gesso_vector_from(eye));
    gesso_particle_player_set_eye(scenery->player, eye);
    tell_player(scenery);
}

static double keep_within(double value, const GessoProperty *property)
{
    return fmin(fmax(value, property->limits.min), property->limits.max);
}

void gesso_particle_scenery_set_distance(GessoParticleScenery *scenery, double metres)
{
    scenery->set_distance = keep_within(metres, &gesso_lod_distance_property);
    gesso_action_show_state(scenery->actions, "lod-follows-camera", g_variant_new_boolean(FALSE));
    tell_player(scenery);
    g_signal_emit(scenery, changed_signal, 0);
}

/* The motion path */

static void set_motion(GessoParticleScenery *scenery, GessoMotion motion, double radius, double speed)
{
    GessoPlayback playback = gesso_particle_scenery_get_playback(scenery);
    playback.rehearsal.motion = motion;
    playback.rehearsal.radius = (float)keep_within(radius, &gesso_path_radius_property);
    playback.rehearsal.speed = (float)keep_within(speed, &gesso_path_speed_property);
    gesso_particle_player_set_playback(scenery->player, &playback);
    gesso_action_show_state(scenery->actions, "motion", g_variant_new_string(gesso_motion_names[motion]));
    g_signal_emit(scenery, changed_signal, 0);
}

void gesso_particle_scenery_set_path(GessoParticleScenery *scenery, double radius, double speed)
{
    const GessoRehearsal before = gesso_particle_scenery_get_playback(scenery).rehearsal;
    set_motion(scenery, before.motion, radius, speed);
    if (before.motion != GESSO_MOTION_STILL && (float)radius != before.radius)
        g_signal_emit(scenery, motion_changed_signal, 0);
}

static bool choose_motion(GessoParticleScenery *scenery, const char *name)
{
    const GessoRehearsal before = gesso_particle_scenery_get_playback(scenery).rehearsal;
    for (GessoMotion motion = 0; motion < GESSO_MOTION_COUNT; motion++)
        if (g_str_equal(gesso_motion_names[motion], name))
            set_motion(scenery, motion, before.radius, before.speed);
    return gesso_particle_scenery_get_playback(scenery).rehearsal.motion != before.motion;
}

/* Actions */

static void on_switched(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoParticleScenery *scenery = data;
    scenery->set_distance = gesso_particle_scenery_get_distance(scenery);
    g_simple_action_set_state(action, state);
    tell_player(scenery);
    g_signal_emit(scenery, changed_signal, 0);
}

static void choose_backdrop(GessoParticleScenery *scenery, const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(backdrops); i++)
        if (g_str_equal(backdrops[i].name, name))
            scenery->backdrop = &backdrops[i];
    gesso_action_show_state(scenery->actions, "backdrop", g_variant_new_string(scenery->backdrop->name));
    g_signal_emit(scenery, changed_signal, 0);
}

static void on_backdrop(GSimpleAction *action, GVariant *state, gpointer scenery)
{
    choose_backdrop(scenery, g_variant_get_string(state, NULL));
}

static void on_motion(GSimpleAction *action, GVariant *state, gpointer scenery)
{
    if (choose_motion(scenery, g_variant_get_string(state, NULL)))
        g_signal_emit(scenery, motion_changed_signal, 0);
}

static void on_set_radius(GSimpleAction *action, GVariant *metres, gpointer scenery)
{
    gesso_particle_scenery_set_path(scenery, g_variant_get_double(metres),
                                    gesso_particle_scenery_get_playback(scenery).rehearsal.speed);
}

static void on_set_speed(GSimpleAction *action, GVariant *speed, gpointer scenery)
{
    gesso_particle_scenery_set_path(scenery, gesso_particle_scenery_get_playback(scenery).rehearsal.radius,
                                    g_variant_get_double(speed));
}

static void on_set_distance(GSimpleAction *action, GVariant *metres, gpointer scenery)
{
    gesso_particle_scenery_set_distance(scenery, g_variant_get_double(metres));
}

/* Between runs */

void gesso_particle_scenery_save(GessoParticleScenery *scenery, GVariantDict *view)
{
    const GessoRehearsal rehearsal = gesso_particle_scenery_get_playback(scenery).rehearsal;
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        g_variant_dict_insert(view, switches[i].name, "b",
                              (gboolean)gesso_particle_scenery_is_on(scenery, switches[i].name));
    g_variant_dict_insert(view, "backdrop", "s", scenery->backdrop->name);
    g_variant_dict_insert(view, "motion", "s", gesso_motion_names[rehearsal.motion]);
    g_variant_dict_insert(view, "motion-path", "(dd)", (double)rehearsal.radius, (double)rehearsal.speed);
    g_variant_dict_insert(view, "lod-distance", "d", scenery->set_distance);
}

void gesso_particle_scenery_restore(GessoParticleScenery *scenery, GVariantDict *view)
{
    const char *name = NULL;
    double first = 0;
    double second = 0;
    gboolean on = FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        if (g_variant_dict_lookup(view, switches[i].name, "b", &on))
            gesso_action_show_state(scenery->actions, switches[i].name, g_variant_new_boolean(on));
    if (g_variant_dict_lookup(view, "lod-distance", "d", &first))
        scenery->set_distance = keep_within(first, &gesso_lod_distance_property);
    if (g_variant_dict_lookup(view, "motion-path", "(dd)", &first, &second))
        set_motion(scenery, GESSO_MOTION_STILL, first, second);
    if (g_variant_dict_lookup(view, "motion", "&s", &name))
        choose_motion(scenery, name);
    tell_player(scenery);
    choose_backdrop(scenery, g_variant_dict_lookup(view, "backdrop", "&s", &name) ? name : "");
}

static void finalize(GObject *object)
{
    GessoParticleScenery *scenery = GESSO_PARTICLE_SCENERY(object);
    g_array_unref(scenery->lods);
    g_object_unref(scenery->actions);
    g_object_unref(scenery->selection);
    g_object_unref(scenery->player);
    G_OBJECT_CLASS(gesso_particle_scenery_parent_class)->finalize(object);
}

static void gesso_particle_scenery_class_init(GessoParticleSceneryClass *class)
{
    const GType type = G_TYPE_FROM_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = g_signal_new("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    motion_changed_signal =
        g_signal_new("motion-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_particle_scenery_init(GessoParticleScenery *scenery)
{
    scenery->backdrop = &backdrops[0];
    scenery->lods = g_array_new(FALSE, FALSE, sizeof(float));
}

GessoParticleScenery *gesso_particle_scenery_new(GActionMap *actions, GessoParticleSelection *selection,
                                                 GessoParticlePlayer *player)
{
    static const GActionEntry entries[] = {
        {.name = "backdrop", .parameter_type = "s", .state = "'dark'", .change_state = on_backdrop},
        {.name = "motion", .parameter_type = "s", .state = "'still'", .change_state = on_motion},
        {.name = "set-motion-radius", .parameter_type = "d", .activate = on_set_radius},
        {.name = "set-motion-speed", .parameter_type = "d", .activate = on_set_speed},
        {.name = "set-lod-distance", .parameter_type = "d", .activate = on_set_distance},
    };
    GessoParticleScenery *scenery = g_object_new(GESSO_TYPE_PARTICLE_SCENERY, NULL);
    scenery->actions = g_object_ref(actions);
    scenery->selection = g_object_ref(selection);
    scenery->player = g_object_ref(player);
    g_action_map_add_action_entries(actions, switches, G_N_ELEMENTS(switches), scenery);
    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), scenery);
    g_signal_connect_object(gesso_particle_selection_get_document(selection), "changed", G_CALLBACK(read_lods), scenery,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    read_lods(scenery);
    return scenery;
}
