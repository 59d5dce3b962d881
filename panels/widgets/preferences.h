/* The user's settings, as GObject properties that are saved whenever they change.
 *
 *   "theme"            string: "dark", "light" or "system"
 *   "code-font-size"   int, points
 *   "indent-width"     int
 *   "wrap-lines"       boolean
 *   "complete-as-typed" boolean
 *   "compile-delay"    int, milliseconds of quiet before typed text is compiled
 *   "antialias"        boolean
 *   "quality"          string: "automatic", "high", "medium" or "low"
 *   "restore-session"  boolean: reopen the tabs of the last run
 *   "preview-share"    double: the part of a tab's width that its preview takes
 *   "particle-preview-share" double: likewise, in the tab of a particle system
 *   "key-forward", "key-back", "key-left", "key-right", "key-down", "key-up", "key-jump", "key-fast"
 *                      int: the hardware codes of the keys that fly and walk
 */
#pragma once

#include <glib-object.h>

#define GESSO_TYPE_PREFERENCES (gesso_preferences_get_type())
G_DECLARE_FINAL_TYPE(GessoPreferences, gesso_preferences, GESSO, PREFERENCES, GObject)

GessoPreferences *gesso_preferences_new(const char *path); /* NULL: the defaults, never saved. */
