/* A world owns all that a game has started, and moves it through time. It needs no GL. Use it on one thread at a time.
 * Space is right-handed, with Y up, in metres; time is in seconds; text is UTF-8.
 *
 * A call that fails returns false, NULL, 0 or no id, and gesso_world_get_error then says why. Coming to the end of a
 * list is no failure. Every function takes a NULL world, and does nothing.
 *
 * Calls, their jobs and the hooks that they call run in the default floating-point environment. The game has its own
 * back when they return. An id is stale in any world but its own.
 *
 * A struct that begins with `size` grows only at its end: a new field begins at or past the old sizeof, never in its
 * padding. Gesso zeroes what it does not know of one that it fills. A size that is 0 or over 4096 is refused. */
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

/* How packs and loose files are read. A world calls these only on the thread that has called it, unless its options
 * say `reads_on_any_thread`. */
typedef void *(*GessoOpenHook)(const char *path, void *data); /* The path as the game gave it. NULL if it cannot. */
typedef uint64_t (*GessoSizeHook)(void *file, void *data);
typedef bool (*GessoReadHook)(void *file, uint64_t offset, void *buffer, size_t bytes, void *data); /* All, or false. */
typedef void (*GessoCloseHook)(void *file, void *data);

/* Calls `job(job_data, i)` once for each `i` below `count`, in any order and on any threads, and returns when all have
 * returned. A job does not call the hook again. */
typedef void (*GessoJob)(void *job_data, int index);
typedef void (*GessoJobsHook)(GessoJob job, void *job_data, int count, void *data);

typedef struct {
    size_t size;               /* sizeof this struct. New fields go last; zero means the default. */
    int threads;               /* The most that one piece of work runs on. By default, one for each core. */
    GessoLogHook log;          /* Without, faults go unsaid. */
    GessoTraceHook trace;      /* What particles collide with. Without, the level. */
    GessoModelHook load_model; /* For loose files. Without, a built-in shape stands in for a model. */
    void *data;                /* For all hooks. A hook must not call into the world. */
    GessoOpenHook open_file;   /* With these four, the world opens no file itself. Give all or none. */
    GessoSizeHook size_file;
    GessoReadHook read_file;
    GessoCloseHook close_file;
    GessoJobsHook run_jobs; /* With this, the world starts no thread. */
    /* `read_file` may be called on any thread, one call at a time for each file, so that terrains can be streamed.
     * With hooks for files and without this, a pack's terrains are read as it is opened, and kept compressed. */
    bool reads_on_any_thread;
} GessoWorldOptions;

typedef struct GessoWorld GessoWorld;

/* `options` may be NULL. If they are faulty there is still a world, which begins with an error. */
GESSO_API GessoWorld *gesso_world_new(const GessoWorldOptions *options);
GESSO_API void gesso_world_free(GessoWorld *world); /* And all that is in it. Takes NULL. */

/* New ones go last. */
typedef enum {
    GESSO_ERROR_NONE,
    GESSO_ERROR_ARGUMENT,  /* It is NULL, out of range, not finite, or no value for that property. */
    GESSO_ERROR_STALE_ID,  /* It is none, or what it stood for is gone. */
    GESSO_ERROR_NOT_FOUND, /* There is no such file, asset, entity, property or parameter. */
    GESSO_ERROR_BAD_FILE,  /* It is damaged, unreadable, or of another kind. */
    GESSO_ERROR_NEWER,     /* A newer Gesso has made the pack. */
    GESSO_ERROR_STATE,     /* It cannot be done now, as when no level is loaded. */
    GESSO_ERROR_GRAPHICS,  /* The GL context will not do. */
    GESSO_ERROR_SYSTEM,    /* The operating system has refused. */
} GessoErrorCode;

/* Why the last call that failed did so; a call that succeeds leaves it. `message` may be NULL. It is given a line that
 * names the file, if one is at fault, and is good until the next failure or clearing. A damaged entry that a draw or
 * an advance is the first to meet sets GESSO_ERROR_BAD_FILE too, though the call goes on without it. */
GESSO_API GessoErrorCode gesso_world_get_error(const GessoWorld *world, const char **message);
GESSO_API void gesso_world_clear_error(GessoWorld *world); /* As before a call that returns nothing. */

/* Opens a .pak, which stays open until the world is freed or later ones hide all of it, and is read as it is needed.
 * Its assets are then named by their paths in the project: "levels/yard.level.xml". They hide those of the same name in
 * packs that were opened before, and what is running follows. */
GESSO_API bool gesso_world_open_pack(GessoWorld *world, const char *path);

/* Where the camera is, for levels of detail and for sorting. Until this is called, all has its full detail. */
GESSO_API void gesso_world_set_viewer(GessoWorld *world, const float position[3]);

/* Once a frame. What is beyond a quarter of a second is dropped, so that a hitch costs no more than that. NaN or
 * less than 0 is a failure, and counts as 0. */
GESSO_API void gesso_world_advance(GessoWorld *world, double seconds);

#ifdef __cplusplus
}
#endif
