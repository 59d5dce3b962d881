/* What differs between kinds of document. Private to this folder.
 *
 * A kind has a content and edits, both plain data. An edit names its target by position, never by pointer, so it
 * applies to any copy of the content; applying it turns it into its own inverse. */
#pragma once

#include "resources/documents/document.h"
#include "resources/documents/relocation.h"

/* Tells contents apart far sooner than writing their texts would. */
typedef struct {
    uint64_t gist;   /* Where this differs, so do the texts. */
    uint64_t detail; /* Where both are the same, so are the texts. */
} GessoDigest;

struct GessoDocumentKind {
    const char *name; /* As drafts store it. */

    char *(*decode)(GBytes *bytes, const char *file, GessoTextStyle *style, GessoDiagnostics *problems);
    GBytes *(*encode)(const char *text, GessoTextStyle style);

    gpointer (*parse)(const char *text, const char *file, GessoDiagnostics *problems); /* NULL on failure. */
    gpointer (*copy)(gpointer content);
    void (*free)(gpointer content);
    const GString *(*get_text)(gpointer content); /* Valid until the content changes. */
    void (*rebase)(GessoDocument *document, gpointer content, const char *old_path, const char *new_path);

    void (*apply)(gpointer content, gpointer edit);
    void (*free_edit)(gpointer edit);
    /* Appends the edits that, applied in order, make `from` equal to `to`. */
    void (*list_edits)(gpointer from, gpointer to, GPtrArray *edits);

    /* The rest may be NULL. */

    /* Whether undoing the first `count` of `earlier` leaves the same content, with or without undoing `edit` first. */
    bool (*covers)(gpointer *earlier, guint count, gpointer edit);
    GessoDigest (*get_digest)(gpointer content);
    void (*announce)(GessoDocument *document, gpointer edit); /* It has just been applied. */
    bool (*may_save)(GessoDocument *document, const char *path, GessoDiagnostics *problems);
    void (*saved)(GessoDocument *document);
};

/* A new content: that of the file at `path`, as it reads after the relocation. */
gpointer gesso_content_mend(const GessoDocumentKind *kind, gpointer content, const char *path,
                            const GessoRelocation *relocation);
