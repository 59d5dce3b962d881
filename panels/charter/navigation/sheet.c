/* The nav-mesh as it is drawn: each island in a colour, costly ground in amber, and jumps as arcs. */
#include "panels/charter/navigation/navigator-private.h"
#include "panels/charter/scenery/level-scenery.h"
#include "runtime/navigation/arenas.h"
#include "runtime/navigation/place.h"

#define RIM 0.06F    /* Metres. */
#define RIBBON 0.05F /* To each side. */
#define FILL_ALPHA 0.26F
#define LIFT 0.06F /* To clear the edges of stairs. */
enum { ARC_STEPS = 16 };

typedef struct {
    GArray *positions, *colours;
    uint32_t home;
} Sheet;

/* The main island is always blue. Amber is left to areas, and orange to the selection. */
static vec3s get_island_colour(const Sheet *sheet, uint32_t island)
{
    static const vec3s colours[] = {
        {{0, 0.6F, 0.85F}},    {{0.55F, 0.35F, 1}},  {{0.35F, 0.85F, 0.25F}}, {{0.9F, 0.35F, 0.8F}},
        {{0.1F, 0.9F, 0.65F}}, {{0.8F, 0.9F, 0.2F}}, {{0.9F, 0.3F, 0.45F}},
    };
    return colours[island == sheet->home ? 0 : 1 + (island - (island > sheet->home)) % (G_N_ELEMENTS(colours) - 1)];
}

static void add_triangle(Sheet *sheet, const vec3s corners[3], vec3s colour, float alpha)
{
    const float painted[] = {colour.x, colour.y, colour.z, alpha};
    for (int i = 0; i < 3; i++) {
        const vec3s lifted = {{corners[i].x, corners[i].y + LIFT, corners[i].z}};
        g_array_append_val(sheet->positions, lifted);
        g_array_append_vals(sheet->colours, painted, G_N_ELEMENTS(painted));
    }
}

static void add_strip(Sheet *sheet, vec3s from, vec3s to, vec3s across, vec3s colour, float alpha)
{
    const vec3s far_from = glms_vec3_add(from, across), far_to = glms_vec3_add(to, across);
    add_triangle(sheet, (vec3s[]){from, to, far_to}, colour, alpha);
    add_triangle(sheet, (vec3s[]){from, far_to, far_from}, colour, alpha);
}

void gesso_nav_add_arc(GArray *points, vec3s from, vec3s to)
{
    const float rise = MIN(glms_vec3_distance(from, to) / 4, 3);
    for (int i = 0; i < ARC_STEPS; i++) {
        const float share = (float)i / ARC_STEPS;
        vec3s point = glms_vec3_lerp(from, to, share);
        point.y += 4 * rise * share * (1 - share);
        g_array_append_val(points, point);
    }
}

static void add_head(Sheet *sheet, vec3s tip, vec3s before, vec3s side, vec3s colour)
{
    const vec3s base = glms_vec3_add(tip, glms_vec3_scale_as(glms_vec3_sub(before, tip), 8 * RIBBON));
    const vec3s wing = glms_vec3_scale(side, 4);
    add_triangle(sheet, (vec3s[]){tip, glms_vec3_add(base, wing), glms_vec3_sub(base, wing)}, colour, 0.95F);
}

static void add_jump(Sheet *sheet, const GessoNavJump *jump)
{
    const vec3s colour = {{0.75F, 1, 0.95F}};
    const vec3s side =
        glms_vec3_scale_as((vec3s){{jump->from.z - jump->to.z, 0, jump->to.x - jump->from.x + 1e-4F}}, RIBBON);
    g_autoptr(GArray) arc = g_array_new(false, false, sizeof(vec3s));
    gesso_nav_add_arc(arc, jump->from, jump->to);
    g_array_append_val(arc, jump->to);
    const vec3s *points = (vec3s *)arc->data;
    for (int i = 0; i < ARC_STEPS; i++) {
        add_strip(sheet, glms_vec3_sub(points[i], side), glms_vec3_sub(points[i + 1], side), glms_vec3_scale(side, 2),
                  colour, 0.8F);
        add_strip(sheet, points[i], points[i + 1], (vec3s){{0, -RIBBON, 0}}, colour, 0.8F);
    }
    add_head(sheet, jump->to, points[ARC_STEPS - 1], side, colour);
    if (jump->is_two_way)
        add_head(sheet, jump->from, points[1], side, colour);
}

