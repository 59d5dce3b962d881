#include "runtime/level/sky.h"
#include "resources/xml/xml.h"
#include "runtime/level/opening-view.h"
#include "runtime/render/atmosphere/atmosphere.h"
#include "runtime/scenery/skies.h"
#include "tests/runtime/scenery/set.h"

#define RADIUS 6371e3

enum { SIDE = 65, MIDDLE = SIDE / 2 };
enum { RED, GREEN, BLUE };

static double channel_at(const GessoImage *image, int x, int y, int channel)
{
    return gesso_srgb_decode((float)pixel_at(image, x, y)[channel] / 255);
}

static GessoCamera looking(float height, vec3s way, float degrees)
{
    return (GessoCamera){{0, height, 0}, {way.x, height + way.y, way.z}, degrees, false};
}

static Set *new_set_with_sky(const char *entities)
{
    Set *set = set_new(entities);
    set->options.omits_sky = false;
    set->options.omits_shadows = true;
    return set;
}

static void test_noon_is_blue_and_sunset_red(void)
{
    g_autoptr(Set) set = new_set_with_sky("<sky time='12' clouds='0'/>");
    g_autoptr(GessoImage) noon = set_draw(set, looking(2, gesso_vec3(0, 1, -1), 40), SIDE);
    for (int y = 0; y < SIDE; y += 8) {
        g_assert_cmpfloat(channel_at(noon, y, y, BLUE), >, 1.5 * channel_at(noon, y, y, GREEN));
        g_assert_cmpfloat(channel_at(noon, y, y, GREEN), >, 1.3 * channel_at(noon, y, y, RED));
        g_assert_cmpfloat(channel_at(noon, y, y, BLUE), >, 0.25);
    }

    /* At the equator and an equinox it sinks due west, by a degree in four minutes. */
    set_change(set, "<sky time='17.95' clouds='0' latitude='0'/>");
    g_autoptr(GessoImage) dusk = set_draw(set, looking(2, gesso_direction(-90, 0.75f), 10), SIDE);
    g_assert_cmpfloat(channel_at(dusk, MIDDLE, MIDDLE, RED), >, 0.9);
    g_assert_cmpfloat(channel_at(dusk, MIDDLE, MIDDLE, RED), >, 4 * channel_at(dusk, MIDDLE, MIDDLE, GREEN));
    g_assert_cmpfloat(channel_at(dusk, MIDDLE, MIDDLE, RED), >, 4 * channel_at(dusk, MIDDLE, MIDDLE, BLUE));
    g_assert_cmpfloat(light_at(dusk, MIDDLE, MIDDLE) + channel_at(dusk, MIDDLE, MIDDLE, RED), >,
                      1.1 * (light_at(dusk, 8, MIDDLE) + channel_at(dusk, 8, MIDDLE, RED)));
}

/* Hansen and Travis (1974), for a wavelength in micrometres. */
static double get_rayleigh_depth(int channel)
{
    const double wavelength = 0.65 - 0.1 * channel;
    return 0.008569 * pow(wavelength, -4) * (1 + 0.0113 * pow(wavelength, -2) + 0.00013 * pow(wavelength, -4));
}

/* Ozone lies above 10 km, so below that only molecules count. They have 1 - exp(-10 / 8) of their mass there. */
static void test_optical_depth(void)
{
    GessoAir *air = gesso_air_new(0);
    const vec3s below = gesso_air_get_sunlight(air, 0, 1);
    const vec3s above = gesso_air_get_sunlight(air, 10000, 1);
    for (int channel = RED; channel <= BLUE; channel++) {
        const double expected = get_rayleigh_depth(channel) * (1 - exp(-10.0 / 8));
        g_assert_cmpfloat_with_epsilon(logf(above.raw[channel] / below.raw[channel]), expected, 0.03 * expected);
    }
    gesso_air_unref(air);
}

typedef struct {
    double molecules, droplets, lost;
} Medium;

static Medium get_medium(double x, double y, int channel)
{
    const double height = hypot(x, y) - RADIUS;
    Medium medium = {get_rayleigh_depth(channel) / 8000 * exp(-height / 8000), 2e-5 * exp(-height / 1200), 0};
    const double ozone = fmax(1 - fabs(height - 25000) / 15000, 0) * gesso_ozone_absorbs.raw[channel];
    medium.lost = medium.molecules + 1.1 * medium.droplets + ozone;
    return medium;
}

