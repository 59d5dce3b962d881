/* The files that were last opened or saved.
 *
 * Signals:
 *   changed ()
 */
#pragma once

#include <glib-object.h>

#define GESSO_MAX_RECENT 12

#define GESSO_TYPE_RECENT (gesso_recent_get_type())
G_DECLARE_FINAL_TYPE(GessoRecent, gesso_recent, GESSO, RECENT, GObject)

GessoRecent *gesso_recent_new(const char *path); /* Where the list is kept; NULL to keep it nowhere. */

const char *const *gesso_recent_get_paths(GessoRecent *recent); /* The newest first. They may no longer exist. */
void gesso_recent_add(GessoRecent *recent, const char *path);
void gesso_recent_remove(GessoRecent *recent, const char *path);
void gesso_recent_clear(GessoRecent *recent);

/* The folder of `path`, with "~" for the home folder. Valid UTF-8. */
char *gesso_describe_folder_of(const char *path);
