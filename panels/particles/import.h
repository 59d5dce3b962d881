/* Brings in the files of other particle editors, as untitled documents. Until one is saved, the texture that was
 * embedded in it lies in the state folder. */
#pragma once

#include "resources/documents/store.h"
#include "resources/formats/particle-kinds.h"

#include <gio/gio.h>

/* Converts in a child process. */
void gesso_particle_import_async(GessoStore *store, const char *path, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer data);

/* False if it was cancelled; the callback's `data` may be gone then. Otherwise `problems` gains what did not carry
 * over, and `document` is a new reference, or NULL with an error. */
bool gesso_particle_import_finish(GAsyncResult *result, GessoPropertyDocument **document, GessoDiagnostics *problems);

/* Copies each texture that still lies in the state folder beside the document, and has the document name the copy. */
bool gesso_particle_import_move_textures(GessoStore *store, GessoPropertyDocument *document,
                                         GessoDiagnostics *problems);
