#include "runtime/render/sea/grid.h"

#include "resources/formats/vector.h"

#define HORIZON 2e4      /* In heights of the eye. What lies further would be under a tenth of a pixel. */
#define WAVY_LENGTHS 14  /* In peak wavelengths: further off, cells are too large for any wave. */
#define LEAST_PITCH 0.02 /* The sine at which an orthographic view begins to show the surface. */
#define PIXELS_FOR_A_ROW 2.5
#define SPARE_PIXELS 3.0 /* Round the picture, for its shifts. */

GessoSeaGridSize gesso_sea_grid_choose_size(const GessoView *view)
{
    static const GessoSeaGridSize sizes[] = {{128, 160}, {96, 120}, {64, 80}, {40, 50}};
    size_t choice = view->scene->quality;
    while (choice + 1 < G_N_ELEMENTS(sizes) && sizes[choice].rows * PIXELS_FOR_A_ROW > view->height)
        choice++;
    return sizes[choice];
}

GessoMesh *gesso_sea_grid_new_mesh(GessoSeaGridSize size)
{
    const uint32_t across = size.columns + 1;
    GessoMesh *mesh = gesso_mesh_new(0, across * (size.rows + 1), 6 * size.columns * size.rows);
    float *place = mesh->streams[GESSO_STREAM_POSITION];
    uint32_t *index = mesh->indices;
    for (int row = 0; row <= size.rows; row++) {
        for (int column = 0; column <= size.columns; column++) {
            *place++ = 2.0F * (float)column / (float)size.columns - 1;
            *place++ = (float)row;
            *place++ = (float)(size.rows - row);
            const uint32_t first = row * across + column;
            const uint32_t corners[] = {first, first + 1,          first + across + 1,
                                        first, first + across + 1, first + across};
            for (int i = 0; i < 6 && row < size.rows && column < size.columns; i++)
                *index++ = corners[i];
        }
    }
    gesso_mesh_update_bounds(mesh);
    return mesh;
}

/* The view as seen from its side, in metres ahead of the origin and above sea level. */
typedef struct {
    double height;        /* Of the eye. */
    double ahead, rise;   /* The way that it looks. */
    double extent[2];     /* Its spread or half size, across and down. */
    double reach, margin; /* That waves move water, upwards and sideways. */
    double from, to;      /* The stretch of sea that it may see. */
} Profile;

static void include(Profile *profile, double ahead)
{
    profile->from = fmin(profile->from, ahead - profile->margin);
    profile->to = fmax(profile->to, ahead + profile->margin);
}

/* Between the highest crest and the deepest trough lies a slab, which the top and bottom of the view cut. */
static void cut_in_perspective(Profile *profile, double horizon)
{
    const double spread = profile->extent[1];
    if (fabs(profile->height) <= profile->reach)
        include(profile, 0);
    if (fabs(profile->rise) <= spread * profile->ahead)
        include(profile, horizon);
    for (int corner = 0; corner < 4; corner++) {
        const double edge = corner & 1 ? spread : -spread;
        const double rise = profile->rise + edge * profile->ahead;
        const double steps = ((corner & 2 ? profile->reach : -profile->reach) - profile->height) / rise;
        if (steps > 0)
            include(profile, fmax(fmin(steps * (profile->ahead - edge * profile->rise), horizon), -horizon));
    }
}

static void lay_in_perspective(GessoSeaGrid *grid, Profile *profile, const GessoWaves *waves, int rows)
{
    /* Rows crowd as if the eye were clear of the waves, and beyond that they grow in step with the columns. */
    const double height = fmax(fabs(profile->height), 0.7 + 1.5 * waves->height);
    cut_in_perspective(profile, HORIZON * height);
    const double wavy = fmax(fmax(WAVY_LENGTHS * waves->length, 6 * height), 2 * profile->from);
    const double first = asinh(profile->from / height);
    const double last = asinh(fmin(profile->to, wavy) / height);
    memcpy(grid->rows, (const double[]){first, (last - first) / rows, height, profile->to}, sizeof grid->rows);

    const double spread = profile->extent[0];
    grid->columns[0] = spread * (profile->margin * profile->ahead + profile->reach * fabs(profile->rise) -
                                 profile->height * profile->rise);
    grid->columns[1] = spread * profile->ahead;
    grid->columns[2] = profile->margin;
}

/* The origin goes where the middle of the picture meets the sea. */
static void lay_flat(GessoSeaGrid *grid, Profile *profile, int rows)
{
    if (profile->rise > -LEAST_PITCH)
        return;
    const double middle = -profile->height * profile->ahead / profile->rise;
    grid->origin[0] += middle * grid->axes[0];
    grid->origin[2] += middle * grid->axes[1];
    const double half = (profile->extent[1] + profile->reach * profile->ahead) / -profile->rise;
    include(profile, -half);
    include(profile, half);
    const double last = asinh(0.25); /* So the rows are nearly even. */
    memcpy(grid->rows, (const double[]){-last, 2 * last / rows, 4 * profile->to, profile->to}, sizeof grid->rows);
    grid->columns[2] = profile->extent[0] + profile->margin;
}

/* A game's camera may be rolled. It then lies within a wider one that is upright, and has this for its right. */
static vec3s find_level_right(const GessoCameraAxes *axes)
{
    const vec3s level = gesso_vec3(axes->back[2], 0, -axes->back[0]);
    return gesso_vec3_unit(glms_vec3_norm(level) > 1e-3F ? level : gesso_vec3(axes->right[0], 0, axes->right[2]));
}

static void measure_extent(const GessoView *view, vec3s right, double extent[2])
{
    const float *own = view->scene->camera.is_orthographic ? view->half_size : view->spread;
    const double across = own[0] * (1 + 2 * SPARE_PIXELS / view->width);
    const double down = own[1] * (1 + 2 * SPARE_PIXELS / view->height);
    const double cosine = fabsf(glms_vec3_dot(right, gesso_vec3_load(view->axes.right)));
    const double sine = fabsf(glms_vec3_dot(right, gesso_vec3_load(view->axes.up)));
    extent[0] = cosine * across + sine * down;
    extent[1] = sine * across + cosine * down;
}

GessoSeaGrid gesso_sea_grid_lay(const GessoView *view, const GessoOcean *ocean, GessoSeaGridSize size)
{
    const vec3s right = find_level_right(&view->axes);
    const float *back = view->axes.back;
    const double reach = gesso_ocean_get_reach(ocean) + 0.01;
    GessoSeaGrid grid = {
        .origin = {view->eye[0], ocean->level, view->eye[2]},
        .axes = {right.z, -right.x, right.x, right.z},
        .columns[3] = 2.0 / size.columns,
    };
    Profile profile = {
        .height = (double)view->eye[1] - ocean->level,
        .ahead = -back[0] * grid.axes[0] - back[2] * grid.axes[1],
        .rise = -back[1],
        .reach = reach,
        .margin = reach * ocean->waves.sway + 0.01,
        .from = INFINITY,
        .to = -INFINITY,
    };
    measure_extent(view, right, profile.extent);
    if (view->scene->camera.is_orthographic)
        lay_flat(&grid, &profile, size.rows);
    else
        lay_in_perspective(&grid, &profile, &ocean->waves, size.rows);
    grid.is_seen = profile.from < profile.to;
    return grid;
}
