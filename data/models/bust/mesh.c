/* Finds the figure's surface in a grid (Gibson's surface nets), and bakes what skin.fx needs by rays through it. */
#include "data/models/bust/bust.h"

#include <meshoptimizer.h>

#define CELL 0.1f
enum { ACROSS = 256, HIGH = 344, DEEP = 224, BLOCK = 4, RAYS = 96 };

static const int sides[3] = {ACROSS, HIGH, DEEP};
static const int strides[3] = {1, ACROSS, (ACROSS * HIGH)};
static const vec3s origin = {{-CELL * (ACROSS - 1) / 2, FIGURE_BOTTOM - 0.45f, -11}};

static float distances[ACROSS * HIGH * DEEP];
static unsigned vertex_of_cell[ACROSS * HIGH * DEEP]; /* Counting from 1. */

static vec3s get_place(int cell)
{
    const int row = cell / ACROSS % HIGH;
    const int layer = cell / strides[2];
    return gesso_vec3_add_scaled(origin, gesso_vec3(cell % ACROSS, row, layer), CELL);
}

/* A block that is far from the surface has one value. */
static void fill_block(int first)
{
    const float middle = figure_distance(glms_vec3_adds(get_place(first), CELL * (BLOCK - 1) / 2));
    for (int i = 0; i < BLOCK * BLOCK * BLOCK; i++) {
        const int cell = first + i % BLOCK + i / BLOCK % BLOCK * strides[1] + i / (BLOCK * BLOCK) * strides[2];
        distances[cell] = fabsf(middle) > 1.7f * BLOCK * CELL ? middle : figure_distance(get_place(cell));
    }
}

static void fill_grid(void)
{
    for (int z = 0; z < DEEP; z += BLOCK)
        for (int y = 0; y < HIGH; y += BLOCK)
            for (int x = 0; x < ACROSS; x += BLOCK)
                fill_block(x + y * strides[1] + z * strides[2]);
}

static vec3s find_slope(vec3s place, float step)
{
    vec3s slope;
    for (int axis = 0; axis < 3; axis++) {
        vec3s aside = {0};
        aside.raw[axis] = step;
        const float rise = figure_distance(glms_vec3_add(place, aside)) - figure_distance(glms_vec3_sub(place, aside));
        slope.raw[axis] = rise / (2 * step);
    }
    return slope;
}

static unsigned get_vertex(Bust *bust, int cell)
{
    if (vertex_of_cell[cell])
        return vertex_of_cell[cell] - 1;
    const vec3s middle = glms_vec3_adds(get_place(cell), CELL / 2);
    const vec3s slope = find_slope(middle, CELL / 2);
    const float gap = glm_clamp(figure_distance(middle) / glms_vec3_norm(slope), -CELL, CELL);
    Vertex vertex = {.normal = gesso_vec3_unit(slope)};
    vertex.place = gesso_vec3_add_scaled(middle, vertex.normal, -gap);
    vertex.tint = figure_tint(vertex.place);
    g_array_append_val(bust->vertices, vertex);
    vertex_of_cell[cell] = bust->vertices->len;
    return bust->vertices->len - 1;
}

/* Joins the four cells round an edge of the grid that the surface crosses. */
static void add_quad(Bust *bust, int cell, int axis)
{
    const bool leaves = distances[cell] < 0;
    const int a = strides[(axis + (leaves ? 1 : 2)) % 3];
    const int b = strides[(axis + (leaves ? 2 : 1)) % 3];
    const int corners[] = {cell, cell - a, cell - a - b, cell, cell - a - b, cell - b};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        const unsigned index = get_vertex(bust, corners[i]);
        g_array_append_val(bust->indices, index);
    }
}

/* The simplifier sees only places. So it is shown a figure whose face is larger, and whose tints stand out. */
static vec3s exaggerate(const Vertex *vertex)
{
    const vec3s from_face = glms_vec3_sub(vertex->place, gesso_vec3(0, -2.5f, 6));
    const float size = 1 + 1.5f / (1 + glms_vec3_norm2(from_face) / 150);
    return gesso_vec3_add_scaled(glms_vec3_scale(from_face, size), vertex->normal, 0.3f * vertex->tint.y);
}

static void simplify(Bust *bust, size_t triangles)
{
    const size_t count = bust->vertices->len;
    g_autofree vec3s *places = g_new(vec3s, count);
    for (size_t i = 0; i < count; i++)
        places[i] = exaggerate(&g_array_index(bust->vertices, Vertex, i));
    unsigned *indices = &g_array_index(bust->indices, unsigned, 0);
    const size_t kept = meshopt_simplify(indices, indices, bust->indices->len, places->raw, count, sizeof *places,
                                         3 * triangles, 1, 0, NULL);
    g_array_set_size(bust->indices, kept);
    meshopt_optimizeVertexCache(indices, indices, kept, count);
    void *vertices = bust->vertices->data;
    g_array_set_size(bust->vertices,
                     meshopt_optimizeVertexFetch(vertices, indices, kept, vertices, count, sizeof(Vertex)));
}

