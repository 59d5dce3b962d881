/* The texts of a scene: signs in the world, and what is written over the picture. */
#pragma once

#include "resources/core/node-id.h"
#include "runtime/render/scene.h"
#include "runtime/text/layout.h"

#define GESSO_WIDEST_RIM 0.15f /* Ems: an outline and the weight together. */

typedef enum {
    GESSO_LABEL_FIXED,  /* In the XY plane of its `world`. It reads from either side. */
    GESSO_LABEL_FACING, /* At that one's origin, and turned to the camera. */
    GESSO_LABEL_SCREEN,
} GessoLabelPlace;

/* Colours are sRGB and alpha, and lengths are in ems. */
typedef struct {
    float weight; /* What is added to each side of a stroke. */
    float outline, outline_colour[4];
    float shadow[2], shadow_colour[4]; /* Right and down. */
    float background[4], padding, rounding;
    float opacity;
    float brightness; /* A factor of the letters' light, where they are drawn among the items. */
} GessoLabelLook;

typedef struct {
    GessoNodeId entity; /* Empty for one that is not a level's. */
    GessoTextLayout *layout;
    GessoImage *texture; /* Of its background; may be NULL. */
    GessoLabelLook look;
    GessoLabelPlace place;
    float size;     /* Of an em: metres, or pixels on the screen. */
    float pivot[2]; /* The point that is placed: from 0 to 1, right and down. On the screen, that counts the padding. */
    float angle;    /* Degrees anticlockwise about the pivot, unless it is fixed. */

    float world[16];
    bool is_on_top; /* Nothing hides it, and it is drawn with what is on the screen. */

    float anchor[2], offset[2]; /* A point of the picture, from 0 to 1; and pixels right and down from that. */
    float screen_side;          /* Pixels are those of a picture whose shorter side has so many. 0 for real ones. */
    bool snaps_to_pixels, snaps_to_cells;
} GessoTextLabel;

typedef struct GessoLettering {
    GArray *labels; /* GessoTextLabel. Of those on the screen, the later cover the earlier. */
} GessoLettering;

void gesso_label_clear(GessoTextLabel *label);
/* To one of nine points of the picture, row by row from the top left. `offset` is inwards from an edge. */
void gesso_label_anchor(GessoTextLabel *label, int point, const float offset[2]);
void gesso_scene_add_label(GessoScene *scene, const GessoTextLabel *label); /* Refs what it points to. */

GessoLettering *gesso_lettering_copy(const GessoLettering *lettering); /* Both take NULL. */
void gesso_lettering_free(GessoLettering *lettering);

bool gesso_label_is_over_picture(const GessoTextLabel *label);
bool gesso_scene_has_signs(const GessoScene *scene); /* Labels that are drawn among its items. */

/* A label as one view has it: a point X, Y of its layout is at origin + X * right + Y * down. That is in the world, or
 * on the screen in pixels. */
typedef struct {
    float origin[3], right[3], down[3];
    float box[4];     /* Left, top, right and bottom of its background. */
    float stretch[2]; /* Of the way from its first pen to any other, so that cells and lines are whole pixels. */
    float pixels;     /* To an em, if pens are to stand on whole ones; else 0. */
} GessoLabelFrame;

GessoLabelFrame gesso_label_frame_on_screen(const GessoTextLabel *label, int width, int height);
/* `axes` are the camera's. With an `eye`, a fixed one that is seen from behind is turned about. */
GessoLabelFrame gesso_label_frame_in_world(const GessoTextLabel *label, const GessoCameraAxes *axes,
                                           const float eye[3]);
void gesso_label_frame_get_corner(const GessoLabelFrame *frame, int corner, float point[3]); /* From 0 to 3, round. */

/* Between RGBA8 pictures, the pixels round each label on the screen, so that a filter leaves those as they were. */
void gesso_lettering_copy_screen_boxes(const GessoLettering *lettering, const uint8_t *from, uint8_t *to, int width,
                                       int height);
