/* Work that is done on a thread, one piece at a time. However often it is asked for meanwhile, it is done once more,
 * with what is then the present state. Main thread only. */
#pragma once

#include "panels/charter/session/session.h"

typedef struct {
    const char *name;                 /* Under which the session is busy. */
    void *(*prepare)(gpointer owner); /* A job, which holds all that the thread reads; NULL for nothing to do. */
    void (*work)(void *job);          /* On the thread. */
    void (*finish)(gpointer owner, void *job);
    void (*free)(void *job);
} GessoErrandKind;

/* It lies within its owner, a GObject, which it keeps alive while it runs. */
typedef struct {
    const GessoErrandKind *kind;
    gpointer owner;
    GessoLevelSession *session; /* Make it NULL when the tab closes; the result is then dropped. */
    void *job;                  /* That is running, or NULL. */
    bool is_wanted_again;
} GessoErrand;

void gesso_errand_run(GessoErrand *errand);
