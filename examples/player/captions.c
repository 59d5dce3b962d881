#include "captions.h"

#include <SDL.h>
#include <epoxy/gl.h>

#define SECONDS_SHOWN 6
#define SECONDS_FADING 0.5
#define EMS_ACROSS 70.0f /* The viewport. */
#define LEAST_EM 12.0f   /* Pixels. */
#define MARGIN 0.6f      /* Ems, like the next. */
#define LINE_PITCH 1.9f

void captions_start(Captions *captions)
{
    *captions = (Captions){.world = gesso_world_new(NULL), .painter = gesso_painter_new()};
    for (int i = 0; i < CAPTION_LINES; i++)
        captions->events[i] = gesso_text_create(captions->world, NULL);
    captions->help = gesso_text_create(captions->world, NULL);
    captions->sight = gesso_text_create(captions->world, NULL);
}

void captions_end(Captions *captions)
{
    gesso_painter_free(captions->painter);
    gesso_world_free(captions->world);
}

void captions_add(Captions *captions, const char *line, double now)
{
    const size_t last = CAPTION_LINES - 1;
    SDL_memmove(captions->lines, captions->lines + 1, last * sizeof *captions->lines);
    SDL_memmove(captions->ends, captions->ends + 1, last * sizeof *captions->ends);
    SDL_utf8strlcpy(captions->lines[last], line, CAPTION_LENGTH);
    for (char *end = captions->lines[last]; (end = SDL_strchr(end, '\n'));)
        *end = ' ';
    captions->ends[last] = now + SECONDS_SHOWN;
}

void captions_draw(const Captions *captions, const char *help, bool has_sight, double now)
{
    GLint area[4];
    glGetIntegerv(GL_VIEWPORT, area);
    const float em = SDL_max((float)area[2] / EMS_ACROSS, LEAST_EM);
    const GessoTextOptions plate = {.size = sizeof plate,
                                    .em = em,
                                    .offset = {MARGIN * em, MARGIN * em},
                                    .snap = GESSO_TEXT_ON_PIXELS,
                                    .background = 0x101216b0,
                                    .padding = 0.5f,
                                    .rounding = 0.35f};
    for (int i = 0, row = 0; i < CAPTION_LINES; i++) {
        GessoTextOptions event = plate;
        event.text = captions->lines[i];
        event.fade = (float)SDL_clamp(1 - (captions->ends[i] - now) / SECONDS_FADING, 0, 1);
        event.offset[1] += LINE_PITCH * em * (float)row;
        row += event.fade < 1;
        gesso_text_change(captions->world, captions->events[i], &event);
    }
    GessoTextOptions hint = plate;
    hint.text = help;
    hint.anchor = GESSO_ANCHOR_BOTTOM_LEFT;
    hint.wrap = SDL_max((float)area[2] / em - 4 * MARGIN, 1);
    gesso_text_change(captions->world, captions->help, &hint);
    const GessoTextOptions sight = {.size = sizeof sight,
                                    .text = has_sight ? "·" : "",
                                    .em = 2 * em,
                                    .anchor = GESSO_ANCHOR_CENTRE,
                                    .outline = 0.03f};
    gesso_text_change(captions->world, captions->sight, &sight);

    GessoDrawOptions options = {.size = sizeof options};
    gesso_draw_options_set_camera(&options, (const float[]){0, 0, 1}, (const float[]){0, 0, 0}, 60, 1, 1, 2);
    gesso_painter_draw(captions->painter, captions->world, &options);
}
