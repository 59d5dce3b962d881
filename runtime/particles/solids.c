#include "runtime/particles/solids.h"

#include "resources/formats/shape-builder.h"

enum { ROUND = 16 };

static void add_square(GessoShapeBuilder *shape, float depth)
{
    for (int row = 0; row <= 1; row++) {
        for (int column = 0; column <= 1; column++) {
            const vec2s uv = {{column, row}};
            const vec3s position = gesso_vec3(uv.x - 0.5f, 0.5f - uv.y, depth);
            gesso_shape_add_vertex(shape, (GessoShapeVertex){position, gesso_vec3(0, 0, 1), gesso_vec3(1, 0, 0), uv});
        }
    }
    gesso_shape_join_grid(shape, 1, 1);
}

static void build_quad(GessoShapeBuilder *shape)
{
    add_square(shape, 0);
}

static void build_plane(GessoShapeBuilder *shape)
{
    shape->axes = gesso_axes_facing(gesso_vec3(0, 1, 0));
    add_square(shape, 0);
}

static void build_cube(GessoShapeBuilder *shape)
{
    for (int face = 0; face < 6; face++) {
        vec3s out = {0};
        out.raw[face / 2] = face % 2 ? -1 : 1;
        shape->axes = gesso_axes_facing(out);
        add_square(shape, 0.5f);
    }
}

static void build_sphere(GessoShapeBuilder *shape)
{
    GessoOutline outline = {0};
    gesso_outline_add_arc(&outline, 0, 0, 0.5f, 0, 180, 10);
    gesso_shape_add_turned(shape, &outline, ROUND, 1, 1);
}

static void build_cylinder(GessoShapeBuilder *shape)
{
    GessoOutline outline = {0};
    gesso_outline_add_arc(&outline, 0.5f, 0.5f, 0, 90, 90, 0);
    gesso_outline_add_arc(&outline, 0.5f, -0.5f, 0, 90, 90, 0);
    gesso_shape_add_turned(shape, &outline, ROUND, 1, 1);
    gesso_shape_add_disc(shape, 0.5f, 0.5f, 1, ROUND, 1);
    gesso_shape_add_disc(shape, 0.5f, -0.5f, -1, ROUND, 1);
}

static void build_cone(GessoShapeBuilder *shape)
{
    const float lean = glm_deg(atanf(2)); /* Of its normals, from +Y. */
    GessoOutline outline = {0};
    gesso_outline_add_arc(&outline, 0, 0.5f, 0, lean, lean, 0);
    gesso_outline_add_arc(&outline, 0.5f, -0.5f, 0, lean, lean, 0);
    gesso_shape_add_turned(shape, &outline, ROUND, 1, 1);
    gesso_shape_add_disc(shape, 0.5f, -0.5f, -1, ROUND, 1);
}

static void build_torus(GessoShapeBuilder *shape)
{
    GessoOutline outline = {0};
    gesso_outline_add_arc(&outline, 0.375f, 0, 0.125f, -135, 225, 8);
    gesso_shape_add_turned(shape, &outline, 24, 1, 1);
}

/* The corners run anticlockwise as seen from outside. */
static void add_facet(GessoShapeBuilder *shape, vec3s a, vec3s b, vec3s c)
{
    const vec3s corners[] = {a, b, c};
    const vec3s tangent = glms_vec3_normalize(glms_vec3_sub(b, a));
    const vec3s normal = glms_vec3_normalize(glms_vec3_cross(tangent, glms_vec3_sub(c, a)));
    const vec3s up = glms_vec3_cross(normal, tangent);
    for (int i = 0; i < 3; i++) {
        const uint32_t index = shape->vertices->len;
        const vec2s uv = {{0.5f + glms_vec3_dot(corners[i], tangent), 0.5f - glms_vec3_dot(corners[i], up)}};
        gesso_shape_add_vertex(shape, (GessoShapeVertex){corners[i], normal, tangent, uv});
        g_array_append_val(shape->indices, index);
    }
}

/* Two rings of five corners between two tips, joined as an icosahedron's are. */
static void add_chunk(GessoShapeBuilder *shape, float width, float depth, float ring_height)
{
    static const float reach[10] = {1, 0.82f, 0.95f, 0.7f, 1, 0.98f, 0.76f, 0.9f, 0.86f, 1};
    static const float lift[10] = {0.7f, -1.2f, 1.3f, -0.6f, 0.5f, -1, 1.2f, -1.3f, 1, -0.5f};
    const vec3s top = gesso_vec3(0.15f * width, 0.5f, -0.1f * depth);
    const vec3s bottom = gesso_vec3(-0.2f * width, -0.5f, 0.05f * depth);
    vec3s ring[10];
    for (int i = 0; i < 10; i++) {
        const float angle = glm_rad(36.0f * i);
        ring[i] = gesso_vec3(cosf(angle) * reach[i] * width, lift[i] * ring_height, -sinf(angle) * reach[i] * depth);
    }
    for (int i = 0; i < 10; i += 2) {
        const vec3s high = ring[i];
        const vec3s low = ring[i + 1];
        const vec3s next_high = ring[(i + 2) % 10];
        const vec3s next_low = ring[(i + 3) % 10];
        add_facet(shape, top, high, next_high);
        add_facet(shape, high, low, next_high);
        add_facet(shape, next_high, low, next_low);
        add_facet(shape, bottom, next_low, low);
    }
}

static void build_rock(GessoShapeBuilder *shape)
{
    add_chunk(shape, 0.48f, 0.42f, 0.25f);
}

static void build_shard(GessoShapeBuilder *shape)
{
    add_chunk(shape, 0.17f, 0.08f, 0.12f);
}

const char *const gesso_solid_names[] = {"rock", "shard", "cube",  "sphere", "cylinder",
                                         "cone", "torus", "plane", "quad",   NULL};
static void (*const builders[])(GessoShapeBuilder *) = {build_rock,   build_shard,    build_cube,
                                                        build_sphere, build_cylinder, build_cone,
                                                        build_torus,  build_plane,    build_quad};
G_STATIC_ASSERT(G_N_ELEMENTS(gesso_solid_names) == G_N_ELEMENTS(builders) + 1);

GessoMesh *gesso_solid_new(int index)
{
    GessoShapeBuilder shape = gesso_shape_begin();
    builders[index](&shape);
    return gesso_shape_finish(&shape);
}
