#include "runtime/render/atmosphere/offering.h"

#include "runtime/render/atmosphere/atmosphere.h"

#define HEIGHT_STEP 40.0f /* Metres that the eye climbs before it gets a new table. */
#define HIGHEST_EYE 40000.0f
#define CLOUD_TILE 24000.0 /* Metres, over which the cloud map repeats. */
#define CLOUD_SPEED 14.0   /* Metres a second. */

/* The table for the height of one view's eye. */
typedef struct {
    uint64_t serial;
    float height;
    GessoSkyTable table;
    GessoTarget target;
} Outlook;

/* Each has a number for molecules, one for droplets and one for mist. */
typedef struct {
    vec3s heights; /* Over which the density falls to 1/e. */
    vec3s thickness;
} Layers;

static void clear_outlook(gpointer outlook)
{
    gesso_target_release(&((Outlook *)outlook)->target);
}

static Outlook *get_outlook(const GessoDrawing *drawing)
{
    return gesso_workspace_keep(drawing->workspace, "atmosphere", sizeof(Outlook), clear_outlook);
}

static bool update_outlook(const GessoDrawing *drawing, Outlook *outlook)
{
    const GessoView *view = drawing->view;
    const GessoAtmosphere *atmosphere = view->scene->atmosphere;
    const float eye = view->scene->camera.is_orthographic ? 0 : fminf(fmaxf(view->eye[1], 0), HIGHEST_EYE);
    const float height = HEIGHT_STEP * floorf(eye / HEIGHT_STEP);
    if (outlook->serial == atmosphere->serial && outlook->height == height)
        return true;
    if (!gesso_target_prepare(&outlook->target, GESSO_SKY_COLUMNS, GESSO_SKY_ROWS, GESSO_PIXELS_RGBA32F, false,
                              drawing->problems))
        return false;
    if (height > 0)
        gesso_atmosphere_fill_table(atmosphere, height, &outlook->table);
    else
        outlook->table = atmosphere->table;
    gesso_target_write_floats(&outlook->target, &outlook->table.texels[0][0][0]);
    outlook->serial = atmosphere->serial;
    outlook->height = height;
    return true;
}

/* An orthographic view has no distance, and so no haze. */
static Layers get_layers(const GessoScene *scene)
{
    const GessoWeather *weather = &scene->atmosphere->weather;
    return (Layers){gesso_vec3(GESSO_MOLECULES_HEIGHT, GESSO_DROPLETS_HEIGHT, weather->mist_height),
                    glms_vec3_scale(gesso_weather_get_thickness(weather), !scene->camera.is_orthographic)};
}

static void offer(const GessoDrawing *drawing, const char *name, const float *values, size_t count)
{
    double numbers[9];
    for (size_t i = 0; i < count; i++)
        numbers[i] = values[i];
    gesso_workspace_offer_numbers(drawing->workspace, name, numbers, count);
}

static void offer_air(const GessoDrawing *drawing, const GessoTarget *table)
{
    const Layers layers = get_layers(drawing->view->scene);
    const float width = (float)table->stored_width;
    const float height = (float)table->stored_height;
    const float layout[] = {(GESSO_SKY_COLUMNS - 1) / width, GESSO_SKY_HORIZON / height, 0.5f / width,
                            (GESSO_SKY_HORIZON + 0.5f) / height};
    float thinning[3];
    float at_eye[3];
    for (int i = 0; i < 3; i++) {
        thinning[i] = -(float)GLM_LOG2E / layers.heights.raw[i];
        at_eye[i] = exp2f(fmaxf(drawing->view->eye[1], 0) * thinning[i]);
    }
    gesso_workspace_offer_texture(drawing->workspace, "gessoAirTable", (GessoDrawArgument){.target = table});
    offer(drawing, "gessoAirSunward", drawing->view->scene->atmosphere->sunward.raw, 2);
    offer(drawing, "gessoAirLayout", layout, 4);
    offer(drawing, "gessoAirThinning", thinning, 3);
    offer(drawing, "gessoAirAtEye", at_eye, 3);
    offer(drawing, "gessoAirThickness", glms_vec3_scale(layers.thickness, -(float)GLM_LOG2E).raw, 3);
}

