/* What a brush step and a whole stroke cost on maps of several sizes, which take turns. Needs a state folder. */
#include "runtime/level/editing/riders.h"
#include "runtime/level/editing/sculpting.h"
#include "runtime/level/editing/terrain-layers.h"
#include "runtime/terrain/editing/brush.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 7, STEPS = 24, STROKE_FRAMES = 120, FRAMES_PER_STORE = 15, MAPS = 4 };

#define MOST_GROWTH 1.25

typedef struct {
    const char *label;
    int samples;
    bool is_full; /* Every tile is sculpted. */
    GessoLevelDraft *draft;
} Map;

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double find_median(double times[ROUNDS])
{
    qsort(times, ROUNDS, sizeof *times, compare);
    return times[ROUNDS / 2];
}

static const GessoEntity *get_entity(const Map *map)
{
    return gesso_level_list(gesso_level_draft_get_level(map->draft), GESSO_ENTITY_TERRAIN)[0];
}

static void fill_with_tiles(const Map *map)
{
    const GessoEntity *entity = get_entity(map);
    const GessoBounds room = gesso_terrain_get_room(gesso_entity_get_terrain(entity));
    g_autoptr(GessoBrushStroke) stroke =
        gesso_brush_stroke_new(gesso_entity_get_terrain(entity), &(GessoBrush){GESSO_BRUSH_RAISE, 120, 1, .falloff = 1},
                               room.min[0] + 128, room.min[2] + 128);
    g_autoptr(GessoTerrain) kept = gesso_terrain_keep_tiles(gesso_brush_stroke_get_terrain(stroke), NULL);
    const int along = map->samples / GESSO_TILE_SIDE;
    g_autofree GessoPlacedTile *tiles = g_new(GessoPlacedTile, (size_t)along * along);
    for (int i = 0; i < along * along; i++)
        tiles[i] = (GessoPlacedTile){i % along, i / along, gesso_terrain_get_tile(kept, 0, 0)};
    g_autoptr(GessoTerrain) full = gesso_terrain_with_tiles(kept, tiles, (size_t)along * along);
    gesso_level_edit_sculpt(map->draft, entity->id, full, "Fill", NULL);
}

/* All have a sample for each metre, and tiles that meet at the origin. */
static void open_map(Map *map)
{
    g_autofree char *name = g_strdup_printf("%s.level.xml", map->label);
    g_autofree char *path = g_build_filename(g_get_user_state_dir(), name, NULL);
    g_autofree char *size = g_strdup_printf("%d", map->samples - 1);
    g_autofree char *resolution = g_strdup_printf("%d", map->samples);
    GessoNode *root = gesso_node_new("level");
    gesso_node_set(root, "version", "1");
    g_autoptr(GessoPropertyDocument) document =
        gesso_property_document_new_untitled(path, gesso_level_get_stock_schemas(), root);
    map->draft = gesso_level_draft_new(document, NULL);
    const GessoNodeId id = gesso_level_edit_add(
        map->draft, (GessoNodeId){0}, "terrain",
        (const char *const[]){"size", size, "resolution", resolution, "highest", "900", NULL}, NULL);
    gesso_level_edit_add_stock_layers(map->draft, id);
    if (map->is_full)
        fill_with_tiles(map);
}

/* Milliseconds of the processor for a dab and the terrain that shows it. */
static double time_step(const Map *map, GessoBrushKind kind, float radius)
{
    const GessoBrush brush = {kind, radius, 0.3F, 0.7F, .bump_size = 16, .paint = 1, .keys = {1, 2, 3, 4}};
    g_autoptr(GessoBrushStroke) stroke =
        gesso_brush_stroke_new(gesso_entity_get_terrain(get_entity(map)), &brush, 0, 0);
    const double began = read_clock(CLOCK_THREAD_CPUTIME_ID);
    for (int step = 1; step <= STEPS; step++) {
        gesso_brush_stroke_move(stroke, (float)(step % 2) * radius / GESSO_DABS_PER_RADIUS, 0, 1e-6);
        gesso_brush_stroke_get_terrain(stroke);
    }
    return (read_clock(CLOCK_THREAD_CPUTIME_ID) - began) / STEPS;
}

typedef struct {
    double whole, writing, editing;
} StrokeTimes;

