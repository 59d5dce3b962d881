#include "game.h"

#include "outdoors.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>

#define STEP (1.0 / 60)
#define RADIAN 0.017453293f
#define STEEPEST (88 * RADIAN)
#define WALKING_LENS 65.0f /* Degrees. The other two are those of `gesso-cli render`. */
#define LEVEL_LENS 50.0f
#define SINGLE_LENS 32.0f
#define TOUCH_REACH 500.0f /* Metres. */
#define FAR_TARGET 1000.0f /* Metres. Kilometres from the origin, a nearer one would make the look jitter. */
#define MARGIN 1.22f
#define REHEARSAL_STEPS 120
#define EDITOR_PATIENCE 20 /* Seconds. */

static void print_message(const GessoMessage *message, void *data)
{
    Game *game = data;
    fputs(message->file ? message->file : "gesso-player", stderr);
    if (message->line > 0)
        fprintf(stderr, ":%d", message->line);
    fprintf(stderr, ": %s: %s\n", message->is_error ? "error" : "warning", message->text);
    if (message->is_error)
        SDL_strlcpy(game->last_error, message->text, sizeof game->last_error);
}

bool game_is_sound(const Game *game)
{
    return !*game->last_error || game->options->links;
}

void game_report_failure(Game *game)
{
    const char *message = NULL;
    gesso_world_get_error(game->world, &message);
    if (message && !(*game->last_error && SDL_strstr(message, game->last_error)))
        print_message(&(GessoMessage){.is_error = true, .text = message}, game);
}

/* In a build tree, and where it is installed. */
static bool open_example(Game *game)
{
    static const char *const places[] = {"..", "../share/gesso"};
    char *base = SDL_GetBasePath();
    char path[4096] = "";
    for (size_t i = 0; i < SDL_arraysize(places); i++) {
        snprintf(path, sizeof path, "%s%s/examples/player/demo/game.pak", base ? base : "", places[i]);
        SDL_RWops *file = SDL_RWFromFile(path, "rb");
        if (file) {
            SDL_RWclose(file);
            break;
        }
    }
    SDL_free(base);
    return gesso_world_open_pack(game->world, path);
}

static bool can_play(GessoPackedKind kind)
{
    return kind >= GESSO_PACKED_LEVEL && kind <= GESSO_PACKED_EFFECT;
}

/* Levels come first among the kinds. Prefabs are levels too, but small ones. */
static bool is_better(const GessoPackedAsset *asset, const GessoPackedAsset *best)
{
    if (!can_play(asset->kind) || SDL_strncmp(asset->name, "stock:", 6) == 0)
        return false;
    return !best->name || asset->kind < best->kind || (asset->kind == best->kind && asset->bytes > best->bytes);
}

static bool is_called(const char *name, const char *wanted)
{
    for (; *name && *wanted; name++, wanted++)
        if (SDL_tolower(*name) != (*wanted == '\\' ? '/' : SDL_tolower(*wanted)))
            return false;
    return *name == *wanted;
}

static bool choose_asset(Game *game)
{
    const char *wanted = game->options->asset;
    GessoPackedAsset asset = {.size = sizeof asset};
    for (size_t i = 0; gesso_world_get_asset(game->world, i, &asset); i++) {
        if (wanted ? is_called(asset.name, wanted) : is_better(&asset, &game->asset))
            game->asset = asset;
        if (wanted && SDL_strcmp(asset.name, wanted) == 0)
            break;
    }
    if (can_play(game->asset.kind))
        return true;
    if (wanted && !game->asset.name)
        fprintf(stderr, "%s: error: it holds no asset called %s; `gesso-cli info` lists them\n", game->options->pack,
                wanted);
    else
        fprintf(stderr, "%s: error: %s no level, particle system, actor, model, material or effect\n",
                wanted ? wanted : game->options->pack, wanted ? "it is" : "it holds");
    return false;
}

/* ---- Starting */

static void face_start(Game *game)
{
    GessoLevelPlayer player = {.size = sizeof player};
    gesso_level_get_player(game->world, &player);
    game->heading = player.start_heading;
    game->pitch = 0;
    game->is_flying = false;
    outdoors_survey(game);
    if (game->is_walking && game->has_terrain && gesso_level_list_entities(game->world, "player-start", NULL, 0) == 0)
        outdoors_begin_in_flight(game);
}

/* Like `gesso-cli render`, a screenshot with no time shows the level as it is written. */
static bool start_level(Game *game)
{
    const Options *options = game->options;
    game->is_walking = !options->has_camera;
    const GessoLevelOptions level = {.size = sizeof level,
                                     .path = game->asset.name,
                                     .player = game->is_walking ? GESSO_PLAYER_WALKER : GESSO_PLAYER_NONE,
                                     .is_stopped = options->screenshot && !options->has_time};
    if (!gesso_level_load(game->world, &level))
        return false;
    face_start(game);
    return true;
}

