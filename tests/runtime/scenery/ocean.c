/* The ocean's surface against the laws of waves, and its pictures against that surface and the laws of light. */
#include "resources/formats/vector.h"
#include "resources/xml/xml.h"
#include "runtime/render/sea/grid.h"
#include "tests/runtime/scenery/set.h"
#include "tests/support/grounds.h"

#include <epoxy/gl.h>

#define GRAVITY 9.81
#define HOURS 36000.25 /* Seconds. */
#define NOON "<sun elevation='90' colour='1 1 1' intensity='0.5' shadows='false'/>"
#define CALM "wind-speed='0' foam='0' deep-colour='0 0 0'"

static GessoOcean *new_ocean(const char *format, double value)
{
    g_autoptr(GString) text = g_string_new(format);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_replace(text, "#", g_ascii_dtostr(number, sizeof number, value), 0);
    g_autoptr(Set) set = set_new(text->str);
    return gesso_ocean_new(set->geometry, NULL);
}

/* Four times the standard deviation. */
static double measure_significant_height(const GessoOcean *ocean, double x, double z, double spread)
{
    enum { COUNT = 1500 };
    g_autoptr(GRand) lots = g_rand_new_with_seed(1);
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < COUNT; i++) {
        const double east = x + spread * g_rand_double(lots);
        const double height = gesso_ocean_find_height(ocean, east, z, 1000 * g_rand_double(lots)) - ocean->level;
        g_assert_cmpfloat(fabs(height), <=, gesso_ocean_get_reach(ocean));
        sum += height;
        squares += height * height;
    }
    return 4 * sqrt(squares / COUNT - pow(sum / COUNT, 2));
}

/* Pierson and Moskowitz for a sea that is fully developed; JONSWAP for one that its fetch limits. */
static void test_waves_grow_with_the_wind(void)
{
    for (int speed = 3; speed <= 21; speed += 9) {
        g_autoptr(GessoOcean) full = new_ocean("<ocean wind-speed='#' fetch='2000'/>", speed);
        g_autoptr(GessoOcean) young = new_ocean("<ocean wind-speed='#' fetch='10'/>", speed);
        g_assert_cmpfloat_with_epsilon(measure_significant_height(full, 0, 0, 5000) * GRAVITY / (speed * speed), 0.21,
                                       0.015);
        g_assert_cmpfloat_with_epsilon(measure_significant_height(young, 0, 0, 5000) / (speed * sqrt(1e4 / GRAVITY)),
                                       0.0016, 0.00012);
    }
    g_autoptr(GessoOcean) still = new_ocean("<ocean wind-speed='0' level='#'/>", 2.5);
    const GessoOceanPoint point = gesso_ocean_find_point(still, 3, 4, 5);
    g_assert_true(point.height == 2.5F && point.normal.y == 1 && glms_vec3_norm(point.velocity) == 0);
}

/* Water at the surface stays on it: the height rises by its upward speed, less what its drift along the slope gives. */
static void test_normal_and_velocity_follow_the_height(void)
{
    g_autoptr(GessoOcean) ocean = new_ocean("<ocean wind-speed='#' fetch='200'/>", 15);
    const double step = 0.05;
    for (int i = 0; i < 100; i++) {
        const double x = 90000 + 17.3 * i;
        const double z = -70000 + 5.1 * i;
        const double time = HOURS + i;
        const GessoOceanPoint point = gesso_ocean_find_point(ocean, x, z, time);
        double rates[3];
        for (int axis = 0; axis < 3; axis++) {
            const double way[] = {step * (axis == 0), step * (axis == 1), step / 5 * (axis == 2)};
            rates[axis] = (gesso_ocean_find_height(ocean, x + way[0], z + way[1], time + way[2]) -
                           gesso_ocean_find_height(ocean, x - way[0], z - way[1], time - way[2])) /
                          (2 * way[axis]);
        }
        g_assert_cmpfloat_with_epsilon(-point.normal.x / point.normal.y, rates[0], 0.01);
        g_assert_cmpfloat_with_epsilon(-point.normal.z / point.normal.y, rates[1], 0.01);
        g_assert_cmpfloat_with_epsilon(point.velocity.y - point.velocity.x * rates[0] - point.velocity.z * rates[1],
                                       rates[2], 0.04);
    }
}

