/* The files that something was made from, watched for as long as they are on the list. */
#pragma once

#include "resources/documents/store.h"

typedef struct {
    GessoStore *store;
    char **paths; /* Ends with NULL; NULL at first. */
} GessoWatchList;

void gesso_watch_list_set(GessoWatchList *list, const char *const *paths); /* NULL empties it. */
bool gesso_watch_list_has(const GessoWatchList *list, const char *path);
