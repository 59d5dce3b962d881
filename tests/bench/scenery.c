/* Times the scenes and pictures of a level: bench-scenery LEVEL EYE AT [WALKERS [QUALITY]], with places as
 * X,Y,Z and 0 for high quality. For each of
 * three activities it prints the medians of the milliseconds that a scene takes, that a picture takes, and that the
 * picture takes of all processors. */
#include "runtime/scenery/scenery.h"
#include "editor/cli/sources/level-supplies.h"
#include "resources/formats/vector.h"
#include "resources/xml/xml.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 960, HEIGHT = 600, ROUNDS = 31, MOST_WALKERS = 1000 };

typedef enum { ORBITING, DRAGGING, PLAYING, ACTIVITY_COUNT } Activity;

typedef struct {
    const char *path;
    GessoNode *root;
    GessoLevelLoader *loader;
    GessoLevelSupplies *supplies;
    GessoGeometry *geometry;
    GessoScenery *scenery;
    GessoPicture *picture;
    vec3s eye, target;
    size_t walker_count;
    GessoQuality quality;
} Bench;

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static void load(Bench *bench)
{
    g_autoptr(GessoLevel) level = gesso_level_loader_load(bench->loader, bench->root, bench->path, NULL);
    g_autoptr(GessoGeometry) earlier = bench->geometry;
    bench->geometry = gesso_geometry_new(level, gesso_level_supplies_find_model, bench->supplies, earlier);
}

/* The last box, which it returns. */
static GessoNodeId move_box(Bench *bench, int round)
{
    const GessoLevel *level = gesso_geometry_get_level(bench->geometry);
    size_t index = gesso_level_count(level) - 1;
    while (gesso_level_get(level, index)->kind != GESSO_ENTITY_BOX)
        index--;
    const GessoNodeId id = gesso_level_get(level, index)->id;
    g_autofree char *place = g_strdup_printf("%d 1 %d", (int)bench->target.x + round % 5, (int)bench->target.z);
    gesso_node_set((GessoNode *)gesso_level_loader_get_node(bench->loader, index), "position", place);
    load(bench);
    return id;
}

static void run_round(Bench *bench, Activity activity, int round, double figures[3])
{
    static GessoWalker walkers[MOST_WALKERS];
    const float time = (float)round / 30;
    for (size_t i = 0; i < bench->walker_count; i++) {
        const vec3s way = gesso_direction(137.5f * (float)i + 20 * time, 0);
        walkers[i] = (GessoWalker){.position = gesso_vec3_add_scaled(bench->target, way, 4 + (float)(i % 5)),
                                   .speed = 3,
                                   .walked = 3 * time + (float)i};
        walkers[i].position.y = 0;
    }
    const GessoNodeId selected = activity == DRAGGING ? move_box(bench, round) : (GessoNodeId){0};
    const GessoLevelMoment run = {time, true, walkers, .walker_count = bench->walker_count};
    g_autoptr(GessoScene) scene = gesso_scene_new();
    const vec3s back = glms_vec3_rotate(glms_vec3_sub(bench->eye, bench->target), activity == ORBITING ? time : 0,
                                        gesso_vec3(0, 1, 0));
    scene->quality = bench->quality;
    scene->camera.field_of_view = 50;
    gesso_vec3_store(bench->target, scene->camera.target);
    gesso_vec3_store(glms_vec3_add(bench->target, back), scene->camera.eye);

    figures[0] = -read_clock(CLOCK_THREAD_CPUTIME_ID);
    gesso_scenery_stage(bench->scenery, scene, bench->geometry, activity == PLAYING ? &run : NULL,
                        &(GessoSceneryOptions){.selected = &selected, .selected_count = activity == DRAGGING});
    figures[0] += read_clock(CLOCK_THREAD_CPUTIME_ID);
    figures[1] = -read_clock(CLOCK_MONOTONIC);
    figures[2] = -read_clock(CLOCK_PROCESS_CPUTIME_ID);
    gesso_picture_begin(bench->picture, scene, WIDTH, HEIGHT);
    if (!gesso_picture_add_sample(bench->picture, NULL))
        g_error("the level cannot be drawn");
    figures[1] += read_clock(CLOCK_MONOTONIC);
    figures[2] += read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

static int compare_numbers(const void *first, const void *second)
{
    return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

static void measure(Bench *bench, Activity activity)
{
    double figures[3][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double three[3];
        run_round(bench, activity, round, three);
        for (int i = 0; i < 3; i++)
            figures[i][round] = three[i];
    }
    for (int i = 0; i < 3; i++) {
        qsort(figures[i], ROUNDS, sizeof(double), compare_numbers);
        printf("%.2f%c", figures[i][ROUNDS / 2], i < 2 ? ' ' : '\n');
    }
}

static vec3s read_place(const char *text)
{
    g_autofree char *spaced = g_strdelimit(g_strdup(text), ",", ' ');
    g_autoptr(GArray) points = gesso_points_parse(spaced, 3);
    return g_array_index(points, vec3s, 0);
}

int main(int argc, char **argv)
{
    g_auto(GessoGraphics) graphics = {0};
    const GessoRun run = {0};
    if (argc < 4 || !gesso_graphics_start(&graphics, NULL))
        return 2;
    g_autofree char *path = g_canonicalize_filename(argv[1], NULL);
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, NULL);
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    g_autoptr(GessoLevelSupplies) supplies = gesso_level_supplies_new(&run, &graphics);
    g_autoptr(GessoScenery) scenery = gesso_scenery_new(gesso_level_supplies_get_supplier(supplies));
    g_autoptr(GessoPicture) picture = gesso_picture_new(graphics.renderer);
    Bench bench = {path,
                   root,
                   loader,
                   supplies,
                   NULL,
                   scenery,
                   picture,
                   read_place(argv[2]),
                   read_place(argv[3]),
                   argc > 4 ? MIN(strtoul(argv[4], NULL, 10), MOST_WALKERS) : 0,
                   argc > 5 ? MIN(strtoul(argv[5], NULL, 10), GESSO_QUALITY_LOW) : 0};
    load(&bench);
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        measure(&bench, activity);
    gesso_geometry_unref(bench.geometry);
    return 0;
}
