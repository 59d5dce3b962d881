/* What the pointer and the keys do while the terrain tool is on. */
#include "panels/charter/stage/chart-painting.h"
#include "panels/charter/stage/geometry/outdoors.h"
#include "panels/charter/terrain/ring.h"
#include "panels/charter/terrain/sculptor-private.h"
#include "panels/widgets/actions.h"
#include "runtime/level/terrain-layers.h"

#define FAR 1e6F
#define RADIUS_STEP 1.2F
#define STRENGTH_STEP 0.05
#define ARROW_STEP 0.25F /* Radii. */
/* Metres of ground for a metre across the view, past which the pointer has left a ridge. */
#define LEAP_STRETCH 14.0F
#define MODIFIERS (GDK_SHIFT_MASK | GDK_CONTROL_MASK)

/* Where the brush is */

static const GessoEntity *get_entity(GessoSculptor *self, GessoBrushSpot spot)
{
    const GessoEntity *entity = gesso_level_find(gesso_level_session_get_level(self->session), spot.terrain);
    return entity && entity->kind == GESSO_ENTITY_TERRAIN ? entity : NULL;
}

static GessoTerrain *get_ground(GessoSculptor *self, GessoBrushSpot spot)
{
    const GessoEntity *entity = get_entity(self, spot);
    return entity ? gesso_geometry_get_terrain(gesso_level_session_get_geometry(self->session), entity) : NULL;
}

static bool is_ground(const GessoSolid *solid, void *unused)
{
    return solid->terrain != NULL;
}

/* It passes through what stands on the ground. A hidden terrain counts if no other is there, so as to say why not. */
static GessoBrushSpot cast(GessoSculptor *self, const GessoLens *lens, graphene_point_t place)
{
    const GessoGeometry *geometry = gesso_level_session_get_geometry(self->session);
    vec3s from;
    vec3s direction;
    GessoRayHit hit;
    gesso_find_ray(geometry, lens, place, &from, &direction);
    if (gesso_geometry_cast_ray(geometry, from, direction, FAR, gesso_ground_is_shown,
                                gesso_geometry_get_level(geometry), &hit) ||
        gesso_geometry_cast_ray(geometry, from, direction, FAR, is_ground, NULL, &hit))
        return (GessoBrushSpot){hit.solid->entity->id, hit.point};
    return (GessoBrushSpot){0};
}

/* Without `needs_one`, there is none while the pointer is elsewhere; with it, that is the middle of the view. */
static GessoBrushSpot find_spot(GessoSculptor *self, bool needs_one)
{
    GessoLens lens;
    graphene_point_t place;
    GessoBrushSpot spot = self->spot;
    const GessoTerrain *ground = self->stroke || self->is_keyed ? get_ground(self, spot) : NULL;
    if (ground)
        gesso_terrain_find_height(ground, spot.point.x, spot.point.z, &spot.point.y, NULL);
    else if (gesso_level_stage_find_pointer(self->stage, &lens, &place) || needs_one)
        spot = cast(self, &lens, place);
    else
        spot = (GessoBrushSpot){0};
    return spot;
}

/* While a setting is changed in the panel, the ring shows in the middle of the view. */
static GessoBrushSpot find_shown_spot(GessoSculptor *self)
{
    return find_spot(self, gtk_widget_get_state_flags(self->panel.whole) & GTK_STATE_FLAG_PRELIGHT);
}

/* What it does */

static GessoBrushKind find_kind(GessoSculptor *self)
{
    static const GessoBrushKind inverses[GESSO_BRUSH_KIND_COUNT] = {
        GESSO_BRUSH_LOWER,   GESSO_BRUSH_RAISE, GESSO_BRUSH_SMOOTH, GESSO_BRUSH_FLATTEN, GESSO_BRUSH_NOISE,
        GESSO_BRUSH_RESTORE, GESSO_BRUSH_ERASE, GESSO_BRUSH_PAINT,  GESSO_BRUSH_BLEND,
    };
    if (self->held & GDK_SHIFT_MASK)
        return gesso_brush_paints(self->kind) ? GESSO_BRUSH_BLEND : GESSO_BRUSH_SMOOTH;
    return self->held & GDK_CONTROL_MASK ? inverses[self->kind] : self->kind;
}

