#include "screen.h"

#include <epoxy/gl.h>
#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

#define SLOW_FRAME (1.0 / 24) /* Seconds. */
#define QUICK_FRAME (1.0 / 45)
#define BACKGROUND 0.2f

/* A step takes about two thirds of the time of the one before. */
typedef struct {
    float scale;
    GessoAntialiasing antialiasing;
    GessoDrawQuality passes;
} Quality;

static const Quality qualities[] = {
    {1, GESSO_ANTIALIASING_EDGES, GESSO_DRAW_QUALITY_HIGH},
    {1, GESSO_ANTIALIASING_NONE, GESSO_DRAW_QUALITY_MEDIUM},
    {0.75f, GESSO_ANTIALIASING_NONE, GESSO_DRAW_QUALITY_MEDIUM},
    {0.6f, GESSO_ANTIALIASING_NONE, GESSO_DRAW_QUALITY_MEDIUM},
    {0.5f, GESSO_ANTIALIASING_NONE, GESSO_DRAW_QUALITY_MEDIUM},
    {0.4f, GESSO_ANTIALIASING_NONE, GESSO_DRAW_QUALITY_LOW},
    {1.0f / 3, GESSO_ANTIALIASING_NONE, GESSO_DRAW_QUALITY_LOW},
};
static const Quality for_stills = {1, GESSO_ANTIALIASING_FULL, GESSO_DRAW_QUALITY_HIGH};

static bool try_driver(Screen *screen, const Options *options, const char *title, const char *driver)
{
    const bool is_shown = !options->screenshot;
    if (SDL_VideoInit(driver) != 0)
        return false;
    if (is_shown && !SDL_getenv("SDL_VIDEODRIVER") && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        return SDL_SetError("there is no display; --screenshot needs none") == 0;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    for (SDL_GLattr channel = SDL_GL_RED_SIZE; channel <= SDL_GL_BLUE_SIZE; channel++)
        SDL_GL_SetAttribute(channel, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); /* This game draws nothing among Gesso's things. */
    screen->window = SDL_CreateWindow(
        title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, is_shown ? options->width : 1,
        is_shown ? options->height : 1,
        SDL_WINDOW_OPENGL | (is_shown ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN));
    screen->context = screen->window ? SDL_GL_CreateContext(screen->window) : NULL;
    return screen->context != NULL;
}

bool screen_open(Screen *screen, const Options *options, const char *title)
{
    *screen = (Screen){0};
    if (SDL_Init(SDL_INIT_EVENTS) != 0 || (!(options->screenshot && try_driver(screen, options, title, "offscreen")) &&
                                           !try_driver(screen, options, title, NULL))) {
        fprintf(stderr, "gesso-player: error: cannot open a window with OpenGL 3.3: %s\n", SDL_GetError());
        return false;
    }
    SDL_GL_SetSwapInterval(1);
    glGenFramebuffers(1, &screen->framebuffer);
    glGenRenderbuffers(1, &screen->colours);
    screen->painter = gesso_painter_new();
    return true;
}

void screen_close(Screen *screen)
{
    gesso_painter_free(screen->painter);
    if (screen->context)
        SDL_GL_DeleteContext(screen->context);
    SDL_VideoQuit();
    SDL_Quit();
}

static void bind_own_framebuffer(Screen *screen, int width, int height)
{
    glBindFramebuffer(GL_FRAMEBUFFER, screen->framebuffer);
    if (width == screen->width && height == screen->height)
        return;
    screen->width = width;
    screen->height = height;
    glBindRenderbuffer(GL_RENDERBUFFER, screen->colours);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, screen->colours);
}

static bool paint(Screen *screen, Game *game, int width, int height, const Quality *quality)
{
    const int asked = game->options->antialiasing;
    GessoDrawOptions options = {.size = sizeof options,
                                .antialiasing = asked >= 0 ? (GessoAntialiasing)asked : quality->antialiasing,
                                .quality = quality->passes};
    game_aim(game, (float)width / (float)height, &options);
    glViewport(0, 0, width, height);
    glClearColor(BACKGROUND, BACKGROUND, BACKGROUND, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (gesso_painter_draw(screen->painter, game->world, &options))
        return true;
    game_report_failure(game);
    return false;
}

bool screen_draw(Screen *screen, Game *game)
{
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(screen->window, &width, &height);
    const Quality *quality = &qualities[screen->is_still ? 0 : screen->quality];
    const float scale = game->options->keeps_resolution ? 1 : quality->scale;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (scale == 1)
        return paint(screen, game, SDL_max(width, 1), SDL_max(height, 1), quality);

    bind_own_framebuffer(screen, SDL_max((int)(scale * (float)width), 1), SDL_max((int)(scale * (float)height), 1));
    const bool is_drawn = paint(screen, game, screen->width, screen->height, quality);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, screen->width, screen->height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, width, height);
    return is_drawn;
}

/* Only a run of frames that all say the same counts, as the first use of a shader makes one slow. */
void screen_note_frame(Screen *screen, double seconds)
{
    screen->seconds[screen->timed++ % TIMED_FRAMES] = seconds;
    if (screen->timed < TIMED_FRAMES)
        return;
    double least = seconds;
    double most = seconds;
    for (int i = 0; i < TIMED_FRAMES; i++) {
        least = SDL_min(least, screen->seconds[i]);
        most = SDL_max(most, screen->seconds[i]);
    }
    int quality = screen->quality - (most < QUICK_FRAME);
    for (; least > SLOW_FRAME; least /= 2)
        quality++;
    quality = SDL_clamp(quality, 0, (int)SDL_arraysize(qualities) - 1);
    screen->timed = quality != screen->quality ? 0 : TIMED_FRAMES + screen->timed % TIMED_FRAMES;
    screen->quality = quality;
}

static void write_bytes(void *file, void *bytes, int count)
{
    fwrite(bytes, 1, (size_t)count, file);
}

/* By way of another file, so that a failure spoils nothing and a reader never finds half a picture. */
static bool write_png(const char *path, const unsigned char *pixels, int width, int height)
{
    char draft[4096];
    snprintf(draft, sizeof draft, "%s.%llx.part", path, (unsigned long long)SDL_GetPerformanceCounter());
    FILE *file = fopen(draft, "wbx");
    if (!file)
        return false;
    stbi_flip_vertically_on_write(1);
    const bool is_written = stbi_write_png_to_func(write_bytes, file, width, height, 3, pixels, 0) && !ferror(file);
    if (fclose(file) == 0 && is_written && rename(draft, path) == 0)
        return true;
    const int cause = errno;
    remove(draft);
    errno = cause;
    return false;
}

bool screen_save(const char *path)
{
    GLint area[4];
    glGetIntegerv(GL_VIEWPORT, area);
    unsigned char *pixels = SDL_malloc((size_t)3 * area[2] * area[3]);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    if (pixels)
        glReadPixels(0, 0, area[2], area[3], GL_RGB, GL_UNSIGNED_BYTE, pixels);
    const bool is_saved = pixels && write_png(path, pixels, area[2], area[3]);
    if (!is_saved)
        fprintf(stderr, "%s: error: cannot write the picture: %s\n", path, strerror(errno));
    SDL_free(pixels);
    return is_saved;
}

bool screen_shoot(Screen *screen, Game *game)
{
    const Options *options = game->options;
    bind_own_framebuffer(screen, options->width, options->height);
    return paint(screen, game, options->width, options->height, &for_stills) && game_is_sound(game) &&
           screen_save(options->screenshot);
}
