/* A small game, which knows Gesso by its public headers alone. */
#include "captions.h"
#include "screen.h"

#include <epoxy/gl.h>
#include <signal.h>
#include <stdio.h>

#define MOUSE_TURN 0.0025f       /* Radians for each pixel. */
#define KEY_TURN 2.0f            /* Radians a second. */
#define KEY_HOURS 1.5f           /* Of the time of day, in a second. */
#define LEAST_FRAME (1.0 / 240)  /* Seconds, where nothing waits for the screen. */
#define IDLE_FRAME 0.25          /* While it is paused or hidden. */
#define SHARE_IN_BACKGROUND 0.33 /* Of the time; the rest is left to the editor. */

typedef struct {
    Game game;
    Screen screen;
    Captions captions;
    Wishes wishes;
    bool quits;
    bool has_input, has_change; /* Since the last frame; the second came by the link. */
    bool is_connected;
    unsigned frames, changed_frames;
} Player;

static double get_time(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void report(const Player *player, const char *line)
{
    if (!player->game.options->reports_frames)
        return;
    puts(line);
    fflush(stdout);
}

static void press_key(Player *player, const SDL_Keysym *key)
{
    SDL_Window *window = player->screen.window;
    player->wishes.jumps |= key->sym == SDLK_SPACE;
    player->wishes.throws |= key->sym == SDLK_RETURN;
    player->wishes.digs |= key->sym == SDLK_c;
    player->wishes.changes_flight ^= key->sym == SDLK_f;
    player->wishes.pauses ^= key->sym == SDLK_p;
    player->wishes.restarts |= key->sym == SDLK_r;
    player->quits |= key->sym == SDLK_q && key->mod & KMOD_CTRL;
    if (key->sym == SDLK_ESCAPE)
        SDL_SetRelativeMouseMode(SDL_FALSE);
    if (key->sym == SDLK_F11)
        SDL_SetWindowFullscreen(window,
                                SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

/* While the mouse is captured, it points at the middle. */
static void note_click(Player *player, const SDL_MouseButtonEvent *click)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(player->screen.window, &width, &height);
    const float scale = SDL_GetRelativeMouseMode() ? 0 : 1 / (float)SDL_max(SDL_min(width, height), 1);
    player->wishes.clicks = true;
    player->wishes.clicked[0] = scale * (float)(2 * click->x - width);
    player->wishes.clicked[1] = scale * (float)(height - 2 * click->y);
}

static void take_event(Player *player, const SDL_Event *event)
{
    const bool is_captured = SDL_GetRelativeMouseMode();
    player->has_input |= event->type != SDL_MOUSEMOTION;
    player->quits |= event->type == SDL_QUIT;
    if (event->type == SDL_KEYDOWN && !event->key.repeat)
        press_key(player, &event->key.keysym);
    if (event->type == SDL_MOUSEBUTTONDOWN)
        note_click(player, &event->button);
    if (event->type == SDL_MOUSEBUTTONDOWN && player->game.is_walking) {
        player->wishes.throws |= is_captured;
        SDL_SetRelativeMouseMode(SDL_TRUE);
    }
    if (event->type == SDL_MOUSEMOTION && (is_captured || event->motion.state)) {
        player->wishes.turn -= MOUSE_TURN * (float)event->motion.xrel;
        player->wishes.rise -= MOUSE_TURN * (float)event->motion.yrel;
        player->has_input = true;
    }
    if (event->type == SDL_MOUSEWHEEL)
        player->wishes.zoom += (float)event->wheel.y;
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        SDL_SetRelativeMouseMode(SDL_FALSE);
}

/* These work in a paused game too. */
static bool holds_key_that_moves_the_view(void)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return held[SDL_SCANCODE_W] || held[SDL_SCANCODE_A] || held[SDL_SCANCODE_S] || held[SDL_SCANCODE_D] ||
           held[SDL_SCANCODE_Q] || held[SDL_SCANCODE_E] || held[SDL_SCANCODE_T];
}

static void listen_once(Player *player)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        take_event(player, &event);
    if (player->game.is_flying || player->game.has_sky)
        player->has_input |= holds_key_that_moves_the_view();
    for (SDL_Scancode arrow = SDL_SCANCODE_RIGHT; arrow <= SDL_SCANCODE_UP; arrow++)
        player->has_input |= SDL_GetKeyboardState(NULL)[arrow];
    if (gesso_link_update(player->game.link)) {
        player->has_change = true;
        report(player, "applied");
    }
    if (player->is_connected == gesso_link_is_connected(player->game.link))
        return;
    player->is_connected = !player->is_connected;
    player->has_input = true;
    report(player, player->is_connected ? "connected" : "disconnected");
    captions_add(&player->captions, player->is_connected ? "Linked to the editor" : "The editor has left", get_time());
}

