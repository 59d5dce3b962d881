#include "resources/formats/flipbook.h"

#include "resources/formats/image-file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

enum { USUAL_DIGITS = 4 };

struct GessoFrameSequence {
    char *path;
    guint32 mark; /* Keeps its drafts apart from those of another export to the same place. */
    int count;
};

GessoFlipbookGrid gesso_flipbook_choose_grid(int frames)
{
    g_return_val_if_fail(frames > 0, ((GessoFlipbookGrid){1, 1}));
    const int columns = (int)ceil(sqrt(frames));
    return (GessoFlipbookGrid){columns, (frames + columns - 1) / columns};
}

GessoImage *gesso_flipbook_new_sheet(GessoFlipbookGrid grid, int frame_width, int frame_height)
{
    const gint64 width = (gint64)grid.columns * frame_width;
    const gint64 height = (gint64)grid.rows * frame_height;
    if (MAX(width, height) > GESSO_MAX_IMAGE_SIDE)
        return NULL;
    return gesso_image_new((int)width, (int)height, 1, 1, GESSO_PIXELS_RGBA8);
}

void gesso_flipbook_paste(GessoImage *sheet, const GessoImage *frame, int index)
{
    const int columns = sheet->width / frame->width;
    g_return_if_fail(index >= 0 && index < columns * (sheet->height / frame->height));
    const size_t line = (size_t)frame->width * 4;
    const size_t stride = (size_t)sheet->width * 4;
    const size_t top = (size_t)(index / columns) * (size_t)frame->height;
    const size_t left = (size_t)(index % columns) * line;
    for (size_t y = 0; y < (size_t)frame->height; y++)
        memcpy(sheet->pixels + (top + y) * stride + left, frame->pixels + y * line, line);
}

static const char *find_file_name(const char *path)
{
    const char *slash = strrchr(path, G_DIR_SEPARATOR);
    return slash ? slash + 1 : path;
}

bool gesso_flipbook_path_is_numbered(const char *path)
{
    return strchr(find_file_name(path), '#');
}

char *gesso_flipbook_name_frame(const char *path, int index)
{
    const char *name = find_file_name(path);
    const char *last = strrchr(name, '#');
    if (!last) {
        const char *dot = strrchr(name, '.');
        const char *end = dot ? dot : name + strlen(name);
        return g_strdup_printf("%.*s-%0*d%s", (int)(end - path), path, USUAL_DIGITS, index, end);
    }
    const char *first = last;
    while (first > name && first[-1] == '#')
        first--;
    return g_strdup_printf("%.*s%0*d%s", (int)(first - path), path, (int)(last - first) + 1, index, last + 1);
}

GessoFrameSequence *gesso_frame_sequence_new(const char *path)
{
    GessoFrameSequence *sequence = g_new0(GessoFrameSequence, 1);
    sequence->path = g_strdup(path);
    sequence->mark = g_random_int();
    return sequence;
}

static char *name_draft(const GessoFrameSequence *sequence, int index)
{
    const int folder_length = (int)(find_file_name(sequence->path) - sequence->path);
    return g_strdup_printf("%.*s.frame-%08x-%d", folder_length, sequence->path, sequence->mark, index);
}

bool gesso_frame_sequence_add(GessoFrameSequence *sequence, const GessoImage *frame, GessoDiagnostics *problems)
{
    g_autofree char *name = gesso_flipbook_name_frame(sequence->path, sequence->count);
    if (g_file_test(name, G_FILE_TEST_IS_DIR)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(name), "this is a folder; choose another name");
        return false;
    }
    g_autofree char *draft = name_draft(sequence, sequence->count);
    g_autoptr(GessoDiagnostics) found = gesso_diagnostics_new();
    if (!gesso_image_save_png(frame, draft, found)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(name), "%s", gesso_diagnostics_get_first_error(found)->message);
        return false;
    }
    sequence->count++;
    return true;
}

bool gesso_frame_sequence_finish(GessoFrameSequence *sequence, GessoDiagnostics *problems)
{
    for (; sequence->count > 0; sequence->count--) {
        g_autofree char *draft = name_draft(sequence, sequence->count - 1);
        g_autofree char *name = gesso_flipbook_name_frame(sequence->path, sequence->count - 1);
        if (g_rename(draft, name) != 0) {
            gesso_diagnostics_error(problems, GESSO_IN_FILE(name), "cannot write this file: %s", g_strerror(errno));
            return false;
        }
    }
    return true;
}

void gesso_frame_sequence_free(GessoFrameSequence *sequence)
{
    for (int i = 0; i < sequence->count; i++) {
        g_autofree char *draft = name_draft(sequence, i);
        g_unlink(draft);
    }
    g_free(sequence->path);
    g_free(sequence);
}
