/* Times spheres under 16 and 256 small, moving point lights by each way, as a game draws them, with no window:
 * bench-lights [WIDTH HEIGHT [FRAMES]]. The six cases take turns, and each figure is a median. */
#include "editor/cli/sources/level-supplies.h"
#include "resources/core/paths.h"
#include "resources/formats/vector.h"
#include "resources/xml/xml.h"
#include "runtime/gpu/target.h"
#include "runtime/render/hosting.h"
#include "runtime/scenery/scenery.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SPHERES_A_SIDE = 8, FEW = 16, MANY = 256, WARM_UP = 2, WAY_COUNT = 3 };

#define SPACING 2.0F /* Metres between spheres. */
#define RANGE 1.5F
#define MOST_GROWTH 3.0

static const struct {
    const char *name;
    GessoLightingWay way;
    int published; /* Frames a second of the demo, with 16 lights on its own graphics card. */
} ways[WAY_COUNT] = {
    {"A pass per light", GESSO_LIGHTING_PER_LIGHT, 64},
    {"Tiled", GESSO_LIGHTING_TILED, 200},
    {"Deferred", GESSO_LIGHTING_DEFERRED, 300},
};

typedef struct {
    GArray *wall, *processor; /* double: milliseconds. */
} Times;

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static GessoScene *stage_spheres(GessoLevelSupplies *supplies, GessoScenery *scenery)
{
    g_autoptr(GString) text = g_string_new("<level version='1'><sun intensity='0' ambient='0.1'/>"
                                           "<box position='0 -0.5 0' size='60 1 60' material='../effects/glossy.fx'/>");
    for (int i = 0; i < SPHERES_A_SIDE * SPHERES_A_SIDE; i++)
        g_string_append_printf(text, "<sphere position='%d 0.6 %d' radius='0.6' material='../effects/glossy.fx'/>",
                               2 * (i % SPHERES_A_SIDE) - SPHERES_A_SIDE + 1,
                               2 * (i / SPHERES_A_SIDE) - SPHERES_A_SIDE + 1);
    g_string_append(text, "</level>");
    g_autofree char *path = gesso_path_in_examples("levels/spheres.level.xml");
    g_autoptr(GessoNode) root = gesso_xml_parse(text->str, NULL, NULL);
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    g_autoptr(GessoLevel) level = gesso_level_loader_load(loader, root, path, NULL);
    g_autoptr(GessoGeometry) geometry = gesso_geometry_new(level, gesso_level_supplies_find_model, supplies, NULL);
    GessoScene *scene = gesso_scene_new();
    scene->camera = (GessoCamera){{0, 10, 13}, {0, 0, 1.5F}, 45, false};
    gesso_scenery_stage(scenery, scene, geometry, NULL, NULL);
    return scene;
}

/* They are spread evenly over the spheres, and each flies round its own place. */
static void place_lamps(GessoScene *scene, int count, int frame)
{
    const int side = (int)sqrt(count);
    g_array_set_size(scene->outdoors->lamps, 0);
    for (int i = 0; i < count; i++) {
        const div_t cell = div(i, side);
        const float turn = 2.4F * (float)i + 0.1F * (float)frame;
        const float step = SPACING * SPHERES_A_SIDE / (float)side;
        const GessoLamp lamp = {
            .position = {((float)cell.rem + 0.5F - (float)side / 2) * step + 0.4F * cosf(turn),
                         0.8F + 0.5F * sinf(turn),
                         ((float)cell.quot + 0.5F - (float)side / 2) * step + 0.4F * sinf(turn)},
            .range = RANGE,
            .colour = {1 + cosf((float)i), 1 + cosf((float)i + 2.1F), 1 + cosf((float)i + 4.2F)},
        };
        g_array_append_val(scene->outdoors->lamps, lamp);
    }
}

