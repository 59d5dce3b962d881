/* A world among what a game has drawn, in each kind of framebuffer and through each kind of camera. */
#include "resources/pack/entry.h"
#include "runtime/link/connection.h"
#include "tests/runtime/hosts/host.h"

#include <math.h>
#include <string.h>

#define MIDDLE (SIDE / 2)

static const FrameKind usual = {GL_RGBA8, GL_DEPTH24_STENCIL8, 0};
static const float white[] = {1, 1, 1, 1};
static const float teal[] = {0.2f, 0.4f, 0.6f, 1};

typedef struct {
    const char *name;
    FrameKind kind;
    bool is_linear, is_reversed;
    GessoAntialiasing antialiasing;
} Case;

static const Case cases[] = {
    {.name = "window"},
    {"rgba8", .kind = {GL_RGBA8, GL_DEPTH24_STENCIL8, 0}},
    {"srgb", .kind = {GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT16, 0}, .antialiasing = GESSO_ANTIALIASING_EDGES},
    {"ten-bits", .kind = {GL_RGB10_A2, GL_DEPTH_COMPONENT24, 0}, .antialiasing = GESSO_ANTIALIASING_FULL},
    {"linear-reversed", .kind = {GL_RGBA16F, GL_DEPTH32F_STENCIL8, 0}, .is_linear = true, .is_reversed = true},
    {"float", .kind = {GL_RGBA32F, GL_DEPTH_COMPONENT32F, 0}},
    {"multisampled", .kind = {GL_RGBA8, GL_DEPTH24_STENCIL8, 4}},
    {"multisampled-reversed", .kind = {GL_RGBA16F, GL_DEPTH_COMPONENT32F, 4}, .is_reversed = true},
};

static void assert_same_pixel(const Picture *a, const Picture *b, int x, int y)
{
    g_assert_cmpmem(a->colour[y][x], sizeof a->colour[y][x], b->colour[y][x], sizeof b->colour[y][x]);
    g_assert_cmpfloat(a->depth[y][x], ==, b->depth[y][x]);
}

/* The game has a white wall in front of the left half of a quad, and a teal one behind the right. */
static void test_depth(gconstpointer data)
{
    const Case *each = data;
    g_autoptr(Host) host = host_new(each->kind);
    host->options.is_linear = each->is_linear;
    host->options.antialiasing = each->antialiasing;
    host->options.depth_is_from_zero = host->options.depth_is_reversed = each->is_reversed;
    gesso_draw_options_set_camera(&host->options, (float[]){0, 0, EYE}, (float[]){0, 0, 0}, 90, 1, NEAREST, FURTHEST);
    host_paint(0, MIDDLE, white, host_get_depth(host, 3.9f));
    host_paint(MIDDLE, MIDDLE, teal, host_get_depth(host, 4.1f));
    gesso_actor_move(host->world, host_add_quad(host, "flat.fx", 0, 0), (GessoPose){.position = {0, 1, 0}});
    g_autofree Picture *before = host_read(host);
    host_draw(host);
    g_autofree Picture *after = host_read(host);

    const float *pixel = after->colour[MIDDLE + 4][MIDDLE + 2];
    if (each->is_linear)
        assert_colour(pixel, 0.5f, 0.25f, 0.1f);
    else
        assert_colour(pixel, encode(0.5f), encode(0.25f), encode(0.1f));
    g_assert_cmpfloat_with_epsilon(after->depth[MIDDLE + 4][MIDDLE + 2], host_get_depth(host, EYE), 2e-5);
    const int fringe = each->antialiasing == GESSO_ANTIALIASING_NONE ? 0 : 2;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (x < MIDDLE - fringe || x >= MIDDLE + 4 + fringe || y < MIDDLE - fringe || y >= MIDDLE + 8 + fringe)
                assert_same_pixel(before, after, x, y);
}

static void add_dot(Host *host, const char *path)
{
    gesso_particles_create(host->world, &(GessoParticlesOptions){.size = sizeof(GessoParticlesOptions), .path = path});
    gesso_world_advance(host->world, 0.1);
}

/* Each dot is flat.fx's colour with an alpha of a half. `added` and `kept` are shares of that, and of the game's. */
static void check_dot(const char *path, FrameKind kind, float wall, float added, float kept)
{
    g_autoptr(Host) host = host_new(kind);
    host_paint(0, SIDE, teal, host_get_depth(host, wall));
    add_dot(host, path);
    g_autofree Picture *before = host_read(host);
    host_draw(host);
    g_autofree Picture *after = host_read(host);
    assert_colour(after->colour[MIDDLE][MIDDLE], encode(added * 0.5f + kept * decode(teal[0])),
                  encode(added * 0.25f + kept * decode(teal[1])), encode(added * 0.1f + kept * decode(teal[2])));
    g_assert_cmpfloat(after->depth[MIDDLE][MIDDLE], ==, before->depth[MIDDLE][MIDDLE]);
    assert_same_pixel(before, after, 2, 2);
}

