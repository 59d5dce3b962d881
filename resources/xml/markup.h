/* Where the tags of an XML text lie, which libxml2 does not tell. Private to this folder. */
#pragma once

#include "resources/xml/xml.h"

#define GESSO_XML_SPACE " \t\r\n"

typedef struct {
    const char *start, *end; /* `end` is past the last byte. */
} GessoSpan;

/* An element, comment or instruction. */
typedef struct {
    GessoSpan open;  /* An element's start tag, or the whole of any other. */
    GessoSpan close; /* An element's end tag; both NULL if it has none. */
    int line;
    guint next; /* The index of the first markup that is not inside this one. */
} GessoMarkup;

/* The declaration, past any white space before it; an empty span at the start of `text` if it has none. */
GessoSpan gesso_markup_find_declaration(const char *text);

/* The GessoMarkup after the declaration, in order. It takes any text and refuses only a DOCTYPE and what passes a
 * limit, so it means something only if the text is well-formed. */
GArray *gesso_markup_scan(const char *text, const char *file, GessoDiagnostics *problems);

/* The white space that ends at `at`, within `text`. */
GessoSpan gesso_markup_find_lead(const char *text, const char *at);

/* An element that holds text. White space is part of its content, so nothing in it is indented. */
bool gesso_markup_holds_text(const GessoNode *node);
