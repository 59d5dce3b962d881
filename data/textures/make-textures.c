/* Paints one stock pattern and writes maps of it. A file's ending says which map it is. */
#include "data/textures/pattern.h"
#include "resources/core/files.h"
#include "resources/formats/image-file.h"
#include "resources/formats/images/png.h"

static const struct {
    const char *name;
    Pattern paint;
} patterns[] = {
    {"bricks", paint_bricks}, {"hammered", paint_hammered}, {"lava", paint_lava},       {"panels", paint_panels},
    {"tiles", paint_tiles},   {"uv-grid", paint_uv_grid},   {"pores", paint_pores},     {"tufted", paint_tufted},
    {"weave", paint_weave},   {"caustics", paint_caustics}, {"cobbles", paint_cobbles}, {"crust", paint_crust},
    {"river", paint_river},
};

static const Texel *get_texel(const Texel *texels, int x, int y)
{
    return &texels[(y + TEXTURE_SIDE) % TEXTURE_SIDE * TEXTURE_SIDE + (x + TEXTURE_SIDE) % TEXTURE_SIDE];
}

static vec3s encode_srgb(vec3s colour)
{
    return gesso_vec3(gesso_srgb_encode(colour.x), gesso_srgb_encode(colour.y), gesso_srgb_encode(colour.z));
}

static vec3s bake_colour(const Texel *texels, int x, int y)
{
    return encode_srgb(get_texel(texels, x, y)->colour);
}

static vec3s bake_emissive(const Texel *texels, int x, int y)
{
    return encode_srgb(get_texel(texels, x, y)->glow);
}

static vec3s bake_flow(const Texel *texels, int x, int y)
{
    return get_texel(texels, x, y)->colour;
}

/* Green points up the picture. */
static vec3s bake_normal(const Texel *texels, int x, int y)
{
    const float right = get_texel(texels, x - 1, y)->height - get_texel(texels, x + 1, y)->height;
    const float up = get_texel(texels, x, y + 1)->height - get_texel(texels, x, y - 1)->height;
    const vec3s normal = glms_vec3_normalize(gesso_vec3(right, up, 2.0f / TEXTURE_SIDE));
    return glms_vec3_adds(glms_vec3_scale(normal, 0.5f), 0.5f);
}

/* Occlusion is the sine of the horizon's height, averaged over eight directions. */
static vec3s bake_orm(const Texel *texels, int x, int y)
{
    static const int ways[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const Texel *texel = get_texel(texels, x, y);
    float hidden = 0;
    for (int way = 0; way < 8; way++) {
        const float step = (way % 2 ? GLM_SQRT2f : 1) / TEXTURE_SIDE;
        float slope = 0;
        for (int reach = 3; reach <= 12; reach *= 2) {
            const Texel *other = get_texel(texels, x + ways[way][0] * reach, y + ways[way][1] * reach);
            slope = glm_max(slope, (other->height - texel->height) / (step * reach));
        }
        hidden += slope / sqrtf(1 + slope * slope) / 8;
    }
    return gesso_vec3(1 - hidden, texel->roughness, texel->metal);
}

typedef vec3s (*Bake)(const Texel *texels, int x, int y);

static Bake choose_bake(const char *path)
{
    if (g_str_has_suffix(path, "-normal.png"))
        return bake_normal;
    if (g_str_has_suffix(path, "-orm.png"))
        return bake_orm;
    if (g_str_has_suffix(path, "-flow.png"))
        return bake_flow;
    return g_str_has_suffix(path, "-emissive.png") ? bake_emissive : bake_colour;
}

static bool write_map(const Texel *texels, const char *path, GessoDiagnostics *problems)
{
    const Bake bake = choose_bake(path);
    g_autoptr(GessoImage) image = gesso_image_new(TEXTURE_SIDE, TEXTURE_SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++) {
        const vec3s value = bake(texels, i % TEXTURE_SIDE, i / TEXTURE_SIDE);
        for (int channel = 0; channel < 3; channel++)
            image->pixels[i * 4 + channel] = (uint8_t)lrintf(255 * glm_clamp_zo(value.raw[channel]));
        image->pixels[i * 4 + 3] = 255;
    }
    return gesso_image_save_png(image, path, problems);
}

/* In 16 bits: the slopes of 8 show as terraces. */
static bool write_heights(const Texel *texels, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoImage) image = gesso_image_new(TEXTURE_SIDE, TEXTURE_SIDE, 1, 1, GESSO_PIXELS_RGBA16);
    uint16_t *samples = (uint16_t *)image->pixels;
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE * 4; i++)
        samples[i] = (uint16_t)lrintf(UINT16_MAX * glm_clamp_zo(texels[i / 4].height / HEIGHT_MAP_DEPTH));
    g_autoptr(GBytes) file = gesso_png_encode(image, 1);
    return file && gesso_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), problems);
}

static Pattern find_pattern(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        if (g_str_equal(name, patterns[i].name))
            return patterns[i].paint;
    }
    return NULL;
}

int main(int argc, char **argv)
{
    const Pattern paint = argc > 2 ? find_pattern(argv[1]) : NULL;
    if (!paint) {
        g_printerr("usage: make-textures PATTERN OUT-{colour,normal,orm,emissive,height,flow}.png...\n");
        return 2;
    }
    g_autofree Texel *texels = g_new(Texel, TEXTURE_SIDE * TEXTURE_SIDE);
    for (int y = 0; y < TEXTURE_SIDE; y++) {
        for (int x = 0; x < TEXTURE_SIDE; x++)
            texels[y * TEXTURE_SIDE + x] = paint((x + 0.5f) / TEXTURE_SIDE, (y + 0.5f) / TEXTURE_SIDE);
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    bool written = true;
    for (int i = 2; written && i < argc; i++)
        written = (g_str_has_suffix(argv[i], "-height.png") ? write_heights : write_map)(texels, argv[i], problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return written ? 0 : 1;
}
