#include "panels/charter/stage/geometry/outdoors.h"
#include "panels/charter/stage/stage-private.h"

#include "panels/charter/stage/veils.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/filter-controls.h"

#define EMPTY_LEVEL 8.0F /* Metres to each side that are framed of one. */

enum { VIEW_CHANGED, MODE_CHANGED, PICTURE_SHOWN, SIGNAL_COUNT };

static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(GessoLevelStage, gesso_level_stage, GTK_TYPE_BOX)

/* What is drawn over the pictures */

void gesso_stage_repaint(GessoLevelStage *stage)
{
    for (int side = 0; side < GESSO_VIEW_COUNT; side++) {
        stage->panes[side]->is_drawn = false;
        gtk_widget_queue_draw(GTK_WIDGET(stage->panes[side]));
    }
}

static void forget_chart(GessoLevelStage *stage)
{
    for (int side = 0; side < GESSO_VIEW_COUNT; side++)
        g_clear_pointer(&stage->panes[side]->spots, g_array_unref);
    g_clear_pointer(&stage->chart, gesso_chart_free);
    g_clear_pointer(&stage->grasp, gesso_grasp_free);
}

static GessoGeometry *catch_up(GessoLevelStage *stage)
{
    GessoGeometry *geometry = gesso_level_session_get_geometry(stage->session);
    if ((stage->chart && stage->chart->geometry != geometry) || (stage->grasp && stage->grasp->geometry != geometry))
        forget_chart(stage);
    return geometry;
}

const GessoChart *gesso_stage_get_chart(GessoLevelStage *stage)
{
    GessoGeometry *geometry = catch_up(stage);
    if (!stage->chart)
        stage->chart = gesso_chart_new(geometry, gesso_level_session_get_selection(stage->session),
                                       gesso_level_session_get_findings(stage->session));
    return stage->chart;
}

const GessoGrasp *gesso_stage_get_grasp(GessoLevelStage *stage)
{
    GessoGeometry *geometry = catch_up(stage);
    if (!stage->grasp)
        stage->grasp = gesso_grasp_new(geometry, gesso_level_session_get_selection(stage->session));
    return stage->grasp;
}

GessoSteps gesso_stage_get_steps(GessoLevelStage *stage, GdkModifierType held)
{
    const bool is_reversed = held & GDK_CONTROL_MASK;
    const bool on_grid = stage->switches[GESSO_SWITCH_SNAP_GRID] != is_reversed;
    return (GessoSteps){
        .metres = on_grid ? (float)stage->numbers[GESSO_GRID_STEP] : 0,
        .degrees =
            stage->switches[GESSO_SWITCH_SNAP_ANGLE] != is_reversed ? (float)stage->numbers[GESSO_ANGLE_STEP] : 0,
        .factor = on_grid ? (float)stage->numbers[GESSO_SCALE_STEP] : 0,
    };
}

bool gesso_stage_shows(GessoLevelStage *stage, GessoStageSwitch which)
{
    return stage->switches[which] && stage->switches[GESSO_SWITCH_OVERLAYS] && !(stage->mode && stage->mode->is_bare);
}

void gesso_stage_set_readout(GessoLevelStage *stage, char *text)
{
    if (g_strcmp0(text, stage->readout) != 0) {
        gtk_accessible_update_property(GTK_ACCESSIBLE(gesso_stage_get_pane(stage)), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                       text ? text : "", -1);
        gesso_stage_repaint(stage);
    }
    g_free(stage->readout);
    stage->readout = text;
}

/* Scenes */

void gesso_stage_add_mesh(GessoLevelStage *stage, GessoScene *scene, GessoMesh *mesh, uint64_t *origin)
{
    const guint first = scene->items->len;
    gesso_level_scenery_add_overlay(stage->scenery, scene, mesh);
    if (!*origin)
        *origin = mesh->serial;
    for (guint i = first; i < scene->items->len; i++)
        g_array_index(scene->items, GessoDrawItem, i).origin = *origin;
}

static void forget_veils(GessoLevelStage *stage)
{
    g_clear_pointer(&stage->veils, gesso_mesh_unref);
    g_clear_pointer(&stage->veiled, gesso_level_unref);
}

