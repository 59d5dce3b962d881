/* The cameras, gizmos, picks and landings of Charter's stage, against a pinhole camera worked by hand. */
#include "panels/charter/stage/geometry/figures.h"
#include "panels/charter/stage/geometry/knobs.h"
#include "panels/charter/stage/geometry/outdoors.h"
#include "panels/charter/stage/geometry/picking.h"
#include "panels/charter/stage/geometry/recipe.h"
#include "panels/charter/stage/geometry/rig.h"
#include "runtime/render/view.h"
#include "tests/support/grounds.h"
#include "tests/support/support.h"

/* From 10 m with a right angle of view, so a metre at the origin is 20 pixels and the origin at 300, 200. */
static const GessoCamera front = {.eye = {0, 0, 10}, .field_of_view = 90};
static const GessoCamera top = {.eye = {0, 10, 0}, .field_of_view = 90, .is_orthographic = true};
static const GessoCamera oblique = {.eye = {6, 9, 12}, .target = {0.5F, 1, 0}, .field_of_view = 50};
static const graphene_size_t size = {600, 400};

#define VECTOR(x, y, z) ((vec3s){{x, y, z}})
#define PLACE(x, y) GRAPHENE_POINT_INIT(x, y)
#define FLOOR "<box name='Floor' position='0 -0.5 0' size='100 1 100'/>"

#define assert_near(value, wanted) g_assert_cmpfloat_with_epsilon(value, wanted, 2e-3)
#define assert_vector(vector, ...) assert_near(glms_vec3_distance(vector, (vec3s){{__VA_ARGS__}}), 0)

typedef struct {
    GessoPropertyDocument *document;
    GessoLevelDraft *draft;
    GessoGeometry *geometry;
    GessoChart *chart;
    GArray *spots;
    GessoLens lens;
} Bench;

static Bench *open_bench(const char *entities)
{
    g_autofree char *text = g_strdup_printf("<level version='1'>%s</level>", entities);
    Bench *bench = g_new0(Bench, 1);
    bench->document =
        gesso_property_document_open(test_write("a.level.xml", text), gesso_level_get_stock_schemas(), NULL);
    bench->draft = gesso_level_draft_new(bench->document, NULL);
    return bench;
}

static void forget(Bench *bench)
{
    g_clear_pointer(&bench->spots, g_array_unref);
    g_clear_pointer(&bench->chart, gesso_chart_free);
    g_clear_pointer(&bench->geometry, gesso_geometry_unref);
}

static void close_bench(Bench *bench)
{
    forget(bench);
    gesso_level_draft_free(bench->draft);
    g_object_unref(bench->document);
    g_free(bench);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, close_bench)

static const GessoEntity *find(Bench *bench, const char *name)
{
    const GessoEntity *entity = gesso_level_resolve(gesso_level_draft_get_level(bench->draft), NULL, name);
    g_assert_nonnull(entity);
    return entity;
}

static GessoGeometry *measure(Bench *bench)
{
    forget(bench);
    return bench->geometry = gesso_geometry_new(gesso_level_draft_get_level(bench->draft), NULL, NULL, NULL);
}

static GessoGrasp *grasp_named(Bench *bench, const char *names)
{
    g_auto(GStrv) words = g_strsplit(names, " ", -1);
    g_autoptr(GessoIds) ids = gesso_ids_new();
    for (char **word = words; *word; word++)
        g_array_append_val(ids, find(bench, *word)->id);
    return gesso_grasp_new(measure(bench), ids);
}

static GessoPicker look(Bench *bench, const GessoCamera *camera)
{
    GessoGeometry *geometry = measure(bench);
    bench->lens = gesso_lens_for(camera, size);
    bench->chart = gesso_chart_new(geometry, NULL, gesso_level_get_findings(gesso_geometry_get_level(geometry)));
    bench->spots = gesso_chart_list_spots(bench->chart, &bench->lens);
    return (GessoPicker){bench->chart, bench->spots, &bench->lens, true, true, true, false, NULL};
}

static graphene_point_t project(const GessoCamera *camera, vec3s point)
{
    const GessoLens lens = gesso_lens_for(camera, size);
    graphene_point_t place;
    g_assert_true(gesso_lens_project(&lens, point, &place));
    return place;
}

static float measure_drift(const GessoCamera *before, const GessoCamera *after, vec3s point)
{
    const graphene_point_t places[] = {project(before, point), project(after, point)};
    return graphene_point_distance(places, places + 1, NULL, NULL);
}

/* Cameras */

static void test_side_views_agree_with_the_renderer(void)
{
    const float point[4] = {3, -2, 40, 1}; /* Behind the front view's eye. */
    for (int side = GESSO_VIEW_TOP; side < GESSO_VIEW_COUNT; side++) {
        g_autoptr(GessoScene) scene = gesso_scene_new();
        scene->camera = gesso_rig_new(side);
        const GessoView view = gesso_view_of(scene, NULL, 600, 400, (const float[]){0, 0});
        float seen[4] = {0};
        float clip[4] = {0};
        for (int i = 0; i < 16; i++)
            seen[i % 4] += point[i / 4] * view.view[i];
        for (int i = 0; i < 16; i++)
            clip[i % 4] += seen[i / 4] * view.projection[i];
        const graphene_point_t place = project(&scene->camera, gesso_vector_from(point));
        g_assert_cmpfloat_with_epsilon(place.x, 300 + 300 * clip[0] / clip[3], 0.01);
        g_assert_cmpfloat_with_epsilon(place.y, 200 - 200 * clip[1] / clip[3], 0.01);
    }
}

