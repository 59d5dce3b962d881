/* The materials and textures of a system's emitters, each compiled or loaded once and kept up to date.
 *
 * Signals:
 *   changed ()  a look, a problem or whether it is busy did
 */
#pragma once

#include "panels/widgets/page.h"
#include "runtime/particles/system.h"
#include "runtime/render/particles.h"

#define GESSO_TYPE_WARDROBE (gesso_wardrobe_get_type())
G_DECLARE_FINAL_TYPE(GessoWardrobe, gesso_wardrobe, GESSO, WARDROBE, GObject)

GessoWardrobe *gesso_wardrobe_new(const GessoServices *services);

/* Neither emits anything before it returns. */
void gesso_wardrobe_set_system(GessoWardrobe *wardrobe, GessoParticleSystem *system);
void gesso_wardrobe_set_wanted(GessoWardrobe *wardrobe, bool wanted); /* Nothing is compiled for nobody. */

/* Borrowed. While a new material or texture is on its way, an emitter keeps the one before. One that cannot be had
 * gives way to its last good version, or to the stock sprite. */
GessoEmitterLook gesso_wardrobe_get_look(GessoWardrobe *wardrobe, GessoNodeId emitter);

/* A scene of `frame`, which is of `system`: the present one or an earlier version of it. */
GessoScene *gesso_wardrobe_dress(GessoWardrobe *wardrobe, const GessoParticleSystem *system, GessoParticleFrame *frame);

void gesso_wardrobe_add_problems(GessoWardrobe *wardrobe, GessoDiagnostics *problems);
bool gesso_wardrobe_is_busy(GessoWardrobe *wardrobe);
