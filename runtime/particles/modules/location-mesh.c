#include "runtime/particles/modules/mesh-choice.h"

enum { SHAPE, MODEL, SCALE, CENTRE, SPEED };

static const GessoProperty properties[] = {
    [SHAPE] = GESSO_SHAPE_PROPERTY("torus"),
    [MODEL] = GESSO_MODEL_PROPERTY,
    [SCALE] = {"scale", .initial = "1", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 5},
               .label = "Scale", .tip = "Multiplies the size of the mesh"},
    [CENTRE] = GESSO_CENTRE_PROPERTY("Where the mesh's origin is put"),
    [SPEED] = {"speed", .initial = "0", .forms = GESSO_ALL_FORMS, .slider = {-5, 5}, .unit = "m/s", .label = "Speed",
               .tip = "How fast particles leave the surface, along its normal"},
};

typedef struct {
    GessoMesh *mesh;
    uint32_t triangles;
    double area_up_to[]; /* The end of each triangle. */
} Surface;

static const float *get_corner(const GessoMesh *mesh, GessoStream stream, uint32_t triangle, int corner)
{
    return mesh->streams[stream] + 3 * (size_t)mesh->indices[3 * (size_t)triangle + corner];
}

static double measure_triangle(const GessoMesh *mesh, uint32_t triangle)
{
    const float *a = get_corner(mesh, GESSO_STREAM_POSITION, triangle, 0);
    const float *b = get_corner(mesh, GESSO_STREAM_POSITION, triangle, 1);
    const float *c = get_corner(mesh, GESSO_STREAM_POSITION, triangle, 2);
    double square = 0;
    for (int x = 0; x < 3; x++) {
        const int y = (x + 1) % 3;
        const double shadow = (double)(b[x] - a[x]) * (c[y] - a[y]) - (double)(b[y] - a[y]) * (c[x] - a[x]);
        square += shadow * shadow;
    }
    return isfinite(square) ? sqrt(square) / 2 : 0;
}

static void free_surface(gpointer data)
{
    Surface *surface = data;
    gesso_mesh_unref(surface->mesh);
    g_free(surface);
}

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    GessoMesh *mesh = gesso_module_choose_mesh(module, load, SHAPE, MODEL);
    const uint32_t triangles = mesh->index_count / 3;
    Surface *surface = g_malloc(sizeof *surface + triangles * sizeof(double));
    surface->mesh = mesh;
    surface->triangles = triangles;
    double area = 0;
    for (uint32_t i = 0; i < triangles; i++) {
        area += measure_triangle(mesh, i);
        surface->area_up_to[i] = area;
    }
    if (area == 0) {
        gesso_module_complain(load, GESSO_SEVERITY_ERROR, MODEL, "the model has no surface; choose one with triangles");
        free_surface(surface);
        return false;
    }
    module->baked = surface;
    return true;
}

static uint32_t pick_triangle(const Surface *surface, uint32_t lot)
{
    const double area = lot * 0x1p-32 * surface->area_up_to[surface->triangles - 1];
    uint32_t low = 0;
    uint32_t high = surface->triangles - 1;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (surface->area_up_to[middle] > area)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

typedef struct {
    GessoWide3 corners[3], normals[3];
} Triangles;

static Triangles pick_triangles(const Surface *surface, GessoWideBits lots)
{
    const GessoMesh *mesh = surface->mesh;
    Triangles picked = {0};
    for (int lane = 0; lane < GESSO_LANES; lane++) {
        const uint32_t triangle = pick_triangle(surface, lots[lane]);
        for (int i = 0; i < 3; i++) {
            gesso_wide3_set_lane(&picked.corners[i], lane, get_corner(mesh, GESSO_STREAM_POSITION, triangle, i));
            if (mesh->streams[GESSO_STREAM_NORMAL])
                gesso_wide3_set_lane(&picked.normals[i], lane, get_corner(mesh, GESSO_STREAM_NORMAL, triangle, i));
        }
    }
    return picked;
}

GESSO_INLINE GessoWide3 blend_corners(const GessoWide3 corners[3], GessoWide down, GessoWide across)
{
    return gesso_wide3_mix(corners[0], gesso_wide3_mix(corners[1], corners[2], across), down);
}

GESSO_INLINE GessoWide3 find_flat_normal(const GessoWide3 corners[3])
{
    const GessoWide3 first = gesso_wide3_subtract(corners[1], corners[0]);
    const GessoWide3 second = gesso_wide3_subtract(corners[2], corners[0]);
    return gesso_wide3_normalise(gesso_wide3_cross(first, second), gesso_wide3(0, 1, 0));
}

static void start(GessoSpan *span)
{
    const GessoValues scale = gesso_span_sample(span, SCALE);
    const GessoValues centre = gesso_span_sample(span, CENTRE);
    const GessoValues speed = gesso_span_sample(span, SPEED);
    const GessoValues depth = gesso_span_draw_lots(span, 0);
    const GessoValues across = gesso_span_draw_lots(span, 1);

    for (int i = 0; i < span->groups; i++) {
        const GessoWideBits lots = gesso_wide_hash(span->id[i], ~gesso_span_get_stream(span));
        const Triangles picked = pick_triangles(span->module->baked, lots);
        const GessoWide down = gesso_wide_sqrt(gesso_get(depth, i));
        const GessoWide3 point = blend_corners(picked.corners, down, gesso_get(across, i));
        const GessoWide3 smooth = blend_corners(picked.normals, down, gesso_get(across, i));
        const GessoWide3 normal = gesso_wide3_normalise(smooth, find_flat_normal(picked.corners));
        gesso_add3(span->position, i, gesso_wide3_add_scaled(gesso_get3(centre, i), point, gesso_get(scale, i)));
        gesso_add3(span->velocity, i, gesso_wide3_scale(normal, gesso_get(speed, i)));
    }
}

GESSO_MODULE(location_mesh) = {
    .info = {GESSO_MODULE_SCHEMA("location-mesh", "Mesh Surface", "Particles are born evenly over a mesh", properties),
             GESSO_FAMILY_LOCATION,
             "location shape model skin triangles geometry",
             {GESSO_GUIDE_POINT, .centre = "centre"}},
    .prepare = prepare,
    .free_baked = free_surface,
    .start = start,
};