static void test_anchor_stays_through_orbit_and_zoom(void)
{
    const vec3s anchor = VECTOR(2, 0.5F, -3);
    GessoCamera camera = oblique;
    gesso_rig_orbit(&camera, anchor, 0.7F, -0.2F);
    g_assert_cmpfloat(measure_drift(&oblique, &camera, anchor), <, 0.01);
    const float distance = glms_vec3_distance(gesso_vector_from(oblique.eye), anchor);
    assert_near(glms_vec3_distance(gesso_vector_from(camera.eye), anchor), distance);
    gesso_rig_zoom(&camera, anchor, 4);
    g_assert_cmpfloat(measure_drift(&oblique, &camera, anchor), <, 0.01);
    assert_near(glms_vec3_distance(gesso_vector_from(camera.eye), anchor), distance / 4);

    camera = top;
    for (int notch = 0; notch < 30; notch++)
        gesso_rig_zoom(&camera, anchor, powf(2, 0.1F));
    g_assert_cmpfloat(measure_drift(&top, &camera, anchor), <, 0.05);
    assert_near(gesso_lens_for(&camera, size).focal, 8 * 20);
    g_assert_true(camera.eye[0] == camera.target[0] && camera.eye[2] == camera.target[2]);
}

static void test_flight_follows_the_gaze(void)
{
    GessoCamera camera = front;
    gesso_rig_look(&camera, GLM_PI_2f, GLM_PIf / 6);
    gesso_rig_fly(&camera, VECTOR(1, 3, 2));
    assert_vector(gesso_vector_from(camera.eye), sqrtf(3), 3 + 1, 10 + 1);
}

static void test_framed_box_fills_the_picture(void)
{
    const GessoBounds box = gesso_bounds_of_box((float[]){10, 0, -50}, (float[]){70, 8, -20});
    for (int side = 0; side < GESSO_VIEW_COUNT; side++) {
        GessoCamera camera = gesso_rig_new(side);
        gesso_rig_frame(&camera, &box, size);
        float most = 0;
        for (int i = 0; i < 8; i++) {
            const graphene_point_t place = project(&camera, VECTOR(i & 1 ? 70 : 10, i & 2 ? 8 : 0, i & 4 ? -20 : -50));
            most = fmaxf(most, fmaxf(fabsf(place.x - 300) / 300, fabsf(place.y - 200) / 200));
        }
        g_assert_cmpfloat(most, >, 0.85);
        g_assert_cmpfloat(most, <, 0.95);
    }
}

static void test_fitted_points_fill_the_picture(void)
{
    const vec3s corners[] = {{{10, 0, -50}}, {{70, 0, -50}}, {{10, 0, -20}}, {{70, 0, -20}}, {{12, 15, -48}}};
    g_autoptr(GArray) points = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(vec3s)), corners, 5);
    for (int side = 0; side < GESSO_VIEW_COUNT; side++) {
        GessoCamera camera = gesso_rig_new(side);
        gesso_rig_fit(&camera, points, size);
        graphene_point_t least = {INFINITY, INFINITY};
        graphene_point_t most = {0};
        for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
            const graphene_point_t place = project(&camera, corners[i]);
            least = PLACE(fminf(least.x, place.x), fminf(least.y, place.y));
            most = PLACE(fmaxf(most.x, place.x), fmaxf(most.y, place.y));
        }
        g_assert_true(least.x > 0 && least.y > 0);
        g_assert_cmpfloat_with_epsilon(least.x + most.x, 600, 2);
        g_assert_cmpfloat_with_epsilon(least.y + most.y, 400, 2);
        g_assert_cmpfloat(fmaxf((most.x - least.x) / 600, (most.y - least.y) / 400), >, 0.94);
    }
}

/* Gizmos */

static GessoGizmoDrag grab(const GessoCamera *camera, GessoGizmo gizmo, graphene_point_t place, GessoGizmoPart part)
{
    const GessoLens lens = gesso_lens_for(camera, size);
    const GessoGizmoGrip grip = gesso_gizmo_pick(&gizmo, &lens, place);
    g_assert_cmpint(grip.part, ==, part);
    return gesso_gizmo_drag_begin(&gizmo, &grip, &lens, place);
}

static GessoGizmo at_origin(GessoGizmoKind kind)
{
    return (GessoGizmo){kind, .space = gesso_world_space};
}

static void test_arrows_and_tiles_move(void)
{
    GessoGizmoDrag drag = grab(&front, at_origin(GESSO_GIZMO_MOVE), PLACE(360, 203), GESSO_PART_AXIS);
    gesso_gizmo_drag_to(&drag, PLACE(407, 20), (GessoSteps){0});
    assert_vector(drag.change.shift, 2.35F, 0, 0);
    gesso_gizmo_drag_to(&drag, PLACE(407, 20), (GessoSteps){.metres = 0.5F});
    g_autofree char *words = gesso_gizmo_drag_describe(&drag);
    g_assert_cmpstr(words, ==, "X +2.5 m");

    drag = grab(&top, at_origin(GESSO_GIZMO_MOVE), PLACE(332, 232), GESSO_PART_PLANE);
    gesso_gizmo_drag_to(&drag, PLACE(271, 334), (GessoSteps){.metres = 1});
    assert_vector(drag.change.shift, -3, 0, 5);
    grab(&top, at_origin(GESSO_GIZMO_MOVE), PLACE(250, 150), GESSO_PART_NONE);
}

