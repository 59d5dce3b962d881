/* The unsaved state of one document, and the file that keeps it. Any thread. Private to this folder.
 *
 * The file is a key file, an empty line, and then the text as it stands, so that a person can rescue it by hand. */
#pragma once

#include "resources/core/text.h"

#define GESSO_DRAFT_VERSION 1

typedef struct {
    char *kind; /* The name of a GessoDocumentKind. */
    char *path;
    bool untitled, modified;
    GessoTextStyle style;
    char *base; /* The SHA-256 of the file that the text was made from, or "" if there was none. */
    char *text;
} GessoDraft;

void gesso_draft_free(GessoDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoDraft, gesso_draft_free)

GBytes *gesso_draft_format(const GessoDraft *draft);

/* NULL if it is damaged or of a newer version. `version` is set either way, to 0 if it cannot be told. */
GessoDraft *gesso_draft_parse(GBytes *bytes, int *version);
