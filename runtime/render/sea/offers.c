#include "runtime/render/sea/offers.h"

#include "runtime/render/cascades.h"

#define BED_CELLS (GESSO_SEABED_SIDE - 1)
#define PATTERN_METRES 4096.0 /* As in lib/ocean.fxh, whose patterns repeat in this distance and this time. */
#define PATTERN_SECONDS 3600.0
#define WIND_STEP (G_PI / 6) /* Ripples would race across the sea if their map turned smoothly. */
#define SHADOW_MARGIN 2.0    /* Metres. */
#define TURN (2 * G_PI)

#define OFFER(drawing, name, ...)                                                                                      \
    gesso_workspace_offer_numbers((drawing)->workspace, "gessoOcean" name, (const double[]){__VA_ARGS__},              \
                                  sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
#define OFFER_ARRAY(drawing, name, array)                                                                              \
    gesso_workspace_offer_numbers((drawing)->workspace, "gessoOcean" name, (const double *)(array),                    \
                                  sizeof(array) / (sizeof(double)))

static void offer_projection(const GessoDrawing *drawing, const double eye[3])
{
    const GessoView *view = drawing->view;
    double matrix[4][4] = {0};
    for (int column = 0; column < 4; column++) {
        matrix[3][column] = view->projection[12 + column];
        for (int row = 0; row < 3; row++) {
            for (int i = 0; i < 3; i++)
                matrix[row][column] += (double)view->view[4 * row + i] * view->projection[4 * i + column];
            matrix[3][column] -= eye[row] * matrix[row][column];
        }
    }
    OFFER_ARRAY(drawing, "Project", matrix);
}

static void offer_view(const GessoDrawing *drawing, const GessoSeaGrid *grid)
{
    const GessoView *view = drawing->view;
    const GessoCameraAxes *axes = &view->axes;
    const float *lens = view->projection;
    const bool is_flat = view->scene->camera.is_orthographic;
    /* Of the top left corner in clip space, and of a pixel's step right and down. */
    const double clips[3][2] = {
        {lens[8] - lens[12] - 1.0, lens[9] - lens[13] + 1.0}, {2.0 / view->width, 0}, {0, -2.0 / view->height}};
    const double area = (double)lens[0] * lens[5] - (double)lens[1] * lens[4];
    const double pixel = 2 / sqrt(fabs(area) * view->width * view->height);
    double eye[3];
    double sight[3][3];
    for (int i = 0; i < 3; i++) {
        eye[i] = view->eye[i] - grid->origin[i];
        for (int row = 0; row < 3; row++)
            sight[row][i] = (clips[row][0] * lens[5] - clips[row][1] * lens[4]) / area * axes->right[i] +
                            (clips[row][1] * lens[0] - clips[row][0] * lens[1]) / area * axes->up[i];
        sight[0][i] += is_flat ? eye[i] : -axes->back[i];
    }
    offer_projection(drawing, eye);
    OFFER_ARRAY(drawing, "Sight", sight);
    if (is_flat)
        OFFER(drawing, "Eye", -axes->back[0], -axes->back[1], -axes->back[2], 1);
    else
        OFFER(drawing, "Eye", eye[0], eye[1], eye[2], 0);
    OFFER(drawing, "Pixel", is_flat ? pixel : 0, is_flat ? 0 : pixel);
    OFFER_ARRAY(drawing, "Origin", grid->origin);
    OFFER_ARRAY(drawing, "Axes", grid->axes);
    OFFER_ARRAY(drawing, "Rows", grid->rows);
    OFFER_ARRAY(drawing, "Columns", grid->columns);
}

/* The sun's shadow maps know nothing of what lies beside the level, as the sun sees it. */
static void offer_shaded_part(const GessoDrawing *drawing, const double origin[3])
{
    const GessoScene *scene = drawing->view->scene;
    GessoCamera sun = {0};
    memcpy(sun.eye, scene->light.to_light, sizeof sun.eye);
    const GessoCameraAxes axes = gesso_camera_get_axes(&sun);
    double rows[2][4] = {0};
    for (int row = 0; row < 2; row++) {
        const float *axis = row ? axes.up : axes.right;
        const double reach = gesso_bounds_reach_along(&scene->outdoors->bounds, axis) + SHADOW_MARGIN;
        for (int i = 0; i < 3; i++) {
            rows[row][i] = axis[i] / reach;
            rows[row][3] += rows[row][i] * (origin[i] - scene->outdoors->bounds.centre[i]);
        }
    }
    OFFER_ARRAY(drawing, "Shaded", rows);
}

static void describe_wave(const GessoWave *wave, const double origin[3], double time, double row[4])
{
    row[0] = wave->way[0] * wave->number / TURN;
    row[1] = wave->way[1] * wave->number / TURN;
    row[2] = gesso_wave_get_phase(wave, origin[0], origin[2], time) / TURN;
    row[3] = wave->amplitude;
}

static void offer_waves(const GessoDrawing *drawing, const GessoSea *sea, const double origin[3])
{
    const GessoWaves *waves = &sea->ocean->waves;
    double each[GESSO_WAVE_COUNT][4];
    double turns[GESSO_WAVE_COUNT];
    double bends[GESSO_BEND_COUNT][4];
    for (int i = 0; i < GESSO_WAVE_COUNT; i++) {
        describe_wave(&waves->each[i], origin, sea->time, each[i]);
        turns[i] = waves->each[i].number / TURN;
    }
    for (int i = 0; i < GESSO_BEND_COUNT; i++) {
        describe_wave(&waves->bends[i], origin, 0, bends[i]);
        bends[i][3] *= TURN / waves->bends[i].number;
    }
    OFFER_ARRAY(drawing, "Waves", each);
    OFFER_ARRAY(drawing, "Turns", turns);
    OFFER_ARRAY(drawing, "Bends", bends);
    OFFER(drawing, "Height", waves->height);
    OFFER(drawing, "Length", waves->length);
    OFFER(drawing, "Sway", waves->sway);
    OFFER(drawing, "Surf", waves->surf, fmod(sea->time / GESSO_SURF_PERIOD, 1), waves->shoal);
    OFFER(drawing, "Patterns", remainder(origin[0], PATTERN_METRES), remainder(origin[2], PATTERN_METRES),
          fmod(sea->time, PATTERN_SECONDS));
}

static void offer_properties(const GessoDrawing *drawing, const GessoEntity *ocean)
{
    const double heading = WIND_STEP * round(glm_rad(gesso_entity_get_number(ocean, "wind-heading")) / WIND_STEP);
    const vec3s fading = gesso_ocean_get_fading(ocean);
    const vec3s deep = gesso_entity_get_vector(ocean, "deep-colour");
    OFFER(drawing, "Wind", sin(heading), cos(heading), gesso_entity_get_number(ocean, "wind-speed"));
    OFFER(drawing, "Fading", fading.r, fading.g, fading.b);
    OFFER(drawing, "DeepColour", deep.r, deep.g, deep.b);
    OFFER(drawing, "Clarity", gesso_entity_get_number(ocean, "clarity"));
    OFFER(drawing, "Foam", gesso_entity_get_number(ocean, "foam"));
    OFFER(drawing, "Caustics", gesso_entity_get_number(ocean, "caustics"));
}

/* ---- Seabeds */

typedef struct {
    GessoTarget target;
    uint64_t serials[GESSO_MOST_TERRAINS]; /* Of those that it holds. */
} Upload;

static void clear_upload(gpointer data)
{
    gesso_target_release(&((Upload *)data)->target);
}

static void list_cells(const GessoSeabed *seabed, float (*cells)[BED_CELLS][4])
{
    const GessoTerrainGrid *grid = &seabed->grid;
    for (int z = 0; z < grid->depth - 1; z++)
        for (int x = 0; x < grid->width - 1; x++)
            for (int i = 0; i < 4; i++)
                cells[z][x][i] = grid->step * (float)seabed->heights[(z + (i >> 1)) * grid->width + x + (i & 1)];
}

static bool upload_seabeds(const GessoDrawing *drawing, const GessoOcean *ocean)
{
    Upload *upload = gesso_workspace_keep(drawing->workspace, "seabeds", sizeof *upload, clear_upload);
    uint64_t serials[GESSO_MOST_TERRAINS] = {0};
    for (size_t i = 0; i < ocean->seabed_count; i++)
        serials[i] = ocean->seabeds[i]->serial;
    const size_t rows = MAX(BED_CELLS * ocean->seabed_count, 1);
    if (!gesso_target_prepare(&upload->target, BED_CELLS, (int)rows, GESSO_PIXELS_RGBA32F, false, drawing->problems))
        return false;
    if (memcmp(serials, upload->serials, sizeof serials) != 0) {
        float(*cells)[BED_CELLS][4] = g_malloc0_n(rows, sizeof *cells);
        for (size_t i = 0; i < ocean->seabed_count; i++)
            list_cells(ocean->seabeds[i], cells + BED_CELLS * i);
        gesso_target_write_floats(&upload->target, cells[0][0]);
        memcpy(upload->serials, serials, sizeof serials);
        g_free(cells);
    }
    gesso_workspace_offer_texture(drawing->workspace, "gessoOceanSeabeds",
                                  (GessoDrawArgument){.target = &upload->target});
    return true;
}

static void offer_seabeds(const GessoDrawing *drawing, const GessoOcean *ocean, const double origin[3])
{
    double beds[GESSO_MOST_TERRAINS][4] = {0};
    double cells[GESSO_MOST_TERRAINS][2] = {0};
    double edges[4] = {0};
    double nearest = INFINITY;
    for (size_t i = 0; i < ocean->seabed_count; i++) {
        const GessoTerrainGrid *grid = &ocean->seabeds[i]->grid;
        for (int axis = 0; axis < 3; axis++)
            beds[i][axis] = grid->corner.raw[axis] - origin[axis];
        beds[i][3] = grid->spacing;
        cells[i][0] = grid->width - 1;
        cells[i][1] = grid->depth - 1;

        const GessoBounds room = gesso_terrain_get_room(ocean->seabeds[i]->terrain);
        const double middle[] = {room.centre[0] - origin[0], room.centre[2] - origin[2]};
        const double half[] = {room.max[0] - room.centre[0], room.max[2] - room.centre[2]};
        const double gap = hypot(fmax(fabs(middle[0]) - half[0], 0), fmax(fabs(middle[1]) - half[1], 0));
        if (gap < nearest)
            memcpy(edges, (const double[]){middle[0], middle[1], 1 / half[0], 1 / half[1]}, sizeof edges);
        nearest = fmin(nearest, gap);
    }
    OFFER(drawing, "BedCount", (double)ocean->seabed_count);
    OFFER_ARRAY(drawing, "Beds", beds);
    OFFER_ARRAY(drawing, "BedCells", cells);
    OFFER_ARRAY(drawing, "BedEdges", edges);
}

bool gesso_drawing_offer_sea(const GessoDrawing *drawing, const GessoSeaGrid *grid, GessoSeaSide side)
{
    const GessoSea *sea = drawing->view->scene->sea;
    OFFER(drawing, "Side", side);
    offer_view(drawing, grid);
    offer_shaded_part(drawing, grid->origin);
    offer_waves(drawing, sea, grid->origin);
    offer_properties(drawing, sea->ocean->entity);
    offer_seabeds(drawing, sea->ocean, grid->origin);
    return upload_seabeds(drawing, sea->ocean);
}

void gesso_drawing_offer_splash(const GessoDrawing *drawing, const GessoSeaGrid *grid, const GessoSplash *splash)
{
    const vec3s place = splash->position;
    OFFER(drawing, "Splash", place.x - grid->origin[0], place.y - grid->origin[1], place.z - grid->origin[2],
          drawing->view->scene->sea->time - splash->time);
    OFFER(drawing, "SplashSize", splash->radius, splash->speed, fmod(37 * splash->time + fabsf(place.x), 1));
}
