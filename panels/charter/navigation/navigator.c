#include "panels/charter/navigation/navigator-private.h"
#include "panels/widgets/actions.h"
#include "resources/core/numbers.h"
#include "runtime/level/opening-view.h"
#include "runtime/navigation/arenas.h"

#define PART "navigator"
#define FURTHEST_GROUND 1e5F /* Metres. */

G_DEFINE_FINAL_TYPE(GessoNavigator, gesso_navigator, G_TYPE_OBJECT)

const float gesso_nav_good_colour[3] = {0.4F, 0.95F, 0.5F}, gesso_nav_bad_colour[3] = {1, 0.36F, 0.3F};

GessoPen gesso_nav_pen(const float colour[3], float width)
{
    return (GessoPen){{colour[0], colour[1], colour[2], 1}, .width = width};
}

const GessoEntity *gesso_navigator_find_agent(GessoNavigator *self, const GessoLevel *level)
{
    const GessoEntity *agent = gesso_level_find(level, self->agent);
    return agent && agent->kind == GESSO_ENTITY_AGENT ? agent : gesso_level_find_agent(level, NULL);
}

bool gesso_navigator_get_view(GessoNavigator *self, GessoNavView *view)
{
    *view = (GessoNavView){.meshes = gesso_nav_bakery_get_meshes(self->bakery)};
    if (!view->meshes)
        return false;
    view->geometry = gesso_nav_meshes_get_geometry(view->meshes);
    view->agent = gesso_navigator_find_agent(self, gesso_geometry_get_level(view->geometry));
    view->mesh = gesso_nav_meshes_find(view->meshes, view->agent);
    return true;
}

bool gesso_navigator_hold_view(GessoNavigator *self, GessoNavView *view)
{
    return gesso_navigator_get_view(self, view) && gesso_nav_meshes_ref(view->meshes);
}

void gesso_navigator_run(GessoNavigator *self, GessoNavErrand errand)
{
    gesso_errand_run(&self->errands[errand]);
}

bool gesso_navigator_shows(GessoNavigator *self, const char *toggle)
{
    const GessoStageMode *mode = gesso_level_stage_get_mode(self->stage);
    const bool is_players_view = gesso_level_session_is_playing(self->session) && mode && mode->is_bare;
    return gesso_action_is_on(self->actions, toggle) && !is_players_view;
}

void gesso_navigator_switch_on(GessoNavigator *self, const char *toggle)
{
    g_action_group_change_action_state(G_ACTION_GROUP(self->actions), toggle, g_variant_new_boolean(true));
}

static void refresh(GessoNavigator *self)
{
    if (!self->session)
        return;
    for (int errand = 0; errand < GESSO_ERRAND_COUNT; errand++)
        gesso_navigator_run(self, errand);
    gesso_navigator_refresh_panel(self);
}

static void on_mode_changed(GessoNavigator *self)
{
    if (self->session && gesso_level_session_is_playing(self->session))
        refresh(self);
}

/* ---- Pins */

vec3s gesso_navigator_find_ground_in_view(GessoNavigator *self, float aside, float lower)
{
    const GessoCamera camera = gesso_level_stage_get_camera(self->stage);
    const vec3s eye = {{camera.eye[0], camera.eye[1], camera.eye[2]}};
    const vec3s ahead = glms_vec3_sub((vec3s){{camera.target[0], camera.target[1], camera.target[2]}}, eye);
    const float distance = glms_vec3_norm(ahead);
    const vec3s right = glms_vec3_normalize((vec3s){{-ahead.z, 0, ahead.x + 1e-6F}});
    const vec3s towards =
        glms_vec3_add(ahead, glms_vec3_scale((vec3s){{right.x * aside, -lower, right.z * aside}}, distance / 5));
    const GessoGeometry *geometry = gesso_level_session_get_geometry(self->session);
    const float reach = gesso_nav_has_terrain(geometry) ? FURTHEST_GROUND : 10 * distance;
    GessoRayHit hit;
    return gesso_geometry_cast_ray(geometry, eye, glms_vec3_normalize(towards), reach, gesso_solid_is_fixed, NULL, &hit)
               ? hit.point
               : glms_vec3_add(eye, towards);
}

