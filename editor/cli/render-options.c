#include "editor/cli/render-options.h"

#include "editor/cli/flags.h"

enum { DEFAULT_SIDE = 512, DEFAULT_FRAME_RATE = 30, MOST_BLOOM = 10 };

static struct {
    char *size, *mesh, *time, *technique, *camera, *light, *environment, *exposure, *background, *frames, *sheet, *fps;
    char *duration, *bloom, *view;
    gboolean transparent, raw, show_environment, grid, sequence;
} given;

static GessoRenderOptions chosen;

#define TEXT G_OPTION_ARG_FILENAME
#define FLAG G_OPTION_ARG_NONE

const GOptionEntry gesso_render_option_entries[] = {
    {"size", 0, 0, TEXT, &given.size, "Pixels of one frame (default: 512x512)", "WxH"},
    {"mesh", 0, 0, TEXT, &given.mesh, "sphere (the default), ball, cube, cylinder, torus, plane, quad or a model",
     "MESH"},
    {"time", 0, 0, TEXT, &given.time, "Seconds on the effect's clock", "S"},
    {"technique", 0, 0, TEXT, &given.technique, "The technique to draw", "NAME"},
    {"camera", 0, 0, TEXT, &given.camera, "Where the camera is, and what it looks at", "X,Y,Z,X,Y,Z"},
    {"light", 0, 0, TEXT, &given.light, "The direction towards the light", "X,Y,Z"},
    {"environment", 0, 0, TEXT, &given.environment, "A panorama to light with, in place of the studio", "FILE"},
    {"show-environment", 0, 0, FLAG, &given.show_environment, "Show the environment behind the subject", NULL},
    {"exposure", 0, 0, TEXT, &given.exposure, "Stops brighter or darker", "EV"},
    {"background", 0, 0, TEXT, &given.background, "A flat colour, 0 to 1, stored as given", "R,G,B"},
    {"transparent", 0, 0, FLAG, &given.transparent, "Leave the background clear", NULL},
    {"raw", 0, 0, FLAG, &given.raw, "Store the shader's output clamped and otherwise unchanged", NULL},
    {"frames", 0, 0, TEXT, &given.frames, "Draw this many frames, from --time on, into one sheet", "N"},
    {"sheet", 0, 0, TEXT, &given.sheet, "The sheet's columns and rows", "CxR"},
    {"sequence", 0, 0, FLAG, &given.sequence, "Write numbered files, as a # in the name does, and no sheet", NULL},
    {"fps", 0, 0, TEXT, &given.fps, "Frames a second (default: 30; particles spread over their whole length)", "N"},
    {"duration", 0, 0, TEXT, &given.duration, "In place of --fps: the seconds that the frames cover", "S"},
    {"bloom", 0, 0, TEXT, &given.bloom, "How much bright light spills over: 0 (the default) to 10; 1 is usual",
     "AMOUNT"},
    {"grid", 0, 0, FLAG, &given.grid, "Draw lines a metre apart on the ground", NULL},
    {"view", 0, 0, TEXT, &given.view, "overdraw: show how often particles cover each pixel", "NAME"},
    {0},
};

static bool read_pair(const char *text, int *first, int *second, int most)
{
    g_auto(GStrv) parts = text ? g_strsplit_set(text, "xX", -1) : NULL;
    return !text || (g_strv_length(parts) == 2 && gesso_flag_read_whole(parts[0], first, most) &&
                     gesso_flag_read_whole(parts[1], second, most));
}

static char *read_layout(GessoRenderOptions *options)
{
    if (!read_pair(given.size, &options->width, &options->height, GESSO_MAX_PICTURE_SIDE))
        return g_strdup_printf("--size takes WxH, each from 1 to %d", GESSO_MAX_PICTURE_SIDE);
    if (!gesso_flag_read_whole(given.frames, &options->frames, GESSO_MAX_FLIPBOOK_FRAMES))
        return g_strdup_printf("--frames takes a whole number from 1 to %d", GESSO_MAX_FLIPBOOK_FRAMES);
    options->sheet = gesso_flipbook_choose_grid(options->frames);
    if (!read_pair(given.sheet, &options->sheet.columns, &options->sheet.rows, GESSO_MAX_FLIPBOOK_FRAMES))
        return g_strdup("--sheet takes columns and rows, such as 4x2");
    if (!given.frames)
        options->frames = options->sheet.columns * options->sheet.rows;
    if (options->frames > options->sheet.columns * options->sheet.rows)
        return g_strdup_printf("%d frames do not fit a sheet of %s", options->frames, given.sheet);
    if (options->sequence && given.sheet)
        return g_strdup("--sheet makes one picture, and cannot go with numbered files");
    if (!options->sequence &&
        MAX(options->sheet.columns * options->width, options->sheet.rows * options->height) > GESSO_MAX_IMAGE_SIDE)
        return g_strdup_printf("the sheet would be over the limit of %d pixels a side", GESSO_MAX_IMAGE_SIDE);
    return NULL;
}

