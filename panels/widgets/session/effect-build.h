/* Keeps one variant of an effect compiled while its text and its includes change.
 *
 * Signals:
 *   changed ()  its effect, its problems or its state did
 */
#pragma once

#include "materials/effect.h"
#include "panels/widgets/page.h"
#include "resources/worker/worker.h"

#define GESSO_TYPE_EFFECT_BUILD (gesso_effect_build_get_type())
G_DECLARE_FINAL_TYPE(GessoEffectBuild, gesso_effect_build, GESSO, EFFECT_BUILD, GObject)

/* The worker that compiles and tries all effects. It lasts as long as the program. */
GessoWorker *gesso_get_effect_worker(void);

GessoEffectBuild *gesso_effect_build_new(const GessoServices *services);

/* Compiles at once if this is another variant, paused or not. Emits nothing before it returns. */
void gesso_effect_build_set_variant(GessoEffectBuild *build, const char *path, const char *const *defines,
                                    GessoVertexFormat format);
/* Takes the last good effect of `other`, if it has none, for as long as its own text does not compile. */
void gesso_effect_build_inherit(GessoEffectBuild *build, GessoEffectBuild *other);

void gesso_effect_build_set_paused(GessoEffectBuild *build, bool paused);
void gesso_effect_build_set_wanted(GessoEffectBuild *build, bool wanted); /* A build that nobody sees waits. */
void gesso_effect_build_compile_now(GessoEffectBuild *build);

GessoEffect *gesso_effect_build_get_effect(GessoEffectBuild *build); /* The last that compiled, or NULL. */
const GessoDiagnostics *gesso_effect_build_get_problems(GessoEffectBuild *build);
const char *const *gesso_effect_build_get_files(GessoEffectBuild *build); /* May be NULL. */

typedef enum {
    GESSO_BUILD_CURRENT, /* Its problems, and its effect if there is no error, are of the present text. */
    GESSO_BUILD_WAITING, /* For typing to pause, or to be wanted. */
    GESSO_BUILD_PAUSED,  /* The text has changed, and will not be compiled unasked. */
    GESSO_BUILD_COMPILING,
} GessoBuildState;

GessoBuildState gesso_effect_build_get_state(GessoEffectBuild *build);
