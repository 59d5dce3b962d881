#include "panels/texture/picture/camera.h"

#include <glib.h>
#include <math.h>

#define MARGIN 20       /* Pixels around a fitted texture. */
#define KEPT_IN_VIEW 48 /* Pixels. */
#define LARGEST_TEXEL 256
#define SMALLEST_SHARE 8 /* Of the fitted size, or of 1:1. */
#define TILES_IN_VIEW 2
#define FARTHEST_TILE 1000
#define STEPS_TO_DOUBLE 2

static double find_fitting_zoom(GessoTextureStage stage)
{
    const double across = fmax(stage.width - 2 * MARGIN, 1) / (stage.cell_width * stage.columns);
    const double down = fmax(stage.height - 2 * MARGIN, 1) / (stage.cell_height * stage.rows);
    return fmin(across, down) / (stage.tiles ? TILES_IN_VIEW : 1);
}

static double limit_zoom(GessoTextureStage stage, double zoom)
{
    const double fitting = find_fitting_zoom(stage);
    return fmin(fmax(zoom, fmin(fitting, 1.0 / (1 << stage.mip)) / SMALLEST_SHARE), fmax(fitting, LARGEST_TEXEL));
}

static double limit_middle(double middle, int view, double cell, int cells, bool tiles)
{
    const double slack = tiles ? FARTHEST_TILE : fmax(view / 2.0 - fmin(KEPT_IN_VIEW, cell * cells), 0) / cell;
    return fmin(fmax(middle, -slack), cells + slack);
}

static GessoTextureCamera resolve(GessoTextureCamera camera, GessoTextureStage stage)
{
    if (camera.is_fitted)
        return (GessoTextureCamera){false, stage.columns / 2.0, stage.rows / 2.0, find_fitting_zoom(stage)};
    const double zoom = limit_zoom(stage, camera.zoom);
    return (GessoTextureCamera){
        .across = limit_middle(camera.across, stage.width, zoom * stage.cell_width, stage.columns, stage.tiles),
        .down = limit_middle(camera.down, stage.height, zoom * stage.cell_height, stage.rows, stage.tiles),
        .zoom = zoom,
    };
}

double gesso_texture_camera_get_zoom(GessoTextureCamera camera, GessoTextureStage stage)
{
    return resolve(camera, stage).zoom;
}

GessoTexturePlacement gesso_texture_camera_place(GessoTextureCamera camera, GessoTextureStage stage)
{
    camera = resolve(camera, stage);
    const double width = fmax(camera.zoom * stage.cell_width, 1);
    const double height = fmax(camera.zoom * stage.cell_height, 1);
    return (GessoTexturePlacement){floor(stage.width / 2.0 - camera.across * width + 0.25),
                                   floor(stage.height / 2.0 - camera.down * height + 0.25), width, height};
}

void gesso_texture_camera_pan(GessoTextureCamera *camera, GessoTextureStage stage, double right, double down)
{
    GessoTextureCamera moved = resolve(*camera, stage);
    moved.across -= right / (moved.zoom * stage.cell_width);
    moved.down -= down / (moved.zoom * stage.cell_height);
    *camera = resolve(moved, stage);
}

void gesso_texture_camera_zoom(GessoTextureCamera *camera, GessoTextureStage stage, double zoom, double x, double y)
{
    GessoTextureCamera moved = resolve(*camera, stage);
    zoom = limit_zoom(stage, zoom);
    const double shrinkage = 1 / moved.zoom - 1 / zoom;
    moved.across += (x - stage.width / 2.0) * shrinkage / stage.cell_width;
    moved.down += (y - stage.height / 2.0) * shrinkage / stage.cell_height;
    moved.zoom = zoom;
    *camera = resolve(moved, stage);
}

double gesso_texture_step_zoom(double zoom, int steps)
{
    return exp2((round(log2(zoom) * STEPS_TO_DOUBLE) + steps) / STEPS_TO_DOUBLE);
}
