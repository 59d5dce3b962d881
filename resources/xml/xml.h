/* XML sources to node trees and back. */
#pragma once

#include "resources/core/files.h"
#include "resources/core/node.h"

#define GESSO_XML_MAX_DEPTH 200
#define GESSO_XML_MAX_ATTRIBUTES 256 /* Of one element. */

/* `text` is UTF-8, whatever its declaration says. NULL, with errors that name `file` and the line, if it is not
 * well-formed, has a DOCTYPE or nests too deeply. */
GessoNode *gesso_xml_parse(const char *text, const char *file, GessoDiagnostics *problems);
GessoNode *gesso_xml_read(const GessoOverlay *overlay, const char *path, GessoPlace asker, GessoDiagnostics *problems);

/* The same tree always gives the same text, which parses to an equal tree. */
char *gesso_xml_format(const GessoNode *root, GessoEncoding declared);

/* How a file was typed: its declaration, indentation, quotes and line breaks. It does not change once it is made. */
typedef struct GessoXmlLayout GessoXmlLayout;

GessoXmlLayout *gesso_xml_layout_new(const char *text, const GessoNode *root); /* `root` is what `text` parsed to. */
GessoXmlLayout *gesso_xml_layout_ref(GessoXmlLayout *layout);
void gesso_xml_layout_unref(GessoXmlLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoXmlLayout, gesso_xml_layout_unref)

/* Like gesso_xml_format, but all that the tree shares with the layout's file is written as it was typed there. */
char *gesso_xml_format_like(const GessoNode *root, const GessoXmlLayout *layout);

/* XML has no way to write most control characters, or bytes that are not UTF-8; formatting puts U+FFFD in their
 * place. Whoever saves a tree checks it first. */
bool gesso_xml_can_hold(const char *text);
bool gesso_xml_check(const GessoNode *root, const char *file, GessoDiagnostics *problems);

/* Like gesso_text_decode and gesso_text_encode, but they heed the declaration. What is encoded always declares the
 * encoding that it is in: UTF-8, where the declared one cannot hold the text. */
char *gesso_xml_decode(GBytes *bytes, const char *file, GessoTextStyle *style, GessoDiagnostics *problems);
GBytes *gesso_xml_encode(const char *text, GessoTextStyle style);