static void time_frame(GessoHosting *hosting, GessoScene *scene, const GessoHostingOptions *options, Times *times)
{
    double wall = -read_clock(CLOCK_MONOTONIC);
    double processor = -read_clock(CLOCK_PROCESS_CPUTIME_ID);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (!gesso_hosting_draw(hosting, scene, options, problems))
        g_error("%s", gesso_diagnostics_format(problems));
    glFinish();
    wall += read_clock(CLOCK_MONOTONIC);
    processor += read_clock(CLOCK_PROCESS_CPUTIME_ID);
    g_array_append_val(times->wall, wall);
    g_array_append_val(times->processor, processor);
}

static int compare_numbers(const void *first, const void *second)
{
    return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

/* Frees them. */
static double take_median(GArray *given)
{
    g_autoptr(GArray) numbers = g_array_remove_range(given, 0, WARM_UP);
    g_array_sort(numbers, compare_numbers);
    return g_array_index(numbers, double, numbers->len / 2);
}

static void report(int way, const Times times[2])
{
    const double few = take_median(times[0].wall);
    const double many = take_median(times[1].wall);
    printf("%s: %d lights in %.2f ms (%.0f frames a second, beside the demo's %d), %d in %.2f ms (%.0f); %.2f times",
           ways[way].name, FEW, few, 1e3 / few, ways[way].published, MANY, many, 1e3 / many, many / few);
    if (ways[way].way != GESSO_LIGHTING_PER_LIGHT)
        printf(" (at most %.0f: %s)", MOST_GROWTH, many <= MOST_GROWTH * few ? "met" : "MISSED");
    printf("; %.2f and %.2f ms of processor time\n", take_median(times[0].processor), take_median(times[1].processor));
}

static void measure(GessoScene *scene, int width, int height, int frames)
{
    const GessoView view = gesso_view_of(scene, NULL, width, height, (const float[]){0, 0});
    GessoHostingOptions options = {.samples = 1};
    memcpy(options.optics.view, view.view, sizeof view.view);
    memcpy(options.optics.projection, view.projection, sizeof view.projection);
    Times times[WAY_COUNT][2];
    for (int i = 0; i < 2 * WAY_COUNT; i++)
        times[i / 2][i % 2] =
            (Times){g_array_new(FALSE, FALSE, sizeof(double)), g_array_new(FALSE, FALSE, sizeof(double))};
    GessoHosting *hosting = gesso_hosting_new(NULL);
    for (int frame = 0; frame < WARM_UP + frames; frame++) {
        for (int i = 0; i < 2 * WAY_COUNT; i++) {
            scene->outdoors->way = ways[i / 2].way;
            place_lamps(scene, i % 2 ? MANY : FEW, frame);
            time_frame(hosting, scene, &options, &times[i / 2][i % 2]);
        }
    }
    gesso_hosting_free(hosting);
    printf("%d spheres in %d x %d, on %s\n", SPHERES_A_SIDE * SPHERES_A_SIDE, width, height, glGetString(GL_RENDERER));
    for (int way = 0; way < WAY_COUNT; way++)
        report(way, times[way]);
}

static int read_number(int argc, char **argv, int index, int usual)
{
    return index < argc ? (int)CLAMP(strtol(argv[index], NULL, 10), 1, GESSO_MAX_PICTURE_SIDE) : usual;
}

int main(int argc, char **argv)
{
    const int width = read_number(argc, argv, 1, 960);
    const int height = read_number(argc, argv, 2, 600);
    g_auto(GessoGraphics) graphics = {0};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoRun run = {.problems = problems};
    if (!gesso_graphics_start(&graphics, problems))
        g_error("%s", gesso_diagnostics_format(problems));
    g_autoptr(GessoLevelSupplies) supplies = gesso_level_supplies_new(&run, &graphics);
    g_autoptr(GessoScenery) scenery = gesso_scenery_new(gesso_level_supplies_get_supplier(supplies));
    g_autoptr(GessoScene) scene = stage_spheres(supplies, scenery);
    GessoTarget screen = {0};
    if (gesso_diagnostics_count_errors(problems) > 0 ||
        !gesso_target_prepare(&screen, width, height, GESSO_PIXELS_RGBA8, false, problems))
        g_error("%s", gesso_diagnostics_format(problems));
    glViewport(0, 0, width, height);
    measure(scene, width, height, read_number(argc, argv, 3, 31));
    gesso_target_release(&screen);
    return 0;
}
