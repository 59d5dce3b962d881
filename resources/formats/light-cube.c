#include "resources/formats/light-cube.h"

#include "resources/core/parallel.h"
#include "resources/formats/texels.h"

enum { CURVE_STEPS = 16 * 255, ROWS_PER_TASK = 64 };

typedef struct {
    int width, height;
    vec3s *colours;
} Picture;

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

/* What no light can be, such as NaN, is dark. */
static vec3s get_light(const float texel[4], const float *srgb_curve)
{
    vec3s light;
    for (int channel = 0; channel < 3; channel++) {
        const float value = texel[channel] > 0 ? MIN(texel[channel], GESSO_MAX_HALF) : 0;
        light.raw[channel] = srgb_curve ? srgb_curve[(int)(value * CURVE_STEPS * 2 + 1) / 2] : value;
    }
    return light;
}

typedef struct {
    const GessoImage *image;
    int plane;
    const float *srgb_curve; /* NULL for floats. */
    Picture out;
} Resizing;

static void resize_rows(size_t first, size_t end, void *data)
{
    const Resizing *resizing = data;
    const GessoImage *image = resizing->image;
    const Picture *out = &resizing->out;
    g_autofree float *row = g_new(float, (size_t)4 * image->width);
    for (int y = (int)first; y < (int)end; y++) {
        const int top = y * image->height / out->height;
        const int bottom = (y + 1) * image->height / out->height;
        for (int line = top; line < bottom; line++) {
            gesso_image_read_texels(image, (GessoImageArea){0, resizing->plane, 0, line, image->width, 1}, row);
            for (int x = 0; x < out->width; x++) {
                const int left = x * image->width / out->width;
                const int right = (x + 1) * image->width / out->width;
                const float share = 1.0f / (float)((right - left) * (bottom - top));
                vec3s *sum = &out->colours[y * out->width + x];
                for (int column = left; column < right; column++)
                    *sum = gesso_vec3_add_scaled(*sum, get_light(row + 4 * column, resizing->srgb_curve), share);
            }
        }
    }
}

/* No finer than the cube, so that sampling it cannot miss a small, bright sun. */
static Picture reduce(const GessoImage *image, int plane, int most_width, int most_height)
{
    const int width = MIN(image->width, most_width);
    const int height = MIN(image->height, most_height);
    const bool is_linear = gesso_pixel_format_get_info(image->format)->is_float;
    g_autofree float *curve = is_linear ? NULL : g_new(float, CURVE_STEPS + 1);
    for (int i = 0; curve && i <= CURVE_STEPS; i++)
        curve[i] = gesso_srgb_decode((float)i / CURVE_STEPS);
    Resizing resizing = {image, plane, curve, {width, height, g_new0(vec3s, width * height)}};
    gesso_run_in_parallel((size_t)height, ROWS_PER_TASK, resize_rows, &resizing);
    return resizing.out;
}

static inline vec3s blend_four(const vec3s *upper, const vec3s *lower, int left, int right, float across, float down)
{
    vec3s colour = glms_vec3_scale(upper[left], (1 - across) * (1 - down));
    colour = gesso_vec3_add_scaled(colour, upper[right], across * (1 - down));
    colour = gesso_vec3_add_scaled(colour, lower[left], (1 - across) * down);
    return gesso_vec3_add_scaled(colour, lower[right], across * down);
}

static vec3s sample_panorama(const Picture *panorama, vec3s direction)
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

static void fill_from_panorama(const GessoImage *image, vec3s *texels)
{
    const int side = GESSO_LIGHT_CUBE_SIDE;
    const Picture panorama = reduce(image, 0, 4 * side, 2 * side);
    for (int texel = 0; texel < 6 * side * side; texel++)
        texels[texel] = sample_panorama(&panorama, gesso_cube_get_texel_point(side, texel));
    g_free(panorama.colours);
}

/* Bilinear, at a place in texels from the middle of the first. */
static vec3s sample_face(const vec3s *face, int side, float x, float y)
{
    x = glm_clamp(x, 0, side - 1);
    y = glm_clamp(y, 0, side - 1);
    const int column = (int)x;
    const int row = (int)y;
    const vec3s *upper = face + row * side;
    return blend_four(upper, row + 1 < side ? upper + side : upper, column, MIN(column + 1, side - 1), x - column,
                      y - row);
}

static void fill_from_cube(const GessoImage *image, vec3s *texels)
{
    const int side = GESSO_LIGHT_CUBE_SIDE;
    for (int plane = 0; plane < 6; plane++) {
        const Picture face = reduce(image, plane, side, side);
        const float scale = (float)face.width / side;
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++)
                *texels++ = sample_face(face.colours, face.width, (x + 0.5f) * scale - 0.5f, (y + 0.5f) * scale - 0.5f);
        }
        g_free(face.colours);
    }
}

GessoLightCube *gesso_light_cube_new(const GessoImage *surroundings)
{
    const int side = GESSO_LIGHT_CUBE_SIDE;
    GessoLightCube *cube = g_new(GessoLightCube, 1);
    cube->mips[0] = g_new(vec3s, 6 * side * side);
    if (surroundings->faces == 6)
        fill_from_cube(surroundings, cube->mips[0]);
    else
        fill_from_panorama(surroundings, cube->mips[0]);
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
    return sample_face(cube->mips[mip] + face * side * side, side,
                       glms_vec3_dot(direction, faces[face].right) * scale + last / 2,
                       glms_vec3_dot(direction, faces[face].down) * scale + last / 2);
}
