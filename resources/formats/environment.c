#include "resources/formats/environment.h"

#include "resources/core/files.h"
#include "resources/core/paths.h"
#include "resources/formats/environment-file.h"
#include "resources/formats/environment-setting.h"
#include "resources/formats/light-cube.h"

enum { MIPS = 6, MOST_TAPS = 512, IRRADIANCE_MIP = 3 };

/* Rougher mips have fewer texels and wider lobes, so they can afford more taps and need them. */
static const int tap_counts[MIPS] = {0, 16, 48, 128, 256, MOST_TAPS};

typedef struct {
    vec3s direction; /* About +Z. */
    float weight;
    int mip;
} Tap;

typedef struct {
    Tap taps[MOST_TAPS];
    int count;
} Lobe;

typedef struct {
    GessoEnvironment shared;
    GessoEnvironmentSetting setting;
} Whole;

static GessoEnvironment *new_environment(void)
{
    Whole *whole = g_atomic_rc_box_new0(Whole);
    whole->setting.strength = 1;
    return &whole->shared;
}

/* GGX reflections for a viewer along the normal. Each tap reads the mip whose texels are as large as the share of the
 * lobe that it stands for, so that a few taps give a smooth result. */
static void make_lobe(Lobe *lobe, float roughness, int count)
{
    const float golden_angle = 2.39996323f;
    const float alpha_squared = powf(roughness, 4);
    const float texel_angle = 4 * GLM_PIf / (6 * GESSO_LIGHT_CUBE_SIDE * GESSO_LIGHT_CUBE_SIDE);
    float total = 0;
    lobe->count = 0;
    for (int i = 0; i < count; i++) {
        const float share = (i + 0.5f) / count;
        const float half_cosine_squared = (1 - share) / (1 + (alpha_squared - 1) * share);
        const float z = 2 * half_cosine_squared - 1;
        if (z <= 0)
            break;
        const float spread = half_cosine_squared * (alpha_squared - 1) + 1;
        const float density = alpha_squared / (4 * GLM_PIf * spread * spread);
        const int mip = (int)lrintf(0.5f * log2f(1 / (count * density * texel_angle)));
        const float across = sqrtf(1 - z * z);
        const vec3s direction = gesso_vec3(across * cosf(i * golden_angle), across * sinf(i * golden_angle), z);
        lobe->taps[lobe->count++] = (Tap){direction, z, CLAMP(mip, 0, GESSO_LIGHT_CUBE_MIPS - 1)};
        total += z;
    }
    for (int i = 0; i < lobe->count; i++)
        lobe->taps[i].weight /= total;
}

static vec3s gather(const GessoLightCube *cube, const Lobe *lobe, vec3s towards)
{
    const GessoAxes axes = gesso_axes_facing(glms_vec3_normalize(towards));
    vec3s sum = {0};
    for (const Tap *tap = lobe->taps; tap < lobe->taps + lobe->count; tap++) {
        const vec3s light = gesso_light_cube_sample(cube, gesso_axes_apply(&axes, tap->direction), tap->mip);
        sum = gesso_vec3_add_scaled(sum, light, tap->weight);
    }
    return sum;
}

static void filter_mip(const GessoLightCube *cube, GessoImage *reflections, int mip)
{
    const int side = GESSO_LIGHT_CUBE_SIDE >> mip;
    Lobe lobe;
    make_lobe(&lobe, (float)mip / (MIPS - 1), tap_counts[mip]);
    uint16_t *out = (uint16_t *)gesso_image_get_pixels(reflections, mip, 0);
    for (int texel = 0; texel < 6 * side * side; texel++) {
        const vec3s light =
            mip == 0 ? cube->mips[0][texel] : gather(cube, &lobe, gesso_cube_get_texel_point(side, texel));
        for (int channel = 0; channel < 4; channel++)
            *out++ = gesso_half_from_float(channel < 3 ? light.raw[channel] : 1);
    }
}

/* Projects onto spherical harmonics. A factor is the square of a harmonic's constant, times 4 pi, times the share of
 * its band that a matt surface keeps: 1, 2/3 and 1/4. */
void gesso_cube_find_irradiance(const vec3s *texels, int side, float irradiance[9][3])
{
    static const double factors[9] = {1, 2, 2, 2, 15 / 4.0, 15 / 4.0, 5 / 16.0, 15 / 4.0, 15 / 16.0};
    double sums[9][3] = {0};
    double total = 0;
    for (int texel = 0; texel < 6 * side * side; texel++) {
        const vec3s point = gesso_cube_get_texel_point(side, texel);
        const double solid_angle = pow(glms_vec3_norm(point), -3);
        const vec3s n = glms_vec3_normalize(point);
        const float terms[9] = {
            1, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3 * n.z * n.z - 1, n.x * n.z, n.x * n.x - n.y * n.y};
        for (int term = 0; term < 9; term++) {
            for (int channel = 0; channel < 3; channel++)
                sums[term][channel] += texels[texel].raw[channel] * terms[term] * solid_angle;
        }
        total += solid_angle;
    }
    for (int term = 0; term < 9; term++) {
        for (int channel = 0; channel < 3; channel++)
            irradiance[term][channel] = (float)(sums[term][channel] * factors[term] / total);
    }
}

GessoEnvironment *gesso_environment_new_blank(int side, int mips)
{
    GessoEnvironment *environment = new_environment();
    environment->reflections = gesso_image_new(side, side, 6, mips, GESSO_PIXELS_RGBA16F);
    return environment;
}