static void offer_heavens(const GessoDrawing *drawing)
{
    const GessoView *view = drawing->view;
    const GessoAtmosphere *atmosphere = view->scene->atmosphere;
    const GessoAlmanac *almanac = &atmosphere->almanac;
    const float clouds[] = {(float)fmod((view->eye[0] - CLOUD_SPEED * view->scene->time) / CLOUD_TILE, 1),
                            (float)fmod(view->eye[2] / CLOUD_TILE, 1), atmosphere->weather.clouds};
    const float stars = powf(atmosphere->night, 4) * (1 - atmosphere->overcast);
    const float pixel = 2 * view->spread[1] / (float)view->height;
    const bool is_moonlit = almanac->to_sun.y < -0.12f;
    gesso_workspace_offer_texture(drawing->workspace, "gessoCloudMap",
                                  (GessoDrawArgument){.image = atmosphere->cloud_map});
    offer(drawing, "gessoClouds", clouds, 3);
    offer(drawing, "gessoCloudLight", atmosphere->cloud_light.raw, 3);
    offer(drawing, "gessoCloudShade", atmosphere->cloud_shade.raw, 3);
    offer(drawing, "gessoToCloudLight", is_moonlit ? almanac->to_moon.raw : almanac->to_sun.raw, 3);
    offer(drawing, "gessoToSun", almanac->to_sun.raw, 3);
    offer(drawing, "gessoSunDisc", atmosphere->sun_disc.raw, 3);
    offer(drawing, "gessoToMoon", almanac->to_moon.raw, 3);
    offer(drawing, "gessoMoonDisc", atmosphere->moon_disc.raw, 3);
    offer(drawing, "gessoPlain", atmosphere->plain.raw, 3);
    offer(drawing, "gessoStarsRight", almanac->stars.x.raw, 3);
    offer(drawing, "gessoStarsUp", almanac->stars.y.raw, 3);
    offer(drawing, "gessoStarlight", &stars, 1);
    offer(drawing, "gessoPixelAngle", &pixel, 1);
}

bool gesso_drawing_offer_atmosphere(GessoDrawing *drawing)
{
    const GessoAtmosphere *atmosphere = drawing->view->scene->atmosphere;
    if (!atmosphere || !drawing->workspace)
        return true;
    Outlook *outlook = get_outlook(drawing);
    if (!update_outlook(drawing, outlook))
        return false;
    offer_air(drawing, &outlook->target);
    offer_heavens(drawing);
    drawing->where.features |= GESSO_FEATURE_ATMOSPHERE | (atmosphere->weather.mist > 0 ? GESSO_FEATURE_MIST : 0);
    return true;
}

void gesso_drawing_find_haze(const GessoDrawing *drawing, const float place[3], float haze[4])
{
    const GessoScene *scene = drawing->view->scene;
    const Layers layers = get_layers(scene);
    const vec3s offset = glms_vec3_sub(gesso_vec3_load(place), gesso_vec3_load(drawing->view->eye));
    vec3s depths;
    for (int i = 0; i < 3; i++) {
        const float from = fmaxf(drawing->view->eye[1], 0) / layers.heights.raw[i];
        const float to = fmaxf(place[1], 0) / layers.heights.raw[i];
        const float mean = fabsf(to - from) < 0.05f ? expf(-(from + to) / 2) : (expf(-from) - expf(-to)) / (to - from);
        depths.raw[i] = glms_vec3_norm(offset) * mean * layers.thickness.raw[i];
    }
    vec3s ray = gesso_vec3_unit(offset);
    ray.y = MIN(ray.y, ray.y * (0.4f + 0.6f * ray.y * ray.y));
    const vec3s colour = gesso_atmosphere_look(scene->atmosphere, &get_outlook(drawing)->table, ray);
    for (int i = 0; i < 3; i++) {
        const float blueness = gesso_molecules_scatter.raw[i] / gesso_molecules_scatter.y;
        haze[i] = colour.raw[i] * (1 - expf(-depths.x * blueness - depths.y - depths.z));
    }
    haze[3] = expf(-depths.x - depths.y - depths.z);
}
