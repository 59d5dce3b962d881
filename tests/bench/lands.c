/* Flies over terrains as the editor draws them, with no window.
 *   bench-lands sizes       times frames on maps of 1,024 and 4,096 samples, which take turns; each figure is a median
 *   bench-lands layers      times frames of the example levels, with their layers, at each quality
 *   bench-lands fly [FILE]  crosses a map of 16,384, and watches the process's memory. It writes FILE as a RAW map */
#include "runtime/render/land/lands.h"
#include "editor/cli/sources/level-supplies.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/render/land/streaming.h"
#include "runtime/scenery/scenery.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 960, HEIGHT = 600, FRAMES = 61, LARGEST = 16384, FLYING_FRAMES = 600, MOST_MIB = 256 };

#define MOST_GROWTH 1.5

typedef struct {
    GessoGraphics *graphics;
    GessoLevelSupplies *supplies;
    GessoScenery *scenery;
} Bench;

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static double read_resident_mib(void)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/self/statm", &text, NULL, NULL))
        g_error("the process's memory cannot be read");
    return g_ascii_strtod(strchr(text, ' '), NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

static GessoScene *stage_text(const Bench *bench, const char *text)
{
    g_autofree char *path = gesso_path_in_examples("levels/flight.level.xml");
    g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, NULL);
    g_autoptr(GessoLevelLoader) loader = gesso_level_loader_new();
    g_autoptr(GessoLevel) level = gesso_level_loader_load(loader, root, path, NULL);
    g_autoptr(GessoGeometry) geometry =
        gesso_geometry_new(level, gesso_level_supplies_find_model, bench->supplies, NULL);
    GessoScene *scene = gesso_scene_new();
    gesso_scenery_stage(bench->scenery, scene, geometry, NULL, NULL);
    if (!scene->lands)
        g_error("the terrain cannot be drawn");
    return scene;
}

static GessoScene *stage(const Bench *bench, const char *properties)
{
    g_autofree char *text = g_strdup_printf(
        "<level version='1'><sky time='16'/><terrain lowest='0' highest='200' %s/></level>", properties);
    return stage_text(bench, text);
}

static void draw(GessoPicture *picture, GessoScene *scene, int width, int height)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_picture_begin(picture, scene, width, height);
    if (!gesso_picture_add_sample(picture, problems))
        g_error("%s", gesso_diagnostics_format(problems));
}

/* Along the diagonal, that far above the ground, and looking down enough that it fills most of the picture. */
static void draw_from(GessoPicture *picture, const GessoScene *staged, float along, float height)
{
    float ground = 0;
    gesso_terrain_find_height(staged->lands->each[0].terrain, along, along, &ground, NULL);
    g_autoptr(GessoScene) scene = gesso_scene_copy(staged);
    scene->camera =
        (GessoCamera){{along, ground + height, along}, {along + 7, ground + height - 3, along + 7}, 60, false};
    draw(picture, scene, WIDTH, HEIGHT);
}

