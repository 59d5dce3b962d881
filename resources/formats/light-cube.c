#include "resources/formats/light-cube.h"

typedef struct {
    int width, height;
    vec3s *colours;
} Panorama;

/* For each face: the way it lies, and the ways that its columns and rows run. */
static const struct {
    vec3s out, right, down;
} faces[6] = {
    {{{1, 0, 0}}, {{0, 0, -1}}, {{0, -1, 0}}}, {{{-1, 0, 0}}, {{0, 0, 1}}, {{0, -1, 0}}},
    {{{0, 1, 0}}, {{1, 0, 0}}, {{0, 0, 1}}},   {{{0, -1, 0}}, {{1, 0, 0}}, {{0, 0, -1}}},
    {{{0, 0, 1}}, {{1, 0, 0}}, {{0, -1, 0}}},  {{{0, 0, -1}}, {{-1, 0, 0}}, {{0, -1, 0}}},
};

vec3s gesso_cube_get_texel_point(int side, int texel)
{
    const int face = texel / (side * side);
    const int row = texel / side % side;
    const float right = (float)(2 * (texel % side) + 1) / side - 1;
    const float down = (float)(2 * row + 1) / side - 1;
    const vec3s across = gesso_vec3_add_scaled(faces[face].out, faces[face].right, right);
    return gesso_vec3_add_scaled(across, faces[face].down, down);
}

/* The light that each stored value stands for. What no light can be, such as NaN, is dark. */
static float *make_decoding_table(GessoPixelFormat format)
{
    const int count = format == GESSO_PIXELS_RGBA8 ? 1 << 8 : 1 << 16;
    float *table = g_new(float, count);
    for (int i = 0; i < count; i++) {
        const float value = format == GESSO_PIXELS_RGBA8 ? gesso_srgb_decode(i / 255.0f) : gesso_half_to_float(i);
        table[i] = value > 0 ? MIN(value, GESSO_MAX_HALF) : 0;
    }
    return table;
}

static vec3s average_box(const GessoImage *image, const float *table, int left, int top, int right, int bottom)
{
    const uint16_t *halves = (const uint16_t *)image->pixels;
    vec3s sum = {0};
    for (size_t y = top; y < (size_t)bottom; y++) {
        for (size_t i = (y * image->width + left) * 4; i < (y * image->width + right) * 4; i += 4) {
            for (int channel = 0; channel < 3; channel++) {
                const int stored =
                    image->format == GESSO_PIXELS_RGBA8 ? image->pixels[i + channel] : halves[i + channel];
                sum.raw[channel] += table[stored];
            }
        }
    }
    return glms_vec3_divs(sum, (float)((right - left) * (bottom - top)));
}

/* No finer than the cube, so that sampling it cannot miss a small, bright sun. */
static Panorama reduce_panorama(const GessoImage *image)
{
    const int width = MIN(image->width, 4 * GESSO_LIGHT_CUBE_SIDE);
    const int height = MIN(image->height, 2 * GESSO_LIGHT_CUBE_SIDE);
    g_autofree float *table = make_decoding_table(image->format);
    vec3s *colours = g_new0(vec3s, width * height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            colours[y * width + x] = average_box(image, table, x * image->width / width, y * image->height / height,
                                                 (x + 1) * image->width / width, (y + 1) * image->height / height);
    }
    return (Panorama){width, height, colours};
}

static inline vec3s blend_four(const vec3s *upper, const vec3s *lower, int left, int right, float across, float down)
{
    vec3s colour = glms_vec3_scale(upper[left], (1 - across) * (1 - down));
    colour = gesso_vec3_add_scaled(colour, upper[right], across * (1 - down));
    colour = gesso_vec3_add_scaled(colour, lower[left], (1 - across) * down);
    return gesso_vec3_add_scaled(colour, lower[right], across * down);
}

static vec3s sample_panorama(const Panorama *panorama, vec3s direction)
{
    const int width = panorama->width;
    const int last_row = panorama->height - 1;
    const float u = 0.5f + atan2f(direction.x, -direction.z) / (2 * GLM_PIf);
    const float v = acosf(glms_vec3_normalize(direction).y) / GLM_PIf;
    const float x = (u + 1) * width - 0.5f;
    const float y = glm_clamp(v * panorama->height - 0.5f, 0, last_row);
    const int column = (int)x;
    const int row = (int)y;
    return blend_four(panorama->colours + row * width, panorama->colours + MIN(row + 1, last_row) * width,
                      column % width, (column + 1) % width, x - column, y - row);
}

static vec3s *halve(const vec3s *larger, int side)
{
    vec3s *smaller = g_new(vec3s, 6 * side * side);
    for (int row = 0; row < 6 * side; row++) {
        const vec3s *upper = larger + row * 4 * side;
        for (int x = 0; x < side; x++)
            smaller[row * side + x] = blend_four(upper, upper + 2 * side, 2 * x, 2 * x + 1, 0.5f, 0.5f);
    }
    return smaller;
}

GessoLightCube *gesso_light_cube_new(const GessoImage *latitude_longitude)
{
    const int side = GESSO_LIGHT_CUBE_SIDE;
    const Panorama panorama = reduce_panorama(latitude_longitude);
    GessoLightCube *cube = g_new(GessoLightCube, 1);
    cube->mips[0] = g_new(vec3s, 6 * side * side);
    for (int texel = 0; texel < 6 * side * side; texel++)
        cube->mips[0][texel] = sample_panorama(&panorama, gesso_cube_get_texel_point(side, texel));
    g_free(panorama.colours);
    for (int mip = 1; mip < GESSO_LIGHT_CUBE_MIPS; mip++)
        cube->mips[mip] = halve(cube->mips[mip - 1], side >> mip);
    return cube;
}

void gesso_light_cube_free(GessoLightCube *cube)
{
    for (int mip = 0; mip < GESSO_LIGHT_CUBE_MIPS; mip++)
        g_free(cube->mips[mip]);
    g_free(cube);
}

vec3s gesso_light_cube_sample(const GessoLightCube *cube, vec3s direction, int mip)
{
    int axis = fabsf(direction.y) > fabsf(direction.x);
    if (fabsf(direction.z) > fabsf(direction.raw[axis]))
        axis = 2;
    const int face = 2 * axis + (direction.raw[axis] < 0);
    const int side = GESSO_LIGHT_CUBE_SIDE >> mip;
    const float last = side - 1;
    const float scale = 0.5f * side / fabsf(direction.raw[axis]);
    const float x = glm_clamp(glms_vec3_dot(direction, faces[face].right) * scale + last / 2, 0, last);
    const float y = glm_clamp(glms_vec3_dot(direction, faces[face].down) * scale + last / 2, 0, last);
    const int column = (int)x;
    const int row = (int)y;
    const vec3s *upper = cube->mips[mip] + (face * side + row) * side;
    return blend_four(upper, row + 1 < side ? upper + side : upper, column, MIN(column + 1, side - 1), x - column,
                      y - row);
}
