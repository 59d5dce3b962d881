/* Setting new entities down: by a click, a drag along a surface, or a drop. */
#include "panels/charter/stage/geometry/figures.h"
#include "panels/charter/stage/stage-private.h"
#include "panels/charter/terrain/maps.h"
#include "panels/widgets/controls.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "runtime/level/editing/terrain-layers.h"
#include "runtime/terrain/files/map-rows.h"

#define RING_PIXELS 16.0F
#define DROP_REACH 24.0F /* Pixels from an icon. A drop is less exact than a click. */

static const char *get_path(GessoLevelStage *stage)
{
    return gesso_document_get_path(gesso_level_session_get_document(stage->session));
}

static GessoTrial *new_trial(GessoLevelStage *stage)
{
    return gesso_trial_new(get_path(stage), gesso_level_session_find_model, stage->session);
}

static const GessoEntityType *find_type(GessoLevelStage *stage, const char *name)
{
    return gesso_entity_types_find(gesso_level_get_types(gesso_level_session_get_level(stage->session)), name);
}

GessoSurface gesso_stage_find_spot(GessoLevelStage *stage, const GessoStagePointer *pointer)
{
    const GessoSurface surface = {pointer->entity, pointer->point, pointer->normal};
    return gesso_surface_snap(gesso_surface_level(surface, stage->switches[GESSO_SWITCH_TILT]),
                              gesso_stage_get_steps(stage, pointer->held).metres);
}

/* A terrain comes with layers, and a layer goes to the terrain that is selected. */
static GessoNodeId add_recipe(GessoLevelStage *stage, const char *const *recipe, GessoDiagnostics *problems)
{
    GessoLevelDraft *draft = gesso_level_session_get_draft(stage->session);
    GessoDocument *document = gesso_level_session_get_document(stage->session);
    const GessoEntityType *type = find_type(stage, recipe[0]);
    const GessoEntity *active = gesso_level_session_get_active(stage->session);
    const bool follows = active && type && type->kind == GESSO_ENTITY_TERRAIN_LAYER;
    if (!type || type->kind != GESSO_ENTITY_TERRAIN)
        return gesso_level_edit_add(draft, follows ? active->id : (GessoNodeId){0}, recipe[0], recipe + 1, problems);
    gesso_document_begin(document, "Add Terrain");
    const GessoNodeId id = gesso_level_edit_add(draft, (GessoNodeId){0}, recipe[0], recipe + 1, problems);
    gesso_level_edit_add_stock_layers(draft, id);
    gesso_document_commit(document);
    return id;
}

bool gesso_stage_add(GessoLevelStage *stage, char **given)
{
    g_auto(GStrv) recipe = g_strdupv(given);
    gesso_recipe_give_name(&recipe);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (g_str_equal(recipe[0], "prefab") &&
        g_strcmp0(gesso_recipe_get((const char *const *)recipe, "file"), get_path(stage)) == 0) {
        gesso_level_session_announce(stage->session, "A level cannot be a prefab in itself.");
        return false;
    }
    const GessoNodeId id = add_recipe(stage, (const char *const *)recipe, problems);
    gesso_level_session_announce_error(stage->session, problems);
    if (!id.text[0])
        return false;
    gesso_level_session_select_one(stage->session, id, GESSO_SELECT_ONLY);
    g_signal_emit_by_name(stage->session, "entity-added", &id);
    return true;
}

static char *describe_size(const GessoBounds *box)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int axis = 0; axis < 3; axis++) {
        const float side = box->max[axis] - box->min[axis];
        g_string_append_printf(text, side < 10 ? "%.2g" : "%.0f", side);
        g_string_append(text, axis < 2 ? " × " : " m");
    }
    return g_strdup(text->str);
}

static const char *explain_scale(float scale)
{
    return scale > 1 ? "If that is too small" : scale > 0.005F ? "If it is in centimetres" : "If it is in millimetres";
}

