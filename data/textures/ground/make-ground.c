/* Makes one stock ground, and writes its colours, normals and heights. */
#include "data/textures/ground/plot.h"
#include "resources/core/files.h"
#include "resources/formats/images/png.h"

#define TEXELS (TEXTURE_SIDE * TEXTURE_SIDE)
#define HOLLOW_REACH 5 /* Texels. */

static const struct {
    const char *name;
    void (*make)(Plot *plot);
} grounds[] = {
    {"cliff", make_cliff},
    {"dirt", make_dirt},
    {"dry-grass", make_dry_grass},
    {"forest-floor", make_forest_floor},
    {"grass", make_grass},
    {"gravel", make_gravel},
    {"mud", make_mud},
    {"rock", make_rock},
    {"sand", make_sand},
    {"snow", make_snow},
};

static Spot *halve(const Plot *plot)
{
    Spot *texels = g_new0(Spot, (size_t)TEXELS);
    for (int i = 0; i < PLOT_SPOTS; i++) {
        Spot *texel = &texels[i / PLOT_SIDE / 2 * TEXTURE_SIDE + i % PLOT_SIDE / 2];
        texel->colour = glms_vec3_muladds(plot->spots[i].colour, 0.25F, texel->colour);
        texel->height += 0.25F * plot->spots[i].height;
    }
    return texels;
}

static float get_height(const Spot *texels, int index, int right, int down)
{
    const int row = (index / TEXTURE_SIDE + down) & (TEXTURE_SIDE - 1);
    return texels[row * TEXTURE_SIDE + ((index + right) & (TEXTURE_SIDE - 1))].height;
}

static vec3s bake_colour(const Spot *texels, int index, float shade)
{
    static const int ways[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    float depth = -texels[index].height;
    for (int i = 0; i < 16; i++) {
        const int reach = i < 8 ? 2 : HOLLOW_REACH;
        depth += get_height(texels, index, reach * ways[i % 8][0], reach * ways[i % 8][1]) / 16;
    }
    const vec3s colour = glms_vec3_scale(texels[index].colour, glm_clamp(1 - 1.5F * shade * depth, 0.35F, 1.2F));
    return gesso_vec3(gesso_srgb_encode(colour.x), gesso_srgb_encode(colour.y), gesso_srgb_encode(colour.z));
}

/* Green points up the picture. */
static vec3s bake_normal(const Spot *texels, int index)
{
    const vec3s normal = gesso_vec3(get_height(texels, index, -1, 0) - get_height(texels, index, 1, 0),
                                    get_height(texels, index, 0, 1) - get_height(texels, index, 0, -1), 4);
    return glms_vec3_adds(glms_vec3_scale(glms_vec3_normalize(normal), 0.5F), 0.5F);
}

static bool write_map(const Plot *plot, const Spot *texels, int map, const char *path, GessoDiagnostics *problems)
{
    float lowest = texels[0].height;
    float highest = lowest;
    for (int i = 0; i < TEXELS; i++) {
        lowest = glm_min(lowest, texels[i].height);
        highest = glm_max(highest, texels[i].height);
    }
    g_autoptr(GessoImage) image = gesso_image_new(TEXTURE_SIDE, TEXTURE_SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    for (int i = 0; i < TEXELS; i++) {
        const vec3s value = map == 0   ? bake_colour(texels, i, plot->shade)
                            : map == 1 ? bake_normal(texels, i)
                                       : glms_vec3_broadcast((texels[i].height - lowest) / (highest - lowest));
        for (int channel = 0; channel < 4; channel++)
            image->pixels[i * 4 + channel] =
                channel < 3 ? (uint8_t)lrintf(255 * glm_clamp_zo(value.raw[channel])) : 255;
    }
    g_autoptr(GBytes) file = gesso_png_encode(image, map == 2 ? 1 : 3);
    return file && gesso_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), problems);
}

int main(int argc, char **argv)
{
    size_t index = 0;
    while (argc == 5 && index < G_N_ELEMENTS(grounds) && !g_str_equal(argv[1], grounds[index].name))
        index++;
    if (argc != 5 || index == G_N_ELEMENTS(grounds)) {
        g_printerr("usage: make-ground GROUND COLOUR.png NORMAL.png HEIGHT.png\n");
        return 2;
    }
    g_autofree Spot *spots = g_new0(Spot, PLOT_SPOTS);
    g_autoptr(GRand) lots = g_rand_new_with_seed(g_str_hash(argv[1]));
    Plot plot = {.spots = spots, .lots = lots};
    grounds[index].make(&plot);
    g_autofree Spot *texels = halve(&plot);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    bool written = true;
    for (int map = 0; written && map < 3; map++)
        written = write_map(&plot, texels, map, argv[2 + map], problems);
    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return written ? 0 : 1;
}
