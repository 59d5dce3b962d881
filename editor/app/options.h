/* The editor's command line. */
#pragma once

#include "editor/app/tools.h"

#define GESSO_EXIT_USAGE 2

typedef struct {
    GStrv paths;      /* Absolute. */
    char *starter;    /* May be NULL. */
    char *screenshot; /* Absolute. May be NULL. */
} GessoOptions;

/* False if there is nothing more to do; it has then printed why, and `status` is what to exit with. */
bool gesso_options_parse(GessoOptions *options, char **arguments, GessoTools tools, int *status);
void gesso_options_clear(GessoOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoOptions, gesso_options_clear)
