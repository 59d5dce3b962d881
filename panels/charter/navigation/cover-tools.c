/* Generate Cover, and a threat that shows which cover points it can see. */
#include "panels/charter/navigation/navigator-private.h"
#include "panels/widgets/actions.h"
#include "runtime/navigation/editing/cover-edits.h"

#define KEY "threat"
#define TOGGLE "show-threat"
#define LONGEST_SIGHT_LINE 15.0F /* Metres. Further ones would only clutter the picture. */
enum { MOST_SIGHT_LINES = 500, MOST_GENERATED = 20000 };

/* ---- Generating */

typedef struct {
    GessoNavView view;
    GArray *points;
} Search;

static void *prepare_search(gpointer owner)
{
    GessoNavigator *self = owner;
    Search search = {0};
    if (!self->wants_cover || !gesso_nav_bakery_is_current(self->bakery))
        return NULL;
    self->wants_cover = false;
    gesso_navigator_hold_view(self, &search.view);
    return g_memdup2(&search, sizeof search);
}

static void find_cover(void *data)
{
    Search *search = data;
    if (search->view.mesh)
        search->points = gesso_cover_find(search->view.geometry, search->view.agent, search->view.mesh);
}

static void append_count(GString *text, guint count, const char *what)
{
    if (count)
        g_string_append_printf(text, "%s%u %s", text->len ? ", " : "", count, what);
}

static void finish_search(gpointer owner, void *data)
{
    GessoNavigator *self = owner;
    const Search *search = data;
    if (search->view.geometry != gesso_level_session_get_geometry(self->session)) {
        self->wants_cover = true; /* The level has changed meanwhile. */
        gesso_navigator_run(self, GESSO_ERRAND_COVER);
    } else if (!search->points) {
        gesso_level_session_announce(self->session, "There is no nav-mesh to find cover on; the problems say why");
    } else if (search->points->len > MOST_GENERATED) {
        gesso_level_session_announce(self->session,
                                     "That would be %u cover points, and the most is %d. Add Bounds round "
                                     "the part that is played",
                                     search->points->len, MOST_GENERATED);
    } else {
        const GessoCoverChanges changes =
            gesso_cover_edit_generate(gesso_level_session_get_draft(self->session), search->points);
        g_autoptr(GString) text = g_string_new(NULL);
        append_count(text, changes.added, "added");
        append_count(text, changes.removed, "removed");
        append_count(text, changes.unchanged, "unchanged");
        append_count(text, changes.kept, "kept as you made them");
        gesso_level_session_announce(self->session, "%s%s", text->len ? "Cover points: " : "",
                                     text->len ? text->str
                                               : "Nothing beside the nav-mesh is tall and wide enough to hide behind");
    }
}

static void free_search(void *data)
{
    Search *search = data;
    gesso_nav_meshes_unref(search->view.meshes);
    g_clear_pointer(&search->points, g_array_unref);
    g_free(search);
}

const GessoErrandKind gesso_errand_cover = {"nav-cover", prepare_search, find_cover, finish_search, free_search};

static void on_generate(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoNavigator *self = data;
    self->wants_cover = true;
    gesso_navigator_run(self, GESSO_ERRAND_COVER);
}

/* ---- The threat */

typedef struct {
    GessoNavView view;
    GessoNavPin threat;
    GArray *tints;
    GessoDiagram *diagram;
    guint exposed;
} Sighting;

static void look(void *data)
{
    Sighting *sighting = data;
    const GessoNavView *view = &sighting->view;
    const GessoLevel *level = gesso_geometry_get_level(view->geometry);
    const vec3s eyes = gesso_cover_find_eyes(view->geometry, view->agent, sighting->threat.point);
    const GessoEntity *own = gesso_level_find(level, sighting->threat.entity);
    GessoDiagram *diagram = sighting->diagram = gesso_diagram_new();
    sighting->tints = g_array_new(false, false, sizeof(GessoStageTint));
    diagram->pen = gesso_nav_pen(gesso_nav_bad_colour, 2);
    gesso_diagram_add_line(diagram, sighting->threat.point, eyes);
    diagram->pen.width = 1;
    diagram->pen.colour[3] = 0.4F;
    for (const GessoEntity *const *cover = gesso_level_list(level, GESSO_ENTITY_COVER); *cover; cover++) {
        const GessoCoverPoint point = gesso_cover_point_of(*cover);
        const bool is_exposed = gesso_cover_point_is_exposed(&point, view->geometry, view->agent, eyes, own);
        GessoStageTint tint = {.id = (*cover)->id};
        memcpy(tint.colour, is_exposed ? gesso_nav_bad_colour : gesso_nav_good_colour, sizeof tint.colour);
        g_array_append_val(sighting->tints, tint);
        if (is_exposed && sighting->exposed++ < MOST_SIGHT_LINES &&
            glms_vec3_distance(eyes, point.position) < LONGEST_SIGHT_LINE)
            gesso_diagram_add_line(diagram, eyes, gesso_cover_point_get_head(&point, view->agent));
    }
}

