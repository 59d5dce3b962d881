#include "editor/cli/render-options.h"

#include "editor/cli/flags.h"
#include "runtime/models/staging.h"
#include "runtime/render/light-rigs.h"
#include "runtime/render/quality.h"
#include "runtime/render/tone-maps.h"

enum { DEFAULT_SIDE = 512, DEFAULT_FRAME_RATE = 30, MOST_BLOOM = 10 };

static struct {
    char *size, *mesh, *time, *technique, *camera, *light, *environment, *exposure, *background, *frames, *sheet, *fps;
    char *duration, *bloom, *view, *rig, *tone_map, *samples, *clip, *fade_to, *fade, *bone, *isolate, *filter;
    gboolean transparent, raw, show_environment, grid, sequence, wireframe, shadow, figure, skeleton, orthographic;
    char *quality;
    gboolean as_opened, stats;
    GessoPassFlags passes;
} given;

static GessoRenderOptions chosen;

#define TEXT G_OPTION_ARG_FILENAME
#define FLAG G_OPTION_ARG_NONE

const GOptionEntry gesso_render_option_entries[] = {
    {"size", 0, 0, TEXT, &given.size, "Pixels of one frame (default: 512x512)", "WxH"},
    {"mesh", 0, 0, TEXT, &given.mesh, "sphere (the default), ball, cube, cylinder, torus, plane, quad or a model",
     "MESH"},
    {"time", 0, 0, TEXT, &given.time, "Seconds on the effect's clock, or into the clip", "S"},
    {"clip", 0, 0, TEXT, &given.clip, "The model's clip (default: at rest, or with --time or --frames its first)",
     "NAME"},
    {"fade-to", 0, 0, TEXT, &given.fade_to, "A second clip to mix in", "NAME"},
    {"fade", 0, 0, TEXT, &given.fade, "How much of the second clip, from 0 to 1 (default: 0.5)", "SHARE"},
    {"technique", 0, 0, TEXT, &given.technique, "The technique to draw", "NAME"},
    {"as-opened", 0, 0, FLAG, &given.as_opened, "Take the shape and technique that the editor opens an effect with",
     NULL},
    {"pass", 0, 0, TEXT, &given.passes.pass, "Stop after this pass, and show what it drew into", "NAME|N"},
    {"target", 0, 0, TEXT, &given.passes.target, "Show this render target or procedural texture, or Depth", "NAME"},
    {"channels", 0, 0, TEXT, &given.passes.channels, "Of that target: rgb (the default), r, g, b or a", "WHICH"},
    {"range", 0, 0, TEXT, &given.passes.range, "Its values to show as black and white (default: to suit it)", "A,B"},
    {"scene", 0, 0, TEXT, &given.passes.scene, "A material or an image to put under a post effect", "FILE"},
    {"pointer", 0, 0, TEXT, &given.passes.pointer, "Where a script finds the mouse button held, from 0 to 1", "X,Y"},
    {"camera", 0, 0, TEXT, &given.camera, "Where the camera is, and what it looks at", "X,Y,Z,X,Y,Z"},
    {"orthographic", 0, 0, FLAG, &given.orthographic, "Draw without perspective, as a plan is drawn", NULL},
    {"light", 0, 0, TEXT, &given.light, "The direction towards the light", "X,Y,Z"},
    {"rig", 0, 0, TEXT, &given.rig, "The stock lighting: studio (the default), daylight, sunset, night or even",
     "NAME"},
    {"environment", 0, 0, TEXT, &given.environment, "A panorama to light with, in place of the studio", "FILE"},
    {"show-environment", 0, 0, FLAG, &given.show_environment, "Show the environment behind the subject", NULL},
    {"exposure", 0, 0, TEXT, &given.exposure, "Stops brighter or darker", "EV"},
    {"tone-map", 0, 0, TEXT, &given.tone_map, "standard (the default), neutral, aces, agx or none", "NAME"},
    {"filter", 0, 0, TEXT, &given.filter, "For judging: any of luminance, exposure, blur[=PERCENT] and mirror", "A,B"},
    {"samples", 0, 0, TEXT, &given.samples, "Antialiasing, from 1 to 8 (default: 8, or fewer for a heavy model)", "N"},
    {"quality", 0, 0, TEXT, &given.quality, "Of the costly passes: high (the default), medium or low", "NAME"},
    {"stats", 0, 0, FLAG, &given.stats, "Print the first frame's passes, with their draws, triangles and time", NULL},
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
    {"view", 0, 0, TEXT, &given.view, "A debug view, such as normals, uv-checker, roughness or overdraw", "NAME"},
    {"bone", 0, 0, TEXT, &given.bone, "The bone that --view bone-weights shows and --skeleton marks", "NAME"},
    {"isolate", 0, 0, TEXT, &given.isolate, "Draw only this chunk of the model", "NAME"},
    {"wireframe", 0, 0, FLAG, &given.wireframe, "Draw the model's edges over it", NULL},
    {"skeleton", 0, 0, FLAG, &given.skeleton, "Draw its bones over it", NULL},
    {"shadow", 0, 0, FLAG, &given.shadow, "Draw its shadow on the ground", NULL},
    {"figure", 0, 0, FLAG, &given.figure, "Stand a person 1.8 m tall beside it", NULL},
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

/* `rows` lie `stride` bytes apart; each begins with its name, and the last with NULL. */
static char *read_choice(const char *flag, const char *name, const void *rows, size_t stride, int *index)
{
    if (!name)
        return NULL;
    g_autoptr(GString) known = g_string_new(NULL);
    for (*index = 0; G_STRUCT_MEMBER(const char *, rows, *index *stride); ++*index) {
        const char *each = G_STRUCT_MEMBER(const char *, rows, *index *stride);
        if (g_str_equal(each, name))
            return NULL;
        g_string_append_printf(known, "%s%s", *index > 0 ? ", " : "", each);
    }
    return g_strdup_printf("there is no %s '%s'; --%s takes %s", flag, name, flag, known->str);
}

static char *read_look(GessoRenderOptions *options)
{
    if (!gesso_flag_read_whole(given.samples, &options->samples, GESSO_FULL_SAMPLES))
        return g_strdup_printf("--samples takes a whole number from 1 to %d", GESSO_FULL_SAMPLES);
    if (given.filter && !gesso_filters_parse(given.filter, &options->filters))
        return g_strdup("--filter takes luminance, exposure, mirror, blur or blur=PERCENT (from " G_STRINGIFY(
            GESSO_LEAST_BLUR) " to " G_STRINGIFY(GESSO_MOST_BLUR) "), split by commas");
    if (given.quality && !gesso_quality_parse(given.quality, &options->quality))
        return g_strdup("--quality takes high, medium or low");
    int curve = GESSO_TONE_MAP_STANDARD;
    char *fault = read_choice("tone-map", given.tone_map, gesso_tone_maps, sizeof *gesso_tone_maps, &curve);
    options->tone_map = curve;
    fault = fault ? fault : read_choice("rig", given.rig, gesso_light_rigs, sizeof *gesso_light_rigs, &options->rig);
    return fault ? fault
                 : read_choice("view", given.view, gesso_model_views, sizeof *gesso_model_views, &options->view);
}

static char *read_staging(GessoRenderOptions *options)
{
    const GessoShown shown = gesso_model_views[options->view].shown;
    options->clip = given.clip;
    options->fade_to = given.fade_to;
    options->fade = 0.5;
    options->bone = given.bone;
    options->isolate = given.isolate;
    options->wireframe = given.wireframe;
    options->shadow = given.shadow;
    options->figure = given.figure;
    options->skeleton = given.skeleton;
    options->needs_model = shown < GESSO_SHOWN_LIT || given.clip || given.fade_to || given.bone || given.isolate ||
                           given.wireframe || given.shadow || given.figure || given.skeleton;
    if (!gesso_flag_read_number(given.fade, &options->fade, (GessoRange){0, 1}))
        return g_strdup("--fade takes a number from 0 to 1");
    if (options->needs_model && (given.passes.pass || given.passes.target || given.passes.scene))
        return g_strdup("--pass, --target and --scene cannot go with the flags that pose a model or add to it");
    return given.fade && !given.fade_to ? g_strdup("--fade needs a second clip; give --fade-to") : NULL;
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
        .is_orthographic = given.orthographic,
        .has_light = given.light,
        .has_size = given.size,
        .has_time = given.time,
        .has_frame_rate = given.fps || given.duration,
        .sequence = given.sequence || (given.frames && !given.sheet && gesso_flipbook_path_is_numbered(output)),
        .grid = given.grid,
        .as_opened = given.as_opened,
        .prints_statistics = given.stats,
        .raw = given.raw};
    char *fault = read_layout(options);
    fault = fault ? fault : read_timing(options);
    fault = fault ? fault : read_view(options);
    fault = fault ? fault : read_look(options);
    fault = fault ? fault : gesso_pass_options_read(&given.passes, &options->passes);
    fault = fault ? fault : read_staging(options);
    return fault ? fault : read_backdrop(options);
}

const GessoRenderOptions *gesso_render_options_get(void)
{
    return &chosen;
}

void gesso_render_options_set(const GessoRenderOptions *options)
{
    chosen = *options;
}
