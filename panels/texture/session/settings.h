/* A sheet of values that belong to a view and to no document. Each is also an action: a switch toggles, a choice has
 * its label as its state ("Right (+X)" is "right"), and a number or a path has "set-NAME". */
#pragma once

#include "panels/widgets/sheet.h"

#include <gio/gio.h>

#define GESSO_TYPE_TEXTURE_SETTINGS (gesso_texture_settings_get_type())
G_DECLARE_FINAL_TYPE(GessoTextureSettings, gesso_texture_settings, GESSO, TEXTURE_SETTINGS, GObject)

/* `schema` is static, and has single numbers, switches, paths, and whole numbers with options. */
GessoTextureSettings *gesso_texture_settings_new(const GessoSchema *schema, GActionMap *actions);

double gesso_texture_settings_get(GessoTextureSettings *settings, const char *name);
const char *gesso_texture_settings_get_path(GessoTextureSettings *settings, const char *name); /* NULL for none. */
void gesso_texture_settings_set(GessoTextureSettings *settings, const char *name,
                                double value); /* Within its limits. */

/* Whether it has a row. For a whole number, `count` is how many values it has: with 1 it has no row. */
void gesso_texture_settings_offer(GessoTextureSettings *settings, const char *name, bool is_offered);
void gesso_texture_settings_offer_count(GessoTextureSettings *settings, const char *name, int count);

void gesso_texture_settings_save(GessoTextureSettings *settings, GVariantDict *view);
void gesso_texture_settings_restore(GessoTextureSettings *settings, GVariantDict *view);
