/* Hiding the states that a document passes through in a compound edit, in which a node's id may be another's. */
#pragma once

#include "resources/documents/document.h"

/* Between these it emits nothing, and at the release "changed" once if it did change. They nest. */
void gesso_document_hold(GessoDocument *document);
void gesso_document_release(GessoDocument *document);