/* It tries several places for the main island, so as not to land on a roof. */
GessoNavPin gesso_navigator_pin_in_view(GessoNavigator *self, float aside)
{
    static const float tries[][2] = {{1, 0}, {0.7F, 0.4F}, {0.7F, -0.4F}, {0.4F, 0}, {0.4F, 0.8F}, {0.2F, 0.3F}};
    GessoNavPin pin = {gesso_navigator_find_ground_in_view(self, aside, 0), .is_placed = true};
    GessoNavView view;
    GessoNavSpot spot;
    if (!gesso_navigator_get_view(self, &view) || !view.mesh)
        return pin;
    for (size_t i = 0; i < G_N_ELEMENTS(tries); i++) {
        const vec3s point = gesso_navigator_find_ground_in_view(self, aside * tries[i][0], tries[i][1]);
        if (gesso_nav_mesh_find_spot(view.mesh, point, GESSO_NAV_SNAP, GESSO_NAV_SNAP, &spot) && spot.island == 0)
            return (GessoNavPin){spot.point, .is_placed = true};
    }
    if (gesso_nav_mesh_find_spot(view.mesh, pin.point, 25 * GESSO_NAV_SNAP, INFINITY, &spot))
        pin.point = spot.point;
    return pin;
}

GessoNavPin gesso_nav_pin_at(const GessoEntity *entity)
{
    return entity && gesso_entity_type_is_placed(entity->type) ? (GessoNavPin){entity->position, entity->id, true}
                                                               : (GessoNavPin){0};
}

void gesso_nav_pin_follow(GessoNavPin *pin, const GessoLevel *level)
{
    const GessoEntity *entity = gesso_level_find(level, pin->entity);
    if (entity)
        pin->point = entity->position;
}

bool gesso_nav_pins_read(GVariant *text, GessoNavPin *pins, guint count)
{
    g_autoptr(GArray) numbers = gesso_numbers_parse(g_variant_get_string(text, NULL));
    if (!numbers || numbers->len != 3 * count)
        return false;
    for (guint i = 0; i < count; i++) {
        pins[i] = (GessoNavPin){.is_placed = true};
        for (guint axis = 0; axis < 3; axis++)
            pins[i].point.raw[axis] = (float)CLAMP(g_array_index(numbers, double, 3 * i + axis), -1e7, 1e7);
    }
    return true;
}

/* ---- Actions */

void gesso_navigator_choose_agent(GessoNavigator *self, GessoNodeId agent)
{
    self->agent = agent;
    gesso_action_show_state(self->actions, "nav-agent", g_variant_new_string(agent.text));
    refresh(self);
}

static void on_agent_named(GSimpleAction *action, GVariant *name, gpointer data)
{
    GessoNavigator *self = data;
    const GessoLevel *level = gesso_level_session_get_level(self->session);
    const char *text = g_variant_get_string(name, NULL);
    const GessoEntity *agent = gesso_level_resolve(level, NULL, text);
    if (agent && agent->kind == GESSO_ENTITY_AGENT)
        gesso_navigator_choose_agent(self, agent->id);
    else
        gesso_level_session_announce(self->session, "The level has no agent “%s”", text);
}

static void on_next_agent(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoNavigator *self = data;
    const GessoLevel *level = gesso_level_session_get_level(self->session);
    const GessoEntity *const *agents = gesso_level_list(level, GESSO_ENTITY_AGENT);
    for (const GessoEntity *const *agent = agents; *agent; agent++) {
        if (*agent != gesso_navigator_find_agent(self, level))
            continue;
        const GessoEntity *next = agent[1] ? agent[1] : agents[0];
        g_autofree char *name = gesso_entity_describe(next);
        gesso_level_session_announce(self->session, "Showing the nav-mesh of %s", name);
        gesso_navigator_choose_agent(self, next->id);
        gesso_navigator_switch_on(self, "show-nav-mesh");
        return;
    }
}

static void on_show_mesh(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoNavigator *self = data;
    g_simple_action_set_state(action, state);
    gesso_navigator_run(self, GESSO_ERRAND_SHEET);
    gesso_level_stage_redraw(self->stage);
}

static void on_selection_changed(GessoNavigator *self)
{
    const GessoEntity *active = gesso_level_session_get_active(self->session);
    if (active && active->kind == GESSO_ENTITY_AGENT && !gesso_node_id_equal(active->id, self->agent))
        gesso_navigator_choose_agent(self, active->id);
}

static void save_view(GessoNavigator *self, GVariantDict *view)
{
    g_variant_dict_insert(view, "show-nav-mesh", "b", gesso_action_is_on(self->actions, "show-nav-mesh"));
    g_variant_dict_insert(view, "nav-agent", "s", self->agent.text);
}

