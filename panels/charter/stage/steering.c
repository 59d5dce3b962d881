/* Orbiting, panning, zooming and flying. */
#include "panels/charter/stage/geometry/outdoors.h"
#include "panels/charter/stage/stage-private.h"
#include "viewport/picture.h"

#define ORBIT_RATE 0.007F /* Radians for a pixel. */
#define LOOK_RATE 0.004F
#define ZOOM_STEP 1.2F
#define SPEED_STEP 1.25
#define FAST 3.0F
#define LOW_FLIGHT 10.0F /* Metres over a terrain. Above, the speed grows with the height. */
#define MOST_HASTE 200.0F
#define FURTHEST_SEA 5e4F
#define LONGEST_TICK 0.25 /* Seconds. */
#define CLICK_SLACK 4.0F  /* Pixels. */
#define KEY_PIXELS 20.0F  /* That an arrow key stands for. */

const GessoStageMode gesso_flying_mode = {.label = "Fly", .icon = "gesso-fly-symbolic"};

static bool is_flying(const GessoLevelStage *stage)
{
    return !stage->is_taken && (stage->steering.kind == GESSO_STEER_LOOK || stage->mode == &gesso_flying_mode);
}

/* What the camera turns about and closes in on: the surface at that place, or with none the depth of its target. */
static vec3s find_anchor(GessoStagePane *pane, graphene_point_t place)
{
    const GessoLens lens = gesso_stage_pane_get_next_lens(pane);
    const GessoSurface surface =
        gesso_find_surface(gesso_level_session_get_geometry(pane->stage->session), &lens, place, NULL);
    vec3s anchor = surface.point;
    vec3s from, direction;
    float reach = FURTHEST_SEA;
    gesso_lens_get_ray(&lens, place, &from, &direction);
    if (!surface.entity && !lens.is_parallel &&
        gesso_find_sea(gesso_level_session_get_level(pane->stage->session), from, direction, &reach))
        return glms_vec3_muladds(direction, reach, from);
    if (!surface.entity)
        gesso_lens_hit_plane(&lens, place, gesso_vector_from(pane->camera.target), lens.back, &anchor);
    return anchor;
}

static GessoSteerKind choose_kind(GessoStagePane *pane, guint button, GdkModifierType held)
{
    const GessoLevelStage *stage = pane->stage;
    const GessoSteerKind orbit = pane->camera.is_orthographic ? GESSO_STEER_PAN : GESSO_STEER_ORBIT;
    const GessoSteerKind look = pane->camera.is_orthographic ? GESSO_STEER_PAN : GESSO_STEER_LOOK;
    if (button > GDK_BUTTON_SECONDARY)
        return GESSO_STEER_NONE;
    if (stage->is_taken || button == GDK_BUTTON_SECONDARY)
        return look;
    if (button == GDK_BUTTON_MIDDLE)
        return held & (GDK_SHIFT_MASK | GDK_ALT_MASK) ? orbit : GESSO_STEER_PAN;
    if (held & GDK_ALT_MASK)
        return held & GDK_SHIFT_MASK ? GESSO_STEER_PAN : orbit;
    return stage->mode == &gesso_flying_mode ? look : GESSO_STEER_NONE;
}

bool gesso_stage_steer_press(GessoStagePane *pane, guint button, graphene_point_t place, GdkModifierType held)
{
    GessoStageSteering *steering = &pane->stage->steering;
    const GessoSteerKind kind = choose_kind(pane, button, held);
    if (steering->kind != GESSO_STEER_NONE || kind == GESSO_STEER_NONE)
        return steering->kind != GESSO_STEER_NONE;
    steering->kind = kind;
    steering->pane = pane;
    steering->button = button;
    steering->anchor = find_anchor(pane, place);
    steering->pressed = steering->last = place;
    steering->has_moved = false;
    gesso_stage_update_dragging(pane->stage);
    return true;
}