static void test_grip_stays_under_the_pointer(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const GessoLens lens = gesso_lens_for(&oblique, size);
    for (int trial = 0; trial < 200; trial++) {
        float n[8];
        for (int i = 0; i < 8; i++)
            n[i] = (float)g_rand_double_range(random, -2, 2);
        const GessoGizmo gizmo = {GESSO_GIZMO_MOVE, .space = gesso_space_at(n, n + 3)};
        GessoGizmoGrip grips[GESSO_MOST_GIZMO_GRIPS];
        const GessoGizmoGrip *grip = &grips[trial % (gesso_gizmo_list_grips(&gizmo, &lens, grips) - 1)];
        const vec3s way = gizmo.space.axes[(grip->axis + (grip->part == GESSO_PART_PLANE)) % 3];
        const vec3s held = glms_vec3_add(gizmo.space.origin, way);
        GessoGizmoDrag drag = gesso_gizmo_drag_begin(&gizmo, grip, &lens, project(&oblique, held));
        gesso_gizmo_drag_to(&drag, project(&oblique, glms_vec3_muladds(way, n[7], held)), (GessoSteps){0});
        g_assert_cmpfloat(glms_vec3_distance(drag.change.shift, glms_vec3_scale(way, n[7])), <, 0.005);
    }
}

static void test_rings_turn_and_count_past_half(void)
{
    const graphene_point_t start = {300 + 49.5F, 200 - 49.5F};
    GessoGizmoDrag drag = grab(&top, at_origin(GESSO_GIZMO_ROTATE), start, GESSO_PART_RING);
    for (int degrees = 45; degrees <= 45 + 280; degrees += 40)
        gesso_gizmo_drag_to(&drag, PLACE(300 + 99 * cosf(glm_rad(degrees)), 200 - 99 * sinf(glm_rad(degrees))),
                            (GessoSteps){.degrees = 45});
    assert_near(drag.change.degrees, 270);
    assert_vector(gesso_change_move(&drag.change, VECTOR(1, 0, 0)), 0, 0, 1);

    /* Edge-on, a pull of one radius is a radian, and the near side follows the pointer. */
    drag = grab(&front, at_origin(GESSO_GIZMO_ROTATE), PLACE(330, 200), GESSO_PART_RING);
    gesso_gizmo_drag_to(&drag, PLACE(400, 200), (GessoSteps){0});
    g_assert_cmpint(drag.axis, ==, 1);
    assert_near(drag.change.degrees, 57.3);
}

static void test_scale_snaps_size_and_never_flattens(void)
{
    GessoGizmo gizmo = at_origin(GESSO_GIZMO_SCALE);
    GessoGizmoDrag drag = grab(&front, gizmo, PLACE(380, 200), GESSO_PART_AXIS);
    gesso_gizmo_drag_to(&drag, PLACE(430, 200), (GessoSteps){1, 0, 0.25F});
    assert_vector(drag.change.factors, 1.75F, 1, 1);
    gizmo.extent = VECTOR(3, 1, 1);
    drag = grab(&front, gizmo, PLACE(380, 200), GESSO_PART_AXIS);
    gesso_gizmo_drag_to(&drag, PLACE(430, 200), (GessoSteps){1, 0, 0.25F});
    assert_near(3 * drag.change.factors.x, 5);
    gesso_gizmo_drag_to(&drag, PLACE(0, 200), (GessoSteps){1, 0, 0.25F});
    assert_near(3 * drag.change.factors.x, 1);
}

/* Changes */

static void test_many_turn_about_their_middle(void)
{
    g_autoptr(Bench) bench = open_bench("<marker name='A' position='1 0 0'/><marker name='L' locked='true'/>"
                                        "<group name='G' position='5 0 0' rotation='0 90 0' scale='2 2 2'>"
                                        "<marker name='B'/><marker name='C' position='1 0 0'/></group>");
    g_autoptr(GessoGrasp) grasp = grasp_named(bench, "A L B");
    const GessoGizmo gizmo = gesso_grasp_make_gizmo(grasp, GESSO_GIZMO_ROTATE, true);
    assert_vector(gizmo.space.origin, 3, 0, 0);
    assert_vector(gizmo.space.axes[2], 1, 0, 0);
    GessoChange change = gesso_change_none(&gizmo.space);
    change.degrees = 90;
    gesso_grasp_apply(grasp, &change, bench->draft);
    assert_vector(find(bench, "A")->position, 3, 0, 2);
    assert_vector(gesso_entity_get_facing(find(bench, "A")), 1, 0, 0);
    assert_vector(find(bench, "B")->position, 3, 0, -2);
    assert_vector(find(bench, "L")->position, 0, 0, 0);

    g_autoptr(GessoGrasp) nested = grasp_named(bench, "C G");
    g_assert_cmpuint(nested->indices->len, ==, 1);
}

static void test_scale_goes_to_what_each_type_has(void)
{
    g_autoptr(Bench) bench = open_bench(
        "<box name='Box' size='1 2 4' rotation='0 90 0' position='1 0 0'/><sphere name='Ball' radius='1'/>"
        "<region name='Drum' shape='cylinder' radius='1' height='2'/><group name='G'/>"
        "<region name='Yard' shape='polygon' corners='0 0; 1 0; 1 1' height='2'/><nav-link name='Hop' end='1 1 1'/>");
    g_autoptr(GessoGrasp) grasp = grasp_named(bench, "Box Ball Drum G Yard Hop");
    GessoChange change = gesso_change_none(&gesso_world_space);
    change.factors = VECTOR(3, 2, 1);
    gesso_grasp_apply(grasp, &change, bench->draft);
    assert_vector(gesso_entity_get_vector(find(bench, "Box"), "size"), 1, 4, 12);
    assert_vector(find(bench, "Box")->position, 3, 0, 0);
    assert_near(gesso_entity_get_number(find(bench, "Ball"), "radius"), 3);
    assert_near(gesso_entity_get_number(find(bench, "Drum"), "height"), 4);
    g_assert_false(gesso_entity_get_value(find(bench, "Drum"), "size")->is_given);
    assert_vector(gesso_entity_get_vector(find(bench, "G"), "scale"), 3, 2, 1);
    g_assert_cmpstr(gesso_entity_get_text(find(bench, "Yard"), "corners"), ==, "0 0; 3 0; 3 1");
    assert_vector(gesso_entity_get_vector(find(bench, "Hop"), "end"), 3, 2, 1);
}