static void remark_on_size(GessoLevelStage *stage, GessoNodeId id)
{
    const GessoGeometry *geometry = gesso_level_session_get_geometry(stage->session);
    const int index = gesso_level_find_index(gesso_geometry_get_level(geometry), id);
    const GessoEntity *entity = index >= 0 ? gesso_level_get(gesso_geometry_get_level(geometry), index) : NULL;
    if (!entity || entity->kind != GESSO_ENTITY_MODEL)
        return;
    const GessoBounds box = gesso_geometry_measure_entity(geometry, index);
    const float scale = gesso_guess_scale(&box);
    g_autofree char *size = describe_size(&box);
    if (scale > 0 && gesso_entity_get_vector(entity, "scale").x == 1)
        gesso_level_session_announce(stage->session, "%s is %s. %s, set its Scale to %g", entity->name, size,
                                     explain_scale(scale), scale);
}

static void add_resting(GessoLevelStage *stage, char **recipe, const GessoSurface *surface)
{
    GessoStagePlacing *placing = &stage->placing;
    if (!gesso_stage_add(stage, recipe))
        return;
    const GessoNodeId id = gesso_level_session_get_active(stage->session)->id;
    if (!gesso_level_session_is_loading(stage->session)) {
        remark_on_size(stage, id);
        return;
    }
    placing->waiting = id;
    placing->waiting_on = *surface;
    placing->waiting_step = gesso_document_get_undo_order(gesso_level_session_get_document(stage->session));
}

static void settle_waiting(GessoLevelStage *stage)
{
    GessoStagePlacing *placing = &stage->placing;
    GessoDocument *document = gesso_level_session_get_document(stage->session);
    if (!placing->waiting.text[0] || gesso_level_session_is_loading(stage->session))
        return;
    remark_on_size(stage, placing->waiting);
    g_autoptr(GessoIds) ids = gesso_ids_new_one(placing->waiting);
    g_autoptr(GessoGrasp) grasp = gesso_grasp_new(gesso_level_session_get_geometry(stage->session), ids);
    placing->waiting = (GessoNodeId){0};
    if (stage->drag || grasp->indices->len == 0 || gesso_document_get_undo_order(document) != placing->waiting_step ||
        gesso_level_session_is_playing(stage->session) || !gesso_entity_type_is_scaled(gesso_grasp_get(grasp, 0)->type))
        return;
    const GessoChange change =
        gesso_grasp_rest_on(grasp, gesso_grasp_get(grasp, 0)->position, &placing->waiting_on, false);
    g_autofree char *label = g_strdup(gesso_document_get_undo_label(document));
    gesso_document_resume(document, label);
    gesso_grasp_apply(grasp, &change, gesso_level_session_get_draft(stage->session));
    gesso_document_commit(document);
}

static void place_at(GessoStagePane *pane, const char *const *given, graphene_point_t place)
{
    GessoLevelStage *stage = pane->stage;
    const GessoStagePointer pointer = gesso_stage_pane_point(pane, place, 0);
    const GessoSurface surface = gesso_stage_find_spot(stage, &pointer);
    g_autoptr(GessoTrial) trial = new_trial(stage);
    g_auto(GStrv) recipe = g_strdupv((char **)given);
    gesso_trial_land(trial, &recipe, &surface, stage->switches[GESSO_SWITCH_TILT]);
    add_resting(stage, recipe, &surface);
}

void gesso_level_stage_place(GessoLevelStage *stage, const char *const *recipe)
{
    GessoStagePane *pane = gesso_stage_get_pane(stage);
    const graphene_size_t size = gesso_stage_pane_get_lens(pane).size;
    place_at(pane, recipe, GRAPHENE_POINT_INIT(size.width / 2, size.height / 2));
}

/* The mode */