static void steer(GessoStagePane *pane, GessoSteerKind kind, vec3s anchor, float right, float down)
{
    GessoLevelStage *stage = pane->stage;
    const float turn = gesso_viewport_get_handedness(pane->viewport) * right;
    if (stage->is_taken) {
        if (stage->mode && stage->mode->look)
            stage->mode->look(LOOK_RATE * turn, -LOOK_RATE * down, stage->mode_data);
        return;
    }
    const GessoLens lens = gesso_stage_pane_get_next_lens(pane);
    const vec3s pixels = glms_vec3_muladds(lens.right, -right, glms_vec3_scale(lens.up, down));
    if (kind == GESSO_STEER_ORBIT)
        gesso_rig_orbit(&pane->camera, anchor, ORBIT_RATE * turn, ORBIT_RATE * down);
    else if (kind == GESSO_STEER_LOOK)
        gesso_rig_look(&pane->camera, LOOK_RATE * turn, -LOOK_RATE * down);
    else
        gesso_rig_shift(&pane->camera, glms_vec3_scale(pixels, gesso_lens_measure_pixel(&lens, anchor)));
    stage->aim = (GessoStageAim){0};
    gesso_stage_pane_note_moved(pane);
}

void gesso_stage_steer_move(GessoLevelStage *stage, graphene_point_t place)
{
    GessoStageSteering *steering = &stage->steering;
    const graphene_point_t last = steering->last;
    steering->has_moved |= graphene_point_distance(&place, &steering->pressed, NULL, NULL) >= CLICK_SLACK;
    if (!steering->has_moved || (place.x == last.x && place.y == last.y))
        return;
    steering->last = place;
    steer(steering->pane, steering->kind, steering->anchor, place.x - last.x, place.y - last.y);
}

bool gesso_stage_steer_release(GessoLevelStage *stage)
{
    stage->steering.kind = GESSO_STEER_NONE;
    gesso_stage_update_dragging(stage);
    return !stage->steering.has_moved;
}

void gesso_stage_steer_zoom(GessoStagePane *pane, graphene_point_t place, float notches)
{
    GessoLevelStage *stage = pane->stage;
    if (stage->is_taken)
        return;
    if (is_flying(stage) && !pane->camera.is_orthographic) {
        stage->steering.has_moved = true;
        gesso_stage_set_number(stage, GESSO_FLY_SPEED, stage->numbers[GESSO_FLY_SPEED] * pow(SPEED_STEP, notches));
        gesso_stage_set_readout(stage, g_strdup_printf("Speed %.3g m/s", stage->numbers[GESSO_FLY_SPEED]));
        return;
    }
    gesso_rig_zoom(&pane->camera, find_anchor(pane, place), powf(ZOOM_STEP, notches));
    gesso_stage_pane_note_moved(pane);
}

void gesso_stage_steer_by_arrow(GessoStagePane *pane, vec3s way, bool pans)
{
    const graphene_size_t size = gesso_stage_pane_get_next_lens(pane).size;
    const graphene_point_t middle = {size.width / 2, size.height / 2};
    GessoSteerKind kind = is_flying(pane->stage) || pane->stage->is_taken ? GESSO_STEER_LOOK : GESSO_STEER_ORBIT;
    if (pans || pane->camera.is_orthographic) {
        kind = GESSO_STEER_PAN;
        way = (vec3s){{-way.x, -way.y, way.z}};
    }
    if (way.z != 0)
        gesso_stage_steer_zoom(pane, middle, way.z);
    else
        steer(pane, kind, find_anchor(pane, middle), KEY_PIXELS * way.x, -KEY_PIXELS * way.y);
}

/* Flying */

bool gesso_level_stage_is_held(GessoLevelStage *stage, GessoMoveKey key)
{
    const bool is_sideways = key == GESSO_MOVE_LEFT || key == GESSO_MOVE_RIGHT;
    if (is_sideways && gesso_viewport_get_filters(stage->panes[GESSO_VIEW_PERSPECTIVE]->viewport).mirror)
        key = key == GESSO_MOVE_LEFT ? GESSO_MOVE_RIGHT : GESSO_MOVE_LEFT;
    return stage->steering.held[key] != 0;
}

