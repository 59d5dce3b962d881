/* Which part of a texture is in view, and how large. All lengths on the screen are in the device's pixels. */
#pragma once

#include <stdbool.h>

typedef struct {
    int width, height;           /* Of the view. */
    int cell_width, cell_height; /* In texels of the top mip, so that every mip shows at one size. */
    int columns, rows;
    int mip;
    bool tiles;
} GessoTextureStage;

typedef struct {
    bool is_fitted;      /* It follows the size of the view, and the rest does not count. */
    double across, down; /* The point in the middle of the view, in cells. */
    double zoom;         /* Pixels for each texel of the top mip. */
} GessoTextureCamera;

/* Where the first cell is in the view. Its corner is on a whole pixel, so that 1:1 is exact. */
typedef struct {
    double left, top, width, height;
} GessoTexturePlacement;

double gesso_texture_camera_get_zoom(GessoTextureCamera camera, GessoTextureStage stage);
GessoTexturePlacement gesso_texture_camera_place(GessoTextureCamera camera, GessoTextureStage stage);

/* Both keep some of the texture in view. The point under (`x`, `y`) stays there. */
void gesso_texture_camera_pan(GessoTextureCamera *camera, GessoTextureStage stage, double right, double down);
void gesso_texture_camera_zoom(GessoTextureCamera *camera, GessoTextureStage stage, double zoom, double x, double y);

/* The zoom so many steps on, along a ladder that has every power of two. */
double gesso_texture_step_zoom(double zoom, int steps);
