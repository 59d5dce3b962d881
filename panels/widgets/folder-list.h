/* The files of one kind in a folder, in the order that a person expects: "rock2" before "Rock10". */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef bool (*GessoPathTest)(const char *path); /* Quick, and on any thread. */

int gesso_compare_naturally(const char *a, const char *b); /* 0 only for the same text. */

/* Their paths, sorted, without hidden files. Empty if the folder cannot be read. Any thread. */
GPtrArray *gesso_list_folder(const char *folder, GessoPathTest is_of_kind);

/* Whether the sorted `paths` hold `path`. Either way `index` gets how many come before it. */
bool gesso_find_in_folder_list(const GPtrArray *paths, const char *path, guint *index);
