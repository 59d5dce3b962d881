/* XML sources to node trees and back. */
#pragma once

#include "resources/core/files.h"
#include "resources/core/node.h"

/* `text` is UTF-8, whatever its declaration says. NULL, with errors that name `file` and the line, if it is not
 * well-formed, has a DOCTYPE or nests too deeply. */
GessoNode *gesso_xml_parse(const char *text, const char *file, GessoDiagnostics *problems);
GessoNode *gesso_xml_read(const GessoOverlay *overlay, const char *path, GessoPlace asker, GessoDiagnostics *problems);

/* The same tree always gives the same text, which parses to an equal tree. */
char *gesso_xml_format(const GessoNode *root, GessoEncoding declared);