static GessoKnob find_knob(const GessoEntity *entity, vec3s point)
{
    g_autoptr(GArray) knobs = gesso_knobs_list(entity);
    for (guint i = 0; i < knobs->len; i++)
        if (glms_vec3_distance(g_array_index(knobs, GessoKnob, i).point, point) < 0.01F)
            return g_array_index(knobs, GessoKnob, i);
    g_assert_not_reached();
}

static void test_face_moves_and_its_opposite_stays(void)
{
    g_autoptr(Bench) bench =
        open_bench("<group scale='2 2 2'><box name='Box' position='0.05 0 0' size='1 1 2' rotation='0 90 0'/></group>");
    g_autoptr(GessoGrasp) grasp = grasp_named(bench, "Box");
    const GessoKnob knob = find_knob(gesso_grasp_get(grasp, 0), VECTOR(-1.9F, 0, 0));
    g_autofree char *words = gesso_knob_slide(&knob, gesso_grasp_get(grasp, 0), 1.3F, 1, bench->draft);
    const GessoBounds box = gesso_geometry_measure_entity(measure(bench), 1);
    assert_vector(gesso_vector_from(box.min), -3, -1, -1);
    assert_vector(gesso_vector_from(box.max), 2.1F, 1, 1);
    g_assert_cmpstr(words, ==, "Depth 5.1 m");
}

static void test_corners_are_added_moved_and_removed(void)
{
    g_autoptr(Bench) bench =
        open_bench("<region name='R' shape='polygon' position='10 0 0' rotation='0 90 0' corners='0 0; 2 0; 0 2'/>");
    g_autoptr(GessoGrasp) grasp = grasp_named(bench, "R");
    GessoKnob knob = find_knob(gesso_grasp_get(grasp, 0), VECTOR(10, 0, 0));
    g_assert_false(gesso_knob_remove(&knob, gesso_grasp_get(grasp, 0), bench->draft));
    knob = find_knob(gesso_grasp_get(grasp, 0), VECTOR(11, 0, -1));
    g_free(gesso_knob_put(&knob, gesso_grasp_get(grasp, 0), VECTOR(13, 0, -4), bench->draft));
    g_assert_cmpstr(gesso_entity_get_text(find(bench, "R"), "corners"), ==, "0 0; 2 0; 4 3; 0 2");

    g_autoptr(GessoGrasp) again = grasp_named(bench, "R");
    knob = find_knob(gesso_grasp_get(again, 0), VECTOR(10, 0, -2));
    g_assert_true(gesso_knob_remove(&knob, gesso_grasp_get(again, 0), bench->draft));
    g_assert_cmpstr(gesso_entity_get_text(find(bench, "R"), "corners"), ==, "0 0; 4 3; 0 2");
}

/* Landings */

static void test_dropped_things_stack(void)
{
    g_autoptr(Bench) bench = open_bench(
        FLOOR
        "<box name='Upper' position='0 9 0'/><box name='Lower' position='0 4 0' size='2 2 2'/>"
        "<box name='Tilted' position='5 7 0' rotation='0 0 45'/><sphere name='Sunk' position='9 -0.2 0' radius='1'/>"
        "<box position='-5 1 0' hidden='true'/><marker name='Mark' position='-5 3 0'/>"
        "<marker name='Off' position='99 3 0'/>");
    g_autoptr(GessoGrasp) grasp = grasp_named(bench, "Upper Lower Tilted Sunk Mark Off");
    g_assert_cmpuint(gesso_grasp_drop(grasp, bench->draft), ==, 5);
    assert_near(find(bench, "Lower")->position.y, 1);
    assert_near(find(bench, "Upper")->position.y, 2.5);
    assert_near(find(bench, "Tilted")->position.y, G_SQRT2 / 2);
    assert_near(find(bench, "Sunk")->position.y, 1);
    assert_near(find(bench, "Mark")->position.y, 0);
    assert_near(find(bench, "Off")->position.y, 3);
}

static void test_things_rest_on_a_slope(void)
{
    g_autoptr(Bench) bench = open_bench("<ramp position='0 2 0' size='8 4 8'/><sphere name='Ball' position='0 8 1'/>");
    g_autoptr(GessoGrasp) grasp = grasp_named(bench, "Ball");
    const GessoLens lens = gesso_lens_for(&top, size);
    const GessoSurface surface =
        gesso_surface_snap(gesso_find_surface(grasp->geometry, &lens, PLACE(303, 223), grasp), 1);
    assert_vector(surface.point, 0, 2.5F, 1);
    GessoChange change = gesso_grasp_rest_on(grasp, VECTOR(0, 8, 1), &surface, false);
    assert_vector(gesso_change_move(&change, VECTOR(0, 8, 1)), 0, 2.5F + 0.5F * sqrtf(1.25F), 1);
    change = gesso_grasp_rest_on(grasp, VECTOR(0, 8, 1), &surface, true);
    assert_vector(gesso_change_turn(&change, VECTOR(0, sqrtf(5), 0)), 0, 2, -1);
}

