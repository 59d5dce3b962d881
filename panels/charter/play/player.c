#include "panels/charter/play/player.h"

#include "panels/charter/stage/geometry/outdoors.h"
#define FIELD_OF_VIEW 62
#define STEEPEST_PITCH 1.5F
#define FURTHEST_GROUND 1e5F /* Metres. */
#define HIGH_FLIGHT 100
#define LOB 0.1F /* How far above the pointer a ball is aimed. */

static vec3s find_ahead(const GessoLevelPlayer *player)
{
    const float level = cosf(player->pitch);
    return (vec3s){{level * sinf(player->heading), sinf(player->pitch), level * cosf(player->heading)}};
}

/* From high over a terrain, or over the sea, the camera means the land that it looks at. */
static bool find_land_ahead(const GessoGeometry *geometry, vec3s eye, vec3s ahead, GessoRayHit *hit)
{
    GessoRayHit below = {.distance = FURTHEST_GROUND};
    const vec3s down = {{0, -1, 0}};
    gesso_geometry_cast_ray(geometry, eye, down, FURTHEST_GROUND, gesso_solid_is_fixed, NULL, &below);
    const bool is_far =
        below.distance > HIGH_FLIGHT || gesso_find_sea(gesso_geometry_get_level(geometry), eye, down, &below.distance);
    return is_far && gesso_geometry_cast_ray(geometry, eye, ahead, FURTHEST_GROUND, gesso_solid_is_fixed, NULL, hit) &&
           hit->solid->terrain;
}

/* On the ground beneath the camera or, where there is none, before what it looks at. */
static vec3s find_feet_at_camera(GessoLevelPlayer *player, vec3s eye, vec3s ahead)
{
    GessoGeometry *geometry = gesso_level_session_get_geometry(player->session);
    const vec3s down = {{0, -1, 0}};
    GessoRayHit hit;
    if (find_land_ahead(geometry, eye, ahead, &hit) ||
        gesso_geometry_cast_ray(geometry, eye, down, FURTHEST_GROUND, gesso_solid_is_fixed, NULL, &hit))
        return hit.point;
    if (!gesso_geometry_cast_ray(geometry, eye, ahead, FURTHEST_GROUND, gesso_solid_is_fixed, NULL, &hit))
        return glms_vec3_muladds(down, gesso_play_find_eye_height(gesso_geometry_get_level(geometry)), eye);
    const vec3s before = glms_vec3_muladds(hit.normal, 0.5F, hit.point);
    return gesso_geometry_cast_ray(geometry, before, down, FURTHEST_GROUND, gesso_solid_is_fixed, NULL, &hit)
               ? hit.point
               : before;
}

vec3s gesso_level_player_place(GessoLevelPlayer *player, bool from_camera)
{
    const GessoLevel *level = gesso_level_session_get_level(player->session);
    const GessoEntity *start = from_camera ? NULL : gesso_level_list(level, GESSO_ENTITY_START)[0];
    const GessoCamera camera = gesso_level_stage_get_camera(player->stage);
    const vec3s eye = {{camera.eye[0], camera.eye[1], camera.eye[2]}};
    const vec3s target = {{camera.target[0], camera.target[1], camera.target[2]}};
    const vec3s ahead = start ? gesso_entity_get_facing(start) : glms_vec3_normalize(glms_vec3_sub(target, eye));
    const vec3s feet = start ? start->position : find_feet_at_camera(player, eye, ahead);
    player->heading = atan2f(ahead.x, ahead.z);
    player->pitch = 0;
    player->eye = glms_vec3_add(feet, (vec3s){{0, gesso_play_find_eye_height(level), 0}});
    return feet;
}

void gesso_level_player_show(GessoLevelPlayer *player)
{
    player->has_turned = false;
    if (!player->is_looking)
        return;
    GessoCamera camera = {.field_of_view = FIELD_OF_VIEW};
    glm_vec3_copy(player->eye.raw, camera.eye);
    glm_vec3_copy(glms_vec3_muladds(find_ahead(player), 5, player->eye).raw, camera.target);
    gesso_level_stage_take_camera(player->stage, &camera);
}

static bool has_terrain(const GessoLevelPlayer *player)
{
    return gesso_level_list(gesso_level_session_get_level(player->session), GESSO_ENTITY_TERRAIN)[0];
}

static bool is_held(const GessoLevelPlayer *player, GessoMoveKey key)
{
    return player->is_looking && gesso_level_stage_is_held(player->stage, key);
}

