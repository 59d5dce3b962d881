/* The one list of commands, the window's and the tools', that the menus, the shortcuts and the search are made from. */
#pragma once

#include "editor/app/tools.h"

#define GESSO_RECENT_MENU "File/Open Recent"

typedef struct {
    char *action; /* Detailed, with its prefix: "win.shape::cube". */
    char *label;
    char *menu; /* "Preview/Shape"; empty if it is in none. */
    int section;
    GStrv shortcuts;     /* The first is the one to show. May be empty. */
    bool keys_are_local; /* A widget answers them while it has the focus; the window only shows them. */
} GessoListedCommand;

/* Every command of the window and of the `active` tool that has a label, in the order of the menus. */
GPtrArray *gesso_commands_list(GessoTools tools, const GessoTool *active);

void gesso_commands_bind_shortcuts(const GPtrArray *commands, GtkApplicationWindow *window);

char *gesso_command_get_top_menu(const GessoListedCommand *command);
char *gesso_command_describe_shortcut(const GessoListedCommand *command); /* "Ctrl+S", or NULL. */
bool gesso_command_is_enabled(const GessoListedCommand *command, GtkApplicationWindow *window);
void gesso_command_run(const GessoListedCommand *command, GtkApplicationWindow *window);