static void test_recipes_land_and_stretch(void)
{
    g_autoptr(GessoTrial) trial = gesso_trial_new(test_path("a.level.xml"), NULL, NULL);
    g_auto(GStrv) recipe = g_strsplit("ramp size 1,2,1", " ", -1);
    GessoSurface surface = {.point = VECTOR(4, 1, 0), .normal = VECTOR(0, 1, 0)};
    gesso_trial_stretch(trial, &recipe, &surface, VECTOR(-2, 1, 3), (GessoSteps){1, 15, 0});
    gesso_trial_land(trial, &recipe, &surface, false);
    const GessoGeometry *geometry = gesso_trial_run(trial, (const char *const *)recipe);
    const GessoBounds box = gesso_geometry_measure_entity(geometry, 0);
    assert_vector(gesso_vector_from(box.min), -2, 1, 0);
    assert_vector(gesso_vector_from(box.max), 4, 3, 3);
    assert_vector(gesso_entity_get_facing(gesso_level_get(gesso_geometry_get_level(geometry), 0)), -1, 0, 0);

    g_auto(GStrv) model = gesso_recipe_for_file("/art/Old Wall.GLB");
    g_assert_cmpstrv(model, ((const char *[]){"model", "file", "/art/Old Wall.GLB", "name", "Old Wall", NULL}));
    g_assert_null(gesso_recipe_for_file("/art/wall.png"));
}

static const GessoEntity *land_spotlight(GessoTrial *trial, vec3s normal, const vec3s *end)
{
    g_auto(GStrv) recipe = g_strsplit("light kind spot", " ", -1);
    GessoSurface surface = {.normal = normal};
    gesso_recipe_give_name(&recipe);
    if (end)
        gesso_trial_stretch(trial, &recipe, &surface, *end, (GessoSteps){0});
    gesso_trial_land(trial, &recipe, &surface, true);
    return gesso_level_get(gesso_geometry_get_level(gesso_trial_run(trial, (const char *const *)recipe)), 0);
}

static void test_spotlight_shines_on_something(void)
{
    g_autoptr(GessoTrial) trial = gesso_trial_new(test_path("a.level.xml"), NULL, NULL);
    const GessoEntity *light = land_spotlight(trial, VECTOR(0, 1, 0), NULL);
    g_assert_cmpstr(light->name, ==, "Spotlight");
    assert_vector(light->position, 0, 3, 0);
    assert_vector(gesso_entity_get_facing(light), 0, -1, 0);
    assert_vector(gesso_entity_get_facing(land_spotlight(trial, VECTOR(0, -1, 0), NULL)), 0, -1, 0);
    assert_vector(gesso_entity_get_facing(land_spotlight(trial, VECTOR(1, 0, 0), NULL)), 0.7071F, -0.7071F, 0);
    light = land_spotlight(trial, VECTOR(0, 1, 0), &VECTOR(-3, 0, 0));
    assert_vector(gesso_entity_get_facing(light), -0.7071F, -0.7071F, 0);
}