static void add_veils(GessoLevelStage *stage)
{
    GessoLevel *level = gesso_level_session_get_level(stage->session);
    if (level != stage->veiled) {
        forget_veils(stage);
        stage->veiled = gesso_level_ref(level);
        stage->veils = gesso_veils_new_mesh(level);
    }
    if (stage->veils)
        gesso_stage_add_mesh(stage, stage->scene, stage->veils, &stage->veils_origin);
}

static gboolean make_scene(gpointer data)
{
    GessoLevelStage *stage = data;
    stage->scene_source = 0;
    g_clear_pointer(&stage->scene, gesso_scene_unref);
    stage->scene = gesso_level_scenery_new_scene(stage->scenery, stage->moment, gesso_level_stage_get_camera(stage));
    if (gesso_stage_shows(stage, GESSO_SWITCH_OUTLINES))
        add_veils(stage);
    for (guint i = 0; i < stage->gifts->len; i++) {
        const GessoStageGift *gift = stage->gifts->pdata[i];
        if (gift->add)
            gift->add(stage->scene, gift->add_data);
    }
    gesso_stage_follow_loading(stage);
    for (int side = 0; side < GESSO_VIEW_COUNT; side++)
        gesso_stage_pane_show(stage->panes[side]);
    return G_SOURCE_REMOVE;
}

void gesso_level_stage_redraw(GessoLevelStage *stage)
{
    if (stage->session && !stage->scene_source && gtk_widget_get_mapped(GTK_WIDGET(stage)))
        stage->scene_source = g_idle_add_full(G_PRIORITY_DEFAULT, make_scene, stage, NULL);
}

void gesso_level_stage_set_moment(GessoLevelStage *stage, const GessoLevelMoment *moment)
{
    stage->moment = moment;
    gesso_level_stage_redraw(stage);
}

void gesso_level_stage_set_animated(GessoLevelStage *stage, bool animated)
{
    stage->is_animated = animated;
    gesso_level_stage_redraw(stage);
}

/* A bake gives its findings again after every edit, and they are mostly the same. */
static void on_findings_changed(GessoLevelStage *stage)
{
    const GessoFindings *findings = gesso_level_session_get_findings(stage->session);
    uint64_t faults = 0;
    for (guint i = 0; i < findings->len; i++)
        if (gesso_findings_get(findings, i)->severity == GESSO_SEVERITY_ERROR)
            faults += gesso_node_id_to_seed(gesso_findings_get(findings, i)->entity);
    if (faults == stage->faults)
        return;
    stage->faults = faults;
    forget_chart(stage);
    gesso_stage_repaint(stage);
}

static void on_selection_changed(GessoLevelStage *stage)
{
    forget_chart(stage);
    gesso_stage_repaint(stage);
    gesso_level_stage_redraw(stage);
}

static void on_geometry_changed(GessoLevelStage *stage)
{
    gesso_stage_follow_models(stage);
    on_selection_changed(stage);
}

bool gesso_level_stage_is_settled(GessoLevelStage *stage)
{
    bool is_settled = stage->scene && !stage->scene_source && !stage->loading.source;
    if (is_settled && (stage->is_animated || gesso_level_scenery_is_moving(stage->scenery)))
        return gesso_viewport_get_shown(gesso_stage_get_pane(stage)->viewport) != NULL;
    for (int side = 0; side < GESSO_VIEW_COUNT && is_settled; side++)
        is_settled = !gtk_widget_get_visible(GTK_WIDGET(stage->panes[side])) ||
                     gesso_viewport_is_settled(stage->panes[side]->viewport);
    return is_settled;
}

/* Views */

GessoStagePane *gesso_stage_get_pane(GessoLevelStage *stage)
{
    return stage->panes[stage->is_taken ? GESSO_VIEW_PERSPECTIVE : stage->active];
}

void gesso_level_stage_focus(GessoLevelStage *stage)
{
    if (stage->session)
        gtk_widget_grab_focus(GTK_WIDGET(gesso_stage_get_pane(stage)));
}

void gesso_stage_arrange(GessoLevelStage *stage)
{
    const bool shows_all = stage->switches[GESSO_SWITCH_FOUR_VIEWS] && !stage->is_taken;
    GessoStagePane *main = gesso_stage_get_pane(stage);
    bool has_focus = false;
    for (int side = 0; side < GESSO_VIEW_COUNT; side++)
        has_focus |= gtk_widget_is_focus(GTK_WIDGET(stage->panes[side]));
    gtk_widget_set_visible(GTK_WIDGET(main), TRUE);
    if (has_focus)
        gtk_widget_grab_focus(GTK_WIDGET(main));
    for (int side = 0; side < GESSO_VIEW_COUNT; side++) {
        gtk_widget_set_visible(GTK_WIDGET(stage->panes[side]), shows_all || stage->panes[side] == main);
        gesso_stage_pane_show(stage->panes[side]);
    }
    gesso_stage_show_states(stage);
    gesso_stage_repaint(stage);
}

