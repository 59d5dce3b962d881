#include "runtime/models/shadow.h"

#include "resources/core/wire.h"
#include "runtime/animation/deform.h"
#include "runtime/render/placement.h"

#include <math.h>
#include <string.h>

enum { SIDE = 128, TEXELS = SIDE * SIDE, SLICES = 6, BLUR_ROUNDS = 3 };

#define MOST_LEAN 0.45f /* Along the ground, for each metre of height. */
#define BORDER 0.2f     /* Of the picture on each side, which leaves room for the blur. */
#define DARKEST 0.85f

/* What lies at each height, in texels, casts a shadow that is blurred by this many texels and is this dark. */
static const struct {
    float height;
    int blur;
    float strength;
} slices[SLICES] = {{0, 1, 1}, {3, 2, 0.95f}, {9, 3, 0.85f}, {22, 5, 0.75f}, {50, 7, 0.62f}, {110, 8, 0.5f}};

/* How places in the world fall on the picture. */
typedef struct {
    float lean[2];
    float corner[3]; /* Of the picture, on the ground. */
    float texel;     /* Metres. */
} Projection;

static float *place_vertices(const GessoDrawItem *item)
{
    float *places = g_new(float, 3 * (size_t)item->mesh->vertex_count);
    gesso_item_place_vertices(item, 0, item->mesh->vertex_count, places);
    return places;
}

static Projection fit_projection(const GessoDrawItem *items, size_t count, float level, const GessoLight *light)
{
    const float *to_light = light->to_light;
    const bool shines = light->colour[0] + light->colour[1] + light->colour[2] > 0 && to_light[1] > 0;
    const float lean = shines ? 1 / fmaxf(to_light[1], hypotf(to_light[0], to_light[2]) / MOST_LEAN) : 0;
    Projection projection = {.lean = {-lean * to_light[0], -lean * to_light[2]}};

    GessoExtent extent = gesso_empty_extent;
    for (size_t i = 0; i < count; i++) {
        g_autofree float *places = place_vertices(&items[i]);
        for (size_t at = 0; at < 3 * (size_t)items[i].mesh->vertex_count; at += 3) {
            const float *place = places + at;
            const float leant[] = {place[0] + projection.lean[0] * place[1], place[1],
                                   place[2] + projection.lean[1] * place[1]};
            gesso_extent_add(&extent, leant);
        }
    }
    const GessoBounds bounds = gesso_extent_get_bounds(&extent);
    const float side = fmaxf(bounds.max[0] - bounds.min[0], bounds.max[2] - bounds.min[2]) / (1 - 2 * BORDER);
    level = fminf(level, bounds.min[1]);
    projection.corner[0] = bounds.centre[0] - projection.lean[0] * level - side / 2;
    projection.corner[1] = level;
    projection.corner[2] = bounds.centre[2] - projection.lean[1] * level - side / 2;
    projection.texel = side / SIDE;
    return projection;
}

/* To a column, a height and a row, in texels. */
static void project(const Projection *projection, float place[3])
{
    const float height = (place[1] - projection->corner[1]) / projection->texel;
    for (int axis = 0; axis < 3; axis += 2) {
        const float along = (place[axis] - projection->corner[axis]) / projection->texel;
        place[axis] = fminf(fmaxf(along + projection->lean[axis / 2] * height, 0), SIDE - 1);
    }
    place[1] = height;
}

static float find_area(const float *a, const float *b, const float *c)
{
    return (b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]);
}

static void fill_triangle(float *lowest, const float *a, const float *b, const float *c)
{
    const int last_column = (int)(MAX(a[0], MAX(b[0], c[0])) + 0.5f) - 1;
    const int last_row = (int)(MAX(a[2], MAX(b[2], c[2])) + 0.5f) - 1;
    const float area = find_area(a, b, c);
    for (int row = (int)(MIN(a[2], MIN(b[2], c[2])) + 0.5f); area != 0 && row <= last_row; row++) {
        for (int column = (int)(MIN(a[0], MIN(b[0], c[0])) + 0.5f); column <= last_column; column++) {
            const float point[] = {(float)column + 0.5f, 0, (float)row + 0.5f};
            const float of_a = find_area(point, b, c) / area;
            const float of_b = find_area(a, point, c) / area;
            const float of_c = 1 - of_a - of_b;
            if (of_a < 0 || of_b < 0 || of_c < -1e-5f)
                continue;
            float *texel = &lowest[row * SIDE + column];
            *texel = MIN(of_a * a[1] + of_b * b[1] + of_c * c[1], *texel);
        }
    }
}

