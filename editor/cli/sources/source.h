/* The kinds of file that commands work on. Each is a row that says how it is told and what can be done with it, and
 * a line in source.c. */
#pragma once

#include "editor/cli/command.h"
#include "resources/core/schema.h"

typedef enum {
    GESSO_CAN_CHECK,
    GESSO_CAN_DESCRIBE,
    GESSO_CAN_SET,
    GESSO_CAN_ADD,
    GESSO_CAN_REMOVE,
    GESSO_CAN_RENDER,
    GESSO_CAN_SIMULATE,
    GESSO_CAN_PLAY,
    GESSO_CAN_EXPORT_MATERIAL,
    GESSO_CAN_DISASSEMBLE,
    GESSO_CAN_FIT,
    GESSO_ABILITY_COUNT,
} GessoAbility;

typedef struct GessoSourceKind GessoSourceKind;
typedef struct GessoTreeRules GessoTreeRules;

typedef struct {
    const GessoSourceKind *kind;
    const char *path; /* Absolute. */
} GessoSourceFile;

struct GessoSourceKind {
    const char *name;               /* As `info` and `new` spell it. */
    const char *phrase;             /* "a particle system" */
    const GessoSourceKind *becomes; /* A kind that can be made from it, or NULL. */
    const char *advice;             /* How; for a command that takes only that kind. */

    bool (*claims_name)(const char *path); /* Of a kind that is told by its name or its first bytes. */
    const char *root;                      /* Of an XML source: its outermost element. */
    bool (*is_found_as)(const char *path); /* Whether a search of a folder takes that file. May be NULL. */

    char **(*list_templates)(void); /* The default first. NULL where `new` has no choice to offer. */
    /* For `new`. An actor's `start` is its model, and any other kind's a template. */
    char *(*make_text)(const char *start, const char *path, GessoDiagnostics *problems);
    /* For a `new` that is given a folder, in place of that. Returns the main file, or NULL. May be NULL. */
    char *(*fill_folder)(const char *start, const char *folder, GessoDiagnostics *problems);

    const GessoTreeRules *tree;                                      /* Of an XML source with schemas. */
    void (*describe_type)(GessoRun *run, const GessoSchema *schema); /* Adds to what `schema` says. May be NULL. */
    void (*abilities[GESSO_ABILITY_COUNT])(GessoRun *run, const GessoSourceFile *source);
};

extern const GessoSourceKind gesso_source_effect, gesso_source_material, gesso_source_particles, gesso_source_project;
extern const GessoSourceKind gesso_source_pack, gesso_source_height_map;
extern const GessoSourceKind *const gesso_source_kinds[]; /* Ends with NULL. */

/* By its content where that tells. NULL, with an error, if it cannot be read or is of no known kind. */
const GessoSourceKind *gesso_source_find_kind(const char *path, GessoDiagnostics *problems);

/* Does that with the run's first operand, or says which kinds of file it can be done with. */
void gesso_source_run(GessoRun *run, GessoAbility ability);

/* A line of `info`, which is also a member of its JSON. */
void gesso_run_add_fact(GessoRun *run, const char *key, const char *value);
