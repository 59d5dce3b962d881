/* The compiled variants of the effects that models are drawn with. All tabs share them, so each is compiled once.
 *
 * Signals:
 *   changed ()  an effect has come, or has failed
 */
#pragma once

#include "materials/effect.h"
#include "panels/widgets/page.h"

#define GESSO_TYPE_EFFECT_SHELF (gesso_effect_shelf_get_type())
G_DECLARE_FINAL_TYPE(GessoEffectShelf, gesso_effect_shelf, GESSO, EFFECT_SHELF, GObject)

GessoEffectShelf *gesso_effect_shelf_open(const GessoServices *services); /* A reference to the only one. */

/* Borrowed. NULL while it is being compiled, which sets `is_coming`, or if it has an error, which joins `problems`. */
GessoEffect *gesso_effect_shelf_find(GessoEffectShelf *shelf, const char *path, const char *const *defines,
                                     GessoVertexFormat format, bool *is_coming, GessoDiagnostics *problems);
