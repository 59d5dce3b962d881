#include "runtime/render/atmosphere/atmosphere.h"

#include "resources/core/serial.h"
#include "runtime/render/atmosphere/cloud-map.h"
#include "runtime/render/atmosphere/surroundings.h"

#define LEVEL_HEIGHT 250.0f /* Metres, at which the sunlight of the whole level is taken. */
#define CLOUD_HEIGHT 5000.0f
#define CLOUD_LEAD 0.042f /* As a rise. Air bends light, so clouds glow for longer. */
#define LOWEST_EYE 60.0f
#define LOWEST_LIGHT 0.03f /* As a rise. A lower light would give shadows that no map can hold. */
#define NEAR_AIR_STEPS 4
#define SKYLIGHT_SHARE 0.5f /* Of the air beneath the eye, which lies in the shade of hills and clouds. */
#define SKYLIGHT_ROW (GESSO_SKY_HORIZON + 18)
#define MIDDLE_GREY 0.3f
#define CONTRAST 0.68f      /* The sky spans more stops than a screen, and keeps this share of them. */
#define BRIGHTEST_SKY 1.05f /* The glow round the sun bends towards this, so that it keeps its colour. */
#define NIGHTFALL (-1.0f)   /* The elevation at which the moon takes over. */
#define MIST_REACH 200.0f   /* Metres. */
#define OVERCAST_FROM 0.6f
#define DUST_RISE 0.05f

/* The eye adapts by the sun's height alone. It does so in the sky's own light, so lamps and fires stay as they are. */
static const struct {
    float elevation; /* Degrees. */
    float sky, sun;  /* Stops. */
} adaptation[] = {
    {-90, 0, 0},     {-24, 10, 0},      {-15, 12.3f, 0},   {-12, 12.3f, 0},   {-9, 11.1f, 0},
    {-6, 9.1f, 3},   {-4, 7.3f, 3.8f},  {-2, 5.6f, 3.8f},  {0, 4.4f, 3.5f},   {2, 3.7f, 2.5f},
    {5, 3.1f, 1.8f}, {10, 2.7f, 1.25f}, {25, 2.45f, 0.8f}, {90, 2.15f, 0.5f},
};

static const vec3s moonshine = {{0.14f, 0.19f, 0.34f}};
static const vec3s night_zenith = {{0.0045f, 0.0095f, 0.03f}};
static const vec3s night_horizon = {{0.021f, 0.035f, 0.068f}};
static const vec3s ember = {{0.85f, 0.24f, 0.15f}}; /* Tone mapping would pale a brighter setting sun to peach. */
static const vec3s dust = {{0.4f, 0.3f, 1}};
static const vec3s sunshine = {{1.01f, 1, 0.97f}}; /* White balance. */

vec3s gesso_weather_get_thickness(const GessoWeather *weather)
{
    return gesso_vec3(weather->distance_haze * gesso_molecules_scatter.y,
                      weather->distance_haze * weather->haziness * GESSO_DROPLETS_SCATTER, weather->mist / MIST_REACH);
}

static float get_luminance(vec3s colour)
{
    return glms_vec3_dot(colour, gesso_vec3(0.2126f, 0.7152f, 0.0722f));
}

static vec3s pale(vec3s colour, float share)
{
    const float grey = get_luminance(colour);
    return glms_vec3_lerp(colour, gesso_vec3(grey, grey, grey), share);
}

/* The factors for the sky and for the sun. */
static vec2s adapt(float elevation)
{
    size_t i = 1;
    while (i + 1 < G_N_ELEMENTS(adaptation) && adaptation[i].elevation < elevation)
        i++;
    const float share = glm_percentc(adaptation[i - 1].elevation, adaptation[i].elevation, elevation);
    return (vec2s){{exp2f(glm_lerp(adaptation[i - 1].sky, adaptation[i].sky, share)),
                    exp2f(glm_lerp(adaptation[i - 1].sun, adaptation[i].sun, share))}};
}

/* From radiance to what is shown. */
static vec3s show(const GessoAtmosphere *atmosphere, vec3s radiance)
{
    const vec3s light = glms_vec3_scale(glms_vec3_mul(radiance, sunshine), GLM_PIf * atmosphere->gain);
    vec3s shown = glms_vec3_scale(light, powf(get_luminance(light) / MIDDLE_GREY + 0.05f, CONTRAST - 1));
    const float peak = glms_vec3_max(shown);
    for (int i = 0; i < 3; i++) {
        const float level = glm_lerp(peak, shown.raw[i], 0.25f) / BRIGHTEST_SKY;
        shown.raw[i] /= sqrtf(1 + level * level);
    }
    return shown;
}

