/* Draws the passes of compiled effects. Call everything on the thread where its GL context is current. */
#pragma once

#include "materials/effect.h"
#include "runtime/gpu/host-state.h"
#include "runtime/gpu/records.h"
#include "runtime/gpu/target.h"
#include "runtime/particles/frame.h"

/* The value of one variable, for one draw. All is borrowed. */
typedef struct {
    const double *numbers;
    const GessoImage *image;           /* With six faces for a cube, and one for any other texture. */
    const GessoTarget *target;         /* In place of `image`, for a 2D texture. */
    const GessoTarget *depth_of;       /* The same, for its depth. */
    const GessoParticleFrame *records; /* In place of `image`, for a Buffer<uint>. */
    const GessoTable *table;           /* In place of `image`, for a Buffer<float4>. */
    bool srgb;                         /* Decode `image` if it has eight bits. */
    const GessoSamplerState *sampler;
    const char *file; /* That `image` came from, for the statistics; or NULL. */
} GessoDrawArgument;

/* A pixel shader's first colour is clamped, multiplied by `before`, decoded from sRGB and multiplied by `after`. */
typedef struct {
    float before, after;   /* 0: it is left as it is. */
    bool is_premultiplied; /* What is decoded is the colour before its alpha scaled it. */
} GessoDecoding;

/* After that, the colour is multiplied by the last number of `haze`, and the first three are added to it. */
typedef struct {
    bool is_on;
    bool is_premultiplied; /* What is added is scaled by the colour's alpha. */
    float haze[4];
} GessoVeil;

typedef struct {
    const GessoEffect *effect;
    const GessoPass *pass;
    const GessoPassStates *states; /* NULL: the pass's own. */
    GessoDrawArgument *arguments;  /* One for each of the effect's variables. */
    const GessoMesh *mesh;
    int instances;                /* Of the mesh; 0 means one. */
    double filled;                /* Where the last of them is partly unused, how many they come to; else 0. */
    const GessoTable *placements; /* Three rows for each instance, for GESSO_PLACEMENT0 to 2; or NULL. */
    size_t first_placement;
    uint32_t features; /* GessoFeature */
    GessoTarget *target;
    GessoArea area;    /* Of the target, that the picture fills; all zero for the whole. */
    GessoArea cut;     /* Of the target: only this is touched. All zero for no limit. */
    float least_alpha; /* With alpha to coverage, what a pixel needs to be drawn. */
    GessoDecoding decoding;
    GessoVeil veil;
    float most_bias; /* Unless 0, a limit to the depth that a slope adds, if the driver can set one. */
} GessoDraw;

typedef struct GessoDevice GessoDevice;

bool gesso_device_check_context(GessoDiagnostics *problems); /* That one is current, and new enough. */

/* With a `host`, which it borrows, it draws in a game's context: only while the host's state is kept, and without
 * taking GL's errors, which may be the game's. */
GessoDevice *gesso_device_new(GessoHostState *host, GessoDiagnostics *problems);
void gesso_device_free(GessoDevice *device);

int gesso_device_get_max_image_side(const GessoDevice *device);
bool gesso_device_can_hold(const GessoDevice *device, const GessoParticleFrame *frame);

bool gesso_device_link(GessoDevice *device, const GessoPass *pass, GessoDiagnostics *problems);
bool gesso_device_draw(GessoDevice *device, const GessoDraw *draw, GessoDiagnostics *problems);
/* Counts and times all that is drawn between these two. */
void gesso_device_begin_statistics(GessoDevice *device);
struct GessoStatistics *gesso_device_end_statistics(GessoDevice *device);

/* The draws from here on belong to the pass of this name, for the statistics. */
void gesso_device_name_pass(GessoDevice *device, const char *name);

void gesso_device_wait(GessoDevice *device);     /* Until all that was asked for is drawn. */
void gesso_device_catch_up(GessoDevice *device); /* Likewise, but only on a driver whose queue has no limit. */

/* Call between pictures. Drops programs, meshes and textures that were not lately used, if there are many. */
void gesso_device_trim(GessoDevice *device);
void gesso_device_shed(GessoDevice *device); /* Drops all meshes, textures and records not used since then. */