static int compare_numbers(const void *first, const void *second)
{
    return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

static double take_median(double *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    return numbers[count / 2];
}

/* Each has a renderer of its own. They wait for their pages, so the times include making those. */
static void compare_sizes(const Bench *bench, float height)
{
    enum { MAPS = 3 };
    static const int maps[MAPS][2] = {{1024, 1024}, {4096, 1024}, {4096, 4096}};
    struct {
        GessoRenderer *renderer;
        GessoPicture *picture;
        GessoScene *scene;
        double wall[FRAMES], processor[FRAMES];
    } runs[MAPS];
    for (int i = 0; i < MAPS; i++) {
        g_autofree char *properties =
            g_strdup_printf("shape='mountains' resolution='%d' size='%d'", maps[i][0], maps[i][1]);
        runs[i].renderer = gesso_renderer_new(NULL);
        runs[i].picture = gesso_picture_new(runs[i].renderer);
        runs[i].scene = stage(bench, properties);
    }
    for (int turn = 0; turn < MAPS * FRAMES; turn++) {
        const int frame = turn / MAPS;
        const double wall = read_clock(CLOCK_MONOTONIC);
        const double processor = read_clock(CLOCK_PROCESS_CPUTIME_ID);
        draw_from(runs[turn % MAPS].picture, runs[turn % MAPS].scene, 3 * (float)frame - 200, height);
        runs[turn % MAPS].wall[frame] = read_clock(CLOCK_MONOTONIC) - wall;
        runs[turn % MAPS].processor[frame] = read_clock(CLOCK_PROCESS_CPUTIME_ID) - processor;
    }
    for (int i = 0; i < MAPS; i++) {
        const double wall = take_median(runs[i].wall, FRAMES);
        const double growth = wall / take_median(runs[0].wall, FRAMES);
        printf("%g m above a map of %d samples and %d m, %d x %d: %.1f ms (%.1f of processor time)", height, maps[i][0],
               maps[i][1], WIDTH, HEIGHT, wall, take_median(runs[i].processor, FRAMES));
        if (i > 0)
            printf(", %.2f times (at most %g: %s)", growth, MOST_GROWTH, growth <= MOST_GROWTH ? "met" : "MISSED");
        printf("\n");
        gesso_picture_free(runs[i].picture);
        gesso_renderer_free(runs[i].renderer);
        gesso_scene_unref(runs[i].scene);
    }
}

/* The camera creeps along, so that nothing is kept from one frame to the next. */
static void compare_qualities(const Bench *bench, const char *name, const char *place, GessoCamera camera)
{
    enum { SMALL_WIDTH = 640, SMALL_HEIGHT = 400, FEW_FRAMES = 11 };
    static const char *const qualities[GESSO_QUALITY_COUNT] = {"high", "medium", "low"};
    g_autofree char *file = g_strdup_printf("levels/%s.level.xml", name);
    g_autofree char *path = gesso_path_in_examples(file);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("%s cannot be read", path);
    g_autoptr(GessoScene) staged = stage_text(bench, text);
    g_autoptr(GessoPicture) picture = gesso_picture_new(bench->graphics->renderer);
    printf("%s %s, %d x %d, in ms (and of processor time):", name, place, SMALL_WIDTH, SMALL_HEIGHT);
    for (GessoQuality quality = 0; quality < GESSO_QUALITY_COUNT; quality++) {
        double wall[FEW_FRAMES];
        double processor[FEW_FRAMES];
        for (int frame = 0; frame < FEW_FRAMES; frame++) {
            g_autoptr(GessoScene) scene = gesso_scene_copy(staged);
            camera.eye[0] += 0.01f;
            scene->camera = camera;
            scene->quality = quality;
            wall[frame] = -read_clock(CLOCK_MONOTONIC);
            processor[frame] = -read_clock(CLOCK_PROCESS_CPUTIME_ID);
            draw(picture, scene, SMALL_WIDTH, SMALL_HEIGHT);
            wall[frame] += read_clock(CLOCK_MONOTONIC);
            processor[frame] += read_clock(CLOCK_PROCESS_CPUTIME_ID);
        }
        printf(" %s %.1f (%.1f)", qualities[quality], take_median(wall, FEW_FRAMES),
               take_median(processor, FEW_FRAMES));
    }
    printf("\n");
}

static void write_map(const char *path)
{
    static double waves[LARGEST];
    static uint16_t row[LARGEST];
    for (int i = 0; i < LARGEST; i++)
        waves[i] = 0.8 * sin(i / 190.0) + 0.17 * sin(i / 37.0) + 0.03 * sin(i / 5.0);
    FILE *file = fopen(path, "wb");
    for (int z = 0; file && z < LARGEST; z++) {
        for (int x = 0; x < LARGEST; x++)
            row[x] = GUINT16_TO_LE((uint16_t)(32768 + 16000 * (waves[x] + waves[z])));
        if (fwrite(row, sizeof row, 1, file) != 1)
            g_error("%s cannot be written", path);
    }
    if (!file || fclose(file) != 0)
        g_error("%s cannot be written", path);
}

/* The memory before is that of the same picture of a tiny map, so with the same shaders and targets. */
static void fly(const Bench *bench, const char *path)
{
    GessoRenderer *renderer = bench->graphics->renderer;
    g_autoptr(GessoPicture) picture = gesso_picture_new(renderer);
    g_autoptr(GessoScene) tiny = stage(bench, "shape='mountains' resolution='17'");
    draw_from(picture, tiny, 0, 30);
    if (path)
        write_map(path);
    const double before = read_resident_mib();
    g_autofree char *properties = path ? g_markup_printf_escaped("shape='mountains' size='16384' file='%s'", path)
                                       : g_strdup("shape='mountains' size='16384' resolution='16384'");
    g_autoptr(GessoScene) scene = stage(bench, properties);
    double most = before;
    double times[FLYING_FRAMES];
    int late = 0;
    for (int frame = 0; frame < FLYING_FRAMES; frame++) {
        gesso_renderer_stream_land(renderer, frame > 0);
        const double began = read_clock(CLOCK_MONOTONIC);
        draw_from(picture, scene, 16000.0f * (float)frame / FLYING_FRAMES - 8000, 30);
        times[frame] = read_clock(CLOCK_MONOTONIC) - began;
        late += gesso_renderer_is_land_late(renderer);
        most = fmax(most, read_resident_mib());
    }
    printf(
        "23 km over a %s map of 16,384 in %d frames: %.1f ms each, %d with ground or shade still to come; the process "
        "grew by %.0f MiB (under %d: %s)\n",
        path ? "RAW" : "generated", FLYING_FRAMES, take_median(times, FLYING_FRAMES), late, most - before, MOST_MIB,
        most - before < MOST_MIB ? "met" : "MISSED");
    if (path)
        g_unlink(path);
}

int main(int argc, char **argv)
{
    g_auto(GessoGraphics) graphics = {0};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoRun run = {.problems = problems};
    if (!gesso_graphics_start(&graphics, problems))
        g_error("%s", gesso_diagnostics_format(problems));
    g_autoptr(GessoLevelSupplies) supplies = gesso_level_supplies_new(&run, &graphics);
    g_autoptr(GessoScenery) scenery = gesso_scenery_new(gesso_level_supplies_get_supplier(supplies));
    const Bench bench = {&graphics, supplies, scenery};
    if (argc > 1 && g_str_equal(argv[1], "fly")) {
        fly(&bench, argv[2]);
        return 0;
    }
    if (argc > 1 && g_str_equal(argv[1], "layers")) {
        compare_qualities(&bench, "terrain-alpine", "from the air",
                          (GessoCamera){{-1300, 480, 300}, {0, 300, 900}, 60, false});
        compare_qualities(&bench, "island", "from the beach", (GessoCamera){{12, 2.3f, 0}, {60, 2, 20}, 60, false});
        return 0;
    }
    compare_sizes(&bench, 2);
    compare_sizes(&bench, 100);
    return 0;
}
