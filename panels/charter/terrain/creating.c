/* New terrains, and the ocean and sky that go with them. */
#include "panels/charter/terrain/sculptor-private.h"
#include "runtime/level/editing/terrain-layers.h"
#include "runtime/level/hidden-types.h"

#define MOST_SEED 1000
#define RADIUS_SHARE (1.0F / 32) /* Of a new terrain's side. */
#define FRAMED_SHARE 0.6F

/* Each is sculpted in squares of a metre or two. */
static const struct {
    const char *shape, *name, *size, *lowest, *highest, *feature_size;
} presets[] = {
    {"island", "Island", "2048", "-40", "300", "600"}, {"mountains", "Mountains", "2048", "-60", "500", "1000"},
    {"hills", "Hills", "1024", "-32", "160", "400"},   {"mesas", "Mesas", "2048", "-32", "220", "500"},
    {"flat", "Ground", "1024", "-64", "192", NULL},
};

static bool lacks(GessoSculptor *self, GessoEntityKind kind)
{
    return !gesso_level_list(gesso_level_session_get_level(self->session), kind)[0];
}

static GessoNodeId add(GessoSculptor *self, GessoEntityKind kind, const char *const *values)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoNodeId id = {{0}};
    if (gesso_level_check_stock_type(gesso_level_session_get_level(self->session), kind, problems))
        id = gesso_level_edit_add(gesso_level_session_get_draft(self->session), id,
                                  gesso_entity_type_of_kind(kind)->schema.name, values, problems);
    gesso_level_session_announce_error(self->session, problems);
    return id;
}

/* It fills the view, with a brush that suits it from there. */
static void present(GessoSculptor *self, const GessoTerrain *ground)
{
    GessoBounds bounds = gesso_terrain_estimate_bounds(ground);
    gesso_brush_sheet_set(self->sheet, GESSO_BRUSH_RADIUS, roundf(RADIUS_SHARE * (bounds.max[0] - bounds.min[0])));
    for (int axis = 0; axis < 3; axis++) {
        bounds.min[axis] = glm_lerp(bounds.centre[axis], bounds.min[axis], FRAMED_SHARE);
        bounds.max[axis] = glm_lerp(bounds.centre[axis], bounds.max[axis], FRAMED_SHARE);
    }
    bounds = gesso_bounds_of_box(bounds.min, bounds.max);
    gesso_level_stage_frame(self->stage, &bounds);
}

/* Or the first run would begin inside a hill. It joins the step that added the terrain, unless others came since. */
static void dig_out_starts(GessoSculptor *self)
{
    if (!self->session || !*self->newcomer.text)
        return;
    GessoDocument *document = gesso_level_session_get_document(self->session);
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_session_get_level(self->session));
    const GessoEntity *terrain = gesso_level_find(level, self->newcomer);
    const GessoTerrain *ground = terrain ? gesso_entity_get_terrain(terrain) : NULL;
    if (ground && !gesso_relief_is_ready(gesso_terrain_get_relief(ground)))
        return;
    self->newcomer = (GessoNodeId){0};
    if (!ground || gesso_document_is_in_transaction(document) || gesso_level_session_is_playing(self->session))
        return;
    const bool joins = gesso_document_get_undo_order(document) == self->newcomer_step;
    g_autofree char *label = g_strdup(joins ? gesso_document_get_undo_label(document) : "Lift Player Starts");
    gesso_document_resume(document, label);
    gesso_level_edit_lift_starts(gesso_level_session_get_draft(self->session), ground);
    gesso_document_commit(document);
}

static bool lies_within(const GessoLevel *level, const GessoEntity *entity, GessoNodeId outer)
{
    while (entity && !gesso_node_id_equal(entity->id, outer))
        entity = gesso_level_find(level, entity->parent);
    return entity;
}

/* Whatever is a terrain, or holds one, would bury the camera and the player. */
static void welcome(GessoSculptor *self, const GessoNodeId *id)
{
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_session_get_level(self->session));
    for (const GessoEntity *const *terrain = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *terrain; terrain++) {
        if (!lies_within(level, *terrain, *id) || !gesso_entity_get_terrain(*terrain))
            continue;
        self->terrain = self->newcomer = (*terrain)->id;
        self->newcomer_step = gesso_document_get_undo_order(gesso_level_session_get_document(self->session));
        dig_out_starts(self);
        present(self, gesso_entity_get_terrain(*terrain));
    }
}

static void add_terrain(GessoSculptor *self, size_t preset)
{
    GessoDocument *document = gesso_level_session_get_document(self->session);
    const bool is_flat = !presets[preset].feature_size;
    g_autofree char *seed = is_flat ? NULL : g_strdup_printf("%d", g_random_int_range(1, MOST_SEED));
    g_autofree char *label = g_strconcat("Add ", presets[preset].name, NULL);
    gesso_document_begin(document, label);
    const GessoNodeId id =
        add(self, GESSO_ENTITY_TERRAIN,
            (const char *const[]){"name", presets[preset].name, "shape", presets[preset].shape, "seed", seed, "size",
                                  presets[preset].size, "lowest", presets[preset].lowest, "highest",
                                  presets[preset].highest, "feature-size", presets[preset].feature_size, NULL});
    if (!*id.text) {
        gesso_document_cancel(document);
        return;
    }
    gesso_level_edit_add_stock_layers(gesso_level_session_get_draft(self->session), id);
    if (g_str_equal(presets[preset].shape, "island") && lacks(self, GESSO_ENTITY_OCEAN) &&
        gtk_check_button_get_active(GTK_CHECK_BUTTON(self->panel.with_ocean)))
        add(self, GESSO_ENTITY_OCEAN, NULL);
    if (lacks(self, GESSO_ENTITY_SKY) && gtk_check_button_get_active(GTK_CHECK_BUTTON(self->panel.with_sky)))
        add(self, GESSO_ENTITY_SKY, NULL);
    gesso_document_commit(document);
    welcome(self, &id);
    gesso_sculptor_switch_on(self);
}

static void on_new_terrain(GSimpleAction *action, GVariant *shape, gpointer self)
{
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++)
        if (g_str_equal(presets[i].shape, g_variant_get_string(shape, NULL)))
            add_terrain(self, i);
}

static void on_add_ocean(GSimpleAction *action, GVariant *unused, gpointer self)
{
    add(self, GESSO_ENTITY_OCEAN, NULL);
}

static void on_add_sky(GSimpleAction *action, GVariant *unused, gpointer self)
{
    add(self, GESSO_ENTITY_SKY, NULL);
}

void gesso_sculptor_add_creating_actions(GessoSculptor *self)
{
    static const GActionEntry actions[] = {
        {.name = "new-terrain", .activate = on_new_terrain, .parameter_type = "s"},
        {.name = "add-ocean", .activate = on_add_ocean},
        {.name = "add-sky", .activate = on_add_sky},
    };
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_object(self->session, "entity-added", G_CALLBACK(welcome), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->session, "geometry-changed", G_CALLBACK(dig_out_starts), self, G_CONNECT_SWAPPED);
}
