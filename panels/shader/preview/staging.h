/* What a material is previewed on and in: the mesh, the environment, the backdrop and the exposure. These are the
 * user's view, not part of any document.
 *
 * Actions: "shape" (a shape's name or "model"), "backdrop", "use-model" and "use-environment" (a path; "" is the
 * studio).
 * Signals:
 *   changed ()
 *   problems-changed ()
 */
#pragma once

#include "resources/worker/assets.h"
#include "runtime/render/scene.h"

#include <gio/gio.h>

#define GESSO_TYPE_STAGING (gesso_staging_get_type())
G_DECLARE_FINAL_TYPE(GessoStaging, gesso_staging, GESSO, STAGING, GObject)

GessoStaging *gesso_staging_new(GessoAssets *assets, GActionMap *actions);

/* While a model loads, or if it fails to, this is the mesh from before. */
GessoMesh *gesso_staging_get_mesh(GessoStaging *staging);
const char *gesso_staging_get_model(GessoStaging *staging);       /* The path of the last one chosen, or NULL. */
const char *gesso_staging_get_shown_model(GessoStaging *staging); /* The path that the mesh is from, or NULL. */
bool gesso_staging_is_loading(GessoStaging *staging);
void gesso_staging_add_problems(GessoStaging *staging, GessoDiagnostics *problems);

double gesso_staging_get_exposure(GessoStaging *staging);
void gesso_staging_set_exposure(GessoStaging *staging, double stops);

GessoScene *gesso_staging_new_scene(GessoStaging *staging, GessoMaterial *material);

void gesso_staging_save(GessoStaging *staging, GVariantDict *view);
void gesso_staging_restore(GessoStaging *staging, GVariantDict *view);
