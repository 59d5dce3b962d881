/* `nav bake`, `nav path` and `nav why`. */
#include "editor/cli/flags.h"
#include "editor/cli/json.h"
#include "editor/cli/nav-ground.h"
#include "resources/core/paths.h"
#include "runtime/navigation/file.h"
#include "runtime/navigation/path.h"
#include "runtime/navigation/why.h"

#include <glib/gstdio.h>

static char *given_from, *given_to, *given_at;
static vec3s from, to, at;

static char *read_point(const char *flag, const char *given, vec3s *point)
{
    double numbers[3];
    if (!given || !gesso_flag_read_numbers(given, numbers, 3) ||
        fabs(numbers[0]) + fabs(numbers[1]) + fabs(numbers[2]) > 1e9)
        return g_strdup_printf("--%s X,Y,Z is needed: three numbers, in metres", flag);
    *point = (vec3s){{(float)numbers[0], (float)numbers[1], (float)numbers[2]}};
    return NULL;
}

static double round_to(double number, double steps)
{
    return round(number * steps) / steps + 0.0;
}

/* ---- nav bake */

static bool is_same_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static char *find_bake_fault(const GessoRun *run)
{
    if (is_same_file(run->operands[0], run->output))
        return g_strdup("-o names the file that is to be baked");
    return gesso_nav_ground_read_options();
}

static void add_count(GessoRun *run, const char *key, uint32_t count)
{
    gesso_json_add_count(run->json, key, count);
    g_string_append_printf(run->text, "%s: %u\n", key, count);
}

static void run_bake(GessoRun *run)
{
    g_auto(GessoNavGround) ground = {0};
    if (!gesso_nav_ground_load(&ground, run))
        return;
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    g_autoptr(GessoNavMesh) mesh = gesso_nav_ground_bake(&ground, findings);
    gesso_level_report(gesso_geometry_get_level(ground.geometry), findings, run->problems);
    if (!mesh || !gesso_nav_mesh_save(mesh, run->output, run->problems))
        return;
    const GessoNavFacts *facts = gesso_nav_mesh_get_facts(mesh);
    add_count(run, "polygons", facts->polygons);
    add_count(run, "tiles", facts->tiles);
    add_count(run, "islands", facts->islands);
    add_count(run, "links", facts->links);
    gesso_json_add_number(run->json, "walkable_area", round_to(facts->walkable_area, 100));
    g_string_append_printf(run->text, "walkable area: %.1f m²\n", facts->walkable_area);
}

const GessoCliCommand gesso_command_nav_bake = {
    .name = "nav bake",
    .usage = "LEVEL_OR_MODEL",
    .summary = "Bake a nav-mesh, as a Detour tile set",
    .example = "nav bake yard.level.xml --agent Soldier -o yard.nav",
    .fewest_operands = 1,
    .most_operands = 1,
    .shared_options = GESSO_NEEDS_OUTPUT,
    .options = gesso_nav_ground_options,
    .find_usage_fault = find_bake_fault,
    .run = run_bake,
};

/* ---- nav path */

static char *find_path_fault(const GessoRun *run)
{
    char *fault = read_point("from", given_from, &from);
    return fault ? fault : read_point("to", given_to, &to);
}

static void add_points(GessoRun *run, const char *key, const GArray *corners)
{
    gesso_json_begin_array(run->json, key);
    for (guint i = 0; i < corners->len; i++) {
        const vec3s point = g_array_index(corners, GessoNavCorner, i).point;
        json_builder_begin_array(run->json);
        for (int axis = 0; axis < 3; axis++)
            json_builder_add_double_value(run->json, round_to(point.raw[axis], 1024));
        json_builder_end_array(run->json);
    }
    json_builder_end_array(run->json);
}

