/* Text as people save it, turned into UTF-8 with LF line ends, and back. */
#pragma once

#include "resources/core/diagnostics.h"

typedef enum {
    GESSO_ENCODING_UTF8,
    GESSO_ENCODING_UTF16_LE,
    GESSO_ENCODING_UTF16_BE,
    GESSO_ENCODING_WINDOWS_1252,
} GessoEncoding;

typedef struct {
    GessoEncoding encoding;
    bool byte_order_mark;
    bool crlf;
} GessoTextStyle; /* All zero: plain UTF-8. */

/* NULL, with an error that names `file`, if the bytes are not text. `style` may be NULL. */
char *gesso_text_decode(GBytes *bytes, const char *file, GessoTextStyle *style, GessoDiagnostics *problems);

/* Falls back to UTF-8 where the style's encoding cannot hold the text. */
GBytes *gesso_text_encode(const char *text, GessoTextStyle style);

/* The entry of `names` that `word` is most likely a slip for, or NULL. Borrowed from `names`. */
const char *gesso_text_find_similar(const char *word, const char *const *names);
