/* A world owns all that a game has started, and moves it through time. It needs no GL. Use it on one thread at a time.
 * Space is right-handed, with Y up, in metres; time is in seconds; text is UTF-8. */
#pragma once

#include "base.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float position[3];
    float rotation[4]; /* A unit quaternion, x y z w. All zero means none. */
} GessoPose;

/* A fault in a file. It is good until the hook returns. New fields go last. */
typedef struct {
    bool is_error;    /* Else it is a warning. */
    const char *file; /* NULL where unknown. */
    int line;         /* From 1; 0 where unknown. */
    const char *text;
} GessoMessage;

typedef void (*GessoLogHook)(const GessoMessage *message, void *data);

typedef struct {
    float fraction;  /* Of the way from `from` to `to`; above 1 for a miss. */
    float normal[3]; /* A unit vector. */
} GessoParticleHit;

/* Traces `count` segments, given axis by axis in world space. `hits` arrives as misses. It may be called on several
 * threads at once. */
typedef void (*GessoTraceHook)(const float *const from[3], const float *const to[3], size_t count,
                               GessoParticleHit *hits, void *data);

/* Anticlockwise from outside. */
typedef struct {
    const float *positions; /* Three for each vertex. */
    const float *normals;   /* Likewise. */
    uint32_t vertex_count;
    const uint32_t *indices; /* Three for each triangle. */
    uint32_t index_count;
} GessoTriangles;

/* Gives the triangles of the model at an absolute path, or returns false. They are copied before any other hook is
 * called, and before the function that asked returns. */
typedef bool (*GessoModelHook)(const char *path, GessoTriangles *triangles, void *data);

typedef struct {
    size_t size;               /* sizeof this struct. New fields go last; zero means the default. */
    int threads;               /* The most that a large system runs on. By default, one for each core. */
    GessoLogHook log;          /* Without, faults go unsaid. */
    GessoTraceHook trace;      /* What particles collide with. Without, nothing. */
    GessoModelHook load_model; /* Without, a built-in shape stands in for a model. */
    void *data;                /* For all hooks. A hook must not call into the world. */
} GessoWorldOptions;

typedef struct GessoWorld GessoWorld;

GESSO_API GessoWorld *gesso_world_new(const GessoWorldOptions *options); /* `options` may be NULL. */
GESSO_API void gesso_world_free(GessoWorld *world);                      /* And all that is in it. Takes NULL. */

/* Where the camera is, for levels of detail and for sorting. Until this is called, all has its full detail. */
GESSO_API void gesso_world_set_viewer(GessoWorld *world, const float position[3]);

/* Once a frame. What is beyond a quarter of a second is dropped, so that a hitch costs no more than that. */
GESSO_API void gesso_world_advance(GessoWorld *world, double seconds);

#ifdef __cplusplus
}
#endif
