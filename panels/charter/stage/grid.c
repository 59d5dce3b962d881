#include "panels/charter/stage/grid.h"

#include <string.h>

#define LEAST_PIXELS 14.0F /* Between lines. */
#define GROUND_PIXELS 26.0F
#define MAJOR 4         /* Every so many lines is stronger. */
#define LINES 32        /* To each side of the middle. */
#define JOINTS 9        /* Along a line, which fades and widens with distance. */
#define HALF_WIDTH 1.1F /* Pixels, to where it has faded. */
#define SINKING 12.0F   /* Pixels, so that a floor at y = 0 covers it. */

const float gesso_axis_colours[3][3] = {{0.98F, 0.33F, 0.36F}, {0.53F, 0.85F, 0.24F}, {0.29F, 0.6F, 1}};
static const float line_colour[3] = {1, 1, 1};
static const float over_colour[3] = {0.5F, 0.52F, 0.56F}; /* It shows on pale floors and on the dark backdrop. */

/* Where the middle of the picture meets the ground, but never far off. */
static vec3s find_middle(const GessoLens *lens)
{
    const float height = fabsf(lens->eye.y);
    const vec3s ahead = glms_vec3_muladds(lens->back, -height / fmaxf(fabsf(lens->back.y), 0.35F), lens->eye);
    return (vec3s){{ahead.x, 0, ahead.z}};
}

float gesso_grid_choose_spacing(const GessoLens *lens, float step)
{
    const float least =
        lens->is_parallel ? LEAST_PIXELS / lens->focal
                          : fmaxf(GROUND_PIXELS * glms_vec3_distance(lens->eye, find_middle(lens)) / lens->focal, 0.5F);
    return step * exp2f(fmaxf(ceilf(log2f(least / step)), 0));
}

/* Each joint has three vertices across the line, of which only the middle one shows. */
static void lay_joint(GessoMesh *mesh, uint32_t first, const GessoLens *lens, vec3s point, int along,
                      const float colour[4])
{
    const vec3s sight = glms_vec3_sub(point, lens->eye);
    const float pixel = glms_vec3_norm(sight) / lens->focal;
    const vec3s aside = glms_vec3_scale_as(glms_vec3_cross(sight, gesso_world_space.axes[along]), HALF_WIDTH * pixel);
    /* It sinks along the line of sight, so it stays where it was in the picture. */
    point = glms_vec3_muladds(sight, SINKING / lens->focal, point);
    for (uint32_t i = 0; i < 3; i++) {
        const vec3s place = glms_vec3_muladds(aside, (float)i - 1, point);
        float *tint = mesh->streams[GESSO_STREAM_COLOUR] + 4 * (first + i);
        memcpy(mesh->streams[GESSO_STREAM_POSITION] + 3 * (first + i), place.raw, sizeof place.raw);
        memcpy(tint, colour, 3 * sizeof *tint);
        tint[3] = i == 1 ? colour[3] : 0;
    }
}

static void join(uint32_t *indices, uint32_t first)
{
    static const uint32_t strips[] = {0, 1, 3, 3, 1, 4, 1, 2, 4, 4, 2, 5};
    for (size_t i = 0; i < G_N_ELEMENTS(strips); i++)
        indices[i] = first + strips[i];
}

GessoMesh *gesso_grid_new_mesh(const GessoLens *lens, float step)
{
    const uint32_t lines = 2 * (2 * LINES + 1);
    const float spacing = gesso_grid_choose_spacing(lens, step);
    const vec3s middle = find_middle(lens);
    GessoMesh *mesh = gesso_mesh_new(GESSO_HAS_COLOUR, 3 * JOINTS * lines, 12 * (JOINTS - 1) * lines);
    for (uint32_t line = 0; line < lines; line++) {
        const int along = line % 2 ? 2 : 0;
        const float number = roundf(middle.raw[2 - along] / spacing) + floorf((float)line / 2) - LINES;
        const float *own = number == 0 ? gesso_axis_colours[along] : line_colour;
        const float strength = number == 0 ? 0.9F : fmodf(number, MAJOR) == 0 ? 0.22F : 0.08F;
        for (uint32_t joint = 0; joint < JOINTS; joint++) {
            vec3s point = middle;
            point.raw[2 - along] = number * spacing;
            point.raw[along] += (2 * (float)joint / (JOINTS - 1) - 1) * LINES * spacing;
            const float fade = glm_clamp_zo(1.6F - 1.6F * glms_vec3_distance(point, middle) / (LINES * spacing));
            const uint32_t first = 3 * (JOINTS * line + joint);
            lay_joint(mesh, first, lens, point, along, (float[]){own[0], own[1], own[2], strength * fade});
            if (joint + 1 < JOINTS)
                join(mesh->indices + 12 * ((JOINTS - 1) * line + joint), first);
        }
    }
    gesso_mesh_update_bounds(mesh);
    return mesh;
}

static int find_axis(vec3s way)
{
    return fabsf(way.x) > 0.5F ? 0 : fabsf(way.y) > 0.5F ? 1 : 2;
}

/* Those that cross the picture's width, or if `is_level` its height. */
static void paint_lines(GessoEasel *easel, float spacing, bool is_level)
{
    const GessoLens *lens = &easel->lens;
    const float side = is_level ? lens->size.height : lens->size.width;
    const double middle = is_level ? -glms_vec3_dot(lens->eye, lens->up) : glms_vec3_dot(lens->eye, lens->right);
    const double first = ceil((middle - side / 2 / lens->focal) / spacing);
    const int count = (int)(side / lens->focal / spacing) + 1;
    for (int i = 0; i < count; i++) {
        const double number = first + i;
        const float at = floorf(side / 2 + (float)(number * spacing - middle) * lens->focal) + 0.5F;
        if (number == 0)
            gesso_easel_dip(easel, gesso_axis_colours[find_axis(is_level ? lens->right : lens->up)], 0.6F, 1);
        else
            gesso_easel_dip(easel, over_colour, fmod(number, MAJOR) == 0 ? 0.42F : 0.17F, 1);
        gesso_easel_draw_piece(is_level ? (graphene_point_t[]){{0, at}, {lens->size.width, at}}
                                        : (graphene_point_t[]){{at, 0}, {at, lens->size.height}},
                               easel);
    }
}

void gesso_grid_paint(GessoEasel *easel, float step)
{
    const float spacing = gesso_grid_choose_spacing(&easel->lens, step);
    const float spent = easel->spent;
    easel->omits_halo = true;
    paint_lines(easel, spacing, false);
    paint_lines(easel, spacing, true);
    easel->omits_halo = false;
    easel->spent = spent;
}
