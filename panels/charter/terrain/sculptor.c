/* The tool's actions, and which brush, terrain and layer are chosen. */
#include "panels/charter/editing/actions.h"
#include "panels/charter/terrain/sculptor-private.h"
#include "panels/widgets/actions.h"
#include "runtime/level/hidden-types.h"

#define PART "sculptor"
#define KEYS "  ·  [ ]: radius  ·  Esc: leave"

G_DEFINE_FINAL_TYPE(GessoSculptor, gesso_sculptor, G_TYPE_OBJECT)

/* clang-format off */
const GessoBrushFace gesso_brush_faces[GESSO_BRUSH_KIND_COUNT] = {
    {"raise", "Raise", "Build the ground up", "Raise Ground",
     "Drag: raise  ·  Ctrl: lower  ·  Shift: smooth" KEYS, {0.55F, 0.85F, 1}},
    {"lower", "Lower", "Dig into the ground", "Lower Ground",
     "Drag: lower  ·  Ctrl: raise  ·  Shift: smooth" KEYS, {1, 0.68F, 0.4F}},
    {"smooth", "Smooth", "Wear bumps and edges away", "Smooth Ground",
     "Drag: smooth" KEYS, {0.7F, 1, 0.8F}},
    {"flatten", "Flatten", "Level the ground to one height", "Flatten Ground",
     "Drag: flatten  ·  Ctrl+click: take a height  ·  Shift: smooth" KEYS, {1, 0.92F, 0.45F}},
    {"noise", "Noise", "Add bumps and hollows", "Add Noise to Ground",
     "Drag: add noise  ·  Ctrl: take it off  ·  Shift: smooth" KEYS, {0.85F, 0.72F, 1}},
    {"restore", "Restore", "Erase sculpting, back to the generated or imported heights", "Restore Ground",
     "Drag: erase sculpting  ·  Shift: smooth" KEYS, {1, 0.72F, 0.82F}},
    {"paint", "Paint", "Paint the chosen layer over the others", "Paint",
     "Drag: paint  ·  Ctrl: erase this layer  ·  Shift: blend  ·  I: pick a layer" KEYS, {1, 1, 1}},
    {"erase", "Erase", "Erase paint, so that the layers' rules show again", "Erase Paint",
     "Drag: erase all paint  ·  Ctrl: paint  ·  Shift: blend" KEYS, {1, 0.72F, 0.82F}},
    {"blend", "Blend", "Soften the edges of paint", "Blend Paint",
     "Drag: blend paint" KEYS, {0.7F, 1, 0.8F}},
};
/* clang-format on */

const GessoEntity *gesso_sculptor_find_terrain(GessoSculptor *self)
{
    const GessoLevel *level = gesso_level_session_get_level(self->session);
    const GessoEntity *chosen = gesso_level_find(level, self->terrain);
    return chosen && chosen->kind == GESSO_ENTITY_TERRAIN ? chosen : gesso_level_list(level, GESSO_ENTITY_TERRAIN)[0];
}

char *gesso_sculptor_find_obstacle(GessoSculptor *self, const GessoEntity *terrain, GessoBrushKind kind)
{
    const GessoLevel *level = gesso_level_session_get_level(self->session);
    if (gesso_level_session_is_playing(self->session))
        return g_strdup("Stop playing to sculpt or paint.");
    char *clash = gesso_entity_types_explain_hidden(gesso_level_get_types(level), terrain && gesso_brush_paints(kind)
                                                                                      ? GESSO_ENTITY_TERRAIN_LAYER
                                                                                      : GESSO_ENTITY_TERRAIN);
    if (clash)
        return clash;
    if (!terrain)
        return g_strdup(gesso_sculptor_find_terrain(self) ? "There is no terrain here."
                                                          : "The level has no terrain. Add one in the Terrain panel.");
    const GessoTerrain *ground = gesso_entity_get_terrain(terrain);
    const int index = gesso_level_find_index(level, terrain->id);
    g_autofree char *name = *terrain->name ? g_strdup_printf("“%s”", terrain->name) : g_strdup("The terrain");
    if (*terrain->scope.text)
        return g_strdup_printf("%s lies in a prefab. Open the prefab to change it.", name);
    if (gesso_level_is_hidden(level, index))
        return g_strdup_printf("%s is hidden. Show it to change it.", name);
    if (gesso_level_is_locked(level, index))
        return g_strdup_printf("%s is locked. Unlock it to change it.", name);
    if (!ground)
        return g_strdup_printf("%s has no ground. Problems tells why.", name);
    if (!gesso_relief_is_ready(gesso_terrain_get_relief(ground)))
        return g_strdup_printf("%s is still loading.", name);
    const GessoEntity *layers[GESSO_TERRAIN_MOST_LAYERS];
    if (gesso_brush_paints(kind) && gesso_level_list_terrain_layers(level, terrain, layers) == 0)
        return g_strdup_printf("%s has no layer to paint. Add one in the Terrain panel.", name);
    return NULL;
}

bool gesso_sculptor_is_on(GessoSculptor *self)
{
    return self->session && gesso_level_stage_get_mode(self->stage) == &gesso_brushing_mode;
}