static void test_units_are_guessed_from_size(void)
{
    static const float cases[][2] = {{0, 0}, {0.018F, 100}, {1.8F, 0}, {30, 0}, {180, 0.01F}, {1800, 0.001F}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpfloat(gesso_guess_scale(&(GessoBounds){.max = {0, cases[i][0], 0}}), ==, cases[i][1]);
}

/* Its size is one number, which a box's outline and knobs would show as a line along X. */
static void test_terrain_is_no_box(void)
{
    g_autoptr(Bench) bench = open_bench("<terrain name='Field' shape='flat' resolution='9'/>");
    g_autoptr(GArray) knobs = gesso_knobs_list(find(bench, "Field"));
    g_assert_cmpuint(knobs->len, ==, 0);
}

static void test_height_can_always_be_grabbed(void)
{
    g_autoptr(Bench) bench = open_bench(
        "<box name='Slab' size='8 0.1 2'/><box name='Cube'/><box name='Tower' size='1 22 1'/>"
        "<region name='Yard' shape='polygon' corners='0 0, 3 0, 0 4'/><region name='Drum' shape='cylinder'/>");
    const GessoCamera *cameras[] = {&front, &oblique, &top};
    const char *names[] = {"Slab", "Cube", "Tower", "Yard", "Drum"};
    for (size_t i = 0; i < G_N_ELEMENTS(names) * 3 * 4; i++) {
        const GessoLens lens = gesso_lens_for(cameras[i % 3], size);
        g_autoptr(GessoGrasp) grasp = grasp_named(bench, names[i / 12]);
        const GessoGizmo gizmo = gesso_grasp_make_gizmo(grasp, (GessoGizmoKind)(i / 3 % 4), false);
        g_autoptr(GArray) knobs = gesso_knobs_list(gesso_grasp_get(grasp, 0));
        graphene_point_t place = {-1, -1};
        for (guint j = 0; j < knobs->len; j++)
            if (gesso_knob_raises(&g_array_index(knobs, GessoKnob, j)))
                g_assert_true(gesso_knob_find_room(&g_array_index(knobs, GessoKnob, j), &gizmo, &lens, &place));
        g_assert_true(graphene_rect_contains_point(&(graphene_rect_t){{0, 0}, size}, &place));
        g_assert_cmpint(gesso_gizmo_pick(&gizmo, &lens, place).part, ==, GESSO_PART_NONE);
    }
}

/* Picks */

static const char *pick_name(const GessoPicker *picker, float x, float y)
{
    const GessoEntity *entity = gesso_pick(picker, PLACE(x, y));
    return entity ? entity->name : "";
}

static void test_icons_then_outlines_then_surfaces(void)
{
    g_autoptr(Bench) bench = open_bench(FLOOR "<region name='Gate' size='8 2 8'/><marker name='Mark' position='4 0 2'/>"
                                              "<box name='High' position='-8 30 0'/><layer name='Off' hidden='true'/>"
                                              "<box position='8 1 0' layer='Off'/><box position='8 2 0' locked='true'/>"
                                              "<marker position='8 0 0' locked='true'/>");
    GessoPicker picker = look(bench, &top);
    g_assert_cmpstr(pick_name(&picker, 380, 246), ==, "Mark");
    g_assert_cmpstr(pick_name(&picker, 383, 150), ==, "Gate");
    g_assert_cmpstr(pick_name(&picker, 350, 150), ==, "Floor");
    g_assert_cmpstr(pick_name(&picker, 140, 200), ==, "High");
    g_assert_cmpstr(pick_name(&picker, 460, 200), ==, "Floor");
    picker.insides = true;
    g_assert_cmpstr(pick_name(&picker, 350, 150), ==, "Gate");
    picker.icons = picker.outlines = picker.stances = picker.insides = false;
    g_assert_cmpstr(pick_name(&picker, 380, 246), ==, "Floor");
}

static void test_actor_is_picked_by_its_body(void)
{
    g_autoptr(Bench) bench = open_bench("<box name='Wall' position='0 0 -2' size='20 20 1'/><actor name='Near'/>"
                                        "<actor position='0 3 -5'/>");
    const GessoPicker picker = look(bench, &front);
    g_assert_cmpstr(pick_name(&picker, 304, 172), ==, "Near");
    g_assert_cmpstr(pick_name(&picker, 308, 172), ==, "Wall");
    g_assert_cmpstr(pick_name(&picker, 300, 142), ==, "Wall");
}

static void test_cover_is_picked_by_all_of_its_mark(void)
{
    g_autoptr(Bench) bench = open_bench("<box name='Wall' position='0 0 -2' size='20 20 1'/><group generated='0'>"
                                        "<cover name='Hide' height='stand' lean='left'/></group>");
    /* A metre is 100 pixels, and one who faces the camera has the left on its right. */
    GessoPicker picker = look(bench, &(GessoCamera){.eye = {0, 0, 2}, .field_of_view = 90, .is_orthographic = true});
    g_assert_cmpstr(pick_name(&picker, 300, 100), ==, "Hide");
    g_assert_cmpstr(pick_name(&picker, 350, 200), ==, "Hide");
    g_assert_cmpstr(pick_name(&picker, 250, 200), ==, "Wall");
    const GessoEntity *cover = find(bench, "Hide");
    g_assert_true(gesso_pick_whole(gesso_geometry_get_level(bench->geometry), cover, (GessoNodeId){0}) == cover);
    picker.stances = false;
    g_assert_cmpstr(pick_name(&picker, 300, 100), ==, "Wall");
}

static void test_lights_and_cover_give_way(void)
{
    g_autoptr(GString) text = g_string_new("<light position='0 5 0'/><marker position='0 3 0'/><spawner name='Far'/>");
    for (int i = 0; i < 100; i++)
        g_string_append_printf(text, "<cover position='%d 1 %d'/>", i % 10, i / 10);
    g_autoptr(Bench) bench = open_bench(text->str);
    const GessoPicker picker = look(bench, &(GessoCamera){{0, 50, 0}, .field_of_view = 90, .is_orthographic = true});
    const GessoSpot *first = &g_array_index(picker.spots, GessoSpot, 0);
    g_assert_cmpstr(first->mark->entity->name, ==, "Far");
    g_assert_cmpint(first->look, ==, GESSO_SPOT_ICON);
    g_assert_cmpstr(pick_name(&picker, 300, 200), ==, "Far");
}

static void test_many_lamps_are_dots_that_can_be_picked(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 36; i++)
        g_string_append_printf(text, "<light name='L%d' position='%d 0 %d'/>", i, i % 6 * 2 - 4, i / 6 * 2 - 4);
    g_autoptr(Bench) bench = open_bench(text->str);
    const GessoPicker picker = look(bench, &top);
    g_assert_cmpuint(picker.spots->len, ==, 36);
    for (guint i = 0; i < picker.spots->len; i++) {
        const GessoSpot *spot = &g_array_index(picker.spots, GessoSpot, i);
        g_assert_cmpint(spot->look, ==, GESSO_SPOT_DOT);
        g_assert_cmpstr(pick_name(&picker, spot->place.x + 3, spot->place.y), ==, spot->mark->entity->name);
    }
}

static void test_groups_pick_whole_until_opened(void)
{
    g_autoptr(Bench) bench =
        open_bench(FLOOR "<group name='Outer'><group name='Inner'><box name='A'/></group>"
                         "<box name='B' position='2 0 0'/></group><marker name='M' position='0 0 2'/>"
                         "<box name='Half' position='5 0 0'/>");
    const GessoPicker picker = look(bench, &top);
    const GessoLevel *level = gesso_geometry_get_level(bench->geometry);
    const GessoNodeId none = {0};
    g_assert_cmpstr(gesso_pick_whole(level, find(bench, "A"), none)->name, ==, "Outer");
    g_assert_cmpstr(gesso_pick_whole(level, find(bench, "A"), find(bench, "Outer")->id)->name, ==, "Inner");
    g_assert_cmpstr(gesso_pick_whole(level, find(bench, "B"), find(bench, "Inner")->id)->name, ==, "B");

    g_autoptr(GessoIds) ids = gesso_pick_in_box(&picker, &GRAPHENE_RECT_INIT(280, 180, 120, 80), none);
    g_assert_cmpuint(ids->len, ==, 2);
    g_assert_cmpstr(gesso_ids_get(ids, 0).text, ==, find(bench, "Outer")->id.text);
    g_assert_cmpstr(gesso_ids_get(ids, 1).text, ==, find(bench, "M")->id.text);
}