static void run_path(GessoRun *run)
{
    static const char *const outcomes[] = {"The end can be reached", "No way leads to the end; this comes nearest",
                                           "The start is more than 2 m from the nav-mesh",
                                           "The end is more than 2 m from the nav-mesh"};
    g_autofree char *file = gesso_path_from_argument(run->operands[0]);
    g_autoptr(GessoNavMesh) mesh = gesso_nav_mesh_load(file, run->problems);
    if (!mesh)
        return;
    g_autoptr(GessoNavPath) path = gesso_nav_path_find(mesh, from, to);
    gesso_json_add_boolean(run->json, "reachable", path->outcome == GESSO_NAV_REACHED);
    gesso_json_add_number(run->json, "length", round_to(path->corner_length, 1000));
    gesso_json_add_number(run->json, "ground_length", round_to(path->length, 1000));
    gesso_json_add_text(run->json, "message", outcomes[path->outcome]);
    g_string_append_printf(run->text, "%s.\nlength over the ground: %.2f m\n", outcomes[path->outcome], path->length);
    add_points(run, "points", path->corners);
    add_points(run, "ground_points", path->trail);
    for (guint i = 0; i < path->trail->len; i++) {
        const GessoNavCorner *corner = &g_array_index(path->trail, GessoNavCorner, i);
        g_string_append_printf(run->text, "%.2f %.2f %.2f%s\n", corner->point.x, corner->point.y, corner->point.z,
                               corner->jumps ? "  jump" : "");
    }
}

const GessoCliCommand gesso_command_nav_path = {
    .name = "nav path",
    .usage = "NAV",
    .summary = "Find the cheapest way over a baked nav-mesh",
    .example = "nav path yard.nav --from -10,0,0 --to 10,0,0 --json",
    .fewest_operands = 1,
    .most_operands = 1,
    .options =
        (const GOptionEntry[]){
            {"from", 0, 0, G_OPTION_ARG_FILENAME, &given_from, "Where it begins, within 2 m of the mesh", "X,Y,Z"},
            {"to", 0, 0, G_OPTION_ARG_FILENAME, &given_to, "Where it ends, likewise", "X,Y,Z"},
            {0},
        },
    .find_usage_fault = find_path_fault,
    .run = run_path,
};

/* ---- nav why */

static char *find_why_fault(const GessoRun *run)
{
    char *fault = read_point("at", given_at, &at);
    return fault ? fault : gesso_nav_ground_read_options();
}

static void run_why(GessoRun *run)
{
    g_auto(GessoNavGround) ground = {0};
    if (!gesso_nav_ground_load(&ground, run))
        return;
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    if (!gesso_nav_can_bake(ground.geometry, ground.agent, findings)) {
        gesso_level_report(gesso_geometry_get_level(ground.geometry), findings, run->problems);
        return;
    }
    g_autoptr(GessoNavMesh) mesh = gesso_nav_ground_bake(&ground, NULL);
    g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(ground.geometry, ground.agent, mesh, at);
    gesso_json_add_boolean(run->json, "walkable", answer->is_walkable);
    if (answer->reason == GESSO_NAV_NO_REASON)
        gesso_json_add_null(run->json, "reason");
    else
        gesso_json_add_text(run->json, "reason", gesso_nav_reason_get_name(answer->reason));
    gesso_json_add_text(run->json, "message", answer->message);
    g_string_append_printf(run->text, "%s\n", answer->message);
}

const GessoCliCommand gesso_command_nav_why = {
    .name = "nav why",
    .usage = "LEVEL_OR_MODEL",
    .summary = "Say why an agent cannot stand somewhere",
    .example = "nav why yard.level.xml --at 0,0,4",
    .fewest_operands = 1,
    .most_operands = 1,
    .options =
        (const GOptionEntry[]){
            {"at", 0, 0, G_OPTION_ARG_FILENAME, &given_at, "On the ground, or up to 2 m above it", "X,Y,Z"},
            {0},
        },
    .more_options = gesso_nav_ground_options,
    .find_usage_fault = find_why_fault,
    .run = run_why,
};
