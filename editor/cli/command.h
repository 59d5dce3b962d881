/* One command of gesso-cli. Each is a file of its own and a line in command.c. */
#pragma once

#include "resources/core/diagnostics.h"

#include <json-glib/json-glib.h>

typedef struct GessoShot GessoShot;
typedef struct GessoShoot GessoShoot;

/* One run of a command. */
typedef struct {
    char **operands; /* What is left after the options; ends with NULL. */
    bool wants_json;
    char **defines, **include_folders, **assignments; /* -D, -I and --set; each may be NULL. */
    char *output;                                     /* -o, as an absolute path. */
    JsonBuilder *json;                                /* Inside the result's object. Printed with --json. */
    GString *text;                                    /* Printed without --json. */
    GessoDiagnostics *problems;                       /* Any error makes the exit status 1. */
    GessoShot *shot;                                  /* Unless NULL, a picture goes here, and not to -o or `json`. */
    guint *combinations; /* Unless NULL, a check tries all of an effect's switches, and counts here. */
    /* Unless NULL, it is given what `render` has staged, and draws what it likes. */
    void (*take_over)(const GessoShoot *shoot, void *data);
    void *take_over_data;
} GessoRun;

typedef enum {
    GESSO_TAKES_DEFINES = 1 << 0,
    GESSO_TAKES_INCLUDES = 1 << 1,
    GESSO_TAKES_ASSIGNMENTS = 1 << 2,
    GESSO_NEEDS_OUTPUT = 1 << 3,
    GESSO_TAKES_REHEARSAL = 1 << 4, /* The flags of rehearsal-options.h. */
} GessoSharedOption;

typedef struct {
    const char *name;  /* One word, or two. */
    const char *usage; /* Its operands. */
    const char *summary;
    const char *example;
    guint fewest_operands, most_operands;
    guint shared_options;
    const GOptionEntry *options;      /* Its own; may be NULL. */
    const GOptionEntry *more_options; /* Those that it shares with its family; likewise. */
    /* Checks what parsing cannot, before anything runs. Returns what is wrong, or NULL. May be NULL. */
    char *(*find_usage_fault)(const GessoRun *run);
    void (*run)(GessoRun *run); /* In a guarded process. */
} GessoCliCommand;

extern const GessoCliCommand gesso_command_add;
extern const GessoCliCommand gesso_command_build;
extern const GessoCliCommand gesso_command_check;
extern const GessoCliCommand gesso_command_convert;
extern const GessoCliCommand gesso_command_diff;
extern const GessoCliCommand gesso_command_deps;
extern const GessoCliCommand gesso_command_disassemble;
extern const GessoCliCommand gesso_command_fit;
extern const GessoCliCommand gesso_command_info;
extern const GessoCliCommand gesso_command_material;
extern const GessoCliCommand gesso_command_mv;
extern const GessoCliCommand gesso_command_nav_bake, gesso_command_nav_path, gesso_command_nav_why;
extern const GessoCliCommand gesso_command_new;
extern const GessoCliCommand gesso_command_play;
extern const GessoCliCommand gesso_command_probe;
extern const GessoCliCommand gesso_command_remove;
extern const GessoCliCommand gesso_command_render;
extern const GessoCliCommand gesso_command_schema;
extern const GessoCliCommand gesso_command_set;
extern const GessoCliCommand gesso_command_simulate;
extern const GessoCliCommand gesso_command_terrain;

/* What is wrong with the first of `assignments` that is not NAME=VALUE, or NULL. */
char *gesso_find_assignment_fault(char **assignments);

int gesso_cli_main(int argc, char **argv);