static void test_particles(void)
{
    check_dot("added.particles.xml", (FrameKind){GL_RGBA8, 0, 0}, 1, 0.5f, 1);
    check_dot("added.particles.xml", usual, 3.9f, 0, 1);
    check_dot("blended.particles.xml", usual, 4.1f, 0.5f, 0.5f);
    check_dot("blended.particles.xml", (FrameKind){GL_RGBA8, GL_DEPTH24_STENCIL8, 4}, 4.1f, 0.5f, 0.5f);
    check_dot("soft.particles.xml", usual, EYE + 0.5f, 0.5f * 0.5f / 2, 1);
    check_dot("soft.particles.xml", usual, EYE + 9, 0.5f, 1);
}

static void test_bright_host(void)
{
    g_autoptr(Host) shown = host_new(usual);
    host_paint(0, SIDE, white, 1);
    add_dot(shown, "added.particles.xml");
    host_draw(shown);
    g_autofree Picture *clipped = host_read(shown);
    assert_colour(clipped->colour[MIDDLE][MIDDLE], 1, 1, 1);

    g_autoptr(Host) linear = host_new((FrameKind){GL_RGBA16F, 0, 0});
    host_paint(0, SIDE, (const float[]){3, 2, 0, 0}, 1);
    add_dot(linear, "blended.particles.xml");
    linear->options.is_linear = true;
    linear->options.exposure = 2;
    host_draw(linear);
    g_autofree Picture *light = host_read(linear);
    assert_colour(light->colour[MIDDLE][MIDDLE], 1.5f + 1, 1 + 0.5f, 0.2f);
    g_assert_cmpfloat_with_epsilon(light->colour[MIDDLE][MIDDLE][3], 0.5, 0.01);
}

/* The game draws a blue wall, whose edge runs down the middle of a column of pixels. */
static void test_host_samples(void)
{
    g_autoptr(Host) host = host_new((FrameKind){GL_RGBA8, GL_DEPTH24_STENCIL8, 4});
    static const char *const sources[] = {"#version 330\nvoid main() { gl_Position = vec4(gl_VertexID == 0 ? -9 : 1.0 "
                                          "/ 32, gl_VertexID == 0 ? 0 : gl_VertexID * 18 - 27, -1, 1); }",
                                          "#version 330\nout vec4 colour; void main() { colour = vec4(0, 0, 1, 1); }"};
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glLinkProgram(program);
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_DEPTH_TEST);
    host_add_quad(host, "flat.fx", 0, 0);
    host_draw(host);
    g_autofree Picture *picture = host_read(host);
    assert_colour(picture->colour[MIDDLE][MIDDLE - 1], 0, 0, 1);
    assert_colour(picture->colour[MIDDLE][MIDDLE], encode(0.5f) / 2, encode(0.25f) / 2, (encode(0.1f) + 1) / 2);
}

/* ---- Cameras */

static void transform(const float matrix[16], float point[4])
{
    float result[4] = {0};
    for (int i = 0; i < 16; i++)
        result[i % 4] += matrix[i] * point[i / 4];
    memcpy(point, result, sizeof result);
}

/* plain.fx shows its UV, so the pixel that the matrices give for a point of the quad must hold that point's. */
static void check_camera(const float view[16], const float projection[16], float x)
{
    g_autoptr(Host) host = host_new(usual);
    memcpy(host->options.view, view, sizeof host->options.view);
    memcpy(host->options.projection, projection, sizeof host->options.projection);
    const GessoActorId quad = host_add_quad(host, "plain.fx", x, 0);
    host_draw(host);
    g_autofree Picture *picture = host_read(host);
    for (int corner = 0; corner < 4; corner++) {
        const float uv[] = {corner & 1 ? 0.8f : 0.2f, corner & 2 ? 0.8f : 0.2f};
        float point[] = {x + 2 * uv[0] - 1, 1 - 2 * uv[1], 0, 1};
        transform(view, point);
        transform(projection, point);
        const int column = (int)(SIDE * (1 + point[0] / point[3]) / 2);
        const int row = (int)(SIDE * (1 + point[1] / point[3]) / 2);
        g_assert_cmpfloat_with_epsilon(picture->colour[row][column][0], uv[0], 0.08);
        g_assert_cmpfloat_with_epsilon(picture->colour[row][column][1], uv[1], 0.08);
        g_assert_cmpfloat_with_epsilon(picture->colour[row][column][2], 0.5, 1.0 / 255);
        g_assert_cmpfloat_with_epsilon(picture->depth[row][column], (1 + point[2] / point[3]) / 2, 1e-4);
    }

    /* One with a stock vertex shader is skipped when it is out of view, which this is not. */
    gesso_actor_destroy(host->world, quad);
    host_add_quad(host, "flat.fx", x, 0.1f);
    host_draw(host);
    g_autofree Picture *covered = host_read(host);
    int nearer = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
        nearer += covered->depth[pixel / SIDE][pixel % SIDE] < picture->depth[pixel / SIDE][pixel % SIDE];
    g_assert_cmpint(nearer, >, 100);
}

