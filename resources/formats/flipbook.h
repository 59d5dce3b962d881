/* The frames of an animation as one sheet, or as numbered files. Any thread. */
#pragma once

#include "resources/formats/image.h"

#define GESSO_MAX_FLIPBOOK_FRAMES 4096

typedef struct {
    int columns, rows;
} GessoFlipbookGrid;

GessoFlipbookGrid gesso_flipbook_choose_grid(int frames); /* As near a square as holds them. */

/* A clear RGBA8 sheet for frames of that size; NULL if a side would pass GESSO_MAX_IMAGE_SIDE. */
GessoImage *gesso_flipbook_new_sheet(GessoFlipbookGrid grid, int frame_width, int frame_height);

/* Cells have the size of `frame`, which is RGBA8, and count from 0 in reading order. */
void gesso_flipbook_paste(GessoImage *sheet, const GessoImage *frame, int index);

/* The file of frame `index`, from 0. The last run of # in the file's name becomes the number, padded to its length;
 * with none, "fire.png" gives "fire-0000.png". */
char *gesso_flipbook_name_frame(const char *path, int index);
bool gesso_flipbook_path_is_numbered(const char *path); /* Its file's name has a #. */

/* Numbered PNG files that replace older ones only once all of them are drawn. */
typedef struct GessoFrameSequence GessoFrameSequence;

GessoFrameSequence *gesso_frame_sequence_new(const char *path); /* As gesso_flipbook_name_frame takes it. */
bool gesso_frame_sequence_add(GessoFrameSequence *sequence, const GessoImage *frame, GessoDiagnostics *problems);
bool gesso_frame_sequence_finish(GessoFrameSequence *sequence, GessoDiagnostics *problems);
void gesso_frame_sequence_free(GessoFrameSequence *sequence); /* Unfinished, it leaves no file. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoFrameSequence, gesso_frame_sequence_free)