static void on_pin_moved(guint index, vec3s point, gpointer data);

static void show_pin(GessoNavigator *self, bool is_shown)
{
    const GessoStagePin pin = {self->threat.point, {1, 0.36F, 0.3F}, "gesso-target-symbolic", "Threat"};
    gesso_level_stage_set_pins(self->stage, KEY, &pin, is_shown, on_pin_moved, self);
}

static void on_pin_moved(guint index, vec3s point, gpointer data)
{
    GessoNavigator *self = data;
    self->threat = (GessoNavPin){point, .is_placed = true};
    show_pin(self, true);
    gesso_navigator_run(self, GESSO_ERRAND_THREAT);
}

static void *prepare_sighting(gpointer owner)
{
    GessoNavigator *self = owner;
    const bool is_shown = gesso_navigator_shows(self, TOGGLE);
    if (!self->threat.is_placed)
        return NULL;
    gesso_nav_pin_follow(&self->threat, gesso_level_session_get_level(self->session));
    show_pin(self, is_shown);
    Sighting sighting = {.threat = self->threat};
    if (is_shown && gesso_navigator_hold_view(self, &sighting.view))
        return g_memdup2(&sighting, sizeof sighting);
    gesso_level_stage_set_overlay(self->stage, KEY, NULL);
    gesso_level_stage_set_tints(self->stage, KEY, NULL, 0);
    gesso_navigator_set_note(self, GESSO_NOTE_THREAT, NULL, NULL);
    return NULL;
}

static void finish_sighting(gpointer owner, void *data)
{
    GessoNavigator *self = owner;
    const Sighting *sighting = data;
    const guint count = sighting->tints->len;
    gesso_level_stage_set_overlay(self->stage, KEY, sighting->diagram);
    gesso_level_stage_set_tints(self->stage, KEY, (GessoStageTint *)sighting->tints->data, count);
    g_autofree char *note =
        g_strdup_printf("%u exposed (red), %u safe (green).", sighting->exposed, count - sighting->exposed);
    gesso_navigator_set_note(self, GESSO_NOTE_THREAT, count ? note : "There are no cover points yet. Generate some.",
                             NULL);
}

static void free_sighting(void *data)
{
    Sighting *sighting = data;
    gesso_nav_meshes_unref(sighting->view.meshes);
    g_array_unref(sighting->tints);
    gesso_diagram_unref(sighting->diagram);
    g_free(sighting);
}

const GessoErrandKind gesso_errand_threat = {"nav-threat", prepare_sighting, look, finish_sighting, free_sighting};

/* At a selected marker, spawner or the like, or at what a selected test of cover faces. */
static GessoNavPin choose_place(GessoNavigator *self)
{
    const GessoEntity *active = gesso_level_session_get_active(self->session);
    if (active && active->kind == GESSO_ENTITY_EXPECT_COVER)
        active = gesso_level_follow(gesso_level_session_get_level(self->session), active, "facing");
    const bool suits = active && active->kind != GESSO_ENTITY_COVER && g_str_equal(active->type->family, "Gameplay");
    return suits ? gesso_nav_pin_at(active) : gesso_navigator_pin_in_view(self, 0);
}

static void on_toggled(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoNavigator *self = data;
    g_simple_action_set_state(action, state);
    if (g_variant_get_boolean(state))
        self->threat = choose_place(self);
    gesso_navigator_run(self, GESSO_ERRAND_THREAT);
}

static void on_set(GSimpleAction *action, GVariant *text, gpointer data)
{
    GessoNavigator *self = data;
    if (!gesso_nav_pins_read(text, &self->threat, 1))
        return;
    gesso_action_show_state(self->actions, TOGGLE, g_variant_new_boolean(true));
    gesso_navigator_run(self, GESSO_ERRAND_THREAT);
}

void gesso_navigator_add_cover_actions(GessoNavigator *self)
{
    static const GActionEntry actions[] = {
        {.name = "generate-cover", .activate = on_generate},
        {.name = TOGGLE, .state = "false", .change_state = on_toggled},
        {.name = "set-threat", .activate = on_set, .parameter_type = "s"},
    };
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
}
