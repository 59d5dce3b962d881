/* Why Not Here: a click on the level is answered in the picture and in the panel. */
#include "panels/charter/navigation/navigator-private.h"
#include "panels/widgets/actions.h"
#include "runtime/navigation/why.h"

#define KEY "why"
#define TOGGLE "why-not-here"
enum { LINE_CHARACTERS = 44 };

typedef struct {
    GessoNavView view;
    vec3s at;
    GessoNavAnswer *answer;
} Job;

static void explain(void *data)
{
    Job *job = data;
    job->answer = gesso_nav_explain(job->view.geometry, job->view.agent, job->view.mesh, job->at);
}

static char *break_lines(const char *text)
{
    char *lines = g_strdup(text);
    const char *start = lines;
    for (char *space = strchr(lines, ' '); space; space = strchr(space + 1, ' ')) {
        const bool unit_follows = space[1] == 'm' && !g_ascii_isalpha(space[2]);
        if (!unit_follows && g_utf8_strlen(start, space - start) >= LINE_CHARACTERS) {
            *space = '\n';
            start = space + 1;
        }
    }
    return lines;
}

/* The agent as it would stand there, and what was measured. */
static GessoDiagram *draw(const Job *job)
{
    const GessoNavAnswer *answer = job->answer;
    const float radius = gesso_entity_get_number(job->view.agent, "radius");
    const vec3s up = {{0, 1, 0}};
    const vec3s head =
        glms_vec3_add(answer->ground, glms_vec3_scale(up, gesso_entity_get_number(job->view.agent, "height")));
    GessoDiagram *diagram = gesso_diagram_new();
    diagram->pen =
        gesso_nav_pen(answer->reason == GESSO_NAV_NO_REASON ? gesso_nav_good_colour : gesso_nav_bad_colour, 1.5F);
    gesso_diagram_add_circle(diagram, answer->ground, up, radius);
    gesso_diagram_add_circle(diagram, head, up, radius);
    for (int i = 0; i < 4; i++) {
        const vec3s out = {{radius * cosf(GLM_PI_2f * (float)i), 0, radius * sinf(GLM_PI_2f * (float)i)}};
        gesso_diagram_add_line(diagram, glms_vec3_add(answer->ground, out), glms_vec3_add(head, out));
    }
    diagram->pen = gesso_nav_pen((float[]){1, 0.85F, 0.25F}, 3);
    gesso_diagram_add_line(diagram, answer->measured[0], answer->measured[1]);
    g_autofree char *label = break_lines(answer->message);
    diagram->pen = gesso_nav_pen((float[]){1, 1, 1}, 1);
    gesso_diagram_add_label(diagram, answer->ground, label);
    return diagram;
}

static void show(GessoNavigator *self, const Job *job)
{
    g_autoptr(GessoDiagram) diagram = job ? draw(job) : NULL;
    self->culprit = job ? job->answer->culprit : (GessoNodeId){0};
    gesso_level_stage_set_overlay(self->stage, KEY, diagram);
    gesso_navigator_set_note(self, GESSO_NOTE_WHY, job ? job->answer->message : NULL, NULL);
    gesso_action_enable(self->actions, "select-culprit", *self->culprit.text);
}

static void *prepare(gpointer owner)
{
    GessoNavigator *self = owner;
    Job job = {.at = self->asked.point};
    if (self->asked.is_placed && gesso_navigator_hold_view(self, &job.view))
        return g_memdup2(&job, sizeof job);
    show(self, NULL);
    return NULL;
}

static void finish(gpointer owner, void *job)
{
    show(owner, job);
}

static void free_job(void *data)
{
    Job *job = data;
    gesso_nav_meshes_unref(job->view.meshes);
    gesso_nav_answer_free(job->answer);
    g_free(job);
}

const GessoErrandKind gesso_errand_why = {"nav-why", prepare, explain, finish, free_job};

/* ---- The mode */

static void ask(GessoNavigator *self, GessoNavPin pin)
{
    self->asked = pin;
    gesso_navigator_run(self, GESSO_ERRAND_WHY);
}

/* A click on a wall, or under a lintel, means the ground at its foot. */
static void on_press(const GessoStagePointer *pointer, gpointer data)
{
    GessoNavigator *self = data;
    vec3s point = pointer->point;
    const vec3s off = glms_vec3_add(point, glms_vec3_scale(pointer->normal, 0.02F));
    GessoRayHit below;
    if (pointer->entity && pointer->normal.y < 0.05F &&
        gesso_geometry_cast_ray(gesso_level_session_get_geometry(self->session), off, (vec3s){{0, -1, 0}}, 100,
                                gesso_solid_is_fixed, NULL, &below))
        point = below.point;
    ask(self, (GessoNavPin){point, .is_placed = true});
}

static void on_move(const GessoStagePointer *pointer, bool is_pressed, gpointer data)
{
    if (is_pressed)
        on_press(pointer, data);
}

static bool on_key(guint key, GdkModifierType held, gpointer data)
{
    GessoNavigator *self = data;
    if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
        return false;
    const GessoNavPin selected = gesso_nav_pin_at(gesso_level_session_get_active(self->session));
    const GessoCamera camera = gesso_level_stage_get_camera(self->stage);
    const GessoNavPin middle = {{{camera.target[0], camera.target[1], camera.target[2]}}, .is_placed = true};
    ask(self, selected.is_placed ? selected : middle);
    return true;
}

static void on_leave(gpointer data)
{
    GessoNavigator *self = data;
    if (!self->session)
        return;
    gesso_action_show_state(self->actions, TOGGLE, g_variant_new_boolean(false));
    ask(self, (GessoNavPin){0});
}

static const GessoStageMode mode = {
    .label = "Why Not Here?",
    .icon = "gesso-why-symbolic",
    .hint = "Click a gap in the nav-mesh, or press Enter to ask at the selection. Escape leaves",
    .is_bare = true,
    .press = on_press,
    .move = on_move,
    .key = on_key,
    .leave = on_leave,
};

static void on_toggled(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoNavigator *self = data;
    if (g_variant_get_boolean(state)) {
        gesso_level_session_set_playing(self->session, false);
        gesso_navigator_switch_on(self, "show-nav-mesh");
        gesso_level_stage_set_mode(self->stage, &mode, self);
    } else if (gesso_level_stage_get_mode(self->stage) == &mode) {
        gesso_level_stage_set_mode(self->stage, NULL, NULL);
    }
    g_simple_action_set_state(action, state);
}

static void on_ask_at(GSimpleAction *action, GVariant *text, gpointer data)
{
    GessoNavPin pin;
    if (!gesso_nav_pins_read(text, &pin, 1))
        return;
    gesso_navigator_switch_on(data, TOGGLE);
    ask(data, pin);
}

static void on_select_culprit(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoNavigator *self = data;
    gesso_level_session_select_one(self->session, self->culprit, GESSO_SELECT_ONLY);
    gesso_level_stage_set_mode(self->stage, NULL, NULL);
}

void gesso_navigator_add_why_actions(GessoNavigator *self)
{
    static const GActionEntry actions[] = {
        {.name = TOGGLE, .state = "false", .change_state = on_toggled},
        {.name = "ask-why-at", .activate = on_ask_at, .parameter_type = "s"},
        {.name = "select-culprit", .activate = on_select_culprit},
    };
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
    gesso_action_enable(self->actions, "select-culprit", false);
}