static void test_icons_never_pile_up(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 2000; i++)
        g_string_append_printf(text, "<marker position='%d 0 %d'/>", i % 50 - 25, -i / 50);
    g_autoptr(Bench) bench = open_bench(text->str);
    const GArray *spots = look(bench, &oblique).spots;
    g_autoptr(GArray) icons = g_array_new(FALSE, FALSE, sizeof(graphene_point_t));
    for (guint i = 0; i < spots->len; i++) {
        const GessoSpot *spot = &g_array_index(spots, GessoSpot, i);
        for (guint j = 0; j < icons->len && spot->look == GESSO_SPOT_ICON; j++)
            g_assert_cmpfloat(
                graphene_point_distance(&spot->place, &g_array_index(icons, graphene_point_t, j), NULL, NULL), >,
                1.5 * GESSO_ICON_RADIUS);
        if (spot->look == GESSO_SPOT_ICON)
            g_array_append_val(icons, spot->place);
    }
    g_assert_cmpuint(icons->len, >, 50);
    g_assert_cmpuint(icons->len, <=, GESSO_MOST_ICONS);
}

static void test_wires_fit_and_dead_ones_show(void)
{
    g_autoptr(Bench) bench = open_bench(FLOOR "<spawner name='S' goal='Gone' trigger='Gate'/><marker name='M'/>"
                                              "<region name='Gate' position='3 1 0'/><route name='Way'/>");
    const GessoEntity *spawner = find(bench, "S");
    g_assert_cmpstr(gesso_choose_wire(spawner, find(bench, "Gate"), false)->name, ==, "trigger");
    g_assert_cmpstr(gesso_choose_wire(spawner, find(bench, "Gate"), true)->name, ==, "goal");
    g_assert_cmpstr(gesso_choose_wire(spawner, find(bench, "Way"), false)->name, ==, "route");
    g_assert_cmpstr(gesso_choose_wire(spawner, find(bench, "M"), true)->name, ==, "goal");
    g_assert_null(gesso_choose_wire(spawner, find(bench, "Floor"), false));
    g_assert_null(gesso_choose_wire(spawner, spawner, false));

    const GessoChart *chart = look(bench, &top).chart;
    g_assert_cmpuint(chart->links->len, ==, 2);
    g_assert_true(g_array_index(chart->links, GessoLink, 0).is_dead);
    assert_vector(g_array_index(chart->links, GessoLink, 1).to, 3, 1, 0);
    g_assert_true(g_array_index(chart->marks, GessoMark, 0).is_faulty);
}

static void add_length(vec3s from, vec3s to, void *sum)
{
    *(float *)sum += glms_vec3_distance(from, to);
}

static float measure_outline(Bench *bench, const char *name)
{
    float sum = 0;
    gesso_trace_outline(&(GessoTracer){add_length, &sum, 512}, find(bench, name));
    return sum;
}

static void test_outlines_are_as_long_as_their_edges(void)
{
    g_autoptr(Bench) bench = open_bench("<region name='Box' size='1 2 3' rotation='10 20 30'/><region name='Drum' "
                                        "shape='cylinder' radius='2' height='3'/>"
                                        "<nav-area name='Yard' shape='polygon' corners='0 0; 3 0; 0 4' height='2'/>"
                                        "<route name='Way' points='0 0 0; 3 0 0; 0 0 4' loop='false'/>");
    assert_near(measure_outline(bench, "Box"), 4 * 6);
    assert_near(measure_outline(bench, "Drum"), 8 * G_PI + 4 * 3);
    assert_near(measure_outline(bench, "Yard"), 2 * 12 + 3 * 2);
    assert_near(measure_outline(bench, "Way"), 8);
}

#define HILLS "<terrain name='Land' size='400' resolution='257' feature-size='120' lowest='-32' highest='60'/>"

static float find_ground(Bench *bench, float x, float z)
{
    float height = 0;
    g_assert_true(gesso_terrain_find_height(gesso_entity_get_terrain(find(bench, "Land")), x, z, &height, NULL));
    return height;
}

static void test_things_land_on_terrain(void)
{
    g_autoptr(Bench) bench = open_bench(HILLS "<box name='High' position='30 99 9' size='8 2 8'/>"
                                              "<marker name='Buried' position='-70 -30 41'/>"
                                              "<route name='Way' position='5 0 0' points='0 -30 0; 50 99 20'/>");
    g_autoptr(GessoGrasp) grasp = grasp_named(bench, "Land High Buried Way");
    g_assert_cmpuint(gesso_grasp_drop(grasp, bench->draft), ==, 3);
    assert_vector(find(bench, "Land")->position, 0, 0, 0);
    assert_near(find(bench, "High")->position.y, find_ground(bench, 30, 9) + 1);
    assert_near(find(bench, "Buried")->position.y, find_ground(bench, -70, 41));
    assert_vector(find(bench, "Way")->points[0], 0, find_ground(bench, 5, 0), 0);
    assert_vector(find(bench, "Way")->points[1], 50, find_ground(bench, 55, 20), 20);

    const GessoLens lens = gesso_lens_for(&top, size);
    const GessoSurface pointed = gesso_find_surface(measure(bench), &lens, PLACE(150, 310), NULL);
    const GessoSurface surface = gesso_surface_snap(gesso_surface_level(pointed, false), 8);
    assert_vector(surface.point, -8, find_ground(bench, -8, 8), 8);

    g_autoptr(GessoTrial) trial = gesso_trial_new(test_path("a.level.xml"), NULL, NULL);
    g_auto(GStrv) recipe = g_strsplit("nav-bounds size 100,2,100", " ", -1);
    gesso_trial_land(trial, &recipe, &surface, false);
    const GessoBounds box = gesso_geometry_measure_entity(gesso_trial_run(trial, (const char *const *)recipe), 0);
    for (int i = 0; i < 100; i++) {
        const div_t cell = div(i, 10);
        const float height = find_ground(bench, box.min[0] + 11 * (float)cell.rem, box.min[2] + 11 * (float)cell.quot);
        g_assert_true(height > box.min[1] && height < box.max[1]);
    }
}

