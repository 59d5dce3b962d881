/* The image that a tab shows, and what is to be done to its channels. The first edit makes an untitled document, which
 * can be saved as a .texture.xml; no image is changed by it. As a sheet, it emits "values-changed" for every change.
 *
 * Signals:
 *   document-changed ()  it has another document, or none; or that has another path
 *   refused ()           an edit was not made: a name is not UTF-8, or the document is not understood
 */
#pragma once

#include "panels/texture/analysis/packing.h"
#include "panels/widgets/sheet.h"
#include "resources/documents/store.h"

#define GESSO_TEXTURE_EDITS_SUFFIX ".texture.xml"

/* What gesso_image_get_extensions gives, for static tables. */
#define GESSO_IMAGE_EXTENSIONS "png", "jpg", "jpeg", "tga", "bmp", "psd", "hdr", "exr", "dds", "ktx", "ktx2", "txb"

#define GESSO_TYPE_TEXTURE_EDITS (gesso_texture_edits_get_type())
G_DECLARE_FINAL_TYPE(GessoTextureEdits, gesso_texture_edits, GESSO, TEXTURE_EDITS, GObject)

typedef struct {
    char *source;                   /* NULL if the document is of no use. */
    char *files[4];                 /* NULL: the source. */
    GessoChannelSource channels[4]; /* With no images. */
} GessoTexturePlan;

void gesso_texture_plan_clear(GessoTexturePlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoTexturePlan, gesso_texture_plan_clear)

/* `path` is an image or a .texture.xml. NULL with an error. */
GessoTextureEdits *gesso_texture_edits_open(GessoStore *store, const char *path, GessoDiagnostics *problems);
void gesso_texture_edits_start_over(GessoTextureEdits *edits, const char *image); /* Lets go of the document. */

GessoDocument *gesso_texture_edits_get_document(GessoTextureEdits *edits); /* May be NULL. */
const char *gesso_texture_edits_get_image(GessoTextureEdits *edits);       /* NULL once the document has a file. */
GessoTexturePlan gesso_texture_edits_read(GessoTextureEdits *edits, GessoDiagnostics *problems);

void gesso_texture_edits_flip_green(GessoTextureEdits *edits);