void gesso_sculptor_refresh(GessoSculptor *self)
{
    if (!self->session)
        return;
    const bool is_on = gesso_sculptor_is_on(self);
    const GessoBrushFace *face = &gesso_brush_faces[self->kind];
    gesso_action_show_state(self->actions, "sculpt", g_variant_new_boolean(is_on));
    gesso_action_show_state(self->actions, "brush", g_variant_new_string(is_on ? face->name : ""));
    if (!is_on)
        gesso_action_show_state(self->actions, "pick-from-ground", g_variant_new_boolean(false));
    gesso_sculptor_refresh_panel(self);
    if (!is_on)
        return;
    const char *picking = gesso_brush_paints(self->kind) ? "Click the ground to paint with its layer"
                                                         : "Click the ground to flatten to its height";
    gesso_level_stage_set_hint(self->stage,
                               gesso_action_is_on(self->actions, "pick-from-ground") ? picking : face->hint);
    gesso_sculptor_show_spot(self);
}

void gesso_sculptor_switch_on(GessoSculptor *self)
{
    const bool is_playing = gesso_level_session_is_playing(self->session);
    if (!is_playing)
        gesso_charter_raise_panel(self->session, "terrain");
    if (is_playing) {
        g_autofree char *obstacle = gesso_sculptor_find_obstacle(self, NULL, self->kind);
        gesso_level_session_announce(self->session, "%s", obstacle);
    } else if (gesso_sculptor_find_terrain(self)) {
        gesso_level_stage_set_mode(self->stage, &gesso_brushing_mode, self);
        gesso_level_stage_focus(self->stage);
    }
    gesso_sculptor_refresh(self);
}

void gesso_sculptor_choose_brush(GessoSculptor *self, GessoBrushKind kind)
{
    self->kind = kind;
    gesso_ground_list_show_brushes(self->panel.layers);
    gesso_sculptor_switch_on(self);
}

void gesso_sculptor_choose_layer(GessoSculptor *self, const GessoEntity *layer)
{
    self->terrain = layer->parent;
    gesso_ground_list_set_terrain(self->panel.layers, layer->parent);
    gesso_ground_list_choose(self->panel.layers, layer->id);
    self->kind = GESSO_BRUSH_PAINT;
    gesso_sculptor_switch_on(self);
}

/* Actions */

static int find_brush(const char *name)
{
    for (int kind = 0; kind < GESSO_BRUSH_KIND_COUNT; kind++)
        if (g_str_equal(gesso_brush_faces[kind].name, name))
            return kind;
    return -1;
}

static void on_sculpt(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoSculptor *self = data;
    if (g_variant_get_boolean(state))
        gesso_sculptor_choose_brush(self, self->kind);
    else if (gesso_sculptor_is_on(self))
        gesso_level_stage_set_mode(self->stage, NULL, NULL);
}

static void on_brush(GSimpleAction *action, GVariant *state, gpointer self)
{
    const int kind = find_brush(g_variant_get_string(state, NULL));
    if (kind >= 0)
        gesso_sculptor_choose_brush(self, kind);
}

static void on_next_brush(GSimpleAction *action, GVariant *unused, gpointer data)
{
    GessoSculptor *self = data;
    gesso_sculptor_choose_brush(self, (self->kind + gesso_sculptor_is_on(self)) % GESSO_BRUSH_KIND_COUNT);
}

static void on_pick(GSimpleAction *action, GVariant *state, gpointer data)
{
    GessoSculptor *self = data;
    g_simple_action_set_state(action, state);
    gesso_sculptor_switch_on(self);
}

static void on_set_brush(GSimpleAction *action, GVariant *text, gpointer data)
{
    GessoSculptor *self = data;
    GessoSheet *sheet = GESSO_SHEET(self->sheet);
    g_auto(GStrv) words = g_strsplit(g_variant_get_string(text, NULL), " ", 2);
    if (words[0] && gesso_schema_find(gesso_sheet_get_schema(sheet), words[0]))
        gesso_sheet_set_value(sheet, words[0], words[1]);
    else
        gesso_level_session_announce(self->session, "A brush has no setting “%s”", words[0] ? words[0] : "");
}

static void on_choose_layer(GSimpleAction *action, GVariant *name, gpointer data)
{
    GessoSculptor *self = data;
    const char *text = g_variant_get_string(name, NULL);
    const GessoEntity *layer = gesso_level_resolve(gesso_level_session_get_level(self->session), NULL, text);
    if (layer && layer->kind == GESSO_ENTITY_TERRAIN_LAYER)
        gesso_sculptor_choose_layer(self, layer);
    else
        gesso_level_session_announce(self->session, "The level has no terrain layer “%s”", text);
}

static void on_stroke_along(GSimpleAction *action, GVariant *text, gpointer data)
{
    GessoSculptor *self = data;
    g_autoptr(GArray) points = gesso_points_parse(g_variant_get_string(text, NULL), 2);
    if (points && points->len > 0)
        gesso_sculptor_stroke_along(self, points);
    else
        gesso_level_session_announce(self->session, "A stroke needs points such as “0 0; 10 5”");
}