GessoCamera gesso_level_stage_get_camera(GessoLevelStage *stage)
{
    if (!stage->session)
        return gesso_rig_new(GESSO_VIEW_PERSPECTIVE);
    return stage->is_taken ? stage->taken : stage->panes[GESSO_VIEW_PERSPECTIVE]->camera;
}

void gesso_level_stage_take_camera(GessoLevelStage *stage, const GessoCamera *camera)
{
    const bool was_taken = stage->is_taken;
    if (!stage->session)
        return;
    stage->is_taken = camera != NULL;
    if (camera)
        stage->taken = *camera;
    if (was_taken != stage->is_taken) {
        gesso_stage_steer_release(stage);
        gesso_stage_arrange(stage);
    }
    gesso_level_stage_redraw(stage);
}

/* Turns it upwards about its target until no terrain is in the way. */
static void look_over_hills(GessoLevelStage *stage, GessoCamera *camera, float radius)
{
    const float step = 0.15F; /* Radians. */
    const GessoGeometry *geometry = gesso_level_session_get_geometry(stage->session);
    const vec3s target = gesso_vector_from(camera->target), top = glms_vec3_add(target, (vec3s){{0, radius / 2, 0}});
    GessoCamera tried = *camera;
    for (int i = 0; i < (int)(GLM_PIf / step) && !camera->is_orthographic; i++) {
        if (!gesso_hill_hides(geometry, gesso_vector_from(tried.eye), top)) {
            *camera = tried;
            return;
        }
        gesso_rig_orbit(&tried, target, 0, step);
    }
}

void gesso_level_stage_frame(GessoLevelStage *stage, const GessoBounds *bounds)
{
    if (!stage->session)
        return;
    const graphene_size_t size = gesso_stage_pane_get_next_lens(gesso_stage_get_pane(stage)).size;
    for (int side = 0; side < GESSO_VIEW_COUNT; side++) {
        gesso_rig_frame(&stage->panes[side]->camera, bounds, size);
        look_over_hills(stage, &stage->panes[side]->camera, bounds->radius);
        gesso_stage_pane_note_moved(stage->panes[side]);
    }
}

static void include(GessoBounds *all, const float min[3], const float max[3])
{
    for (int axis = 0; axis < 3; axis++) {
        all->min[axis] = fminf(all->min[axis], min[axis]);
        all->max[axis] = fmaxf(all->max[axis], max[axis]);
    }
}

static void add_corners(GArray *points, const float min[3], const float max[3])
{
    for (int i = 0; i < 8; i++) {
        const vec3s corner = {{i & 1 ? max[0] : min[0], i & 2 ? max[1] : min[1], i & 4 ? max[2] : min[2]}};
        g_array_append_val(points, corner);
    }
}

GArray *gesso_stage_list_extremes(GessoLevelStage *stage)
{
    const GessoChart *chart = gesso_stage_get_chart(stage);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(vec3s));
    size_t count = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(chart->geometry, &count);
    for (size_t i = 0; i < count; i++)
        if (!gesso_level_is_hidden(gesso_geometry_get_level(chart->geometry), solids[i].index))
            add_corners(points, solids[i].min, solids[i].max);
    const GessoSolid *grounds = gesso_geometry_get_grounds(chart->geometry, &count);
    for (size_t i = 0; i < count; i++) {
        const GessoBounds bounds = gesso_geometry_measure_entity(chart->geometry, grounds[i].index);
        if (gesso_ground_is_shown(&grounds[i], gesso_geometry_get_level(chart->geometry)))
            add_corners(points, bounds.min, bounds.max);
    }
    for (guint i = 0; i < chart->marks->len; i++)
        g_array_append_val(points, g_array_index(chart->marks, GessoMark, i).point);
    if (points->len == 0)
        add_corners(points, (float[]){-EMPTY_LEVEL, 0, -EMPTY_LEVEL}, (float[]){EMPTY_LEVEL, 0, EMPTY_LEVEL});
    return points;
}

