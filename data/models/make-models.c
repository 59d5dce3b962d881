/* Builds the small models that particle presets draw, as PLY files with vertex colours. A file's name says which. */
#include "data/textures/pattern.h"
#include "resources/core/files.h"

enum { SIDES = 20 };

typedef struct {
    GString *vertices; /* Three lines for each triangle. */
    int triangles;
} Model;

typedef struct {
    vec3s position, normal;
} Corner;

/* A point of an outline to turn about Y, with the linear colour of the stretch that it starts. */
typedef struct {
    float radius, height;
    unsigned colour;
} Station;

static void add_triangle(Model *model, const Corner corners[3], unsigned colour)
{
    for (int i = 0; i < 3; i++) {
        const vec3s at = corners[i].position;
        const vec3s normal = corners[i].normal;
        g_string_append_printf(model->vertices, "%.4f %.4f %.4f %.3f %.3f %.3f %u %u %u\n", at.x, at.y, at.z, normal.x,
                               normal.y, normal.z, colour >> 16, colour >> 8 & 0xff, colour & 0xff);
    }
    model->triangles++;
}

static void add_facet(Model *model, vec3s a, vec3s b, vec3s c, unsigned colour)
{
    const vec3s normal = gesso_vec3_unit(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)));
    add_triangle(model, (Corner[]){{a, normal}, {b, normal}, {c, normal}}, colour);
}

static vec3s turn(float radius, float height, float degrees)
{
    return gesso_vec3_add_scaled(gesso_vec3(0, height, 0), gesso_direction(degrees, 0), radius);
}

static void add_band(Model *model, Station from, Station to)
{
    for (int side = 0; side < SIDES; side++) {
        Corner low[2];
        Corner high[2];
        for (int edge = 0; edge < 2; edge++) {
            const float degrees = 360.0f * (side + edge) / SIDES;
            const vec3s normal = gesso_vec3_unit(turn(to.height - from.height, from.radius - to.radius, degrees));
            low[edge] = (Corner){turn(from.radius, from.height, degrees), normal};
            high[edge] = (Corner){turn(to.radius, to.height, degrees), normal};
        }
        if (from.radius > 0)
            add_triangle(model, (Corner[]){low[0], low[1], high[1]}, from.colour);
        if (to.radius > 0)
            add_triangle(model, (Corner[]){low[0], high[1], high[0]}, from.colour);
    }
}

static void add_turned(Model *model, const Station *outline, size_t count)
{
    for (size_t i = 0; i + 1 < count; i++)
        add_band(model, outline[i], outline[i + 1]);
}

/* A metre long, with its nozzle at the origin and its nose up. */
static void build_rocket(Model *model)
{
    enum { DARK = 0x181818, PALE = 0xc8c8c0, RED = 0xb01408 };
    static const Station outline[] = {
        {0, 0.04f, DARK},     {0.06f, 0, DARK},     {0.045f, 0.07f, DARK}, {0.075f, 0.07f, PALE},
        {0.085f, 0.3f, PALE}, {0.085f, 0.58f, RED}, {0.085f, 0.62f, PALE}, {0.085f, 0.7f, RED},
        {0.07f, 0.82f, RED},  {0.04f, 0.93f, RED},  {0, 1, RED},
    };
    add_turned(model, outline, G_N_ELEMENTS(outline));
    for (int fin = 0; fin < 4; fin++) {
        const float degrees = 45 + 90.0f * fin;
        const vec3s tip = turn(0.22f, 0, degrees);
        const vec3s top = turn(0.08f, 0.38f, degrees);
        const vec3s left = turn(0.075f, 0.09f, degrees - 10);
        const vec3s right = turn(0.075f, 0.09f, degrees + 10);
        add_facet(model, left, tip, top, RED);
        add_facet(model, tip, right, top, RED);
        add_facet(model, right, tip, left, RED);
    }
}

/* A metre long and hollow, with its mouth at the origin, opening upwards. */
static void build_pipe(Model *model)
{
    enum { STEEL = 0x30363c, RUST = 0x40200e, INSIDE = 0x060708 };
    static const Station outline[] = {
        {0, -1, RUST},          {0.24f, -1, RUST},      {0.24f, -0.95f, RUST}, {0.15f, -0.95f, STEEL},
        {0.15f, -0.55f, RUST},  {0.18f, -0.55f, RUST},  {0.18f, -0.48f, RUST}, {0.15f, -0.48f, STEEL},
        {0.15f, -0.07f, RUST},  {0.175f, -0.07f, RUST}, {0.175f, 0, RUST},     {0.13f, 0, INSIDE},
        {0.13f, -0.5f, INSIDE}, {0, -0.5f, INSIDE},
    };
    add_turned(model, outline, G_N_ELEMENTS(outline));
}

enum { ROCK_RINGS = 4, ROCK_SIDES = 6 };

static vec3s find_rock_corner(int ring, int side)
{
    const int column = ring % ROCK_RINGS == 0 ? 0 : side;
    const float radius = 0.32f + 0.28f * cell_random(column, ring, ROCK_SIDES, ROCK_RINGS + 1, 4);
    const vec3s direction =
        gesso_direction(360.0f * (side - 0.5f * ring) / ROCK_SIDES, 180.0f * ring / ROCK_RINGS - 90);
    return glms_vec3_mul(direction, gesso_vec3(1.15f * radius, 0.75f * radius, radius));
}

/* About a metre across. */
static void build_rock(Model *model)
{
    for (int ring = 0; ring < ROCK_RINGS; ring++) {
        for (int side = 0; side < ROCK_SIDES; side++) {
            const vec3s low[] = {find_rock_corner(ring, side), find_rock_corner(ring, side + 1)};
            const vec3s high[] = {find_rock_corner(ring + 1, side), find_rock_corner(ring + 1, side + 1)};
            if (ring > 0)
                add_facet(model, low[0], low[1], high[1], 0xffffff);
            if (ring + 1 < ROCK_RINGS)
                add_facet(model, low[0], high[1], high[0], 0xe0e0e0);
        }
    }
}

static bool write_model(void (*build)(Model *), const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GString) vertices = g_string_new(NULL);
    Model model = {.vertices = vertices};
    build(&model);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "ply\nformat ascii 1.0\nelement vertex %d\n"
                    "property float x\nproperty float y\nproperty float z\n"
                    "property float nx\nproperty float ny\nproperty float nz\n"
                    "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                    "element face %d\nproperty list uchar int vertex_indices\nend_header\n%s",
                    3 * model.triangles, model.triangles, vertices->str);
    for (int i = 0; i < model.triangles; i++)
        g_string_append_printf(text, "3 %d %d %d\n", 3 * i, 3 * i + 1, 3 * i + 2);
    return gesso_file_write(path, text->str, text->len, problems);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *file;
        void (*build)(Model *);
    } models[] = {{"pipe.ply", build_pipe}, {"rock.ply", build_rock}, {"rocket.ply", build_rocket}};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    for (int i = 1; i < argc; i++)
        for (size_t j = 0; j < G_N_ELEMENTS(models); j++)
            if (g_str_has_suffix(argv[i], models[j].file))
                write_model(models[j].build, argv[i], problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return *report ? 1 : 0;
}