static bool start_single(Game *game)
{
    const char *name = game->asset.name;
    gesso_particles_destroy(game->world, game->particles);
    gesso_actor_destroy(game->world, game->actor);
    if (game->asset.kind == GESSO_PACKED_PARTICLES) {
        const GessoParticlesOptions options = {.size = sizeof options, .path = name};
        game->particles = gesso_particles_create(game->world, &options);
    } else if (game->asset.kind == GESSO_PACKED_ACTOR || game->asset.kind == GESSO_PACKED_MODEL) {
        const GessoActorOptions options = {.size = sizeof options, .path = name};
        game->actor = gesso_actor_create(game->world, &options);
        if (game->actor.generation > 0)
            gesso_actor_play(game->world, game->actor, NULL, 0);
    } else {
        const GessoMaterialOptions options = {.size = sizeof options, .path = name};
        game->actor = gesso_actor_create_from_material(game->world, &options);
    }
    return game->particles.generation > 0 || game->actor.generation > 0;
}

static void measure_particles(Game *game, float least[3], float most[3])
{
    size_t bytes = 0;
    const char *vertices = gesso_particles_write_vertices(game->world, game->particles, &bytes);
    GessoParticlesBatch batch = {.size = sizeof batch};
    for (size_t i = 0; gesso_particles_get_batch(game->world, game->particles, i, &batch); i++) {
        for (size_t j = 0; j < batch.count; j++) {
            const GessoParticleRecord *record = (const void *)(vertices + batch.offset + j * batch.stride);
            for (int axis = 0; axis < 3; axis++) {
                least[axis] = fminf(least[axis], record->position[axis] - record->size / 2);
                most[axis] = fmaxf(most[axis], record->position[axis] + record->size / 2);
            }
        }
    }
}

/* Particles are rehearsed, to see how far they go. */
static void frame_single(Game *game)
{
    float least[3] = {0};
    float most[3] = {0};
    if (game->particles.generation > 0) {
        for (int step = 1; step <= REHEARSAL_STEPS; step++) {
            gesso_world_advance(game->world, STEP);
            if (step % 10 == 0)
                measure_particles(game, least, most);
        }
        start_single(game);
    } else {
        gesso_actor_get_bounds(game->world, game->actor, least, most);
    }
    float radius = 0;
    for (int axis = 0; axis < 3; axis++) {
        game->middle[axis] = (least[axis] + most[axis]) / 2;
        radius = fmaxf(radius, (most[axis] - least[axis]) / 2);
    }
    game->distance = MARGIN * (radius > 0 ? radius : 1) / sinf(SINGLE_LENS * RADIAN / 2);
    game->heading = 210 * RADIAN;
    game->pitch = -20 * RADIAN;
}

bool game_start(Game *game, const Options *options)
{
    *game = (Game){.options = options};
    const GessoWorldOptions hooks = {.size = sizeof hooks, .log = print_message, .data = game};
    game->world = gesso_world_new(&hooks);
    bool is_good = options->pack ? gesso_world_open_pack(game->world, options->pack) : open_example(game);
    if (is_good && options->links) {
        game->link = gesso_link_open(game->world, NULL);
        is_good = game->link != NULL;
        gesso_link_catch_up(game->link, EDITOR_PATIENCE);
    }
    if (is_good && !choose_asset(game))
        return false;
    if (!is_good || !(game->asset.kind == GESSO_PACKED_LEVEL ? start_level(game) : start_single(game))) {
        game_report_failure(game);
        return false;
    }
    if (game->asset.kind != GESSO_PACKED_LEVEL && !options->has_camera)
        frame_single(game);
    for (int step = 0; step * STEP < options->time; step++)
        gesso_world_advance(game->world, fmin(STEP, options->time - step * STEP));
    return true;
}

void game_end(Game *game)
{
    gesso_link_close(game->link);
    gesso_world_free(game->world);
}

/* ---- Playing */

static void get_look(const Game *game, float look[3])
{
    look[0] = cosf(game->pitch) * sinf(game->heading);
    look[1] = sinf(game->pitch);
    look[2] = cosf(game->pitch) * cosf(game->heading);
}

static void drive(Game *game, const Wishes *wishes)
{
    const float length = fmaxf(hypotf(wishes->forward, wishes->right), 1);
    const float sine = sinf(game->heading) / length;
    const float cosine = cosf(game->heading) / length;
    GessoPlayerControls controls = {
        .size = sizeof controls,
        .walk = {wishes->forward * sine - wishes->right * cosine, 0, wishes->forward * cosine + wishes->right * sine},
        .runs = wishes->runs,
        .jumps = wishes->jumps,
        .throws = wishes->throws,
    };
    get_look(game, controls.aim);
    gesso_level_drive_player(game->world, &controls);
}

static float get_lens(const Game *game)
{
    if (game->asset.kind != GESSO_PACKED_LEVEL)
        return SINGLE_LENS;
    return game->is_walking && !game->is_flying ? WALKING_LENS : LEVEL_LENS;
}