static void check_smooth_change(const char *format, double from, double step)
{
    float last = NAN;
    for (int i = 0; i <= 200; i++) {
        g_autoptr(GessoOcean) ocean = new_ocean(format, from + i * step);
        const float height = gesso_ocean_find_height(ocean, 4000, -3000, HOURS);
        g_assert_false(fabsf(height - last) > 0.05 * ocean->waves.height);
        last = height;
    }
}

static void test_a_change_of_wind_makes_no_jump(void)
{
    check_smooth_change("<ocean wind-speed='#'/>", 6, 0.03);
    check_smooth_change("<ocean wind-heading='#'/>", -50, 0.5);
}

/* The waterline is at x = 0. */
static double beach(double x, double z)
{
    return 0.4 * x;
}

static void shape_beach(Set *set)
{
    g_autoptr(GessoGeometry) flat = set->geometry;
    set->geometry = reshape_ground(flat, beach);
}

static void test_a_gale_dies_down_on_a_beach(void)
{
    g_autoptr(Set) set = set_new(FAR_TERRAIN "<ocean level='400' wind-speed='22' fetch='50'/>");
    g_autoptr(GessoOcean) before = gesso_ocean_new(set->geometry, NULL);
    shape_beach(set);
    g_autoptr(GessoOcean) ocean = gesso_ocean_new(set->geometry, before);
    g_assert_cmpfloat_with_epsilon(gesso_seabed_find_depth(ocean->seabeds[0], 400, FAR_X - 7.3, FAR_Z), 2.92, 0.002);
    g_assert_cmpfloat(measure_significant_height(ocean, FAR_X - 30, FAR_Z, 1), >, 2.2);
    g_assert_cmpfloat(measure_significant_height(ocean, FAR_X, FAR_Z, 1), <, 0.6);
    g_assert_cmpfloat(measure_significant_height(ocean, FAR_X, FAR_Z, 1), >, 0.2);

    /* The sea is open again beyond the wall at the top of the beach. */
    const float wall = gesso_terrain_get_room(ocean->seabeds[0]->terrain).max[0];
    g_assert_cmpfloat(measure_significant_height(ocean, wall, FAR_Z, 0), <, 0.6);
    g_assert_cmpfloat(measure_significant_height(ocean, wall + 80, FAR_Z, 1), >, 2.2);
}

/* ---- Pictures */

/* Red is the drawn height. Green is 1 from above, and blue from beneath. */
static void write_probe(void)
{
    test_write(
        "probe.fx",
        "#include \"lib/ocean.fxh\"\n"
        "float4 PS(float4 spot : SV_Position) : SV_Target {\n"
        "    GessoOceanPixel pixel = GessoOceanPixelAt(spot.xy);\n"
        "    return float4(pow(saturate(0.5 + pixel.Place.y / 4), 2.2), pixel.IsTop, !pixel.IsTop, 1); }\n"
        "RasterizerState Both { CullMode = None; };\n"
        "DepthStencilState Mark { StencilEnable = true; FrontFaceStencilPass = Replace;\n"
        "                         BackFaceStencilPass = Replace; };\n"
        "DepthStencilState Where { DepthEnable = false; StencilEnable = true; FrontFaceStencilFunc = Equal;\n"
        "                          BackFaceStencilFunc = Equal; };\n"
        "#define PASS(name, vertex, pixel, stencil) pass name { SetRasterizerState(Both); \\\n"
        "    SetVertexShader(CompileShader(vs_4_0, vertex())); SetPixelShader(CompileShader(ps_4_0, pixel())); \\\n"
        "    SetDepthStencilState(stencil, 1); }\n"
        "technique10 Probe { PASS(Grid, GessoOceanGridVS, GessoOceanGridPS, Mark)\n"
        "    PASS(Beneath, GessoOceanCover, PS, Where) PASS(Deep, GessoOceanCover, PS, Where) }\n");
}