/* In the upright plane of the sun, in short and even steps, with a march to the sun from each. */
static double integrate(double angle, double sun_angle, int channel)
{
    const double cosine = cos(angle - sun_angle);
    const double rayleigh = 3 * (1 + cosine * cosine) / (16 * G_PI);
    const double g = 0.76;
    const double mie =
        3 * (1 - g * g) * (1 + cosine * cosine) / (8 * G_PI * (2 + g * g) * pow(1 + g * g - 2 * g * cosine, 1.5));
    const double step = 100 / fmax(sin(angle), 0.1);
    const double sun_step = 250 / fmax(sin(sun_angle), 0.1);
    double depth = 0;
    double sum = 0;
    for (int i = 0; i < 500; i++) {
        const double x = (i + 0.5) * step * cos(angle);
        const double y = RADIUS + 100 + (i + 0.5) * step * sin(angle);
        const Medium here = get_medium(x, y, channel);
        double to_sun = 0;
        for (int j = 0; j < 240; j++)
            to_sun += sun_step * get_medium(x + (j + 0.5) * sun_step * cos(sun_angle),
                                            y + (j + 0.5) * sun_step * sin(sun_angle), channel)
                                     .lost;
        sum += exp(-depth - here.lost * step / 2 - to_sun) * (rayleigh * here.molecules + mie * here.droplets) * step;
        depth += here.lost * step;
    }
    return sum;
}

static void test_tables_against_integral(void)
{
    static const float cases[][2] = {{90, 55}, {8, 55}, {150, 20},
                                     {5, 3},   {60, 2}, {170, 4}}; /* The ray, and the sun. */
    GessoAir *air = gesso_air_new(1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const float angle = glm_rad(cases[i][0]);
        const float sun_angle = glm_rad(cases[i][1]);
        const int channel = (int)(i + 2) % 3;
        GessoAirPath path;
        gesso_air_trace(air, 100, sinf(angle), GESSO_AIR_STEPS, &path);
        const GessoAirLight light = gesso_air_gather(air, &path, sinf(sun_angle), cosf(angle - sun_angle));
        const double expected = integrate(angle, sun_angle, channel);
        g_assert_cmpfloat_with_epsilon(light.once.raw[channel], expected, 0.04 * expected);
        g_assert_cmpfloat(light.again.raw[channel], >, 0);
    }
    gesso_air_unref(air);
}

/* The formulas of spherical astronomy, with the azimuth clockwise from north. */
static void test_sun_follows_astronomy(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    for (int i = 0; i < 500; i++) {
        const GessoDate date = {(float)g_rand_double_range(random, 0, 24), (float)g_rand_double_range(random, -80, 80),
                                (float)g_rand_double_range(random, -1, 1),
                                (float)g_rand_double_range(random, -180, 180)};
        const double latitude = date.latitude * G_PI / 180;
        const double declination = copysign(23.44, latitude) * date.season * G_PI / 180;
        const double angle = (date.hour - 12) * G_PI / 12;
        const double rise = sin(latitude) * sin(declination) + cos(latitude) * cos(declination) * cos(angle);
        const double azimuth = atan2(-sin(angle), cos(latitude) * tan(declination) - sin(latitude) * cos(angle));
        const vec3s expected = gesso_direction(date.north - glm_deg((float)azimuth), glm_deg((float)asin(rise)));
        const GessoAlmanac almanac = gesso_almanac_of(date);
        g_assert_cmpfloat(glms_vec3_distance(almanac.to_sun, expected), <, 1e-3);
        if (rise < -0.1)
            g_assert_cmpfloat(almanac.to_moon.y, >, 0);
    }
}

static void write_flat_effect(const char *name, const char *colour, const char *states)
{
    g_autofree char *text = g_strdup_printf(
        LINEAR "BlendState Over { BlendEnable[0] = true; SrcBlend = Src_Alpha; DestBlend = Inv_Src_Alpha; };"
               "float4 PS(GessoPixel p) : SV_Target { return float4(%s, 1); }"
               "technique10 T {" PASS_WITH("GessoVS()", "PS()", "%s") "}",
        colour, states);
    test_write(name, text);
}