static GessoBrush make_brush(GessoSculptor *self)
{
    if (self->stroke)
        return gesso_live_stroke_get_order(self->stroke)->brush;
    GessoBrush brush = gesso_brush_sheet_make_brush(self->sheet, find_kind(self));
    brush.is_negative = self->held & GDK_CONTROL_MASK;
    return brush;
}

static const char *name_layer(const GessoEntity *layer)
{
    return *layer->name ? layer->name : "Layer";
}

static char *describe_spot(GessoSculptor *self, GessoBrushSpot spot)
{
    const GessoEntity *terrain = get_entity(self, spot);
    if (!terrain)
        return NULL;
    char *obstacle = gesso_sculptor_find_obstacle(self, terrain, make_brush(self).kind);
    if (obstacle)
        return obstacle;
    vec3s normal = {{0, 1, 0}};
    float height = spot.point.y;
    gesso_terrain_find_height(get_ground(self, spot), spot.point.x, spot.point.z, &height, &normal);
    const GessoEntity *layer = gesso_brush_paints(self->kind)
                                   ? gesso_geometry_find_layer(gesso_level_session_get_geometry(self->session), terrain,
                                                               spot.point.x, spot.point.z)
                                   : NULL;
    return g_strdup_printf("%.1f m  ·  %.0f°%s%s", round(10.0 * height) / 10 + 0.0, glm_deg(acosf(fminf(normal.y, 1))),
                           layer ? "  ·  " : "", layer ? name_layer(layer) : "");
}

/* With the pointer elsewhere, the readout is left to others. */
void gesso_sculptor_show_readout(GessoSculptor *self)
{
    GessoLens lens;
    graphene_point_t place;
    if (!gesso_sculptor_is_on(self))
        return;
    g_autofree char *text = describe_spot(self, find_spot(self, false));
    if (text || gesso_level_stage_find_pointer(self->stage, &lens, &place))
        gesso_level_stage_show_readout(self->stage, text);
}

void gesso_sculptor_show_spot(GessoSculptor *self)
{
    gesso_sculptor_show_readout(self);
    if (gesso_sculptor_is_on(self))
        gesso_level_stage_repaint(self->stage);
}

static void paint(GessoEasel *easel, gpointer data)
{
    GessoSculptor *self = data;
    const GessoBrushSpot spot = self->session ? find_shown_spot(self) : (GessoBrushSpot){0};
    if (!*spot.terrain.text)
        return;
    const GessoBrush brush = make_brush(self);
    g_autofree char *obstacle = gesso_sculptor_find_obstacle(self, get_entity(self, spot), brush.kind);
    gesso_paint_brush_ring(easel, get_ground(self, spot), &brush, spot.point,
                           obstacle ? gesso_fault_colour : gesso_brush_faces[brush.kind].colour);
}

static void pick(GessoSculptor *self, GessoBrushSpot spot)
{
    const GessoEntity *terrain = get_entity(self, spot);
    if (!terrain)
        return;
    gesso_action_show_state(self->actions, "pick-from-ground", g_variant_new_boolean(false));
    if (!gesso_brush_paints(self->kind)) {
        gesso_brush_sheet_set(self->sheet, GESSO_BRUSH_HEIGHT, round(100.0 * spot.point.y) / 100);
        gesso_brush_sheet_set(self->sheet, GESSO_BRUSH_HAS_HEIGHT, true);
        gesso_sculptor_choose_brush(self, GESSO_BRUSH_FLATTEN);
        return;
    }
    const GessoEntity *layer =
        gesso_geometry_find_layer(gesso_level_session_get_geometry(self->session), terrain, spot.point.x, spot.point.z);
    if (layer)
        gesso_sculptor_choose_layer(self, layer);
    else
        gesso_sculptor_refresh(self);
}