GessoEnvironment *gesso_environment_new_from_panorama(const GessoImage *latitude_longitude)
{
    g_autoptr(GessoLightCube) cube = gesso_light_cube_new(latitude_longitude);
    GessoEnvironment *environment = gesso_environment_new_blank(GESSO_LIGHT_CUBE_SIDE, MIPS);
    for (int mip = 0; mip < MIPS; mip++)
        filter_mip(cube, environment->reflections, mip);
    gesso_cube_find_irradiance(cube->mips[IRRADIANCE_MIP], GESSO_LIGHT_CUBE_SIDE >> IRRADIANCE_MIP,
                               environment->irradiance);
    return environment;
}

GessoEnvironment *gesso_environment_new_white(void)
{
    GessoEnvironment *environment = gesso_environment_new_blank(2, 2);
    uint16_t *halves = (uint16_t *)environment->reflections->pixels;
    for (size_t i = 0; i < environment->reflections->size / sizeof *halves; i++)
        halves[i] = gesso_half_from_float(1);
    glm_vec3_one(environment->irradiance[0]);
    return environment;
}

/* The second band is a quadratic form, whose matrix is turned. */
static void turn_irradiance(const float before[9], float radians, float after[9])
{
    const float c = cosf(radians);
    const float s = sinf(radians);
    const float xx = before[8] - before[6];
    const float yy = -before[8] - before[6];
    const float zz = 2 * before[6];
    const float turned_zz = s * s * xx - c * s * before[7] + c * c * zz;
    after[0] = before[0];
    after[1] = before[1];
    after[2] = c * before[2] - s * before[3];
    after[3] = c * before[3] + s * before[2];
    after[4] = c * before[4] + s * before[5];
    after[5] = c * before[5] - s * before[4];
    after[6] = turned_zz / 2;
    after[7] = (c * c - s * s) * before[7] + 2 * c * s * (zz - xx);
    after[8] = -yy - turned_zz / 2;
}

GessoEnvironment *gesso_environment_new_set(const GessoEnvironment *source, GessoEnvironmentSetting setting)
{
    GessoEnvironment *environment = new_environment();
    const GessoEnvironmentSetting earlier = gesso_environment_get_setting(source);
    ((Whole *)environment)->setting =
        (GessoEnvironmentSetting){earlier.rotation + setting.rotation, earlier.strength * setting.strength};
    environment->reflections = gesso_image_ref(source->reflections);
    for (int channel = 0; channel < 3; channel++) {
        float before[9];
        float after[9];
        for (int term = 0; term < 9; term++)
            before[term] = setting.strength * source->irradiance[term][channel];
        turn_irradiance(before, glm_rad(setting.rotation), after);
        for (int term = 0; term < 9; term++)
            environment->irradiance[term][channel] = after[term];
    }
    return environment;
}

GessoEnvironmentSetting gesso_environment_get_setting(const GessoEnvironment *environment)
{
    return ((const Whole *)environment)->setting;
}

static GessoEnvironment *load_prepared(const char *path, GessoDiagnostics *problems)
{
    const size_t limit = (size_t)64 << 20;
    g_autoptr(GBytes) bytes = gesso_file_read(path, limit, (GessoPlace){0}, problems);
    if (!bytes)
        return NULL;
    GessoReader in = gesso_reader_of(bytes);
    GessoEnvironment *environment = gesso_environment_read(&in);
    if (!environment)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "this file is damaged; build or install Gesso again");
    return environment;
}

GessoEnvironment *gesso_environment_load(const char *path, GessoImage *(*load_image)(const char *, GessoDiagnostics *),
                                         GessoDiagnostics *problems)
{
    if (gesso_path_has_suffix(path, ".env"))
        return load_prepared(path, problems);
    g_autoptr(GessoImage) panorama = load_image(path, problems);
    return panorama ? gesso_environment_new_from_panorama(panorama) : NULL;
}

GessoEnvironment *gesso_environment_load_stock(const char *name, GessoDiagnostics *problems)
{
    g_autofree char *file = g_strdup_printf("environments/%s.env", name);
    g_autofree char *path = gesso_path_in_stock(file);
    return load_prepared(path, problems);
}

GessoEnvironment *gesso_environment_load_studio(GessoDiagnostics *problems)
{
    return gesso_environment_load_stock("studio", problems);
}

GessoEnvironment *gesso_environment_ref(GessoEnvironment *environment)
{
    return g_atomic_rc_box_acquire(environment);
}

static void clear_environment(gpointer environment)
{
    gesso_image_unref(((GessoEnvironment *)environment)->reflections);
}

void gesso_environment_unref(GessoEnvironment *environment)
{
    if (environment)
        g_atomic_rc_box_release_full(environment, clear_environment);
}

void gesso_environment_write(const GessoEnvironment *environment, GByteArray *out)
{
    gesso_write_raw(out, environment->irradiance, sizeof environment->irradiance);
    gesso_image_write(environment->reflections, out);
}

GessoEnvironment *gesso_environment_read(GessoReader *in)
{
    g_autoptr(GessoEnvironment) environment = new_environment();
    gesso_read_raw(in, environment->irradiance, sizeof environment->irradiance);
    environment->reflections = gesso_image_read(in);
    if (!environment->reflections || environment->reflections->faces != 6) {
        in->failed = true;
        return NULL;
    }
    return g_steal_pointer(&environment);
}
