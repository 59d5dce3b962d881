/* A line on the terminal that counts long work. Quick work shows none, nor does output that goes elsewhere. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *doing; /* "Drawing frame" */
    guint64 total;
    gint64 next_showing; /* 0: never. */
    bool shown;
} GessoProgress;

GessoProgress gesso_progress_begin(const char *doing, guint64 total);
void gesso_progress_show(GessoProgress *progress, guint64 done);
void gesso_progress_end(GessoProgress *progress);