static GessoImage *draw_untoned(Set *set, GessoCamera camera, int width, int height)
{
    g_autoptr(GessoScene) scene = set_stage(set, camera);
    scene->tone_map = GESSO_TONE_MAP_NONE;
    return draw(scene, width, height, 1);
}

static double read_light(const GessoImage *image, int x, int y, int channel)
{
    return gesso_srgb_decode((float)pixel_at(image, x, y)[channel] / 255);
}

static vec3s find_sight(GessoCamera camera, const GessoImage *image, int x, int y)
{
    const GessoCameraAxes axes = gesso_camera_get_axes(&camera);
    const float step = tanf(glm_rad(camera.field_of_view) / 2) / (float)MIN(image->width, image->height);
    const vec3s ahead = glms_vec3_negate(gesso_vec3_load(axes.back));
    const vec3s aside =
        gesso_vec3_add_scaled(ahead, gesso_vec3_load(axes.right), step * (float)(2 * x + 1 - image->width));
    return gesso_vec3_unit(
        gesso_vec3_add_scaled(aside, gesso_vec3_load(axes.up), step * (float)(image->height - 2 * y - 1)));
}

/* Over a slope that the waves die down on, far from the origin and after ten hours. */
static void test_the_drawn_height_is_the_one_found(void)
{
    write_probe();
    g_autoptr(Set) set = set_new(NOON "<group hidden='true'>" FAR_TERRAIN
                                      "</group><ocean level='400' wind-speed='14' fetch='60' material='probe.fx'/>");
    shape_beach(set);
    set->moment.time = HOURS;
    g_autoptr(GessoOcean) ocean = gesso_ocean_new(set->geometry, NULL);
    const GessoCamera camera = {{FAR_X - 9, FAR_Y + 14, FAR_Z + 4}, {FAR_X - 9, FAR_Y, FAR_Z}, 50, false};
    g_autoptr(GessoImage) image = draw_untoned(set, camera, 200, 200);
    double greatest = 0;
    for (int i = 0; i < 200 * 200; i += 331) {
        vec3s point;
        g_assert_true(gesso_ocean_cast_ray(ocean, gesso_vec3_load(camera.eye),
                                           find_sight(camera, image, i % 200, i / 200), 100, HOURS, &point));
        const double drawn = 4 * (pow(read_light(image, i % 200, i / 200, 0), 1 / 2.2) - 0.5);
        g_assert_cmpfloat_with_epsilon(drawn, point.y - FAR_Y, 0.03);
        greatest = fmax(greatest, fabs(drawn));
    }
    g_assert_cmpfloat(greatest, >, 0.3);
}

static GessoCamera draw_camera(GRand *lots, int index)
{
    static const float heights[] = {4, -4, 12, 300, 20000, -60, 0.9F};
    const float pitch = index % 5 == 0 ? (index % 2 ? 90.0F : -90.0F) : (float)g_rand_double_range(lots, -80, 60);
    const vec3s eye = gesso_vec3((float)g_rand_double_range(lots, -5000, 5000), heights[index % 7], 900);
    GessoCamera camera = {.field_of_view = (float)g_rand_double_range(lots, 15, 120),
                          .is_orthographic = index % 4 == 3};
    gesso_vec3_store(eye, camera.eye);
    gesso_vec3_store(gesso_vec3_add_scaled(eye, gesso_direction((float)g_rand_double_range(lots, 0, 360), pitch), 40),
                     camera.target);
    return camera;
}