static vec3s get_night_sky(const GessoAtmosphere *atmosphere, float rise)
{
    const float moonlit = 0.25f + 0.75f * atmosphere->weather.moonlight;
    return glms_vec3_scale(glms_vec3_lerp(night_zenith, night_horizon, expf(-5 * fabsf(rise))),
                           atmosphere->night * moonlit);
}

/* A screen cannot show a red sun on a sky that is red already, so as it sets a bank of dust darkens the horizon. */
static vec3s get_dust_filter(const GessoAtmosphere *atmosphere, float rise)
{
    const float sun_rise = atmosphere->almanac.to_sun.y;
    const float setting = glm_smoothstep(-0.14f, -0.03f, -sun_rise) * glm_smoothstep(-0.12f, -0.02f, sun_rise);
    const float low = rise / DUST_RISE;
    return glms_vec3_lerp(gesso_vec3(1, 1, 1), dust, rise < 0 ? 0 : setting / (1 + low * low));
}

/* `scale` multiplies what the path gathers. */
static void fill_row(const GessoAtmosphere *atmosphere, const GessoAirPath *path, float rise, vec3s scale,
                     float (*texels)[4])
{
    const float sun_rise = atmosphere->almanac.to_sun.y;
    const float across = sqrtf(MAX((1 - rise * rise) * (1 - sun_rise * sun_rise), 0));
    const vec3s night = get_night_sky(atmosphere, rise);
    const vec3s filter = get_dust_filter(atmosphere, rise);
    for (int column = 0; column < GESSO_SKY_COLUMNS; column++) {
        const float sine = (float)column / (GESSO_SKY_COLUMNS - 1);
        const GessoAirLight light =
            gesso_air_gather(atmosphere->air, path, sun_rise, rise * sun_rise + across * (1 - 2 * sine * sine));
        const vec3s clear = show(atmosphere, glms_vec3_mul(glms_vec3_add(light.once, light.again), scale));
        gesso_vec3_store(glms_vec3_add(glms_vec3_mul(clear, filter), night), texels[column]);
    }
}

static float get_row_rise(int row)
{
    const float root = (float)(row - GESSO_SKY_HORIZON) / GESSO_SKY_HORIZON;
    return root * fabsf(root);
}

/* Looking down, things fade to the light of the air that is near. Towards the horizon that gives way to the sky's. */
static void fill_lower_half(const GessoAtmosphere *atmosphere, float height, GessoSkyTable *table)
{
    const float from = MAX(height, GESSO_DROPLETS_HEIGHT);
    for (int row = 0; row < GESSO_SKY_HORIZON; row++) {
        const float rise = get_row_rise(row);
        GessoAirPath path;
        gesso_air_trace(atmosphere->air, from, MIN(rise, -0.1f) + gesso_air_get_horizon(from) * (1 + rise),
                        NEAR_AIR_STEPS, &path);
        const vec3s one = gesso_vec3(1, 1, 1);
        fill_row(atmosphere, &path, rise, glms_vec3_div(one, glms_vec3_sub(one, path.clearness)), table->texels[row]);
        const float share = expf(14 * rise);
        for (int column = 0; column < GESSO_SKY_COLUMNS; column++) {
            float *texel = table->texels[row][column];
            glm_vec3_lerp(texel, table->texels[SKYLIGHT_ROW][GESSO_SKY_COLUMNS * 3 / 4], SKYLIGHT_SHARE, texel);
            glm_vec3_lerp(texel, table->texels[GESSO_SKY_HORIZON][column], share, texel);
        }
    }
}

/* A level's world is flat, so the true horizon, which sinks as the eye climbs, is lifted to meet it. */
static void fill_clear_table(const GessoAtmosphere *atmosphere, float height, GessoSkyTable *table)
{
    const float eye = MAX(height, 0) + LOWEST_EYE;
    const float horizon = gesso_air_get_horizon(0.8f * height) + 0.004f;
    for (int row = GESSO_SKY_HORIZON; row < GESSO_SKY_ROWS; row++) {
        const float rise = get_row_rise(row);
        GessoAirPath path;
        gesso_air_trace(atmosphere->air, eye, rise + horizon * (1 - rise), GESSO_AIR_STEPS, &path);
        fill_row(atmosphere, &path, rise, gesso_vec3(1, 1, 1), table->texels[row]);
    }
    fill_lower_half(atmosphere, height, table);
}