static const GActionEntry actions[] = {
    {.name = "sculpt", .state = "false", .change_state = on_sculpt},
    {.name = "brush", .parameter_type = "s", .state = "''", .change_state = on_brush},
    {.name = "next-brush", .activate = on_next_brush},
    {.name = "pick-from-ground", .state = "false", .change_state = on_pick},
    {.name = "set-brush", .activate = on_set_brush, .parameter_type = "s"},
    {.name = "paint-with", .activate = on_choose_layer, .parameter_type = "s"},
    {.name = "stroke-along", .activate = on_stroke_along, .parameter_type = "s"},
};

/* The session */

static void on_selection_changed(GessoSculptor *self)
{
    const GessoEntity *active = gesso_level_session_get_active(self->session);
    if (active && active->kind == GESSO_ENTITY_TERRAIN)
        self->terrain = active->id;
    if (active && active->kind == GESSO_ENTITY_TERRAIN_LAYER)
        self->terrain = active->parent;
    gesso_sculptor_refresh(self);
}

static void on_geometry_changed(GessoSculptor *self)
{
    if (self->stroke)
        gesso_sculptor_show_spot(self);
    else if (gesso_sculptor_is_on(self) && !gesso_sculptor_find_terrain(self))
        gesso_level_stage_set_mode(self->stage, NULL, NULL);
    else
        gesso_sculptor_refresh(self);
}

static void save_view(GessoSculptor *self, GVariantDict *view)
{
    gesso_brush_sheet_save(self->sheet, view);
    g_variant_dict_insert(view, "brush", "s", gesso_brush_faces[self->kind].name);
    g_variant_dict_insert(view, "brush-terrain", "s", self->terrain.text);
    const GessoNodeId layer = gesso_ground_list_get_chosen(self->panel.layers);
    g_variant_dict_insert(view, "brush-layer", "s", layer.text);
}

static void restore_view(GessoSculptor *self, GVariantDict *view)
{
    const char *text = NULL;
    if (g_variant_dict_lookup(view, "brush", "&s", &text) && find_brush(text) >= 0)
        self->kind = find_brush(text);
    if (g_variant_dict_lookup(view, "brush-terrain", "&s", &text))
        g_strlcpy(self->terrain.text, text, sizeof self->terrain.text);
    gesso_brush_sheet_restore(self->sheet, view);
    GessoNodeId layer = {0};
    if (g_variant_dict_lookup(view, "brush-layer", "&s", &text) && g_strlcpy(layer.text, text, sizeof layer.text) > 0)
        gesso_ground_list_choose(self->panel.layers, layer);
}

static void on_session_closed(gpointer data, GObject *session)
{
    GessoSculptor *self = data;
    gesso_sculptor_end_stroke(self, true);
    self->session = NULL;
    g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(self->actions));
    for (char **name = names; *name; name++)
        g_signal_handlers_disconnect_by_data(g_action_map_lookup_action(self->actions, *name), self);
    g_clear_object(&self->panel.whole);
}

static void finalize(GObject *object)
{
    g_object_unref(GESSO_SCULPTOR(object)->sheet);
    G_OBJECT_CLASS(gesso_sculptor_parent_class)->finalize(object);
}

static void gesso_sculptor_class_init(GessoSculptorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_sculptor_init(GessoSculptor *self)
{
    self->sheet = g_object_new(GESSO_TYPE_BRUSH_SHEET, NULL);
}

static void follow(GessoSculptor *self, gpointer source, const char *signal, GCallback callback)
{
    g_signal_connect_object(source, signal, callback, self, G_CONNECT_SWAPPED);
}

void gesso_sculptor_attach(GessoLevelSession *session, GessoLevelStage *stage)
{
    GessoSculptor *self = g_object_new(GESSO_TYPE_SCULPTOR, NULL);
    self->session = session;
    self->stage = stage;
    self->actions = gesso_level_session_get_actions(session);
    g_object_set_data_full(G_OBJECT(session), PART, self, g_object_unref);
    g_object_weak_ref(G_OBJECT(session), on_session_closed, self);
    g_action_map_add_action_entries(self->actions, actions, G_N_ELEMENTS(actions), self);
    gesso_sculptor_add_creating_actions(self);
    gesso_sculptor_build_panel(self);
    gesso_sculptor_watch_window_keys(self);

    follow(self, self->sheet, "values-changed", G_CALLBACK(gesso_sculptor_refresh));
    follow(self, stage, "mode-changed", G_CALLBACK(gesso_sculptor_refresh));
    follow(self, stage, "picture-shown", G_CALLBACK(gesso_sculptor_show_readout));
    follow(self, session, "playing-changed", G_CALLBACK(gesso_sculptor_refresh));
    follow(self, session, "geometry-changed", G_CALLBACK(on_geometry_changed));
    follow(self, session, "selection-changed", G_CALLBACK(on_selection_changed));
    follow(self, session, "view-saving", G_CALLBACK(save_view));
    follow(self, session, "view-restored", G_CALLBACK(restore_view));
}