/* Every line of sight that leads towards the sea meets it, and from afar none that leads away. */
static void test_no_view_has_a_gap(void)
{
    write_probe();
    g_autoptr(Set) set = set_new(NOON "<ocean wind-speed='12' choppiness='1' material='probe.fx'/>");
    g_autoptr(GRand) lots = g_rand_new_with_seed(3);
    for (int i = 0; i < 70; i++) {
        const GessoCamera camera = draw_camera(lots, i);
        set->moment.time = 3.7 * i;
        g_autoptr(GessoImage) image = draw_untoned(set, camera, i % 3 ? 64 : 24, 40);
        const float side = camera.eye[1] > 0 || camera.is_orthographic ? 1 : -1;
        for (int p = 0; p < image->width * image->height; p++) {
            const int x = p % image->width;
            const int y = p / image->width;
            const float rise =
                camera.is_orthographic ? -gesso_camera_get_axes(&camera).back[1] : find_sight(camera, image, x, y).y;
            const bool is_sea = pixel_at(image, x, y)[side > 0 ? 1 : 2] > 200;
            if (side * rise < (camera.is_orthographic ? -0.03 : -0.002))
                g_assert_true(is_sea);
            else if (side * rise > 0.002 && fabsf(camera.eye[1]) > 3)
                g_assert_false(is_sea);
        }
    }
}

static void test_half_in_it_shows_both_sides(void)
{
    write_probe();
    g_autoptr(Set) set = set_new(NOON "<ocean wind-speed='0' material='probe.fx'/>");
    g_autoptr(GessoImage) above = draw_untoned(set, (GessoCamera){{0, 0.01F, 0}, {0, 0.01F, -1}, 90, false}, 40, 40);
    g_autoptr(GessoImage) below = draw_untoned(set, (GessoCamera){{0, -0.01F, 0}, {0, -0.01F, -1}, 90, false}, 40, 40);
    g_assert_cmpint(pixel_at(above, 20, 21)[1], >, 200);
    g_assert_cmpint(pixel_at(below, 20, 18)[2], >, 200);
}

/* As a game's may be. Each corner of the picture sees the sea within the grid's outline. */
static void test_a_rolled_camera_is_covered(void)
{
    g_autoptr(GessoOcean) ocean = new_ocean("<ocean wind-speed='#'/>", 0);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    scene->camera = (GessoCamera){{3, 20, 9}, {0, 0, 0}, 30, false};
    for (int roll = 0; roll < 360; roll += 25) {
        GessoView view = gesso_view_of(scene, NULL, 800, 400, (const float[2]){0});
        glm_vec3_rotate(view.axes.right, glm_rad((float)roll), view.axes.back);
        glm_vec3_rotate(view.axes.up, glm_rad((float)roll), view.axes.back);
        const GessoSeaGrid grid = gesso_sea_grid_lay(&view, ocean, gesso_sea_grid_choose_size(&view));
        for (int corner = 0; corner < 4; corner++) {
            vec3s ray = glms_vec3_negate(gesso_vec3_load(view.axes.back));
            ray = gesso_vec3_add_scaled(ray, gesso_vec3_load(view.axes.right),
                                        corner & 1 ? view.spread[0] : -view.spread[0]);
            ray = gesso_vec3_add_scaled(ray, gesso_vec3_load(view.axes.up),
                                        corner & 2 ? view.spread[1] : -view.spread[1]);
            ray = glms_vec3_scale(ray, -20 / ray.y);
            const double ahead = ray.x * grid.axes[0] + ray.z * grid.axes[1];
            g_assert_true(ahead > grid.rows[2] * sinh(grid.rows[0]) && ahead < grid.rows[3]);
            g_assert_cmpfloat(fabs(ray.x * grid.axes[2] + ray.z * grid.axes[3]), <,
                              grid.columns[0] + grid.columns[1] * ahead + grid.columns[2]);
        }
    }
}

