#include "resources/formats/shapes.h"

#include "resources/core/paths.h"
#include "resources/formats/shape-builder.h"

static void add_globe(GessoShapeBuilder *shape, float radius, int columns, int rows)
{
    GessoOutline outline = {0};
    gesso_outline_add_arc(&outline, 0, 0, radius, 0, 180, rows);
    gesso_shape_add_turned(shape, &outline, columns, 2, 1);
}

static void build_sphere(GessoShapeBuilder *shape)
{
    add_globe(shape, 1, 64, 36);
}

/* An arc whose centre lies `distance` from the origin, `degrees` from +Y. */
static void add_polar_arc(GessoOutline *outline, float distance, float degrees, float radius, float from, float to,
                          int steps)
{
    const float angle = glm_rad(degrees);
    gesso_outline_add_arc(outline, distance * sinf(angle), distance * cosf(angle), radius, degrees + from, degrees + to,
                          steps);
}

/* Open towards +Y, with a rolled lip and a groove around the opening. */
static void add_ball_shell(GessoShapeBuilder *shape, float radius)
{
    const float opening = 41;
    const float groove = 58;
    const float lip = 0.055f;
    const float edge = 0.018f;
    GessoOutline outline = {0};
    /* The hollow is closed by a floor that lies hidden in the core. */
    gesso_outline_add_arc(&outline, 0, 0.3f, 0, 0, 0, 0);
    add_polar_arc(&outline, 0.68f, opening + 16, -0.09f, -45, -150, 3);
    add_polar_arc(&outline, radius - lip, opening, lip, -170, 0, 8);
    add_polar_arc(&outline, 0, (opening + groove) / 2 - 1, radius, -3, 3, 1);
    add_polar_arc(&outline, radius - edge, groove - 2.6f, edge, 0, 75, 3);
    add_polar_arc(&outline, radius - 0.03f, groove, -edge, 75, -75, 3);
    add_polar_arc(&outline, radius - edge, groove + 2.6f, edge, -75, 0, 3);
    gesso_outline_add_arc(&outline, 0, 0, radius, groove + 6, 180, 24);
    gesso_shape_add_turned(shape, &outline, 72, 2, 1);
}

static void add_ball_foot(GessoShapeBuilder *shape)
{
    GessoOutline outline = {0};
    gesso_outline_add_arc(&outline, 0, -0.6f, 0, 0, 0, 0);
    gesso_outline_add_arc(&outline, 0.45f, -0.65f, 0.035f, 20, 140, 3);
    gesso_outline_add_arc(&outline, 0.52f, -0.79f, -0.085f, 140, 10, 5);
    gesso_outline_add_arc(&outline, 0.66f, -0.935f, 0.035f, 10, 90, 3);
    gesso_outline_add_arc(&outline, 0.675f, -0.98f, 0.02f, 90, 180, 2);
    gesso_outline_add_arc(&outline, 0, -1, 0, 180, 180, 0);
    gesso_shape_add_turned(shape, &outline, 56, 2, 1);
}

/* Outermost first, so that hidden pixels fail the depth test before they are shaded. */
static void build_ball(GessoShapeBuilder *shape)
{
    const GessoShapeBuilder upright = *shape;
    const GessoAxes opening = gesso_axes_facing(gesso_direction(6, 36));
    shape->origin = gesso_vec3(0, 0.1f, 0);
    shape->axes = (GessoAxes){opening.x, opening.z, glms_vec3_negate(opening.y)};
    add_ball_shell(shape, 0.9f);
    shape->axes = opening;
    add_globe(shape, 0.64f, 48, 28);
    *shape = upright;
    add_ball_foot(shape);
}

/* A square from -1 to 1 in XY that faces +Z. */
static void add_square(GessoShapeBuilder *shape, int cells)
{
    for (int row = 0; row <= cells; row++) {
        for (int column = 0; column <= cells; column++) {
            const vec2s uv = {{(float)column / cells, (float)row / cells}};
            const vec3s position = gesso_vec3(2 * uv.x - 1, 1 - 2 * uv.y, 0);
            gesso_shape_add_vertex(shape, (GessoShapeVertex){position, gesso_vec3(0, 0, 1), gesso_vec3(1, 0, 0), uv});
        }
    }
    gesso_shape_join_grid(shape, cells, cells);
}

