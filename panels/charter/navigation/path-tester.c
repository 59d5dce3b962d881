/* A path between two pins, which can be kept as a test. */
#include "panels/charter/navigation/navigator-private.h"
#include "panels/widgets/actions.h"
#include "runtime/navigation/figures.h"
#include "runtime/navigation/path.h"
#include "runtime/navigation/why.h"

#define KEY "path"
#define TOGGLE "test-path"
#define LEEWAY 1.1 /* A kept test allows a way so much longer. */

typedef struct {
    GessoNavView view;
    vec3s ends[2];
    GessoNodeId entities[2]; /* That they stay with; or empty. */
    GessoNavOutcome outcome;
    double length;
    GessoDiagram *diagram;
    char *note;
} Job;

static void draw(Job *job, const GessoNavPath *path)
{
    g_autoptr(GArray) line = g_array_new(false, false, sizeof(vec3s));
    for (guint i = 0; i < path->trail->len; i++) {
        const GessoNavCorner *corner = &g_array_index(path->trail, GessoNavCorner, i);
        if (corner->jumps)
            gesso_nav_add_arc(line, corner[0].point, corner[1].point);
        else
            g_array_append_val(line, corner->point);
    }
    const bool is_reached = path->outcome == GESSO_NAV_REACHED;
    const vec3s *points = (vec3s *)line->data;
    job->diagram->pen = gesso_nav_pen(is_reached ? gesso_nav_good_colour : gesso_nav_bad_colour, 3);
    gesso_diagram_add_path(job->diagram, points, line->len);
    g_autofree char *length = g_strdup_printf("%s m", GESSO_ROUGH_FIGURE(path->length));
    gesso_diagram_add_label(job->diagram, points[is_reached ? line->len / 2 : line->len - 1],
                            is_reached ? length : "No way on");
    if (is_reached)
        return;
    job->diagram->pen.dashed = true;
    job->diagram->pen.width = 1.5F;
    gesso_diagram_add_line(job->diagram, points[line->len - 1], job->ends[1]);
}

static char *describe_way(const Job *job, const GessoNavPath *path)
{
    const GessoNavCorner *corners = (GessoNavCorner *)path->corners->data;
    if (path->outcome == GESSO_NAV_CUT_OFF)
        return gesso_nav_explain_dead_end(&(GessoNavTerrain){job->view.geometry, job->view.agent, job->view.mesh},
                                          path);
    guint jumps = 0;
    for (guint i = 0; i < path->corners->len; i++)
        jumps += corners[i].jumps;
    const double speed = gesso_entity_get_number(job->view.agent, "speed");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s m, which takes %s s", GESSO_ROUGH_FIGURE(path->length),
                    GESSO_ROUGH_FIGURE(path->length / speed));
    if (jumps)
        g_string_append_printf(text, ", with %u jump%s", jumps, jumps == 1 ? "" : "s");
    return g_string_free(g_string_append_c(text, '.'), false);
}

static void find_way(void *data)
{
    Job *job = data;
    const GessoNavView *view = &job->view;
    const GessoLevel *level = gesso_geometry_get_level(view->geometry);
    const GessoNavTerrain terrain = {view->geometry, view->agent, view->mesh};
    const GessoNavPlace from = {job->ends[0], gesso_level_find(level, job->entities[0])};
    const GessoNavPlace to = {job->ends[1], gesso_level_find(level, job->entities[1])};
    g_autoptr(GessoNavPath) path = view->mesh ? gesso_nav_place_find_path(&terrain, from, to) : NULL;
    job->outcome = path ? path->outcome : GESSO_NAV_START_IS_OFF;
    job->diagram = gesso_diagram_new();
    if (path && path->corners->len > 0) {
        job->length = path->length;
        job->note = describe_way(job, path);
        draw(job, path);
        return;
    }
    const int end = job->outcome == GESSO_NAV_END_IS_OFF;
    g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(view->geometry, view->agent, view->mesh, job->ends[end]);
    job->note = g_strdup_printf("The %s is off the nav-mesh. %s", end ? "end" : "start", answer->message);
    job->diagram->pen = gesso_nav_pen(gesso_nav_bad_colour, 1.5F);
    job->diagram->pen.dashed = true;
    gesso_diagram_add_line(job->diagram, job->ends[0], job->ends[1]);
    gesso_diagram_add_label(job->diagram, job->ends[end], "Off the nav-mesh");
}

static void on_pin_moved(guint index, vec3s point, gpointer data);

