/* Times frames with an ocean beside the same frames without it, and the query of its surface. With a word, it
 * times only the views whose names have that. */
#include "runtime/level/ocean.h"
#include "editor/cli/sources/level-supplies.h"
#include "resources/xml/xml.h"
#include "runtime/gpu/context.h"
#include "runtime/scenery/scenery.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, ROUNDS = 5, QUERIES = 20000 };

#define LAND "<sky/><box position='0 -6 0' rotation='0 0 1' size='600 1 600'/>"

static const struct {
    const char *name;
    GessoCamera camera;
} views[] = {
    {"deep water fills the picture", {{-900, 30, 0}, {-930, 0, 0}, 50, false}},
    {"shallows fill the picture", {{0, 30, 0}, {-30, 0, 0}, 50, false}},
    {"from a beach, to the horizon", {{290, 2, 0}, {0, 2, 0}, 50, false}},
    {"under water", {{0, -3, 0}, {-30, -3, 0}, 50, false}},
};

static double read_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static GessoGeometry *new_geometry(const char *entities)
{
    g_autofree char *text = g_strdup_printf("<level version='1'>%s</level>", entities);
    g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, NULL);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, "/ocean.level.xml", NULL);
    return gesso_geometry_new(level, NULL, NULL, NULL);
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double time_frame(GessoPicture *picture, GessoScene *scene)
{
    const double began = read_milliseconds();
    gesso_picture_begin(picture, scene, WIDTH, HEIGHT);
    if (!gesso_picture_add_sample(picture, NULL))
        g_error("the level cannot be drawn");
    g_bytes_unref(gesso_picture_read_for_screen(picture));
    return read_milliseconds() - began;
}

static void measure(GessoScenery *scenery, GessoPicture *picture, GessoGeometry *const levels[2], GessoCamera camera,
                    GessoQuality quality)
{
    double times[2][ROUNDS];
    for (int i = 0; i < 2 * ROUNDS; i++) {
        g_autoptr(GessoScene) scene = gesso_scene_new();
        scene->camera = camera;
        scene->quality = quality;
        gesso_scenery_stage(scenery, scene, levels[i % 2], &(GessoLevelMoment){.time = i / 60.0}, NULL);
        times[i % 2][i / 2] = time_frame(picture, scene);
    }
    qsort(times[0], ROUNDS, sizeof(double), compare);
    qsort(times[1], ROUNDS, sizeof(double), compare);
    printf(" %s %.0f (%.0f without)", (const char *[]){"high", "medium", "low"}[quality], times[1][ROUNDS / 2],
           times[0][ROUNDS / 2]);
}

static void measure_query(const GessoGeometry *geometry)
{
    g_autoptr(GessoOcean) ocean = gesso_ocean_new(geometry, NULL);
    const double began = read_milliseconds();
    for (int i = 0; i < QUERIES; i++)
        gesso_ocean_find_height(ocean, 0.37 * i, 5, i / 60.0);
    printf("The height at a place: %.1f microseconds\n", 1e3 * (read_milliseconds() - began) / QUERIES);
}

int main(int argc, char **argv)
{
    GessoRun run = {.problems = gesso_diagnostics_new()};
    g_autoptr(GessoContext) context = gesso_context_new(NULL);
    GessoGraphics graphics = {.renderer = context ? gesso_renderer_new(NULL) : NULL};
    if (!graphics.renderer)
        return EXIT_FAILURE;
    GessoLevelSupplies *supplies = gesso_level_supplies_new(&run, &graphics);
    GessoScenery *scenery = gesso_scenery_new(gesso_level_supplies_get_supplier(supplies));
    GessoPicture *picture = gesso_picture_new(graphics.renderer);
    GessoGeometry *const levels[] = {new_geometry(LAND), new_geometry(LAND "<ocean/>")};
    for (size_t view = 0; view < G_N_ELEMENTS(views); view++) {
        if (argc > 1 && !strstr(views[view].name, argv[1]))
            continue;
        printf("Processor milliseconds for %d x %d, %s:", WIDTH, HEIGHT, views[view].name);
        for (GessoQuality quality = 0; quality < GESSO_QUALITY_COUNT; quality++)
            measure(scenery, picture, levels, views[view].camera, quality);
        printf("\n");
    }
    measure_query(levels[1]);
    return EXIT_SUCCESS;
}