static void test_cameras(void)
{
    const float upright[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -EYE, 1};
    const float rolled[16] = {0.6f, 0.8f, 0, 0, -0.8f, 0.6f, 0, 0, 0, 0, 1, 0, 0, 0, -EYE, 1};
    const float mirrored[16] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -EYE, 1};
    const float perspective[16] = {[0] = 2, [5] = 2, [10] = -1.1f, [11] = -1, [14] = -2.1f};
    const float upside_down[16] = {[0] = 2, [5] = -2, [10] = -1, [11] = -1, [14] = -2};
    const float off_centre[16] = {[0] = 2, [5] = 2, [8] = 5, [9] = 0.2f, [10] = -1.1f, [11] = -1, [14] = -2.1f};
    const float flat[16] = {[0] = 0.5f, [5] = 0.4f, [10] = -0.1f, [12] = -10, [13] = 0.1f, [14] = -0.5f, [15] = 1};
    check_camera(rolled, perspective, 0.5f);
    check_camera(mirrored, perspective, 0.5f);
    check_camera(upright, upside_down, 0);
    check_camera(upright, off_centre, 10);
    check_camera(upright, flat, 20);
}

static void test_planes(void)
{
    g_autoptr(Host) host = host_new(usual);
    host_add_quad(host, "flat.fx", 0, 0);
    const float planes[][2] = {{4.1f, 9}, {1, 3.9f}, {3.9f, 4.1f}};
    for (int i = 0; i < 3; i++) {
        gesso_draw_options_set_camera(&host->options, (float[]){0, 0, EYE}, (float[]){0, 0, 0}, 90, 1, planes[i][0],
                                      planes[i][1]);
        host_draw(host);
        g_autofree Picture *picture = host_read(host);
        g_assert_cmpfloat(picture->colour[MIDDLE][MIDDLE][3], ==, i == 2);
    }
}

/* ---- Options */

static void test_sun(void)
{
    g_autoptr(Host) host = host_new(usual);
    gesso_actor_set_parameter(host->world, host_add_quad(host, "flat.fx", 0, 0), "Sunlit", (float[]){1}, 1);
    host->options.has_sun = true;
    host->options.exposure = -1;
    memcpy(host->options.to_sun, (float[]){0, 4, 3}, sizeof host->options.to_sun);
    memcpy(host->options.sun_colour, (float[]){2, 1, 0}, sizeof host->options.sun_colour);
    host_draw(host);
    g_autofree Picture *picture = host_read(host);
    assert_colour(picture->colour[MIDDLE][MIDDLE], encode(0.6f), encode(0.3f), 0);
}

/* A quad turned by 10 degrees, whose true cover of each pixel is counted on a fine grid. */
static double measure_edge_error(GessoAntialiasing antialiasing)
{
    g_autoptr(Host) host = host_new(usual);
    const float angle = (float)(10 * G_PI / 180);
    const GessoPose pose = {.position = {0, 0, 2.5f}, .rotation = {0, 0, sinf(angle / 2), cosf(angle / 2)}};
    gesso_actor_move(host->world, host_add_quad(host, "flat.fx", 0, 0), pose);
    host->options.antialiasing = antialiasing;
    host_draw(host);
    g_autofree Picture *picture = host_read(host);
    double sum = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const int column = pixel % SIDE;
        const int row = pixel / SIDE;
        double cover = 0;
        for (int i = 0; i < 256; i++) {
            const double x = ((column + ((i & 15) + 0.5) / 16) * 2 / SIDE - 1) * 1.5;
            const double y = ((row + ((i >> 4) + 0.5) / 16) * 2 / SIDE - 1) * 1.5;
            cover +=
                (fabs(x * cosf(angle) + y * sinf(angle)) < 1 && fabs(y * cosf(angle) - x * sinf(angle)) < 1) / 256.0;
        }
        sum += pow(picture->colour[row][column][0] / encode(0.5f) - cover, 2);
    }
    return sum;
}