static void get_view(Game *game, float eye[3], float look[3])
{
    GessoLevelPlayer player = {.size = sizeof player};
    if (game->is_walking)
        gesso_level_get_player(game->world, &player);
    if (game->is_flying)
        SDL_memcpy(player.eye, game->flier, sizeof player.eye);
    get_look(game, look);
    for (int axis = 0; axis < 3; axis++) {
        eye[axis] = game->is_walking ? player.eye[axis] : game->middle[axis] - game->distance * look[axis];
        if (game->options->has_camera) {
            eye[axis] = (float)game->options->camera[axis];
            look[axis] = (float)game->options->camera[3 + axis] - eye[axis];
        }
    }
}

static void touch_water(Game *game, const float clicked[2])
{
    float eye[3];
    float look[3];
    get_view(game, eye, look);
    const float level = fmaxf(hypotf(look[0], look[2]), 1e-6f);
    const float length = hypotf(level, look[1]);
    const float right[] = {-look[2] / level, 0, look[0] / level};
    const float up[] = {-right[2] * look[1] / length, level / length, right[0] * look[1] / length};
    const float spread = tanf(get_lens(game) * RADIAN / 2);
    float end[3];
    for (int axis = 0; axis < 3; axis++)
        end[axis] = eye[axis] +
                    TOUCH_REACH * (look[axis] / length + spread * (clicked[0] * right[axis] + clicked[1] * up[axis]));
    GessoLevelHit hit = {.size = sizeof hit};
    if (gesso_level_find_water(game->world, eye, end, &hit))
        gesso_level_splash(game->world, hit.position, 0, 0);
}

static void go_outdoors(Game *game, const Wishes *wishes, double seconds)
{
    float eye[3];
    float look[3];
    get_view(game, eye, look);
    outdoors_survey(game);
    if (wishes->digs)
        outdoors_dig(game, eye, look);
    if (wishes->hours != 0 && game->has_sky)
        outdoors_pass_time(game, wishes->hours);
    if (wishes->changes_flight && game->is_walking)
        outdoors_change_flight(game, eye);
    if (game->is_flying)
        outdoors_fly(game, wishes, look, (float)seconds);
}

void game_advance(Game *game, const Wishes *wishes, double seconds)
{
    const bool is_level = game->asset.kind == GESSO_PACKED_LEVEL;
    const bool has_ended = game->particles.generation > 0 && !gesso_particles_is_running(game->world, game->particles);
    game->is_paused = !wishes->restarts && game->is_paused != wishes->pauses;
    game->heading += wishes->turn;
    game->pitch = SDL_clamp(game->pitch + wishes->rise, -STEEPEST, STEEPEST);
    game->distance *= powf(0.9f, wishes->zoom);
    if (is_level && wishes->restarts && gesso_level_restart(game->world))
        face_start(game);
    if (!is_level && (wishes->restarts || has_ended))
        start_single(game);
    if (is_level && wishes->clicks)
        touch_water(game, wishes->clicked);
    if (game->is_walking && !game->is_paused)
        drive(game, game->is_flying ? &(Wishes){0} : wishes);
    if (is_level)
        go_outdoors(game, wishes, seconds);
    gesso_world_advance(game->world, game->is_paused ? 0 : seconds);
}

bool game_tell_event(Game *game, size_t index, char *line, size_t size)
{
    static const char *const verbs[] = {[GESSO_EVENT_SPAWN] = "comes from",
                                        [GESSO_EVENT_ENTER] = "enters",
                                        [GESSO_EVENT_LEAVE] = "leaves",
                                        [GESSO_EVENT_ARRIVE] = "arrives at"};
    GessoLevelEvent event = {.size = sizeof event};
    if (game->asset.kind != GESSO_PACKED_LEVEL || !gesso_level_get_event(game->world, index, &event))
        return false;
    *line = '\0';
    if (event.type <= GESSO_EVENT_ARRIVE)
        snprintf(line, size, "%s %s %s", event.text, verbs[event.type], event.entity_name);
    else if (event.type == GESSO_EVENT_LOG)
        snprintf(line, size, "%s: %s", event.entity_name, event.text);
    else if (event.type == GESSO_EVENT_RELOAD)
        snprintf(line, size, "The script of %s starts again", event.entity_name);
    return true;
}

void game_aim(Game *game, float aspect, GessoDrawOptions *options)
{
    float eye[3];
    float target[3];
    get_view(game, eye, target);
    for (int axis = 0; axis < 3; axis++)
        target[axis] = eye[axis] + target[axis] * (game->has_terrain && game->is_walking ? FAR_TARGET : 1);
    const float nearest = game->distance > 0 ? game->distance / 50 : outdoors_find_nearest(game, eye);
    gesso_draw_options_set_camera(options, eye, target, get_lens(game), aspect, nearest, INFINITY);
    gesso_world_set_viewer(game->world, eye);
}