static void show_pins(GessoNavigator *self, bool is_shown)
{
    const GessoStagePin pins[] = {
        {self->ends[0].point, {0.4F, 0.95F, 0.5F}, "gesso-person-symbolic", "From"},
        {self->ends[1].point, {0.4F, 0.95F, 0.5F}, "gesso-flag-symbolic", "To"},
    };
    gesso_level_stage_set_pins(self->stage, KEY, pins, is_shown ? G_N_ELEMENTS(pins) : 0, on_pin_moved, self);
}

static void on_pin_moved(guint index, vec3s point, gpointer data)
{
    GessoNavigator *self = data;
    self->ends[index] = (GessoNavPin){point, .is_placed = true};
    show_pins(self, true);
    gesso_navigator_run(self, GESSO_ERRAND_PATH);
}

static void *prepare(gpointer owner)
{
    GessoNavigator *self = owner;
    const bool is_shown = gesso_navigator_shows(self, TOGGLE);
    if (!self->ends[0].is_placed)
        return NULL;
    for (int end = 0; end < 2; end++)
        gesso_nav_pin_follow(&self->ends[end], gesso_level_session_get_level(self->session));
    show_pins(self, is_shown);
    gesso_action_enable(self->actions, "swap-path-ends", is_shown);
    Job job = {.ends = {self->ends[0].point, self->ends[1].point},
               .entities = {self->ends[0].entity, self->ends[1].entity}};
    if (is_shown && gesso_navigator_hold_view(self, &job.view))
        return g_memdup2(&job, sizeof job);
    gesso_action_enable(self->actions, "keep-path", false);
    gesso_level_stage_set_overlay(self->stage, KEY, NULL);
    gesso_navigator_set_note(self, GESSO_NOTE_PATH, NULL, NULL);
    return NULL;
}

static void finish(gpointer owner, void *data)
{
    GessoNavigator *self = owner;
    const Job *job = data;
    self->is_reached = job->outcome == GESSO_NAV_REACHED;
    self->length = job->length;
    gesso_level_stage_set_overlay(self->stage, KEY, job->diagram);
    gesso_navigator_set_note(self, GESSO_NOTE_PATH, job->note, self->is_reached ? "success" : "error");
    gesso_action_enable(self->actions, "keep-path", self->is_reached || job->outcome == GESSO_NAV_CUT_OFF);
}

static void free_job(void *data)
{
    Job *job = data;
    gesso_nav_meshes_unref(job->view.meshes);
    gesso_diagram_unref(job->diagram);
    g_free(job->note);
    g_free(job);
}

const GessoErrandKind gesso_errand_path = {"nav-path", prepare, find_way, finish, free_job};

/* ---- Actions */

/* Two entities, or one with the ends or the goal that it names. One alone gives the start. */
static bool take_selection(GessoNavigator *self, bool takes_one)
{
    const GessoLevel *level = gesso_level_session_get_level(self->session);
    const GessoIds *selection = gesso_level_session_get_selection(self->session);
    if (selection->len == 0 || selection->len > 2)
        return false;
    const GessoEntity *first = gesso_level_find(level, gesso_ids_get(selection, 0));
    const bool is_test = first->kind == GESSO_ENTITY_EXPECT_PATH || first->kind == GESSO_ENTITY_EXPECT_NO_PATH;
    const GessoEntity *second = selection->len == 2 ? gesso_level_find(level, gesso_ids_get(selection, 1))
                                                    : gesso_level_follow(level, first, is_test ? "to" : "goal");
    const GessoNavPin from = gesso_nav_pin_at(is_test ? gesso_level_follow(level, first, "from") : first);
    const GessoNavPin to = gesso_nav_pin_at(second);
    if (!from.is_placed || (!to.is_placed && !takes_one))
        return false;
    self->ends[0] = from;
    if (to.is_placed || !self->ends[1].is_placed)
        self->ends[1] = to.is_placed ? to : gesso_navigator_pin_in_view(self, 1);
    if (is_test || first->kind == GESSO_ENTITY_SPAWNER)
        gesso_navigator_choose_agent(self, gesso_level_find_agent(level, first)->id);
    return true;
}

static void show_path(GessoNavigator *self)
{
    gesso_action_show_state(self->actions, TOGGLE, g_variant_new_boolean(true));
    gesso_navigator_switch_on(self, "show-nav-mesh");
    gesso_navigator_run(self, GESSO_ERRAND_PATH);
}

