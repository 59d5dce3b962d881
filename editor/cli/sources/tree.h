/* `set`, `add` and `remove` for any XML source. An edit is made whole or not at all. It is refused if it adds an
 * error, and errors that the file had before do not stop it. */
#pragma once

#include "editor/cli/sources/source.h"
#include "resources/documents/property-document.h"

struct GessoTreeRules {
    const GessoSchema *const *(*get_schemas)(void);
    int version;                                      /* A file of a newer one is left alone. */
    void (*prepare)(GessoPropertyDocument *document); /* Gives one that was just opened more schemas. May be NULL. */
    void (*validate)(const GessoRun *run, GessoPropertyDocument *document, GessoDiagnostics *problems);
    /* Adds a node with no values, and returns it; or NULL with an error. */
    const GessoNode *(*add)(GessoPropertyDocument *document, const GessoNode *parent, const char *type,
                            GessoDiagnostics *problems);
    /* A path is absolute, and NULL resets. */
    bool (*set)(GessoPropertyDocument *document, const GessoNode *node, const GessoProperty *property,
                const char *value, GessoDiagnostics *problems);
    void (*remove)(GessoPropertyDocument *document, const GessoNode *node);
    void (*finish_adding)(GessoPropertyDocument *document, const GessoNode *node); /* May be NULL. */
    /* Takes, and returns true for, an assignment that names no attribute below `start`. May be NULL. */
    bool (*assign_specially)(GessoPropertyDocument *document, const GessoNode *start, const char *path,
                             const char *value, bool *good, GessoDiagnostics *problems);
    /* Whether another assignment may reset what this one sets, so that it is made again at the end. May be NULL. */
    bool (*is_made_again)(const char *assignment);
    /* For a path of `remove` that leads nowhere from the root: the node that it means, or NULL; and whether it meant a
     * value, which is then reset. Each may be NULL. */
    const GessoNode *(*find_specially)(GessoPropertyDocument *document, const char *path);
    bool (*reset_specially)(GessoPropertyDocument *document, const char *path);
};

/* A `set` that only checks the value. */
bool gesso_tree_set_attribute(GessoPropertyDocument *document, const GessoNode *node, const GessoProperty *property,
                              const char *value, GessoDiagnostics *problems);

void gesso_tree_set(GessoRun *run, const GessoSourceFile *source);
void gesso_tree_add(GessoRun *run, const GessoSourceFile *source);
void gesso_tree_remove(GessoRun *run, const GessoSourceFile *source);

/* The source with `assignments` (PATH=VALUE; may be NULL) made and not saved. NULL with an error if one fails. */
GessoPropertyDocument *gesso_tree_open(const GessoSourceFile *source, char **assignments, GessoDiagnostics *problems);

bool gesso_tree_assign(const GessoTreeRules *rules, GessoPropertyDocument *document, char **assignments,
                       GessoDiagnostics *problems); /* The same for one that is open. */

/* Saves it if it has changed. What is still wrong with it, `left`, is passed on as warnings. */
void gesso_tree_save(GessoPropertyDocument *document, const GessoDiagnostics *left, GessoDiagnostics *problems);
