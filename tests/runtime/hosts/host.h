/* A game for tests: a context, framebuffers of each kind, and a world with a small pack. */
#pragma once

#include "tests/support/support.h"

#include <epoxy/gl.h>
#include <gesso/gesso.h>

enum { SIDE = 32 }; /* Of the viewport, which is at (LEFT, BOTTOM) in a framebuffer of twice that. */
enum { LEFT = 7, BOTTOM = 20 };

#define NEAREST 0.5f
#define FURTHEST 50.0f
#define EYE 4.0f /* On +Z, looking at the origin through 90 degrees. So a metre there is four pixels. */

typedef struct {
    GLenum colour, depth; /* Formats. With no colour it is the window's own, which has depth. */
    int samples;
} FrameKind;

typedef struct {
    GessoWorld *world;
    GessoPainter *painter;
    GessoDrawOptions options;
    GLuint framebuffer, buffers[2];
    FrameKind kind;
} Host;

typedef struct {
    float colour[SIDE][SIDE][4]; /* As stored, from the bottom. */
    float depth[SIDE][SIDE];
} Picture;

void host_use_context(bool is_compatible); /* A new one. */
void host_drop_context(void);

Host *host_new(FrameKind kind);  /* Its framebuffer is bound, and is clear and black. */
const char *host_get_pack(void); /* Once there has been a host. */
void host_free(Host *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Host, host_free)

/* Clears some columns of the viewport, as if the game had drawn there. */
void host_paint(int first, int count, const float colour[4], float depth);
float host_get_depth(const Host *host, float distance); /* What its camera stores, by the textbook. */
GessoActorId host_add_quad(Host *host, const char *material, float x, float z); /* 2 m across, facing +Z. */
void host_draw(Host *host);
Picture *host_read(const Host *host);

float encode(float light); /* To sRGB. */
float decode(float shown);
#define assert_colour(pixel, red, green, blue)                                                                         \
    for (int channel = 0; channel < 3; channel++)                                                                      \
    g_assert_cmpfloat_with_epsilon((pixel)[channel], ((const float[]){red, green, blue})[channel], 1.6 / 255)

void add_actor_tests(void);
void add_frame_tests(void);
void add_state_tests(void);
void add_text_tests(void);
