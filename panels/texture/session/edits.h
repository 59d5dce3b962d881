/* The image that a tab shows, and what is to be done to its channels. The first edit makes an untitled document, which
 * can be saved as a .texture.xml; no image is changed by it. As a sheet, it emits "values-changed" for every change.
 *
 * Signals:
 *   document-changed ()  it has another document, or none; or that has another path
 *   refused ()           an edit was not made: a name is not UTF-8, or the document is not understood
 */
#pragma once

#include "panels/widgets/sheet.h"
#include "resources/documents/store.h"
#include "resources/formats/image-file.h"
#include "resources/import/textures/plan.h"

#define GESSO_TYPE_TEXTURE_EDITS (gesso_texture_edits_get_type())
G_DECLARE_FINAL_TYPE(GessoTextureEdits, gesso_texture_edits, GESSO, TEXTURE_EDITS, GObject)

/* `path` is an image or a .texture.xml. NULL with an error. */
GessoTextureEdits *gesso_texture_edits_open(GessoStore *store, const char *path, GessoDiagnostics *problems);
void gesso_texture_edits_start_over(GessoTextureEdits *edits, const char *image); /* Lets go of the document. */

GessoDocument *gesso_texture_edits_get_document(GessoTextureEdits *edits); /* May be NULL. */
const char *gesso_texture_edits_get_image(GessoTextureEdits *edits);       /* NULL once the document has a file. */
GessoTexturePlan gesso_texture_edits_read(GessoTextureEdits *edits, GessoDiagnostics *problems);

void gesso_texture_edits_flip_green(GessoTextureEdits *edits);