static void test_terrain_is_picked_last(void)
{
    g_autoptr(Bench) bench = open_bench("<terrain name='Land' shape='flat' size='16' resolution='9'/>"
                                        "<box name='Crate' position='3 0.5 0'/><box name='Buried' position='-3 -2 0'/>"
                                        "<ocean name='Sea' level='-1'/>");
    const GessoPicker picker = look(bench, &top);
    g_assert_true(gesso_pick(&picker, PLACE(360, 200)) == find(bench, "Crate"));
    g_assert_true(gesso_pick(&picker, PLACE(240, 200)) == find(bench, "Land"));
    g_assert_true(gesso_pick(&picker, PLACE(20, 200)) == find(bench, "Sea"));
    g_autoptr(GessoIds) ids = gesso_pick_in_box(&picker, &GRAPHENE_RECT_INIT(0, 0, 600, 400), (GessoNodeId){0});
    g_assert_cmpuint(ids->len, ==, 2);
}

static double ridge(double x, double z)
{
    return MAX(8 - fabs(x), 0);
}

static void test_hills_hide_and_give_altitude(void)
{
    g_autoptr(Bench) bench = open_bench(FAR_TERRAIN);
    g_autoptr(GessoGeometry) geometry = reshape_ground(measure(bench), ridge);
    g_assert_true(gesso_hill_hides(geometry, far_place(-20, 10, 0), far_place(20, 1, 0)));
    g_assert_false(gesso_hill_hides(geometry, far_place(-20, 17, 0), far_place(20, 1, 0)));
    g_assert_false(gesso_hill_hides(geometry, far_place(-20, 2, 0), far_place(-9, 0, 9)));
    float altitude = 0;
    g_assert_true(gesso_measure_altitude(geometry, far_place(3, 25, 0), &altitude));
    assert_near(altitude, 20);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/stage/side-views-agree-with-the-renderer", test_side_views_agree_with_the_renderer);
    g_test_add_func("/stage/anchor-stays-through-orbit-and-zoom", test_anchor_stays_through_orbit_and_zoom);
    g_test_add_func("/stage/flight-follows-the-gaze", test_flight_follows_the_gaze);
    g_test_add_func("/stage/framed-box-fills-the-picture", test_framed_box_fills_the_picture);
    g_test_add_func("/stage/arrows-and-tiles-move", test_arrows_and_tiles_move);
    g_test_add_func("/stage/grip-stays-under-the-pointer", test_grip_stays_under_the_pointer);
    g_test_add_func("/stage/rings-turn-and-count-past-half", test_rings_turn_and_count_past_half);
    g_test_add_func("/stage/scale-snaps-size-and-never-flattens", test_scale_snaps_size_and_never_flattens);
    g_test_add_func("/stage/many-turn-about-their-middle", test_many_turn_about_their_middle);
    g_test_add_func("/stage/scale-goes-to-what-each-type-has", test_scale_goes_to_what_each_type_has);
    g_test_add_func("/stage/face-moves-and-its-opposite-stays", test_face_moves_and_its_opposite_stays);
    g_test_add_func("/stage/corners-are-added-moved-and-removed", test_corners_are_added_moved_and_removed);
    g_test_add_func("/stage/dropped-things-stack", test_dropped_things_stack);
    g_test_add_func("/stage/things-rest-on-a-slope", test_things_rest_on_a_slope);
    g_test_add_func("/stage/recipes-land-and-stretch", test_recipes_land_and_stretch);
    g_test_add_func("/stage/spotlight-shines-on-something", test_spotlight_shines_on_something);
    g_test_add_func("/stage/units-are-guessed-from-size", test_units_are_guessed_from_size);
    g_test_add_func("/stage/height-can-always-be-grabbed", test_height_can_always_be_grabbed);
    g_test_add_func("/stage/terrain-is-no-box", test_terrain_is_no_box);
    g_test_add_func("/stage/icons-then-outlines-then-surfaces", test_icons_then_outlines_then_surfaces);
    g_test_add_func("/stage/groups-pick-whole-until-opened", test_groups_pick_whole_until_opened);
    g_test_add_func("/stage/icons-never-pile-up", test_icons_never_pile_up);
    g_test_add_func("/stage/wires-fit-and-dead-ones-show", test_wires_fit_and_dead_ones_show);
    g_test_add_func("/stage/outlines-are-as-long-as-their-edges", test_outlines_are_as_long_as_their_edges);
    g_test_add_func("/stage/cover-is-picked-by-all-of-its-mark", test_cover_is_picked_by_all_of_its_mark);
    g_test_add_func("/stage/lights-and-cover-give-way", test_lights_and_cover_give_way);
    g_test_add_func("/stage/many-lamps-are-dots-that-can-be-picked", test_many_lamps_are_dots_that_can_be_picked);
    g_test_add_func("/stage/fitted-points-fill-the-picture", test_fitted_points_fill_the_picture);
    g_test_add_func("/stage/actor-is-picked-by-its-body", test_actor_is_picked_by_its_body);
    g_test_add_func("/stage/things-land-on-terrain", test_things_land_on_terrain);
    g_test_add_func("/stage/terrain-is-picked-last", test_terrain_is_picked_last);
    g_test_add_func("/stage/hills-hide-and-give-altitude", test_hills_hide_and_give_altitude);
    return test_run();
}