static void test_antialiasing(void)
{
    const double stepped = measure_edge_error(GESSO_ANTIALIASING_NONE);
    g_assert_cmpfloat(measure_edge_error(GESSO_ANTIALIASING_EDGES), <, 0.6 * stepped);
    g_assert_cmpfloat(measure_edge_error(GESSO_ANTIALIASING_FULL), <, 0.15 * stepped);
}

static void test_sky(void)
{
    g_autoptr(Host) host = host_new(usual);
    g_assert_true(gesso_level_load(host->world,
                                   &(GessoLevelOptions){.size = sizeof(GessoLevelOptions), .path = "yard.level.xml"}));
    host_paint(0, SIDE, white, 1);
    host_paint(0, 4, teal, host_get_depth(host, 40));
    host->options.omits_sky = true;
    host_draw(host);
    g_autofree Picture *without = host_read(host);
    assert_colour(without->colour[SIDE - 1][MIDDLE], 1, 1, 1);
    g_assert_cmpfloat_with_epsilon(without->depth[MIDDLE][MIDDLE + 4], host_get_depth(host, EYE - 0.5f), 1e-5);
    host->options.omits_sky = false;
    host_draw(host);
    g_autofree Picture *with = host_read(host);
    g_assert_cmpfloat(with->colour[SIDE - 1][MIDDLE][0] + 0.2, <, with->colour[SIDE - 1][MIDDLE][2]);
    assert_same_pixel(without, with, 1, SIDE - 1);
}

/* The level halves all light, and the game then fades a quarter of the shown colour away. */
static void test_post_effects(gconstpointer data)
{
    const Case *each = data;
    g_autoptr(Host) host = host_new(each->kind);
    host->options.is_linear = each->is_linear;
    host->options.antialiasing = each->antialiasing;
    host->options.omits_sky = true;
    host->options.exposure = 1;
    g_assert_true(gesso_level_load(host->world,
                                   &(GessoLevelOptions){.size = sizeof(GessoLevelOptions), .path = "post.level.xml"}));
    g_assert_true(gesso_level_fade_post(host->world, gesso_level_find_entity(host->world, "Dim"), 0.25f, 0));
    host_add_quad(host, "flat.fx", 0, 0);
    host_paint(0, SIDE, teal, 1);
    host_draw(host);
    g_autofree Picture *after = host_read(host);
    const float ours[] = {0.5f, 0.25f, 0.1f};
    for (int i = 0; i < 3; i++) {
        const float theirs = each->is_linear ? teal[i] / 2 : 0.75f * encode(decode(teal[i]) / 2);
        g_assert_cmpfloat_with_epsilon(after->colour[1][1][i], theirs, 2.0 / 255);
        g_assert_cmpfloat_with_epsilon(after->colour[MIDDLE][MIDDLE][i],
                                       each->is_linear ? ours[i] : 0.75f * encode(ours[i]), 2.0 / 255);
    }
}

static void assert_refused(Host *host, GessoErrorCode code, const char *words)
{
    const char *message = NULL;
    g_assert_false(gesso_painter_draw(host->painter, host->world, &host->options));
    g_assert_cmpint(gesso_world_get_error(host->world, &message), ==, code);
    g_assert_nonnull(strstr(message, words));
}

static void test_refusals(void)
{
    g_autoptr(Host) host = host_new(usual);
    const GessoDrawOptions good = host->options;
    host_add_quad(host, "flat.fx", 0, 0);
    host->options = (GessoDrawOptions){.size = sizeof good};
    assert_refused(host, GESSO_ERROR_ARGUMENT, "view matrix");
    host->options = good;
    host->options.projection[11] = 1;
    assert_refused(host, GESSO_ERROR_ARGUMENT, "left-handed");
    host->options.projection[11] = NAN;
    assert_refused(host, GESSO_ERROR_ARGUMENT, "not finite");
    host->options = good;
    host_draw(host);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    assert_refused(host, GESSO_ERROR_GRAPHICS, "not complete");
    g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
    host_drop_context();
    assert_refused(host, GESSO_ERROR_GRAPHICS, "no OpenGL context");
    g_clear_pointer(&host->painter, gesso_painter_free);
    host_use_context(false);
}