void bust_mesh(Bust *bust, size_t triangles)
{
    fill_grid();
    for (int cell = 2 * strides[2]; cell < (DEEP - 1) * strides[2]; cell++) {
        for (int axis = 0; axis < 3; axis++) {
            if ((distances[cell] < 0) != (distances[cell + strides[axis]] < 0))
                add_quad(bust, cell, axis);
        }
    }
    simplify(bust, triangles);
}

static float look_up(vec3s place)
{
    int cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        const long index = lrintf((place.raw[axis] - origin.raw[axis]) / CELL);
        if (index < 0 || index >= sides[axis])
            return 1;
        cell += (int)index * strides[axis];
    }
    return distances[cell];
}

/* How far a ray goes before it meets the surface, up to `reach`. `side` is 1 outside the figure and -1 inside. */
static float trace(vec3s start, vec3s way, float side, float reach)
{
    float gone = CELL;
    while (gone < reach) {
        const float clear = side * look_up(gesso_vec3_add_scaled(start, way, gone));
        if (clear < 0)
            return gone;
        gone += fmaxf(0.6f * clear, CELL / 2);
    }
    return reach;
}

/* Spread as a matt surface weighs them, within `sine` of the axes' Z. */
static vec3s get_ray(const GessoAxes *axes, int ray, float sine)
{
    const float aside = sine * sqrtf((ray + 0.5f) / RAYS);
    const float turn = ray * 2.39996323f;
    return gesso_axes_apply(axes, gesso_vec3(aside * cosf(turn), aside * sinf(turn), sqrtf(1 - aside * aside)));
}

static float find_openness(const Vertex *vertex)
{
    const float reach = 9;
    const GessoAxes axes = gesso_axes_facing(vertex->normal);
    const vec3s start = gesso_vec3_add_scaled(vertex->place, vertex->normal, CELL);
    float sum = 0;
    for (int ray = 0; ray < RAYS; ray++)
        sum += glm_pow2(trace(start, get_ray(&axes, ray, 1), 1, reach) / reach);
    return sum / RAYS;
}

/* The short ways through count for most, as they let most light by. */
static float find_thickness(const Vertex *vertex)
{
    const GessoAxes axes = gesso_axes_facing(glms_vec3_negate(vertex->normal));
    const vec3s start = gesso_vec3_add_scaled(vertex->place, axes.z, CELL);
    float sum = 0;
    for (int ray = 0; ray < RAYS; ray++)
        sum += 1 / (CELL + trace(start, get_ray(&axes, ray, 0.7f), -1, 6));
    return RAYS / sum;
}

/* Measured over about the distance that light spreads, since a finer wrinkle does not bend it. */
static float find_curvature(const Vertex *vertex)
{
    const float step = 0.3f;
    const GessoAxes axes = gesso_axes_facing(vertex->normal);
    float sum = 0;
    for (int i = 0; i < 8; i++) {
        const vec3s way = gesso_axes_apply(&axes, gesso_vec3(cosf(i * GLM_PI_4f), sinf(i * GLM_PI_4f), 0));
        const vec3s normal = gesso_vec3_unit(find_slope(gesso_vec3_add_scaled(vertex->place, way, step), step / 2));
        sum += glms_vec3_distance2(normal, vertex->normal);
    }
    return sqrtf(sum / 8) / step;
}

/* Mercator's map of the head, which keeps pores round, running on down the neck. U is 0.5 in front. */
static vec2s find_uv(vec3s place)
{
    const float radius = hypotf(place.x, place.z + 0.5f);
    const float shoulder = glm_smoothstep(12, 20, -place.y) * fmaxf(radius - 4, 0) / 7;
    const float rise = place.y > 0 ? asinhf(place.y / fmaxf(radius, 0.2f)) : place.y / 7 - shoulder;
    return (vec2s){{0.5f + atan2f(place.x, place.z + 0.5f) / (2 * GLM_PIf), 0.5f - rise / (2 * GLM_PIf)}};
}

/* A triangle that straddles the back of the head gets copies of its vertices, a turn further on. */
static void cut_seam(Bust *bust)
{
    for (guint i = 0; i < bust->indices->len; i += 3) {
        unsigned *corners = &g_array_index(bust->indices, unsigned, i);
        float greatest = 0;
        for (int k = 0; k < 3; k++)
            greatest = fmaxf(greatest, g_array_index(bust->vertices, Vertex, corners[k]).uv.x);
        for (int k = 0; k < 3; k++) {
            Vertex copy = g_array_index(bust->vertices, Vertex, corners[k]);
            if (greatest - copy.uv.x < 0.5f)
                continue;
            copy.uv.x += 1;
            corners[k] = bust->vertices->len;
            g_array_append_val(bust->vertices, copy);
        }
    }
}

void bust_bake(Bust *bust)
{
    for (guint i = 0; i < bust->vertices->len; i++) {
        Vertex *vertex = &g_array_index(bust->vertices, Vertex, i);
        vertex->normal = gesso_vec3_unit(find_slope(vertex->place, 0.08f));
        vertex->openness = find_openness(vertex);
        vertex->thickness = find_thickness(vertex);
        vertex->curvature = find_curvature(vertex);
        vertex->uv = find_uv(vertex->place);
    }
    cut_seam(bust);
}