/* The recipe as the pointer has it. `surface` becomes what it rests on. */
static char **shape_recipe(GessoLevelStage *stage, const GessoStagePointer *pointer, bool is_dragged,
                           GessoSurface *surface)
{
    GessoStagePlacing *placing = &stage->placing;
    char **recipe = g_strdupv(placing->recipe);
    const GessoSteps steps = gesso_stage_get_steps(stage, pointer->held);
    GessoSurface end = placing->pressed;
    *surface = is_dragged ? placing->pressed : gesso_stage_find_spot(stage, pointer);
    const bool keeps_to_terrain = gesso_surface_is_terrain(surface) && pointer->entity == surface->entity;
    end.point = pointer->point;
    if (is_dragged && (keeps_to_terrain || gesso_lens_hit_plane(&pointer->lens, pointer->place, surface->point,
                                                                surface->normal, &end.point)))
        gesso_trial_stretch(placing->trial, &recipe, surface, gesso_surface_snap(end, steps.metres).point, steps);
    gesso_trial_land(placing->trial, &recipe, surface, stage->switches[GESSO_SWITCH_TILT]);
    return recipe;
}

static char *describe_ghost(const GessoEntity *ghost)
{
    const vec3s size = gesso_entity_get_vector(ghost, "size");
    if (gesso_entity_uses(ghost, "size"))
        return g_strdup_printf("%g × %g × %g m", size.x, size.y, size.z);
    if (gesso_entity_uses(ghost, "radius"))
        return g_strdup_printf("Radius %g m", gesso_entity_get_number(ghost, "radius"));
    return g_strdup_printf("%g°", gesso_entity_get_vector(ghost, "rotation").y);
}

static bool is_model(const GessoGeometry *ghost)
{
    return ghost && gesso_level_get(gesso_geometry_get_level(ghost), 0)->kind == GESSO_ENTITY_MODEL;
}

static void on_move(const GessoStagePointer *pointer, bool is_pressed, gpointer data)
{
    GessoLevelStage *stage = data;
    GessoStagePlacing *placing = &stage->placing;
    const bool is_dragged = is_pressed && stage->press.has_moved;
    g_auto(GStrv) recipe = shape_recipe(stage, pointer, is_dragged, &placing->pointed);
    placing->ghost = gesso_trial_run(placing->trial, (const char *const *)recipe);
    placing->has_pointed = true;
    if (is_dragged && placing->ghost)
        gesso_stage_set_readout(stage, describe_ghost(gesso_level_get(gesso_geometry_get_level(placing->ghost), 0)));
    else if (is_model(placing->ghost)) {
        const GessoBounds box = gesso_geometry_measure_entity(placing->ghost, 0);
        gesso_stage_set_readout(stage, box.radius > 0 ? describe_size(&box) : NULL);
    }
    gesso_stage_repaint(stage);
}

static void on_press(const GessoStagePointer *pointer, gpointer data)
{
    GessoLevelStage *stage = data;
    stage->placing.pressed = gesso_stage_find_spot(stage, pointer);
}

static void on_release(const GessoStagePointer *pointer, bool was_dragged, gpointer data)
{
    GessoLevelStage *stage = data;
    GessoSurface surface;
    g_auto(GStrv) recipe = shape_recipe(stage, pointer, was_dragged, &surface);
    stage->placing.ghost = NULL;
    if (!(pointer->held & GDK_SHIFT_MASK))
        gesso_level_stage_set_mode(stage, NULL, NULL);
    add_resting(stage, recipe, &surface);
}

/* Measures what is to be placed, which begins to load its model, and shows it where the pointer is. */
static void try_again(GessoLevelStage *stage)
{
    GessoStagePlacing *placing = &stage->placing;
    const char *const *recipe = (const char *const *)placing->recipe;
    const GessoGeometry *tried = gesso_trial_run(placing->trial, recipe);
    placing->ghost = NULL;
    if (is_model(tried)) {
        const GessoBounds box = gesso_geometry_measure_entity(tried, 0);
        const bool is_scaled = gesso_level_get(gesso_geometry_get_level(tried), 0)->world[0] != 1;
        placing->fitting_scale = is_scaled ? placing->fitting_scale : gesso_guess_scale(&box);
        g_autofree char *size = describe_size(&box);
        g_autofree char *hint =
            is_scaled ? g_strdup_printf("Scaled to %s: click to place it  ·  S: its own size  ·  Esc: cancel", size)
                      : g_strdup_printf("This model is %s. %s, S scales it by %g  ·  Click to place it  ·  Esc: cancel",
                                        size, explain_scale(placing->fitting_scale), placing->fitting_scale);
        if (placing->fitting_scale > 0)
            gesso_level_stage_set_hint(stage, hint);
    }
    if (stage->pointed_pane) {
        const GessoStagePointer pointer = gesso_stage_pane_point(stage->pointed_pane, stage->pointed, 0);
        on_move(&pointer, stage->press.pane != NULL, stage);
    }
}

