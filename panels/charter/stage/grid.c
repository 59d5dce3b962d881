#include "panels/charter/stage/grid.h"

#include "panels/charter/stage/geometry/outdoors.h"
#include "runtime/level/terrains.h"

#include <string.h>

#define LEAST_PIXELS 14.0F /* Between lines. */
#define GROUND_PIXELS 30.0F
#define AXIS_STRENGTH 0.8F
#define MAJOR 4                   /* Every so many lines is stronger. */
#define LINES 12                  /* To each side of the middle. */
#define JOINTS 7                  /* Along a line, which fades and widens with distance. */
#define HALF_WIDTH 0.6F           /* Pixels. */
#define WIDEST_PATCH_SPACING 4.0F /* Metres. */
#define PATCH_LINES 8
#define SINKING 12.0F /* Pixels, so that a floor at y = 0 covers it. */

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

typedef struct {
    const GessoLens *lens;
    GessoMesh *mesh;
    uint32_t lines; /* That have been laid. */
    vec3s middle;
    float sinking;
} Laying;

static void lay_joint(const Laying *laying, uint32_t first, vec3s point, int along, const float colour[4])
{
    const GessoLens *lens = laying->lens;
    const vec3s sight = glms_vec3_sub(point, lens->eye);
    const float pixel = glms_vec3_norm(sight) / lens->focal;
    const vec3s aside = glms_vec3_scale_as(glms_vec3_cross(sight, gesso_world_space.axes[along]), HALF_WIDTH * pixel);
    /* It sinks along the line of sight, so it stays where it was in the picture. */
    point = glms_vec3_muladds(sight, laying->sinking / lens->focal, point);
    const vec3s sides[] = {glms_vec3_sub(point, aside), glms_vec3_add(point, aside)};
    memcpy(laying->mesh->streams[GESSO_STREAM_POSITION] + 3 * first, sides, sizeof sides);
    for (uint32_t i = first; i < first + 2; i++)
        memcpy(laying->mesh->streams[GESSO_STREAM_COLOUR] + 4 * i, colour, 4 * sizeof *colour);
}

/* A chord of the circle at whose rim such lines have faded. */
static void lay_line(Laying *laying, int along, float at, float radius, float strength)
{
    const float *tint = at == 0 ? gesso_axis_colours[along] : line_colour;
    const float off = at - laying->middle.raw[2 - along];
    const float half = sqrtf(fmaxf(radius * radius - off * off, 0));
    const uint32_t line = laying->lines++;
    for (uint32_t joint = 0; joint < JOINTS; joint++) {
        const float out = (2 * (float)joint / (JOINTS - 1) - 1) * half;
        const float fade = glm_clamp_zo(2 - 2 * hypotf(off, out) / radius);
        const uint32_t first = 2 * (JOINTS * line + joint);
        const uint32_t quad[] = {first, first + 1, first + 2, first + 2, first + 1, first + 3};
        vec3s point = laying->middle;
        point.raw[2 - along] = at;
        point.raw[along] += out;
        lay_joint(laying, first, point, along,
                  (float[]){tint[0], tint[1], tint[2], fade * (at == 0 ? AXIS_STRENGTH : strength)});
        if (joint + 1 < JOINTS)
            memcpy(laying->mesh->indices + 6 * ((JOINTS - 1) * line + joint), quad, sizeof quad);
    }
}

