#include "editor/app/environment.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* setenv may move the environment under another thread's getenv. So each entry is put there in advance under a name
 * that nothing reads, and is switched on by changing its first letter in place, as putenv allows. */
static char entries[GESSO_SWITCH_COUNT][32] = {
    [GESSO_SWITCH_CAIRO_RENDERER] = "gSK_RENDERER=cairo",
    [GESSO_SWITCH_NO_GL] = "gDK_DEBUG=gl-disable",
    [GESSO_SWITCH_NO_ACCESSIBILITY_BUS] = "gTK_A11Y=none",
};

void gesso_environment_prepare(void)
{
    for (size_t i = 0; i < GESSO_SWITCH_COUNT; i++)
        putenv(entries[i]);
}

void gesso_environment_switch_on(GessoSwitch which)
{
    g_autofree char *name = g_ascii_strup(entries[which], (gssize)strcspn(entries[which], "="));
    if (!g_getenv(name))
        entries[which][0] = name[0];
}