/* A wall whose upper half is grey and lower half black. The difference is what the air lets through. */
static double measure_clearness(Set *set, const char *sky, const char *effect, float height, vec3s way)
{
    const float size = glms_vec3_norm(way);
    g_autofree char *entities = g_strdup_printf("%s<box position='0 %g %g' size='%g %g 0.01' material='../%s.fx'/>",
                                                sky, height + way.y, way.z, size / 300, size / 300, effect);
    set_change(set, entities);
    g_autoptr(GessoImage) image = set_draw(set, looking(height, way, 1), SIDE);
    return (channel_at(image, MIDDLE + 4, MIDDLE, GREEN) - channel_at(image, MIDDLE - 4, MIDDLE, GREEN)) / 0.5;
}

static void test_haze_follows_beer_and_lambert(void)
{
    static const struct {
        float height, rise, away, mist;
    } cases[] = {{0, 0, 300, 0}, {0, 0, 9000, 0}, {3000, 0, 9000, 0}, {10, 3000, 6000, 0}, {200, -200, 600, 1}};
    write_flat_effect("../halves.fx", "(p.WorldPosition.x > 0 ? 0.5 : 0).xxx", "");
    write_flat_effect("../blended-halves.fx", "(p.WorldPosition.x > 0 ? 0.5 : 0).xxx",
                      "SetBlendState(Over, float4(0, 0, 0, 0), 0xffffffff);");
    g_autoptr(Set) set = set_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const vec3s way = gesso_vec3(0, cases[i].rise, -cases[i].away);
        double depth = 0;
        for (int step = 0; step < 1000; step++) {
            const double height = cases[i].height + way.y * (step + 0.5) / 1000;
            const Medium medium = get_medium(0, RADIUS + height, GREEN);
            depth += (3 * (medium.molecules + medium.droplets) + cases[i].mist / 200 * exp(-height / 30)) *
                     glms_vec3_norm(way) / 1000;
        }
        g_autofree char *sky = g_strdup_printf("<sky time='12' distance-haze='3' mist='%g'/>", cases[i].mist);
        g_assert_cmpfloat_with_epsilon(measure_clearness(set, sky, "halves", cases[i].height, way), exp(-depth), 0.025);
        g_assert_cmpfloat_with_epsilon(measure_clearness(set, sky, "blended-halves", cases[i].height, way), exp(-depth),
                                       0.025);
    }
    set->options.omits_haze = true;
    g_assert_cmpfloat_with_epsilon(measure_clearness(set, "<sky/>", "halves", 0, gesso_vec3(0, 0, -9000)), 1, 0.02);
}

/* What is lost in haze has the colour of the sky that is just above it. */
static void test_haze_meets_the_sky(void)
{
    write_flat_effect("../halves.fx", "(p.WorldPosition.x > 0 ? 0.5 : 0).xxx", "");
    g_autoptr(Set) set = new_set_with_sky("");
    for (int hour = 6; hour <= 24; hour += 6) {
        g_autofree char *entities =
            g_strdup_printf("<sky time='%d' clouds='0' distance-haze='40' north='70'/><box position='0 -500 -20000' "
                            "size='9000 1000 1' material='../halves.fx'/>",
                            hour);
        set_change(set, entities);
        g_autoptr(GessoImage) image = set_draw(set, looking(2, gesso_vec3(0, 0, -1), 2), SIDE);
        for (int channel = RED; channel <= BLUE; channel++)
            g_assert_cmpint(abs(pixel_at(image, 9, MIDDLE - 1)[channel] - pixel_at(image, 9, MIDDLE + 1)[channel]), <=,
                            3);
    }
}

/* The effect knows nothing of skies. Its columns are the ambient light on faces to the west and east, the reflection of
 * the zenith, and the key light. */
static GessoImage *draw_lights(Set *set, const char *sky)
{
    g_autofree char *entities =
        g_strconcat(sky, "<box position='0 0 -2' size='9 9 0.1' material='../lights.fx'/>", NULL);
    set_change(set, entities);
    return set_draw(set, looking(0, gesso_vec3(0, 0, -1), 40), 4);
}