static char *read_timing(GessoRenderOptions *options)
{
    double duration = 1;
    if (!gesso_flag_read_numbers(given.time, &options->time, 1))
        return g_strdup("--time takes one number, such as 1.5");
    if (!gesso_flag_read_numbers(given.fps, &options->frame_rate, 1) || options->frame_rate <= 0)
        return g_strdup("--fps takes a number above 0");
    if (!gesso_flag_read_numbers(given.duration, &duration, 1) || duration <= 0)
        return g_strdup("--duration takes a number of seconds above 0");
    if (given.duration && given.fps)
        return g_strdup("give --duration or --fps, not both");
    if (given.duration)
        options->frame_rate = options->frames / duration;
    return NULL;
}

static bool is_zero(const double vector[3])
{
    return vector[0] == 0 && vector[1] == 0 && vector[2] == 0;
}

static char *read_view(GessoRenderOptions *options)
{
    const double *camera = options->camera;
    if (!gesso_flag_read_number(given.bloom, &options->bloom, (GessoRange){0, MOST_BLOOM}))
        return g_strdup_printf("--bloom takes a number from 0 to %d; 1 is usual", MOST_BLOOM);
    if (given.view && !options->overdraw)
        return g_strdup_printf("there is no view '%s'; --view takes overdraw", given.view);
    if (!gesso_flag_read_numbers(given.exposure, &options->exposure, 1))
        return g_strdup("--exposure takes one number, such as -0.5");
    if (!gesso_flag_read_numbers(given.camera, options->camera, 6))
        return g_strdup("--camera takes six numbers: the eye, then what it looks at");
    if (given.camera && is_zero((double[]){camera[0] - camera[3], camera[1] - camera[4], camera[2] - camera[5]}))
        return g_strdup("--camera cannot look at its own position");
    if (!gesso_flag_read_numbers(given.light, options->to_light, 3) || (given.light && is_zero(options->to_light)))
        return g_strdup("--light takes three numbers, not all 0");
    return NULL;
}

static char *read_backdrop(GessoRenderOptions *options)
{
    static const GessoProperty colour = {.name = "--background", .count = 3, .limits = {0, 1}};
    if (given.background &&
        !gesso_property_parse(&colour, given.background, options->background, (GessoPlace){0}, NULL))
        return g_strdup("--background takes three numbers from 0 to 1, or #rrggbb");
    if (given.transparent)
        options->backdrop = GESSO_BACKDROP_TRANSPARENT;
    else if (given.background || given.raw)
        options->backdrop = GESSO_BACKDROP_FLAT;
    else if (given.show_environment)
        options->backdrop = GESSO_BACKDROP_ENVIRONMENT;
    return NULL;
}

char *gesso_render_options_read(const char *output)
{
    GessoRenderOptions *options = &chosen;
    *options = (GessoRenderOptions){
        .width = DEFAULT_SIDE,
        .height = DEFAULT_SIDE,
        .frames = 1,
        .frame_rate = DEFAULT_FRAME_RATE,
        .mesh = given.mesh,
        .technique = given.technique,
        .environment = given.environment,
        .has_camera = given.camera,
        .has_light = given.light,
        .has_time = given.time,
        .has_frame_rate = given.fps || given.duration,
        .sequence = given.sequence || (given.frames && !given.sheet && gesso_flipbook_path_is_numbered(output)),
        .grid = given.grid,
        .overdraw = g_strcmp0(given.view, "overdraw") == 0,
        .raw = given.raw};
    char *fault = read_layout(options);
    fault = fault ? fault : read_timing(options);
    fault = fault ? fault : read_view(options);
    return fault ? fault : read_backdrop(options);
}

const GessoRenderOptions *gesso_render_options_get(void)
{
    return &chosen;
}
