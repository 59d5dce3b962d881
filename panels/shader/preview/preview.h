/* A session's material on a mesh, with the bars around it. It adds the actions of the Preview menu to its page.
 *
 * Signals:
 *   problems-changed ()
 */
#pragma once

#include "panels/widgets/session/session.h"
#include "viewport/viewport.h"

#define GESSO_TYPE_PREVIEW (gesso_preview_get_type())
G_DECLARE_FINAL_TYPE(GessoPreview, gesso_preview, GESSO, PREVIEW, GtkBox)

GtkWidget *gesso_preview_new(GessoPage *page, const GessoServices *services, GessoSession *session);

GessoViewport *gesso_preview_get_viewport(GessoPreview *preview);
void gesso_preview_add_problems(GessoPreview *preview, GessoDiagnostics *problems);
bool gesso_preview_is_settled(GessoPreview *preview);

void gesso_preview_save_view(GessoPreview *preview, GVariantDict *view);
void gesso_preview_restore_view(GessoPreview *preview, GVariantDict *view);
