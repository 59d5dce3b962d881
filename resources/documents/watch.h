/* Tells when a file has been written, made or deleted, once it has settled. Main thread. Private to this folder. */
#pragma once

#include <glib.h>

typedef struct GessoWatch GessoWatch;

/* It may free the watch. */
typedef void (*GessoWatchFunc)(const char *path, gpointer data);

/* Neither the file nor its folders need exist. */
GessoWatch *gesso_watch_new(const char *path, GessoWatchFunc changed, gpointer data);
void gesso_watch_free(GessoWatch *watch);