/* Until the next frame is due. Input and the editor's changes are shown at once. */
static void wait_for_frame(Player *player, double began, double cost)
{
    const Uint32 flags = SDL_GetWindowFlags(player->screen.window);
    double interval = flags & (SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS) ? 0 : cost / SHARE_IN_BACKGROUND;
    if (player->game.is_paused || flags & SDL_WINDOW_MINIMIZED || interval > IDLE_FRAME)
        interval = IDLE_FRAME;
    player->has_input = player->has_change = false;
    for (listen_once(player);
         !player->has_change && get_time() < began + (player->has_input ? LEAST_FRAME : SDL_max(interval, LEAST_FRAME));
         listen_once(player))
        SDL_Delay(1);
}

static void read_held_keys(Wishes *wishes, float seconds)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    wishes->forward = (float)(held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S]);
    wishes->right = (float)(held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A]);
    wishes->turn += KEY_TURN * seconds * (float)(held[SDL_SCANCODE_LEFT] - held[SDL_SCANCODE_RIGHT]);
    wishes->rise += KEY_TURN * seconds * (float)(held[SDL_SCANCODE_UP] - held[SDL_SCANCODE_DOWN]);
    wishes->runs = held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT];
    wishes->upward = (float)(held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q]);
    wishes->hours = held[SDL_SCANCODE_T] ? (wishes->runs ? -KEY_HOURS : KEY_HOURS) * seconds : 0;
}

static void advance(Player *player, double seconds)
{
    read_held_keys(&player->wishes, (float)SDL_min(seconds, IDLE_FRAME));
    game_advance(&player->game, &player->wishes, seconds);
    player->wishes = (Wishes){0};
    char line[CAPTION_LENGTH];
    for (size_t i = 0; game_tell_event(&player->game, i, line, sizeof line); i++) {
        if (!*line)
            continue;
        captions_add(&player->captions, line, get_time());
        printf("event: %s\n", line);
        fflush(stdout);
    }
}

static const char *choose_help(const Game *game)
{
    if (game->is_paused)
        return "Paused.   P: go on   R: restart";
    if (game->options->has_camera)
        return "P: pause   R: restart";
    if (!game->is_walking)
        return "Drag: turn   Wheel: zoom   P: pause   R: restart";
    if (game->is_flying)
        return game->has_sky ? "W A S D Q E: fly   Shift: faster   F: land   C: crater   T: time of day   P: pause"
                             : "W A S D Q E: fly   Shift: faster   F: land   C: crater   P: pause   R: restart";
    if (game->has_terrain)
        return game->has_sky
                   ? "W A S D: walk   Shift: run   Space: jump   F: fly   C: crater   T: time of day   P: pause"
                   : "W A S D: walk   Shift: run   Space: jump   F: fly   C: crater   P: pause   R: restart";
    if (SDL_GetRelativeMouseMode())
        return "W A S D: walk   Shift: run   Space: jump   Click: throw   P: pause   R: restart   Esc: free the mouse";
    return "Click to look around.   W A S D: walk   Shift: run   Space: jump   P: pause   R: restart";
}

/* A fault that the editor can mend does not end the game. */
static bool show(Player *player)
{
    const Options *options = player->game.options;
    const bool is_news = player->frames == 0 || player->has_change;
    if (!screen_draw(&player->screen, &player->game) && !options->links)
        return false;
    if (is_news && options->record && !screen_save(options->record))
        return false;
    captions_draw(&player->captions, choose_help(&player->game), SDL_GetRelativeMouseMode(), get_time());
    SDL_GL_SwapWindow(player->screen.window);
    if (is_news && options->reports_frames)
        glFinish();
    if (player->frames++ == 0)
        report(player, "ready");
    if (player->has_change) {
        char line[32];
        snprintf(line, sizeof line, "presented %u", ++player->changed_frames);
        report(player, line);
    }
    return true;
}

static bool play(Player *player)
{
    captions_start(&player->captions);
    for (double last = get_time(); !player->quits;) {
        const double began = get_time();
        /* Once nothing moves, one more frame is drawn, at the best quality. */
        const bool was_still = player->screen.is_still;
        player->screen.is_still = player->game.is_paused && !player->has_input && !player->has_change;
        advance(player, player->frames == 0 ? 0 : began - last);
        if (!(was_still && player->screen.is_still) && !show(player))
            return false;
        const double cost = get_time() - began;
        if (!player->screen.is_still)
            screen_note_frame(&player->screen, cost);
        last = player->frames == 1 ? get_time() : began;
        wait_for_frame(player, began, cost);
    }
    return true;
}

int main(int argc, char **argv)
{
    Options options;
    int status = 0;
    if (!options_read(&options, argc, argv, &status))
        return status;
    signal(SIGPIPE, SIG_IGN);
    Player player = {0};
    bool is_good = game_start(&player.game, &options);
    if (is_good) {
        char title[256];
        snprintf(title, sizeof title, "%s - Gesso Player", player.game.asset.name);
        is_good = screen_open(&player.screen, &options, title) &&
                  (options.screenshot ? screen_shoot(&player.screen, &player.game) : play(&player));
        captions_end(&player.captions);
        screen_close(&player.screen);
    }
    is_good = is_good && game_is_sound(&player.game);
    game_end(&player.game);
    return is_good ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
