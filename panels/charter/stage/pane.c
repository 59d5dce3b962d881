/* One view of the level: a picture, and what is drawn over it. */
#include "panels/charter/stage/grid.h"
#include "panels/charter/stage/stage-private.h"
#include "panels/widgets/controls.h"
#include "runtime/render/post/stack.h"
#include "viewport/picture.h"

G_DEFINE_FINAL_TYPE(GessoStagePane, gesso_stage_pane, GTK_TYPE_WIDGET)

static graphene_size_t get_size(GessoStagePane *pane)
{
    return GRAPHENE_SIZE_INIT((float)MAX(gtk_widget_get_width(GTK_WIDGET(pane)), 1),
                              (float)MAX(gtk_widget_get_height(GTK_WIDGET(pane)), 1));
}

static const GessoCamera *get_camera(GessoStagePane *pane)
{
    return pane->stage->is_taken && pane->side == GESSO_VIEW_PERSPECTIVE ? &pane->stage->taken : &pane->camera;
}

GessoLens gesso_stage_pane_get_next_lens(GessoStagePane *pane)
{
    return gesso_viewport_get_lens(pane->viewport, get_camera(pane));
}

GessoLens gesso_stage_pane_get_lens(GessoStagePane *pane)
{
    const GessoScene *shown = gesso_viewport_get_shown(pane->viewport);
    return gesso_viewport_get_lens(pane->viewport, shown ? &shown->camera : get_camera(pane));
}

static void add_grid(GessoStagePane *pane, GessoScene *scene)
{
    const GessoLens lens = gesso_stage_pane_get_next_lens(pane);
    const float step = (float)pane->stage->numbers[GESSO_GRID_STEP];
    const GessoGridPatch patch =
        gesso_grid_find_patch(gesso_level_session_get_geometry(pane->stage->session), &lens, step);
    if (patch.ground && patch.spacing == 0)
        return;
    g_autoptr(GessoMesh) mesh =
        patch.ground ? gesso_grid_patch_new_mesh(&patch, &lens) : gesso_grid_new_mesh(&lens, step);
    gesso_stage_add_mesh(pane->stage, scene, mesh, &pane->grid_origin);
}

/* Unless the level has an opening view, one that has not been moved keeps the whole level in sight, until its models
 * have loaded. */
static void frame_at_first(GessoStagePane *pane)
{
    if (pane->is_framed || gtk_widget_get_width(GTK_WIDGET(pane)) < 1)
        return;
    pane->is_framed = pane->side == GESSO_VIEW_PERSPECTIVE && gesso_stage_aim_as_opened(pane->stage);
    if (pane->is_framed)
        return;
    g_autoptr(GArray) points = gesso_stage_list_extremes(pane->stage);
    gesso_rig_fit(&pane->camera, points, get_size(pane));
    pane->is_framed = !gesso_level_session_is_loading(pane->stage->session);
}

void gesso_stage_pane_show(GessoStagePane *pane)
{
    GessoLevelStage *stage = pane->stage;
    if (!stage->scene || !gtk_widget_get_visible(GTK_WIDGET(pane))) {
        gesso_viewport_set_scene(pane->viewport, NULL);
        return;
    }
    frame_at_first(pane);
    const bool has_grid = pane->side == GESSO_VIEW_PERSPECTIVE && gesso_stage_shows(stage, GESSO_SWITCH_GRID);
    const bool omits_post = stage->scene->post && get_camera(pane)->is_orthographic; /* A plan has no lens. */
    g_autoptr(GessoScene) scene =
        has_grid || omits_post ? gesso_scene_copy(stage->scene) : gesso_scene_ref(stage->scene);
    if (omits_post)
        g_clear_pointer(&scene->post, gesso_post_stack_unref);
    if (has_grid)
        add_grid(pane, scene);
    g_object_set(pane->viewport, "playing", stage->is_animated || gesso_level_scenery_is_moving(stage->scenery), NULL);
    gesso_viewport_set_camera(pane->viewport, *get_camera(pane));
    gesso_viewport_set_scene(pane->viewport, scene);
}

void gesso_stage_pane_note_moved(GessoStagePane *pane)
{
    pane->is_framed = true;
    gesso_stage_pane_show(pane);
    gesso_stage_show_states(pane->stage);
    g_signal_emit_by_name(pane->stage, "view-changed");
}

GessoPicker gesso_stage_pane_get_picker(GessoStagePane *pane)
{
    const GessoChart *chart = gesso_stage_get_chart(pane->stage);
    const GessoLens lens = gesso_stage_pane_get_lens(pane);
    if (!pane->spots || !gesso_lens_is_same(&lens, &pane->spots_lens)) {
        g_clear_pointer(&pane->spots, g_array_unref);
        pane->spots = gesso_chart_list_spots(chart, &lens);
        pane->spots_lens = lens;
    }
    return (GessoPicker){chart,
                         pane->spots,
                         &pane->spots_lens,
                         gesso_stage_shows(pane->stage, GESSO_SWITCH_ICONS),
                         gesso_stage_shows(pane->stage, GESSO_SWITCH_OUTLINES),
                         gesso_stage_shows(pane->stage, GESSO_SWITCH_FACING),
                         false,
                         pane->stage->scene ? pane->stage->scene->lettering : NULL};
}