static int uploads;
static PFNGLBUFFERDATAPROC real_buffer_data;
static PFNGLTEXSUBIMAGE2DPROC real_sub_image;

static void count_buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    uploads += target != GL_UNIFORM_BUFFER;
    real_buffer_data(target, size, data, usage);
}

static void count_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                            GLenum type, const void *pixels)
{
    uploads++;
    real_sub_image(target, level, x, y, width, height, format, type, pixels);
}

static void test_later_frames_upload_nothing(void)
{
    write_probe();
    g_autoptr(Set) set = set_new(NOON "<ocean material='probe.fx'/>");
    g_autoptr(GessoImage) first =
        draw_untoned(set, plan_of(0, 0, 5), 40, 40); /* Epoxy looks a function up when used. */
    real_buffer_data = epoxy_glBufferData;
    real_sub_image = epoxy_glTexSubImage2D;
    epoxy_glBufferData = count_buffer_data;
    epoxy_glTexSubImage2D = count_sub_image;
    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    for (int frame = 0; frame < 4; frame++) {
        set->moment.time = frame;
        g_autoptr(GessoScene) scene = set_stage(set, (GessoCamera){{9.0F * (float)frame, 5, 9}, {0, 0, 0}, 60, false});
        uploads = 0;
        gesso_picture_begin(picture, scene, 40, 40);
        g_assert_true(gesso_picture_add_sample(picture, NULL));
        g_assert_cmpint(uploads > 0, ==, frame == 0);
    }
    epoxy_glBufferData = real_buffer_data;
    epoxy_glTexSubImage2D = real_sub_image;
}

static double find_fresnel(double incidence)
{
    const double refraction = asin(sin(incidence) / 1.333);
    return (pow(sin(incidence - refraction) / sin(incidence + refraction), 2) +
            pow(tan(incidence - refraction) / tan(incidence + refraction), 2)) /
           2;
}

static GessoImage *draw_under_white_sky(Set *set, GessoCamera camera, float sky)
{
    g_autoptr(GessoScene) scene = set_stage(set, camera);
    scene->tone_map = GESSO_TONE_MAP_NONE;
    glm_vec3_fill(scene->outdoors->zenith, sky);
    glm_vec3_fill(scene->outdoors->horizon, sky);
    return draw(scene, 33, 33, 1);
}

static void test_it_mirrors_by_fresnel(void)
{
    g_autoptr(Set) set = set_new("<sun intensity='0' shadows='false'/><ocean " CALM "/>");
    for (int degrees = 1; degrees < 90; degrees += 17) {
        GessoCamera camera = {.field_of_view = 5};
        gesso_vec3_store(gesso_direction(0, (float)(90 - degrees)), camera.eye);
        glm_vec3_scale(camera.eye, 10, camera.eye);
        g_autoptr(GessoImage) image = draw_under_white_sky(set, camera, 1);
        g_assert_cmpfloat_with_epsilon(light_at(image, 16, 16) / find_fresnel(glm_rad((float)degrees)), 1, 0.05);
    }
}

/* Light goes down and up again, so 2.5 m is a quarter of a clarity of 20 m. */
static void test_colour_follows_depth(void)
{
#define BOTTOM                                                                                                         \
    "<sun elevation='60' colour='1 1 1' intensity='0.6' shadows='false'/>"                                             \
    "<box position='-5 -3 0' size='10 1 10' colour='1 1 1'/><box position='5 -5.5 0' size='10 1 10' colour='1 1 1'/>"
    g_autoptr(Set) set = set_new(BOTTOM);
    const GessoCamera camera = {{0, 200, 0}, {0, 0, 0}, 2.5F, false};
    g_autoptr(GessoImage) dry = draw_under_white_sky(set, camera, 0);
    set_change(set, BOTTOM "<ocean " CALM " clarity='20' shallow-colour='0.3 0.6 0.9'/>");
    g_autoptr(GessoImage) wet = draw_under_white_sky(set, camera, 0);
    for (int channel = 0; channel < 3; channel++)
        for (int quarters = 1; quarters <= 2; quarters++)
            g_assert_cmpfloat_with_epsilon(read_light(wet, 16 * quarters - 8, 14, channel) /
                                               read_light(dry, 16 * quarters - 8, 14, channel),
                                           0.98 * pow(0.3 * (channel + 1), quarters), 0.025);
}

