/* Bakes a 500 m square with 400 boxes, in turns with Recast's solo build, and then moves one box at a time.
 * Prints a line for each run: its name, milliseconds, milliseconds of processor time, polygons and square metres. */
#include "resources/xml/xml.h"
#include "runtime/navigation/bake.h"
#include "tests/runtime/navigation/peer.h"

#include <stdio.h>
#include <time.h>

#define PATH "/square.level.xml"
enum { ROWS = 20, ROUNDS = 5, MOVES = 9 };

static const char coarse[] = "radius='0.6' height='2' climb='0.9' cell-size='0.3' cell-height='0.2'";
static const char fine[] = "radius='0.3' height='1.8' climb='0.4'";

typedef struct {
    double wall, processor;
} Clocks;

static Clocks read_clocks(void)
{
    return (Clocks){(double)g_get_monotonic_time() / 1e3, (double)clock() * 1e3 / CLOCKS_PER_SEC};
}

static void tell(const char *name, Clocks began, uint32_t polygons, double area)
{
    const Clocks now = read_clocks();
    printf("%s %.3f %.3f %u %.0f\n", name, now.wall - began.wall, now.processor - began.processor, polygons, area);
}

/* The box `moved`, if there is one, stands 3 m from its place. */
static GessoGeometry *make_square(const char *agent, int moved)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "<level version='1'><agent %s/><box position='250 -0.5 250' size='500 1 500'/>", agent);
    for (int i = 0; i < ROWS * ROWS; i++) {
        const int row = i / ROWS;
        const double x = 12.5 + 25 * (i % ROWS) + g_rand_double_range(random, -5, 5) + (i == moved ? 3 : 0);
        const double z = 12.5 + 25 * row + g_rand_double_range(random, -5, 5);
        const double width = g_rand_double_range(random, 2, 12), depth = g_rand_double_range(random, 2, 12);
        const double height = g_rand_double_range(random, 2, 6);
        g_string_append_printf(text, "<box position='%f %f %f' size='%f %f %f'/>", x, height / 2, z, width, height,
                               depth);
    }
    g_string_append(text, "</level>");
    g_autoptr(GessoNode) root = gesso_xml_parse(text->str, PATH, NULL);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, PATH, NULL);
    return gesso_geometry_new(level, NULL, NULL, NULL);
}

/* Of the floor it takes only the top, so that Recast has a flat square: 4802 triangles in all. */
static void add_corners(const vec3s corners[3], const GessoSolid *solid, void *array)
{
    if (MIN(MIN(corners[0].y, corners[1].y), corners[2].y) > -0.5)
        g_array_append_vals(array, corners, 3);
}

static GessoNavMesh *time_bake(const char *name, const GessoGeometry *geometry, const GessoNavMesh *earlier,
                               int threads)
{
    const GessoEntity *agent = gesso_level_find_agent(gesso_geometry_get_level(geometry), NULL);
    const Clocks began = read_clocks();
    GessoNavMesh *mesh = gesso_nav_bake(geometry, agent, earlier, &(GessoNavOptions){.threads = threads}, NULL);
    tell(name, began, gesso_nav_mesh_get_facts(mesh)->polygons, gesso_nav_mesh_get_facts(mesh)->walkable_area);
    return mesh;
}

static void time_moves(const char *name, const char *agent, const GessoNavMesh *earlier, int round)
{
    for (int i = 0; i < MOVES; i++) {
        g_autoptr(GessoGeometry) geometry = make_square(agent, (round * MOVES + i) * 37 % (ROWS * ROWS));
        gesso_nav_mesh_unref(time_bake(name, geometry, earlier, 0));
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GessoGeometry) square = make_square(coarse, -1), fine_square = make_square(fine, -1);
    g_autoptr(GArray) corners = g_array_new(false, false, sizeof(vec3s));
    gesso_geometry_visit_triangles(square, (float[]){-1e3, -1e3, -1e3}, (float[]){1e3, 1e3, 1e3}, add_corners, corners);
    const int rounds = argc > 1 ? (int)g_ascii_strtoll(argv[1], NULL, 10) : ROUNDS;
    for (int round = 0; round < rounds; round++) {
        const Clocks began = read_clocks();
        const PeerFacts solo = peer_bake_solo((float *)corners->data, (int)corners->len / 3);
        tell("solo", began, solo.polygons, solo.area);
        g_autoptr(GessoNavMesh) mesh = time_bake("bake", square, NULL, 0);
        gesso_nav_mesh_unref(time_bake("one-thread", square, NULL, 1));
        time_moves("move", coarse, mesh, round);
    }
    g_autoptr(GessoNavMesh) mesh = time_bake("fine", fine_square, NULL, 0);
    time_moves("fine-move", fine, mesh, 0);
    return 0;
}