static void cloud_over(const GessoAtmosphere *atmosphere, GessoSkyTable *table)
{
    vec3s sheet = gesso_vec3_add_scaled(atmosphere->cloud_shade, atmosphere->cloud_light, 0.3f);
    for (int row = 0; row < GESSO_SKY_ROWS; row++)
        for (int column = 0; column < GESSO_SKY_COLUMNS; column++)
            glm_vec3_lerp(table->texels[row][column], sheet.raw, 0.85f * atmosphere->overcast,
                          table->texels[row][column]);
}

void gesso_atmosphere_fill_table(const GessoAtmosphere *atmosphere, float height, GessoSkyTable *table)
{
    fill_clear_table(atmosphere, height, table);
    cloud_over(atmosphere, table);
}

vec3s gesso_atmosphere_look(const GessoAtmosphere *atmosphere, const GessoSkyTable *table, vec3s ray)
{
    const float cosine =
        (ray.x * atmosphere->sunward.x + ray.z * atmosphere->sunward.y) / sqrtf(ray.x * ray.x + ray.z * ray.z + 1e-12f);
    const float x = sqrtf(CLAMP(0.5f - 0.5f * cosine, 0, 0.9999f)) * (GESSO_SKY_COLUMNS - 1);
    const float y = (1 + copysignf(sqrtf(MIN(fabsf(ray.y), 0.9999f)), ray.y)) * GESSO_SKY_HORIZON;
    const int column = (int)x;
    const int row = (int)y;
    vec3s sides[2];
    for (int i = 0; i < 2; i++)
        sides[i] = glms_vec3_lerp(gesso_vec3_load(table->texels[row + i][column]),
                                  gesso_vec3_load(table->texels[row + i][column + 1]), x - (float)column);
    return glms_vec3_lerp(sides[0], sides[1], y - (float)row);
}

/* What white paint that faces up shows of the sky. */
static vec3s measure_skylight(const GessoAtmosphere *atmosphere)
{
    enum { RINGS = 8, TURNS = 8 };
    vec3s sum = {0};
    for (int ring = 0; ring < RINGS; ring++) {
        const float rise = glm_deg(asinf(sqrtf(((float)ring + 0.5f) / RINGS)));
        const float sunward = glm_deg(atan2f(atmosphere->sunward.x, atmosphere->sunward.y));
        for (int turn = 0; turn < TURNS; turn++) {
            const vec3s ray = gesso_direction(sunward + 180 * ((float)turn + 0.5f) / TURNS, rise);
            sum = gesso_vec3_add_scaled(sum, gesso_atmosphere_look(atmosphere, &atmosphere->table, ray),
                                        1.0f / (RINGS * TURNS));
        }
    }
    return sum;
}

static vec3s get_sunlight(const GessoAtmosphere *atmosphere, float height, float rise)
{
    return glms_vec3_mul(gesso_air_get_sunlight(atmosphere->air, height, rise), sunshine);
}

/* Before any cloud dims it. */
static vec3s get_moonlight(const GessoAtmosphere *atmosphere, float elevation)
{
    const float risen = glm_smoothstep(-0.02f, 0.08f, atmosphere->almanac.to_moon.y);
    return glms_vec3_scale(moonshine,
                           atmosphere->weather.moonlight * risen * glm_smoothstep(-NIGHTFALL, 7, -elevation));
}

/* The sun's has died away before the moon's begins, so shadows never jump. */
static void set_key_light(GessoAtmosphere *atmosphere, float elevation, float sun_gain)
{
    const GessoAlmanac *almanac = &atmosphere->almanac;
    const bool is_day = elevation > NIGHTFALL;
    const vec3s sun = glms_vec3_scale(get_sunlight(atmosphere, LEVEL_HEIGHT, almanac->to_sun.y), sun_gain);
    const vec3s colour = is_day ? pale(sun, 0.05f) : get_moonlight(atmosphere, elevation);
    vec3s to_light = is_day ? almanac->to_sun : almanac->to_moon;
    to_light.y = MAX(to_light.y, LOWEST_LIGHT);
    gesso_vec3_store(glms_vec3_normalize(to_light), atmosphere->light.to_light);
    gesso_vec3_store(glms_vec3_scale(colour, 1 - 0.93f * atmosphere->overcast), atmosphere->light.colour);
}

/* The sun is far brighter than can be shown. It keeps its hue, and is dim enough near the horizon for that to be seen.
 */