static void test_light_follows_the_time(void)
{
    enum { WEST, EAST, ZENITH, KEY };
    test_write("../lights.fx", LINEAR "float4 PS(GessoPixel p) : SV_Target { float x = p.Position.x;"
                                      "return float4(0.4 * (x < 2 ? GessoAmbient(float3(x < 1 ? -1 : 1, 0, 0))"
                                      ": x < 3 ? GessoReflection(float3(0, 1, 0), 0) : gessoLightColour), 1); }"
                                      "technique10 T {" PASS_WITH("GessoVS()", "PS()", "") "}");
    g_autoptr(Set) set = set_new("");
    set->options.omits_shadows = true;
    g_autoptr(GessoImage) noon = draw_lights(set, "<sky time='12' clouds='0'/>");
    g_autoptr(GessoImage) dusk = draw_lights(set, "<sky time='17.9' clouds='0'/>");
    g_autoptr(GessoImage) night = draw_lights(set, "<sky time='0' clouds='0'/>");
    g_autoptr(GessoImage) dimmed = draw_lights(set, "<sky time='12' clouds='0'/><sun intensity='0.5'/>");
    g_assert_cmpfloat_with_epsilon(channel_at(noon, WEST, 1, RED), channel_at(noon, EAST, 1, RED), 0.003);
    g_assert_cmpfloat(channel_at(dusk, WEST, 1, RED) / channel_at(dusk, WEST, 1, BLUE), >,
                      1.15 * channel_at(dusk, EAST, 1, RED) / channel_at(dusk, EAST, 1, BLUE));
    g_assert_cmpfloat(channel_at(noon, ZENITH, 1, BLUE), >, 2 * channel_at(noon, ZENITH, 1, RED));
    g_assert_cmpfloat(channel_at(noon, ZENITH, 1, BLUE), >, 5 * channel_at(night, ZENITH, 1, BLUE));
    g_assert_cmpfloat(channel_at(dusk, KEY, 1, RED), >, 2.5 * channel_at(dusk, KEY, 1, GREEN));
    g_assert_cmpfloat(channel_at(night, KEY, 1, BLUE), >, 1.5 * channel_at(night, KEY, 1, RED));
    g_assert_cmpfloat_with_epsilon(channel_at(dimmed, KEY, 1, GREEN), channel_at(noon, KEY, 1, GREEN) / 2, 0.01);
}

static void assert_light(const float colour[3])
{
    for (int channel = RED; channel <= BLUE; channel++)
        g_assert_true(colour[channel] >= 0 && colour[channel] < 100);
}

/* At the ends of every range, and from far above. */
static void test_any_weather_gives_light(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GessoAtmosphere) last = NULL;
    g_autofree GessoSkyTable *table = g_new(GessoSkyTable, 1);
    for (int i = 0; i < 24; i++) {
        const GessoWeather weather = {
            .date = {(float)i, 45 * (float)g_rand_int_range(random, -2, 3), (float)(i % 3 - 1), 0},
            .clouds = (float)(i % 2),
            .haziness = i < 12 ? 0 : 20,
            .mist_height = 1,
            .moonlight = 1};
        g_autoptr(GessoAtmosphere) earlier = last;
        last = gesso_atmosphere_new(&weather, earlier);
        gesso_atmosphere_fill_table(last, i % 4 == 0 ? 40000 : 0, table);
        for (int texel = 0; texel < GESSO_SKY_ROWS * GESSO_SKY_COLUMNS; texel++)
            assert_light(table->texels[texel / GESSO_SKY_COLUMNS][texel % GESSO_SKY_COLUMNS]);
        assert_light(last->light.colour);
        assert_light(last->environment->irradiance[0]);
        g_assert_cmpfloat(last->environment->irradiance[0][BLUE], >, 0.01);
    }
}

static void test_clock(void)
{
    g_autoptr(Set) set = set_new("<sky time='23' day-length='24'/>");
    g_autoptr(GessoScene) first = set_stage(set, plan_of(0, 0, 1));
    set->moment.time = 120;
    g_autoptr(GessoScene) edited = set_stage(set, plan_of(0, 0, 1));
    g_assert_true(edited->atmosphere == first->atmosphere);
    set->moment.is_playing = true;
    g_autoptr(GessoScene) played = set_stage(set, plan_of(0, 0, 1));
    g_assert_cmpfloat_with_epsilon(played->atmosphere->weather.date.hour, 1, 1e-4);
    set->moment.hours_on = -3;
    g_autoptr(GessoScene) scripted = set_stage(set, plan_of(0, 0, 1));
    g_assert_cmpfloat_with_epsilon(scripted->atmosphere->weather.date.hour, 22, 1e-4);
}

