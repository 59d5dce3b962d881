/* Times each stock post effect at 1280 x 720 and each quality, with no window: bench-post-effects EXAMPLES [EFFECT]...,
 * with the folder of the sample project. A cost is the median of how much longer a picture takes with the effect than
 * with no stack, the two in turn. It is given in milliseconds, and then in those of all processors. */
#include "editor/cli/sources/level-supplies.h"
#include "resources/xml/xml.h"
#include "runtime/render/motion/motion.h"
#include "runtime/render/view.h"
#include "runtime/scenery/scenery.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, WARMING = 2, ROUNDS = 15 };

#define SCENERY                                                                                                        \
    "<prefab file='square.level.xml'/><actor file='carousel.glb'/>"                                                    \
    "<model file='../art/barrel.glb' position='2.4 0.7 8'/>"

typedef struct {
    char *path; /* Of a level among the examples, which is not written. */
    GessoLevelSupplies *supplies;
    GessoPicture *pictures[2];
} Bench;

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

/* Its camera pans, so that all of the picture has motion. */
static GessoScene *stage(const Bench *bench, const char *stack)
{
    g_autofree char *text = g_strdup_printf("<level version='1'>" SCENERY "%s</level>", stack);
    g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, NULL);
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    g_autoptr(GessoLevel) level = gesso_level_loader_load(loader, root, bench->path, NULL);
    g_autoptr(GessoGeometry) geometry =
        gesso_geometry_new(level, gesso_level_supplies_find_model, bench->supplies, NULL);
    g_autoptr(GessoScenery) scenery = gesso_scenery_new(gesso_level_supplies_get_supplier(bench->supplies));
    GessoScene *scene = gesso_scene_new();
    scene->camera = (GessoCamera){.eye = {3, 1.6f, 9.6f}, .target = {0, 2.4f, 0}, .field_of_view = 50};
    gesso_scenery_stage(scenery, scene, geometry, NULL,
                        &(GessoSceneryOptions){.omits_particles = true, .omits_shadows = true});
    float views[2][16];
    for (int i = 0; i < 2; i++) {
        GessoCamera camera = scene->camera;
        camera.target[0] += 0.25f * (float)i;
        const GessoCameraAxes axes = gesso_camera_get_axes(&camera);
        gesso_view_matrix_set(views[i], camera.eye, &axes);
    }
    gesso_scene_set_earlier_view(scene, views[0], views[1]);
    return scene;
}

/* Adds what one picture takes, times `sign`, to the two figures. */
static void time_picture(GessoPicture *picture, GessoScene *scene, double sign, double *wall, double *processor)
{
    *wall -= sign * read_clock(CLOCK_MONOTONIC);
    *processor -= sign * read_clock(CLOCK_PROCESS_CPUTIME_ID);
    gesso_picture_begin(picture, scene, WIDTH, HEIGHT);
    if (!gesso_picture_add_sample(picture, NULL))
        g_error("the level cannot be drawn");
    *wall += sign * read_clock(CLOCK_MONOTONIC);
    *processor += sign * read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

static int compare_numbers(const void *first, const void *second)
{
    return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

static void compare(const Bench *bench, const char *title, GessoScene *with, GessoScene *without)
{
    printf("%-16s", title);
    for (GessoQuality quality = 0; quality < GESSO_QUALITY_COUNT; quality++) {
        double figures[2][WARMING + ROUNDS] = {0};
        with->quality = quality;
        for (int round = 0; round < WARMING + ROUNDS; round++) {
            time_picture(bench->pictures[0], with, 1, &figures[0][round], &figures[1][round]);
            if (without) {
                without->quality = quality;
                time_picture(bench->pictures[1], without, -1, &figures[0][round], &figures[1][round]);
            }
        }
        for (int i = 0; i < 2; i++)
            qsort(figures[i] + WARMING, ROUNDS, sizeof(double), compare_numbers);
        printf(" %8.2f (%6.1f)", figures[0][WARMING + ROUNDS / 2], figures[1][WARMING + ROUNDS / 2]);
    }
    printf("\n");
    fflush(stdout);
}

static void measure(const Bench *bench, const char *const *names)
{
    g_autoptr(GessoScene) plain = stage(bench, "");
    printf("%-16s %17s %17s %17s\n", "", "High", "Medium", "Low");
    compare(bench, "The level alone", plain, NULL);
    for (; *names; names++) {
        g_autofree char *stack = g_strdup_printf("<post effect='stock:effects/post/%s.fx'/>", *names);
        g_autoptr(GessoScene) scene = stage(bench, stack);
        compare(bench, *names, scene, plain);
    }
}

int main(int argc, char **argv)
{
    static const char *const all[] = {
        "bloom",      "tone-map", "colour-grade", "depth-of-field", "motion-blur", "antialiasing",
        "distortion", "frost",    "injured",      "infected",       NULL};
    g_auto(GessoGraphics) graphics = {0};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoRun run = {.problems = problems};
    if (argc < 2 || !gesso_graphics_start(&graphics, NULL))
        return 2;
    g_autofree char *folder = g_canonicalize_filename(argv[1], NULL);
    g_autofree char *path = g_build_filename(folder, "levels/lens/bench.level.xml", NULL);
    g_autoptr(GessoLevelSupplies) supplies = gesso_level_supplies_new(&run, &graphics);
    g_autoptr(GessoPicture) with = gesso_picture_new(graphics.renderer);
    g_autoptr(GessoPicture) without = gesso_picture_new(graphics.renderer);
    measure(&(Bench){path, supplies, {with, without}}, argc > 2 ? (const char *const *)argv + 2 : all);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return *report != 0;
}
