/* Built textures that are there at once as their small mips, and sharpen as a thread reads the rest, within a budget of
 * memory. Call everything on one thread. */
#pragma once

#include "resources/formats/image.h"

#define GESSO_FIRST_STREAMED_SIDE 64

typedef struct GessoStreamer GessoStreamer;
typedef struct GessoStreamedTexture GessoStreamedTexture;

/* `arrived`, which may be NULL, is called on the streamer's own thread when an update would change something. */
GessoStreamer *gesso_streamer_new(size_t budget_bytes, void (*arrived)(void *data), void *data);
void gesso_streamer_free(GessoStreamer *streamer); /* After all its textures. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoStreamer, gesso_streamer_free)

/* A reference to the texture in a .txb, which all who open that path share. NULL with an error. */
GessoStreamedTexture *gesso_streamer_open(GessoStreamer *streamer, const char *path, GessoDiagnostics *problems);
void gesso_streamed_texture_unref(GessoStreamedTexture *texture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoStreamedTexture, gesso_streamed_texture_unref)

/* Reads the file again. On failure, the texture stays as it was. */
bool gesso_streamed_texture_reload(GessoStreamedTexture *texture, GessoDiagnostics *problems);

GessoImage *gesso_streamed_texture_get_image(GessoStreamedTexture *texture);       /* Good until the next update. */
const GessoImage *gesso_streamed_texture_get_shape(GessoStreamedTexture *texture); /* Of the whole; it has no pixels. */

/* It is in view until the next update, and worth that many texels a side. */
void gesso_streamed_texture_want(GessoStreamedTexture *texture, int side);

/* Once a frame, after the wants: takes in what has arrived, evicts what is out of view if room is needed, and orders
 * more. True if any image is another. A file that fails on the way is reported once, and keeps its small mips. */
bool gesso_streamer_update(GessoStreamer *streamer, GessoDiagnostics *problems);

bool gesso_streamer_is_busy(GessoStreamer *streamer); /* Something is ordered, and not yet taken in. */
void gesso_streamer_wait(GessoStreamer *streamer);    /* Until all that is ordered has arrived. */

/* Bytes of all images. The budget holds for what is beyond the small mips, which always stay. */
size_t gesso_streamer_measure(GessoStreamer *streamer);
size_t gesso_streamer_count_textures(GessoStreamer *streamer);