static float balance(GessoLevelStage *stage, GessoMoveKey more, GessoMoveKey less)
{
    return (float)(gesso_level_stage_is_held(stage, more) - gesso_level_stage_is_held(stage, less));
}

static vec3s get_way(GessoLevelStage *stage)
{
    const vec3s way = {{balance(stage, GESSO_MOVE_RIGHT, GESSO_MOVE_LEFT),
                        balance(stage, GESSO_MOVE_UP, GESSO_MOVE_DOWN),
                        balance(stage, GESSO_MOVE_FORWARD, GESSO_MOVE_BACK)}};
    return is_flying(stage) ? glms_vec3_normalize(way) : (vec3s){0};
}

/* As far as the keys that have been down since the last time take it. Returns whether any is. */
static bool fly_on(GessoLevelStage *stage)
{
    GessoStagePane *pane = stage->panes[GESSO_VIEW_PERSPECTIVE];
    const gint64 now = g_get_monotonic_time();
    const double seconds = fmin((double)(now - stage->steering.ticked) / G_TIME_SPAN_SECOND, LONGEST_TICK);
    float haste = gesso_level_stage_is_held(stage, GESSO_MOVE_FAST) ? FAST : 1;
    const vec3s way = get_way(stage);
    stage->steering.ticked = now;
    if (glms_vec3_norm2(way) == 0)
        return false;
    stage->steering.has_moved = true;
    float altitude = 0;
    const bool is_outdoors = gesso_measure_altitude(gesso_level_session_get_geometry(stage->session),
                                                    gesso_vector_from(pane->camera.eye), &altitude);
    haste *= glm_clamp(altitude / LOW_FLIGHT, 1, MOST_HASTE);
    const float metres = haste * (float)(seconds * stage->numbers[GESSO_FLY_SPEED]);
    /* One long frame must not take it through the ground. */
    gesso_rig_fly(&pane->camera, glms_vec3_scale(way, altitude > LOW_FLIGHT ? fminf(metres, altitude / 2) : metres));
    if (is_outdoors)
        gesso_rig_focus(&pane->camera, altitude);
    gesso_stage_pane_note_moved(pane);
    return true;
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    GessoLevelStage *stage = GESSO_LEVEL_STAGE(widget);
    if (fly_on(stage))
        return G_SOURCE_CONTINUE;
    stage->steering.tick = 0;
    gesso_stage_update_dragging(stage);
    return G_SOURCE_REMOVE;
}

bool gesso_stage_steer_hold(GessoLevelStage *stage, guint code, bool is_down)
{
    GessoStageSteering *steering = &stage->steering;
    const int key = gesso_stage_find_move_key(stage, code);
    if (key < 0)
        return false;
    /* A key that is still down when the flight ends repeats, and must not then run its shortcut. */
    if (is_down && steering->held[key] && key != GESSO_MOVE_FAST)
        return true;
    const bool is_wanted = is_flying(stage) || stage->is_taken;
    fly_on(stage);
    steering->held[key] = is_down && (is_wanted || key == GESSO_MOVE_FAST) ? code : 0;
    if (!steering->tick && glms_vec3_norm2(get_way(stage)) > 0) {
        steering->tick = gtk_widget_add_tick_callback(GTK_WIDGET(stage), on_tick, NULL, NULL);
        gesso_stage_update_dragging(stage);
    }
    return is_wanted;
}

void gesso_stage_steer_stop(GessoLevelStage *stage)
{
    if (stage->steering.tick)
        gtk_widget_remove_tick_callback(GTK_WIDGET(stage), stage->steering.tick);
    stage->steering = (GessoStageSteering){.pinched = 1};
    gesso_stage_update_dragging(stage);
}