/* Strokes */

static bool begin_stroke(GessoSculptor *self, GessoBrushSpot spot)
{
    const GessoEntity *terrain = get_entity(self, spot);
    GessoStrokeOrder order = {spot.terrain, .brush = make_brush(self)};
    const GessoBrushKind kind = order.brush.kind;
    g_autofree char *obstacle = gesso_sculptor_find_obstacle(self, terrain, kind);
    if (obstacle) {
        gesso_level_session_announce(self->session, "%s", obstacle);
        return false;
    }
    const bool is_of_layer = kind == GESSO_BRUSH_PAINT || (kind == GESSO_BRUSH_ERASE && kind != self->kind);
    gesso_ground_list_set_terrain(self->panel.layers, spot.terrain);
    const GessoEntity *layer = is_of_layer ? gesso_level_find(gesso_level_session_get_level(self->session),
                                                              gesso_ground_list_get_chosen(self->panel.layers))
                                           : NULL;
    g_autofree char *label = layer ? g_strconcat(gesso_brush_faces[kind].label, " ", name_layer(layer), NULL) : NULL;
    order.layer = layer ? layer->id : (GessoNodeId){0};
    order.label = label ? label : gesso_brush_faces[kind].step;
    order.carries = !gesso_brush_paints(kind) && gesso_brush_sheet_get(self->sheet, GESSO_BRUSH_CARRIES) != 0;
    order.brush.serial = self->serial++;
    if (!order.brush.has_height)
        order.brush.height = spot.point.y;
    order.brush.has_height = true;
    self->terrain = spot.terrain;
    self->spot = spot;
    self->stroke = gesso_live_stroke_begin(self->session, &order, spot.point);
    return true;
}

void gesso_sculptor_end_stroke(GessoSculptor *self, bool keep)
{
    if (self->stroke)
        gesso_live_stroke_end(g_steal_pointer(&self->stroke), keep);
}

void gesso_sculptor_stroke_along(GessoSculptor *self, const GArray *points)
{
    const GessoGeometry *geometry = gesso_level_session_get_geometry(self->session);
    vec3s first = g_array_index(points, vec3s, 0);
    const GessoSolid *ground = gesso_geometry_find_ground(geometry, first.x, first.z, NULL, NULL, &first.y);
    self->held = 0;
    GessoBrushSpot spot = {.point = first};
    if (ground)
        spot.terrain = ground->entity->id;
    if (self->stroke || !begin_stroke(self, spot))
        return;
    for (guint i = 1; i < points->len; i++)
        gesso_live_stroke_move(self->stroke, g_array_index(points, vec3s, i), false);
    gesso_sculptor_end_stroke(self, true);
}

static void apply(GessoSculptor *self, GessoBrushSpot spot)
{
    const bool takes_height = self->kind == GESSO_BRUSH_FLATTEN && (self->held & MODIFIERS) == GDK_CONTROL_MASK;
    if (takes_height || gesso_action_is_on(self->actions, "pick-from-ground"))
        pick(self, spot);
    else if (begin_stroke(self, spot))
        gesso_level_stage_hold(self->stage);
}

static void on_let_go(bool keep, gpointer self)
{
    gesso_sculptor_end_stroke(self, keep);
}

/* The pointer */

static void on_press(const GessoStagePointer *pointer, gpointer data)
{
    GessoSculptor *self = data;
    self->held = pointer->held;
    self->is_keyed = false;
    self->stroked = pointer->place;
    apply(self, cast(self, &pointer->lens, pointer->place));
}

/* The ray meets the ground as it was, or a rising hill would come to meet it. Past the ground's edge it meets the
 * level of the last place, so that a stroke can run off the map and back. */