/* As Charter does it, but with the tiles written on this thread. Each is undone, and differs from the last. */
static StrokeTimes time_stroke(const Map *map, int round)
{
    GessoDocument *document = GESSO_DOCUMENT(gesso_level_draft_get_document(map->draft));
    const GessoNodeId id = get_entity(map)->id;
    g_autoptr(GessoGeometry) before = gesso_geometry_new(gesso_level_draft_get_level(map->draft), NULL, NULL, NULL);
    g_autoptr(GessoTerrain) kept = gesso_terrain_ref(gesso_entity_get_terrain(get_entity(map)));
    g_autoptr(GessoTerrain) handed = gesso_terrain_ref(kept);
    const GessoBrush brush = {GESSO_BRUSH_RAISE, 32, 0.3F + 0.01F * (float)round + 1e-6F * (float)map->samples,
                              .falloff = 0.7F};
    StrokeTimes times = {.whole = -read_clock(CLOCK_MONOTONIC)};
    g_autoptr(GessoBrushStroke) stroke = gesso_brush_stroke_new(kept, &brush, -180, 0);
    gesso_document_begin(document, "Raise Ground");
    for (int frame = 1; frame <= STROKE_FRAMES; frame++) {
        gesso_brush_stroke_move(stroke, 3 * (float)frame - 180, 0, 1.0 / 60);
        GessoTerrain *latest = gesso_brush_stroke_get_terrain(stroke);
        if (frame % FRAMES_PER_STORE != 0)
            continue;
        const double began = read_clock(CLOCK_MONOTONIC);
        g_autoptr(GArray) changes = gesso_terrain_list_changes(latest, handed);
        g_autoptr(GessoTerrain) loose =
            gesso_terrain_with_tiles(kept, (const GessoPlacedTile *)(void *)changes->data, changes->len);
        gesso_terrain_unref(kept);
        gesso_terrain_unref(handed);
        kept = gesso_terrain_keep_tiles(loose, NULL);
        handed = gesso_terrain_ref(latest);
        const double written = read_clock(CLOCK_MONOTONIC);
        gesso_level_edit_sculpt(map->draft, id, kept, "Sculpt", NULL);
        gesso_level_edit_follow_ground(map->draft, before, id, latest);
        gesso_geometry_unref(gesso_geometry_new(gesso_level_draft_get_level(map->draft), NULL, NULL, before));
        times.writing += (written - began) * FRAMES_PER_STORE / STROKE_FRAMES;
        times.editing += (read_clock(CLOCK_MONOTONIC) - written) * FRAMES_PER_STORE / STROKE_FRAMES;
    }
    gesso_document_commit(document);
    times.whole += read_clock(CLOCK_MONOTONIC);
    gesso_document_undo(document);
    return times;
}

static void print_row(const char *label, double times[MAPS][ROUNDS], bool is_judged)
{
    double most = 0;
    printf("  %-46s", label);
    for (int i = 0; i < MAPS; i++) {
        printf("%14.3f", find_median(times[i]));
        most = MAX(most, find_median(times[i]) / find_median(times[0]));
    }
    printf("  x%.2f %s\n", most, !is_judged ? "" : most <= MOST_GROWTH ? "met" : "MISSED");
}

static void report_steps(const Map *maps, GessoBrushKind kind, const char *name, float radius)
{
    double times[MAPS][ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < MAPS; i++)
            times[i][round] = time_step(&maps[i], kind, radius);
    g_autofree char *label = g_strdup_printf("step: %s, radius %.0f samples", name, radius);
    print_row(label, times, true);
}

static void report_strokes(const Map *maps)
{
    double times[3][MAPS][ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < MAPS; i++) {
            const StrokeTimes stroke = time_stroke(&maps[i], round);
            times[0][i][round] = stroke.whole;
            times[1][i][round] = stroke.writing;
            times[2][i][round] = stroke.editing;
        }
    print_row("a stroke of 2 s and 360 m, stored 8 times", times[0], false);
    print_row("  each store: writing tiles (on a thread)", times[1], false);
    print_row("  each store: the edit and the level's reload", times[2], false);
}

int main(void)
{
    static const char *const names[] = {"raise", NULL, "smooth", "flatten", "noise", NULL, "paint", NULL, "blend"};
    Map maps[MAPS] = {{"1024", .samples = 1025},
                      {"4096", .samples = 4097},
                      {"16384", .samples = 16385},
                      {"16384, full", 16385, .is_full = true}};
    printf("%-48s", "Brushes, median milliseconds");
    for (int i = 0; i < MAPS; i++) {
        open_map(&maps[i]);
        printf("%14s", maps[i].label);
    }
    printf("\n");
    for (GessoBrushKind kind = 0; kind < GESSO_BRUSH_KIND_COUNT; kind++)
        for (int radius = 32; names[kind] && radius <= GESSO_BRUSH_MOST_RADIUS; radius *= 8)
            report_steps(maps, kind, names[kind], (float)radius);
    report_strokes(maps);
    for (int i = 0; i < MAPS; i++)
        gesso_level_draft_free(maps[i].draft);
    return 0;
}
