/* Settings that GTK reads only from the environment, but that can be decided only once other threads are running. */
#pragma once

typedef enum {
    GESSO_SWITCH_CAIRO_RENDERER,
    GESSO_SWITCH_NO_GL,
    GESSO_SWITCH_NO_ACCESSIBILITY_BUS,
    GESSO_SWITCH_COUNT,
} GessoSwitch;

/* Call while the process has one thread. */
void gesso_environment_prepare(void);

/* Safe beside other threads. Does nothing if the user has set that variable. */
void gesso_environment_switch_on(GessoSwitch which);