static void test_findings(void)
{
    static const char *const cases[][2] = {
        {"<sky/><sky/>", "one sky"},
        {"<sky/><sun elevation='9'/>", "its elevation;"},
        {"<sky/><lighting environment='a.hdr'/>", "its environment"},
        {"<sky time='25'/>", "time"},
        {"<sky enabled='false'/><sun elevation='9'/>", NULL},
        {"<sky/><sun intensity='2' shadows='false'/>", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("<level version='1'>", cases[i][0], "</level>", NULL);
        g_autoptr(GessoNode) root = gesso_xml_parse(text, NULL, NULL);
        g_autoptr(GessoLevel) level = gesso_level_from_node(root, test_path("a.level.xml"), NULL);
        const GessoFindings *findings = gesso_level_get_findings(level);
        g_assert_cmpuint(findings->len, ==, cases[i][1] != NULL);
        if (cases[i][1])
            g_assert_nonnull(strstr(gesso_findings_get(findings, 0)->message, cases[i][1]));
    }
}

static void test_stored_level(void)
{
    static const GessoWeather expected = {{17.5f, -40, 0.5f, 90}, 0.5f, 2, 3, 0.25f, 12, 1.5f, {{0.1f, 0.2f, 0.3f}}};
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "levels-v1", "sky.level.xml", NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, problems);
    g_autoptr(GessoLevel) level = gesso_level_from_node(root, path, problems);
    gesso_level_report(level, gesso_level_get_findings(level), problems);
    test_assert_no_problems(problems);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    g_autoptr(GessoAtmosphere) kept = NULL;
    gesso_scene_set_sky(scene, level, &(GessoLevelMoment){0}, &(GessoSceneryOptions){0}, &kept);
    g_assert_cmpmem(&kept->weather, sizeof expected, &expected, sizeof expected);
    g_assert_cmpfloat_with_epsilon(gesso_sky_get_hour(gesso_level_find_sky(level), 50, 0), 18.5, 1e-6);
}

static void test_a_bare_level_opens_on_the_horizon(void)
{
    static const char *const levels[] = {"<sky/><sun/>", "<ocean level='90'/>", "<sky/><box/>", "<sun/>"};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_autoptr(Set) set = set_new(levels[i]);
        const GessoOpeningView view = gesso_level_get_opening_view(gesso_geometry_get_level(set->geometry));
        g_assert_cmpint(view.is_given, ==, i < 2);
        if (!view.is_given)
            continue;
        const vec3s way = gesso_vec3_unit(glms_vec3_sub(gesso_vec3_load(view.target), gesso_vec3_load(view.eye)));
        g_assert_cmpfloat(glm_deg(asinf(fabsf(way.y))), <, GESSO_OPENING_LENS / 4);
        g_assert_cmpfloat(view.eye[1], >, 90 * i);
    }
}

void add_sky_tests(void)
{
    g_test_add_func("/sky/noon-is-blue-and-the-setting-sun-red", test_noon_is_blue_and_sunset_red);
    g_test_add_func("/sky/optical-depth-is-as-published", test_optical_depth);
    g_test_add_func("/sky/tables-against-an-integral", test_tables_against_integral);
    g_test_add_func("/sky/sun-follows-astronomy", test_sun_follows_astronomy);
    g_test_add_func("/sky/haze-follows-beer-and-lambert", test_haze_follows_beer_and_lambert);
    g_test_add_func("/sky/haze-meets-the-sky", test_haze_meets_the_sky);
    g_test_add_func("/sky/light-follows-the-time", test_light_follows_the_time);
    g_test_add_func("/sky/any-weather-gives-light", test_any_weather_gives_light);
    g_test_add_func("/sky/a-bare-level-opens-on-the-horizon", test_a_bare_level_opens_on_the_horizon);
    g_test_add_func("/sky/clock", test_clock);
    g_test_add_func("/sky/findings", test_findings);
    g_test_add_func("/sky/stored-level", test_stored_level);
}
