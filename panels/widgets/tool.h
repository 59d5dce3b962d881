/* All that the window knows of a tool. */
#pragma once

#include "panels/widgets/page.h"

/* One menu item, line of the shortcuts window and result of the command search. */
typedef struct {
    const char *action;         /* With its target, without a prefix: "shape::cube". */
    const char *label;          /* NULL for an action that only scripts use. */
    const char *menu;           /* "File", "Edit", "View", or one of the tool's own; "Preview/Shape" is a submenu. */
    int section;                /* Items of one menu stand in order of section, with a line between sections. */
    const char *shortcut;       /* As GTK writes it, or NULL. After a "~" it is only shown: a widget answers it. */
    const char *parameter_type; /* A GVariant type, or NULL. */
    const char *initial_state;  /* In GVariant's text form, or NULL for none. */
} GessoCommand;

/* The rows of a table of commands. */
#define GESSO_ITEM(action, label, menu, section, shortcut)                                                             \
    {                                                                                                                  \
        action, label, menu, section, shortcut, NULL, NULL                                                             \
    }
#define GESSO_TOGGLE(action, label, menu, section, shortcut)                                                           \
    {                                                                                                                  \
        action, label, menu, section, shortcut, NULL, "true"                                                           \
    }
#define GESSO_CHOICE(action, label, menu, section, shortcut)                                                           \
    {                                                                                                                  \
        action, label, menu, section, shortcut, "s", "''"                                                              \
    }
#define GESSO_SCRIPTED(action, type)                                                                                   \
    {                                                                                                                  \
        action, NULL, NULL, 0, NULL, type, NULL                                                                        \
    }

/* Something to start from: a template under New, or an example on the welcome page. */
typedef struct {
    const char *id; /* "pbr" */
    const char *label;
    const char *description; /* Without one, it is in the menu but has no card. */
    const char *picture;     /* A thumbnail in the stock folder. */
    bool is_example;
} GessoStarter;

/* A docked panel that the tool's pages fill. Every tool has "problems" besides. */
typedef struct {
    const char *id; /* "properties", or another that the window has. */
    const char *title;
    const char *guidance; /* While the page has nothing for it. */
} GessoToolPanel;

/* A frame of docked panels. Those along one edge stand in the order given, and the first tells the edge's size. */
typedef struct {
    const char *edge; /* "left", "right", "top" or "bottom". */
    int edge_size;
    int size;           /* Pixels along the edge; 0 is an even share. */
    const char *panels; /* Their ids, split by spaces; the first is in front. */
    bool is_closed;     /* The edge waits out of sight until one of its panels is asked for. */
} GessoToolFrame;

typedef struct {
    const char *id;               /* "particles". The layout of its panels is stored under it. */
    const char *product;          /* "Particle System": its own place under New and on the welcome page. May be NULL. */
    const char *name;             /* "Effects and materials" */
    const char *const *suffixes;  /* For file filters, without dots. */
    const GessoCommand *commands; /* Ends with an empty row. An action that two tools have means the same in both. */

    const GessoToolPanel *panels; /* Ends with an empty row. */
    const GessoToolFrame *layout; /* Likewise. With none, each panel goes where the window thinks best. */
    GType (*get_page_type)(void);

    /* Static, and ends with an empty row. The first example of the first tool is what a first run opens. A tool with
     * none leaves this and `start` NULL. */
    const GessoStarter *(*list_starters)(void);

    /* Starts what is slow to start. Called before GTK has a display. */
    void (*warm_up)(const GessoServices *services);
    bool (*opens)(const GessoServices *services, const char *path);
    /* `opener` is the page that asked, or NULL. Both return a floating page, or NULL with an error. */
    GessoPage *(*open)(const GessoServices *services, const char *path, GessoPage *opener, GessoDiagnostics *problems);
    GessoPage *(*start)(const GessoServices *services, const char *starter, GessoDiagnostics *problems);
} GessoTool;