static void restore_view(GessoNavigator *self, GVariantDict *view)
{
    gboolean shows_mesh = false;
    const char *text = NULL;
    if (g_variant_dict_lookup(view, "show-nav-mesh", "b", &shows_mesh))
        g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "show-nav-mesh",
                                           g_variant_new_boolean(shows_mesh));
    GessoNodeId agent = {0};
    if (g_variant_dict_lookup(view, "nav-agent", "&s", &text) &&
        g_strlcpy(agent.text, text, sizeof agent.text) < sizeof agent.text)
        gesso_navigator_choose_agent(self, agent);
}

static const GActionEntry actions[] = {
    {.name = "show-nav-mesh", .state = "false", .change_state = on_show_mesh},
    {.name = "nav-agent", .parameter_type = "s", .state = "''", .change_state = on_agent_named},
    {.name = "next-agent", .activate = on_next_agent},
};

/* ---- Its life */

static void on_session_closed(gpointer data, GObject *session)
{
    static const GessoCommand commands[] = {GESSO_NAVIGATION_COMMANDS};
    GessoNavigator *self = data;
    self->session = NULL;
    for (int errand = 0; errand < GESSO_ERRAND_COUNT; errand++)
        self->errands[errand].session = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_action_map_remove_action(self->actions, commands[i].action);
    g_action_map_remove_action(self->actions, "select-culprit");
    g_signal_handlers_disconnect_by_data(self->bakery, self);
    g_signal_handlers_disconnect_by_data(self->agent_choice, self);
    g_clear_object(&self->panel);
}

static void finalize(GObject *object)
{
    GessoNavigator *self = GESSO_NAVIGATOR(object);
    g_clear_pointer(&self->sheet, gesso_mesh_unref);
    g_clear_object(&self->bakery);
    g_free(self->export_path);
    g_array_unref(self->agent_ids);
    G_OBJECT_CLASS(gesso_navigator_parent_class)->finalize(object);
}

static void gesso_navigator_class_init(GessoNavigatorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_navigator_init(GessoNavigator *self)
{
    self->agent_ids = gesso_ids_new();
}

static void follow(GessoNavigator *self, gpointer source, const char *signal, GCallback callback)
{
    g_signal_connect_object(source, signal, callback, self, G_CONNECT_SWAPPED);
}

void gesso_navigator_attach(GessoLevelSession *session, GessoLevelStage *stage)
{
    static const GessoErrandKind *const kinds[GESSO_ERRAND_COUNT] = {
        &gesso_errand_sheet,  &gesso_errand_path,  &gesso_errand_why,
        &gesso_errand_threat, &gesso_errand_cover, &gesso_errand_export,
    };
    GessoNavigator *self = g_object_new(GESSO_TYPE_NAVIGATOR, NULL);
    self->session = session;
    self->stage = stage;
    self->actions = gesso_level_session_get_actions(session);
    self->bakery = g_object_ref(gesso_nav_bakery_of(session));
    for (int errand = 0; errand < GESSO_ERRAND_COUNT; errand++)
        self->errands[errand] = (GessoErrand){kinds[errand], self, .session = session};
    g_object_set_data_full(G_OBJECT(session), PART, self, g_object_unref);
    g_object_weak_ref(G_OBJECT(session), on_session_closed, self);

    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
    gesso_navigator_add_bounds_actions(self);
    gesso_navigator_add_path_actions(self);
    gesso_navigator_add_why_actions(self);
    gesso_navigator_add_cover_actions(self);
    gesso_navigator_add_export_actions(self);
    gesso_navigator_build_panel(self);
    gesso_level_stage_set_extra(stage, PART, gesso_navigator_add_sheet, self);

    follow(self, self->bakery, "baked", G_CALLBACK(refresh));
    follow(self, self->bakery, "progressed", G_CALLBACK(gesso_navigator_show_progress));
    follow(self, session, "playing-changed", G_CALLBACK(refresh));
    follow(self, stage, "mode-changed", G_CALLBACK(on_mode_changed));
    follow(self, session, "findings-changed", G_CALLBACK(gesso_navigator_refresh_panel));
    follow(self, session, "selection-changed", G_CALLBACK(on_selection_changed));
    follow(self, session, "view-saving", G_CALLBACK(save_view));
    follow(self, session, "view-restored", G_CALLBACK(restore_view));
    /* Over art, or a view that someone composed, it waits until it is asked for. */
    const GessoLevel *level = gesso_level_session_get_level(session);
    if (!gesso_level_list(level, GESSO_ENTITY_MODEL)[0] && !gesso_level_list(level, GESSO_ENTITY_TERRAIN)[0] &&
        !gesso_level_get_opening_view(level).is_given)
        gesso_navigator_switch_on(self, "show-nav-mesh");
}