void gesso_stage_frame_level(GessoLevelStage *stage)
{
    if (!stage->session)
        return;
    g_autoptr(GArray) points = gesso_stage_list_extremes(stage);
    const graphene_size_t size = gesso_stage_pane_get_next_lens(gesso_stage_get_pane(stage)).size;
    for (int side = 0; side < GESSO_VIEW_COUNT; side++) {
        gesso_rig_fit(&stage->panes[side]->camera, points, size);
        gesso_stage_pane_note_moved(stage->panes[side]);
    }
}

void gesso_stage_frame_selection(GessoLevelStage *stage)
{
    const GessoIds *ids = gesso_level_session_get_selection(stage->session);
    const GessoGeometry *geometry = gesso_level_session_get_geometry(stage->session);
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    GessoBounds all = {.min = {INFINITY, INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY, -INFINITY}};
    for (guint i = 0; i < ids->len; i++) {
        const int index = gesso_level_find_index(level, gesso_ids_get(ids, i));
        if (index < 0 || !gesso_entity_type_is_placed(gesso_level_get(level, index)->type))
            continue;
        const GessoBounds own = gesso_geometry_measure_entity(geometry, index);
        include(&all, own.min, own.max);
    }
    const GArray *links = gesso_stage_get_chart(stage)->links;
    for (guint i = 0; i < links->len; i++) {
        const GessoLink *test = &g_array_index(links, GessoLink, i);
        if (test->is_selected && !test->property)
            include(&all, glms_vec3_minv(test->from, test->to).raw, glms_vec3_maxv(test->from, test->to).raw);
    }
    if (all.min[0] > all.max[0]) {
        gesso_stage_frame_level(stage);
        return;
    }
    all = gesso_bounds_of_box(all.min, all.max);
    gesso_level_stage_frame(stage, &all);
}

/* Modes */

void gesso_level_stage_set_hint(GessoLevelStage *stage, const char *text)
{
    if (!stage->session)
        return;
    gesso_set_label_text(stage->hint, text ? text : "");
    gtk_widget_set_visible(stage->hint, text && *text);
}

void gesso_level_stage_show_readout(GessoLevelStage *stage, const char *text)
{
    if (stage->session)
        gesso_stage_set_readout(stage, g_strdup(text));
}

void gesso_level_stage_repaint(GessoLevelStage *stage)
{
    if (stage->session)
        gesso_stage_repaint(stage);
}

void gesso_level_stage_set_mode(GessoLevelStage *stage, const GessoStageMode *mode, gpointer data)
{
    const GessoStageMode *before = stage->mode;
    if (!stage->session || (mode == before && (!mode || data == stage->mode_data)))
        return;
    gesso_stage_let_go(stage, false);
    stage->mode = NULL;
    if (before && before->leave)
        before->leave(stage->mode_data);
    stage->mode = mode;
    stage->mode_data = data;
    stage->aim = (GessoStageAim){0};
    gesso_stage_set_readout(stage, NULL);
    gesso_level_stage_set_hint(stage, mode ? mode->hint : NULL);
    for (int side = 0; side < GESSO_VIEW_COUNT; side++)
        gtk_widget_set_cursor_from_name(GTK_WIDGET(stage->panes[side]), mode && mode->press ? "crosshair" : NULL);
    gesso_stage_arrange(stage);
    if ((before && before->is_bare) != (mode && mode->is_bare))
        gesso_level_stage_redraw(stage);
    if (mode)
        gesso_level_stage_focus(stage);
    g_signal_emit(stage, signals[MODE_CHANGED], 0);
}

const GessoStageMode *gesso_level_stage_get_mode(GessoLevelStage *stage)
{
    return stage->mode;
}

/* The widget */