static double sum_red(const GessoImage *image, int left, int right)
{
    double sum = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = left; x < right; x++)
            sum += read_light(image, x, y, 0);
    return sum / (image->height * (right - left));
}

/* The shore is dark and is the middle column, so only foam is bright. */
static void test_foam_lies_at_the_shore_and_on_splashes(void)
{
#define SHORE "<sun shadows='false'/><box position='0 -0.5 0' rotation='0 0 10' size='40 1 40' colour='0 0 0'/>"
    g_autoptr(Set) set = set_new(SHORE "<ocean wind-speed='3' foam='0'/>");
    g_autoptr(GessoImage) clear = draw_untoned(set, plan_of(0, 0, 8), 64, 64);
    set_change(set, SHORE "<ocean wind-speed='3'/>");
    g_autoptr(GessoImage) foamy = draw_untoned(set, plan_of(0, 0, 8), 64, 64);
    g_assert_cmpfloat(sum_red(foamy, 27, 33), >, sum_red(clear, 27, 33) + 0.03);
    g_assert_cmpfloat_with_epsilon(sum_red(foamy, 0, 16), sum_red(clear, 0, 16), 0.001);
    g_assert_cmpfloat_with_epsilon(sum_red(foamy, 40, 64), sum_red(clear, 40, 64), 0.001);

    const GessoSplash splashes[] = {{-0.5, {{-6, 0, 0}}, 0.6F, 6}, {-0.4, {{-6, 9, 4}}, 0.6F, 6}};
    set->moment.splashes = splashes;
    set->moment.splash_count = 2;
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 8));
    g_assert_cmpuint(scene->sea->splash_count, ==, 1);
    g_autoptr(GessoImage) struck = draw_untoned(set, plan_of(0, 0, 8), 64, 64);
    g_assert_cmpfloat(read_light(struck, 8, 32, 0), >, read_light(foamy, 8, 32, 0) + 0.2);

    /* Water shows through its lace. */
    g_autoptr(GessoImage) close = draw_untoned(set, plan_of(-6, 0, 0.5F), 32, 32);
    int white = 0;
    for (int i = 0; i < 32 * 32; i++)
        white += read_light(close, i % 32, i / 32, 0) > 0.3;
    g_assert_cmpint(white, >, 100);
    g_assert_cmpint(white, <, 950);
}

static double find_mean_difference(const GessoImage *a, const GessoImage *b)
{
    double sum = 0;
    for (size_t i = 0; i < a->size; i++)
        sum += abs(a->pixels[i] - b->pixels[i]);
    return sum / (double)a->size;
}

/* The shader's places start again at 2,048 m, and its clock after an hour. */
static void test_patterns_never_jump(void)
{
    g_autoptr(Set) set = set_new(NOON "<box position='2048 -3 -2048' size='40 1 40'/><ocean wind-speed='14'/>");
    const float step = 2.5e-4F;
    GessoImage *images[3];
    for (int i = 0; i < 3; i++) {
        const float place = 2048 + (i ? step : -step);
        set->moment.time = (const double[]){3600 - 1e-5, 3600 + 1e-5, 3600.3}[i];
        images[i] = draw_untoned(set, plan_of(place, -place, 4), 48, 48);
    }
    g_assert_cmpfloat(find_mean_difference(images[0], images[1]), <, find_mean_difference(images[1], images[2]) / 10);
    for (int i = 0; i < 3; i++)
        gesso_image_unref(images[i]);
}