static void switch_scale(GessoLevelStage *stage)
{
    GessoStagePlacing *placing = &stage->placing;
    const char *scale = gesso_recipe_get((const char *const *)placing->recipe, "scale");
    const bool is_scaled = scale && !g_str_equal(scale, "1 1 1");
    gesso_recipe_set_vector(&placing->recipe, "scale", glms_vec3_broadcast(is_scaled ? 1 : placing->fitting_scale));
    try_again(stage);
}

static bool on_key(guint key, GdkModifierType held, gpointer data)
{
    GessoLevelStage *stage = data;
    if (gdk_keyval_to_lower(key) == GDK_KEY_s && !(held & GDK_CONTROL_MASK) && stage->placing.fitting_scale > 0) {
        switch_scale(stage);
        return true;
    }
    if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
        return false;
    g_auto(GStrv) recipe = g_strdupv(stage->placing.recipe);
    gesso_level_stage_set_mode(stage, NULL, NULL);
    gesso_level_stage_place(stage, (const char *const *)recipe);
    return true;
}

void gesso_stage_end_placing(gpointer data)
{
    GessoStagePlacing *placing = &GESSO_LEVEL_STAGE(data)->placing;
    g_clear_pointer(&placing->recipe, g_strfreev);
    g_clear_pointer(&placing->trial, gesso_trial_free);
    g_clear_pointer(&placing->points, g_array_unref);
    placing->ghost = NULL;
    placing->has_pointed = false;
    placing->fitting_scale = 0;
}

static const GessoStageMode placing_mode = {
    .label = "Place",
    .icon = "gesso-cube-symbolic",
    .press = on_press,
    .move = on_move,
    .release = on_release,
    .key = on_key,
    .leave = gesso_stage_end_placing,
};

void gesso_stage_follow_models(GessoLevelStage *stage)
{
    settle_waiting(stage);
    if (stage->mode == &placing_mode)
        try_again(stage);
}

void gesso_level_stage_begin_placing(GessoLevelStage *stage, const char *const *recipe)
{
    GessoStagePlacing *placing = &stage->placing;
    g_auto(GStrv) copy = g_strdupv((char **)recipe);
    const GessoStageMode *drawing = gesso_stage_find_drawing_mode(recipe);
    gesso_level_stage_set_mode(stage, NULL, NULL);
    const GessoEntityType *type = find_type(stage, copy[0]);
    const bool is_on_screen = type && type->kind == GESSO_ENTITY_TEXT &&
                              g_strcmp0(gesso_recipe_get((const char *const *)copy, "place"), "screen") == 0;
    if (!type || !gesso_entity_type_is_placed(type) || is_on_screen) {
        gesso_stage_add(stage, copy);
        return;
    }
    gesso_recipe_give_name(&copy);
    const char *name = gesso_recipe_get((const char *const *)copy, "name");
    const bool has_size = (gesso_schema_find(&type->schema, "size") && type->kind != GESSO_ENTITY_TEXT &&
                           type->kind != GESSO_ENTITY_TERRAIN) ||
                          type->kind == GESSO_ENTITY_SPHERE;
    g_autofree char *hint = g_strdup_printf("%s: click to place it, or drag to %s  ·  Shift: several  ·  Esc: cancel",
                                            name ? name : type->schema.label, has_size ? "size it" : "aim it");
    gesso_level_stage_set_mode(stage, drawing ? drawing : &placing_mode, stage);
    placing->recipe = g_steal_pointer(&copy);
    if (drawing) {
        placing->points = g_array_new(FALSE, FALSE, sizeof(vec3s));
    } else {
        placing->trial = new_trial(stage);
        gesso_level_stage_set_hint(stage, hint);
        try_again(stage);
    }
}