static void drag(GessoSculptor *self, const GessoStagePointer *pointer)
{
    const GessoTerrain *start = gesso_live_stroke_get_start(self->stroke);
    const vec3s last = self->spot.point;
    GessoTerrainHit hit;
    if (!gesso_terrain_cast_ray(start, pointer->from, pointer->direction, FAR, &hit) &&
        !gesso_lens_hit_plane(&pointer->lens, pointer->place, last, (vec3s){{0, 1, 0}}, &hit.point))
        return;
    const float pixel =
        fminf(gesso_lens_measure_pixel(&pointer->lens, last), gesso_lens_measure_pixel(&pointer->lens, hit.point));
    const float across = pixel * graphene_point_distance(&pointer->place, &self->stroked, NULL, NULL);
    const float radius = gesso_brush_fit_radius(make_brush(self).radius, gesso_terrain_get_grid(start));
    const bool leaps = glms_vec3_distance(last, hit.point) > fmaxf(2 * radius, LEAP_STRETCH * across);
    self->stroked = pointer->place;
    self->spot.point = hit.point;
    gesso_live_stroke_move(self->stroke, hit.point, leaps);
}

static void on_move(const GessoStagePointer *pointer, bool is_pressed, gpointer data)
{
    GessoSculptor *self = data;
    self->held = pointer->held;
    if (self->stroke && is_pressed)
        drag(self, pointer);
    if (!self->stroke && !graphene_point_equal(&pointer->place, &self->stroked)) {
        self->is_keyed = false;
        self->stroked = pointer->place;
    }
    gesso_sculptor_show_spot(self);
}

/* The keys */

static bool is_enter(guint key)
{
    return key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
}

static GdkModifierType find_modifier(guint key)
{
    if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
        return GDK_SHIFT_MASK;
    return key == GDK_KEY_Control_L || key == GDK_KEY_Control_R ? GDK_CONTROL_MASK : 0;
}

static void take_by_keys(GessoSculptor *self)
{
    self->spot = find_spot(self, true);
    self->is_keyed = *self->spot.terrain.text;
}

/* As the picture has it: up is away from the camera. */
static void step(GessoSculptor *self, float right, float up)
{
    GessoLens lens;
    graphene_point_t place;
    take_by_keys(self);
    if (!self->is_keyed)
        return;
    gesso_level_stage_find_pointer(self->stage, &lens, &place);
    const GessoTerrain *ground = get_ground(self, self->spot);
    const GessoBounds room = gesso_terrain_get_room(ground);
    const float length = ARROW_STEP * gesso_brush_fit_radius(make_brush(self).radius, gesso_terrain_get_grid(ground));
    vec3s *point = &self->spot.point;
    point->x = CLAMP(point->x + length * (right * lens.right.x + up * lens.right.z), room.min[0], room.max[0]);
    point->z = CLAMP(point->z + length * (right * lens.right.z - up * lens.right.x), room.min[2], room.max[2]);
    if (self->stroke)
        gesso_live_stroke_move(self->stroke, *point, false);
}

static void scale_radius(GessoSculptor *self, float factor)
{
    const GessoEntity *terrain = gesso_sculptor_find_terrain(self);
    if (!terrain || !gesso_entity_get_terrain(terrain))
        return;
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(gesso_entity_get_terrain(terrain));
    const float before = gesso_brush_fit_radius(gesso_brush_sheet_get(self->sheet, GESSO_BRUSH_RADIUS), grid);
    const double radius = gesso_brush_fit_radius(factor * before, grid);
    const double unit = pow(10, floor(log10(radius)) - 1);
    gesso_brush_sheet_set(self->sheet, GESSO_BRUSH_RADIUS, round(radius / unit) * unit);
    g_autofree char *text = g_strdup_printf("Radius %g m", gesso_brush_sheet_get(self->sheet, GESSO_BRUSH_RADIUS));
    gesso_level_stage_show_readout(self->stage, text);
}

static void add_strength(GessoSculptor *self, int steps)
{
    const double before = round(gesso_brush_sheet_get(self->sheet, GESSO_BRUSH_STRENGTH) / STRENGTH_STEP);
    gesso_brush_sheet_set(self->sheet, GESSO_BRUSH_STRENGTH, fmax(before + steps, 1) * STRENGTH_STEP);
    g_autofree char *text = g_strdup_printf("Strength %g", gesso_brush_sheet_get(self->sheet, GESSO_BRUSH_STRENGTH));
    gesso_level_stage_show_readout(self->stage, text);
}