/* Medium shades one pixel in four. Open water, the foam and the dry shore each keep their brightness. */
static void test_half_size_shading_matches(void)
{
    g_autoptr(Set) set = set_new(SHORE "<ocean wind-speed='3'/>");
    g_autoptr(GessoImage) high = draw_untoned(set, plan_of(0, 0, 8), 47, 47);
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 8));
    scene->tone_map = GESSO_TONE_MAP_NONE;
    scene->quality = GESSO_QUALITY_MEDIUM;
    g_autoptr(GessoImage) medium = draw(scene, 47, 47, 1);
    g_assert_cmpfloat_with_epsilon(sum_red(medium, 19, 25) / sum_red(high, 19, 25), 1, 0.25);
    g_assert_cmpfloat_with_epsilon(sum_red(medium, 0, 16) / sum_red(high, 0, 16), 1, 0.1);
    g_assert_cmpfloat_with_epsilon(sum_red(medium, 28, 47), sum_red(high, 28, 47), 0.001);
}

/* Snell's window ends 48.6 degrees from the zenith. */
static void test_from_beneath(void)
{
    g_autoptr(Set) set = set_new("<sun elevation='20' heading='90' shadows='false'/><ocean " CALM " clarity='30'/>"
                                 "<box position='-1 -20 -3' colour='1 1 1'/><box position='12 -20 -36' size='12 12 1' "
                                 "colour='1 1 1'/>");
    const GessoCamera upward = {{0, -1, 0}, {0, 0, -0.0001F}, 120, false};
    g_autoptr(GessoImage) window = draw_untoned(set, upward, 101, 101);
    for (int y = 0; y <= 50; y++) {
        const double degrees = glm_deg(acosf(find_sight(upward, window, 50, y).y));
        if (fabs(degrees - 48.6) > 1.5)
            g_assert_cmpint(read_light(window, 50, y, 0) > 0.1, ==, degrees < 48.6);
    }
    g_autoptr(GessoImage) level = draw_untoned(set, (GessoCamera){{0, -20, 0}, {0, -20, -1}, 60, false}, 41, 41);
    set_change(set, "<sun elevation='20' heading='90' shadows='false'/><ocean " CALM " clarity='30'/>");
    g_autoptr(GessoImage) empty = draw_untoned(set, (GessoCamera){{0, -20, 0}, {0, -20, -1}, 60, false}, 41, 41);
    g_assert_cmpint(pixel_at(level, 8, 20)[2], >, pixel_at(empty, 8, 20)[2] + 20);
    g_assert_cmpint(pixel_at(level, 8, 20)[2], >, pixel_at(level, 8, 20)[0] + 40);
    g_assert_cmpint(abs(pixel_at(level, 32, 20)[2] - pixel_at(empty, 32, 20)[2]), <=, 1);
}

/* One pane has its middle above the surface, and the other below. Each passes half of the light. */
static void test_a_blended_item_shows_on_both_sides(void)
{
    test_write("pane.fx",
               LINEAR "float4 PS(GessoPixel pixel) : SV_Target { return float4(0, 1, 0, 0.5); }\n"
                      "BlendState Over { BlendEnable[0] = true; SrcBlend = Src_Alpha; DestBlend = Inv_Src_Alpha; };\n"
                      "technique11 T { " PASS_WITH("GessoVS()", "PS()",
                                                   "SetBlendState(Over, float4(0, 0, 0, 0), 0xffffffff);") "}");
    g_autoptr(Set) set = set_new(NOON "<ocean " CALM "/><box position='-1 0.2 0' size='1 4 0.1' material='pane.fx'/>"
                                      "<box position='1 -0.2 0' size='1 4 0.1' material='pane.fx'/>");
    g_autoptr(GessoImage) image = draw_untoned(set, (GessoCamera){{0, 4, 5}, {0, 0, 0}, 40, false}, 65, 65);
    for (int y = 24; y <= 40; y += 16) {
        g_assert_cmpfloat_with_epsilon(read_light(image, 18, y, 1), read_light(image, 46, y, 1), 0.02);
        g_assert_cmpfloat(read_light(image, 18, y, 1), >, read_light(image, 32, y, 1) + 0.2);
        g_assert_cmpfloat(read_light(image, 18, y, 1), <, 0.65);
    }
}