static void paint(Sheet *sheet, const GessoNavMesh *mesh)
{
    g_autoptr(GArray) triangles = gesso_nav_mesh_list_triangles(mesh), edges = gesso_nav_mesh_list_edges(mesh),
                      jumps = gesso_nav_mesh_list_jumps(mesh);
    for (guint i = 0; i < triangles->len; i++) {
        const GessoNavTriangle *triangle = &g_array_index(triangles, GessoNavTriangle, i);
        const float dearness = MIN(log2f(triangle->cost) / 5, 1);
        if (triangle->cost > 1)
            add_triangle(sheet, triangle->corners, (vec3s){{1, 0.72F - 0.3F * dearness, 0.1F}},
                         0.35F + 0.25F * dearness);
        else
            add_triangle(sheet, triangle->corners, get_island_colour(sheet, triangle->island), FILL_ALPHA);
    }
    for (guint i = 0; i < edges->len; i++) {
        const GessoNavEdge *edge = &g_array_index(edges, GessoNavEdge, i);
        add_strip(sheet, edge->from, edge->to, glms_vec3_scale(edge->outward, -RIM),
                  glms_vec3_scale(get_island_colour(sheet, edge->island), 0.7F), 0.85F);
    }
    for (guint i = 0; i < jumps->len; i++)
        add_jump(sheet, &g_array_index(jumps, GessoNavJump, i));
}

typedef struct {
    GessoNavMesh *mesh;
    GessoMesh *sheet;
    uint32_t home;
    bool is_on_terrain;
} Job;

static void make_sheet(void *data)
{
    Job *job = data;
    g_autoptr(GArray) positions = g_array_new(false, false, sizeof(vec3s)),
                      colours = g_array_new(false, false, sizeof(float));
    paint(&(Sheet){positions, colours, job->home}, job->mesh);
    job->sheet =
        gesso_mesh_new(GESSO_HAS_COLOUR | (job->is_on_terrain ? GESSO_HAS_NORMAL : 0), positions->len, positions->len);
    memcpy(job->sheet->streams[GESSO_STREAM_POSITION], positions->data, positions->len * sizeof(vec3s));
    memcpy(job->sheet->streams[GESSO_STREAM_COLOUR], colours->data, colours->len * sizeof(float));
    for (guint i = 0; i < positions->len; i++)
        job->sheet->indices[i] = i;
    for (guint i = 0; i < positions->len && job->is_on_terrain; i++)
        job->sheet->streams[GESSO_STREAM_NORMAL][3 * i + 1] = 1;
    gesso_mesh_update_bounds(job->sheet);
}

static void show(GessoNavigator *self, GessoMesh *sheet, uint64_t serial)
{
    g_clear_pointer(&self->sheet, gesso_mesh_unref);
    self->sheet = sheet;
    self->sheet_serial = serial;
    gesso_level_stage_redraw(self->stage);
}

/* The island of the player start, else of the first spawner that is on the mesh, else the largest. */
static uint32_t find_home(const GessoNavView *view)
{
    static const GessoEntityKind kinds[] = {GESSO_ENTITY_START, GESSO_ENTITY_SPAWNER};
    const GessoLevel *level = gesso_geometry_get_level(view->geometry);
    const GessoNavTerrain terrain = {view->geometry, view->agent, view->mesh};
    GessoNavSpot spot;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        for (const GessoEntity *const *entity = gesso_level_list(level, kinds[i]); *entity; entity++)
            if (gesso_nav_place_find_spot(&terrain, gesso_nav_place_of(*entity), NULL, &spot))
                return spot.island;
    return 0;
}

static void *prepare(gpointer owner)
{
    GessoNavigator *self = owner;
    GessoNavView view;
    if (!gesso_navigator_get_view(self, &view) || !view.mesh || !gesso_navigator_shows(self, "show-nav-mesh")) {
        if (self->sheet)
            show(self, NULL, 0);
        return NULL;
    }
    const uint32_t home = find_home(&view);
    if (gesso_nav_mesh_get_facts(view.mesh)->serial == self->sheet_serial && home == self->sheet_home)
        return NULL;
    return g_memdup2(&(Job){gesso_nav_mesh_ref(view.mesh), NULL, home, gesso_nav_has_terrain(view.geometry)},
                     sizeof(Job));
}

static void finish(gpointer owner, void *data)
{
    Job *job = data;
    ((GessoNavigator *)owner)->sheet_home = job->home;
    show(owner, gesso_mesh_ref(job->sheet), gesso_nav_mesh_get_facts(job->mesh)->serial);
}

static void free_job(void *data)
{
    Job *job = data;
    gesso_nav_mesh_unref(job->mesh);
    gesso_mesh_unref(job->sheet);
    g_free(job);
}

const GessoErrandKind gesso_errand_sheet = {"nav-sheet", prepare, make_sheet, finish, free_job};

void gesso_navigator_add_sheet(GessoScene *scene, gpointer self)
{
    GessoNavigator *navigator = self;
    if (navigator->session && navigator->sheet)
        gesso_level_scenery_add_overlay(gesso_level_scenery_of(navigator->session), scene, navigator->sheet);
}
