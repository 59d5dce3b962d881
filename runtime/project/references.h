/* What one file refers to. Nothing is compiled or decoded, so these are safe on any thread and in any process. Every
 * `overlay` may be NULL. */
#pragma once

#include "resources/core/node.h"
#include "runtime/project/kinds.h"

typedef struct {
    char *stored;    /* As the file has it, without the escapes of its format. */
    char *path;      /* What was found, despite backslashes and letter case; else what was meant. */
    char *found_by;  /* Of an include that was found beside a file which includes this one: that file. Else NULL. */
    int line;        /* 0 in a binary file. */
    bool exists;     /* `path` does. */
    bool is_include; /* Of an effect, in any branch of an #if. One that is missing may be in a folder given with -I. */
    bool is_link;    /* It only points, as a door does to the next level, and so may lead round in a circle. */
    bool is_height_map; /* Of a terrain, and so no texture. */
    bool is_fixed;      /* It stands in a binary file that a move cannot rewrite. */
} GessoReference;

/* GessoReference, in the file's order; the array owns their strings. Import settings are not among them. A file that
 * cannot be read has none, with an error; one that is half typed has those that can be made out. */
GArray *gesso_file_list_references(const GessoOverlay *overlay, const char *path, GessoDiagnostics *problems);

typedef struct {
    const GessoNode *node;
    const char *attribute, *stored; /* Borrowed from the node. */
    bool is_link;                   /* As of a GessoReference. It may name a folder. */
} GessoTreePath;

/* Each attribute that names a file, as GessoTreePath. `root` is the content of `path`, and any of Gesso's XML sources.
 * A level's declared types are read from its project.xml. */
GArray *gesso_tree_list_paths(const GessoOverlay *overlay, const GessoNode *root, const char *path);

/* Gives each of them forward slashes and its file's own letter case, and makes it relative or "stock:". */
void gesso_tree_make_paths_exact(const GessoOverlay *overlay, GessoNode *root, const char *path);
/* The same, and gives the files that they lead to. */
GPtrArray *gesso_tree_resolve_paths(const GessoOverlay *overlay, GessoNode *root, const char *path);