void gesso_stage_paint_placing(GessoLevelStage *stage, GessoEasel *easel)
{
    const GessoStagePlacing *placing = &stage->placing;
    const GessoSurface *surface = &placing->pointed;
    if (!placing->has_pointed)
        return;
    const float radius = RING_PIXELS * gesso_lens_measure_pixel(&easel->lens, surface->point);
    const vec3s across = glms_vec3_scale(gesso_vector_get_across(surface->normal), radius);
    gesso_easel_dip(easel, gesso_plain_colour, 0.9F, 1.25F);
    gesso_trace_circle(&(GessoTracer){gesso_easel_draw_line, easel, 24}, surface->point, across,
                       glms_vec3_cross(surface->normal, across));
    if (!placing->ghost)
        return;
    const GessoEntity *ghost = gesso_level_get(gesso_geometry_get_level(placing->ghost), 0);
    graphene_point_t place;
    gesso_easel_draw_line(surface->point, ghost->position, easel);
    gesso_easel_dip(easel, gesso_lit_colour, 1, 1.5F);
    gesso_paint_figure(easel, placing->ghost, 0);
    if (gesso_entity_has_keyword(ghost, "kind", "spot"))
        gesso_trace_range(&(GessoTracer){gesso_easel_draw_line, easel, 24}, ghost);
    gesso_easel_dip(easel, ghost->type->colour, 0.9F, 1);
    if (!gesso_schema_find(&ghost->type->schema, "mass") && gesso_lens_project(&easel->lens, ghost->position, &place))
        gesso_paint_icon(easel, place, ghost->type, false);
}

/* Drops */

static const GessoEntity *find_taker_near(const GessoPicker *picker, const char *path, graphene_point_t place)
{
    const GessoEntity *nearest = NULL;
    float least = DROP_REACH;
    for (guint i = 0; picker->icons && i < picker->spots->len; i++) {
        const GessoSpot *spot = &g_array_index(picker->spots, GessoSpot, i);
        const GessoEntity *entity = spot->mark->entity;
        const float distance = graphene_point_distance(&spot->place, &place, NULL, NULL);
        if (spot->look == GESSO_SPOT_BARE || spot->mark->is_locked || distance >= least ||
            (entity->kind != GESSO_ENTITY_SPAWNER && entity->kind != GESSO_ENTITY_REGION) ||
            !gesso_type_find_file_property(entity->type, path))
            continue;
        nearest = entity;
        least = distance;
    }
    return nearest;
}

/* A material goes on a shape, a script on a region, and an actor into a spawner. */
static bool give_file(GessoStagePane *pane, const char *path, graphene_point_t place, bool could_be_placed)
{
    GessoLevelSession *session = pane->stage->session;
    GessoPicker picker = gesso_stage_pane_get_picker(pane);
    picker.stances = false;
    picker.insides = gesso_type_find_file_property(gesso_entity_type_of_kind(GESSO_ENTITY_REGION), path) != NULL;
    const GessoEntity *entity = find_taker_near(&picker, path, place);
    entity = entity ? entity : gesso_pick(&picker, place);
    const GessoProperty *property = entity ? gesso_type_find_file_property(entity->type, path) : NULL;
    if (!property || (could_be_placed && entity->kind != GESSO_ENTITY_SPAWNER))
        return false;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoIds) ids = gesso_ids_new_one(entity->id);
    gesso_level_edit_set(gesso_level_session_get_draft(session), ids, property->name, path, problems);
    gesso_level_session_announce_error(session, problems);
    gesso_level_session_select(session, ids, GESSO_SELECT_ONLY);
    return true;
}

static void on_drop_left(GessoStagePane *pane)
{
    if (!pane->stage)
        return;
    if (!pane->stage->mode) {
        gesso_stage_end_placing(pane->stage);
        gesso_stage_set_readout(pane->stage, NULL);
    }
    pane->stage->placing.has_pointed = false;
    gesso_stage_repaint(pane->stage);
}