static void test_the_sample_loads(void)
{
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "levels-v1", "ocean.level.xml", NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, problems);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, path, problems);
    gesso_level_report(level, gesso_level_get_findings(level), problems);
    test_assert_no_problems(problems);
    g_autoptr(GessoGeometry) geometry = gesso_geometry_new(level, NULL, NULL, NULL);
    g_autoptr(GessoOcean) ocean = gesso_ocean_new(geometry, NULL);
    g_assert_cmpfloat(ocean->level, ==, 1.5);
    g_assert_cmpfloat_with_epsilon(ocean->waves.height, 0.0016 * 10 * sqrt(5e4 / GRAVITY), 1e-6);
}

static void test_faults_are_told(void)
{
    g_autoptr(GessoNode) root =
        gesso_xml_parse("<level version='1'><ocean/><ocean name='Second'/></level>", NULL, NULL);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, test_path("two.level.xml"), NULL);
    g_assert_cmpuint(gesso_level_get_findings(level)->len, ==, 1);
    g_assert_nonnull(strstr(gesso_findings_get(gesso_level_get_findings(level), 0)->message, "Second"));

    g_autoptr(Set) set = set_new("<ocean material='stock:effects/unlit.fx'/>");
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_scenery_check_ocean(set->scenery, gesso_geometry_get_level(set->geometry), findings);
    g_assert_cmpuint(findings->len, ==, 1);
    g_autoptr(GessoScene) scene = set_stage(set, plan_of(0, 0, 1));
    g_assert_true(gesso_material_draws_sea(scene->sea->material));
}

void add_ocean_tests(void)
{
    g_test_add_func("/ocean/waves-grow-with-the-wind", test_waves_grow_with_the_wind);
    g_test_add_func("/ocean/normal-and-velocity-follow-the-height", test_normal_and_velocity_follow_the_height);
    g_test_add_func("/ocean/a-change-of-wind-makes-no-jump", test_a_change_of_wind_makes_no_jump);
    g_test_add_func("/ocean/a-gale-dies-down-on-a-beach", test_a_gale_dies_down_on_a_beach);
    g_test_add_func("/ocean/the-drawn-height-is-the-one-found", test_the_drawn_height_is_the_one_found);
    g_test_add_func("/ocean/no-view-has-a-gap", test_no_view_has_a_gap);
    g_test_add_func("/ocean/half-in-it-shows-both-sides", test_half_in_it_shows_both_sides);
    g_test_add_func("/ocean/a-rolled-camera-is-covered", test_a_rolled_camera_is_covered);
    g_test_add_func("/ocean/later-frames-upload-nothing", test_later_frames_upload_nothing);
    g_test_add_func("/ocean/mirrors-by-fresnel", test_it_mirrors_by_fresnel);
    g_test_add_func("/ocean/colour-follows-depth", test_colour_follows_depth);
    g_test_add_func("/ocean/foam-lies-at-the-shore-and-on-splashes", test_foam_lies_at_the_shore_and_on_splashes);
    g_test_add_func("/ocean/patterns-never-jump", test_patterns_never_jump);
    g_test_add_func("/ocean/half-size-shading-matches", test_half_size_shading_matches);
    g_test_add_func("/ocean/from-beneath", test_from_beneath);
    g_test_add_func("/ocean/a-blended-item-shows-on-both-sides", test_a_blended_item_shows_on_both_sides);
    g_test_add_func("/ocean/the-sample-loads", test_the_sample_loads);
    g_test_add_func("/ocean/faults-are-told", test_faults_are_told);
}