static void add_item(float *lowest, const GessoDrawItem *item, const Projection *projection)
{
    g_autofree float *places = place_vertices(item);
    for (size_t i = 0; i < item->mesh->vertex_count; i++)
        project(projection, places + 3 * i);
    const uint32_t *corners = item->mesh->indices;
    for (size_t i = 0; i + 2 < item->mesh->index_count; i += 3)
        fill_triangle(lowest, places + (size_t)3 * corners[i], places + (size_t)3 * corners[i + 1],
                      places + (size_t)3 * corners[i + 2]);
}

/* A box blur along the rows, which become the columns of `to`. */
static void blur_and_turn(const float *from, float *to, int radius)
{
    for (int row = 0; row < SIDE; row++, from += SIDE) {
        float sum = 0;
        for (int column = -radius; column < SIDE; column++) {
            sum += column + radius < SIDE ? from[column + radius] : 0;
            sum -= column > radius ? from[column - radius - 1] : 0;
            if (column >= 0)
                to[column * SIDE + row] = sum / (float)(2 * radius + 1);
        }
    }
}

/* Each height is shared between the two slices around it. */
static float find_share(float height, int slice)
{
    const float own = slices[slice].height;
    if (isinf(height))
        return 0;
    if (height < own)
        return slice == 0 ? 1 : fmaxf(1 - (own - height) / (own - slices[slice - 1].height), 0);
    return slice == SLICES - 1 ? 1 : fmaxf(1 - (height - own) / (slices[slice + 1].height - own), 0);
}

static GessoImage *paint(const float *lowest)
{
    g_autofree float *darkness = g_new0(float, TEXELS);
    g_autofree float *cover = g_new(float, TEXELS);
    g_autofree float *turned = g_new(float, TEXELS);
    for (int slice = 0; slice < SLICES; slice++) {
        for (size_t i = 0; i < TEXELS; i++)
            cover[i] = find_share(lowest[i], slice);
        for (int round = 0; round < BLUR_ROUNDS; round++) {
            blur_and_turn(cover, turned, slices[slice].blur);
            blur_and_turn(turned, cover, slices[slice].blur);
        }
        for (size_t i = 0; i < TEXELS; i++)
            darkness[i] += slices[slice].strength * cover[i];
    }
    /* A screen shows a faint shadow fainter still, so those are strengthened. */
    GessoImage *image = gesso_image_new(SIDE, SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    for (size_t i = 0; i < TEXELS; i++) {
        const float light = 1 - CLAMP(darkness[i], 0, 1);
        image->pixels[4 * i + 3] = (uint8_t)lrintf(255 * DARKEST * (1 - light * light));
    }
    return image;
}

static GBytes *describe(const GessoDrawItem *items, size_t count, float level, const GessoLight *light)
{
    GByteArray *cause = g_byte_array_new();
    gesso_write_raw(cause, &level, sizeof level);
    gesso_write_raw(cause, light, sizeof *light);
    for (const GessoDrawItem *item = items; item < items + count; item++) {
        gesso_write_raw(cause, &item->mesh->serial, sizeof item->mesh->serial);
        gesso_write_raw(cause, item->world, sizeof item->world);
        if (item->bones)
            gesso_write_raw(cause, g_bytes_get_data(item->bones, NULL), g_bytes_get_size(item->bones));
    }
    return g_byte_array_free_to_bytes(cause);
}

void gesso_shadow_update(GessoShadow *shadow, const GessoDrawItem *items, size_t count, float level,
                         const GessoLight *light)
{
    g_autoptr(GBytes) cause = describe(items, count, level, light);
    if (shadow->cause && g_bytes_equal(cause, shadow->cause))
        return;
    gesso_shadow_clear(shadow);
    shadow->cause = g_steal_pointer(&cause);
    const Projection projection = fit_projection(items, count, level, light);
    if (!isnormal(projection.texel))
        return;

    g_autofree float *lowest = g_new(float, TEXELS);
    for (size_t i = 0; i < TEXELS; i++)
        lowest[i] = INFINITY;
    for (size_t i = 0; i < count; i++)
        add_item(lowest, &items[i], &projection);
    shadow->image = paint(lowest);

    const float half = projection.texel * SIDE / 2;
    const float *corner = projection.corner;
    const float world[4][4] = {
        {half, 0, 0, 0}, {0, 0, -half, 0}, {0, half, 0, 0}, {corner[0] + half, corner[1], corner[2] + half, 1}};
    memcpy(shadow->world, world, sizeof world);
}

void gesso_shadow_clear(GessoShadow *shadow)
{
    g_clear_pointer(&shadow->image, gesso_image_unref);
    g_clear_pointer(&shadow->cause, g_bytes_unref);
}