/* What has no use in a level opens in a tab. */
static void turn_away(GessoPage *page, const char *path)
{
    if (gesso_path_has_suffix(path, ".material.xml") || gesso_path_has_suffix(path, ".fx"))
        gesso_page_announce(page, "Drop a material or an effect on a shape, such as a box or a ramp", path);
    else if (gesso_path_has_suffix(path, ".lua"))
        gesso_page_announce(page, "Drop a script on a region", path);
    else if (gesso_path_is_image(path))
        gesso_page_announce(page, "A shape takes a material, not an image. Put the image in a material first.", path);
    else
        gesso_page_request_open(page, GESSO_IN_FILE(path));
}

static gboolean on_drop(GessoStagePane *pane, const GValue *value, double x, double y)
{
    const graphene_point_t place = {(float)x, (float)y};
    const bool is_recipe = G_VALUE_HOLDS(value, G_TYPE_STRV);
    const char *path = is_recipe ? NULL : gesso_get_dropped_path(value);
    g_auto(GStrv) recipe = is_recipe ? g_value_dup_boxed(value) : path ? gesso_recipe_for_file(path) : NULL;
    on_drop_left(pane);
    gtk_widget_grab_focus(GTK_WIDGET(pane));
    if (path && gesso_file_is_height_map(path)) {
        const GessoPicker picker = gesso_stage_pane_get_picker(pane);
        gesso_charter_import_map(pane->stage->session, gesso_pick(&picker, place), path);
        return TRUE;
    }
    if (path && give_file(pane, path, place, recipe != NULL))
        return TRUE;
    if (recipe && recipe[0])
        place_at(pane, (const char *const *)recipe, place);
    else if (path)
        turn_away(gesso_level_session_get_page(pane->stage->session), path);
    return recipe || path;
}

/* Of an entry of the palette or an asset that is being dragged; else NULL. */
static char **peek_recipe(GtkDropTarget *target)
{
    GdkDrop *drop = gtk_drop_target_get_current_drop(target);
    GdkDrag *drag = drop ? gdk_drop_get_drag(drop) : NULL;
    if (!drag)
        return NULL;
    const bool is_recipe = gdk_content_formats_contain_gtype(gdk_drag_get_formats(drag), G_TYPE_STRV);
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_init(&value, is_recipe ? G_TYPE_STRV : GDK_TYPE_FILE_LIST);
    if (!gdk_content_provider_get_value(gdk_drag_get_content(drag), &value, NULL))
        return NULL;
    if (is_recipe)
        return g_value_dup_boxed(&value);
    const char *path = gesso_get_dropped_path(&value);
    return path ? gesso_recipe_for_file(path) : NULL;
}

static GdkDragAction on_drop_moved(GessoStagePane *pane, double x, double y, GtkDropTarget *target)
{
    GessoLevelStage *stage = pane->stage;
    const GessoStagePointer pointer = gesso_stage_pane_point(pane, GRAPHENE_POINT_INIT((float)x, (float)y), 0);
    stage->placing.pointed = gesso_stage_find_spot(stage, &pointer);
    stage->placing.has_pointed = true;
    stage->placing.ghost = NULL;
    if (!stage->mode && !stage->placing.recipe) {
        stage->placing.recipe = peek_recipe(target);
        stage->placing.trial = stage->placing.recipe ? new_trial(stage) : NULL;
    }
    if (!stage->mode && stage->placing.recipe)
        on_move(&pointer, false, stage);
    gesso_stage_repaint(stage);
    return GDK_ACTION_COPY;
}

void gesso_stage_pane_accept_drops(GessoStagePane *pane)
{
    GtkDropTarget *target = gesso_add_file_target(GTK_WIDGET(pane));
    gtk_drop_target_set_gtypes(target, (GType[]){G_TYPE_STRV, GDK_TYPE_FILE_LIST, G_TYPE_FILE}, 3);
    gtk_widget_add_css_class(GTK_WIDGET(pane), "takes-files");
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), pane);
    g_signal_connect_swapped(target, "motion", G_CALLBACK(on_drop_moved), pane);
    g_signal_connect_swapped(target, "leave", G_CALLBACK(on_drop_left), pane);
}