/* A software driver pays dearly for long, thin triangles, so the fine lines reach only a little way. */
GessoMesh *gesso_grid_new_mesh(const GessoLens *lens, float step)
{
    const uint32_t lines = 2 * 2 * (2 * LINES + 1);
    const float fine = gesso_grid_choose_spacing(lens, step);
    Laying laying = {lens, gesso_mesh_new(GESSO_HAS_COLOUR, 2 * JOINTS * lines, 6 * (JOINTS - 1) * lines), 0,
                     find_middle(lens), SINKING};
    for (int along = 0; along < 3; along += 2) {
        for (int i = -LINES; i <= LINES; i++) {
            const float near = roundf(laying.middle.raw[2 - along] / fine) + (float)i;
            const float far = roundf(laying.middle.raw[2 - along] / (MAJOR * fine)) + (float)i;
            if (fmodf(near, MAJOR) != 0)
                lay_line(&laying, along, near * fine, LINES * fine, 0.09F);
            lay_line(&laying, along, far * MAJOR * fine, LINES * MAJOR * fine, 0.2F);
        }
    }
    laying.mesh->vertex_count = 2 * JOINTS * laying.lines;
    laying.mesh->index_count = 6 * (JOINTS - 1) * laying.lines;
    gesso_mesh_update_bounds(laying.mesh);
    return laying.mesh;
}

GessoGridPatch gesso_grid_find_patch(const GessoGeometry *geometry, const GessoLens *lens, float step)
{
    const vec3s down = glms_vec3_normalize((vec3s){{-lens->back.x, fminf(-lens->back.y, -0.35F), -lens->back.z}});
    GessoLevel *level = gesso_geometry_get_level(geometry);
    GessoGridPatch patch = {0};
    GessoRayHit hit;
    if (lens->is_parallel)
        return patch;
    if (!gesso_geometry_cast_ray(geometry, lens->eye, down, FLT_MAX, gesso_ground_is_shown, level, &hit)) {
        float height = 0;
        patch.ground = gesso_geometry_find_ground(geometry, 0, 0, gesso_ground_is_shown, level, &height);
        return patch;
    }
    const float least = fmaxf(GROUND_PIXELS * hit.distance / lens->focal, 0.5F);
    const float spacing = step * exp2f(fmaxf(ceilf(log2f(least / step)), 0));
    return (GessoGridPatch){hit.solid, hit.point, spacing <= fmaxf(WIDEST_PATCH_SPACING, step) ? spacing : 0};
}

/* With a joint at each crossing. It fades towards the rim, and is gone past the terrain's edge. */
static void drape_line(Laying *laying, const GessoGridPatch *patch, int along, int number)
{
    const uint32_t joints = 2 * PATCH_LINES + 1, line = laying->lines++;
    for (uint32_t joint = 0; joint < joints; joint++) {
        vec3s point = patch->middle;
        const float across = roundf(point.raw[2 - along] / patch->spacing) + (float)number;
        point.raw[2 - along] = across * patch->spacing;
        point.raw[along] = (roundf(point.raw[along] / patch->spacing) + (float)joint - PATCH_LINES) * patch->spacing;
        const float out = hypotf(point.x - patch->middle.x, point.z - patch->middle.z) / patch->spacing;
        const bool has_ground = gesso_terrain_find_height(patch->ground->terrain, point.x, point.z, &point.y, NULL);
        const float fade = has_ground ? glm_clamp_zo(2 - 2 * out / (PATCH_LINES - 0.5F)) : 0;
        const uint32_t first = 2 * (joints * line + joint);
        const uint32_t quad[] = {first, first + 1, first + 2, first + 2, first + 1, first + 3};
        lay_joint(laying, first, point, along, (float[]){1, 1, 1, fade * (fmodf(across, MAJOR) == 0 ? 0.2F : 0.09F)});
        if (joint + 1 < joints)
            memcpy(laying->mesh->indices + 6 * ((joints - 1) * line + joint), quad, sizeof quad);
    }
}

GessoMesh *gesso_grid_patch_new_mesh(const GessoGridPatch *patch, const GessoLens *lens)
{
    const uint32_t joints = 2 * PATCH_LINES + 1, lines = 2 * joints;
    Laying laying = {lens, gesso_mesh_new(GESSO_HAS_COLOUR, 2 * joints * lines, 6 * (joints - 1) * lines),
                     .sinking = -SINKING};
    for (int along = 0; along < 3; along += 2)
        for (int i = -PATCH_LINES; i <= PATCH_LINES; i++)
            drape_line(&laying, patch, along, i);
    gesso_mesh_update_bounds(laying.mesh);
    return laying.mesh;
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
