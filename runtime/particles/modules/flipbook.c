#include "runtime/particles/modules/shared-properties.h"

enum { COLUMNS, ROWS, FRAMES, PLAY, RATE, CYCLES, START, BLEND };
enum { OVER_LIFE, AT_RATE, STILL };
enum { MOST_ACROSS = 64 }; /* Which leaves a record sixteen shades between two frames. */

static const char *const plays[] = {[OVER_LIFE] = "life", [AT_RATE] = "rate", [STILL] = "still", NULL};

static const GessoProperty properties[] = {
    [COLUMNS] = {"columns", GESSO_VALUE_UINT, .initial = "4", .limits = {1, MOST_ACROSS}, .slider = {1, 16},
                 .label = "Columns", .tip = "Frames across the texture"},
    [ROWS] = {"rows", GESSO_VALUE_UINT, .initial = "4", .limits = {1, MOST_ACROSS}, .slider = {1, 16}, .label = "Rows",
              .tip = "Frames down the texture"},
    [FRAMES] = {"frames", GESSO_VALUE_UINT, .initial = "0", .limits = {0, MOST_ACROSS *MOST_ACROSS}, .slider = {0, 64},
                .label = "Frames", .tip = "How many cells hold a picture, from the top left. At 0 all do"},
    [PLAY] = GESSO_CHOICE_PROPERTY("play", "Play", plays, "life",
                                   "Over each particle's life, round and round at a rate, or not at all"),
    [RATE] = {"rate", .initial = "24", .forms = GESSO_ALL_FORMS, .limits = {-1000, 1000}, .slider = {0, 60},
              .unit = "/s", .only_if = "play=rate", .label = "Rate",
              .tip = "Frames each second. Below 0 it plays backward"},
    [CYCLES] = {"cycles", .initial = "1", .forms = GESSO_ALL_FORMS, .limits = {0, 1000}, .slider = {0, 8},
                .only_if = "play=life", .label = "Cycles", .tip = "How many times it plays in one life"},
    [START] = {"start", .initial = "0", .forms = GESSO_ALL_FORMS, .limits = {0, MOST_ACROSS *MOST_ACROSS},
               .slider = {0, 64}, .step = 1, .label = "First frame",
               .tip = "Counted from 0. A range from 0 to the number of frames picks any"},
    [BLEND] = {"blend", GESSO_VALUE_BOOL, .initial = "true", .widget = GESSO_WIDGET_TOGGLE, .only_if = "play=life|rate",
               .label = "Blend frames", .tip = "Fades each frame into the next, so that few frames play smoothly"},
};

static float count_cells(const GessoModule *module)
{
    return gesso_module_get_number(module, COLUMNS) * gesso_module_get_number(module, ROWS);
}

static float count_frames(const GessoModule *module)
{
    const float frames = gesso_module_get_number(module, FRAMES);
    return frames == 0 ? count_cells(module) : MIN(frames, count_cells(module));
}

static bool blends(const GessoModule *module)
{
    return gesso_module_get_number(module, BLEND) != 0 && gesso_module_get_choice(module, PLAY) != STILL;
}

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    if (gesso_module_get_number(module, FRAMES) > count_cells(module))
        gesso_module_complain(load, GESSO_SEVERITY_WARNING, FRAMES,
                              "the columns and rows hold only %d; raise them, or lower this", (int)count_cells(module));
    return true;
}

static void describe(const GessoModule *module, GessoParticleBatch *batch)
{
    batch->columns = (uint32_t)gesso_module_get_number(module, COLUMNS);
    batch->rows = (uint32_t)gesso_module_get_number(module, ROWS);
    batch->frames = (uint32_t)count_frames(module);
    batch->blend_frames = blends(module);
}

static GessoValues count_played(GessoSpan *span)
{
    const int play = gesso_module_get_choice(span->module, PLAY);
    if (play == STILL)
        return gesso_values_new_uniform(span, 1, (const float[]){0});

    const GessoValues time = play == AT_RATE ? gesso_span_get_age(span) : gesso_span_get_life(span);
    const GessoValues pace = gesso_span_sample(span, play == AT_RATE ? RATE : CYCLES);
    const GessoValues played = gesso_values_new(span, 1);
    const float frames = count_frames(span->module);
    /* A life ends on the last frame, and must not fade from there into the first. */
    const float short_of_end = blends(span->module) ? 1 : 0.01F;
    for (int i = 0; i < span->groups; i++) {
        GessoWide rate = gesso_get(pace, i);
        if (play == OVER_LIFE)
            rate = gesso_wide_max(rate * frames - short_of_end, gesso_wide(0));
        gesso_put(played, i, rate * gesso_get(time, i));
    }
    return played;
}

/* Of two flipbooks the last counts, as it does for the batch. */
static void look(GessoSpan *span)
{
    const GessoValues played = count_played(span);
    const GessoValues start = gesso_span_sample(span, START);
    const GessoValues total = gesso_total_open(span, &span->frame);
    const float frames = count_frames(span->module);
    const float cells = count_cells(span->module);
    const bool is_blended = blends(span->module);

    for (int i = 0; i < span->groups; i++) {
        GessoWide frame = gesso_wide_floor(gesso_get(start, i)) + gesso_get(played, i);
        if (!is_blended) /* The middle of a cell is safe from rounding. */
            frame = gesso_wide_floor(frame) + 0.5F;
        gesso_put(total, i, gesso_wide_fract(frame / frames) * (frames / cells));
    }
}

GESSO_MODULE(flipbook) = {
    .info = {GESSO_MODULE_SCHEMA("flipbook", "Flipbook", "Plays the frames of a texture that is a sheet of them",
                                 properties),
             GESSO_FAMILY_DRAW, "subuv sprite sheet atlas animation frames tiles"},
    .at_birth = 1 << RATE | 1 << CYCLES | 1 << START,
    .prepare = prepare,
    .describe = describe,
    .look = look,
};