static GessoPlayerInput read_input(const GessoLevelPlayer *player)
{
    const float forward = (float)(is_held(player, GESSO_MOVE_FORWARD) - is_held(player, GESSO_MOVE_BACK));
    const float left = (float)(is_held(player, GESSO_MOVE_LEFT) - is_held(player, GESSO_MOVE_RIGHT));
    const float sine = sinf(player->heading);
    const float cosine = cosf(player->heading);
    const vec3s way = {{forward * sine + left * cosine, 0, forward * cosine - left * sine}};
    return (GessoPlayerInput){.walk = glms_vec3_normalize(way),
                              .runs = is_held(player, GESSO_MOVE_FAST),
                              .jumps = is_held(player, GESSO_MOVE_JUMP)};
}

void gesso_level_player_read_keys(GessoLevelPlayer *player)
{
    if (!player->runner)
        return;
    const GessoPlayerInput input = read_input(player);
    gesso_runner_set_input(player->runner, &input);
}

static void throw_ball(GessoLevelPlayer *player, vec3s direction)
{
    GessoPlayerInput input = read_input(player);
    input.throws = true;
    input.aim = glms_vec3_normalize(glms_vec3_add(direction, (vec3s){{0, LOB, 0}}));
    gesso_runner_set_input(player->runner, &input);
}

static void dig(GessoLevelPlayer *player, vec3s direction)
{
    GessoPlayerInput input = read_input(player);
    input.digs = true;
    input.aim = direction;
    gesso_runner_set_input(player->runner, &input);
}

static void on_release(const GessoStagePointer *pointer, bool was_dragged, gpointer player)
{
    if (!was_dragged && pointer->held & GDK_CONTROL_MASK && has_terrain(player))
        dig(player, pointer->direction);
    else if (!was_dragged)
        throw_ball(player, pointer->direction);
}

static bool on_key(guint key, GdkModifierType held, gpointer data)
{
    GessoLevelPlayer *player = data;
    if (key == GDK_KEY_Escape)
        gesso_level_session_set_playing(player->session, false);
    else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        throw_ball(player, find_ahead(player));
    /* A letter that misses the walking keys must not edit the level. */
    const bool is_plain = !(held & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK));
    if (is_plain && gdk_keyval_to_lower(key) == GDK_KEY_c)
        dig(player, find_ahead(player));
    return key == GDK_KEY_Escape || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter ||
           (is_plain && g_unichar_isprint(gdk_keyval_to_unicode(key)));
}

static void on_look(float turn, float rise, gpointer data)
{
    GessoLevelPlayer *player = data;
    player->heading = remainderf(player->heading - turn, 2 * GLM_PIf);
    player->pitch = CLAMP(player->pitch + rise, -STEEPEST_PITCH, STEEPEST_PITCH);
    player->has_turned = true;
}

static void on_leave(gpointer data)
{
    GessoLevelPlayer *player = data;
    player->is_looking = false;
    gesso_level_stage_take_camera(player->stage, NULL);
}

#define PLAYER_MODE(bare)                                                                                              \
    {                                                                                                                  \
        .label = "Play", .icon = "media-playback-start-symbolic", .is_bare = (bare), .stays = true,                    \
        .release = on_release, .key = on_key, .look = on_look, .leave = on_leave                                       \
    }
static const GessoStageMode bare_mode = PLAYER_MODE(true);
static const GessoStageMode overlaid_mode = PLAYER_MODE(false);

void gesso_level_player_tell_keys(GessoLevelPlayer *player)
{
    static const GessoMoveKey told[] = {GESSO_MOVE_FORWARD, GESSO_MOVE_LEFT, GESSO_MOVE_BACK,
                                        GESSO_MOVE_RIGHT,   GESSO_MOVE_FAST, GESSO_MOVE_JUMP};
    g_auto(GStrv) keys = g_new0(char *, G_N_ELEMENTS(told) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(told); i++)
        keys[i] = gesso_level_stage_name_key(player->stage, told[i]);
    g_autofree char *hint =
        g_strdup_printf("%s %s %s %s walk · %s runs · %s jumps · Drag to look · Click to throw%s · Esc stops", keys[0],
                        keys[1], keys[2], keys[3], keys[4], keys[5], has_terrain(player) ? " · Ctrl+click to dig" : "");
    gesso_level_stage_set_hint(player->stage, hint);
}

void gesso_level_player_take_view(GessoLevelPlayer *player, bool shows_overlays)
{
    gesso_level_stage_set_mode(player->stage, shows_overlays ? &overlaid_mode : &bare_mode, player);
    player->is_looking = true;
    gesso_level_player_show(player);
}

void gesso_level_player_leave_view(GessoLevelPlayer *player)
{
    if (player->is_looking)
        gesso_level_stage_set_mode(player->stage, NULL, NULL);
    player->is_looking = false;
}