static void on_toggled(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoNavigator *self = data;
    g_simple_action_set_state(action, state);
    if (!g_variant_get_boolean(state)) {
        gesso_navigator_run(self, GESSO_ERRAND_PATH);
        return;
    }
    if (!take_selection(self, false)) {
        self->ends[0] = gesso_navigator_pin_in_view(self, -1);
        self->ends[1] = gesso_navigator_pin_in_view(self, 1);
    }
    show_path(self);
}

static void on_from_selection(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoNavigator *self = data;
    if (take_selection(self, true))
        show_path(self);
    else
        gesso_level_session_announce(self->session, "Select one or two entities that have a place, or a path test");
}

static void on_set(GSimpleAction *action, GVariant *text, gpointer data)
{
    GessoNavigator *self = data;
    if (gesso_nav_pins_read(text, self->ends, 2))
        show_path(self);
}

static void on_swap(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoNavigator *self = data;
    const GessoNavPin start = self->ends[0];
    self->ends[0] = self->ends[1];
    self->ends[1] = start;
    show_path(self);
}

static GessoNodeId mark_end(GessoNavigator *self, int end)
{
    GessoNavPin *pin = &self->ends[end];
    if (gesso_level_find(gesso_level_session_get_level(self->session), pin->entity))
        return pin->entity;
    const vec3s rounded = {
        {roundf(pin->point.x * 100) / 100, roundf(pin->point.y * 100) / 100, roundf(pin->point.z * 100) / 100}};
    g_autofree char *position = gesso_points_format(&rounded, 1, 3);
    const char *const values[] = {"name", end ? "Path End" : "Path Start", "position", position, NULL};
    pin->entity =
        gesso_level_edit_add(gesso_level_session_get_draft(self->session), (GessoNodeId){0}, "marker", values, NULL);
    return pin->entity;
}

static void on_keep(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoNavigator *self = data;
    GessoLevelDraft *draft = gesso_level_session_get_draft(self->session);
    const GessoNodeId agent = gesso_navigator_find_agent(self, gesso_level_session_get_level(self->session))->id;
    const GessoNavFigure most = gesso_nav_figure(MAX(ceil(self->length * LEEWAY), 1), 1);
    gesso_document_begin(gesso_level_session_get_document(self->session), "Keep Path as a Test");
    const GessoNodeId from = mark_end(self, 0), to = mark_end(self, 1);
    const GessoNodeId id = self->is_reached
                               ? gesso_level_edit_add(draft, (GessoNodeId){0}, "expect-path",
                                                      (const char *[]){"max-length", most.text, NULL}, NULL)
                               : gesso_level_edit_add(draft, (GessoNodeId){0}, "expect-no-path", NULL, NULL);
    g_autoptr(GessoIds) test = gesso_ids_new_one(id);
    gesso_level_edit_link(draft, test, "from", from);
    gesso_level_edit_link(draft, test, "to", to);
    if (gesso_level_find(gesso_level_session_get_level(self->session), agent))
        gesso_level_edit_link(draft, test, "agent", agent);
    gesso_document_commit(gesso_level_session_get_document(self->session));
    gesso_level_session_select(self->session, test, GESSO_SELECT_ONLY);
    if (self->is_reached)
        gesso_level_session_announce(self->session, "Kept as a test: this way may be at most %s m", most.text);
    else
        gesso_level_session_announce(self->session, "Kept as a test: there must be no way between these");
}

static void on_selection_changed(GessoNavigator *self)
{
    const GessoIds *selection = gesso_level_session_get_selection(self->session);
    gesso_action_enable(self->actions, "path-from-selection", selection->len > 0);
    if (selection->len == 1 && gesso_navigator_shows(self, TOGGLE) && take_selection(self, false))
        gesso_navigator_run(self, GESSO_ERRAND_PATH);
}

void gesso_navigator_add_path_actions(GessoNavigator *self)
{
    static const GActionEntry actions[] = {
        {.name = TOGGLE, .state = "false", .change_state = on_toggled},
        {.name = "path-from-selection", .activate = on_from_selection},
        {.name = "set-path", .activate = on_set, .parameter_type = "s"},
        {.name = "swap-path-ends", .activate = on_swap},
        {.name = "keep-path", .activate = on_keep},
    };
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
    gesso_action_enable(self->actions, "swap-path-ends", false);
    gesso_action_enable(self->actions, "keep-path", false);
    g_signal_connect_object(self->session, "selection-changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    on_selection_changed(self);
}