static void set_discs(GessoAtmosphere *atmosphere, float elevation)
{
    const float uncovered = 1 - atmosphere->overcast;
    const vec3s sun =
        get_sunlight(atmosphere, LEVEL_HEIGHT, glm_clamp(1.7f * atmosphere->almanac.to_sun.y, 0, 0.9f) + 0.004f);
    const float peak = glm_lerp(2.2f, 14, glm_smoothstep(2, 12, elevation)) * MIN(30 * sun.r, 1) * uncovered;
    const vec3s reddening = glms_vec3_lerp(ember, gesso_vec3(1, 1, 1), glm_smoothstep(1.9f, 2.8f, elevation));
    atmosphere->sun_disc = glms_vec3_scale(glms_vec3_mul(sun, reddening), peak / MAX(sun.r, 1e-9f));
    const float moon = MIN(atmosphere->weather.moonlight, 1) * uncovered * glm_smoothstep(-NIGHTFALL, 6, -elevation);
    atmosphere->moon_disc = glms_vec3_scale(gesso_vec3(1, 0.97f, 0.88f), moon);
}

static void set_cloud_light(GessoAtmosphere *atmosphere, float elevation, float sun_gain)
{
    const float day = glm_smoothstep(0, 14, elevation);
    const vec3s aloft = get_sunlight(atmosphere, CLOUD_HEIGHT, atmosphere->almanac.to_sun.y + CLOUD_LEAD);
    const vec3s tint = glms_vec3_lerp(gesso_vec3(0.27f, 0.175f, 0.09f), gesso_vec3(0.5f, 0.5f, 0.5f), day);
    const vec3s moon = glms_vec3_scale(get_moonlight(atmosphere, elevation), 0.16f);
    atmosphere->cloud_light = gesso_vec3_add_scaled(moon, glms_vec3_mul(aloft, tint), sun_gain);
}

static GessoAtmosphere *begin(const GessoWeather *weather, const GessoAtmosphere *earlier)
{
    GessoAtmosphere *atmosphere = g_atomic_rc_box_new0(GessoAtmosphere);
    const bool has_same_air = earlier && earlier->weather.haziness == weather->haziness;
    atmosphere->serial = gesso_next_serial();
    atmosphere->weather = *weather;
    atmosphere->air = has_same_air ? gesso_air_ref(earlier->air) : gesso_air_new(weather->haziness);
    atmosphere->cloud_map = earlier ? gesso_image_ref(earlier->cloud_map) : gesso_cloud_map_new();
    atmosphere->almanac = gesso_almanac_of(weather->date);
    const float turn = atan2f(atmosphere->almanac.to_sun.x, atmosphere->almanac.to_sun.z);
    atmosphere->sunward = (vec2s){{sinf(turn), cosf(turn)}};
    atmosphere->overcast = glm_smoothstep(OVERCAST_FROM, 1, weather->clouds);
    return atmosphere;
}

GessoAtmosphere *gesso_atmosphere_new(const GessoWeather *weather, GessoAtmosphere *earlier)
{
    if (earlier && memcmp((const char *)&earlier->weather, (const char *)weather, sizeof *weather) == 0)
        return gesso_atmosphere_ref(earlier);
    GessoAtmosphere *atmosphere = begin(weather, earlier);
    const float elevation = glm_deg(asinf(glm_clamp(atmosphere->almanac.to_sun.y, -1, 1)));
    const vec2s gains = adapt(elevation);
    atmosphere->gain = gains.x;
    atmosphere->night = glm_smoothstep(-NIGHTFALL, 10, -elevation);
    set_key_light(atmosphere, elevation, gains.y);
    set_discs(atmosphere, elevation);
    set_cloud_light(atmosphere, elevation, gains.y);

    fill_clear_table(atmosphere, 0, &atmosphere->table);
    const vec3s skylight = measure_skylight(atmosphere);
    atmosphere->cloud_shade = glms_vec3_scale(pale(skylight, 0.5f + 0.3f * atmosphere->overcast), 1.05f);
    cloud_over(atmosphere, &atmosphere->table);
    const vec3s daylight = gesso_vec3_add_scaled(
        measure_skylight(atmosphere), gesso_vec3_load(atmosphere->light.colour), atmosphere->light.to_light[1]);
    atmosphere->plain = glms_vec3_mul(weather->ground, daylight);
    atmosphere->environment = gesso_surroundings_new(atmosphere);
    return atmosphere;
}

GessoAtmosphere *gesso_atmosphere_ref(GessoAtmosphere *atmosphere)
{
    return g_atomic_rc_box_acquire(atmosphere);
}

static void clear_atmosphere(gpointer data)
{
    GessoAtmosphere *atmosphere = data;
    gesso_air_unref(atmosphere->air);
    gesso_environment_unref(atmosphere->environment);
    gesso_image_unref(atmosphere->cloud_map);
}

void gesso_atmosphere_unref(GessoAtmosphere *atmosphere)
{
    g_atomic_rc_box_release_full(atmosphere, clear_atmosphere);
}
