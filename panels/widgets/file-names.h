/* Names for new files, and the kinds of old ones. All results are owned by the caller. */
#pragma once

#include "resources/documents/store.h"

/* The name of the file without its suffix, such as ".fx", ".material.xml" or ".particles.xml". */
char *gesso_get_stem(const char *path);

/* A file to offer in a dialog: named after `source`, and beside it if it is the user's. */
char *gesso_suggest_path_beside(const char *source, const char *suffix);

/* The first of "STEM.fx", "STEM-2.fx" and so on that does not exist in the folder of `neighbour`. */
char *gesso_find_free_path(const char *neighbour, const char *stem, const char *suffix);

/* The path of an untitled document: "toon.fx", then "toon-2.fx", so that two copies can be told apart. */
char *gesso_make_numbered_untitled_path(GessoStore *store, const char *name);

/* Whether the file, or its open document, is XML whose first element is `root`. It need not be well-formed. */
bool gesso_file_has_root(GessoStore *store, const char *path, const char *root);

bool gesso_document_has_no_place(GessoDocument *document); /* It is untitled or shipped, so saving needs a name. */