GessoStagePointer gesso_stage_pane_point(GessoStagePane *pane, graphene_point_t place, GdkModifierType held)
{
    const GessoGeometry *geometry = gesso_level_session_get_geometry(pane->stage->session);
    GessoStagePointer pointer = {gesso_stage_pane_get_lens(pane), place, .held = held};
    const GessoSurface surface = gesso_find_surface(geometry, &pointer.lens, place, NULL);
    gesso_find_ray(geometry, &pointer.lens, place, &pointer.from, &pointer.direction);
    pointer.entity = surface.entity;
    pointer.point = surface.point;
    pointer.normal = surface.normal;
    return pointer;
}

static void snapshot_border(GessoStagePane *pane, GtkSnapshot *snapshot)
{
    const GdkRGBA colour = {gesso_chosen_colour[0], gesso_chosen_colour[1], gesso_chosen_colour[2], 0.7F};
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, &(graphene_rect_t){{0, 0}, get_size(pane)}, 0);
    gtk_snapshot_append_border(snapshot, &outline, (const float[]){1, 1, 1, 1},
                               (const GdkRGBA[]){colour, colour, colour, colour});
}

static void snapshot_pane(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoStagePane *pane = GESSO_STAGE_PANE(widget);
    GessoLevelStage *stage = pane->stage;
    gtk_widget_snapshot_child(widget, GTK_WIDGET(pane->viewport), snapshot);
    if (!stage || !gesso_viewport_get_shown(pane->viewport))
        return;
    const GessoLens lens = gesso_stage_pane_get_lens(pane);
    if (!pane->is_drawn || !gesso_lens_is_same(&lens, &pane->drawn_for)) {
        GessoEasel easel = gesso_easel_begin(widget, &lens, stage->sprites);
        gesso_stage_paint(pane, &easel);
        g_clear_pointer(&pane->drawing, gsk_render_node_unref);
        pane->drawing = gesso_easel_end(&easel);
        pane->drawn_for = lens;
        pane->is_drawn = true;
    }
    if (pane->drawing)
        gtk_snapshot_append_node(snapshot, pane->drawing);
    if (stage->switches[GESSO_SWITCH_FOUR_VIEWS] && !stage->is_taken && pane->side == stage->active)
        snapshot_border(pane, snapshot);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    gtk_widget_measure(GTK_WIDGET(GESSO_STAGE_PANE(widget)->viewport), orientation, for_size, minimum, natural, NULL,
                       NULL);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GessoStagePane *pane = GESSO_STAGE_PANE(widget);
    gtk_widget_allocate(GTK_WIDGET(pane->viewport), width, height, -1, NULL);
    if (pane->stage)
        gesso_level_stage_redraw(pane->stage);
}

static void dispose(GObject *object)
{
    GessoStagePane *pane = GESSO_STAGE_PANE(object);
    if (pane->viewport)
        gtk_widget_unparent(GTK_WIDGET(g_steal_pointer(&pane->viewport)));
    g_clear_pointer(&pane->drawing, gsk_render_node_unref);
    G_OBJECT_CLASS(gesso_stage_pane_parent_class)->dispose(object);
}

static void gesso_stage_pane_class_init(GessoStagePaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->snapshot = snapshot_pane;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void gesso_stage_pane_init(GessoStagePane *pane)
{
    g_object_set(pane, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", TRUE, "vexpand", TRUE, NULL);
}

static void on_picture_shown(GessoStagePane *pane)
{
    if (pane->stage && pane == gesso_stage_get_pane(pane->stage))
        g_signal_emit_by_name(pane->stage, "picture-shown");
}

/* A finding's message begins with its entity. */
static bool is_told_of_entity(const GessoFindings *findings, const char *message)
{
    for (guint i = 0; i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        if (*finding->entity.text && g_str_has_suffix(finding->message, message))
            return true;
    }
    return false;
}

/* Such as that too many lights are in view. */
static void on_warned(GessoStagePane *pane, const GessoDiagnostics *warnings)
{
    if (!pane->stage || pane != gesso_stage_get_pane(pane->stage))
        return;
    GessoLevelSession *session = pane->stage->session;
    g_autoptr(GessoDiagnostics) news = gesso_diagnostics_new();
    for (size_t i = 0; i < gesso_diagnostics_count(warnings); i++)
        if (!is_told_of_entity(gesso_level_session_get_findings(session), gesso_diagnostics_get(warnings, i)->message))
            gesso_diagnostics_add(news, gesso_diagnostics_get(warnings, i));
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_findings_adopt(findings, NULL, news);
    gesso_level_session_set_findings(session, "picture", findings);
}

GessoStagePane *gesso_stage_pane_new(GessoLevelStage *stage, GessoViewSide side)
{
    static const char *const names[] = {"Perspective view", "Top view", "Front view", "Side view"};
    const GessoServices *services = gesso_level_session_get_services(stage->session);
    GessoStagePane *pane = g_object_new(GESSO_TYPE_STAGE_PANE, NULL);
    pane->stage = stage;
    pane->side = side;
    pane->camera = gesso_rig_new(side);
    pane->viewport = GESSO_VIEWPORT(gesso_viewport_new_passive(services->render_thread));
    gtk_widget_set_parent(GTK_WIDGET(pane->viewport), GTK_WIDGET(pane));
    gesso_set_accessible_name(GTK_WIDGET(pane), names[side]);
    g_object_bind_property(services->preferences, "antialias", pane->viewport, "antialias", G_BINDING_SYNC_CREATE);
    g_signal_connect_swapped(pane->viewport, "picture-shown", G_CALLBACK(on_picture_shown), pane);
    g_signal_connect_swapped(pane->viewport, "warned", G_CALLBACK(on_warned), pane);
    gesso_stage_pane_add_input(pane);
    gesso_stage_pane_accept_drops(pane);
    return pane;
}
