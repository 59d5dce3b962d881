/* Times the sky at 1280 x 720, with no window. Each row is the median of frames that are staged and drawn, the rows in
 * turn. It is given in milliseconds, and then in those of all processors. */
#include "editor/cli/sources/level-supplies.h"
#include "resources/xml/xml.h"
#include "runtime/scenery/scenery.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, WARMING = 2, ROUNDS = 21 };

/* The lower half of the picture is ground, most of it far enough to be hazed. */
#define GROUND "<box position='0 -0.5 0' size='20000 1 20000'/><sun shadows='false'/>"

static const struct {
    const char *title, *sky;
    double hours; /* From each frame to the next. */
} rows[] = {
    {"With no sky entity", "", 0},
    {"A clear day, no haze", "<sky clouds='0' distance-haze='0'/>", 0},
    {"A clear day", "<sky clouds='0'/>", 0},
    {"With clouds", "<sky/>", 0},
    {"With clouds, by night", "<sky time='23'/>", 0},
    {"A new time in each frame", "<sky/>", 0.05},
};

typedef struct {
    GessoGeometry *geometry;
    GessoScenery *scenery;
    GessoPicture *picture;
    double figures[2][WARMING + ROUNDS];
} Trial;

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static Trial start_trial(const char *sky, GessoLevelSupplies *supplies, GessoRenderer *renderer)
{
    g_autofree char *text = g_strconcat("<level version='1'>" GROUND, sky, "</level>", NULL);
    g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, NULL);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, "/sky.level.xml", NULL);
    return (Trial){.geometry = gesso_geometry_new(level, gesso_level_supplies_find_model, supplies, NULL),
                   .scenery = gesso_scenery_new(gesso_level_supplies_get_supplier(supplies)),
                   .picture = gesso_picture_new(renderer)};
}

static void time_frame(Trial *trial, int round, double hours)
{
    const double wall = read_clock(CLOCK_MONOTONIC);
    const double processor = read_clock(CLOCK_PROCESS_CPUTIME_ID);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    scene->camera = (GessoCamera){.eye = {0, 100, 0}, .target = {-10, 100, 0}, .field_of_view = 50};
    gesso_scenery_stage(trial->scenery, scene, trial->geometry, &(GessoLevelMoment){.hours_on = round * hours}, NULL);
    gesso_picture_begin(trial->picture, scene, WIDTH, HEIGHT);
    if (!gesso_picture_add_sample(trial->picture, NULL))
        g_error("the level cannot be drawn");
    trial->figures[0][round] = read_clock(CLOCK_MONOTONIC) - wall;
    trial->figures[1][round] = read_clock(CLOCK_PROCESS_CPUTIME_ID) - processor;
}

static int compare_numbers(const void *first, const void *second)
{
    return (*(const double *)first > *(const double *)second) - (*(const double *)first < *(const double *)second);
}

static void end_trial(Trial *trial, const char *title)
{
    for (int i = 0; i < 2; i++)
        qsort(trial->figures[i] + WARMING, ROUNDS, sizeof(double), compare_numbers);
    printf("%-28s %8.2f (%6.1f)\n", title, trial->figures[0][WARMING + ROUNDS / 2],
           trial->figures[1][WARMING + ROUNDS / 2]);
    gesso_picture_free(trial->picture);
    gesso_scenery_free(trial->scenery);
    gesso_geometry_unref(trial->geometry);
}

int main(void)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoRun run = {.problems = problems};
    g_auto(GessoGraphics) graphics = {0};
    if (!gesso_graphics_start(&graphics, problems))
        return 1;
    g_autoptr(GessoLevelSupplies) supplies = gesso_level_supplies_new(&run, &graphics);
    Trial trials[G_N_ELEMENTS(rows)];
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        trials[i] = start_trial(rows[i].sky, supplies, graphics.renderer);
    for (int round = 0; round < WARMING + ROUNDS; round++)
        for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
            time_frame(&trials[i], round, rows[i].hours);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        end_trial(&trials[i], rows[i].title);
    return 0;
}