static bool take_setting_key(GessoSculptor *self, guint key)
{
    if (key == GDK_KEY_bracketleft || key == GDK_KEY_bracketright)
        scale_radius(self, key == GDK_KEY_bracketright ? RADIUS_STEP : 1 / RADIUS_STEP);
    else if (key == GDK_KEY_braceleft || key == GDK_KEY_braceright)
        add_strength(self, key == GDK_KEY_braceright ? 1 : -1);
    else if (key == GDK_KEY_i)
        pick(self, find_spot(self, true));
    else
        return false;
    return true;
}

static bool on_key(guint key, GdkModifierType held, gpointer data)
{
    GessoSculptor *self = data;
    const float right = (float)((key == GDK_KEY_Right) - (key == GDK_KEY_Left));
    const float up = (float)((key == GDK_KEY_Up) - (key == GDK_KEY_Down));
    const bool is_plain = !(held & (GDK_CONTROL_MASK | GDK_ALT_MASK));
    const bool steps = (right != 0 || up != 0) && (self->stroke ? self->is_keyed : is_plain);
    self->held = held | find_modifier(key);
    if (steps) {
        step(self, right, up);
    } else if (is_enter(key) && !self->is_entering && !self->stroke) {
        self->is_entering = true;
        take_by_keys(self);
        apply(self, self->spot);
    } else if (!is_enter(key) && !find_modifier(key)) {
        return !self->stroke && is_plain && take_setting_key(self, key);
    }
    gesso_sculptor_show_spot(self);
    return !find_modifier(key);
}

static void on_key_up(guint key, GdkModifierType held, gpointer data)
{
    GessoSculptor *self = data;
    self->held = held & ~find_modifier(key);
    if (is_enter(key) && self->is_keyed)
        gesso_level_stage_let_go(self->stage);
    self->is_entering &= !is_enter(key);
    if (is_enter(key) || find_modifier(key))
        gesso_sculptor_show_spot(self);
}

/* Those that the focused control does not want, as after a number has been typed into the panel. */
static gboolean on_window_key(GessoSculptor *self, guint key, guint code, GdkModifierType held)
{
    if (!gesso_sculptor_is_on(self) || self->stroke || held & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
        return GDK_EVENT_PROPAGATE;
    if (key != GDK_KEY_Escape)
        return take_setting_key(self, key);
    gesso_level_stage_set_mode(self->stage, NULL, NULL);
    gesso_level_stage_focus(self->stage);
    return GDK_EVENT_STOP;
}

static void on_stage_mapped(GessoSculptor *self, GtkWidget *stage)
{
    self->window_keys = gtk_event_controller_key_new();
    g_signal_connect_object(self->window_keys, "key-pressed", G_CALLBACK(on_window_key), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(stage)), self->window_keys);
}

static void on_stage_unmapped(GessoSculptor *self)
{
    GtkEventController *keys = g_steal_pointer(&self->window_keys);
    if (keys)
        gtk_widget_remove_controller(gtk_event_controller_get_widget(keys), keys);
}

void gesso_sculptor_watch_window_keys(GessoSculptor *self)
{
    g_signal_connect_object(self->stage, "map", G_CALLBACK(on_stage_mapped), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->stage, "unmap", G_CALLBACK(on_stage_unmapped), self, G_CONNECT_SWAPPED);
}

static void on_leave(gpointer data)
{
    GessoSculptor *self = data;
    self->is_keyed = false;
    self->is_entering = false;
}

const GessoStageMode gesso_brushing_mode = {
    .label = "Terrain",
    .icon = "gesso-sculpt-symbolic",
    .press = on_press,
    .move = on_move,
    .key = on_key,
    .key_up = on_key_up,
    .let_go = on_let_go,
    .paint = paint,
    .leave = on_leave,
};
