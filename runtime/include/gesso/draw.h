/* Draws a world into a game's own framebuffer, with OpenGL 3.3 or later. Nothing else in libgesso needs GL. */
#pragma once

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps the GL objects of one context. It can draw any number of worlds, each on the thread that has that world. */
typedef struct GessoPainter GessoPainter;

GESSO_API GessoPainter *gesso_painter_new(void); /* Makes no GL call: its context is that of its first draw. */

/* While that context is current, or none is: in another, it leaks rather than delete that one's objects. Takes NULL. */
GESSO_API void gesso_painter_free(GessoPainter *painter);

/* Drops the textures, meshes and shadow maps that its last draw did not use, as after a change of level. It does
 * nothing unless its context is current. Takes NULL. */
GESSO_API void gesso_painter_trim(GessoPainter *painter);

typedef enum {
    GESSO_ANTIALIASING_NONE,
    GESSO_ANTIALIASING_EDGES, /* One more pass over the picture softens the steps in its edges. */
    GESSO_ANTIALIASING_FULL,  /* As the editor does it: up to eight draws, each shifted within a pixel. */
} GessoAntialiasing;

/* How much work occlusion, shadows, post effects and the like may do. */
typedef enum { GESSO_DRAW_QUALITY_HIGH, GESSO_DRAW_QUALITY_MEDIUM, GESSO_DRAW_QUALITY_LOW } GessoDrawQuality;

typedef struct {
    size_t size; /* sizeof this struct. New fields go last; zero means the default. */

    /* As glUniformMatrix4fv takes them untransposed, so the translation is in 12, 13 and 14. The camera looks along
     * its -Z, and `view` does not scale. Any perspective or orthographic projection will do. */
    float view[16], projection[16];
    bool depth_is_from_zero; /* The projection gives depths from 0 to 1, as for glClipControl; else from -1 to 1. */
    bool depth_is_reversed;  /* The greatest depth is the nearest. */

    /* The framebuffer holds linear light, which the game tone maps. Else it holds what the screen shows. */
    bool is_linear;
    GessoAntialiasing antialiasing;
    bool omits_sky; /* Of a level, so that the game's own picture shows behind it. */

    float exposure;      /* In stops, from -10 to 10. */
    bool has_sun;        /* The next two take the place of the level's sun, or of the previews' light. */
    float to_sun[3];     /* Of any length but 0. */
    float sun_colour[3]; /* In linear light: what white paint that faces it shows. */
    uint32_t unread;     /* An older, shorter struct ends in padding here. */

    GessoDrawQuality quality;
} GessoDrawOptions;

/* Draws all that is in `world`, as it is now, into the viewport of the framebuffer that is bound for drawing: into its
 * first draw buffer and, if it has one, its depth buffer. What is there hides what lies behind it, and stays wherever
 * nothing is drawn. All other GL state is ignored, and left as it was. It does not wait for the drawing.
 *
 * False if the matrices are no camera, its context is not current, the framebuffer is not complete, or the driver
 * refuses a shader; gesso_world_get_error then says why. Only particle systems from packs are drawn, and their vertices
 * are written. */
GESSO_API bool gesso_painter_draw(GessoPainter *painter, GessoWorld *world, const GessoDrawOptions *options);

/* For a game with no mathematics of its own: sets the two matrices of `options` to those of an upright camera,
 * with the kind of depth that `options` already has. `degrees` is the angle across the picture's shorter side, as in
 * the editor; `aspect` is its width over its height. `furthest` may be INFINITY. */
GESSO_API void gesso_draw_options_set_camera(GessoDrawOptions *options, const float eye[3], const float target[3],
                                             float degrees, float aspect, float nearest, float furthest);

#ifdef __cplusplus
}
#endif