/* cut.fx is plain and tessellated, and shows a fifth of its Colour. */
static void test_plain_in_linear_game(void)
{
    g_autoptr(Host) host = host_new((FrameKind){GL_RGBA16F, GL_DEPTH24_STENCIL8, 0});
    host->options.is_linear = true;
    host_add_quad(host, "cut.fx", 0, 0);
    host_draw(host);
    g_autofree Picture *picture = host_read(host);
    assert_colour(picture->colour[MIDDLE][MIDDLE], 0, 0, decode(0.2f));
}

static void test_linked_bind(void)
{
    static const char text[] = "<material version='1' effect='cut.fx'><bind name='Colour' to='CameraPosition'/>"
                               "</material>";
    g_mkdir_with_parents(test_path("run"), 0700);
    g_setenv("XDG_RUNTIME_DIR", test_path("run"), TRUE);
    g_autoptr(Host) host = host_new(usual);
    host_add_quad(host, "cut.material.xml", 0, 0);
    host_draw(host);
    GessoLink *link = gesso_link_open(host->world, NULL);
    g_autofree char *folder = gesso_socket_find_folder(NULL);
    g_auto(GStrv) names = gesso_socket_list(folder);
    GessoConnection *editor = gesso_connection_new(gesso_socket_connect(folder, names[0]), NULL, NULL);
    gesso_connection_send(editor, gesso_hello_write("Gesso", "/art", NULL, NULL));
    GByteArray *out = gesso_link_begin(GESSO_LINK_ENTRY);
    gesso_entry_key_write(&(GessoEntryKey){GESSO_ENTRY_TEXT, "cut.material.xml", NULL}, out);
    gesso_write_block(out, text, strlen(text));
    gesso_connection_send(editor, gesso_link_end(out));
    out = gesso_link_begin(GESSO_LINK_COMMIT);
    gesso_write_u64(out, 1);
    gesso_connection_send(editor, gesso_link_end(out));
    test_wait_until(gesso_link_update(link));

    host_paint(0, SIDE, teal, 1);
    host_draw(host);
    g_autofree Picture *picture = host_read(host);
    assert_colour(picture->colour[MIDDLE][MIDDLE], 0, 0, EYE / 5);
    gesso_connection_free(editor);
    gesso_link_close(link);
}

/* A ball of index 2 sends each ray on along its axis, so all of it shows the thin stripe that is far behind. */
static void test_glass(void)
{
    g_autoptr(Host) host = host_new(usual);
    host_paint(0, SIDE, (const float[]){0, 0, 0, 1}, host_get_depth(host, 40));
    host_paint(MIDDLE - 1, 2, (const float[]){0, 0.8f, 0, 1}, host_get_depth(host, 40));
    host_add_quad(host, "lens.material.xml", 0, 0);
    host_draw(host);
    g_autofree Picture *picture = host_read(host);
    const float *within = picture->colour[MIDDLE][MIDDLE + 2];
    g_assert_cmpfloat_with_epsilon(decode(within[1]) - decode(within[0]), (1 - 1.0 / 9) * decode(0.8f), 0.03);
    assert_colour(picture->colour[MIDDLE][MIDDLE + 6], 0, 0, 0);
}

void add_frame_tests(void)
{
    g_test_add_func("/hosts/a-plain-effect-is-decoded-for-a-linear-game", test_plain_in_linear_game);
    g_test_add_func("/hosts/a-bind-comes-over-the-link", test_linked_bind);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/hosts/depth/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], test_depth);
    }
    g_test_add_func("/hosts/particles-blend-with-the-game", test_particles);
    g_test_add_func("/hosts/bright-colours-stay-bright", test_bright_host);
    g_test_add_func("/hosts/the-games-edges-stay-smooth", test_host_samples);
    g_test_add_func("/hosts/glass-refracts-the-game", test_glass);
    g_test_add_func("/hosts/cameras", test_cameras);
    g_test_add_func("/hosts/planes", test_planes);
    g_test_add_func("/hosts/sun-and-exposure", test_sun);
    g_test_add_func("/hosts/antialiasing", test_antialiasing);
    g_test_add_data_func("/hosts/post/rgba8", &cases[1], test_post_effects);
    g_test_add_data_func("/hosts/post/ten-bits", &cases[3], test_post_effects);
    g_test_add_data_func("/hosts/post/linear", &cases[4], test_post_effects);
    g_test_add_func("/hosts/sky", test_sky);
    g_test_add_func("/hosts/refusals", test_refusals);
}