static void build_quad(GessoShapeBuilder *shape)
{
    add_square(shape, 1);
}

static void build_plane(GessoShapeBuilder *shape)
{
    shape->axes = gesso_axes_facing(gesso_vec3(0, 1, 0));
    add_square(shape, 32);
}

static void build_grid(GessoShapeBuilder *shape)
{
    shape->axes = gesso_axes_facing(gesso_vec3(0, 1, 0));
    add_square(shape, 4);
}

/* The face towards +Z, with its half of each bevel: a grid on the sharp cube, pulled onto the rounded one. */
static void add_cube_face(GessoShapeBuilder *shape)
{
    static const float lines[] = {-1, -0.97f, -0.95f, -0.7f, -0.35f, 0, 0.35f, 0.7f, 0.95f, 0.97f, 1};
    const float flat = 0.95f;
    const int cells = G_N_ELEMENTS(lines) - 1;
    for (int row = 0; row <= cells; row++) {
        for (int column = 0; column <= cells; column++) {
            const vec3s sharp = gesso_vec3(lines[column], -lines[row], 1);
            const vec3s inner = glms_vec3_clamp(sharp, -flat, flat);
            GessoShapeVertex vertex = {.normal = glms_vec3_normalize(glms_vec3_sub(sharp, inner))};
            vertex.position = gesso_vec3_add_scaled(inner, vertex.normal, 1 - flat);
            vertex.tangent = glms_vec3_normalize(gesso_vec3(vertex.normal.z, 0, -vertex.normal.x));
            vertex.uv = (vec2s){{(1 + sharp.x) / 2, (1 - sharp.y) / 2}};
            gesso_shape_add_vertex(shape, vertex);
        }
    }
    gesso_shape_join_grid(shape, cells, cells);
}

static void build_cube(GessoShapeBuilder *shape)
{
    for (int face = 0; face < 6; face++) {
        vec3s out = {0};
        out.raw[face / 2] = face % 2 ? -1 : 1;
        shape->axes = gesso_axes_facing(out);
        add_cube_face(shape);
    }
}

static void build_cylinder(GessoShapeBuilder *shape)
{
    const float radius = 0.9f;
    const float bevel = 0.05f;
    const int columns = 72;
    GessoOutline outline = {0};
    gesso_outline_add_arc(&outline, radius - bevel, 1 - bevel, bevel, 0, 90, 4);
    for (int ring = 3; ring >= -3; ring--)
        gesso_outline_add_arc(&outline, radius, ring / 4.0f, 0, 90, 90, 0);
    gesso_outline_add_arc(&outline, radius - bevel, bevel - 1, bevel, 90, 180, 4);
    gesso_shape_add_turned(shape, &outline, columns, 3, 1);
    gesso_shape_add_disc(shape, radius - bevel, 1, 1, columns, 2);
    gesso_shape_add_disc(shape, radius - bevel, -1, -1, columns, 2);
}

/* V starts and ends inside the hole, low down. */
static void build_torus(GessoShapeBuilder *shape)
{
    GessoOutline outline = {0};
    gesso_outline_add_arc(&outline, 0.7f, 0, 0.3f, -135, 225, 32);
    gesso_shape_add_turned(shape, &outline, 72, 3, 1);
}

static const char *const names[] = {"sphere", "ball", "cube", "cylinder", "torus", "plane", "quad", "grid", NULL};
static void (*const builders[])(GessoShapeBuilder *) = {build_sphere, build_ball,  build_cube, build_cylinder,
                                                        build_torus,  build_plane, build_quad, build_grid};
G_STATIC_ASSERT(G_N_ELEMENTS(names) == G_N_ELEMENTS(builders) + 1);

const char *const *gesso_shape_get_names(void)
{
    return names;
}

GessoMesh *gesso_shape_new(const char *name)
{
    for (size_t i = 0; names[i]; i++) {
        if (g_strcmp0(name, names[i]) == 0) {
            GessoShapeBuilder shape = gesso_shape_begin();
            builders[i](&shape);
            return gesso_shape_finish(&shape);
        }
    }
    return NULL;
}

bool gesso_shape_is_model(const char *name)
{
    return g_strcmp0(name, "bust") == 0;
}

char *gesso_shape_find_model(const char *name)
{
    return gesso_shape_is_model(name) ? gesso_path_in_stock("models/bust.glb") : NULL;
}