static void dispose(GObject *object)
{
    GessoLevelStage *stage = GESSO_LEVEL_STAGE(object);
    if (stage->session) {
        stage->mode = NULL;
        gesso_stage_let_go(stage, true);
        gesso_stage_steer_stop(stage);
        gesso_stage_end_placing(stage);
        gesso_stage_remove_actions(stage);
        forget_chart(stage);
        g_signal_handlers_disconnect_by_data(stage->session, stage);
        g_signal_handlers_disconnect_by_data(stage->scenery, stage);
        for (int side = 0; side < GESSO_VIEW_COUNT; side++)
            stage->panes[side]->stage = NULL;
    }
    g_clear_handle_id(&stage->scene_source, g_source_remove);
    g_clear_handle_id(&stage->loading.source, g_source_remove);
    g_clear_pointer(&stage->scene, gesso_scene_unref);
    forget_veils(stage);
    g_clear_object(&stage->actions);
    g_clear_object(&stage->scenery);
    g_clear_object(&stage->session);
    G_OBJECT_CLASS(gesso_level_stage_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    GessoLevelStage *stage = GESSO_LEVEL_STAGE(object);
    g_hash_table_unref(stage->sprites);
    g_ptr_array_unref(stage->gifts);
    g_free(stage->readout);
    G_OBJECT_CLASS(gesso_level_stage_parent_class)->finalize(object);
}

static void gesso_level_stage_class_init(GessoLevelStageClass *class)
{
    static const char *const names[SIGNAL_COUNT] = {"view-changed", "mode-changed", "picture-shown"};
    const GType type = G_TYPE_FROM_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    for (int i = 0; i < SIGNAL_COUNT; i++)
        signals[i] = g_signal_new(names[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("menu-wanted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE,
                 G_TYPE_DOUBLE);
}

static void gesso_level_stage_init(GessoLevelStage *stage)
{
    stage->sprites = gesso_sprites_new();
    stage->gifts = gesso_stage_gifts_new();
    stage->gizmo_kind = GESSO_GIZMO_MOVE;
    g_signal_connect(stage, "map", G_CALLBACK(gesso_level_stage_redraw), NULL);
}

static GtkWidget *new_pictures(GessoLevelStage *stage)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-homogeneous", TRUE, "column-homogeneous", TRUE, "row-spacing", 2,
                                 "column-spacing", 2, NULL);
    for (int side = 0; side < GESSO_VIEW_COUNT; side++) {
        stage->panes[side] = gesso_stage_pane_new(stage, side);
        gtk_grid_attach(grid, GTK_WIDGET(stage->panes[side]), side % 2, side / 2, 1, 1);
    }
    stage->hint = g_object_new(GTK_TYPE_LABEL, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END, "wrap", TRUE,
                               "justify", GTK_JUSTIFY_CENTER, "can-target", FALSE, "visible", FALSE, NULL);
    gtk_widget_add_css_class(stage->hint, "gesso-badge");
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", grid, "vexpand", TRUE, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), stage->hint);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), gesso_stage_loading_new(stage));
    GessoViewport *leader = stage->panes[GESSO_VIEW_PERSPECTIVE]->viewport;
    gesso_offer_filters_in(GTK_OVERLAY(overlay), leader, G_ACTION_MAP(stage->actions));
    for (int side = GESSO_VIEW_PERSPECTIVE + 1; side < GESSO_VIEW_COUNT; side++)
        gesso_viewport_follow_filters(stage->panes[side]->viewport, leader);
    GtkWidget *whole = gesso_offer_statistics(overlay, leader, stage->actions);
    stage->statistics = GESSO_STATISTICS_CARD(gtk_paned_get_end_child(GTK_PANED(whole)));
    return whole;
}

GtkWidget *gesso_level_stage_new(GessoLevelSession *session)
{
    GessoLevelStage *stage = g_object_new(GESSO_TYPE_LEVEL_STAGE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    stage->session = g_object_ref(session);
    stage->scenery = g_object_ref(gesso_level_scenery_of(session));
    stage->actions = g_object_ref(gesso_level_session_get_actions(session));
    gtk_box_append(GTK_BOX(stage), gesso_stage_toolbar_new(stage));
    gtk_box_append(GTK_BOX(stage), new_pictures(stage));
    gesso_stage_add_actions(stage);
    gesso_stage_arrange(stage);
    g_signal_connect_swapped(session, "geometry-changed", G_CALLBACK(on_geometry_changed), stage);
    g_signal_connect_swapped(session, "selection-changed", G_CALLBACK(on_selection_changed), stage);
    g_signal_connect_swapped(session, "playing-changed", G_CALLBACK(on_selection_changed), stage);
    g_signal_connect_swapped(session, "findings-changed", G_CALLBACK(on_findings_changed), stage);
    g_signal_connect_swapped(stage->scenery, "changed", G_CALLBACK(gesso_level_stage_redraw), stage);
    return GTK_WIDGET(stage);
}
